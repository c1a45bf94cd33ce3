"""Every table of one arm, from its sums alone."""

import pandas as pd

from evobalance.stats.setting import Columns, Setting, Sums
from evobalance.stats.tables.builds import builds_table, giants_table
from evobalance.stats.tables.cards import card_uses_table, cards_table
from evobalance.stats.tables.game import game_table
from evobalance.stats.tables.pairs import pairs_table
from evobalance.stats.tables.rounds import rounds_table, timing_table
from evobalance.stats.tables.seats import seats_table, strategies_table
from evobalance.stats.tables.striking import Striking, striking_games
from evobalance.stats.tables.traits import meetings_table, traits_table

__all__ = ["run_tables", "striking_games"]

DECIMALS = 6  # far below any interval, and above the rounding that differs between processors


def run_tables(setting: Setting, sums: Sums, tolerance: float = 1.0) -> dict[str, pd.DataFrame]:
    striking = striking_games(sums)
    tables = {
        "seats": seats_table(setting, sums, tolerance),
        "strategies": strategies_table(setting, sums),
        "cards": cards_table(setting, sums, tolerance),
        "card_uses": card_uses_table(setting, sums),
        "traits": traits_table(setting, sums, tolerance),
        "meetings": meetings_table(setting, sums),
        "timing": timing_table(sums),
        "pairs": pairs_table(setting, sums),
        "striking": {field: [getattr(game, field) for game in striking] for field in Striking._fields},
    }
    return {name: frame(columns) for name, columns in tables.items()} | course_of(setting, sums)


def course_of(setting: Setting, sums: Sums) -> dict[str, pd.DataFrame]:
    """With `timing`, the tables on the course of the game."""
    return {
        "game": frame(game_table(setting, sums)),
        "rounds": frame(rounds_table(sums)),
        "builds": frame(builds_table(setting, sums)),
        "giants": frame(giants_table(sums)),
    }


def frame(columns: Columns) -> pd.DataFrame:
    table = pd.DataFrame(columns)
    numbers = table.select_dtypes(float).columns
    table[numbers] = table[numbers].round(DECIMALS) + 0.0  # no minus zero
    return table.copy()  # in one piece again, or pandas warns when a column is added
