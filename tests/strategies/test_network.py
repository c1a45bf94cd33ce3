"""The network bot: it is sound under any rules, sees nothing hidden, learns by a true gradient, and follows a plan."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from case_boards import laid_out
from planted_games import job_of, rules_with, tables_of
from positions_in_play import Table, change_what_is_hidden
from random_rules import rules_with_text

from evobalance.config.rulesets.load import load_rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.loop import write_deciders
from evobalance.sim.moves import trait_of, unpack
from evobalance.sim.vocabulary import DEVELOPMENT, PLAY_TRAIT, USE
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.network.base import SHIPPED
from evobalance.strategies.network.choosing import choose_by_network
from evobalance.strategies.network.inputs import FIRST_EFFECT, PAGE_ROWS, PAGES
from evobalance.strategies.network.preparing import write_table
from evobalance.strategies.network.prizes import prize_of
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.weights import (
    BLOCKS,
    blank_weights,
    design_of,
    load_weights,
    save_weights,
    take_gradient,
    write_rows,
)
from evobalance.strategies.training.goals import rules_with_goals
from evobalance.strategies.training.learning import Learner, learn_move
from evobalance.strategies.training.trainer import Schedule, Training, first_weights

pytestmark = pytest.mark.slow  # it takes a minute to compile

DEFAULT = load_rules("default")
HOARD = "At the end of the game, if you have at least 3 cards in hand, score 12 points."
TITHE = "Once a round, as a free action, discard a card to give one of your animals 2 food."
HERMIT = "This animal cannot be attacked. At the end of the game, if this animal has no other traits, score 12 points."
MARTYR = "When this animal is eaten by one of your animals, score 14 points."
FASTING = "When this animal starves, score 14 points."
WEB = "At the end of the game, if this animal has at least 2 links, score 14 points."
WITH_GOALS = rules_with({"martyr": 8, "web": 8}, {"martyr": {"text": MARTYR}, "web": {"text": WEB}})
WITH_TEXT = rules_with({"hoard": 8, "tithe": 12}, {"hoard": {"text": HOARD}, "tithe": {"text": TITHE}})


@pytest.fixture(scope="module")
def weights():
    return load_weights(SHIPPED["expert"])


def network_decider(weights, rules, players):
    bot = Bot.new()
    write_table(bot, rules, players)
    write_rows(bot.rows, weights, design_of(rules, players))
    return Callback(choose_by_network, bot)


def judged(bot):
    return dict(zip(bot.moves[: bot.move_count].tolist(), bot.worths[: bot.move_count].tolist(), strict=True))


@pytest.mark.parametrize("seed", range(12))
def test_under_random_rules_it_judges_only_legal_moves_and_leaves_the_game_as_it_was(weights, seed):
    players = 2 + seed % 7
    rules = rules_with_text(seed) if seed % 2 else rules_with_goals(Random(seed), "time_to_fly", players)
    table, decider = Table(rules, players), network_decider(weights, rules, players)
    for game in table.positions(games=1, every=5, bots=["random"]):
        legal = set(game.moves[: game.move_count].tolist())
        parts = game.animals[: game.animal_count], game.players[:players], game.tasks[: game.task_count]
        before = [np.asarray(part).tobytes() for part in parts], game.living_count
        assert table.ask(decider) in legal
        assert ([np.asarray(part).tobytes() for part in parts], game.living_count) == before
        assert decider.own.move_count == 1 or np.isfinite(list(judged(decider.own).values())).all()


@pytest.mark.parametrize(
    "rules", [WITH_TEXT, WITH_GOALS, load_rules("time_to_fly", ["deck.anglerfish=24"])], ids=["text", "goals", "secret"]
)
def test_no_worth_depends_on_what_is_hidden(weights, rules):
    table, twin, decider, rng = (
        Table(rules, 4),
        Table(rules, 4),
        network_decider(weights, rules, 4),
        np.random.default_rng(0),
    )
    compared = 0
    for _ in table.positions(games=3, every=7):
        twin.take_position(table)
        change_what_is_hidden(twin.game, rng)
        move, worths = table.ask(decider), judged(decider.own)
        assert (twin.ask(decider), judged(decider.own)) == (move, worths)
        compared += len(worths) > 1
    assert compared > 50


@pytest.mark.parametrize("rules", [DEFAULT, WITH_GOALS, load_rules("time_to_fly"), *map(rules_with_text, range(3))])
def test_what_it_keeps_between_decisions_changes_no_worth(weights, rules):
    table, used, fresh = Table(rules, 5), network_decider(weights, rules, 5), network_decider(weights, rules, 5)
    compared = 0
    for _ in table.positions(games=2, every=3):
        write_table(fresh.own, rules, 5)
        assert table.ask(used) == table.ask(fresh)
        if used.own.move_count > 1:
            assert judged(used.own) == judged(fresh.own)
            compared += 1
    assert compared > 20


def test_two_traits_that_differ_only_in_name_have_the_same_rows():
    rules = rules_with({"one": 4, "other": 4}, {name: {"text": TITHE} for name in ("one", "other")})
    parts = dict(zip((trait.name for trait in rules.traits), design_of(rules, 4).traits.tolist(), strict=True))
    assert parts["one"] == parts["other"] != parts["running"]


def test_a_barred_trait_is_never_played_and_its_card_is_worth_no_more_than_any_other_barred_one(weights):
    table, decider = Table(DEFAULT, 4), network_decider(weights, DEFAULT, 4)
    singles = {number for number, card in enumerate(DEFAULT.cards) if len(card.traits) == 1}
    barred = sum({int(table.game.rules.cards[card].printed) for card in singles})
    alike = 0
    for game in table.positions(games=3, every=3):
        player = game.players[game.to_move]
        if game.phase == DEVELOPMENT:
            player.barred = barred
            table.ask(decider)
            player.barred = 0
            assert not any(
                unpack(move)[0] == PLAY_TRAIT and barred >> trait_of(move) & 1 for move in judged(decider.own)
            )
            worths = [decider.own.card_worths[card] for card in singles if player.hand[card] == 1]
            assert len(set(worths)) <= 1
            alike += len(worths) > 1
    assert alike > 5


def test_the_gradient_is_that_of_the_chosen_move_s_worth_less_the_mean_of_four_others_drawn_by_their_odds(weights):
    learner, design, rng = Learner.new(), design_of(WITH_TEXT, 4), np.random.default_rng(0)
    bot, ask = learner.bot, Callback(choose_by_network, learner.bot)
    write_deciders([learner.ask_bot], [ask])
    write_table(bot, WITH_TEXT, 4)
    bot.is_effect[: PAGES * PAGE_ROWS] = np.tile(np.arange(PAGE_ROWS) >= FIRST_EFFECT, PAGES)
    way = [rng.normal(size=matrix.shape).astype(np.float32) for matrix in weights]
    table, step, errors, actions = Table(WITH_TEXT, 4), 1e-4, [], set()
    nearby = [
        network_decider([one + sign * step * more for one, more in zip(weights, way, strict=True)], WITH_TEXT, 4)
        for sign in (1, -1)
    ]
    write_rows(bot.rows, weights, design)
    for game in table.positions(games=6, every=2, bots=["expert"]):
        learner.sample_count = bot.traced = bot.term_count = 0
        move = learn_move(game, learner)
        if bot.term_count == 0:
            continue
        chosen = next(place for place, one in enumerate(judged(bot)) if one in (move, move & ~0xFF00))
        odds = np.delete(learner.odds[: bot.move_count], chosen)
        weight = max(odds.sum(), 0.15)
        for term in bot.terms[: bot.term_count]:
            term.weight = term.estimate / weight
        backpropagate(bot, 0, bot.term_count)
        slope = sum(
            float((one * more).sum()) for one, more in zip(take_gradient(bot.gradient, design), way, strict=True)
        )
        for decider in nearby:
            table.ask(decider)
        up, down = (np.array(list(judged(decider.own).values())) for decider in nearby)
        slopes = (up - down) / (2 * step)
        lots = np.linspace(0.001, 0.999, 500)[:, None] + np.arange(4)
        others = np.delete(slopes, chosen)[np.searchsorted(4 * np.cumsum(odds) / odds.sum(), lots)].mean(axis=1)
        errors.append(np.abs(slopes[chosen] - others - slope).min() / (abs(slope) + 1))
        actions.add(unpack(move)[0])
    assert {PLAY_TRAIT, USE} <= actions
    assert np.quantile(errors, 0.9) < 0.02  # a few steps switch a hidden unit on or off


def test_it_learns_from_its_teacher_and_alike_however_the_work_is_spread():
    schedule, tables = Schedule(30, 2, 16, 1, 0.015, 0.015, 0.01, is_taught=True), [(DEFAULT, 4), (WITH_TEXT, 3)]
    training = Training(schedule, first_weights(1))
    totals = [training.take_step(tables) for _ in range(schedule.steps)]
    first, last = (sum(part) for part in (totals[:5], totals[-5:]))
    assert last[1] / last[0] < 0.8 * first[1] / first[0]

    def backwards(function, items):
        return [function(item) for item in list(items)[::-1]][::-1]

    twins = [Training(replace(schedule, is_taught=False), [one.copy() for one in training.weights]) for _ in range(2)]
    for twin, spread in zip(twins, (map, backwards), strict=True):
        twin.take_step(tables, spread)
    assert all(np.array_equal(one, other) for one, other in zip(*(twin.weights for twin in twins), strict=True))


def test_a_file_that_lacks_an_input_gives_it_no_weight(weights, tmp_path):
    fewer = [matrix.copy() for matrix in weights]
    place = next(place for place, block in enumerate(BLOCKS) if block.name == "played")
    fewer[place][3] = 0
    save_weights(tmp_path / "fewer.npz", fewer)
    with np.load(tmp_path / "fewer.npz") as stored:
        assert BLOCKS[place].inputs[3].encode() not in stored["0.played.inputs"]
    assert all(
        np.array_equal(one, other) for one, other in zip(load_weights(tmp_path / "fewer.npz"), fewer, strict=True)
    )


def _decide(weights, case):
    _, board = laid_out({"phase": "feeding", **case})
    for typed in case["steps"]:
        board.make(board.by_reading()[board.notation.read(typed, board.game.prey)])
    board.legal_moves()
    decider = network_decider(weights, board.rules, board.game.player_count)
    choice = board.notation.write(decider.function(board.game, decider.own))
    return choice, {board.notation.write(move): worth for move, worth in judged(decider.own).items()}


def _choice(weights, case):
    return _decide(weights, case)[0]


def _with_card(text, *players, steps=()):
    return {"set": {"deck.x": 4, "traits.x.text": text}, "player": list(players), "steps": list(steps)}


def test_it_answers_an_opponents_card_from_its_own_side(weights):
    text = "Once a round, as a free action, each opponent kills one of their animals."
    theirs = {"animals": {"B": {"traits": ["running", "swimming", "grazing"], "food": 1}, "C": {"food": 1}}}
    case = _with_card(text, {"animals": {"A": {"traits": ["x"]}}}, theirs, steps=["use x A"])
    assert _choice(weights, case) == "choose C"


def test_it_takes_the_counter_that_wins_a_prize_and_otherwise_the_points(weights):
    text = (
        "Once a round, as a free action, put 1 nest counter on this animal or score 2 points. "
        "At the end of the game, if this animal has at least 4 nest counters, score 15 points."
    )
    for counters, answer in ((3, "choose 1"), (4, "choose 2")):
        mine = {"animals": {"A": {"traits": ["x"], "food": 1, "counters": {"nest": counters}}}}
        assert _choice(weights, _with_card(text, mine, {"animals": {"B": {"food": 1}}}, steps=["use x A"])) == answer


@pytest.mark.parametrize("prize", ["9 points", "3 points for each trait of this animal"])
def test_an_attack_counts_the_prize_for_its_kill(prize):
    mine, theirs = {"animals": {"A": {"traits": ["x", "carnivorous", "running"]}}}, {"animals": {"B": {}}}
    case = _with_card(f"When this animal makes a kill, score {prize}.", mine, theirs)
    assert _decide(blank_weights(), case)[1]["attack A B"] == pytest.approx(9)


def test_it_brings_about_a_death_that_pays_more_than_it_costs(weights):
    theirs = {"animals": {"C": {"traits": ["swimming"]}}}
    mine = {"animals": {"A": {"traits": ["carnivorous"]}, "B": {"traits": ["x"]}}}
    assert _choice(weights, _with_card(MARTYR, mine, theirs) | {"bank": 4}) == "attack A B"
    mine = {"animals": {"A": {}, "B": {"traits": ["x", "running", "burrowing"]}}}
    assert _choice(weights, _with_card(FASTING, mine, theirs) | {"bank": 1}) == "feed A"
    assert _choice(weights, _with_card(WEB, mine, theirs) | {"bank": 1}) == "feed B"


def test_it_hunts_the_prey_that_pays_a_prize(weights):
    text = "When this animal eats an animal with no traits, score 12 points."
    mine, theirs = (
        {"animals": {"A": {"traits": ["carnivorous", "x"]}}},
        {"B": {}, "C": {"traits": ["grazing", "piracy"]}},
    )
    assert _choice(weights, _with_card(text, mine, {"animals": theirs})) == "attack A B"
    assert _choice(weights, _with_card(WEB, mine, {"animals": theirs})) == "attack A C"


@pytest.mark.parametrize(
    ("need", "least"), [("you have at least 6 cards in hand", 45), ("you have exactly 1 animal", 38)]
)
def test_a_goal_within_reach_is_pursued(need, least):
    rules = rules_with({"goal": 4}, {"goal": {"text": f"At the end of the game, if {need}, score 20 points."}})
    assert tables_of(job_of(rules, bots=["expert", *["classic"] * 3]), 4000)["strategies"].win_rate["expert"] > least


@pytest.mark.parametrize("need", ["you have at least 8 animals", "this animal has at least 5 links"])
def test_a_hopeless_goal_is_no_worse_to_draw_than_a_card_that_can_only_be_an_animal(need):
    texts = {
        "goal": f"At the end of the game, if {need}, score 20 points.",
        "plain": "Play this card only as an animal.",
    }
    rules = rules_with(dict.fromkeys(texts, 8), {name: {"text": text} for name, text in texts.items()})
    effects = tables_of(job_of(rules, bots=["expert"] * 4), 20_000)["cards"].draw_effect
    assert effects["goal"] > effects["plain"] - 0.5


def test_learning_card_text_leaves_the_base_game_as_it_was(weights):
    schedule = Schedule(5, 2, 16, 1, 0.01, 0.01, 0.01, is_for_text=True)
    training = Training(schedule, [one.copy() for one in weights])
    for _ in range(schedule.steps):
        training.take_step([(WITH_GOALS, 4), (WITH_TEXT, 4)])
    for rules, is_same in ((DEFAULT, True), (load_rules("publisher"), True), (WITH_GOALS, False)):
        table, deciders = Table(rules, 4), [network_decider(one, rules, 4) for one in (weights, training.weights)]
        worths = [[(table.ask(one), judged(one.own)) for one in deciders] for _ in table.positions(games=2, every=3)]
        assert all(after == pytest.approx(before, abs=1e-5) for (_, before), (_, after) in worths) == is_same


def test_it_follows_a_plan_that_classic_does_not_see():
    job = job_of(rules_with({"hermit": 4}, {"hermit": {"text": HERMIT}}), bots=["expert", *["classic"] * 3])
    assert tables_of(job, 1000)["strategies"].win_rate["expert"] > 40


def test_a_prize_counts_for_less_if_it_needs_more_animals_to_survive():
    def size(when, animals):
        text = f"{when}, if you have at least {animals} animals, score 16 points."
        rules = rules_with({"new": 4}, {"new": {"text": text}})
        return prize_of(next(trait for trait in rules.traits if trait.name == "new").abilities[0]).size

    assert size("At the end of the game", 5) == pytest.approx(size("At the end of the game", 2) * 0.6**3)
    assert size("When feeding starts", 5) == size("When feeding starts", 2)
