"""The deeds of a draft as an ability's cost and effects: which are alternatives, which are optional, who chooses."""

from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who, ability_from
from evobalance.config.card_text.english.conditions import is_other_outcome, opposite
from evobalance.config.card_text.english.draft import Clause, Draft, needed
from evobalance.config.card_text.english.roles import FALLBACK
from evobalance.config.card_text.parts import EFFECTS, Mode, Subject

_THIS, _THEY = Who(a.THIS), Who(a.SUBJECT)
_YOURS = (None, _THIS, Who(a.IMPLIED), Who(a.CARD))
_SPELT_OUT = {parts.FALL_ASLEEP: (parts.BE_FED, parts.FAST), parts.HIDE: (parts.BE_SAFE, parts.FAST)}
# These last that long by themselves.
_LASTING = {
    a.ROUND: (parts.FALL_ASLEEP, parts.ATTACK_AGAIN, parts.SURVIVE, parts.POISON, parts.SKIP_TURN, parts.GO_FIRST),
    a.GAME: (parts.DISCARD_TRAIT,),
}
_OWN_CHOICES = (parts.DISCARD_CARD, parts.GIVE_CARD, parts.KILL)  # which their subject makes anyway
_CERTAIN = (parts.DRAW, parts.SCORE, parts.ADD_TO_BANK, parts.ADD_COUNTERS, parts.STOP_ATTACK, parts.REDIRECT)
_MOST_UP_TO = 3

_Step = tuple[Clause, Effect]


def can_last(effect: Effect) -> bool:
    return Mode.LASTING in EFFECTS[effect.kind].mode


def with_deeds(draft: Draft) -> Ability:
    steps = _tidied([(deed, _effect(deed, draft)) for deed in draft.deeds], draft)
    (first, effect), (last, final) = steps[0], steps[-1]
    if "upto" in draft.notes:
        needed(len(steps) == 1 and not effect.per and 1 < effect.amount <= _MOST_UP_TO and effect.who in _YOURS)
        draft.guess()
        fewer = (replace(effect, amount=amount, is_or=True) for amount in range(effect.amount - 1, 0, -1))
        return Ability(a.chained([effect, *fewer]), is_optional=True)
    if any("may" in deed.notes and _is_another_players(one) for deed, one in steps):
        needed(len(steps) == 1)
        draft.guess()
        who = Who(a.CHOSEN) if needed(effect.who).kind == a.ONE else effect.who
        return Ability(replace(effect, then=Effect(parts.DO_NOTHING, who=who, is_or=True)), chooser=_THEY)
    if last.kind == "ransom":
        needed(len(steps) == 2 and EFFECTS[final.kind].benefit < 0)
        return Ability(replace(final, then=replace(effect, is_or=True)), chooser=None if final.who in _YOURS else _THEY)
    is_optional = any("may" in deed.notes for deed, _ in steps[:2] if deed is first or "colon" in deed.joints)
    if last.kind == "price":
        steps = [(replace(last, kind="do"), final), (replace(first, joints={"thereby"}), effect), *steps[1:-1]]
    needed(all(deed.kind == "do" for deed, _ in steps))
    cost = _cost(steps, draft)
    return _joined(steps[bool(cost) :], draft, Ability(effect, cost=cost, is_optional=is_optional))


def _effect(deed: Clause, draft: Draft) -> Effect:
    notes, facts = deed.notes, dict(draft.facts("clause", deed.words))
    if "per" in notes:
        facts |= draft.facts("for_each", notes["per"].replace("a die", draft.notes.get("roll", "a die")))
    if "ignoring" in notes:
        facts |= draft.facts("ignored", notes["ignoring"])
    if "now" in notes or notes.get("lasts") == "now":
        needed(not facts.get("lasts") and notes.get("lasts", "now") == "now")
        facts["lasts"] = a.ROUND
    elif "lasts" in notes:
        facts |= draft.facts("lasts", notes["lasts"])
    facts |= {name: int(notes[note]) for note, name in (("most", "most"), ("with", "food")) if note in notes}
    effect = ability_from({f"effect.{path}": value for path, value in facts.items()}).effect
    if "reversed" in draft.notes and effect.whom:  # "cannot be played on an animal with ..."
        effect = replace(effect, whom=replace(effect.whom, clause=needed(opposite(needed(effect.whom.clause)))))
    return replace(effect, lasts=0) if effect.kind in _LASTING.get(effect.lasts, ()) else effect


def _tidied(steps: list[_Step], draft: Draft) -> list[_Step]:
    """Without those that only spell out the first, and with a length that was said before them all."""
    (deed, first), kept = steps[0], []
    for other, effect in steps[1:]:
        is_same = effect.who in (first.who, Who(a.THAT)) and effect.lasts in (0, a.ROUND) and not effect.whom
        if is_same and effect.kind in _SPELT_OUT.get(first.kind, ()):
            first = replace(first, lasts=first.lasts or effect.lasts) if can_last(first) else first
        elif "fronted" in deed.notes and can_last(effect) and not effect.lasts:
            kept.append((other, replace(effect, lasts=first.lasts, rounds=first.rounds)))
        elif effect != first or not can_last(effect):
            kept.append((other, effect))
            draft.guess(can_last(effect) and replace(effect, lasts=first.lasts) == first)  # one was misunderstood
    needed(not ("fronted" in deed.notes and first.per and kept))
    if first.kind == parts.RETURN_ANIMAL and [effect.kind for _, effect in kept] == [parts.RETURN_TRAIT]:
        return [(deed, kept[0][1]), (kept[0][0], first)]  # or its traits would be discarded
    return [(deed, first), *kept]


def _is_another_players(effect: Effect) -> bool:
    return effect.who not in _YOURS and EFFECTS[effect.kind].of == Subject.PLAYER


def _cost(steps: list[_Step], draft: Draft) -> Effect | None:
    """The first deed, if it buys the rest: "A to B", "A: B" or "A. If you do, B"."""
    after_a_face = {test.place for test in draft.tests if test.kind == "face"}
    deeds, price = [deed for deed, _ in steps], steps[0][1]
    bought = [one for one in deeds[1:] if one.joints & {"thereby", "colon"} and "else" not in one.joints]
    if not (bought := [one for one in bought if one.place not in after_a_face]):
        return None
    if price.kind == parts.SCORE and price.is_less:
        price = replace(price, kind=parts.PAY, is_less=False)
    is_paid, between = EFFECTS[price.kind].benefit < 0, deeds[1 : deeds.index(bought[0])]
    is_a_cost = EFFECTS[price.kind].cost and price.who in _YOURS and price.amount != a.ALL
    is_a_cost = is_a_cost and not (price.per or price.way)
    is_a_second = len(bought) > 1 and any("or" in deed.joints for deed in deeds)
    needed(not (is_a_second or any(deed.joints for deed in between)))  # a sentence has one cost
    if not is_a_cost:  # the rest would happen even if it failed
        needed(not is_paid or price.kind in (parts.KILL, parts.FALL_ASLEEP))
        draft.guess(is_paid or price.kind not in _CERTAIN or "then" not in bought[0].joints or between)
    if "colon" in bought[0].joints or (is_paid and not is_a_cost):
        draft.notes["offered"] = "yes"
    return price if is_a_cost else None


def _joined(steps: list[_Step], draft: Draft, said: Ability) -> Ability:
    deeds = [deed for deed, _ in steps]
    between = _between_alternatives(deeds, draft)
    has_or = any("or" in deed.joints or deed.joints == between for deed in deeds[1:])
    if has_or and (chooser := deeds[-1].notes.pop("chooser", "")):
        said = replace(said, chooser=_THIS if chooser == "yours" else _THEY)
    effects = [_with_chooser(*steps[0])]
    for place, (deed, effect) in enumerate(steps[1:], 1):
        is_else = "else" in deed.joints or is_other_outcome(deed, draft)
        is_or = not is_else and ("or" in deed.joints or deed.joints == between)
        effect = replace(_with_chooser(deed, effect), is_or=is_or, is_else=is_else)
        opens = "either" in deed.joints or ("then" in deed.joints and any("or" in one.joints for one in deeds[place:]))
        effects.append(replace(effect, is_either=opens and not is_or))
        if "stop" in deed.joints and not (is_else or deed.joints == between) and "thereby" not in deed.joints:
            effects = _after_a_stop(effects, draft, said)
        is_listed = (
            is_or or any(later.joints & {"and", "or"} for later in deeds[place:]) or deed.words.startswith("you ")
        )
        draft.guess(deed.joints == {"comma"} and not (is_listed or is_else))
        draft.cost += 2 * FALLBACK * ("but" in deed.joints)  # two abilities are likelier
        if "may" in deed.notes and not said.is_optional and "may" not in deeds[0].notes:
            needed(deed is deeds[-1] and not has_or)  # "draw a card, and then you may discard one"
            effects[-1:] = [replace(effect, is_either=True), Effect(parts.DO_NOTHING, who=_THIS, is_or=True)]
    if has_or and len(effects) > 1 + sum(one.is_or for one in effects) and not any(one.is_either for one in effects):
        draft.guess("either" not in deeds[0].joints)
        effects[0] = replace(effects[0], is_either=True)
    if has_or and not said.chooser and effects[0].who not in _YOURS:
        draft.guess("yours" not in draft.notes and not _is_another_players(effects[0]))
        said = replace(said, chooser=_THIS if "yours" in draft.notes else _THEY)
    return replace(said, effect=a.chained(effects))


def _between_alternatives(deeds: list[Clause], draft: Draft) -> set[str] | None:
    """The bare mark that stands for "or": in "A, B or C", in "A; B; or C", and after "choose one"."""
    joints = [deed.joints for deed in deeds[1:]]
    is_a_menu = "yours" in draft.notes and "either" in deeds[0].joints
    marks = [one for one in joints if "or" in one][-1:] or joints * is_a_menu
    return ({"stop"} if any("stop" in one for one in marks) else {"comma"}) if marks else None


def _with_chooser(deed: Clause, effect: Effect) -> Effect:
    chooser = deed.notes.get("chooser")
    if effect.kind in _OWN_CHOICES:
        needed(chooser != "yours" or not _is_another_players(effect))
    elif chooser == "theirs" or (chooser and effect.which and effect.who not in _YOURS):
        return replace(effect, chooser=_THIS if chooser == "yours" else _THEY)
    return effect


def _after_a_stop(effects: list[Effect], draft: Draft, said: Ability) -> list[Effect]:
    """The last is in a sentence of its own, which an "if", a "may" or a cost may or may not reach."""
    first, last = effects[0], effects[-1]
    goes_on = (first.kind == parts.STOP_ATTACK and last.who == Who(a.ATTACKER) and said.cost) or (
        last.who == Who(a.THAT) and not draft.times
    )
    is_open = (said.is_optional and not goes_on) or draft.tests or (said.cost and not draft.times)
    is_timed = draft.times or "limit" in draft.notes
    draft.guess((is_open and last.who != Who(a.NEWBORN)) or "tally" in draft.notes or not is_timed)
    draft.cost += FALLBACK
    if first.who and first.who.kind == a.EACH and first.kind == last.kind and _is_another_players(first):
        draft.guess()  # "Each player draws 1. You draw 2."
        return [replace(first, who=replace(first.who, whose=a.OPPONENTS)), *effects[1:]]
    return effects
