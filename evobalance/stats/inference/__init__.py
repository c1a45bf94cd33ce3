"""Estimates and intervals. Nothing here knows the game."""
