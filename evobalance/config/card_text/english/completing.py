"""What a printed card leaves to its reader: when an ability is used, and how long its effect lasts."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who
from evobalance.config.card_text.meaning import moment_of, problems_of
from evobalance.config.card_text.parser import GUESS
from evobalance.config.card_text.parts import EFFECTS, Mode, Moment
from evobalance.config.card_text.subjects import with_implied

_THIS = Who(a.THIS)
_ACTIONS = (parts.AS_FREE_ACTION, parts.AS_MAIN_ACTION)


def completions(said: Ability, before: Ability | None) -> Iterator[tuple[Ability, int]]:
    """The ability, and what it could be short for if it has no meaning as it stands, each with its cost."""
    yield _tidy(said), 0
    if any(problems_of(with_implied(said))):
        for timed, cost in _timed(said, before):
            for lasting, more in _lasting(timed):
                for limited, most in _limited(lasting):
                    if limited != said:
                        yield _tidy(limited), cost + more + most


def _tidy(ability: Ability) -> Ability:
    """An action is never compulsory, so its "may" says nothing."""
    return replace(ability, is_optional=False) if ability.trigger in _ACTIONS else ability


def _timed(said: Ability, before: Ability | None) -> Iterator[tuple[Ability, int]]:
    parts_used = [EFFECTS[step.kind] for step in said.steps]
    is_an_offer = said.is_optional or said.cost
    is_standing = all(part.mode & (Mode.STANDING | Mode.FACT) for part in parts_used)
    if said.trigger == parts.DIES and Who(a.ATTACKER) in a.nodes_in(said):
        yield replace(said, trigger=parts.IS_EATEN), GUESS
    elif is_standing and said.is_optional and not (said.trigger or said.cost or said.period or said.effect.lasts):
        yield replace(said, is_optional=False), GUESS
    elif said.trigger or (is_standing and not (is_an_offer or said.period)):
        yield said, 0
    elif (
        before and before.trigger and not said.period and not (said.cost and not said.is_optional)
    ):  # it may go on with that one
        yield replace(said, trigger=before.trigger, watched=before.watched, other=before.other), GUESS
        if is_an_offer:
            yield replace(said, trigger=parts.AS_FREE_ACTION), GUESS + 1
    elif any(Moment.OPEN_ATTACK in part.needs for part in parts_used):
        yield replace(said, trigger=parts.AS_DEFENCE, watched=_THIS, is_optional=bool(is_an_offer)), 1
    elif any(Moment.STARVING in part.needs for part in parts_used):
        yield replace(said, trigger=parts.WOULD_STARVE, watched=_THIS), GUESS
    elif any(step.kind == parts.REROLL for step in said.steps):
        yield replace(said, trigger=parts.FOOD_IS_ROLLED, is_optional=True), 1 if said.is_optional else GUESS
    elif said.effect.kind == parts.ATTACK_NOW and not (said.period or said.cost):
        return  # "may attack ..." is a permission
    elif is_an_offer or said.period:
        is_welcome = is_an_offer or not any(step.who == _THIS and _harms(step) for step in with_implied(said).steps)
        is_sure = is_welcome and (said.period or (said.cost and not said.condition))
        if said.is_optional or not all(step.who == _THIS and _harms(step) for step in with_implied(said).steps):
            yield replace(said, trigger=parts.AS_FREE_ACTION), 1 if is_sure else GUESS
            yield replace(said, trigger=parts.AS_MAIN_ACTION), GUESS + 1
    elif all(step.kind == parts.SCORE for step in said.steps):
        yield replace(said, trigger=parts.GAME_ENDS), GUESS
    elif all(step.kind in (parts.ADD_TO_BANK, parts.TAKE_FROM_BANK) for step in said.steps):
        yield replace(said, trigger=parts.FOOD_IS_ROLLED), GUESS


def _lasting(said: Ability) -> Iterator[tuple[Ability, int]]:
    effects = said.effect.chain()
    if not said.trigger or not any(map(_is_open, effects)):
        yield said, 0
        return
    last = effects[-1]
    lengths = [(last.lasts, 1)] if last.lasts and all(map(_can_last, effects)) else [(a.ROUND, GUESS)]
    if all(one.kind == parts.BE_FED for one in effects if _is_open(one)):
        lengths = [(a.ROUND, 1)]  # no animal stays fed for longer
    elif Moment.OPEN_ATTACK in moment_of(said) and not last.lasts:
        if any(one.kind == parts.GRANT for one in effects):
            return  # it would come too late to keep the attack off
        is_for_it = said.trigger == parts.ATTACKS and all(_aids_an_attack(one) for one in effects if _is_open(one))
        lengths.insert(0, (a.ATTACK_IN_HAND, 1 if is_for_it else GUESS))
    for lasts, cost in lengths:
        rounds = last.rounds if lasts == last.lasts else 0
        closed = [replace(one, lasts=lasts, rounds=rounds) if _is_open(one) else one for one in effects]
        yield replace(said, effect=a.chained(closed)), cost


def _aids_an_attack(effect: Effect) -> bool:
    return effect.kind in (parts.IGNORE, parts.SWITCH_OFF) or (effect.kind, effect.way) == (
        parts.BAN,
        parts.NO_DEFENCES,
    )


def _harms(effect: Effect) -> bool:
    return (EFFECTS[effect.kind].benefit < 0) != effect.is_less


def _can_last(effect: Effect) -> bool:
    return Mode.LASTING in EFFECTS[effect.kind].mode


def _is_open(effect: Effect) -> bool:
    return _can_last(effect) and not effect.lasts


def _limited(said: Ability) -> Iterator[tuple[Ability, int]]:
    if said.trigger == parts.AS_FREE_ACTION and not (said.period or said.cost):
        yield from ((replace(said, times=1, period=period), GUESS) for period in (a.ROUND, a.TURN))
    else:
        yield said, 0
