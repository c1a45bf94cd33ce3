"""Alerts from real games, as the commands give them."""

import numpy as np
import pandas as pd
import pytest
from new_cards import CUD, GALL, changes_for
from planted_games import job_of
from result_checks import invoke

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.loops.search import has_loop
from evobalance.running.play import play
from evobalance.stats.changes.deck_size import readings
from evobalance.stats.changes.snowball import snowball_alerts

QUICK = {"strategies": ["random"], "jobs": 1, "progress": False}


def found(result, *columns):
    return set(result.tables["alerts"][["kind", *columns]].itertuples(index=False, name=None))


def test_wipe_outs_that_a_deck_of_blank_cards_has_too_are_no_snowball():
    fed, starved = (job_of(load_rules("default", {"food.4": food})) for food in (30, 3))
    stop = np.zeros(1, np.uint8)
    played = [part for job in (starved, fed) for part in (job.setting, play(job, range(500), stop).sums)]

    assert "wipe_outs" in {alert.cause for alert in snowball_alerts(*played)}
    assert "wipe_outs" not in {alert.cause for alert in snowball_alerts(*played, readings(*played[:2]))}


def test_a_sound_design_has_an_empty_table_and_one_line():
    result = evobalance.simulate(games=100, **QUICK)

    assert result.tables["alerts"].empty and list(result.tables["alerts"])[:2] == ["kind", "traits"]
    assert str(result).count("Alerts") == 1


def test_a_loop_stands_first_with_its_case_its_replay_and_the_cap_that_it_reached(tmp_path):
    result = evobalance.simulate(set=changes_for(12, gall=GALL, cud=CUD), games=40, out=tmp_path, **QUICK)
    table, page = pd.read_csv(tmp_path / "tables" / "alerts.csv"), (tmp_path / "report.html").read_text("utf-8")

    assert (table["kind"][0], set(table["traits"][0].split())) == ("loop", {"gall", "cud"})
    assert str(result).splitlines()[2].startswith("Loop")
    assert all(f'id="{anchor}-game"' in page for anchor in table["anchor"][table["kind"] == "loop"])
    assert invoke("check", tmp_path / "loop-1.toml").exit_code == 0


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        ("uses", "When this animal gets a token, it loses 1 food and gets 1 blue token."),
        ("number", "At the end of the game, score 60 points for each trait it has."),
        ("bank", "When feeding starts, add 99 red tokens to the bank and add 99 red tokens to the bank."),
    ],
)
def test_each_cap_that_cuts_an_effect_short_is_told_with_a_game(cause, text):
    table = evobalance.simulate(set=changes_for(12, greed=text), games=30, **QUICK).tables["alerts"]

    [row] = table[(table["kind"] == "limit") & (table["cause"] == cause)].to_dict("records")
    assert row["traits"] == "greed" and 0 < row["rate"] <= 100 and 0 <= row["game"] < 30


@pytest.mark.parametrize(("tolerance", "swings"), [(1, 0), (20, 1)])
def test_only_a_card_that_is_fair_on_average_is_called_swingy(tolerance, swings):
    changes = changes_for(8, lottery="When this card is played, if a die shows at least 6, score 30 points.")
    result = evobalance.simulate(set=changes, games=4000, tolerance=tolerance, **QUICK)

    assert result.tables["cards"].set_index("card")["verdict"]["lottery"] == ("fair" if swings else "strong")
    assert result.tables["alerts"]["kind"].tolist().count("swing") == swings


def test_an_idle_sentence_says_whether_its_condition_held_and_a_goal_how_often_it_is_reached():
    texts = {
        "never": "At the end of the game, if this animal has at least 30 traits, score 5 points.",
        "prize": "When this card is played, if you have at most 90 points, score 5 points.",
        "useless": "When feeding ends, if the bank is empty, an opponent's animal with at least 30 traits dies.",
    }
    result = evobalance.simulate(set=changes_for(8, **texts), games=300, **QUICK)
    goals = result.tables["goals"].set_index("trait")

    assert found(result, "traits", "cause") == {
        ("idle", "never", "never_holds"),
        ("idle", "useless", "does_nothing_though_it_holds"),
    }
    assert goals["reached_rate_when_played"].to_dict() == {"never": 0, "prize": 100}
    played = result.tables["traits"].set_index("trait")["round_played"]
    assert goals["round_begun"]["prize"] == pytest.approx(played["prize"], abs=1e-4)


@pytest.mark.slow
def test_dull_and_unplayed_cards_are_told():
    changes = changes_for(gift="When this animal takes a red token, you may score 5 points.", burden=GALL)
    changes |= {"traits.burden.extra_food": 9, "traits.burden.points": 0}
    alerts = found(evobalance.simulate(set=changes, strategies="classic", games=2000, progress=False), "traits")

    assert {("dull", "gift"), ("idle", "burden")} <= alerts


@pytest.mark.slow
def test_two_cards_that_are_worth_far_more_on_one_animal_are_a_combo():
    texts = {"hump": "This animal can store 6 fat. When feeding starts, this animal gains 6 fat."}
    texts["prize"] = "When this animal survives extinction, score 1 point for each fat it has."
    table = evobalance.simulate(set=changes_for(**texts), games=8000, progress=False).tables["alerts"]

    [row] = table[table["kind"] == "combo"].to_dict("records")
    assert (row["traits"], row["cause"]) == ("hump prize", "one_animal")
    assert row["size_low"] > 2 and 0 < row["rate"] < 50 and row["game"] >= 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("texts", "traits"),
    [
        ({"range": "When this animal uses Grazing, score 5 points."}, "range grazing"),
        (
            {
                "layer": "When this card is played, put 4 shell counters on this animal.",
                "pearl": "At the end of the game, score 4 points for each shell counter on this animal.",
            },
            "layer pearl",
        ),
    ],
)
def test_a_combo_is_found_that_the_bots_do_not_think_of(texts, traits):
    result = evobalance.simulate(set=changes_for(**texts), games=2000, progress=False)

    assert ("combo", traits) in found(result, "traits")


def test_compare_tells_a_snowball_and_the_cards_from_the_deck():
    blank = load_rules("default", {"traits.plain.points": 1, "deck.plain": 16})
    plague = load_rules("default", changes_for(2, plague="When this card is played, each opponent's animal dies."))
    gentle = {"food.4": 30}
    rules = [load_rules(one, gentle) for one in ("default", blank, plague)]
    result = evobalance.compare(*rules, games=600, **QUICK)
    alerts, sizes = result.tables["alerts"], result.tables["deck_size"]
    rounds = sizes[sizes["metric"] == "rounds"].iloc[0]

    [snowball] = alerts[alerts["cause"] == "wipe_outs"].to_dict("records")
    assert snowball["variant"] != rounds["variant"] and snowball["size"] > snowball["before"] + 10
    assert rounds["after"] - rounds["before"] > 0.4 and rounds["own_low"] < 0 < rounds["own_high"]
    assert {"game", "rounds", "giants", "builds"} <= result.tables.keys()


@pytest.mark.slow
def test_the_first_fix_of_a_try_only_closes_the_loop_and_its_partner_is_not_priced(tmp_path):
    changes = changes_for(gall=GALL.replace("1", "3"), cud=CUD)
    result = evobalance.try_card("default", set=changes, games=600, out=tmp_path, **QUICK)
    fixes = result.tables["fixes"]

    assert set(fixes["trait"]) == {"cud"} and fixes["closes_loop"].all()
    assert fixes["kind"][fixes["rank"] == 1].tolist() == ["loop"]
    assert not has_loop(load_rules(tmp_path / "rules.toml"))
    assert "can score without a limit" in (tmp_path / "changes.html").read_text("utf-8")
    assert "What players say" in (tmp_path / "report.html").read_text("utf-8")
