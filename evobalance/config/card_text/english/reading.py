"""Reads a passage that is not in the strict wording."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, permutations, product

from evobalance.config import limits
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.doubts import is_about_another
from evobalance.config.card_text.english.completing import completions
from evobalance.config.card_text.english.context import in_context, with_it_as_before
from evobalance.config.card_text.english.rewriting import guesses_in, respelt, senses_in, unknown_words, versions_of
from evobalance.config.card_text.grammar import START
from evobalance.config.card_text.parser import GUESS, Chart, Grammar
from evobalance.config.card_text.parts import EFFECTS, Mode
from evobalance.config.card_text.phrases import phrase
from evobalance.config.card_text.reading import Outcome, Reading, judged, traits_among, unread
from evobalance.config.card_text.words import Names, TextError, words_in

_OWNER_DOES = "{who:named_animal} {*:player_deed}"  # "the attacker discards a card"
_OTHER_SUBJECTS = (_OWNER_DOES, "(this animal|it) {*:whole_clause}", "this animal {*:other_wording}")
_WITH_SUBJECTS = ("{who:animals} {*:animal_deed}", "{who:players} {*:player_deed}")  # as a sense may have put it
_OFFERS = ("may {effect:own_effects}", "(this animal|it|) may [{cost:cost} to] {effect:infinitives}")
_SOME = {"relation": a.AT_LEAST, "number": 1}
_HOLDINGS = {"food": parts.FOOD, "fat": parts.FAT, "traits": parts.TRAITS}  # "that has fat"
_FREE = Grammar(
    {
        START: [
            phrase(" ".join(f"{{*:{part}}}" for part in order))
            for count in (2, 3, 4)
            for order in permutations(("limit", "when", "if", "body"), count)
            if "body" in order
        ],
        "body": [phrase(words, {"is_optional": True}) for words in _OFFERS],
        "clause": [phrase("{*:animal_deed}", {"who.kind": a.IMPLIED}), *map(phrase, _OTHER_SUBJECTS)],
        "next_clause": [*map(phrase, _OTHER_SUBJECTS)],
        "some_trait": [phrase("a {trait:trait}")],
        "traits": [phrase("a {trait:trait}")],
        "watched": [phrase("your {*:kind}", {"kind": a.ONE, "whose": a.YOURS})],
        "each_animal": [phrase("other {*:kind}", {"kind": a.EACH, "is_other": True})],
        "any_animal": [
            phrase("other {*:kind}", {"kind": a.ONE, "is_other": True}),
            phrase("your other {*:kind}", {"kind": a.ONE, "whose": a.YOURS, "is_other": True}),
            phrase("(all|) opponent's {*:kind}", {"kind": a.ONE, "whose": a.OPPONENTS}),
        ],
        "animal_amount": [phrase(words, _SOME | {"left.kind": count}) for words, count in _HOLDINGS.items()],
        "infinitive": [*map(phrase, (f"[have] {_OWNER_DOES}", *_WITH_SUBJECTS))],
    }
)
_BUT = re.compile(r"(?:,? but|;|,? however,?) (?!only|not\b)")
_AND = re.compile(r"(?:,? and|,) ")
_OWN_SUBJECT = re.compile(r"this |you |when |if |while |at the |once |each ")
_STOP = re.compile(r"(?<!roll a die)[.;] (?!otherwise)")  # sentences are joined by the tables alone
_WHICH_IT = '"it" could be this animal, as in the sentence before, or the other one.'
_MOST_CUTS = 4
_MOST_SEARCHES = 3
_DISCOUNT = GUESS // 5  # on each guess, so that the parser can afford three


def read_freely(text: str, names: Names, before: Ability | None) -> Outcome:
    text = in_context(respelt(text, names), before)
    outcome = _whole_or_apart(text, names, before)
    if outcome.abilities and (rival := with_it_as_before(text, before)):
        others = _readings(_whole_or_apart(rival, names, before))
        if others and outcome.abilities not in others:
            return Outcome(text, offers=(*others, outcome.abilities), problem=_WHICH_IT, is_doubt=True)
    return outcome


def guessed(text: str, names: Names, before: Ability | None) -> Sequence[Reading]:
    """What a passage that has no reading and no offer may mean, if several of its small words are changed."""
    text = in_context(respelt(text, names), before)
    versions = [one for one in versions_of(text, names) if not _is_hopeless(one.text, names)]
    for version in sorted(versions, key=lambda one: one.guesses - one.changes)[:_MOST_SEARCHES]:
        if offers := _readings(
            _joined([_searched(part.strip(", "), names, before) for part in version.text.split("|")])
        ):
            return offers
    return ()


def _is_hopeless(text: str, names: Names) -> bool:
    """Several sentences, or a word with no sense at all."""
    if _STOP.search(text) or len(words := words_in(text, names)) > limits.MAX_WORDS:
        return True
    unknown = [words.index(word) for word in unknown_words(text, names)]
    ways = list(guesses_in(text, words, names)) if unknown else []
    return not all(any(way.start <= place < way.end for way in ways) for place in unknown)


@lru_cache(maxsize=512)
def _searched(text: str, names: Names, before: Ability | None) -> Outcome:
    words = words_in(text, names)
    ways = [*traits_among(text, words, names), *senses_in(text, words, names), *guesses_in(text, words, names)]
    cheaper = [way._replace(cost=way.cost - _DISCOUNT) if way.cost >= GUESS else way for way in ways]
    try:
        return judged(text, Chart(words, cheaper, _FREE).parses(), before, completing=completions) or Outcome(text)
    except TextError:
        return Outcome(text)


@lru_cache(maxsize=512)
def _whole_or_apart(text: str, names: Names, before: Ability | None) -> Outcome:
    """Two clauses may be two abilities. That is likelier at "but" than at "and"."""
    apart = list(islice(_apart(_BUT, text, names, before), 1))
    if apart and apart[0].abilities:
        return apart[0]
    whole = _whole(text, names, before)
    if whole.abilities or whole.is_doubt:
        return whole
    apart += islice(_apart(_AND, text, names, before), 1)
    offers = (*whole.offers, *(offer for one in apart for offer in one.offers))
    return next((one for one in apart if one.abilities), replace(whole, offers=offers))


def _whole(text: str, names: Names, before: Ability | None) -> Outcome:
    """The first version that surely has a meaning decides."""
    outcomes: list[Outcome] = []
    offers: list[Reading] = []
    for version in versions_of(text, names):
        if version.guesses > 1 and offers:
            break
        outcome = _joined([_sentence(part.strip(", "), names, before) for part in version.text.split("|")])
        if (outcome.abilities or outcome.is_doubt) and not version.guesses:
            return outcome
        if version.guesses or not offers:  # a version that is less rewritten would only repeat or miss the point
            offers += _readings(outcome)
        outcomes += [] if version.guesses else [outcome]
    failure = max(outcomes, key=_progress)
    if (
        failure.letters
        and failure.letters[0]
        and not failure.problem
        and (unknown := unknown_words(failure.text, names))
    ):
        is_there = failure.letters[0] == unknown[0].start
        failure = replace(
            failure, letters=(unknown[0].start, unknown[0].end), expected=failure.expected if is_there else None
        )
    return replace(failure, offers=tuple(offers))


def _progress(outcome: Outcome) -> tuple[bool, int]:
    return bool(outcome.problem), outcome.letters[0] - len(outcome.text) if outcome.letters else 1


@lru_cache(maxsize=1024)
def _sentence(text: str, names: Names, before: Ability | None) -> Outcome:
    words = words_in(text, names)
    if len(words) > limits.MAX_WORDS:
        return Outcome(text, problem=f"these {len(words)} words are past the limit of {limits.MAX_WORDS}. Split them.")
    if stop := _STOP.search(text):
        return Outcome(text, letters=(stop.end(), stop.end() + 1))
    ways = [*traits_among(text, words, names), *senses_in(text, words, names)]
    try:
        outcome = judged(text, Chart(words, ways, _FREE).parses(), before, completing=completions) or Outcome(text)
        if outcome.abilities or outcome.problem:
            return outcome
        stuck = Chart(words, [way for way in ways if way.cost < GUESS], _FREE).stuck()
    except TextError as error:
        return Outcome(text, problem=str(error))
    is_marked = stuck.place < len(words) or not outcome.offers
    return replace(unread(text, words, stuck), offers=outcome.offers) if is_marked else outcome


def _readings(outcome: Outcome) -> Sequence[Reading]:
    return [outcome.abilities] if outcome.abilities else outcome.offers


def _joined(outcomes: list[Outcome]) -> Outcome:
    """Of sentences in a row."""
    readings = tuple(sum(one, ()) for one in product(*map(_readings, outcomes)))
    failure = next((outcome for outcome in outcomes if not outcome.abilities), None)
    return replace(failure, offers=readings) if failure else replace(outcomes[0], abilities=readings[0])


def _apart(joint: re.Pattern[str], text: str, names: Names, before: Ability | None) -> Iterator[Outcome]:
    for cut in islice(joint.finditer(text), _MOST_CUTS):
        left, right = text[: cut.start()], text[cut.end() :]
        if joint is _AND and not re.search(r" (?:cannot|can|may|is|are|needs?|\w+s) |^play|^pair|^[+-]", left):
            continue
        first = _whole(left, names, before)
        if not _readings(first) or first.is_doubt:
            continue
        last = _readings(first)[0][-1]
        right = in_context(right, last)
        if is_about_another(last) and not _OWN_SUBJECT.match(right):
            continue
        second = _whole_or_apart(right, names, last)
        if not _readings(second) or second.is_doubt:
            continue
        both = _joined([first, second])
        if _stand_alone(last, _readings(second)[0][0], right, is_contrast=joint is _BUT):
            yield both
        elif not (last.trigger and joint is _AND):
            yield replace(both, abilities=(), offers=tuple(_readings(both)))


def _stand_alone(first: Ability, second: Ability, words: str, *, is_contrast: bool) -> bool:
    """Whether neither's time or condition can reach over the other."""
    opens_anew = re.match(r"when |if |while |at the |once ", words) and (second.trigger or second.condition)
    if _is_fact(first) or _is_fact(second) or (opens_anew and not (first.condition and second.trigger)):
        return not ((first.condition or first.trigger) and _is_fact(second) and not is_contrast)
    if first.condition:
        return False
    if first.trigger:
        return is_contrast and _is_price(second) and _ends_with_the_game(first)
    return is_contrast or not (second.condition or (second.trigger and not _is_price(first)))


def _is_fact(ability: Ability) -> bool:
    return EFFECTS[ability.effect.kind].mode == Mode.FACT


def _is_price(ability: Ability) -> bool:
    return not ability.trigger and ability.effect.kind == parts.NEED


def _ends_with_the_game(ability: Ability) -> bool:
    return ability.trigger == parts.GAME_ENDS
