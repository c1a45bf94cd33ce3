"""Trains the shipped bots and critics: `make bots`, or `train_bots.py expert` for one.

Each shipped file is trained further at its table, with some games under changed rules so that it keeps every trait
key in mind. With `--afresh` they all start instead from a style that has been trained at every table size.
The work is kept under runs/, and goes on after an interruption.
"""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import click

from evobalance.api.experiment import run_experiment
from evobalance.config.load import load_rules
from evobalance.config.rules import Rules
from evobalance.experiments.tuning import as_strategy, run_training, schedule_for
from evobalance.running.runner import Runner
from evobalance.running.saved import Setup
from evobalance.strategies.files.built_in import critic_text
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.strategy import Strategy

ROOT = Path(__file__).parent.parent
CRITIC = "critic"
STARTS = {"expert": ("generalist", 1), "rival": ("swarm", 2), CRITIC: ("expert", 3)}  # the style and the seed
GENERAL_GAMES = 2_000_000
TABLE_GAMES = 800_000
TABLES = [(preset, players) for players in (4, 3, 2) for preset in ("default", "publisher")]
VARIANTS = 48
PLAIN_SHARES = {"general": 0.7, "table": 0.88}  # of the games, under unchanged rules

Table = tuple[Rules, int]


def variant(rng: random.Random, preset: str, players: int) -> Table:
    """Rules as a designer might change them. The refill stays: its exploit is for `tune` to find."""
    source = str(ROOT / "examples" / "expansion.toml") if rng.random() < 0.5 else "default"
    traits = [trait.name for trait in load_rules(source).traits]
    changes: dict[str, object] = {"switches.carnivores_take_red": preset == "publisher"}
    for name in rng.sample(traits, rng.randint(0, 3)):
        changes[f"traits.{name}.points"] = rng.choice([0, 2, 2, 3, 4, 6, 10])
    for name in rng.sample(traits, rng.randint(0, 2)):
        changes[f"traits.{name}.extra_food"] = rng.randint(0, 2)
    if rng.random() < 0.4:
        changes |= {"traits.plain.points": rng.choice([0, 1, 3, 6]), "traits.plain.extra_food": rng.randint(0, 1)}
        changes |= {"traits.plain.protected_when": rng.choice([False, False, "always", "unfed"]), "deck.plain": 4}
    others = {
        f"food.{players}": f"{max(players // 2, 1)}d6+{rng.randint(0, 2 * players)}",
        "game.animal_points": rng.choice([1, 3]),
        "switches.empty_bank_ends_feeding": True,
        "traits.carnivorous.kill_food": rng.choice([1, 3]),
        "traits.running.escape_on": rng.choice([2, 3, 5]),
        "traits.fat_tissue.stores": 2,
        "traits.piracy.steals": 2,
        "traits.grazing.grazes": 2,
        "traits.scavenger.scavenges": 2,
    }
    changes |= {key: value for key, value in others.items() if rng.random() < 0.12}
    return load_rules(source, changes), players


def mixed(plain: list[Table], variants: list[Table], plain_share: float) -> list[Table]:
    return plain * round(len(variants) * plain_share / (1 - plain_share) / len(plain)) + variants


def general_bot(runner: Runner, style: Strategy) -> Strategy:
    rng = random.Random(runner.seed)
    plain = [(load_rules(preset), players) for preset, players in (*TABLES, *TABLES[:1] * 3, TABLES[1])]
    sizes = [2, 3, 4, 4, 4, 4, 4, 6]
    variants = [variant(rng, rng.choice(["default", "publisher"]), rng.choice(sizes)) for _ in range(VARIANTS)]
    schedule = schedule_for(style, mixed(plain, variants, PLAIN_SHARES["general"]), GENERAL_GAMES, runner.seed)
    return as_strategy(style.name, style, run_training(runner, "general", style, schedule, 1).matrices[-1], *plain[0])


def train_at_table(runner: Runner, name: str, start: Strategy, preset: str, players: int, games: int) -> None:
    label, table = f"{name}-{preset}-{players}", (load_rules(preset), players)
    seed = 100 * runner.seed + TABLES.index((preset, players)) + 1
    rng = random.Random(seed)
    variants = [variant(rng, preset, players) for _ in range(VARIANTS)]
    schedule = schedule_for(start, mixed([table], variants, PLAIN_SHARES["table"]), games, seed)
    if name == CRITIC:  # it learns from nothing, and the bot stands still
        text = critic_text(run_training(runner, label, start, replace(schedule, rate=0.0, is_warm=False), 1).critic)
    else:
        bot = as_strategy(name, start, run_training(runner, label, start, schedule, 1).matrices[-1], *table)
        text = strategy_text(replace(bot, description="Written by `make bots`."))
    runner.write(f"{label}.toml", text)


def bot_of(name: str) -> str:
    return "expert" if name == CRITIC else name


def train(runner: Runner, name: str, style: Strategy | None, games: int) -> None:
    general = style and general_bot(runner, style)
    for preset, players in TABLES:
        start = general or load_strategy(bot_of(name), load_rules(preset), players)
        train_at_table(runner, name, start, preset, players, games)


@click.command()
@click.argument("name", type=click.Choice(list(STARTS)))
@click.option("--afresh", is_flag=True, help="Start from a style, and not from the shipped files.")
@click.option("--games", default=TABLE_GAMES, help="At each table.")
@click.option("--jobs", type=int, help="Threads.")
def main(name: str, afresh: bool, games: int, jobs: int | None) -> None:
    style, seed = STARTS[name]
    rules, out = load_rules("default"), ROOT / "runs" / f"train-{name}"
    start = load_strategy(style if afresh else bot_of(name), rules, 4)
    run_experiment(
        Setup("tune", {"default": rules}, (4,), (start,)),
        lambda runner: train(runner, name, start if afresh and name != CRITIC else None, games),
        {"out": out, "resume": True, "no_report": True, "seed": seed, "jobs": jobs},
        default_games=games,
        flags={},
    )
    for file in out.glob(f"{name}-*.toml"):
        shutil.copy(file, ROOT / "strategies" / "tuned")


if __name__ == "__main__":
    main()
