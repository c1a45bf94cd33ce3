"""Writes the reference tables of card-text.md from the table of parts.

python docs/refresh_card_text.py
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from evobalance.config import limits
from evobalance.config.card_text import keys, parts
from evobalance.config.card_text.classes import CLASSES
from evobalance.config.card_text.grammar import GRAMMAR
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, EffectPart, Mode, Subject
from evobalance.config.card_text.phrases import Choice, Item, Phrase, Slot
from evobalance.config.card_text.printing import in_english
from evobalance.config.rulesets.load import load_preset

PAGE = Path(__file__).with_name("card-text.md")
TABLE = re.compile(r"^<!-- table: (?P<name>[\w ]+) -->\n(?:\|.*\n)*", re.MULTILINE)
SUBJECTS = {Subject.ANIMAL: "ANIMAL", Subject.PLAYER: "PLAYER", Subject.TABLE: ""}
SLOTS = {
    **dict.fromkeys(("watched", "animals", "one_animal", "any_animal", "named_animal", "holder", "holders"), "ANIMAL"),
    **dict.fromkeys(("traits", "some_trait", "trait"), "TRAIT"),
    **dict.fromkeys(("bound", "exact_bound"), "BOUND"),
    **dict.fromkeys(("players", "named_player", "other_player", "one_player", "counted_players", "owner"), "PLAYER"),
    **dict.fromkeys(("kind", "others", "noun"), "animal"),
    **dict.fromkeys(("animal_amount", "player_amount", "their_amount"), "AMOUNT"),
    "number": "N",
    "times": "N times",
    "trait_card": "CARD",
    "ignored": "TRAIT",
    "predicate": "STATE",
    "thing": "COUNT",
    "for_each": "for each COUNT",
    "counter": "NAME",
    "trait_kind": "CLASS or TRAIT cards",
    "qualifiers": "...",
    "any_trait": "a trait or TRAIT",
    "side": "left or right",
    "trait_class": "CLASS",
    "total": "RELATION N",
    "hand": "PLAYER's hand",
    "herd": "your animals",
    "some": "a",
}

_SHOWN_COUNTS = (
    parts.TRAITS,
    parts.HAND,
    parts.HERD,
    parts.ANIMALS,
    parts.PLAYERS,
    parts.CARDS_UNDER,
    parts.CARDS_PLAYED,
    parts.KINDS_AMONG,
)

_NAMED_OR_CHOSEN = (EFFECTS[parts.SWITCH_OFF], EFFECTS[parts.GRANT])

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
    text = re.sub(r"(of your (other )?|BOUND )animal(?!\()", r"\g<0>s", text).replace("a animal", "an animal")
    text = text.replace("four five", "four, five").replace("three four", "three, four").replace("one two", "one, two")
    text = re.sub(r"\bbe~", "is", text) if "first player" in text else text
    text = re.sub(r"(?<=^when PLAYER )(\w+)~", r"\1s", text.replace("pass~ in", "passes in"))
    return re.sub(r"[~^@]", "", text).replace("(s)", "s").replace(" ,", ",")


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
        nouns = [Phrase(part.noun) for part in own if part.noun and not part.done]
        states = [Phrase(words) for part in own if part.yes for words in (part.yes, part.no)]
        states += [Phrase(f"has {part.done} BOUND {part.noun} this round") for part in own if part.done]
        yield subject or "the table", *(wordings(phrases).replace("<br>", ", ") for phrases in (nouns, states))


def effects(is_listed: Callable[[EffectPart], bool]) -> Iterator[Row]:
    yield "of", "effect", "meaning", "example"
    for part in filter(is_listed, EFFECTS.values()):
        has_ways = any("way" in words.facts for words in part.wordings) or part in _NAMED_OR_CHOSEN
        shown = part.clauses[:2] if part.leads and not part.phrases else part.phrases if has_ways else part.phrases[:1]
        yield SUBJECTS[part.of] if part.phrases else "", wordings(shown), part.about, part.example


def classes() -> Iterator[Row]:
    yield "CLASS", "a trait is one if"
    yield from ((wordings([Phrase(one.noun)]), one.about) for one in CLASSES.values())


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
        "other_player": "PLAYER, named",
        "some_player": "PLAYER, one of several",
        "each_player": "PLAYER, all of several",
        "trait_card": "CARD",
        "test": "a condition",
        "thing": "COUNT",
        "exact_bound": "BOUND",
    }
    yield "for", "write"
    for category in categories:
        phrases = (
            [*GRAMMAR["named_player"][:1], *GRAMMAR[category]] if category == "other_player" else GRAMMAR[category]
        )
        if category == "thing":  # one number stands for them all
            phrases = [one for one in phrases if one.facts["kind"] in _SHOWN_COUNTS and "underneath" not in one.text]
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
    yield (
        str(limits.MAX_NUMBER),
        'any number in a sentence, the result of a "for each", and a player\'s tiebreak points',
    )
    yield str(limits.MAX_USES), "uses of one sentence of one card in a round; after that it does nothing"
    yield f"{limits.MAX_WAITING:,}", "abilities and other steps waiting to resolve; none triggers until there is room"
    yield f"{limits.MAX_SCORE:,}", "points, up or down, to which abilities can take a score"
    yield str(limits.MAX_TRAITS), "traits in a rule set, the 19 base traits included; `game.text` counts as one"
    yield str(limits.MAX_COUNTERS), f"kinds of counter in a rule set, and {limits.MAX_NUMBER} of a kind in one place"
    yield str(limits.MAX_LASTING), "effects that last for a time, at once"
    most = "cards in a game with `game.text`; and cards, returns and new cards together, after which no more come"
    yield str(limits.MAX_CARDS_WITH_GAME_TEXT), most


TABLES: dict[str, Callable[[], Iterator[Row]]] = {
    "triggers": triggers,
    "who": lambda: words(
        "named_animal",
        "some_animal",
        "each_animal",
        "adjective",
        "qualifier",
        "other_player",
        "some_player",
        "each_player",
        "trait_card",
    ),
    "conditions": lambda: words("test", "thing", "exact_bound", "relation", "face", "cost"),
    "counts": counts,
    "once": lambda: effects(lambda part: part.mode == Mode.ONCE),
    "states": lambda: effects(lambda part: part.mode not in (Mode.ONCE, Mode.FACT)),
    "classes": classes,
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
