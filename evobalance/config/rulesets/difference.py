"""How two rule sets differ, key by key."""

from dataclasses import dataclass, replace
from typing import Any

from evobalance.config.card_text.keys import SPOKEN_KEYS
from evobalance.config.card_text.trait_text import names_of, text_of
from evobalance.config.names import default_label
from evobalance.config.rules import Rules, Trait
from evobalance.config.rulesets.document import rules_document, trait_in_words, trait_keys
from evobalance.config.rulesets.load import load_preset, presets_within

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
        found += _trait_differences(name, old_traits.get(name), new_traits.get(name), old, new)
    return [difference for difference in found if difference.old != difference.new]


def _trait_differences(name: str, old: Trait | None, new: Trait | None, *rules: Rules) -> list[Difference]:
    if old is None or new is None:
        return [Difference(f"traits.{name}", _summary(old, rules[0]), _summary(new, rules[1]))]
    # Points that merely follow extra_food are in neither side's keys.
    keys = trait_keys(old, names_of(rules[0])) | trait_keys(new, names_of(rules[1]))
    found = []
    if keys.pop("text", None):
        keys = {key: value for key, value in keys.items() if key not in SPOKEN_KEYS}
        found.append(Difference(f"traits.{name}.text", *map(_wording, (old, new), rules)))
    return found + [
        Difference(f"traits.{name}.{key}", _text(getattr(old, key)), _text(getattr(new, key))) for key in keys
    ]


def _wording(trait: Trait, rules: Rules) -> str:
    """With the usual labels, so that a new label for another trait is no difference here."""
    return text_of(
        trait, replace(rules, traits=tuple(replace(one, label=default_label(one.name)) for one in rules.traits))
    )


def _summary(trait: Trait | None, rules: Rules) -> str:
    if trait is None:
        return ABSENT
    keys = trait_in_words(trait, rules) if trait.abilities else trait_keys(trait, names_of(rules))
    return "; ".join(f"{key} = {_text(value)}" for key, value in (keys | {"points": trait.points}).items())


def _text(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or ABSENT
    if isinstance(value, dict):
        return ", ".join(f"{number} with {players} players" for players, number in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return ABSENT if value is None else str(value)


def nearest_preset(rules: Rules) -> str:
    return min(presets_within(rules), key=lambda preset: len(differences(load_preset(preset), rules)))
