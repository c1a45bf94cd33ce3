"""Numbers of games and of cards, as they are typed and told."""

import pytest

from evobalance.api.options import game_count
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.text.context import deck_size_caveat


@pytest.mark.parametrize("text", ["1.000", "100.000", "2.500"])
def test_a_point_before_three_digits_is_ambiguous(text, refusal):
    said = refusal(game_count, text)
    assert f"{text} is ambiguous" in said
    assert said.endswith(f"as {text.replace('.', '')}.")


@pytest.mark.parametrize("text", ["1.000.000", "1'000'000", "1\u202f000\u202f000", "1.000M", "1000000.0"])
def test_a_million_with_one_meaning(text):
    assert game_count(text) == 10**6


@pytest.mark.parametrize(
    ("players", "said"),
    [
        ((4,), "The deck has 112 cards, not the publisher’s 84. More"),
        ((6,), "6 players use two decks, so 224 cards are in play, not the publisher’s 168. More"),
        ((2, 5, 6), "The deck has 112 cards, not the publisher’s 84; 5 and 6 players use two decks, so 224 cards"),
    ],
)
def test_the_caveat_says_what_is_in_play(players, said):
    [caveat] = deck_size_caveat(load_rules("default", ["deck.swimming=36"]), players)
    assert caveat.startswith(said)
