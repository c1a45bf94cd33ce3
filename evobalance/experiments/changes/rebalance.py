"""What is the smallest change that evens the game out?"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import Any

from evobalance.config.rules import Rules
from evobalance.experiments.changes.change_tables import (
    Contrast,
    Tables,
    as_frame,
    by_size,
    contrast_details,
    contrast_tables,
    finalists_of,
    note_search,
    races_table,
    stored_stage,
)
from evobalance.experiments.changes.confirming import best_of
from evobalance.experiments.changes.estimates import announce_work
from evobalance.experiments.changes.factors import Base, Factor
from evobalance.experiments.changes.proposals import Ladder, Proposal, allowed_ladders, number_at, wording_ladders
from evobalance.experiments.changes.screening import FINALISTS, LONGEST_READING, Readings, Search, places, screen
from evobalance.experiments.changes.side_by_side import FIRST, RIVAL, Comparison, Lineups
from evobalance.experiments.changes.touched import levers, touched_cards, touched_traits, traits_in_deck
from evobalance.running.runner import Runner
from evobalance.stats.changes.forecast import across_tables, forecast, pooled
from evobalance.stats.changes.proposals import Rows, grade_for_aim
from evobalance.store.saved import SavedResult, Setup

SIZE_COST = 0.02  # to be preferred, a proposal must lower the aim by this share for each further change
MOST_REWORDED = 6  # cards
USUAL_ROUNDS = 4  # of a race, each with --games games


def default_factors(rules: Rules) -> list[Factor]:
    """Each trait's points and extra food, one step either way."""
    keys = [f"traits.{trait}.{key}" for trait in traits_in_deck(rules) for key in ("points", "extra_food")]
    numbers = {key: number_at(rules, key) or 0 for key in keys}
    return [Factor(key, tuple(str(n + step) for step in (-1, 1) if n + step >= 0)) for key, n in numbers.items()]


class _LowerAim:
    def __init__(self, rules: Rules, factors: Sequence[Factor], aim: str, tolerance: float) -> None:
        self._allowed = list(allowed_ladders(rules, factors or default_factors(rules)))
        self._rewords = not factors and aim == "imbalance"
        self._aim, self._tolerance = aim, tolerance
        self._original: list[float] = []  # the aim at each table size

    def ladders(self, held: Proposal, anchor: Readings) -> Iterator[Ladder]:
        yield from self._allowed
        effects = reduce(pooled, anchor).values if self._rewords else {}
        unfair = sorted(
            (card for card in effects if abs(effects[card]) > self._tolerance), key=lambda card: -abs(effects[card])
        )
        found = levers(held.rules, unfair[:MOST_REWORDED])
        for trait in (trait for trait in held.rules.traits if trait.name in found):
            yield from wording_ladders(trait, held.rules, weaker=effects[found[trait.name][0]] > 0)

    def is_reached(self, readings: Readings) -> bool:
        return False

    def score(self, proposal: Proposal, readings: Readings, held: Proposal, anchor: Readings) -> float:
        touched = touched_cards(held.rules, [proposal.rules])
        aims = [forecast(self._aim, *pair, touched) for pair in zip(readings, anchor, strict=True)]
        self._original = self._original or aims
        return (1 + SIZE_COST * proposal.size) * across_tables(aims, self._original)

    def ways(self, readings: Readings, anchor: Readings) -> tuple[int, ...]:
        return -1, 1


def play(runner: Runner, setup: Setup, lineups: Lineups, base: Base, factors: list[Factor], rivals: Lineups) -> None:
    aim, most_changes, given = setup.settings["minimize"], setup.settings["max_changes"], setup.baseline
    comparison, allowed = Comparison(runner, setup, lineups), factors or default_factors(given)
    moves, arms = sum(len(factor.values) for factor in allowed), 1 + FINALISTS + 2 * bool(rivals)
    races = min(most_changes, len(allowed)) * (LONGEST_READING + USUAL_ROUNDS * min(LONGEST_READING * moves, 1))
    work = comparison.work(races + arms, practising=arms) + comparison.work(2, traits=most_changes)
    announce_work(comparison, f"{moves} changes to try", work)

    search = Search(_LowerAim(given, factors, aim, runner.tolerance), base, Proposal(given, {}), most_changes)
    screen(comparison, base, [search], aim, round_share=1)
    winners = search.ranked(ranking[0][0] for ranking in search.races[: len(search.held.kinds)])
    others = [*search.ranked(search.leaders), *(one for one, _ in search.races[0])]
    distinct = list({one.rules: one for one in winners + others}.values())[:FINALISTS]
    finalists = {one.label: one for one in (one.in_words_of(given) for one in distinct)}
    variants = {label: base.with_levels(one.levels) for label, one in finalists.items()}
    note_search(runner, variants, places(search))

    def order(label: str, rows: Rows) -> tuple[float, float]:
        after, before = ([row[column] for row in rows if row["metric"] == aim] for column in ("value", "baseline"))
        return (1 + SIZE_COST * finalists[label].size) * across_tables(after, before), finalists[label].size

    comparison.play(FIRST, variants)
    contrast, traits = Contrast(setup, variants, runner.tolerance, aim), touched_traits(given, variants.values())
    best, is_better = best_of(comparison, contrast, order, partial(grade_for_aim, aim=aim), traits)
    if rivals:
        comparison.play(RIVAL, {best: variants[best]}, rivals=rivals)
    if is_better:
        base.write(runner, finalists[best].levels, f"Proposed by evobalance rebalance, to lower {aim}.")
    else:
        base.write(runner, {}, "No change is proposed, so these are the original rules.")


def tables(saved: SavedResult, tolerance: float) -> Tables:
    contrast = Contrast(saved.setup, finalists_of(saved), tolerance, saved.setup.settings["minimize"])
    found = contrast_tables(saved, contrast) | {"races": races_table(saved)}
    chosen, rival = details(saved)["chosen"], stored_stage(RIVAL, contrast, saved)
    if chosen in contrast.variants and rival.has(chosen):
        found["rival"] = as_frame(rival.rows(chosen))
    return by_size(saved, found)


def details(saved: SavedResult) -> dict[str, Any]:
    settings = saved.setup.settings
    asked = {"aim": settings["minimize"], "max_changes": settings["max_changes"], "allow": settings["allow"]}
    return contrast_details(saved, finalists_of(saved)) | asked
