"""The sections that say, for one variant at a time, what was changed and what follows."""

import math
from collections.abc import Callable, Iterable, Sequence

from evobalance.reports import words
from evobalance.reports.blocks import Block, Cell, Header, Heading, Section, Table
from evobalance.reports.changes import figures
from evobalance.reports.changes.sentences import why_no_change
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    CARD,
    TRAIT,
    Variant,
    change_unit,
    digits_of,
    is_signed,
    name_of,
)
from evobalance.reports.report import Report
from evobalance.reports.tables import (
    Column,
    Row,
    estimate,
    estimate_cell,
    ranked,
    rows_of,
    table,
    text_column,
    verdict_column,
    why_unclear,
)
from evobalance.reports.trait_rules import trait_in_words
from evobalance.stats.game import METRICS

WORTHS = {"worth": "Worth", "worth_per_copy": "Worth a copy"}
UNJUDGED = {"verdict": "", "baseline_verdict": "", "reason": "", "more_games": math.nan}


def per_variant(variants: Sequence[Variant], blocks: Callable[[Variant, int], Iterable[Block]]) -> list[Block]:
    """Under a heading each, if there are several."""
    found: list[Block] = []
    for number, variant in enumerate(variants, 1):
        if own := list(blocks(variant, number)):
            found += [Heading(variant.name), *own] if len(variants) > 1 else own
    return found


def edits_section(report: Report, variants: Sequence[Variant]) -> Section:
    differences = rows_of(report.tables["differences"])

    def blocks(variant: Variant, _: int) -> list[Block]:
        rows = [[Cell(row[c]) for c in ("key", "old", "new")] for row in differences if row["variant"] == variant.label]
        if not rows:
            return ["Nothing: these are the baseline’s rules."]
        return [Table("The rules that differ", [Header("Key"), Header("Before"), Header("After")], rows)]

    return Section("edits", "What was changed", per_variant(variants, blocks))


def traits_section(report: Report, variants: Sequence[Variant]) -> Section:
    traits = {(row["variant"], row["trait"]): row for row in rows_of(report.tables["traits"])}

    def blocks(variant: Variant, _: int) -> Iterable[Block]:
        for row in variant.of(TRAIT, touched=True):
            name = name_of(row)
            old, new = traits.get((report.details["baseline"], name)), traits.get((variant.label, name))
            rows = [{**variant.rows[f"{kind}:{name}"], **UNJUDGED, "label": label} for kind, label in WORTHS.items()]
            rows.append({**row, "label": "A copy, against the average trait"})
            columns = [text_column("Measure", "label"), *change_columns(rows), *_verdict_columns(rows)]
            yield table(row["label"], rows, columns, _about_trait(variant, name, old, new))

    found = per_variant(variants, blocks)
    worth = (
        "Worth is how much less often a player wins if barred from the trait. They can still play its cards in other "
        "ways, so before you change a card, look at the card’s own effect."
    )
    return Section("traits", "The changed traits", [worth, *found] if found else [])


def _about_trait(variant: Variant, name: str, old: Row | None, new: Row | None) -> str:
    if not new or not new["copies"]:
        return "No card carries it any more."
    [trait] = [trait for trait in variant.rules.traits if trait.name == name]
    earlier = f", against {words.percent(old['play_rate'])} before" if old and old["copies"] else ""
    beside = f" It is printed beside {new['partners']}." if new["partners"] else ""
    use = f"The bots play it from {words.percent(new['play_rate'])} of its cards{earlier}."
    return f"{trait_in_words(trait, variant.rules)} {use}{beside}"


def cards_section(variants: Sequence[Variant]) -> Section:
    def blocks(variant: Variant, number: int) -> list[Block]:
        rows = ranked(variant.of(CARD), "change")
        names = Column(Header("Card"), lambda row: Cell(figures.card_label(row)))
        columns = [names, *change_columns(rows), *_verdict_columns(rows)]
        note = "What drawing one copy, in place of an average card, does to the chance to win. With 95% intervals."
        return [
            *figures.card_changes(variant, f"card_changes_{number}" if len(variants) > 1 else "card_changes"),
            table("Every card, before and after", rows, columns, note, folded=True),
        ]

    return Section("cards", "Side effects on the cards", per_variant(variants, blocks))


def game_section(variants: Sequence[Variant], *first: Block) -> Section:
    def blocks(variant: Variant, _: int) -> list[Block]:
        return [metrics_table("Every measure of the game", variant.metrics)]

    return Section("game", "The game", [*first, *per_variant(variants, blocks)])


def metrics_table(title: str, rows: Sequence[Row], *, folded: bool = False) -> Table:
    names = Column(Header("Measure"), lambda row: Cell(row["label"], METRICS[row["metric"]].meaning))
    return table(title, rows, [names, *change_columns(rows)], "With 95% intervals.", folded=folded)


def change_columns(rows: Sequence[Row]) -> list[Column]:
    """Before, after, the change, the tuning noise if there is any, and whether the change is clear."""

    def level(title: str, column: str) -> Column:
        return Column(
            Header(title, is_numeric=True),
            lambda row: estimate_cell(estimate(row, column), digits_of(row), row["unit"], signed=is_signed(row)),
        )

    def difference(title: str, column: str, *, signed: bool) -> Column:
        return Column(
            Header(title, is_numeric=True),
            lambda row: estimate_cell(estimate(row, column), digits_of(row), change_unit(row), signed=signed),
        )

    if not any(words.is_known(row[BEFORE]) for row in rows):
        return [level("After", AFTER)]
    has_noise = any(words.is_known(row["tuning_noise"]) for row in rows)
    return [
        level("Before", BEFORE),
        level("After", AFTER),
        difference("Change", "change", signed=True),
        *[difference("Tuning noise", "tuning_noise", signed=False)] * has_noise,
        Column(Header("The change is"), _direction_cell),
    ]


def _direction_cell(row: Row) -> Cell:
    direction = row["change_verdict"]
    is_doubted = direction == "unclear" and words.is_known(row["change_low"])
    return Cell(direction or words.BLANK, why_no_change(row) if is_doubted else "", verdict=direction)


def _verdict_columns(rows: Sequence[Row]) -> list[Column]:
    earlier = [verdict_column("Verdict before", "baseline_verdict")] * any(row["baseline_verdict"] for row in rows)
    return [*earlier, verdict_column("Verdict after", why=why_unclear)]


def method_section(report: Report, *more: Block) -> Section:
    details = report.details
    blocks = [
        f"Each rule set played {details['arm_games']:,} games from the same seeds. Luck that two of them share drops "
        "out of their difference; where the decks differ, they share none.",
        "A change is called higher or lower only if its interval leaves out zero after it has been widened for the "
        "number of measures compared at once, which the plain 95% intervals on this page are not. The main question, "
        f"{METRICS[details.get('aim', 'imbalance')].label.lower()}, is widened only for the number of rule sets.",
    ]
    if details["tuned"]:
        blocks.append(
            f"Changed rules call for changed play. So {words.listing(details['tuned'])} learnt each rule set "
            f"from the same start and seed, for {details['tuning_games']:,} further games, and learnt the baseline "
            "once more from a second seed. The difference between the two baselines is the tuning noise, and a change "
            "under twice that is unclear. A bot finds only what so much tuning can find: --tune-games raises it."
        )
    else:
        blocks.append(
            "The bots were not tuned again: the same bots played every rule set, so there is no tuning noise."
        )
    return Section("method", "Method", [*more, *blocks])
