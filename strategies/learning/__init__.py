"""Tuning a heuristic bot by policy gradient."""
