"""What the parses of one sentence come to: one meaning, a doubt, or a reason why there is none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from evobalance.config import limits
from evobalance.config.card_text.ability import Ability, ability_from
from evobalance.config.card_text.doubts import Doubt, crosses_a_comma, doubts_about, is_about_another
from evobalance.config.card_text.grammar import TRAIT
from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parser import Chart, Parse, Stuck, Way
from evobalance.config.card_text.printing import can_be_said
from evobalance.config.card_text.subjects import with_implied, with_subjects
from evobalance.config.card_text.wording import Wording
from evobalance.config.card_text.words import Names, TextError, Word, words_in

Reading = tuple[Ability, ...]

_NO_PLAYER = 'only a player can do that. Name the player, such as "the target\'s owner"'
_NO_WORDING = "its parts do not go together, as where one effect has two choosers. Leave one out, or split it"
_MOST_PARSES = 48  # the cheapest, which bounds the wait for a refusal


@dataclass(frozen=True)
class Outcome:
    """Of reading `text`. It is understood if it has abilities."""

    text: str
    abilities: Reading = ()
    offers: tuple[Reading, ...] = ()
    problem: str = ""
    letters: tuple[int, int] | None = None  # of the words at fault
    remedy: str = ""
    is_doubt: bool = False  # it has a meaning, but a person could mean another
    is_loose: bool = False  # the strict grammar does not read it
    expected: frozenset[str] | None = None  # what could stand at `letters`, if the words are no sentence


@lru_cache(maxsize=2048)
def read_strictly(sentence: str, names: Names, before: Ability | None = None, *, is_printed: bool = False) -> Outcome:
    """`before` is the sentence before. One that we printed means just what the grammar says, and is not doubted."""
    words = words_in(sentence, names)
    if len(words) > limits.MAX_WORDS:
        problem = f"a sentence of {len(words)} words is past the limit of {limits.MAX_WORDS}. Split it."
        return Outcome(sentence, problem=problem)
    chart = Chart(words, _traits_among(sentence, words, names))
    try:
        return _judged(sentence, chart.parses(), before, is_printed=is_printed) or _unread(
            sentence, words, chart.stuck()
        )
    except TextError as error:
        return Outcome(sentence, problem=str(error), is_doubt=True)


def _traits_among(sentence: str, words: Sequence[Word], names: Names) -> Iterator[Way]:
    """Words of the language, such as "scavenger", are a trait's name where they can be nothing else."""
    for start, first in enumerate(words):
        for end, last in enumerate(words[start : start + names.longest], start + 1):
            if first.kind != TRAIT and (name := names.find(sentence[first.start : last.end])):
                yield Way(start, end, Word("", TRAIT, name, first.start, last.end))


def _unread(sentence: str, words: Sequence[Word], stuck: Stuck) -> Outcome:
    word = words[stuck.place] if stuck.place < len(words) else None
    letters = (word.start, word.end) if word else (len(sentence), len(sentence))
    return Outcome(sentence, letters=letters, expected=stuck.expected)


def _judged(sentence: str, parses: Iterable[Parse], before: Ability | None, *, is_printed: bool) -> Outcome | None:
    """The cheapest parses that have a meaning decide. None if there is no parse."""
    found: list[tuple[Ability, Doubt | None]] = []
    problems: list[list[str]] = []
    follows_another, least = before is not None and is_about_another(before), 0
    for parse in islice(parses, _MOST_PARSES):
        if found and parse.cost > least:
            break
        wording, least = Wording(sentence, parse.words, parse.spans), parse.cost
        said = with_subjects(ability_from(parse.facts), wording)
        ability = with_implied(said) if is_printed else as_meant(with_implied(said))
        if crosses_a_comma(said, wording):
            problems += [[_NO_PLAYER]] * (not parse.cost)
        elif wrong := list(problems_of(ability)):
            problems.append(wrong)
        elif not can_be_said(ability):
            problems.append([_NO_WORDING])
        else:
            found.append((ability, None if is_printed else next(doubts_about(said, wording, follows_another), None)))
    if found:
        return _decided(sentence, found)
    return Outcome(sentence, problem=f"this has no meaning: {min(problems, key=len)[0]}.") if problems else None


def _decided(sentence: str, found: list[tuple[Ability, Doubt | None]]) -> Outcome:
    doubts: dict[Ability, Doubt | None] = {}
    for ability, doubt in found:
        if doubts.get(ability, True):  # one way to say it that is clear is enough
            doubts[ability] = doubt
    if doubt := next(filter(None, doubts.values()), None):
        offers = tuple(map(tuple, doubt.readings))
        return Outcome(sentence, (), offers, doubt.reason, doubt.letters, doubt.remedy, is_doubt=True)
    if len(doubts) > 1:
        problem = "this can be read in more than one way. Reword it, or split it."
        return Outcome(sentence, offers=tuple((one,) for one in doubts), problem=problem, is_doubt=True)
    return Outcome(sentence, tuple(doubts))
