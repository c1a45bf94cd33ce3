"""Each variant's rows of changes.csv, ready to be told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from evobalance.config.rules import Rules
from evobalance.config.rulesets.difference import differences
from evobalance.reports.parts.charts import Estimate
from evobalance.reports.parts.tables import Row, judged_estimate, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.reports.text.context import changes_in_words
from evobalance.stats.changes.rows import HIGHER, LOWER
from evobalance.stats.tables.game import METRICS

NO_CLEAR_CHANGE, UNCERTAIN = "no clear change", "large but uncertain"
# A change is set against the measure's own size, but never against less than this. Else ties that fall from 4% to 1%
# would count for more than a score that doubles.
LEAST_SCALES = {"%": 50, "pp": 7.5}
LARGE = 0.2  # of that scale
BEFORE, AFTER = "baseline", "value"  # columns


@dataclass(frozen=True)
class Variant:
    """Changed rules at one table size."""

    label: str  # as in the tables
    name: str  # as shown
    baseline: Rules
    rules: Rules
    rows: Mapping[str, Row]  # by metric
    players: int
    size_name: str  # "3 players", or nothing if the result has one table size

    def titled(self, title: str) -> str:
        return f"{title} ({self.size_name})" if self.size_name else title

    def figure_name(self, name: str) -> str:
        return f"{name}_{self.players}_players" if self.size_name else name

    def of(self, kind: str, *, touched: bool | None = None) -> list[Row]:
        """The rows of the cards or of the traits: all, those that the change is about, or the others."""
        found = [row for metric, row in self.rows.items() if metric.startswith(f"{kind}:")]
        return [row for row in found if touched is None or row["touched"] == touched]

    @property
    def metrics(self) -> list[Row]:
        return [row for metric, row in self.rows.items() if metric in METRICS]

    @cached_property
    def edits(self) -> list[str]:
        """In words, with the points that move by themselves, since they follow a trait's extra food."""
        old = {trait.name: trait for trait in self.baseline.traits}
        listed = {difference.key for difference in differences(self.baseline, self.rules)}
        following = {
            f"{trait.label}’s extra food": f", and so its points {old[trait.name].points} → {trait.points}"
            for trait in self.rules.traits
            if old.get(trait.name, trait).points != trait.points and f"traits.{trait.name}.points" not in listed
        }
        return [
            edit + next((tail for start, tail in following.items() if edit.startswith(start)), "")
            for edit in changes_in_words(self.baseline, self.rules)
        ]


Sizes = Sequence[Variant]  # one variant at each table size


def variants_of(report: Report, table: str = "changes") -> list[Sizes]:
    found: dict[str, dict[int, dict[str, Row]]] = {}
    for row in rows_of(report.tables[table]):
        found.setdefault(row["variant"], {}).setdefault(row.get("players", report.players[0]), {})[row["metric"]] = row
    names = _short_names([report.details["baseline"], *report.details["variants"]])

    def variant(label: str, players: int, rows: dict[str, Row]) -> Variant:
        size_name = f"{players} players" if len(report.players) > 1 else ""
        return Variant(label, names[label], report.rules, report.details["variants"][label], rows, players, size_name)

    return [[variant(label, *at) for at in by_size.items()] for label, by_size in found.items()]


def all_rows(sizes: Sizes) -> list[Row]:
    return [row for variant in sizes for row in variant.rows.values()]


def baseline_name(report: Report) -> str:
    return _short_names([report.details["baseline"], *report.details["variants"]])[report.details["baseline"]]


def _short_names(labels: Sequence[str]) -> dict[str, str]:
    """Files without their folders, if that tells them apart."""
    short = [label if "=" in label else PurePath(label).name for label in labels]
    return dict(zip(labels, short if len(set(short)) == len(set(labels)) else labels, strict=True))


def name_of(row: Row) -> str:
    """The card or trait that a row is about."""
    return str(row["metric"]).partition(":")[2]


def before(row: Row) -> Estimate:
    return judged_estimate(row, BEFORE, "baseline_")


def after(row: Row) -> Estimate:
    return judged_estimate(row, AFTER)


def judged_change(row: Row) -> Estimate:
    return replace(judged_estimate(row, "change", "change_"), verdict=direction(row))


def direction(row: Row) -> str:
    """In other words than a verdict on the card itself."""
    if row["change_verdict"] != "unclear":
        return str(row["change_verdict"])
    return UNCERTAIN if is_large(row) else NO_CLEAR_CHANGE


def size_of(row: Row) -> float:
    """Of a change, on one scale for all measures."""
    scale = max(abs(row[BEFORE]), abs(row[AFTER]), LEAST_SCALES.get(row["unit"], 0))
    return float(abs(row["change"]) / scale) if scale else 0.0


def is_large(row: Row) -> bool:
    return words.is_known(row["change_low"]) and size_of(row) >= LARGE


def has_moved(row: Row) -> bool:
    return row["change_verdict"] in (HIGHER, LOWER)


def is_signed(row: Row) -> bool:
    return ":" in row["metric"]


def digits_of(row: Row) -> int:
    return 2 if row["unit"] in ("pp", "") and row["metric"] != "moves" else 1


def amount(row: Row, column: str, *, unit: bool = True) -> str:
    shown = row["unit"] if unit or row["unit"] == "%" else ""
    return words.number(row[column], digits_of(row), shown, signed=is_signed(row))


def from_to(row: Row) -> str:
    return f"from {amount(row, BEFORE, unit=False)} to {amount(row, AFTER)}"


def change_unit(row: Row) -> str:
    return "pp" if row["unit"] == "%" else str(row["unit"])


def change_text(row: Row) -> str:
    """With its interval."""
    digits = digits_of(row)
    size = words.number(row["change"], digits, change_unit(row), signed=True)
    bounds = words.interval(row["change_low"], row["change_high"], digits, signed=True)
    return f"{size}, 95% interval {bounds}" if bounds else size
