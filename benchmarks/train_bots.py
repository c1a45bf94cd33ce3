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
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.decks import random_rules
from evobalance.strategies.training.schedules import TRAINED_PRESETS, TRAINED_SIZES
from evobalance.strategies.training.trainer import GAMES_PER_STEP, Parameters, Schedule, Table, blank_critic

ROOT = Path(__file__).parent.parent
MOST_TABLES = 600
RANDOM_SHARE = 0.5  # of the tables have random cards, and some of those house rules too
STYLE_SHARE = 0.04  # of the games are against a style, so that it also knows opponents who play quite unlike it


class Pupil(NamedTuple):
    style: str
    seed: int
    length: float  # of its courses


class Course(NamedTuple):
    """A stretch of training. Presets and table sizes stand with their odds."""

    table: str  # names the file; a later course may write it again
    after: str | None  # the table whose bot and critic it starts with
    presets: dict[str, int]
    sizes: dict[int, int]
    steps: int
    rate: float  # at the first step; it falls to nothing


PUPILS = {"expert": Pupil("generalist", 1, 1.0), "rival": Pupil("predator", 2, 0.55)}
_BOXED = {"publisher": 10, "time_to_fly": 7, "gift_cards": 3}
COURSES = [
    Course("default-4", None, {"default": 1}, {4: 18, 5: 1, 6: 1}, 10_000, 0.007),
    Course("default-4", "default-4", {"default": 1}, {4: 18, 5: 1, 6: 1}, 8000, 0.0035),
    Course("publisher-4", "default-4", _BOXED, {4: 8, 5: 1, 6: 1}, 2000, 0.005),
    Course("default-3", "default-4", {"default": 1}, {3: 1}, 500, 0.004),
    Course("publisher-3", "publisher-4", _BOXED, {3: 1}, 500, 0.004),
    Course("default-2", "default-3", {"default": 1}, {2: 1}, 700, 0.004),
    Course("publisher-2", "publisher-3", _BOXED, {2: 1}, 700, 0.004),
]
assert {preset for course in COURSES for preset in course.presets} == set(TRAINED_PRESETS)
assert {size for course in COURSES for size in course.sizes} == set(TRAINED_SIZES)


@cache
def gallery_abilities() -> set[Ability]:
    gallery = [load_rules(file) for file in ROOT.glob("examples/gallery/*.toml") if not file.stem.endswith("_cases")]
    return {ability for rules in gallery for trait in rules.traits for ability in trait.abilities}


def tables(course: Course, seed: int) -> list[Table]:
    """No card of the gallery is among them, so that it can show how new cards are played."""
    rng, plain, unseen = Random(seed), {name: load_rules(name) for name in course.presets}, gallery_abilities()
    found = []
    for _ in range(min(course.steps, MOST_TABLES)):
        preset, players = (rng.choices(list(odds), list(odds.values()))[0] for odds in (course.presets, course.sizes))
        is_random = rng.random() < RANDOM_SHARE
        found.append((random_rules(rng, preset, players, unseen) if is_random else plain[preset], players))
    return found


def train_course(runner: Runner, name: str, course: Course, earlier: dict[str, Parameters]) -> Parameters:
    pupil, number = PUPILS[name], COURSES.index(course)
    seed = 100 * runner.seed + number
    label = f"{name}, course {number + 1} of {len(COURSES)}"
    rules, players = load_rules(next(iter(course.presets))), next(iter(course.sizes))
    schedule = Schedule(
        tables(course, seed),
        round(course.steps * pupil.length),
        seed,
        rate=(course.rate, 0),
        critic_rate=(1.4 * course.rate, 0.0003),
        entropy_bonus=(0.0015 if course.after else 0.003, 0),
        weight_decay=0.03 if course.after else 0.07,
        partners=tuple(load_strategy(style, rules, players) for style in STYLES),
        partner_share=STYLE_SHARE,
    )
    if course.after:
        first = earlier[course.after]
    else:
        first = first_parameters(load_strategy(pupil.style, rules, players), schedule, blank_critic(seed))
    [((matrix,), critic)] = run_training(runner, label, [first], [schedule])
    return Parameters(matrix, critic)


def write_files(runner: Runner, name: str, course: Course, learnt: Parameters) -> None:
    rules, players = load_rules(next(iter(course.presets))), next(iter(course.sizes))
    sizes = f"{players} to {max(course.sizes)}" if len(course.sizes) > 1 else players
    bot = replace(
        Strategy.from_matrix(name, "Written by `make bots`.", learnt.matrix, rules),
        tuned_for=f"{sizes} players under {', '.join(course.presets)}, and random cards",
        tuned_table=" ".join(
            table_digest(load_rules(preset), size) for preset in course.presets for size in course.sizes
        ),
    )
    runner.write(f"{name}-{course.table}.toml", strategy_text(bot))
    if name == "expert":
        runner.write(f"value-{course.table}.toml", value_text(learnt.critic))


def train(runner: Runner, name: str) -> None:
    trained: dict[str, Parameters] = {}
    for course in COURSES:
        trained[course.table] = train_course(runner, name, course, trained)
    for course in {course.table: course for course in COURSES}.values():
        write_files(runner, name, course, trained[course.table])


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
        default_games=round(GAMES_PER_STEP * pupil.length * sum(course.steps for course in COURSES)),
        flags={},
    )
    for table in {course.table for course in COURSES}:
        for file in folder.glob(f"*-{table}.toml"):
            shutil.copy(file, ROOT / "strategies" / "tuned")


if __name__ == "__main__":
    main()
