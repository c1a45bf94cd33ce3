"""The agenda: a stack of what is left to do before play goes on.

A rule that something may interrupt puts its remainder there. So an ability can resolve, or a player be asked, between
any two steps of an attack, a chain of links or the end of a round.
"""

from evobalance.sim.jit.kernel import inlined
from evobalance.sim.state import Game, Task


@inlined
def add_task(game: Game, kind: int) -> Task:
    """It is done before those that are there already. Its other fields are the caller's to fill."""
    task = game.tasks[game.task_count]
    task.kind = kind
    game.task_count += 1
    return task


@inlined
def next_task(game: Game) -> Task:
    return game.tasks[game.task_count - 1]


@inlined
def drop_task(game: Game) -> None:
    """The next task added takes its record, so read that first."""
    game.task_count -= 1


@inlined
def ask_player(game: Game, seat: int, phase: int) -> None:
    """The agenda waits for a move."""
    game.to_move, game.phase = seat, phase


@inlined
def give_move(game: Game, seat: int) -> None:
    game.to_move = game.mover = seat


@inlined
def enter(game: Game, phase: int) -> None:
    game.phase = game.stage = phase
