"""What the game's own text does before the first move is recorded, told, written as a case, and played."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
import tomli_w

from evobalance.cases.checking import check_case
from evobalance.cases.reading import RulesShelf
from evobalance.cases.writing import case_text
from evobalance.config.rulesets.document import rules_document
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.replay.stepper import for_script
from evobalance.reports.replay.text import story_lines
from evobalance.running.retelling import retell
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy
from evobalance.studio.match import YOU, Match, Record

# Each effect, with words of its story, and with Player 1's animals and cards at the first move.
OPENINGS = {
    "you get 1 new animal": ("Player 2 gets a new animal, B (", 1, 6),
    "draw 2 cards": ("Player 2 draws ", 0, 8),
    "collect 2 seed counters": ("2 seed counters", 0, 6),
    "draw 1 card for each pip on a die, up to 1": ("The die shows ", 0, 7),
    "you may discard 1 card to get 1 new animal": ("", 0, 6),
}


def rules_with(effect, **more):
    text = f"When the round starts, if this is the first round, {effect}."
    return load_rules("default", {"game.text": text, "game.rounds": 2, **more})


@pytest.mark.parametrize("is_food_early", [False, True])
@pytest.mark.parametrize("effect", OPENINGS)
def test_it_is_told_and_its_case_passes(effect, is_food_early):
    rules = rules_with(effect, **{"switches.food_before_development": is_food_early})
    job = Job(rules, 2, (load_strategy("random", rules, 2),), 0)
    story = retell(job, 0, np.zeros(1, np.uint8), 5000).story
    words, animals, cards = OPENINGS[effect]
    assert words in "\n".join(story_lines(story)).partition("Round 1:")[0]
    assert words in " ".join(for_script(story)["frames"][0]["lines"])
    assert [len(hand) for hand in story["opening"]["hands"]] == [6, 6]
    assert (len(story["start"]["animals"]), len(story["start"]["players"]["1"]["hand"])) == (2 * animals, cards)
    [case] = tomllib.loads(case_text(story, rules))["case"]
    assert check_case(case, RulesShelf(Path()))[0] == ""


def match_with(effect):
    return Match(Record(rules=tomli_w.dumps(rules_document(rules_with(effect))), seats=[YOU, "expert"], seed=0))


@pytest.mark.parametrize("effect", OPENINGS)
def test_it_is_played_to_the_end_in_the_studio(effect):
    match = match_with(effect)
    while not match.is_over:
        match.play(match.to_json()["moves"][0]["move"])
    assert sum(match.to_json()["story"]["wins"]) == 1


def test_the_studio_shows_only_your_own_cards_of_it():
    match = match_with("draw 2 cards and get 1 new animal")
    told = " ".join(match.to_json()["story"]["frames"][0]["lines"])
    assert "You get a new animal, A (" in told
    assert "Player 2 draws 2 cards. Player 2 gets a new animal, B." in told
