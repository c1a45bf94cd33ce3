"""The statistics, on games whose truth is known."""

import numpy as np
import pytest
from planted_games import OneByOne, error_of, job_of, rules_with, sums_of, tables_of

from evobalance.sim.hands import add_to_hand, take_from_hand
from evobalance.stats.tables.cards import cards_table
from evobalance.stats.tables.imbalance import squared_imbalance
from evobalance.stats.tables.regression import card_effects
from evobalance.stats.tables.worth import worths

TRAITS = {"gem": {"points": 6}, "dud": {"points": 0}}
# Random players starve most of their animals, points and all, unless there is plenty.
PLENTY = rules_with({"gem": 6, "dud": 6}, TRAITS, **{"food.4": 30, "switches.carnivores_take_red": True})
BASE = rules_with({"gem": 6, "dud": 6}, TRAITS)
# Few cards make quick games, and with food for all the two cards differ by much.
PEACEFUL = rules_with({"gem": 8, "dud": 8, "running": 16, "fat_tissue": 16}, TRAITS, alone=True, **{"food.4": 12})


def place_of(things, name):
    return [thing.name for thing in things].index(name)


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "games"), [("random", 8000), ("expert", 3000)])
def test_twins_do_not_differ(bot, games):
    twins = ("castor", "pollux")
    rules = rules_with(dict.fromkeys(twins, 8), {name: {"like": "tail_loss"} for name in twins})
    job = job_of(rules, bots=[bot], bars=twins)
    sums = sums_of(job, games)

    effects = card_effects(job.setting, sums, "draw_effect")
    gap = np.zeros(len(rules.cards))
    gap[[place_of(rules.cards, name) for name in twins]] = 1, -1
    error = np.sqrt(gap @ effects.covariance @ gap)
    assert error < 0.7
    assert abs(gap @ effects.estimate.value) < 3 * error

    worth = worths(job.setting, sums)["worth"].estimate
    first, second = (place_of(rules.traits, name) for name in twins)
    assert abs(worth.value[first] - worth.value[second]) < 3 * np.hypot(worth.error[first], worth.error[second])


@pytest.mark.parametrize(("rules", "bot"), [(PLENTY, "random"), (PEACEFUL, "expert")], ids=["plenty", "peaceful"])
def test_six_points_at_no_cost_are_strong_and_first_and_a_dead_trait_is_not(rules, bot):
    job = job_of(rules, bots=[bot], bars=tuple(trait.name for trait in rules.traits))
    tables = tables_of(job, 1500 if bot == "random" else 500)
    for table, judged in ((tables["cards"], "draw_effect"), (tables["traits"], "worth_per_copy")):
        assert table[judged].idxmax() == "gem"
        assert table.verdict["gem"] == "strong"
        assert table.verdict["dud"] != "strong"
    gem = tables["traits"].loc["gem"]
    assert gem.worth_per_copy == pytest.approx(gem.worth / (gem.copies / 4))


@pytest.mark.slow
def test_six_points_are_strong_in_the_real_deck_too():
    """Not clearly first there: a card saved for its points is one less to grow with, and draws attacks once played."""
    cards = tables_of(job_of(BASE, bots=["expert"]), 8000)["cards"]
    assert cards.verdict["gem"] == "strong"
    assert "gem" in cards.draw_effect.nlargest(2).index
    assert cards.draw_effect_last.idxmax() == "gem"
    assert cards.draw_effect_high["dud"] < 0


def swap_in_deck(game, first, second):
    """As if the shuffle had put each card in the other's place."""
    one, other = game.deck[first].card, game.deck[second].card
    for place, old, new in ((first, one, other), (second, other, one)):
        game.deck[place].card = new
        if place < game.drawn:
            take_from_hand(game.players[game.deck[place].player], old)
            add_to_hand(game.players[game.deck[place].player], new)


@pytest.mark.slow
def test_the_gap_in_draw_effect_is_what_a_forced_swap_does():
    job = job_of(PEACEFUL)
    gem, dud = (place_of(PEACEFUL.cards, name) for name in ("gem", "dud"))
    table, random, gains = OneByOne(job), np.random.default_rng(1), []
    for number in range(6000):
        game = table.start(number)
        deck = np.asarray(game.deck[: game.deck_size])["card"].copy()
        place = random.choice(np.flatnonzero((deck == gem) | (deck == dud)))
        later = place + np.flatnonzero(deck[place:] == gem + dud - deck[place])
        if len(later):
            drawer = table.finish().deck[place].player
            as_dealt = table.wins()[drawer]
            swap_in_deck(table.start(number), place, random.choice(later))
            table.finish()
            gains.append(100 * (as_dealt - table.wins()[drawer]) * (1 if deck[place] == gem else -1))

    cards = tables_of(job, 12_000)["cards"]
    gap = cards.draw_effect["gem"] - cards.draw_effect["dud"]
    error = np.sqrt(np.var(gains) / len(gains) + (error_of(cards, "draw_effect")[["gem", "dud"]] ** 2).sum())
    assert 3 * error < 0.25 * gap  # the test can tell an estimate that is a quarter off
    assert abs(gap - np.mean(gains)) < 3 * error


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "Once a round, when this animal takes a red token, draw a card.",
        "When this animal dies, put the top card of the deck into play as a new animal.",
        "When this card is played, take a random card from an opponent. When this animal starves, draw 2 cards.",
    ],
    ids=["drawn", "born", "stolen"],
)
def test_alike_cards_show_no_effect_when_cards_come_outside_the_deal(text):
    names = [f"plain_{letter}" for letter in "abcdefghij"]
    rules = rules_with(dict.fromkeys(names, 8), {name: {"text": text} for name in names}, alone=True)
    tables = [
        cards_table(job.setting, sums_of(job, 500), tolerance=1) for job in (job_of(rules, seed=n) for n in range(200))
    ]
    for name in ("opening_effect", "draw_effect", "draw_effect_middle", "draw_effect_last"):
        covered = [(cards[f"{name}_low"] < 0) & (cards[f"{name}_high"] > 0) for cards in tables]
        assert 0.93 < np.mean(covered) < 0.97, name


def test_cards_that_are_all_alike_show_no_effect_whatever_the_naive_rate_says():
    names = [f"plain_{letter}" for letter in "abcdefghij"]
    rules = rules_with(dict.fromkeys(names, 8), {name: {"like": "running"} for name in names}, alone=True)
    covered = {name: [] for name in ("opening_effect", "draw_effect", "draw_effect_middle", "draw_effect_last")}
    naive, squared = [], []
    for seed in range(50):
        job = job_of(rules, seed=seed)
        sums = sums_of(job, 500)
        cards = cards_table(job.setting, sums, tolerance=1)
        assert not {"strong", "weak"} & set(cards["verdict"])
        for name, hits in covered.items():
            hits += list((cards[f"{name}_low"] < 0) & (cards[f"{name}_high"] > 0))
        naive += list(cards["win_rate_when_played"])
        squared.append(squared_imbalance(job.setting, sums).value)

    for name, hits in covered.items():
        assert 0.925 < np.mean(hits) < 0.975, name
    assert np.mean(naive) > 26  # "played it" selects players who are doing well
    assert abs(np.mean(squared)) < 3 * np.std(squared) / np.sqrt(len(squared))  # the noise is taken out
