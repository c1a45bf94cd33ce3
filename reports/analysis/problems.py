"""Faults of the game as a whole that matter more than any one card. Each rests on the near end of its interval."""

from collections.abc import Callable
from typing import NamedTuple

from evobalance.reports.parts.charts import Estimate
from evobalance.reports.text import words

COLLAPSE_RATE = 70  # percent of the cards played
ONE_SIDED_SHARE = 0.5  # the margin, as a share of the winning score
WIPE_OUT_RATE = 80
TIE_RATE = 50
SEAT_GAP = 15  # pp


class Problem(NamedTuple):
    metric: str
    topic: str
    title: str
    evidence: str  # the rest of a sentence


def problems(metric: Callable[[str], Estimate]) -> list[Problem]:
    """The gravest first."""
    played, margin, winning = metric("last_round_play_rate"), metric("margin"), metric("winning_score")
    wiped, tied, gap = metric("wipe_out_rate"), metric("tie_rate"), metric("seat_gap")
    found = []
    if played.low >= COLLAPSE_RATE:
        evidence = f"{words.percent(played.value)} of the cards played are played in that one round"
        found.append(Problem("last_round_play_rate", "Last round", "Play collapses into the last round", evidence))
    if margin.low > ONE_SIDED_SHARE * winning.high:
        evidence = (
            f"on average the winner scores {winning.value:.0f}, and the runner-up {winning.value - margin.value:.0f}"
        )
        found.append(Problem("margin", "One-sided", "Games are one-sided", evidence))
    if tied.low >= TIE_RATE:
        evidence = f"{words.percent(tied.value)} end with the top score shared"
        found.append(Problem("tie_rate", "Ties", "Most games are tied", evidence))
    if gap.low >= SEAT_GAP:
        evidence = f"the best seat wins {words.number(gap.value, 0, 'pp')} more often than the worst"
        found.append(Problem("seat_gap", "Seating", "The seat decides too much", evidence))
    if wiped.low >= WIPE_OUT_RATE:
        evidence = f"in {words.percent(wiped.value)} of games somebody loses every animal"
        found.append(Problem("wipe_out_rate", "Wipe-outs", "Wipe-outs are the rule", evidence))
    return found
