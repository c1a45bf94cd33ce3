"""The three pages as Chromium shows and prints them."""

import re

import pytest
from browser_tab import chromium, tab  # noqa: F401 (fixtures)
from changed_rules import QUICK

import evobalance

pytestmark = pytest.mark.browser

PLAYS = {
    "compare": lambda **size: evobalance.compare("default", "publisher", **size),
    "several": lambda **size: evobalance.compare("default", "publisher", "summary", **size),
    "sizes": lambda **size: evobalance.compare("default", "publisher", players="2,3,4", **size),
    "sweep": lambda **size: evobalance.sweep(["traits.parasite.points=0..2", "food.4=2d6,2d6+4"], **size),
    "rebalance": lambda **size: evobalance.rebalance("game.extra_draw=1..3", minimize="rounds", **size),
}


@pytest.mark.parametrize("name", PLAYS)
def test_it_fits_a_phone_and_its_summary_one_sheet(tab, tmp_path, name):  # noqa: F811
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto(PLAYS[name](games=2000, **QUICK).report(tmp_path).as_uri())
    tab.evaluate("document.querySelectorAll('main details').forEach((details) => details.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.evaluate("window.print = () => {}")
    tab.get_by_role("button", name="Print the summary").click()
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf())) == 1
