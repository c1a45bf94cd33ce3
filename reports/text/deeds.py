"""How a trait is played and what it does, in words. All of it only describes."""

import math
from collections.abc import Iterator, Mapping, Sequence

from evobalance.reports.parts.tables import Row
from evobalance.reports.text import words

# What a copy does, once it is played.
DEEDS = {
    "attacks_made": "makes {} attacks",
    "attacks_stopped": "stops {} attacks",
    "rounds_sheltered": "keeps a carnivore off in {} rounds",
    "rounds_burdened": "makes its host hungrier in {} rounds",
    "tokens_gained": "gains {} tokens",
    "tokens_denied": "denies others {} tokens",
    "deaths": "is the death of {} animals",
    "cards_gained": "brings {} cards or new animals",
    "points_banked": "banks {} points",
}
_DEATHS = {"starved": "starve", "eaten": "are eaten", "poisoned": "die of poison", "killed": "cards kill"}
_FEW = 3
_LEAST_AMOUNT, _LEAST_SHARE = 0.005, 5.0


def deeds(row: Row) -> list[str]:
    texts = DEEDS | {"deaths": "sees {} hosts starve"} if _amount(row, "rounds_burdened") else DEEDS
    done = [text.format(words.number(row[name], 2)) for name, text in texts.items() if _amount(row, name)]
    return [f"acts {words.number(row['uses'], 2)} times"] if not done and _amount(row, "uses") else done


def times_it_acts(row: Row) -> float:
    return float(row["uses"] + _amount(row, "rounds_burdened"))


def use_in_brief(row: Row) -> str:
    """Of one trait, as a sentence."""
    if not row["play_rate"] > 0:
        return f"The bots never play {row['label']}."
    late = f", {words.percent(row['last_round_rate'])} of those in the last round"
    does = f" A copy then {words.listing(deeds(row))}." if deeds(row) else ""
    return f"The bots play {row['label']} from {words.percent(row['play_rate'])} of its cards{late}.{does}"


def ends_in_brief(row: Row, others: Sequence[Row]) -> str:
    """Set beside the other traits, each by the copies of it that are played."""
    played = [(one["survived_rate"], one["play_rate"] * one["copies"]) for one in others if one["play_rate"] > 0]
    if not row["play_rate"] > 0 or len(played) < 2:
        return ""
    usual = sum(rate * copies for rate, copies in played) / sum(copies for _, copies in played)
    worst = max(_DEATHS, key=lambda death: row.get(f"{death}_rate", 0))
    return (
        f"{words.percent(row['survived_rate'])} of those played last to the end, against {words.percent(usual)} of all "
        f"trait cards, and {words.percent(row[f'{worst}_rate'])} are lost with animals that {_DEATHS[worst]}."
    )


def trait_facts(row: Row, meetings: Sequence[Row], labels: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """`meetings` are this trait's."""
    if not row["play_rate"] > 0:
        yield "Played", "never"
        return

    def met(how: str) -> list[tuple[str, float]]:
        found = sorted((one for one in meetings if one["meeting"] == how), key=lambda one: -one["per_copy"])
        return [(labels[one["other"]], one["per_copy"]) for one in found]

    def shares(how: str, whole: float) -> list[str]:
        each = [(label, 100 * amount / whole) for label, amount in met(how)[:_FEW]]
        return [f"{label} {words.percent(share)}" for label, share in each if share >= _LEAST_SHARE]

    when = f"in round {words.number(row['round_played'])} on average"
    yield "Played", f"from {words.percent(row['play_rate'])} of its cards, {when}"
    if words.is_known(row.get("on_bare_rate", math.nan)):
        hosts = (
            [f"an opponent’s animal {words.percent(row['on_opponent_rate'])}"] if row["on_opponent_rate"] > 0 else []
        )
        hosts.append(f"a bare animal {words.percent(row['on_bare_rate'])}")
        yield "Played on", "; ".join(hosts + _with("one with", shares("played_on", 1)))
    yield "A copy", words.listing(deeds(row), len(DEEDS)) or "does nothing that is counted"
    if targets := _amount(row, "own_targets") + _amount(row, "opposing_targets"):
        own = 100 * _amount(row, "own_targets") / targets
        whose = f"opponents {words.percent(100 - own)}, its own side {words.percent(own)}"
        yield "Aimed at", "; ".join([whose, *_with("animals with", shares("acted_on", targets))])
    if taken := met("took"):
        yield "Drops or takes", ", ".join(shares("took", sum(amount for _, amount in taken)))
    answers = [f"{label} {words.number(amount, 2)}" for label, amount in met("answered_by") if amount >= _LEAST_AMOUNT]
    if meetings:
        yield "Answered by", f"{', '.join(answers[:_FEW])} times a copy" if answers else "no other trait"


def _with(start: str, items: Sequence[str]) -> list[str]:
    return [f"{start} {', '.join(items)}"] if items else []


def _amount(row: Row, column: str) -> float:
    """0 if it is too small to tell of, or was not counted."""
    return float(row[column]) if row.get(column, 0) >= _LEAST_AMOUNT else 0.0
