"""What is the smallest change that evens the game out?"""

from dataclasses import replace

from evobalance.reports.changes import figures, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, Variant, all_rows, from_to, has_moved, variants_of
from evobalance.reports.parts.blocks import Block, Cell, Finding, Header, Page, Section
from evobalance.reports.parts.tables import Column, Row, estimate_column, rows_of, table, text_column
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.changes.proposals import grade_for_aim, harms

NAMES = ("the original", "the changed rules")
USE = "rules.toml, in the result’s folder, holds the proposal. Give it to --rules."
NO_CHANGE = "rules.toml holds no change. Allow more or larger changes, or play more --games."
NO_FIX = "Nothing beat the original"


class _Outcome:
    def __init__(self, report: Report) -> None:
        details = report.details
        self.aim: str = details["aim"]
        self.finalists: list[Sizes] = [
            [replace(one, name=words.capital(say.edits_text(one))) for one in sizes] for sizes in variants_of(report)
        ]
        self.finalists.sort(key=lambda sizes: sizes[0].label != details["chosen"])
        self.best: Sizes = self.finalists[0] if self.finalists[0][0].label == details["chosen"] else []
        self.rival: Sizes = variants_of(report, "rival")[0] if "rival" in report.tables else []
        self.is_proposed = say.is_proposed(report, self.is_better(self.best))
        self.aim_name: str = self.finalists[0][0].rows[self.aim]["label"].lower()

    def is_better(self, sizes: Sizes) -> bool:
        return bool(grade_for_aim(all_rows(sizes), self.aim))

    def lower_at(self, sizes: Sizes) -> list[int]:
        return [variant.players for variant in sizes if say.is_lower(variant.rows[self.aim])]


def findings(report: Report) -> list[Finding]:
    outcome = _Outcome(report)
    best, aim = outcome.best, outcome.aim
    if not best:
        return [Finding("Unfinished", "No proposal has been confirmed on fresh seeds yet."), say.bots(report)]

    def gain(variant: Variant) -> list[Finding]:
        row = variant.rows[aim]
        seeds = outcome.aim_name if variant.size_name else f"on fresh seeds, {outcome.aim_name}"
        return [
            Finding("Gain", f"{words.capital(seeds)} {say.movement(row)}.", [from_to(row)] if has_moved(row) else [])
        ]

    [gained], edits = say.at_each_size(best, gain), best[0].name
    if not outcome.is_proposed:
        return [
            Finding("No fix", f"{NO_FIX}: {_why_no_fix(outcome)}.", [NO_FIX]),
            Finding("Closest", f"{edits}. {gained.text}"),
            *_rival(outcome),
            Finding("Next", say.proposal_file(report, False, NO_CHANGE)),
            say.bots(report),
        ]
    beside_the_aim = [] if aim == "imbalance" else [say.imbalance]
    tellers = [say.grave_problems, say.changed_cards, *beside_the_aim, say.side_effects]
    return [
        Finding("Proposal", f"{edits}.", [edits]),
        *say.new_texts(best[0]),
        gained,
        *_rival(outcome),
        *say.at_each_size(best, *tellers, lambda variant: say.game(variant, [aim])),
        *say.deck_size(report, [best]),
        say.bots(report),
        Finding("Use it", say.proposal_file(report, True, USE), ["rules.toml"]),
    ]


def _why_no_fix(outcome: _Outcome) -> str:
    """It accounts for every mark of "lower" on the page."""
    if lower := next(filter(outcome.lower_at, outcome.finalists), None):
        where = f" {words.with_players(outcome.lower_at(lower))}" if lower[0].size_name else ""
        catch = words.listing(map(say.harm, harms(all_rows(lower), outcome.aim)), say.FEW)
        catch = catch or "that was not confirmed on fresh seeds"
        return f"“{lower[0].name}” lowers {outcome.aim_name}{where}, but {catch}"
    if outcome.lower_at(outcome.rival):
        return f"only the second bot finds {outcome.aim_name} clearly lower"
    return f"no allowed change clearly lowered {outcome.aim_name}"


def _rival(outcome: _Outcome) -> list[Finding]:
    def moves(variant: Variant) -> list[Finding]:
        return [Finding("", f"{words.capital(outcome.aim_name)} {say.movement(variant.rows[outcome.aim])}.")]

    if not outcome.rival:
        return []
    stance = "played it too"
    if outcome.is_proposed:
        rises = any(has_moved(row := one.rows[outcome.aim]) and not say.is_lower(row) for one in outcome.rival)
        stance = "agrees" if outcome.is_better(outcome.rival) else "disagrees" if rises else "does not confirm it"
    [told] = say.at_each_size(outcome.rival, moves)
    return [Finding("Rival", f"The second bot, rival, {stance}. {told.text}", [stance] if outcome.is_proposed else [])]


def _headline(outcome: _Outcome) -> str:
    if not outcome.best or not outcome.is_proposed:
        return NO_FIX if outcome.best else "The search is unfinished"
    aim, count = outcome.best[0].rows[outcome.aim], outcome.best[0].label.count("=")
    told = f"{words.capital(words.counted(count, 'change'))} {'lower' if count > 1 else 'lowers'} {outcome.aim_name}"
    if outcome.best[1:]:
        told += f" {words.with_players(outcome.lower_at(outcome.best))}"
    elif aim["change_high"] - aim["change_low"] < -aim["change"]:
        told += f" by {words.percent(100 * (1 - aim[AFTER] / aim[BEFORE]))}"
    return told + (", for one bot of two" if outcome.rival and not outcome.is_better(outcome.rival) else "")


def page(report: Report) -> Page:
    outcome = _Outcome(report)
    rows, (first, *others) = _aim_rows(outcome), outcome.finalists
    chart = figures.one_metric(rows, "finalist", "Left of zero is better than the original, on seeds that no race saw.")
    shows_cards = outcome.best and outcome.aim == "imbalance" and outcome.is_proposed
    note = (
        "The first was chosen from among these, fewer and smaller changes counting in its favour, and was then "
        "measured once more. So another may show a lower figure."
    )
    finalists = table(rows[0]["label"], rows, [text_column("Changes", "name"), *sections.change_columns(rows)], note)
    parts = [
        Section("finalists", "The finalists", [chart, finalists] if shows_cards else [finalists]),
        sections.edits_section(report, [first]),
        sections.cards_section([first]),
        sections.traits_section(report, [first]),
        sections.game_section([first]),
        Section("others", "The runners-up", sections.per_variant(others, _runner_up)),
        *sections.card_by_card(report, first[0]),
        sections.method_section(report, *_search_blocks(report)),
    ]
    lead = figures.before_and_after(report, first, *NAMES) if shows_cards else chart
    return Page(_headline(outcome), lead, parts, [handout_of(report, first, is_proposed=outcome.is_proposed)])


def _aim_rows(outcome: _Outcome) -> list[Row]:
    first, *others = outcome.finalists
    again = [replace(variant, name="The same, played by rival") for variant in outcome.rival]
    return [
        {**one.rows[outcome.aim], "name": one.titled(one.name)} for sizes in (first, again, *others) for one in sizes
    ]


def _runner_up(sizes: Sizes, _: int) -> list[Block]:
    told = say.at_each_size(sizes, say.changed_cards, say.side_effects, say.game)
    title = f"Every measure of the game: {sizes[0].name}"
    return [
        " ".join(finding.text for finding in told),
        *(sections.metrics_table(one.titled(title), one.metrics, folded=True) for one in sizes),
    ]


def _search_blocks(report: Report) -> list[Block]:
    races, details = report.tables["races"], report.details
    rows = rows_of(races.drop_duplicates(["race", "place"]))
    allowed = (
        words.listing(key for key, _ in details["allow"])
        or "each trait’s points and extra food, and the wording of unfair cards"
    )
    columns = [
        estimate_column("Race", "race", digits=0),
        estimate_column("Place", "place", digits=0),
        Column(Header("Changes"), lambda row: Cell(row["changes"])),
        estimate_column("Games", "games", digits=0),
    ]
    return [
        f"The search could change {allowed}, at most {words.spelled(details['max_changes'])} at once. It tried "
        f"{words.counted(len({row['changes'] for row in rows}), 'proposal')} in {races['games'].sum():,} "
        "games with the original’s bots. It adds one change at a time: all that are allowed race on common seeds, and "
        "the worse half drops out after each round. It can miss changes that help only together.",
        table("Every race", rows, columns, "Short games choose, and so flatter: only places are given.", folded=True),
    ]
