"""Changes of wording that follow from a trait's text, and make it weaker or stronger."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who, ability_from, facts_of
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.printing import can_be_said, numbers_in, sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text, text_of
from evobalance.config.card_text.worth import ACTIONS, ITSELF, chance_of, times_a_round, worth_of_step
from evobalance.config.rules import Rules, Trait

NUMBER, LIMIT, COST, CONDITION, TARGET = "number", "limit", "cost", "condition", "target"

_A_CARD = Effect(parts.DISCARD_CARD, ITSELF, amount=1)
_ONLY_ONCE = (parts.IS_PLAYED, parts.DIES, parts.IS_EATEN, parts.STARVES, parts.GAME_ENDS)
_ONCE_A_ROUND = (
    *(parts.ROUND_STARTS, parts.BEFORE_FOOD, parts.FOOD_IS_ROLLED, parts.FEEDING_ENDS, parts.SURVIVES_EXTINCTION),
    parts.WOULD_STARVE,
)

Versions = list[tuple[Ability, float]]  # ever further the same way, each with the size of its change


def rewordings(trait: Trait, rules: Rules, *, weaker: bool) -> Iterator[tuple[str, str, list[tuple[str, float]]]]:
    """For each thing that can change: its place, its kind, and the whole texts that result, with their sizes."""
    names = names_of(rules)
    abilities = read_text(text_of(trait, rules), names, is_printed=True)
    sentences = [sentence_of(ability, names.by_label) for ability in abilities]
    way = -1 if weaker != (trait.played_on == "opponent") else 1  # in its worth to the owner of its animal
    for place, ability in enumerate(abilities):
        for one in (-1, 1) if trait.played_on == "any" else (way,):
            for path, kind, versions in (*_numbers(ability, one), *_clauses(ability, one)):
                texts = [
                    (" ".join([*sentences[:place], sentence_of(new, names.by_label), *sentences[place + 1 :]]), size)
                    for new, size in versions
                    if not any(problems_of(new)) and can_be_said(new)
                ]
                if texts:
                    yield f"{place}.{path}", kind, texts


def _worth(ability: Ability) -> float:
    """Only its order counts, and a tie is tried both ways."""
    chance = chance_of(ability.condition) if ability.condition else 1
    often = times_a_round(ability) * (1 - chance if ability.unless else chance)
    cost = worth_of_step(ability, ability.cost) if ability.cost else 0
    return often * _benefit(ability) + cost


def _benefit(ability: Ability) -> float:
    return sum(worth_of_step(ability, step) for step in ability.effect.chain())


def _numbers(ability: Ability, way: int) -> Iterator[tuple[str, str, Versions]]:
    """Each number, down to 1 or up to about twice what it is."""
    facts = facts_of(ability)
    for leaf in numbers_in(ability):
        old = int(leaf.value)
        for values in (range(old - 1, 0, -1), range(old + 1, max(2 * old, old + 2) + 1)):
            versions = [(ability_from(facts | {leaf.path: new}), 1 + abs(new - old) / max(new, old)) for new in values]
            if versions and way * (_worth(versions[0][0]) - _worth(ability)) >= 0:
                yield leaf.path, NUMBER, versions


def _clauses(ability: Ability, way: int) -> Iterator[tuple[str, str, Versions]]:
    is_asset = _benefit(ability) >= 0
    for kind, versions in _narrower(ability, is_asset) if (way < 0) == is_asset else _wider(ability):
        yield kind, kind, versions


def _narrower(ability: Ability, is_asset: bool) -> Iterator[tuple[str, Versions]]:
    if not ability.trigger:
        return
    is_own = (ability.watched or ITSELF) == ITSELF
    if not (is_own and ability.trigger in _ONLY_ONCE):
        can_repeat = not (is_own and ability.trigger in _ONCE_A_ROUND)
        limits = [(2, a.ROUND, 1.5), (1, a.ROUND, 1.5)] if can_repeat and ability.period in (0, a.TURN) else []
        limits += [(2, a.GAME, 2.25), (1, a.GAME, 2.25)] if ability.period != a.GAME else []
        yield LIMIT, [(replace(ability, times=times, period=period), size) for times, period, size in limits]
    effect = replace(ability.effect, who=_of_opponents(ability.effect.who), whom=_of_opponents(ability.effect.whom))
    if (narrowed := replace(ability, effect=effect, watched=_of_opponents(ability.watched))) != ability:
        yield TARGET, [(narrowed, 2.5)]
    if is_asset and not ability.cost:
        yield COST, [(replace(ability, cost=_A_CARD, is_optional=ability.trigger not in ACTIONS), 3)]


def _wider(ability: Ability) -> Iterator[tuple[str, Versions]]:
    if looser := {a.GAME: a.ROUND, a.ROUND: a.TURN}.get(ability.period):
        yield LIMIT, [(replace(ability, period=looser), 2)]
    if ability.cost:
        yield COST, [(replace(ability, cost=None), 3)]
    if ability.condition:
        yield CONDITION, [(replace(ability, condition=None, unless=False), 4)]


def _of_opponents(who: Who | None) -> Who | None:
    is_anyones = who and who.kind == a.ONE and who.whose == a.ANYONES
    return replace(who, whose=a.OPPONENTS, is_other=False) if who and is_anyones else who
