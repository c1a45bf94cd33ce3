"""When an ability is used, where its sentence names no time, or only a phase, or "each round"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who
from evobalance.config.card_text.english.roles import FALLBACK, GUESS
from evobalance.config.card_text.meaning import moment_of
from evobalance.config.card_text.parts import COUNTS, EFFECTS, Mode, Moment
from evobalance.config.card_text.sequels import always_happens

Notes = Mapping[str, str]  # what a sentence says beside its parts, such as "during feeding" or "instead"
Ways = Iterator[tuple[int, Ability]]  # each with its cost

THIS = Who(a.THIS)
UNFED = Test(Count(p.IS_FED, THIS), a.AT_MOST)
ACTIONS = (p.AS_FREE_ACTION, p.AS_MAIN_ACTION, p.AS_DEVELOPMENT)
BEFORE_FEEDING = (p.ROUND_STARTS, p.BEFORE_FOOD, p.FOOD_IS_ROLLED, p.FEEDING_STARTS)
AFTER_FEEDING = (p.FEEDING_ENDS, p.SURVIVES_EXTINCTION, p.ROUND_ENDS)
OF_FOOD = {p.IS_FED, p.FOOD, p.LACKING}

_OF_THE_BANK = {p.ADD_TO_BANK, p.TAKE_FROM_BANK}
# The rules allow these anyway, so "may take 2 red tokens per turn" could be in all, or beside what they allow.
_BY_THE_RULES = (p.TAKE_RED, p.ATTACK_NOW, p.PLAY_AS_ANIMAL)
_OF_THIS = (
    p.SURVIVES_EXTINCTION,
    p.IS_PLAYED,
    p.IS_ATTACKED,
    p.IS_EATEN,
    p.ATTACKS,
    p.EATS,
    p.WOULD_STARVE,
    p.TAKES_RED,
)
_IN_ANY_PHASE = (p.DIES, p.APPEARS, p.LOSES_TRAIT, p.GAINS_TRAIT, p.DRAWS_CARD, p.DISCARDS_CARD)
_PROOF_PHASES = {p.NO_STARVING: "extinction", p.NO_TRAIT_LOSS: "", p.NO_KILLING: ""}
_PROOF_PHASES |= dict.fromkeys((p.NO_CARDS, p.NO_OPPOSING_CARDS), "development")
_PERIODS = {"turn": a.TURN, "round": a.ROUND, "game": a.GAME}
# For each phase, the triggers that come only then, and the likeliest for an ability that names no more than the phase.
_PHASES = {
    "feeding": ((p.FEEDING_STARTS, p.FEEDING_ENDS, *ACTIONS), (p.FEEDING_STARTS,)),
    "turn": ((p.TURN_STARTS, *ACTIONS), (p.TURN_STARTS,)),
    "extinction": ((*AFTER_FEEDING, p.WOULD_STARVE, p.STARVES), (p.FEEDING_ENDS, p.SURVIVES_EXTINCTION)),
    "development": (
        (p.AS_DEVELOPMENT, p.IS_PLAYED, p.GAINS_TRAIT, p.PLAYS_CARD, p.PASSES),
        (p.AS_DEVELOPMENT, p.ROUND_STARTS),
    ),
}


def timed(said: Ability, notes: Notes, before: Ability | None) -> Ways:
    """`before` is the card's sentence before."""
    for first, repeated in _repeated(said, notes):
        for second, phased in _in_its_phase(repeated, notes):
            yield from ((first + second + third, one) for third, one in _with_a_trigger(phased, notes, before))


def at(trigger: int, said: Ability) -> Ability:
    return replace(said, trigger=trigger, watched=THIS if trigger in _OF_THIS else None)


def at_time_of(other: Ability, said: Ability) -> Ability:
    time = {name: getattr(other, name) for name in ("trigger", "watched", "other", "actor", "trait")}
    return replace(said, **time)


def counts_in(node: object) -> set[int]:
    return {one.kind for one in a.nodes_in(node) if isinstance(one, Count)} if node else set()


def looks_back(said: Ability) -> bool:
    counts = [COUNTS[kind] for kind in counts_in(said)]
    return any("this round" in one.noun + one.yes or "so far" in one.noun or one.done for one in counts)


def is_spared(said: Ability, notes: Notes) -> bool:
    return notes.get("instead") == "death" or p.SURVIVE in _kinds(said)


def likeliest(said: Ability, triggers: Sequence[int], *, is_sure: object = False) -> Ways:
    """A cost is then yours to pay or not."""
    said = replace(said, is_optional=said.is_optional or bool(said.cost))
    for order, trigger in enumerate(triggers):
        yield 0 if is_sure and not order else GUESS + order, at(trigger, said)


def _kinds(said: Ability) -> set[int]:
    return {step.kind for step in said.steps}


def _needs(said: Ability, moment: Moment) -> bool:
    return any(moment in EFFECTS[kind].needs for kind in _kinds(said))


def _is_standing(said: Ability) -> bool:
    return all(EFFECTS[step.kind].mode & (Mode.STANDING | Mode.FACT) and not step.lasts for step in said.steps)


def _is_an_offer(said: Ability, notes: Notes) -> bool:
    return bool(said.is_optional or said.cost or "offered" in notes)


def _repeated(said: Ability, notes: Notes) -> Ways:
    """ "Each round" is a limit on an offer, and a time for what happens by itself."""
    period, phase = _PERIODS.get(notes.get("every", "")), notes.get("during")
    limited = replace(said, times=1, period=period or 0)
    if not period or said.period or (period == a.ROUND and said.trigger in (*BEFORE_FEEDING, *AFTER_FEEDING)):
        yield 0, said
    elif said.trigger:
        yield GUESS * (said.trigger not in ACTIONS), limited
    elif _is_an_offer(said, notes) and phase in (None, "feeding", "turn"):
        yield GUESS * (said.effect.kind in _BY_THE_RULES and not said.cost), limited
    elif phase or _is_standing(said):
        yield from [(0, said)] * (said.effect.kind != p.POINTS)  # "+1 point each round" is scored
    elif period == a.TURN:
        yield from likeliest(said, (p.TURN_STARTS, p.FEEDING_STARTS))
    elif period == a.ROUND:
        if said.effect.who and said.effect.who.kind == a.ONE and not said.effect.lasts:
            yield GUESS - 1, limited
        yield from likeliest(said, _usual_times(said), is_sure=_is_a_meal(said))


def _in_its_phase(said: Ability, notes: Notes) -> Ways:
    phase, is_an_offer = notes.get("during"), _is_an_offer(said, notes) or said.period
    in_turns = phase in ("feeding", "turn")
    if not phase or said.trigger in _PHASES[phase][0]:
        yield 0, said
    elif said.trigger:
        if phase == "feeding" and Moment.FEEDING in moment_of(said) and said.trigger not in _IN_ANY_PHASE:
            yield 0, said
    elif phase == "extinction" and (is_spared(said, notes) or "instead" in notes):
        yield 0, at(p.WOULD_STARVE, said)
    elif phase == "extinction" and "alive" in notes:
        yield 0, at(p.SURVIVES_EXTINCTION, said)
    elif _is_standing(said) and not is_an_offer:  # which may matter only then
        yield from [(0, said)] * all(_phase_of(step) == phase for step in said.steps)
    elif is_an_offer and in_turns:
        yield 0, said if _needs(said, Moment.OPEN_ATTACK) else at(p.AS_FREE_ACTION, said)
    else:
        is_sure = phase == "feeding" and notes.get("every") == "round" and _is_a_meal(said)
        yield from likeliest(said, _PHASES[phase][1], is_sure=is_sure)


def _phase_of(standing: Effect) -> str:
    """The only one in which it matters."""
    if standing.kind == p.PLAYER_BAN:
        return "development" * (standing.way == p.NO_TRAITS)
    return _PROOF_PHASES.get(standing.way, "feeding") if standing.kind == p.PROOF else "feeding"


def _usual_times(said: Ability) -> tuple[int, ...]:
    if _kinds(said) <= _OF_THE_BANK:
        return (p.FOOD_IS_ROLLED,)
    if counts_in(said.condition) & {*OF_FOOD, p.WAS_ATTACKED, p.HAS_ATTACKED, p.KILLS_MADE}:
        return p.FEEDING_ENDS, p.FEEDING_STARTS
    is_food = _kinds(said) & {p.GET_BLUE, p.TAKE_RED, p.GAIN_FAT, p.STEAL_FOOD}
    return p.FEEDING_STARTS if is_food else p.SURVIVES_EXTINCTION, p.ROUND_STARTS


def _is_a_meal(said: Ability) -> bool:
    """Its food comes to the same, whenever before the first turn it is given."""
    return _usual_times(said)[0] != p.FEEDING_ENDS and _kinds(said) <= {p.GET_BLUE, *_OF_THE_BANK}


def _with_a_trigger(said: Ability, notes: Notes, before: Ability | None) -> Ways:
    is_an_offer = _is_an_offer(said, notes)
    named = {node.kind for node in a.nodes_in(said) if isinstance(node, Who)}
    is_bought = said.cost and (not said.is_optional or said.cost.kind == p.REMOVE_COUNTERS)
    stands_alone = said.period or is_bought or ("tally" in notes and said.effect.per)
    if said.trigger == p.DIES and a.ATTACKER in named:
        yield GUESS, replace(said, trigger=p.IS_EATEN)
    elif said.trigger:
        is_optional = "offered" in notes and said.trigger not in (p.IS_ATTACKED, p.AS_DEFENCE)
        yield 0, replace(said, is_optional=said.is_optional or is_optional)
    elif _is_standing(said) and not (said.cost or said.period):
        yield GUESS * said.is_optional, replace(said, is_optional=False)
    elif before and before.trigger and not stands_alone:  # it may go on with that one
        yield from [(GUESS, at_time_of(before, said))] * always_happens(before)
        yield from [(GUESS + 1, at(p.AS_FREE_ACTION, said))] * (is_an_offer and not said.condition)
    elif _needs(said, Moment.OPEN_ATTACK):
        yield 0, replace(said, trigger=p.AS_DEFENCE, watched=THIS, is_optional=is_an_offer)
    elif _needs(said, Moment.STARVING):
        is_sure = (is_an_offer or said.period) and "spared" not in notes  # from which death?
        yield GUESS * (not is_sure), replace(_as_a_rescue(said), is_optional=is_an_offer)
    elif p.REROLL in _kinds(said):
        yield GUESS * (not said.is_optional), replace(at(p.FOOD_IS_ROLLED, said), is_optional=True)
    elif "extra" in notes and said.effect.kind == p.TAKE_RED and said.effect.who == THIS and not said.cost:
        yield GUESS, replace(at(p.TAKES_RED, said), times=said.times or 1, period=said.period or a.TURN)
    elif named & {a.ATTACKER, a.TARGET}:
        yield from likeliest(said, (p.IS_ATTACKED, p.IS_EATEN) if a.ATTACKER in named else (p.ATTACKS, p.EATS))
    else:
        yield from _as_an_action(said, notes) if is_an_offer or said.period else _unasked(said, notes, before)


def _as_a_rescue(said: Ability) -> Ability:
    saved = next(step.who for step in said.steps if step.kind == p.SURVIVE)
    who = THIS if saved == THIS else Who(a.THAT)
    effects = [replace(one, who=who) if one.kind == p.SURVIVE else one for one in said.effect.chain()]
    return replace(said, trigger=p.WOULD_STARVE, watched=saved, effect=a.chained(effects))


def _as_an_action(said: Ability, notes: Notes) -> Ways:
    """An action is never compulsory, so what only harms this animal is none."""
    harms = [step.who == THIS and (EFFECTS[step.kind].benefit < 0) != step.is_less for step in said.steps]
    is_welcome = (_is_an_offer(said, notes) or not any(harms)) and "must" not in notes
    is_sure = is_welcome and (said.period or (said.cost and not said.condition))
    if said.is_optional or not all(harms):
        yield GUESS * (not is_sure), at(p.AS_FREE_ACTION, said)
        yield GUESS + 2 * FALLBACK, at(p.AS_MAIN_ACTION, said)


def _unasked(said: Ability, notes: Notes, before: Ability | None) -> Ways:
    """Of what happens by itself, at no time that is named."""
    effect = said.effect
    if _kinds(said) == {p.SCORE} and not looks_back(said):
        yield from likeliest(said, (p.GAME_ENDS,), is_sure=("tally" in notes or effect.per) and not effect.is_less)
    elif looks_back(said) or "alive" in notes or _kinds(said) <= _OF_THE_BANK:
        yield from likeliest(said, (p.FOOD_IS_ROLLED if effect.kind in _OF_THE_BANK else p.SURVIVES_EXTINCTION,))
    elif not said.condition and (before or any(step.lasts or step.which == a.THIS_CARD for step in said.steps)):
        yield from likeliest(said, (p.IS_PLAYED,))
    elif not any(step.lasts for step in said.steps):
        times = _usual_times(said)[0], p.IS_PLAYED
        is_repeated = said.condition or effect.per or effect.kind == p.GET_BLUE
        yield from ((cost + 5 * FALLBACK, one) for cost, one in likeliest(said, times if is_repeated else times[::-1]))
        if effect.kind == p.STEAL_FOOD:
            yield GUESS + 4 * FALLBACK, replace(at(p.AS_FREE_ACTION, said), times=1, period=a.ROUND)
