"""What must hold on every kind of page: on a phone, in the dark, on paper and on a wide screen."""

import shutil

import pandas as pd
import pytest
from changed_rules import QUICK
from contrast import assert_readable
from report_pages import report_of, with_cells
from sample_results import SAMPLES

import evobalance
from evobalance.reports.kinds import KINDS
from evobalance.reports.output.page import render_page

pytestmark = pytest.mark.browser

NAMES = [*KINDS, "grid", "wide sweep"]
PHONE = {"width": 390, "height": 844}
A4 = {"width": 680, "height": 1000}  # within the margins


@pytest.fixture(scope="module")
def files(run_report, balance_report, grid_report, tmp_path_factory):
    folder, size = tmp_path_factory.mktemp("kinds"), {"games": 400, **QUICK}
    shutil.unpack_archive(SAMPLES / "tune-format-2.zip", folder / "tune")
    results = {
        "compare": evobalance.compare("default", "publisher", players="3,4", **size),
        "sweep": evobalance.sweep("traits.parasite.points=0..19", **size),
        "wide sweep": evobalance.sweep(["game.extra_draw=1,2", "traits.parasite.points=0..19"], **size | {"games": 64}),
        "rebalance": evobalance.rebalance(["game.extra_draw=1..3", "deck.running=0"], minimize="rounds", **size),
        "try": evobalance.try_card(text="When this animal dies, draw 2 cards.", **size),
        "tournament": evobalance.tournament(["random", "swarm", "predator"], games=200, no_report=True, progress=False),
        "tune": evobalance.load(folder / "tune"),
    }
    findings = {"piracy": "depends on the bot", "running": "strong", "mimicry": "weak", "swimming": "fair"}
    judged = with_cells(balance_report, "cards", "card", {card: {"finding": word} for card, word in findings.items()})
    reports = {"run": run_report, "balance": judged, "grid": grid_report}
    for name, report in (reports | {name: report_of(result) for name, result in results.items()}).items():
        (folder / f"{name}.html").write_text(render_page(report).html, encoding="utf-8")
    return {name: (folder / f"{name}.html").as_uri() for name in NAMES}


def open_unfolded(tab, address):
    tab.goto(address)
    tab.evaluate("document.querySelectorAll('details.table').forEach((details) => details.open = true)")


def out_of_sight(tab, selector):
    """The text of those that reach past the side of the screen, or of the frame that they scroll in."""
    return tab.locator(selector).evaluate_all("""parts => parts.filter((part) => {
        const { left, right, width } = part.getBoundingClientRect();
        const frame = (part.closest(".scroll, nav div") ?? document.documentElement).getBoundingClientRect();
        return !width || left < frame.left - 1 || right > frame.right + 1;
    }).map((part) => part.textContent)""")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", NAMES)
def test_all_text_is_readable_in_both_themes(tab, files, name, scheme):
    tab.emulate_media(color_scheme=scheme)
    open_unfolded(tab, files[name])
    assert_readable(tab, scheme)


def test_paper_stays_light(tab, files):
    tab.emulate_media(color_scheme="dark", media="print")
    tab.goto(files["run"])
    assert_readable(tab, "light")


@pytest.mark.parametrize("name", NAMES)
def test_on_a_phone_a_table_fits_or_says_that_it_goes_on(tab, files, name):
    tab.set_viewport_size(PHONE)
    open_unfolded(tab, files[name])
    hints_are_right = """[...document.querySelectorAll(".scroll")].every((frame) =>
        frame.previousElementSibling.checkVisibility() === frame.scrollWidth > frame.clientWidth + 1)"""
    tab.wait_for_function(hints_are_right, timeout=5000)
    assert (
        out_of_sight(tab, ".all-columns ~ .scroll th:not(.extra), .intervals :is(.name, .value, .verdict span)") == []
    )
    tab.evaluate("document.querySelectorAll('.all-columns input').forEach((box) => box.click())")
    assert tab.locator(".extra").count() == tab.locator(".extra:visible").count()
    tab.wait_for_function(hints_are_right, timeout=5000)


def test_a_phone_shows_the_name_the_effect_and_the_verdict(tab, files):
    tab.set_viewport_size(PHONE)
    tab.goto(files["balance"])
    for title, expected in (
        ("Every card’s effect on the chance to win", ["Card", "Verdict", "Draw effect pp"]),
        ("Every trait’s worth", ["Trait", "Verdict", "Against the average pp"]),
    ):
        assert tab.get_by_role("region", name=title).locator("th:visible").all_text_contents() == expected
    marks = tab.locator("#summary .verdict").evaluate_all(
        "marks => Object.fromEntries(marks.map((mark) => [mark.textContent, getComputedStyle(mark).color]))"
    )
    assert marks["◐ depends"] != marks["○ not settled"]


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_cut_on_paper(tab, files, name):
    def cells():
        return tab.locator("tbody td:not(:first-child):visible").evaluate_all("all => all.map((td) => td.textContent)")

    open_unfolded(tab, files[name])
    on_screen = cells()
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.emulate_media(media="print")
    tab.set_viewport_size(A4)
    assert out_of_sight(tab, "table:visible") == []
    assert sorted(cells()) == sorted(on_screen)


def test_printing_cuts_a_wide_table_into_pieces_and_leaves_none_behind(tab, files):
    tab.set_viewport_size(PHONE)
    tab.goto(files["sweep"])
    tab.evaluate("""addEventListener("beforeprint", () => {
        window.firsts = [...document.querySelectorAll("#game .pieces th:first-child")].map((th) => th.textContent);
    })""")
    tab.pdf(format="A4")
    firsts = tab.evaluate("window.firsts")
    assert len(firsts) > 1
    assert set(firsts) == {"Measure"}
    assert tab.locator(".pieces").count() == 0


@pytest.mark.parametrize("name", NAMES)
def test_the_bar_shows_all_its_buttons_and_covers_no_heading(tab, files, name):
    tab.goto(files[name])
    for width in (1920, 800):
        tab.set_viewport_size({"width": width, "height": 500})
        assert out_of_sight(tab, "nav a, nav button") == []
    tab.locator("nav a").nth(1).click()
    bar = tab.locator("nav").bounding_box()
    assert tab.locator("h2").first.bounding_box()["y"] >= bar["y"] + bar["height"]


@pytest.mark.parametrize("name", NAMES)
def test_each_table_and_figure_has_a_download(tab, files, name):
    tab.goto(files[name])
    links = tab.locator("figure, .table").evaluate_all(
        "all => all.map((one) => one.querySelectorAll('.download').length)"
    )
    assert set(links) == {1}


def test_a_figure_downloads_as_data_and_as_a_picture(tab, files, run_report):
    tab.goto(files["run"])
    tab.locator("#summary").get_by_text("As a slide").click()
    saved = {}
    for link in tab.locator("#summary a[download]").all():
        with tab.expect_download() as download:
            link.click()
        saved[download.value.suggested_filename] = download.value.path()
    assert set(pd.read_csv(saved["cards.csv"])["Name"]) == set(run_report.tables["cards"]["label"])
    assert saved["cards.png"].read_bytes().startswith(b"\x89PNG")


def test_words_that_stand_for_amounts_sort_by_value(tab, files):
    def sorted_by(title, heading, column):
        table = tab.get_by_role("region", name=title)
        table.get_by_role("button", name=heading, exact=True).click()
        return [text.strip() for text in table.locator(f"td:nth-child({column})").all_text_contents()]

    open_unfolded(tab, files["balance"])
    leads = list(dict.fromkeys(sorted_by("The win rate by lead", "Lead", 2)))
    ahead = ["10+", "5 to 9", "1 to 4"]
    assert leads == [*(f"{n} ahead" for n in ahead), "level", *(f"{n} behind" for n in ahead[::-1]), "any"]
    verdicts = sorted_by("Every card’s effect", "Verdict", 3)
    assert [*verdicts[:2], *verdicts[-2:]] == ["▲ too strong", "● fair", "◐ depends", "▼ too weak"]
