"""Cases written in a test, as the text that follows `[[case]]`."""

import tomllib
from pathlib import Path

from evobalance.cases.playing import play_case
from evobalance.cases.position import lay_out
from evobalance.cases.reading import RulesShelf, read_case
from evobalance.stories.recording import Recorder

ROOT = Path(__file__).parents[2]
EXPANSION = ROOT / "examples/expansion.toml"


def laid_out(table):
    case = read_case({"name": "a test", "steps": [], **table})
    return case, lay_out(case, RulesShelf(ROOT).rules_of(case))


def played(text):
    """The board after the steps, with uses counted, and the story."""
    case, board = laid_out(tomllib.loads(text))
    board.game.counting = True
    recorder = Recorder(board)
    play_case(case, board, recorder.note_move)
    return board, recorder.story()
