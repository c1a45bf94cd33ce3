"""From typed text to sentences, and from a sentence to the words that the grammar knows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from evobalance.config.card_text.grammar import COUNTER, GRAMMAR, NUMBER, TIMES, TRAIT
from evobalance.config.card_text.phrases import Choice

MOST_LETTERS_SHOWN = 400  # of a sentence, in a refusal

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SAME_WORD = {
    "a": "1",
    "an": "1",
    "is": "be",
    "are": "be",
    "has": "have",
    "does": "do",
    "goes": "go",
    "its": "its",
    "as": "as",
} | {word: str(number) for number, word in enumerate(NUMBERS)}
_SHORT_FORMS = {"can't": "cannot", "can not": "cannot", "isn't": "is not", "doesn't": "does not", "hasn't": "has not"}
_SHORT_FORMS |= {"it's": "it is", "that's": "that is"}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_BEFORE_A_COUNTER = (
    *(
        "the",
        "each",
        "every",
        "per",
        "all",
        "no",
        "any",
        "some",
        "of",
        "its",
        "your",
        "their",
        "that",
        "those",
        "these",
    ),
    *("more", "fewer", "less", "many", "much", "most", "fewest", "least", "extra", "additional", "another", "last"),
    *("food", "fat", "red", "blue", "yellow"),  # these are the game's tokens
)
_QUOTED = r'"[^"]*"'
_PIECE = re.compile(rf"{_QUOTED}|(?:{'|'.join(_SHORT_FORMS)})\b|[^\s\".,;:!()_\-\u2010-\u2014]+", re.IGNORECASE)
# "Roll a die. On a 6, ..." is one sentence.
_SENTENCE = re.compile(rf"(?:{_QUOTED}|\broll (?:a|one|1) die ?\.(?= ?(?:on|if)\b)|[^.!])+", re.IGNORECASE)
_STRAIGHT = str.maketrans("“”„«»‘’`´。−", '"""""\'\'\'\'.-')
_RAISED = re.compile(r"(?<=[0-9])(?=[¹²³⁰-⁹₀-₉])")  # a footnote's mark is no digit of the number
# A dash is punctuation, except by a number. There it is a range, a sign, or not understood.
_DASH = re.compile(
    r"(?P<to>(?<=[0-9]) ?[\-\u2010-\u2014] ?(?=[0-9]))"
    rf"|(?P<minus>(?<![\w\-])[\-\u2010-\u2013](?=[0-9]|(?:{'|'.join(NUMBERS)})\b))"
    r"|[\-\u2010-\u2014](?=[ (]*[0-9])|(?<=[0-9])[\-\u2010-\u2013](?!\w)",
    re.IGNORECASE,
)


class TextError(ValueError):
    """The message follows the place in the file."""


@dataclass(frozen=True)
class Word:
    stem: str  # for a number, its digits
    kind: str  # one of the grammar's leaves, or empty
    value: int | str
    start: int
    end: int
    typed: str = ""  # in lower case


def tidy(text: str) -> str:
    """With straight quotes and single spaces."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", _RAISED.sub(" ", visible.translate(_STRAIGHT))).split())


def sentences_in(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(tidy(text)) if _PIECE.search(sentence)]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Empty for a word that makes no difference."""
    word = re.sub(r"[,\"]|^'|'s?$", "", word.casefold())
    if word in _SAME_WORD:
        return _SAME_WORD[word]
    return "" if word == "the" else word.removesuffix("s") if len(word) > 2 else word


def unmarked(word: str) -> str:
    """A word of the grammar, without the marks that say how it is printed."""
    return re.sub(r"\(s\)|[~^\"]", "", word)


@cache
def vocabulary() -> dict[str, str]:
    """Each stem of the grammar, and a word to show for it."""
    found = {"1": "a", "be": "is", "have": "has", "do": "does"}
    for phrases in GRAMMAR.values():
        for item in (item for phrase in phrases for item in phrase.readings()[0]):
            ways = item.ways if isinstance(item, Choice) else [[item]] if isinstance(item, str) else []
            for word in (unmarked(word) for way in ways for word in way if stem(word)):
                found.setdefault(stem(word), word)
    return found


class Names:
    """The traits of a rule set, by the names and labels under which a sentence may have them."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = dict(labels)

    def __hash__(self) -> int:
        return hash(tuple(self.labels))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Names) and self.labels == other.labels

    def find(self, typed: str) -> str | None:
        """A name goes before a label, and either before a plural. A label that two traits share names neither."""
        exact, loose = self._spellings
        found = exact.get(_spelling(typed)) or loose.get(tuple(map(stem, _spelling(typed))), set())
        return next(iter(found)) if len(found) == 1 else None

    def by_label(self, name: str) -> str:
        """By its name, if the label would not read back as this trait."""
        label = self.labels.get(name, name)
        is_plain = re.fullmatch(r"[^\W_]+( [^\W_]+)*", label) and self.find(label) == name
        return self.by_name(label if is_plain else name)

    def by_name(self, name: str) -> str:
        """In quotes where it could be taken for words of the grammar, or for the start of another name."""
        stems = tuple(map(stem, _spelling(name)))
        could_run_on = any(other[: len(stems)] == stems != other for other in self._spellings[1])
        return f'"{name}"' if _is_grammar(stems) or could_run_on else name

    @cached_property
    def longest(self) -> int:
        return max(map(len, self._spellings[0]), default=0)

    @cached_property
    def _spellings(self) -> tuple[dict[tuple[str, ...], set[str]], dict[tuple[str, ...], set[str]]]:
        exact: dict[tuple[str, ...], set[str]] = {}
        for name, label in self.labels.items():
            exact.setdefault(_spelling(label), set()).add(name)
        exact |= {_spelling(name): {name} for name in self.labels}
        loose: dict[tuple[str, ...], set[str]] = {}
        for spelling, names in exact.items():
            loose.setdefault(tuple(map(stem, spelling)), set()).update(names)
        return exact, loose


def words_in(sentence: str, names: Names) -> list[Word]:
    words = list(_whole_words(sentence, names))
    for dash in _DASH.finditer(sentence):
        if not any(word.kind == TRAIT and word.start <= dash.start() < word.end for word in words):
            meaning = dash.lastgroup or dash[0]
            words.append(Word(stem(meaning), "", meaning, *dash.span()))
    return sorted(words, key=lambda word: word.start)


def _whole_words(sentence: str, names: Names) -> Iterator[Word]:
    pieces = list(_PIECE.finditer(sentence))
    place = 0
    while place < len(pieces):
        start, end = pieces[place].span()
        typed, place = pieces[place][0].casefold(), place + 1
        following = stem(pieces[place][0]) if place < len(pieces) else ""
        if following == "counter" and _names_a_counter(typed, names):
            yield Word("", COUNTER, typed, start, end)
        elif trait := _trait_at(sentence, pieces[place - 1 : place - 1 + names.longest], names):
            place += trait[1] - 1
            yield Word("", TRAIT, trait[0], start, pieces[place - 1].end())
        elif typed == "a" and is_number(following) and pieces[place][0].casefold() not in ("a", "an"):
            continue  # "on a 6"
        elif typed in _TIMES:
            yield Word("", TIMES, _TIMES[typed], start, end)
        elif is_number(stem(typed)) and following == "time":
            place += 1
            yield Word("", TIMES, int(stem(typed)), start, pieces[place - 1].end())
        elif is_number(stem(typed)):
            yield Word(str(int(stem(typed))), NUMBER, int(stem(typed)), start, end, typed)
        else:
            yield from (
                Word(stem(word), "", word, start, end, word)
                for word in _SHORT_FORMS.get(typed, typed).split()
                if stem(word)
            )


def _names_a_counter(typed: str, names: Names) -> bool:
    """Any word before "counter" does, but for those that count it, or that may lead up to a trait of that name."""
    if stem(typed) in vocabulary() and any(_spelling(name)[:1] == ("counter",) for name in names.labels):
        return False
    return typed.isalpha() and not is_number(stem(typed)) and typed not in _BEFORE_A_COUNTER


def is_number(word: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", word) is not None


def _trait_at(sentence: str, pieces: list[re.Match[str]], names: Names) -> tuple[str, int] | None:
    """The longest name that starts here, and its length. Words of the grammar name a trait only in quotes."""
    for length in range(len(pieces), 0, -1):
        typed = sentence[pieces[0].start() : pieces[length - 1].end()]
        is_quoted = length == 1 and typed.startswith('"')
        is_name = is_quoted or ('"' not in typed and not _is_grammar([stem(word) for word in _spelling(typed)]))
        if is_name and (name := names.find(typed)):
            return name, length
    return None


@lru_cache(maxsize=4096)
def _spelling(typed: str) -> tuple[str, ...]:
    return tuple(piece.strip("'") for piece in _PIECE.findall(tidy(typed).casefold().replace('"', " ")))


def _is_grammar(stems: Iterable[str]) -> bool:
    return all(not word or word in vocabulary() or is_number(word) or word in _TIMES for word in stems)
