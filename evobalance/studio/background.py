"""Work in another process, which yields to the server and tells of itself in lines of JSON."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from evobalance.stories.story import Json

NICENESS = 15

Process = subprocess.Popen[str]


def start(module: str, *arguments: str, folder: Path | None = None) -> Process:
    """In a process group of its own, so that Ctrl-C reaches only the server, which then ends it.

    Not in a session of its own: Linux would share the cores out by session first, whatever the niceness.
    """
    command, pipe = [sys.executable, "-P", "-m", module, *arguments], subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS
        return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True, creationflags=flags)
    process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True, process_group=0)
    os.setpriority(os.PRIO_PROCESS, process.pid, max(NICENESS, os.nice(0)))
    return process


def say(**facts: object) -> None:
    """If the server has gone, this fails, and the work ends."""
    print(json.dumps(facts), flush=True)


def heard(process: Process) -> Iterator[Json]:
    """Until it has ended."""
    with process:
        yield from map(json.loads, process.stdout or ())
