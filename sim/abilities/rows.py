"""An ability as a row of numbers. `config/card_text/ability.py` says what the fields mean."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from evobalance.config.card_text import ability as text
from evobalance.config.card_text import parts
from evobalance.config.card_text.meaning import chosen_by, is_of_each_end, picks_a_card, picks_a_trait
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS, Subject
from evobalance.config.limits import MAX_EFFECTS, MAX_TESTS
from evobalance.sim.jit.record import Record
from evobalance.sim.vocabulary import NOBODY

Small = Annotated[int, np.int8]
Flag = Annotated[bool, np.bool_]

assert max(len(TRIGGERS), len(EFFECTS)) < 63, "each has a bit in a mask"


class Who(Record):
    kind: Small
    whose: Small
    is_other: Flag  # than this animal
    is_not_that: Flag  # other than the one that the trigger is about
    first_test: Small
    last_test: Small  # one past it


class Measure(Record):
    kind: Small  # 0 for none
    trait: Small
    who: Annotated[Who, Who.DTYPE]


class Test(Record):
    left: Annotated[Measure, Measure.DTYPE]
    right: Annotated[Measure, Measure.DTYPE]
    number: Small
    relation: Small
    is_or: Flag


class Step(Record):
    """A cost or an effect."""

    benefit: Annotated[float, np.float32]
    kind: Small
    who: Annotated[Who, Who.DTYPE]
    whom: Annotated[Who, Who.DTYPE]
    per: Annotated[Measure, Measure.DTYPE]
    amount: Small  # under 0 for "fewer"
    lasts: Small
    which: Small
    trait: Small
    defence: Small
    food: Small
    has_amount: Flag
    only: Flag
    outwits: Flag
    is_of_player: Flag


class Row(Record):
    standing: Annotated[int, np.int64]  # a bit for each of its effects, if it has no trigger
    trigger: Small
    trait: Small
    sentence: Small  # its place among the trait's abilities
    times: Small
    period: Small
    watched: Annotated[Who, Who.DTYPE]
    other: Annotated[Who, Who.DTYPE]
    test_count: Small  # of the condition; those of its groups follow
    unless: Flag
    rolls: Flag
    is_optional: Flag
    is_of_each_end: Flag  # on a link; otherwise the card has it once
    is_about_itself: Flag  # every step's subject is this animal
    has_cost: Flag
    step_count: Small
    choice: Annotated[Who, Who.DTYPE]  # the animal or player that is chosen
    chooses_player: Flag
    choice_steps: Small  # a bit for each step that is about the choice
    trait_step: Small  # the one that takes a chosen trait card, or NOBODY
    attack_step: Small  # the one that may name a card to ignore, or NOBODY
    picks_card: Flag
    has_choice: Flag  # of an animal, a player, a trait card or a card in hand
    steps: Annotated[list[Step], Step.DTYPE, (MAX_EFFECTS + 1,)]
    tests: Annotated[list[Test], Test.DTYPE, (MAX_TESTS,)]


def write_row(row: Row, ability: text.Ability, trait: int, sentence: int, numbers: Mapping[str, int]) -> None:
    """`numbers` are those of the traits."""
    _Writer(row, numbers).write(ability)
    row.trait, row.sentence = trait, sentence


class _Writer:
    def __init__(self, row: Row, numbers: Mapping[str, int]) -> None:
        self._row, self._numbers, self._tests_used = row, numbers, 0

    def write(self, ability: text.Ability) -> None:
        row, steps, nodes = self._row, ability.steps, list(text.nodes_in(ability))
        for name in ("trigger", "times", "period", "unless", "is_optional"):
            setattr(row, name, getattr(ability, name))
        row.standing = 0 if ability.trigger else sum({1 << step.kind for step in steps})
        row.test_count = self._tests(ability.condition.chain() if ability.condition else [])[1]
        row.rolls = any(isinstance(node, text.Count) and node.kind == parts.DIE for node in nodes)
        row.is_of_each_end = is_of_each_end(ability)
        row.is_about_itself = all(step.who == text.Who(text.THIS) for step in steps)
        self._who(row.watched, ability.watched)
        self._who(row.other, ability.other)
        row.has_cost, row.step_count, row.picks_card = ability.cost is not None, len(steps), picks_a_card(ability)
        for place, step in enumerate(steps):
            self._step(row.steps[place], step)
            if ability.watched and ability.watched.kind == text.ONE:
                for group in (row.steps[place].who, row.steps[place].whom):
                    _look_past(group, ability.watched)
        self._choices(ability)

    def _choices(self, ability: text.Ability) -> None:
        row, steps = self._row, list(enumerate(ability.steps))
        for place, _ in steps if chosen_by(ability) else ():
            for name in ("who", "whom"):
                kind = getattr(row.steps[place], name).kind
                row.choice_steps |= (kind in (text.ONE, text.CHOSEN, text.THAT)) << place
                if kind == text.ONE:
                    row.choice, row.chooses_player = getattr(row.steps[place], name), row.steps[place].is_of_player
                if kind in (text.ONE, text.THAT):
                    getattr(row.steps[place], name).kind = text.CHOSEN
        row.trait_step = next((place for place, step in steps if step.which and picks_a_trait(step)), NOBODY)
        attacks = (
            place for place, step in steps if step.kind == parts.ATTACK_NOW and step.who and step.who.kind != text.EACH
        )
        row.attack_step = next(attacks, NOBODY) if row.trait_step == NOBODY else NOBODY
        row.has_choice = bool(row.choice_steps or row.picks_card) or row.trait_step != NOBODY

    def _step(self, entry: Step, step: text.Effect) -> None:
        for name in ("kind", "lasts", "which", "food", "only", "outwits"):
            setattr(entry, name, getattr(step, name))
        entry.amount = -step.amount if step.is_less else step.amount
        entry.has_amount = EFFECTS[step.kind].has_amount
        entry.trait, entry.defence = (self._numbers.get(name, NOBODY) for name in (step.trait, step.defence))
        entry.benefit, entry.is_of_player = EFFECTS[step.kind].benefit, EFFECTS[step.kind].of == Subject.PLAYER
        self._who(entry.who, step.who or text.Who(text.THIS))
        self._who(entry.whom, step.whom)
        self._measure(entry.per, step.per)

    def _tests(self, tests: list[text.Test]) -> tuple[int, int]:
        first = self._tests_used
        last = self._tests_used = first + len(tests)
        for place, test in enumerate(tests, first):
            entry = self._row.tests[place]
            entry.number, entry.relation, entry.is_or = test.number, test.relation, test.is_or
            self._measure(entry.left, test.left)
            self._measure(entry.right, test.right)
        return first, last

    def _measure(self, entry: Measure, count: text.Count | None) -> None:
        if count:
            entry.kind, entry.trait = count.kind, self._numbers.get(count.trait, NOBODY)
            self._who(entry.who, count.who)

    def _who(self, entry: Who, who: text.Who | None) -> None:
        if who:
            entry.kind, entry.whose, entry.is_other = who.kind, who.whose, who.is_other
            entry.first_test, entry.last_test = self._tests(who.tests)


def _look_past(group: Who, watched: text.Who) -> None:
    """In "when one of your animals is attacked, another ...", the other is not the one that was just named."""
    group.is_not_that = group.is_other
    group.is_other &= watched.is_other or watched.whose in (text.OPPONENTS, text.LINKED)
