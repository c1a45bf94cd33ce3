"""One [bot](strategies.md) sits among copies of another, in every seat by turns, on seeds that no tuning saw."""

import time
from functools import reduce
from pathlib import Path
from statistics import median
from typing import Any

import unseen_cards
from pieces import Check, Figures, effect, kept, reach, wins, with_cards
from speed import timed_in_turn

import evobalance
from evobalance.api.experiment import run_experiment
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.changes.side_by_side import MOST_FOR_TRAITS
from evobalance.experiments.practice import lesson_in, practised
from evobalance.running.runner import Runner
from evobalance.stats.tables.run import run_tables
from evobalance.stats.tables.sums import fold
from evobalance.store.job import Job
from evobalance.store.saved import Setup, open_saved
from evobalance.strategies.files.built_in import STYLES
from evobalance.strategies.files.loading import load_strategy

SEED = 2010
# Model-written, and of different kinds.
PRACTISED_CARDS = (
    "When this animal dies, draw 2 cards.",
    "When this animal starves, score 7 points.",
    "When this animal is attacked, you may discard a card to stop the attack.",
    "When this animal is attacked, the attacker loses a trait.",
    "Once a round, as a free action, you may spend 1 food to draw a card.",
    "Once a round, as a main action, another of your animals gets 2 blue tokens.",
    "When this animal makes a kill, score 2 points.",
    "If this animal has at most 1 other trait, it cannot be attacked.",
    "At the end of the game, if you have at least 4 cards in hand, score 9 points.",
    "At the end of the game, if this animal has at least 2 fat, score 7 points.",
)


def duel(work: Path, one: str, rest: str, games: int, rules: str = "default", players: int = 4) -> Any:
    """The row of `one` in the table of strategies."""
    options = {"rules": rules, "players": players, "games": games, "seed": SEED, "sums_only": True}
    folder = work / f"{one}-{rest}-{rules}-{players}"
    result = evobalance.simulate(strategies=[one, *[rest] * (players - 1)], **options, **kept(folder))
    return result.tables["strategies"].set_index("strategy").loc[one]


def strength(work: Path, *, games: int = 20_000, master_games: int = 6000, search_games: int = 240) -> Figures:
    """At a table of four, an even share is 25%."""
    for one, three, played in (
        ("expert", "classic", games),
        ("rival", "classic", games),
        ("rival", "expert", games),
        ("master", "expert", master_games),
        ("search", "expert", search_games),
    ):
        rate = wins(duel(work, one, three, played))
        yield {"one": f"`{one}`", "against three": f"`{three}`", "wins": rate, "games": f"{played:,}"}


def styles(work: Path, *, games: int = 4000) -> Figures:
    """Each cell is the share of {games:,} games that the one bot wins."""
    for style in STYLES:
        yield {
            "style": f"`{style}`",
            "against three `random`": wins(duel(work, style, "random", games)),
            "against three `expert`": wins(duel(work, style, "expert", games)),
            "`expert` against three of it": wins(duel(work, "expert", style, games)),
        }


def other_tables(work: Path, *, games: int = 6000) -> Figures:
    """What one bot wins among `classic` bots, as a multiple of an even share. Each cell is {games:,} games."""
    for bot in ("expert", "rival"):
        for rules in ("default", "publisher", "time_to_fly", "gift_cards"):
            row = {"bot": f"`{bot}`", "rules": f"`{rules}`"}
            for players in range(2, 7):
                won, even = duel(work, bot, "classic", games, rules, players), 100 / players
                row[f"{players} players"] = f"{won.win_rate / even:.2f} ± {reach(won, 'win_rate') / even:.2f}"
            yield row


def cost_of_each_bot(_: Path, *, games: int = 1000, master_games: int = 30, turns: int = 7) -> Figures:
    """The CPU time of a game between four of one bot, with its tallies, as the median of {turns} turns."""
    bots = {"expert": games, "classic": games, "generalist": games, "master": master_games, "search": 1}
    timings = timed_in_turn([(load_rules("default"), bot, played) for bot, played in bots.items()], turns)
    seconds = {bot: median(turn[place].cpu for turn in timings) / bots[bot] for place, bot in enumerate(bots)}
    for bot, each in seconds.items():
        yield {
            "four of": f"`{bot}`",
            "a game": f"{1000 * each:,.2f} ms",
            **{f"against `{other}`": f"{each / seconds[other]:,.1f} ×" for other in ("expert", "classic")},
        }


def effect_after(folder: Path, text: str, practice_games: int, tunings: int, games: int) -> tuple[Any, float]:
    """The card's row, and the CPU seconds of one practice."""
    rules, seconds = load_rules("default", with_cards({"new": text})), []
    expert = load_strategy("expert", rules, 4)

    def play(runner: Runner) -> None:
        started, seeds = time.process_time(), range(tunings)
        bots = practised(runner, "expert", expert, (rules, 4), lesson_in(rules, 4), practice_games, seeds)
        seconds.append(runner.step("seconds", lambda: (time.process_time() - started) / tunings))
        jobs = {str(seed): Job(rules, 4, (bot,), SEED + seed) for seed, bot in zip(seeds, bots, strict=True)}
        runner.play_all(jobs, shared_by=tunings)

    run_experiment(Setup("tune", {"new": rules}, (4,), (expert,)), play, kept(folder), default_games=games, flags={})
    arms = list(open_saved(folder).arms.values())
    cards = run_tables(arms[0].setting, reduce(fold, (arm.sums for arm in arms)), 1.0)["cards"]
    return cards.set_index("card").loc["new"], seconds[0]


def practice(work: Path, *, cards: int = 10, short: int = 5000, times: int = 33, games: int = 60_000) -> Figures:
    """A card's effect in pp among four `expert` bots, after {short:,} games of practice, after the default of `try`
    and `compare`, and after {times} times {short:,}. Each is measured in {games:,} games, which three practices share
    in the first column and two in the second."""
    long, near = short * times, 0
    lengths = {"short": (short, 3), "default": (min(MOST_FOR_TRAITS, long), 2), "long": (long, 1)}
    for number, text in enumerate(PRACTISED_CARDS[:cards]):
        found = {name: effect_after(work / f"{number}-{name}", text, *one, games) for name, one in lengths.items()}
        near += abs(found["short"][0].draw_effect - found["long"][0].draw_effect) <= 0.3
        seconds = ", ".join(f"{spent:.1f}" for _, spent in found.values())
        yield {"card": text, **{name: effect(row) for name, (row, _) in found.items()}, "CPU seconds": seconds}
    yield Check(
        "A short practice is within 0.3 pp of a long one on 9 of 10 cards",
        f"{near} of {cards}",
        bool(near >= 0.9 * cards),
    )


PIECES = (strength, styles, other_tables, cost_of_each_bot, practice, *unseen_cards.PIECES)
