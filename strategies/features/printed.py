"""Reads what is printed on each trait and card into numbers, and fits a bot's matrix to a rule set with them."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.config.rules import Rules, Trait
from evobalance.sim.vocabulary import POWERS
from evobalance.strategies.features.appeal import appeal
from evobalance.strategies.features.effects import Abilities
from evobalance.strategies.policy import layout

Matrix = NDArray[np.float32]

_MOST_TOKENS = 4  # an animal seldom has a use for more
_KEPT_SHARE = 0.3  # of a trait's appeal, which its card has while it is in hand
_HAND_SCALE = 0.25  # signals are about 0 to 1
_SCALES = np.array(layout.SCALES, np.float32)[:, None]
_BYTE_VALUES = np.concatenate([np.arange(layout.BYTE_ROWS) << shift for shift in range(0, POWERS, 8)])
_POWERS_BY_BYTE = (_BYTE_VALUES[:, None] >> np.arange(POWERS) & 1).astype(np.float32)


def _abilities(trait: Trait, rules: Rules) -> Abilities:
    def share_of_deck(traits: list[Trait]) -> float:
        names = {other.name for other in traits}
        carrying = sum(card.copies for card in rules.cards if names & set(card.traits))
        return carrying / sum(card.copies for card in rules.cards)

    def stands_for(one: Trait, names: tuple[str, ...]) -> bool:
        return not {one.name, *one.counts_as}.isdisjoint(names)

    keys = [other for other in rules.traits if stands_for(other, trait.protected_unless)]
    locks = [other for other in rules.traits if stands_for(trait, other.protected_unless)]
    return Abilities(
        any_trait=1,
        points=trait.points,
        extra_food=trait.extra_food,
        hunts=trait.kill_food is not None,
        kill_food=min(trait.kill_food or 0, _MOST_TOKENS),
        narrows_hunt=bool(trait.hunts_only),
        unlocks_prey=min(10 * share_of_deck(locks), 2),
        hides=bool(trait.protected_unless),
        hides_well=max(1 - 5 * share_of_deck(keys), 0) if trait.protected_unless else 0,
        safe_always="always" in trait.protected_when,
        safe_when_fed="fed" in trait.protected_when,
        safe_when_unfed="unfed" in trait.protected_when,
        safe_when_outmatched="attacker_has_as_many_traits" in trait.protected_when,
        safe_once_attacked="attacked" in trait.protected_when,
        safe_in_herd="herd" in trait.protected_when,
        runs=0 if trait.escape_on is None else min(max(7 - trait.escape_on, 0), 6) / 6,
        mimics=trait.mimics,
        sheds=trait.shed_food is not None,
        evades=trait.evades,
        poisons=trait.poisons,
        scavenges=min(trait.scavenges, _MOST_TOKENS),
        steals=min(trait.steals, _MOST_TOKENS),
        grazes=min(trait.grazes, _MOST_TOKENS),
        stores=min(trait.stores, _MOST_TOKENS),
        sleeps=trait.sleeps,
        forages=min(trait.forages, _MOST_TOKENS),
        forages_alone=trait.forages_alone,
        adds_food=min(trait.adds_food, _MOST_TOKENS),
        link=trait.link is not None,
        passes_red=trait.link == "red",
        passes_blue=trait.link == "blue",
        protects=trait.link == "protects",
        for_opponents=trait.played_on in ("opponent", "any"),
    )


@lru_cache(maxsize=128)
def _derivations(rules: Rules) -> list[tuple[NDArray[np.intp], slice, Matrix]]:
    """For each block of derived rows: where they go, the rows that they sum, and the factors."""
    # A trait that is played only as an animal has none of the uses that these numbers stand for.
    by_name = {
        trait.name: np.array(_abilities(trait, rules), np.float32) * (trait.played_on != "animal")
        for trait in rules.traits
    }
    traits, each_trait = np.array(list(by_name.values())), np.arange(len(by_name))
    by_face = _by_face(rules, by_name)
    faces, each_face = np.array(list(by_face.values()), np.float32), np.array(list(by_face))
    each_byte = np.arange(len(_POWERS_BY_BYTE))
    blocks = [
        (layout.KEPT_CARD + each_face, layout.KEEPING, faces),
        (layout.HELD_CARD + each_face, layout.HOLDING, np.minimum(faces, _MOST_TOKENS) * np.float32(_HAND_SCALE)),
        (layout.LIKED_TRAIT + each_trait, layout.LIKING, traits),
        (layout.GIVEN_TRAIT + each_trait, layout.GIVING, traits),
        (layout.DROPPED_TRAIT + each_trait, layout.DROPPING, traits),
        (layout.DEVELOPMENT_BYTES + each_byte, layout.DEVELOPMENT_POWERS, _POWERS_BY_BYTE),
        (layout.FEEDING_BYTES + each_byte, layout.FEEDING_POWERS, _POWERS_BY_BYTE),
    ]
    return [(to, slice(of, of + by.shape[1]), by) for to, of, by in blocks]


@lru_cache(maxsize=128)
def _appeals(rules: Rules) -> list[tuple[NDArray[np.intp], Matrix]]:
    """What card text adds to the named weights of some derived rows. Nothing learns these."""
    traits = np.array([appeal(trait) for trait in rules.traits], np.float32)
    kept = {
        trait.name: -worth
        if trait.played_on == "animal"
        else _KEPT_SHARE * max(worth * (trait.played_on != "opponent"), -worth * (trait.played_on != "own"), 0)
        for trait, worth in zip(rules.traits, traits.tolist(), strict=True)
    }
    by_face = _by_face(rules, kept)
    each_trait = np.arange(len(traits))
    return [
        (layout.LIKED_TRAIT + each_trait, traits),
        (layout.GIVEN_TRAIT + each_trait, traits * np.float32(-0.5)),
        (layout.DROPPED_TRAIT + each_trait, -traits),
        (layout.KEPT_CARD + np.array(list(by_face)), np.array(list(by_face.values()), np.float32)),
    ]


def _by_face(rules: Rules, by_name: dict[str, Any]) -> dict[int, Any]:
    """For each face of each card, the sum over its traits that are not barred."""
    return {
        number + MAX_CARD_KINDS * barred: sum(by_name[name] * (~barred >> slot & 1) for slot, name in enumerate(names))
        for number, names in enumerate(card.traits for card in rules.cards)
        for barred in range(1 << len(names))
    }


def write_rows(rows: Matrix, matrix: Matrix, rules: Rules) -> None:
    rows[: len(matrix)] = matrix
    rows[: len(_SCALES)] *= _SCALES
    rows[[layout.DEVELOPMENT_STAGE, layout.FEEDING_STAGE], 0] = 1  # the unit that carries the named weights
    for derived, named, factors in _derivations(rules):
        rows[derived] = factors @ matrix[named].astype(np.float64)  # BLAS's last bit varies by machine; round it off
    for derived, shifts in _appeals(rules):
        rows[derived, 0] += shifts


def named_gradient(by_row: Matrix, rules: Rules) -> Matrix:
    """Carry a gradient back through `write_rows`."""
    gradient = by_row[: layout.CRITIC_ROWS].copy()
    gradient[: len(_SCALES)] *= _SCALES
    for derived, named, factors in _derivations(rules):
        gradient[named] += factors.T @ by_row[derived]
    gradient[: layout.FIRST_EFFECT, 0] = 0
    return gradient
