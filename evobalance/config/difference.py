"""How two rule sets differ, key by key."""

from dataclasses import dataclass
from typing import Any

from evobalance.config.document import rules_document, trait_keys
from evobalance.config.rules import Rules, Trait

ABSENT = "none"


@dataclass(frozen=True)
class Difference:
    """The key is a dotted path, as `--set` takes it. A trait that only one side has is one difference."""

    key: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.key}: {self.old} → {self.new}"


def differences(old: Rules, new: Rules) -> list[Difference]:
    before, after = rules_document(old), rules_document(new)
    found = []
    for section, absent in {"switches": False, "game": None, "food": None, "deck": 0}.items():
        for key in before[section] | after[section]:
            values = (_text(side[section].get(key, absent)) for side in (before, after))
            found.append(Difference(f"{section}.{key}", *values))
    old_traits, new_traits = ({trait.name: trait for trait in rules.traits} for rules in (old, new))
    for name in sorted(old_traits | new_traits):
        found += _trait_differences(name, old_traits.get(name), new_traits.get(name))
    return [difference for difference in found if difference.old != difference.new]


def _trait_differences(name: str, old: Trait | None, new: Trait | None) -> list[Difference]:
    if old is None or new is None:
        return [Difference(f"traits.{name}", _summary(old), _summary(new))]
    # Points that merely follow extra_food are in neither side's keys.
    keys = trait_keys(old) | trait_keys(new)
    return [Difference(f"traits.{name}.{key}", _text(getattr(old, key)), _text(getattr(new, key))) for key in keys]


def _summary(trait: Trait | None) -> str:
    if trait is None:
        return ABSENT
    keys = trait_keys(trait) | {"points": trait.points}
    return "; ".join(f"{key} = {_text(value)}" for key, value in keys.items())


def _text(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or ABSENT
    if isinstance(value, dict):
        return ", ".join(f"{number} with {players} players" for players, number in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return ABSENT if value is None else str(value)
