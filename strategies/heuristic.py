"""The heuristic bot: it makes the move that is worth most by its weights."""

from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.rng import mix
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.strategies.judging_cards import judge_card_move
from evobalance.strategies.judging_feeding import judge_feeding_move
from evobalance.strategies.mind import Mind
from evobalance.strategies.noticing import notice_table
from evobalance.strategies.survey import survey


@kernel
def judge(game: Game, mind: Mind, table: Lanes, first: int, end: int) -> None:
    """Write the worth of the legal moves from `first` up to `end`."""
    if game.phase == DEVELOPMENT:
        for index in range(first, end):
            mind.worths[index] = judge_card_move(game, mind, table, game.moves[index])
    else:
        for index in range(first, end):
            mind.worths[index] = judge_feeding_move(game, mind, table, game.moves[index])


@inlined
def judge_all(game: Game, mind: Mind) -> None:
    survey(game, mind)
    judge(game, mind, notice_table(game, mind), 0, game.move_count)


@kernel
def best_judged(game: Game, mind: Mind) -> int:
    """Ties go by a hash of the move, which draws no random number: barring one move then changes no other choice."""
    most = mind.worths[0]
    for index in range(1, game.move_count):
        most = mind.worths[index] if mind.worths[index] > most else most
    key = game.players[game.to_move].stream ^ game.moves_made
    best, luckiest = 0, -1
    for index in range(game.move_count):
        luck = mix(key, game.moves[index]) if mind.worths[index] == most else -1
        best, luckiest = (index, luck) if luck > luckiest else (best, luckiest)
    return best


@kernel
def choose_by_weights(game: Game, mind: Mind) -> int:
    judge_all(game, mind)
    return best_judged(game, mind)
