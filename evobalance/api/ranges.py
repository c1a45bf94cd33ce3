"""Reads --vary and --allow: a key, and a list or a range of values."""

import re
from collections.abc import Iterable, Mapping, Sequence

from evobalance.api.command import value_text
from evobalance.api.inputs import listed
from evobalance.config.limits import MAX_NUMBER
from evobalance.config.names import card_name, normal, printable
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.changes.factors import Base, Factor
from evobalance.experiments.changes.proposals import Proposal, allowed_ladders

Ranges = Mapping[str, object] | Sequence[str]  # {"deck.swimming": [4, 6, 8]}, or ["deck.swimming=4..8"]

_RANGE = re.compile(r"([0-9]{1,9})\s*(?:\.{2,3}|…)\s*([0-9]{1,9})")
_COMMAS = re.compile(r",(?![^\[]*\])")  # but not those inside brackets


def as_typed(given: Mapping[str, object] | Sequence[str], *, pairs_are_ranges: bool = False) -> list[str]:
    """Each as KEY=VALUES, the way that a command line has it."""
    if not isinstance(given, Mapping):
        return [str(one) for one in listed(given)]
    return [f"{key}={_values_text(values, pairs_are_ranges)}" for key, values in given.items()]


def _values_text(values: object, pairs_are_ranges: bool) -> str:
    if isinstance(values, range) and values.step == 1:
        return f"{values.start}..{values.stop - 1}"
    if pairs_are_ranges and isinstance(values, tuple) and [type(end) for end in values] == [int, int]:
        return f"{values[0]}..{values[1]}"
    return ",".join(map(value_text, listed(values)))


def read_factors(typed: Iterable[str], option: str) -> list[Factor]:
    factors: dict[str, Factor] = {}
    for text in typed:
        key, _, rest = text.partition("=")
        where = f"{option} {printable(text)}"
        values = [value for part in _COMMAS.split(rest) if part.strip() for value in _values(part.strip(), where)]
        if not key.strip() or not values:
            raise InputError(f"{where}: must be KEY=V1,V2,... or KEY=LOW..HIGH, as traits.parasite.points=1..4.")
        factor = Factor(_canonical(key), tuple(dict.fromkeys(values)))
        if factor.key in factors:
            raise InputError(f"{option} names {factor.key} twice. Give all its values at once, with commas between.")
        factors[factor.key] = Factor(factor.key, tuple(sorted(factor.values, key=int))) if factor.is_numeric else factor
    return list(factors.values())


def check_allowed(base: Base, rules: Rules, factors: Sequence[Factor]) -> None:
    for factor in factors:
        for value in (factor.values[0], factor.values[-1]) if factor.is_numeric else factor.values:
            base.with_levels({factor.key: value})
    start = Proposal(rules, {})
    if factors and not any(start.after(ladder, 0, base) for ladder in allowed_ladders(rules, factors)):
        raise InputError("--allow leaves nothing to change: the rules have those values already. Widen a range.")


def _values(part: str, where: str) -> list[str]:
    if match := _RANGE.fullmatch(part):
        low, high = map(int, match.groups())
        if not low <= high <= MAX_NUMBER:
            raise InputError(f"{where}: a range runs upwards, from 0 to at most {MAX_NUMBER}.")
        return [str(value) for value in range(low, high + 1)]
    if ".." in part or re.fullmatch("[0-9]+ ?[-–:] ?[0-9]+", part):
        raise InputError(f"{where}: a range is two whole numbers from 0, as 1..4. List other values with commas.")
    return [str(int(part)) if re.fullmatch("[0-9]{1,9}", part) else part]


def _canonical(key: str) -> str:
    section, *rest = (normal(part.strip().strip("\"'")) for part in key.split("."))
    return ".".join([section, *(map(card_name, rest) if section == "deck" else rest)])
