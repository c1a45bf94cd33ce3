"""Requests that are sound, but come at the wrong time. The page tells them from mistakes by their HTTP status."""

from evobalance.errors import InputError


class OutOfDate(InputError):
    """The file or the game has changed since the page last saw it."""


class NotReady(InputError):
    """The engine is still being compiled."""
