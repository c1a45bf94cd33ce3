"""changes.html, the sheet for a publisher."""

import re
from dataclasses import replace

import pytest
from browser_tab import chromium, tab  # noqa: F401
from changed_rules import QUICK, rules_file
from report_pages import RAW_BLANK, PageText, report_of, said, with_cells

import evobalance
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.variants import variants_of
from evobalance.reports.kinds import kind_of
from evobalance.reports.output.handout_page import render_handouts
from evobalance.reports.tabletop.watch_list import watch_list
from evobalance.stats.alerts.alert import LOOP, Alert

CHANGES = """
deck.running = 2
game.hand_size = 7
food.4 = "2d6+3"
traits.piracy = { points = 9, label = "<i>Raid</i>" }
traits.parasite.droppable = false
traits.grazing.text = "Once a round, as a free action, remove 2 red tokens from the bank."
"""
CREST = "When this card is played, score two points."
JARGON = re.compile(r"droppable|_|→|\b(true|false|pp|interval|baseline|seed|bots?)\b")


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    variant = rules_file(tmp_path_factory.mktemp("sheet"), "variant.toml", CHANGES)
    return report_of(evobalance.compare("default", variant, players="3,4", games=1000, **QUICK))


@pytest.fixture(scope="module")
def tried():
    result = evobalance.try_card(text=CREST, name="Crest", set=["game.hand_limit=9"], games=3000, tolerance=3, **QUICK)
    return report_of(result)


def sheet_of(report):
    return render_handouts(kind_of(report).page(report).handouts, "")


def text_of(report):
    return PageText(sheet_of(report)).text


def test_it_has_the_old_and_the_new_text_and_each_table_size_in_plain_words(compared):
    page = PageText(sheet_of(compared))
    assert "remove 1 red token from the bank" in page.text
    assert "remove 2 red tokens from the bank" in page.text
    assert "two cards in the deck, in place of four" in page.text
    assert re.search(
        r"3 players 4 players .* <i>Raid</i> as designed too strong [^a-z]* to [^a-z]* too strong", page.text
    )
    assert re.search(r"<i>Raid</i> becomes? stronger[^.]* too large to be luck", page.text)
    assert not JARGON.search(page.text)
    assert not RAW_BLANK.search(page.text)
    assert "i" not in page.tags


def test_it_lists_the_house_rules_with_the_new_ones_first(compared, tried):
    new = "New: Each player starts with 7 cards. New: With 4 players, the food is 2 dice + 3."
    assert f"House rules {new} A carnivore may not take red tokens from the food bank. How" in text_of(compared)
    assert "After each deal, discard down to 9 cards." in text_of(tried)


def test_the_card_is_the_designers_and_a_fix_stands_beside_it_as_a_suggestion(tried):
    [(own, suggested)] = kind_of(tried).page(tried).handouts[0].traits
    fix = tried.tables["fixes"].iloc[0]
    assert (own.heading, own.price, own.text) == ("As designed", "1 point", CREST)
    assert (suggested.heading, suggested.text) == ("Suggestion", fix["text"])
    assert suggested.price.startswith(f"{fix['points']} point")
    assert re.search(r"Crest as designed too strong .* Crest suggestion \w", text_of(tried))
    assert not JARGON.search(text_of(tried))


def test_it_has_the_interval_of_the_screen(tried):
    [interval] = re.findall(r"Crest as designed too strong \S+ \((.*?)\)", text_of(tried))
    assert f"95% interval {interval}" in " ".join(said(tried).values())


@pytest.mark.parametrize(
    ("verdict", "reason", "low", "high", "answer"),
    [
        ("weak", "", -2.7, -1.5, "too weak −2.1 (−2.7 to −1.5)"),
        ("unclear", "borderline", -1.3, -0.7, "on the weak edge −1.0 (−1.3 to −0.7)"),
        ("unclear", "", -1.0, 3.0, "not settled +1.0 (−1.0 to +3.0)"),
    ],
)
def test_it_gives_the_answer_in_the_usual_words(compared, verdict, reason, low, high, answer):
    cells = {"verdict": verdict, "reason": reason, "value": (low + high) / 2}
    cells |= {"value_low": low, "value_high": high, "verdict_low": low, "verdict_high": high}
    assert f"as designed {answer}" in text_of(with_cells(compared, "changes", "metric", {"draw_effect:piracy": cells}))


def test_the_largest_change_to_the_game_comes_first(compared):
    doubled = {"baseline": 6.0, "value": 24.0, "change": 18.0, "change_low": 17.0, "change_verdict": "higher"}
    report = with_cells(compared, "changes", "metric", {"margin": doubled})
    assert "With 3 players: winning margin up from 6.0 to 24.0 points" in text_of(report)


def test_what_a_search_chose_is_a_suggestion(compared):
    handout = handout_of(replace(compared, kind="rebalance"), variants_of(compared)[0])
    assert handout.title.startswith("Suggested changes")
    assert {version.heading for versions in handout.traits for version in versions} == {"Before", "Suggestion"}


def test_the_players_of_a_fix_are_told_what_that_fix_measured(tried):
    fixed = tried.details["variants"][tried.tables["fixes"]["variant"].iloc[0]]
    report = with_cells(tried, "fixes", "rank", {1: {"verdict": "fair"}})
    for rules, answer in ((fixed, "fair"), (tried.details["variants"]["Crest"], "too strong")):
        cards = [card for card in rules.cards if card.name == "crest"]
        assert any(f"Crest was {answer} with 4 players." in line for line in watch_list(rules, cards, [report]))


def test_an_alert_stands_first_on_the_sheet_and_for_the_players_until_the_card_changes(tried):
    given, fixed = (tried.details["variants"][label] for label in ("Crest", tried.tables["fixes"]["variant"].iloc[0]))
    report = replace(tried, alerts=(Alert(LOOP, "scores", ("crest",), ("Crest",), "Crest"),))
    told, cards = "Crest can score without a limit.", [card for card in given.cards if card.name == "crest"]
    assert f"New: Crest Alert. {told}" in text_of(report)
    assert watch_list(given, cards, [report])[0].startswith(told)
    assert told not in " ".join(watch_list(fixed, cards, [report]))
    assert "Alert." not in text_of(replace(tried, alerts=()))


@pytest.mark.browser
@pytest.mark.parametrize("name", ["compared", "tried"])
def test_it_prints_on_one_page_and_fits_a_phone(name, request, tab):  # noqa: F811
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.set_content(sheet_of(request.getfixturevalue(name)))
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == 1
