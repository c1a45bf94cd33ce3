"""Playing small results, comparing them, and running the command."""

import subprocess
import sys
import time

import pandas as pd
from click.testing import CliRunner

import evobalance
from evobalance.cli.main import cli

TIMEOUT = 240  # seconds: only against a hang, and enough for a cold compile
COMMAND = [sys.executable, "-P", "-m", "evobalance"]


def simulate(**keywords):
    """Quick games between two kinds of bot, with no page."""
    return evobalance.simulate(**{"strategies": ["random", "swarm"], "no_report": True, "jobs": 2} | keywords)


def invoke(*words):
    """The command, in this process."""
    return CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)


def start(*words, **popen):
    """The command, in a process of its own."""
    return subprocess.Popen(
        [*COMMAND, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen
    )


def wait_until(condition, process=None):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.01)


def stored_bytes(folder):
    """Every file of games, sums and steps. Equal bytes here mean equal games and equal tables."""
    return {
        path.relative_to(folder): path.read_bytes()
        for name in ("games", "sums", "steps")
        for path in folder.glob(f"{name}/*")
    }


def assert_same_result(result, expected):
    pd.testing.assert_frame_equal(result.games, expected.games)
    assert_same_tables(result, expected)


def assert_same_tables(result, expected):
    assert result.tables.keys() == expected.tables.keys()
    for name, table in expected.tables.items():
        pd.testing.assert_frame_equal(result.tables[name], table, check_exact=True)
