"""Positions in which a player of the game would not hesitate."""

import pytest
from case_boards import laid_out
from planted_games import OneByOne, job_of, rules_with, tables_of

from evobalance.config.rulesets.load import load_rules
from evobalance.sim.loop import play_on
from evobalance.sim.moves import action_of
from evobalance.sim.vocabulary import ATTACK, DEFENCE, USE
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy

RULES = load_rules("default")
BIG = ["running", "burrowing", "poisonous", "sharp_vision", "mimicry", "fat_tissue"]
IDLE = [
    {"animals": {"Y": {"traits": ["swimming"], "food": 1}}},
    {"animals": {"Z": {"traits": ["swimming"], "food": 1}}},
]


def choice(bot, mine, theirs, **position):
    _, board = laid_out({**position, "player": [mine, theirs, *IDLE]})
    board.legal_moves()
    decider = make_decider(load_strategy(bot, RULES, 4), RULES, 4)
    return board.notation.write(decider.function(board.game, decider.own))


@pytest.fixture(params=["generalist", "classic", "expert", "rival"])
def bot(request):
    return request.param


def test_the_last_token_goes_to_the_animal_that_is_worth_most(bot):
    assert choice(bot, {"animals": {"A": {}, "B": {"traits": BIG}, "C": {}}}, {}, phase="feeding", bank=1) == "feed B"


def test_no_token_is_wasted_on_an_animal_that_cannot_be_filled(bot):
    mine = {"animals": {"A": {"traits": ["parasite"]}, "B": {}}}
    assert choice(bot, mine, {}, phase="feeding", bank=1) == "feed B"


def test_fat_is_burned_rather_than_starve(bot):
    mine = {"animals": {"A": {"traits": ["fat_tissue", "running"], "fat": 1}}}
    assert choice(bot, mine, {}, phase="feeding") == "burn A 1"


def test_a_carnivore_takes_the_richest_prey_that_does_not_poison_it(bot):
    mine = {"animals": {"A": {"traits": ["carnivorous", "sharp_vision", "piracy", "grazing"]}}}
    rich = ["grazing", "piracy", "camouflage", "hibernation"]
    theirs = {"B": {"food": 1}, "C": {"traits": rich, "food": 1}, "D": {"traits": [*rich, "poisonous"], "food": 1}}
    assert choice(bot, mine, {"animals": theirs}, phase="feeding") == "attack A C"


def test_a_harmless_card_is_not_kept_in_the_last_round(bot):
    assert choice(bot, {"hand": ["scavenger"], "animals": {"A": {"traits": BIG}}}, {}) != "pass"


def test_a_rich_animal_is_hidden_from_a_carnivore(bot):
    mine = {"hand": ["camouflage/fat_tissue"], "animals": {"A": {"traits": ["grazing", "piracy", "scavenger"]}}}
    theirs = {"animals": {"B": {"traits": ["carnivorous"]}}}
    assert choice(bot, mine, theirs) == "trait camouflage A from camouflage/fat_tissue"


def test_no_parasite_for_a_leader_who_can_feed_it_from_fat(bot):
    theirs = {"animals": {"B": {"traits": ["swimming", *["fat_tissue"] * 4], "fat": 4}}}
    mine = {"hand": ["parasite/fat_tissue"], "animals": {"A": {"traits": BIG}}}
    assert not choice(bot, mine, theirs).startswith("trait parasite B")


@pytest.mark.parametrize("bot", ["expert", "rival"])
def test_a_greater_animal_is_not_eaten_by_its_own_side_while_the_bank_may_feed_it(bot):
    mine = {"animals": {"A": {"traits": ["carnivorous"]}, "B": {"traits": ["parasite", "high_body_weight"]}}}
    mine["animals"]["A"]["traits"].append("high_body_weight")
    mine["animals"]["B"]["traits"] += ["grazing", "scavenger"]
    assert choice(bot, mine, {}, phase="feeding", bank=1) != "attack A B"


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["expert", "rival"])
def test_no_bot_attacks_its_own_animal_and_then_spoils_the_attack(bot):
    games = OneByOne(job_of(load_rules("time_to_fly"), bots=[bot]))
    own_attacks = 0
    for number in range(60):
        game = games.start(number)
        while not play_on(game, games.seats, 1):
            is_own = game.animals[game.hunter].owner == game.animals[game.prey].owner
            if action_of(game.last_move) == ATTACK and is_own:
                own_attacks += 1
                if game.phase == DEFENCE:
                    play_on(game, games.seats, 1)
                    assert action_of(game.last_move) != USE
    assert own_attacks > 30


def test_a_card_is_not_played_early_for_a_prize_that_it_will_not_live_to_see():
    text = "At the end of the game, if this animal has no other traits, score 4 points."
    job = job_of(rules_with({"fossil": 4}, {"fossil": {"text": text}}), bots=["expert"])
    assert tables_of(job, 300)["traits"].last_round_rate["fossil"] > 88


def test_a_tail_in_other_words_drops_a_parasite_as_readily():
    text = "As a defence, if it has at most 99 traits, discard a trait to stop the attack"
    text += " and the attacker gets 1 blue token."
    jobs = (
        job_of(load_rules("default", changes), bots=["expert"]) for changes in ({}, {"traits.tail_loss.text": text})
    )
    drops = (tables_of(job, 3000)["meetings"].loc["tail_loss"].query("meeting == 'took'") for job in jobs)
    as_key, in_words = (one.query("other == 'parasite'").per_copy.sum() / one.per_copy.sum() for one in drops)
    assert in_words == pytest.approx(as_key, rel=0.2)
