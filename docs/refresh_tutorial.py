"""Runs the commands of tutorial.md, and writes their output under them. It takes a few minutes.

python docs/refresh_tutorial.py
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TUTORIAL = Path(__file__).with_name("tutorial.md")
EXAMPLES = TUTORIAL.parents[1] / "examples"
BLOCK = re.compile(r"^```console\n\$ (?P<command>[^\n]*)\n.*?^```$", re.MULTILINE | re.DOTALL)
TERMINAL = {"COLUMNS": "100", "NO_COLOR": "1", "PYTHONUTF8": "1"}


def output_of(command: str, folder: Path) -> str:
    match shlex.split(command):
        case ["cat", name]:
            return (folder / name).read_text(encoding="utf-8")
        case ["evobalance", *words]:
            program = [sys.executable, "-P", "-m", "evobalance", *words]
            return subprocess.check_output(program, cwd=folder, env=os.environ | TERMINAL, encoding="utf-8")
    raise SystemExit(f"{TUTORIAL.name}: cannot run {command}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(EXAMPLES, folder / EXAMPLES.name)

        def refreshed(block: re.Match[str]) -> str:
            print("$", block["command"], file=sys.stderr)
            lines = [line.rstrip() for line in output_of(block["command"], folder).splitlines()]
            return "\n".join(["```console", f"$ {block['command']}", *lines, "```"])

        text = BLOCK.sub(refreshed, TUTORIAL.read_text(encoding="utf-8"))
    TUTORIAL.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
