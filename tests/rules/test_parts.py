"""Whole games with counters, choices and cards that move: they stay sound, keep secrets, and are counted fairly."""

import numpy as np
import pytest
from case_boards import ROOT, played
from positions_in_play import Table, change_what_is_hidden
from whole_state import check_state, position_of

from evobalance.config.limits import MAX_USES
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.reports.replay.text import case_lines
from evobalance.sim import vocabulary as v
from evobalance.sim.loop import Seats, play_on, write_deciders
from evobalance.sim.table import copy_game, start_game
from evobalance.sim.tally.counters import blank_tally
from evobalance.sim.tally.game import tally_game
from evobalance.stories.seen import UNSEEN, steps_seen_by
from evobalance.strategies.search.determinize import determinize

GALLERY = ROOT / "examples/gallery"
FILES = ("counters_and_time", "players_and_choices", "moving_cards", "turns_and_dice", "gains_and_endings", "game_text")
MOVING = f'rules = "{GALLERY.relative_to(ROOT)}/moving_cards.toml"\nphase = "feeding"\nbank = 1\n'


def table_of(name, players=3):
    return Table(load_rules(GALLERY / f"{name}.toml"), players)


def finished_games(table, count):
    seats, decider = Seats.new(), table.decider("random")
    write_deciders(seats.deciders, [decider] * table.players)
    table.game.counting = True
    for number in range(count):
        start_game(table.game, 3, number)
        assert play_on(table.game, seats, 100_000)
        yield table.game


@pytest.mark.parametrize("name", FILES)
def test_every_state_is_sound_and_a_copy_plays_on_alike(name):
    table, copy = table_of(name), table_of(name)
    seats, decider = Seats.new(), table.decider("random")
    write_deciders(seats.deciders, [decider] * 3)
    ends = set()
    for game in table.positions(1, every=25, bots=["random"]):
        check_state(game, table.rules, game.deck_size)
        copy_game(game, copy.game)
        assert play_on(copy.game, seats, 100_000)
        ends.add(repr(position_of(copy.game)[1:]))
    assert ends == {repr(position_of(table.game)[1:])}


@pytest.mark.parametrize("name", FILES)
def test_the_rules_are_stored_whole(name):
    rules = load_rules(GALLERY / f"{name}.toml")
    assert parse_rules(rules_text(rules)) == rules


def test_only_cards_from_the_shuffle_are_draws_and_no_card_is_played_more_often_than_it_came():
    table, games = table_of("moving_cards"), 12
    tally, put_back, taken_back = blank_tally(table.rules, 3, games), 0, 0
    for row, game in enumerate(finished_games(table, games)):
        tally_game(game, tally, row)
        put_back, taken_back = put_back + game.put_back, taken_back + game.taken_back
        left, news = np.array([card.copies for card in table.rules.cards], float), np.zeros(tally.surprise.shape[2:])
        for place, draw in enumerate(game.deck[: game.drawn]):
            if not (game.put_back and game.is_put_back[place]):
                news[draw.player] += 0 if draw.is_birth else np.eye(len(left))[draw.card] - left / left.sum()
                left[draw.card] -= 1
        np.testing.assert_allclose(tally.surprise[:, row].sum(axis=0), news, atol=1e-4)
    assert put_back > 0 < taken_back
    copies = np.outer(np.bincount(tally.batch), [card.copies for card in table.rules.cards])
    assert (copies - tally.cards["undrawn"] >= tally.cards["animals"] + tally.card_uses.sum(axis=2)).all()


def _hidden_cards(game):
    places = [
        *game.animals[: game.animal_count],
        *game.pieces[: game.piece_count],
        *game.discarded[: game.discard_count],
    ]
    return [place.card for place in places], game.deck["card"][game.drawn : game.deck_size].tolist()


@pytest.mark.parametrize(
    ("name", "changes", "place"),
    [("moving_cards", {}, "under"), ("gains_and_endings", {"deck.migration": 40}, "taker")],
)
def test_a_guess_does_not_depend_on_the_cards_that_could_come_back(name, changes, place):
    table, one, other = (Table(load_rules(GALLERY / f"{name}.toml", changes), 3) for _ in range(3))
    rng, waiting = np.random.default_rng(1), 0
    for game in table.positions(1, every=15, bots=["random"]):
        for guess in (one, other):
            guess.take_position(table)
        change_what_is_hidden(other.game, rng)
        for guess in (one, other):
            determinize(guess.game, np.zeros(100, np.int16), 5, 0)
        assert _hidden_cards(one.game) == _hidden_cards(other.game)
        waiting += any(
            entry[place] != v.NOBODY and entry.player != game.to_move for entry in game.discarded[: game.discard_count]
        )
    assert waiting > 0


@pytest.mark.parametrize(
    ("player", "steps"),
    [
        ('discarded = ["piracy"], animals.A.traits = ["atavism"]', '"feed A", "choose piracy"'),
        ('hand = ["piracy"], animals.A.traits = ["egg_laying"]', '"feed A", "use egg_laying A", "choose piracy"'),
        ('hand = ["piracy"], animals.A.traits = ["barter"]', '"use barter A P2", "choose piracy"'),
    ],
)
def test_a_card_that_moves_unseen_is_not_told_to_the_others(player, steps):
    _, story = played(f"{MOVING}player = [{{ {player} }}, {{}}, {{}}]\nsteps = [{steps}]")
    own, third = (steps_seen_by(seat, story["steps"], story["start"], ()) for seat in (1, 3))
    assert own[-1]["card"] == "piracy"
    assert third[-1]["card"] == UNSEEN
    assert "piracy" not in repr(third)


def _seen_by_the_second(players, steps, phase="feeding"):
    _, story = played(f"""rules = "{GALLERY.relative_to(ROOT)}/gains_and_endings.toml"
        phase = "{phase}"
        player = [{players}]
        steps = [{steps}]""")
    return steps_seen_by(2, story["steps"], story["start"], ()), " ".join(case_lines(story | {"legal": ""}))


def test_to_play_no_trait_does_not_show_whether_there_was_one_to_play():
    players = '{{ discarded = ["{}"], animals.A.traits = ["throwback"] }}, {{}}'
    steps = '"use throwback A A", "choose nothing"'
    unable, able = (_seen_by_the_second(players.format(card), steps) for card in ("symbiosis", "running"))
    assert unable == able
    assert "Player 1 chooses nothing." in able[1]


def test_a_card_that_is_passed_is_seen_by_its_taker_only_once_all_have_chosen():
    players = '{ hand = ["migration", "piracy"], animals.A = {} }, { hand = ["running"] }, { hand = ["mimicry"] }'
    steps = '"trait migration A from migration", "choose piracy", "choose running", "choose mimicry"'
    seen, told = _seen_by_the_second(players, steps, "development")
    assert ["piracy" in repr(step) for step in seen] == [False, False, False, True]
    assert "mimicry" not in repr(seen)
    assert "Player 3 passes Mimicry to Player 1." in told


def test_a_story_says_that_tiebreak_points_decided():
    players = '{ animals.A = { traits = ["seniority"], food = 1 } }, { animals.B = { traits = ["running"], food = 1 } }'
    assert "breaking the tie by more tiebreak points" in _seen_by_the_second(players, '"pass", "pass"')[1]


def test_a_story_tells_counters_lasting_effects_and_choices():
    _, story = played("""phase = "feeding"
        set.deck.x = 4
        set.traits.x.text = '''When this animal is attacked, put 2 scar counters on the attacker.
            When this animal is attacked, the attacker cannot graze for 2 rounds.
            When this animal is attacked, the attacker loses a trait of its owner's choice.'''
        player = [{ animals.W.traits = ["carnivorous", "running"] }, { animals.B.traits = ["x"] }]
        steps = ["attack W B", "choose running"]""")
    told = " ".join(case_lines(story | {"legal": ""}))
    for words in (
        "W gets 2 scar counters.",
        "W cannot graze for 2 rounds.",
        "Player 1 chooses Running. W loses Running.",
    ):
        assert words in told
    assert "W: 2 of 2 food, cannot graze, 2 scar counters, Carnivorous" in told


@pytest.mark.parametrize(
    ("count", "points"),
    [
        ("red token of this animal", 1),
        ("blue token of this animal", 2),
        ("different trait in play that you have", 4),
        ("shared trait on opponents' animals", 2),
        ("animal that has a symbiont on the table", 1),
        ("animal that has no host on the table", 2),
        ("animal that is a host of this animal on the table", 1),
        ("pip on two dice", 7),
    ],
)
def test_a_count_comes_to_what_is_on_the_table(count, points):
    board, _ = played(f"""phase = "feeding"
        bank = 1
        dice = [3, 4]
        set.deck.x = 4
        set.traits.x.text = "When this animal takes a red token, score 1 point for each {count}."
        steps = [{{ P1.score = 11 }}, "feed A"]
        [[player]]
        animals = {{ A = {{ traits = ["x", "parasite", "running"], food = 2 }}, B.traits = ["running"] }}
        links = ["symbiosis A B"]
        [[player]]
        animals.C.traits = ["running", "grazing", "parasite"]""")
    assert board.game.players[0].score == 11 + points


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("this animal loses the newest trait", '{ A.traits = ["x", "running"] }'),
        ("discard all other traits to score 9 points", '{ A.traits = ["x"], P1.score = 12 }'),
        ("shuffle 1 card into the deck", '"choose piracy", { deck = 2, P1.hand = 0 }'),
    ],
)
def test_a_card_goes_where_an_action_sends_it(body, steps):
    _, story = played(f"""phase = "feeding"
        deck = ["swimming"]
        dice = [1]
        set.deck.x = 4
        set.traits.x.text = "As a main action, {body}."
        player = [{{ hand = ["piracy"], animals.A.traits = ["x", "running", "grazing"] }}, {{}}]
        steps = ["use x A", {steps}]""")
    assert story["steps"][0]["action"] == "use"


@pytest.mark.parametrize(("deck", "replays", "cap"), [(0, MAX_USES, v.USES_CAP), (480, 8, v.RETURNS_CAP)])
def test_a_card_that_always_comes_back_ends_at_a_cap_that_is_reported(deck, replays, cap):
    board, _ = played(
        f"deck = {['running'] * deck}\n"
        """set.deck.x = 4
        set.traits.x.text = "When this card is played, score 1 point and return this card to your hand."
        player = [{ hand = ["x"], animals.A = {} }, {}]
        steps = ["trait x A from x", "pass"]"""
    )
    plays = 0
    while board.game.players[0].hand_size:
        board.make(board.by_reading()[board.notation.read("trait x A from x", 0)])
        plays += 1
    assert plays == replays
    assert board.game.capped[cap] == 1 << board.notation.trait("x")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game.text": "This animal cannot be attacked."}, 'has no "this animal"'),
        ({"game.text": "When this card is played, draw 1 card."}, "on no card"),
        ({"game.text": "When feeding starts, an animal dies."}, "who chooses"),
        (
            {"traits.running.text": "At the end of the game, score 1 point for each age counter on this card."},
            "no sentence puts",
        ),
        ({"traits.running.text": "This animal counts as having Cooperation."}, "only from its own card"),
        ({"traits.running.text": "As a development action, draw 1 card."}, "without end"),
        ({"traits.running.text": "As a defence, if two dice show at least 13, stop the attack."}, "2 to 12"),
        (
            {"traits.running.text": "As a defence, if a die shows 6, draw 1 card for each pip on two dice."},
            "rolls once",
        ),
        ({"traits.running.text": "When an opponent plays a card, that animal dies."}, "about a player"),
        (
            {"traits.running.text": "When this animal dies, take another turn of development."},
            "needs a turn",
        ),
        ({"traits.running.text": "When another animal dies, this animal comes back into play."}, "has just died"),
        ({"traits.running.text": "When feeding ends, this animal gains a new Symbiosis card."}, "on one animal"),
        ({"traits.running.text": "When feeding ends, score 1 point for each surplus token."}, "beyond its need"),
        ({"game.text": "Each animal with the most traits and with Running cannot eat."}, "after all else"),
        (
            {"traits.running.text": "As a defence, put 1 card under an animal chosen by the attacker's owner."},
            "the card is yours",
        ),
    ],
)
def test_text_that_could_not_work_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        load_rules("default", changes)
