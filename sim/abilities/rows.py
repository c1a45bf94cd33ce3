"""An ability as a row of numbers. `config/card_text/ability.py` says what the fields mean."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from evobalance.config.card_text import ability as text
from evobalance.config.card_text import parts
from evobalance.config.card_text.choosing import (
    choices_of,
    early_trait_step,
    has_else,
    late_steps,
    options_of,
    picks_a_card,
    picks_a_card_late,
    picks_a_trait,
)
from evobalance.config.card_text.classes import traits_meant, works_without_its_card
from evobalance.config.card_text.game_text import is_of_each_player
from evobalance.config.card_text.meaning import dice_in, is_of_each_end, says_all
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, Mode, Subject
from evobalance.config.limits import MAX_EFFECTS, MAX_TESTS
from evobalance.config.rules import Rules
from evobalance.sim.jit.record import Record
from evobalance.sim.vocabulary import NOBODY

Small = Annotated[int, np.int8]
Flag = Annotated[bool, np.bool_]
Traits = Annotated[int, np.int64]  # a bit for each that a name or a class takes in

MAX_STEPS = MAX_EFFECTS + 1

_MAY_STAND = [number for number, effect in EFFECTS.items() if effect.mode != Mode.ONCE]
assert len(TRIGGERS) < 63 and MAX_STEPS < 8, "each has a bit in a mask"
assert (parts.standing_bits(*_MAY_STAND) % (1 << 63)).bit_count() == len(_MAY_STAND), "and so has each of these"

_LAID = (parts.BE_SAFE, parts.BE_HARMLESS, parts.FAST, parts.BE_FED, parts.HIDE, parts.MUTE, parts.IGNORE)
_BY_PLACE = (parts.IS_OLDEST, parts.IS_YOUNGEST, parts.IS_NEXT, parts.ELDERS)


class Who(Record):
    kind: Small
    whose: Small
    owner: Small
    is_other: Flag  # than this animal
    is_not_that: Flag  # other than the one that the trigger is about
    is_not_chosen: Flag
    first_test: Small
    last_test: Small  # one past it


class Measure(Record):
    traits: Traits
    kind: Small  # 0 for none
    trait: Small  # NOBODY for a class
    counter: Small
    every: Small
    is_of_animal: Flag
    is_of_player: Flag
    who: Annotated[Who, Who.DTYPE]
    group: Annotated[Who, Who.DTYPE]


class Test(Record):
    left: Annotated[Measure, Measure.DTYPE]
    right: Annotated[Measure, Measure.DTYPE]
    rival: Annotated[Who, Who.DTYPE]
    number: Small
    relation: Small
    is_extreme: Flag
    scope: Small
    is_or: Flag


class Step(Record):
    """A cost or an effect."""

    traits: Traits
    benefit: Annotated[float, np.float32]
    kind: Small
    place: Small
    who: Annotated[Who, Who.DTYPE]
    whom: Annotated[Who, Who.DTYPE]
    per: Annotated[Measure, Measure.DTYPE]
    amount: Small  # under 0 for "fewer"
    most: Small
    lasts: Small
    rounds: Small
    which: Small
    trait: Small
    defence: Small
    food: Small
    counter: Small
    way: Small
    option: Small  # the alternative that it belongs to, or 0
    has_amount: Flag
    is_all: Flag  # its amount stands for "all", which can be more
    only: Flag
    outwits: Flag
    is_cost: Flag
    is_of_player: Flag
    is_of_table: Flag
    is_laid: Flag  # a state that holds against all, and so is kept on the animal while it lasts
    is_wide: Flag  # its subjects or choosers are settled first, and each gets a task
    is_late: Flag  # each of those asks `chooser` for what the next three say
    picks_animal: Flag  # of the group `pick`
    picks_trait: Flag
    picks_card: Flag
    chooser: Annotated[Who, Who.DTYPE]
    pick: Annotated[Who, Who.DTYPE]


class Row(Record):
    standing: Annotated[int, np.int64]  # a bit for each of its effects, if it has no trigger
    traits: Traits  # that its trigger is about
    trigger: Small
    trait: Small
    sentence: Small  # its place among the trait's abilities
    times: Small
    period: Small
    watched: Annotated[Who, Who.DTYPE]
    other: Annotated[Who, Who.DTYPE]
    actor: Annotated[Who, Who.DTYPE]
    test_count: Small  # of the condition; those of its groups follow
    unless: Flag
    rolls: Small  # dice
    is_optional: Flag
    is_of_each_end: Flag  # on a link; otherwise the card has it once
    is_of_each_player: Flag  # the same for the game's own text
    is_about_itself: Flag  # every step's subject is this animal
    has_cost: Flag
    step_count: Small
    option_count: Small
    has_else: Flag  # the condition decides between two options, and not `decider`
    decider: Annotated[Who, Who.DTYPE]
    names_pick: Flag  # "the chosen animal" is one that is picked late

    # The early choices.
    choice: Annotated[Who, Who.DTYPE]  # the animal or player that is chosen
    chooses_player: Flag
    choice_steps: Small  # a bit for each step that is about the choice
    trait_step: Small  # the one that takes a chosen trait card, or NOBODY
    attack_step: Small  # the one that may name a card to ignore, or NOBODY
    picks_card: Flag
    has_choice: Flag  # of an animal, a player, a trait card or a card in hand

    steps: Annotated[list[Step], Step.DTYPE, (MAX_STEPS,)]
    tests: Annotated[list[Test], Test.DTYPE, (MAX_TESTS,)]


def write_row(
    row: Row, ability: text.Ability, trait: int, sentence: int, rules: Rules, counters: Sequence[str]
) -> None:
    row.trait, row.sentence = trait, sentence
    _Writer(row, rules, counters).write(ability)


class _Writer:
    def __init__(self, row: Row, rules: Rules, counters: Sequence[str]) -> None:
        self._row, self._traits, self._tests_used = row, rules.traits, 0
        self._numbers = {trait.name: number for number, trait in enumerate(rules.traits)}
        self._counters = {name: number for number, name in enumerate(counters)}

    def write(self, ability: text.Ability) -> None:
        row, steps = self._row, ability.steps
        for name in ("trigger", "times", "period", "unless", "is_optional"):
            setattr(row, name, getattr(ability, name))
        row.is_optional |= ability.trigger == parts.AS_DEVELOPMENT
        row.standing = 0 if ability.trigger else parts.standing_bits(*(step.kind for step in steps))
        row.traits = self._mask(ability.trait)
        row.test_count = self._tests(ability.condition.chain() if ability.condition else [])[1]
        row.rolls = max(dice_in(ability), default=0)
        row.is_of_each_end, row.is_of_each_player = is_of_each_end(ability), is_of_each_player(ability)
        row.is_about_itself = all(step.who == text.Who(text.THIS) for step in steps)
        self._who(row.watched, ability.watched)
        self._who(row.other, ability.other)
        self._who(row.actor, ability.actor)
        row.has_cost, row.step_count, row.picks_card = ability.cost is not None, len(steps), picks_a_card(ability)
        for place, (step, option) in enumerate(zip(steps, options_of(ability), strict=True)):
            entry = row.steps[place]
            entry.place, entry.option, entry.is_cost = place, option, step is ability.cost
            entry.is_all = says_all(step) and not entry.is_cost
            self._step(entry, step)
            if ability.watched and ability.watched.kind == text.ONE:
                for group in (entry.who, entry.whom):
                    _look_past(group, ability.watched)
        self._late_choices(ability)
        self._early_choices(ability)
        self._options(ability)

    def _late_choices(self, ability: text.Ability) -> None:
        row, choices = self._row, choices_of(ability)
        early = next((one.who for one in choices if one.of == Subject.ANIMAL and not one.is_late), None)
        for place in late_steps(ability):
            entry, step = row.steps[place], ability.steps[place]
            entry.is_late = entry.is_wide = True
            entry.picks_trait, entry.picks_card = bool(step.which) and picks_a_trait(step), picks_a_card_late(step)
        for choice in (choice for choice in choices if choice.is_late):
            entry = row.steps[choice.place]
            entry.picks_animal, entry.pick = True, getattr(entry, choice.slot)
            getattr(entry, choice.slot).kind, row.names_pick = text.PICKED, early is None
            if early and choice.who.is_other:  # "from one of your animals to another"
                entry.pick.is_not_chosen, entry.pick.is_other = True, early.is_other or early.whose == text.OPPONENTS

    def _early_choices(self, ability: text.Ability) -> None:
        row, steps = self._row, list(enumerate(ability.steps))
        for choice in (choice for choice in choices_of(ability) if not choice.is_late):
            row.choice = getattr(row.steps[choice.place], choice.slot)
            row.chooses_player = choice.of == Subject.PLAYER
            for entry in row.steps[: len(steps)]:
                for who in (entry.who, entry.whom, entry.chooser):
                    row.choice_steps |= (who.kind in (text.ONE, text.CHOSEN, text.THAT)) << entry.place
                    who.kind = text.CHOSEN if who.kind in (text.ONE, text.THAT) else who.kind
        trait_step = early_trait_step(ability)
        row.trait_step = NOBODY if trait_step is None else trait_step
        attacks = (
            place
            for place, step in steps
            if step.kind == parts.ATTACK_NOW
            and step.who
            and step.who.kind != text.EACH
            and not (row.steps[place].is_late or row.steps[place].option)
        )
        row.attack_step = next(attacks, NOBODY) if row.trait_step == NOBODY else NOBODY
        row.has_choice = bool(row.choice_steps or row.picks_card) or row.trait_step != NOBODY

    def _options(self, ability: text.Ability) -> None:
        row, options = self._row, options_of(ability)
        row.option_count, row.has_else = max(options), has_else(ability)
        self._who(row.decider, ability.chooser or text.Who(text.THIS))
        if ability.chooser == text.Who(text.SUBJECT):
            first = options.index(1)
            row.decider, they = row.steps[first].who, ability.steps[first].who
            for place in range(first, len(options)):
                if row.decider.kind == text.EACH and ability.steps[place].who == they and row.steps[place].is_of_player:
                    row.steps[place].who.kind = text.CHOOSER

    def _step(self, entry: Step, step: text.Effect) -> None:
        part = EFFECTS[step.kind]
        for name in ("kind", "most", "lasts", "rounds", "which", "food", "way", "only", "outwits"):
            setattr(entry, name, getattr(step, name))
        entry.amount = -step.amount if step.is_less else step.amount
        entry.has_amount, entry.benefit = part.has_amount, part.benefit
        entry.trait, entry.defence = (self._numbers.get(name, NOBODY) for name in (step.trait, step.defence))
        entry.traits, entry.counter = self._mask(step.trait), self._counters.get(step.counter, 0)
        if step.kind == parts.GRANT:
            lendable = (number for number, trait in enumerate(self._traits) if works_without_its_card(trait))
            entry.traits = (
                entry.traits & sum(1 << number for number in lendable) if step.which else 1 << int(entry.trait)
            )
        if step.kind == parts.SWITCH_OFF and not step.lasts:
            entry.traits &= ~(1 << self._row.trait)  # or it would undo itself
        entry.is_of_player = part.of == Subject.PLAYER
        entry.is_of_table = part.of == Subject.TABLE and step.kind != parts.TURN_OVER
        entry.is_laid = step.kind in _LAID and not (step.whom or step.way)
        entry.is_wide = step.who is not None and step.who.kind == text.EACH and _is_ranked(step.who, part.of)
        entry.is_wide |= step.kind == parts.PASS_CARDS
        self._who(entry.who, step.who or text.Who(text.THIS))
        self._who(entry.whom, step.whom)
        self._who(entry.chooser, step.chooser or text.Who(text.SUBJECT if entry.is_of_player else text.THIS))
        self._measure(entry.per, step.per)

    def _mask(self, name: str) -> int:
        return sum(1 << self._numbers[trait.name] for trait in traits_meant(name, self._traits))

    def _tests(self, tests: list[text.Test]) -> tuple[int, int]:
        first = self._tests_used
        last = self._tests_used = first + len(tests)
        for place, test in enumerate(tests, first):
            entry = self._row.tests[place]
            for name in ("number", "relation", "is_extreme", "scope", "is_or"):
                setattr(entry, name, getattr(test, name))
            self._measure(entry.left, test.left)
            self._measure(entry.right, test.right)
            self._who(entry.rival, test.rival)
        return first, last

    def _measure(self, entry: Measure, count: text.Count | None) -> None:
        if count:
            entry.kind, entry.every, entry.counter = count.kind, count.every, self._counters.get(count.counter, 0)
            entry.trait, entry.traits = self._numbers.get(count.trait, NOBODY), self._mask(count.trait)
            entry.is_of_animal = COUNTS[count.kind].of == Subject.ANIMAL
            entry.is_of_player = COUNTS[count.kind].of == Subject.PLAYER
            self._who(entry.who, count.who)
            self._who(entry.group, count.group)

    def _who(self, entry: Who, who: text.Who | None) -> None:
        if who:
            entry.kind, entry.whose, entry.owner, entry.is_other = who.kind, who.whose, who.owner, who.is_other
            entry.first_test, entry.last_test = self._tests(who.tests)


def _is_ranked(group: text.Who, of: Subject) -> bool:
    """What happens to one of them could change who the others are."""
    return any(of == Subject.PLAYER or test.is_extreme or test.left.kind in _BY_PLACE for test in group.tests)


def _look_past(group: Who, watched: text.Who) -> None:
    """In "when one of your animals is attacked, another ...", the other is not the one that was just named."""
    group.is_not_that = group.is_other
    group.is_other &= watched.is_other or watched.whose in (text.OPPONENTS, text.LINKED)
