"""The published game that a rule set starts from: what its designer owns, and what its players know."""

from pathlib import Path

import tomli_w

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_as_if_saved, load_preset, presets_within


def box_of(rules: Rules) -> Rules:
    """The publisher's rules, with each expansion that has cards in this deck."""
    base = load_preset("publisher").printed
    expansions = [name for name in presets_within(rules) if (load_preset(name).printed - base) & rules.printed]
    return load_as_if_saved(tomli_w.dumps({"extends": ["publisher", *expansions]}), Path("box.toml"))
