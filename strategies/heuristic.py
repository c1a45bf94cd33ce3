"""The heuristic bot: it makes the move that is worth most by its weights."""

from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.moves import action_of, trait_of, with_card
from evobalance.sim.rng import mix
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT, PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.developing import judge_development
from evobalance.strategies.judging_feeding import judge_feeding_move
from evobalance.strategies.mind import Mind
from evobalance.strategies.noticing import notice_table
from evobalance.strategies.options import sift_feeding
from evobalance.strategies.survey import survey


@kernel
def choose_by_weights(game: Game, mind: Mind) -> int:
    return judged_move(game, mind, best_judged(game, mind)) if judge_all(game, mind) else mind.moves[0]


@inlined
def judge_all(game: Game, mind: Mind) -> bool:
    """Fill `mind.moves`, and their `worths` if there is a choice to make. Returns whether there is."""
    if game.phase != DEVELOPMENT:
        sift_feeding(game, mind)
        if mind.move_count == 1:
            return False
    survey(game, mind)
    table = notice_table(game, mind)
    if game.phase == DEVELOPMENT:
        judge_development(game, mind, table)
    else:
        for index in range(mind.move_count):
            mind.worths[index] = judge_feeding_move(game, mind, table, mind.moves[index])
    return True


@kernel
def best_judged(game: Game, mind: Mind) -> int:
    """An index into `mind.moves`."""
    best, most, is_tied = 0, mind.worths[0], False
    for index in range(1, mind.move_count):
        worth = mind.worths[index]
        is_tied = (worth == most) | (is_tied & (worth < most))
        best, most = (index, worth) if worth > most else (best, most)
    luckiest = -1
    for index in range(mind.move_count if is_tied else 0):
        luck = _luck_of(game, mind.moves[index]) if mind.worths[index] == most else -1
        best, luckiest = (index, luck) if luck > luckiest else (best, luckiest)
    return best


@inlined
def _luck_of(game: Game, choice: int) -> int:
    """Ties go by a hash, which draws no random number: barring one move then changes no other choice."""
    return mix(game.players[game.to_move].stream ^ game.moves_made, choice)


@kernel
def judged_move(game: Game, mind: Mind, index: int) -> int:
    """A trait is played from the card that I can best spare."""
    move = mind.moves[index]
    if action_of(move) not in (PLAY_TRAIT, PLAY_LINK):
        return move
    cheapest, luckiest, trait = 0, -1, trait_of(move)
    for card in kinds_in_hand(game.players[mind.me]):
        will_do = (game.rules.cards[card].printed >> trait & 1 != 0) & (mind.card_worths[card] <= mind.prices[trait])
        luck = _luck_of(game, card) * will_do - (not will_do)
        cheapest, luckiest = (int(card), luck) if luck > luckiest else (cheapest, luckiest)
    return move | with_card(cheapest)
