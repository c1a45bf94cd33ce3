"""The failures that users see as a message, never as a traceback."""


class InputError(ValueError):
    """Bad input. The message names the file, the place and the remedy; the command exits with status 2."""


class WorkError(RuntimeError):
    """The work could not be finished; the command exits with status 1."""
