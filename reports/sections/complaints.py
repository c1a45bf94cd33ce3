"""The numbers behind the three things that players say of the game."""

import math
from collections.abc import Sequence

from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block, Heading, Section, Table
from evobalance.reports.parts.charts import Curves, Estimate, HeatMap, Intervals, Plot, Series
from evobalance.reports.parts.tables import (
    Row,
    essential,
    estimate,
    estimate_column,
    ranked,
    scale_column,
    series,
    table,
    text_column,
)
from evobalance.reports.sections.game import metric_tiles
from evobalance.reports.text import words
from evobalance.reports.text.findings import is_quotable

ANY = "any"
LEADS = ("10+ ahead", "5 to 9 ahead", "1 to 4 ahead", "level", "1 to 4 behind", "5 to 9 behind", "10+ behind")
HANDS = ("0 to 2", "3 to 5", "6 to 8", "9 to 11", "12+")
LAST_COUNTED = 10  # rounds left, and traits on an animal: it stands for that many or more
WIDEST_SHOWN = 20  # percentage points across the interval of a rate that is drawn
BUILDS_SHOWN = 8
TOO_FEW = "There are too few games to say."


def complaints_section(studies: Sequence[Study], timing: str = "timing") -> Section:
    """`timing` names the figure of when the cards get played."""
    main = studies[0]
    duel = next((study for study in studies if study.players == 2), main)
    return Section("complaints", "What players say", [*_last_round(main, timing), *_snowball(duel), *_giants(main)])


def _last_round(study: Study, timing: str) -> list[Block]:
    situations = {(row["lead"], row["hand"]): row for row in study.tables["rounds"] if row["rounds_left"] == 1}
    upsets = study.metric("late_upset_rate")
    answer = TOO_FEW
    if is_quotable(upsets):
        answer = (
            f"A player who is alone in the lead as the last round begins wins {words.percent(100 - upsets.value)} of "
            f"the time. If the earlier rounds counted for nothing, that would be {words.percent(study.even_share)}."
        )
        hands = [(hand, estimate(situations.get((ANY, hand), {}), "win_rate")) for hand in HANDS]
        if len(hands := [(hand, rate) for hand, rate in hands if is_quotable(rate)]) > 1:
            (fewest, poor), (most, rich) = hands[0], hands[-1]
            answer += (
                f" Leading or not, a player who then holds {_span(fewest)} cards wins {words.percent(poor.value)} of "
                f"the time, and one who holds {_span(most)} wins {words.percent(rich.value)}."
            )
    by_hand = _win_rates(
        study,
        "last_round",
        "Who wins, by lead and cards in hand as the last round begins",
        "Cards in hand",
        {_span(hand): [situations.get((lead, hand), {}) for lead in LEADS] for hand in (*HANDS, ANY)},
    )
    columns = [
        estimate_column("Rounds left", "rounds_left", digits=0),
        essential(scale_column("Lead", "lead", LEADS[::-1])),
        essential(scale_column("Cards in hand", "hand", HANDS)),
        estimate_column("Players", "share", "%"),
        essential(estimate_column("Win rate", "win_rate", "%")),
    ]
    return [
        Heading(study.titled("“The last round decides everything”")),
        answer,
        metric_tiles(study, "late_upset_rate", "last_round_play_rate", "rounds"),
        _timing(study, timing),
        by_hand,
        table("The win rate by lead, cards in hand and rounds left", study.tables["rounds"], columns, folded=True),
    ]


def _timing(study: Study, name: str) -> Curves:
    rows = [row for row in study.tables["timing"] if row["play_share"] >= 1 and row["rounds_left"] < LAST_COUNTED]
    rows.sort(key=lambda row: -row["rounds_left"])
    lines = [
        series(rows, "play_share", "Share of all played cards that are played in this round"),
        Series("Win rate of the leader as this round begins", [_if_measured(row, "leader_win_rate") for row in rows]),
    ]
    return Curves(
        name,
        study.titled("When the cards get played, and how safe a lead is"),
        "The last rounds of the game, from left to right. A steep end to the blue line means that players save their "
        "cards; a low orange line means that a lead says little. Bands are 95% intervals.",
        "Rounds left",
        ["last" if row["rounds_left"] == 1 else str(row["rounds_left"]) for row in rows],
        Plot("Percent", lines, reference=0),
    )


def _snowball(study: Study) -> list[Block]:
    situations = {(row["lead"], row["rounds_left"]): row for row in study.tables["rounds"] if row["hand"] == ANY}
    rounds = sorted({left for _, left in situations}, reverse=True)
    answer = TOO_FEW
    for left in rounds:
        ahead, behind = (
            estimate(situations.get((lead, left), {}), "win_rate") for lead in ("5 to 9 ahead", "5 to 9 behind")
        )
        if is_quotable(ahead, behind):
            answer = (
                f"With {words.counted(left, 'round')} left, a player who is 5 to 9 points ahead wins "
                f"{words.percent(ahead.value)} of the time, and one who is as far behind wins "
                f"{words.percent(behind.value)}."
            )
            break
    if study.players != 2:
        answer += f" These games had {study.players} players: use --players 2 to test the complaint itself."
    by_round = _win_rates(
        study,
        "leads",
        "Who wins, by lead and rounds left",
        "Rounds left",
        {"last" if left == 1 else str(left): [situations.get((lead, left), {}) for lead in LEADS] for left in rounds},
    )
    tiles = metric_tiles(study, "lead_changes", "deficit_overcome", "wipe_out_rate", "comeback_rate")
    return [Heading(study.titled("“Two-player games snowball”")), answer, tiles, by_round]


def _win_rates(study: Study, name: str, title: str, axis: str, columns: dict[str, list[Row]]) -> HeatMap:
    reading = (
        f"The share of such players who go on to win, with {study.players} players: orange is above an even "
        f"{words.percent(study.even_share)}, and blue below. The lead is in points over the best opponent. "
        "A dash marks what was too rare to measure."
    )
    cells = [[_if_measured(rows[place], "win_rate") for rows in columns.values()] for place in range(len(LEADS))]
    return HeatMap(
        name,
        study.titled(title),
        reading,
        "Lead",
        axis,
        [*map(_span, LEADS)],
        list(columns),
        cells,
        study.even_share,
        "%",
    )


def _giants(study: Study) -> list[Block]:
    rows = [row for row in study.tables["giants"] if row["share"] > 0]
    common = [row for row in rows if row["share"] >= 1 and is_quotable(estimate(row, "win_rate"))]
    answer = TOO_FEW
    if common:
        giant = max(common, key=lambda row: row["traits"])
        answer = (
            f"{words.percent(giant['share'])} of players end with {_or_more(giant['traits'])} traits on their biggest "
            f"animal, and they win {words.percent(giant['win_rate'])} of the time. This describes and does not "
            "explain: a player who is winning has more cards to put on an animal."
        )
    chart = Intervals(
        "giants",
        study.titled("Players by the traits on their biggest surviving animal"),
        "How common each size is, and how its owners fare. A player with no animal left counts as 0. The line marks an "
        "even share of the wins.",
        [f"{_or_more(row['traits'])} {'trait' if row['traits'] == 1 else 'traits'}" for row in rows],
        [
            Plot("Players (%)", [series(rows, "share")], bars=True),
            Plot("Win rate (%)", [series(rows, "win_rate")], study.even_share),
        ],
    )
    builds = study.tables["builds"]
    best = ranked([row for row in builds if row["best_scoring"]], "points")
    return [
        Heading(study.titled("“One armoured giant runs away with it”")),
        answer,
        chart,
        _builds("The commonest sets of traits on one animal", builds[:BUILDS_SHOWN]),
        _builds("The best-scoring sets", best[:BUILDS_SHOWN]),
        _builds(f"All {len(builds)} sets that were kept", builds, folded=True),
    ]


def _builds(title: str, rows: Sequence[Row], *, folded: bool = False) -> Table:
    columns = [
        text_column("Traits", "label"),
        estimate_column("Animals", "per_100_games", "in 100 games", 2),
        estimate_column("Survive", "survived_rate", "%"),
        estimate_column("Points at the end", "points", "0 if dead"),
        estimate_column("Owner wins", "win_rate", "%"),
    ]
    return table(title, rows, columns, folded=folded)


def _if_measured(row: Row, rate: str) -> Estimate:
    found = estimate(row, rate)
    return found if found.high - found.low <= WIDEST_SHOWN else Estimate(math.nan)


def _span(text: str) -> str:
    return text.replace(" to ", "–")


def _or_more(amount: int) -> str:
    return f"{amount}+" if amount == LAST_COUNTED else str(amount)
