"""What is learnt, and how the rows that a bot plays with are summed from it for one table."""

from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.network.card_parts import PARTS, parts_of
from evobalance.strategies.network.inputs import FIRST_EFFECT, FOR_CHANCES, GROUPS, PAGE_ROWS, PAGES, Group, Source

Matrix: TypeAlias = NDArray[np.float32]
Weights: TypeAlias = list[Matrix]  # for each of `BLOCKS`: [input, variant and unit]

_SWITCHES = (
    *("carnivores_take_red", "refill_needs_empty_hand", "empty_bank_ends_feeding", "mimicry_once_per_round"),
    "food_before_development",
)
_LIMITS = ("hand_limit", "cards_per_round", "traits_per_animal", "animal_limit", "rounds")
RULE_PARTS = (
    *(f"players.{players}" for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)),
    *(*_SWITCHES, *_LIMITS, "animal_points", "round_points", "extra_draw", "food_each"),
)
# Moves are weighed otherwise in a duel, and where carnivores can live on the bank.
_DUEL = {2: 1.0, 3: 0.4, 4: 0.0, 5: -0.25, 6: -0.4, 7: -0.5, 8: -0.55}
_VARIED, _VARIANTS = ("move", "played"), 3


class Block(NamedTuple):
    """The groups of one page that are learnt together."""

    name: str
    page: int
    groups: tuple[Group, ...]
    rows: NDArray[np.int64]  # of all pages, as kernels read them
    variants: int

    @property
    def source(self) -> Source:
        return self.groups[0].source

    @property
    def is_effect(self) -> bool:
        return self.groups[0].first >= FIRST_EFFECT

    @property
    def inputs(self) -> tuple[str, ...]:
        if self.source is Source.OWN:
            return tuple(f"{group.name}.{place}" for group in self.groups for place in range(group.size))
        return PARTS if self.source is Source.TRAIT else RULE_PARTS


def _blocks() -> list[Block]:
    blocks = []
    for page in range(PAGES):
        for name in dict.fromkeys(group.block for group in GROUPS if page in group.pages):
            groups = tuple(group for group in GROUPS if group.block == name and page in group.pages)
            rows = np.concatenate([page * PAGE_ROWS + group.first + np.arange(group.size) for group in groups])
            blocks.append(Block(name, page, groups, rows, _VARIANTS if name in _VARIED and page < FOR_CHANCES else 1))
    return blocks


BLOCKS = _blocks()


class Design(NamedTuple):
    """How much of each part the rows of one table take."""

    traits: Matrix
    rules: Matrix
    variants: Matrix

    def of(self, block: Block) -> Matrix | None:
        return {Source.OWN: None, Source.TRAIT: self.traits, Source.RULES: self.rules}[block.source]


@lru_cache(maxsize=4096)
def design_of(rules: Rules, players: int) -> Design:
    dice = rules.food_for(players)
    amounts = {f"players.{players}": 1.0} | {name: float(getattr(rules.switches, name)) for name in _SWITCHES}
    amounts |= {name: float(getattr(rules, name) is not None) for name in _LIMITS}
    amounts |= {"animal_points": rules.animal_points - 2, "round_points": rules.round_points}
    amounts |= {"extra_draw": rules.extra_draw - 1, "food_each": (3.5 * dice.count + dice.bonus) / players - 2.25}
    row = np.clip([[amounts.get(name, 0.0) for name in RULE_PARTS]], -2, 2).astype(np.float32)
    variants = np.array([1.0, _DUEL[players], rules.switches.carnivores_take_red], np.float32)
    return Design(parts_of(rules), row, variants)


def write_rows(rows: Matrix, weights: Weights, design: Design) -> None:
    """The sums are made in double precision and then rounded, since their last bits vary by processor."""
    for block, matrix in zip(BLOCKS, weights, strict=True):
        amounts = design.of(block)
        summed = matrix if amounts is None else amounts.astype(float) @ matrix
        if block.variants > 1:
            summed = design.variants.astype(float) @ summed.reshape(len(summed), block.variants, WIDTH)
        rows[block.rows[: len(summed)]] = summed


def take_gradient(gradient: Matrix, design: Design) -> Weights:
    """That of the weights, from that of the rows, which is left at zero."""
    taken = []
    for block in BLOCKS:
        amounts = design.of(block)
        own = gradient[block.rows if amounts is None else block.rows[: len(amounts)]]
        if block.variants > 1:
            own = (design.variants[:, None] * own[:, None, :]).reshape(len(own), -1)
        taken.append(own if amounts is None else amounts.T @ own)
    gradient[: PAGES * PAGE_ROWS] = 0
    return taken


def blank_weights() -> Weights:
    return [np.zeros((len(block.inputs), block.variants * WIDTH), np.float32) for block in BLOCKS]


def save_weights(file: Path, weights: Weights) -> None:
    """Each row under the name of its input, so that inputs can be added later. Three digits are plenty."""
    arrays: dict[str, NDArray[np.generic]] = {}
    for block, matrix in zip(BLOCKS, weights, strict=True):
        is_used = np.abs(matrix).max(axis=1) > 0
        arrays[f"{block.page}.{block.name}"] = matrix[is_used].astype(np.float16)
        arrays[f"{block.page}.{block.name}.inputs"] = np.array(block.inputs, "S")[is_used]
    np.savez_compressed(file, **arrays)  # type: ignore[arg-type]


def load_weights(file: Path | BinaryIO) -> Weights:
    """An input that the file lacks weighs nothing."""
    weights = blank_weights()
    with np.load(file) as arrays:
        for block, matrix in zip(BLOCKS, weights, strict=True):
            if (name := f"{block.page}.{block.name}") in arrays:
                places = {one.encode(): place for place, one in enumerate(block.inputs)}
                matrix[[places[one] for one in arrays[f"{name}.inputs"].tolist()]] = arrays[name]
    return weights
