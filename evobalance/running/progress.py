"""Progress and warnings, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress
from rich.console import Console
from rich.table import Column
from rich.text import Text

LOG_SECONDS = 10  # between lines, where standard error is not a terminal


class Progress:
    def __init__(self, *, show: bool = True, bars: bool = True) -> None:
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

    def warn(self, text: str) -> None:
        """Shown even when progress is not."""
        self._console.print(text, soft_wrap=True)

    def restart_clocks(self) -> None:
        """The time so far went on something else, such as compiling, and says nothing of the rate."""
        for task in self._bars.tasks:
            task.fields.update(since=time.monotonic(), before=task.completed)

    @contextmanager
    def task(self, label: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
        """A bar of `total` games. Gives the function that moves it on."""
        live = self._show and self._may_redraw and self._console.is_interactive
        outermost = not self._bars.tasks
        number = self._bars.add_task(
            label, total=total, completed=done, since=time.monotonic(), before=done, latest=0.0
        )
        task = self._bars.tasks[-1]
        logged = time.monotonic()

        def advance(games: int) -> None:
            nonlocal logged
            self._bars.update(number, advance=games, latest=time.monotonic())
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
    left = timedelta(seconds=min(round(max(task.remaining or 0, 0) / rate), 10**12))
    return f"{count}, {rate:,.{0 if rate >= 10 else 1}f} games/s, {left} left"
