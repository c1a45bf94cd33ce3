"""A person's game against bots."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from case_boards import played
from positions_in_play import change_what_is_hidden
from result_checks import invoke

from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.sim.abilities.budget import MAX_WORK
from evobalance.stories.story import unfold
from evobalance.studio.match import YOU, Match, Record
from evobalance.studio.moves import move_json
from evobalance.studio.review import costly_moves
from evobalance.studio.situation import Situation
from evobalance.studio.telling import told_to

GALLERY = Path(__file__).parents[2] / "examples" / "gallery"
DECKS = (
    "ideas",
    "first_cards",
    "counters_and_time",
    "players_and_choices",
    "moving_cards",
    "turns_and_dice",
    "gains_and_endings",
    "game_text",
)
ORDERED = {"switches.owner_orders_tokens": True, "game.hand_limit": 3}


def new_match(rules, seed):
    return Match(Record(rules=rules_text(rules), seats=["expert", YOU, "predator"], seed=seed))


def views(match, seed):
    """What the page is sent before each of the person's moves, which are chosen by lot."""
    lots = random.Random(seed)
    while not match.is_over:
        yield (view := match.to_json())
        match.play(lots.choice(view["moves"])["move"])


@pytest.mark.parametrize(
    ("source", "changes"),
    [("time_to_fly", {}), ("gift_cards", ORDERED), *((GALLERY / f"{deck}.toml", {}) for deck in DECKS)],
)
def test_each_choice_has_words_of_its_own_and_no_forced_move_is_asked(source, changes):
    for seed in range(3):
        for view in views(new_match(load_rules(source, changes), seed), seed):
            words = [move["words"] for move in view["moves"]]
            assert len(set(words)) == len(words) > 1, view["moves"]
            assert view["question"]["words"]
            assert all(len(set(path)) == len(path) for move in view["moves"] for path in move["clicks"])


def test_the_page_is_sent_no_card_that_the_seat_cannot_see():
    """Each card is named for itself, so that any mention of one shows."""
    names = [f"secret_{letter}x" for letter in "abcdefghijklmnopqrstuvwxyz"]
    changes = {f"deck.{card.name}": 0 for card in load_rules("default").cards} | {"game.hand_limit": 2}
    for name in names:
        changes |= {f"deck.{name}": 1, f"traits.{name}.text": "When this card is played, draw a card."}
    for seed in range(5):
        match = new_match(load_rules("default", changes), seed)
        for view in views(match, seed):
            story = match.story()
            tables = [story["start"], *(after for *_, after in unfold(story))]
            known = {card for table in tables for card in table["players"]["2"]["hand"]}
            known |= {step["trait"] for step in story["steps"] if step["action"] == "trait"}
            shown = {key: value for key, value in view["story"].items() if key not in ("labels", "texts", "faces")}
            sent = json.dumps(view | {"story": shown}).lower().replace("secret ", "secret_")
            assert {name for name in names if name in sent} == known
            assert "chances" not in sent
            assert "seed" not in sent


def test_the_hint_does_not_depend_on_hidden_cards():
    rules = load_rules("time_to_fly")
    for seed in range(6):
        one, other = new_match(rules, seed), new_match(rules, seed)
        change_what_is_hidden(other._game, np.random.default_rng(seed))
        assert one.hint() == other.hint()


def test_a_hint_stays_the_same_and_the_review_never_blames_it():
    match = new_match(load_rules("default", {"game.rounds": 2}), 0)
    while not match.is_over:
        [hint] = {match.hint() for _ in range(3)}
        match.play(hint)
    again = Match(match.record.model_copy(deep=True))
    assert [again.hint() for _ in again.replay()] == match.record.moves
    assert costly_moves(match.record) == []


def asked(position):
    board, _ = played(f'rules = "time_to_fly"\nphase = "feeding"\nbank = 3\n{position}')
    moves = [move_json(board, move) for move in board.legal_moves()]
    return Situation(board).question(), {move["words"]: move for move in moves}


def attacked(*traits):
    return asked(f"""steps = ["attack C A"]
        [[player]]
        animals.C.traits = ["carnivorous"]
        [[player]]
        animals = {{ A.traits = {list(traits)}, B = {{}} }}""")


def test_every_answer_to_an_attack_is_a_button_that_says_what_follows():
    question, moves = attacked("mimicry", "running", "tail_loss")
    assert question["words"] == "Player 1's C attacks your A. Choose your answer."
    assert all([] in move["clicks"] for move in moves.values())
    assert "On 4 or more (3 in 6) A gets away" in moves["Run"]["follows"]
    assert "B is eaten" in moves["Turn the attack to B"]["follows"]
    assert moves["Drop Running"]["follows"] == "A survives. Player 1's C gets 1 blue token."
    assert attacked("shell")[1]["Do not use Shell"]["follows"] == "A is eaten."


def test_ambush_names_its_victim_and_metamorphosis_says_that_it_discards():
    question, moves = asked("""steps = ["feed A"]
        player = [{ animals.A = {} }, { animals.C.traits = ["carnivorous", "ambush"] }]""")
    assert question["victims"] == ["A"]
    assert list(moves) == ["Use Ambush of C to attack Player 1's A", "Do not use Ambush"]
    _, moves = asked('steps = []\nplayer = [{ animals.A.traits = ["metamorphosis", "mimicry"] }, {}]')
    assert moves["Use Metamorphosis of A, discarding Mimicry"]["needs_button"]


def test_only_your_own_anglerfish_is_shown():
    rules = rules_text(load_rules("time_to_fly", {"deck.anglerfish": 40}))
    match = Match(Record(rules=rules, seats=[YOU, "swarm"], seed=0, card="anglerfish"))
    match.play("animal from anglerfish")
    assert match.to_json()["story"]["face_down"] == {"A": ["anglerfish"]}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Player 2 passes, keeping 1 card.", "You pass, keeping 1 card."),
        ("Player 1's C attacks Player 2's A. Player 2 draws 1 card.", "Player 1's C attacks your A. You draw 1 card."),
        ("Points: Player 1 has 3 and Player 2 has 4.", "Points: Player 1 has 3 and you have 4."),
        ("Player 1 takes 1 card from Player 2.", "Player 1 takes 1 card from you."),
    ],
)
def test_the_story_is_told_to_the_person(line, told):
    assert told_to(2, [{"lines": [line]}]) == [{"lines": [told]}]


def test_a_game_starts_with_the_chosen_card_can_be_undone_and_outlasts_a_restart(start):
    studio = start()
    first = studio.post("deal", bots=["expert", "swarm"], card="mimicry", seed=4)["game"]
    assert "mimicry" in first["story"]["start"]["players"][str(first["seat"])]["hand"]
    hint = studio.post("hint", position=first["position"])["move"]
    second = studio.post("move", position=first["position"], move=hint)["game"]
    assert "moved on" in studio.post("move", 409, position=first["position"], move=hint)["error"]
    assert "not open" in studio.post("move", 400, position=second["position"], move="attack A B")["error"]
    assert start().get("game")["game"] == second
    assert studio.post("undo", position=second["position"])["game"] == first


def test_an_old_tab_neither_plays_in_a_newer_game_nor_deals_over_it(start):
    studio = start()
    old = studio.post("deal", bots=["expert"], seed=0)["game"]
    new = studio.post("deal", bots=["expert"], seed=2, position=old["position"])["game"]
    for route in ("move", "undo", "hint", "deal"):
        studio.post(route, 409, position=old["position"], move="pass", bots=["expert"])
    assert studio.get("game")["game"] == new


@pytest.mark.parametrize("source", ["time_to_fly", GALLERY / "ideas.toml"])
def test_a_stored_game_stays_the_same_when_the_bots_play_otherwise(source):
    match = new_match(load_rules(source), 0)
    assert list(views(match, 0))
    others = Match(match.record.model_copy(update={"seats": ["swarm", YOU, "swarm"]}, deep=True))
    assert others.story()["steps"] == match.story()["steps"]


def test_a_stored_game_that_cannot_be_followed_opens_as_far_as_it_goes(start):
    studio = start()
    game = studio.post("deal", bots=["expert"], seed=0)["game"]
    game = studio.post("move", position=game["position"], move="pass")["game"]
    file = studio.workshop.folder / "game.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"moves": ["pass", "attack Y Z"], "steps": []}))
    resumed = start().get("game")
    assert (resumed["game"], "1 of your 2 moves" in resumed["notice"]) == (game, True)


def test_a_move_that_makes_too_much_work_leaves_the_game_as_it_was():
    changes = {f"deck.{card.name}": 0 for card in load_rules("default").cards}
    changes |= {"deck.spark": 60, "traits.spark.text": "When this card is played, draw a card."}
    match = new_match(load_rules("default", changes), 0)
    match.play("animal from spark")
    view = match.to_json()
    move = next(move["move"] for move in view["moves"] if move["move"].startswith("trait"))
    match._game.work = MAX_WORK
    with pytest.raises(InputError, match=r"(?i)spark"):
        match.play(move)
    assert match.to_json() == view


def test_while_the_engine_compiles_it_says_so(start):
    studio = start()
    studio.workshop.warming.ready = []
    assert "being compiled" in studio.post("deal", 503, bots=["expert"])["error"]


def test_a_finished_game_has_its_curve_its_worst_moves_and_a_case_file(start):
    studio = start()
    studio.save(kind="rule", key="game.rounds", value="2")
    studio.save(kind="card", label="Legacy", text="When this animal dies, draw 2 cards.", copies="20")
    game = studio.post("deal", bots=["expert"], seed=0)["game"]
    studio.post("review", 400, position=game["position"])
    while not game["is_over"]:
        game = studio.post("move", position=game["position"], move="pass")["game"]
    assert game["story"]["chances"][-1] == [0, 100]
    review = studio.post("review", position=game["position"])
    assert review["costly"][0]["played"].startswith("Pass")
    Path("design.toml").unlink()
    Path("game.toml").write_text(review["case"], encoding="utf-8")
    assert invoke("check", "game.toml").exit_code == 0
