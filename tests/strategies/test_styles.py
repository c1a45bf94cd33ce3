"""Each style plays as its name says, and no bot goes by a trait's name."""

from functools import cache

import pytest
from case_boards import EXPANSION
from planted_games import OneByOne, job_of, rules_with, tables_of

from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.strategies.files.loading import load_strategy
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


def test_renaming_a_trait_changes_no_game():
    rules = load_rules("default")
    renamed = parse_rules(rules_text(rules).replace("camouflage", "camo").replace("running", "rushing"))
    assert renamed != rules
    players = [OneByOne(job_of(each, bots=["expert"])) for each in (rules, renamed)]
    for number in range(30):
        ends = [(player.start(number), player.finish())[1] for player in players]
        assert len({(end.moves_made, *(seat.score for seat in end.players[:4])) for end in ends}) == 1


def test_twin_traits_are_weighed_alike():
    twins = ("castor", "pollux")
    rules = rules_with(dict.fromkeys(twins, 4), {name: {"like": "camouflage", "steals": 2} for name in twins})
    policy = PolicyState.new()
    write_policy(policy, load_strategy("expert", rules, 4).matrix_for(rules), rules, 4)
    rows = policy.rows
    for first, things in ((LIKED_TRAIT, rules.traits), (KEPT_CARD, rules.cards)):
        one, other = (first + place for place, thing in enumerate(things) if thing.name in twins)
        assert rows[one].any()
        assert (rows[one] == rows[other]).all()


def test_expert_plays_every_trait_of_the_expansion_and_gets_the_use_of_it():
    traits = tables_of(job_of(load_rules(EXPANSION), bots=["expert"]), 1000)["traits"]
    new = ["flight", "shy", "herding", "ink_cloud", "specialization", "aedificator", "trematode"]
    assert (traits.play_rate[new] > 1).all()
    assert (traits.uses[new[:-1]] > 0).all()  # a trematode never acts; it only adds to the need
