"""Cards that set one another off without end stop the game with their names, and no other deck is stopped."""

import pytest
from case_boards import laid_out
from planted_games import OneByOne, job_of, rules_with
from random_rules import expansions
from result_checks import invoke

from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.sim.abilities.budget import MAX_WORK
from evobalance.sim.step import apply_move
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy

ECHO = "When an animal gets a token, each animal loses 1 food and each animal gets 1 blue token."
QUIET = "When this card is played, score 1 point."


def test_a_run_of_endless_rules_names_the_cards_that_do_it(tmp_path):
    traits = {"echo": {"text": ECHO, "stackable": True}, "quiet": {"text": QUIET}}
    (file := tmp_path / "echo.toml").write_text(rules_text(rules_with({"echo": 99, "quiet": 20}, traits)))
    words = ("--players", 8, "--strategy", "random", "--games", 1, "--out", tmp_path / "run")
    answer = invoke("run", "--rules", file, *words)
    assert answer.exit_code == 2
    assert "A game of 8 players was stopped" in answer.stderr
    assert "The busiest cards are those with Echo. Give" in answer.stderr


def nearly_spent():
    """Player 1 is to feed, with a choice of animals. Whatever follows a token is one step too many."""
    player = {"animals": {"A": {"traits": ["echo"]}, "B": {"traits": ["running"]}}}
    changes = {"traits.echo.text": ECHO, "deck.echo": 4}
    _, board = laid_out({"set": changes, "phase": "feeding", "bank": 3, "player": [player, {}]})
    board.game.work = MAX_WORK
    return board


def test_a_single_move_is_stopped():
    board = nearly_spent()
    with pytest.raises(InputError, match="those with Echo"):
        apply_move(board.game, board.notation.read("feed A", 0))


def test_the_playouts_of_a_search_are_stopped():
    board = nearly_spent()
    searcher = make_decider(load_strategy("search", board.rules, 2), board.rules, 2)
    board.legal_moves()
    with pytest.raises(InputError, match="those with Echo"):
        searcher.function(board.game, searcher.own)


def most_work(rules, players, games):
    table, most, has_reached_cap = OneByOne(job_of(rules, players=players)), 0, False
    for number in range(games):
        table.start(number)
        most, has_reached_cap = max(most, table.finish().work), has_reached_cap or table.game.has_reached_cap
    return most, has_reached_cap


def test_the_base_game_is_charged_nothing():
    assert most_work(load_rules("default"), 4, 5) == (0, False)


@pytest.mark.parametrize("players", [2, 8])
def test_the_largest_decks_of_the_expansions_stay_far_within_the_budget(players):
    for rules in expansions():
        decks = 500 // sum(card.copies for card in rules.cards)
        most, has_reached_cap = most_work(load_rules(rules, {"game.decks": decks, f"food.{players}": 99}), players, 3)
        assert 0 < most < MAX_WORK / 1000
        assert not has_reached_cap


def test_a_loop_in_an_ordinary_deck_is_played_to_its_end():
    texts = {
        "gall": {"text": "When this animal gets a blue token, score 1 point."},
        "cud": {"text": "As a free action, spend 1 food to give one of your animals 1 blue token."},
    }
    most, has_reached_cap = most_work(rules_with({"gall": 8, "cud": 8}, texts), 8, 200)
    assert has_reached_cap
    assert most < MAX_WORK / 50
