"""The CSV file of each table and figure of a page."""

import csv
import io
import math

import pandas as pd
import pytest

from evobalance.reports.kinds import kind_of
from evobalance.reports.output.csv_files import block_csv, file_name
from evobalance.reports.parts.blocks import Cell, Header, Table
from evobalance.reports.parts.charts import Chart, Curves, Estimate, HeatMap, Intervals, Plot, Series
from evobalance.reports.parts.tables import judged_estimate
from evobalance.reports.text.answers import answer_of

FORMULA = '=SUM(1,"2")'


def blocks_of(report):
    page = kind_of(report).page(report)
    blocks = [page.lead, *(block for section in page.sections for block in section.blocks)]
    return {file_name(block): block for block in blocks if isinstance(block, Table | Chart)}


def read(block):
    return pd.read_csv(io.BytesIO(block_csv(block)), index_col=0)


def test_a_table_and_a_figure_give_their_numbers_with_intervals_and_verdicts(run_report):
    blocks, cards = blocks_of(run_report), run_report.tables["cards"].set_index("label")
    table = read(blocks["every_cards_effect_on_the_chance_to_win.csv"]).loc[cards.index]
    figure = read(blocks["cards.csv"]).loc[cards.index]
    for shown, column in (
        (table["Draw effect (pp)"], "draw_effect"),
        (table["Draw effect: low"], "draw_effect_low"),
        (figure.iloc[:, 0], "draw_effect"),
        (figure.iloc[:, 2], "verdict_high"),
    ):
        assert list(shown) == pytest.approx(list(cards[column]), abs=1e-5)
    assert list(table["Verdict"]) == list(figure["Verdict"]) == list(map(answer_of, cards.to_dict("records")))
    assert read(blocks["every_measure_of_the_game.csv"]).loc["Ties", "Value: unit"] == "%"


def test_low_and_high_always_name_the_plain_interval():
    def headings(verdict_low, verdict_high):
        row = {"x": 1.0, "x_low": 0.5, "x_high": 1.5, "verdict_low": verdict_low, "verdict_high": verdict_high}
        return list(read(Intervals("", "", "", ["a"], [Plot("X", [Series("", [judged_estimate(row, "x")])])])))

    assert headings(0.5, 1.5) == ["X", "X: low", "X: high"]
    assert headings(0.2, 1.8) == ["X", "X: widened low", "X: widened high"]


def test_a_heat_map_has_a_row_for_each_cell_and_a_blank_is_empty():
    cells = [[Estimate(-1.5, -2, -1), Estimate(math.nan)], [Estimate(1234567), Estimate(4)]]
    chart = HeatMap("name", "", "", "Lead", "Hand", ["a", "b"], ["x", "y"], cells, unit="%")
    lines = ["\N{BYTE ORDER MARK}Lead,Hand,Value (%),Value: low,Value: high", "a,x,-1.5,-2,-1", "a,y,,,"]
    assert block_csv(chart).decode().splitlines() == [*lines, "b,x,1234567,,", "b,y,4,,"]


@pytest.mark.parametrize(
    "block",
    [
        Table("", [Header(FORMULA)], [[Cell(FORMULA, FORMULA)]]),
        Intervals("", "", "", [FORMULA], [Plot(FORMULA, [Series("", [Estimate(1)])])]),
        Curves("", "", "", FORMULA, [FORMULA], Plot("", [Series("", [Estimate(1)])])),
        HeatMap("", "", "", FORMULA, FORMULA, [FORMULA], [FORMULA], [[Estimate(1)]]),
    ],
    ids=lambda block: type(block).__name__,
)
def test_no_heading_and_no_cell_is_a_formula(block):
    rows = list(csv.reader(io.StringIO(block_csv(block).decode("utf-8-sig"))))
    assert [f"'{FORMULA}" in row for row in rows] == [True, True]
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_a_label_puts_no_path_into_a_files_name():
    assert file_name(Table("../毒刺 <b>, at each setting", [], [])) == "毒刺_b_at_each_setting.csv"
