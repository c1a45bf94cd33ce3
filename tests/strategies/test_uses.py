"""Bots and the abilities of card text: each takes a free gain, and declines a pure loss."""

import pytest
from case_boards import laid_out
from planted_games import job_of, rules_with, tables_of

from evobalance.cases.playing import play_case
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.built_in import BUILT_IN_NAMES
from evobalance.strategies.files.loading import load_strategy

BOTS = [name for name in BUILT_IN_NAMES if name not in ("random", "search", "master")]
ATTACK = {"steps": ["attack Z A"], "to_move": 2, "bank": 3}  # so that A would live to be fed
CHOICES = [
    ("Once a round, as a free action, score 1 point.", {}, "use new A"),
    ("Once a round, as a free action, draw a card.", {}, "use new A"),
    ("Once a round, as a main action, it gets 2 blue tokens and you score 1 point.", {}, "use new A"),
    ("Once a round, as a free action, each opponent discards a card.", {}, "use new A"),
    ("Once a round, as a free action, lose 1 point.", {}, "pass"),
    ("Once a round, as a free action, each opponent draws a card.", {}, "pass"),
    ("Once a round, as a main action, this animal is poisoned.", {}, "pass"),
    ("Once a round, as a main action, lose 1 point.", {"bank": 1}, "feed A"),
    ("Once a round, as a free action, an animal is poisoned.", {}, "use new A Z"),
    ("Once a round, as a free action, an animal gets 1 blue token.", {}, "use new A A"),
    ("When this animal is attacked, you may discard a card to stop the attack.", ATTACK, "use new A piracy"),
    ("As a defence, you may stop the attack.", ATTACK, "use new A"),
    ("When this animal is attacked, you may discard a card.", ATTACK, "decline"),
    ("When this animal is attacked, you may have the attacker get 1 blue token.", ATTACK, "decline"),
]


MISSED = "When this animal is attacked, you may discard a card to stop the attack."
CASES = [
    pytest.param(text, position, best, [bot for bot in BOTS if (bot, text) != ("rival", MISSED)], id=text)
    for text, position, best in CHOICES
]
KEEPS_THE_CARD = pytest.mark.xfail(strict=True, reason="rival keeps the card, and loses the animal")
CASES.append(pytest.param(MISSED, ATTACK, "use new A piracy", ["rival"], id="rival's defence", marks=KEEPS_THE_CARD))


@pytest.mark.parametrize(("text", "position", "best", "bots"), CASES)
def test_every_bot_makes_the_plain_choice(text, position, best, bots):
    players = [
        {"hand": ["piracy"], "animals": {"A": {"traits": ["new"]}}},
        {"hand": ["running"], "animals": {"Z": {"traits": ["carnivorous"]}}},
    ]
    changes = {"deck.new": 4, "traits.new.text": text}
    case, board = laid_out(
        {"phase": "feeding", "deck": ["swimming"] * 9, "set": changes, "player": players, **position}
    )
    play_case(case, board, lambda: None)
    assert len(board.legal_moves()) > 1
    for bot in bots:
        decider = make_decider(load_strategy(bot, board.rules, 2), board.rules, 2)
        assert board.notation.write(decider.function(board.game, decider.own)) == best, bot


@pytest.mark.parametrize("bot", ["generalist", "expert"])
def test_a_good_text_is_played_more_than_a_blank_and_a_bad_one_less(bot):
    texts = {"good": "When this card is played, score 3 points.", "bad": "When the food is rolled, it is poisoned."}
    traits = {name: {"text": text} for name, text in texts.items()} | {"blank": {"points": 1}}
    rates = tables_of(job_of(rules_with(dict.fromkeys(traits, 4), traits), bots=[bot]), 600)["traits"].play_rate
    assert rates["good"] > rates["blank"] + 10
    assert rates["bad"] < rates["blank"] / 2
