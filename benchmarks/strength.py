"""How strong the bots are: one against three at a four-player table, on seeds that no tuning saw.

`strength.py styles cards` runs some parts only. Results are kept under runs/strength; delete it to start afresh.
"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import numpy as np

import evobalance
from evobalance.config.load import load_rules
from evobalance.running.worker import play_block
from evobalance.store.job import Job
from evobalance.strategies.files.built_in import STYLES
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.training.schedules import TRAINED_PRESETS, TRAINED_SIZES

FOLDER = Path(__file__).parent.parent / "runs" / "strength"
SEED = 2010
SEARCH_GAMES = 480
# A trait that no shipped bot has met: it triples an animal's need, and pays well for that.
COSTLY = {"traits.crest.points": 9, "traits.crest.extra_food": 3, "traits.crest.forages": 2, "deck.crest": 8}


def kept(name: str) -> dict[str, Any]:
    return {"out": FOLDER / name, "resume": True, "no_report": True, "seed": SEED, "progress": False}


def show(one: str, three: str, rate: float, low: float, high: float, games: int) -> None:
    print(f"| {one} | {three} | {rate:.1f}% | {low:.1f} to {high:.1f} | {games:,} |", flush=True)


def duel(one: str, three: str, games: int = 12_000) -> None:
    result = evobalance.simulate(strategies=[one, *[three] * 3], games=games, sums_only=True, **kept(f"{one}-{three}"))
    row = result.tables["strategies"].set_index("strategy").loc[one]
    show(f"`{one}`", f"`{three}`", row.win_rate, row.win_rate_low, row.win_rate_high, games)


def show_gain(result: evobalance.Result, what: str, opponent: str) -> None:
    row = result.tables["gain"].set_index("opponent").loc[opponent]
    show(f"{what}, before", f"`{opponent}`", row.before, row.before_low, row.before_high, int(row.games))
    show(f"{what}, after", f"`{opponent}`", row.after, row.after_low, row.after_high, int(row.games))


def styles() -> None:
    for style in STYLES:
        duel(style, "random")
        duel(style, "classic")
        duel("classic", style)


def ladder() -> None:
    for bot in ("expert", "rival"):
        duel(bot, "classic", 40_000)
    duel("rival", "expert", 20_000)
    duel("master", "classic", 8000)
    duel("master", "expert", 4000)


def tables() -> None:
    """`expert` against `classic` in all other seats, as a multiple of an even share."""
    print("| rules | " + " | ".join(map(str, TRAINED_SIZES)) + " |\n|---" + "|---" * len(TRAINED_SIZES) + "|")
    for preset in TRAINED_PRESETS:
        cells = []
        for players in TRAINED_SIZES:
            bots, name = ["expert", *["classic"] * (players - 1)], f"{preset}-{players}"
            result = evobalance.simulate(rules=preset, players=players, strategies=bots, games=6000, **kept(name))
            row = (
                result.tables["strategies"].set_index("strategy").loc["expert"][["win_rate", "win_rate_high"]]
                * players
                / 100
            )
            cells.append(f"{row.win_rate:.2f} ± {row.win_rate_high - row.win_rate:.2f}")
        print(f"| `{preset}` | {' | '.join(cells)} |", flush=True)


def cost() -> None:
    """Of one seat: a table of four of a bot, against four `classic`."""
    rules, stop = load_rules("default"), np.zeros(1, np.uint8)

    def seconds(bot: str, games: int) -> float:
        job = Job(rules, 4, (load_strategy(bot, rules, 4),), SEED)
        play_block(job, range(1), stop)
        started = time.process_time()
        play_block(job, range(games), stop)
        return (time.process_time() - started) / games

    for bot, games in (("expert", 1000), ("master", 30)):
        ratio = statistics.median(seconds(bot, games) / seconds("classic", 1000) for _ in range(7))
        print(f"`{bot}` costs {ratio:.2f} times as much as `classic`.")


def cards() -> None:
    effects = [
        evobalance.simulate(strategies=[bot], games="200k", sums_only=True, **kept(bot) | {"seed": seed})
        .tables["cards"]
        .draw_effect
        for seed, bot in enumerate(("expert", "rival"), SEED)
    ]
    print(f"Rank correlation of expert's and rival's draw_effect: {effects[0].rank().corr(effects[1].rank()):.3f}")


def answer() -> None:
    show_gain(evobalance.tune(against="expert", **kept("answer")), "`tune --against expert`", "expert")


def costly() -> None:
    show_gain(evobalance.tune(set=COSTLY, games="200k", **kept("costly")), "`tune` with a costly trait", "expert")


def search() -> None:
    duel("search", "classic", SEARCH_GAMES)


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (ladder, styles, answer, costly, search, tables, cards, cost)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print("| one | against three | wins | 95% interval | games |\n|---|---|---|---|---|")
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
