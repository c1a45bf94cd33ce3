"""The studio as a designer uses it, in Chromium. The first test runs the real command."""

import signal
from contextlib import contextmanager

import pytest
from contrast import assert_readable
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


def test_a_card_is_written_tried_and_given_its_fair_price(chromium):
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

        page.get_by_label("Effort").select_option("quick")
        page.get_by_role("button", name="Save and try").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        card = page.locator("#deck li.new")
        expect(card).to_contain_text("<b>Crest</b>")
        expect(card).to_contain_text("Too strong", timeout=LONG)
        card.get_by_role("button", name="Make it").click()
        expect(card).not_to_contain_text("9 points")
        [crest] = [trait for trait in load_rules("design.toml").traits if trait.label == "<b>Crest</b>"]
        assert crest.points < 9
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Report").click()
        expect(opened.value.locator("h1")).to_contain_text("<b>Crest</b> is too strong")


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
    expect(page.locator(".mine [data-label]")).to_have_count(1)
    expect(page.locator("#undo")).to_be_enabled()
    assert_readable(page, "dark")
    assert_fits(page)
    page.reload()
    expect(page.locator(".mine [data-label]")).to_have_count(1)
    page.get_by_role("button", name="Hint").press("Enter")
    expect(page.get_by_role("button", name="Hint: ")).to_be_focused(timeout=LONG)
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".mine [data-label]")).to_have_count(0)
