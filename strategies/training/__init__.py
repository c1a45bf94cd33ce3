"""Tuning a heuristic bot by policy gradient, with a critic."""
