"""A game told in words, and shown step by step."""
