"""What the pieces of docs/figures.md have in common.

A piece is a generator in the `PIECES` of one of figures.py's sections. Its name is its heading, its keyword defaults
are its sizes, and its docstring is its method, with `{size}` for a size. It is given a folder that outlasts an
interruption. It yields the rows of its table, remarks on them, and checks.
"""

import hashlib
import os
import platform
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
GALLERY, DECKS = ROOT / "examples" / "gallery", ROOT / "benchmarks" / "decks"
SOURCE = ("evobalance", "sim", "strategies", "reports", "examples")


class Check(NamedTuple):
    claim: str
    measured: str
    holds: bool


Row = dict[str, str]  # cells by heading
Figures = Iterator[Row | str | Check]
Piece = Callable[..., Figures]


def git(*words: str) -> str:
    return subprocess.check_output(["git", *words], cwd=ROOT, encoding="utf-8").strip()


def circumstances() -> dict[str, str]:
    commit = git("rev-parse", "--short", "HEAD")
    if git("status", "--porcelain", *SOURCE):
        commit += " with uncommitted changes"
    processor = platform.processor() or platform.machine()
    if (details := Path("/proc/cpuinfo")).exists() and (
        model := re.search(r"model name\s*: (.*)", details.read_text())
    ):
        processor = model[1]
    software = f"{platform.system()}, Python {platform.python_version()}, Numba {version('numba')}"
    return {
        "date": str(date.today()),
        "commit": commit,
        "machine": f"{os.cpu_count()} cores of {processor}, {software}",
    }


def source_digest() -> str:
    """Names a folder of work, so that the games of another program or bot are never resumed."""
    files = (ROOT / name for name in sorted(git("ls-files", "-co", "--exclude-standard", *SOURCE).splitlines()))
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:12]


def kept(folder: Path) -> dict[str, Any]:
    """The options with which a command goes on where it was interrupted."""
    return {"out": folder, "resume": True, "no_report": True, "progress": False}


def with_cards(texts: Mapping[str, str]) -> dict[str, object]:
    return {f"deck.{name}": 4 for name in texts} | {f"traits.{name}.text": text for name, text in texts.items()}


def reach(row: Any, column: str) -> Any:
    return (row[f"{column}_high"] - row[f"{column}_low"]) / 2


def effect(row: Any, column: str = "draw_effect", digits: int = 2) -> str:
    return f"{row[column]:+.{digits}f} ± {reach(row, column):.{digits}f}".replace("-", "−")


def wins(row: Any) -> str:
    return f"{row.win_rate:.1f}% ({row.win_rate_low:.1f} to {row.win_rate_high:.1f})"


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
