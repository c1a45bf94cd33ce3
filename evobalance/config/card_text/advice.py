"""Wordings that printed cards often have, and that are refused because they could mean two things."""

import re
from collections.abc import Iterator

# What is typed, the likeliest wording that works, and why the designer must choose.
_ADVICE = [
    (r"(?<=[a-z] )[\-\u2010-\u2014] (?=\d)", "-", "A minus sign stands right before its number."),
    (r"(?<=\d)[\-\u2010-\u2013](?!\w| \d)", " or less", 'For a die, write "3 or less".'),
    (
        r"\b(have|has|control|there are) (?=(\d+|two|three|four|five|six) (?!or\b|more\b|fewer\b))",
        r"\1 at least ",
        'A number in a condition needs "at least", "at most" or "exactly".',
    ),
    (r"\b((steal|take)s? \w+) (?=cards? from)", r"\1 random ", 'Nobody sees another hand, so write "a random card".'),
    (r"\beats ?,", "makes a kill,", 'For a kill write "makes a kill", and for any food "gets a token".'),
    (r"\bbe eaten\b", "be attacked", 'Write "cannot be attacked", or "As a defence, stop the attack".'),
    (
        r"\b(worth \w+ (victory )?points?)\b(?! more| fewer| less)",
        r"\1 more",
        'Write "more" or "fewer" after the points. The key points says what the card itself scores.',
    ),
    (r"\binstead of feeding\b", "as a main action", 'A move in place of feed is "As a main action".'),
    (
        r"\bis immune to\b",
        "ignores",
        'An attacker "ignores" a trait, and a target "cannot be attacked by a carnivore with" it.',
    ),
]


def advice_on(sentence: str) -> Iterator[str]:
    return (advice for typed, _, advice in _ADVICE if re.search(typed, sentence, re.IGNORECASE))


def as_advised(sentence: str) -> str:
    for typed, likeliest, _ in _ADVICE:
        sentence = re.sub(typed, likeliest, sentence, flags=re.IGNORECASE)
    return sentence
