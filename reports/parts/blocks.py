"""The parts that a page is put together from. They hold plain text, which the templates escape."""

from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.reports.parts.charts import Chart, Estimate


@dataclass(frozen=True)
class Finding:
    topic: str  # a word or two in the margin
    text: str  # whole sentences that stand without the topic
    stressed: Sequence[str] = ()  # phrases of the text to set in bold
    verdict: str = ""  # colours the topic
    table: "Table | None" = None  # says the same as the text, and stands in its place where there is room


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
    number: Estimate | None = None  # what the text rounds, for a download
    unit: str = ""  # of that number, if its heading has none


@dataclass(frozen=True)
class Header:
    text: str
    unit: str = ""
    is_numeric: bool = False
    is_essential: bool = False  # if any column is, a phone shows only these and the first, until asked for all
    margin: str = ""  # of error, for all its cells


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[Header]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    folded: bool = False  # hidden behind its title until it is opened

    @property
    def extra_columns(self) -> list[int]:
        """The places of those that a phone leaves out at first."""
        has_essentials = any(header.is_essential for header in self.headers)
        return [
            place for place, header in enumerate(self.headers) if place and has_essentials and not header.is_essential
        ]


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


@dataclass(frozen=True)
class Moment:
    """A move of a game that the page holds."""

    stepper: str  # its id
    step: int
    text: str


@dataclass(frozen=True)
class Face:
    """One trait of a card."""

    id: str  # empty if the trait has its place elsewhere
    title: str
    rule: str
    facts: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Place:
    """All about one card."""

    id: str
    title: str
    verdicts: Sequence[tuple[str, Cell]]  # at each table, with its name if there are several
    setting: str  # the name of the table that all the rest is for
    stages: Sequence[tuple[str, Cell]]
    measured: str
    described: str
    faces: Sequence[Face]
    partners: str
    moment: Moment | None


@dataclass(frozen=True)
class Places:
    places: Sequence[Place]


# A string is a paragraph, and `markupsafe.Markup` is taken as it is.
Block = str | Heading | Code | Tiles | Table | Profiles | Places | Chart


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Version:
    """One trait as it is printed."""

    role: str  # "old", the designer's "own", or "suggested"
    heading: str
    title: str
    price: str
    text: str
    remark: str


@dataclass(frozen=True)
class Handout:
    """One set of changes, for a reader who has never used the program."""

    title: str
    notice: str
    alerts: Sequence[str]
    traits: Sequence[Sequence[Version]]  # those of one trait stand side by side
    copies: Sequence[str]
    results: Table
    game: Sequence[str]
    house_rules: Sequence[str]
    method: str


@dataclass(frozen=True)
class Page:
    title: str  # the answer in one line; the user's own title takes its place
    lead: Chart | None  # stands beside the findings
    sections: Sequence[Section]
    handouts: Sequence[Handout] = ()  # of changes.html
