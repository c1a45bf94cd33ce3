"""A whole trait's text: printing it, and reading it into keys and abilities."""

from collections.abc import Callable, Sequence
from typing import Any

from evobalance.config import limits
from evobalance.config.card_text import keys, parts
from evobalance.config.card_text.ability import Ability, ability_from, facts_of
from evobalance.config.card_text.card_checks import must_say_who_you_are
from evobalance.config.card_text.markup import plain
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parts import EFFECTS, Mode
from evobalance.config.card_text.passages import passages_in
from evobalance.config.card_text.printing import numbers_in, sentence_of
from evobalance.config.card_text.reading import read_strictly
from evobalance.config.card_text.refusals import Refusal, RefusalError
from evobalance.config.card_text.words import MOST_LETTERS_SHOWN, Names, TextError, sentences_in, tidy
from evobalance.config.names import printable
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


def read_text(text: str, names: Names, *, is_printed: bool = False) -> list[Ability]:
    """Text that we printed means just what the strict grammar says."""
    if is_printed:
        abilities = [ability for sentence in sentences_in(text) for ability in _read_printed(sentence, names)]
    else:
        abilities = [ability for passage in passages_in(text, names) for ability in passage.abilities]
    printed = (sentence_of(one, names.by_name) for one in abilities if EFFECTS[one.effect.kind].mode != Mode.FACT)
    if len(abilities) > limits.MAX_ABILITIES:
        without_key = sum(not keys.could_have_a_key(sentence) for sentence in printed)
        if without_key > limits.MAX_ABILITIES:
            raise TextError(f"{without_key} abilities are past the limit of {limits.MAX_ABILITIES}.")
    return abilities


def _read_printed(sentence: str, names: Names) -> Sequence[Ability]:
    outcome = read_strictly(sentence, names, is_printed=True)
    if not outcome.abilities:
        raise TextError(f'"{printable(sentence, MOST_LETTERS_SHOWN)}": {outcome.problem or "this is not understood."}')
    return outcome.abilities


def refusal_of(text: str, names: Names) -> Refusal | None:
    """Why a typed text is not read, whatever card it is on."""
    try:
        read_text(text, names)
    except RefusalError as error:
        return error.refusal
    except TextError as error:
        return Refusal(str(error), (0, len(text)), (0, len(text)))
    return None


def typed_for_each(text: str, names: Names) -> list[str]:
    """For each ability of a typed text, the words that gave it."""
    return [
        sentence_of(ability, names.by_label) if len(abilities) > 1 else tidy(plain(text[start:end])).rstrip(".")
        for start, end, abilities, _ in passages_in(text, names)
        for ability in abilities
    ]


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
