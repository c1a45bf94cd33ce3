"""The settings of a sweep: their names, and charts across them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from evobalance.reports.changes.variants import Variant, after, digits_of, has_moved, name_of
from evobalance.reports.figures.look import CARD_SIGNS, TRAIT_SIGNS
from evobalance.reports.parts.blocks import Block
from evobalance.reports.parts.charts import Chart, Curves, Estimate, HeatMap, Plot, Series
from evobalance.reports.parts.tables import Row, estimate
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.stats.changes.rows import CARD, TRAIT

MOST_CURVES = 6
MOST_COLUMNS = 16


class Grid:
    """At one table size."""

    def __init__(self, report: Report, variants: Sequence[Variant], is_proposed: bool) -> None:
        self.report = report
        self.variants = variants
        self.best = next((one for one in self.variants if one.label == report.details["chosen"]), None)
        self.proposed = self.best if is_proposed else None
        # Its baseline is that of all settings but those that were played again on fresh seeds.
        self.ordinary = next((one for one in self.variants if not _is_fresh(one)), self.variants[0])
        cells: Mapping[str, Mapping[str, str]] = report.details["cells"]
        self._cells = {label: tuple(levels.values()) for label, levels in cells.items()}
        self._by_values = {self._cells[variant.label]: variant for variant in self.variants}
        keys = list(next(iter(cells.values())))
        self._values = [list(dict.fromkeys(levels[key] for levels in cells.values())) for key in keys]
        self._names = [self._key_in_words(key) for key in keys]
        short = [_short_key(key) for key in keys]
        self._short = short if len(set(short)) == len(short) else self._names

    def _key_in_words(self, key: str) -> str:
        labels = trait_labels(self.report.rules)
        match key.split("."):
            case ["traits", trait, _]:
                return f"{labels.get(trait, trait)}’s {_short_key(key)}"
            case ["deck", card]:
                return f"copies of {card_label(card, labels)}"
            case ["food", players]:
                return f"food for {players} players"
        return _short_key(key)

    @property
    def description(self) -> str:
        return "; ".join(f"{name}: {_runs(values)}" for name, values in zip(self._names, self._values, strict=True))

    def named(self, variants: Sequence[Variant], most: int = 2) -> str:
        """As in "points = 1 to 3", or "points = 1 with copies = 4 and 6". Past `most` such groups, they are counted."""
        cells = [self._cells[variant.label] for variant in variants]
        if len(cells) == len(self._cells) > 1:
            return "every setting"
        rows_with: dict[tuple[str, ...], list[tuple[str, ...]]] = {}  # rows that have the same columns are told as one
        for row, same in groupby(cells, key=lambda cell: cell[:-1]):
            rows_with.setdefault(tuple(cell[-1] for cell in same), []).append(row)
        groups: list[list[Sequence[str]]] = []  # for each key, its values
        for columns, rows in rows_with.items():
            if len(self._short) == 2:
                groups.append([[row[0] for row in rows], columns])
            else:
                groups += [[*([value] for value in row), columns] for row in rows]
        if len(groups) > most:
            return f"{len(cells)} of {len(self._cells)} settings"
        return ", and at ".join(
            " with ".join(f"{name} = {_runs(values)}" for name, values in zip(self._short, group, strict=True))
            for group in groups
        )

    def title(self, variant: Variant) -> str:
        return words.capital(self.named([variant])) + (" (fresh seeds)" if _is_fresh(variant) else "")

    def subjects(self, kind: str) -> dict[str, str]:
        """The metric and the label of each card or trait that the sweep is about."""
        rows = [row for variant in self.variants for row in variant.of(kind, touched=True) if row["verdict"]]
        return {row["metric"]: row["label"] for row in rows}

    def where(self, metrics: Sequence[str], verdict: str) -> list[Variant]:
        """The settings at which all of these that are in the deck have that verdict."""
        return [
            one
            for one in self.variants
            if {one.rows[m]["verdict"] for m in metrics if m in one.rows} - {""} == {verdict}
        ]

    def judged_charts(self, name: str, subjects: Mapping[str, str], title: str, sizes: Sequence["Grid"]) -> list[Chart]:
        """`sizes` are the grids of every table size."""
        is_trait = any(metric.startswith(TRAIT) for metric in subjects)

        def titled(label: str) -> str:
            return f"{label}: {title[0].lower()}{title[1:]}"

        if len(self._values) > 1:
            reading = f"In percentage points (pp). {TRAIT_SIGNS if is_trait else CARD_SIGNS}."
            return [
                grid._heat_map(f"{name}_{number}", titled(label), reading, metric, after)
                for number, (metric, label) in enumerate(subjects.items(), 1)
                for grid in sizes
            ]
        if len(sizes) > 1:
            charts = {
                titled(label): [grid._curve(metric, grid.ordinary.size_name) for grid in sizes]
                for metric, label in subjects.items()
            }
        else:
            lines = [self._curve(metric, label) for metric, label in list(subjects.items())[:MOST_CURVES]]
            charts = {titled(lines[0].name) if len(lines) == 1 else title: lines} if lines else {}
        band = f"The band, ±{self.report.tolerance:g}{words.PP}, is {'about average' if is_trait else 'fair'}."
        return [
            self._curves(
                f"{name}_{number}" if number > 1 else name,
                own_title,
                f"In percentage points (pp). {band} Shading that crosses its edge settles nothing.",
                Plot("Effect on the chance to win (pp)", lines, 0, self.report.tolerance, signed=True),
            )
            for number, (own_title, lines) in enumerate(charts.items(), 1)
        ]

    def metric_chart(self, metric: str) -> Chart:
        row = self.ordinary.rows[metric]
        title = f"{row['label']} at each setting"
        if len(self._values) > 1:
            reading = "Orange is above the baseline, and blue below it. The tables say which differences are clear."
            return self._heat_map(metric, title, reading, metric, lambda row: estimate(row, "value"))
        axis = row["label"] + (f" ({row['unit']})" if row["unit"] else "")
        baseline = row["baseline"] if words.is_known(row["baseline"]) else None
        line = Series(row["label"], [estimate(self._row((value,), metric), "value") for value in self._values[0]])
        plot = Plot(axis, [line], baseline, digits=digits_of(row))
        reading = "With 95% intervals. The level line is the baseline."
        return self._curves(self.ordinary.figure_name(metric), self.ordinary.titled(title), reading, plot)

    def side_effects(self) -> list[Block]:
        rows = [row for variant in self.variants for row in variant.of(CARD, touched=False) if has_moved(row)]
        moved = {row["metric"]: row["label"] for row in sorted(rows, key=lambda row: -abs(row["change"]))}
        if not moved:
            return [self.ordinary.titled("No other card clearly gains or loses at any setting") + "."]
        shown = self.variants if len(self.variants) <= MOST_COLUMNS else [self.best or self.variants[0]]
        cells = [[_clear_change(variant.rows.get(metric, {})) for variant in shown] for metric in moved]
        return [
            HeatMap(
                self.ordinary.figure_name("side_effects"),
                self.ordinary.titled("How far the other cards move from the baseline"),
                "The change in draw effect, in pp. A dash is no clear change; cards that have none are left out.",
                "Card",
                words.capital(", ".join(self._names)),
                list(moved.values()),
                [", ".join(self._cells[variant.label]) for variant in shown],
                cells,
                digits=2,
                signed=True,
            )
        ]

    def _curves(self, name: str, title: str, reading: str, plot: Plot) -> Curves:
        place = self._values[0].index(self._cells[self.proposed.label][0]) if self.proposed else None
        return Curves(name, title, reading, words.capital(self._names[0]), self._x(), plot, place)

    def _x(self) -> list[float] | list[str]:
        values = self._values[0]
        return [float(value) for value in values] if all(map(_is_number, values)) else values

    def _row(self, values: tuple[str, ...], metric: str) -> Row:
        return self._by_values[values].rows.get(metric, {}) if values in self._by_values else {}

    def _curve(self, metric: str, label: str) -> Series:
        return Series(label, [after(self._row((value,), metric)) for value in self._values[0]])

    def _heat_map(self, name: str, title: str, reading: str, metric: str, find: Callable[[Row], Estimate]) -> HeatMap:
        rows = list(dict.fromkeys(cell[:-1] for cell in self._cells.values()))
        sample = next(one.rows[metric] for one in (self.ordinary, *self.variants) if metric in one.rows)
        is_effect = bool(name_of(sample))
        cell = self._cells[self.proposed.label] if self.proposed else ()
        return HeatMap(
            self.ordinary.figure_name(name),
            self.ordinary.titled(title),
            f"{reading} The proposal is outlined." if cell else reading,
            words.capital(", ".join(self._names[:-1])),
            words.capital(self._names[-1]),
            [", ".join(row) for row in rows],
            self._values[-1],
            [[find(self._row((*row, value), metric)) for value in self._values[-1]] for row in rows],
            centre=0.0 if is_effect or not words.is_known(sample["baseline"]) else sample["baseline"],
            unit="" if is_effect else sample["unit"],
            digits=1 if is_effect else digits_of(sample),
            signed=is_effect,
            proposed=(rows.index(cell[:-1]), self._values[-1].index(cell[-1])) if cell else None,
        )


def _is_fresh(variant: Variant) -> bool:
    return bool(variant.rows["imbalance"]["seeds"] == "fresh")


def _clear_change(row: Row) -> Estimate:
    return estimate(row if row and has_moved(row) else {}, "change")


def _short_key(key: str) -> str:
    return {"deck": "copies", "food": "food"}.get(key.partition(".")[0]) or key.rpartition(".")[2].replace("_", " ")


def _is_number(value: str) -> bool:
    return value.isascii() and value.isdigit()


def _runs(values: Sequence[str]) -> str:
    """As in "0, 2 to 5 and 8"."""
    if not all(map(_is_number, values)):
        return words.listing(values)
    parts = []
    for _, same in groupby(enumerate(values), key=lambda entry: int(entry[1]) - entry[0]):
        run = [value for _, value in same]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return words.listing(parts)
