"""What a sentence means. Every field is 0, false or None unless the sentence says otherwise."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Any, get_args, get_type_hints

from evobalance.config.limits import MAX_NUMBER

# Who is meant. Where a player is wanted, an animal stands for its owner, so THIS is "you".
CANDIDATE = 0  # in the test of a group: the animal that is being tested
THIS, ATTACKER, TARGET, THAT, CHOSEN, PARTNER, SYMBIONT, HOST = range(1, 9)
CARD = 9  # this card, as a holder of counters
SUBJECT = 10  # whoever the effect in hand happens to: "their", "its own"
NEWBORN, OLDEST, YOUNGEST = range(11, 14)
PLAYED_BY, LEFT, RIGHT, FIRST, CHOOSER = range(14, 19)  # players who stand for no animal
PICKED = 19  # in a row: an animal that is chosen when its effect comes
ONE, EACH = 20, 21  # of a group
SAME, IMPLIED = 22, 23  # while a sentence is read: no subject after "and"; no animal where one is needed
ANYONES, YOURS, OPPONENTS, LINKED, OWNED = range(5)  # the last by `Who.owner`

AT_LEAST, AT_MOST, EXACTLY, MORE_THAN, FEWER_THAN = range(1, 6)
AMONG_THEM, WHOLE_TABLE = 1, 2  # whom "the most" looks at, in a group that leaves some animals or players out
TURN, ROUND, GAME, ATTACK_IN_HAND = range(1, 5)  # periods
ROUNDS, THROUGH_NEXT_ROUND, NEXT_ROUND, YOUR_NEXT_TURN = range(5, 9)  # more ways for an effect to last

# Which trait card an effect takes.
ANY_CARD, THIS_CARD, OTHER_CARD, OWN_CARD, NAMED_CARD, FOREIGN_CARD, ALL_CARDS, ALL_OTHER_CARDS = range(1, 9)
THAT_CARD = 9  # that the trigger is about
RANDOM_CARD, NEWEST_CARD = 10, 11
EACH_CARD = 12  # one by one, with a choice for each
UNCHOSEN_CARDS = (ALL_CARDS, ALL_OTHER_CARDS, RANDOM_CARD, NEWEST_CARD)  # found by a look at all of an animal's

ALL = MAX_NUMBER  # as an amount

Facts = Mapping[str, Any]  # an ability as a flat table, with keys such as "effect.who.kind"


@dataclass(frozen=True)
class Who:
    kind: int = CANDIDATE
    whose: int = ANYONES
    is_other: bool = False  # not this animal
    adjective: "Test | None" = None  # "unfed"
    noun: "Test | None" = None  # "carnivore"
    clause: "Test | None" = None  # "with no traits", and perhaps a second such
    owner: int = 0  # a named player

    @property
    def tests(self) -> list["Test"]:
        return [test for first in (self.adjective, self.noun, self.clause) if first for test in first.chain()]


@dataclass(frozen=True)
class Count:
    kind: int = 0
    who: Who | None = None  # over a group, the sum
    trait: str = ""  # a name, or one of `classes.CLASSES`
    counter: str = ""
    group: Who | None = None  # which of a player's animals
    every: int = 0  # "for every 3"


@dataclass(frozen=True)
class Test:
    """A count against another, or against a number. "And" binds more tightly than "or"."""

    left: Count
    relation: int
    number: int = 0
    right: Count | None = None
    rival: Who | None = None  # against the same count of this animal or player, or of each of these
    is_extreme: bool = False  # against the most or the fewest
    scope: int = 0
    is_or: bool = False  # how `next` is joined on
    next: "Test | None" = None

    @property
    def is_against_a_number(self) -> bool:
        return not (self.right or self.rival or self.is_extreme)

    def chain(self) -> list["Test"]:
        return [self, *(self.next.chain() if self.next else ())]


@dataclass(frozen=True)
class Effect:
    kind: int
    who: Who | None = None
    whom: Who | None = None
    amount: int = 0
    is_less: bool = False
    per: Count | None = None  # "for each"
    lasts: int = 0
    only: bool = False  # it holds against all but `whom`
    which: int = 0
    trait: str = ""
    defence: str = ""  # a trait whose defence an attack ignores
    outwits: bool = False  # the attack may name one card to ignore
    food: int = 0  # of a newborn
    most: int = 0  # that a "for each" can come to
    rounds: int = 0  # that it lasts
    counter: str = ""
    way: int = 0  # which ban, or where a card goes: see `parts.py`
    chooser: Who | None = None  # of its animal or trait card, if that is not simply you
    is_either: bool = False  # the alternatives begin here, and not at the first effect
    is_or: bool = False  # it begins another alternative
    is_else: bool = False  # from here on the effects are for when the condition fails
    then: "Effect | None" = None

    def chain(self) -> list["Effect"]:
        return [self, *(self.then.chain() if self.then else ())]


@dataclass(frozen=True)
class Ability:
    effect: Effect
    times: int = 0
    period: int = 0
    trigger: int = 0  # none, for a standing effect
    watched: Who | None = None  # the animal that the trigger is about
    other: Who | None = None  # its prey, or its attacker
    condition: Test | None = None
    unless: bool = False
    is_optional: bool = False
    cost: Effect | None = None
    trait: str = ""  # that the trigger is about
    chooser: Who | None = None  # among the alternatives
    actor: Who | None = None  # the player that the trigger is about

    @property
    def steps(self) -> list[Effect]:
        """The cost, and then the effects."""
        return [*([self.cost] if self.cost else ()), *self.effect.chain()]


def chained(effects: Sequence[Effect]) -> Effect:
    """The inverse of `Effect.chain`."""
    first, *rest = effects
    return replace(first, then=chained(rest) if rest else None)


def nodes_in(node: Any) -> Iterator[Any]:
    """The node and all that it holds."""
    yield node
    for value in vars(node).values():
        if is_dataclass(value):
            yield from nodes_in(value)


def facts_of(node: Any, path: str = "") -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for name, value in vars(node).items():
        if is_dataclass(value):
            facts |= facts_of(value, f"{path}{name}.")
        elif value:
            facts[path + name] = value
    return facts


def ability_from(facts: Facts) -> Ability:
    ability: Ability = _node_from(Ability, facts)
    return ability


def under(facts: Facts, name: str) -> dict[str, Any]:
    return {path[len(name) + 1 :]: value for path, value in facts.items() if path.startswith(f"{name}.")}


def _node_from(kind: type, facts: Facts) -> Any:
    nested = {name: _node_from(inner, part) for name, inner in _nested(kind).items() if (part := under(facts, name))}
    return kind(**{path: value for path, value in facts.items() if "." not in path}, **nested)


@cache
def _nested(kind: type) -> dict[str, type]:
    hints = get_type_hints(kind)
    types = {field.name: (*get_args(hints[field.name]), hints[field.name])[0] for field in fields(kind)}
    return {name: inner for name, inner in types.items() if is_dataclass(inner)}  # type: ignore[misc]
