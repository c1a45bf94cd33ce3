"""The chance of red tokens, if the players take one each in turn for as long as they can eat.

A *queue* is seven counts in one number, a byte each: the tokens taken after no turn, after one, and so on to six.
Queues add up as numbers do, and a shift by one byte is one turn less.
"""

from evobalance.config.limits import MAX_BANK
from evobalance.sim.animals import left_of
from evobalance.sim.jit.kernel import inlined
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.strategies.heuristic.policy.state import PolicyState

_TURNS = 6  # after so many, the others are taken to have eaten their fill
_ONE_A_TURN = 0x06_05_04_03_02_01_00
_ALL_TURNS = (1 << 8 * (_TURNS + 1)) - 1


@inlined
def line_up(game: Game, policy: PolicyState) -> None:
    """Give each side its `place`, and a `queue` that makes up with `whole_queue` all that goes before its tokens.

    That is its own tokens, those of the players ahead, and one turn less of the players behind.
    """
    seat, ahead = game.first, 0
    if game.stage != DEVELOPMENT:
        seat = left_of(game, game.turn_player) if game.main_action_done else game.turn_player
    for place in range(game.player_count):
        side = policy.sides[seat]
        theirs = _ONE_A_TURN - (_ONE_A_TURN << 8 * min(side.appetite, _TURNS) & _ALL_TURNS)
        side.place, side.queue = place, _ONE_A_TURN + ahead - (ahead + theirs << 8)
        seat, ahead = left_of(game, seat), ahead + theirs
    policy.whole_queue = ahead << 8


@inlined
def food_chance(game: Game, policy: PolicyState, seat: int, tokens: int) -> float:
    return food_chance_after_loss(game, policy, seat, tokens, 0)


@inlined
def food_chance_after_loss(game: Game, policy: PolicyState, seat: int, tokens: int, lost: int) -> float:
    """That a player gets so many, once the bank has lost some. In feeding, one token short leaves a little hope."""
    tokens = max(tokens, 0)
    turns = min(tokens, _TURNS)
    needed = (policy.sides[seat].queue + policy.whole_queue >> 8 * turns & 0xFF) + tokens - turns + lost * (tokens > 0)
    if game.stage == DEVELOPMENT:
        if game.rules.food_before_development:
            return 1.0 * (game.bank >= needed)
        return policy.food_odds[min(max(needed - game.added_food, 0), MAX_BANK + 1)]
    return (10 * (game.bank >= needed) + 3 * ((game.bank + 1 == needed) & (game.bank >= lost + tokens))) * 0.1
