"""Writes docs/findings.md: `make findings`. Every number and verdict on that page comes from the tables here.

An interrupted run goes on where it stopped, unless the program has changed.
"""

from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from pieces import ROOT, circumstances, markdown, reach, source_digest

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.text.words import listing
from evobalance.stats.changes.opinions import DEPENDS

FOLDER = ROOT / "runs" / "findings" / source_digest()
PRESETS = ("default", "publisher")
SIZES = (2, 3, 4)
BOTS = ("expert", "rival")
CARD_GAMES, BALANCE_GAMES, MASTER_GAMES, ORDER_GAMES = 48_000, 12_000, 24_000, 160_000
SUMMARY_TUNING, SUMMARY_GAMES = 80_000, 12_000
REBALANCE_GAMES = 12_000
MARKS = {"strong": "**strong**", "weak": "**weak**", "fair": "fair", "unclear": "?", DEPENDS: "~"}
TRAIT_MARKS = {"strong": "↑", "weak": "↓", "fair": "≈"}
METRICS = ("imbalance", "seat_gap", "rounds", "score", "last_round_play_rate", "late_upset_rate", "comeback_rate")

Audit = list[dict[str, pd.DataFrame]]  # the tables of each of `BOTS`
Audits = dict[str, Audit]  # by heading


def kept(name: str) -> dict[str, Any]:
    return {"out": FOLDER / name, "resume": True, "no_report": True}


def estimate(row: Any, column: str) -> str:
    digits = 1 if reach(row, column) >= 0.095 else 2
    return f"{row[column]:.{digits}f} ± {reach(row, column):.{digits}f}"


def audit(preset: str, players: int = 4) -> Audit:
    """The bots play different deals."""
    options = {"rules": preset, "players": players, "games": CARD_GAMES, "sums_only": True}
    return [
        evobalance.simulate(strategies=bot, seed=seed, **options, **kept(f"{preset}-{players}-{bot}")).tables
        for seed, bot in enumerate(BOTS)
    ]


def cards_in(audit: Audit) -> pd.DataFrame:
    """`expert`'s, the strongest first, with `rival`'s columns beside them and the `finding` of the two."""
    first, second = (tables["cards"].set_index("label") for tables in audit)
    finding = first.verdict.where(first.verdict == second.verdict, DEPENDS)
    return first.join(second.add_prefix("rival_")).assign(finding=finding).sort_values("draw_effect", ascending=False)


def cards_table(audits: Audits) -> str:
    found = {name: cards_in(audit) for name, audit in audits.items()}
    rows = [
        [label, *(f"{each.draw_effect[label]:+.1f} {MARKS[each.finding[label]]}" for each in found.values())]
        for label in found["`default`, 4"].index
    ]
    widest = max(reach(each, "draw_effect").max() for each in found.values())
    return f"{markdown(['card', *found], rows)}\n\nThe widest 95% interval in this table is ±{widest:.1f} pp."


def traits_table() -> str:
    traits = evobalance.balance(games=BALANCE_GAMES, **kept("balance")).tables["traits"]
    rows = [
        [row.label, estimate(row, "excess_worth"), (MARKS | TRAIT_MARKS)[row.finding]]
        for _, row in traits.sort_values("excess_worth", ascending=False).iterrows()
    ]
    return markdown(["trait", "against the average, pp", ""], rows)


def headlines(audits: Audits) -> str:
    def named(table: pd.DataFrame, verdict: str) -> str:
        chosen = table[table.finding == verdict].sort_values("draw_effect", key=abs, ascending=False)
        return listing(chosen.index, limit=len(table)) or "none"

    rows = [[name, *(named(cards_in(one), word) for word in ("strong", "weak"))] for name, one in audits.items()]
    return markdown(["rules, players", "cards that both bots find strong", "and weak"], rows)


def game_table(audits: Audits) -> str:
    games = [experts["game"].set_index("metric") for experts, _ in audits.values()]
    seats = [experts["seats"].set_index("seat") for experts, _ in audits.values()]
    rows = [
        [
            ", ".join(filter(None, games[0].loc[metric, ["label", "unit"]])),
            *(estimate(one.loc[metric], "value") for one in games),
        ]
        for metric in METRICS
    ]
    rows += [
        [f"Seat {seat} wins, %", *(estimate(one.loc[seat], "win_rate") if seat in one.index else "" for one in seats)]
        for seat in range(1, max(SIZES) + 1)
    ]
    return markdown(["", *audits], rows)


def agreement_table(audits: Audits) -> str:
    def column(cards: pd.DataFrame) -> list[object]:
        is_clear = (cards.verdict != "unclear") & (cards.rival_verdict != "unclear")
        return [
            f"{cards.draw_effect.rank().corr(cards.rival_draw_effect.rank()):.2f}",
            f"{(cards.finding != DEPENDS).sum()} of {len(cards)}",
            (is_clear & (cards.finding == DEPENDS)).sum(),
        ]

    names = ["rank correlation", "same verdict", "clear verdicts that differ"]
    return markdown(["", *audits], zip(names, *(column(cards_in(one)) for one in audits.values()), strict=True))


def exploit() -> str:
    tuning = evobalance.tune(rules="summary", games=SUMMARY_TUNING, **kept("summary-tuning"))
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


def second_look() -> str:
    played = evobalance.simulate(strategies="master", games=MASTER_GAMES, seed=2, sums_only=True, **kept("master"))
    master, expert = played.tables["cards"].set_index("label"), cards_in(audit("default"))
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
    cards, old = cards_in(audit(preset)), {card.name for card in load_rules("publisher").cards}
    rows = [
        [
            f"{label} (base game)" if row.card in old else label,
            *(estimate(row, column) for column in ("draw_effect", "rival_draw_effect")),
            MARKS[row.finding],
        ]
        for label, row in cards[~cards.card.isin(old) | cards.finding.isin(["strong", "weak"])].iterrows()
    ]
    return markdown(["card", "`expert`", "`rival`", "verdict"], rows)


def alerts_table(audits: Audits) -> str:
    def by_fault(tables: dict[str, pd.DataFrame]) -> dict[tuple[str, str, str], str]:
        return {(row.kind, row.cause, row.traits): row.text for row in tables["alerts"].itertuples()}

    rows, quiet = [], []
    for name, (first, second) in ((name, map(by_fault, one)) for name, one in audits.items()):
        quiet += [] if first or second else [name]
        for fault, text in (second | first).items():
            bots = "both" if fault in first and fault in second else f"`{BOTS[fault in second]}`"
            rows.append([name, f"`{fault[0]}`", text, bots])
    table = [markdown(["rules, players", "kind", "alert", "found with"], rows)] if rows else []
    return "\n\n".join([*table, *([f"There is no alert for {'; '.join(quiet)}."] if quiet else [])])


def order_of_links() -> str:
    variant = FOLDER / "owner-orders.toml"
    variant.write_text("extends = 'default'\n[switches]\nowner_orders_tokens = true\n", encoding="utf-8")
    changes = evobalance.compare("default", variant, no_tune=True, games=ORDER_GAMES, **kept("order")).tables["changes"]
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
    care = f"The search did not see these deals. `rival` {stance}. So short a search may miss a better set."
    return f"{changes}\n\n{table}\n\n{care}"


def main() -> None:
    now = circumstances()
    audits = {f"`{preset}`, {players}": audit(preset, players) for preset in PRESETS for players in SIZES}
    expansions = {f"`{preset}`, 4": audit(preset) for preset in ("time_to_fly", "gift_cards")}
    page = f"""# Findings about the published game

Two [bots](strategies.md) that were trained apart, `expert` and `rival`, each played {CARD_GAMES:,} games at each
table. `publisher` is the rulebook; under `default` a carnivore takes no red tokens ([rules](rules.md)).
Effects are in percentage points (pp) of the chance to win, and ± gives a 95% interval.
[Methods](methods.md) defines them.

The findings hold for these bots. People play otherwise, and talk to each other.

## In short

{headlines(audits)}

## Cards

Each column is a preset and a number of players. A cell gives what drawing one copy, in place of an average card, does
to `expert`'s chance to win. Within ±1 pp is fair. A verdict is shown where `rival` gives the same one. "?" means that
neither bot's games settle it, and "~" that their verdicts differ, if only because one is not settled.

{cards_table(audits)}

## Traits

A trait's worth is what a player loses, for each copy, when they may not play it. It explains why a card is strong or
weak. Here it is set against the average trait's: ↑ is above, ↓ below, and ≈ about the same. The figures come from
`evobalance balance --games {BALANCE_GAMES}`, which plays four players under `default`.

{traits_table()}

## The game and the seats

{game_table(audits)}

These are `expert`'s games. The seats follow its habits, and an equally good bot can favour other seats.

## How far `expert` and `rival` agree

The two play different deals. A rank correlation of 1 would mean that they put the cards in the same order.

{agreement_table(audits)}

## Does `master` agree?

{second_look()}

## The expansions

Each is played with the base game, by four players.
The tables have every new card, and the cards of the base game that are then too strong or too weak. A larger deck makes
a longer game, which moves them all.

### Time to Fly

{expansion("time_to_fly")}

### The gift cards

{expansion("gift_cards")}

## Alerts

What the [alerts](alerts.md) find in the same games, and in a search for loops.

{alerts_table(audits | expansions)}

## Does the order of links matter?

The rulebook lets a player choose the order in which links pass tokens on. The presets use a fixed order, which might
weaken the link cards. These are their effects without and with [that choice](rules.md#ordering-tokens), among four
`expert` bots that have not practised it.

{order_of_links()}

## The exploit under `summary`

Under `summary`, a player without animals draws six cards every round, whatever they hold. So it pays to hoard cards
for the last round. `expert` has hardly met that rule, and this is what
`evobalance tune --rules summary --games {SUMMARY_TUNING}` teaches it:

{exploit()}

## The best fix of at most three changes

`evobalance rebalance --games {REBALANCE_GAMES}` tries each trait's points and extra food one step either way, and
changes of wording, at four players under `default`. Its best set of changes:

{best_fix()}

*`make findings` wrote this page at commit {now["commit"]}, {now["date"]}.*
"""
    (ROOT / "docs" / "findings.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
