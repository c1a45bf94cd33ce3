"""What is said when verdicts stand side by side."""

import pandas as pd
import pytest

from evobalance.stats.changes.opinions import GridPoint, as_grid, with_one_opinion, with_second_opinion


def tables(*verdicts, values=None):
    values = values or [0.0] * len(verdicts)
    names = list("abcde"[: len(verdicts)])
    estimates = ("draw_effect", "worth", "worth_per_copy", "excess_worth", "win_rate", "advantage")
    columns = {name + end: values for name in estimates for end in ("", "_low", "_high")}
    columns |= dict.fromkeys(["verdict_low", "verdict_high", "more_games"], 0.0)
    table = pd.DataFrame({"label": names, "verdict": verdicts, "reason": "", **columns})
    return {"cards": table.assign(card=names), "traits": table.assign(trait=names), "seats": table.assign(seat=names)}


def test_a_finding_is_what_both_bots_find():
    first = tables("strong", "strong", "fair", "unclear", values=[4.0, 3, 2, 1])
    second = tables("strong", "weak", "unclear", "unclear", values=[4.0, 1, 3, 2])
    both = with_second_opinion(first, second)
    assert list(both["traits"].finding) == ["strong", "depends on the bot", "depends on the bot", "unclear"]
    assert both["seats"].finding.equals(both["traits"].finding)
    assert list(both["agreement"].iloc[0]) == ["cards", 4, 2, 1, pytest.approx(0.4), "rival"]


def test_nothing_is_found_before_the_rival_has_played():
    cards = with_second_opinion(tables("strong", "weak"), None)["cards"]
    assert set(cards.finding) == set(cards.rival_verdict) == {"unclear"}
    assert cards.rival_draw_effect.isna().all()


def test_a_grid_names_what_each_verdict_depends_on():
    cells = {
        GridPoint(2, "swarm"): tables("strong", "strong", "strong", "strong", "strong"),
        GridPoint(2, "predator"): tables("strong", "strong", "weak", "fair", "unclear"),
        GridPoint(4, "swarm"): tables("strong", "fair", "strong", "fair", "unclear"),
        GridPoint(4, "predator"): tables("strong", "fair", "weak", "fair", "strong"),
    }
    grid = as_grid({cell: with_one_opinion(found) for cell, found in cells.items()})["grid"]
    assert list(grid[grid.kind == "trait"].depends_on) == ["", "players", "bot", "players and bot", ""]
