"""Finds promising proposals: one change at a time, each the winner of a race that halves its field every round."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from evobalance.experiments.changes.proposals import Proposal, Space
from evobalance.experiments.changes.screening import screen
from evobalance.experiments.changes.side_by_side import Comparison
from evobalance.experiments.changes.touched import touched_cards
from evobalance.stats.changes.forecast import Reading, across_tables, forecast, pooled
from evobalance.store.job import Job, fresh_seed

FINALISTS = 3
FEWEST_GAMES = 100  # in a reading
FEWEST_MOVES_KEPT = 16  # for the next change; of a longer list, the better half

# Games, as multiples of those in one arm.
FIRST_RACE, LATER_RACE, CLOSE_RACE = 7.0, 3.5, 0.6
LONGEST_READING = 0.4

Readings = list[Reading]  # for each table size


class Search:
    def __init__(self, comparison: Comparison, space: Space, aim: str) -> None:
        self.log: list[dict[str, Any]] = []  # the places in each race
        self._comparison = comparison
        self._space = space
        self._aim = aim
        self._races = 0
        self._original: list[float] = []  # the aim at each table size

    def work(self, most_changes: int) -> int:
        """In games, if every change pays."""
        moves = self._space.first_moves()
        keys = {key for key, _ in moves}
        changes = min(most_changes, len(keys))
        races = [min(share, 2 * LONGEST_READING * len(moves)) for share in [FIRST_RACE] + [LATER_RACE] * (changes - 1)]
        return round((sum(races) + changes * LONGEST_READING) * self._comparison.playing_work(1))

    def finalists(self, most_changes: int, *, may_reword: bool) -> list[Proposal]:
        """The best with one change, with two and so on while each pays for itself, and then the runners-up."""
        space = self._space
        held, moves = space.original, space.first_moves()
        winners: list[Proposal] = []
        runners_up: list[Proposal] = []
        while len(winners) < most_changes and (field := space.after(held, moves)):
            anchor = self._read(f"Change {len(winners) + 1}, before", [held], LONGEST_READING)[held.label]
            self._original = self._original or self._forecasts(held, anchor, held, anchor)
            if may_reword and not winners and self._aim == "imbalance":
                space.allow_rewordings(reduce(pooled, anchor).values, self._comparison.runner.tolerance)
                field = space.after(held, space.first_moves())
            ranking = self._race(field, held, anchor, LATER_RACE if winners else FIRST_RACE)
            moves = [_newest(proposal) for proposal, _ in ranking]
            for stride in space.strides(moves[0][0]):
                leader = ranking[0][0]
                if near := space.after(leader, space.moves_near(leader, stride)):
                    ranking = self._race([leader, *near], held, anchor, CLOSE_RACE) + ranking[1:]
            (best, score), *others = ranking
            if winners and score >= self._score(held, anchor, held, anchor):
                runners_up.insert(1, best)
                break
            held, runners_up = best, [proposal for proposal, _ in others]
            winners.append(held)
            moves = [move for move in moves if move[0] not in held.levels]
            moves = moves[: max(FEWEST_MOVES_KEPT, len(moves) // 2)]
        return list({one.rules: one for one in winners[-FINALISTS:] + runners_up}.values())[:FINALISTS]

    def _race(
        self, field: Sequence[Proposal], held: Proposal, anchor: Readings, budget: float
    ) -> list[tuple[Proposal, float]]:
        """Each with its score, the best first. Every round has an equal part of the budget, and seeds of its own."""
        self._races += 1
        rounds = max(math.ceil(math.log2(len(field))), 1)
        readings: dict[str, Readings] = {}
        ranking = [(proposal, math.inf) for proposal in field]
        left = len(field)
        for number in range(1, rounds + 1):
            runners = [proposal for proposal, _ in ranking[:left]]
            name = f"Race {self._races}, round {number} of {rounds}"
            for label, new in self._read(name, runners, min(budget / rounds / left, LONGEST_READING)).items():
                readings[label] = list(map(pooled, readings[label], new)) if label in readings else new
            scored = [(one, self._score(one, readings[one.label], held, anchor)) for one in runners]
            ranking[:left] = sorted(scored, key=lambda entry: (entry[1], entry[0].handicap))
            left = math.ceil(left / 2)
        self.log += [
            {"race": self._races, "place": place, "changes": one.label, "games": readings[one.label][0].games}
            for place, (one, _) in enumerate(ranking, 1)
        ]
        return ranking

    def _read(self, name: str, proposals: Sequence[Proposal], share: float) -> dict[str, Readings]:
        comparison, runner = self._comparison, self._comparison.runner
        seed = fresh_seed(runner.seed, name)
        jobs: dict[str, Job] = {}
        for players, starts in comparison.lineups.items():
            bots = comparison.bots_for((comparison.baseline, players), starts)
            jobs |= {f"{players}: {one.label}": comparison.job((one.rules, players), bots, seed) for one in proposals}
        found = screen(runner, name, jobs, max(round(share * runner.games), FEWEST_GAMES), self._aim)
        return {one.label: [found[f"{players}: {one.label}"] for players in comparison.sizes] for one in proposals}

    def _forecasts(self, proposal: Proposal, readings: Readings, held: Proposal, anchors: Readings) -> list[float]:
        touched = touched_cards(held.rules, [proposal.rules])
        return [forecast(self._aim, *pair, touched) for pair in zip(readings, anchors, strict=True)]

    def _score(self, proposal: Proposal, readings: Readings, held: Proposal, anchors: Readings) -> float:
        return proposal.handicap * across_tables(self._forecasts(proposal, readings, held, anchors), self._original)


def _newest(proposal: Proposal) -> tuple[str, str]:
    return list(proposal.levels.items())[-1]
