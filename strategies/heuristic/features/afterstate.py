"""The afterstate of a play: an animal as it would be with one more trait."""

from typing import NamedTuple

from evobalance.sim.jit.kernel import inlined
from evobalance.sim.rulebook import Trait
from evobalance.sim.state import Animal


class Afterstate(NamedTuple):
    """The fields of `Animal` that an outlook reads. Unlike a copy of the record, these stay in registers."""

    id: int
    owner: int
    asleep: bool
    poisoned: bool
    food: int
    fat: int
    spent: int
    may_sleep_from: int
    targeted_in: int
    traits: int
    counts_as: int
    protected_unless: int
    hunts_only: int
    powers: int
    need: int
    stores: int
    points: int
    cards: int
    links: int
    symbionts: int
    kill_food: int
    escape_faces: int


@inlined
def afterstate_of(animal: Animal, number: int, trait: Trait, is_protected: bool) -> Animal:
    """As `animals.absorb`, in development."""
    return Afterstate(  # type: ignore[return-value]
        id=animal.id,
        owner=animal.owner,
        asleep=False,
        poisoned=False,
        food=animal.food,
        fat=animal.fat,
        spent=0,
        may_sleep_from=animal.may_sleep_from,
        targeted_in=0,
        traits=animal.traits | 1 << number,
        counts_as=animal.counts_as | trait.counts_as,
        protected_unless=animal.protected_unless | trait.protected_unless,
        hunts_only=animal.hunts_only | trait.hunts_only,
        powers=animal.powers | trait.powers,
        need=max(animal.need + trait.extra_food, 1),
        stores=animal.stores + trait.stores,
        points=animal.points + trait.points,
        cards=animal.cards + 1,
        links=animal.links + trait.is_link,
        symbionts=animal.symbionts + is_protected,
        kill_food=max(animal.kill_food, trait.kill_food),
        escape_faces=max(animal.escape_faces, trait.escape_faces),
    )
