"""No work on the cards is lost, whatever happens to the file, the tab or the server."""

from pathlib import Path

import pytest
from contrast import assert_readable
from playwright.sync_api import expect
from result_checks import wait_until

from evobalance.config.rulesets.load import load_rules

pytestmark = pytest.mark.browser

FILE = Path("design.toml")
DRAW = "When this animal dies, draw 2 cards."
MINE = f"""extends = "default"

[deck]
legacy = 3

# For the endgame.
[traits.legacy]
text = "{DRAW}"
points = 1

# Too weak as printed.
[traits.running]
points = 2
"""
HALF = "When this animal starves, dr"


@pytest.fixture
def page(visit):
    FILE.write_text(MINE)
    return visit.start()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def face(page, card):
    return page.locator(f".face[data-card='{card}']")


def field(page, name):
    return page.locator(f"#editor [name={name}]")


def come_back(page):
    """As from a text editor."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def save(page):
    press(page, "Save")
    expect(page.locator("#editor")).to_be_hidden()


def legacy():
    return next(trait for trait in load_rules(FILE).traits if trait.name == "legacy")


def wait_for_drafts(visit, *texts):
    wait_until(lambda: sorted(one["values"]["text"] for one in visit.studio.get("drafts")["drafts"]) == sorted(texts))


def test_a_removal_is_undone_after_a_restart(visit, page):
    face(page, "legacy").click()
    press(page, "Remove")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert "# Too weak as printed.\n[traits.running]" in FILE.read_text()
    assert "endgame" not in FILE.read_text()
    page.close()
    page = visit.start()
    expect(page.locator("#last-change")).to_have_text("Last change: Removed Legacy")
    press(page, "Undo")
    expect(face(page, "legacy")).to_contain_text(DRAW)
    assert FILE.read_text() == MINE
    press(page, "Redo")
    expect(face(page, "legacy")).to_have_count(0)
    page.get_by_text("History").click()
    press(page, "Go back to step 1")
    expect(face(page, "legacy")).to_be_visible()


def test_a_base_card_is_put_back_as_printed(page):
    face(page, "running").click()
    press(page, "Remove")
    expect(face(page, "running")).to_contain_text("removed")
    face(page, "running").click()
    press(page, "Put back as printed")
    expect(face(page, "running")).to_contain_text("1 point")
    expect(face(page, "running")).to_contain_text("× 4")
    assert "# Too weak as printed." in FILE.read_text()


@pytest.mark.parametrize("is_noticed", [False, True])
def test_a_save_leaves_what_was_typed_in_the_file(page, is_noticed):
    face(page, "legacy").click()
    field(page, "extra_food").fill("1")
    if not is_noticed:
        page.route("**/api/status", lambda route: route.abort())
    FILE.write_text(MINE.replace("points = 1", "points = 5"))
    if is_noticed:
        come_back(page)
        expect(field(page, "points")).to_have_value("5")
    save(page)
    assert (legacy().points, legacy().extra_food) == (5, 1)


@pytest.mark.parametrize(("choice", "points"), [("Keep mine 3", 3), ("Take the file’s 5", 5)])
def test_a_clash_shows_both_versions_and_saves_neither_until_one_is_chosen(page, choice, points):
    face(page, "legacy").click()
    field(page, "points").fill("3")
    FILE.write_text(typed := MINE.replace("points = 1", "points = 5"))
    for _ in range(2):
        press(page, "Save")
        expect(page.locator("#editor-trouble")).to_contain_text("Choose a version")
    assert FILE.read_text() == typed
    assert_readable(page, "light")
    press(page, choice)
    save(page)
    assert legacy().points == points


def test_an_open_card_keeps_the_price_that_was_taken_beside_it(visit, stored_folder):
    page = visit.start()
    face(page, "legacy").click()
    page.get_by_role("button", name="10 points 2 players").click()
    expect(field(page, "points")).to_have_value("10")
    field(page, "extra_food").fill("1")
    save(page)
    assert (legacy().points, legacy().extra_food) == (10, 1)


def test_the_draft_of_an_older_studio_opens(visit, stored_folder):
    press(page := visit.start(), "Open Legacy")
    expect(field(page, "text")).to_have_value(HALF)
    field(page, "text").press_sequentially("aw a card.")
    save(page)
    expect(face(page, "legacy")).to_contain_text("When this animal starves, draw a card.")
    wait_for_drafts(visit)


def test_a_house_rule_that_clashes_tells_both_versions(page):
    page.get_by_text("House rules").click()
    (rule := page.get_by_label("Most rounds")).fill("8")
    FILE.write_text(typed := MINE + "[game]\nrounds = 6\n")
    come_back(page)
    rule.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("the file now has “6”, and you gave “8”")
    expect(rule).to_have_value("6")
    assert FILE.read_text() == typed


def test_each_tab_has_its_own_draft_and_both_outlast_a_restart(visit, page):
    tabs = {"One": page, "Two": visit.tab()}
    for name, tab in tabs.items():
        press(tab, "New card")
        field(tab, "label").fill(name)
        field(tab, "text").fill(f"{HALF} {name}")
    for name, tab in tabs.items():
        tab.reload()
        expect(field(tab, "label")).to_have_value(name)
    wait_for_drafts(visit, f"{HALF} One", f"{HALF} Two")
    for tab in tabs.values():
        tab.close()
    page = visit.start()
    for name in tabs:
        press(page, f"Open {name}")
        expect(field(page, "text")).to_have_value(f"{HALF} {name}")
    press(page, "Discard One")
    wait_for_drafts(visit, f"{HALF} Two")


def test_a_draft_outlasts_a_mistake_in_the_file(page):
    face(page, "legacy").click()
    field(page, "points").fill("7")
    FILE.write_text(MINE + "[[")
    page.reload()
    expect(page.locator("#mistake")).to_contain_text("not valid TOML")
    field(page, "extra_food").fill("2")
    FILE.write_text(MINE)
    come_back(page)
    expect(page.locator("#mistake")).to_be_hidden()
    save(page)
    assert (legacy().points, legacy().extra_food) == (7, 2)


def test_a_draft_outlasts_the_removal_of_its_card(visit, page):
    before = legacy()
    face(page, "legacy").click()
    field(page, "points").fill("7")
    visit.studio.save(kind="remove", card="legacy")
    page.reload()
    expect(page.locator("#orphan")).to_be_visible()
    save(page)
    assert (legacy().points, legacy().abilities) == (7, before.abilities)
    assert visit.studio.card("legacy")["copies"] == 3


def test_what_is_typed_during_a_slow_save_stays(visit, page):
    held = []
    page.route("**/api/save", lambda route: held.append(route), times=1)
    press(page, "New card")
    field(page, "label").fill("Heir")
    field(page, "text").fill(DRAW)
    with page.expect_request("**/api/save"):
        press(page, "Save")
    field(page, "text").fill(later := DRAW.replace("2", "3"))
    held[0].continue_()
    expect(page.locator("#editor-title")).to_have_text("Heir")
    expect(field(page, "text")).to_have_value(later)
    save(page)
    expect(face(page, "heir")).to_contain_text(later)
    wait_for_drafts(visit)


def test_a_draft_is_kept_while_the_server_is_away(visit, page):
    page.route("**/api/*", lambda route: route.abort())
    face(page, "legacy").click()
    field(page, "text").fill(HALF)
    come_back(page)
    expect(page.locator("#silence")).to_be_visible()
    page.unroute("**/api/*")
    come_back(page)
    expect(page.locator("#silence")).to_be_hidden()
    wait_for_drafts(visit, HALF)


def test_another_card_sets_a_draft_aside_and_cancel_asks(visit, page):
    face(page, "legacy").click()
    field(page, "text").fill(HALF)
    face(page, "running").click()
    expect(page.locator("#unsaved")).to_contain_text(HALF)
    press(page, "Cancel")
    assert visit.questions == []
    face(page, "legacy").click()
    visit.agrees = False
    press(page, "Cancel")
    field(page, "text").press("Escape")
    expect(field(page, "text")).to_have_value(HALF)
    assert len(visit.questions) == 2
    visit.agrees = True
    press(page, "Cancel")
    expect(page.locator("#unsaved")).to_be_hidden()
    wait_for_drafts(visit)


def test_an_own_card_with_no_copies_stays_on_the_page(page):
    for copies, state in (("0", "shelved"), ("2", "new")):
        face(page, "legacy").click()
        field(page, "copies").fill(copies)
        save(page)
        expect(face(page, "legacy")).to_contain_text(f"× {copies}{state}")


def test_a_card_waits_in_the_editor_while_the_file_is_read_only(page):
    FILE.chmod(0o444)
    face(page, "legacy").click()
    field(page, "points").fill("7")
    press(page, "Save")
    expect(page.locator("#editor-trouble")).to_contain_text("read-only")
    assert FILE.read_text() == MINE
    FILE.chmod(0o644)
    save(page)
    assert legacy().points == 7
