"""Progress and warnings, on standard error."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from rich import progress
from rich.console import Console
from rich.table import Column
from rich.text import Text

LOG_SECONDS = 10  # between lines, where standard error is not a terminal

Listener = Callable[[str, float, float], object]  # the task in hand, the share of all that is done, seconds left


class Advance(Protocol):
    def __call__(self, games: int, cost: float = 1.0) -> None:
        """`cost` is that of each, in ordinary games."""


class _Whole:
    """All that an experiment has to do, in ordinary games."""

    def __init__(self) -> None:
        self.done = self.left = self.later = 0.0
        self.restart_clock()

    def restart_clock(self) -> None:
        self._since, self._before = time.monotonic(), self.done

    @property
    def to_do(self) -> float:
        return max(self.left, 0) + self.later

    @property
    def seconds_left(self) -> float:
        """At the mean rate so far. Endless while that is unknown."""
        timed = self.done - self._before
        return self.to_do * (time.monotonic() - self._since) / timed if timed > 0 else math.inf

    @property
    def share(self) -> float:
        return self.done / max(self.done + self.to_do, 1)


class Progress:
    def __init__(self, *, show: bool = True, bars: bool = True, listener: Listener | None = None) -> None:
        self._whole, self._listener = _Whole(), listener
        self._may_redraw = bars  # a bar would draw over a debugger's prompt
        self._show = show
        self._console = Console(stderr=True, markup=False, emoji=False, highlight=False)
        self._bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False, table_column=Column(max_width=30, no_wrap=True)),
            progress.BarColumn(bar_width=20),
            _Figures(Column(no_wrap=True)),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )

    def say(self, text: str) -> None:
        if self._show:
            self.warn(text)

    def announce(self, text: str) -> None:
        """Of a wait that plays no game."""
        self.say(text)
        if self._listener:
            self._listener(text, self._whole.share, math.inf)

    def warn(self, text: str) -> None:
        """Shown even when progress is not."""
        self._console.print(text, soft_wrap=True)

    def expect(self, work: float) -> None:
        """What is left to do for certain, in ordinary games. It may be said again, once more is known."""
        if not self._whole.done:
            self._whole.restart_clock()
        self._whole.left = work

    def expect_later(self, work: float) -> None:
        """What will probably follow on that."""
        self._whole.later = work

    def finish(self) -> None:
        if self._listener:
            self._listener("Writing the report", 1.0, math.inf)

    def skip(self, work: float) -> None:
        """Work that was expected, and is found done."""
        self._whole.left -= work

    def restart_clocks(self) -> None:
        """The time so far went on something else, such as compiling, and says nothing of the rate."""
        self._whole.restart_clock()
        for task in self._bars.tasks:
            task.fields.update(since=time.monotonic(), before=task.completed)

    @contextmanager
    def task(self, label: str, total: int, done: int = 0) -> Iterator[Advance]:
        """A bar of `total` games. Gives the function that moves it on."""
        live = self._show and self._may_redraw and self._console.is_interactive
        outermost = not self._bars.tasks
        number = self._bars.add_task(
            label, total=total, completed=done, since=time.monotonic(), before=done, latest=0.0, in_all=math.inf
        )
        task = self._bars.tasks[-1]
        logged = time.monotonic()

        def advance(games: int, cost: float = 1.0) -> None:
            nonlocal logged
            whole = self._whole
            whole.done, whole.left = whole.done + games * cost, whole.left - games * cost
            in_all = whole.seconds_left if whole.to_do > 0 else math.inf
            self._bars.update(number, advance=games, latest=time.monotonic(), in_all=in_all)
            if self._listener:
                self._listener(label, whole.share, whole.seconds_left)
            if not live and time.monotonic() - logged >= LOG_SECONDS:
                logged = time.monotonic()
                self.say(f"{label}: {_figures(task)}")

        try:
            if live and outermost:
                self._bars.start()
            yield advance
        finally:
            self._bars.remove_task(number)
            if live and outermost:
                self._bars.stop()


class _Figures(progress.ProgressColumn):
    def render(self, task: progress.Task) -> Text:
        return Text(_figures(task))


def _figures(task: progress.Task) -> str:
    """The mean rate: blocks end in bursts, which would throw rich's own estimate about."""
    count = f"{task.completed:,.0f}/{task.total:,.0f}"
    games, seconds = task.completed - task.fields["before"], task.fields["latest"] - task.fields["since"]
    if games <= 0 or seconds <= 0:
        return f"{count} games"
    rate = games / seconds
    figures = f"{count}, {rate:,.{0 if rate >= 10 else 1}f} games/s"
    if math.isfinite(task.fields["in_all"]):
        return f"{figures}, {_clock(task.fields['in_all'])} left in all"
    return f"{figures}, {_clock(max(task.remaining or 0, 0) / rate)} left"


def _clock(seconds: float) -> timedelta:
    return timedelta(seconds=min(round(seconds), 10**12))
