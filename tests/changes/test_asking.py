"""What --vary and --allow take, and what is refused before a game is played."""

from pathlib import Path

import pytest
from result_checks import invoke

from evobalance.api.ranges import as_typed, read_factors


@pytest.mark.parametrize(
    ("given", "key", "values"),
    [
        (["traits.Fat Tissue.Points = 3, 01,1,"], "traits.fat_tissue.points", ("1", "3")),
        ("deck.fat_tissue/grazing=0,4 .. 6", "deck.grazing/fat_tissue", ("0", "4", "5", "6")),
        (["food.4=2d6+2,7"], "food.4", ("2d6+2", "7")),
        (["traits.running.excludes=[piracy,mimicry],false"], "traits.running.excludes", ("[piracy,mimicry]", "false")),
        ({"game.refill": range(2, 5)}, "game.refill", ("2", "3", "4")),
        ({"game.refill": (2, 5)}, "game.refill", ("2", "5")),
        ({"switches.carnivores_take_red": [False, True]}, "switches.carnivores_take_red", ("false", "true")),
    ],
)
def test_values_as_people_give_them(given, key, values):
    [factor] = read_factors(as_typed(given), "--vary")
    assert (factor.key, factor.values) == (key, values)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare default", "Name the baseline and"),
        ("compare default publsher", 'Did you mean "publisher"'),
        ("compare default publisher --no-tune --tune-games 5", "not both"),
        ("compare default publisher --tune-games lots", "--tune-games must be a whole number"),
        ("sweep --vary deck.swimming", "must be KEY=V1,V2"),
        ("sweep --vary deck.swimming=8..2", "a range runs upwards"),
        ("sweep --vary deck.swimming=2-8", "a range is two whole numbers"),
        ("sweep --vary deck.swimming=2 --vary deck.Swimming=3", "names deck.swimming twice"),
        ("sweep --vary deck.swimming=0..10 --vary deck.piracy=0..9", "110 settings is past the limit of 100"),
        ("sweep --vary traits.runing.points=1,2", "--vary traits.runing.points=1: traits.runing: unknown trait"),
        ("sweep --vary traits.running.escape_on=5..7", "escape_on=7"),
        ("sweep --vary game.hand_size=6,40", "hand_size=40"),
        ("rebalance --allow traits.running.pints=0..3", 'Did you mean "points"'),
        ("rebalance --allow traits.running.points=-1..3", "a range is two whole numbers from 0"),
        ("rebalance --allow traits.running.points=1..1", "nothing to change"),
        ("rebalance --minimize seatgap", 'Did you mean "seat_gap"'),
        ("rebalance --max-changes 0", "--max-changes must be a whole number from 1"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(tmp_path, monkeypatch, command, message):
    monkeypatch.chdir(tmp_path)
    answer = invoke(*command.split())
    assert (answer.exit_code, list(Path().iterdir())) == (2, [])
    assert message in answer.stderr
