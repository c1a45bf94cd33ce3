"""Who beats whom in a tournament, going by its verdicts alone."""

from collections import deque
from collections.abc import Mapping, Sequence

from evobalance.reports.parts.tables import Row

Beats = Mapping[str, Sequence[str]]


def opponents(pairings: Sequence[Row], *verdicts: str) -> dict[str, list[str]]:
    """For each strategy, those against which it has one of these verdicts."""
    found: dict[str, list[str]] = {row["strategy"]: [] for row in pairings}
    for row in pairings:
        if row["verdict"] in verdicts:
            found[row["strategy"]].append(row["opponent"])
    return found


def against_all(found: Beats) -> str | None:
    return next((name for name, others in found.items() if len(others) == len(found) - 1), None)


def circles(beats: Beats) -> list[list[str]]:
    """Each strategy beats the next, and the last the first. The shortest come first, and each brings in a new name."""
    shortest = sorted(filter(None, (_circle_through(name, beats) for name in beats)), key=len)
    chosen: list[list[str]] = []
    for circle in shortest:
        if set(circle).difference(*chosen):
            chosen.append(circle)
    return chosen


def _circle_through(start: str, beats: Beats) -> list[str]:
    paths, seen = deque([[start]]), {start}
    while paths:
        path = paths.popleft()
        for beaten in beats[path[-1]]:
            if beaten == start:
                return path
            if beaten not in seen:
                seen.add(beaten)
                paths.append([*path, beaten])
    return []
