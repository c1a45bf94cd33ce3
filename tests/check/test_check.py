"""`evobalance check`: that a case can fail in every way, and says why."""

import re
from pathlib import Path

import pytest
from case_boards import ROOT, played
from result_checks import invoke

KILL = """[[case]]
name = "a kill"
phase = "feeding"
bank = 1
deck = ["piracy"]
steps = ["attack A C", { C.alive = false }]

[[case.player]]
hand = ["parasite/fat_tissue"]
links = ["cooperation A B"]
animals.A = { traits = ["carnivorous"] }
animals.B = { traits = ["fat_tissue", "running"], food = 1 }

[[case.player]]
animals.C = {}
"""
PASSED = "1 passed, 0 failed\n"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(content, *flags):
    Path("mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return invoke("check", "mine.toml", *flags)


def failure(old, new):
    assert old in KILL
    answer = check(KILL.replace(old, new))
    assert answer.exit_code == 1
    assert answer.stdout.startswith('FAILED mine.toml, case 1 "')
    assert answer.stdout.endswith("\n0 passed, 1 failed\n")
    return answer.stdout


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("phase", "'feeding'", "'over'"),
        ("to_move", "1", "2"),
        ("first", "1", "2"),
        ("bank", "1", "0"),
        ("deck", "1", "0"),
        ("last_round", "false", "true"),
        ("P1.score", "9", "10"),
        ("P1.hand", "1", "0"),
        ("P2.discards", "1", "0"),
        ("P2.animals", "0", "1"),
        ("P1.cards", '["parasite/fat_tissue"]', '["parasite/fat_tissue", "parasite/fat_tissue"]'),
        ("C.alive", "false", "true"),
        ("A.fed", "true", "false"),
        ("A.asleep", "false", "true"),
        ("A.poisoned", "false", "true"),
        ("A.food", "2", "1"),
        ("B.fat", "1", "0"),
        ("A.need", "2", "1"),
        ("A.traits", '["carnivorous", "cooperation"]', '["carnivorous"]'),
    ],
)
def test_each_expectation_passes_when_right_and_says_what_was_found_when_wrong(key, right, wrong):
    assert check(KILL.replace("C.alive = false", f"{key} = {right}")).stdout == PASSED
    message = f'step 2, after "attack A C": {key}: expected {wrong}, found {right}.'
    assert message.replace("'", "") in failure("C.alive = false", f"{key} = {wrong}")


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        ("legal = []", 'legal but not listed: "pass"'),
        ('legal = ["pass", "feed B"]', 'expected but not legal: "feed B". Found "pass".'),
        ('allowed = ["feed B"]', 'allowed: expected but not legal: "feed B"'),
        ('illegal = ["pass"]', 'expected to be illegal, but legal: "pass"'),
        ('illegal = ["feed Z"]', "there is no animal Z"),
        ('illegal = ["drop runing"]', 'Did you mean "running"?'),
        ("winners = [1]", "the game is not over"),
        ("C.food = 0", "C.food: expected 0, found that it is dead"),
        ("bnak = 1", 'unknown key "bnak". Did you mean "bank"?'),
        ("A.fod = 2", 'unknown key "A.fod". Did you mean "food"?'),
        ("P1.scor = 9", 'Did you mean "score"?'),
        ("P3.score = 0", "no such player"),
        ("P0.score = 0", "no such player"),
        ("Z.alive = false", "there is no animal Z"),
        ("A.food = true", "A.food: must be a whole number"),
        ("bank.red = 1", "bank: must be a whole number"),
        ("A.food = 0, bank = 7", "bank: expected 7, found 1.\n    A.food: expected 0, found 2."),
    ],
)
def test_a_faulty_expectation_fails(expectation, message):
    assert message in failure("C.alive = false", expectation)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("attack A C", "attack C A", 'step 1, "attack C A": illegal move. Player 1 is to move in feeding: "feed B"'),
        ("attack A C", "atack A C", 'Did you mean "attack"?'),
        ("attack A C", "attack A", "write it as attack A B."),
        ("attack A C", "burn B -1", "the fat to burn is a whole number"),
        ("attack A C", "trait running A", "write it as trait TRAIT A from CARD or"),
        ("attack A C", "", "unknown move"),
        ('"attack A C"', '"attack A B", "run"', 'step 2, "run": the dice ran out'),
        ('"attack A C"', "3", "steps: must be a list of moves"),
        ("bank = 1", "bnak = 1", 'unknown key "bnak". Did you mean "bank"?'),
        ("bank = 1", "bank = 1\nBank = 1", "bank: is given twice"),
        ("bank = 1", "dice = [7]", "each from 1 to 6"),
        ("bank = 1", "to_move = 3", "there is no player 3"),
        ("bank = 1", "rules = 'publsher'", 'Did you mean "publisher"?'),
        ("bank = 1", "switches = { carnivore_take_red = true }", 'Did you mean "carnivores_take_red"?'),
        ("bank = 1", "set.traits.running.escape_on = 9", "escape_on"),
        ('name = "a kill"', "", "name: is missing"),
        ('["piracy"]', '["pirace"]', 'deck: unknown card "pirace". Did you mean "piracy"?'),
        ("food = 1", "food = 2", "animals.B.food: 2 is more than its need of 1"),
        ("food = 1", "fat = 2", "animals.B.fat: 2 is more than the 1"),
        ("food = 1", "asleep = true", 'unknown key "animals.B.asleep"'),
        ('"running"]', '"running", "running"]', "rule 3.4"),
        ('["carnivorous"]', '["carnivorous", "scavenger"]', "rule 3.4"),
        ('["carnivorous"]', '["symbiosis"]', "symbiosis is a link"),
        ("cooperation A B", "running A B", "running is no link"),
        ("cooperation A B", "cooperation A C", "two different animals of this player"),
        ("cooperation A B", "cooperation A A", "two different animals of this player"),
        ('"cooperation A B"', '"cooperation A B", "cooperation B A"', "rule 3.5"),
        ("animals.C", "animals.A", "two animals have the label A"),
        ("animals.C", "animals.P2", "capital letters"),
        ("[[case.player]]\nanimals.C = {}", "", "from 2 to 8"),
        # Past the limits
        ("animals.C = {}", "[[case.player]]\n" * 7, "from 2 to 8"),
        ("bank = 1", "bank = 201", "from 0 to 200"),
        ('["piracy"]', str(["piracy"] * 493), "501 cards in the deck, hands and table are past the limit of 500"),
        ("bank = 1", f"dice = {[1] * 100_001}", "past the limit of 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_move_or_position_fails(old, new, message):
    assert message in failure(old, new)


def test_a_position_that_could_pass_a_million_legal_moves_is_refused():
    cards = [f"symbiosis/{trait}" for trait in ("running", "piracy", "mimicry", "swimming", "grazing")]
    changes = "".join(f'set.deck."{card}" = 1\n' for card in cards)
    assert "past the limit of 1,000,000" in failure('deck = ["piracy"]', f"{changes}deck = {cards * 98}")


def test_a_move_after_the_end_fails():
    old = 'deck = ["piracy"]\nsteps = ["attack A C",'
    assert "the game is over" in failure(old, 'steps = ["attack A C", "pass", "pass", "pass", "pass",')


def test_other_cases_and_files_are_still_played_and_a_name_cannot_steer_the_terminal():
    Path("other.toml").write_text(KILL)
    faulty = KILL.replace("false", "true").replace("a kill", r"[red]\u001b[2J")
    answer = check(KILL + faulty + KILL, "other.toml")
    assert answer.stdout.splitlines()[::2] == [r'FAILED mine.toml, case 2 "[red]\x1b[2J"', "3 passed, 1 failed"]


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "holds no case"), ("[[cases]]", 'Did you mean "case"?'), ("case = 3", "[[case]]"), ("[[case]\n", "line 1")],
)
def test_a_file_without_cases_is_bad_input(content, message):
    answer = check(content)
    assert (answer.exit_code, answer.stdout) == (2, "")
    assert "mine.toml" in answer.stderr and message in answer.stderr
    assert invoke("check", "missing.toml").exit_code == 2


TYPED = (
    KILL.replace("[[case", "[[Case")
    .replace("phase = \"feeding\"", "Phase = Feeding")
    .replace("attack A C", " Attack  a c")
    .replace("C.alive = false", '"c.Alive" = False, To-Move = 1.0, b.traits = ["Fat Tissue", "RUNNING", "cooperation"]')
    .replace('["parasite/fat_tissue"]', '"Fat-Tissue / Parasite"')
    .replace("cooperation A B", "Cooperation b a")
)  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        KILL.encode("utf-8-sig"),
        KILL.replace("\n", "\r\n").encode("utf-16"),
        KILL.replace("a kill", "Добыча хищника").encode("cp1251"),
        re.sub(r'"([^"]*)"', r"“\1”", KILL),
        KILL.replace(" ", "\N{NO-BREAK SPACE}"),
        TYPED,
    ],
    ids=["byte-order mark", "UTF-16", "code page", "curly quotes", "no-break spaces", "typed freely"],
)
def test_a_file_as_people_save_and_type_it_reads_like_a_clean_one(content):
    assert check(content, "--tell").stdout.splitlines()[1:] == check(KILL, "--tell").stdout.splitlines()[1:]


def test_rules_are_found_beside_the_case_whatever_the_size_of_their_deck():
    Path("folder/rules").mkdir(parents=True)
    big_deck = "".join(f"{card} = 99\n" for card in ("swimming", "running", "piracy"))
    Path("folder/rules/new.toml").write_text(
        f'extends = "default"\ntraits.carnivorous.kill_food = 1\n[deck]\n{big_deck}'
    )
    case = KILL.replace("bank = 1", r'rules = "rules\new.toml"').replace("C.alive = false", "A.food = 1")
    Path("folder/case.toml").write_text(case + "[[case.player]]\n" * 6)
    assert invoke("check", "folder/case.toml").stdout == PASSED


def test_the_examples_of_the_docs_pass_and_print_what_is_shown():
    text = (ROOT / "docs/cases.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert check("\n".join(examples)).stdout == "2 passed, 0 failed\n"
    assert check(examples[0], "--tell").stdout.replace("mine.toml", "tail.toml") in text


def test_a_trait_may_have_the_name_of_an_animal():
    board, _ = played("""phase = "feeding"
        set = { deck.a = 1, traits.a.text = "Once a round, as a free action, score 1 point." }
        player = [{ animals.A.traits = ["a"] }, {}]
        steps = ["use a A"]""")
    assert board.game.players[0].score == 4
