"""Reads a passage that is not in the strict wording."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from evobalance.config import limits
from evobalance.config.card_text.ability import AT_LEAST, ONE, THIS, Ability, Count, Test, Who, chained
from evobalance.config.card_text.english.accounts import Fault, fault_in
from evobalance.config.card_text.english.clauses import ways_to_read
from evobalance.config.card_text.english.rewriting import respelt, unknown_words, versions_of
from evobalance.config.card_text.english.roles import FALLBACK, GUESS, IDLE, SURE
from evobalance.config.card_text.english.sentences import readings_of
from evobalance.config.card_text.english.slips import SLIP
from evobalance.config.card_text.english.syntax import Syntax, tokens_in
from evobalance.config.card_text.parts import BE_SAFE, COUNTER_EFFECTS, IS_CARNIVORE
from evobalance.config.card_text.reading import Outcome, Reading, read_strictly
from evobalance.config.card_text.words import Names, sentences_in, words_in

_TWO_WAYS = "this can be read in more than one way. Reword it, or split it."
_UNSURE = "does not say enough to be sure of its meaning"
_LOST = "may mean more than card text would say here"
_CLAUSE = re.compile(r"[^,.;:]+")
_COUNTER = re.compile(r"\b([a-z]+) (?:counter|marker|token)")
_THINGS_PUT = re.compile(r"\b(?:put|place|add|with) (?:an?|one|\d+) ([a-z]+) on(?:to)? (?:it|this)\b")  # "2 acorns"
_PLAIN_TOKEN = re.compile(
    r"\b(?:an?|one|\d+) tokens? (?:(?:on|onto|to|from) this (?:card|trait)|here)\b"
)  # which is no food
_A_CARNIVORE = Who(ONE, noun=Test(Count(IS_CARNIVORE), AT_LEAST, 1))
_MOST_WAYS = 32  # that are put together
_MOST_VERSIONS = 4  # that are parsed
_ONE_GUESS = GUESS + SURE  # an offer has one doubt, and no more
_LOOSEST = _ONE_GUESS + 2 * SLIP
_NEARLY = 3 * FALLBACK  # an offer that costs no more than this beyond the first is made too


def read_freely(text: str, names: Names, earlier: Reading) -> Outcome:
    """`earlier` are the card's sentences before."""
    text = respelt(text, names)
    if (size := len(words_in(text, names))) > limits.MAX_WORDS:
        return Outcome(text, problem=f"these {size} words are past the limit of {limits.MAX_WORDS}. Split them.")
    found = _readings(text, names, earlier, SURE)[0]
    if found and found[0][0] < SURE:
        rivals = tuple(reading for cost, reading in found if cost <= found[0][0] + FALLBACK // 2)
        if len(rivals) > 1:
            return Outcome(text, offers=rivals, problem=_TWO_WAYS, is_doubt=True)
        return Outcome(text, rivals[0])
    strictly = _strictly(text, names, earlier)
    if strictly.is_doubt:
        return replace(strictly, offers=tuple(one for one in strictly.offers if not fault_in(one, text, names)))
    if strictly.abilities and not fault_in(strictly.abilities, text, names):
        return strictly
    guesses, fault = _readings(text, names, earlier, _ONE_GUESS)
    offers = _offers([one for one in guesses if one[0] < _ONE_GUESS])
    if strictly.abilities or (fault and fault.letters):
        letters = fault and fault.letters
        return Outcome(text, offers=offers, letters=letters, problem=_LOST if letters else "")
    if not offers and found and IDLE - SURE < found[0][0] < IDLE + SURE:
        return Outcome(text, found[0][1])  # the card's checks say why it is idle
    failure = strictly if strictly.problem else _marked(strictly, names, earlier, has_offers=bool(offers))
    return replace(failure, offers=offers)


def guessed(text: str, names: Names, earlier: Reading) -> Sequence[Reading]:
    """What a passage that has no reading and no offer may mean, if small slips are put right."""
    found = _readings(respelt(text, names), names, earlier, _LOOSEST, is_loose=True)[0]
    return _offers([one for one in found if one[0] < _LOOSEST])


def _strictly(text: str, names: Names, earlier: Reading) -> Outcome:
    """The grammar stops at a second sentence."""
    first, *rest = sentences_in(text) or [text]
    if not rest:
        return read_strictly(text, names, earlier[-1] if earlier else None)
    second = text.index(rest[0], len(first))
    return Outcome(text, letters=(second, second + 1))


def _offers(found: Sequence[tuple[int, Reading]]) -> tuple[Reading, ...]:
    return tuple(reading for cost, reading in found if cost <= found[0][0] + _NEARLY)


@lru_cache(maxsize=512)
def _readings(
    text: str, names: Names, earlier: Reading, limit: int, *, is_loose: bool = False
) -> tuple[list[tuple[int, Reading]], Fault | None]:
    """The cheapest first, and the fault of the likeliest. What is far less likely than a faulty one is no better."""
    found: dict[Reading, tuple[int, Fault | None]] = {}
    most, least = int(is_loose), 2 * IDLE  # an offer may guess at one verb
    versions = list(versions_of(text, names))
    known = (one for one in versions if len(unknown_words(one[0], names, _counters(one[0], earlier))) <= most)
    for version, base in islice(known, _MOST_VERSIONS):
        if base >= limit or base > least + _NEARLY:
            break
        syntax = Syntax(version, names, _counters(version, earlier), limit - base, is_loose=is_loose)
        for cost, pieces in ways_to_read(syntax)[0][:_MOST_WAYS]:
            if base + cost > least + _NEARLY:
                break
            for more, abilities in readings_of(pieces, names, earlier):
                total, reading = base + cost + more, tuple(map(_plainest, abilities))
                if reading not in found or total < found[reading][0]:
                    found[reading], least = (total, fault_in(reading, text, names, version)), min(least, total)
    likely = sorted((one for one in found.items() if one[1][0] <= least + _NEARLY), key=lambda one: one[1][0])
    kept = [(cost, reading) for reading, (cost, fault) in likely if not fault or fault.is_slight]
    if not likely or any(cost == least and not fault for _, (cost, fault) in likely):
        return [(cost, reading) for cost, reading in kept if not found[reading][1]], None
    return [(cost + GUESS * (cost < SURE), reading) for cost, reading in kept], likely[0][1][1]


def _plainest(ability: Ability) -> Ability:
    """Without words that change nothing, so that two wordings of one card are no rivals: only carnivores attack."""
    effects = ability.effect.chain()
    effects = [
        replace(one, whom=None) if (one.kind, one.whom, one.only) == (BE_SAFE, _A_CARNIVORE, False) else one
        for one in effects
    ]
    if not ability.chooser and all(one.chooser in (None, Who(THIS)) for one in effects):
        effects = [replace(one, chooser=None) for one in effects]
    return replace(ability, effect=chained(effects))


def _counters(text: str, earlier: Reading) -> frozenset[str]:
    named = {step.counter or "token" for one in earlier for step in one.steps if step.kind in COUNTER_EFFECTS}
    named |= {"token"} if _PLAIN_TOKEN.search(text) else set()
    named |= {word.removesuffix("s") for word in _THINGS_PUT.findall(text) if unknown_words(word, Names({}))}
    return frozenset(named | {word for word in _COUNTER.findall(text) if unknown_words(word, Names({}))})


def _marked(strictly: Outcome, names: Names, earlier: Reading, *, has_offers: bool) -> Outcome:
    """At the first word that is not known, or else where both the strict grammar and the clauses have stopped."""
    text = strictly.text
    tokens, counters = tokens_in(text), _counters(text, earlier)
    reached = ways_to_read(Syntax(text, names, counters, SURE))[1]
    unknown = unknown_words(text, names, counters)
    stuck = [token.span() for token in (*unknown, *tokens[reached:])][:1]
    if has_offers and not unknown and strictly.letters != (len(text), len(text)):
        clause = _CLAUSE.match(text, stuck[0][0]) if stuck else None  # the one in doubt
        if clause and strictly.letters and clause.start() <= strictly.letters[0] < clause.end():
            return strictly
        return Outcome(text, letters=clause.span(), problem=_UNSURE) if clause else Outcome(text)
    is_further = stuck and strictly.letters and stuck[0][0] > strictly.letters[0]
    is_further = is_further and len(text[: stuck[0][0]].split()) > 1  # one word says too little
    return Outcome(text, letters=stuck[0]) if is_further else strictly
