"""Playing in Chromium."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect
from result_checks import TIMEOUT

pytestmark = pytest.mark.browser

LONG = TIMEOUT * 1000


def playing(page, seed=20):
    """The deal is the test's own choice, so that it is the same each time."""
    page.route("**/api/deal", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": seed}))
    page.get_by_role("link", name="Play").click()
    return page


def answered(page):
    page.wait_for_function("() => document.querySelector('#board').ariaBusy !== 'true'", timeout=LONG)


def deal(page):
    page.locator("#new-game").evaluate("fold => fold.open = true")
    page.get_by_role("button", name="Deal").click()
    answered(page)


def in_hand(visit):
    return visit.studio.get("game")["game"]


def test_a_whole_game_of_time_to_fly_is_played_by_clicking(visit):
    lots, page = random.Random(20), playing(visit.start("time_to_fly"))
    deal(page)
    for _ in range(1000):
        if page.locator("#afterwards").is_visible():
            break
        choices = page.locator("#board .seat .open")
        choices = choices if choices.count() else page.locator("#options button:not(.cancel)")
        choices.nth(lots.randrange(choices.count())).click()
        answered(page)
        assert page.locator("#trouble").is_hidden()
    expect(page.locator("#board .chances svg")).to_be_visible()
    with page.expect_download(timeout=LONG) as download:
        page.get_by_role("link", name="game.toml").click(timeout=LONG)
    assert 'rules = "time_to_fly"' in Path(download.value.path()).read_text(encoding="utf-8")


def test_tab_goes_from_card_to_card_and_on_to_the_buttons(visit):
    deal(page := playing(visit.start()))
    for card in page.locator(".mine .card").all():
        expect(card).to_be_focused()
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Pass")).to_be_focused()
    for key in ("Shift+Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".mine .card").last).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".chosen")).to_have_count(0)


def test_a_double_click_makes_one_move(visit):
    deal(page := playing(visit.start()))
    for clicks in (1, 2):  # the answer comes between the two
        page.get_by_role("button", name="Pass").hover()
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        answered(page)
    assert in_hand(visit)["played"] == 1
    page.get_by_role("button", name="Pass").click()
    answered(page)
    assert in_hand(visit)["played"] == 2


def test_a_key_that_is_held_makes_one_move(visit):
    deal(page := playing(visit.start()))
    for _ in range(2):
        page.get_by_role("button", name="Pass").focus()
        page.keyboard.down("Enter")
        answered(page)
    assert in_hand(visit)["played"] == 1


def test_deal_asks_first_and_an_old_tab_leaves_the_newer_game_alone(visit):
    deal(old := playing(visit.start()))
    first, new = in_hand(visit), playing(visit.tab(), seed=24)
    expect(new.locator(".mine")).to_be_visible()
    visit.agrees = False
    deal(new)
    assert (in_hand(visit), len(visit.questions)) == (first, 1)
    visit.agrees = True
    deal(new)
    assert (second := in_hand(visit)) != first
    old.get_by_role("button", name="Pass").click()
    expect(old.locator("#trouble")).to_contain_text("another tab")
    expect(old.locator(".mine .hand")).to_have_text(new.locator(".mine .hand").text_content())
    assert in_hand(visit) == second
