"""Reads a card's text as it was typed: finds the sentences that go together, and reads each such passage."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from evobalance.config import limits
from evobalance.config.card_text.english.tables import sections
from evobalance.config.card_text.markup import BREAK, plain
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.reading import Outcome, Reading, read_strictly
from evobalance.config.card_text.refusals import Refusal, RefusalError, located
from evobalance.config.card_text.sequels import doubt_after
from evobalance.config.card_text.words import Names, TextError, sentences_in, tidy
from evobalance.config.names import printable

_MOST_OFFERS = 3
_SETTLED = ("it", "its", "animal", "carnivore")  # a doubt about one of these may be settled by the rest
_LONGEST = 320  # letters; a longer passage must be in the strict wording
_MARKS = r"(?:[\s*_]|</?\w+ ?/?>|\\n)*+"
# A note in brackets after the full stop belongs to the sentence.
_SENTENCE = re.compile(
    r'(?:"[^"\n]*"|“[^”\n]*”|\([^()]*\)|\b(?i:vs|opps?|carn|req|max|min|e\.g|i\.e)\.(?= [a-z\d+-])'
    r"|[^.!?。])+[.!?。]*[*_]*(?:</\w+>)*"
    rf"(?:{_MARKS}\([^()]*\)[*_.]*(?:</\w+>)*(?={_MARKS}(?:$|[A-Z(+])))*"
)
_GOES_ON = re.compile(
    r"\W*(?:effect:|if (?:you|it|they) (?:do|does|roll)\b(?! not)|if (?:so|not)\b|otherwise"
    r"|(?:on|by|with|at) (?:an? |any |the )?(?:\d|roll|result|other)"
    r"|\d(?: ?[-–] ?\d|\+)?:|(?:if |on (?:an? )?)?(?:odd|even|heads|tails)(?: \w+)?[:,]"
    r"|if (?:the (?:result|roll|die)|it (?:falls|lands|comes|shows))|then\b|and\b|but\b|or\b)",
    re.IGNORECASE,
)
_LEADS_ON = re.compile(
    r"\b(?:roll|throw|toss|cast)s? (?:(?:a|one|1|the) )?(?:six.sided )?(?:die|dice|1?d6)\b(?!.*(?:\d|\bon\b|\bif\b))",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\.?\n(?=(?:effect|limit|cost|condition):)", re.IGNORECASE)  # one more part of the line above
# A limit, an "if not" or a bare gain. An offer for the sentence before would leave it behind.
_LEANS_BACK = re.compile(
    r"(?:(?:use|usable|only|limit|this|it)\W+)*(?:once|twice|\w+ times) (?:per|a|each|every) \w+$"
    r"|if (?:\S+ ){1,3}do(?:es)?(?: not|n't),|\+\d+ food$",
    re.IGNORECASE,
)
_OPEN_END = re.compile(r"(?:[,:;]|\b(?:with|without|ignores?|of|as|the|an?|and|or|to|by))\W*$", re.IGNORECASE)


class Passage(NamedTuple):
    start: int
    end: int
    abilities: Reading
    is_loose: bool  # it is not in the strict wording


def passages_in(text: str, names: Names) -> list[Passage]:
    """Raises a RefusalError at the first that is not understood."""
    places = _sentences(text)
    if len(places) > limits.MAX_SENTENCES:
        raise TextError(f"{len(places)} sentences are past the limit of {limits.MAX_SENTENCES}.")
    done: list[Passage] = []
    while places:
        start, end = places.pop(0)
        while places and (_GOES_ON.match(plain(text[slice(*places[0])])) or _LEADS_ON.search(text[start:end])):
            end = places.pop(0)[1]
        outcome = _read(text[start:end], names, done)
        if not outcome.abilities and len(lines := _lines(text, start, end)) > 1:
            places[:0] = lines
            continue
        if not outcome.abilities and done:
            joined = _at_one_time(_read(text[done[-1].start : end], names, done[:-1]), done[-1].abilities)
            before = done[-1].abilities[-1]
            stands_alone = outcome.is_doubt or (outcome.offers and re.match(r"(?i)an? |each ", text[start:end]))
            if joined.abilities or (joined.offers and (before.trigger or before.condition) and not stands_alone):
                outcome, start = joined, done.pop().start
        if _may_lack_more(outcome) and places:
            joined = _read(text[start : places[0][1]], names, done)
            if joined.abilities or (joined.offers and not outcome.offers):
                outcome, end = joined, places.pop(0)[1]
        if not (outcome.abilities or outcome.offers) and (done or places) and _is_flavour(text[start:end], names):
            outcome, start, end = _without_flavour(text, start, end, names, done, places)
        if not (outcome.abilities or outcome.offers or outcome.is_doubt):
            guessed = replace(outcome, offers=_guessed(text[start:end], names, done), is_loose=True)
            outcome = replace(outcome, offers=_after(done, guessed, _words(text[start:end]), names).offers)
        if not outcome.abilities:
            if places and _LEANS_BACK.match(_words(text[slice(*places[0])])):
                outcome = replace(outcome, offers=())
            raise RefusalError(_refusal(outcome, text, start, end, names), text)
        if done:
            _check_after(done[-1], outcome.abilities, (start, end), text, names)
        done.append(Passage(start, end, outcome.abilities, outcome.is_loose))
        if sum(len(passage.abilities) for passage in done) > limits.MAX_SENTENCES:
            raise TextError(f"its sentences are past the limit of {limits.MAX_SENTENCES}.")
    return done


def _check_after(last: Passage, reading: Reading, place: tuple[int, int], text: str, names: Names) -> None:
    """Raises a RefusalError, whose offers are for both passages, if this one could as well go on with the last."""
    start, end = place
    words, before = _words(text[start:end]), _words(text[last.start : last.end])
    if doubt := doubt_after(last.abilities[-1], reading[0], words):
        offers = tuple((*last.abilities[:-1], *both, *reading[1:]) for both in doubt.readings)
        letters = doubt.letters[0] + len(before) + 2, doubt.letters[1] + len(before) + 2
        outcome = Outcome(f"{before}. {words}", (), offers, doubt.reason, letters, doubt.remedy, is_doubt=True)
        raise RefusalError(_refusal(outcome, text, last.start, end, names), text)


def _at_one_time(joined: Outcome, before: Reading) -> Outcome:
    """A sentence that does not stand alone goes on with the time of the one before, and brings none of its own."""
    times = {one.trigger for one in before}

    def goes_on(reading: Reading) -> bool:
        now = {one.trigger for one in reading}
        return len(now) == 1 or now == times or not (before[-1].trigger or before[-1].condition)

    abilities = joined.abilities if goes_on(joined.abilities) else ()
    return replace(joined, abilities=abilities, offers=tuple(filter(goes_on, joined.offers)))


def _guessed(typed: str, names: Names, done: list[Passage]) -> tuple[Reading, ...]:
    from evobalance.config.card_text.english.reading import guessed

    return tuple(guessed(_words(typed), names, _abilities(done))) if len(typed) <= _LONGEST else ()


def _is_flavour(typed: str, names: Names) -> bool:
    from evobalance.config.card_text.english.rewriting import is_flavour

    return len(typed) <= _LONGEST and is_flavour(tidy(plain(typed)), names)


def _without_flavour(
    text: str, start: int, end: int, names: Names, done: list[Passage], places: list[tuple[int, int]]
) -> tuple[Outcome, int, int]:
    """Words that seem to be no rule are never left out unasked. The offer is the passage beside them, alone."""
    remedy = "If this is only flavour, leave it out of the text."
    outcome = Outcome(text[start:end], problem="is no rule that is understood", remedy=remedy)
    if done:
        first, last, offers = done[-1].start, end, (done[-1].abilities,)
    else:
        while len(places) > 1 and _is_flavour(text[slice(*places[0])], names):
            end = places.pop(0)[1]
        after = " " * end + text[end:]  # so that a refusal of the rest keeps its places
        first, last = start, places[-1][1]
        offers = (tuple(one for passage in passages_in(after, names) for one in passage.abilities),)
    return replace(outcome, text=text[first:last], letters=(start - first, end - first), offers=offers), first, last


def _may_lack_more(outcome: Outcome) -> bool:
    return not (outcome.abilities or outcome.is_doubt)


def _sentences(text: str) -> list[tuple[int, int]]:
    return [place for found in _SENTENCE.finditer(text) for place in _trimmed(text, *found.span())]


def _lines(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Those that could each be a sentence. A line may also have been broken for its length."""
    breaks = list(BREAK.finditer(text, start, end))
    if len(breaks) > 2 * limits.MAX_SENTENCES:
        raise TextError(f"{len(breaks)} lines are past the limit of {limits.MAX_SENTENCES} sentences.")
    breaks = [found for found in breaks if not _OPEN_END.search(text[start : found.start()][-20:])]
    breaks = [found for found in breaks if not plain(text[found.end() : end]).startswith("(")]
    breaks = [found for found in breaks if not _FIELD.match("\n" + plain(text[found.end() : end]))]
    likely = [found for found in breaks if not plain(text[found.end() : end])[:1].islower()]
    cuts = [(start, start), *(found.span() for found in likely or breaks), (end, end)]
    return [place for (_, first), (last, _) in pairwise(cuts) for place in _trimmed(text, first, last)]


def _trimmed(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """None if there are no words."""
    piece = text[start:end]
    if not re.search(r"[^\s\".,;:!()*_\-\u2010-\u2014]", tidy(plain(piece))):
        return []
    opening = re.match(rf"(?:\s|{BREAK.pattern})*", piece, re.IGNORECASE)
    return [(start + len(opening[0] if opening else ""), start + len(piece.rstrip()))]


def _read(typed: str, names: Names, done: list[Passage]) -> Outcome:
    return _after(done, _read_passage(_words(typed), names, _abilities(done)), _words(typed), names)


def _after(done: list[Passage], outcome: Outcome, words: str, names: Names) -> Outcome:
    """Without the readings that would cut it loose from the sentence before, so that the two are tried as one.
    Strict sentences stand alone among their like, and one that is word for word ours stands alone anywhere."""
    is_an_outcome = not outcome.abilities and words.lower().startswith("if ")  # "If it dies, ..."
    if not (done and (outcome.is_loose or done[-1].is_loose or is_an_outcome)) or _is_ours(outcome, words, names):
        return outcome
    from evobalance.config.card_text.english.rewriting import respelt

    text, before = respelt(words, names), done[-1].abilities[-1]
    readings = (outcome.abilities,) if outcome.abilities else outcome.offers
    doubts = {reading: doubt_after(before, reading[0], text, is_loose=True) for reading in readings}
    if readings and all(doubts.values()) and (doubt := doubts[readings[0]]):
        return Outcome(text, problem=doubt.reason, letters=doubt.letters, remedy=doubt.remedy)
    return replace(outcome, offers=tuple(offer for offer in outcome.offers if not doubts[offer]))


def _is_ours(outcome: Outcome, words: str, names: Names) -> bool:
    ours = (sentence_of(one, spell) for one in outcome.abilities[:1] for spell in (names.by_label, names.by_name))
    return f"{words}.".lower() in map(str.lower, ours)


def _abilities(done: list[Passage]) -> Reading:
    return tuple(one for passage in done for one in passage.abilities)


def _words(typed: str) -> str:
    return tidy(_FIELD.sub(". ", plain(typed))).strip("*_ ").rstrip(".! ")


@lru_cache(maxsize=2048)
def _read_passage(words: str, names: Names, earlier: Reading) -> Outcome:
    before = earlier[-1] if earlier else None
    is_one = len(sentences_in(words)) == 1
    strictly = read_strictly(words, names, before) if is_one else Outcome(words, letters=(0, len(words)))
    is_of_it = strictly.letters and words[slice(*strictly.letters)].lower() in _SETTLED
    if strictly.abilities or (strictly.is_doubt and not is_of_it) or len(words) > _LONGEST:
        return _unless_unclear(strictly, words, names)
    from evobalance.config.card_text.english.reading import read_freely  # its tables take a moment to compile

    freely = replace(_unless_unclear(read_freely(words, names, earlier), words, names), is_loose=True)
    if freely.abilities or not strictly.problem:
        return freely
    return strictly if strictly.is_doubt else replace(strictly, offers=freely.offers, is_loose=True)


def _unless_unclear(outcome: Outcome, words: str, names: Names) -> Outcome:
    """The doubts that hold in any wording, but for a sentence that is word for word ours."""
    reading = outcome.abilities or next(iter(outcome.offers), ())
    for line in sections("accounts")["unclear"] if reading else ():
        if (found := line.pattern.search(outcome.text.lower())) and not _is_ours(outcome, words, names):
            trace, _, remedy = (part.strip() for part in line.words.partition("//"))
            if not (trace and re.search(trace, sentence_of(reading[0], names.by_name).lower())):
                return Outcome(outcome.text, (), (), "has two meanings", found.span(), remedy, is_doubt=True)
    return outcome


def _refusal(outcome: Outcome, text: str, start: int, end: int, names: Names) -> Refusal:
    from evobalance.config.card_text.english.rewriting import house_rule_in, missing_parts

    typed = text[start:end]
    first, last = located(outcome.letters, outcome.text, typed) if outcome.letters else (0, len(typed))
    words = f'"{printable(" ".join(typed[first:last].split()))}"'
    if outcome.problem:
        problem = f"{words} {outcome.problem}." if outcome.letters else outcome.problem
    elif not outcome.letters:
        problem = "this does not say enough to be sure of its meaning."
    else:
        problem = f"{words} is not understood here." if first < last else "the sentence stops too soon."
    offers = tuple(dict.fromkeys(filter(None, (_offered(offer, names) for offer in outcome.offers))))[:_MOST_OFFERS]
    advice = [outcome.remedy] if outcome.remedy else []
    if not outcome.is_doubt and len(typed) <= _LONGEST:
        said = tidy(plain(typed)).rstrip(".! ")
        if keys := house_rule_in(said, names):
            advice, offers = keys, ()
        elif not offers:
            advice += missing_parts(said, names)
    is_unfinished = first == last and not advice and not typed.rstrip("*_ ").endswith((".", "!"))
    span = start + first, start + last
    return Refusal(problem, span, (start, end), tuple(advice), offers, outcome.expected, is_unfinished)


def _offered(reading: Reading, names: Names) -> str:
    """Empty unless it reads back as itself."""
    sentences = [sentence_of(ability, names.by_label) for ability in reading]
    again = [read_strictly(sentence.rstrip("."), names).abilities for sentence in sentences]
    return " ".join(sentences) if again == [(ability,) for ability in reading] else ""
