"""The `evobalance` command: its subcommands, and how it ends."""

import io
import os
import sys
from collections import Counter
from contextlib import AbstractContextManager, suppress
from typing import NoReturn

import click

from evobalance.cli.inputs import check, rules, strategies
from evobalance.cli.playing import balance, compare, rebalance, run, sweep, tournament, try_card, tune
from evobalance.cli.printing import print_cards
from evobalance.cli.results import replay, report
from evobalance.cli.studio import studio
from evobalance.config.mistakes import warnings_filtered
from evobalance.errors import InputError, WorkError
from evobalance.garbage import collect_less_often
from evobalance.version import VERSION

COMMANDS = [
    try_card,
    studio,
    print_cards,
    run,
    report,
    balance,
    compare,
    sweep,
    rebalance,
    tournament,
    replay,
    tune,
    check,
    rules,
    strategies,
]

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of a designer's work

    def invoke(self, ctx: click.Context) -> None:
        try:
            with _each_warning_once():
                super().invoke(ctx)
        except InputError as error:
            _end(ctx, BAD_INPUT, f"Error: {error}", error)
        except WorkError as error:
            _end(ctx, FAILED, f"Error: {error}", error)
        except MemoryError as error:
            _end(ctx, FAILED, "Error: out of memory. Try fewer --jobs.", error)
        except KeyboardInterrupt as error:
            _end(ctx, INTERRUPTED, "Interrupted.", error)


def _each_warning_once() -> AbstractContextManager[None]:
    """A sweep reads the same files for each of its settings."""
    times_said: Counter[str] = Counter()

    def is_new(warning: str) -> bool:
        times_said[warning] += 1
        return times_said[warning] == 1

    return warnings_filtered(is_new)


def _end(context: click.Context, status: int, message: str, cause: BaseException) -> NoReturn:
    with suppress(OSError):
        click.echo("\n".join([message, *getattr(cause, "__notes__", ())]), err=True)
    context.exit(status)


@click.group(cls=_Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="evobalance", message="%(prog)s %(version)s")
def cli() -> None:
    """A balance simulator for the card game Evolution: The Origin of Species.

    Start with `evobalance try` for a card of your own, or `evobalance run` for the game as it is.
    Every command has its own --help.
    """


def main() -> None:
    collect_less_often()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a label that the terminal cannot show must not end a long run
    try:
        # Click would expand ~, ? and %NAME% in every argument, a quoted note too. `paths.py` does it for files alone.
        cli(prog_name="evobalance", max_content_width=120, windows_expand_args=False)
    except SystemExit as ending:
        if isinstance(ending.code, int) and ending.code:
            _leave_at_once(ending.code)
        raise


def _leave_at_once(status: int) -> NoReturn:
    """Python would wait for a thread that is compiling, or caught in a plug-in's endless loop. All is saved by now."""
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
