"""Strategies and critics on disk."""
