"""What differs between two arms, and whether it is more than luck and more than tuning noise."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from evobalance.stats.buckets import BUCKETS
from evobalance.stats.estimate import FEWEST_TO_TRUST, RISK, critical_value
from evobalance.stats.game import METRICS
from evobalance.stats.measures import Measure, change, measures
from evobalance.stats.setting import Setting, Sums
from evobalance.stats.tables import run_tables
from evobalance.stats.verdicts import UNCLEAR

HIGHER, LOWER, SAME = "higher", "lower", "same"
NOISE_FACTOR = 2  # a change under this many times the tuning noise is unclear
JUDGED = ("draw_effect:", "excess_worth:")

Row = dict[str, Any]


@dataclass(frozen=True)
class Side:
    """One side of a comparison."""

    measures: dict[str, Measure]
    tables: dict[str, pd.DataFrame]
    subjects: dict[str, Mapping[Any, Any]]  # for each metric of a card or a trait, its row of those tables


def side(setting: Setting, sums: Sums, tolerance: float) -> Side:
    found, tables = measures(setting, sums), run_tables(setting, sums, tolerance)
    cards = {row["card"]: row for row in tables["cards"].to_dict("records")}
    traits = {row["trait"]: row for row in tables["traits"].to_dict("records")}
    subjects: dict[str, Mapping[Any, Any]] = {}
    for metric in found:
        kind, _, name = metric.partition(":")
        if name:
            subjects[metric] = (cards if kind == "draw_effect" else traits)[name]
    return Side(found, tables, subjects)


def tuning_noise(baseline: Side, tuned_again: Side) -> dict[str, float]:
    return {name: abs(one.value - baseline.measures[name].value) for name, one in tuned_again.measures.items()}


def change_rows(old: Side, new: Side, noise: Mapping[str, float], aim: str, variants: int = 1) -> list[Row]:
    """A row for each metric of either side.

    A change is judged on an interval that holds for all metrics at once. The `aim` was named beforehand, so its own
    need only hold for all `variants`.
    """
    changes = {name: change(one, old.measures[name]) for name, one in new.measures.items() if name in old.measures}
    rows = []
    for metric in old.measures | new.measures:
        before, after = old.subjects.get(metric, {}), new.subjects.get(metric, {})
        judged = after if metric.startswith(JUDGED) else {}
        moved, limit = changes.get(metric), noise.get(metric, math.nan)
        tests = variants if metric.removesuffix("_squared") == aim else max(len(changes), variants)
        rows.append(
            {
                "metric": metric,
                **_columns("baseline", old.measures.get(metric)),
                **_columns("value", new.measures.get(metric)),
                **_columns("change", moved),
                "tuning_noise": limit,
                "change_verdict": _direction(moved, limit, tests) if moved else "",
                "baseline_verdict": before.get("verdict", ""),
                "verdict": after.get("verdict", ""),
                **{name: judged.get(name, math.nan) for name in ("verdict_low", "verdict_high")},
                "more_games": after.get("more_games", math.nan),
                "reason": after.get("reason", ""),
                **_description(metric, after or before),
            }
        )
    return rows


def widest_change(old: Mapping[str, Measure], new: Mapping[str, Measure]) -> float:
    """The pp either side of the widest interval of a change in what is judged."""
    changes = [change(new[name], old[name]) for name in old.keys() & new.keys() if name.startswith(JUDGED)]
    return max(((one.high - one.low) / 2 for one in changes if math.isfinite(one.error)), default=0.0)


def _direction(moved: Measure, noise: float, rows: int) -> str:
    if moved.games < FEWEST_TO_TRUST or math.isnan(moved.error):
        return UNCLEAR
    if moved.value == 0 and moved.error == 0:
        return SAME
    reach = float(critical_value(min(moved.games, BUCKETS) - 1, RISK / rows)) * moved.error
    if abs(moved.value) <= reach or abs(moved.value) < NOISE_FACTOR * noise:
        return UNCLEAR
    return HIGHER if moved.value > 0 else LOWER


def _columns(name: str, found: Measure | None) -> Row:
    numbers = (found.value, found.low, found.high) if found else (math.nan,) * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


def _description(metric: str, subject: Mapping[Any, Any]) -> Row:
    if subject:
        return {"label": subject["label"], "unit": "pp"}
    if metric == "imbalance_squared":
        return {"label": "Squared imbalance", "unit": "pp squared"}
    return {"label": METRICS[metric].label, "unit": METRICS[metric].unit}
