"""What valid files and changes mean."""

from dataclasses import replace
from pathlib import Path

import pytest

from evobalance.config.names import find_card, find_trait
from evobalance.config.rules import Dice
from evobalance.config.rulesets.difference import differences
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import changes_text, moved, rules_text

DEFAULT = load_rules("default")


def trait(rules, name):
    return rules.traits[find_trait(rules, name)]


def changed(rules):
    return [str(difference) for difference in differences(DEFAULT, rules)]


def test_a_file_changes_only_what_it_names(variant):
    rules = variant("game.refill = 5\nfood.4 = '2D6 + 3'\ndeck.piracy = 0\ntraits.parasite.extra_food = 1")
    assert changed(rules) == [
        "game.refill: 6 → 5",
        "food.4: 2d6+2 → 2d6+3",
        "deck.piracy: 4 → 0",
        "traits.parasite.extra_food: 2 → 1",
    ]
    assert trait(rules, "parasite").points == 2
    assert "piracy" not in [card.name for card in rules.cards]


def test_order_and_spelling_do_not_matter(variant):
    one = variant("[deck]\n'b/a' = 2\n'grazing/fat_tissue' = 1\n[traits.a]\n[traits.b]\nexcludes = ['a', 'running']")
    other = variant("[Traits.B]\nExcludes = 'Running, A'\n[Traits.A]\n[DECK]\n'Fat Tissue/Grazing' = 1\n'A / B' = 2")
    assert rules_text(one) == rules_text(other)


def test_extends_is_relative_to_the_file_that_says_it(save):
    save("base/deck.csv", "card,copies\nswimming,30")
    save("base/first.toml", 'extends = "Publisher"\ndeck = "deck.csv"\ngame.refill = 3\ngame.hand_size = 3')
    rules = load_rules(save("mine/second.toml", 'extends = "../base/first.toml"\ngame.refill = 4\ndeck.running = 2'))
    assert (rules.switches.carnivores_take_red, rules.hand_size, rules.refill) == (True, 3, 4)
    assert [(card.name, card.copies) for card in rules.cards] == [("running", 2), ("swimming", 30)]


def test_like_copies_the_keys_as_they_finally_stand_but_not_the_label(variant):
    text = "deck.tick = 1\ntraits.tick.like = 'parasite'\ntraits.parasite.label = 'Worm'"
    rules = variant(text, ["traits.parasite.extra_food=4"])
    assert trait(rules, "tick") == replace(trait(rules, "parasite"), name="tick", label="Tick", counts_as=("parasite",))
    assert trait(rules, "tick").points == 5


def test_a_key_given_again_replaces_the_copy_and_false_removes_it(variant):
    rules = variant("deck.eel = 1\n[traits.eel]\nlike = 'swimming'\nhunts_only = false\nprotected_unless = 'running'")
    assert (trait(rules, "eel").hunts_only, trait(rules, "eel").protected_unless) == ((), ("running",))


def test_zero_is_a_value_and_false_is_none(variant):
    rules = variant("traits.carnivorous.kill_food = 0\ntraits.tail_loss.shed_food = false")
    assert trait(rules, "carnivorous").kill_food == 0
    assert trait(rules, "tail_loss").shed_food is None


def test_droppable_false_is_copied_and_true_undoes_it(variant):
    rules = variant("deck.'a/b/c' = 1\n[traits]\na.droppable = false\nb.like = 'a'\nc = {like = 'a', droppable = true}")
    assert [trait(rules, name).droppable for name in "abc"] == [False, False, True]


@pytest.mark.parametrize(
    ("keys", "of_a", "of_its_copy"),
    [
        ("", ("sharp_vision",), ("a", "sharp_vision")),
        ("counts_as = false", (), ("a",)),
        ("counts_as = 'swimming'", ("swimming",), ("a", "swimming")),
        ("counts_as = 'b'", ("b",), ("a",)),
    ],
)
def test_counts_as(variant, keys, of_a, of_its_copy):
    rules = variant(f"deck.'a/b' = 1\n[traits.b]\nlike = 'a'\n[traits.a]\nlike = 'sharp_vision'\n{keys}")
    assert (trait(rules, "a").counts_as, trait(rules, "b").counts_as) == (of_a, of_its_copy)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("5", Dice(0, 5)), ("0", Dice(0, 0)), ("5.0", Dice(0, 5)), ("d6", Dice(1, 0)), ("3 + 2 D6", Dice(2, 3))],
)
def test_food(typed, dice):
    assert load_rules("default", [f"food.2={typed}"]).food_for(2) == dice


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ("Deck.Fat Tissue/Grazing = 2", "deck.grazing/fat_tissue: 4 → 2"),
        ('deck."grazing/fat_tissue"=2', "deck.grazing/fat_tissue: 4 → 2"),
        ("switches.carnivores-take-red=True", "switches.carnivores_take_red: false → true"),
        ("traits.running.escape_on=false", "traits.running.escape_on: 4 → none"),
        ("traits.running.points=0", "traits.running.points: 1 → 0"),
        ("traits.running.label=007", "traits.running.label: Running → 007"),
        ("traits.running.label=No. #1 = best", "traits.running.label: Running → No. #1 = best"),
        ("traits.running.excludes=[swimming, piracy]", "traits.running.excludes: none → piracy, swimming"),
        ("traits.parasite.played_on=Any", "traits.parasite.played_on: opponent → any"),
    ],
)
def test_a_change_as_typed(change, difference):
    assert changed(load_rules("default", [change])) == [difference]


def test_changes_as_a_mapping_and_on_loaded_rules():
    expected = load_rules("default", ["deck.swimming=1", "deck.swimming=2", "food.3=4"])
    assert expected.cards[find_card(expected, "swimming")].copies == 2
    assert load_rules(DEFAULT, {"deck.swimming": 2, "food": {3: 4}}) == expected


def test_printed_rules_are_a_file_to_start_from(save):
    text = rules_text(DEFAULT).replace("piracy = 4\n", "").replace("extra_food = 2", "extra_food = 3")
    rules = load_rules(save("full.toml", text))
    assert changed(rules) == ["deck.piracy: 4 → 0", "traits.parasite.extra_food: 2 → 3"]
    assert trait(rules, "parasite").points == 4


def test_stored_rules_read_no_other_file(save, refusal):
    save("deck.csv", "card,copies\nswimming,30")
    assert "complete in themselves" in refusal(parse_rules, 'extends = "default"')
    assert "deck: must be a table" in refusal(parse_rules, 'deck = "deck.csv"')


def test_a_file_of_changes_holds_only_them(save):
    base = save("mine.toml", "extends = 'default'\ndeck.tick = 2\ntraits.tick.like = 'parasite'")
    changes = {"traits.parasite.points": 1, "deck.swimming": 8}
    text = changes_text(base, changes, Path("runs/x"))
    assert text == 'extends = "../../mine.toml"\n\n[traits.parasite]\npoints = 1\n'
    assert load_rules(save("runs/x/rules.toml", text)) == load_rules(base, changes)


@pytest.mark.parametrize("line", ['extends = "../mine.toml"', "extends='../mine.toml'"])
def test_a_moved_file_extends_the_same_file_and_keeps_its_comments(save, line):
    save("mine.toml", "extends = 'default'")
    save("runs/rules.toml", text := f"# Mine\n{line} # why\n[deck]\npiracy = 2\n")
    copy = moved(text.encode(), Path("runs"), Path("far/away")).decode()
    assert copy.replace(" = ", "=").replace("'", '"') == '# Mine\nextends="../../mine.toml" # why\n[deck]\npiracy=2\n'
    for unchanged in (b'extends = "default"', b"card,copies", b"\x89PNG"):
        assert moved(unchanged, Path("runs"), Path()) == unchanged


def test_a_file_of_changes_tells_zero_from_false_and_holds_a_replaced_deck(save):
    base = save("mine.toml", "extends = 'default'\ntraits.carnivorous.kill_food = 0")
    changes = ["traits.carnivorous.kill_food=false", "deck=" + save("deck.csv", "card,copies\nrunning,40")]
    assert load_rules(save("new.toml", changes_text(base, changes, Path()))) == load_rules(base, changes)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("traits.spines.poisons = true", "traits.spines: this trait is on no card"),
        ("deck.parasite = 0", "0 removes nothing, as the deck has no such card. It has parasite/carnivorous, para"),
    ],
)
def test_what_has_no_effect_is_pointed_out_once(variant, caplog, text, warning):
    parse_rules(rules_text(variant(text)))
    assert len(caplog.messages) == 1
    assert warning in caplog.text
