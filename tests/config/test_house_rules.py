"""House rules in files and changes: how they are read, laid over each other, written and told."""

import pytest

from evobalance.config.rulesets.in_play import in_play
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.config.rulesets.toml_writer import changes_text, rules_text
from evobalance.reports.text.context import changes_in_words, deck_size_caveat

DEFAULT = load_rules("default")
ALL = {
    "game.hand_size": [5, 6, 7],
    "game.hand_limit": 7,
    "game.cards_per_round": 5,
    "game.traits_per_animal": 0,
    "game.animal_limit": 3,
    "game.round_points": 1,
    "game.rounds": 4,
    "game.decks": 2,
    "game.cards_in_play.3": 120,
    "game.first_player": "Last Place",
    "switches.food_before_development": True,
}


def test_they_are_printed_and_read_back(save):
    rules = load_rules("default", ALL)
    assert load_rules(save("all.toml", rules_text(rules))) == rules


def test_false_removes_them_and_leaves_no_trace_in_the_text(save, tmp_path):
    house = save("all.toml", rules_text(load_rules("default", ALL)))
    removed = dict.fromkeys((key.removesuffix(".3") for key in ALL), False) | {"game.hand_size": 6}
    assert rules_text(load_rules(house, removed)) == rules_text(DEFAULT)
    assert load_rules(save("less.toml", changes_text(house, removed, tmp_path))) == DEFAULT
    assert not any(key.split(".")[1] in rules_text(DEFAULT) for key in ALL.keys() - {"game.hand_size"})


@pytest.mark.parametrize("typed", ["[6, 6, 7, 7]", "[6,6,7]", "6,6,7"])
def test_the_last_hand_size_serves_the_later_seats(typed):
    rules = load_rules("default", [f"game.hand_size={typed}"])
    assert (rules.hand_sizes(2), rules.hand_sizes(5)) == ((6, 6), (6, 6, 7, 7, 7))
    assert load_rules("default", ["game.hand_size=[6, 6]"]) == DEFAULT


def test_a_table_by_players_changes_only_the_sizes_that_it_names(variant):
    rules = variant(
        "[game]\ndecks = { 4 = 2, 5 = 1 }\ncards_in_play = 70", ["game.decks.3=3", "game.cards_in_play.2=50"]
    )
    assert [rules.decks_for(players) for players in (2, 3, 4, 5, 6)] == [1, 3, 2, 1, 2]
    assert [rules.cards_used(players) for players in (2, 3, 4)] == [50, 70, 70]


def test_a_table_does_not_notice_the_rules_of_others():
    rules = load_rules("default", ["game.cards_in_play.2=50", "game.decks.4=1", "game.hand_size=[6,6,6,6,7]"])
    assert [in_play(rules, players) == in_play(DEFAULT, players) for players in (2, 4, 5)] == [False, True, False]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("game.hand_limit=0", "game.hand_limit: must be a whole number from 1 to 99, not 0."),
        ("game.rounds=true", "game.rounds: must be a whole number"),
        ("game.hand_size=[]", "one for each seat"),
        ("game.hand_size=[6, 0]", "one for each seat"),
        ("game.hand_size=[1,2,3,4,5,6,7,8,9]", "a list of up to 8"),
        ("game.decks.9=2", "must name numbers of players from 2 to 8"),
        ("game.decks=[1, 2]", "or a table of them by players"),
        ("game.first_player=last", "must be one of left, last_place"),
        ("game.cards_in_play=100", "84 cards are too few to use 100 with 4 players. Lower it, or raise game.decks."),
        ("game.cards_in_play=20", "game.cards_in_play: 20 cards are too few to deal 6 each to 4 players. Raise it"),
        ("game.hand_size=[6, 30]", "too few to deal 96 in all"),
        (
            "game.decks.4=6",
            "504 cards in play with 4 players (6 decks) are past the limit of 500. Remove cards, or lower",
        ),
    ],
)
def test_mistakes(refusal, change, said):
    assert said in refusal(lambda: check_table(load_rules("default", [change]), 4))


def test_they_are_told_in_words():
    told = changes_in_words(DEFAULT, load_rules("default", ALL))
    assert {
        "food is rolled before development",
        "hand size 6 → 5, 6, 7",
        "hand limit none → 7",
        "cards in play as usual → 120 with 3 players",
        "the player in last place starts",
    } < set(told)


def test_the_caveat_counts_the_cards_that_are_used():
    rules = load_rules("default", ["game.cards_in_play.2=50", "game.decks.4=2"])
    assert deck_size_caveat(rules, [3]) == []
    assert deck_size_caveat(rules, [2, 3])[0].startswith("2 players use 50 cards, not the publisher’s 84. Fewer")
    assert deck_size_caveat(rules, [4])[0].startswith("4 players use two decks, so 168 cards are in play, not the")


def test_written_changes_remove_the_sizes_that_a_change_removed(tmp_path):
    changes = ["game.decks=false", "game.decks.4=2"]
    (tmp_path / "rules.toml").write_text(changes_text("time_to_fly", changes, tmp_path))
    assert [load_rules(tmp_path / "rules.toml").decks_for(players) for players in (4, 5, 6)] == [2, 2, 2]
