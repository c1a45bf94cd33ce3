"""The files of a report, and its summaries."""

import io
import json
import re
import shutil
from dataclasses import replace

import matplotlib
import pandas as pd
import pytest
from PIL import Image
from report_pages import RAW_BLANK, PageText, report_of, said, tune_tables
from rich.console import Console
from sample_results import SAMPLES

import evobalance
from evobalance.reports.figures import lettering
from evobalance.reports.figures.slides import draw_slides
from evobalance.reports.kinds import kind_of
from evobalance.reports.output import page
from evobalance.reports.output.summary import print_summary, summary_html, summary_json, summary_text
from evobalance.reports.output.writing import write_report, write_tables
from evobalance.reports.parts.charts import Estimate, Intervals, Plot, Series


@pytest.fixture
def html_of(monkeypatch):
    """The page without its slides, which take most of the time."""
    monkeypatch.setattr(page, "draw_slides", lambda *_: {})
    return lambda report: page.render_page(report).html


def test_a_report_is_one_offline_file_with_its_tables_and_slides_beside_it(run_report, tmp_path):
    assert write_report(run_report, tmp_path) == []
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    shown = PageText(html)
    assert len(html.encode()) < 5_000_000
    assert all(address.startswith(("#", "data:")) for address in shown.addresses)
    assert all(f'id="{address[1:]}"' in html for address in shown.addresses if address.startswith("#"))
    assert all(text in shown.text for text in said(run_report).values())
    assert run_report.command in shown.text

    slides = list((tmp_path / "figures").iterdir())
    assert {"cards", "seats", "strategies", "trait_play", "naive_against_causal"} <= {path.stem for path in slides}
    assert len(slides) == shown.tags.count("figure")
    for path in slides:
        with Image.open(path) as image:
            assert image.size == (1600, 900)
    stored = pd.read_csv(tmp_path / "tables" / "cards.csv")
    pd.testing.assert_series_equal(stored["draw_effect"], run_report.tables["cards"]["draw_effect"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["balance_report", "grid_report"])
def test_balance_pages_have_a_section_for_each_trait_and_no_raw_blank(name, request, html_of):
    report = request.getfixturevalue(name)
    html = html_of(report)
    assert all(f'id="trait-{trait.name}"' in html for trait in report.rules.traits)
    assert "For whom it holds" in html
    assert not RAW_BLANK.search(PageText(html).text)


def test_the_tuning_page_points_to_its_strategy(run_report, html_of):
    report = replace(run_report, kind="tune", tables=tune_tables({"swarm": 8.0}))
    shown = PageText(html_of(report))
    assert "strategy.toml" in shown.text
    assert shown.tags.count("figure") == 2
    begun = PageText(html_of(replace(report, tables={}, games=0, planned_games=0))).text
    assert "Unfinished: this covers only the steps that are done." in begun
    assert "0 games" not in begun


def test_the_weights_that_changed_most_have_changed_and_each_is_explained_alone(tmp_path):
    shutil.unpack_archive(SAMPLES / "tune-format-2.zip", tmp_path)
    report = report_of(evobalance.load(tmp_path))
    weights = report.tables["weights"]
    assert not weights["meaning"].str.contains("(?:^|: )the same", case=False).any()
    weights = weights.assign(after=weights["before"] + 0.004)
    weights.loc[weights["weight"] == "stealing.harm_to_leader", "after"] += 1
    most, _ = kind_of(report).page(replace(report, tables={"weights": weights})).sections[-1].blocks
    assert [row[0].detail for row in most.rows] == [
        "Stealing: each point of the opponent's animal, times its chance to be fed, if it is the leader's"
    ]


def test_slides_that_would_swell_the_page_are_left_to_the_folder(run_report, monkeypatch):
    names = ("cards", "seats", "timing")
    monkeypatch.setattr(page, "draw_slides", lambda *_: dict.fromkeys(names, bytes(1_500_000)))
    rendered = page.render_page(run_report)
    assert len(rendered.html.encode()) < 5_000_000
    assert rendered.html.count("data:image/png") == 1
    assert tuple(rendered.slides) == names


@pytest.mark.parametrize("games", [1, 7])
def test_a_tiny_run_claims_nothing(games, html_of):
    report = report_of(evobalance.simulate(games=games, strategies=["random"], set=["deck.running=0"]))
    assert said(report) == {
        "Not settled": "No verdict on any card: too few games.",
        "Seats": "It is not yet clear whether every seat is fair.",
    }
    text = PageText(html_of(report)).text
    assert text.count("There are too few games to say.") == 3
    assert "No card carries it." in text
    assert not RAW_BLANK.search(text)
    json.dumps(summary_json(report), allow_nan=False)


@pytest.mark.slow
def test_slides_are_drawn_when_nothing_is_known(tmp_path):
    write_report(report_of(evobalance.simulate(games=1, strategies=["random"])), tmp_path)
    assert (tmp_path / "figures" / "cards.png").is_file()


def test_users_text_stays_text_in_the_page_and_the_notebook(awkward_report, html_of):
    for html in (html_of(awkward_report), summary_html(awkward_report)):
        text = PageText(html).text
        for typed in ("<script>window.ran=1</script>", "$x^$ [bold]y[/z]", "毒刺", "<i>Title</i>", "$5 & <b>more"):
            assert typed in text
        assert "<script>window.ran" not in html


def test_users_text_stays_text_in_the_terminal(awkward_report):
    text = summary_text(awkward_report)
    assert "<i>Title</i> [/]" in text
    assert "\x1b" not in text


def test_a_terminal_without_unicode_gets_plain_signs(run_report):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    print_summary(run_report, Console(file=stream, width=200))
    stream.seek(0)
    assert "Unlike the publisher's" in stream.read()


def test_a_label_is_no_formula_in_a_spreadsheet(awkward_report, tmp_path):
    write_tables(awkward_report.tables, tmp_path)
    cards = pd.read_csv(tmp_path / "tables" / "cards.csv", index_col="card")
    assert cards.loc["piracy", "label"] == "'=1+1"
    assert cards.loc["swimming", "label"] == "Водоплавающее"
    assert cards["draw_effect"].min() < 0


def test_a_spreadsheet_finds_no_date_and_nothing_to_garble_in_our_own_words(run_report, balance_report, tmp_path):
    compared = evobalance.compare("default", "publisher", games=40, strategies="random", progress=False)
    for tables in (run_report.tables, balance_report.tables, compared.tables):
        write_tables(tables, tmp_path)
        for path in (tmp_path / "tables").iterdir():
            assert not re.search(r"(^|,)\d+[-/]\d+(,|$)", path.read_text(encoding="ascii"), re.MULTILINE)


def test_the_last_round_is_told_by_lead_and_by_hand(run_report, html_of):
    text = PageText(html_of(run_report)).text
    assert re.search(r"Leading or not, a player who then holds \d–\d cards wins", text)
    assert "5–9 ahead" in text


def slide_with(label, letters):
    chart = Intervals("one", "Title", "Reading", [label], [Plot("Axis", [Series("", [Estimate(1, 0, 2)])])])
    return draw_slides([chart], "footer", letters)["one"]


def test_a_slide_takes_dollars_as_they_are_whatever_the_users_settings():
    plain = slide_with("$x^$", lettering.Lettering({}))
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black", "font.style": "italic"}):
        assert slide_with("$x^$", lettering.Lettering({})) == plain


def test_without_a_font_a_slide_shows_the_key_with_one_hint(monkeypatch):
    monkeypatch.setattr(lettering, "installed_fonts", list)
    letters = lettering.Lettering({"毒刺": "spines", "Бег": "running"})
    assert slide_with("毒刺 / Бег", letters) == slide_with("spines / Бег", lettering.Lettering({}))
    assert len(letters.hints()) == 1


@pytest.mark.filterwarnings("error")  # matplotlib warns of a missing glyph
def test_an_installed_font_is_found():
    if not any("cjk" in path.lower() for path in lettering.installed_fonts()):
        pytest.skip("Noto CJK is not installed")
    letters = lettering.Lettering({"毒刺": "spines"})
    assert slide_with("毒刺", letters) != slide_with("spines", letters)
    assert letters.hints() == []
