"""Which value should this number have?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from evobalance.config.rulesets.in_play import in_play
from evobalance.reports.changes import sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.sweep_grid import Grid
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, Variant, all_rows, amount, size_of, variants_of
from evobalance.reports.parts.blocks import Block, Finding, Page, Section
from evobalance.reports.parts.charts import Chart
from evobalance.reports.parts.tables import essential, table, text_column, verdict_column, why_unclear
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.changes.proposals import ALL_FAIR, changed_cards, grade_for_cards, harms
from evobalance.stats.changes.rows import CARD, TRAIT

MOST_CARDS_TOLD = 2
MOST_MAPS = 6
MOST_METRICS_DRAWN = 4
NO_PROPOSAL = "No setting is proposed"

Grids = Sequence[Grid]  # one for each table size


def grids_of(report: Report) -> Grids:
    cells = variants_of(report)
    is_good = any(grade_for_cards(all_rows(sizes)) for sizes in cells if sizes[0].label == report.details["chosen"])
    return [Grid(report, variants, say.is_proposed(report, is_good)) for variants in zip(*cells, strict=True)]


def _best(grids: Grids) -> Sizes:
    return [grid.best for grid in grids if grid.best]


def findings(report: Report) -> list[Finding]:
    grids = grids_of(report)
    best, by_size = _best(grids), {grid.ordinary.players: grid for grid in grids}
    told = [Finding("Varied", f"{words.capital(grids[0].description)}.")]
    if best:
        told.append(_proposal(grids) if grids[0].proposed else _no_proposal(grids))
    told += say.at_each_size([grid.ordinary for grid in grids], lambda one: _cards(by_size[one.players]))
    if grids[0].proposed and best[0].edits:
        told += say.at_each_size(best, say.grave_problems, say.imbalance, say.game, say.side_effects)
        told += say.deck_size(report, [best])
    return [*told, say.bots(report)]


def _cards(grid: Grid) -> list[Finding]:
    cards = grid.subjects(CARD)
    if len(cards) > MOST_CARDS_TOLD:
        return [_many_cards(grid, cards)]
    sentences = []
    for metric, label in cards.items():
        at: dict[str, list[Variant]] = {"fair": []}
        for variant in grid.variants:
            if variant.rows.get(metric, {}).get("verdict"):
                at.setdefault(say.verdict_in_words(variant.rows[metric]), []).append(variant)
        parts = [
            f"{word} at {grid.named(cells, say.FEW if word == 'fair' else 1)}" for word, cells in at.items() if cells
        ]
        sentences.append(f"{label} is {'; '.join(parts)}.")
    return [Finding("Cards" if sentences[1:] else "Card", " ".join(sentences))] if sentences else []


def _many_cards(grid: Grid, cards: dict[str, str]) -> Finding:
    fair = Counter(variant.label for metric in cards for variant in grid.where([metric], "fair"))
    count = words.spelled(len(cards))
    if not fair:
        return Finding("Cards", f"None of the {count} changed cards is shown to be fair at any setting.")
    most = max(fair.values())
    where = grid.named([variant for variant in grid.variants if fair[variant.label] == most], say.FEW)
    return Finding("Cards", f"The most changed cards, {words.spelled(most)} of {count}, are fair at {where}.")


def _measured(best: Sizes) -> str:
    """What the setting that did best at first gave on fresh seeds."""

    def told(variant: Variant) -> list[Finding]:
        rows = changed_cards(all_rows([variant]))
        parts = [f"{row['label']} is {say.verdict_in_words(row)} ({amount(row, AFTER)})" for row in rows]
        return [
            Finding(
                "", f"{words.listing(parts, say.FEW) or 'Imbalance is ' + amount(variant.rows['imbalance'], AFTER)}."
            )
        ]

    needs = [row["more_games"] for row in changed_cards(all_rows(best)) if words.is_known(row["more_games"])]
    more = f" About {words.roughly(max(needs))} more games would settle that." if needs else ""
    return say.at_each_size(best, told)[0].text + more


def _proposal(grids: Grids) -> Finding:
    best, cell = _best(grids), grids[0].named(_best(grids)[:1])
    held = say.proposal_file(grids[0].report, True, "rules.toml holds this setting.")
    use = held if best[0].edits else "These are the rules as they stand."
    return Finding(
        "Best", f"The best setting is {cell}, and was played again on fresh seeds. {_measured(best)} {use}", [cell]
    )


def _no_proposal(grids: Grids) -> Finding:
    report, best = grids[0].report, _best(grids)
    closest = f"The closest was {grids[0].named(best[:1])}."
    if _changes_no_game(report):
        why = f"none changes a game {words.with_players(report.players)}."
        why += " If the rule is for another table size, give that as --players."
    elif not all(words.is_known(variant.rows["imbalance"]["change_low"]) for variant in best):
        why = "there are too few games to tell them apart. Play more --games."
    elif catch := words.listing(map(say.harm, harms(all_rows(best), "imbalance")), say.FEW):
        why = f"none is fair, or clearly better with no harm done. {closest} There {catch}."
    else:
        why = f"none is shown to be fair, or clearly better than the rules as they stand. {closest} {_measured(best)}"
        why += "" if "more games" in why else " More --games, or other values, may find one."
    held = say.proposal_file(report, False, "rules.toml holds no change.")
    return Finding("No proposal", f"{NO_PROPOSAL}: {why} {held}", [NO_PROPOSAL])


def _changes_no_game(report: Report) -> bool:
    rule_sets = [report.rules, *report.details["variants"].values()]
    return all(len({in_play(rules, players) for rules in rule_sets}) == 1 for players in report.players)


def _headline(grids: Grids) -> str:
    grid, cards = grids[0], grids[0].subjects(CARD)
    if _changes_no_game(grid.report):
        return f"No setting changes a game {words.with_players(grid.report.players)}"
    if not cards:
        if grid.proposed and any(say.is_lower(variant.rows["imbalance"]) for variant in _best(grids)):
            return f"The cards are more even at {grid.named([grid.proposed])}"
        return f"No setting is shown to even the game out{' at every table size' if grids[1:] else ''}"
    subject = next(iter(cards.values())) if len(cards) == 1 else "The changed cards"
    verb = "is" if len(cards) == 1 else "are"
    if grid.proposed:
        if grade_for_cards(all_rows(_best(grids))) != ALL_FAIR:
            return f"{subject} {verb} closest to the average at {grid.named([grid.proposed])}"
        where = f", {words.with_players(grid.report.players)}" if grids[1:] else ""
        return f"{subject} {verb} fair at {grid.named([grid.proposed])}{where}"
    for verdict in ("strong", "weak"):
        if all(len(one.where(list(cards), verdict)) == len(one.variants) for one in grids):
            return f"{subject} {verb} too {verdict} at {grid.named(grid.variants)}"
    return NO_PROPOSAL if grid.best else "The sweep is unfinished"


def page(report: Report) -> Page:
    grid, *_ = grids = grids_of(report)
    cards, traits = grid.subjects(CARD), grid.subjects(TRAIT)
    card_charts = grid.judged_charts("cards", cards, "What drawing a copy does to the chance to win", grids)
    trait_charts = grid.judged_charts("traits", traits, "Worth a copy, against the average trait", grids)
    metric_charts = [one.metric_chart(metric) for one in grids for metric in _metrics_that_move(one, len(grids))]
    lead: Chart = (card_charts or metric_charts).pop(0)
    best = [_best(grids)] if grid.proposed and grid.proposed.edits else []
    parts = [
        Section("swept", "The changed cards", [*card_charts[:MOST_MAPS], *_subject_tables(grids, cards, "Verdict")]),
        Section(
            "traits", "The changed traits", [*trait_charts[:MOST_MAPS], *_subject_tables(grids, traits, "Standing")]
        ),
        Section("cards", "Side effects on the cards", [block for one in grids for block in one.side_effects()]),
        Section("game", "The game", [*metric_charts, *map(_metrics_table, grids)]),
        replace(sections.edits_section(report, best), title="The best setting"),
        *(sections.card_by_card(report, grid.best) if grid.best else ()),
        sections.method_section(
            report,
            "The setting that did best was played again on fresh seeds, and only those figures are shown for it. It is "
            "proposed if its changed cards are then fair, or if it is clearly better at some table size and does no "
            "harm at another.",
        ),
    ]
    handouts = [handout_of(report, _best(grids), is_proposed=bool(grid.proposed))] if grid.best else []
    return Page(_headline(grids), lead, parts, handouts)


def _metrics_that_move(grid: Grid, sizes: int) -> list[str]:
    rows = sorted((row for one in grid.variants for row in say.largest_changes(one)), key=size_of, reverse=True)
    moving = [row["metric"] for row in rows]
    return list(dict.fromkeys(["imbalance", *moving]))[: max(MOST_METRICS_DRAWN // sizes, 1)]


def _subject_tables(grids: Grids, subjects: dict[str, str], noun: str) -> list[Block]:
    tables: list[Block] = []
    for metric, label in subjects.items():
        rows = [
            {**one.rows[metric], "setting": one.titled(grid.title(one))}
            for at_each_size in zip(*(grid.variants for grid in grids), strict=True)
            for grid, one in zip(grids, at_each_size, strict=True)
            if metric in one.rows
        ]
        columns = [
            text_column("Setting", "setting"),
            *sections.change_columns(rows, ["After"]),
            essential(verdict_column(noun, why=why_unclear)),
        ]
        tables.append(
            table(f"{label}, at each setting", rows, columns, "With 95% intervals.", folded=len(subjects) > 2)
        )
    return tables


def _metrics_table(grid: Grid) -> Block:
    columns = [
        text_column("Measure", "label"),
        sections.level_column("Baseline", grid.ordinary, BEFORE),
        *(sections.level_column(grid.title(variant), variant, AFTER) for variant in grid.variants),
    ]
    title = grid.ordinary.titled("Every measure of the game, at each setting")
    return table(title, grid.ordinary.metrics, columns, sections.ARROW_NOTE)
