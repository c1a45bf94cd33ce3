"""What a change does to the game, for a reader who has never used the program."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from evobalance.reports.alerts.sentences import alert_findings
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, Variant, has_moved, is_large
from evobalance.reports.parts.tables import Row
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.changes.rows import CARD

MOST_CHANGES = 4  # at each table size
MOST_NAMED = 3
_TOLD_ELSEWHERE = ("imbalance", "moves")
_LUCK = "which may be luck"


def alerts(report: Report, sizes: Sizes, among: Collection[str] | None = None) -> list[str]:
    """The gravest first. With `among`, only those that are about these traits alone."""
    own = [one for one in report.alerts or () if among is None or (one.traits and set(one.traits) <= set(among))]
    findings = alert_findings(replace(report, alerts=tuple(own)), sizes[0].label)
    return [finding.text.replace("The bots ", "The computer players ") for finding in findings]


def game_changes(sizes: Sizes, most: int = MOST_CHANGES) -> list[str]:
    """A sentence for each table size, with the largest change first."""
    return [told for variant in sizes for told in _game_changes(variant, most)]


def _game_changes(variant: Variant, most: int) -> Iterator[str]:
    start = words.capital(words.with_players([variant.players]))
    for problem in say.new_problems(variant):
        yield f"{start}, {problem.title.lower()}: {problem.evidence}."
    if told := [_game_change(row) for row in say.largest_changes(variant) if row["metric"] not in _TOLD_ELSEWHERE]:
        yield f"{start}: {'; '.join(told[:most])}."


def _game_change(row: Row) -> str:
    unit = "games in 100" if row["unit"] == "pp" else row["unit"]
    before, after = words.number(row[BEFORE], unit="%" if unit == "%" else ""), words.number(row[AFTER], unit=unit)
    doubt = "" if has_moved(row) else f", {_LUCK}"
    return f"{row['label'].lower()} {'up' if row['change'] > 0 else 'down'} from {before} to {after}{doubt}"


def card_changes(sizes: Sizes) -> list[str]:
    """Which cards gain and lose, those that move most first. Table sizes of which the same is said go together."""
    at: dict[str, list[int]] = {}
    for variant in sizes:
        at.setdefault(_card_changes(variant), []).append(variant.players)
    return [f"{words.capital(words.with_players(players))}: {told}" for told, players in at.items()]


def _card_changes(variant: Variant) -> str:
    known = [row for row in variant.of(CARD) if words.is_known(row["change"])]
    rows, sentences = sorted(known, key=lambda row: -abs(row["change"])), []
    for is_sure, remark in ((True, "by a step too large to be luck"), (False, _LUCK)):
        moved, told = [row for row in rows if has_moved(row) == is_sure and (is_sure or is_large(row))], []
        for way, sign in (("stronger", 1), ("weaker", -1)):
            if names := [row["label"] for row in moved if row["change"] * sign > 0]:
                told.append(f"{words.listing(names, MOST_NAMED)} {'become' if names[1:] else 'becomes'} {way}")
        sentences += [f"{', and '.join(told)}, {remark}."] if told else []
    return " ".join(sentences) or "none of the old cards clearly gains or loses."
