"""One thing that a designer should know before printing. Results store these: never rename a field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

KINDS = ("loop", "limit", "combo", "snowball", "swing", "idle", "dull")  # the gravest first
LOOP, LIMIT, COMBO, SNOWBALL, SWING, IDLE, DULL = KINDS


@dataclass(frozen=True)
class Alert:
    kind: str
    cause: str  # which of its kind it is. `reports/alerts/sentences.py` has the words for each.
    traits: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # of those
    variant: str = ""
    players: int | None = None  # a loop is the same at any table
    size: float | None = None  # in points, but for a snowball: in percent
    size_low: float | None = None
    size_high: float | None = None
    before: float | None = None  # the size without the change, or with the cards apart
    rate: float | None = None  # percent: how often it happens
    sentence: str = ""  # of a card: the one at fault, or for a loop the one that closes it
    others: tuple[str, ...] = ()  # labels of traits that would do as well as those without text
    game: int | None = None
    case: str = field(default="", repr=False)  # the text of a case file that shows it
    story: Mapping[str, Any] | None = field(default=None, repr=False)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {key: tuple(one) if isinstance(one, list) else one for key, one in stored.items()}
        return cls(**values)


def gravest_first(alerts: Iterable[Alert]) -> list[Alert]:
    return sorted(alerts, key=lambda alert: KINDS.index(alert.kind))


def anchors(alerts: Iterable[Alert]) -> list[str]:
    """A name for each, for its file and its place on the page: "loop-1"."""
    kinds = [alert.kind for alert in alerts]
    return [f"{kind}-{kinds[: place + 1].count(kind)}" for place, kind in enumerate(kinds)]
