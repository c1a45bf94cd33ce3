"""Card text is read exactly or refused, and what is printed reads back as the same rules."""

import json
import random
import re
import string
from dataclasses import replace
from pathlib import Path

import pytest

from evobalance.config import limits
from evobalance.config.card_text.keys import SPOKEN_KEYS
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.trait_text import names_of, read_text, text_of
from evobalance.config.card_text.words import TextError, vocabulary
from evobalance.config.rulesets.load import PRESETS, load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = [file for file in sorted(EXAMPLES.glob("gallery/*.toml")) if not file.stem.endswith("_cases")]
DEFAULT = load_rules("default")
NAMES = names_of(DEFAULT)
DIES = "When this animal dies, "
ATTACKED = "When this animal is attacked, "
ROLL = ATTACKED + "roll a die. "


def trait_of(rules, name="new"):
    return next(trait for trait in rules.traits if trait.name == name)


def printed(rules, name="new"):
    return text_of(trait_of(rules, name), rules)


def card(text, keys=""):
    return f"deck.new = 1\n[traits.new]\ntext = {json.dumps(text, ensure_ascii=False)}\n{keys}\n"


def refused(text):
    with pytest.raises(TextError) as caught:
        read_text(text, NAMES)
    return str(caught.value)


# Wording.


@pytest.mark.parametrize(
    "typed",
    [
        "WHEN AN OPPONENT'S ANIMAL DIES, DRAW A CARD.",
        "  when an  opponent's\tanimal\ndies ,draw a\u00a0card . ",
        "When an opponent\u2019s animal dies, draw a card.",
        "When one opponent's animal dies, draw one card.",
        "When 1 opponent's animal dies, draw 1 card.",
        "When an opponents' animals die, draws a cards.",
        "When an opponent's animal dies draw a card",
    ],
)
def test_the_typing_makes_no_difference(typed):
    assert read_text(typed, NAMES) == read_text("When an opponent's animal dies, draw a card.", NAMES)


def test_a_number_does_make_a_difference():
    assert [read_text(f"{DIES}draw {word} cards", NAMES)[0].effect.amount for word in ("a", "two", "13")] == [1, 2, 13]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Only carnivores with Sharp Vision can attack this animal.", "camouflage"),
        ("While this animal is fed, it can't be attacked.", "burrowing"),
        ("As a defense, roll a die. On a 4, 5 or 6 this animal escapes.", "running"),
        ("A carnivore that eats this animal dies at the end of the round.", "poisonous"),
        ("Once per turn, you may destroy one food token from the food bank.", "grazing"),
    ],
)
def test_a_base_trait_in_other_words_is_that_trait(variant, typed, meant):
    assert variant(f'traits.{meant}.text = "{typed}"') == DEFAULT


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (ROLL + "On a 6, the attack fails.", ATTACKED + "if a die shows exactly 6, stop the attack."),
        (ROLL + "On a 1, draw a card.", ATTACKED + "if a die shows exactly 1, draw 1 card."),
        (ROLL + "On a 3-6, draw a card.", ATTACKED + "if a die shows at least 3, draw 1 card."),
        (ROLL + "On 1\u20133, draw a card.", ATTACKED + "if a die shows at most 3, draw 1 card."),
        (ROLL + "If you roll a 1 or 2, draw a card.", ATTACKED + "if a die shows at most 2, draw 1 card."),
        (
            ATTACKED + "if it is fed, roll a die. On a 6, it escapes.",
            ATTACKED + "if a die shows 6 and this animal is fed, stop the attack.",
        ),
        ("If eaten, draw an extra card.", "When this animal is eaten, draw 1 card."),
        ("Whatever attacks this animal loses 1 food.", ATTACKED + "the attacker loses 1 food."),
        ("Other animals you control require 1 less food.", "Each of your other animals needs 1 token fewer."),
        (
            "This animal gets 1 extra blue token when it eats an animal.",
            "This animal gets 1 blue token more for eating an animal.",
        ),
    ],
)
def test_idioms(typed, meant):
    assert read_text(typed, NAMES) == read_text(meant, NAMES)


@pytest.mark.parametrize("results", ["1, 5 or 6", "a 1, 5 or 6", "4, 6", "2-4", "a 3 or 4", "6, draw a card. On a 1"])
def test_other_results_of_a_die_are_not_taken_for_those(results):
    assert "is not understood here" in refused(f"{ROLL}On {results}, stop the attack.")


@pytest.mark.parametrize(
    "name", ["high_body_weight", "High Body Weight", "high-body-weights", "\u201cHeavy\u201d", "HEAVY"]
)
def test_a_trait_is_named_by_key_or_label(variant, name):
    rules = variant('traits.high_body_weight.label = "Heavy"\n' + card(f"This animal ignores {name}."))
    assert trait_of(rules).abilities[0].effect.trait == "high_body_weight"
    assert printed(rules) == "This animal ignores Heavy."


def test_a_name_made_of_the_languages_words_is_printed_in_quotes(variant):
    hide = "deck.hide = 1\ntraits.hide.poisons = true\n"
    assert printed(variant(hide + card('This animal ignores "hide".'))) == 'This animal ignores "Hide".'
    assert printed(variant(hide + card("This animal ignores hide."))) == 'This animal ignores "Hide".'
    both = "deck.hide_food = 1\ntraits.hide_food.poisons = true\n"
    assert printed(variant(both + card("This animal ignores hide food."))) == 'This animal ignores "Hide food".'


def test_a_text_may_be_a_list(variant):
    sentences = [DIES + "draw 1 card.", "This animal needs 1 token more."]
    assert printed(variant(card(sentences))) == " ".join(sentences)


# Printing.


def test_all_base_traits_are_printed_as_text_and_no_key_is_left():
    lines = rules_text(DEFAULT, in_words=True).partition("[traits.")[2].splitlines()
    keys = [line.partition(" = ")[0] for line in lines]
    assert keys.count("text") == 19
    assert not set(keys) & set(SPOKEN_KEYS)


@pytest.mark.parametrize("source", [*PRESETS, EXAMPLES / "expansion.toml", *FILES], ids=lambda one: Path(one).stem)
def test_printed_rules_read_back_equal(save, source):
    rules = load_rules(source)
    assert load_rules(save("printed.toml", rules_text(rules, in_words=True))) == rules


KEYS = [
    *(f'played_on = "{value}"' for value in ("opponent", "any", "animal")),
    *(f'link = "{value}"' for value in ("red", "blue", "protects", "inert", "directed")),
    *(
        f'protected_when = "{value}"'
        for value in ("always", "fed", "unfed", "attacked", "attacker_has_as_many_traits", "herd")
    ),
    *(f'{key} = ["running", "swimming"]' for key in ("protected_unless", "hunts_only", "excludes")),
    *(f"{key} = true" for key in ("mimics", "evades", "poisons", "sleeps", "stackable")),
    *(
        f"{key} = {number}"
        for key in ("kill_food", "escape_on", "shed_food", "scavenges", "steals", "grazes", "stores", "forages")
        for number in (1, 3)
    ),
    *(f"{key} = 0" for key in ("kill_food", "shed_food")),
    "adds_food = 2",
    "forages_alone = true\nforages = 2",
    "droppable = false",
]


def test_that_list_has_every_key():
    assert {line.partition(" ")[0] for line in KEYS} == set(SPOKEN_KEYS)


@pytest.mark.parametrize("keys", KEYS)
def test_the_sentence_of_a_key_reads_back_as_that_key(variant, keys):
    rules = variant(f"deck.new = 1\n[traits.new]\n{keys}")
    assert "no ability" not in printed(rules)
    assert variant(card(printed(rules))) == rules


# Layers.


def test_a_text_replaces_earlier_abilities_but_not_the_kind_of_card(variant):
    trait = trait_of(variant(f'traits.scavenger.text = "{DIES}draw a card."'), "scavenger")
    assert (trait.scavenges, trait.excludes, len(trait.abilities)) == (0, ("carnivorous",), 1)


def test_a_text_leaves_extra_food_and_points(variant):
    trait = trait_of(variant('traits.high_body_weight.text = "This card has no ability."'), "high_body_weight")
    assert trait == replace(trait_of(DEFAULT, "high_body_weight"), protected_unless=())


def test_a_link_stays_a_link_and_does_only_what_the_text_says(variant):
    rules = variant('traits.symbiosis.text = "The host cannot be attacked."')
    assert printed(rules, "symbiosis") == "This card links a symbiont to its host. The host cannot be attacked."


def test_a_text_adds_to_the_keys_beside_it(variant):
    rules = variant(card("If this animal is fed, it cannot be attacked.", 'protected_when = "herd"\nescape_on = 5'))
    assert (trait_of(rules).protected_when, trait_of(rules).escape_on) == (("fed", "herd"), 5)


def test_a_text_and_a_key_beside_it_must_agree(variant, refusal):
    assert trait_of(variant(card("This animal can store 2 fat.", "stores = 2"))).stores == 2
    assert "gives stores another value" in refusal(variant, card("This animal can store 2 fat.", "stores = 3"))


def test_a_later_key_wins_over_its_sentence(variant):
    rules = variant(card(f"This animal can store 2 fat. {DIES}draw a card."), ["traits.new.stores=3"])
    assert printed(rules) == f"This animal can store 3 fat. {DIES}draw 1 card."


def test_like_copies_a_text_and_a_text_replaces_what_like_copied(variant):
    copies = 'deck.copy = 1\ndeck.own = 1\ntraits.copy.like = "new"\n'
    copies += 'traits.own = { like = "new", text = "This animal can store 1 fat." }\n'
    rules = variant(copies + card(DIES + "draw 1 card.", "extra_food = 1"))
    assert printed(rules, "copy") == DIES + "draw 1 card."
    assert printed(rules, "own") == "This animal can store 1 fat."
    assert (trait_of(rules, "own").extra_food, trait_of(rules, "own").counts_as) == (1, ("new",))


def test_numbers_are_counted_in_the_printed_text(variant):
    text = "Draw a card when this animal takes a red token. This animal can store 1 fat. "
    text += "Twice a game, if eaten, score 1 point."
    rules = variant(card(text, "number_1 = 4\nnumber_2 = 5"), ["traits.new.number_3=1", "traits.new.number_4=7"])
    assert printed(rules) == (
        "This animal can store 4 fat. When this animal takes a red token, draw 5 cards. "
        "Once a game, when this animal is eaten, score 7 points."
    )


def test_a_number_of_a_base_trait_is_its_key(variant):
    assert variant("traits.running.number_1 = 5") == variant("traits.running.escape_on = 5") != DEFAULT


@pytest.mark.parametrize(
    ("keys", "words"),
    [("traits.running.number_2 = 1", "the text has 1 number."), ("traits.running.number_1 = 7", "a die shows 1 to 6")],
)
def test_a_number_that_cannot_be(variant, refusal, keys, words):
    assert words in refusal(variant, keys)


# Refusals.

WITHOUT_MEANING = {
    "If this animal is fed, this card cannot be dropped.": "is a fact about the card",
    "Draw a card.": "needs a time",
    "Another of your animals cannot be attacked.": "nobody chooses for a standing effect",
    "Once a round, this animal cannot be attacked.": "takes no limit",
    "If a die shows 6, this animal cannot be attacked.": "a die is rolled at some time",
    ATTACKED + "it needs 1 token more.": "say how long",
    ATTACKED + "it cannot eat.": "say how long",
    ATTACKED + "this card can be played only on a carnivore.": "holds all the time",
    ATTACKED + "draw 1 card and score 1 point or stop the attack.": "grouped in more than one way",
    ATTACKED + "the attacker loses 1 food or the attacker loses 1 fat.": "who chooses between the effects",
    ATTACKED + "draw 1 card, otherwise score 1 point.": '"otherwise" needs an "if"',
    ATTACKED + "score 1 point for each card in their hand.": "does not say whose is meant",
    ATTACKED + "the new animal gets 1 blue token.": "no new animal by then",
    ATTACKED + "the attacker loses 1 food of its owner's choice.": "no animal and no trait to choose",
    ATTACKED + "the attacker loses that trait.": '"that trait" needs',
    ATTACKED + "it cannot eat in this attack.": "cannot last for just an attack",
    DIES + "stop the attack.": "needs an attack that is not over",
    ATTACKED + "it survives instead.": 'needs "When this animal would starve"',
    "When the round starts, this animal may attack again.": "only during the turns of feeding",
    "When this animal attacks, it escapes.": "only the target can escape",
    "When another animal is attacked, this animal escapes.": "only the target can escape",
    DIES + "it gets 1 blue token.": "has left the table",
    DIES + "each animal loses this card.": "that card is taken from one animal",
    DIES + "each player takes 1 random card from each opponent.": "only one side of a theft",
    "As a free action, draw a card.": "could be taken without end",
    "As a defence for an opponent's animal, stop the attack.": "only the target's owner picks a defence",
    "When this animal starves, the attacker dies.": "no attacker and no target",
    "When the attacker is attacked, draw a card.": "say which animals the trigger is about",
    "When the round starts, that animal dies.": '"that" could mean nobody',
    "When another animal eats another animal, that animal dies.": '"that" could mean more than one',
    DIES + "the chosen animal dies.": "nothing in this sentence is chosen",
    DIES + "if the chosen animal is fed, another animal dies.": "chosen after them",
    DIES + "an opponent draws a card and the chosen animal dies.": "a player is chosen here",
    DIES + "an opponent scores 1 point and a player draws a card.": "only one player can be chosen",
    ATTACKED + "the attacker dies and it gets 1 blue token.": '"it" could mean more than one animal',
    "This animal gets 1 extra food when it eats an animal.": "can be read in more than one way",
}


@pytest.mark.parametrize("text", WITHOUT_MEANING)
def test_a_sentence_without_one_meaning_is_refused(text):
    assert WITHOUT_MEANING[text] in refused(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The linked animal cannot be attacked.", "only a link has"),
        ("The host cannot be attacked.", "there is no symbiont and no host"),
        ("As a defence, turn this card over as Running.", "only a face-down card"),
        (f"This card links two animals. {DIES}this card lies loose.", "a link cannot be moved"),
        (f"Play this card only as an animal. {DIES}this card lies loose.", "cannot leave it"),
        ("This animal can store 1 fat. This animal can store 2 fat.", "two sentences give the same thing"),
    ],
)
def test_a_sentence_that_does_not_suit_its_card_is_refused(variant, refusal, text, words):
    assert words in refusal(variant, card(text))


def _of_words(count):
    """Valid, and as long as that."""
    long, short = "this animal has at least 2 traits and ", "you have no cards and "
    start = {0: long * 4 + short * 4, 1: long * 5 + short * 2 + "you have no cards in hand and "}[count - 60]
    return f"{DIES}if {start.removesuffix(' and ')}, you draw 1 card."


@pytest.mark.parametrize(
    ("limit", "text_with", "words"),
    [
        (limits.MAX_EFFECTS, lambda n: DIES + " and ".join(["draw a card"] * n), "effects"),
        (limits.MAX_TESTS, lambda n: f"{DIES}if {' and '.join(['you have a card'] * n)}, draw a card", "things"),
        (limits.MAX_NUMBER, lambda n: f"{DIES}draw {n} cards", "past the limit"),
        (limits.MAX_USES, lambda n: f"{n} times a game, as a free action, draw a card", "a limit must be"),
        (6, lambda n: f"{DIES}if a die shows {n}, draw a card", "a die shows 1 to 6"),
        (limits.MAX_WORDS, _of_words, "words is past the limit"),
        (limits.MAX_ABILITIES, lambda n: f"{DIES}draw a card. " * n, "abilities are past the limit"),
        (limits.MAX_SENTENCES, lambda n: "This card has no ability. " * n, "sentences are past the limit"),
        (limits.MAX_TEXT_LENGTH, lambda n: "This card has no ability".ljust(n, "."), "characters"),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(variant, refusal, limit, text_with, words):
    variant(card(text_with(limit)))
    assert words in refusal(variant, card(text_with(limit + 1)))


@pytest.mark.parametrize(
    ("text", "marked", "advice"),
    [
        (DIES + "draw two crads.", "crads", f"You may mean: {DIES}draw 2 cards."),
        ("This animal ignores Runing.", "Runing", "You may mean: This animal ignores Running."),
        ("This animal ignores rain.", "rain", "What can follow: the name of a trait, "),
        (DIES + "draw two shiny cards.", "shiny", "What can follow: .*card, "),
        (DIES + "lose two", "", "What can follow: .*point, "),
        (
            "If you have 3 animals, this animal cannot eat.",
            "animals",
            "You may mean: If you have at least 3 animals, this animal cannot eat.",
        ),
    ],
)
def test_a_refusal_marks_the_place_and_says_what_would_work(text, marked, advice):
    _, sentence, marks, first, *_ = refused(text).splitlines()
    assert sentence[marks.index("^") : len(marks)] == marked
    assert re.match(advice, first.strip())


def _mutated(rng):
    words = rng.choice([*TRIGGERS.values(), *EFFECTS.values()]).example.split()
    for _ in range(rng.randint(1, 3)):
        place, other = rng.randrange(len(words)), rng.choice([*vocabulary().values(), '"', ".", "-1", "9" * 30, "4-6"])
        words[place : place + 1] = rng.choice([[], [other], [words[place], other], [words[place][::-1]]])
    return " ".join(words)


def _garbage(rng):
    letters = string.printable + " " * 20 + "\u0000\u001b\u200b\u202e\u00b2\u0663\u201c\u52a8\U0001f98e"
    return "".join(rng.choices(letters, k=rng.choice((1, 10, 100, 3000))))


@pytest.mark.parametrize("draw", [_mutated, _garbage])
def test_any_text_is_read_or_refused_in_a_few_printable_lines(draw):
    rng, messages = random.Random(15), []
    for _ in range(25):
        try:
            load_rules(DEFAULT, {"traits.running.text": draw(rng)})
        except InputError as error:
            messages.append(str(error))
    assert len(messages) >= 15
    for message in messages:
        assert "traits.running.text" in message
        assert len(message) < 2000
        assert message.replace("\n", "").isprintable()
