"""How far "the most", "all" and "the last round" reach."""

import pytest
from case_boards import played

from evobalance.config.card_text.reading import read_strictly
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError

# Player 2's C has the most traits of all. Alone, the animals are worth 5 and 6 points.
TABLE = """phase = "feeding"
steps = ["pass", "pass"]
player = [
  { animals.A = { traits = ["running"], food = 1 }, animals.B.food = 1 },
  { animals.C = { traits = ["running", "swimming"], food = 1 }, animals.D.food = 1, hand = ["piracy"] },
]"""


@pytest.mark.parametrize(
    ("text", "gains"),
    [
        ("At the end of the game, if you have an animal with the most traits, score 3 points.", [0, 3]),
        ("At the end of the game, score 3 points for each of your animals that has the most traits.", [0, 3]),
        ("At the end of the game, if you have an animal with the most traits among them, score 3 points.", [3, 3]),
        ("At the end of the game, if an opponent has an animal with the most traits, score 3 points.", [3, 0]),
        ("At the end of the game, if an opponent has the fewest cards in hand, score 3 points.", [0, 3]),
        ("When one of your animals with the most traits survives extinction, score 3 points.", [0, 3]),
        ("Each of your animals with the most traits scores 3 points more.", [3, 3]),
        ("Each of your animals with the most traits on the whole table scores 3 points more.", [0, 3]),
        ("In the last round, each animal with Swimming scores 3 points more.", [0, 3]),
        ("At the end of the game, if this is the last round, score 3 points.", [3, 3]),
    ],
)
def test_who_is_paid(text, gains):
    board, _ = played(f'set.game.text = "{text}"\n{TABLE}')
    assert [board.game.players[seat].score for seat in (0, 1)] == [5 + gains[0], 6 + gains[1]]


@pytest.mark.parametrize("start", ["In the last round", "If this is the last round"])
def test_a_condition_that_always_holds_is_played(start):
    board, _ = played(f'set.traits.swimming.text = "{start}, this animal scores 3 points more."\n{TABLE}')
    assert board.game.players[1].score == 9


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Unless this is the last round, this animal scores 3 points more.", "ends in its last round"),
        ("If this is not the last round, this animal scores 3 points more.", "ends in its last round"),
        ("In the last round, draw 1 card more at each deal.", "no cards are dealt"),
        ("When the round ends, if this animal is unfed, draw 1 card.", "all food has been cleared"),
    ],
)
def test_a_refusal_gives_a_true_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        load_rules("default", {"traits.swimming.text": text})


def test_among_them_needs_a_group():
    sentence = "When feeding starts, if this animal has the most traits among them, draw 1 card"
    assert "name a group" in read_strictly(sentence, names_of(load_rules("default"))).problem


@pytest.mark.parametrize(("amount", "left"), [("all", 0), ("98", 102)])
def test_all_is_the_whole_bank(amount, left):
    board, _ = played(f"""phase = "feeding"
        bank = 200
        set.traits.swimming.text = "Once a game, as a free action, remove {amount} red tokens from the bank."
        steps = ["use swimming A"]
        player = [{{ animals.A.traits = ["swimming"] }}, {{ animals.B = {{}} }}]""")
    assert board.game.bank == left


def test_a_leftover_token_serves_one_card():
    text = "When feeding ends, if the bank is not empty, remove 1 red token from the bank and score 3 points."
    board, _ = played(f"""phase = "feeding"
        bank = 1
        set.traits.swimming.text = "{text}"
        steps = ["pass", "pass"]
        [[player]]
        animals.A = {{ traits = ["swimming"], food = 1 }}
        [[player]]
        animals.B = {{ traits = ["swimming"], food = 1 }}""")
    assert [board.game.players[seat].score for seat in (0, 1)] == [6, 3]


def test_all_is_all_of_an_animals_food():
    board, _ = played("""phase = "feeding"
        bank = 1
        set.traits.parasite.extra_food = 99
        set.traits.swimming.text = "Once a game, as a free action, this animal loses all its food."
        steps = ["use swimming A"]
        player = [{ animals.A = { traits = ["swimming", "parasite"], food = 100 } }, { animals.B = {} }]""")
    assert board.game.animals[0].food == 0
