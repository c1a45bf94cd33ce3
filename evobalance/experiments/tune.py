"""How would a good player play these rules? Tunes a bot, and measures the gain on fresh seeds."""

import math
import re
from collections.abc import Iterable
from functools import partial

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.practice import (
    Practice,
    can_practise,
    graduate,
    lesson_in,
    run_practice,
    snapshot_steps,
    win_rate,
)
from evobalance.running.runner import Runner
from evobalance.store.job import fresh_seed
from evobalance.store.saved import SavedResult
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.heuristic.matrix import all_weights
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.rows import OWN
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.course import course_for

STRATEGY_FILE = "strategy.toml"

_CURVE_POINTS = 8
_LEAST_GAMES = 200  # of one measurement
_GATE_SHARE = 2  # the match after a tuning has its games divided by this
_GATE_REACH = 0.75  # the lead that wins it, as a share of the 95% interval's reach: luck gives that once in fourteen


def check_tunable(strategy: Strategy) -> None:
    if not can_practise(strategy):
        raise InputError(
            f'"{strategy.name}" has no weights to tune. Start from expert, rival, classic, a style or a .toml file.'
        )


def play(runner: Runner, rules: Rules, players: int, start: Strategy, against: Strategy | None) -> None:
    course = course_for(start, rules, lesson_in(rules, players)._replace(is_general=True), is_thorough=True)
    assert course
    practice = Practice(course, players, runner.games, against)
    [snapshots] = run_practice(runner, start.name, practice, [runner.seed], _CURVE_POINTS)
    bots = [graduate("tuned", course, offsets, (rules, players)) for offsets in snapshots]
    if start.is_tuned and not against:
        steady = graduate("tuned", course, course.own_part(snapshots[-1]), (rules, players))
        bots[-1] = bots[-1] if _beats(runner, bots[-1], steady, rules, players) else steady
    runner.write(STRATEGY_FILE, strategy_text(bots[-1]))
    if not start.base:
        runner.step("weights", lambda: bots[-1].weights, bots[-1].digest)

    standard = against or start
    few, many = (max(runner.games // share, _LEAST_GAMES) for share in (100, 20))
    others = [load_strategy(name, rules, players) for name in ("generalist", "random") if name != standard.name]
    points = dict(zip([0, *snapshot_steps(practice.steps, _CURVE_POINTS)], [start, *bots], strict=True))
    with runner.progress.task("Measuring on fresh seeds", 2 * many + (len(points) + 2 * len(others)) * few) as advance:

        def measure(purpose: str, bot: Strategy, opponent: Strategy, games: int) -> list[float]:
            rate = win_rate(runner.pool, bot, opponent, rules, players, games, fresh_seed(runner.seed, purpose))
            advance(games)
            return rate

        def curve() -> list[list[float]]:
            return [[step * practice.step_games, *measure("curve", bot, standard, few)] for step, bot in points.items()]

        def gain(opponent: Strategy, games: int) -> dict[str, object]:
            before, after = (measure("gain", bot, opponent, games) for bot in (start, bots[-1]))
            return {"opponent": opponent.name, "games": games, "before": before, "after": after}

        runner.step("curve", curve, bots[-1].digest)
        for opponent, games in [(standard, many), *((other, few) for other in others)]:
            runner.step(f"gain:{opponent.name}", partial(gain, opponent, games), bots[-1].digest)


def _beats(runner: Runner, bot: Strategy, steady: Strategy, rules: Rules, players: int) -> bool:
    """A bot that was good already keeps its shared weights, unless its tuned self beats it in a match.

    Steps that are only noise would hardly weaken it, but would change its habits, and so every number from its games.
    """
    games, seed = -(-runner.games // _GATE_SHARE), fresh_seed(runner.seed, "gate")

    def wins_match() -> bool:
        with runner.progress.task("Testing the tuned bot", games) as advance:
            rate, low, high = win_rate(runner.pool, bot, steady, rules, players, games, seed, seats=players // 2)
            advance(games)
        return rate - _GATE_REACH * (high - low) / 2 > 100 / players

    return bool(runner.step("gate", wins_match, [steady.digest, bot.digest, games], work=games))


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
        before, meanings = all_weights(saved.setup.strategies[0]), _meanings(saved.steps["weights"])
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
