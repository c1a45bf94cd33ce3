"""The game as a whole, in a table of every metric."""

from collections.abc import Sequence

from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Cell, Header, Section, Tile, Tiles
from evobalance.reports.parts.tables import Column, Row, estimate_cell, table, text_column
from evobalance.reports.text import words


def game_section(studies: Sequence[Study]) -> Section:
    def values(study: Study) -> Column:
        return Column(Header(study.name or "Value", is_numeric=True), lambda row: _metric_cell(study, row))

    columns = [text_column("Measure", "label"), *map(values, studies), text_column("Meaning", "meaning")]
    note = "The small print is the 95% interval, where it reaches the digits shown."
    everything = table("Every measure of the game", studies[0].tables["game"], columns, note)
    return Section("game", "The game", [everything])


def metric_tiles(study: Study, *metrics: str) -> Tiles:
    rows = study.by("game", "metric")

    def tile(row: Row) -> Tile:
        cell = _metric_cell(study, row)
        if not study.metric(row["metric"]).has_interval:
            return Tile(words.BLANK, row["meaning"], "Too few games to say.")
        return Tile(cell.text, row["meaning"], cell.detail and f"95% interval: {cell.detail}")

    return Tiles([tile(rows[metric]) for metric in metrics])


def _metric_cell(study: Study, row: Row) -> Cell:
    digits = 2 if row["unit"] == "pp" or row["metric"] == "lead_changes" else 1
    return estimate_cell(study.metric(row["metric"]), digits, row["unit"])
