"""Sentences drawn from the grammar: none is misread, and each prints as one that reads back the same."""

import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from random_rules import BASE, seeded
from random_text import random_sentence

from evobalance.config.text.printing import sentence_of
from evobalance.config.text.trait_text import names_of, read_text
from evobalance.config.text.words import TextError

NAMES = names_of(BASE)


@seeded(150)
@given(st.integers(0, 2**32))
def test_a_sentence_is_read_as_it_was_built_and_printed_so_that_it_reads_back(seed):
    typed, meant = random_sentence(random.Random(seed), list(NAMES.labels))
    assert read_text(sentence_of(meant, NAMES.by_label), NAMES) == [meant]
    with suppress(TextError):  # an "it" may be unclear
        assert read_text(typed, NAMES) == [meant]


def test_a_trait_whose_name_is_a_word_of_the_language_needs_no_quotes_where_only_a_trait_can_stand():
    assert read_text("This animal ignores Scavenger.", NAMES)[0].effect.trait == "scavenger"
