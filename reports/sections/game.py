"""The game as a whole, in a table of every metric."""

from collections.abc import Sequence

from evobalance.reports.blocks import Cell, Header, Section, Tile, Tiles
from evobalance.reports.study import Study
from evobalance.reports.tables import Column, Row, estimate_cell, table


def game_section(studies: Sequence[Study]) -> Section:
    def values(study: Study) -> Column:
        return Column(Header(study.name or "Value", is_numeric=True), lambda row: _metric_cell(study, row))

    names = Column(Header("Measure"), lambda row: Cell(row["label"], row["meaning"]))
    rows = studies[0].tables["game"]
    everything = table("Every measure of the game", rows, [names, *map(values, studies)], "With 95% intervals.")
    return Section("game", "The game", [everything])


def metric_tiles(study: Study, *metrics: str) -> Tiles:
    rows = study.by("game", "metric")

    def tile(row: Row) -> Tile:
        cell = _metric_cell(study, row)
        return Tile(
            cell.text, row["meaning"], f"95% interval: {cell.detail}" if cell.detail else "Too few games to be sure."
        )

    return Tiles([tile(rows[metric]) for metric in metrics])


def _metric_cell(study: Study, row: Row) -> Cell:
    digits = 2 if row["unit"] == "pp" or row["metric"] == "lead_changes" else 1
    return estimate_cell(study.metric(row["metric"]), digits, row["unit"])
