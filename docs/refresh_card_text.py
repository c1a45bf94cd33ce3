"""Writes the reference tables of card-text.md from the table of parts.

python docs/refresh_card_text.py
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from evobalance.config import limits
from evobalance.config.card_text import keys
from evobalance.config.card_text.grammar import GRAMMAR
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, EffectPart, Mode, Subject
from evobalance.config.card_text.phrases import Choice, Item, Phrase, Slot
from evobalance.config.card_text.printing import in_english
from evobalance.config.rulesets.load import load_preset

PAGE = Path(__file__).with_name("card-text.md")
TABLE = re.compile(r"^<!-- table: (?P<name>[\w ]+) -->\n(?:\|.*\n)*", re.MULTILINE)
SUBJECTS = {Subject.ANIMAL: "ANIMAL", Subject.PLAYER: "PLAYER", Subject.TABLE: ""}
SLOTS = {
    **dict.fromkeys(("watched", "animals", "one_animal", "any_animal", "named_animal"), "ANIMAL"),
    **dict.fromkeys(("players", "named_player"), "PLAYER"),
    **dict.fromkeys(("kind", "others", "noun"), "animal"),
    **dict.fromkeys(("animal_amount", "player_amount"), "AMOUNT"),
    "number": "N",
    "times": "N times",
    "trait_card": "CARD",
    "ignored": "TRAIT",
    "predicate": "STATE",
    "thing": "COUNT",
    "some": "a",
}

Row = tuple[str, ...]


def wording(phrase: Phrase) -> str:
    """As it is printed, with the slots that may be left out in brackets."""
    fullest, barest = phrase.readings()[0], list(phrase.readings()[-1])
    shown = []
    for item in fullest:
        is_needed = barest[:1] == [item]
        barest = barest[is_needed:]
        if words := _words(item):
            shown.append(words if is_needed else f"[{words}]")
    text = re.sub(r"\] \[(?!for|with)", " ", " ".join(shown))
    text = re.sub(r"(of your (other )?|BOUND )animal", r"\g<0>s", text).replace("a animal", "an animal")
    text = text.replace("four five", "four, five").replace("three four", "three, four").replace("one two", "one, two")
    return re.sub(r"[~^]", "", text).replace("(s)", "s").replace(" ,", ",")


def _words(item: Item) -> str:
    if isinstance(item, Slot):
        return SLOTS.get(item.category, item.category.upper())
    return " ".join(item.ways[0]) if isinstance(item, Choice) else item


def wordings(phrases: Iterable[Phrase]) -> str:
    return "<br>".join(f"`{words}`" for words in dict.fromkeys(map(wording, phrases)))


def triggers() -> Iterator[Row]:
    yield "when", "meaning", "example"
    for part in TRIGGERS.values():
        yield wordings(part.phrases[:1]), part.about, part.example


def counts() -> Iterator[Row]:
    yield "of", "numbers", "states"
    for of, subject in SUBJECTS.items():
        own = [part for part in COUNTS.values() if part.of == of]
        nouns = [Phrase(part.noun) for part in own if part.noun]
        states = [Phrase(words) for part in own if part.yes for words in (part.yes, part.no)]
        yield subject or "the table", *(wordings(phrases).replace("<br>", ", ") for phrases in (nouns, states))


def effects(is_listed: Callable[[EffectPart], bool]) -> Iterator[Row]:
    yield "of", "effect", "meaning", "example"
    for part in filter(is_listed, EFFECTS.values()):
        yield SUBJECTS[part.of], wordings(part.phrases[:1]), part.about, part.example


def facts() -> Iterator[Row]:
    yield "sentence", "meaning"
    yield from ((part.example, part.about) for part in EFFECTS.values() if part.mode == Mode.FACT)


def words(*categories: str) -> Iterator[Row]:
    titles = {
        "named_animal": "ANIMAL, named",
        "some_animal": "ANIMAL, one of several",
        "each_animal": "ANIMAL, all of several",
        "adjective": "before `animal`",
        "qualifier": "after `animal`",
        "named_player": "PLAYER, named",
        "players": "PLAYER, one or all of several",
        "trait_card": "CARD",
        "test": "a condition",
        "thing": "COUNT",
    }
    yield "for", "write"
    for category in categories:
        phrases = [phrase for phrase in GRAMMAR[category] if not re.fullmatch(r"\{\*:named_\w+\}", phrase.text)]
        yield titles.get(category, category.upper()), wordings(phrases).replace("<br>", ", ")


def key_sentences() -> Iterator[Row]:
    yield "key", "sentences"
    for values, sentences in keys.key_table(load_preset("default").switches):
        shown = {
            key: "N" if value is keys.NUMBER else "TRAIT" if value is keys.NAME else str(value).lower()
            for key, value in values.items()
        }
        text = (in_english([one.replace("(s)", "s").format(*shown.values())]) for one in sentences)
        yield ", ".join(f"`{key}`: {value}" for key, value in shown.items()), " ".join(text)


def sizes() -> Iterator[Row]:
    yield "at most", "of"
    yield f"{limits.MAX_TEXT_LENGTH:,}", "characters in a text"
    yield str(limits.MAX_SENTENCES), "sentences in a text"
    yield str(limits.MAX_ABILITIES), "of those for which no key could stand"
    yield str(limits.MAX_WORDS), 'words in a sentence, not counting "the"'
    yield str(limits.MAX_EFFECTS), "effects in a sentence, beside its cost"
    yield str(limits.MAX_TESTS), 'tests in a sentence, among them words such as "unfed" and "carnivore"'
    yield str(limits.MAX_NUMBER), 'any number in a sentence, and the result of a "for each"'
    yield str(limits.MAX_USES), "uses of one sentence of one card in a round; after that it does nothing"
    yield f"{limits.MAX_WAITING:,}", "abilities and other steps waiting to resolve; none triggers until there is room"
    yield f"{limits.MAX_SCORE:,}", "points, up or down, to which abilities can take a score"
    yield str(limits.MAX_TRAITS), "traits in a rule set, the 19 base traits included"


TABLES: dict[str, Callable[[], Iterator[Row]]] = {
    "triggers": triggers,
    "who": lambda: words(
        "named_animal", "some_animal", "each_animal", "adjective", "qualifier", "named_player", "players", "trait_card"
    ),
    "conditions": lambda: words("test", "bound", "relation", "face", "cost"),
    "counts": counts,
    "once": lambda: effects(lambda part: part.mode == Mode.ONCE),
    "states": lambda: effects(lambda part: Mode.LASTING in part.mode),
    "standing": lambda: effects(lambda part: part.mode == Mode.STANDING),
    "facts": facts,
    "keys": key_sentences,
    "limits": sizes,
}


def refreshed(page: str) -> str:
    def table(old: re.Match[str]) -> str:
        head, *rows = TABLES[old["name"]]()
        lines = [f"| {' | '.join(row)} |" for row in (head, ("---",) * len(head), *rows)]
        return "\n".join([f"<!-- table: {old['name']} -->", *lines, ""])

    return TABLE.sub(table, page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
