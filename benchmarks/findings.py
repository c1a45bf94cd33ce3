"""Writes docs/findings.md: `make findings`. Every number and verdict on that page comes from the tables here.

The results are kept under runs/findings, each with its report, and an interrupted run goes on where it stopped.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

import evobalance
from evobalance.config.load import load_rules
from evobalance.reports.text.words import listing
from evobalance.stats.opinions import DEPENDS

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "runs" / "findings"
PRESETS = ("default", "publisher")
SIZES = (2, 3, 4)
BALANCE_GAMES = 32_000
SUMMARY_GAMES = 20_000
MASTER_GAMES, CARD_GAMES = 24_000, 100_000
REBALANCE_GAMES = 32_000
MARKS = {"strong": "**strong**", "weak": "**weak**", "fair": "fair", "unclear": "?", DEPENDS: "~"}
TRAIT_MARKS = {"strong": "↑", "weak": "↓", "fair": "≈"}
METRICS = ("imbalance", "seat_gap", "rounds", "score", "last_round_play_rate", "late_upset_rate", "comeback_rate")

Results = dict[str, evobalance.Result]


def kept(name: str) -> dict[str, Any]:
    return {"out": FOLDER / name, "resume": True}


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def reach(row: Any, column: str) -> Any:
    return (row[f"{column}_high"] - row[f"{column}_low"]) / 2


def estimate(row: Any, column: str) -> str:
    return f"{row[column]:.1f} ± {reach(row, column):.1f}"


def cells(audits: Results, table: str, key: str) -> dict[str, pd.DataFrame]:
    return {
        f"`{preset}`, {size}": audit.tables[table].query(f"players == {size}").set_index(key)
        for preset, audit in audits.items()
        for size in SIZES
    }


def verdict_table(audits: Results, table: str, column: str) -> str:
    found = cells(audits, table, "label")
    marks = MARKS | TRAIT_MARKS if table == "traits" else MARKS
    order = found["`default`, 4"][column].sort_values(ascending=False).index
    rows = [
        [label, *(f"{each[column][label]:+.1f} {marks[each.finding[label]]}" for each in found.values())]
        for label in order
    ]
    widest = max(reach(each, column).max() for each in found.values())
    return f"{markdown([table[:-1], *found], rows)}\n\nThe widest 95% interval in this table is ±{widest:.1f} pp."


def headlines(audits: Results) -> str:
    def named(table: pd.DataFrame, verdict: str) -> str:
        chosen = table[table.finding == verdict].sort_values("draw_effect", key=abs, ascending=False)
        return listing(chosen.index, limit=len(table)) or "none"

    found = cells(audits, "cards", "label")
    rows = [[name, named(table, "strong"), named(table, "weak")] for name, table in found.items()]
    return markdown(["rules, players", "cards that both bots find strong", "and weak"], rows)


def game_table(audits: Results) -> str:
    games, seats = cells(audits, "game", "metric"), cells(audits, "seats", "seat")
    first = next(iter(games.values()))
    rows = [
        [
            f"{first.label[metric]} {first.unit[metric]}",
            *(estimate(table.loc[metric], "value") for table in games.values()),
        ]
        for metric in METRICS
    ]
    rows += [
        [
            f"Seat {seat} wins %",
            *(estimate(table.loc[seat], "win_rate") if seat in table.index else "" for table in seats.values()),
        ]
        for seat in range(1, max(SIZES) + 1)
    ]
    return markdown(["", *games], rows)


def agreement_table(audits: Results) -> str:
    def contradictions(table: pd.DataFrame) -> int:
        is_clear = (table.verdict != "unclear") & (table.rival_verdict != "unclear")
        return int((is_clear & (table.verdict != table.rival_verdict)).sum())

    found = cells(audits, "agreement", "of")
    rows = []
    for of in ("cards", "traits"):
        rows += [
            [f"{of}: rank correlation", *(f"{table.rank_correlation[of]:.2f}" for table in found.values())],
            [f"{of}: same verdict", *(f"{table.same_verdict[of]} of {table.rows[of]}" for table in found.values())],
            [f"{of}: clear verdicts that differ", *map(contradictions, cells(audits, of, "label").values())],
        ]
    return markdown(["", *found], rows)


def exploit() -> str:
    tuning = evobalance.tune(rules="summary", **kept("summary-tuning"))
    bot, options = tuning.files["strategy.toml"], {"rules": "summary", "games": SUMMARY_GAMES, "seed": 1}
    tables = {
        "`expert`, untuned": evobalance.simulate(**options, **kept("summary-expert")),
        "tuned for `summary`": evobalance.simulate(strategies=[bot], **options, **kept("summary-tuned")),
    }
    gain = tuning.tables["gain"].set_index("opponent")
    rows = []
    for (name, result), when in zip(tables.items(), ("before", "after"), strict=True):
        game = result.tables["game"].set_index("metric")
        wins = (estimate(gain.loc[opponent], when) for opponent in ("generalist", "expert"))
        rows.append(
            [name, *wins, *(estimate(game.loc[metric], "value") for metric in ("last_round_play_rate", "rounds"))]
        )
    header = ["bot", "% won against three `generalist`", "against three `expert`"]
    return markdown([*header, "among four of itself: % of cards played in the last round", "rounds"], rows)


def cards_of(name: str, games: int, **options: Any) -> pd.DataFrame:
    return evobalance.simulate(games=games, sums_only=True, **options, **kept(name)).tables["cards"].set_index("label")


def second_look() -> str:
    master = cards_of("master", MASTER_GAMES, strategies="master", seed=1)
    expert = cards_of("expert", CARD_GAMES, seed=2)
    gap = master.draw_effect - expert.draw_effect
    error = np.hypot(reach(master, "draw_effect"), reach(expert, "draw_effect")) / 1.96
    apart = gap[gap.abs() > NormalDist().inv_cdf(1 - 0.025 / len(gap)) * error].sort_values(key=abs, ascending=False)
    rows = [[card, *(estimate(one.loc[card], "draw_effect") for one in (expert, master))] for card in apart.index]
    told = (
        f"Four `master` bots played {MASTER_GAMES:,} games under `default`, which fixes a card's effect to "
        f"±{reach(master, 'draw_effect').max():.2f} pp. The cards' effects have a rank correlation of "
        f"{master.draw_effect.rank().corr(expert.draw_effect.rank()):.2f} with those among four `expert` bots."
    )
    if not rows:
        return f"{told} On no card do they differ by more than chance would give for {len(gap)} cards."
    table = markdown(["card", "`expert`", "`master`"], rows)
    return f"{told} These differ by more than chance would give for {len(gap)} cards:\n\n{table}"


def expansion(preset: str) -> str:
    first, second = (
        cards_of(f"{preset}-{bot}", CARD_GAMES, rules=preset, strategies=bot, seed=seed)
        for seed, bot in enumerate(("expert", "rival"))
    )
    finding = first.verdict.where(first.verdict == second.verdict, DEPENDS)
    old = {card.name for card in load_rules("publisher").cards}
    shown = first[~first.card.isin(old) | finding.isin(["strong", "weak"])].sort_values("draw_effect", ascending=False)
    rows = [
        [
            card + " (base game)" * (row.card in old),
            estimate(row, "draw_effect"),
            estimate(second.loc[card], "draw_effect"),
            MARKS[finding[card]],
        ]
        for card, row in shown.iterrows()
    ]
    return markdown(["card", "`expert`", "`rival`", "verdict"], rows)


def order_of_links() -> str:
    variant = FOLDER / "owner-orders.toml"
    variant.write_text("extends = 'default'\n[switches]\nowner_orders_tokens = true\n", encoding="utf-8")
    changes = evobalance.compare("default", variant, no_tune=True, games=400_000, **kept("order")).tables["changes"]
    links = changes[changes.metric.str.match("draw_effect:(communication|cooperation)")]
    rows = [
        [
            row.label,
            *(f"{row[name]:+.2f} ± {reach(row, name):.2f}" for name in ("baseline", "value", "change")),
            row.change_verdict,
        ]
        for _, row in links.iterrows()
    ]
    table = markdown(["card", "fixed order", "the owner's order", "change", "verdict"], rows)
    return f"{table}\n\nThe choice is worth at most {links.change_high.max():.2f} pp to any of them."


def best_fix() -> str:
    fix = evobalance.rebalance(games=REBALANCE_GAMES, **kept("rebalance"))
    rival = fix.tables["rival"].query("metric == 'imbalance'").iloc[0]
    proposal = fix.tables["changes"].query("metric == 'imbalance'").set_index("variant", drop=False).loc[rival.variant]
    rows = [
        [f"`{bot}`", *(estimate(row, column) for column in ("baseline", "value", "change")), row.change_verdict]
        for bot, row in (("expert", proposal), ("rival", rival))
    ]
    keys = fix.tables["differences"][fix.tables["differences"].variant == proposal.variant]
    changes = "\n".join(f"- `{row.key}`: {row.old} → {row.new}" for row in keys.itertuples())
    stance = "agrees" if rival.change_verdict == proposal.change_verdict else "does not agree"
    table = markdown(["bots, tuned again", "imbalance before, pp", "after", "change", "verdict"], rows)
    return f"{changes}\n\n{table}\n\nThese are from fresh seeds. `rival` {stance}."


def main() -> None:
    audits = {
        preset: evobalance.balance(rules=preset, players=SIZES, games=BALANCE_GAMES, **kept(preset))
        for preset in PRESETS
    }
    page = f"""# Findings about the published game

`make findings` writes this page. It rests on `evobalance balance --players 2,3,4 --games {BALANCE_GAMES}` under each
preset, seed 0. `publisher` is the rulebook; under `default` a carnivore takes no red tokens ([rules](rules.md)).
Effects are in percentage points (pp) of the chance to win, and ± gives a 95% interval.
[Methods](methods.md) defines them.

These findings hold for our bots. People play otherwise, and talk to each other.

## In short

{headlines(audits)}

## Cards

The effect of drawing one copy in place of an average card, for `expert`. A verdict stands where `rival` gives the
same, with a tolerance of 1 pp. "?" is unclear to both. "~" is where they differ, if only because one is unclear.

{verdict_table(audits, "cards", "draw_effect")}

## Traits

What one copy adds over its card's next-best use, less the average of that over all traits. This explains the cards'
verdicts, and is not one itself: ↑ is above average, ↓ below it, and ≈ about average.

{verdict_table(audits, "traits", "excess_worth")}

## The game and the seats

{game_table(audits)}

The seats are `expert`'s, and follow its habits: an equally good bot can move one by up to three points.

## How far `expert` and `rival` agree

They were trained apart, and play different deals here.

{agreement_table(audits)}

## Does `master` agree?

{second_look()}

## The expansions

Each is played with the base game, by four players, for {CARD_GAMES:,} games of each bot.
The tables have every new card, and the cards of the base game that are then too strong or too weak. A larger deck makes
a longer game, which moves them all.

### Time to Fly

{expansion("time_to_fly")}

### The gift cards

{expansion("gift_cards")}

## Does the fixed order of links wrong them?

The rulebook lets the owner order the tokens that links pass on, and we fix the order unless
`switches.owner_orders_tokens` is on. Four `expert` bots weigh each token of that choice as they weigh any other.

{order_of_links()}

## The exploit under `summary`

Under `summary`, a player without animals draws six cards every round, whatever they hold. The shipped bots have hardly
played under that rule. This is what `evobalance tune --rules summary` makes of it, with default options:

{exploit()}

## The best fix of at most three changes

`evobalance rebalance --games {REBALANCE_GAMES}` tries each trait's points and extra food one step either way, at four
players under `default`. Its best set of changes:

{best_fix()}
"""
    (ROOT / "docs" / "findings.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
