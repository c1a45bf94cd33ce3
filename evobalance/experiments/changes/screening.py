"""Ranks proposals by short readings: one change at a time, each from a race that halves its field every round.

A reading is only ever used to choose. Whatever is chosen is then confirmed on fresh seeds.
"""

import math
from collections.abc import Callable, Collection, Generator, Iterable, Mapping, Sequence
from typing import Any, Protocol

from evobalance.config.rules import Rules
from evobalance.experiments.changes.factors import Base
from evobalance.experiments.changes.proposals import Ladder, Proposal
from evobalance.experiments.changes.side_by_side import Comparison
from evobalance.running.play import SLICE_GAMES, play
from evobalance.running.pool import Pool, Stop
from evobalance.stats.changes.forecast import Reading, pooled, read
from evobalance.stats.tables.sums import Sums, fold, games_in
from evobalance.store.job import Job, blocks, fresh_seed
from evobalance.store.parts import checksum

FINALISTS = 3
FEWEST_ROUNDS = 3  # of a race
FEWEST_KEPT = 16  # ladders, for the next change; of a longer list, the better half
FEWEST_GAMES, LONGEST_READING = 100, 0.4  # the second as a share of --games

Readings = list[Reading]  # for each table size
Asking = Generator[list[Proposal], list[Readings], Any]  # it yields what it wants read, and is sent the readings


class Goal(Protocol):
    """Who proposes. `held` has the changes so far, and `anchor` is a longer reading of those alone."""

    def ladders(self, held: Proposal, anchor: Readings) -> Iterable[Ladder]: ...

    def is_reached(self, readings: Readings) -> bool:
        """A proposal with these readings needs no further change."""

    def score(self, proposal: Proposal, readings: Readings, held: Proposal, anchor: Readings) -> float:
        """The lower, the better."""

    def ways(self, readings: Readings, anchor: Readings) -> Collection[int]:
        """From a rung with these readings: 1 if a better one may lie further on, and -1 if one may lie nearer."""


class Search:
    def __init__(self, goal: Goal, base: Base, start: Proposal, most_changes: int, known: Readings | None = None):
        """`known` is a reading of the start, if there is one."""
        self.held = start
        self.races: list[list[tuple[Proposal, Readings]]] = []  # each with the best first
        self.scores: dict[str, float] = {}  # by label
        self.leaders: list[Proposal] = []  # the best of each ladder that was still in its race at the end
        self._goal, self._base = goal, base
        self.asking = self._search(most_changes, known)

    def ranked(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        return sorted(proposals, key=lambda one: (self.scores[one.label], one.size))

    def _search(self, most_changes: int, anchor: Readings | None) -> Asking:
        dropped: set[str] = set()
        for _ in range(most_changes):
            held = self.held
            anchor = anchor or (yield [held])[0]
            if held.levels and self._goal.is_reached(anchor):
                return
            to_beat = self._goal.score(held, anchor, held, anchor)
            ladders = [one for one in self._goal.ladders(held, anchor) if one.subject not in {*held.subjects, *dropped}]
            if not (ranking := (yield from self._race(ladders, anchor))):
                return
            self.races.append(ranking)
            best, readings = ranking[0]
            if self.scores[best.label] >= to_beat:
                return
            subjects = list(dict.fromkeys(one.subjects[-1] for one, _ in ranking))
            dropped |= set(subjects[max(FEWEST_KEPT, len(subjects) // 2) :])
            self.held, anchor = best, None
            if self._goal.is_reached(readings):
                return

    def _race(self, ladders: Sequence[Ladder], anchor: Readings) -> Asking:
        """Each ladder sends two rungs. Those that stay in go on with their best, and halve the gaps beside it."""
        rungs: list[dict[int, Proposal | None]] = [{} for _ in ladders]  # those that were looked at, by step
        readings: dict[str, Readings] = {}

        def entered(place: int, steps: Iterable[int]) -> list[Proposal]:
            new = {step: self.held.after(ladders[place], step, self._base) for step in steps}
            rungs[place] |= new
            return [proposal for proposal in new.values() if proposal]

        def best_of(place: int) -> tuple[float, float, int, Proposal]:
            return min((self.scores[one.label], one.size, step, one) for step, one in rungs[place].items() if one)

        def beside_the_best(place: int) -> list[Proposal]:
            """Halfway to the next rung that was read, or that rung again if there is no gap."""
            *_, step, best = best_of(place)
            nearer = max((other for other in rungs[place] if other < step), default=-1)
            further = min((other for other in rungs[place] if other > step), default=len(ladders[place].rungs))
            ends = [further if way > 0 else nearer for way in self._goal.ways(readings[best.label], anchor)]
            again = [one for end in ends if abs(end - step) == 1 and (one := rungs[place].get(end))]
            return again + entered(place, [(step + end) // 2 for end in ends if abs(end - step) > 1])

        field = [one for place, ladder in enumerate(ladders) for one in entered(place, {0, len(ladder.rungs) // 2})]
        live, rounds = [place for place in range(len(ladders)) if any(rungs[place].values())], 0
        while field:
            for one, new in zip(field, (yield field), strict=True):
                readings[one.label] = list(map(pooled, readings[one.label], new)) if one.label in readings else new
                self.scores[one.label] = self._goal.score(one, readings[one.label], self.held, anchor)
            was_crowded, rounds = len(live) > FINALISTS, rounds + 1
            live = sorted(live, key=lambda place: best_of(place)[:3])[: max(math.ceil(len(live) / 2), FINALISTS)]
            leaders = [best_of(place)[-1] for place in live]
            beside = [one for place in live for one in beside_the_best(place)]
            has_gaps = any(one.label not in readings for one in beside)
            is_open = has_gaps or len(live) > FINALISTS or (rounds < FEWEST_ROUNDS and (was_crowded or field[1:]))
            field = [*leaders, *beside] if is_open else []
            self.leaders += [] if is_open else leaders
        ranking = self.ranked(one for steps in rungs for one in steps.values() if one)
        return [(one, readings[one.label]) for one in ranking]


def screen(comparison: Comparison, base: Base, searches: Sequence[Search], aim: str, round_share: float) -> None:
    """Runs the searches to their ends. Each deck holds a proposal of each, so that they share their games.

    A round has `round_share` of --games. The bots are those that practised the rules that the searches start from.
    """
    runner, given = comparison.runner, base.with_levels({})
    asked = {search: field for search in searches if (field := next(search.asking, None))}
    number = 0
    while asked:
        number, width = number + 1, max(map(len, asked.values()))
        fields = [asked.get(search, [search.held]) for search in searches]
        decks = [joined([field[place % len(field)] for field in fields], base) for place in range(width)]
        games = max(round(runner.games * min(round_share / width, LONGEST_READING)), FEWEST_GAMES)
        found = _read(comparison, f"Screening, round {number}", decks, given, games, aim, common=not searches[1:])
        for search, field in list(asked.items()):
            own = [_together(found[place :: len(field)]) for place in range(len(field))]
            try:
                asked[search] = search.asking.send(own)
            except StopIteration:
                del asked[search]


def joined(proposals: Sequence[Proposal], base: Base) -> Rules:
    levels = {key: value for one in proposals for key, value in one.levels.items()}
    return base.with_levels(levels) if proposals[1:] else proposals[0].rules


def places(search: Search) -> list[dict[str, Any]]:
    """The rows of races.csv."""
    return [
        {"race": race, "place": place, "changes": one.label, "kind": one.kinds[-1], "games": readings[0].games}
        for race, ranking in enumerate(search.races, 1)
        for place, (one, readings) in enumerate(ranking, 1)
    ]


def sums_of(
    pool: Pool, jobs: Mapping[str, Job], games: range, advance: Callable[[int], object] = int
) -> dict[str, Sums]:
    """Games of which nothing is stored."""
    orders = (
        (label, job, block)
        for label, job in jobs.items()
        for block in blocks(games.start, games.stop, min(job.block_games, SLICE_GAMES))
    )
    sums: dict[str, Sums] = {}
    for label, played in pool.map(_play_order, orders):
        sums[label] = fold(sums.get(label, {}), played)
        advance(games_in(played))
    return sums


def _play_order(order: tuple[str, Job, range], stop: Stop) -> tuple[str, Sums]:
    return order[0], play(*order[1:], stop).sums


def _together(several: Sequence[Readings]) -> Readings:
    return several[0] if len(several) == 1 else list(map(pooled, several[0], _together(several[1:])))


def _read(
    comparison: Comparison, name: str, decks: Sequence[Rules], given: Rules, games: int, aim: str, *, common: bool
) -> list[Readings]:
    """One stored step. `common` seeds sharpen a ranking, but readings on them cannot be pooled."""
    runner, jobs = comparison.runner, {}
    for players, starts in comparison.lineups.items():
        [bots] = comparison.bots_for((given, players), starts)
        for place, rules in enumerate(decks):
            seed = fresh_seed(runner.seed, name if common else f"{name}, {place}")
            jobs[f"{place}: {players}"] = Job(rules, players, bots, seed)

    def compute() -> dict[str, Reading]:
        with runner.progress.task(name, games * len(jobs)) as advance:
            sums = sums_of(runner.pool, jobs, range(games), advance)
        return {label: read(aim, job.setting, sums[label]) for label, job in jobs.items()}

    inputs = {"games": games, "jobs": {label: checksum(repr(job.to_json()).encode()) for label, job in jobs.items()}}
    stored = runner.step(name, compute, inputs, work=games * len(jobs))
    return [[Reading(*stored[f"{place}: {size}"]) for size in comparison.sizes] for place in range(len(decks))]
