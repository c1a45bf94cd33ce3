"""Counting what happened in finished games, so that the rules need not."""
