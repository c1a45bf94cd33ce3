"""The studio as a designer uses it, in Chromium. The first test runs the real command."""

import re
import signal
from contextlib import contextmanager

import pytest
from contrast import assert_readable
from no_mouse import PHONE, press, tab_to, type_into
from playwright.sync_api import expect
from result_checks import TIMEOUT, start

from evobalance.config.rulesets.load import load_rules

pytestmark = pytest.mark.browser

LONG = TIMEOUT * 1000
TABLET = {"width": 768, "height": 1024}


@contextmanager
def studio(chromium):
    server, faults = start("studio", "--no-browser"), []
    try:
        address = server.stdout.readline().strip()
        with chromium.new_context() as context:
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: sent.url.startswith(address.partition("?")[0]) or faults.append(sent.url))
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(address)
            yield page
    finally:
        server.send_signal(signal.SIGINT)
        _, said = server.communicate(timeout=TIMEOUT)
    assert faults == []
    assert "Traceback" not in said


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_card_is_written_with_help_and_outlasts_a_reload(chromium):
    with studio(chromium) as page:
        page.get_by_role("button", name="New card").click()
        page.get_by_label("Name").fill("<b>Crest</b>")
        page.get_by_label("What it does").fill("When this animal dies, drwa 2 cards.")
        expect(page.locator("#marks mark")).to_have_text("drwa", timeout=LONG)  # the parser starts
        page.get_by_label("What it does").fill("When this animal dies, dra")
        page.locator("#followers").get_by_role("button", name="draw", exact=True).click()
        page.keyboard.type("two cards")
        page.get_by_label("Points", exact=True).fill("9")
        expect(page.locator("#reading")).to_have_text("Understood as: When this animal dies, draw 2 cards. Scores 9.")
        page.reload()
        expect(page.get_by_label("What it does")).to_have_value("When this animal dies, draw two cards")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_card_is_estimated_tried_fixed_and_printed_on_a_phone_by_the_keyboard_alone(visit):
    page = visit.start()
    visit.studio.workshop.estimates.start()
    page.set_viewport_size(PHONE)
    press(page, button(page, "New card"))
    page.keyboard.insert_text("<b>Crest</b>")
    type_into(page, page.get_by_label("What it does"), "At the end of the game, score 6 points.")
    expect(page.locator("#estimate")).to_contain_text(re.compile("Rough estimate: .*too strong"), timeout=LONG)
    type_into(page, page.get_by_label("What it does"), text := "At the end of the game, score 5 points!")
    expect(page.locator("#estimate")).to_contain_text("Before your edit: +", timeout=LONG)
    assert_fits(page)

    tab_to(page, page.get_by_role("checkbox", name="2"))
    page.keyboard.press("Space")
    tab_to(page, page.get_by_label("Effort"))
    page.keyboard.press("ArrowUp")
    press(page, page.locator("#try"))  # the card has not been saved
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#earlier")).to_contain_text("3, 4 players", timeout=LONG)
    expect(page.locator("#deck li.new")).to_contain_text(re.compile("too strong with (3, )?4"))
    expect(page.locator("#set li .lane")).to_have_text(
        [re.compile("3 players.*±"), re.compile("4 players.*too strong")]
    )
    press(page, page.locator("#earlier summary"))  # on a phone its findings are folded
    expect(page.get_by_role("link", name="Report", exact=True)).to_be_visible()
    assert not re.search(r"\.toml|--\w", page.inner_text("#cards-screen"))
    assert len({round(face.bounding_box()["height"]) for face in page.locator("#deck .face").all()[:2]}) == 1
    assert_readable(page, "light")
    assert_fits(page)

    press(page, page.locator(".fix").first)
    expect(page.locator(".fix")).to_have_count(0)
    expect(page.locator("#set li .lane")).to_have_count(2)
    expect(page.locator("#undo-change")).to_be_focused()
    [crest] = [trait for trait in load_rules("design.toml").traits if trait.label == "<b>Crest</b>"]
    assert (crest.wording, crest.points, crest.extra_food) != (text, 1, 0)
    press(page, page.get_by_text("House rules"))
    tab_to(page, page.get_by_label("The player in last place starts"))
    page.keyboard.press("Space")
    expect(page.locator("#set li")).to_contain_text("out of date: the rules have changed")

    press(page, button(page, "Print"), "Shift+Tab")
    with page.expect_popup() as opened:
        press(page, button(page, "Open the page to print"))
    expect(opened.value.locator("body")).to_contain_text("<b>Crest</b>")


def test_a_loop_shows_as_it_is_typed_and_one_click_closes_it(visit):
    page = visit.start()
    visit.studio.workshop.estimates.start()
    visit.studio.save(kind="card", label="Gall", text="When this animal gets a blue token, score 1 point.", copies="4")
    button(page, "New card").click()
    page.get_by_label("What it does").fill("As a free action, spend 1 food to give one of your animals 1 blue token.")
    expect(page.locator("#estimate")).to_contain_text("Loop.", timeout=LONG)
    assert page.inner_text("#estimate").count("Once a round") == 1
    page.locator("#estimate").get_by_role("button", name="See it").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("The table at the start.")
    expect(page.get_by_role("dialog").locator(".seats")).to_contain_text("Unnamed card")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Close it").click()
    expect(page.get_by_label("What it does")).to_have_value(re.compile("^Once"))
    expect(page.locator("#estimate")).to_contain_text("Rough estimate", timeout=LONG)


def test_a_message_goes_when_its_mistake_is_mended(visit):
    page = visit.start()
    page.get_by_text("House rules").click()
    for typed, shown in (("x", 1), ("7", 0)):
        page.get_by_label("Most rounds").fill(typed)
        page.get_by_label("Most rounds").press("Enter")
        expect(page.get_by_text("“Most rounds”: must be")).to_have_count(shown)
    button(page, "Try").click()
    expect(page.locator("#try-trouble")).to_contain_text("nothing to try")
    page.locator(".face[data-card=running]").click()
    button(page, "Remove").click()
    expect(page.locator("#try-trouble")).to_be_hidden()


def test_it_works_by_keyboard_on_a_tablet_in_the_dark(visit):
    page = visit.start()
    page.set_viewport_size(TABLET)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Gallery").press("Enter")
    expect(page.locator("#gallery")).to_be_visible()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reading")).to_contain_text("Understood as")
    assert_readable(page, "dark")
    assert_fits(page)
    page.get_by_label("Copies").press("Enter")
    expect(page.locator("#deck li.new")).to_have_count(1)

    page.get_by_role("link", name="Play").press("Enter")
    page.get_by_role("button", name="Deal").press("Enter")
    expect(page.locator("#hand .open").first).to_be_focused(timeout=LONG)
    for key in ("Enter", "Enter"):  # the first card, as a new animal
        page.keyboard.press(key)
    expect(page.locator(".mine [data-label]")).to_have_count(1, timeout=LONG)
    expect(page.locator("#undo")).to_be_enabled()
    assert_readable(page, "dark")
    assert_fits(page)
    page.reload()
    expect(page.locator(".mine [data-label]")).to_have_count(1)
    page.get_by_role("button", name="Hint").press("Enter")
    expect(page.get_by_role("button", name="Hint: ")).to_be_focused(timeout=LONG)
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".mine [data-label]")).to_have_count(0)
