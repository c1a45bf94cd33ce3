"""How would a good player play these rules? Tunes a bot, and measures the gain on fresh seeds."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.experiments.practice import as_strategy, first_parameters, gated, run_training, snapshot_steps, win_rate
from evobalance.running.runner import Runner
from evobalance.store.job import fresh_seed
from evobalance.store.saved import SavedResult
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.tuning.schedules import lesson_in, schedule_for
from evobalance.strategies.heuristic.tuning.trainer import GAMES_PER_STEP
from evobalance.strategies.strategy import OWN, Strategy

STRATEGY_FILE = "strategy.toml"

_CURVE_POINTS = 8
_LEAST_GAMES = 200  # of one measurement


def play(runner: Runner, rules: Rules, players: int, start: Strategy, against: Strategy | None) -> None:
    lesson = lesson_in(rules, players)._replace(is_general=True)
    schedule = replace(schedule_for(start, [(rules, players)], lesson, runner.games, runner.seed), against=against)
    [(matrices, _)] = run_training(runner, start.name, [first_parameters(start, schedule)], [schedule], _CURVE_POINTS)
    matrices[-1] = gated(runner, start.name, start, schedule, matrices[-1])
    bots = [as_strategy("tuned", start, matrix, rules, players) for matrix in matrices]
    runner.write(STRATEGY_FILE, strategy_text(bots[-1]))
    runner.step("weights", lambda: bots[-1].weights, bots[-1].digest)

    standard = against or start
    few, many = (max(runner.games // share, _LEAST_GAMES) for share in (100, 20))
    others = [load_strategy(name, rules, players) for name in ("generalist", "random") if name != standard.name]
    points = dict(zip([0, *snapshot_steps(schedule.steps, _CURVE_POINTS)], [start, *bots], strict=True))
    with runner.progress.task("Measuring on fresh seeds", 2 * many + (len(points) + 2 * len(others)) * few) as advance:

        def measure(purpose: str, bot: Strategy, opponent: Strategy, games: int) -> list[float]:
            rate = win_rate(runner.pool, bot, opponent, rules, players, games, fresh_seed(runner.seed, purpose))
            advance(games)
            return rate

        def curve() -> list[list[float]]:
            return [[step * GAMES_PER_STEP, *measure("curve", bot, standard, few)] for step, bot in points.items()]

        def gain(opponent: Strategy, games: int) -> dict[str, object]:
            before, after = (measure("gain", bot, opponent, games) for bot in (start, bots[-1]))
            return {"opponent": opponent.name, "games": games, "before": before, "after": after}

        runner.step("curve", curve, bots[-1].digest)
        for opponent, games in [(standard, many), *((other, few) for other in others)]:
            runner.step(f"gain:{opponent.name}", partial(gain, opponent, games), bots[-1].digest)


def games_covered(saved: SavedResult) -> int:
    return max((segment["games"] for name, segment in saved.steps.items() if name.startswith("tune:")), default=0)


def tables(saved: SavedResult, tolerance: float) -> dict[str, pd.DataFrame]:
    found = {}
    if "curve" in saved.steps:
        found["learning"] = pd.DataFrame(
            saved.steps["curve"], columns=["games", "win_rate", "win_rate_low", "win_rate_high"]
        )
    if gains := [_gain_row(**value) for name, value in saved.steps.items() if name.startswith("gain:")]:
        found["gain"] = pd.DataFrame(gains).sort_values("games", ascending=False, kind="stable", ignore_index=True)
    if "weights" in saved.steps:
        before, meanings = saved.setup.strategies[0].all_weights, _meanings(saved.steps["weights"])
        rows = [
            {"weight": name, "meaning": meanings.get(name, ""), "before": before.get(name, 0.0), "after": after}
            for name, after in saved.steps["weights"].items()
        ]
        found["weights"] = pd.DataFrame(rows)
    return found


def _meanings(weights: Iterable[str]) -> dict[str, str]:
    """Each stands alone, with its group's, since a sorted table parts it from its neighbours."""
    abouts = _spelled_out({name: group.about for name, group in POLICY.groups.items() if group.about})
    found = {name: f"{abouts[name.partition('.')[0]]}: {note}" for name, note in _spelled_out(POLICY.meanings).items()}
    for _, trait, group in (name.split(".") for name in weights if name.startswith(OWN)):
        found[f"{OWN}{trait}.{group}"] = f"{abouts[group].partition(',')[0]}: {trait} alone"
    return found


def _spelled_out(notes: dict[str, str]) -> dict[str, str]:
    """A note that starts with "the same" goes on from the one before it."""
    found, previous = {}, ""
    for name, note in notes.items():
        same = re.match("[Tt]he same,?", note)
        found[name] = previous = f"{previous},{note[same.end() :]}" if same else note
    return found


def _gain_row(opponent: str, games: int, before: list[float], after: list[float]) -> dict[str, object]:
    """The two measurements share their deals; taking them as independent only widens the interval."""
    change, reach = after[0] - before[0], math.hypot(before[2] - before[1], after[2] - after[1]) / 2
    row: dict[str, object] = {"opponent": opponent, "games": games}
    for name, values in (("before", before), ("after", after), ("change", [change, change - reach, change + reach])):
        row |= dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))
    return row
