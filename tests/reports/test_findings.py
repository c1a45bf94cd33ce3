"""The sentences say what the tables hold, and no more."""

import math
from dataclasses import replace

import pytest
from report_pages import PageText, said, tune_tables, with_cells

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.analysis.standings import TRAITS
from evobalance.reports.analysis.study import studies_of
from evobalance.reports.kinds import kind_of
from evobalance.reports.output.summary import summary_html
from evobalance.reports.parts.tables import estimate
from evobalance.reports.report import Bot
from evobalance.reports.sections.ranking import naive_blocks
from evobalance.reports.text import context, findings, words
from evobalance.stats.tables.traits import MISUSED, UNUSED

FAIR = {"verdict": "fair", "reason": "", "more_games": math.nan}
SEAT_RATES = "seat 3 wins 28.0% of games and seat 2 wins 22.0%, where 25% is even"
FAIR_FOR_BOTH = FAIR | {"rival_verdict": "fair", "rival_reason": "", "finding": "fair", "draw_effect": 0.0}


def title(report):
    return kind_of(report).page(report).title


def with_game(report, **values):
    cells = {
        name: {"value": value, "value_low": value - 0.1, "value_high": value + 0.1} for name, value in values.items()
    }
    return with_cells(report, "game", "metric", cells)


def calm(report):
    return with_game(report, wipe_out_rate=40, margin=4, winning_score=22, seat_gap=3)


def test_the_gravest_problem_of_the_game_comes_first(run_report):
    report = with_cells(
        with_game(calm(run_report), margin=23, winning_score=27, wipe_out_rate=93), "cards", "card", {}, **FAIR
    )
    assert list(said(report).values())[:2] == [
        "Games are one-sided: on average the winner scores 27, and the runner-up 4.",
        "Wipe-outs are the rule: in 93% of games somebody loses every animal.",
    ]
    assert title(report) == "Games are one-sided; every card is fair"


def test_a_card_on_the_edge_has_an_answer_and_asks_for_no_games(run_report):
    edge = {"verdict": "unclear", "reason": "borderline"}
    cards = {
        "piracy": edge | {"verdict_low": 0.8, "verdict_high": 1.3},
        "running": edge | {"verdict_low": -1.2, "verdict_high": -0.7},
    }
    report = with_cells(calm(run_report), "cards", "card", cards, **FAIR)
    assert said(report)["On the edge"] == "Piracy is on the strong edge. Running is on the weak edge."
    assert "Not settled" not in said(report)
    assert title(report) == "Every card is fair, or on the edge"
    lead = kind_of(report).page(report).lead
    assert dict(zip(lead.rows, lead.verdicts, strict=True))["Running"] == "on the weak edge"


def test_outliers_are_named_with_their_size_and_the_most_marked_first(run_report):
    cards = {
        "running": {"verdict": "strong", "draw_effect": 1.64},
        "swimming": {"verdict": "strong", "draw_effect": 3.0},
        "piracy": {"verdict": "weak", "draw_effect": -1.5},
        "mimicry": {"verdict": "weak", "draw_effect": -2.5},
        "scavenger": {"verdict": "unclear", "draw_effect": 9.0, "more_games": 1_234_567},
    }
    report = with_cells(calm(run_report), "cards", "card", cards, **FAIR)
    found = said(report)
    assert title(report) == "Two cards are too strong, and two too weak"
    assert (
        found["Too strong"]
        == "Two cards are too strong: Swimming (+3.0 pp of win chance a copy, against the average) and Running (+1.6)."
    )
    assert found["Too weak"] == "Two cards are too weak: Mimicry (−2.5 pp) and Piracy (−1.5)."
    assert found["Fair"] == "15 cards are fair, within ±1 pp of the average card."
    assert found["Not settled"] == "No verdict yet on Scavenger. About 1.2 million more games would settle it."


def test_a_game_is_called_balanced_only_when_every_card_is_fair(run_report):
    assert title(with_cells(calm(run_report), "cards", "card", {}, **FAIR)) == "Every card is fair"
    one_open = with_cells(calm(run_report), "cards", "card", {"piracy": {"verdict": "unclear"}}, **FAIR)
    assert title(one_open) == "No card is shown to be too strong or too weak"


@pytest.mark.parametrize(
    ("verdict", "sentence"),
    [
        ("fair", "The seats are fair: each wins within ±1 pp of an even 25%."),
        ("unclear", f"It is not yet clear whether every seat is fair: {SEAT_RATES}."),
        ("strong", f"The seats are not fair: {SEAT_RATES}."),
    ],
)
def test_seats(run_report, verdict, sentence):
    seats = {2: {"win_rate": 22.0}, 3: {"win_rate": 28.0, "verdict": verdict}}
    told = said(with_cells(run_report, "seats", "seat", seats, win_rate=25.0, **FAIR))["Seats"]
    assert told == f"{sentence} An equally good bot with other habits can move a seat by up to three points."


def test_the_numbers_on_seats_are_those_of_the_bot_that_finds_them_unfair(balance_report):
    def rates(prefix, rate):
        return {f"{prefix}win_rate{end}": rate + step for end, step in (("", 0), ("_low", -0.5), ("_high", 0.5))}

    seats = {
        1: rates("", 25.2) | rates("rival_", 28.0) | {"rival_verdict": "strong", "finding": "depends on the bot"},
        4: rates("", 24.8) | rates("rival_", 24.0),
    }
    even = rates("", 25.0) | rates("rival_", 24.5) | FAIR_FOR_BOTH
    [study] = studies_of(with_cells(balance_report, "seats", "seat", seats, **even))
    start = "not fair for one bot of the two: with rival, seat 1 wins 28.0% of games and seat 4 wins 24.0%"
    assert findings.seats_sentence(study, brief=True) == f"The seats are {start}."
    assert findings.seats_sentence(study).endswith("is even; with expert, seat 1 wins 25.2% and seat 4 wins 24.8%.")
    many = [replace(study, name=f"{players} players") for players in range(2, 8)]
    assert "2 players (4.0\N{NO-BREAK SPACE}pp for rival)" in findings.seats(many).text


def test_balance_states_only_what_both_bots_find_of_the_cards(balance_report):
    cards = {
        "piracy": {"verdict": "strong", "rival_verdict": "strong", "finding": "strong", "draw_effect": 2.0},
        "running": {"verdict": "strong", "rival_verdict": "weak", "finding": "depends on the bot", "draw_effect": 5.0},
    }
    traits = {"mimicry": {"verdict": "strong", "finding": "strong", "excess_worth": 3.0}, "grazing": {"reason": UNUSED}}
    report = with_cells(calm(balance_report), "cards", "card", cards, **FAIR_FOR_BOTH)
    report = with_cells(report, "traits", "trait", traits, **FAIR_FOR_BOTH)
    found = said(report)
    assert title(report) == "One card is too strong"
    assert (
        found["Too strong"]
        == "One card is too strong for both bots: Piracy (+2.0 pp of win chance a copy, against the average)."
    )
    assert found["Depends"] == "The verdict depends on the bot for one card: Running."
    assert found["Traits"].endswith(
        "Mimicry (+3.0 pp a copy) is above average. No word on Grazing: the bot does not use it."
    )


def test_one_game_does_not_show_that_a_bot_leaves_a_trait_unused():
    traits = evobalance.balance(games=1, strategies="random", progress=False).tables["traits"]
    assert (traits.play_rate == 0).any()
    assert set(traits.reason) == {"too few games"}


def test_the_naive_number_is_contradicted_only_by_what_both_bots_find(balance_report):
    def example(finding):
        cells = {"verdict": "weak", "finding": finding, "win_rate_when_played_low": 30.0}
        report = with_cells(balance_report, "traits", "trait", {"running": cells}, win_rate_when_played_low=0.0)
        return naive_blocks(studies_of(report)[0], TRAITS)[:-1]

    assert "Yet it is below average" in example("weak")[0]
    assert example("depends on the bot") == []


def test_a_weak_trait_that_the_bot_misplays_says_so(balance_report):
    weak = dict.fromkeys(("verdict", "rival_verdict", "finding"), "weak") | {"rival_reason": MISUSED}
    found = said(with_cells(balance_report, "traits", "trait", {"carnivorous": weak}, **FAIR_FOR_BOTH))
    assert found["Traits"].endswith("A bot plays Carnivorous when it should not, so the fault may be the bot’s.")


def test_a_grid_says_at_which_table_sizes_a_verdict_holds(grid_report):
    strong = {"verdict": "strong", "finding": "strong", "draw_effect": 2.0}
    fair = FAIR_FOR_BOTH | {"rival_verdict": "", "draw_effect_low": -9.0, "draw_effect_high": 9.0}
    report = with_cells(grid_report, "cards", "card", dict.fromkeys(["piracy", "running", "mimicry"], strong), **fair)
    cards = report.tables["cards"]
    at_three = cards["players"] == 3
    cards.loc[(cards["card"] == "running") & at_three, ["verdict", "finding", "draw_effect"]] = "weak", "weak", -2.0
    cards.loc[(cards["card"] == "piracy") & at_three, "draw_effect"] = 3.0
    cards.loc[(cards["card"] == "mimicry") & (cards["strategy"] == "swarm"), ["verdict", "finding"]] = "fair"
    found = said(report)
    assert found["Too strong"] == (
        "Piracy (+2.0 to +3.0 pp of win chance a copy, against the average) is too strong with 2 and 3 players. "
        "Running (+2.0) is too strong with 2 players."
    )
    assert found["Too weak"] == "Running (−2.0 pp) is too weak with 3 players."
    assert found["Depends"] == "The verdict depends on the bot for one card: Mimicry."
    assert all(f"With {players} players, swarm, " in found["Seats"] for players in (2, 3))


def test_an_unfinished_grid_speaks_only_of_the_table_sizes_that_it_has(grid_report):
    report = with_cells(
        grid_report,
        "cards",
        "card",
        {"piracy": {"verdict": "strong", "finding": "strong"}},
        draw_effect=2.0,
        draw_effect_low=1.5,
        draw_effect_high=2.5,
    )
    tables = {name: frame.query("players == 2") for name, frame in report.tables.items() if name != "grid"}
    assert said(replace(report, tables=tables))["Too strong"].endswith("is too strong with 2 players.")


def test_a_value_without_its_interval_is_a_blank():
    assert not estimate({"rate": 100.0, "rate_low": math.nan, "rate_high": math.nan}, "rate").is_known
    assert estimate({"copies": 4}, "copies").value == 4


def test_tuning_is_credited_only_with_a_clear_gain(run_report):
    report = replace(run_report, kind="tune", tables=tune_tables({"swarm": 8.0, "fortress": 0.5}))
    assert title(report) == "Tuning made the bot stronger"
    assert "swarm (from 25.0% to 33.0%)" in said(report)["Better"]
    assert said(report)["Unclear"] == "No clear change against fortress."
    assert title(replace(report, tables=tune_tables({"swarm": 0.5}))) == "Tuning made no clear difference"
    assert title(replace(report, tables={})) == "Tuning is unfinished"


def test_rules_are_told_against_the_publishers():
    assert context.rules_in_force(load_rules("publisher")).text == "The publisher’s rules."
    changed = load_rules(
        "default", ["traits.parasite.extra_food=1", "deck.swimming=6", "traits.spines.points=2", "deck.spines=4"]
    )
    assert context.rules_in_force(changed).text == (
        "The default rules with four changes. Unlike the publisher’s: carnivores may not take red tokens; "
        "copies of Swimming 8 → 6; Parasite’s extra food 2 → 1; new trait: Spines; new card: 4 × Spines."
    )


def test_the_first_screen_of_the_default_rules_says_how_to_get_the_boxed_game(run_report):
    def first_screen(rules):
        return PageText(summary_html(replace(run_report, rules=load_rules(rules)))).text

    assert "For the boxed game, whose best seat can differ, use --rules publisher." in first_screen("default")
    assert "boxed game" not in first_screen("publisher")
    assert "--rules" not in context.boxed_game(replace(run_report, kind="compare"))  # which has no such option


def test_caveats(run_report):
    assert context.caveats(run_report) == []
    bots = (Bot("expert", "", 5, "4 players"), Bot("rival", "", 5, "5 players", is_tuned=True))
    report = replace(run_report, planned_games=8000, bots=bots, rules=load_rules("default", ["deck.swimming=12"]))
    unfinished, tuning, deck = context.caveats(report)
    assert "2,000 of 8,000 games (25%)" in unfinished
    assert tuning.endswith(": expert was tuned for 4 players.")
    assert "88 cards, not the publisher’s 84. More cards make a longer game" in deck


def test_numbers():
    assert [words.number(value, signed=True) for value in (-0.04, 0.06, -1.26, math.nan)] == [
        "0.0",
        "+0.1",
        "−1.3",
        "–",
    ]
    assert [words.percent(value) for value in (0, 0.3, 99.7, 42.4)] == ["0%", "0.3%", "99.7%", "42%"]
