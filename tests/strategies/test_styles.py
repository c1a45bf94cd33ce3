"""Each style plays as its name says, and no bot goes by a trait's name."""

from functools import cache

import pytest
from case_boards import EXPANSION
from planted_games import OneByOne, job_of, rules_with, tables_of
from positions_in_play import Table

from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.sim.moves import unpack
from evobalance.sim.vocabulary import DEVELOPMENT, PLAY_TRAIT
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.heuristic.policy.layout import KEPT_CARD, LIKED_TRAIT
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.heuristic.policy.state import PolicyState


@cache
def tables(style):
    return tables_of(job_of(bots=[style]), 600)


@pytest.mark.parametrize(
    ("style", "traits"),
    [
        ("predator", ["carnivorous"]),
        ("fortress", ["running", "mimicry", "burrowing", "poisonous"]),
        ("provider", ["fat_tissue", "cooperation", "hibernation"]),
        ("saboteur", ["parasite", "piracy", "grazing"]),
    ],
)
def test_a_style_plays_more_of_its_traits(style, traits):
    assert (tables(style)["traits"].play_rate[traits] > tables("generalist")["traits"].play_rate[traits]).all()


@pytest.mark.parametrize(
    ("more", "fewer", "metric"),
    [
        ("swarm", "generalist", "animals"),
        ("generalist", "fortress", "animals"),
        ("patient", "generalist", "last_round_play_rate"),
    ],
)
def test_a_style_shows_in_the_game(more, fewer, metric):
    assert tables(more)["game"].value[metric] > 1.1 * tables(fewer)["game"].value[metric]


@pytest.mark.parametrize("bot", ["classic", "expert"])
def test_renaming_a_trait_changes_no_game(bot):
    rules = load_rules("default")
    renamed = parse_rules(rules_text(rules).replace("camouflage", "camo").replace("running", "rushing"))
    assert renamed != rules
    players = [OneByOne(job_of(each, bots=[bot])) for each in (rules, renamed)]
    for number in range(30):
        ends = [(player.start(number), player.finish())[1] for player in players]
        assert len({(end.moves_made, *(seat.score for seat in end.players[:4])) for end in ends}) == 1


def test_twin_traits_are_weighed_alike():
    twins = ("castor", "pollux")
    rules = rules_with(dict.fromkeys(twins, 4), {name: {"like": "camouflage", "steals": 2} for name in twins})
    policy = PolicyState.new()
    write_policy(policy, matrix_of(load_strategy("classic", rules, 4), rules), rules, 4)
    rows = policy.rows
    for first, things in ((LIKED_TRAIT, rules.traits), (KEPT_CARD, rules.cards)):
        one, other = (first + place for place, thing in enumerate(things) if thing.name in twins)
        assert rows[one].any()
        assert (rows[one] == rows[other]).all()


def test_expert_weighs_twin_traits_alike_in_every_position():
    twins = ("castor", "pollux")
    text = {"text": "Once a round, as a free action, you may discard a card to score 2 points."}
    table = Table(rules_with(dict.fromkeys(twins, 16), dict.fromkeys(twins, text)), 4)
    numbers = [place for place, trait in enumerate(table.rules.traits) if trait.name in twins]
    decider, compared = table.decider("expert"), 0
    for game in (game for game in table.positions(6) if game.phase == DEVELOPMENT):
        table.ask(decider)
        bot, player = decider.own, game.players[game.to_move]
        copies = {player.hand[place] for place, card in enumerate(table.rules.cards) if card.name in twins}
        plays = [(unpack(move), worth) for move, worth in zip(bot.moves[: bot.move_count], bot.worths, strict=False)]
        one, other = ({move[3]: worth for move, worth in plays if move[::2][:2] == (PLAY_TRAIT, n)} for n in numbers)
        for animal in one.keys() & other if len(copies) == 1 else ():
            assert one[animal] == pytest.approx(other[animal], abs=1e-4)
            compared += 1
    assert compared > 10


def test_expert_plays_every_trait_of_the_expansion_and_gets_the_use_of_it():
    traits = tables_of(job_of(load_rules(EXPANSION), bots=["expert"]), 1000)["traits"]
    new = ["flight", "shy", "herding", "ink_cloud", "specialization", "aedificator", "trematode"]
    assert (traits.play_rate[new] > 1).all()
    assert (traits.uses[new[:-1]] > 0).all()  # a trematode never acts; it only adds to the need
