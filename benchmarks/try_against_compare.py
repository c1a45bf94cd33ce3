"""Does `try` give the verdict of `compare`, and does its price hold on fresh seeds? Part of `make bench-verdicts`.

Results are kept under runs/try-against-compare; delete it to start afresh.
"""

from pathlib import Path
from typing import Any

import click
import pandas as pd
from gallery_cards import gallery_texts, with_cards

import evobalance
from evobalance.api.changes import COMPARE_GAMES
from evobalance.config.load import load_rules
from evobalance.config.write import rules_text

FOLDER = Path(__file__).parents[1] / "runs" / "try-against-compare"
FRESH_SEED = 1018


def kept(name: str) -> dict[str, Any]:
    return {"out": FOLDER / name, "resume": True, "no_report": True, "progress": False}


def judged(row: Any, prefix: str = "") -> str:
    value, low, high = (row[f"{prefix}draw_effect{end}"] for end in ("", "_low", "_high"))
    return f"{value:+.2f} ± {(high - low) / 2:.2f} {row[f'{prefix}verdict']}"


def line(name: str, text: str, games: int) -> list[str]:
    tried, given = evobalance.try_card(text=text, name=name, **kept(name)), FOLDER / f"{name}.toml"
    given.write_text(rules_text(load_rules("default", with_cards({name: text}))), encoding="utf-8")
    row = tried.tables["trial"].iloc[0]
    is_offered = row.verdict != "fair" and abs(row.offer_draw_effect) <= 1
    variants = [given, *[tried.files["rules.toml"]] * int(is_offered)]
    compared = evobalance.compare("default", *variants, games=games, seed=FRESH_SEED, **kept(f"{name}-{games}"))
    first, *again = (judged(one) for _, one in compared.tables["cards"].query("card == @name").iterrows())
    food = "" if pd.isna(row.offer_extra_food) else f"{row.offer_extra_food} extra food"
    offer = ", ".join(filter(None, [f"{row.offer_points} points", food, row.offer_text]))
    return [row.label, judged(row), first, *([offer, judged(row, "offer_"), *again] if is_offered else [""] * 3)]


@click.command()
@click.option("--games", default=COMPARE_GAMES, show_default=True, help="Of each `compare`.")
def main(games: int) -> None:
    print("| card | `try` | `compare` | offer | in `try` | in `compare` |\n|---|---|---|---|---|---|")
    for name, text in gallery_texts().items():
        print(f"| {' | '.join(line(name, text, games))} |", flush=True)


if __name__ == "__main__":
    main()
