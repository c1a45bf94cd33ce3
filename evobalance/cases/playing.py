"""Plays a case, step by step."""

from collections.abc import Callable

from evobalance.cases.expectations import listed, unmet
from evobalance.cases.reading import Case
from evobalance.cases.values import at
from evobalance.config.names import printable
from evobalance.errors import InputError
from evobalance.stories.board import Board


def play_case(case: Case, board: Board, after_move: Callable[[], None]) -> None:
    """Raises an InputError at the first step that fails."""
    since = ""
    for number, step in enumerate(case.steps, 1):
        if isinstance(step, str):
            with at(f'step {number}, "{printable(step)}"'):
                _make(board, step)
            after_move()
            since = f', after "{printable(step)}"'
        else:
            with at(f"step {number}{since}"):
                if problems := unmet(board, step):
                    raise InputError("\n".join(problems))


def _make(board: Board, typed: str) -> None:
    game = board.game
    if board.phase == "over":
        raise InputError("illegal move: the game is over. An empty deck makes a round the last.")
    move, legal = board.notation.read(typed, game.prey), board.by_reading()
    if move not in legal:
        raise InputError(
            f"illegal move. Player {game.to_move + 1} is to move in {board.phase}: {listed(board, list(legal))}."
        )
    board.make(legal[move])
    if game.dice_used > game.scripted_dice:
        raise InputError(f"the dice ran out: the case gives {game.scripted_dice}, and needs {game.dice_used} by now.")
