"""Strategies on disk."""
