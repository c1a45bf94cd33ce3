"""Plays every case of some files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evobalance.cases.reading import RulesShelf, case_name, read_case, read_case_file
from evobalance.errors import InputError
from evobalance.stories.story import Story


@dataclass(frozen=True)
class Outcome:
    file: Path
    number: int  # in its file, from 1
    name: str
    failure: str  # "" if it passed
    story: Story | None  # if asked for: as far as it was played


def check_files(paths: Sequence[Path], *, tell: bool = False) -> Iterator[Outcome]:
    """Every file is read before any case is played, so that bad input is refused at once."""
    files = [(path, read_case_file(path)) for path in paths]
    for path, tables in files:
        shelf = RulesShelf(path.parent)
        for number, table in enumerate(tables, 1):
            yield Outcome(path, number, case_name(table), *check_case(table, shelf, tell=tell))


def check_case(table: dict[str, Any], shelf: RulesShelf, *, tell: bool = False) -> tuple[str, Story | None]:
    from evobalance.cases.expectations import listed  # Numba
    from evobalance.cases.playing import play_case
    from evobalance.cases.position import lay_out
    from evobalance.stories.recording import Recorder

    failure, recorder = "", None
    try:
        case = read_case(table)
        board = lay_out(case, shelf.rules_of(case))
        recorder = Recorder(board) if tell else None
        play_case(case, board, recorder.note_move if recorder else lambda: None)
    except InputError as error:
        failure = str(error)
    return failure, recorder.story(legal=listed(board, board.legal_moves())) if recorder else None
