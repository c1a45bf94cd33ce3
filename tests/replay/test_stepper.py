"""The stepper in Chromium, with no network."""

import re
from pathlib import Path

import pytest
from case_boards import played
from contrast import assert_readable
from result_checks import invoke

from evobalance.reports.replay.stepper import replay_page

pytestmark = pytest.mark.browser


def open_replay(tab, result):
    assert invoke("replay", result.folder, 13, "--html", "game.html").exit_code == 0
    tab.goto(Path("game.html").resolve().as_uri())


def step(stepper):
    return int(stepper.locator("input").input_value())


def test_buttons_and_keys_step_through_to_the_stored_scores(tab, result):
    open_replay(tab, result)
    rows = result.games[result.games["game"] == 13]
    assert tab.locator(".hand small").all_inner_texts() == ["6 cards in hand"] * 4
    for key, expected in (("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        tab.keyboard.press(key)
        assert step(tab) == expected
    for button, expected in (("Next ›", 2), ("‹ Back", 1), ("Previous round", 0)):
        tab.get_by_role("button", name=button).click()
        assert step(tab) == expected
    tab.get_by_role("button", name="Next round").click()
    assert tab.inner_text(".round") == "Round 2: development"
    for _ in range(rows["rounds"].iloc[0] - 1):
        tab.keyboard.press("Shift+ArrowRight")
    assert tab.inner_text(".round") == "Game over"
    assert [int(text.split()[0]) for text in tab.locator(".score").all_inner_texts()] == rows["score"].tolist()
    assert tab.locator(".winner").count() == (rows["win"] > 0).sum()
    tab.keyboard.press("Home")
    assert step(tab) == 0


def test_every_step_fits_a_phone_and_a_label_stays_text(tab, result):
    tab.set_viewport_size({"width": 360, "height": 740})
    open_replay(tab, result)
    frames = tab.evaluate("""() => Array.from({ length: Number(document.querySelector("input").max) }, () => {
        document.querySelector("[data-go=next]").click();
        return [document.documentElement.scrollWidth, document.querySelector(".seats").textContent];
    })""")
    assert max(width for width, _ in frames) == 360
    assert any("<script>window.ran=1</script>" in text for _, text in frames)
    assert not any("undefined" in text for _, text in frames)
    assert tab.evaluate("window.ran") is None


def test_the_table_shows_traits_links_food_fat_hands_and_the_bank(tab):
    _, story = played("""phase = "feeding"
        bank = 3
        steps = ["feed B", "pass", "attack C B", "pass", "feed A", "pass", "pass", "pass"]
        [[player]]
        hand = ["parasite/carnivorous"]
        links = ["symbiosis B A"]
        animals = { A = { traits = ["fat_tissue", "fat_tissue"], food = 1, fat = 1 }, B = {} }
        [[player]]
        animals.C.traits = ["carnivorous"]""")
    tab.set_content(replay_page(story | {"game": 0, "seed": 0, "strategies": ["one", "other"]}, "the default rules"))

    def counts():
        parts = (".bank .token", "[data-label=A] .fat.full", "[data-label=B] .token.food", "[data-label=B].dead")
        return [tab.locator(part).count() for part in parts]

    assert tab.locator("[data-label=A] li").all_inner_texts() == ["Fat tissue ×2", "Symbiosis protected by\xa0B"]
    assert tab.locator(".card").all_inner_texts() == ["Parasite / Carnivorous"]
    assert counts() == [3, 1, 0, 0]
    for expected in ([2, 1, 1, 0], [2, 1, 1, 1], [1, 2, 0, 0]):
        tab.keyboard.press("ArrowRight")
        assert counts() == expected


def test_in_a_report_the_keys_move_only_the_stepper_that_has_the_focus(tab, result):
    tab.goto(result.report("page").resolve().as_uri())
    first, second = tab.locator(".stepper").all()[:2]
    tab.keyboard.press("ArrowRight")
    assert step(first) == 0
    first.locator(".narration").click()
    tab.keyboard.press("End")
    assert first.locator(".winner .score").first.inner_text() == f"{result.games['score'].max()} points"
    assert step(second) == 0


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 844)])
def test_the_words_and_their_animals_are_seen_together(tab, result, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    open_replay(tab, result)
    frames = tab.evaluate("""() => Array.from({ length: Number(document.querySelector("input").max) }, () => {
        document.querySelector(".seat:last-child").scrollIntoView({ block: "end" });
        document.querySelector("[data-go=next]").click();
        const isSeen = (part) => {
            const { left, top, bottom } = part.getBoundingClientRect();
            return [top + 3, bottom - 3].every((y) => part.contains(document.elementFromPoint(left + 8, y)));
        };
        const seen = (selector) => [...document.querySelectorAll(selector)].filter(isSeen);
        return {
            words: seen(".narration")[0]?.innerText,
            animals: seen(".animal").map((animal) => animal.querySelector("b").textContent),
        };
    })""")
    assert all(frame["words"] for frame in frames)
    assert any(" attacks " in frame["words"] for frame in frames)
    for frame in frames:
        named = re.findall(r"(?:Player \d's |animal |feeds |^)([A-Z]{1,2})\b", frame["words"])
        assert set(named) <= set(frame["animals"]), frame["words"]


def test_starving_is_shown_in_the_round_that_ends(tab):
    _, story = played("""phase = "feeding"
        bank = 1
        deck = ["running", "piracy", "mimicry"]
        steps = ["feed A", "pass", "pass", "pass"]
        [[player]]
        animals = { A = {}, B = { traits = ["swimming"] } }
        [[player]]
        hand = ["running"]""")
    facts = {"game": 0, "seed": 0, "strategies": ["one", "other"], "wins": [1, 0]}
    tab.set_content(replay_page(story | facts, "the default rules"))

    def shown():
        parts = ("[data-label=B].dead", "[data-label=A] .token.food", ".seat:first-child .card")
        return [tab.locator(part).count() for part in parts]

    for _ in range(2):
        tab.keyboard.press("ArrowRight")
    assert tab.inner_text(".round") == "Round 1: extinction"
    assert "starves" in tab.inner_text(".narration")
    assert shown() == [1, 1, 0]
    tab.keyboard.press("ArrowRight")
    assert tab.inner_text(".round").startswith("Round 2")
    assert "starves" not in tab.inner_text(".narration")
    assert shown() == [0, 0, 2]


def test_after_the_browsers_back_the_slider_and_the_table_agree(tab, result):
    open_replay(tab, result)
    tab.keyboard.press("End")
    Path("other.html").write_text("Another page")
    tab.goto(Path("other.html").resolve().as_uri())
    tab.go_back()
    tab.wait_for_timeout(200)  # a browser restores a form after the page has loaded
    assert tab.inner_text("output").startswith(f"Step {step(tab)} of")


def test_a_striking_game_opens_in_place_and_its_heading_takes_the_keys(tab, result):
    def assert_steps_in_view(stepper):
        tab.keyboard.press("ArrowRight")
        assert step(stepper) == 1
        words = stepper.locator(".narration").bounding_box()
        assert 0 < words["y"] < tab.viewport_size["height"] - words["height"]

    tab.goto(result.report("page").resolve().as_uri())
    headings, steppers = tab.locator("#striking summary:not(.glossary summary)"), tab.locator(".stepper")
    headings.nth(1).evaluate("heading => heading.scrollIntoView({ block: 'end' })")
    before = headings.nth(1).bounding_box()
    headings.nth(1).click()
    assert headings.nth(1).bounding_box() == before
    assert_steps_in_view(steppers.nth(1))
    headings.first.click()  # it was open, so this folds it
    assert_steps_in_view(steppers.first)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_readable_in_both_themes(tab, result, scheme):
    tab.emulate_media(color_scheme=scheme)
    open_replay(tab, result)
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        tab.keyboard.press(key)
        assert_readable(tab, scheme)
