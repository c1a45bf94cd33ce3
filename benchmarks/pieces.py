"""What the pieces of docs/figures.md have in common.

A piece is a generator in the `PIECES` of one of figures.py's sections. Its name is its heading, its keyword defaults
are its sizes, and its docstring is its method, with `{size}` for a size. It is given a folder that outlasts an
interruption. It yields the rows of its table, remarks on them, and checks.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
GALLERY = ROOT / "examples" / "gallery"


class Check(NamedTuple):
    claim: str
    measured: str
    holds: bool


Row = dict[str, str]  # cells by heading
Figures = Iterator[Row | str | Check]
Piece = Callable[..., Figures]


def kept(folder: Path) -> dict[str, Any]:
    """The options with which a command goes on where it was interrupted."""
    return {"out": folder, "resume": True, "no_report": True, "progress": False}


def with_cards(texts: Mapping[str, str]) -> dict[str, object]:
    return {f"deck.{name}": 4 for name in texts} | {f"traits.{name}.text": text for name, text in texts.items()}


def reach(row: Any, column: str) -> Any:
    return (row[f"{column}_high"] - row[f"{column}_low"]) / 2


def effect(row: Any, column: str = "draw_effect", digits: int = 2) -> str:
    return f"{row[column]:+.{digits}f} ± {reach(row, column):.{digits}f}".replace("-", "−")


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
