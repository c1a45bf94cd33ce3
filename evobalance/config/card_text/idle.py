"""Sentences that have a meaning, but can never do anything at the time that they name."""

import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who, nodes_in
from evobalance.config.card_text.choosing import kind_of, options_of
from evobalance.config.card_text.meaning import acts_on_the_dead, is_of_each_end, is_yours, moment_of, named
from evobalance.config.card_text.parts import COUNTS, EFFECTS, Moment, Subject
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_NUMBER

_BEFORE_THE_ROLL = (p.ROUND_STARTS, p.IS_PLAYED, p.BEFORE_FOOD, p.AS_DEVELOPMENT, p.PLAYS_CARD, p.PASSES)
_BEFORE_THE_TURNS = (*_BEFORE_THE_ROLL, p.FOOD_IS_ROLLED, p.FEEDING_STARTS)
_AFTER_EXTINCTION = (p.STARVES, p.SURVIVES_EXTINCTION, p.ROUND_ENDS, p.GAME_ENDS)
_AFTER_THE_TURNS = (p.FEEDING_ENDS, p.WOULD_STARVE, *_AFTER_EXTINCTION)
_SCORING = (
    *(p.SCORE, p.KILL, p.BIRTH, p.DISCARD_TRAIT, p.MOVE_TRAIT, p.LIE_LOOSE, p.TURN_OVER),
    *(p.DISCARD_CARD, p.STEAL_CARD),  # cards in hand can be counted, and discards break ties
    *range(p.ADD_COUNTERS, p.PAY + 1),  # so can counters, and all cards that move
    *(p.CHANGE_SIDES, p.DO_NOTHING, p.SHUFFLE_TRAIT, p.PLAY_AS_TRAIT, p.GAIN_TRAIT, p.PASS_CARDS, p.BREAK_TIES),
)
_FEEDING = (p.GET_BLUE, p.TAKE_RED, p.BE_FED, p.FALL_ASLEEP)
_ABOUT_EXTINCTION = (p.BE_FED, p.MUTE, p.NEED, p.PROOF, p.SWITCH_OFF, p.KEEP_FOOD, p.KEEP_BANK)
_TOKENS = (p.TAKES_RED, p.GETS_BLUE, p.GETS_TOKEN, p.FEEDS)
_OF_ATTACKS = (p.WAS_ATTACKED, p.HAS_ATTACKED, p.KILLS_MADE, p.ATTACKS_MADE, p.ATTACKS_SO_FAR, p.EATEN_SO_FAR)
_COUNTED_LATE = (p.POINTS, p.CARDS_DUE, p.BIRTHS_DUE)  # standing effects that matter only after an extinction
_RELATIONS = {
    a.AT_LEAST: operator.ge,
    a.AT_MOST: operator.le,
    a.EXACTLY: operator.eq,
    a.MORE_THAN: operator.gt,
    a.FEWER_THAN: operator.lt,
}
_ANY = range(MAX_NUMBER + 2)
_NO_BANK = 'the bank is empty before the roll. Write "When the food is rolled"'
_NO_FOOD_YET = 'no animal has food before feeding. Name a later time, such as "When feeding ends"'
_HAS_EATEN = 'the animal is looked at once it has the token. Write "is about to take a red token"'
_UNFED = Test(Count(p.IS_FED), a.AT_MOST)
_NO_FOOD_LEFT = 'all food has been cleared by then. Write "When feeding ends"'
_STARVING, _NO_LAST_DEAL = "an animal that starves is not fed", "no cards are dealt once the last round has begun"
_TRUISMS = (_STARVING, _NO_LAST_DEAL)


@dataclass(frozen=True)
class Setting:
    """What the card and the other rules add to a sentence."""

    is_face_down: bool = False
    is_link: bool = False
    is_of_the_game: bool = False
    food_before_development: bool = False
    abilities: Sequence[Ability] = ()  # of all cards, which may bring food where the game has none
    harmless: Collection[str] = ()  # traits that do nothing to an attacker
    silent: Collection[str] = ()  # traits that do nothing once an attack has begun

    def has_bank(self, trigger: int) -> bool:
        is_rolled = trigger not in _BEFORE_THE_ROLL or (self.food_before_development and trigger != p.BEFORE_FOOD)
        return is_rolled or any(step.kind in (p.ADD_TO_BANK, p.KEEP_BANK) for step in self._steps_before_the_roll())

    def has_early_food(self) -> bool:
        return self.keeps_food() or any(step.kind in _FEEDING or step.food for step in self._steps_before_the_roll())

    def keeps_food(self) -> bool:
        return any(step.kind == p.KEEP_FOOD for ability in self.abilities for step in ability.steps)

    def _steps_before_the_roll(self) -> list[Effect]:
        early = (
            0,
            p.DIES,
            p.APPEARS,
            p.GAINS_TRAIT,
            p.DRAWS_CARD,
            p.DISCARDS_CARD,
            *_BEFORE_THE_ROLL,
            *_AFTER_THE_TURNS,
        )
        return [step for ability in self.abilities if ability.trigger in early for step in ability.steps]


def why_idle(ability: Ability, setting: Setting) -> str | None:
    is_late = not ability.trigger and all(step.kind in _COUNTED_LATE for step in ability.steps)
    timed = replace(ability, trigger=p.GAME_ENDS) if is_late else ability
    reasons = _idle_steps(ability, setting), _misdirected(ability, setting), _idle_tests(timed, setting)
    return next(chain(*reasons), None)


def _misdirected(ability: Ability, setting: Setting) -> Iterator[str]:
    if ability.trigger == p.APPEARS and ability.watched == Who(a.THIS) and not setting.is_face_down:
        yield 'the animal is in play before this card is. Write "When this card is played"'
    for step in ability.steps:
        robbed = step.whom if step.kind == p.STEAL_FOOD else step.who if step.kind == p.LOSE_FOOD else None
        is_attacker = robbed == Who(a.ATTACKER) or (robbed == Who(a.THAT) and ability.watched == Who(a.THIS))
        if ability.trigger == p.IS_EATEN and is_attacker:
            yield 'the attacker eats later. Write "A carnivore that eats this animal gets 1 blue token fewer"'
        if step.kind == p.IGNORE and step.trait in setting.harmless:
            yield "an attacker ignores a protection, a defence or a poison, and that trait is none"
        if step.lasts == a.ATTACK_IN_HAND and step.trait in setting.silent:
            yield 'that trait keeps the attack from beginning. Write "This animal ignores" it, with no "when"'
        if step.which == a.THIS_CARD and _is_foe(ability, step):
            yield 'this card lies on this animal, and no other can lose it. Write "a trait"'
        if step.kind == p.DO_NOTHING and not any(options_of(ability)):
            yield 'to do nothing is an alternative. Join it on with "or"'
        if step.kind == p.CHANGE_SIDES and step.who and step.whom == Who(a.THIS) and is_yours(step.who):
            yield "that animal is yours already"
        if step.food > 1:
            yield "a new animal has room for only 1 food"
    if not setting.is_link:
        return
    if any(isinstance(node, Who) and node.whose == a.LINKED for node in nodes_in(ability)):
        yield 'that takes in the animals of other links too. Write "this animal" or "the linked animal"'
    subjects = {EFFECTS[step.kind].of == Subject.ANIMAL for step in ability.effect.chain()}
    is_timed = ability.trigger in (*_BEFORE_THE_TURNS, p.FEEDING_ENDS, p.GAME_ENDS)
    if is_timed and len(subjects) > 1 and is_of_each_end(ability):
        yield "on a link, all of it would happen at each end. Split it into two sentences"


def _is_foe(ability: Ability, step: Effect) -> bool:
    foe = a.TARGET if ability.trigger in (p.ATTACKS, p.EATS) else a.ATTACKER
    return ability.watched == Who(a.THIS) and step.who == Who(foe)


def _idle_steps(ability: Ability, setting: Setting) -> Iterator[str]:
    trigger, dead = ability.trigger, _dead(ability)
    if not trigger:
        if any(step.who in (Who(a.ATTACKER), Who(a.TARGET)) and step.whom != Who(a.THIS) for step in ability.steps):
            yield 'it does not say which attack. Begin with "When ...", or write "A carnivore that eats this animal"'
        return
    for step in ability.steps:
        slots = ("whom",) if acts_on_the_dead(step) else ("who", "whom")
        animals = [getattr(step, slot) for slot in slots if kind_of(step, slot) == Subject.ANIMAL]
        is_brief = step.lasts in (a.ROUND, a.ATTACK_IN_HAND)
        if step.kind in (p.TAKE_RED, p.TAKE_FROM_BANK) and not setting.has_bank(trigger):
            yield _NO_BANK
        elif step.kind in (p.LOSE_FOOD, p.STEAL_FOOD) and (why := _why_no_food(trigger, setting)):
            yield why
        elif trigger == p.GAME_ENDS and step.kind not in _SCORING:
            yield f"the game is over by then, so {named(step)} changes no score"
        elif trigger in _AFTER_THE_TURNS and step.kind == p.TAKE_FROM_BANK and not _heeds_leftovers(ability, setting):
            yield 'what is left in the bank after feeding is cleared anyway. Write "When the food is rolled"'
        elif step.kind in (p.CARDS_DUE, p.BIRTHS_DUE) and is_brief:
            yield 'a deal belongs to the round that it begins. Write "in the next round"'
        elif step.kind == p.POINTS and step.lasts != a.GAME:
            yield 'points count at the end of the game. Write "from then on"'
        elif step.kind in (p.SKIP_TURN, p.ACT_AGAIN) and trigger in _AFTER_THE_TURNS:
            yield "the turns of the round are over by then"
        elif is_brief and trigger in _AFTER_THE_TURNS:
            if trigger in _AFTER_EXTINCTION or step.kind not in _ABOUT_EXTINCTION:
                yield 'the round is over by then. Write "in the next round"'
        elif step.kind == p.COME_BACK and step.who not in dead:
            yield "only the animal that has just died can come back"
        elif any(who in dead for who in animals):
            yield f"{named(step)} is about an animal that has left the table by then"
        if step.then and (step.then.is_or or step.then.is_else):
            dead = _dead(ability)
        elif step.kind == p.KILL and step.who:
            dead += [Who(a.CHOSEN), Who(a.THAT)] if step.who.kind == a.ONE else [step.who]


def _heeds_leftovers(ability: Ability, setting: Setting) -> bool:
    """What is left in the bank as feeding ends is counted, as by the next copy of this card, or it carries over."""
    is_counted = any(isinstance(node, Count) and node.kind == p.BANK for node in nodes_in(ability))
    is_kept = any(step.kind == p.KEEP_BANK for one in setting.abilities for step in one.steps)
    return ability.trigger not in _AFTER_EXTINCTION and (is_counted or is_kept)


def _dead(ability: Ability) -> list[Who]:
    """As the sentence begins."""
    dead = [Who(a.TARGET)] if ability.trigger in (p.EATS, p.IS_EATEN) else []
    if ability.trigger == p.EATS and ability.watched == Who(a.THIS):
        dead.append(Who(a.THAT))
    if Moment.DEATH in moment_of(ability):
        dead += _watched(ability)
    is_chosen = any(who and who.kind == a.ONE for step in ability.steps for who in (step.who, step.whom))
    return [who for who in dead if not (is_chosen and who.kind == a.THAT)]


def _watched(ability: Ability) -> list[Who]:
    """The word for the animal that the trigger is about."""
    return [Who(a.THAT) if who.kind == a.ONE else who for who in [ability.watched] if who]


def _why_no_food(trigger: int, setting: Setting) -> str | None:
    if trigger in _AFTER_EXTINCTION:
        return None if setting.keeps_food() else _NO_FOOD_LEFT
    return _NO_FOOD_YET if trigger in _BEFORE_THE_ROLL and not setting.has_early_food() else None


def _idle_tests(ability: Ability, setting: Setting) -> Iterator[str]:
    """A test that always holds does no harm, unless that is because what it looks at is not there at that time."""
    ways: list[list[Test]] = [[]]
    for test in ability.condition.chain() if ability.condition else ():
        values, why = _known(test.left, ability, setting)
        is_blind = values == range(1) and why not in _TRUISMS
        outcomes = {_RELATIONS[test.relation](value, test.number) for value in values}
        if why and test.is_against_a_number and len(outcomes) == 1 and (is_blind or ability.unless in outcomes):
            yield why
        ways[-1].append(test)
        if test.is_or:
            ways.append([])
    if not ability.unless and all(reasons := [_why_never(way, ability, setting) for way in ways]):
        yield str(reasons[0])
    if ability.trigger in _TOKENS and ability.watched and ability.watched.adjective == _UNFED:
        yield _HAS_EATEN
    counted = [step.per for step in ability.steps if step.per]
    groups = [ability.watched, ability.other, *(step.who for step in ability.steps), *(one.who for one in counted)]
    for group in filter(None, groups):
        if never := _why_never(group.tests, ability, setting, is_watched=group is ability.watched):
            yield never
    yield from (why for values, why in (_known(count, ability, setting) for count in counted) if values == range(1))


def _why_never(tests: Sequence[Test], ability: Ability, setting: Setting, *, is_watched: bool = False) -> str | None:
    """They cannot all hold at once."""
    left: dict[Count, list[int]] = {}
    for test in tests:
        holds = _RELATIONS[test.relation]
        if not test.is_against_a_number:
            if (test.right == test.left or (test.rival and test.rival == test.left.who)) and not holds(0, 0):
                return "it compares a thing with itself"
            continue
        values, why = _known(test.left, ability, setting, is_watched=is_watched)
        if not any(holds(value, test.number) for value in values):
            return why or "its condition can never hold"
        left[test.left] = [value for value in left.get(test.left, values) if holds(value, test.number)]
        if not left[test.left]:
            return "its conditions contradict each other"
    return None


def _last_round_for(ability: Ability) -> tuple[range, str]:
    """At the end of the game, or where a standing effect is counted only after an extinction."""
    kinds = {step.kind for step in ability.steps}
    if kinds == {p.CARDS_DUE}:
        return range(1), _NO_LAST_DEAL
    if kinds & {p.CARDS_DUE, p.BIRTHS_DUE}:
        return range(2), ""
    return range(1, 2), "the game ends in its last round"


def _known(count: Count, ability: Ability, setting: Setting, *, is_watched: bool = False) -> tuple[range, str]:
    """The values that it can have at the sentence's time, and why, if that could surprise."""
    kind, trigger, who = count.kind, ability.trigger, count.who
    is_watched = is_watched or who in _watched(ability)
    is_this = who == Who(a.THIS)
    if kind in p.DICE:
        return range(p.DICE[kind], p.DICE[kind] * FACES + 1), ""
    if kind == p.BANK and (not setting.has_bank(trigger) or trigger == p.GAME_ENDS):
        return range(1), _NO_FOOD_LEFT if trigger == p.GAME_ENDS else _NO_BANK
    if kind == p.ROUND_NUMBER:
        return _ANY[2:] if trigger == p.ROUND_STARTS and not setting.is_of_the_game else _ANY[1:], ""
    if (
        kind in (p.FOOD_ROLL, p.DOUBLES)
        and trigger in _BEFORE_THE_ROLL
        and (trigger == p.BEFORE_FOOD or not setting.food_before_development)
    ):
        return range(1), 'the food has not been rolled by then. Write "When the food is rolled"'
    if kind == p.STARVED_SO_FAR and trigger not in (*_AFTER_EXTINCTION, p.DIES):
        return range(1), 'no animal has starved by then. Write "When the round ends"'
    if kind in _OF_ATTACKS and trigger in _BEFORE_THE_TURNS:
        return range(1), "no attack has been made by then"
    if kind == p.LAST_ROUND and trigger == p.GAME_ENDS:
        return _last_round_for(ability)
    if kind == p.IS_FED and is_watched and trigger in (p.WOULD_STARVE, p.STARVES):
        return range(1), _STARVING
    if is_watched and trigger in _TOKENS and kind == p.FOOD:
        return _ANY[1:], _HAS_EATEN
    if is_watched and (kind, trigger) in ((p.IS_FED, p.BECOMES_FED), (p.IS_CARNIVORE, p.ATTACKS)):
        return range(1, 2), ""
    if kind == p.HAS_ATTACKED and is_watched and trigger in (p.ATTACKS, p.EATS):
        return range(1, 2), 'this attack counts already. For only the first, write "Once a round"'
    if kind == p.IS_NEW and is_this and trigger == p.ROUND_STARTS and not setting.is_face_down:
        return range(1), "an animal with a card on it is from an earlier round by then"
    keeps_its_food = is_watched and trigger == p.STARVES
    if (
        kind in (p.FOOD, p.IS_FED, p.RED_FOOD, p.BLUE_FOOD, p.SURPLUS)
        and not keeps_its_food
        and (why := _why_no_food(trigger, setting))
    ):
        return range(1), why
    if kind == p.IS_ASLEEP and trigger in _AFTER_EXTINCTION:
        return range(1), 'every animal has woken by then. Write "When feeding ends"'
    if kind == p.IS_POISONED and trigger in _AFTER_EXTINCTION:
        return range(1), 'every poisoned animal has died by then. Write "When feeding ends"'
    if kind in (p.HAS_ATTACKED, p.KILLS_MADE, p.ATTACKS_MADE) and trigger == p.GAME_ENDS:
        return range(1), 'the round is over by then. Write "When feeding ends"'
    if kind in (p.SHARED_TRAITS, p.IS_AKIN, p.IS_ITS_SYMBIONT, p.IS_ITS_HOST) and is_this:
        return range(1), 'that compares another animal with this one. Name it, such as "the attacker"'
    if kind == p.IS_CARNIVORE and who == Who(a.ATTACKER):
        return range(1, 2), ""
    if kind == p.TRAITS and is_this and not setting.is_face_down:
        return _ANY[1:], 'this card is itself one of the animal\'s traits. Write "other traits"'
    if kind in (p.HAS_THIS_TRAIT, p.IS_YOURS) and is_this:
        return range(1, 2), "the card is on this animal, which is yours"
    is_counted = who in (Who(a.EACH), Who(a.EACH, a.YOURS)) and Moment.DEATH not in moment_of(ability)
    if kind == p.ANIMALS and is_counted and not setting.is_of_the_game:
        return _ANY[1:], 'this animal is itself one of them. Write "other animals"'
    return range(2) if COUNTS[kind].yes else _ANY, ""
