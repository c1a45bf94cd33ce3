"""Ways to tune, each from `generalist` and on equally many games."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from unittest import mock

import cma
import numpy as np

import evobalance
from evobalance.config.load import load_rules
from evobalance.experiments.practice import win_rate
from evobalance.running.pool import Pool, Threads
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training import soap

GAMES = 100_000
RULES = load_rules("default")
START = load_strategy("generalist", RULES, 4)


def by_gradient() -> Strategy:
    result = evobalance.tune(strategies="generalist", games=GAMES, progress=False)
    return load_strategy(result.files["strategy.toml"], RULES, 4)


def by_evolution(pool: Pool, population: int = 14, games: int = 240) -> Strategy:
    """CMA-ES over the weights that the style sets. A generation shares its deals, and plays the last one's mean."""
    names = list(START.weights)
    options = {"popsize": population, "CMA_diagonal": True, "seed": 1, "verbose": -9}
    search = cma.CMAEvolutionStrategy(np.zeros(len(names)), 0.3, options)

    def bot(steps: np.ndarray) -> Strategy:
        return replace(
            START, weights={name: START.weights[name] + step for name, step in zip(names, steps, strict=True)}
        )

    for generation in range(GAMES // (population * games)):
        opponent, candidates = bot(search.mean), search.ask()
        losses = [-win_rate(pool, bot(steps), opponent, RULES, 4, games, generation)[0] for steps in candidates]
        search.tell(candidates, losses)
    return bot(search.mean)


def tuned_bots(pool: Pool) -> Iterator[tuple[str, Strategy]]:
    yield "CMA-ES on the named weights", by_evolution(pool)
    with mock.patch.object(soap, "_STEPS_PER_AXES", GAMES):  # axes that never turn are Adam's
        yield "policy gradient, Adam", by_gradient()
    yield "policy gradient, SOAP (`tune`)", by_gradient()


def main() -> None:
    print("| method | against three `generalist` | against three `expert` |\n|---|---|---|")
    with closing(Threads()) as pool:
        for method, bot in tuned_bots(pool):
            opponents = START, load_strategy("expert", RULES, 4)
            rates = [win_rate(pool, bot, opponent, RULES, 4, 8000, 2010) for opponent in opponents]
            print(f"| {method} |", *(f"{rate:.1f}% ± {high - rate:.1f} |" for rate, _, high in rates), flush=True)


if __name__ == "__main__":
    main()
