"""Traits that a spreadsheet sets, and the notes that it must not take for them."""

import re
from pathlib import Path

import pytest
from workbooks import workbook

from evobalance.config import limits
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import changes_text, rules_text

THORNS = "When this animal is eaten the attacker is poisoned"
FASTER = "As a defence if a die shows at least 3 stop the attack"
DRAWS = "When this animal is eaten, draw a card."
DECK = [["traits", "copies"], ["swimming", 20], ["running", 4]]


@pytest.fixture
def read(save, variant):
    def read(content, more="", changes=()):
        return variant(
            f"deck = '{save('deck.csv' if isinstance(content, str) else 'deck.xlsx', content)}'\n{more}", changes
        )

    return read


def trait(rules, name):
    return next(trait for trait in rules.traits if trait.name == name)


def test_columns_beside_the_copies_give_what_the_tables_give(read, caplog):
    rules = read(
        "Traits;Copies;Card text;VP;Extra-Food;Label;Notes\n"
        "swimming;20;;;;水生;wet\n"
        f"Fat tissue / Sharp Spines;4;{DRAWS};3,0;+1;Шипы;\n"
        "шипы/carnivorous;2;;3;-;;\n"
        f"running;4;{FASTER};0;;;\n"
        "Total;30;;6;1;;"
    )
    assert not caplog.records
    assert rules == read(
        "card,copies\nswimming,20\nsharp_spines/fat_tissue,4\nsharp_spines/carnivorous,2\nrunning,4",
        "traits.swimming.label = '水生'\ntraits.running = { escape_on = 3, points = 0 }\n"
        f"traits.sharp_spines = {{ text = '{DRAWS}', points = 3, extra_food = 1, label = 'Шипы' }}",
    )


def test_a_sheet_of_traits_gives_what_the_tables_give(read, caplog):
    traits = [
        ["My traits"],
        ["Name", "Label", "Like", "Counts as", "Text", "Escape on", "Excludes"],
        ["spines", "Шипы", "Poisonous", "Owl; swimming", None, 6],
        ["# an idea", None, None, None, "Flies away."],
        ["night_eyes", "Owl", None, "sharp vision", "This card has no ability of its own."],
        ["scavenger", None, None, None, None, None, False],
    ]
    rules = read(workbook(traits, [*DECK, ["Шипы/Owl", 4]]))
    assert not caplog.records
    assert rules == read(
        workbook([*DECK, ["spines/night_eyes", 4]]),
        "[traits]\n"
        "spines = { label = 'Шипы', like = 'poisonous', counts_as = ['night_eyes', 'swimming'], escape_on = 6 }\n"
        "night_eyes = { label = 'Owl', counts_as = 'sharp_vision' }\nscavenger.excludes = false",
    )


@pytest.mark.parametrize(
    ("text", "card"),
    [
        (f"card,copies,text\nspines,20,{THORNS}", "spines"),
        (f"Name,qty,Effect\nspines,20,{THORNS}", "spines"),
        (f"card,copies,text\nrunning/spines,20,{THORNS}", "running/spines"),
        (f"card,second trait,copies,text\nspines,fat_tissue,20,{THORNS}", "spines/fat_tissue"),
        (f"Card,Trait 1,Trait 2,Copies,Text\nHedgehog,spines,carnivorous,20,{THORNS}", "spines/carnivorous"),
        (f"card,copies,text,effect\nspines,20,{THORNS},strong", "spines"),
        (f"card,copies,text\nspines,20,{THORNS}\nspines/fat_tissue,0,{THORNS.upper()}.", "spines"),
        ("card,copies,like\nspines,20,poisonous", "spines"),
    ],
)
def test_a_row_defines_a_new_trait_under_any_heading(read, text, card, caplog):
    rules = read(text)
    assert [(card.name, card.copies) for card in rules.cards] == [(card, 20)]
    assert trait(rules, "spines").poisons
    assert not caplog.records


@pytest.mark.parametrize("title", ["text", "Description", "Rules", "Card effect", "What it does"])
@pytest.mark.parametrize("names", ["card,copies", "Title,Count"])
def test_card_text_is_read_under_its_usual_headings_but_never_silently(read, caplog, names, title):
    running = trait(read(f"{names},{title},points\nswimming,20\nrunning,4,{FASTER},2"), "running")
    assert (running.escape_on, running.points) == (3, 2)
    [said] = caplog.messages
    assert f'column C ("{title}") and column D ("points"): read as rules for running.' in said


@pytest.mark.parametrize("other", ["", FASTER, "Zooms away."])
def test_no_row_changes_how_another_is_read(read, refusal, other):
    said = refusal(read, f"card,copies,text\nswimming,20,Lives in water.\nrunning,4,{other}")
    assert 'row 2, column C ("text"): ' in said
    assert said.endswith('If it is notes, head it "notes".')
    plain = read("card,copies\nswimming,20\nrunning,4")
    assert read(f"card,copies,notes\nswimming,20,Lives in water.\nrunning,4,{other}") == plain


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (f"Karte,Anzahl,Wirkung\nrunning,20,{FASTER}", 'Head the column "text" to play it'),
        (f"running,20,{FASTER}", 'Head the column "text" to play it'),
        (f"traits,copies,Description,Text\nrunning,20,{FASTER}", 'Move it to column D ("Text")'),
        (f"traits,copies,Ability 2,Ability\nrunning,20,{FASTER},{THORNS}", 'Move it to column D ("Ability")'),
    ],
)
def test_card_text_in_a_column_that_is_not_read_is_refused(read, refusal, text, remedy):
    assert f"this is card text, in a column that is not read. {remedy}" in refusal(read, text)


def test_a_description_beside_the_rules_is_a_note(read, caplog):
    rules = read(f"traits,copies,Description,Rules,Flavour text\nrunning,20,Fleet of foot.,{FASTER},It is off.")
    assert trait(rules, "running").escape_on == 3
    assert not caplog.records


@pytest.mark.parametrize(
    "text",
    [
        "card,copies,Points\nswimming,20,20\nrunning,4,4\nTotal,24,24",
        "card,copies,points,extra food\nswimming,20,1,none\nrunning,4,2-3,",
        "card,copies,label\nswimming,20,running\nrunning,4,new",
        workbook([["card", "copies"], *DECK[1:]], [["Trait", "Points"], ["swimming", 5], ["wings", 2]]),
    ],
    ids=lambda text: text[12:50] if isinstance(text, str) else "workbook",
)
def test_numbers_and_labels_with_no_column_of_text_are_notes(read, text, caplog):
    assert read(text) == read("card,copies\nswimming,20\nrunning,4")
    [said] = caplog.messages
    assert re.search(r'not read, and taken for notes.* head column A \("card"\) of the deck list "traits"', said)


def test_a_text_may_name_a_trait_that_a_later_change_defines(read):
    text = "card,copies,text\nrunning,20,This animal can be attacked only by a carnivore with spines."
    assert trait(read(text, changes=["traits.spines.like=poisonous"]), "running").protected_unless == ("spines",)


@pytest.mark.parametrize(
    "rows",
    [
        "Wings,0,Flies somehow?",
        "Wings / Fat tissue,0,,2",
        f"Wings,0,{THORNS},lots",
        "Wings,0,,,feathers",
        "Wings,0,This card links two animals. When this animal dies this card lies loose.",
        f"Wings?!,0,{THORNS}",
        f"wings/horns,0,{THORNS}",
        "Wings,0,Flies.\nHawk,0,,,wings",
        "\n".join([*(f"wings{number},0,,,running" for number in range(60)), "wings,0,,,running"]),
    ],
    ids=lambda rows: rows[:30],
)
def test_an_unfinished_idea_with_no_copies_is_left_out(read, caplog, rows):
    header, live = "traits,copies,text,points,like", f"spines,20,{THORNS}"
    assert read(f"{header}\n{rows}\n{live}") == read(f"{header}\n{live}")
    [said] = caplog.messages
    assert "have 0 copies and cannot be played yet" in said


def test_an_idea_is_left_out_of_the_sheet_of_traits_too(read):
    traits = [["trait", "label", "text"], ["wings", "Крылья", "Flies somehow?"]]
    assert read(workbook([*DECK, ["Крылья", 0]], traits)) == read(workbook(DECK))


def test_a_finished_idea_can_be_given_copies(read):
    rules = read(f"card,copies,text\nswimming,20\nspines,0,{THORNS}", changes=["deck.spines=2"])
    assert trait(rules, "spines").poisons


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("running,4,Runs fast.", 'row 3, column C ("text"): "Runs" is not understood here'),
        ("running,4,,1.5", 'row 3, column D ("points"): must be a whole number from 0 to 99, not "1.5".'),
        ("running,4,,,#REF!", 'row 3, column E ("label"): "#REF!" is a spreadsheet\'s error.'),
        ("running/piracy,4,,2", 'row 3, column A ("traits"): the row could describe piracy or running.'),
        ("carnivorous/fat_tissue,4,,2", "could describe carnivorous or fat_tissue."),
        (f"spines/horns,4,{THORNS}", "could describe horns or spines."),
        ("runing,0,,2", 'unknown trait "runing". Did you mean "running"?'),
        ("running,0,Zooms.", 'row 3, column C ("text"): '),
        ("spines,0,Zooms.\nspines/fat_tissue,2", 'row 3, column C ("text"): '),
        ("runing,4,,2", 'unknown trait "runing". Did you mean "running"? If it is a new trait, give it a text.'),
        (f"spines!,4,{THORNS}", 'row 3, column A ("traits"): must be a trait\'s name'),
        (f",,{THORNS}", 'row 3, column A ("traits"): the row names no trait.'),
        (
            "parasite/carnivorous,4,,2\nparasite/fat_tissue,4,,3",
            'row 4, column D ("points"): parasite has points 3 here, but 2 at deck.csv: row 3, column D ("points").',
        ),
    ],
)
def test_a_mistake_names_its_cell(read, refusal, rows, message):
    assert message in refusal(read, f"traits,copies,text,points,label\nswimming,20\n{rows}")


def test_traits_past_the_limit(read, refusal):
    rows = "".join(f"copy_{number},1,running\n" for number in range(limits.MAX_TRAITS))
    assert f"is past the limit of {limits.MAX_TRAITS} traits." in refusal(read, f"traits,copies,like\n{rows}")


def test_the_text_of_a_new_trait_is_never_a_note(read, refusal):
    said = refusal(read, f"card,copies,text\nswimming,20\nspines,4,{THORNS.replace('eaten', 'eatn')}")
    assert said.startswith('deck.csv: row 3, column C ("text"): "eatn" is not understood here')


def test_mistakes_in_a_workbook_name_the_sheets(read, refusal):
    deck = [["traits", "copies", "points"], ["swimming", 20, 2]]
    said = refusal(read, workbook(deck, [["trait", "points"], ["swimming", 3], ["running", "=1+1"]]))
    assert 'sheet "Sheet1": row 2, column C ("points"): swimming has points 2 here, but 3 at' in said
    assert 'deck.xlsx: sheet "Sheet2": row 3, column B ("points"): a formula has no result.' in said


def test_other_sheets_set_nothing(read, caplog):
    hidden = [["trait", "points"], ["swimming", 9]]
    assert read(workbook(DECK, hidden, [["Name", "Points", "Text"], ["Ann", 31, "Won."]], hidden=hidden)) == read(
        workbook(DECK)
    )
    assert not caplog.records


def test_a_new_trait_that_looks_like_a_missing_one_gets_a_warning(read, caplog):
    read(f"traits,copies,text\nswimming,20\nruning,4,{FASTER}")
    assert 'row 3: "runing" is a new trait, and running is on no card.' in caplog.text


def test_the_files_own_tables_override_its_sheet_with_a_warning(read, caplog):
    text = f"traits,copies,text,points,extra food\nrunning,20,{FASTER},2,1"
    running = trait(read(text, "[traits.running]\npoints = 5\nescape_on = 6\nextra_food = 1"), "running")
    assert (running.points, running.escape_on, running.extra_food) == (5, 6, 1)
    escape, points = caplog.messages
    assert 'column D ("points"): has no effect, as mine.toml: traits.running.points overrides it.' in points
    assert "mine.toml: traits.running.escape_on overrides" in escape


def test_a_sheet_overrides_what_it_extends_and_yields_to_changes(read):
    rules = read(f"traits,copies,text,points\npiracy,20,{FASTER},2", changes=["traits.piracy.points=4"])
    piracy = trait(rules, "piracy")
    assert (piracy.steals, piracy.escape_on, piracy.points) == (0, 3, 4)


@pytest.mark.parametrize(
    ("base", "changes"),
    [
        ("mine.toml", ["traits.running.escape_on=4", "traits.spines.points=1", "deck.spines=6"]),
        (
            "mine.toml",
            [f"traits.piracy.text={DRAWS} {FASTER}", "traits.piracy.escape_on=6", "traits.piracy.number_2=4"],
        ),
        ("mine.toml", ["traits.piracy.steals=2", f"traits.piracy.text={DRAWS}"]),
        ("deck.csv", ["traits.spines.number_1=3"]),
        ("default", ["deck=deck.csv", "traits.spines.points=1"]),
    ],
)
def test_written_changes_and_stored_rules_hold_what_the_sheet_set(read, save, base, changes):
    read(f'traits,copies,text,points\nrunning,20,{FASTER}\nspines,4,"{DRAWS}",3')
    rules = load_rules(base, changes)
    assert load_rules(save("runs/rules.toml", changes_text(base, changes, Path("runs")))) == rules
    Path("deck.csv").unlink()
    assert parse_rules(rules_text(rules)) == rules


def test_the_manuals_examples(save, caplog):
    page = (Path(__file__).parents[2] / "docs/spreadsheets.md").read_text(encoding="utf-8")
    [rules] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    _, design = (
        load_rules(save("mine.toml", rules.replace("design.xlsx", save("deck.csv", text))))
        for text in re.findall(r"```csv\n(.*?)```", page, re.DOTALL)
    )
    assert (trait(design, "spines").label, trait(design, "parasite").extra_food) == ("Spines 刺", 1)
    assert trait(design, "running").escape_on == 3
    assert not caplog.records
