"""How strong the bots are: one against three at a four-player table, on seeds that no tuning saw.

`strength.py styles cards` runs some parts only. Results are kept under runs/strength; delete it to start afresh.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import evobalance
from evobalance.strategies.files.built_in import STYLES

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
    for style in (*STYLES, "expert"):
        duel(style, "random")
    for style in STYLES:
        duel("expert", style)
    for style in STYLES:
        duel(style, "expert")
    duel("rival", "expert", 40_000)
    duel("expert", "rival", 40_000)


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
    duel("search", "expert", SEARCH_GAMES)


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (styles, cards, answer, costly, search)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print("| one | against three | wins | 95% interval | games |\n|---|---|---|---|---|")
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
