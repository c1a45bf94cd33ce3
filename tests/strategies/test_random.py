"""`random` does not list the moves of development, so its lots are checked against the list."""

from collections import Counter

import numpy as np
from hypothesis import given
from positions_in_play import Table
from random_rules import seeded, tables

from evobalance.config.rulesets.load import load_rules
from evobalance.sim.vocabulary import DEVELOPMENT

DRAWS_A_MOVE = 40
MOST_MOVES = 150


def misfit(table, positions):
    """Pearson's chi-squared over some positions, in standard deviations above its mean."""
    decider, chi_squared, freedom = table.decider("random"), 0, 0
    for game in table.positions(games=1, every=5, bots=["random"]):
        moves = game.moves[: game.move_count].tolist()
        if game.phase == DEVELOPMENT and len(moves) <= MOST_MOVES:
            drawn = Counter(table.ask(decider) for _ in range(DRAWS_A_MOVE * len(moves)))
            assert sorted(drawn) == sorted(moves)
            chi_squared += sum((count - DRAWS_A_MOVE) ** 2 / DRAWS_A_MOVE for count in drawn.values())
            freedom += len(moves) - 1
            positions -= 1
        if positions == 0:
            break
    return (chi_squared - freedom) / np.sqrt(2 * max(freedom, 1))


@seeded(20)
@given(tables())
def test_it_draws_every_legal_move_alike_and_no_other(table):
    assert misfit(Table(*table), positions=6) < 5


def test_it_never_draws_a_barred_trait():
    table = Table(load_rules("default"), 4)
    for player in table.game.players:
        player.barred = 0b1010_1010_1010_1010_1010
    assert abs(misfit(table, positions=20)) < 4
