"""The sheet for a publisher: what to print differently and what that does, in plain words."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config.rules import Rules
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, Variant, has_moved
from evobalance.reports.parts.blocks import Cell, Handout, Header, Rewrite, Table
from evobalance.reports.parts.tables import Row, estimate
from evobalance.reports.report import Report
from evobalance.reports.text import context, words
from evobalance.reports.text.labels import card_label, trait_in_words, trait_labels
from evobalance.stats.changes.rows import CARD, LOWER, SAME
from evobalance.stats.tables.traits import UNUSED

MOST_NAMED = 3
NOT_PROPOSED = "This change is not recommended. It came closest of those that were tested, but did not prove better."
_VERDICTS = {"strong": "too strong", "weak": "too weak", "fair": "fair", "unclear": "too close to call"}
_DOUBTS = {UNUSED: "the test players never used it"}
_GAMES = {
    "default": "the base game, with carnivores that take no food from the bank",
    "publisher": "the base game as published",
    "summary": "the base game as a short summary of its rules has it",
    "time_to_fly": "the base game with Time to Fly",
    "gift_cards": "the base game with the gift cards",
}


def handout_of(report: Report, sizes: Sizes, *, is_proposed: bool = True) -> Handout:
    old, new = sizes[0].baseline, sizes[0].rules
    rewrites = list(_rewrites(old, new))
    subject = words.listing((rewrite.title for rewrite in rewrites), MOST_NAMED) or "the rules"
    is_new = bool(rewrites) and not any(rewrite.before for rewrite in rewrites)
    headers = [Header(text) for text in ("Card", "Players", "Before", "After", "How sure")]
    rows = [
        _card_row(variant.rows[card["metric"]], variant)
        for card in sizes[0].of(CARD, touched=True)
        for variant in sizes
    ]
    note = (
        "The figures say how many more games in 100 a player wins for drawing the card, in place of an average one. "
        f"Up to {report.tolerance:g} more or fewer counts as fair."
    )
    notice = "" if is_proposed else NOT_PROPOSED
    return Handout(
        report.title or (f"New: {subject}" if is_new else f"Changes to {subject}"),
        notice if report.planned_games is None else "The tests are not finished.",
        rewrites,
        _other_changes(old, new),
        Table("What it does", headers, [*rows, *map(_deck_row, sizes)], note),
        [remark for variant in sizes for remark in _remarks(variant)],
        _method(report),
    )


def _rewrites(old: Rules, new: Rules) -> Iterator[Rewrite]:
    before, after = (
        {trait.name: trait_in_words(trait, rules) for trait in rules.traits if trait.name in rules.printed}
        for rules in (old, new)
    )
    labels = trait_labels(old) | trait_labels(new)
    for name in after | before:
        if before.get(name) != after.get(name):
            yield Rewrite(labels[name], before.get(name, ""), after.get(name, ""))


def _other_changes(old: Rules, new: Rules) -> list[str]:
    labels = trait_labels(old) | trait_labels(new)
    before, after = ({card.name: card.copies for card in rules.cards} for rules in (old, new))
    copies = [
        f"{card_label(name, labels)}: {words.counted(after.get(name, 0), 'card')} in the deck"
        + (f", in place of {words.spelled(before[name])}." if name in before else ".")
        for name in after | before
        if before.get(name) != after.get(name)
    ]
    rules = context.changes_in_words(old, replace(new, cards=old.cards, traits=old.traits))
    return [*copies, *(words.capital(rule).replace(" → ", " becomes ") + "." for rule in rules)]


def _card_row(row: Row, variant: Variant) -> list[Cell]:
    def side(column: str, verdict: str, absent: str) -> Cell:
        found = estimate(row, column)
        if not found.is_known:
            return Cell("not known" if verdict else absent)
        doubt = _DOUBTS.get(row["reason"], "") if column == AFTER else ""
        word = "no verdict" if doubt else _VERDICTS.get(verdict, "")
        return Cell(word, doubt or words.number(found.value, signed=True), verdict=verdict)

    sides = side(BEFORE, row["baseline_verdict"], "not in the game"), side(AFTER, row["verdict"], "taken out")
    return [Cell(row["label"]), Cell(str(variant.players)), *sides, Cell(_sureness(row))]


def _deck_row(variant: Variant) -> list[Cell]:
    row = variant.rows["imbalance"]
    word = ("more even" if row["change_verdict"] == LOWER else "less even") if has_moved(row) else "much the same"
    before, after = (f"{words.number(row[column])} from average" for column in (BEFORE, AFTER))
    return [Cell("A typical card"), Cell(str(variant.players)), Cell(before), Cell(word, after), Cell(_sureness(row))]


def _sureness(row: Row) -> str:
    found = estimate(row, AFTER)
    if not found.has_interval:
        return ""
    margin = f"Good to about {words.number(max((found.high - found.low) / 2, 0.1))} either way."
    if not row["change_verdict"]:
        return margin
    luck = "too large to be luck" if has_moved(row) else "nil" if row["change_verdict"] == SAME else "within luck"
    return f"{margin} The difference is {luck}."


def _remarks(variant: Variant) -> Iterator[str]:
    where = f" {words.with_players([variant.players])}" if variant.size_name else ""
    moved = [row for row in variant.of(CARD, touched=False) if has_moved(row)]
    for way, sign in (("stronger", 1), ("weaker", -1)):
        if cards := [row for row in moved if row["change"] * sign > 0]:
            names = words.listing((row["label"] for row in cards), MOST_NAMED)
            yield f"{names} {'become' if cards[1:] else 'becomes'} {way}{where}."
    if not moved:
        yield f"No other card clearly gains or loses{where}."
    yield from (f"Take care{where}: {problem.title.lower()}." for problem in say.new_problems(variant))
    if say.is_notable(rounds := variant.rows["rounds"]):
        yield f"A game lasts {words.number(rounds[AFTER])} rounds{where}, in place of {words.number(rounds[BEFORE])}."


def _method(report: Report) -> str:
    rules = context.rules_in_force(report.rules)
    game = _GAMES[rules.preset] + (", and with other changes" if " with " in rules.name else "")
    practice = "had practised the changes first" if report.details["tuned"] else "had not practised the changes"
    return (
        f"Tested in {report.games:,} games between computer players, who {practice}. “Before” is {game}. "
        "People play differently, so try the change at a table too."
    )
