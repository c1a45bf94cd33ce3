"""Training the network bot: cloning, self-play, and the random cards that it practises on."""
