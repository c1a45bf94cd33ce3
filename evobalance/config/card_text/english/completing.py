"""What a printed card leaves to its reader: its time, what "instead" saves, how long an effect lasts, its limit."""

from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who
from evobalance.config.card_text.english import timing
from evobalance.config.card_text.english.deeds import can_last
from evobalance.config.card_text.english.roles import FALLBACK, GUESS
from evobalance.config.card_text.english.timing import AFTER_FEEDING, THIS, UNFED, Notes, Ways, at, counts_in, is_spared
from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.meaning import dice_in, moment_of
from evobalance.config.card_text.parts import EFFECTS, Moment
from evobalance.config.card_text.reading import Reading
from evobalance.config.card_text.subjects import with_implied

_ATTACKER, _TARGET, _THAT = Who(a.ATTACKER), Who(a.TARGET), Who(a.THAT)
_CARNIVORE = Test(Count(p.IS_CARNIVORE), a.AT_LEAST, 1)
_RESCUES = {p.STOP_ATTACK, p.REDIRECT, p.SURVIVE}
_RETURNS = {p.RETURN_ANIMAL, p.RETURN_TRAIT, p.MOVE_TRAIT, p.PUT_UNDER, p.TAKE_FROM_UNDER, p.SHUFFLE_TRAIT}
_BIRTHS = (p.BIRTH, p.PLAY_AS_ANIMAL, p.HATCH)
_SET_OFF_BY = {
    p.GETS_BLUE: {p.GET_BLUE},
    p.TAKES_RED: {p.TAKE_RED},
    p.GETS_TOKEN: {p.GET_BLUE, p.TAKE_RED},
    p.GAINS_FAT: {p.GAIN_FAT},
    p.LOSES_TRAIT: {p.DISCARD_TRAIT},
}


def completions(said: Ability, notes: Notes, earlier: Reading) -> Ways:
    said = with_implied(said)
    ways = list(_recast(said, notes)) if _suits(said, notes, earlier) else []
    ways = [(cost + more, one) for cost, way in ways for more, one in timing.timed(way, notes, (None, *earlier)[-1])]
    for step in (_rescued, _lasting, _limited):
        ways = [(cost + more, one) for cost, way in ways for more, one in step(way, notes)]
    for cost, way in ways:
        is_optional = way.is_optional and way.trigger not in timing.ACTIONS  # which are never compulsory
        yield cost + GUESS * _is_in_doubt(way, notes), as_meant(with_implied(replace(way, is_optional=is_optional)))


def _suits(said: Ability, notes: Notes, earlier: Reading) -> bool:
    """A frame's note may say in which sentences its sense holds."""
    is_timed, moment = said.trigger or said.period or said.cost, moment_of(said)
    steps = [step for one in (*earlier, said) for step in one.steps]
    is_at_risk = moment & (Moment.ATTACK | Moment.STARVING) or (Moment.DEATH in moment and said.watched == THIS)
    holds = {
        "standing": not is_timed or said.effect.lasts or ("during" in notes and not said.trigger),
        "timed": is_timed or "during" in notes,
        "triggered": said.trigger,
        "paid": said.cost,
        "conditional": said.condition and not said.trigger,
        "dead": Moment.DEATH in moment,
        "saved": said.trigger in (p.IS_ATTACKED, p.AS_DEFENCE, p.IS_EATEN),
        "spent": any(step.kind == p.STOP_ATTACK for step in said.steps),
        "tucked": any(step.kind == p.PUT_UNDER for step in steps),
        "meanwhile": any(step.kind == p.DISCARD_TRAIT and step.which == a.THIS_CARD for step in steps),
        "hunting": said.effect.kind == p.BE_SAFE,
        "banning": notes.get("banning") == "the attacker" and not said.trigger,
        "alive": notes.get("alive") == "this animal" and not is_at_risk,
        "born": notes.get("born") == "the new animal",
        "its": notes.get("its") == "this animal",
    }
    return all(holds[note] for note in notes.keys() & holds.keys())


def _is_in_doubt(said: Ability, notes: Notes) -> bool:
    """Or in which it is only a guess."""
    effect, trigger = said.effect, said.trigger
    is_about_the_bank = counts_in(said) & {p.BANK, p.FOOD_ROLL} or trigger in (
        p.BEFORE_FOOD,
        p.FOOD_IS_ROLLED,
        p.TAKES_RED,
    )
    is_far_off = trigger in (p.GAME_ENDS, *timing.BEFORE_FEEDING) or effect.kind in (p.POINTS, p.CARDS_DUE)
    is_its_own = said.watched == THIS
    doubts = {
        "past": is_far_off and "at" not in notes,  # "if it was attacked" may be about any round
        "shared": effect.amount > 1,  # "give 2 food to your animals"
        "unplaced": not said.cost,  # "burn 1 fat" and "return 1 food to the bank" are clear only as a cost
        "saved": "instead" in notes and "eaten" not in notes,  # from the attack, or from starving?
        "counted": said.period == a.GAME,  # "the first food", of what?
        "early": effect.kind != p.BE_SAFE,  # "after it attacks" is later than its trigger
        "tied": trigger,  # "the animal with the most": one of those that are level, or all?
        "every": not (trigger or effect.kind in (p.NEED, p.BE_FED, p.PROOF)),
        "owned": said.watched not in (None, THIS) or trigger in (p.ATTACKS, p.EATS),  # "the owner", of which?
        "banked": not is_about_the_bank,  # "add 2 tokens"
        "unbanked": is_about_the_bank,
        "ending": effect.kind not in (p.SCORE, p.POINTS) or timing.looks_back(said),  # "at the end", of what?
        "priced": not said.cost and (EFFECTS[effect.kind].benefit > 0) != effect.is_less,  # "Cost: ..." is no gain
        "gift": effect.kind == p.GET_BLUE and not said.cost and not (Moment.DEATH in moment_of(said) and is_its_own),
        "soon": not timing.looks_back(said) or said.cost or said.period,  # "at the end of this round", or of each?
        "played": True,  # an animal also comes into play when it is born
    }
    # Up to these amounts, food is plainly beside what the rules give.
    beside = {(p.EATS, p.GET_BLUE, THIS): 1, (p.IS_EATEN, p.GET_BLUE, _ATTACKER): 0, (p.TAKES_RED, p.TAKE_RED, THIS): 1}
    could_be_in_all = "extra" not in notes and effect.amount > beside.get(
        (trigger, effect.kind, effect.who or THIS), a.ALL
    )
    could_be_the_bank = trigger == p.FOOD_IS_ROLLED and effect.kind == p.TAKE_RED and "signed" in notes
    is_an_echo = trigger == p.BECOMES_FED and effect.kind == p.BE_FED and effect.who == _THAT
    return (
        could_be_in_all or could_be_the_bank or is_an_echo or any(doubts[note] for note in notes.keys() & doubts.keys())
    )


def _recast(said: Ability, notes: Notes) -> Ways:
    """Where card text says the same with other parts."""
    if (said.effect.kind, said.effect.whom, said.trigger) == (p.BE_SAFE, _ATTACKER, 0):
        said = replace(said, effect=replace(said.effect, whom=None))
    if (
        (effect := said.effect).kind == p.ADD_COUNTERS
        and effect.most
        and not (effect.per or effect.then or said.unless)
    ):
        room = Test(
            Count(p.COUNTERS, effect.who, counter=effect.counter), a.FEWER_THAN, effect.most, next=said.condition
        )
        said = replace(said, effect=replace(effect, most=0), condition=room) if effect.amount == 1 else said
    if said.effect.kind == p.SCORE and said.effect.most and said.trigger and not (said.effect.per or said.period):
        period = {"round": a.ROUND, "turn": a.TURN}.get(notes.get("every", ""), a.GAME)  # "+1 point (max 5)"
        times, rest = divmod(said.effect.most, said.effect.amount or 1)
        capped = replace(said, times=times, period=period, effect=replace(said.effect, most=0))
        return iter([] if rest else [(GUESS, capped)])
    if "meal" in notes:
        return _as_food_of_a_kill(said)
    if "them" in notes or (not said.trigger and said.effect.kind in (p.BE_SAFE, p.KILL_FOOD)):
        return _with_qualities(said, notes)
    if "attacks" in notes and not said.trigger:  # "its prey"
        is_sure = said.effect.who == Who(a.TARGET)
        return timing.likeliest(said, (p.ATTACKS,) if is_sure else (p.EATS, p.ATTACKS), is_sure=is_sure)
    return iter([_at_its_true_time(said, notes)])


def _standing(said: Ability) -> Ability | None:
    """Without its trigger, if it holds every time."""
    is_plain = not (said.period or said.cost or said.effect.lasts or dice_in(said))
    return replace(said, trigger=0, watched=None, other=None, is_optional=False) if is_plain else None


def _as_food_of_a_kill(said: Ability) -> Ways:
    """ "When it is eaten, the attacker gets 1 less" holds for every kill."""
    effect, standing = said.effect, _standing(said)
    other = said.other if said.other and (said.other.whose or said.other.tests not in ([], [_CARNIVORE])) else None
    if not standing or effect.then:
        return
    if said.trigger in (p.IS_EATEN, p.IS_ATTACKED, 0) and effect.who in (_ATTACKER, _THAT):
        effect = replace(effect, who=replace(other or Who(), kind=a.EACH), whom=said.watched or THIS)
        yield GUESS * (said.trigger == p.IS_ATTACKED), replace(standing, effect=effect)
    elif said.trigger == p.EATS and effect.who == said.watched == THIS:
        yield (
            0,
            replace(standing, effect=replace(effect, whom=said.other if said.other and said.other.tests else other)),
        )


def _with_qualities(said: Ability, notes: Notes) -> Ways:
    """A test of "them", or of the attacker, says which animals a standing effect is about."""
    effect, test = said.effect, said.condition
    is_alone = test and not (test.next or test.right or said.trigger or effect.then or effect.whom)
    quality = replace(test, left=replace(test.left, who=None)) if test and is_alone else None
    if "them" in notes:
        if quality and effect.who and effect.who.clause in (None, quality) and not said.unless:
            yield 0, replace(said, condition=None, effect=replace(effect, who=replace(effect.who, clause=quality)))
    elif test and quality and test.left.who == _ATTACKER and (said.unless or "banning" in notes):
        yield 0, Ability(replace(effect, whom=Who(a.ONE, noun=_CARNIVORE, clause=quality), only=said.unless))
    elif (effect.kind, effect.who, effect.whom) == (p.KILL_FOOD, Who(a.EACH, noun=_CARNIVORE), THIS):
        yield 0, replace(said, effect=replace(effect, who=Who(a.EACH)))  # only carnivores kill
    else:
        yield 0, said


def _at_its_true_time(said: Ability, notes: Notes) -> tuple[int, Ability]:
    effects, trigger, standing = said.effect.chain(), said.trigger, _standing(said)
    kinds = {effect.kind for effect in effects}
    is_its_own = said.watched == THIS and not said.other and all(effect.who == THIS for effect in effects)
    if standing and trigger == p.ATTACKS and is_its_own and kinds <= {p.IGNORE, p.OUTWIT}:
        return 0, standing
    is_of_its_target = said.watched == THIS and not said.other and all(one.who == _TARGET for one in effects)
    is_always = trigger == p.ATTACKS and not (said.period or said.cost or said.condition or said.is_optional)
    are_named = all(one.trait and not one.which and one.lasts in (0, a.ATTACK_IN_HAND) for one in effects)
    if is_always and is_of_its_target and kinds == {p.SWITCH_OFF} and are_named:
        return 0, Ability(a.chained([Effect(p.IGNORE, THIS, trait=one.trait) for one in effects]))
    if standing and trigger == p.GAME_ENDS and kinds == {p.POINTS}:
        return 3 * FALLBACK, standing
    if trigger in AFTER_FEEDING and said.condition == UNFED and not said.unless and is_spared(said, notes):
        return 0, at(p.WOULD_STARVE, said)
    if trigger in AFTER_FEEDING and effects[-1].kind == p.SURVIVE and (said.cost or said.condition):
        return FALLBACK, at(p.WOULD_STARVE, said)
    if trigger == p.SURVIVES_EXTINCTION and counts_in(said) & timing.OF_FOOD:  # which has been cleared by then
        return GUESS, at(p.FEEDING_ENDS, said)
    if trigger in (p.STARVES, p.DIES) and p.SURVIVE in kinds:
        return GUESS * (trigger == p.DIES), replace(said, trigger=p.WOULD_STARVE)
    if trigger == p.IS_EATEN and notes.keys() & {"saved", "instead"} and kinds & _RESCUES:
        return GUESS, replace(said, trigger=p.AS_DEFENCE)
    if trigger in (*AFTER_FEEDING, p.STARVES) and (said.effect.kind, said.effect.lasts) == (
        p.ADD_TO_BANK,
        a.NEXT_ROUND,
    ):
        return 0, replace(said, effect=replace(said.effect, lasts=0))  # it joins the next roll anyway
    return 0, said


def _rescued(said: Ability, notes: Notes) -> Ways:
    """What happens "instead" of a death saves the animal."""
    instead, effects, test = notes.get("instead"), said.effect.chain(), said.condition
    kinds = {step.kind for step in said.steps}
    if said.trigger == p.WOULD_STARVE and test and replace(test, next=None) == UNFED:
        said = replace(said, condition=test.next)
    is_kept = Moment.DEATH in moment_of(said) and instead != "death" and kinds & _RETURNS
    is_paid = len(effects) == 1 and EFFECTS[effects[0].kind].cost and effects[0].who == THIS
    if kinds & _RESCUES or is_kept or not instead:
        yield GUESS * ("eaten" in notes and not kinds & _RESCUES), said
    elif "eaten" in notes or said.trigger == p.IS_ATTACKED:
        is_sure = is_paid and ("eaten" in notes or instead == "death")
        yield GUESS * (not is_sure), replace(said, effect=a.chained([*effects, Effect(p.STOP_ATTACK)]))
    elif said.trigger == p.WOULD_STARVE and p.RETURN_ANIMAL in kinds:
        yield 0, replace(said, trigger=p.STARVES)
    elif said.trigger in (p.WOULD_STARVE, p.STARVES):
        rescue = Effect(p.SURVIVE, who=THIS if said.watched == THIS else _THAT)
        is_sure = is_paid and said.trigger == p.WOULD_STARVE
        yield GUESS * (not is_sure), replace(said, trigger=p.WOULD_STARVE, effect=a.chained([*effects, rescue]))


def _lasting(said: Ability, notes: Notes) -> Ways:
    effects = said.effect.chain()
    endless = [effect for effect in effects if can_last(effect) and not effect.lasts]
    if not said.trigger or not endless:
        yield 0, said
        return
    for lasts, cost in _lengths(said, endless, notes).items():
        rounds = effects[-1].rounds if lasts == effects[-1].lasts else 0
        closed = [replace(one, lasts=lasts, rounds=rounds) if one in endless else one for one in effects]
        yield cost, replace(said, effect=a.chained(closed))


def _lengths(said: Ability, endless: list[Effect], notes: Notes) -> dict[int, int]:
    """Each with its cost."""
    effects, kinds = said.effect.chain(), {effect.kind for effect in endless}
    is_in_an_attack = Moment.OPEN_ATTACK in moment_of(said)
    if kinds == {p.BE_FED}:
        return {a.ROUND: 0}  # no animal stays fed for longer
    if effects[-1].lasts:
        return {effects[-1].lasts: 0} if all(map(can_last, effects)) else {a.ROUND: GUESS}
    is_for_good = "gained" in notes and not is_in_an_attack and said.trigger not in timing.ACTIONS
    if is_for_good or said.trigger in (p.IS_PLAYED, p.SURVIVES_EXTINCTION) or p.POINTS in kinds:
        return {a.GAME: GUESS, a.ROUND: GUESS + 1}
    if not is_in_an_attack:
        return {a.ROUND: GUESS}
    aids_it = said.trigger == p.ATTACKS and all(
        one.kind in (p.IGNORE, p.SWITCH_OFF, p.ESCAPE_SHIFT) or (one.kind, one.way) == (p.BAN, p.NO_DEFENCES)
        for one in endless
    )
    # A trait that it is given would come too late to keep the attack off.
    return {} if p.GRANT in kinds else {a.ATTACK_IN_HAND: 0 if aids_it else GUESS, a.ROUND: GUESS + 1}


def _limited(said: Ability, _: Notes) -> Ways:
    own = {step.kind for step in said.steps if step.who == (THIS if said.watched == THIS else _THAT)}
    breeds = said.trigger == p.APPEARS and any(step.kind in _BIRTHS and step.who == THIS for step in said.steps)
    breeds = breeds and bool(said.watched and said.watched.whose != a.OPPONENTS)
    tries_again = said.trigger == p.SURVIVES_ATTACK and said.other == said.effect.who == THIS
    if said.period or said.cost:
        yield 0, said
    elif tries_again and said.effect.kind == p.ATTACK_AGAIN:  # once more, or until it succeeds?
        yield from ((GUESS, replace(said, times=1, period=a.ROUND)), (GUESS + 1, said))
    elif said.trigger in (p.AS_FREE_ACTION, p.AS_DEVELOPMENT):
        yield GUESS, replace(said, times=1, period=a.ROUND)
        yield GUESS + 1, replace(said, times=1, period=a.TURN)
    elif breeds or (own & _SET_OFF_BY.get(said.trigger, set()) and not said.condition):  # it would set itself off again
        yield GUESS, replace(said, times=1, period=a.TURN)
        yield GUESS + 1, said
    else:
        yield 0, said
