"""A whole trait's text: printing it, and reading it into keys and abilities."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from evobalance.config import limits
from evobalance.config.card_text import keys, parts
from evobalance.config.card_text.ability import Ability, ability_from, facts_of
from evobalance.config.card_text.card_checks import must_say_who_you_are
from evobalance.config.card_text.markup import plain
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parts import EFFECTS, Mode
from evobalance.config.card_text.printing import numbers_in, sentence_of
from evobalance.config.card_text.words import Names, TextError, sentences_in
from evobalance.config.rules import Rules, Switches, Trait

_REMARKS = (parts.NOTHING, parts.YOU_OWN_IT)  # sentences that give no ability


def names_of(rules: Rules) -> Names:
    return Names({trait.name: trait.label for trait in rules.traits})


def text_of(trait: Trait, rules: Rules) -> str:
    """All that it does, with other traits under their labels."""
    return " ".join(sentences_of(trait, rules.switches, names_of(rules))) or keys.NO_ABILITY


def words_of(trait: Trait, rules: Rules) -> str:
    """What its card shows: the designer's own words without their markup, or else ours. It may have several lines."""
    return plain(trait.wording) or text_of(trait, rules)


def sentences_of(trait: Trait, switches: Switches, names: Names) -> list[str]:
    own = keys.key_sentences(trait, switches, names.by_label)
    return with_own_sentences(own, trait, names.by_label)


def with_own_sentences(of_keys: list[str], trait: Trait, spell: Callable[[str], str]) -> list[str]:
    """After the sentences of its keys come the others, and then who "you" are, if that is in doubt."""
    own = [sentence_of(ability, spell) for ability in trait.abilities]
    is_unclear = must_say_who_you_are(trait, of_keys, own)
    return [*of_keys, *own, *([EFFECTS[parts.YOU_OWN_IT].example] if is_unclear else [])]


class Passage(NamedTuple):
    """Sentences of a text that are read together, by their place in it."""

    start: int
    end: int
    abilities: tuple[Ability, ...]


def passages_in(text: str, names: Names) -> list[Passage]:
    return [Passage(0, len(text), tuple(read_text(text, names)))]


def read_text(text: str, names: Names, *, is_printed: bool = False) -> list[Ability]:
    from evobalance.config.card_text.reading import read_sentence  # the parser is slow to start, and seldom needed

    sentences = sentences_in(text)
    if len(sentences) > limits.MAX_SENTENCES:
        raise TextError(f"{len(sentences)} sentences are past the limit of {limits.MAX_SENTENCES}.")
    abilities: list[Ability] = []
    without_key = 0
    for sentence in sentences:
        abilities.append(read_sentence(sentence, names, abilities[-1] if abilities else None, is_printed=is_printed))
        is_fact = EFFECTS[abilities[-1].effect.kind].mode == Mode.FACT
        without_key += not (is_fact or keys.could_have_a_key(sentence_of(abilities[-1], names.by_name)))
        if without_key > limits.MAX_ABILITIES:  # at once, as reading the rest would take long
            raise TextError(f"{without_key} or more abilities are past the limit of {limits.MAX_ABILITIES}.")
    return abilities


def as_keys(abilities: Sequence[Ability], link: str | None, switches: Switches, names: Names) -> dict[str, Any]:
    """The keys that the sentences stand for, and the others under "abilities". `link` is what the card is already."""
    printed = [sentence_of(ability, names.by_name) for ability in abilities]
    kinds = {ability.effect.kind for ability in abilities}
    if link and not kinds & {parts.LINKS_TWO, parts.LINKS_HOST}:
        printed.append(keys.link_sentence(link))
    is_link = bool(link or kinds & {parts.LINKS_TWO, parts.LINKS_HOST})
    found: dict[str, Any] = {}
    left = list(printed)
    for values, sentences in keys.keys_among(printed, switches, names):
        (key, value), *_ = values.items()
        is_fact = key in keys.CARD_KEYS or key in ("kill_food", "stores")
        is_spelt_out = parts.AS_ANIMAL in kinds or (is_link and key not in keys.ON_A_LINK) or _is_empty(key, value)
        if not set(sentences) <= set(left) or (is_spelt_out and not is_fact):
            continue
        if key in keys.SEVERAL:
            found[key] = tuple(sorted({*found.get(key, ()), value}))
        elif key in found:
            raise TextError(f"two sentences give the same thing, which the key {key} stands for. Keep one.")
        else:
            found |= values
        left = [sentence for sentence in left if sentence not in sentences]
    rest = tuple(ability for ability, sentence in zip(abilities, printed, strict=False) if sentence in left)
    return found | {"abilities": tuple(ability for ability in rest if ability.effect.kind not in _REMARKS)}


def _is_empty(key: str, value: object) -> bool:
    return value == 0 and value is not False and key in ("scavenges", "steals", "grazes", "forages")


def numbers_of(abilities: Sequence[Ability]) -> list[int]:
    return [int(leaf.value) for ability in abilities for leaf in numbers_in(ability)]


def with_number(abilities: Sequence[Ability], place: int, value: int) -> list[Ability]:
    """With another value for one of `numbers_of`, counted from 1."""
    leaves = [(index, leaf.path) for index, ability in enumerate(abilities) for leaf in numbers_in(ability)]
    if place > len(leaves):
        numbers = "1 number" if len(leaves) == 1 else f"{len(leaves)} numbers"
        raise TextError(f"the text has {numbers}. `evobalance rules` prints it.")
    index, path = leaves[place - 1]
    changed = ability_from(facts_of(abilities[index]) | {path: value})
    for problem in problems_of(changed):
        raise TextError(f"{problem}.")
    return [*abilities[:index], changed, *abilities[index + 1 :]]


def note_on(text: str) -> str:
    """The publisher's book calls a round a turn, so its readers would take that limit amiss."""
    return "A round has several turns." if " in each turn" in text else ""
