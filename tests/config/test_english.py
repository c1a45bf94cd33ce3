"""Ordinary card English is read as a person would read it, or offered, or refused. It is never read as another card."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from evobalance.config import schema
from evobalance.config.card_text.english.accounts import fault_in
from evobalance.config.card_text.english.rewriting import respelt
from evobalance.config.card_text.english.tables import sections, table
from evobalance.config.card_text.markup import plain
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text, refusal_of
from evobalance.config.card_text.words import Names, TextError
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError

NAMES = names_of(load_rules("default"))
LINES = (Path(__file__).parent / "wordings.txt").read_text(encoding="utf-8").splitlines()
WORDINGS = dict(line.split("|") for line in LINES if not line.startswith("#"))
TRAPS = (Path(__file__).parent / "traps.txt").read_text(encoding="utf-8").splitlines()
PAGE = (Path(__file__).parents[2] / "docs" / "wording.md").read_text(encoding="utf-8")
EATEN = "When this animal is eaten, "


def reading(text, names=NAMES):
    return " ".join(sentence_of(ability, names.by_label) for ability in read_text(text, names))


def rows_under(head):
    rows = PAGE.partition(f"| {head} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [row.strip("| ").split(" | ") for row in rows]


@pytest.mark.parametrize("typed", WORDINGS)
def test_it_is_read_as_its_label(typed):
    assert set(read_text(typed, NAMES)) == set(read_text(WORDINGS[typed], NAMES))


@pytest.mark.parametrize("typed", list(WORDINGS)[::6])
def test_another_number_or_a_denial_is_never_lost(typed):
    meant = read_text(typed, NAMES)
    numbers = [typed[: one.start()] + "7" + typed[one.end() :] for one in re.finditer(r"\d+|\b(one|two)\b", typed)]
    denials = [f"{typed[: one.end()]}not {typed[one.end() :]}" for one in re.finditer(r"\b(is|may|has|must) ", typed)]
    for changed in (*numbers, *denials):
        with suppress(TextError):
            assert read_text(changed, NAMES) != meant, changed


@pytest.mark.parametrize(
    "typed",
    [
        "When a predator attacks this creature, it loses 1 food.",
        "When a predator attacks this creature, its owner draws a card.",
        "This creature cannot be attacked by a predator if it has Swimming.",
        "When this creature eats, another of your creatures gets 1 blue token.",
        "When this creature dies or starves, draw a card.",
        "Once per round, when this creature attacks or is attacked, draw a card.",
        "If this creature is not fed or asleep, it can't be attacked.",
        "This creature ignores Swimming or Running.",
        "When this creature dies, you may draw a card. Then each opponent draws a card.",
        "When attacked, roll a die. On a 4+, it escapes. Draw a card.",
        "When attacked, roll a die. On a 1, draw a card. On a 6, the attack fails.",
        "When attacked, you may discard a card. If you don't, it dies.",
        "When this creature dies, an opponent may draw a card.",
        "During the feeding phase, when this creature dies, draw a card.",
        "Once per round, this creature loses 1 food.",
        "If this creature is fed, draw a card.",
        "This creature is worth 3 points.",
        "When eaten, draw a card. (Fed animals are exempt.)",
        "When eaten, draw up to 2 cards.",
        "When eaten, draw a card. Не может быть атаковано.",
        "At the end of the round, if all of your creatures are fed, gain 1 VP.",
        "When this creature starves, you get a new creature. It cannot be attacked.",
        "This animal cannot be attacked by a carnivore that has Swimming and is fed.",
        "Can't be attacked by carnivores that have Swimming and Running.",
        "When attacked, you may sacrifice another creature you control instead.",
        "This creature can't attack. Whenever another creature of yours becomes fed, it gets 1 blue food.",
        "Sharp Vision doesn't work against this creature.",
        "Night: can't be attacked.",
        "When played, each player draws a card. You draw 2.",
        "This animal can't be attacked if it has taken no food this round.",
        "This animal can't be attacked if it has eaten a shiny card.",
        "After the food bank is filled, add 1 more food to it.",
        "Once per game, you may prevent this animal from dying.",
        "While this animal is in play, fat can't be burned.",
        "When this trait leaves play, gain 3 points.",
        "Your carnivores can't be attacked by other carnivores.",
        "When you play a trait, discard this one.",
        "When this animal is attacked, steal 1 fat.",
        "This animal must be fed first.",
        "This animal must have Swimming.",
        "When you play a new animal, get a new animal.",
        "Whenever an opponent plays a new animal, draw a card.",
        "This animal cannot be attacked by a carnivore that has already received food this round.",
        "Once per round, you may remove 1 red token from the bank. If you do, draw a card.",
        "On attack fail: +1 {blue}",
        "Sacrifice this: draw 2 cards.",
        "Whenever an animal that has this trait gets eaten, draw a card.",
        "Once per round, it may receive 1 blue token if its owner discards a card.",
        "When the predator attacks, this creature gets 1 blue token.",
        "When fed, it takes 1 red token away.",
        "When the bank has no tokens left, it can steal one from any animal that's already full.",
        "On play: each player: draw 1",
        "If animals >= 4, +2 VP at game end",
        "The attack stopped, you draw a card.",
        "It is too big to attack while fed.",
        "Eaten: attacker gets 0 food",
        "Attacked: -1 food",
        "Once per round, choose a carnivore. It cannot attack this animal this round.",
        "This trait can't be dropped with Tail Loss.",
        "When feeding starts, it gets 1 blue food for each empty Fat Tissue it has.",
        "Once per round, move a food token from one opponent's animal to another.",
        "If this animal is eaten, the attacker does not get food and cannot eat anymore this round.",
    ],
)
def test_what_could_mean_something_else_is_not_read(typed):
    assert refusal_of(typed, NAMES)


@pytest.mark.parametrize("typed", [line for line in TRAPS if not line.startswith("#")])
def test_a_trap_is_neither_read_nor_offered(typed):
    assert refusal_of(typed, NAMES).offers == ()


def test_only_a_defence_is_offered_as_ignored():
    offers = refusal_of("Piracy can't be used against your animals.", NAMES).offers
    assert offers == ("Each of your animals cannot be robbed.",)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Once per round you may put this animal to sleep. It counts as fed.",
            "Once a round, as a free action, this animal falls asleep.",
        ),
        ("When food is stolen from it, the thief is poisoned.", "When this animal is robbed, that animal is poisoned."),
        (
            "When eaten, draw a card. Can't attack. It needs 1 extra food.",
            f"{EATEN}draw 1 card. This animal cannot attack. This animal needs 1 token more.",
        ),
    ],
)
def test_a_plain_text_near_a_trap_is_read(typed, meant):
    assert reading(typed) == meant


# For each kind of loss: a text that would lose meaning if it were read, and a near one that loses none.
LOSSES = {
    "manner in a ban": ("Can't be fully fed.", "Can't attack if it is not fully fed."),
    "time in a ban": ("Can't attack out of turn.", "When eaten, immediately draw a card."),
    "cause": ("Can't get food by card effects.", "Can't get food for any reason."),
    "outcome": ("When it kills, draw a card, even if the attack fails.", "When it kills, also draw a card."),
    "only": ("When this creature kills, only draw 1 card.", "Draw a card only when this creature kills."),
    "food in all": ("When eaten, the predator receives 1 food.", "When eaten, the predator receives 1 extra food."),
    "leftovers": ("After feeding, gain 1 VP per leftover food.", "After feeding, gain 1 VP per food left in the bank."),
    "marker": ("When fed, put a token on this creature.", "When fed, put a blue token on this creature."),
    "colour": ("When it takes 1 food, draw a card.", "When this creature receives food, draw a card."),
    "half a move": (
        "When attacked, the predator returns 2 food to the bank.",
        "Return 1 food from this creature to the bank to draw a card.",
    ),
    "lasting choice": (
        "Choose an opponent's creature. Whenever it takes red food, gain 1 VP.",
        "When fed, choose an opponent's creature. It loses 1 food.",
    ),
    "past": ("For each creature that attacked this one, draw a card.", "Gain 1 VP for each creature that starves."),
    "owner": ("When a creature starves, the owner gains 1 VP.", "When this creature starves, the owner gains 1 VP."),
    "echo": ("Whenever it stores fat, it gets another fat.", "Whenever it stores fat, it gets a blue token."),
    "reminder": (
        "When fed, draw a card (it dies in the extinction).",
        "When fed, it is poisoned (it dies in the extinction).",
    ),
    "ties": (
        "Can't attack if you have more cards than each opponent (ties count).",
        "Can't attack if you have the most animals (ties count).",
    ),
    "debt": (
        "Once per game, draw 3. When feeding ends, discard three.",
        "Once per game, draw 3. When feeding ends, gain 1 VP.",
    ),
    "sense": ("Your hand size is increased by 1.", "Your card draw is increased by 1."),
}


@pytest.mark.parametrize("kind", LOSSES)
def test_a_reading_that_would_lose_meaning_is_not_made(kind):
    assert [refusal_of(typed, NAMES) is None for typed in LOSSES[kind]] == [False, True]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Predators that eat it get only 1 food.", "A carnivore that eats this animal gets 1 blue token fewer."),
        ("Remove 3 counters from this creature: draw a card.", "remove 3 counters to draw 1 card."),
    ],
)
def test_a_cap_is_no_gain_and_a_counter_no_food(typed, meant):
    assert reading(typed).endswith(meant)


@pytest.mark.parametrize(
    ("typed", "strict"),
    [
        ("draw 2 from the bank", "When this animal dies, draw 2 cards."),
        ("discard 1 card at random", "When this animal dies, discard 1 card."),
        ('ignores "running"', "This animal ignores Swimming."),
        ("each enemy animal needs 1 more food", "This animal needs 1 token more."),
        ("score 5 points", "At the end of the game, score 1 point."),
    ],
)
def test_a_reading_must_account_for_what_was_typed(typed, strict):
    reading = tuple(read_text(strict, NAMES))
    assert fault_in(reading, typed, NAMES)
    assert not fault_in(reading, respelt(strict, NAMES), NAMES)


@pytest.mark.parametrize(
    "more", ["if a die shows at least 4, draw 1 card", "draw 1 card and draw 1 card", "score 1 point"]
)
def test_a_reading_adds_nothing(more):
    assert fault_in(tuple(read_text(f"{EATEN}{more}.", NAMES)), "when eaten, draw a card", NAMES)


def test_an_effect_with_two_choosers_is_refused():
    typed = (
        "When this animal dies, an opponent chooses one of their animals, which loses a trait of its owner's choice."
    )
    assert "two choosers" in refusal_of(typed, NAMES).problem


def garbled(rng):
    """Two cards, typed or strict, with some of their words dropped, moved or exchanged."""
    first, second = (rng.choice([*WORDINGS, *WORDINGS.values()]).split() for _ in range(2))
    words = rng.choice([first, first[: rng.randrange(len(first))] + second[rng.randrange(len(second)) :]])
    for _ in range(rng.randrange(3)):
        place = rng.randrange(len(words) + 1)
        words[place : place + rng.randrange(2)] = rng.choice([[], [rng.choice(second)], [rng.choice("+-=:,()|#'0")]])
    return " ".join(words)


@pytest.mark.parametrize("texts", [25, pytest.param(600, marks=pytest.mark.slow)])
def test_any_text_is_read_or_refused(texts):
    rng = random.Random(texts)
    for text in (garbled(rng) for _ in range(texts)):
        if refusal := refusal_of(text, NAMES):
            assert refusal.problem, text
        else:
            assert read_text(reading(text), NAMES, is_printed=True) == read_text(text, NAMES), text


def test_nothing_moves_between_two_names_of_one_animal():
    with suppress(TextError):
        assert reading("When this creature eats a creature, it gets its traits.").endswith("to this animal.")


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("Whenver it is eaten, draw two crads.", [f"{EATEN}draw 2 cards."]),
        (
            "When this creature eats, draw a card.",
            [f"When this animal {does}, draw 1 card." for does in ("gets a token", "makes a kill")],
        ),
        (
            "Can't be attacked while you have 3 creatures.",
            [f"If you have {bound} 3 animals, this animal cannot be attacked." for bound in ("at least", "exactly")],
        ),
        ("You can't play Parasite on this animal.", ["This animal cannot be given Parasite."]),
        (
            "Can't be attacked while fed and while asleep.",
            ["If this animal is fed, or if this animal is asleep, it cannot be attacked."],
        ),
        (
            "When this animal is eaten, the attacker dies if it is unfed.",
            [f"{EATEN}if {who} is unfed, the attacker dies." for who in ("the attacker", "this animal")],
        ),
        ("Thick hide: can't be attacked.", ["This animal cannot be attacked."]),
        ("Can't be attacked. Nobody wants skin and bones.", ["This animal cannot be attacked."]),
        ("When eaten, the predator surrenders 1 fat like a coward.", [f"{EATEN}the attacker loses 1 fat."]),
        ("When eaten, draw a card before the next round.", []),
        ("When this creature would take a red token, it may take 2 blue tokens instead.", []),
        ("When eaten, you may discard a card to cancel it.", []),
        ("All enemy swimmers: glorp 1 food.", []),
        ("When eaten at night, draw a card.", []),
        ("This animal can't be the first to eat.", []),
        ("If you pass first in development, draw a card.", []),
        ("Action: steal 1 food (any animal).", []),
        ("When eaten, you get to draw a card to cheer yourself up.", [f"{EATEN}draw 1 card."]),
        ("It has such a good nose that Camouflage doesn't work against it.", ["This animal ignores Camouflage."]),
        ("If it is eaten, they get a tummy ache and the attacker is poisoned.", [f"{EATEN}the attacker is poisoned."]),
        (
            "This animal may take 2 red tokens per turn.",
            [
                "When this animal takes a red token by the feed action, it takes 1 red token.",
                "Once in each turn, as a free action, this animal takes 2 red tokens.",
            ],
        ),
        *(
            (
                f"Once {per} round, as a free action, give 1 food to another {animal}.",
                [
                    f"Once a round, as a free action, another animal {does}."
                    for does in ("gets 1 blue token", "steals 1 token from this animal")
                ],
            )
            for per, animal in (("a", "animal"), ("per", "creature"))
        ),
        (
            "While fed, it can't be attacked. It also can't be robbed.",
            ["If this animal is fed, it cannot be attacked and this animal cannot be robbed."],
        ),
        (
            "When another creature steals food from this one, it is poisoned.",
            [f"When this animal is robbed, {who} is poisoned." for who in ("that animal", "it")],
        ),
        ("When eaten, draw two shiny cards.", []),
        ("When eaten, draw a card. (Then discard it.)", []),
        ("When eaten, draw a card (but not in a game of 2).", []),
    ],
)
def test_an_offer_is_the_same_card_or_there_is_none(typed, offers):
    refusal = refusal_of(typed, NAMES)
    assert list(refusal.offers) == offers
    for offer in offers:
        assert refusal_of(typed[: refusal.passage[0]] + offer + typed[refusal.passage[1] :], NAMES) is None


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        (
            "At the end of the round, if it is fed, gain 1 VP.",
            "When feeding ends, if this animal is fed, score 1 point.",
        ),
        (
            "Play on a rival's creature. When it starves, you draw a card.",
            "When this animal starves, the player who played this card draws 1 card.",
        ),
    ],
)
def test_a_sentence_that_does_not_suit_its_card_gets_an_offer_too(typed, first):
    with pytest.raises(InputError, match=re.escape(f"You may mean: {first}")):
        load_rules("default", {"deck.new": 4, "traits.new.text": typed})


@pytest.mark.parametrize(
    ("typed", "marked", "is_unfinished"),
    [
        ("Needs +1 food.<br>**Whenever** this creature is eaten, it glorps a card", "glorps", False),
        ("When this animal eats, gain 1 VP", "When this animal eats", False),
        ("Whenever this creature is", "", True),
        ("Whenever this creature is.", "", False),
        ("When eaten, the predator “glorps”.", "glorps", False),
    ],
)
def test_a_refusal_marks_the_words_as_they_were_typed(typed, marked, is_unfinished):
    refusal = refusal_of(typed, NAMES)
    assert (typed[slice(*refusal.span)].strip("“”"), refusal.is_unfinished) == (marked, is_unfinished)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Each player starts the game with 8 cards.", "game.hand_size"),
        ("Animals are worth 3 points.", "game.animal_points"),
        ("The game lasts five rounds.", "game.rounds"),
        ("A player may play at most 3 cards per round.", "game.cards_per_round"),
        ("No animal may have more than four traits.", "game.traits_per_animal"),
        ("The player with the fewest points goes first in each round.", "game.first_player"),
        ("Food is rolled before development.", "switches.food_before_development"),
    ],
)
def test_a_house_rule_is_pointed_to_its_key(typed, key):
    assert key in " ".join(refusal_of(typed, NAMES).advice)


def test_every_house_rule_has_a_pointer_and_every_pointer_a_key():
    named = set(re.findall(r"(game|switches)\.(\w+)", " ".join(line.words for line in table("house_rules"))))
    assert all(key in schema.SECTIONS[section] for section, key in named)
    assert {key for _, key in named} >= schema.SECTIONS["game"].keys() - {"text"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("draw **2** _cards_", "draw 2 cards"),
        (
            "<b>Action:</b> {blue}{blue}<br/>3 [red], 🔵 or {VP}×2",
            "Action: 2 blue tokens\n3 red tokens, 1 blue token or 2 points",
        ),
        ("a\\nb &amp; fat_tissue", "a\nb & fat_tissue"),
        ("2 {blue}{blue} and 2*3*4", "2 {blue}{blue} and 2*3*4"),
    ],
)
def test_markup(typed, words):
    assert plain(typed) == words


@pytest.mark.parametrize("between", ["\n", "<br>", "\\n", ".\r\n", "\n• "])
def test_a_line_is_a_sentence_unless_it_goes_on(between):
    typed = f"Needs +1 food{between}When eaten,\ndraw a card{between}Ignores\nRunning"
    assert reading(typed) == f"This animal needs 1 token more. {EATEN}draw 1 card. This animal ignores Running."


@pytest.mark.parametrize(
    "sentence",
    [
        "As a free action, discard 1 card to get 1 new animal.",
        "As a free action, discard 1 card so that this animal cannot be attacked until the round ends.",
        "When this animal dies, you may poison an opponent's animal.",
        "When this animal dies, you may return this card to your hand.",
        "When this animal dies, each opponent with more animals than you discards 1 card.",
        "When this animal attacks, the target cannot use defensive traits in this attack.",
        "If there is exactly 1 carnivore, this animal cannot attack.",
        "If you have no animals that are asleep, this animal cannot attack.",
    ],
)
def test_our_reading_is_good_english(sentence):
    assert reading(sentence) == sentence


def test_a_trait_may_have_the_name_of_an_english_word():
    names = Names(NAMES.labels | {"predator": "Predator"})
    assert reading("Can't be attacked by a creature with Predator.", names).endswith("by an animal with Predator.")
    assert reading("Whenever a predator starves, gain 1 VP.", names) == "When a carnivore starves, score 1 point."


@pytest.mark.parametrize("name", ["spelling", "missing", "house_rules"])
def test_every_line_of_a_table_compiles_and_names_only_its_own_groups(name):
    for line in table(name):
        assert line.pattern.groups >= max(map(int, re.findall(r"\\(?:g<)?(\d)", line.words)), default=0), line.source


@pytest.mark.parametrize("name", ["accounts", "reminders"])
def test_every_line_with_a_trace_compiles(name):
    for line in (line for lines in sections(name).values() for line in lines):
        assert line.pattern.pattern and re.compile(line.words).groups == 0, line.source


def test_every_frame_names_only_its_own_roles_and_known_kinds():
    kinds = sections("frames")
    for line in (line for lines in kinds.values() for line in lines):
        assert set(re.findall("[A-Z]{2,}", line.source)) <= {*kinds, "DOER"}, line.source
        assert set(re.findall(r"\{(\w+)\}", line.words)) <= set(re.findall(r"\w+", line.source)), line.source


def test_the_page_on_wording_is_true(variant, refusal):
    examples, refused = rows_under("you write | it is read as"), rows_under("you write | you are told")
    assert [[typed, reading(typed)] for typed, _ in examples] == examples != []
    assert [[typed, *refusal_of(typed, NAMES).advice] for typed, _ in refused] == refused != []
    text = 'deck.new = 4\ntraits.new.text = "When feeding starts, this creature takes 1 food."'
    assert f"```text\n{refusal(variant, text)}\n```" in PAGE


@pytest.mark.parametrize(
    "text", ["glorp it\n" * 400, "Glorp.\n" * 40, "(" * 1500 + "x" * 1000, "*a " * 1300, "when " * 55]
)
def test_a_long_text_of_no_meaning_is_refused(text):
    assert refusal_of(text, NAMES)


@pytest.mark.parametrize(
    ("typed", "first", "one", "other"),
    [
        (
            "If this animal is fed, it cannot be attacked. It cannot attack.",
            "If this animal is fed, it cannot be attacked.",
            "If this animal is fed, it cannot attack.",
            "This animal cannot attack.",
        ),
        (
            "This animal needs 1 extra food. In the last round, it needs 3 extra food.",
            "This animal needs 1 token more.",
            "In the last round, this animal needs 2 tokens more.",
            "In the last round, this animal needs 3 tokens more.",
        ),
    ],
)
def test_a_sentence_that_may_go_on_is_offered_both_ways(typed, first, one, other):
    offers = refusal_of(typed, NAMES).offers
    assert offers == (f"{first} {one}", f"{first} {other}")
    assert tuple(map(reading, offers)) == offers
