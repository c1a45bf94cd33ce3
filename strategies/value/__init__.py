"""The value network: each player's chances in a position."""
