"""Decks and traits from CSV files and workbooks."""
