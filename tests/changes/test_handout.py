"""changes.html, the sheet for a publisher."""

import re

import pytest
from browser_tab import chromium, tab  # noqa: F401
from changed_rules import rules_file
from report_pages import RAW_BLANK, PageText

import evobalance

CHANGES = """
deck.running = 2
game.hand_size = 7
traits.piracy = { points = 9, label = "<i>Raid</i>" }
traits.parasite.droppable = false
traits.grazing.text = "Once a round, as a free action, remove 2 red tokens from the bank."
"""


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    variant = rules_file(folder, "variant.toml", CHANGES)
    evobalance.compare("default", variant, players="3,4", games=1000, strategies="random", out=folder / "result")
    return folder / "result" / "changes.html"


def test_it_has_the_old_and_the_new_text_and_each_table_size_in_plain_words(sheet):
    page = PageText(sheet.read_text(encoding="utf-8"))
    assert "remove 1 red token from the bank" in page.text
    assert "remove 2 red tokens from the bank" in page.text
    assert "two cards in the deck, in place of four" in page.text
    assert re.search(r"<i>Raid</i> 3 .* <i>Raid</i> 4 .*too large to be luck", page.text)
    assert not re.search(r"droppable|_|→|\b(true|false|pp|interval|baseline|seed|bots?)\b", page.text)
    assert not RAW_BLANK.search(page.text)
    assert "i" not in page.tags


@pytest.mark.browser
def test_it_prints_on_one_page(sheet, tab):  # noqa: F811
    tab.goto(sheet.as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format="A4"))) == 1
