"""Sentences drawn from the grammar: none is misread, and each prints as one that reads back the same."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_rules import BASE, seeded
from random_text import random_sentence

from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.parser import readings_of
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text
from evobalance.config.card_text.words import TextError, sentences_in, words_in

NAMES = names_of(BASE)
OPPOSITES = {"not": "", "cannot": "can", "no": "a", "without": "with", "unless": "if", "unfed": "fed", "fewer": "more"}


@pytest.mark.slow
@seeded(150)
@given(st.integers(0, 2**32))
def test_a_sentence_is_read_as_it_was_built_and_printed_so_that_it_reads_back(seed):
    typed, meant = random_sentence(random.Random(seed), list(NAMES.labels))
    printed = sentence_of(meant, NAMES.by_label)
    assert read_text(printed, NAMES, is_printed=True) == [meant]
    with suppress(TextError):  # an "it" may be unclear
        assert read_text(typed, NAMES) == [as_meant(meant)]
        assert read_text(sentence_of(as_meant(meant), NAMES.by_label), NAMES) == [as_meant(meant)]
    if not (meant.unless and ", or if" in printed):  # only stored rules can hold that
        assert read_text(printed, NAMES) == [as_meant(meant)]


def _with_one_change(sentence):
    """Each number one higher, each with a sign, each denial gone, and a denial after each verb that can take one."""
    for number in re.finditer(r"\b(\d+|a|one|two|once|twice)\b", sentence, re.IGNORECASE):
        start, end = sentence[: number.start()], sentence[number.end() :]
        other = "3 times" if number[0].lower() in ("once", "twice") else "3" if number[0] != "3" else "4"
        is_number = number[0].isdigit() or not re.match(r" (\d|one|two|three|four|five)", end)
        yield from [start + other + end] if is_number else []
        if number[0].isdigit():
            yield from (start + sign + number[0] + end for sign in ("-", "\u2013", "\u2212", "- ", "~"))
            yield f"{start}{number[0]}-{end}"
    for denial, other in OPPOSITES.items():
        for found in re.finditer(rf"\b{denial}\b", sentence, re.IGNORECASE):
            yield sentence[: found.start()] + other + sentence[found.end() :]
    for verb in re.finditer(r"\b(is|has|have|may|can|does) ", sentence):
        yield f"{sentence[: verb.end()]}not {sentence[verb.end() :]}"


@seeded(25)
@given(st.integers(0, 2**32))
def test_another_number_sign_or_denial_is_another_reading_or_a_refusal(seed):
    rng = random.Random(seed)
    meant = as_meant(random_sentence(rng, list(NAMES.labels))[1])
    example = rng.choice([*TRIGGERS.values(), *EFFECTS.values()]).example
    for sentence in (sentence_of(meant, NAMES.by_label), example):
        before = read_text(sentence, NAMES, is_printed=True)
        for changed in _with_one_change(sentence):
            is_parsed = all(readings_of(words_in(one, NAMES)) for one in sentences_in(changed))
            with suppress(TextError):
                assert not is_parsed or read_text(changed, NAMES) != before, changed


def test_a_trait_whose_name_is_a_word_of_the_language_needs_no_quotes_where_only_a_trait_can_stand():
    assert read_text("This animal ignores Scavenger.", NAMES)[0].effect.trait == "scavenger"
