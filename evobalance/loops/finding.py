"""Trying sketch after sketch, and cutting one that loops down to what the loop needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules
from evobalance.loops.ground import LONG_ROUND, Ground
from evobalance.loops.sketches import Sketch, draw_sketches, size_of, smaller
from evobalance.loops.trials import AGAIN_AND_AGAIN, RUNS_BY_ITSELF
from evobalance.sim.vocabulary import DONE, TRIGGERED

BATCHES, SKETCHES = 6, 2000  # of each
MOVES = 80_000  # of a batch, which rounds that are long and gain nothing would otherwise stretch
MOST_FOUND, OTHER_WAYS = 24, 3
SEEDS = 96  # ways to play one sketch
VERY_LONG_ROUND = 10 * LONG_ROUND  # outlasts any store that a few cards can hold


@dataclass(frozen=True)
class Found:
    sketch: Sketch
    seeds: NDArray[np.int64]  # some of which play the loop
    ending: int
    traits: tuple[int, ...]  # of the position
    rows: tuple[int, ...]  # the sentences that repeat


def each_loop(rules: Rules) -> Iterator[Found]:
    """No two have the same traits. The same rules always give the same loops."""
    ground, rng = Ground(rules), np.random.default_rng(0)
    loops = (found for _ in range(BATCHES) for found in _loops_in(ground, draw_sketches(rules, SKETCHES, rng), rng))
    for found in islice(loops, MOST_FOUND):
        yield found
        ground.pass_over(found.traits)


def simplest(ground: Ground, found: Found) -> Found:
    """The same loop from the fewest cards, and with the least play before it begins."""
    rng = np.random.default_rng(0)
    again = _loops_in(ground, draw_sketches(ground.rules, SKETCHES // 4, rng, found.traits), rng)
    same = [one for one in islice(again, OTHER_WAYS) if (one.rows, one.ending) == (found.rows, found.ending)]
    return min([found, *same], key=lambda one: (len(one.traits), size_of(one.sketch)))


def _loops_in(ground: Ground, sketches: Sketch, rng: np.random.Generator) -> Iterator[Found]:
    seeds, work = _seeds(rng, len(sketches)), MOVES
    while (place := ground.first_loop(sketches, seeds, work=work)) is not None:
        sketch, ways = sketches[place], np.r_[seeds[place], _seeds(rng, SEEDS)]
        sketches, seeds, work = sketches[place + 1 :], seeds[place + 1 :], ground.trial.work - VERY_LONG_ROUND
        if _confirmed(ground, sketch, ways[:1]) and (found := _confirmed(ground, *_cut_down(ground, sketch, ways))):
            yield found


def _seeds(rng: np.random.Generator, count: int) -> NDArray[np.int64]:
    return rng.integers(0, 1 << 62, count)


def _cut_down(ground: Ground, sketch: Sketch, seeds: NDArray[np.int64]) -> tuple[Sketch, NDArray[np.int64]]:
    """Until nothing more can go. A seed that has worked is tried first."""
    while True:
        before = sketch
        for item in reversed(range(len(sketch))):
            for less in smaller(sketch, item):
                if (place := ground.first_loop(less[None], seeds)) is not None:
                    sketch, seeds = less, np.roll(seeds, -place)
                    break
        if sketch is before:
            return sketch, seeds


def _confirmed(ground: Ground, sketch: Sketch, seeds: NDArray[np.int64]) -> Found | None:
    """A very long round can end at a cap of the engine, so it is the first round that says which kind of loop it is."""
    if (place := ground.first_loop(sketch[None], seeds)) is None:
        return None
    ending = ground.trial.ending
    if ground.first_loop(sketch[None], seeds[place:], long_round=VERY_LONG_ROUND) is None:
        return None
    notes, often = ground.notes, AGAIN_AND_AGAIN * (1 if ending == RUNS_BY_ITSELF else VERY_LONG_ROUND // LONG_ROUND)
    rows = tuple(row for row in ground.sentences if _repeats(notes[row], often))
    return Found(sketch, seeds, ending, ground.traits_in_play, rows)


def _repeats(notes: NDArray[np.int64], often: int) -> bool:
    return bool(notes[DONE:].max() >= often or (notes[DONE:].max() > 1 and notes[TRIGGERED] >= often))
