"""What the parses of one sentence come to: one meaning, a doubt, guesses to offer, or a reason why there is none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from evobalance.config import limits
from evobalance.config.card_text.ability import Ability, ability_from
from evobalance.config.card_text.doubts import Doubt, crosses_a_comma, doubts_about, is_about_another, works
from evobalance.config.card_text.grammar import TRAIT
from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parser import GUESS, STRICT, Chart, Parse, Stuck, Way
from evobalance.config.card_text.subjects import with_implied, with_subjects
from evobalance.config.card_text.wording import Wording
from evobalance.config.card_text.words import Names, TextError, Word, words_in

Reading = tuple[Ability, ...]
Completing = Callable[[Ability, Ability | None], Iterable[tuple[Ability, int]]]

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
    expected: frozenset[str] | None = None  # what could stand at `letters`, if the words are no sentence


@lru_cache(maxsize=2048)
def read_strictly(sentence: str, names: Names, before: Ability | None = None, *, is_printed: bool = False) -> Outcome:
    """`before` is the sentence before. One that we printed means just what the grammar says, and is not doubted."""
    words = words_in(sentence, names)
    if len(words) > limits.MAX_WORDS:
        problem = f"a sentence of {len(words)} words is past the limit of {limits.MAX_WORDS}. Split it."
        return Outcome(sentence, problem=problem)
    chart = Chart(words, traits_among(sentence, words, names), STRICT)
    try:
        return judged(sentence, chart.parses(), before, is_printed=is_printed) or unread(sentence, words, chart.stuck())
    except TextError as error:
        return Outcome(sentence, problem=str(error), is_doubt=True)


def traits_among(sentence: str, words: Sequence[Word], names: Names) -> Iterator[Way]:
    """Words of the language, such as "scavenger", are a trait's name where they can be nothing else."""
    for start, first in enumerate(words):
        for end, last in enumerate(words[start : start + names.longest], start + 1):
            if first.kind != TRAIT and (name := names.find(sentence[first.start : last.end])):
                yield Way(start, end, [Word("", TRAIT, name, first.start, last.end)], 1)


def unread(sentence: str, words: Sequence[Word], stuck: Stuck) -> Outcome:
    word = words[stuck.place] if stuck.place < len(words) else None
    letters = (word.start, word.end) if word else (len(sentence), len(sentence))
    return Outcome(sentence, letters=letters, expected=stuck.expected)


def judged(
    sentence: str,
    parses: Iterable[Parse],
    before: Ability | None,
    *,
    is_printed: bool = False,
    completing: Completing = lambda said, _: [(said, 0)],
) -> Outcome | None:
    """The cheapest parses that have a meaning decide. None if there is no parse."""
    found: list[tuple[int, Ability, Doubt | None]] = []
    problems: list[list[str]] = []
    follows_another = before is not None and is_about_another(before)
    for parse in islice(parses, _MOST_PARSES):
        if (
            found
            and (least := min(cost for cost, *_ in found)) < parse.cost
            and (least < GUESS or parse.cost > least + 9)
        ):
            break
        wording = Wording(sentence, parse.words, parse.spans)
        typed = with_subjects(ability_from(parse.facts), wording)
        if crosses_a_comma(typed, wording, is_loose=parse.cost > 0):
            problems += (
                [] if parse.cost else [['only a player can do that. Name the player, such as "the target\'s owner"']]
            )
            continue
        for said, cost in completing(typed, before):
            ability = with_implied(said) if is_printed else as_meant(with_implied(said))
            if not (wrong := list(problems_of(ability))):
                doubt = None if is_printed else next(doubts_about(said, wording, follows_another), None)
                found.append((parse.cost + cost, ability, doubt))
            elif parse.cost + cost < GUESS and said == typed:
                problems.append(wrong)
    outcome = Outcome(sentence, problem=f"this has no meaning: {min(problems, key=len)[0]}." if problems else "")
    if not found:
        return outcome if problems else None
    found.sort(key=lambda one: one[0])
    if found[0][0] < GUESS:
        return _decided(sentence, [(ability, doubt) for cost, ability, doubt in found if cost == found[0][0]])
    guesses = ((ability, doubt) for cost, ability, doubt in found if cost // GUESS == found[0][0] // GUESS)
    readings = (tuple(one) for ability, doubt in guesses for one in (doubt.readings if doubt else [[ability]]))
    return replace(outcome, offers=tuple(one for one in dict.fromkeys(readings) if all(map(works, one))))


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
