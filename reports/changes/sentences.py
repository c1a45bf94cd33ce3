"""What follows from a change, in plain sentences. Nothing is called a change unless it is clear."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from evobalance.config.card_text.trait_text import text_of
from evobalance.reports.alerts.sentences import own_part
from evobalance.reports.analysis.problems import Problem, problems
from evobalance.reports.changes.variants import (
    AFTER,
    BEFORE,
    UNCERTAIN,
    Sizes,
    Variant,
    amount,
    change_text,
    direction,
    from_to,
    has_moved,
    is_large,
    size_of,
)
from evobalance.reports.parts.blocks import Finding
from evobalance.reports.parts.tables import Row, estimate, worded
from evobalance.reports.report import Report
from evobalance.reports.text import answers, words
from evobalance.stats.changes.rows import CARD, HIGHER, LOWER, SAME, TRAIT
from evobalance.stats.inference.verdicts import BORDERLINE

FEW = 3
NOTABLE_SHARE = 0.03  # of a metric's baseline
NOTABLE_PP = 1.0  # of a rate, as well
SHORT_TUNING = 2000  # games
ECHOES = ("moves", "winning_score", "deficit_overcome", "shared_win_rate")  # they follow others, unless large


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


def verdict_in_words(row: Row, prefix: str = "") -> str:
    return worded(row[f"{prefix}verdict"], row, prefix)


def standing(row: Row) -> str:
    """How a card or trait is judged now: "is still too strong"."""
    old, new = verdict_in_words(row, "baseline_"), verdict_in_words(row)
    if not new or new == answers.NO_VERDICT:
        return "has no verdict" if new else "leaves the deck"
    is_open = {old, new} & {"", answers.NOT_SETTLED, answers.NO_VERDICT}
    return f"is {new}" if is_open else f"is {'still' if old == new else 'now'} {new}"


def _told(row: Row, measure: str = "") -> str:
    notes, moves = [], ""
    if has_moved(row):
        moves = f"{'rises' if row['change'] > 0 else 'falls'} {from_to(row)}{measure}, and "
    elif words.is_known(row[AFTER]):
        notes.append((from_to(row) if words.is_known(row[BEFORE]) else amount(row, AFTER)) + measure)
        if row["change_verdict"] == "unclear":
            notes.append(f"a change that is {UNCERTAIN}" if is_large(row) else direction(row))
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
        earlier = f", against {was} before" if (was := _tally(rows, "baseline_")) else ""
        text = f"Of {words.spelled(len(rows))} changed cards: {_tally(rows) or 'none left'}{earlier}. {text}"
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


def _tally(rows: Sequence[Row], prefix: str = "") -> str:
    counts = Counter(verdict_in_words(row, prefix) for row in rows)
    order = (*reversed(answers.ANSWERS), answers.NOT_SETTLED, answers.NO_VERDICT)
    return words.listing(f"{words.spelled(counts[word])} {word}" for word in order if counts[word])


def movement(row: Row) -> str:
    """The rest of a sentence about a metric: "falls from 1.50 to 1.20 pp (...)"."""
    if row["change_verdict"] == SAME:
        return f"stays at exactly {amount(row, AFTER)}"
    if has_moved(row):
        return f"{'rises' if row['change_verdict'] == HIGHER else 'falls'} {from_to(row)} ({change_text(row)})"
    if not words.is_known(row["change_low"]):
        return "cannot be compared from so few games"
    if is_large(row):
        return f"goes {from_to(row)}, a change that is {UNCERTAIN} ({change_text(row)})"
    return f"shows no clear change, {from_to(row)}"


def imbalance(variant: Variant) -> list[Finding]:
    row = variant.rows["imbalance"]
    meaning = "" if variant.size_name else ", a typical card’s distance from the average card,"
    return [Finding("Imbalance", f"Imbalance{meaning} {movement(row)}.", [from_to(row)] if has_moved(row) else [])]


def side_effects(variant: Variant) -> list[Finding]:
    others = [row for row in variant.of(CARD, touched=False) if words.is_known(row["change_low"])]
    moved = [row for row in others if has_moved(row) or _stands_out(row)]
    moved.sort(key=lambda row: -abs(row["change"]))
    other = "other " if variant.of(CARD, touched=True) else ""
    if not moved:
        return [Finding("Side effects", f"No {other}card clearly gains or loses.")] if others else []
    shown = moved[: FEW - bool(variant.size_name)]
    sentences = [_told({**row, "more_games": math.nan}) for row in shown]
    if rest := len(moved) - len(shown):
        sentences.append(f"{words.capital(words.counted(rest, 'more card'))} {'move' if rest > 1 else 'moves'} less.")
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


def largest_changes(variant: Variant) -> list[Row]:
    """In how games go, the largest first: those that are clear and worth a word, and those that are large."""
    rows = [row for row in variant.metrics if _stands_out(row) or (is_notable(row) and row["metric"] not in ECHOES)]
    return sorted(rows, key=size_of, reverse=True)


def _stands_out(row: Row) -> bool:
    """In a short run, luck alone makes many rates and effects look large."""
    return is_large(row) and (row["unit"] not in ("pp", "%") or row["change_low"] * row["change_high"] > 0)


def game_change(row: Row) -> str:
    doubt = "" if has_moved(row) else f" ({UNCERTAIN})"
    return f"{row['label'].lower()} {'up' if row['change'] > 0 else 'down'} {from_to(row)}{doubt}"


def game(variant: Variant, told: Sequence[str] = ()) -> list[Finding]:
    """But for the metrics `told` elsewhere."""
    told = ["imbalance", *told, *(problem.metric for problem in new_problems(variant))]
    if not words.is_known(variant.rows["rounds"]["change_low"]):
        return []
    parts = [game_change(row) for row in largest_changes(variant) if row["metric"] not in told]
    if not parts:
        return [Finding("The game", f"No other measure of the game clearly moves by {NOTABLE_SHARE:.0%} or more.")]
    most = FEW - 1 if variant.size_name else FEW + 1
    rest = f"; and {words.spelled(len(parts) - most)} smaller" if len(parts) > most else ""
    return [Finding("The game", f"{words.capital('; '.join(parts[:most]))}{rest}.")]


def is_notable(row: Row) -> bool:
    is_tiny_rate = row["unit"] == "%" and abs(row["change"]) < NOTABLE_PP
    return has_moved(row) and abs(row["change"]) >= NOTABLE_SHARE * max(row[BEFORE], row[AFTER]) and not is_tiny_rate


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
    text += f", the first {details['shared_tuning']:,} of them together" if often and details["shared_tuning"] else ""
    text += ", which is short: they may miss an exploit." if details["tuning_games"] < SHORT_TUNING else "."
    if often:
        text += " The intervals allow for how the tunings differ, but not for habits that they share."
    if details["untuned"]:
        text += f" {words.listing(details['untuned'])} cannot be tuned, and played unchanged."
    return Finding("Tuning", text)


def rules_file(report: Report, once_written: str) -> str:
    if report.planned_games is not None:
        return "rules.toml is written when --resume has played the rest."
    copies = [name for name in report.details["files"] if name.startswith("design.")]
    return once_written + "".join(f" {name} is a copy of your spreadsheet with that filled in." for name in copies)


def is_proposed(report: Report, is_good_now: bool) -> bool:
    """A decision stands at the tolerance that it was made with. At another, the verdicts on the page decide."""
    decided = report.details["proposed"]
    return bool(decided if decided is not None and report.tolerance == report.details["decided_at"] else is_good_now)


def proposal_file(report: Report, proposed: bool, usual: str) -> str:
    """What rules.toml holds, beside a page that does or does not propose the best variant."""
    if report.details["proposed"] in (None, proposed):
        return rules_file(report, usual)
    return written_earlier(report, "no change" if proposed else "this change all the same")


def written_earlier(report: Report, held: str) -> str:
    return f"rules.toml was written for a tolerance of ±{report.details['decided_at']:g}{words.PP}, and holds {held}."


def deck_size(report: Report, variants: Sequence[Sizes]) -> list[Finding]:
    usual = sum(card.copies for variant in variants[:1] for card in variant[0].baseline.cards)
    sizes = sorted({sum(card.copies for card in variant[0].rules.cards) for variant in variants} - {usual})
    if not sizes:
        return []
    text = f"The deck’s size changes from {usual} to {words.listing(map(str, sizes), joiner='or')} cards. "
    follows = "More cards make a longer game" if sizes[-1] > usual else "Fewer cards make a shorter game"
    return [Finding("Deck", text + (own_part(report) or f"{follows}, and that is part of what is measured."))]
