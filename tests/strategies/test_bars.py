"""A barred player plays as if the trait were not printed."""

from itertools import islice

import numpy as np
import pytest
from planted_games import error_of, job_of, rules_with, tables_of
from positions_in_play import Table
from sample_results import unpacked

import evobalance
from evobalance.sim.hands import add_to_hand, empty_hand
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.store.saved import open_saved

RULES = rules_with({"carnivorous": 1, "parasite": 1, "camouflage/carnivorous/parasite": 1})
TRAITS = [trait.name for trait in RULES.traits]


def card_with(*traits):
    return next(number for number, card in enumerate(RULES.cards) if set(card.traits) == set(traits))


def worths(table, decider, card, barred):
    player = table.game.players[table.game.to_move]
    empty_hand(player)
    for held in (card, card_with("running"), card_with("swimming")):
        add_to_hand(player, held)
    player.barred = sum(1 << TRAITS.index(trait) for trait in barred)
    table.ask(decider)
    return decider.own.worths[: decider.own.move_count].tolist()


@pytest.mark.parametrize("bot", ["expert", "classic", "predator"])
@pytest.mark.parametrize(
    ("left", "barred"),
    [
        (["parasite"], ["carnivorous"]),
        (["carnivorous"], ["parasite"]),
        (["parasite", "carnivorous"], ["camouflage"]),
        (["parasite"], ["camouflage", "carnivorous"]),
    ],
)
def test_every_move_is_worth_what_it_would_be_with_a_card_that_lacks_the_trait(bot, left, barred):
    source, table = Table(RULES, 4), Table(RULES, 4)
    decider, whole, mattered = table.decider(bot), card_with(*left, *barred), False
    for _ in islice((game for game in source.positions(2, every=5) if game.phase == DEVELOPMENT), 12):
        table.take_position(source)
        as_barred = worths(table, decider, whole, barred)
        assert as_barred == worths(table, decider, card_with(*left), [])
        mattered |= as_barred != worths(table, decider, whole, [])
    assert mattered


def test_a_plug_in_sees_its_own_bar_alone():
    seen = set()

    @evobalance.strategy(compiled=False)
    def watcher(view, moves, rng):
        seen.add((view.me.seat, tuple(map(str, view.barred))))
        return 0

    tables_of(job_of(players=2, bots=[watcher], bars=("piracy",)), 1)
    assert seen == {(1, ()), (2, ()), (1, ("piracy",))}


@pytest.mark.slow
def test_a_lone_trait_is_worth_what_its_card_has_over_a_blank_one(tmp_path):
    """A bot that hoarded its barred cards made each two thirds too large.

    Some 15% remain: worth counts a player's first copy, and a draw may bring the second, which adds less.
    The bot is that of a stored sample, so no retraining moves the gaps.
    """
    lone = ["tail_loss", "piracy", "swimming"]
    rules = rules_with({"blank": 4}, {"blank": {"points": 0}})
    [bot] = open_saved(unpacked("run-expert-format-1", tmp_path)).setup.strategies
    tables = tables_of(job_of(rules, bots=[bot], bars=tuple(lone)), 40_000)
    cards, traits = tables["cards"], tables["traits"]
    gaps = cards.draw_effect[lone] - cards.draw_effect["blank"]
    errors = np.sqrt(
        error_of(cards, "draw_effect")[lone] ** 2
        + error_of(cards, "draw_effect")["blank"] ** 2
        + error_of(traits, "worth_per_copy")[lone] ** 2
    )
    assert (3 * errors < 0.25 * gaps).all()
    assert (abs(traits.worth_per_copy[lone] - 1.15 * gaps) < 3 * errors).all()
