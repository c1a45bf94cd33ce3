"""Estimates, with no I/O."""
