"""The network bot, which plays as `expert` and `rival`."""
