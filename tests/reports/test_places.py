"""Each card's place on a page, and what it is seen to do."""

import re

import pytest
from planted_games import job_of, rules_with, sums_of, tables_of
from report_pages import PageText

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
    examples, stories = examples_in(run_report.stories), {story["game"]: story for story in run_report.stories}
    for trait, action in (("piracy", "pirate"), ("carnivorous", "attack"), ("grazing", "graze")):
        assert stories[examples[trait].game]["steps"][examples[trait].step - 1]["action"] == action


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
