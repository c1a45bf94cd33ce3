"""Collects what is wrong with the input, so that one message names all of it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from evobalance.errors import InputError

_MOST_SHOWN = 50


class Mistakes:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._advice: dict[str, tuple[str, ...]] = {}

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, where: str, what: str) -> None:
        self._add_line(f"{where}: {what}")

    def advise(self, places: Iterable[str], advice: str) -> None:
        """A last line, for the case that a mistake is found at any of these places."""
        self._advice[advice] = tuple(places)

    def extend(self, others: "Mistakes") -> None:
        for line in others._lines:
            self._add_line(line)

    def refuse(self) -> None:
        """Raises if there is any mistake."""
        if self._lines:
            raise self.error()

    def error(self) -> InputError:
        return InputError(self._message())

    def _add_line(self, line: str) -> None:
        if line not in self._lines:
            self._lines.append(line)
        if len(self._lines) == _MOST_SHOWN:
            raise TooManyMistakesError(self._message() + "\n  Stopped here: there may be more.")

    def _message(self) -> str:
        heading = [f"{len(self._lines)} mistakes:"] if len(self._lines) > 1 else []
        advice = [advice for advice, at in self._advice.items() if any(line.startswith(at) for line in self._lines)]
        return "\n  ".join([*heading, *self._lines, *advice])


class TooManyMistakesError(InputError):
    """Ends the reading of what is plainly the wrong file."""


def warn(where: str, what: str) -> None:
    """For input that is valid, but may not do what its author thinks."""
    logging.getLogger("evobalance").warning("Warning: %s: %s", where, what)


@contextmanager
def warnings_filtered(is_shown: Callable[[str], bool]) -> Iterator[None]:
    def passes(record: logging.LogRecord) -> bool:
        return is_shown(record.getMessage())

    logger = logging.getLogger("evobalance")
    logger.addFilter(passes)
    try:
        yield
    finally:
        logger.removeFilter(passes)
