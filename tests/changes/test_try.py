"""`try`, on cards whose verdict is known. `random` bots are quick, and points count for them as for any."""

import pytest
from changed_rules import QUICK, headline, rules_file, sound_page
from report_pages import report_of, said
from result_checks import assert_same_tables, invoke

import evobalance
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments import practice
from evobalance.stats.changes.doubts import is_unlearnt
from evobalance.stats.tables.traits import UNUSED

BLANK = "This card has no ability of its own."
JACKPOT = "When this card is played, score 2 points."


def trial_of(result):
    return result.tables["trial"].iloc[0]


def offered(result, name="new_card"):
    rules = load_rules(result.files["rules.toml"])
    [trait] = [trait for trait in rules.traits if trait.name == name]
    return trait.points, text_of(trait, rules)


@pytest.fixture(scope="module")
def overpriced():
    return evobalance.try_card(text=BLANK, name="Crest <b>", set={"traits.crest_b.points": 8}, games=16_000, **QUICK)


def test_a_card_of_too_many_points_gets_a_price_that_holds_on_fresh_seeds(overpriced):
    row = trial_of(overpriced)
    assert (row["verdict"], row["points"]) == ("strong", 8)
    assert row["fair_points"] == offered(overpriced, "crest_b")[0] < 4
    again = evobalance.compare("default", overpriced.files["rules.toml"], games=16_000, seed=9, **QUICK)
    assert abs(again.tables["cards"].set_index("card").draw_effect["crest_b"]) < 1


def test_the_first_screen_has_the_verdict_the_price_and_the_use(overpriced):
    points, found = trial_of(overpriced)["fair_points"], said(report_of(overpriced))
    assert headline(overpriced).startswith("Crest <b> is too strong, and would")
    assert f"be fair with {points} point" in found["Price"]
    assert found["Use"].startswith("The bots play Crest <b> from ")
    page = sound_page(report_of(overpriced))
    assert "Crest <b>" in page
    assert "above average" not in page  # the word for a trait


@pytest.mark.slow
def test_where_no_number_of_points_will_do_it_changes_the_card():
    result = evobalance.try_card(text=JACKPOT, games=8000, **QUICK)
    row = trial_of(result)
    assert row["verdict"] == "strong"
    assert result.tables["trial"].fair_points.isna().all()
    assert offered(result) == (row["offer_points"], row["offer_text"])
    assert row["offer_text"] != JACKPOT
    assert abs(row["offer_draw_effect"]) < 1


def test_an_ability_that_is_never_used_gets_no_verdict_and_no_price():
    result = evobalance.try_card(
        text="When this animal dies, if you have at least 60 animals, draw a card.", games=2000, **QUICK
    )
    assert tuple(trial_of(result)[["verdict", "reason"]]) == ("unclear", UNUSED)
    assert result.tables["trial"].fair_points.isna().all()
    assert "never use its ability" in said(report_of(result))["No verdict"]
    assert offered(result)[0] == 1


def test_the_second_half_of_the_practice_goes_on_where_the_first_stopped(monkeypatch):
    halves = []

    def run_training(runner, label, firsts, schedules, cached):
        outcomes = [practice.Outcome([one.matrix], one.critic * (1 + n / 100)) for n, one in enumerate(firsts, 1)]
        halves.append((schedules[0], firsts, outcomes))
        return outcomes

    monkeypatch.setattr(practice, "run_training", run_training)
    evobalance.try_card(text=BLANK, games=200, tune_games=9600, progress=False, no_report=True)
    (first, _, paused), (second, resumed, _) = halves
    assert first.steps * first.step_games == second.steps * second.step_games == 4800
    assert first.own_rate[0] / 2 == first.own_rate[1] == second.own_rate[0] > second.own_rate[1] == 0
    assert all((old.critic == new.critic).all() for old, new in zip(paused, resumed, strict=True))


@pytest.mark.parametrize(
    ("halfway", "final", "is_doubted"),
    [(-1.5, 0.0, True), (-0.5, 0.0, False), (7.0, 8.5, False), (4.0, 8.5, True)],
)
def test_a_card_whose_effect_the_second_half_still_moved_is_not_learnt(halfway, final, is_doubted):
    card = {"draw_effect": final, "draw_effect_low": final - 0.3, "draw_effect_high": final + 0.3}
    assert is_unlearnt(card, (halfway, 0.2), tolerance=1) == is_doubted


@pytest.mark.slow
def test_a_rules_file_has_each_new_or_changed_card_tried(tmp_path):
    design = rules_file(
        tmp_path, "mine.toml", f'[deck]\nplain = 4\n[traits]\nplain.text = "{BLANK}"\nrunning.points = 3'
    )
    result = evobalance.try_card(design, games=800, **QUICK)
    assert set(result.tables["trial"]["card"]) == {"plain", "running"}


@pytest.mark.slow
def test_the_bots_learn_the_card_and_a_known_baseline_changes_nothing():
    options = {"text": "When this animal dies, draw 2 cards.", "games": 400, "tune_games": 384, "no_report": True}
    shares = []
    first = evobalance.try_card(**options, jobs=1, progress=lambda task, share, seconds: shares.append((task, share)))
    assert any(task.startswith("Tuning expert for new_card, second half") for task, _ in shares)
    assert not any("baseline" in task for task, _ in shares)
    assert shares[-1][1] > 0.9
    assert_same_tables(evobalance.try_card(**options, jobs=2, progress=False), first)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "Give a card to try"),
        (["When this animal dies, draw 2 cards."], "put --text before it"),
        (["--text", " "], "--text is empty"),
        (["--text", "When this animal dies, drwa 2 cards."], "When this animal dies, draw 2 cards."),
        (["--text", BLANK, "--copies", "0"], "--copies"),
        (["default", "--name", "x"], "go with --text"),
        (["default", "--set", "game.hand_size=5"], "evobalance compare"),
    ],
)
def test_a_mistake_is_answered_with_its_remedy(words, advice, tmp_path):
    done = invoke("try", *words, "--out", tmp_path / "result")
    assert done.exit_code == 2
    assert advice in done.stderr
    assert not (tmp_path / "result").exists()
