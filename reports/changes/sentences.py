"""What follows from a change, in plain sentences. Nothing is called a change unless it is clear."""

import math
from collections import Counter
from collections.abc import Sequence

from evobalance.reports import words
from evobalance.reports.blocks import Finding
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    CARD,
    TRAIT,
    Variant,
    amount,
    change_text,
    change_unit,
    from_to,
    has_moved,
)
from evobalance.reports.report import Report
from evobalance.reports.tables import Row
from evobalance.stats.changes import HIGHER, LOWER, NOISE_FACTOR, SAME

FEW = 3
NOTABLE_SHARE = 0.03  # of a metric's baseline
NOTABLE_PP = 1.0  # of a rate, as well
COLLAPSE_RISE, COLLAPSE_RATE = 10, 70  # the last round's share of play: pp gained, and percent reached
SHORT_TUNING = 50_000  # games
ECHOES = ("moves", "winning_score", "deficit_overcome", "shared_win_rate")  # they only follow other metrics

VERDICTS = {"strong": "too strong", "weak": "too weak", "fair": "fair", "unclear": "unclear"}


def edits_text(variant: Variant) -> str:
    shown = variant.edits[: words.LONGEST_LIST]
    rest = len(variant.edits) - len(shown)
    return "; ".join([*shown, *([f"and {rest} more"] if rest else [])]) or "nothing that affects play"


def standing(row: Row) -> str:
    """How a card or trait is judged now, and how it was: "goes from too strong to fair"."""
    old, new = row["baseline_verdict"], row["verdict"]
    if not new:
        return "leaves the deck"
    if new == "unclear":
        return f"gets {'stronger' if row['change'] > 0 else 'weaker'}" if has_moved(row) else "has no verdict yet"
    if old in ("", "unclear"):
        return f"is {VERDICTS[new]}"
    return f"stays {VERDICTS[new]}" if old == new else f"goes from {VERDICTS[old]} to {VERDICTS[new]}"


def _told(row: Row, measure: str) -> str:
    notes = []
    if words.is_known(row[AFTER]):
        notes.append((from_to(row) if words.is_known(row[BEFORE]) else amount(row, AFTER)) + measure)
    if row["change_verdict"] == "unclear" and notes:
        notes.append("no clear change")
    if row["reason"]:
        notes.append(row["reason"])
    elif words.is_known(row["more_games"]):
        notes.append(f"a verdict needs about {words.roughly(row['more_games'])} more games")
    return f"{row['label']} {standing(row)}" + (f" ({'; '.join(notes)})" if notes else "")


def _judged(rows: Sequence[Row], noun: str, measure: str) -> list[Finding]:
    """Of many, a count of the verdicts and the one that stands out. The first told says what the numbers are."""
    if not rows:
        return []
    rows = sorted(rows, key=_prominence, reverse=True)
    shown = rows if len(rows) < FEW else rows[:1]
    text = " ".join(f"{_told(row, '' if place else measure)}." for place, row in enumerate(shown))
    if len(shown) < len(rows):
        earlier = f", against {was} before" if (was := _tally(rows, "baseline_verdict")) else ""
        tally = f"{_tally(rows, 'verdict') or 'none left'}{earlier}"
        text = f"Of {words.spelled(len(rows))} changed {noun.lower()}s: {tally}. {text}"
    verdicts = {row["verdict"] for row in rows}
    topic = noun + "s" * (len(rows) > 1)
    return [Finding(topic, text, [row["label"] for row in shown], verdicts.pop() if len(verdicts) == 1 else "")]


def _prominence(row: Row) -> float:
    """How far it moved or, if it is new, how far it is from the average."""
    return next((abs(row[column]) for column in ("change", AFTER) if words.is_known(row[column])), 0.0)


def _tally(rows: Sequence[Row], column: str) -> str:
    counts = Counter(row[column] for row in rows)
    return words.listing(f"{words.spelled(counts[key])} {word}" for key, word in VERDICTS.items() if counts[key])


def changed_traits(variant: Variant) -> list[Finding]:
    return _judged(variant.of(TRAIT, touched=True), "Trait", " of worth a copy, against the average trait")


def changed_cards(variant: Variant) -> list[Finding]:
    return _judged(variant.of(CARD, touched=True), "Card", " of win chance for each copy drawn")


def movement(row: Row) -> str:
    """The rest of a sentence about a metric: "falls from 1.50 to 1.20 pp (...)"."""
    if row["change_verdict"] == SAME:
        return f"stays at exactly {amount(row, AFTER)}"
    if has_moved(row):
        return f"{'rises' if row['change_verdict'] == HIGHER else 'falls'} {from_to(row)} ({change_text(row)})"
    if not words.is_known(row["change_low"]):
        return "cannot be compared from so few games"
    return f"shows no clear change, {from_to(row)}: that is {why_no_change(row)}"


def why_no_change(row: Row) -> str:
    is_noise = abs(row["change"]) < NOISE_FACTOR * row["tuning_noise"] and row["change_low"] * row["change_high"] > 0
    return "under twice the tuning noise" if is_noise else "within the luck of these games"


def imbalance(variant: Variant) -> Finding:
    row = variant.rows["imbalance"]
    text = f"Imbalance, a typical card’s distance from the average card, {movement(row)}."
    return Finding("Imbalance", text, [from_to(row)] if has_moved(row) else [])


def side_effects(variant: Variant) -> list[Finding]:
    others = [row for row in variant.of(CARD, touched=False) if words.is_known(row["change_low"])]
    if not others:
        return []
    moved = sorted(filter(has_moved, others), key=lambda row: -abs(row["change"]))
    other = "other " if variant.of(CARD, touched=True) else ""
    if not moved:
        return [Finding("Side effects", f"No {other}card clearly gains or loses.")]
    most = words.listing(f"{row['label']} ({words.effect(row['change'], 2)})" for row in moved[:FEW])
    count = words.capital(words.counted(len(moved), f"{other}card"))
    text = (
        f"{count} clearly {'move' if len(moved) > 1 else 'moves'}{', most of all' if len(moved) > FEW else ':'} {most}."
    )
    flipped = [row for row in moved if "unclear" != row["baseline_verdict"] != row["verdict"] != "unclear"]
    if flipped:
        text += " " + words.listing((f"{row['label']} {standing(row)}" for row in flipped), FEW - 1) + "."
    return [Finding("Side effects", text, [row["label"] for row in moved[:FEW]])]


def collapses(variant: Variant) -> bool:
    row = variant.rows["last_round_play_rate"]
    return bool(has_moved(row) and row["change"] >= COLLAPSE_RISE and row[AFTER] >= COLLAPSE_RATE)


def collapse(variant: Variant) -> list[Finding]:
    if not collapses(variant):
        return []
    row, phrase = variant.rows["last_round_play_rate"], "Play collapses into the last round"
    text = (
        f"{phrase}: {words.percent(row[AFTER])} of the cards played are played in that one round, against "
        f"{words.percent(row[BEFORE])} before. Players hold their cards back until the end."
    )
    return [Finding("Last round", text, [phrase], "strong")]


def game(variant: Variant, told: Sequence[str] = ()) -> list[Finding]:
    """The largest clear changes in how games go, but for the metrics `told` elsewhere."""
    told = ["imbalance", *ECHOES, *told, *(["last_round_play_rate"] if collapses(variant) else [])]
    rows = [row for row in variant.metrics if row["metric"] not in told and words.is_known(row["change_low"])]
    if not rows:
        return []
    notable = sorted(filter(is_notable, rows), key=share_changed, reverse=True)
    if not notable:
        return [Finding("The game", f"No other measure of the game clearly moves by {NOTABLE_SHARE:.0%} or more.")]
    parts = [f"{row['label'].lower()} {'up' if row['change'] > 0 else 'down'} {from_to(row)}" for row in notable]
    rest = f"; and {words.spelled(len(parts) - FEW - 1)} more" if len(parts) > FEW + 1 else ""
    return [Finding("The game", f"{words.capital('; '.join(parts[: FEW + 1]))}{rest}.")]


def share_changed(row: Row) -> float:
    return float(abs(row["change"]) / max(abs(row[BEFORE]), abs(row[AFTER])))


def is_notable(row: Row) -> bool:
    is_tiny_rate = row["unit"] == "%" and abs(row["change"]) < NOTABLE_PP
    return has_moved(row) and share_changed(row) >= NOTABLE_SHARE and not is_tiny_rate


def is_lower(row: Row) -> bool:
    return bool(row["change_verdict"] == LOWER)


def bots(report: Report, variant: Variant, metric: str = "imbalance") -> Finding:
    """Whether the bots were tuned again, and how much that alone moves."""
    details = report.details
    if not details["tuned"]:
        warning = "not tuned again"
        cause = " (--no-tune)" if details["no_tune"] else ", since only bots made of weights can be"
        text = f"The bots were {warning}{cause}. They may misjudge changed rules, and miss an exploit."
        return Finding("Not tuned", text, [warning])
    text = f"The bots were tuned again for each rule set, for {details['tuning_games']:,} games"
    if {row["tuning_noise"] for row in variant.metrics if words.is_known(row["tuning_noise"])} == {0}:
        text += ", which is too few to change how they play: raise --tune-games."
    else:
        text += ", which is short: they may miss an exploit." if details["tuning_games"] < SHORT_TUNING else "."
        text += _noise(variant, variant.rows[metric])
    if details["untuned"]:
        text += f" {words.listing(details['untuned'])} cannot be tuned, and played unchanged."
    return Finding("Tuning", text)


def _noise(variant: Variant, aim: Row) -> str:
    squares = [row["tuning_noise"] ** 2 for row in variant.of(CARD) if words.is_known(row["tuning_noise"])]
    if not squares:
        return ""
    card = words.number(math.sqrt(sum(squares) / len(squares)), 2, "pp")
    return (
        f" Tuning the baseline a second time moved a typical card by {card}, and {aim['label'].lower()} by "
        f"{words.number(aim['tuning_noise'], 2, change_unit(aim))}: that is tuning noise."
    )


def rules_file(report: Report, once_written: str) -> str:
    return once_written if report.planned_games is None else "rules.toml is written when --resume has played the rest."


def deck_size(variants: Sequence[Variant]) -> list[Finding]:
    usual = sum(card.copies for card in variants[0].baseline.cards)
    sizes = sorted({sum(card.copies for card in variant.rules.cards) for variant in variants} - {usual})
    if not sizes:
        return []
    text = f"The deck’s size changes from {usual} to {words.listing(map(str, sizes), joiner='or')} cards. "
    return [Finding("Deck", text + "More cards make a longer game, and that is part of what is measured.")]
