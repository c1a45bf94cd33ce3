"""What follows from a change, in plain sentences. Nothing is called a change unless it is clear."""

import math
from collections import ChainMap, Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from evobalance.config.card_text.trait_text import text_of
from evobalance.reports.analysis.problems import Problem, problems
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    NO_CLEAR_CHANGE,
    Sizes,
    Variant,
    amount,
    change_text,
    from_to,
    has_moved,
)
from evobalance.reports.parts.blocks import Finding
from evobalance.reports.parts.tables import Row, estimate, worded
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.reports.text.labels import trait_labels
from evobalance.stats.changes.rows import CARD, HIGHER, LOWER, SAME, TRAIT
from evobalance.stats.inference.verdicts import BORDERLINE

FEW = 3
NOTABLE_SHARE = 0.03  # of a metric's baseline
NOTABLE_PP = 1.0  # of a rate, as well
SHORT_TUNING = 10_000  # games
ECHOES = ("moves", "winning_score", "deficit_overcome", "shared_win_rate")  # they only follow other metrics

VERDICTS = {"strong": "too strong", "weak": "too weak", "fair": "fair", "unclear": "unclear"}


def at_each_size(sizes: Sizes, *tellers: Callable[[Variant], Sequence[Finding]]) -> list[Finding]:
    """One finding for each topic. Table sizes of which the same is said are named together."""
    merged = []
    for tell in tellers:
        by_topic: dict[str, list[tuple[Variant, Finding]]] = {}
        for variant in sizes:
            for finding in tell(variant):
                by_topic.setdefault(finding.topic, []).append((variant, finding))
        merged += [_merged(found) if sizes[0].size_name else found[0][1] for found in by_topic.values()]
    return merged


def _merged(found: Sequence[tuple[Variant, Finding]]) -> Finding:
    by_text: dict[str, list[int]] = {}
    for variant, finding in found:
        by_text.setdefault(finding.text, []).append(variant.players)
    verdicts = {finding.verdict for _, finding in found}
    return replace(
        found[0][1],
        text=" ".join(f"{words.capital(words.with_players(sizes))}: {text}" for text, sizes in by_text.items()),
        stressed=[phrase for _, finding in found for phrase in finding.stressed],
        verdict=verdicts.pop() if len(verdicts) == 1 else "",
    )


def edits_text(variant: Variant) -> str:
    shown = variant.edits[: words.LONGEST_LIST]
    rest = len(variant.edits) - len(shown)
    return "; ".join([*shown, *([f"and {rest} more"] if rest else [])]) or "nothing that affects play"


def new_texts(variant: Variant) -> list[Finding]:
    """Of the traits whose edits do not give it already."""
    old = {trait.name: text_of(trait, variant.baseline) for trait in variant.baseline.traits}
    new = [(trait, text_of(trait, variant.rules)) for trait in variant.rules.traits if trait.name in old]
    told = [
        f"{trait.label} now reads “{text}”"
        for trait, text in new
        if text != old[trait.name] and text.removesuffix(".") not in edits_text(variant)
    ]
    return [Finding("New text", " ".join(told))] if told else []


def verdict_in_words(row: Row) -> str:
    word = worded(row["verdict"], row)
    if word == "unclear" and row["reason"] == BORDERLINE:
        return BORDERLINE
    return VERDICTS.get(word, word)


def standing(row: Row) -> str:
    """How a card or trait is judged now: "is still too strong"."""
    old, new, word = row["baseline_verdict"], row["verdict"], verdict_in_words(row)
    if not new or word == "unclear":
        return "has no verdict yet" if new else "leaves the deck"
    return f"is {word}" if {old, new} & {"", "unclear"} else f"is {'still' if old == new else 'now'} {word}"


def _told(row: Row, measure: str = "") -> str:
    notes, moves = [], ""
    if has_moved(row):
        moves = f"{'rises' if row['change'] > 0 else 'falls'} {from_to(row)}{measure}, and "
    elif words.is_known(row[AFTER]):
        notes.append((from_to(row) if words.is_known(row[BEFORE]) else amount(row, AFTER)) + measure)
        if row["change_verdict"] == "unclear":
            notes.append(NO_CLEAR_CHANGE)
    if row["reason"] not in ("", BORDERLINE):
        notes.append(row["reason"])
    elif words.is_known(row["more_games"]):
        notes.append(f"a verdict needs about {words.roughly(row['more_games'])} more games")
    return f"{row['label']} {moves}{standing(row)}" + (f" ({'; '.join(notes)})." if notes else ".")


def changed_cards(variant: Variant) -> list[Finding]:
    """Of many, a count of the verdicts and the one that stands out."""
    rows = sorted(variant.of(CARD, touched=True), key=_prominence, reverse=True)
    if not rows:
        return []
    shown = rows if len(rows) <= FEW - bool(variant.size_name) else rows[:1]
    measure = "" if variant.size_name else " of win chance for each copy drawn"
    text = " ".join(_told(row, "" if place else measure) for place, row in enumerate(shown))
    if len(shown) < len(rows):
        earlier = f", against {was} before" if (was := _tally(rows, "baseline_verdict")) else ""
        text = f"Of {words.spelled(len(rows))} changed cards: {_tally(rows, 'verdict') or 'none left'}{earlier}. {text}"
    verdicts = {row["verdict"] for row in rows}
    topic = "Cards" if rows[1:] else "Card"
    return [Finding(topic, text, [row["label"] for row in shown], verdicts.pop() if len(verdicts) == 1 else "")]


def changed_traits(variant: Variant) -> list[Finding]:
    rows = [row for row in variant.of(TRAIT, touched=True) if row["verdict"]]
    if not rows or variant.size_name:  # with several table sizes, the first screen has no room
        return []
    rows.sort(key=_prominence, reverse=True)
    measure = " of worth a copy, against the average trait"
    told = [f"As a trait, {_told(row, '' if place else measure)}" for place, row in enumerate(rows[:2])]
    return [Finding("Traits" if rows[1:] else "Trait", " ".join(told))]


def _prominence(row: Row) -> float:
    """How far it moved or, if it is new, how far it is from the average."""
    return next((abs(row[column]) for column in ("change", AFTER) if words.is_known(row[column])), 0.0)


def _tally(rows: Sequence[Row], column: str) -> str:
    counts = Counter(row[column] for row in rows)
    return words.listing(f"{words.spelled(counts[name])} {word}" for name, word in VERDICTS.items() if counts[name])


def movement(row: Row) -> str:
    """The rest of a sentence about a metric: "falls from 1.50 to 1.20 pp (...)"."""
    if row["change_verdict"] == SAME:
        return f"stays at exactly {amount(row, AFTER)}"
    if has_moved(row):
        return f"{'rises' if row['change_verdict'] == HIGHER else 'falls'} {from_to(row)} ({change_text(row)})"
    if not words.is_known(row["change_low"]):
        return "cannot be compared from so few games"
    return f"shows no clear change, {from_to(row)}"


def imbalance(variant: Variant) -> list[Finding]:
    row = variant.rows["imbalance"]
    meaning = "" if variant.size_name else ", a typical card’s distance from the average card,"
    return [Finding("Imbalance", f"Imbalance{meaning} {movement(row)}.", [from_to(row)] if has_moved(row) else [])]


def side_effects(variant: Variant) -> list[Finding]:
    others = [row for row in variant.of(CARD, touched=False) if words.is_known(row["change_low"])]
    moved = sorted(filter(has_moved, others), key=lambda row: -abs(row["change"]))
    other = "other " if variant.of(CARD, touched=True) else ""
    if not moved:
        return [Finding("Side effects", f"No {other}card clearly gains or loses.")] if others else []
    shown = moved[: FEW - bool(variant.size_name)]
    sentences = [_told({**row, "more_games": math.nan}) for row in shown]
    if rest := len(moved) - len(shown):
        sentences.append(
            f"{words.capital(words.counted(rest, 'more card'))} clearly {'move' if rest > 1 else 'moves'}."
        )
    return [Finding("Side effects", " ".join(sentences), [row["label"] for row in shown])]


def new_problems(variant: Variant) -> list[Problem]:
    """Those that the change brings about."""

    def found(column: str) -> list[Problem]:
        return problems(lambda metric: estimate(variant.rows[metric], column))

    old = {problem.metric for problem in found(BEFORE)}
    return [one for one in found(AFTER) if one.metric not in old and has_moved(variant.rows[one.metric])]


def grave_problems(variant: Variant) -> list[Finding]:
    def told(problem: Problem) -> Finding:
        row = variant.rows[problem.metric]
        text = f"{problem.title}: {problem.evidence}. Before, “{row['label'].lower()}” was {amount(row, BEFORE)}."
        return Finding(problem.topic, text, [problem.title], "strong")

    return list(map(told, new_problems(variant)))


def game(variant: Variant, told: Sequence[str] = ()) -> list[Finding]:
    """The largest clear changes in how games go, but for the metrics `told` elsewhere."""
    told = ["imbalance", *ECHOES, *told, *(problem.metric for problem in new_problems(variant))]
    rows = [row for row in variant.metrics if row["metric"] not in told and words.is_known(row["change_low"])]
    if not rows:
        return []
    notable = sorted(filter(is_notable, rows), key=share_changed, reverse=True)
    if not notable:
        return [Finding("The game", f"No other measure of the game clearly moves by {NOTABLE_SHARE:.0%} or more.")]
    parts = [f"{row['label'].lower()} {'up' if row['change'] > 0 else 'down'} {from_to(row)}" for row in notable]
    most = 2 if variant.size_name else FEW + 1
    rest = f"; and {words.spelled(len(parts) - most)} more" if len(parts) > most else ""
    return [Finding("The game", f"{words.capital('; '.join(parts[:most]))}{rest}.")]


def share_changed(row: Row) -> float:
    return float(abs(row["change"]) / max(abs(row[BEFORE]), abs(row[AFTER])))


def is_notable(row: Row) -> bool:
    is_tiny_rate = row["unit"] == "%" and abs(row["change"]) < NOTABLE_PP
    return has_moved(row) and share_changed(row) >= NOTABLE_SHARE and not is_tiny_rate


def is_lower(row: Row) -> bool:
    return bool(row["change_verdict"] == LOWER)


def harm(row: Row) -> str:
    """One of `proposals.harms`."""
    where = f" {words.with_players([row['players']])}" if "players" in row else ""
    if row["metric"].startswith(f"{CARD}:"):
        return f"{row['label']} {standing(row)}{where}"
    return f"{row['label'].lower()} {'rises' if has_moved(row) else 'may rise'}{where}"


def bots(report: Report) -> Finding:
    """Whether the bots were tuned again, and whether the intervals allow for that."""
    details = report.details
    if not details["tuned"]:
        warning = "not tuned again"
        cause = " (--no-tune)" if details["no_tune"] else ", since only bots made of weights can be"
        text = (
            f"The bots were {warning}{cause}. They may misjudge changed rules, and their habits could explain a change."
        )
        return Finding("Not tuned", text, [warning])
    often = f"{words.spelled(details['tunings'])} times " if details["tunings"] > 1 else ""
    text = f"The bots were tuned again {often}for each rule set, for {details['tuning_games']:,} games"
    text += " each" if often else ""
    text += ", which is short: they may miss an exploit." if details["tuning_games"] < SHORT_TUNING else "."
    if details["relearnt"] and details["moved_share"] < 0.5:
        labels = ChainMap(*map(trait_labels, (report.rules, *details["variants"].values())))
        relearnt = words.listing(labels[name] for name in details["relearnt"])
        text += f" They relearnt {relearnt}, and kept their other habits."
    elif details["moved_share"] < 0.5:
        text += f" {'Most' if details['moved_share'] else 'All'} found nothing better than the bot that they began as."
    if often:
        text += " The intervals allow for how the tunings differ, but not for habits that they share."
    if details["untuned"]:
        text += f" {words.listing(details['untuned'])} cannot be tuned, and played unchanged."
    return Finding("Tuning", text)


def rules_file(report: Report, once_written: str) -> str:
    return once_written if report.planned_games is None else "rules.toml is written when --resume has played the rest."


def deck_size(variants: Sequence[Sizes]) -> list[Finding]:
    usual = sum(card.copies for card in variants[0][0].baseline.cards)
    sizes = sorted({sum(card.copies for card in variant[0].rules.cards) for variant in variants} - {usual})
    if not sizes:
        return []
    text = f"The deck’s size changes from {usual} to {words.listing(map(str, sizes), joiner='or')} cards. "
    follows = "More cards make a longer game" if sizes[-1] > usual else "Fewer cards make a shorter game"
    return [Finding("Deck", f"{text}{follows}, and that is part of what is measured.")]
