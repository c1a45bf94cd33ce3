"""A plug-in that goes wrong stops the run with a short message. It never turns into a default move."""

import bdb
import re

import pytest
from result_checks import invoke, simulate

from evobalance import InputError, WorkError, strategy

TABLE = "import numpy as np\nTABLE = np.zeros(3, np.int64)\n"


def failure(kind, source):
    with pytest.raises(kind) as caught:
        simulate(games=3, strategies=[source])
    assert len(str(caught.value).splitlines()) <= 3
    return str(caught.value)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return len(moves)", "but must return an index into `moves`, here from 0 to"),
        ("return -1", "it returned -1"),
        ('return hand_to("swarm") + 1', "but must return an index"),
        ("if view.round < 2:\n    return 0", "it returned None"),
        ('raise ValueError("no idea")', 'ValueError: no idea\n  bots.py, line 9: raise ValueError("no idea")'),
        ("return 1 // view.bank", "ZeroDivisionError"),
        ("return look_up(3)", "IndexError: index 3 is out of bounds for axis 0 with size 3\n  bots.py, line 6"),
        ("return moves[len(moves)].fat", "IndexError"),
        ("return moves[-1].animal.need", "'NoneType' object has no attribute 'need'"),
        ('return int(moves[0].action in ("pass", "fead"))', 'no action "fead" in this game. Did you mean "feed"?'),
        ('return int("runing" in view.hand[0].traits)', 'no trait "runing" in this game. Did you mean "running"?'),
    ],
)
@pytest.mark.slow
def test_a_failure_in_play_is_told_alike_compiled_and_plain(bot, body, told):
    above = TABLE + "@helper\ndef look_up(index):\n    return TABLE[index]"
    compiled, plain = (failure(WorkError, bot(body, above=above, compiled=mode)) for mode in (True, False))
    assert re.match(r'The plug-in "mine" failed in game 0, move \d+: ', compiled)
    assert told in compiled
    assert compiled == plain


@pytest.mark.parametrize(
    ("body", "compiled", "plain"),
    [
        ("return 0.7", "it returns a float", "it returned 0.7"),
        ("return 1.0", "it returns a float", "it returned 1.0"),
        ("return True if view.bank else 0", "it returns True or False", "it returned True"),
        ("pass", "it returns None", "it returned None"),
        ("return moves[0]", "it returns a value of the type `move`", "it returned the move `animal from"),
        ("return view.bnak", *['view has no "bnak". Did you mean "bank"?\n  bots.py, line 5: return view.bnak'] * 2),
        ("view.bank = 3\nreturn 0", *["a strategy cannot change view.bank"] * 2),
        ("moves[0] = moves[1]\nreturn 0", "cannot do setitem", "does not support item assignment"),
        ('return int(view.hand[0] == "swimming")', "cannot do eq(card", "cannot be compared with 'swimming'"),
        ('return hand_to("expret")', *['no built-in strategy "expret". Did you mean "expert"?'] * 2),
        ("return unheard_of", *["name 'unheard_of' is not defined"] * 2),
    ],
)
def test_what_the_compiler_can_see_is_refused_before_any_game(bot, body, compiled, plain):
    message = failure(InputError, bot(body))
    assert message.startswith('The plug-in "mine" cannot be compiled: ')
    assert compiled in message
    assert plain in failure(WorkError, bot(body, compiled=False))


@pytest.mark.parametrize(
    ("above", "body", "told"),
    [
        ("import numba\n@numba.njit\ndef f(): return TABLE[9]", "return f()", "f would be compiled without checks"),
        (
            "import numba\n@numba.njit\ndef f(): return TABLE[9]\n@helper\ndef g(): return f()",
            "return g()",
            "f would be compiled without checks",
        ),
        (
            "from numba.extending import register_jitable\n@register_jitable\ndef f(): return TABLE[9]",
            "return f()",
            "f would be compiled without checks",
        ),
        ("@helper\ndef use(f): return f(9)", "return use(lambda i: TABLE[i])", "compiled without checks"),
        ("def f(): return 0", "return f()", "it calls f, which is plain Python. Put evobalance's @helper above"),
        ("@helper\ndef f(n):\n    if n: return f(n + 1)\n    return 0", "return f(1)", "a function calls itself"),
        ("import random", "return random.randrange(2)", "random numbers that the seed does not fix"),
        ("", "return np.random.randint(2)", "random numbers that the seed does not fix"),
        ("", 'return int(str(moves[0].action) == "pass")', "no text for this action"),
        ("", "return sum(a.fat for a in view.animals)", "needs square brackets"),
        ("VALUES = {1: 0}", "return VALUES[1]", "@strategy(compiled=False) runs all of it"),
    ],
)
def test_what_numba_would_get_wrong_or_explain_badly_is_refused_in_plain_words(bot, above, body, told):
    assert told in failure(InputError, bot(body, above=TABLE + above))


def test_the_game_and_the_move_are_the_right_ones():
    calls = []

    @strategy(compiled=False)
    def tiring(view, moves, rng):
        calls.append(view.round == 1 and not view.animals)
        if sum(calls) == 3 and len(view.animals) == 5:
            return -1
        return 0  # an animal

    assert "failed in game 2, move 6: " in failure(WorkError, tiring)


@pytest.mark.parametrize(
    ("text", "name", "told"),
    [
        (
            "import not_there",
            ":f",
            "bots.py:f cannot be imported: ModuleNotFoundError.*\n  bots.py, line 2: import not",
        ),
        ("def f(:", ":f", "cannot be imported: SyntaxError: .*\n  bots.py, line 2"),
        ("import evobalance as e; e.simulate(strategies=__file__ + ':f')", ":f", "under `if __name__ =="),
        ("raise SystemExit(0)", ":f", "cannot be imported: SystemExit"),
        ("def f(view, moves, rng): return 0", ":f", "put @strategy above f"),
        ("@strategy\ndef f(view): return 0", ":f", r"f must take three arguments: \(view, moves, rng\)"),
        ("@strategy\ndef first(v, m, r): return 0", ":frist", 'no strategy "frist". Did you mean "first"?'),
        ("@strategy\ndef first(v, m, r): return 0", "", "name the function too, as in bots.py:first"),
        ("@strategy\nclass f: pass", ":f", "@strategy goes directly above a `def`"),
        ("@strategy(name='')\ndef f(v, m, r): return 0", ":f", "name is text of 1 to 60 letters"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_named(tmp_path, text, name, told):
    (tmp_path / "bots.py").write_text(f"from evobalance import strategy\n{text}\n")
    assert re.search(told, failure(InputError, f"{tmp_path / 'bots.py'}{name}"))


def test_a_missing_file_and_an_unmarked_function_are_refused(tmp_path):
    assert "absent.py: there is no such file" in failure(InputError, f"{tmp_path / 'absent.py'}:f")
    assert "marked @evobalance.strategy" in failure(InputError, lambda view, moves, rng: 0)


@pytest.mark.parametrize(("body", "status"), [("return -1", 1), ("return 0.5", 2)])
def test_the_command_ends_with_the_message_alone(bot, tmp_path, body, status):
    ending = invoke("run", "--strategy", bot(body), "--games", 5, "--out", tmp_path / "out")
    assert (ending.exit_code, ending.stdout) == (status, "")
    assert 'Error: The plug-in "mine"' in ending.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("leaving", [KeyboardInterrupt, bdb.BdbQuit])
def test_ctrl_c_and_quitting_the_debugger_interrupt_the_run(leaving):
    @strategy(compiled=False)
    def interrupted(view, moves, rng):
        raise leaving

    with pytest.raises(KeyboardInterrupt):
        simulate(games=3, strategies=[interrupted])
