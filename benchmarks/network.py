"""Trains the network bot, and measures it against `classic`.

python benchmarks/network.py train      every stage, into strategies/network/weights.npz
python benchmarks/network.py train 3    from the shipped weights, beginning with that stage
python benchmarks/network.py measure
"""

import pickle
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
from threadpoolctl import threadpool_limits

from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.sim.jit.callback import Callback
from evobalance.store.atomic import write_whole
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.matches import share_of_wins
from evobalance.strategies.network.preparing import network_decider
from evobalance.strategies.network.weights import SHIPPED, load_weights, save_weights
from evobalance.strategies.training.decks import random_rules
from evobalance.strategies.training.goals import rules_with_goals
from evobalance.strategies.training.lessons import Table
from evobalance.strategies.training.trainer import Schedule, Training, first_weights, weaned

ROOT = Path(__file__).parent.parent
PRESETS = {"default": 45, "publisher": 25, "time_to_fly": 20, "gift_cards": 10}  # with their odds, like the sizes
SIZES = {2: 20, 3: 15, 4: 45, 5: 10, 6: 8, 7: 1, 8: 1}
RANDOM_SHARE = 0.4  # of the tables have random cards, and some of those house rules too
STEPS_PER_CHECKPOINT = 100
SEED = 777  # of the matches

# Model-written. No table of the training has one of these, or a card of the gallery.
_SAFE, _AT_THE_END = "This animal cannot be attacked. ", "At the end of the game, "
GOALS = (
    f"{_SAFE}{_AT_THE_END}if this animal has no other traits, score 12 points.",
    f"{_SAFE}When this animal survives extinction, if this animal has no other traits, score 4 points.",
    f"{_AT_THE_END}if you have at least 6 cards in hand, score 20 points.",
    "When this animal starves, score 10 points.",
    f"{_AT_THE_END}if this animal has at least 2 links, score 15 points.",
    f"{_AT_THE_END}if this animal has at least 3 fat, score 15 points.",
    f"{_AT_THE_END}if you have at least 5 animals, score 14 points.",
    "When this animal survives extinction, if this animal has at least 5 traits, score 5 points.",
    f"{_AT_THE_END}score 3 points for each card in your hand.",
    f"{_AT_THE_END}if this animal has Swimming and this animal is a carnivore, score 15 points.",
)


class Stage(NamedTuple):
    schedule: Schedule
    tables: int
    goal_share: float  # of the tables have cards with a goal, which `classic` cannot teach
    presets: Mapping[str, int] = PRESETS


STAGES = (
    Stage(Schedule(1200, 6, 28, 1, 0.015, 0.015, 0.01, weight_decay=0.01, is_taught=True), 500, 0.0),
    Stage(Schedule(1100, 12, 112, 2, 0.002, 0.002, 0.003), 1000, 0.2),
    Stage(Schedule(1200, 12, 112, 3, 0.0015, 0.0015, 0.002), 1000, 0.15, PRESETS | {"default": 130}),
)


def with_card(text: str, copies: int = 4) -> Rules:
    return load_rules("default", {"traits.new.text": text, "deck.new": copies})


def gallery() -> dict[str, str]:
    """The text of each card that has an ability for which no key stands."""
    files = sorted(file for file in ROOT.glob("examples/gallery/*.toml") if not file.stem.endswith("_cases"))
    return {one.name: text_of(one, rules) for rules in map(load_rules, files) for one in rules.traits if one.abilities}


def tables_of(stage: Stage) -> list[Table]:
    decks = map(with_card, (*gallery().values(), *GOALS))
    unseen: set[Ability] = {ability for rules in decks for trait in rules.traits for ability in trait.abilities}
    rng, plain, tables = Random(stage.schedule.seed), {name: load_rules(name) for name in PRESETS}, []
    for _ in range(stage.tables):
        preset, players = (rng.choices(list(odds), list(odds.values()))[0] for odds in (stage.presets, SIZES))
        lot = rng.random() - stage.goal_share
        draw = rules_with_goals if lot < 0 else random_rules if lot < RANDOM_SHARE else None
        tables.append((draw(rng, preset, players, unseen) if draw else plain[preset], players))
    return tables


@click.group()
def main() -> None:
    threadpool_limits(1)  # the threads are ours


@main.command()
@click.argument("first", type=click.IntRange(1, len(STAGES)), default=1)
@click.option("--out", default=ROOT / "runs" / "network", type=Path, help="Keeps the work through an interruption.")
@click.option("--jobs", default=2, help="Threads.")
def train(first: int, out: Path, jobs: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    weights = load_weights(SHIPPED) if first > 1 else first_weights(STAGES[0].schedule.seed)
    for number, stage in enumerate(STAGES[first - 1 :], first):
        checkpoint = out / f"stage-{number}.pickle"
        training = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else Training(stage.schedule, weights)
        _run_stage(training, tables_of(stage), checkpoint, jobs)
        weights = weaned(training.weights) if stage.schedule.is_taught else training.weights
        save_weights(SHIPPED, weights)


def _run_stage(training: Training, tables: Sequence[Table], checkpoint: Path, jobs: int) -> None:
    steps = training.schedule.steps
    with ThreadPoolExecutor(jobs) as pool:
        while training.step < steps:
            training.take_step(tables, pool.map)
            if training.step % STEPS_PER_CHECKPOINT == 0 or training.step == steps:
                write_whole(checkpoint, pickle.dumps(training))
                click.echo(f"{checkpoint.stem}: {training.step} of {steps} steps, {time.process_time():.0f} CPU s")


@main.command()
@click.option("--weights", "file", default=SHIPPED, type=Path)
@click.option("--games", default=4000, help="Of each match.")
@click.argument("parts", type=click.Choice(["speed", "tables", "cards", "goals"]), nargs=-1, required=True)
def measure(file: Path, games: int, parts: Sequence[str]) -> None:
    """One network bot among `classic` bots, as a multiple of an even share, with its 95% interval."""
    weights = load_weights(file)

    def bots(rules: Rules, players: int) -> tuple[Callback, Callback]:
        classic = make_decider(load_strategy("classic", rules, players), rules, players)
        return network_decider(weights, rules, players), classic

    def share(rules: Rules, players: int = 4) -> str:
        won = share_of_wins(*bots(rules, players), rules, players, SEED, games)
        return f"{players * won:.2f} ± {1.96 * players * (won * (1 - won) / games) ** 0.5:.2f}"

    def seconds(bot: Callback, rules: Rules) -> float:
        share_of_wins(bot, bot, rules, 4, SEED, 4)
        start = time.thread_time()
        share_of_wins(bot, bot, rules, 4, SEED, games)
        return time.thread_time() - start

    decks = {"default": load_rules("default"), "a goal": with_card(GOALS[0]), "time_to_fly": load_rules("time_to_fly")}
    for name, rules in decks.items() if "speed" in parts else ():
        network, classic = (seconds(bot, rules) for bot in bots(rules, 4))
        click.echo(f"{name}: {1e6 * network / games:.0f} µs a game, {classic / network:.2f} times as fast as classic")
    for preset in PRESETS if "tables" in parts else ():
        click.echo(
            f"{preset}: " + ", ".join(f"{size} players {share(load_rules(preset), size)}" for size in range(2, 7))
        )
    for name, text in gallery().items() if "cards" in parts else ():
        click.echo(f"{share(with_card(text, 8))}  eight of {name}")
    for text in GOALS if "goals" in parts else ():
        click.echo(f"{share(with_card(text))}  {text}")


if __name__ == "__main__":
    main()
