"""How would a good player play these rules? Tunes a bot, and measures the gain on fresh seeds."""

import math
from dataclasses import replace
from functools import partial

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.experiments.matches import win_rate
from evobalance.experiments.tuning import course_for, gated, graduate, snapshot_steps, take_course
from evobalance.running.job import fresh_seed
from evobalance.running.lab import Lab
from evobalance.running.record import Record
from evobalance.strategies.files import load_strategy
from evobalance.strategies.layout import MEANINGS
from evobalance.strategies.learning.schooling import GAMES_PER_STEP
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.writing import strategy_text

STRATEGY_FILE = "strategy.toml"

_CURVE_POINTS = 8
_LEAST_GAMES = 200  # of one measurement


def play(lab: Lab, rules: Rules, players: int, start: Strategy, against: Strategy | None) -> None:
    course = replace(course_for(start, [(rules, players)], lab.games, lab.seed), against=against)
    matrices = take_course(lab, start.name, start, course, _CURVE_POINTS).matrices
    matrices[-1] = gated(lab, start.name, start, course, matrices[-1])
    bots = [graduate("tuned", start, matrix, rules, players) for matrix in matrices]
    lab.write(STRATEGY_FILE, strategy_text(bots[-1]))
    lab.step("weights", lambda: bots[-1].weights, bots[-1].digest)

    standard = against or start
    few, many = (max(lab.games // share, _LEAST_GAMES) for share in (100, 20))
    others = [load_strategy(name, rules, players) for name in ("generalist", "random") if name != standard.name]
    points = dict(zip([0, *snapshot_steps(course.steps, _CURVE_POINTS)], [start, *bots], strict=True))
    with lab.progress.task("Measuring on fresh seeds", 2 * many + (len(points) + 2 * len(others)) * few) as advance:

        def measure(purpose: str, bot: Strategy, opponent: Strategy, games: int) -> list[float]:
            rate = win_rate(lab.pool, bot, opponent, rules, players, games, fresh_seed(lab.seed, purpose))
            advance(games)
            return rate

        def curve() -> list[list[float]]:
            return [[step * GAMES_PER_STEP, *measure("curve", bot, standard, few)] for step, bot in points.items()]

        def gain(opponent: Strategy, games: int) -> dict[str, object]:
            before, after = (measure("gain", bot, opponent, games) for bot in (start, bots[-1]))
            return {"opponent": opponent.name, "games": games, "before": before, "after": after}

        lab.step("curve", curve, bots[-1].digest)
        for opponent, games in [(standard, many), *((other, few) for other in others)]:
            lab.step(f"gain:{opponent.name}", partial(gain, opponent, games), bots[-1].digest)


def games_covered(record: Record) -> int:
    return max((term["games"] for name, term in record.steps.items() if name.startswith("tune:")), default=0)


def tables(record: Record, tolerance: float) -> dict[str, pd.DataFrame]:
    found = {}
    if "curve" in record.steps:
        found["learning"] = pd.DataFrame(
            record.steps["curve"], columns=["games", "win_rate", "win_rate_low", "win_rate_high"]
        )
    if gains := [_gain_row(**value) for name, value in record.steps.items() if name.startswith("gain:")]:
        found["gain"] = pd.DataFrame(gains).sort_values("games", ascending=False, kind="stable", ignore_index=True)
    if "weights" in record.steps:
        before = record.setup.strategies[0].weights
        rows = [
            {"weight": name, "meaning": MEANINGS.get(name, ""), "before": before.get(name, 0.0), "after": after}
            for name, after in record.steps["weights"].items()
        ]
        found["weights"] = pd.DataFrame(rows)
    return found


def _gain_row(opponent: str, games: int, before: list[float], after: list[float]) -> dict[str, object]:
    """The two measurements share their deals; taking them as independent only widens the interval."""
    change, reach = after[0] - before[0], math.hypot(before[2] - before[1], after[2] - after[1]) / 2
    row: dict[str, object] = {"opponent": opponent, "games": games}
    for name, values in (("before", before), ("after", after), ("change", [change, change - reach, change + reach])):
        row |= dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))
    return row
