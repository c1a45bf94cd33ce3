"""What is the smallest change that evens the game out?"""

from collections.abc import Sequence
from dataclasses import replace

from evobalance.reports import words
from evobalance.reports.blocks import Block, Cell, Finding, Header, Page, Section
from evobalance.reports.changes import figures, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    Variant,
    from_to,
    has_moved,
    variants_of,
)
from evobalance.reports.report import Report
from evobalance.reports.tables import Column, Row, estimate_column, rows_of, table, text_column

NAMES = ("the original", "the changed rules")
USE = "rules.toml, in the result’s folder, holds the proposal. Give it to --rules."
NO_CHANGE = "rules.toml holds no change. Allow more or larger changes, or play more --games."


def _finalists(report: Report) -> tuple[Variant | None, list[Variant]]:
    """The chosen one, unless the result is unfinished, and all of them with that one first."""
    variants = [replace(variant, name=words.capital(say.edits_text(variant))) for variant in variants_of(report)]
    variants.sort(key=lambda variant: variant.label != report.details["chosen"])
    return variants[0] if variants[0].label == report.details["chosen"] else None, variants


def _aim(report: Report, variant: Variant) -> Row:
    return variant.rows[report.details["aim"]]


def _rival_rows(report: Report) -> dict[str, Row]:
    return {row["metric"]: row for row in rows_of(report.tables["rival"])} if "rival" in report.tables else {}


def findings(report: Report) -> list[Finding]:
    best, finalists = _finalists(report)
    if best is None:
        return [
            Finding("Unfinished", "No proposal has been confirmed on fresh seeds yet."),
            say.bots(report, finalists[0]),
        ]
    aim, edits = _aim(report, best), say.edits_text(best)
    gain = f"n fresh seeds, {aim['label'].lower()} {say.movement(aim)}."
    tuning = say.bots(report, best, aim["metric"])
    if not say.is_lower(aim):
        verdict = "Nothing beat the original"
        return [
            Finding("No fix", f"{verdict}: no allowed change clearly lowered {aim['label'].lower()}.", [verdict]),
            Finding("Closest", f"{words.capital(edits)}. O{gain}"),
            *_rival(report, confirmed=False),
            Finding("Next", say.rules_file(report, NO_CHANGE)),
            tuning,
        ]
    return [
        Finding("Proposal", f"{words.capital(edits)}.", [words.capital(edits)]),
        Finding("Gain", f"O{gain}", [from_to(aim)]),
        *_rival(report, confirmed=True),
        *say.changed_cards(best),
        *([] if aim["metric"] == "imbalance" else [say.imbalance(best)]),
        *say.side_effects(best),
        *say.collapse(best),
        *say.game(best, [aim["metric"]]),
        *say.deck_size([best]),
        tuning,
        Finding("Use it", say.rules_file(report, USE), ["rules.toml"]),
    ]


def _rival(report: Report, *, confirmed: bool) -> list[Finding]:
    if not (row := _rival_rows(report).get(report.details["aim"])):
        return []
    if confirmed:
        stance = "agrees" if say.is_lower(row) else "disagrees" if has_moved(row) else "does not confirm it"
        opening = f"The second bot, rival, {stance}: at its tables"
    else:
        stance, opening = "", "At the tables of the second bot, rival,"
    return [Finding("Rival", f"{opening} {row['label'].lower()} {say.movement(row)}.", [stance])]


def _headline(report: Report, best: Variant) -> str:
    aim = _aim(report, best)
    if not say.is_lower(aim):
        return "Nothing beat the original"
    count = best.label.count("=")
    lowers = f"{words.capital(words.counted(count, 'change'))} {'lower' if count > 1 else 'lowers'}"
    is_precise = aim["change_high"] - aim["change_low"] < -aim["change"]
    share = f" by {words.percent(100 * (1 - aim[AFTER] / aim[BEFORE]))}" if is_precise else ""
    rival = _rival_rows(report).get(aim["metric"])
    return f"{lowers} {aim['label'].lower()}{share}" + (
        ", for one bot of two" if rival and not say.is_lower(rival) else ""
    )


def page(report: Report) -> Page:
    best, finalists = _finalists(report)
    reading = "Left of the line is better than the original. With 95% intervals, from seeds that the search never saw."
    chart = figures.one_metric(_aim_rows(report, finalists), "finalist", reading)
    shows_cards = best and report.details["aim"] == "imbalance" and say.is_lower(_aim(report, best))
    parts = [
        Section("finalists", "The finalists", _finalists_blocks(report, finalists, [chart] if shows_cards else [])),
        sections.edits_section(report, finalists[:1]),
        sections.traits_section(report, finalists[:1]),
        sections.cards_section(finalists[:1]),
        sections.game_section(finalists[:1]),
        Section("others", "The runners-up", sections.per_variant(finalists[1:], _runner_up)),
        sections.method_section(report, *_search_blocks(report)),
    ]
    lead = figures.before_and_after(report, finalists[0], *NAMES) if shows_cards else chart
    return Page(_headline(report, best) if best else "The search is unfinished", lead, parts)


def _aim_rows(report: Report, finalists: Sequence[Variant]) -> list[Row]:
    rows: list[Row] = [{**_aim(report, variant), "name": variant.name} for variant in finalists]
    if rival := _rival_rows(report):
        rows.insert(1, {**rival[report.details["aim"]], "name": "The same, played by rival"})
    return rows


def _finalists_blocks(report: Report, finalists: Sequence[Variant], charts: Sequence[Block]) -> list[Block]:
    rows = _aim_rows(report, finalists)
    note = (
        "The first was chosen from among these, fewer and smaller changes counting in its favour, and was then "
        "measured once more. So another may show a lower figure."
    )
    return [
        *charts,
        table(rows[0]["label"], rows, [text_column("Changes", "name"), *sections.change_columns(rows)], note),
    ]


def _runner_up(variant: Variant, _: int) -> list[Block]:
    told = [*say.changed_cards(variant), *say.side_effects(variant), *say.game(variant)]
    text = " ".join(finding.text for finding in told)
    return [text, sections.metrics_table(f"Every measure of the game: {variant.name}", variant.metrics, folded=True)]


def _search_blocks(report: Report) -> list[Block]:
    rows, details = rows_of(report.tables["races"]), report.details
    allowed = words.listing(key for key, _ in details["allow"]) or "each trait’s points and extra food"
    columns = [
        estimate_column("Race", "race", digits=0),
        estimate_column("Place", "place", digits=0),
        Column(Header("Changes"), lambda row: Cell(row["changes"])),
        estimate_column("Games", "games", digits=0),
    ]
    return [
        f"The search could change {allowed}, at most {words.spelled(details['max_changes'])} at once. It tried "
        f"{words.counted(len({row['changes'] for row in rows}), 'proposal')} in {sum(row['games'] for row in rows):,} "
        "games with the original’s bots. It adds one change at a time: all that are allowed race on common seeds, and "
        "the worse half drops out after each round. It can miss changes that help only together.",
        table("Every race", rows, columns, "Short games choose, and so flatter: only places are given.", folded=True),
    ]
