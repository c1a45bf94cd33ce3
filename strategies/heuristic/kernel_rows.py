"""Turns a matrix into the rows that kernels read under one rule set, and carries a gradient back the other way."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.sim.vocabulary import POWERS
from evobalance.strategies.heuristic.features.printed import MOST_TOKENS, printed_on
from evobalance.strategies.heuristic.layout import BYTE_ROWS, Group, Summed
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.rows import Matrix

_HAND_SCALE = 0.25  # signals are about 0 to 1
_BYTE_VALUES = np.concatenate([np.arange(BYTE_ROWS) << shift for shift in range(0, POWERS, 8)])
_POWERS_BY_BYTE = (_BYTE_VALUES[:, None] >> np.arange(POWERS) & 1).astype(np.float32)

Sum = tuple[NDArray[np.intp], Matrix]  # rows of a group, and what each takes of the group's rows in the matrix


@lru_cache(maxsize=1024)
def _sums(rules: Rules) -> dict[tuple[Summed, bool], Sum]:
    """By how a group is summed, and whether it is of effects."""
    printed = np.array([printed_on(trait, rules) for trait in rules.traits], np.float32)
    by_trait = np.arange(len(printed)), np.hstack([printed, np.eye(len(printed), dtype=np.float32)])
    by_name = {trait.name: row for trait, row in zip(rules.traits, by_trait[1], strict=True)}
    by_face = {
        number + MAX_CARD_KINDS * barred: sum(by_name[name] * (~barred >> slot & 1) for slot, name in enumerate(names))
        for number, names in enumerate(card.traits for card in rules.cards)
        for barred in range(1 << len(names))
    }
    faces, each_face = np.array(list(by_face.values()), np.float32), np.array(list(by_face))
    return {
        (Summed.BY_TRAIT, True): by_trait,
        (Summed.BY_TRAIT, False): by_trait,
        (Summed.BY_FACE, True): (each_face, faces),
        (Summed.BY_FACE, False): (each_face, np.minimum(faces, MOST_TOKENS) * np.float32(_HAND_SCALE)),
        (Summed.BY_BYTE, False): (np.arange(len(_POWERS_BY_BYTE)), _POWERS_BY_BYTE),
    }


def _pages(rows: Matrix) -> Matrix:
    return np.asarray(rows)[: POLICY.pages * POLICY.page_rows].reshape(POLICY.pages, POLICY.page_rows, WIDTH)


def _scales(group: Group) -> Matrix:
    return np.array(group.scales, np.float32)[:, None]


def write_rows(rows: Matrix, matrix: Matrix, rules: Rules) -> None:
    pages, sums = _pages(rows), _sums(rules)
    for group in POLICY.groups.values():
        named = matrix[:, group.first : group.own.stop]
        if group.summed is Summed.NEVER:
            pages[:, group.rows.start : group.rows.stop] = named * _scales(group)
        else:
            places, factors = sums[group.summed, group.is_effect]
            # BLAS's last bit varies by machine, and single precision rounds it off.
            pages[:, group.rows.start + places] = factors @ named[:, : factors.shape[1]].astype(np.float64)
    pages[:, POLICY.constants, 0] = 1


def take_gradient(by_row: Matrix, rules: Rules) -> Matrix:
    """That of the matrix, from that of the rows, which it leaves at zero."""
    pages, sums = _pages(by_row), _sums(rules)
    gradient = np.zeros((POLICY.pages, POLICY.height, WIDTH), np.float32)
    for group in POLICY.groups.values():
        named = gradient[:, group.first : group.own.stop]
        if group.summed is Summed.NEVER:
            named[:] = pages[:, group.rows.start : group.rows.stop] * _scales(group)
            pages[:, group.rows.start : group.rows.stop] = 0
        else:
            places, factors = sums[group.summed, group.is_effect]
            named[:, : factors.shape[1]] = factors.T @ pages[:, group.rows.start + places]
            pages[:, group.rows.start + places] = 0
        if not group.is_effect:
            named[..., 0] = 0
    return gradient
