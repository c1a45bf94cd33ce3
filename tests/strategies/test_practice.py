"""A network's practice, and how what it learns is kept."""

import io
import pickle
from dataclasses import replace

import numpy as np
import pytest
from planted_games import job_of, rules_with, tables_of
from result_checks import invoke

import evobalance
from evobalance.api.experiment import run_experiment
from evobalance.experiments.practice import Lesson, lesson_in, practised
from evobalance.store.saved import Setup, open_saved
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.network import base
from evobalance.strategies.network.practised import weights_of
from evobalance.strategies.network.weights import save_weights
from evobalance.strategies.rows import unpacked
from evobalance.strategies.training.course import novelty

RULES = rules_with({"urn": 4}, {"urn": {"text": "When this animal starves, score 10 points."}})
EXPERT = load_strategy("expert", RULES, 4)


def practise(bot=EXPERT, rules=RULES, lesson=None, games=192, seeds=(1,)):
    found, lesson = [], lesson_in(rules, 4) if lesson is None else lesson
    run_experiment(
        Setup("tune", {"rules": rules}, (4,), (bot,)),
        lambda runner: found.extend(practised(runner, "it", bot, (rules, 4), lesson, games, seeds)),
        {"progress": False, "jobs": 1},
        default_games=games,
        flags={},
    )
    return found


def rows(bot, rules=RULES):
    return np.array(make_decider(bot, rules, 4).own.rows)


@pytest.fixture(scope="module")
def pupil():
    return practise()[0]


@pytest.fixture
def ship_other_weights(monkeypatch):
    def ship():
        file = io.BytesIO()
        save_weights(file, [matrix * 0.5 for matrix in weights_of(EXPERT.base)])
        other = base.Base.of(file.getvalue())
        monkeypatch.setattr(base, "shipped", lambda name: other)
        weights_of.cache_clear()

    return ship


def test_a_new_trait_moves_its_own_rows_and_no_others(pupil):
    assert {tuple(name.split(".")[:2]) for name in pupil.network} == {("traits", "urn")}
    assert (rows(pupil) != rows(EXPERT)).any(axis=1).sum() == len(pupil.network)
    assert np.array_equal(rows(pupil, rules_with({})), rows(EXPERT, rules_with({})))


def test_its_rows_follow_the_trait_s_name_to_another_deck(pupil):
    other = rules_with({"amber": 4, "urn": 2}, {"amber": {"points": 2}, "urn": {"text": "This animal counts as fed."}})
    here, there = (rows(pupil, rules) - rows(EXPERT, rules) for rules in (RULES, other))
    assert there[there.any(axis=1)] == pytest.approx(here[here.any(axis=1)], abs=1e-5)


def test_each_seed_learns_by_itself_and_practice_goes_on_from_what_was_learnt(pupil):
    other, same = practise(seeds=(2, 1))
    assert same == pupil != other
    [further] = practise(pupil, games=96, seeds=(3,))
    assert 0 < np.linalg.norm(rows(further) - rows(pupil)) < np.linalg.norm(rows(further) - rows(EXPERT))


def test_a_trait_takes_smaller_steps_the_more_it_is_like_a_trained_one():
    texts = {"den": "If this animal is fed, it cannot be attacked.", "nest": "When this card is played, draw 1 card."}
    cards = {name: {"text": text} for name, text in texts.items()}
    rules = rules_with(dict.fromkeys(texts, 4), cards, **{"traits.running.points": 3})
    names = ("den", "running", "nest")
    assert novelty(rules, names) == pytest.approx({"den": 0.3, "running": 0.67, "nest": 1.0})
    [bot] = practise(rules=rules, games=48)
    steps = [np.abs(unpacked(bot.network[f"traits.{name}.played.0"], 1)).max() for name in names]
    assert steps[0] < 0.4 * steps[2] and steps[0] < steps[1]


def test_house_rules_move_a_few_shared_rows_and_known_rules_nothing():
    rules = rules_with({}, **{"game.hand_limit": 4})
    [bot] = practise(rules=rules, games=288)
    assert 0 < len(bot.network) < 0.2 * rows(EXPERT).any(axis=1).sum()
    assert not any(name.startswith("traits.") for name in bot.network)
    assert practise(rules=rules_with({"swimming": 12}), seeds=(1, 2)) == [EXPERT] * 2
    assert practise(lesson=Lesson(("absent",), False)) == [EXPERT]


def test_a_tuned_file_plays_the_same_after_other_weights_have_shipped(pupil, ship_other_weights, tmp_path):
    (tmp_path / "bot.toml").write_text(strategy_text(pupil), encoding="utf-8")
    before = rows(pupil)
    ship_other_weights()
    bot = load_strategy(tmp_path / "bot.toml", RULES, 4)
    assert bot == pupil
    for _ in ("here", "on a worker"):
        weights_of.cache_clear()
        assert np.array_equal(rows(bot), before)
        bot = pickle.loads(pickle.dumps(bot))


def test_the_weights_that_ship_do_not_travel_to_a_worker(pupil):
    assert len(pickle.dumps(pupil)) < 20_000
    assert pickle.loads(pickle.dumps(pupil)).base.content == EXPERT.base.content


def test_a_result_holds_the_weights_once_and_is_replayed_with_them(pupil, ship_other_weights, tmp_path):
    bots = [EXPERT, replace(pupil, name="pupil")]
    evobalance.simulate(strategies=bots, games=40, out=tmp_path, no_report=True, progress=False, jobs=1)
    [file] = (tmp_path / "weights").iterdir()
    assert (tmp_path / "run.json").stat().st_size < 30_000
    assert open_saved(tmp_path).setup.strategies == tuple(bots)
    ship_other_weights()
    assert invoke("replay", tmp_path, 33).exit_code == 0
    file.write_bytes(b"")
    weights_of.cache_clear()
    answer = invoke("replay", tmp_path, 33)
    assert answer.exit_code == 2 and f"{file.name}: a bot's weights are missing or damaged" in answer.stderr


def test_a_row_of_an_input_that_this_version_lacks_is_refused(pupil):
    with pytest.raises(evobalance.InputError, match=r"weighs moon\.0\.1, which this version does not know"):
        rows(replace(pupil, network={"moon.0.1": next(iter(pupil.network.values()))}))


@pytest.mark.slow
def test_practice_beats_the_bot_that_had_none():
    rules = rules_with({"giant": 12}, {"giant": {"points": 9, "extra_food": 3, "forages": 2}})
    [bot] = practise(rules=rules, games=9600)
    job = job_of(rules, bots=[replace(bot, name="pupil"), *["expert"] * 3], seed=5)
    assert tables_of(job, 12_000)["strategies"].win_rate_low["pupil"] > 25
