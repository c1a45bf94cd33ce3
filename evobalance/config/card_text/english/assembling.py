"""Puts the pieces of one sentence together as an ability, with the trigger and the limit that it names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Who, ability_from
from evobalance.config.card_text.english.completing import completions
from evobalance.config.card_text.english.conditions import with_condition
from evobalance.config.card_text.english.deeds import with_deeds
from evobalance.config.card_text.english.draft import Clause, Draft, UnreadError, needed
from evobalance.config.card_text.english.roles import FALLBACK, GUESS, Pieces
from evobalance.config.card_text.english.timing import at_time_of
from evobalance.config.card_text.reading import Reading
from evobalance.config.card_text.words import Names

# After the first of these triggers, one of the others says how the attack ended.
_OUTCOMES = {
    parts.IS_ATTACKED: (parts.SURVIVES_ATTACK, parts.IS_EATEN),
    parts.ATTACKS: (parts.EATS, parts.SURVIVES_ATTACK),
}
# Beside the first, one of the others names the same time more exactly.
_WITHIN = {
    parts.AS_DEFENCE: (parts.IS_ATTACKED,),
    parts.ROUND_ENDS: (parts.SURVIVES_EXTINCTION,),
    parts.SURVIVES_EXTINCTION: (parts.STARVES, parts.WOULD_STARVE),
    parts.FEEDING_ENDS: (parts.WOULD_STARVE,),
}
# A sense may hold only at some time. These will do as well, and this is the cost where no time is named.
_AS_GOOD = {parts.FOOD_IS_ROLLED: parts.FEEDING_STARTS, parts.AS_DEFENCE: parts.IS_ATTACKED}
_UNNAMED = {parts.GAME_ENDS: GUESS + 5, parts.IS_EATEN: FALLBACK, parts.FOOD_IS_ROLLED: FALLBACK}


def abilities_of(pieces: Pieces, names: Names, earlier: Reading) -> Iterator[tuple[int, Reading]]:
    """Each with its cost. "When it attacks or is attacked" makes two abilities."""
    try:
        draft = Draft(pieces, names)
        said = with_condition(with_deeds(draft), draft)
        times = _times(draft, said)
        said = _with_limit(said, draft)
        needed(len(times) < 2 or not said.period)  # they would not share it
    except UnreadError:
        return
    ways = [list(completions(at_time_of(time, said), draft.notes, earlier)) for time in times or [said]]
    if len(ways) == 1:
        yield from ((draft.cost + cost, (one,)) for cost, one in ways[0])
    elif all(ways):
        best = [min(way, key=lambda one: one[0]) for way in ways]
        yield draft.cost + max(cost for cost, _ in best), tuple(one for _, one in best)


def _with_limit(said: Ability, draft: Draft) -> Ability:
    notes = draft.notes
    if "first" in notes:  # "the first time each round"
        needed("limit" not in notes)
        notes["limit"] = f"{notes['first'].replace('yes', '1')} times a {notes.pop('every', 'game')}"
    return replace(said, **draft.facts("limit", notes["limit"])) if "limit" in notes else said


def _times(draft: Draft, said: Ability) -> list[Ability]:
    """As abilities, of which only the trigger counts."""
    clauses = _named_times(draft, said)
    times = [_time(clause.words, draft) for clause in clauses]
    is_second = len(times) == 2 and "and" in clauses[1].joints and not all(time.watched for time in times)
    if len(times) == 2 and "or" not in clauses[1].joints and not is_second:
        needed(clauses[0].place == clauses[1].place or {time.trigger for time in times} <= {*_AS_GOOD, *_OUTCOMES})
        times = [_refined(*times)]
    else:
        needed("refines" not in draft.notes and (is_second or all("or" in one.joints for one in clauses[1:])))
        needed(not any(_may_coincide(*both) for both in combinations(times, 2)))
        deaths = {time.watched for time in times if time.trigger == parts.DIES}
        needed(not any(time.trigger in (parts.STARVES, parts.IS_EATEN) and time.watched in deaths for time in times))
    if "at" not in draft.notes:
        return times
    wanted = _time(draft.notes["at"], draft)
    if not times:
        draft.cost += _UNNAMED.get(wanted.trigger, 0)
        draft.guess(wanted.trigger == parts.FOOD_IS_ROLLED and (said.cost or "limit" in draft.notes))  # or an action?
        return [wanted]
    is_looking_back = wanted.trigger == parts.FOOD_IS_ROLLED and said.condition
    needed(is_looking_back or times[0].trigger in (wanted.trigger, _AS_GOOD.get(wanted.trigger)))
    return times


def _may_coincide(first: Ability, second: Ability) -> bool:
    """As "attacks a swimmer or a carnivore" do, which one attack would then set off twice."""

    def may_be_one(one: Who | None, other: Who | None) -> bool:
        if not (one and other) or one == other:
            return True
        are_apart = {one.whose, other.whose} == {a.YOURS, a.OPPONENTS} or (one.adjective and other.adjective)
        return one.kind == other.kind == a.ONE and not are_apart

    is_one_event = (first.trigger, first.trait, first.actor) == (second.trigger, second.trait, second.actor)
    return is_one_event and may_be_one(first.watched, second.watched) and may_be_one(first.other, second.other)


def _named_times(draft: Draft, said: Ability) -> list[Clause]:
    """Once each. "The carnivore that ate it" repeats the time of its sentence."""
    clauses = list({clause.words: clause for clause in draft.times}.values())
    again = re.compile(rf"when (that animal|the target) {_verb_of(clauses[0].words)}$") if clauses else None
    clauses[1:] = [one for one in clauses[1:] if not (again and again.match(one.words))]
    if "after" in draft.notes and said.effect.kind != parts.BE_SAFE:
        clauses[0] = replace(clauses[0], words=draft.notes["after"])
    if clauses and "usable" not in draft.notes:  # a time does not reach back over a full stop
        needed(not any(deed.joints == {"stop"} for deed in draft.deeds[1 : clauses[0].place + 1] if clauses[0].place))
    for place in (clause.place for clause in clauses if 0 < clause.place < len(draft.deeds)):
        needed(place == 1)
        draft.guess(not (said.cost or "either" in draft.deeds[0].joints or "or" in draft.deeds[1].joints))
    return clauses


def _verb_of(time: str) -> str:
    return "is eaten" if re.search("eat|kill", time) else " ".join(time.split()[-2:])


def _time(words: str, draft: Draft) -> Ability:
    return ability_from({"effect.kind": 1, **draft.facts("when", words)})


def _refined(first: Ability, second: Ability) -> Ability:
    """ "When it is attacked and survives", or two ways to say one time."""
    if second.trigger in _OUTCOMES.get(first.trigger, ()):
        if (first.trigger, second.trigger) == (parts.ATTACKS, parts.SURVIVES_ATTACK):
            needed(first.watched == second.other)
            return replace(second, watched=first.other or second.watched)
        needed(first.watched == second.watched)
        return replace(second, other=first.other or second.other)
    for general, exact in ((first, second), (second, first)):
        if general.watched in (Who(a.THIS), None) and exact.trigger in _WITHIN.get(general.trigger, ()):
            return exact
    raise UnreadError
