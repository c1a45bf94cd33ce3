"""Sentences that have a meaning, but not on this card or under these rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from evobalance.config import limits
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Who, nodes_in
from evobalance.config.card_text.classes import answers_attacks, keeps_attacks_off
from evobalance.config.card_text.idle import Setting, why_idle
from evobalance.config.card_text.meaning import moment_of
from evobalance.config.card_text.parts import EFFECTS, Mode, Moment, Subject
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.refusals import with_offers
from evobalance.config.card_text.stand_ins import for_who_played, stand_ins
from evobalance.config.card_text.words import MOST_LETTERS_SHOWN, Names, TextError
from evobalance.config.names import printable
from evobalance.config.rules import GAME_TEXT, Switches, Trait

_ON_OTHERS = ("opponent", "any")
_PUTTING = (parts.ADD_COUNTERS, parts.GAIN_COUNTERS, parts.PUT_UNDER, parts.OVEREAT)
_ON_AN_ANIMAL, _WITH_A_PLAYER, _UNDER = "counters on an animal", "counters before a player", "cards under an animal"
_SURPLUS = 'surplus tokens on an animal. Add "This animal may eat 1 token beyond its need"'
_STOCK_COUNTS = {
    parts.COUNTERS: _ON_AN_ANIMAL,
    parts.OWN_COUNTERS: _WITH_A_PLAYER,
    parts.CARDS_UNDER: _UNDER,
    parts.SURPLUS: _SURPLUS,
}
_STOCK_EFFECTS = {
    parts.OVEREAT: _SURPLUS,
    **dict.fromkeys((parts.ADD_COUNTERS, parts.REMOVE_COUNTERS), _ON_AN_ANIMAL),
    **dict.fromkeys((parts.GAIN_COUNTERS, parts.LOSE_COUNTERS), _WITH_A_PLAYER),
    **dict.fromkeys((parts.PUT_UNDER, parts.TAKE_FROM_UNDER, parts.DISCARD_FROM_UNDER, parts.HATCH), _UNDER),
}
_SIDES = re.compile(r"\b(you(?! play\b)|yours?|opponents?|(an)?other players?)\b", re.IGNORECASE)
_ITS_PLAYER = re.compile(r"\b(that player|they|(the|that) opponent)\b", re.IGNORECASE)
_OWNER = re.compile(r"\b(its|this animal's) owner\b", re.IGNORECASE)


def check_on_card(typed: Sequence[str], abilities: Sequence[Ability], keys: Mapping[str, Any], names: Names) -> None:
    """Refuses the wordings that are in doubt on a card with these keys. `typed` has the words of each ability."""
    _check_you(typed, abilities, keys.get("played_on"), names)
    if keys.get("link"):
        _check_link(typed, abilities)


def _check_you(typed: Sequence[str], abilities: Sequence[Ability], played_on: str | None, names: Names) -> None:
    """On another player's animal, "you" could be its owner or the one who played the card."""
    if any(ability.effect.kind == parts.YOU_OWN_IT for ability in abilities):
        return
    for sentence, ability in zip(typed, abilities, strict=True):
        if _has_unclear_you(played_on, sentence, ability):
            problem = (
                "this card can lie on an opponent's animal, so it must say whose side it speaks from:\n"
                f"    {printable(sentence, MOST_LETTERS_SHOWN)}\n"
                f"    For that animal's owner, add: {EFFECTS[parts.YOU_OWN_IT].example}\n"
                '    For the other side, write "the player who played this card".'
            )
            sides = [(one, "") for one in for_who_played(ability) if not _ITS_PLAYER.search(sentence)]
            sides.append((ability, f" {EFFECTS[parts.YOU_OWN_IT].example}"))
            raise TextError(with_offers(problem, tuple(sentence_of(one, names.by_label) + more for one, more in sides)))


def _check_link(typed: Sequence[str], abilities: Sequence[Ability]) -> None:
    """ "At the end of the round" is each animal's surviving it, which on a link comes twice."""
    for sentence, ability in zip(typed, abilities, strict=True):
        is_for_all = any(EFFECTS[step.kind].of != Subject.ANIMAL for step in ability.effect.chain())
        if ability.trigger == parts.SURVIVES_EXTINCTION and is_for_all and "surviv" not in sentence.casefold():
            raise TextError(
                "on a link, this could happen once, or at each end:\n"
                f"    {printable(sentence, MOST_LETTERS_SHOWN)}\n"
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


def problems_on_card(trait: Trait) -> Iterator[str]:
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
    """`traits` include the game's own text."""
    abilities = [ability for one in traits for ability in one.abilities]
    names_of_all = {name for one in traits for name in (one.name, *one.counts_as)}
    answering = {name for one in traits if _answers_attacks(one) for name in (one.name, *one.counts_as)}
    guarding = {name for one in traits if keeps_attacks_off(one) for name in (one.name, *one.counts_as)}
    setting = Setting(
        is_face_down=trait.played_on == "animal",
        is_link=trait.link is not None,
        is_of_the_game=trait.name == GAME_TEXT,
        food_before_development=switches.food_before_development,
        abilities=abilities,
        harmless=names_of_all - answering - guarding,
        silent=names_of_all - answering,
    )
    for ability in trait.abilities:
        if why := why_idle(ability, setting) or _never_there(ability, abilities):
            working = (
                one for one in stand_ins(ability) if not why_idle(one, setting) and not _never_there(one, abilities)
            )
            problem = f"this can never work as it is written: {why}.\n    {sentence_of(ability, names.by_label)}"
            yield with_offers(problem, tuple(sentence_of(one, names.by_label) for one in working))


def _answers_attacks(trait: Trait) -> bool:
    return answers_attacks(trait) or any(Moment.ATTACK in moment_of(ability) for ability in trait.abilities)


def _never_there(ability: Ability, abilities: Sequence[Ability]) -> str | None:
    """It counts or takes counters, cards under an animal or surplus tokens, that no text puts there."""
    put = {_stock_of(step) for one in abilities for step in one.steps if step.kind in _PUTTING}
    wanted = (_stock_of(node) for node in nodes_in(ability) if isinstance(node, a.Effect | a.Count))
    if missing := next((stock for stock in wanted if stock and stock not in put), None):
        return f"no sentence puts {missing}"
    return None


def _stock_of(node: a.Effect | a.Count) -> str:
    """In words: "age counters on an animal"."""
    place = (_STOCK_EFFECTS if isinstance(node, a.Effect) else _STOCK_COUNTS).get(node.kind, "")
    if place == _ON_AN_ANIMAL and node.who == Who(a.CARD):
        place = "counters on a card"
    return f"{node.counter} {place}".strip()


def must_say_who_you_are(trait: Trait, of_keys: Sequence[str], own: Sequence[str]) -> bool:
    """Of its printed sentences: those of its keys, and those of its abilities."""
    has_sides = any(_SIDES.search(one) for one in of_keys if not one.startswith("Play"))
    return (has_sides and trait.played_on in _ON_OTHERS) or any(
        map(partial(_has_unclear_you, trait.played_on), own, trait.abilities)
    )
