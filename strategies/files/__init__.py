"""Strategies and value networks on disk."""
