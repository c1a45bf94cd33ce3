"""Playing in Chromium."""

import random
from pathlib import Path

import pytest
from contrast import assert_readable
from no_mouse import PHONE, press, tab_to
from playwright.sync_api import expect
from result_checks import TIMEOUT

pytestmark = pytest.mark.browser

LONG = TIMEOUT * 1000
HUNTERS = """extends = "default"
game.rounds = 2
deck.carnivorous = 99
traits.carnivorous = { escape_on = 4, shed_food = 1, mimics = true }
"""
# What is wrong with the screen, as a player who has only the keyboard would find it.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isSeen = (part) => {
    const { left, top, width } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(left + width / 2, top + 12));
  };
  const answers = all(".is-asking #options button");
  const faults = {
    "it scrolls sideways": document.documentElement.scrollWidth > innerWidth,
    "the focus is lost": !document.activeElement.matches("#board [role=button], #options button, #afterwards h2"),
    "the focus is out of sight": !isSeen(document.activeElement),
    "the bar is too high": document.querySelector("#turn").offsetHeight > innerHeight / 2,
    "an answer is narrow": answers.some((button) => button.offsetWidth < 300),
    "the target is out of sight": answers.length > 0 && all(".victim").length > 0 && !all(".victim").some(isSeen),
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}"""


def playing(page, seed=20):
    """The deal is the test's own choice, so that it is the same each time."""
    page.route("**/api/deal", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": seed}))
    page.get_by_role("link", name="Play").click()
    return page


def answered(page):
    page.wait_for_function("() => document.querySelector('#board').ariaBusy !== 'true'", timeout=LONG)


def deal(page, bot="generalist", players="4"):
    if page.locator("#new-game").is_hidden():
        page.get_by_role("button", name="New game").click()
    page.locator("[name=bot]").select_option(bot)
    page.locator("[name=count]").select_option(players)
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
        choices = page.locator("#board .open")
        choices = choices if choices.count() else page.locator("#options button:not(.cancel)")
        choices.nth(lots.randrange(choices.count())).click()
        answered(page)
        assert page.locator("#trouble").is_hidden()
    expect(page.locator("#board .chances svg")).to_be_visible()
    expect(page.locator("#ranking .swatch")).to_have_count(4)
    expect(page.locator("#board .turns")).not_to_contain_text(f"Player {in_hand(visit)['seat']}")
    assert len({seat.bounding_box()["y"] for seat in page.locator("#board .seats .seat").all()}) == 1
    with page.expect_download(timeout=LONG) as download:
        page.get_by_role("link", name="game.toml").click(timeout=LONG)
    assert 'rules = "time_to_fly"' in Path(download.value.path()).read_text(encoding="utf-8")


def test_a_whole_game_is_played_on_a_phone_by_the_keyboard_alone(visit):
    Path("design.toml").write_text(HUNTERS)
    lots, page = random.Random(1), visit.start()
    page.set_viewport_size(PHONE)
    page.route("**/api/deal", lambda route: route.continue_(post_data={"seed": 3, "bots": ["predator"] * 2}))
    for name, role in (("Play", "link"), ("Deal", "button")):
        press(page, page.get_by_role(role, name=name, exact=True))
    attacks = 0
    while answered(page) or page.locator("#afterwards").is_hidden():
        assert page.evaluate(FAULTS) == []
        if "attacks your" in page.inner_text("#question"):
            attacks += 1
            assert [page.locator(mark).count() for mark in (".attacker", ".victim")] == [1, 1]
            assert page.locator("#options button small").count() == len(in_hand(visit)["moves"])
        elif page.locator(".newborn.open").count() and lots.random() < 0.3:
            tab_to(page, page.locator(".newborn"))
        page.keyboard.press("Enter")
    assert attacks
    assert page.evaluate(FAULTS) == []
    expect(page.locator("#news")).to_contain_text(" win")
    expect(page.locator("#review")).to_be_in_viewport()


@pytest.mark.parametrize(("players", "scheme"), [("2", "light"), ("8", "dark")])
def test_the_table_fills_the_screen_and_explains_its_traits_without_hovering(visit, players, scheme):
    page = playing(visit.start())
    page.emulate_media(color_scheme=scheme)
    page.locator("[name=card]").select_option("parasite/carnivorous")
    deal(page, players=players)
    assert page.locator(".felt").bounding_box()["height"] > 0.85 * page.viewport_size["height"]
    page.locator("[data-card='parasite/carnivorous']").last.focus()
    expect(page.locator("#help .side").first).to_contain_text("Parasite3 points+2 food")
    while not page.locator(".seats .animal li").count():
        page.get_by_role("button", name="Pass").click()
        answered(page)
    assert_readable(page, scheme)
    trait = page.locator(".seats .animal li").first
    says = in_hand(visit)["story"]["faces"][trait.get_attribute("data-trait")]["says"]
    for opener in (trait, page.get_by_role("button", name="Traits")):
        opener.click()
        expect(page.get_by_role("dialog")).to_contain_text(says)
        page.keyboard.press("Escape")


def test_a_move_that_got_no_answer_stops_saying_so_when_the_server_is_back(visit):
    deal(page := playing(visit.start()))
    page.route("**/api/*", lambda route: route.abort())
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    expect(page.locator("#trouble")).to_be_hidden()


def test_tab_goes_from_card_to_card_and_on_to_the_buttons(visit):
    deal(page := playing(visit.start()))
    for card in page.locator("#hand .face").all():
        expect(card).to_be_focused()
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Pass")).to_be_focused()
    for key in ("Shift+Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#hand .face").last).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".chosen")).to_have_count(0)
    expect(page.locator("#hand .face").last).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#hand .face").nth(-2)).to_be_focused()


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
    expect(old.locator("#hand")).to_have_text(new.locator("#hand").text_content())
    assert in_hand(visit) == second
