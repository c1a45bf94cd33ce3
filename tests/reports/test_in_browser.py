"""The page as Chromium shows and prints it."""

import re
from dataclasses import replace

import pytest

import evobalance
from evobalance.reports.output.page import render_page

pytestmark = pytest.mark.browser

KINDS = ["run_report", "balance_report", "grid_report", "awkward_report", "largest_report"]


@pytest.fixture(scope="module")
def files(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name in KINDS:
        report = replace(request.getfixturevalue(name), planned_games=10**6)
        (folder / f"{name}.html").write_text(render_page(report).html, encoding="utf-8")
    return {name: (folder / f"{name}.html").as_uri() for name in KINDS}


@pytest.mark.parametrize("name", KINDS)
def test_it_fits_a_phone_and_asks_for_nothing(tab, files, name):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto(files[name])
    tab.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth === 1600)")
    assert tab.evaluate("window.ran") is None
    assert len(tab.content().encode()) < 5_000_000
    assert [url for url in asked if not url.startswith("data:")] == [files[name]]


def test_the_answer_and_its_figure_are_on_the_first_screen(tab, files):
    tab.set_viewport_size({"width": 1366, "height": 768})
    tab.goto(files["run_report"])
    for part in (".facts", ".findings", "#summary .intervals"):
        box = tab.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 768


@pytest.mark.parametrize("name", KINDS)
def test_the_summary_prints_on_one_sheet(tab, files, name):
    tab.goto(files[name])
    tab.evaluate("window.print = () => {}")
    tab.get_by_role("button", name="Print the summary").click()
    assert len(re.findall(rb"/Type /Page\b", tab.pdf(format="Letter"))) == 1


def test_a_folded_table_is_printed_and_then_folded_again(tab, files):
    tab.goto(files["run_report"])
    seats = tab.get_by_role("region", name="The seats in numbers", include_hidden=True)
    assert not seats.is_visible()
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.emulate_media(media="print")
    assert seats.is_visible()
    tab.emulate_media(media="screen")
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    assert not seats.is_visible()


def test_tables_sort_by_number_and_by_name_with_blanks_last(tab, files):
    tab.goto(files["run_report"])
    table = tab.get_by_role("region", name="How each card is played")

    def after_click(heading, column):
        table.get_by_role("button", name=heading).click()
        return table.locator(f"td:nth-child({column})").evaluate_all(
            "cells => cells.map(c => c.firstChild.textContent.trim())"
        )

    for descending in (True, False):
        cells = after_click("As its second trait", 3)
        assert cells[13:] == ["–"] * 7
        assert cells[:13] == sorted(cells[:13], key=float, reverse=descending)
    names = after_click("Card", 1)
    assert names == sorted(names)


def test_a_mark_stands_where_its_value_is(tab, files, run_report):
    tab.goto(files["run_report"])

    def centre(locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2

    band = tab.locator("#summary .band")
    pixels_a_point = band.bounding_box()["width"] / 2
    marks = [(centre(dot) - centre(band)) / pixels_a_point for dot in tab.locator("#summary .track path").all()]
    assert marks == pytest.approx(sorted(run_report.tables["cards"]["draw_effect"], reverse=True), abs=0.1)


def test_a_link_to_an_alert_shows_it_below_the_bar_with_its_game_open(tab, tmp_path):
    changes = {"deck.gall": 4, "traits.gall.text": "When this animal gets a blue token, score 1 point.", "deck.cud": 4}
    changes["traits.cud.text"] = "As a free action, spend 1 food to give one of your animals 1 blue token."
    evobalance.simulate(set=changes, games=40, strategies=["random"], jobs=1, out=tmp_path)
    tab.set_viewport_size({"width": 700, "height": 700})
    tab.goto(f"{(tmp_path / 'report.html').as_uri()}#loop-2")
    assert tab.locator("#loop-2-game").is_visible()
    bar = tab.locator("nav").bounding_box()
    assert bar["y"] + bar["height"] <= tab.locator("#loop-2").bounding_box()["y"] < 350
