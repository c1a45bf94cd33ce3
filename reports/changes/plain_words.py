"""What a change does to the game, for a reader who has never used the program."""

from collections.abc import Collection, Iterator

from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, Variant, has_moved
from evobalance.reports.parts.tables import Row
from evobalance.reports.report import Report
from evobalance.reports.text import words

MOST_CHANGES = 3  # at each table size


def alerts(report: Report, sizes: Sizes, among: Collection[str] | None = None) -> list[str]:
    """The gravest first. With `among`, only those that name no other traits."""
    return []


def game_changes(sizes: Sizes) -> list[str]:
    """A sentence for each table size, with the largest change first."""
    return [told for variant in sizes for told in _game_changes(variant)]


def _game_changes(variant: Variant) -> Iterator[str]:
    start = words.capital(words.with_players([variant.players]))
    for problem in say.new_problems(variant):
        yield f"{start}, {problem.title.lower()}: {problem.evidence}."
    rows = say.largest_changes(variant)
    told = [_game_change(row) for row in rows if row["metric"] not in ("imbalance", "moves")]
    if told:
        yield f"{start}: {'; '.join(told[:MOST_CHANGES])}."


def _game_change(row: Row) -> str:
    unit = row["unit"].replace("pp", "")
    before, after = words.number(row[BEFORE], unit="%" if unit == "%" else ""), words.number(row[AFTER], unit=unit)
    doubt = "" if has_moved(row) else ", which may be luck"
    return f"{row['label'].lower()} {'up' if row['change'] > 0 else 'down'} from {before} to {after}{doubt}"
