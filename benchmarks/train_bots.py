"""Trains `expert` or `rival` for every table, into strategies/network/. After an interruption, repeat the command."""

import pickle
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
from threadpoolctl import threadpool_limits

from evobalance.config.rulesets.load import load_rules
from evobalance.store.atomic import write_whole
from evobalance.strategies.network.base import SHIPPED
from evobalance.strategies.network.weights import load_weights, save_weights
from evobalance.strategies.training.decks import random_rules
from evobalance.strategies.training.goals import rules_with_goals
from evobalance.strategies.training.lessons import Table, with_more_copies
from evobalance.strategies.training.trainer import BASE_GAMES, Schedule, Training, first_weights, weaned

SEEDS = {"expert": 100, "rival": 200}
# How often each table is drawn, by preset and number of players.
ODDS = {
    "default": {2: 18, 3: 18, 4: 92, 5: 8, 6: 6, 7: 1, 8: 1},
    "publisher": {2: 8, 3: 4, 4: 6, 5: 6, 6: 6},
    "time_to_fly": {2: 2, 3: 2, 4: 4, 5: 6, 6: 5},
    "gift_cards": {2: 3, 3: 2, 4: 3, 5: 3, 6: 3},
}
TABLES = 2000  # of a stage
NEW_COPIES = 24  # of its new cards together, at most, at a table for card text
STEPS_PER_CHECKPOINT = 50


class Stage(NamedTuple):
    schedule: Schedule
    card_share: float  # of the tables have random cards, and some of those house rules too
    goal_share: float  # have cards with a goal, which `classic` cannot teach


CLONING = Stage(Schedule(1500, 3, 28, 1, 0.015, 0.01, 0.01, weight_decay=0.01, is_taught=True), 0.25, 0.0)
SELF_PLAY = Stage(Schedule(1250, 8, 200, 2, 0.004, 0.001, 0.0025, damping=0.05), 0.22, 0.15)
CARD_TEXT = Stage(Schedule(2200, 8, 80, 3, 0.0025, 0.001, 0.003, is_for_text=True), 0.45, 0.12)


def tables_of(stage: Stage, seed: int, presets: Collection[str] = tuple(ODDS)) -> list[Table]:
    rng, plain = Random(seed), {preset: load_rules(preset) for preset in ODDS}
    odds = {(preset, players): share for preset in presets for players, share in ODDS[preset].items()}
    tables = []
    for preset, players in rng.choices(list(odds), list(odds.values()), k=min(TABLES, stage.schedule.steps)):
        lot = rng.random() - stage.goal_share
        draw = rules_with_goals if lot < 0 else random_rules if lot < stage.card_share else None
        rules = draw(rng, preset, players) if draw else plain[preset]
        new = rules.printed - plain[preset].printed if stage.schedule.is_for_text else ()
        if draw or preset not in BASE_GAMES or not stage.schedule.is_for_text:
            tables.append(with_more_copies((rules, players), new, NEW_COPIES))
    return tables


def with_steps(schedule: Schedule, steps: int) -> Schedule:
    """A short run takes smaller steps, as it has too little time to settle after large ones. But the rows of card
    text have far to go."""
    scale = min(steps / schedule.steps, 1) ** (-0.5 if schedule.is_for_text else 0.5)
    rates = {name: scale * getattr(schedule, name) for name in ("rate", "effect_rate", "critic_rate")}
    return replace(schedule, steps=steps, **rates)


def finish(training: Training, tables: list[Table], checkpoint: Path, jobs: int) -> None:
    steps = training.schedule.steps
    with ThreadPoolExecutor(jobs) as pool:
        while training.step < steps:
            training.take_step(tables, pool.map)
            if training.step % STEPS_PER_CHECKPOINT == 0 or training.step == steps:
                write_whole(checkpoint, pickle.dumps(training))
                click.echo(f"{checkpoint.stem}: {training.step} of {steps} steps, {time.process_time():.0f} CPU s")


@click.command(help=__doc__)
@click.argument("bot", type=click.Choice(list(SEEDS)))
@click.option("--go-on", type=click.IntRange(1, 97), metavar="N", help="Self-play from the shipped weights, on seed N.")
@click.option("--text", is_flag=True, help="Learn card text alone. The base game is played as before.")
@click.option("--preset", "presets", multiple=True, default=[*ODDS], type=click.Choice(ODDS), help="Only its tables.")
@click.option("--steps", type=click.IntRange(1), help="Of self-play.")
@click.option("--out", default=Path(__file__).parents[1] / "runs" / "bots", type=Path, help="For the checkpoints.")
@click.option("--jobs", default=2, help="Threads.")
def main(bot: str, go_on: int | None, text: bool, presets: list[str], steps: int | None, out: Path, jobs: int) -> None:
    threadpool_limits(1)  # the threads are ours
    out.mkdir(parents=True, exist_ok=True)
    weights = load_weights(SHIPPED[bot]) if go_on else first_weights(SEEDS[bot])
    last = CARD_TEXT if text else SELF_PLAY
    self_play = last._replace(schedule=with_steps(last.schedule, steps or last.schedule.steps))
    for stage in (self_play,) if go_on else (CLONING, self_play):
        schedule = replace(stage.schedule, seed=SEEDS[bot] + stage.schedule.seed + (go_on or 0))
        checkpoint = out / f"{bot}-{schedule.seed}-{schedule.steps}.pickle"
        training = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else Training(schedule, weights)
        if training.step < schedule.steps:
            finish(training, tables_of(stage, schedule.seed, presets), checkpoint, jobs)
        weights = weaned(training.weights) if schedule.is_taught else training.weights
    save_weights(SHIPPED[bot], weights)


if __name__ == "__main__":
    main()
