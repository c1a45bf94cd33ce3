"""Plays every case of some files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from evobalance.cases.reading import RulesShelf, case_name, read_case, read_case_file
from evobalance.errors import InputError


@dataclass(frozen=True)
class Outcome:
    file: Path
    number: int  # in its file, from 1
    name: str
    failure: str  # "" if it passed


def check_files(paths: Sequence[Path]) -> Iterator[Outcome]:
    """Every file is read before any case is played, so that bad input is refused at once."""
    files = [(path, read_case_file(path)) for path in paths]

    from evobalance.cases.playing import play_case
    from evobalance.cases.position import lay_out

    for path, tables in files:
        shelf = RulesShelf(path.parent)
        for number, table in enumerate(tables, 1):
            failure = ""
            try:
                case = read_case(table)
                play_case(case, lay_out(case, shelf.rules_of(case)))
            except InputError as error:
                failure = str(error)
            yield Outcome(path, number, case_name(table), failure)
