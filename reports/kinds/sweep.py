"""Which value should this number have?"""

from collections import Counter
from dataclasses import replace

from evobalance.reports import words
from evobalance.reports.blocks import Block, Cell, Finding, Header, Page, Section
from evobalance.reports.changes import sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.grid import Grid
from evobalance.reports.changes.variants import AFTER, BEFORE, CARD, TRAIT, Variant, amount, digits_of, has_moved
from evobalance.reports.charts import Chart
from evobalance.reports.report import Report
from evobalance.reports.tables import (
    Column,
    Row,
    estimate,
    estimate_cell,
    table,
    text_column,
    verdict_column,
    why_unclear,
)
from evobalance.stats.changes import HIGHER, LOWER
from evobalance.stats.game import METRICS

MOST_CARDS_TOLD = 2
MOST_MAPS = 6
ARROWS = {HIGHER: "↑ ", LOWER: "↓ "}
MOST_METRICS_DRAWN = 4


def findings(report: Report) -> list[Finding]:
    grid = Grid(report)
    cards, traits = grid.subjects(CARD), grid.subjects(TRAIT)
    told = [Finding("Varied", f"{words.capital(grid.description)}.")]
    if len(cards) <= MOST_CARDS_TOLD:
        told += [_verdicts(grid, "Card", metric, label) for metric, label in cards.items()]
    else:
        told.append(_many_cards(grid, cards))
    told += [_verdicts(grid, "Trait", metric, f"As a trait, {label}") for metric, label in list(traits.items())[:2]]
    if best := grid.best:
        told += [_best(grid), *([say.imbalance(best), *say.side_effects(best)] if best.edits else [])]
    return [*told, *say.deck_size(grid.variants), say.bots(report, grid.ordinary)]


def _verdicts(grid: Grid, topic: str, metric: str, label: str) -> Finding:
    at = {verdict: grid.where([metric], verdict) for verdict in ("fair", "strong", "weak", "unclear")}
    parts = [
        f"{say.VERDICTS[verdict]} at {grid.named(cells, say.FEW if verdict == 'fair' else 1)}"
        for verdict, cells in at.items()
        if cells
    ]
    text = f"{label} is {'; '.join(parts)}."
    return Finding(topic, text, [parts[0]] if at["fair"] else [])


def _many_cards(grid: Grid, cards: dict[str, str]) -> Finding:
    fair = Counter(variant.label for metric in cards for variant in grid.where([metric], "fair"))
    count = words.spelled(len(cards))
    if not fair:
        return Finding("Cards", f"None of the {count} changed cards is shown to be fair at any setting.")
    most = max(fair.values())
    where = grid.named([variant for variant in grid.variants if fair[variant.label] == most], say.FEW)
    return Finding("Cards", f"The most changed cards, {words.spelled(most)} of {count}, are fair at {where}.", [where])


def _best(grid: Grid) -> Finding:
    assert grid.best
    rows = [row for row in grid.best.of(CARD, touched=True) if row["verdict"]]
    cell = grid.named([grid.best])
    if not words.is_known(grid.best.rows["imbalance"][AFTER]):
        return Finding("Best", "There are too few games to tell which setting is best.")
    if rows:
        sizes = words.listing((f"{row['label']} is at {amount(row, AFTER)}" for row in rows), say.FEW)
        text = f"Closest to the average card is {cell}. Measured again on fresh seeds, {sizes}."
    else:
        size = amount(grid.best.rows["imbalance"], AFTER)
        text = f"Imbalance was lowest at {cell}. Measured again on fresh seeds, it is {size}."
    held = say.rules_file(grid.report, "rules.toml holds this setting.")
    use = held if grid.best.edits else "These are the rules as they stand."
    return Finding("Best", f"{text} {use}", [cell])


def _headline(grid: Grid) -> str:
    cards = grid.subjects(CARD)
    if not cards:
        lower = [variant for variant in grid.variants if say.is_lower(variant.rows["imbalance"])]
        return f"The cards are more even at {grid.named(lower)}" if lower else "No setting clearly evens the game out"
    subject = f"{next(iter(cards.values()))} is" if len(cards) == 1 else f"All {words.spelled(len(cards))} cards are"
    subject = subject.replace("All two", "Both")
    if fair := grid.where(list(cards), "fair"):
        return f"{subject} fair at {grid.named(fair)}"
    if len(cards) > 1:
        return f"No setting shows {subject.removesuffix(' are').lower()} to be fair"
    for verdict in ("strong", "weak"):
        if len(grid.where(list(cards), verdict)) == len(grid.variants):
            return f"{subject} {say.VERDICTS[verdict]} at {grid.named(grid.variants)}"
    return f"{subject} not shown to be fair at any setting"


def page(report: Report) -> Page:
    grid = Grid(report)
    cards, traits = grid.subjects(CARD), grid.subjects(TRAIT)
    card_charts = grid.judged_charts("cards", cards, "What drawing a copy does to the chance to win")
    trait_charts = grid.judged_charts("traits", traits, "Worth a copy, against the average trait")
    metric_charts = [grid.metric_chart(metric) for metric in _metrics_that_move(grid)]
    lead: Chart = (card_charts or metric_charts).pop(0)
    best = [grid.best] if grid.best and grid.best.edits else []
    parts = [
        Section("swept", "The changed cards", [*card_charts[:MOST_MAPS], *_subject_tables(grid, cards)]),
        Section("traits", "The changed traits", [*trait_charts[:MOST_MAPS], *_subject_tables(grid, traits)]),
        Section("cards", "Side effects on the cards", grid.side_effects()),
        Section("game", "The game", [*metric_charts, _metrics_table(grid)]),
        replace(sections.edits_section(report, best), title="The best setting"),
        sections.method_section(
            report,
            "The setting that did best was played again on fresh seeds, and only those figures are shown for it.",
        ),
    ]
    return Page(_headline(grid), lead, parts)


def _metrics_that_move(grid: Grid) -> list[str]:
    def reach(metric: str) -> float:
        rows = [variant.rows[metric] for variant in grid.variants]
        return max((say.share_changed(row) for row in rows if has_moved(row) and say.is_notable(row)), default=0.0)

    moving = sorted(
        (metric for metric in METRICS if metric not in say.ECHOES and reach(metric)), key=reach, reverse=True
    )
    return list(dict.fromkeys(["imbalance", *moving]))[:MOST_METRICS_DRAWN]


def _subject_tables(grid: Grid, subjects: dict[str, str]) -> list[Block]:
    tables: list[Block] = []
    for metric, label in subjects.items():
        rows = [{**one.rows[metric], "setting": grid.title(one)} for one in grid.variants if metric in one.rows]
        columns = [text_column("Setting", "setting"), *sections.change_columns(rows), verdict_column(why=why_unclear)]
        tables.append(
            table(f"{label}, at each setting", rows, columns, "With 95% intervals.", folded=len(subjects) > 2)
        )
    return tables


def _metrics_table(grid: Grid) -> Block:
    def cell(row: Row, column: str) -> Cell:
        found = estimate_cell(estimate(row, column), digits_of(row), row["unit"])
        arrow = ARROWS.get(row["change_verdict"], "") if column == AFTER else ""
        return replace(found, text=arrow + found.text)

    def at(variant: Variant) -> Column:
        return Column(
            Header(grid.title(variant), is_numeric=True), lambda row: cell(variant.rows[row["metric"]], AFTER)
        )

    baseline = Column(Header("Baseline", is_numeric=True), lambda row: cell(row, BEFORE))
    columns = [text_column("Measure", "label"), baseline, *map(at, grid.variants)]
    note = "With 95% intervals. An arrow marks a clear change from the baseline."
    return table("Every measure of the game, at each setting", grid.ordinary.metrics, columns, note)
