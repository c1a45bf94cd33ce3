"""What does this change do?"""

from collections.abc import Sequence

from evobalance.reports.changes import figures, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.variants import (
    Sizes,
    Variant,
    all_rows,
    baseline_name,
    has_moved,
    is_large,
    size_of,
    variants_of,
)
from evobalance.reports.parts.blocks import Finding, Page
from evobalance.reports.parts.charts import Chart
from evobalance.reports.parts.tables import Row
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.changes.proposals import grade_for_aim
from evobalance.stats.changes.rows import CARD, SAME

MOST_TOLD = 8  # variants on the first screen


def findings(report: Report) -> list[Finding]:
    variants = variants_of(report)
    if len(variants) > 1:
        told = [_in_brief(number, sizes) for number, sizes in enumerate(variants[:MOST_TOLD], 1)]
        if len(variants) > MOST_TOLD:
            told.append(Finding("More", f"The other {len(variants) - MOST_TOLD} are in the sections of the page."))
    else:
        told = _in_full(report, variants[0])
    return [*told, *say.deck_size(report, variants), say.bots(report)]


def _in_full(report: Report, sizes: Sizes) -> list[Finding]:
    changed = Finding("Changed", f"From {baseline_name(report)} to {sizes[0].name}: {say.edits_text(sizes[0])}.")
    if _plays_alike(sizes):
        return [changed, Finding("No change", "Both played the very same games, so every change is exactly 0.")]
    tellers = say.grave_problems, say.changed_cards, say.changed_traits, say.imbalance, say.game, say.side_effects
    return [changed, *say.at_each_size(sizes, *tellers)]


def _in_brief(number: int, sizes: Sizes) -> Finding:
    def in_one(variant: Variant) -> list[Finding]:
        moved = [found for found in say.side_effects(variant) if found.stressed]
        large = say.game(variant) if any(map(is_large, variant.metrics)) else []
        parts = [*say.grave_problems(variant), *say.changed_cards(variant), *large, *moved]
        return [
            Finding(
                "", " ".join([*(part.text for part in parts), f"Imbalance {say.movement(variant.rows['imbalance'])}."])
            )
        ]

    [told], name = say.at_each_size(sizes, in_one), sizes[0].name
    return Finding(f"Variant {number}", f"{name} ({say.edits_text(sizes[0])}). {told.text}", [name])


def _plays_alike(sizes: Sizes) -> bool:
    return not sizes[0].edits or all(row["change_verdict"] == SAME for row in all_rows(sizes))


def _headline(variants: Sequence[Sizes]) -> str:
    troubled = [(problem.title, one) for sizes in variants for one in sizes for problem in say.new_problems(one)]
    if troubled:
        title = troubled[0][0]
        where = [variant for other, variant in troubled if other == title]
        players = f" {words.with_players(one.players for one in where)}" if where[0].size_name else ""
        return f"{title} under {words.listing(dict.fromkeys(one.name for one in where))}{players}"
    if len(variants) > 1:
        even = [sizes[0].name for sizes in variants if grade_for_aim(all_rows(sizes), "imbalance")]
        if not even:
            return f"No variant clearly makes the cards more even{' at every table size' if variants[0][1:] else ''}"
        return f"{words.listing(even)} {'make' if even[1:] else 'makes'} the cards more even"
    [sizes] = variants
    if _plays_alike(sizes):
        return "Nothing changes"
    cards = sizes[0].of(CARD, touched=True)
    if 0 < len(cards) <= (1 if sizes[1:] else 2):
        return words.listing(f"{row['label']} {_standing(row, sizes)}" for row in cards)
    moved: dict[str, list[int]] = {}
    for variant in sizes:
        if has_moved(row := variant.rows["imbalance"]):
            moved.setdefault("more even" if say.is_lower(row) else "less even", []).append(variant.players)
    if not moved and (large := [row for variant in sizes for row in say.largest_changes(variant) if is_large(row)]):
        return words.capital(say.game_change(max(large, key=size_of)))
    if not moved:
        return "The balance of the cards shows no clear change"
    return f"The cards become {_by_size(moved, sizes)}"


def _standing(card: Row, sizes: Sizes) -> str:
    if not sizes[1:] or not card["verdict"]:
        return say.standing(card)
    found: dict[str, list[int]] = {}
    for variant in sizes:
        found.setdefault(say.verdict_in_words(variant.rows[card["metric"]]), []).append(variant.players)
    return f"is {_by_size(found, sizes)}"


def _by_size(found: dict[str, list[int]], sizes: Sizes) -> str:
    return ", and ".join(f"{word} {words.with_players(at)}" if sizes[1:] else word for word, at in found.items())


def _balance_chart(report: Report, variants: Sequence[Sizes]) -> Chart:
    if len(variants) == 1:
        return figures.before_and_after(report, variants[0], baseline_name(report), variants[0][0].name)
    rows = [{**one.rows["imbalance"], "name": one.titled(one.name)} for sizes in variants for one in sizes]
    return figures.one_metric(
        rows, "variant", f"Left of zero, the cards are more even than under {baseline_name(report)}."
    )


def page(report: Report) -> Page:
    variants = variants_of(report)
    charts = [_balance_chart(report, variants), *(figures.timing(report, at) for at in zip(*variants, strict=True))]
    collapses = (
        place
        for sizes in variants
        for place, variant in enumerate(sizes, 1)
        if any(problem.metric == "last_round_play_rate" for problem in say.new_problems(variant))
    )
    lead = charts.pop(next(collapses, 0))
    parts = [
        sections.edits_section(report, variants),
        sections.cards_section(variants),
        sections.traits_section(report, variants),
        sections.game_section(variants, *charts),
        sections.course_section(report, variants[0]),
        *sections.card_by_card(report, variants[0][0]),
        sections.method_section(report),
    ]
    return Page(_headline(variants), lead, parts, [handout_of(report, sizes) for sizes in variants])
