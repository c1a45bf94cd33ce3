"""Trains the shipped bots and value networks: `make bots`, or `train_bots.py expert game` for one stage of one bot.

In the stage `game`, `expert` starts from `classic`, and `rival` from the first release's rival. Each has a critic of
its own, which starts from nothing. The stage `text` goes on from the files that this wrote, with far more random cards,
and with large steps for the weights of card text. The work is kept under runs/bots, and survives an interruption.
"""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from evobalance.api.experiment import run_experiment
from evobalance.config.load import load_rules
from evobalance.experiments.tuning import first_parameters, run_training
from evobalance.running.runner import Runner
from evobalance.running.saved import Setup
from evobalance.strategies.files.built_in import value_network, value_text
from evobalance.strategies.files.loading import as_in_format_1, load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.network.matrix import Matrix
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.decks import random_rules
from evobalance.strategies.training.schedules import TRAINED_PRESETS, TRAINED_SIZES
from evobalance.strategies.training.trainer import GAMES_PER_STEP, Parameters, Schedule, Table, blank_critic

ROOT = Path(__file__).parent.parent
SEEDS = {"expert": 1, "rival": 2}
MOST_TABLES = 600
CRITIC_STEPS = 200, 50  # for which only the critic learns: from nothing, and as it comes to each other file


class Course(NamedTuple):
    """The training of one file. Presets and table sizes stand with their odds."""

    presets: dict[str, int]
    sizes: dict[int, int]
    steps: dict[str, int]  # by stage


_BOXED = {"publisher": 10, "time_to_fly": 7, "gift_cards": 3}
_SHORT = {"game": 150, "text": 250}
COURSES = {
    "default-4": Course({"default": 1}, {4: 18, 5: 1, 6: 1}, {"game": 3500, "text": 1600}),
    "publisher-4": Course(_BOXED, {4: 8, 5: 1, 6: 1}, {"game": 1200, "text": 600}),
    "default-3": Course({"default": 1}, {3: 1}, _SHORT),
    "publisher-3": Course(_BOXED, {3: 1}, _SHORT),
    "default-2": Course({"default": 1}, {2: 1}, _SHORT),
    "publisher-2": Course(_BOXED, {2: 1}, _SHORT),
}
assert {preset for course in COURSES.values() for preset in course.presets} == set(TRAINED_PRESETS)
assert {size for course in COURSES.values() for size in course.sizes} == set(TRAINED_SIZES)

RANDOM_SHARES = {"game": 0.45, "text": 0.65}  # of the tables have random cards, and some of those house rules too
RATES = {
    "game": {"rate": (0.002, 0.00005), "critic_rate": (0.004, 0.0005), "entropy_bonus": (0.001, 0.0002)},
    "text": {"rate": (0.001, 0), "critic_rate": (0.002, 0.0003), "entropy_bonus": (0.0005, 0), "text_rate": (0.007, 0)},
}


def tables(course: Course, stage: str, seed: int) -> list[Table]:
    """No card of the gallery is among them, so that it can show how new cards are played."""
    rng, plain = Random(seed), {name: load_rules(name) for name in course.presets}
    gallery = [load_rules(file) for file in ROOT.glob("examples/gallery/*.toml") if not file.stem.endswith("_cases")]
    unseen = {ability for rules in gallery for trait in rules.traits for ability in trait.abilities}
    found = []
    for _ in range(min(course.steps[stage], MOST_TABLES)):
        preset, players = (rng.choices(list(odds), list(odds.values()))[0] for odds in (course.presets, course.sizes))
        is_random = rng.random() < RANDOM_SHARES[stage]
        found.append((random_rules(rng, preset, players, unseen) if is_random else plain[preset], players))
    return found


def with_a_critic(runner: Runner, label: str, start: Strategy, schedule: Schedule, critic: Matrix | None) -> Parameters:
    """It first watches the bot play. `critic` is that of the file before."""
    first = first_parameters(start, schedule, blank_critic(schedule.seed) if critic is None else critic)
    steps, rate = (CRITIC_STEPS[0], 0.015) if critic is None else (CRITIC_STEPS[1], 0.006)
    watching = replace(
        schedule, steps=steps, seed=schedule.seed + 50, rate=(0, 0), critic_rate=(rate, 0.004), critic_share=0.6
    )
    return Parameters(first.matrix, run_training(runner, f"the critic of {label}", [first], [watching])[0].critic)


def train_file(runner: Runner, name: str, stage: str, table: str, critic: Matrix | None) -> Matrix:
    """Returns the critic."""
    course, label = COURSES[table], f"{name}-{table}"
    seed = 100 * runner.seed + 10 * list(RATES).index(stage) + list(COURSES).index(table)
    rules, players = load_rules(next(iter(course.presets))), next(iter(course.sizes))
    schedule = Schedule(tables(course, stage, seed), course.steps[stage], seed, **RATES[stage])
    if stage == "game":
        first = with_a_critic(runner, label, as_in_format_1(name, rules, players), schedule, critic)
    else:
        first = first_parameters(load_strategy(name, rules, players), schedule, value_network(rules, players))
    [((matrix,), critic)] = run_training(runner, label, [first], [schedule])

    sizes = f"{players} to {max(course.sizes)}" if len(course.sizes) > 1 else players
    bot = replace(
        Strategy.from_matrix(name, "Written by `make bots`.", matrix, rules),
        tuned_for=f"{sizes} players under {', '.join(course.presets)}, and random cards",
        tuned_table=" ".join(
            table_digest(load_rules(preset), size) for preset in course.presets for size in course.sizes
        ),
    )
    runner.write(f"{label}.toml", strategy_text(bot))
    if name == "expert":
        runner.write(f"value-{table}.toml", value_text(critic))
    return critic


def train(runner: Runner, name: str, stage: str) -> None:
    critic = None
    for table in COURSES:
        critic = train_file(runner, name, stage, table, critic)


@click.command()
@click.argument("name", type=click.Choice(list(SEEDS)))
@click.argument("stage", type=click.Choice(list(RATES)))
@click.option("--out", default=ROOT / "runs" / "bots", type=Path, help="Where the work is kept.")
@click.option("--jobs", type=int, help="Threads.")
def main(name: str, stage: str, out: Path, jobs: int | None) -> None:
    rules, folder = load_rules("default"), out / f"{name}-{stage}"
    run_experiment(
        Setup("tune", {"default": rules}, (4,), (as_in_format_1(name, rules, 4),)),
        lambda runner: train(runner, name, stage),
        {"out": folder, "resume": True, "no_report": True, "seed": SEEDS[name], "jobs": jobs},
        default_games=GAMES_PER_STEP * sum(course.steps[stage] for course in COURSES.values()),
        flags={},
    )
    for table in COURSES:
        for file in folder.glob(f"*-{table}.toml"):
            shutil.copy(file, ROOT / "strategies" / "tuned")


if __name__ == "__main__":
    main()
