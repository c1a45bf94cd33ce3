"""Alerts in words, and their place on a page."""
