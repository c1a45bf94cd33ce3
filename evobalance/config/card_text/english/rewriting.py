"""From a designer's words to texts that are nearer to the grammar, and to the other senses of their words."""

import difflib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evobalance.config.card_text.english.tables import Sense, known_words, table
from evobalance.config.card_text.english.transfers import transfers_in
from evobalance.config.card_text.grammar import NUMBER, TRAIT
from evobalance.config.card_text.parser import GUESS, Way
from evobalance.config.card_text.words import NUMBERS, Names, Word, stem, vocabulary, words_in

_MOST_VERSIONS = 12
_LONG_WORD = 7  # letters
_OFTEN_MISSPELT = ("creature", "creatures", "predator", "predators", "immediately", "successful", "successfully")
_TENS = {"thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "eighteen": 18, "twenty": 20, "thirty": 30}
_DIGITS = {word: number for number, word in enumerate(NUMBERS) if number != 1} | _TENS  # "one" is not always 1
_NOTE = re.compile(r"(?P<stop>\. )? ?\((?P<note>[^()]*?)\.?\)\.?")
_ESSENTIAL = re.compile(r"\d+|\b(?:one|once|twice|no|not|cannot|never|only|unless|except|opponent|owner|player)s?\b")
_A_RULE = re.compile(r"(?:then|also|and|but|or|optional|you|each|every\w*|discard|draw|lose|gain|score|take)\b")
_OF_RULES = re.compile(r'"|\b(?:when|if|may|must|food|token|card|trait|point|attack|round|turn|fat|fed|bank|carnivor)')
_OF_THE_GAME = re.compile(
    r'"\w+"|\b(?:food|token|card|trait|point|attack|round|turn|fat|fed|unfed|feed|bank|carnivor|animal|hand|deck|game'
    r"|die|starv|eat|kill|draw|discard|poison|link|sleep|asleep|extinction|development|target|counter|you|each|every"
    r"|more|less|fewer|most|first|last|next|other|another|if|when|while|until|instead|may|must|red|blue|play|surviv)"
)
_MANNER = re.compile(
    r"(?=\b((?:before|as|like|thanks to|(?:with|using|from|in|on|into) its|by \w+ing|in an?) [^,.;:|]+?)"
    r"(?=$|[,;]| and | when | if | while ))"
)
_TITLE = re.compile(r"[a-z', ]+: |[a-z' ]{,30},(?= (?:when|if|while|once|at|an?|this|each|you|cannot)\b) ")
_COUNTED = re.compile(r"\b(?<!this )(card|(?:red|blue) token|fat|point|[a-z]{3,} counter)s?\b")
_DENIAL = r"\b(?:no|not|cannot|never|immune|ignores?|safe)\b"


class Version(NamedTuple):
    text: str
    guesses: int = 0
    changes: int = 0


def respelt(text: str, names: Names) -> str:
    """In lower case, with traits in quotes and one spelling for each thing."""
    for word in reversed(words_in(text, names)):
        typed = text[word.start : word.end]
        is_english = typed.lower() in known_words() and (typed.islower() or not word.start)
        if word.kind == TRAIT and not is_english:
            text = f'{text[: word.start]}"{word.value}"{text[word.end :]}'
    text = re.sub(r'"[^"]*"|[a-z]+', lambda word: _without_slips(word[0], names), text.lower())
    for line in table("spelling"):
        text = line.applied(text)
    return text


def _without_slips(word: str, names: Names) -> str:
    """Two letters swapped, or one doubled or not, make no other English word of a long one."""
    if word in _DIGITS or len(word) < _LONG_WORD or word in known_words() or stem(word) in vocabulary():
        return str(_DIGITS.get(word, word))
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    doubled = (word[:at] + word[at - 1 :] for at in range(2, len(word)))
    for near in (*swapped, *doubled, re.sub(r"(.)\1", r"\1", word, count=1)):
        if stem(near) in vocabulary() or near in _OFTEN_MISSPELT:
            return near
        if near != word and (name := names.find(near)):
            return f'"{name}"'
    return word


def versions_of(text: str, names: Names) -> list[Version]:
    """Of respelt text. The surest come first, and of those the most rewritten."""
    versions = [*_without_notes(text)]
    versions += [Version(rest, one.guesses + guess) for one in versions for rest, guess in _untitled(one.text, names)]
    versions += [Version(mended, one.guesses + 1) for one in versions if (mended := _mended(one.text, names))]
    first = versions[0]
    for line in table("clauses"):
        for version in list(versions):
            changed = line.applied(version.text).strip(", ")
            new = Version(changed, version.guesses + line.is_guess, version.changes + 1)
            if changed and all(new.text != other.text or new.guesses < other.guesses for other in versions):
                versions = [*(other for other in versions if other.text != new.text), new]
        if len(versions) > _MOST_VERSIONS:
            ranked = sorted(versions, key=lambda one: (one != first, one.guesses, -one.changes))
            versions = ranked[:_MOST_VERSIONS]
    return sorted(versions, key=lambda one: (one.guesses, -one.changes))


def senses_in(text: str, words: Sequence[Word], names: Names) -> Iterator[Way]:
    yield from _ways((*_senses("senses", text), *transfers_in(text)), words, names)
    yield from _nouns_left_out(text, words, names)


def guesses_in(text: str, words: Sequence[Word], names: Names) -> Iterator[Way]:
    """Of the senses of one line, the first is the likeliest."""
    for sense in _senses("guesses", text):
        for place, said in enumerate(sense.words.split(" / ")):
            for way in _ways([sense._replace(words=said)], words, names):
                yield way._replace(cost=GUESS + 2 + 2 * place)
    for way in _ways(_idle_phrases(text), words, names):
        yield way._replace(cost=GUESS + 9)


def _idle_phrases(text: str) -> Iterator[Sense]:
    """Those that only say how or why. Whatever of the game they name, the rest of the sentence names too."""
    for phrase in _MANNER.finditer(text):
        start, end = phrase.span(1)
        rest = text[:start] + text[end:]
        if not _ESSENTIAL.search(phrase[1]) and all(word in rest for word in _OF_THE_GAME.findall(phrase[1])):
            yield Sense(start, end, "", is_guess=True)


def _senses(name: str, text: str) -> Iterator[Sense]:
    return (Sense(*one.span(), line.said(one), line.is_guess) for line in table(name) for one in line.matches(text))


def _ways(senses: Iterable[Sense], words: Sequence[Word], names: Names) -> Iterator[Way]:
    starts = [word.start for word in words]
    for sense in senses:
        said = [replace(word, start=sense.start, end=sense.end) for word in words_in(sense.words, names)]
        start, end = bisect_left(starts, sense.start), bisect_left(starts, sense.end)
        if said or start < end:
            yield Way(start, end, said, GUESS if sense.is_guess else 1)


def _nouns_left_out(text: str, words: Sequence[Word], names: Names) -> Iterator[Way]:
    """ "Draw 2 cards and discard 1." It is a guess if the sentence counts more than one kind of thing."""
    nouns = dict.fromkeys(_COUNTED.findall(text))
    for place, word in enumerate(words, 1):
        for noun in nouns if word.kind == NUMBER and word.typed not in ("a", "an") else ():
            said = [replace(one, start=word.end, end=word.end) for one in words_in(noun, names)]
            yield Way(place, place, said, 2 if len(nouns) == 1 else GUESS)


def unknown_words(text: str, names: Names) -> list[Word]:
    return [
        word
        for word in words_in(text, names)
        if not (word.kind or word.stem in vocabulary() or {word.stem, word.typed} & known_words())
    ]


def is_flavour(text: str, names: Names) -> bool:
    """English with nothing in it that a rule is made of."""
    text = respelt(text, names)
    is_a_cry = re.fullmatch(r"(?!(?:it|this|you|the|draw|discard|kill)\b)\w+ \w+[!?]", text)
    is_a_title = len(text.split()) == 1 and stem(text.strip(".!?:,")) not in vocabulary()
    is_strange = bool(is_a_cry or is_a_title or unknown_words(text, names))
    return text.isascii() and is_strange and not (_ESSENTIAL.search(text) or _OF_RULES.search(text))


def house_rule_in(text: str, names: Names) -> list[str]:
    """Where its key is, if the text is one."""
    text = respelt(text, names)
    if re.search(r"\bthis (animal|card|trait)\b|\b(if|while|unless) (you|it)\b", text):
        return []
    return [line.words for line in table("house_rules") if any(line.matches(text))][:1]


def missing_parts(text: str, names: Names) -> list[str]:
    """What the text seems to ask for, and card text has not."""
    text = respelt(text, names)
    found = [line.words for line in table("missing") if any(line.matches(text))][:2]
    if any(not _is_reminder(note) for note in _NOTE.finditer(text)):
        found.append("A note in brackets is left out only if it cannot change the rule. Make it a sentence, or cut it.")
    return found


def _without_notes(text: str) -> Iterator[Version]:
    text = _NOTE.sub(lambda note: _stop_after(note) if _is_reminder(note) else note[0], text)
    yield Version(text.strip(". "))
    shorter = _NOTE.sub(lambda note: note[0] if _adds_to_the_rule(note) else _stop_after(note), text)
    if shorter != text:
        yield Version(shorter.strip(". "), guesses=1)


def _stop_after(note: re.Match[str]) -> str:
    return "." if note["stop"] or note[0].endswith(".") else ""


def _adds_to_the_rule(note: re.Match[str]) -> bool:
    """It is an order, or has a number, a denial or a party that the rest of the text lacks."""
    inner, outer = (re.sub(_DENIAL, "not", text) for text in (note["note"], _NOTE.sub(" ", note.string)))
    is_sentence = note["stop"] or note[0].endswith(".)")
    return bool(
        _A_RULE.match(inner) or set(_ESSENTIAL.findall(inner)) - set(_ESSENTIAL.findall(outer) if is_sentence else ())
    )


def _is_reminder(note: re.Match[str]) -> bool:
    clauses = re.split(r"(?<!e\.g)(?<!min)[.;] ", note["note"])
    return all(any(line.pattern.fullmatch(one) for line in table("reminders")) for one in clauses)


def _mended(text: str, names: Names) -> str:
    """With misspelt words put right. Empty if that changes nothing."""
    unknown, mended = unknown_words(text, names), text
    spellings = {word: word for word in (*vocabulary().values(), *sorted(known_words()))}
    spellings |= {name.replace("_", " "): f'"{name}"' for name in names.labels}
    for word in reversed(unknown):
        alike = [one for one in spellings if one[0] == word.typed[:1] and abs(len(one) - len(word.typed)) < 2]
        swapped = [one for one in alike if sorted(one) == sorted(word.typed)]
        for near in swapped[:1] or difflib.get_close_matches(word.typed, alike, n=1, cutoff=0.8):
            if stem(near) != word.stem:
                mended = mended[: word.start] + spellings[near] + mended[word.end :]
    return respelt(mended, names) if mended != text else ""


def _untitled(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """The text after its title, and whether that is a guess. A title could be a time, unless a time follows it."""
    title = _TITLE.match(text)
    if title and is_flavour(title[0], names):
        rest, words = text[title.end() :], re.findall(r"\w+", title[0])
        is_a_name = len(unknown_words(title[0], names)) == len(words) < 3 and not re.search(r"(ed|ing|ly)\b", title[0])
        yield rest, not (is_a_name and rest.startswith("when "))
