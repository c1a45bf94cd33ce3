"""What differs between two rule sets, and whether it is more than the luck of the games and of tuning."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from evobalance.stats.changes.compared import Measure, Tunings, change, measures
from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, RISK, critical_value, shared_risk
from evobalance.stats.inference.verdicts import UNCLEAR
from evobalance.stats.tables.cards import cards_table
from evobalance.stats.tables.game import METRICS
from evobalance.stats.tables.pairs import pairs_table
from evobalance.stats.tables.rounds import timing_table
from evobalance.stats.tables.run import frame
from evobalance.stats.tables.seats import seats_table
from evobalance.stats.tables.traits import meetings_table, traits_table

HIGHER, LOWER, SAME = "higher", "lower", "same"
CARD, TRAIT = "draw_effect", "excess_worth"  # what each is judged on
JUDGED = (f"{CARD}:", f"{TRAIT}:")
_DRIFT_FACTOR = 2

Row = dict[str, Any]


@dataclass(frozen=True)
class Side:
    """One rule set at one table size."""

    measures: dict[str, Measure]
    tables: dict[str, pd.DataFrame]
    subjects: dict[str, Mapping[Any, Any]]  # for each metric of a card or a trait, its row of those tables


class Question(NamedTuple):
    """What was asked before the games were played."""

    aim: str  # a metric of the game
    cards: Collection[str] = ()
    comparisons: int = 1  # variants times table sizes


def side(played: Tunings, tolerance: float) -> Side:
    setting, (sums, left_out) = played.setting, played.pooled
    found = measures(setting, sums, left_out)
    tables = {
        "cards": frame(cards_table(setting, sums, tolerance, left_out)),
        "traits": frame(traits_table(setting, sums, tolerance, left_out)),
        "seats": frame(seats_table(setting, sums, tolerance, left_out)),
        "meetings": frame(meetings_table(setting, sums)),
        "pairs": frame(pairs_table(setting, sums)),
        "timing": frame(timing_table(sums, left_out)),
    }
    cards = {row["card"]: row for row in tables["cards"].to_dict("records")}
    traits = {row["trait"]: row for row in tables["traits"].to_dict("records")}
    subjects: dict[str, Mapping[Any, Any]] = {}
    for metric in found:
        kind, _, name = metric.partition(":")
        if name:
            subjects[metric] = (cards if kind == CARD else traits)[name]
    return Side(found, tables, subjects)


def change_rows(old: Side, new: Side, question: Question, drifts: Mapping[str, float]) -> list[Row]:
    """A row for each metric of either side. A change is judged on an interval that holds for all of them at once.

    `drifts` are how far tuning alone moved each metric, if that was measured apart. A change must also be twice that.
    """
    changes = {name: change(one, old.measures[name]) for name, one in new.measures.items() if name in old.measures}
    tests = _tests(list(changes), question)
    rows = []
    for metric in old.measures | new.measures:
        before, after = old.subjects.get(metric, {}), new.subjects.get(metric, {})
        drift = drifts.get(metric, math.nan)
        rows.append(
            {
                "metric": metric,
                **_columns("baseline", old.measures.get(metric)),
                **_columns("value", new.measures.get(metric)),
                **_columns("change", changes.get(metric)),
                "tuning_noise": drift if drifts else _spread(old.measures.get(metric)),
                **_direction(changes.get(metric), tests.get(metric, 1), drift),
                "baseline_verdict": before.get("verdict", ""),
                **_judged_interval("baseline_", metric, before),
                "baseline_reason": before.get("reason", ""),
                "verdict": after.get("verdict", ""),
                **_judged_interval("", metric, after),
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


def _tests(metrics: Sequence[str], question: Question) -> dict[str, int]:
    """The comparisons share the risk equally. So, within each, do the aim, the cards asked about and all the rest."""
    asked = {f"{CARD}:{card}": CARD for card in question.cards} | {question.aim: question.aim}
    distinct = [metric for metric in metrics if metric != "imbalance_squared"]
    families = [asked.get(metric, "") for metric in distinct]
    shares = shared_risk(families) * question.comparisons
    tests = dict(zip(distinct, shares.tolist(), strict=True))
    return tests | {"imbalance_squared": tests["imbalance"]}


def _direction(moved: Measure | None, tests: int, drift: float) -> Row:
    verdict, low, high = "" if moved is None else UNCLEAR, math.nan, math.nan
    if moved and moved.games >= FEWEST_TO_TRUST and not math.isnan(moved.error):
        reach = float(critical_value(moved.degrees_of_freedom, RISK / tests)) * moved.error
        if moved.value == reach == 0:
            verdict = SAME
        else:
            reach = float(np.fmax(reach, _DRIFT_FACTOR * drift))
        low, high = moved.value - reach, moved.value + reach
        verdict = HIGHER if low > 0 else LOWER if high < 0 else verdict
    return {"change_verdict": verdict, "change_verdict_low": low, "change_verdict_high": high}


def _spread(found: Measure | None) -> float:
    """The standard deviation of the number from one tuning's games to another's."""
    influences = found.tuning_influences if found else ()
    return float(len(influences) * np.std(influences, ddof=1)) if len(influences) else math.nan


def _columns(name: str, found: Measure | None) -> Row:
    numbers = (found.value, found.low, found.high) if found else (math.nan,) * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


def _judged_interval(prefix: str, metric: str, subject: Mapping[Any, Any]) -> Row:
    judged = subject if metric.startswith(JUDGED) else {}
    return {prefix + name: judged.get(name, math.nan) for name in ("verdict_low", "verdict_high")}


def _description(metric: str, subject: Mapping[Any, Any]) -> Row:
    if subject:
        return {"label": subject["label"], "unit": "pp"}
    if metric == "imbalance_squared":
        return {"label": "Squared imbalance", "unit": "pp squared"}
    return {"label": METRICS[metric].label, "unit": METRICS[metric].unit}
