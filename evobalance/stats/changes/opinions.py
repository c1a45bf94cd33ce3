"""Verdicts side by side: a second bot's, and those of other table sizes and bots."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from evobalance.stats.inference.verdicts import TOO_FEW_GAMES, UNCLEAR
from evobalance.stats.tables.run import frame

Tables = dict[str, pd.DataFrame]

DEPENDS = "depends on the bot"


class GridPoint(NamedTuple):
    """One table of players."""

    players: int
    strategy: str


class _Subject(NamedTuple):
    noun: str  # the column that names it
    estimates: tuple[str, ...]  # the last is the one that is judged


_SUBJECTS = {
    "cards": _Subject("card", ("draw_effect",)),
    "traits": _Subject("trait", ("worth", "worth_per_copy", "excess_worth")),
}
_ASKED_TWICE = _SUBJECTS | {"seats": _Subject("seat", ("win_rate", "advantage"))}


def with_one_opinion(tables: Tables) -> Tables:
    return tables | {
        name: tables[name].assign(rival_verdict="", finding=tables[name]["verdict"]) for name in _ASKED_TWICE
    }


def with_second_opinion(tables: Tables, other: Tables | None, bot: str = "rival", *, has_worths: bool = True) -> Tables:
    """A finding is what both bots find. Until the second has played, and `other` has its tables, there is none."""
    joined, agreement = with_one_opinion(tables), []
    for name, subject in _ASKED_TWICE.items():
        if name == "traits" and not has_worths:
            continue
        first = tables[name]
        columns = [estimate + end for estimate in subject.estimates for end in ("", "_low", "_high")]
        columns += ["verdict_low", "verdict_high", "more_games"]
        if other:
            second = other[name][[*columns, "verdict", "reason"]]
            finding = first["verdict"].where(first["verdict"] == second["verdict"], DEPENDS)
            if name in _SUBJECTS:
                agreement.append({"of": name, **_agreement(first, second, subject.estimates[-1]), "rival": bot})
        else:
            second = pd.DataFrame(np.nan, first.index, columns).assign(verdict=UNCLEAR, reason=TOO_FEW_GAMES)
            finding = second["verdict"]
        joined[name] = first.join(second.add_prefix("rival_").assign(finding=finding))
    if agreement:
        joined["agreement"] = frame({column: [row[column] for row in agreement] for column in agreement[0]})
    return joined


def _agreement(first: pd.DataFrame, second: pd.DataFrame, judged: str) -> dict[str, float]:
    both = pd.DataFrame({"first": first[judged], "second": second[judged]}).dropna()
    return {
        "rows": len(first),
        "same_verdict": int((first["verdict"] == second["verdict"]).sum()),
        "both_unclear": int(((first["verdict"] == UNCLEAR) & (second["verdict"] == UNCLEAR)).sum()),
        "rank_correlation": both.corr("spearman", min_periods=3).to_numpy()[0, 1],
    }


def as_grid(points: Mapping[GridPoint, Tables]) -> Tables:
    """Each table for every point in turn, and what each verdict depends on."""
    parts: dict[str, list[pd.DataFrame]] = {}
    for point, tables in points.items():
        for name, table in tables.items():
            bots = "bots" if "strategy" in table else "strategy"
            front = pd.DataFrame({"players": point.players, bots: point.strategy}, index=table.index)
            parts.setdefault(name, []).append(front.join(table))
    grid = {name: _stack(tables) for name, tables in parts.items()}
    rows = [
        (subject.noun, one, verdicts["label"].iloc[0], _depends_on(verdicts))
        for name, subject in _SUBJECTS.items()
        for one, verdicts in grid[name].groupby(subject.noun, sort=False)
    ]
    return grid | {"grid": pd.DataFrame(rows, columns=["kind", "name", "label", "depends_on"])}


def _stack(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """An empty table has no types of its own, and would blur those of the rest."""
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)


def _depends_on(verdicts: pd.DataFrame) -> str:
    """Only clear verdicts can contradict each other."""
    second = verdicts.assign(strategy="(rival)", verdict=verdicts["rival_verdict"])
    clear = pd.concat([verdicts, second])
    clear = clear[~clear["verdict"].isin([UNCLEAR, ""])]
    held_fixed = {"players": "strategy", "bot": "players"}
    return " and ".join(
        varied for varied, fixed in held_fixed.items() if (clear.groupby(fixed)["verdict"].nunique() > 1).any()
    )
