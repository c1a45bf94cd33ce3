"""Each card's place on a page, and what it is seen to do."""

import json
import re

import pytest
from planted_games import job_of, rules_with, sums_of, tables_of
from report_pages import PageText, with_cells

from evobalance.reports.output.page import render_page
from evobalance.reports.replay.moments import examples_in
from evobalance.reports.sections.places import place_id
from evobalance.stats.tables.run import run_tables


@pytest.fixture(scope="module")
def html(run_report):
    return render_page(run_report).html


def place_of(html, card):
    return PageText(re.search(rf'<[^<]*id="{place_id(card)}".*?</article>', html, re.DOTALL)[0]).text


def test_every_card_has_one_place_and_every_link_leads_somewhere(html, run_report):
    ids = re.findall(r' id="([^"]+)"', html)
    links = [address[1:] for address in PageText(html).addresses if address.startswith("#")]
    assert len(ids) == len(set(ids))
    assert {place_id(card) for card in run_report.tables["cards"]["card"]} <= set(links) <= set(ids)


def test_a_place_keeps_cause_and_description_apart(html):
    text = place_of(html, "piracy")
    for part in ("steals 1 token", "Measured.", "Opening hand", "Best partners.", "Described.", "Aimed at opponents"):
        assert part in text


def test_protection_and_harm_are_deeds(html):
    assert "keeps a carnivore off in" in place_of(html, "camouflage/fat_tissue")
    assert re.search(r"makes its host hungrier in .* hosts starve", place_of(html, "parasite/fat_tissue"))


def test_the_example_of_a_trait_is_a_step_at_which_it_acts(run_report):
    examples = examples_in(run_report.stories, run_report.rules)
    stories = {story["game"]: story for story in run_report.stories}
    for trait, action in (("piracy", "pirate"), ("carnivorous", "attack"), ("grazing", "graze")):
        assert stories[examples[trait].game]["steps"][examples[trait].step - 1]["action"] == action


def test_a_thief_is_not_told_as_the_victim(run_report):
    example = examples_in(run_report.stories, run_report.rules)["piracy"]
    step = next(story for story in run_report.stories if story["game"] == example.game)["steps"][example.step - 1]
    thief, victim = f"Player {step['seat']}’s {step['animal']}", rf"Player \d’s {step['other']}"
    assert re.search(rf"{thief}, worth \d+ points, uses Piracy as it steals from {victim}\.", example.text)


@pytest.mark.parametrize("trait", ["burrowing", "camouflage", "swimming", "symbiosis", "parasite"])
def test_the_replay_says_what_a_passive_trait_does_at_the_step_that_is_linked(html, run_report, trait):
    example = examples_in(run_report.stories, run_report.rules)[trait]
    assert example.remark.text in example.text
    assert ("more food" if trait == "parasite" else "keeps an opponent’s carnivore away") in example.text
    stories = map(json.loads, re.findall(r'<script type="application/json">(.*?)</script>', html, re.DOTALL))
    linked = [next((one for one in story["frames"] if one["step"] >= example.step), None) for story in stories]
    [frame] = [frame for frame in linked if frame and example.remark.text in frame["lines"]]
    assert set(example.remark.animals) <= set(frame["cast"])
    assert len(example.remark.animals) > 1 or trait == "parasite"


def test_with_several_tables_a_place_has_each_verdict_under_its_name(grid_report):
    fair = {"verdict": "fair", "finding": "fair", "draw_effect": 0.2, "draw_effect_low": 0.0, "draw_effect_high": 0.4}
    report = with_cells(grid_report, "cards", "card", {}, **fair)
    cards = report.tables["cards"]
    at_three = (cards["card"] == "tail_loss") & (cards["players"] == 3)
    cards.loc[at_three, list(fair)] = "strong", "strong", 2.5, 2.0, 3.0
    text = place_of(render_page(report).html, "tail_loss").replace("\N{NO-BREAK SPACE}", " ")
    assert "2 players, random ● fair +0.2 pp" in text
    assert "3 players, random ▲ too strong +2.5 pp +2.0 to +3.0" in text
    assert "In detail, for 2 players, random: Measured." in text


def test_what_a_card_is_played_on_and_whom_it_aims_at():
    traits = tables_of(job_of(), 500)["traits"]
    assert (traits.on_opponent_rate == 100 * (traits.index == "parasite")).all()
    hunter = traits.loc["carnivorous"]
    assert hunter.own_targets > 0
    assert hunter.own_targets + hunter.opposing_targets == pytest.approx(hunter.attacks_made)


def test_in_a_deck_of_two_traits_each_can_meet_only_the_other():
    job = job_of(rules_with({"carnivorous": 30, "tail_loss": 30}, alone=True))
    tables = run_tables(job.setting, sums_of(job, 300), 1.0)
    meetings, tail = tables["meetings"], tables["traits"].set_index("trait").loc["tail_loss"]
    assert meetings.query("meeting == 'answered_by' and trait == 'carnivorous'").other.tolist() == ["tail_loss"]
    assert meetings.query("meeting == 'took' and trait == 'tail_loss'").per_copy.sum() == pytest.approx(tail.uses)
