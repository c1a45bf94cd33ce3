"""The cards of a try, each with its fixes or the reason that it has none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from evobalance.reports.changes import sentences as say
from evobalance.reports.parts.blocks import Block, Cell, Finding, Header, Table
from evobalance.reports.parts.tables import Row, estimate, rows_of, verdict_cell
from evobalance.reports.replay.phrases import count
from evobalance.reports.report import Report
from evobalance.reports.text import answers, words
from evobalance.stats.alerts.alert import LOOP
from evobalance.stats.changes.fixes import is_unfair

STORE = "It turns the card into a plain store of points for the last round."
CLOSES = "It closes the loop."
_KINDS = {
    "number": "other numbers in its text",
    "limit": "another limit",
    "extra_food": "another need for food",
    "points": "up to three points either way",
    "cost": "another cost",
    "condition": "no condition",
    "target": "opponents’ animals only",
    "allowed": "what --allow names",
}


@dataclass(frozen=True)
class Card:
    label: str
    trait: str  # that a fix would change; none, if its traits are all on other cards too
    rows: Sequence[Row]  # of trial.csv, for each table size
    fixes: Sequence[Sequence[Row]]  # of fixes.csv, by rank and then by table size

    @property
    def answers(self) -> set[str]:
        return set(map(answers.answer_of, self.rows))


def cards_of(report: Report) -> list[Card]:
    """The furthest from even first."""
    fixes, cards = report.tables["fixes"], []
    for name, own in report.tables["trial"].groupby("card", sort=False):
        rows, by_rank = rows_of(own), fixes[fixes["card"] == name].groupby("rank")
        cards.append(Card(rows[0]["label"], rows[0]["trait"], rows, [rows_of(fix) for _, fix in by_rank]))
    return sorted(cards, key=lambda card: -max(abs(row["draw_effect"]) for row in card.rows))


def with_interval(row: Row) -> str:
    found = estimate(row, "draw_effect")
    return f"{words.effect(found.value)} (95% interval {words.interval(found.low, found.high, signed=True)})"


def answer_cell(row: Row) -> Cell:
    found = estimate(row, "draw_effect")
    figure = f"{words.number(found.value, signed=True)} ({words.interval(found.low, found.high, signed=True)})"
    return replace(verdict_cell(row["verdict"], row, figure if found.is_known else ""), number=found, unit="pp")


def at_each_size(report: Report, rows: Sequence[Row]) -> str:
    """As in "fair at +0.2 pp (−0.1 to +0.5) with 2 players, and too strong at ..."."""
    told = []
    for players, row in zip(report.players, rows, strict=True):
        figure = answer_cell(row).detail.replace(" (", f"{words.PP} (")
        where = f" {words.with_players([players])}" if rows[1:] else ""
        told.append(f"{answers.answer_of(row)}{f' at {figure}' if figure else ''}{where}")
    return words.listing(told, limit=len(told))


def findings(report: Report, cards: Sequence[Card]) -> list[Finding]:
    """A card that is alone has all its fixes here. Of several, each has its first in full."""
    found = []
    for card in cards if report.planned_games is None else ():
        if cards[1:] and card.fixes:
            rest = "; or ".join(_change(fix[0]) for fix in card.fixes[1:])
            text = f"{card.label}: {_in_full(report, card, card.fixes[0])}" + (f" Or else: {rest}." if rest else "")
            found.append(Finding("Fix", text, [card.label]))
        elif card.fixes:
            found += [
                Finding(f"Fix {fix[0]['rank']}", _in_full(report, card, fix), [words.capital(fix[0]["change"])])
                for fix in card.fixes
            ]
        elif any(map(is_unfair, card.rows)):
            found.append(Finding("No fix", f"{card.label} gets no fix: {_why_none(report, card)}.", [card.label]))
    return found


def _change(fix: Row) -> str:
    return str(fix["change"]) + (" (a plain store of points for the last round)" if fix["is_store"] else "")


def remarks(fix: Row) -> list[str]:
    return [remark for applies, remark in ((fix["closes_loop"], CLOSES), (fix["is_store"], STORE)) if applies]


def _in_full(report: Report, card: Card, rows: Sequence[Row]) -> str:
    fix = rows[0]
    [given] = [trait for trait in next(iter(report.details["variants"].values())).traits if trait.name == card.trait]
    [trait] = [trait for trait in report.details["variants"][fix["variant"]].traits if trait.name == card.trait]
    is_reworded = replace(trait, points=given.points, extra_food=given.extra_food) != given
    text = f": “{' '.join(fix['text'].split())}”" if is_reworded else "."
    return " ".join([f"{words.capital(fix['change'])}{text} It is then {at_each_size(report, rows)}.", *remarks(fix)])


def _why_none(report: Report, card: Card) -> str:
    races = report.tables["races"]
    tried = races[races["trait"] == card.trait].drop_duplicates("changes")
    if any(alert.kind == LOOP and card.trait in alert.traits for alert in report.alerts or ()) and tried.empty:
        return "it is in a loop, and is not priced until that is closed. Try the closed version"
    if not card.trait:
        return "its traits are on other cards too, which would change with it"
    if report.tolerance != report.details["decided_at"] and tried.empty:
        return "none was looked for, at the tolerance that it was played with"
    if tried.empty:
        return "no version of it is on record. --allow names what a fix may change"
    kinds = words.listing(_KINDS[kind] for kind in _KINDS if kind in set(tried["kind"]))
    what = f"{words.counted(len(tried), 'version')} {'was' if len(tried) == 1 else 'were'} tried, with {kinds}"
    if version := card.rows[0]["fair_version"]:
        where = " at every table size" if card.rows[1:] else ""
        return f"{what}. One of them ({version}) measured fair, but was not shown to be nearer to even{where}"
    sides = {row["draw_effect"] > 0 for row in card.rows if is_unfair(row)}
    if len(sides) > 1 or card.rows[0]["splits_tables"]:
        ends = [row["players"] for row in (pick(card.rows, key=lambda row: row["draw_effect"]) for pick in (min, max))]
        return f"{what}, and no one version suits both {words.listing(map(words.spelled, sorted(ends)))} players"
    return f"{what}, and none was shown to be nearer to even. --allow names what else a fix may change"


def files(report: Report, cards: Sequence[Card]) -> Finding:
    written, rows = report.details["written"], [fix[0] for card in cards for fix in card.fixes]
    firsts = [row for row in rows if row["rank"] == 1]
    if {row["trait"] for row in firsts} != set(written) or not all(row["is_written"] for row in firsts):
        labels = {card.trait: card.label for card in cards}
        held = words.listing(f"{labels[trait]} ({change})" for trait, change in written.items())
        text = say.written_earlier(report, f"a fix of {held}" if held else "your own version")
    elif not written:
        text = "rules.toml holds your own version."
    else:
        text = f"rules.toml holds {'each card’s first fix' if cards[1:] else 'fix 1'}."
    others = [row["file"] for row in rows if row["file"]][1:]
    more = f" Each fix has a file of its own too, such as {others[0]}." if others else ""
    return Finding("Files", say.rules_file(report, text) + more)


def tables(report: Report, cards: Sequence[Card]) -> list[Block]:
    sizes = [Header(f"{players} players", is_essential=True) for players in report.players]
    headers = [Header("Fix"), Header("The card then reads"), *sizes]

    def cells(card: Card, rows: Sequence[Row]) -> list[Cell]:
        fix = rows[0]
        food = f", {fix['extra_food']} extra food" if fix["extra_food"] else ""
        return [
            Cell(f"{card.label} {fix['rank']}: {fix['change']}", " ".join(remarks(fix))),
            Cell(fix["text"], count(fix["points"], "point") + food),
            *map(answer_cell, rows),
        ]

    rows = [cells(card, fix) for card in cards for fix in card.fixes]
    return [Table("The fixes", headers, rows, "Each was measured on fresh seeds, with 95% intervals.")] if rows else []


def method(report: Report) -> list[Block]:
    races = report.tables["races"].drop_duplicates(["trait", "changes"])
    if races.empty:
        return []
    rows = [[Cell(row["changes"]), Cell(f"{row['games']:,}", order=row["games"])] for row in rows_of(races)]
    note = "The best first. Short games choose, and so flatter: their figures are not given, nor counted above."
    return [
        f"To find the fixes, {words.counted(len(rows), 'version')} raced in short games, and the best were played "
        "again on fresh seeds. One is offered only if those games show it nearer to even at every table size. Those "
        "that are fair come first, the smallest change leading, and a plain store of points comes last.",
        Table("Every version that was tried", [Header("Version"), Header("Games", is_numeric=True)], rows, note, True),
    ]
