import pytest
from result_checks import invoke

from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[swiches]", 'swiches: unknown key. Did you mean "switches"?'),
        ("hand_size = 5", "hand_size: unknown key. It belongs under [game]."),
        ("[game]\ndeck = 'a.csv'", "game.deck: unknown key. It belongs at the top level"),
        ("[deck]\ndeck = 'a.csv'", "deck.deck: unknown key. It belongs at the top level"),
        ("traits.running.escape = 3", 'traits.running.escape: unknown key. Did you mean "escape_on"?'),
        ("traits.parasit.extra_food = 1", 'traits.parasit: unknown trait "parasit". Did you mean "parasite"?'),
        ("deck.swiming = 3", 'deck.swiming: unknown trait "swiming". Did you mean "swimming"?'),
        ("traits.running.excludes = 'pirasy'", 'traits.running.excludes: unknown trait "pirasy". Did you mean "pi'),
        ("traits.running.like = 'pirasy'", 'traits.running.like: unknown trait "pirasy"'),
        ("traits.running.played_on = 'oponent'", 'not "oponent". Did you mean "opponent"?'),
        ("traits.running.protected_when = ['fed', 'heard']", 'Did you mean "herd"?'),
        ("traits.running = 3", "traits.running: must be a table of keys, not 3."),
        ("[[game]]", "Use single brackets"),
        ("traits.'a.b'.points = 1", "must be a trait's name"),
        ("traits.running.steals = true", "must be a whole number from 1 to 99, not true."),
        ("traits.running.grazes = 0", "must be a whole number from 1 to 99, not 0."),
        ("traits.running.escape_on = 7", "must be a whole number from 1 to 6, not 7."),
        ("traits.running.points = -1", "must be a whole number from 0 to 99, not -1."),
        ("traits.running.points = 1.5", "not 1.5."),
        ("traits.running.points = nan", "not nan."),
        ('traits.running.label = "a\\u001b[31m"', 'must be one line of text, not "a\\x1b[31m".'),
        ("game.extra_draw = 0", "game.extra_draw: must be a whole number from 1 to 99, not 0."),
        ("game.refill = false", "not false."),
        ("switches.carnivores_take_red = 'maybe'", 'must be true or false, not "maybe".'),
        ("deck.swimming = 100", "deck.swimming: must be a whole number from 0 to 99, not 100."),
        ("deck.'running/running' = 1", "1 to 4 different traits"),
        ("deck.'running/' = 1", "1 to 4 different traits"),
        ("[deck]\n'running/piracy' = 1\n'Piracy/Running' = 2", "deck.Piracy/Running: is listed twice"),
        ("[deck]\nrunning = 1\nrunning = 2", "line 4: `running = 2` is listed twice"),
        ("food.9 = 3", "food.9: unknown key. Choose from: 2, 3, 4, 5, 6, 7, 8."),
        ("food.4 = '2d8'", "food.4: must use six-sided dice"),
        ("food.4 = '2d6-1'", "with nothing subtracted"),
        ("food.4 = '1 2'", "must be dice"),
        ("food.4 = '33d6+3'", "must give a bank of at most 200"),
        ("food.4 = 100", "no number above 99"),
        ("traits.running.like = 'running'", "a loop of like: running -> running."),
        ("traits.running.like = 'piracy'\ntraits.piracy.like = 'running'", "piracy -> running -> piracy."),
        ("traits.running.link = 'red'", "running has link and escape_on, but a link cannot give a defence."),
        ("traits.symbiosis.kill_food = 0", "symbiosis has link and kill_food, but a link cannot give an action."),
        ("traits.symbiosis.stores = 1", "a link cannot store fat."),
        ("traits.symbiosis.stackable = true", "a link cannot be stackable."),
        ("traits.running.forages_alone = true", "running has forages_alone without forages."),
        ("traits.fat_tissue.excludes = 'fat_tissue'", "is stackable, yet excludes itself."),
        ("game.hand_size = 43", "deck: 84 cards are too few to deal 43 each to 2 players."),
        ("deck = 'gone.csv'", "deck: gone.csv: there is no such file."),
    ],
)
def test_one_mistake_gives_one_line_with_its_file_and_place(variant, refusal, text, message):
    said = refusal(variant, text)
    assert said.startswith("mine.toml: ")
    assert message in said
    assert "\n" not in said


@pytest.mark.parametrize(
    "key",
    [
        "game.hand_bonus",
        "game.extra_cards",
        *(f"traits.running.{key}" for key in ("points_when", "points_if", "heals")),
    ],
)
def test_another_idea_is_not_taken_for_a_misspelling(variant, refusal, key):
    assert "unknown key. Choose from: " in refusal(variant, f"{key} = 1")


@pytest.mark.parametrize("typed", ["handsize", "handsiez", "hand_szie", "hnad_size", "size_hand", "hand", "han_d_size"])
def test_a_misspelt_key_gets_the_right_one(variant, refusal, typed):
    assert 'Did you mean "hand_size"?' in refusal(variant, f"game.{typed} = 1")


def test_a_command_gives_each_warning_once(save, caplog):
    save("mine.toml", 'extends = "default"\ntraits.running.label = "Piracy"')
    case = '[[case]]\nname = "a"\nrules = "mine.toml"\nsteps = []\nplayer = [{}, {}]\nset.game.refill = '
    invoke("check", save("cases.toml", f"{case}1\n{case}2"))
    assert ["share the label" in message for message in caplog.messages] == [True]


def test_all_mistakes_come_at_once_from_every_file(save, refusal):
    save("deck.csv", "card,copies\nswiming,40\nrunning,many")
    save("base.toml", "extends = 'default'\ndeck = 'deck.csv'\nfood.4 = 'lots'")
    save("mine.toml", "extends = 'base.toml'\n[traits.running]\npoints = 1\npoints = 2\nlink = 'red'\ncolour = 1")
    lines = refusal(load_rules, "mine.toml", ["game.refil=3", "oops"]).splitlines()
    assert lines[0] == "8 mistakes:"
    assert {tuple(line.strip().split(": ")[:2]) for line in lines[1:]} == {
        ("deck.csv", "row 2"),
        ("deck.csv", "row 3"),
        ("base.toml", "food.4"),
        ("mine.toml", "line 4"),
        ("mine.toml", "traits.running.colour"),
        ("mine.toml", "traits.running.link"),
        ("--set", "game.refil"),
        ("--set", '"oops" must be KEY=VALUE, as traits.parasite.extra_food=1.'),
    }


def test_a_loop_of_extends(save, refusal):
    save("b.toml", "extends = './a.toml'")
    assert "a.toml -> b.toml -> a.toml" in refusal(load_rules, save("a.toml", "extends = 'b.toml'"))


@pytest.mark.parametrize(
    ("source", "message"),
    [("publsher", 'Did you mean "publisher"?'), ("mine", 'Did you mean "mine.toml"?'), (".", "cannot be read")],
)
def test_rules_that_are_not_there(save, refusal, source, message):
    save("mine.toml", "")
    assert message in refusal(load_rules, source)


def test_a_file_without_extends_must_be_complete(save, refusal):
    said = refusal(load_rules, save("part.toml", "[deck]\nswiming = 6"))
    assert 'Begin the file with extends = "default"' in said
    assert 'Did you mean "swimming"?' in said
    text = rules_text(load_rules("default")).replace("refill = 6\n", "")
    assert "lacks game.refill." in refusal(load_rules, save("full.toml", text))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("traits.unicorn.points=3", 'unknown trait "unicorn"'),
        ("extends=publisher", "Name those rules with --rules."),
        ("deck.swimming=", "must be KEY=VALUE"),
        ("deck.swimming.x=3", "not a table."),
        ("swimming=3", "swimming: unknown key."),
    ],
)
def test_a_bad_change(refusal, change, message):
    assert message in refusal(load_rules, "default", [change])


def test_the_list_of_mistakes_has_an_end(variant, refusal):
    lines = refusal(variant, "\n".join(f"key{number} = 1" for number in range(1000))).splitlines()
    assert len(lines) == 52
    assert "there may be more" in lines[-1]
