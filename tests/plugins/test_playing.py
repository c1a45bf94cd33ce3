"""Plug-ins as people use them: from a file, a script or a notebook, and through --resume."""

import json
import pickle
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import cloudpickle
import pytest
from numba.core import event
from planted_games import job_of, sums_of
from result_checks import invoke, simulate

import evobalance
from evobalance import InputError, hand_to, strategy
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.strategy import Strategy

EXAMPLES = Path(__file__).parents[2] / "examples"
RULES = load_rules("default")
ANY_MOVE = "return rng.randrange(len(moves))"


def outcome(source, **keywords):
    return simulate(**{"games": 12, "strategies": [source]} | keywords).games.drop(columns="strategy")


def loaded(source):
    return load_strategy(source, RULES, 4)


@pytest.mark.parametrize(
    ("source", "games"), [("cautious.toml", 200), ("bots.py:herder", 200), ("plain_bots.py:collector", 100)]
)
@pytest.mark.slow
def test_each_example_is_short_and_beats_random(source, games):
    assert len((EXAMPLES / source.split(":")[0]).read_text(encoding="utf-8").splitlines()) < 30
    table = simulate(games=games, strategies=[str(EXAMPLES / source), *["random"] * 3]).tables["strategies"]
    assert table["win_rate_low"][0] > 40


@pytest.mark.slow
def test_the_bot_and_the_file_in_the_docs_play(tmp_path):
    docs = (EXAMPLES.parent / "docs" / "plugins.md").read_text(encoding="utf-8")
    for language, file, name in (("python", "bots.py", ":wary"), ("toml", "mine.toml", "")):
        (tmp_path / file).write_text(docs.split(f"```{language}\n")[1].split("```")[0], encoding="utf-8")
        assert not outcome(f"{tmp_path / file}{name}").equals(outcome("generalist"))


def test_the_example_plays_the_same_games_compiled_and_plain():
    herder = runpy.run_path(str(EXAMPLES / "bots.py"))["herder"]
    assert outcome(herder).equals(outcome(strategy(compiled=False)(herder.__wrapped__)))


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.slow
def test_handing_every_decision_over_plays_as_the_built_in_does(bot, compiled):
    for name in ("random", "expert"):
        assert outcome(bot(f'return hand_to("{name}")', compiled=compiled)).equals(outcome(name))


def test_a_plug_in_that_hands_to_search_plays_in_the_small_blocks_of_search(bot):
    assert job_of(bots=[bot('return hand_to("search")')]).block_games == job_of(bots=["search"]).block_games < 100


@pytest.mark.slow
def test_games_depend_on_the_seed_and_not_on_the_threads(bot, monkeypatch):
    source = bot(ANY_MOVE)
    whole = outcome(source, jobs=1)
    monkeypatch.setattr("evobalance.store.job.BLOCK_GAMES", 2)
    assert outcome(source, jobs=3).equals(whole)
    assert not outcome(source, seed=1).equals(whole)


def test_the_random_numbers_are_even_and_new_at_each_call():
    drawn = []

    @strategy(compiled=False)
    def dice(view, moves, rng):
        drawn.extend((rng.randrange(6), rng.random()) for _ in range(3))
        return 0

    sums_of(job_of(bots=[dice]), games=15)
    faces, fractions = zip(*drawn, strict=True)
    assert len(set(fractions)) == len(drawn) > 5000
    assert sum(fractions) / len(drawn) == pytest.approx(0.5, abs=0.02)
    assert [faces.count(face) / len(drawn) for face in range(6)] == pytest.approx([1 / 6] * 6, abs=0.02)


@pytest.mark.slow
def test_a_new_plug_in_does_not_compile_the_engine_again(bot):
    outcome(bot("return 0"))
    with event.install_recorder("numba:compile") as recorder:
        outcome(bot("return 1"))
    assert {found.data["dispatcher"].py_func.__name__ for _, found in recorder.buffer} == {"mine", "entry"}


def test_plain_python_runs_on_the_main_thread():
    threads = set()

    @strategy(compiled=False)
    def noting(view, moves, rng):
        threads.add(threading.current_thread())
        return 0

    outcome(noting, jobs=4)
    assert threads == {threading.main_thread()}


@pytest.mark.slow
def test_a_notebook_s_function_follows_the_globals_of_each_run():
    cell = {}
    exec("import evobalance as e\nN = 0\n@e.helper\ndef n(): return N\n@e.strategy\ndef f(v, m, r): return n()", cell)
    before, first = loaded(cell["f"]), outcome(cell["f"])
    assert loaded(cell["f"]) == before
    cell["N"] = 1
    assert loaded(cell["f"]) != before
    assert not outcome(cell["f"]).equals(first)


def test_two_bots_from_one_factory_need_names_of_their_own():
    def always(index, name=None):
        return strategy(compiled=False, name=name)(lambda view, moves, rng: index)

    with pytest.raises(InputError, match="both called"):
        simulate(games=1, strategies=[always(0), always(1)])
    assert set(simulate(games=1, strategies=[always(0, "a"), always(1, "b")]).games["strategy"]) == {"a", "b"}


@pytest.mark.slow
def test_a_worker_needs_neither_the_file_nor_the_notebook(bot, tmp_path):
    source = bot(ANY_MOVE, compiled=False)
    expected, sent = outcome(source), pickle.dumps(loaded(source))
    (tmp_path / "bots.py").unlink()
    assert outcome(pickle.loads(sent)).equals(expected)
    assert pickle.loads(sent).code is pickle.loads(sent).code  # compiled once, not for each block
    function = strategy(compiled=False)(lambda view, moves, rng: rng.randrange(len(moves)))
    assert outcome(pickle.loads(cloudpickle.dumps(loaded(function)))).equals(expected)


@pytest.mark.slow
def test_a_result_holds_the_source_and_never_runs_it(bot, tmp_path):
    ran, out = tmp_path / "ran", tmp_path / "out"
    source = bot(ANY_MOVE, above=f"open({str(ran)!r}, 'w').close()", compiled=False)
    simulate(games=5, strategies=[source], out=out)
    ran.unlink()
    (stored,) = json.loads((out / "run.json").read_text(encoding="utf-8"))["strategies"]
    assert ANY_MOVE in stored["plugin"]["source"]
    assert evobalance.load(out).tables["strategies"]["strategy"][0] == "mine"
    assert invoke("report", out).exit_code == 0
    with pytest.raises(InputError, match="Name its file again"):
        make_decider(Strategy.from_json(stored), RULES, 4)
    assert not ran.exists()


def test_resuming_notices_an_edit_in_a_module_beside_the_file(bot, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    source = bot("return my_numbers.pick()", above="import my_numbers", compiled=False)

    def resume(games, number):
        (tmp_path / "my_numbers.py").write_text(f"N = {number}\ndef pick():\n    return N\n")
        try:
            return outcome(source, games=games, out=tmp_path / "out", resume=True)
        finally:
            del sys.modules["my_numbers"]

    resume(2, 0)
    assert len(resume(4, 0)) == 16
    with pytest.raises(InputError, match="strategy mine: its weights or its code have changed"):
        resume(6, 1)
    assert str(tmp_path) not in sys.path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_as_windows_saves_it_reads_the_same(bot, tmp_path, encoding):
    source = bot('"""Первый ход."""\nreturn 0')
    clean, path = loaded(source), tmp_path / "bots.py"
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert loaded(source) == clean
    assert clean.description == "Первый ход."


def test_hand_to_takes_a_name_as_it_is_typed():
    assert hand_to("Expert") == hand_to("expert") != hand_to("rival")


BUILT_IN_TO_ASK = ("expert", "Search")


@evobalance.helper
def late_choice(view):
    return evobalance.hand_to(BUILT_IN_TO_ASK[view.last_round])


def test_blocks_are_small_for_a_plug_in_that_can_hand_over_to_search_however_it_names_it():
    @evobalance.strategy
    def through_a_helper(view, moves, rng):
        return late_choice(view)

    @evobalance.strategy
    def in_so_many_words(view, moves, rng):
        return evobalance.hand_to("search")

    @evobalance.strategy
    def only_in_a_comment(view, moves, rng):
        return evobalance.hand_to("expert")  # "search" would be slow

    sizes = [job_of(bots=[bot]).block_games for bot in (through_a_helper, in_so_many_words, only_in_a_comment)]
    assert sizes == [job_of(bots=[bot]).block_games for bot in ("search", "search", "expert")]
    assert sizes[0] < sizes[2]


@pytest.mark.slow
def test_a_plug_in_is_compiled_again_only_when_it_changes(bot, tmp_path):
    def compiled(answer):
        source = bot("return pick(len(moves))", above=f"# {tmp_path}\n@helper\ndef pick(count):\n    return {answer}\n")
        with event.install_recorder("numba:compile") as recorder:
            games = outcome(source)
        return games.score.tolist(), bool(recorder.buffer)

    first, again, edited = compiled("0"), compiled("0"), compiled("count - 1")
    assert again == (first[0], False)
    assert edited[0] != first[0]


@pytest.mark.slow
def test_an_edited_bot_is_not_linked_to_its_cached_self(bot):
    """In a new process, the second gets the very symbols that the first had when it was compiled."""
    first, second = bot("return 0", file="a.py"), bot("return len(moves) - 1", file="b.py")
    program = f"import evobalance\nfor bot in {[first, second]!r}[:%d]:\n"
    program += "    print(evobalance.simulate(strategies=bot, games=12, progress=False).games.score.tolist())"
    _, both = (subprocess.check_output([sys.executable, "-c", program % count], text=True) for count in (1, 2))
    assert both.splitlines() == [str(outcome(source).score.tolist()) for source in (first, second)]
