"""The heuristic bot's shortcuts, each against the long way."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from positions_in_play import Table
from random_rules import seeded, tables

from evobalance.config.rulesets.load import load_rules
from evobalance.sim import vocabulary as v
from evobalance.sim.animals import absorb
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.moves import unpack
from evobalance.sim.state import Animal, Game
from evobalance.strategies.heuristic.features.afterstate import Afterstate, afterstate_of
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.outlook import outlook_of
from evobalance.strategies.heuristic.features.signals import Powers
from evobalance.strategies.heuristic.features.standings import rank_players
from evobalance.strategies.heuristic.features.survey import survey
from evobalance.strategies.heuristic.features.table_embedding import embed_table
from evobalance.strategies.heuristic.policy.development import evaluate_play
from evobalance.strategies.heuristic.policy.state import PolicyState

MOST_MOVES = 400


@kernel
def judge_alone(game: Game, policy: PolicyState, move: int) -> float:
    survey(game, policy)
    if policy.reads_signals:
        rank_players(game, policy)
    for number in range(game.living_count):
        outlook_of(game, policy, game.animals[game.living[number]])
    return evaluate_play(game, policy, embed_table(game, policy), move)


def judged_positions(table, phases, count, bot="classic"):
    decider = table.decider(bot)
    wanted = (game for game in table.positions(games=4, every=3) if game.phase in phases)
    for game in islice(wanted, count):
        legal = game.moves[: game.move_count].tolist()
        assert table.ask(decider) in legal
        yield game, decider.own, legal


def without_card(move):
    action, _, *rest = unpack(move)
    return action, *rest


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["generalist", "classic"])
@seeded(12)
@given(tables())
def test_the_plays_that_it_judges_have_the_worths_of_all_the_legal_ones(bot, table):
    for game, policy, legal in judged_positions(Table(*table), [v.DEVELOPMENT], 15, bot):
        plays = {without_card(move): move for move in legal if unpack(move)[0] in (v.PLAY_TRAIT, v.PLAY_LINK)}
        judged = [
            (without_card(move), worth + policy.prices[unpack(move)[2]])
            for move, worth in zip(policy.moves[: policy.move_count], policy.worths, strict=False)
            if unpack(move)[0] in (v.PLAY_TRAIT, v.PLAY_LINK)
        ]
        if len(plays) <= MOST_MOVES:
            alone = {play: judge_alone(game, policy, move) for play, move in plays.items()}
            assert all(worth == pytest.approx(alone[play], abs=1e-2) for play, worth in judged)
            # Twins can differ for `classic`, which takes the oldest to eat first.
            assert bot == "classic" or set(alone.values()) == {alone[play] for play, _ in judged}


def test_in_feeding_it_leaves_out_only_twins_and_what_can_wait():
    reasons = set()
    for game, policy, legal in judged_positions(Table(load_rules("default"), 4), [v.FEEDING, v.DEFENCE], 200):
        judged = [unpack(move) for move in policy.moves[: policy.move_count]]
        for action, *_, animal, other in {unpack(move) for move in legal} - set(judged):
            reasons.add(action)
            if action in (v.FEED, v.ATTACK):
                looks = game.animals[["owner", "cards", "food"]]
                kept = [(move[3], move[4]) for move in judged if move[0] == action]
                elders = [prey for hunter, prey in kept if hunter == animal] if action == v.ATTACK else [*dict(kept)]
                twin = looks[other if action == v.ATTACK else animal]
                assert twin["cards"] == 0
                assert twin.item() in looks[elders].tolist()
            else:
                assert action in (v.GRAZE, v.HIBERNATE, v.BURN)
                assert judged[0][0] == v.FEED or game.acted
    assert reasons >= {v.FEED, v.ATTACK, v.GRAZE}


def test_the_chance_of_food_is_that_of_taking_turns_at_the_bank():
    checked = set()
    for game, policy, _ in judged_positions(Table(load_rules("default"), 4), [v.DEVELOPMENT], 40):
        queue = sorted(range(4), key=lambda seat: policy.sides[seat].place)
        assert queue[0] == game.first
        for seat in range(4):
            taken = 0
            for tokens in range(1, 7):
                eaters = [other for other in queue if other == seat or policy.sides[other].appetite >= tokens]
                needed = taken + eaters.index(seat) + 1
                chance = np.mean(np.add.outer(range(1, 7), range(1, 7)) + 2 >= needed)
                assert food_chance(game, policy, seat, tokens) == pytest.approx(chance)
                taken += len(eaters)
                checked.add(needed)
    assert checked >= set(range(1, 16))


@pytest.mark.slow
@seeded(12)
@given(tables(texts=0))  # text is imagined only roughly
def test_an_imagined_animal_is_the_one_that_the_trait_would_make(table):
    plain_afterstate, plain_absorb = (
        getattr(function, "__wrapped__", function) for function in (afterstate_of, absorb)
    )
    fields = [name for name in Afterstate._fields if name != "targeted_in"]  # which is of an earlier round
    for game, _, _ in judged_positions(Table(*table), [v.DEVELOPMENT], 10):
        for number in game.living[: min(game.living_count, 4)]:
            for trait in range(game.rules.trait_count):
                real = np.array(game.animals[number : number + 1], Animal.DTYPE)[0]
                afterstate = plain_afterstate(real, trait, game.rules.traits[trait], False)
                plain_absorb(real, trait, game.rules.traits[trait])
                assert [getattr(afterstate, name) for name in fields] == [getattr(real, name) for name in fields]


def test_the_signals_of_powers_are_in_the_order_of_the_bits():
    names = ["kills" if name == "hunts" else name for name in Powers._fields]
    assert [getattr(v, name.upper()) for name in names] == [1 << bit for bit in range(v.POWERS)]
