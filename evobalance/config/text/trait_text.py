"""A whole trait's text: printing it, and reading it into keys and abilities."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from evobalance.config import limits
from evobalance.config.names import printable
from evobalance.config.rules import Rules, Switches, Trait
from evobalance.config.text import ability as a
from evobalance.config.text import keys, parts
from evobalance.config.text.ability import Ability, Who, ability_from, facts_of, nodes_in
from evobalance.config.text.idle import Setting, why_idle
from evobalance.config.text.meaning import moment_of, problems_of
from evobalance.config.text.parts import EFFECTS, Mode, Moment, Subject
from evobalance.config.text.printing import numbers_in, sentence_of
from evobalance.config.text.words import Names, TextError, sentences_in

_REMARKS = (parts.NOTHING, parts.YOU_OWN_IT)  # sentences that give no ability
_MOST_LETTERS_SHOWN = 400
_ON_OTHERS = ("opponent", "any")
_SIDES = re.compile(r"\b(you(?! play\b)|yours?|opponents?|(an)?other players?)\b", re.IGNORECASE)
_OWNER = re.compile(r"\b(its|this animal's) owner\b", re.IGNORECASE)


def names_of(rules: Rules) -> Names:
    return Names({trait.name: trait.label for trait in rules.traits})


def text_of(trait: Trait, rules: Rules) -> str:
    """All that it does, with other traits under their labels."""
    return " ".join(sentences_of(trait, rules.switches, names_of(rules))) or keys.NO_ABILITY


def sentences_of(trait: Trait, switches: Switches, names: Names) -> list[str]:
    own = keys.key_sentences(trait, switches, names.by_label)
    return with_own_sentences(own, trait, names.by_label)


def with_own_sentences(of_keys: list[str], trait: Trait, spell: Callable[[str], str]) -> list[str]:
    """After the sentences of its keys come the others, and then who "you" are, if that is in doubt."""
    own = [sentence_of(ability, spell) for ability in trait.abilities]
    is_unclear = any(map(partial(_has_unclear_you, trait.played_on), own, trait.abilities))
    is_unclear |= trait.played_on in _ON_OTHERS and any(_SIDES.search(one) for one in of_keys if "Play" not in one)
    return [*of_keys, *own, *([EFFECTS[parts.YOU_OWN_IT].example] if is_unclear else [])]


def read_text(text: str, names: Names, *, is_printed: bool = False) -> list[Ability]:
    from evobalance.config.text.reading import read_sentence  # the parser is slow to start, and seldom needed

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


def check_you(text: str, abilities: Sequence[Ability], played_on: str | None) -> None:
    """On another player's animal, "you" could be its owner or the one who played the card."""
    if any(ability.effect.kind == parts.YOU_OWN_IT for ability in abilities):
        return
    for sentence, ability in zip(sentences_in(text), abilities, strict=True):
        if _has_unclear_you(played_on, sentence, ability):
            raise TextError(
                "this card can lie on an opponent's animal, so it must say whose side it speaks from:\n"
                f"    {printable(sentence, _MOST_LETTERS_SHOWN)}\n"
                f"    For that animal's owner, add: {EFFECTS[parts.YOU_OWN_IT].example}\n"
                "    A card cannot yet work for the player who played it."
            )


def check_link(text: str, abilities: Sequence[Ability]) -> None:
    """ "At the end of the round" is each animal's surviving it, which on a link comes twice."""
    for sentence, ability in zip(sentences_in(text), abilities, strict=True):
        is_for_all = any(EFFECTS[step.kind].of != Subject.ANIMAL for step in ability.effect.chain())
        if ability.trigger == parts.SURVIVES_EXTINCTION and is_for_all and "surviv" not in sentence.casefold():
            raise TextError(
                "on a link, this could happen once, or at each end:\n"
                f"    {printable(sentence, _MOST_LETTERS_SHOWN)}\n"
                '    For each end, write "When this animal survives extinction". For once, "When the round starts".'
            )


def _has_unclear_you(played_on: str | None, sentence: str, ability: Ability) -> bool:
    """A standing effect that any player may keep for themselves works for whoever holds it."""
    if played_on not in _ON_OTHERS or EFFECTS[ability.effect.kind].mode == Mode.FACT:
        return False
    if played_on == "any" and not ability.trigger:
        return False
    is_an_order = any(EFFECTS[step.kind].of == Subject.PLAYER and step.who == Who(a.THIS) for step in ability.steps)
    return bool(_SIDES.search(sentence)) or (is_an_order and not _OWNER.search(sentence))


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


def problems_on_card(trait: Trait) -> Iterator[str]:
    """Sentences that have a meaning, but not on this kind of card."""
    nodes = [node for ability in trait.abilities for node in nodes_in(ability)]
    who = {node.kind for node in nodes if isinstance(node, Who)}
    effects = [node for node in nodes if isinstance(node, a.Effect)]
    is_face_down = trait.played_on == "animal"
    if len(trait.abilities) > limits.MAX_ABILITIES:
        yield f"{len(trait.abilities)} abilities are past the limit of {limits.MAX_ABILITIES}."
    if a.PARTNER in who and not trait.link:
        yield 'only a link has "the linked animal". Add "This card links two animals", or write "a linked animal".'
    if who & {a.SYMBIONT, a.HOST} and not trait.is_directed:
        yield 'there is no symbiont and no host. Add "This card links a symbiont to its host".'
    if not is_face_down and any(effect.kind == parts.TURN_OVER for effect in effects):
        yield 'only a face-down card can be turned over. Add "Play this card only as an animal".'
    moves = any(
        effect.kind == parts.LIE_LOOSE or (effect.kind, effect.which) == (parts.MOVE_TRAIT, a.THIS_CARD)
        for effect in effects
    )
    if moves and trait.link:
        yield "a link cannot be moved, and cannot lie loose."
    if is_face_down and (moves or any(effect.which == a.THIS_CARD for effect in effects)):
        yield 'a face-down card is its animal, and cannot leave it. Write "discard this animal".'


def idle_sentences(trait: Trait, traits: Sequence[Trait], switches: Switches, names: Names) -> Iterator[str]:
    abilities = [ability for one in traits for ability in one.abilities]
    names_of_all = {name for one in traits for name in (one.name, *one.counts_as)}
    answering = {name for one in traits if _answers_attacks(one) for name in (one.name, *one.counts_as)}
    guarding = {name for one in traits if _keeps_attacks_off(one) for name in (one.name, *one.counts_as)}
    setting = Setting(
        is_face_down=trait.played_on == "animal",
        is_link=trait.link is not None,
        food_before_development=switches.food_before_development,
        abilities=abilities,
        harmless=names_of_all - answering - guarding,
        silent=names_of_all - answering,
    )
    for ability in trait.abilities:
        if why := why_idle(ability, setting):
            yield f"this can never work as it is written: {why}.\n    {sentence_of(ability, names.by_label)}"


def _answers_attacks(trait: Trait) -> bool:
    by_text = any(Moment.ATTACK in moment_of(ability) for ability in trait.abilities)
    return (
        by_text or trait.mimics or trait.evades or trait.poisons or (trait.escape_on, trait.shed_food) != (None, None)
    )


def _keeps_attacks_off(trait: Trait) -> bool:
    by_text = any(step.kind in (parts.BE_SAFE, parts.HIDE) for ability in trait.abilities for step in ability.steps)
    return by_text or bool(trait.protected_unless or trait.protected_when) or trait.link == "protects"


def note_on(text: str) -> str:
    """The publisher's book calls a round a turn, so its readers would take that limit amiss."""
    return "A round has several turns." if " in each turn" in text else ""
