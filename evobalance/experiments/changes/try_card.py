"""The games of `try`: each card is played until it is settled, and one that is not fair gets its fixes."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean

from evobalance.config.rules import Rules
from evobalance.experiments.alerts import keep_loops
from evobalance.experiments.changes.change_tables import DECISION, note_search, variants_of
from evobalance.experiments.changes.confirming import confirm
from evobalance.experiments.changes.estimates import Watcher, announce, roughs, show
from evobalance.experiments.changes.factors import Base, Factor, Levels, label_of
from evobalance.experiments.changes.proposals import (
    Ladder,
    Proposal,
    allowed_ladders,
    price_ladders,
    wording_ladders,
)
from evobalance.experiments.changes.screening import FINALISTS, Readings, Search, places, screen
from evobalance.experiments.changes.side_by_side import FIRST, FRESH, Comparison, Lineups
from evobalance.experiments.changes.try_tables import fix_file, levers_of, tried_cards
from evobalance.loops.search import Loops, has_loop
from evobalance.running.runner import Runner
from evobalance.stats.changes.fixes import LOOP, Version, is_unfair, offers
from evobalance.stats.changes.forecast import across_tables, read
from evobalance.stats.inference.verdicts import FAIR
from evobalance.store.saved import Setup

TRY_GAMES = 16_000
TUNINGS = 5
MOST_TIMES, MOST_TIMES_IF_SHORT = 40, 1.5  # --games, for a card that is not settled; the second under the default
FIX_TIMES = 2.5  # the games that settled a card: the most that one of its fixes plays
MOST_CHANGES = 2  # in one fix
ROUND_SHARE, USUAL_ROUNDS = 0.75, 3  # of a race: its share of --games, and how many it has
# For the time left, in times --games: what a fix plays on to be settled, what the races take, and all the fixing.
USUAL_SETTLING, SCREENING = 0.5, USUAL_ROUNDS * ROUND_SHARE
FIXING = SCREENING + FINALISTS * (1 + USUAL_SETTLING)
# As shares of the tolerance: what a unit of a fix's size counts against it, and how near to even is near enough.
SIZE_COST, NEAR_ENOUGH, HOPELESS = 0.1, 0.3, 1.5


class _Even:
    """The goal of bringing one trait's cards to the average card."""

    def __init__(self, trait: str, cards: Sequence[str], allowed: Sequence[Factor] | None, tolerance: float) -> None:
        self.trait, self.cards = trait, cards
        self._allowed, self._tolerance = allowed, tolerance
        self._original: list[float] = []  # the distance from even at each table size

    def ladders(self, held: Proposal, anchor: Readings) -> Iterator[Ladder]:
        worst = self.worst(anchor)
        if self._allowed is not None:
            yield from allowed_ladders(held.rules, self._allowed)
            return
        [trait] = [trait for trait in held.rules.traits if trait.name == self.trait]
        yield from wording_ladders(trait, held.rules, weaker=worst > 0)
        yield from price_ladders(trait, weaker=worst > 0)

    def is_reached(self, readings: Readings) -> bool:
        return abs(self.worst(readings)) <= self._tolerance

    def score(self, proposal: Proposal, readings: Readings, held: Proposal, anchor: Readings) -> float:
        """The noise of a reading counts against it, so that no proposal wins on a short and lucky one."""
        noises = [fmean(one.variances.get(card, math.nan) for card in self.cards) for one in readings]
        distances = [math.sqrt(effect**2 + noise) for effect, noise in zip(self.effects(readings), noises, strict=True)]
        self._original = self._original or distances
        return across_tables(distances, self._original) + SIZE_COST * self._tolerance * proposal.size

    def ways(self, readings: Readings, anchor: Readings) -> list[int]:
        left = fmean(self.effects(readings)) * math.copysign(1, self.worst(anchor))
        return [1 if left > 0 else -1] if abs(left) > NEAR_ENOUGH * self._tolerance else []

    def effects(self, readings: Readings) -> list[float]:
        return [fmean(one.values.get(card, math.nan) for card in self.cards) for one in readings]

    def worst(self, readings: Readings) -> float:
        return max(self.effects(readings), key=abs)

    def finalists(self, search: Search, start: Proposal, given: Readings) -> list[Proposal]:
        """Those that read nearer to even. If one should be fair, none that is far from it."""
        reach = {one.label: abs(self.worst(readings)) for race in search.races for one, readings in race}
        found = [one for one in search.ranked(search.leaders) if reach[one.label] < abs(self.worst(given))]
        likely = [one for one in found if reach[one.label] <= HOPELESS * self._tolerance] or found[:1]
        simplest = sorted(likely, key=lambda one: len(one.kinds))[
            :1
        ]  # one change that will do beats two that do better
        best = {one.label: one for one in (*([start] if start.levels else []), *simplest, *likely)}
        return list(best.values())[:FINALISTS]

    def splits_the_tables(self, search: Search, given: Readings) -> bool:
        """The best version is clearly nearer to even at one table size, and further at another."""
        best = self.effects(search.races[0][0][1]) if search.races else self.effects(given)
        gains = [abs(old) - abs(new) for old, new in zip(self.effects(given), best, strict=True)]
        return max(gains) > self._tolerance / 2 and min(gains) < 0


def play(
    runner: Runner,
    setup: Setup,
    lineups: Lineups,
    base: Base,
    allowed: Mapping[str, Sequence[Factor]] | None,
    watch: Watcher | None,
) -> None:
    """`allowed` has what --allow lets each trait's fix change."""
    comparison, cards, [rules] = (
        Comparison(runner, setup, lineups, TUNINGS, together=True),
        tried_cards(setup),
        variants_of(setup).values(),
    )

    def so_far() -> None:
        tables = comparison.tables(FIRST)
        found = roughs([tables[rules, size] for size in setup.players], cards, runner.tolerance)
        may_be_fixed = bool(looping) or any(one.verdict != FAIR for one in found)
        runner.progress.expect_later(comparison.work(FIXING, versions=FINALISTS) if may_be_fixed else 0)
        show(runner, found, watch)

    work = comparison.work(2, practising=comparison.practising(setup.rules.values()))
    fixing = " Fixes, if they are needed, take about twice as long again." if cards else ""
    announce(comparison, rules, work, lambda length: f"The verdict will take {length}.{fixing}", cards, watch)
    runner.progress.expect_later(comparison.work(FIXING, versions=FINALISTS) if cards else 0)
    loops = keep_loops(runner, rules)
    looping = {card for trait, own in levers_of(setup).items() if trait in loops.traits for card in own}

    most = MOST_TIMES if runner.games >= TRY_GAMES else MOST_TIMES_IF_SHORT
    comparison.play(FIRST, variants_of(setup))
    comparison.settle(FIRST, {rules: set(cards) - looping}, most, so_far)
    so_far()
    comparison.keep_stories(FIRST, rules)
    comparison.keep_alerts(variants_of(setup))

    versions, decks = _screened(comparison, setup, base, allowed, loops)
    if decks:
        runner.progress.expect(comparison.work(len(decks), versions=len(decks)))
        runner.progress.expect_later(comparison.work(len(decks) * USUAL_SETTLING))
        confirm(comparison, decks, versions_of=rules)
        asked = {
            deck: [card for one in versions if one.variant == label for card in one.cards]
            for label, deck in decks.items()
        }
        needed = max(one.games for one in comparison.tables(FIRST).values()) / runner.games
        runner.progress.expect_later(comparison.work(USUAL_SETTLING))  # any look may be followed by another
        comparison.settle(FRESH, asked, min(most, FIX_TIMES * needed))
    played = comparison.tables(FIRST) | comparison.tables(FRESH)
    given, *_ = tables = [[played[one, size] for size in setup.players] for one in (rules, *decks.values())]
    offered = offers(versions, given, dict(zip(decks, tables[1:], strict=True)), runner.tolerance)
    _write(runner, base, versions, offered)


def _screened(
    comparison: Comparison,
    setup: Setup,
    base: Base,
    allowed: Mapping[str, Sequence[Factor]] | None,
    loops: Loops,
) -> tuple[list[Version], dict[str, Rules]]:
    """The versions to confirm, and their decks: the first has each trait's best, the second its next, and so on."""
    runner, [rules] = comparison.runner, variants_of(setup).values()
    tables = [comparison.tables(FIRST)[rules, size] for size in setup.players]
    judged = [played.cards(runner.tolerance) for played in tables]
    given = [read("imbalance", played.setting, played.pooled[0]) for played in tables]
    searches: dict[_Even, tuple[Proposal, Search]] = {}
    closings = _closings(loops, levers_of(setup))
    for trait, cards in levers_of(setup).items():
        is_priced = trait not in loops.traits and any(is_unfair(rows[card]) for rows in judged for card in cards)
        if trait in closings or is_priced:
            goal = _Even(trait, cards, None if allowed is None else allowed.get(trait, ()), runner.tolerance)
            start = Proposal(rules, {})
            if closing := closings.get(trait):
                start = Proposal(base.with_levels(closing), closing, 0, (LOOP,), (LOOP,))
            searches[goal] = start, Search(goal, base, start, MOST_CHANGES, None if closing else given)
    if searches:
        runner.progress.expect(comparison.work(SCREENING))
        runner.progress.expect_later(comparison.work(FIXING - SCREENING, versions=FINALISTS))
        screen(comparison, base, [search for _, search in searches.values()], "imbalance", ROUND_SHARE)

    def is_sound(one: Proposal) -> bool:
        """A looser limit or a lower cost can open a loop. Where none can be closed, that cannot be told."""
        has_text = any(".text" in key or ".number_" in key for key in one.levels)
        can_tell = has_text and bool(loops.closing or not loops.alerts)
        return not (can_tell and has_loop(base.with_levels({**loops.closing, **one.levels})))

    finalists = {
        goal: [one.in_words_of(rules) for one in goal.finalists(search, start, given) if is_sound(one)]
        for goal, (start, search) in searches.items()
    }
    versions, decks = [], {}
    for place in range(max(map(len, finalists.values()), default=0)):
        deck = {goal: own[place if place < len(own) else 0] for goal, own in finalists.items() if own}
        levels = {key: value for one in deck.values() for key, value in one.levels.items()}
        decks[label := label_of(levels)] = base.with_levels(levels)
        versions += [
            Version(goal.trait, list(goal.cards), label, dict(one.levels), list(one.kinds), one.size)
            for goal, one in deck.items()
            if place < len(finalists[goal])
        ]
    races = [{"trait": goal.trait, **row} for goal, (_, search) in searches.items() for row in places(search)]
    split = [goal.trait for goal, (_, search) in searches.items() if goal.splits_the_tables(search, given)]
    note_search(runner, decks, races, versions=versions, split=split)
    return versions, decks


def _closings(loops: Loops, traits: Collection[str]) -> dict[str, Levels]:
    """The changes that close the loops, by the trait whose fix they are. One of an old card goes with a new one."""
    keys = {f"traits.{trait}.text": trait for trait in traits}
    closings: dict[str, dict[str, str]] = {}
    for key, text in loops.closing.items():
        if trait := keys.get(key) or next((one for one in traits if one in loops.traits), None):
            closings.setdefault(trait, {})[key] = text
    return dict(closings)


def _write(runner: Runner, base: Base, versions: Sequence[Version], offered: Mapping[str, Sequence[int]]) -> None:
    firsts = {key: value for own in offered.values() for key, value in versions[own[0]].levels.items()}
    runner.note(DECISION, {"best": label_of(firsts), "proposed": bool(firsts), "offers": offered})
    comment = "The first fix that evobalance try offers for each card." if firsts else "The rules as they were tried."
    base.write(runner, firsts, comment)
    for trait, own in offered.items():
        for rank, number in enumerate(own, 1):
            comment = f"The rules as they were tried, but for fix {rank} of {trait}."
            base.write(runner, versions[number].levels, comment, fix_file(trait, rank))
