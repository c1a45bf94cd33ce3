"""The heuristic bot: it makes the move that is worth most by its weights."""

from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import CARD_AND_TRAIT, action_of, animal_of, card_of, trait_of
from evobalance.sim.rng import mix
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT, PLAY_ANIMAL, PLAY_TRAIT
from evobalance.strategies.judging_cards import judge_card, judge_new_animal, judge_stopping, judge_trait_move
from evobalance.strategies.judging_feeding import judge_feeding_move
from evobalance.strategies.mind import Mind
from evobalance.strategies.noticing import notice_table
from evobalance.strategies.survey import survey


@inlined
def judge_all(game: Game, mind: Mind) -> None:
    """Write the worth of every legal move."""
    survey(game, mind)
    table = notice_table(game, mind)
    if game.phase == DEVELOPMENT:
        _judge_development(game, mind, table)
    else:
        for index in range(game.move_count):
            mind.worths[index] = judge_feeding_move(game, mind, table, game.moves[index])


@kernel
def _judge_development(game: Game, mind: Mind, table: Lanes) -> None:
    """Moves come card by card: the animal, then a run for each trait. Cards that share a trait share its run."""
    last = game.move_count - 1
    mind.worths[last] = judge_stopping(game, mind, table)
    newcomer = judge_new_animal(game, mind, table)
    card_worth = 0.0
    index = judged = 0
    while index < last:
        move = game.moves[index]
        trait, run = trait_of(move), move & CARD_AND_TRAIT
        if action_of(move) == PLAY_ANIMAL:
            card_worth = judge_card(game, mind, table, card_of(move))
            mind.worths[index] = newcomer - card_worth
            index += 1
        elif judged >> trait & 1:
            back = index - mind.first_move_of[trait]
            while index < last and game.moves[index] & CARD_AND_TRAIT == run:
                mind.worths[index] = mind.gains[index - back] - card_worth
                index += 1
        else:
            judged |= 1 << trait
            mind.first_move_of[trait] = index
            while index < last and game.moves[index] & CARD_AND_TRAIT == run:
                mind.gains[index] = _gain_of(game, mind, table, game.moves[index])
                mind.worths[index] = mind.gains[index] - card_worth
                index += 1


@inlined
def _gain_of(game: Game, mind: Mind, table: Lanes, move: int) -> float:
    """A trait does the same for twins, and the oldest of them comes first."""
    outlook = mind.outlooks[animal_of(move)]
    if action_of(move) == PLAY_TRAIT and outlook.twin != animal_of(move):
        return mind.outlooks[outlook.twin].gain
    outlook.gain = judge_trait_move(game, mind, table, move)
    return outlook.gain


@kernel
def best_judged(game: Game, mind: Mind) -> int:
    """Ties go by a hash of the move, which draws no random number: barring one move then changes no other choice."""
    best, most, is_tied = 0, mind.worths[0], False
    for index in range(1, game.move_count):
        worth = mind.worths[index]
        is_tied = (worth == most) | (is_tied & (worth < most))
        best, most = (index, worth) if worth > most else (best, most)
    key = game.players[game.to_move].stream ^ game.moves_made
    luckiest = -1
    for index in range(game.move_count if is_tied else 0):
        luck = mix(key, game.moves[index]) if mind.worths[index] == most else -1
        best, luckiest = (index, luck) if luck > luckiest else (best, luckiest)
    return best


@kernel
def choose_by_weights(game: Game, mind: Mind) -> int:
    judge_all(game, mind)
    return best_judged(game, mind)
