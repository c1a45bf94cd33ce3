"""Tuning named weights by a policy gradient."""
