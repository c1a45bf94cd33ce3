"""Ordinary card English, brought into the strict grammar. The tables beside the code are read by `tables.py`."""
