"""Tallying the animals: their fates, their sizes and their sets of traits."""

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.animals import animals_of
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.rng import mix
from evobalance.sim.state import Game
from evobalance.sim.tally.counters import GIANT_TRAITS, Counters
from evobalance.sim.vocabulary import ALIVE, EATEN, KILLED, STARVED


@kernel
def tally_animals(game: Game, counts: Counters) -> None:
    survived = starved = eaten = killed = 0
    for animal in head(game.animals, game.animal_count):
        survived += animal.fate == ALIVE
        starved += animal.fate == STARVED
        eaten += animal.fate == EATEN
        killed += animal.fate == KILLED
    counts["animals"] = game.animal_count
    counts["survived"], counts["starved"], counts["eaten"], counts["killed"] = survived, starved, eaten, killed
    counts["poisoned"] = game.animal_count - survived - starved - eaten - killed


@kernel
def tally_giants(game: Game, counts: Counters, giants: Counters, wins: NDArray[np.float64]) -> None:
    for seat in range(game.player_count):
        biggest = 0
        for number in animals_of(game.players[seat]):
            biggest = max(biggest, game.animals[number].cards)
        size = giants[min(biggest, GIANT_TRAITS)]
        size["players"] += 1
        size["wins"] += wins[seat]
        counts["biggest_animal"] = max(counts["biggest_animal"], biggest)


@kernel
def tally_builds(game: Game, builds: Counters, index: NDArray[np.int32], row: int, wins: NDArray[np.float64]) -> None:
    """Each animal counts under the traits that it had at its death, or at the end."""
    for animal in head(game.animals, game.animal_count):
        entry = _entry_for(builds, index, animal.traits)
        if entry == 0:
            continue
        build, survived = builds[entry], 1.0 * (animal.fate == ALIVE)
        values = (1.0, survived, survived * animal.points, wins[animal.owner])  # BUILD_VALUES
        is_repeat = (build["games"] > 0) & (build["latest_game"] == row)
        build["games"] += not is_repeat
        build["latest_game"] = row
        animals = is_repeat * build["latest"][0]
        for place in range(len(values)):
            # Another animal of the same game: its game's earlier share of the sums is replaced.
            before = is_repeat * build["latest"][place]
            after = before + values[place]
            build["latest"][place] = after
            build["total"][place] += values[place]
            build["squares"][place] += after * after - before * before
            build["products"][place] += after * (animals + 1) - before * animals


@kernel
def _entry_for(builds: Counters, index: NDArray[np.int32], traits: int) -> int:
    """Find or make a build's entry; 0 if there is no room. The index has more slots than there are entries."""
    last_slot = len(index) - 1
    slot = mix(traits, 0) & last_slot
    while index[slot] != 0 and builds[index[slot]]["traits"] != traits:
        slot = (slot + 1) & last_slot
    if index[slot] == 0 and builds[0]["games"] + 1 < len(builds):
        builds[0]["games"] += 1
        index[slot] = builds[0]["games"]
        builds[index[slot]]["traits"] = traits
    return int(index[slot])
