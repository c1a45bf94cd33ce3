"""The tables that `compare`, `sweep` and `rebalance` have in common."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from evobalance.config.difference import differences
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.changes.touched import touched_cards, touched_traits
from evobalance.experiments.changes.trial import FIRST, FRESH, NOISE, TUNING
from evobalance.running.record import Arm, Record, Setup, how_to_resume
from evobalance.stats.changes import Row, Side, change_rows, side, tuning_noise
from evobalance.stats.tables import frame

Tables = dict[str, pd.DataFrame]

CHOSEN = "chosen"  # the step that holds the label of the variant that did best at first
_FOR_EACH_VARIANT = ("cards", "traits", "seats", "timing")


def variants_of(setup: Setup) -> dict[str, Rules]:
    return dict(list(setup.rules.items())[1:])


class Stage:
    """The arms of one stage."""

    def __init__(self, name: str, arms: Mapping[str, Arm], baseline: Rules, tolerance: float) -> None:
        self.name = name
        arms = {key: arm for key, arm in arms.items() if key.startswith(f"{name}-")}
        sides = {key: side(arm.setting, arm.sums, tolerance) for key, arm in arms.items()}
        self._tuned_again = sides.pop(f"{name}-{NOISE}", None)
        self._baseline = baseline
        self.sides: dict[Rules, Side] = {arms[key].job.rules: one for key, one in sides.items()}

    def has(self, rules: Rules) -> bool:
        return self._baseline in self.sides and rules in self.sides

    @cached_property
    def noise(self) -> dict[str, float]:
        return tuning_noise(self.sides[self._baseline], self._tuned_again) if self._tuned_again else {}

    def rows(self, label: str, rules: Rules, aim: str, noise: Mapping[str, float] | None = None) -> list[Row]:
        old, new, variants = self.sides[self._baseline], self.sides[rules], max(len(self.sides) - 1, 1)
        rows = change_rows(old, new, self.noise if noise is None else noise, aim, variants)
        return [{"variant": label, **row} for row in rows]


def contrast_tables(
    record: Record, variants: Mapping[str, Rules], tolerance: float, *, aim: str = "imbalance", together: bool = False
) -> Tables:
    """The chosen variant has only its figures from fresh seeds. `together`: all variants are about the same cards."""
    baseline = record.setup.baseline
    first, fresh = (Stage(name, record.arms, baseline, tolerance) for name in (FIRST, FRESH))
    stages = {label: fresh if label == record.steps.get(CHOSEN) else first for label in variants}
    stages = {label: stage for label, stage in stages.items() if stage.has(variants[label])}
    if not stages or baseline not in first.sides:
        raise InputError(
            f"{record.folder} is unfinished, and no changed rules have been measured yet. "
            + how_to_resume(record.folder, record.manifest)
        )
    rows = []
    for label, stage in stages.items():
        about = list(variants.values()) if together else [variants[label]]
        cards, traits = touched_cards(baseline, about), touched_traits(baseline, about)
        for row in stage.rows(label, variants[label], aim):
            kind, _, name = row["metric"].partition(":")
            rows.append(row | {"touched": name in (cards if kind == "draw_effect" else traits), "seeds": stage.name})
    sides = {next(iter(record.setup.rules)): first.sides[baseline]}
    sides |= {label: stage.sides[variants[label]] for label, stage in stages.items()}
    return {
        "changes": as_frame(rows),
        "differences": _differences(baseline, variants),
        **{name: _stacked(sides, name) for name in _FOR_EACH_VARIANT},
    }


def as_frame(rows: list[Row]) -> pd.DataFrame:
    return frame({column: [row[column] for row in rows] for column in rows[0]})


def _differences(baseline: Rules, variants: Mapping[str, Rules]) -> pd.DataFrame:
    rows = [(label, d.key, d.old, d.new) for label, rules in variants.items() for d in differences(baseline, rules)]
    return pd.DataFrame(rows, columns=["variant", "key", "old", "new"])


def _stacked(sides: Mapping[str, Side], table: str) -> pd.DataFrame:
    stacked = pd.concat({label: one.tables[table] for label, one in sides.items()}, names=["variant", None])
    text = {column: "" for column in ("verdict", "reason") if column in stacked}  # an arm with no bars has neither
    return stacked.fillna(text).reset_index(level="variant").reset_index(drop=True)


def contrast_details(record: Record, variants: Mapping[str, Rules]) -> dict[str, Any]:
    tuning = record.steps[TUNING]
    return {
        "baseline": next(iter(record.setup.rules)),
        "variants": dict(variants),
        "chosen": record.steps.get(CHOSEN, ""),
        "arm_games": max(arm.games for name, arm in record.arms.items() if name.startswith(f"{FIRST}-")),
        "no_tune": record.setup.settings["no_tune"],
        "tuning_games": tuning["games"],
        "tuned": tuning["bots"],
        "untuned": list({bot.name: None for bot in record.setup.strategies if bot.name not in tuning["bots"]}),
    }
