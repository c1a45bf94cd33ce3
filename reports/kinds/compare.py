"""What does this change do?"""

from collections.abc import Sequence

from evobalance.reports import words
from evobalance.reports.blocks import Finding, Page
from evobalance.reports.changes import figures, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.variants import CARD, TRAIT, Variant, baseline_name, has_moved, variants_of
from evobalance.reports.charts import Chart
from evobalance.reports.report import Report
from evobalance.stats.changes import SAME

MOST_TOLD = 8  # variants on the first screen


def findings(report: Report) -> list[Finding]:
    variants = variants_of(report)
    if len(variants) > 1:
        told = [_in_brief(number, variant) for number, variant in enumerate(variants[:MOST_TOLD], 1)]
        if len(variants) > MOST_TOLD:
            told.append(Finding("More", f"The other {len(variants) - MOST_TOLD} are in the sections of the page."))
    else:
        told = _in_full(report, variants[0])
    return [*told, *say.deck_size(variants), say.bots(report, variants[0])]


def _in_full(report: Report, variant: Variant) -> list[Finding]:
    changed = Finding("Changed", f"From {baseline_name(report)} to {variant.name}: {say.edits_text(variant)}.")
    if _plays_alike(variant):
        return [changed, Finding("No change", "Both played the very same games, so every change is exactly 0.")]
    return [
        changed,
        *say.collapse(variant),
        *say.changed_traits(variant),
        *say.changed_cards(variant),
        say.imbalance(variant),
        *say.side_effects(variant),
        *say.game(variant),
    ]


def _in_brief(number: int, variant: Variant) -> Finding:
    parts = [*say.collapse(variant), *(say.changed_traits(variant) or say.changed_cards(variant))]
    sentences = [
        f"{variant.name} ({say.edits_text(variant)}).",
        *(part.text for part in parts),
        f"Imbalance {say.movement(variant.rows['imbalance'])}.",
    ]
    return Finding(f"Variant {number}", " ".join(sentences), [variant.name])


def _plays_alike(variant: Variant) -> bool:
    return not variant.edits or all(row["change_verdict"] == SAME for row in variant.rows.values())


def _headline(variants: Sequence[Variant]) -> str:
    collapsing = [variant.name for variant in variants if say.collapses(variant)]
    if collapsing:
        return f"Play collapses into the last round under {words.listing(collapsing)}"
    if len(variants) > 1:
        even = [variant for variant in variants if say.is_lower(variant.rows["imbalance"])]
        if not even:
            return "No variant clearly evens the game out"
        return f"{words.listing(variant.name for variant in even)} {'even' if even[1:] else 'evens'} the game out"
    [variant] = variants
    if _plays_alike(variant):
        return "Nothing changes"
    subjects = variant.of(TRAIT, touched=True) or variant.of(CARD, touched=True)
    if 0 < len(subjects) <= 2:
        return words.listing(f"{row['label']} {say.standing(row)}" for row in subjects)
    imbalance = variant.rows["imbalance"]
    if not has_moved(imbalance):
        return "The balance of the cards shows no clear change"
    return f"The cards become {'more' if say.is_lower(imbalance) else 'less'} even"


def _balance_chart(report: Report, variants: Sequence[Variant]) -> Chart:
    if len(variants) == 1:
        return figures.before_and_after(report, variants[0], baseline_name(report), variants[0].name)
    rows = [{**variant.rows["imbalance"], "name": variant.name} for variant in variants]
    reading = f"Left of the line, the cards are more even than under {baseline_name(report)}. With 95% intervals."
    return figures.one_metric(rows, "variant", reading)


def page(report: Report) -> Page:
    variants = variants_of(report)
    charts = [_balance_chart(report, variants), figures.timing(report, variants)]
    if any(map(say.collapses, variants)):
        charts.reverse()
    parts = [
        sections.edits_section(report, variants),
        sections.traits_section(report, variants),
        sections.cards_section(variants),
        sections.game_section(variants, charts[1]),
        sections.method_section(report),
    ]
    return Page(_headline(variants), charts[0], parts)
