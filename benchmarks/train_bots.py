"""Trains the shipped bots and value networks from nothing: `make bots`, or `train_bots.py expert` for one bot.

A bot begins as a style, with a blank critic, and learns its first table by playing itself. Each of its other files goes
on from an earlier one. The work is kept under runs/bots, and survives an interruption.
"""

import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from evobalance.api.experiment import run_experiment
from evobalance.config.card_text.ability import Ability
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.practice import first_parameters, run_training
from evobalance.running.runner import Runner
from evobalance.store.saved import Setup
from evobalance.strategies.files.built_in import STYLES, value_text
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.heuristic.tuning.schedules import TRAINED_PRESETS, TRAINED_SIZES
from evobalance.strategies.heuristic.tuning.trainer import GAMES_PER_STEP, Parameters, Schedule, Table, blank_critic
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.decks import random_rules

ROOT = Path(__file__).parent.parent
MOST_TABLES = 600
RANDOM_SHARE = 0.5  # of the tables have random cards, and some of those house rules too
STYLE_SHARE = 0.04  # of the games are against a style, so that it also knows opponents who play quite unlike it


class Pupil(NamedTuple):
    style: str
    seed: int
    length: float  # of its stages


class Stage(NamedTuple):
    """A stretch of training. Presets and table sizes stand with their odds."""

    table: str  # names the file; a later stage may write it again
    after: str | None  # the table whose bot and critic it starts with
    presets: dict[str, int]
    sizes: dict[int, int]
    steps: int
    rate: float  # at the first step; it falls to nothing


PUPILS = {"expert": Pupil("generalist", 1, 1.0), "rival": Pupil("predator", 2, 0.55)}
_BOXED = {"publisher": 10, "time_to_fly": 7, "gift_cards": 3}
STAGES = [
    Stage("default-4", None, {"default": 1}, {4: 18, 5: 1, 6: 1}, 10_000, 0.007),
    Stage("default-4", "default-4", {"default": 1}, {4: 18, 5: 1, 6: 1}, 8000, 0.0035),
    Stage("publisher-4", "default-4", _BOXED, {4: 8, 5: 1, 6: 1}, 2000, 0.005),
    Stage("default-3", "default-4", {"default": 1}, {3: 1}, 500, 0.004),
    Stage("publisher-3", "publisher-4", _BOXED, {3: 1}, 500, 0.004),
    Stage("default-2", "default-3", {"default": 1}, {2: 1}, 700, 0.004),
    Stage("publisher-2", "publisher-3", _BOXED, {2: 1}, 700, 0.004),
]
assert {preset for stage in STAGES for preset in stage.presets} == set(TRAINED_PRESETS)
assert {size for stage in STAGES for size in stage.sizes} == set(TRAINED_SIZES)


@cache
def gallery_abilities() -> set[Ability]:
    gallery = [load_rules(file) for file in ROOT.glob("examples/gallery/*.toml") if not file.stem.endswith("_cases")]
    return {ability for rules in gallery for trait in rules.traits for ability in trait.abilities}


def tables(stage: Stage, seed: int) -> list[Table]:
    """No card of the gallery is among them, so that it can show how new cards are played."""
    rng, plain, unseen = Random(seed), {name: load_rules(name) for name in stage.presets}, gallery_abilities()
    found = []
    for _ in range(min(stage.steps, MOST_TABLES)):
        preset, players = (rng.choices(list(odds), list(odds.values()))[0] for odds in (stage.presets, stage.sizes))
        is_random = rng.random() < RANDOM_SHARE
        found.append((random_rules(rng, preset, players, unseen) if is_random else plain[preset], players))
    return found


def train_stage(runner: Runner, name: str, stage: Stage, earlier: dict[str, Parameters]) -> Parameters:
    pupil, number = PUPILS[name], STAGES.index(stage)
    seed = 100 * runner.seed + number
    label = f"{name}, stage {number + 1} of {len(STAGES)}"
    rules, players = load_rules(next(iter(stage.presets))), next(iter(stage.sizes))
    schedule = Schedule(
        tables(stage, seed),
        round(stage.steps * pupil.length),
        seed,
        rate=(stage.rate, 0),
        critic_rate=(1.4 * stage.rate, 0.0003),
        entropy_bonus=(0.0015 if stage.after else 0.003, 0),
        weight_decay=0.03 if stage.after else 0.07,
        partners=tuple(load_strategy(style, rules, players) for style in STYLES),
        partner_share=STYLE_SHARE,
    )
    if stage.after:
        first = earlier[stage.after]
    else:
        first = first_parameters(load_strategy(pupil.style, rules, players), schedule, blank_critic(seed))
    [((matrix,), critic)] = run_training(runner, label, [first], [schedule])
    return Parameters(matrix, critic)


def write_files(runner: Runner, name: str, stage: Stage, learnt: Parameters) -> None:
    rules, players = load_rules(next(iter(stage.presets))), next(iter(stage.sizes))
    sizes = f"{players} to {max(stage.sizes)}" if len(stage.sizes) > 1 else players
    bot = replace(
        Strategy.from_matrix(name, "Written by `make bots`.", learnt.matrix, rules),
        tuned_for=f"{sizes} players under {', '.join(stage.presets)}, and random cards",
        tuned_table=" ".join(
            table_digest(load_rules(preset), size) for preset in stage.presets for size in stage.sizes
        ),
    )
    runner.write(f"{name}-{stage.table}.toml", strategy_text(bot))
    if name == "expert":
        runner.write(f"value-{stage.table}.toml", value_text(learnt.critic))


def train(runner: Runner, name: str) -> None:
    trained: dict[str, Parameters] = {}
    for stage in STAGES:
        trained[stage.table] = train_stage(runner, name, stage, trained)
    for stage in {stage.table: stage for stage in STAGES}.values():
        write_files(runner, name, stage, trained[stage.table])


@click.command()
@click.argument("name", type=click.Choice(list(PUPILS)))
@click.option("--out", default=ROOT / "runs" / "bots", type=Path, help="Where the work is kept.")
@click.option("--jobs", type=int, help="Threads.")
def main(name: str, out: Path, jobs: int | None) -> None:
    rules, pupil, folder = load_rules("default"), PUPILS[name], out / name
    run_experiment(
        Setup("tune", {"default": rules}, (4,), (load_strategy(pupil.style, rules, 4),)),
        lambda runner: train(runner, name),
        {"out": folder, "resume": True, "no_report": True, "seed": pupil.seed, "jobs": jobs},
        default_games=round(GAMES_PER_STEP * pupil.length * sum(stage.steps for stage in STAGES)),
        flags={},
    )
    for table in {stage.table for stage in STAGES}:
        for file in folder.glob(f"*-{table}.toml"):
            shutil.copy(file, ROOT / "strategies" / "tuned")


if __name__ == "__main__":
    main()
