"""What the engine takes for granted stops it when it no longer holds, and never gives a wrong number."""

from types import SimpleNamespace

import pytest
from planted_games import OneByOne, job_of

from evobalance.sim import vocabulary as v
from evobalance.sim.animals import spend
from evobalance.sim.jit.record import check_width
from evobalance.sim.state import Animal
from evobalance.sim.step import apply_move
from evobalance.sim.tally.cards import tally_draws
from evobalance.sim.tally.counters import blank_tally
from evobalance.stories.board import Board
from evobalance.stories.recording import Recorder


@pytest.fixture
def table():
    table = OneByOne(job_of())
    table.start(0)
    return table


def test_a_card_that_leaves_the_deck_outside_a_deal_stops_the_tally(table):
    table.game.drawn += 1
    with pytest.raises(AssertionError, match="who got each card that left the deck"):
        tally_draws(table.finish(), blank_tally(table.job.rules, 4, 1), 0)


def test_a_deck_that_runs_out_during_a_round_must_make_it_the_last(table):
    table.game.drawn = table.game.deck_size
    with pytest.raises(AssertionError, match="ran out during a round"):
        table.finish()


def test_a_power_that_does_not_fit_cannot_be_spent():
    with pytest.raises(OverflowError, match="ONCE_A_ROUND"):
        spend(Animal.new(), 1 << v.POWERS)
    with pytest.raises(OverflowError, match=r"Animal\.spent is too narrow"):
        check_width(Animal, "spent", v.ONCE_A_ROUND | 1 << v.POWERS)


def test_an_event_with_no_words_is_not_told_as_another(table):
    recorder = Recorder(Board(table.game, table.job.rules, "A"))
    with pytest.raises(NotImplementedError, match="event 99"):
        recorder._event(SimpleNamespace(kind=99, subject=0))


@pytest.mark.parametrize("phase", [v.FEEDING, v.DEFENCE, v.OVER])
def test_an_action_with_no_rule_is_not_played_as_another(table, phase):
    table.game.phase = table.game.stage = phase
    with pytest.raises(NotImplementedError):
        apply_move(table.game, len(v.FORMS))
