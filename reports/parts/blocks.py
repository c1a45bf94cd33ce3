"""The parts that a page is put together from. They hold plain text, which the templates escape."""

from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.reports.parts.charts import Chart


@dataclass(frozen=True)
class Finding:
    topic: str  # a word or two in the margin
    text: str  # whole sentences that stand without the topic
    stressed: Sequence[str] = ()  # phrases of the text to set in bold
    verdict: str = ""  # colours the topic


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Code:
    text: str
    folded_under: str = ""  # hidden behind this line until it is opened


@dataclass(frozen=True)
class Tile:
    value: str
    label: str
    detail: str = ""


@dataclass(frozen=True)
class Tiles:
    """A few large numbers in a row."""

    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in small print below
    order: float | None = None  # what it sorts by, if not its text
    verdict: str = ""
    link: str = ""  # the id of a part of the page


@dataclass(frozen=True)
class Header:
    text: str
    unit: str = ""
    is_numeric: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[Header]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    folded: bool = False  # hidden behind its title until it is opened


@dataclass(frozen=True)
class Profile:
    """One trait at a glance."""

    id: str
    title: str
    rule: str
    remark: str
    facts: Sequence[tuple[str, Cell]]
    fates: Sequence[tuple[str, float]]  # percentages that add up to 100


@dataclass(frozen=True)
class Profiles:
    profiles: Sequence[Profile]


# A string is a paragraph, and `markupsafe.Markup` is taken as it is.
Block = str | Heading | Code | Tiles | Table | Profiles | Chart


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    title: str  # the answer in one line; the user's own title takes its place
    lead: Chart | None  # stands beside the findings
    sections: Sequence[Section]
