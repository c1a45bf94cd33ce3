"""The sections that say, for one variant at a time, what was changed and what follows."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from evobalance.reports.analysis.study import Study
from evobalance.reports.changes import figures
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    NO_CLEAR_CHANGE,
    Sizes,
    Variant,
    baseline_name,
    change_unit,
    digits_of,
    direction,
    has_moved,
    is_signed,
    name_of,
    variants_of,
)
from evobalance.reports.parts.blocks import Block, Cell, Header, Heading, Section, Table
from evobalance.reports.parts.tables import (
    Column,
    Row,
    essential,
    estimate,
    estimate_cell,
    ranked,
    rows_of,
    table,
    text_column,
    verdict_cell,
    verdict_column,
    why_unclear,
)
from evobalance.reports.report import Report
from evobalance.reports.sections.complaints import complaints_section
from evobalance.reports.sections.places import places_section
from evobalance.reports.sections.striking import striking_section
from evobalance.reports.text import words
from evobalance.reports.text.labels import trait_in_words
from evobalance.stats.changes.rows import CARD, HIGHER, LOWER, TRAIT
from evobalance.stats.tables.game import METRICS

ARROWS = {HIGHER: "↑ ", LOWER: "↓ "}
ARROW_NOTE = "With 95% intervals. An arrow marks a clear change from the baseline."
_STAGES = {"first": "first", "fresh": "on fresh seeds", "rival": "by rival"}
_OF_CARDS, _OF_THE_COURSE = ("cards", "traits", "meetings", "pairs"), ("game", "rounds", "timing", "builds", "giants")
SIDES = {"before": BEFORE, "after": AFTER}
WORTHS = {"worth": "Worth", "worth_per_copy": "Worth a copy"}
UNJUDGED = {"verdict": "", "baseline_verdict": "", "baseline_reason": "", "reason": "", "more_games": math.nan}


def per_variant(variants: Sequence[Sizes], blocks: Callable[[Sizes, int], Iterable[Block]]) -> list[Block]:
    """Under a heading each, if there are several."""
    found: list[Block] = []
    for number, sizes in enumerate(variants, 1):
        if own := list(blocks(sizes, number)):
            found += [Heading(sizes[0].name), *own] if len(variants) > 1 else own
    return found


def edits_section(report: Report, variants: Sequence[Sizes]) -> Section:
    differences = rows_of(report.tables["differences"].drop_duplicates(["variant", "key"]))

    def blocks(sizes: Sizes, _: int) -> list[Block]:
        rows = [
            [Cell(row[c]) for c in ("key", "old", "new")] for row in differences if row["variant"] == sizes[0].label
        ]
        if not rows:
            return ["Nothing: these are the baseline’s rules."]
        return [Table("The rules that differ", [Header("Key"), Header("Before"), Header("After")], rows)]

    return Section("edits", "What was changed", per_variant(variants, blocks))


def traits_section(report: Report, variants: Sequence[Sizes]) -> Section:
    traits = {
        (row["variant"], row.get("players", report.players[0]), row["trait"]): row
        for row in rows_of(report.tables["traits"])
    }

    def worth_table(variant: Variant, row: Row) -> Table:
        name = name_of(row)
        old, new = (traits.get((label, variant.players, name)) for label in (report.details["baseline"], variant.label))
        rows = [{**variant.rows[f"{kind}:{name}"], **UNJUDGED, "label": label} for kind, label in WORTHS.items()]
        rows.append({**row, "label": "A copy, against the average trait"})
        columns = [text_column("Measure", "label"), *_judged_columns(rows, "Standing")]
        return table(variant.titled(row["label"]), rows, columns, _about_trait(variant, name, old, new))

    def blocks(sizes: Sizes, _: int) -> list[Block]:
        return [worth_table(one, one.rows[row["metric"]]) for row in sizes[0].of(TRAIT, touched=True) for one in sizes]

    found = per_variant(variants, blocks)
    worth = (
        "Worth is how much less often a player wins if they play as though the trait were not printed. It explains the "
        "verdict on a card, and is not one itself: the only trait of a fair card is often above average."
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


def cards_section(variants: Sequence[Sizes]) -> Section:
    names = Column(Header("Card"), lambda row: Cell(figures.card_label(row)))

    def in_full(variant: Variant, number: int) -> list[Block]:
        rows = ranked(variant.of(CARD), "change")
        columns = [names, *_judged_columns(rows, "Verdict")]
        note = "What drawing one copy, in place of an average card, does to the chance to win. With 95% intervals."
        name = variant.figure_name(f"card_changes_{number}" if len(variants) > 1 else "card_changes")
        return [
            *figures.card_changes(variant, name),
            table(variant.titled("Every card, before and after"), rows, columns, note, folded=True),
        ]

    def blocks(sizes: Sizes, number: int) -> list[Block]:
        together = _side_by_side("Every card, at each table size", ranked(sizes[0].of(CARD), AFTER), names, sizes)
        return [*together, *(block for variant in sizes for block in in_full(variant, number))]

    return Section("cards", "Every card", per_variant(variants, blocks))


def game_section(variants: Sequence[Sizes], *first: Block) -> Section:
    def blocks(sizes: Sizes, _: int) -> list[Block]:
        title, names = "Every measure of the game", text_column("Measure", "label")
        together = _side_by_side(f"{title}, at each table size", sizes[0].metrics, names, sizes)
        return [*together, *(metrics_table(one.titled(title), one.metrics, folded=bool(together)) for one in sizes)]

    return Section("game", "The game", [*first, *per_variant(variants, blocks)])


def study_of(report: Report, variant: Variant, names: Sequence[str] = _OF_CARDS) -> Study:
    def own_rows(name: str) -> list[Row]:
        rows = rows_of(report.tables[name][report.tables[name]["variant"] == variant.label])
        return [row for row in rows if row.get("players", variant.players) == variant.players]

    tables = {name: own_rows(name) for name in names}
    return Study(tables, variant.players, "", report.tolerance, variant.titled(variant.name))


def course_section(report: Report, sizes: Sizes) -> Section:
    """Under the rules that the page is about, which an unfinished result may not have played yet."""
    if "game" not in report.tables:
        return Section("complaints", "", [])
    return complaints_section([study_of(report, variant, _OF_THE_COURSE) for variant in sizes], "course")


def card_by_card(report: Report, variant: Variant) -> list[Section]:
    """Under the rules that the page is about, whose games are the stored ones."""
    changed = [name_of(row) for row in variant.of(CARD, touched=True)]
    others = [replace(variant, players=n, size_name=f"{n} players") for n in report.players if n != variant.players]
    studies = [study_of(report, one) for one in (variant, *others)]
    return [places_section(report, studies, variant.rules, first=changed), striking_section(report, (), variant.rules)]


def _side_by_side(title: str, rows: Sequence[Row], names: Column, sizes: Sizes) -> list[Block]:
    columns = [level_column(f"{one.size_name}, {side}", one, column) for one in sizes for side, column in SIDES.items()]
    return [table(title, rows, [names, *columns], ARROW_NOTE)] if sizes[0].size_name else []


def level_column(title: str, variant: Variant, column: str) -> Column:
    """For each row, the same measure under this variant."""

    def cell(wanted: Row) -> Cell:
        row = variant.rows[wanted["metric"]]
        moved = row["change_verdict"] if column == AFTER and has_moved(row) else ""
        level = replace(estimate(row, column), verdict=moved)
        found = estimate_cell(level, digits_of(row), row["unit"], signed=is_signed(row))
        return replace(found, text=ARROWS.get(moved, "") + found.text)

    return Column(Header(title, is_numeric=True), cell)


def metrics_table(title: str, rows: Sequence[Row], *, folded: bool = False) -> Table:
    names = Column(Header("Measure"), lambda row: Cell(row["label"], METRICS[row["metric"]].meaning))
    return table(title, rows, [names, *change_columns(rows)], "With 95% intervals.", folded=folded)


def change_columns(rows: Sequence[Row], essentials: Sequence[str] = ("Change", "Direction")) -> list[Column]:
    """Before, after, the change, and whether the change is clear. A phone shows the `essentials` first."""

    def level(title: str, column: str) -> Column:
        return Column(
            Header(title, is_numeric=True),
            lambda row: estimate_cell(estimate(row, column), digits_of(row), row["unit"], signed=is_signed(row)),
        )

    def difference(row: Row) -> Cell:
        return estimate_cell(estimate(row, "change"), digits_of(row), change_unit(row), signed=True)

    if not any(words.is_known(row[BEFORE]) for row in rows):
        return [essential(level("After", AFTER))]
    columns = [
        level("Before", BEFORE),
        level("After", AFTER),
        Column(Header("Change", is_numeric=True), difference),
        Column(Header("Direction"), _direction_cell),
    ]
    return [essential(column) if column.header.text in essentials else column for column in columns]


def _direction_cell(row: Row) -> Cell:
    word = direction(row)
    looks_clear = word == NO_CLEAR_CHANGE and row["change_low"] * row["change_high"] > 0
    return verdict_cell(word, {}, "could be luck, among so many measures" if looks_clear else "")


def _judged_columns(rows: Sequence[Row], noun: str) -> list[Column]:
    was_judged = any(row["baseline_verdict"] for row in rows)
    earlier = [verdict_column(f"{noun} before", "baseline_verdict")] if was_judged else []
    return [*change_columns(rows, ["After"]), *earlier, essential(verdict_column(f"{noun} after", why=why_unclear))]


def method_section(report: Report, *more: Block) -> Section:
    details = report.details
    blocks: list[Block] = [
        _games_table(report),
        "Luck that two rule sets share on the same seeds drops out of their difference; where the decks differ, they "
        "share none. A change is called higher or lower only if its interval leaves out zero after it has been widened "
        "for the number of measures compared at once. The figures of changes draw those wider intervals, and the "
        f"tables give the plain ones. The main questions, {METRICS[details.get('aim', 'imbalance')].label.lower()} and "
        "the changed cards, are widened least.",
    ]
    learnt = f"Changed rules call for changed play. So {words.listing(details['tuned'])} practised what was new to it"
    if not details["tuned"]:
        blocks.append("The bots were not tuned again: the same bots played every rule set.")
    elif details["tunings"] > 1:
        shared = details["shared_tuning"]
        start = f", the first {shared:,} of them together" if shared else ", each time from the same start"
        blocks.append(
            f"{learnt} in each rule set at least {words.spelled(details['tunings'])} times over, for "
            f"{details['tuning_games']:,} games{start}. Those bots shared the games, and every interval is taken "
            "across them, so that it holds the chance in what they learnt apart. A bot finds only what so much "
            "practice can find: --tune-games raises it."
        )
    else:
        blocks.append(
            f"{learnt} once, for {details['tuning_games']:,} games, and under the baseline once more. A change under "
            "twice the difference between those two baselines is unclear."
        )
    return Section("method", "Method", [*blocks, *more])


def _games_table(report: Report) -> Table:
    names = {sizes[0].rules: sizes[0].name for sizes in variants_of(report)} | {report.rules: baseline_name(report)}
    rows = [
        [
            Cell(names.get(rules, "another")),
            Cell(_STAGES.get(stage, "to explain")),
            *(Cell(f"{n:,}", order=n) for n in counts),
        ]
        for (stage, rules, *counts) in ((*key, games) for key, games in report.details["games"].items())
    ]
    headers = [Header("Rules"), Header("Played"), Header("Players", is_numeric=True), Header("Games", is_numeric=True)]
    title = f"The {report.games:,} games that were measured"
    return Table(title, headers, rows, "Practice, replays and races are not counted.", folded=len(rows) > 8)
