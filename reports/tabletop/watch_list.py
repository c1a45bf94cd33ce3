"""What people should watch for at the table, from the tries of the very cards that they hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from evobalance.config.rules import Card, Rules
from evobalance.reports.changes import plain_words
from evobalance.reports.changes.variants import Sizes, variants_of
from evobalance.reports.parts.tables import Row, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import answers, words

_QUESTIONS = {
    answers.TOO_STRONG: "Does whoever draws one win?",
    answers.STRONG_EDGE: "Do you always play it at once?",
    answers.WEAK_EDGE: "Does it mostly end up as an animal?",
    answers.TOO_WEAK: "Does anybody want to play it?",
}


def watch_list(rules: Rules, cards: Sequence[Card], tries: Iterable[Report]) -> list[str]:
    """`tries` come newest first. A card is told of from the first that had it as it is now, as given or as a fix."""
    wanted, alerts = {card.name for card in cards}, []
    verdicts: dict[str, list[str]] = {}  # the cards, by what is said of them
    game: list[str] = []
    for report in tries if wanted else ():
        given = variants_of(report)[0]
        readings = _readings(report, given, rules, wanted)
        is_same_game = given[0].rules == rules
        for rows in readings.values():
            verdicts.setdefault(_verdict(rows, report), []).append(rows[0]["label"])
        if readings:
            unchanged = {trait.name for trait in set(rules.traits) & set(given[0].rules.traits)} & rules.printed
            alerts += plain_words.alerts(report, given, among=None if is_same_game else unchanged)
            game = game or (plain_words.game_changes(given, most=2) if is_same_game else [])
        if not (wanted := wanted - readings.keys()):
            break
    told = [_told(said, verdicts[said]) for said in sorted(verdicts, key=lambda said: not said.endswith("?"))]
    return [*dict.fromkeys(alerts), *told, *game]


def _told(said: str, labels: Sequence[str]) -> str:
    cards = f"{words.listing(labels, len(labels))} {'were' if labels[1:] else 'was'}"
    if said.startswith("."):
        return f"The computer players could not tell whether {cards} fair{said}"
    return f"For the computer players, {cards} {said}"


def _readings(report: Report, given: Sizes, rules: Rules, wanted: set[str]) -> dict[str, list[Row]]:
    """By card, a row for each table size."""
    found: dict[str, dict[int, Row]] = {}
    for row, tried in _measured(report, given):
        own = {trait for trait in rules.traits if trait.name in row["card"].split("/")}
        if row["card"] in wanted and own <= set(tried.traits):
            found.setdefault(row["card"], {}).setdefault(row.get("players", report.players[0]), row)
    return {card: list(by_size.values()) for card, by_size in found.items()}


def _measured(report: Report, given: Sizes) -> Iterator[tuple[Row, Rules]]:
    versions: Mapping[str, Rules] = report.details["variants"]
    yield from ((row, given[0].rules) for row in rows_of(report.tables["trial"]))
    if "fixes" in report.tables:
        yield from ((row, versions[row["variant"]]) for row in rows_of(report.tables["fixes"]))


def _verdict(rows: Sequence[Row], report: Report) -> str:
    """It names only the table sizes that have an answer."""
    sizes: dict[str, list[int]] = {}
    for row in rows:
        sizes.setdefault(answers.answer_of(row), []).append(row.get("players", report.players[0]))
    told = ", and ".join(f"{one} {words.with_players(at)}" for one, at in sizes.items() if one in answers.ANSWERS)
    question = next((f" {asked}" for answer, asked in _QUESTIONS.items() if answer in sizes), "")
    unused = " They hardly ever used the ability. Can you?" if all(row.get("is_unused") for row in rows) else ""
    return f"{told}.{unused or question}"
