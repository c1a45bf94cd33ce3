"""Sets of changes that `rebalance` may propose, and what each costs a designer."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from evobalance.config.card_text.trait_text import names_of, numbers_of, read_text, text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.document import as_written
from evobalance.config.schema import NUMBER_KEYS
from evobalance.errors import InputError
from evobalance.experiments.changes.factors import Base, Factor, Levels, label_of
from evobalance.experiments.changes.rewording import rewordings
from evobalance.experiments.changes.touched import levers, traits_in_deck

# To be preferred, a proposal must lower the aim by this share for each further change, and each further step of one.
CHANGE_COST = 0.02
STEP_COST = 0.005
MOST_REWORDED = 6  # cards
SPREAD = 5  # values tried across a wide range, before the best is looked at closely


@dataclass(frozen=True)
class Proposal:
    levels: Levels
    rules: Rules
    handicap: float  # multiplies its aim, so that few and small changes win

    @property
    def label(self) -> str:
        return label_of(self.levels)


def default_factors(rules: Rules) -> list[Factor]:
    """Each trait's points and extra food, one step either way."""
    keys = [f"traits.{trait}.{key}" for trait in traits_in_deck(rules) for key in ("points", "extra_food")]
    numbers = {key: number_at(rules, key) or 0 for key in keys}
    return [Factor(key, tuple(str(n + step) for step in (-1, 1) if n + step >= 0)) for key, n in numbers.items()]


def number_at(rules: Rules, key: str) -> int | None:
    """The present value of a key in its canonical spelling, if that is a number."""
    value: object = None
    match key.split("."):
        case ["traits", name, field] if field in NUMBER_KEYS:
            text = next((text_of(trait, rules) for trait in rules.traits if trait.name == name), "")
            numbers = numbers_of(read_text(text, names_of(rules), is_printed=True))
            value = dict(zip(NUMBER_KEYS, numbers, strict=False)).get(field)
        case ["traits", name, field]:
            value = next((getattr(trait, field, None) for trait in rules.traits if trait.name == name), None)
        case ["deck", name]:
            value = sum(card.copies for card in rules.cards if card.name == name)
        case ["game", field]:
            value = as_written(getattr(rules, field, None))
    return value if type(value) is int else None


class Space:
    """All that is allowed."""

    def __init__(self, base: Base, baseline: Rules, factors: Sequence[Factor]) -> None:
        self.original = Proposal({}, baseline, 1.0)
        self.base = base
        self._factors = {factor.key: factor for factor in factors}
        self._present = {factor.key: number_at(baseline, factor.key) for factor in factors}

    def allow_rewordings(self, effects: Mapping[str, float], tolerance: float) -> None:
        """Of the cards whose draw effects lie furthest outside the tolerance."""
        rules, unfair = self.original.rules, [card for card in effects if abs(effects[card]) > tolerance]
        unfair.sort(key=lambda card: -abs(effects[card]))
        for name, cards in levers(rules, unfair[:MOST_REWORDED]).items():
            [trait] = [trait for trait in rules.traits if trait.name == name]
            key = f"traits.{name}.text"
            self._factors[key] = Factor(key, tuple(rewordings(trait, rules, weaker=effects[cards[0]] > 0)))
            self._present[key] = None

    def first_moves(self) -> list[tuple[str, str]]:
        """Every value of a narrow range. Of a wide one, a few across it and the two beside the present value."""
        moves = []
        for key, factor in self._factors.items():
            values = list(factor.values)
            if self._is_wide(key):
                last, present = len(values) - 1, self._present[key]
                across = {values[round(last * place / (SPREAD - 1))] for place in range(SPREAD)}
                values = [v for v in values if v in across or (present is not None and abs(int(v) - present) == 1)]
            moves += [(key, value) for value in values]
        return moves

    def strides(self, key: str) -> list[int]:
        """Ever shorter steps that can reach each value between those that `first_moves` tried."""
        strides = [math.ceil((len(self._factors[key].values) - 1) / (SPREAD - 1) / 2) if self._is_wide(key) else 1]
        while strides[-1] > 1:
            strides.append(math.ceil(strides[-1] / 2))
        return strides

    def moves_near(self, proposal: Proposal, stride: int) -> list[tuple[str, str]]:
        moves = []
        for key in filter(self._is_wide, proposal.levels):
            values = self._factors[key].values
            place = values.index(proposal.levels[key])
            moves += [(key, values[near]) for near in (place - stride, place + stride) if 0 <= near < len(values)]
        return moves

    def after(self, held: Proposal, moves: Iterable[tuple[str, str]]) -> list[Proposal]:
        """A proposal for each move, unless it changes nothing or gives rules that cannot be played."""
        found: dict[Rules, Proposal] = {}
        for key, value in moves:
            levels = {**held.levels, key: value}
            try:
                rules = self.base.with_levels(levels)
            except InputError:
                continue
            if rules not in (held.rules, self.original.rules) and self._steps(key, value):
                steps = sum(self._steps(*level) - 1 for level in levels.items())
                found.setdefault(rules, Proposal(levels, rules, 1 + CHANGE_COST * len(levels) + STEP_COST * steps))
        return list(found.values())

    def _is_wide(self, key: str) -> bool:
        return self._factors[key].is_numeric and len(self._factors[key].values) > SPREAD

    def _steps(self, key: str, value: str) -> int:
        present = self._present[key]
        return abs(int(value) - present) if present is not None and self._factors[key].is_numeric else 1
