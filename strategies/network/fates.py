"""How each animal should fare in this round: whether it is fed, and whether it is eaten.

The chances are first opinions, which the rows correct. They serve for an animal as it is, and as a card would leave it.
A *queue* is seven counts in one number, a byte each: the red tokens taken after no turn, after one, and so on to six.
"""

from evobalance.sim.animals import left_of, living
from evobalance.sim.jit.kernel import inlined
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.strategies.network.inputs import DIETS, PERILS, SLACKS
from evobalance.strategies.network.reach import up_to_two
from evobalance.strategies.network.state import COVERS, SIZES, Bot, Side

# The diets. From RED on they are the slack in the queue for the bank.
COVERED, PREYS, PREYS_TOO_LITTLE, OWN_PREY, HELPED, NO_FOOD, RED = range(7)
NO_PREY, ONLY_OWN_PREY, OPPOSING_PREY = range(3)
MOST_TURNS = 6  # after so many, the others are taken to have eaten their fill

_ONE_A_TURN = 0x06_05_04_03_02_01_00
_ALL_TURNS = (1 << 8 * (MOST_TURNS + 1)) - 1


@inlined
def line_up(game: Game, bot: Bot) -> None:
    """Before a side's tokens go those of the players ahead, and one turn less of the players behind."""
    is_development, seat, ahead, cards = game.stage == DEVELOPMENT, game.first, 0, 0
    is_rolled = not is_development or game.rules.food_before_development
    if not is_development:
        seat = left_of(game, game.turn_player) if game.main_action_done else game.turn_player
    for _ in range(game.player_count):
        player, side = game.players[seat], bot.sides[seat]
        playable = side.playable = min(player.hand_size, player.plays_left) * (is_development & (not player.passed))
        wanted, appetite = side.hunger & 0xFFFFF, side.hunger >> 20 & 0xFFFFF
        side.wanted = max(wanted - player.blue_links, int(wanted > 0))
        appetite = max(appetite - player.blue_links, int(appetite > 0), 2 * (playable > 0))
        theirs = _ONE_A_TURN - (_ONE_A_TURN << 8 * min(appetite, MOST_TURNS) & _ALL_TURNS)
        side.queue = _ONE_A_TURN + ahead - (ahead + theirs << 8)
        seat, ahead, cards = left_of(game, seat), ahead + theirs, cards + playable
    bot.bank = (game.bank if is_rolled else bot.mean_roll + game.added_food) + SLACKS // 2
    bot.first_diet = SLACKS * SIZES * DIETS * is_rolled
    for seat in range(game.player_count):
        side = bot.sides[seat]
        side.queue += ahead << 8
        side.slack, others = slack_of(bot, side, side.wanted), cards - side.playable
        side.first_diet = first_diet(bot, side.slack)
        side.first_peril = COVERS * (PERILS + 1) * ((others > 0) + (others > 5))


@inlined
def slack_of(bot: Bot, side: Side, tokens: int) -> int:
    """What the bank would hold once the side had taken so many, as a bucket."""
    turns = min(tokens, MOST_TURNS)
    return min(max(bot.bank - (side.queue >> 8 * turns & 0xFF) - tokens + turns, 0), SLACKS - 1)


@inlined
def prey_of(opposing: int, own: int) -> int:
    return max(OPPOSING_PREY * (opposing != 0), ONLY_OWN_PREY * (own != 0))


@inlined
def ration_of(short: int, meal: int, prey: int, takes_red: bool, is_helped: bool) -> int:
    """A diet, or RED and the tokens that it needs from the bank. `meal` is those of a kill."""
    tokens = short - meal * (prey == OPPOSING_PREY)
    from_bank = RED + tokens - (is_helped & (tokens > 1))
    without_bank = NO_FOOD - is_helped if prey == NO_PREY else OWN_PREY + 1 - prey
    return PREYS * (short > 0) if tokens <= 0 else from_bank if takes_red else without_bank


@inlined
def diet_of(bot: Bot, side: Side, ration: int) -> int:
    return min(ration, RED) + slack_of(bot, side, max(ration - RED, 0)) * (ration >= RED)


@inlined
def size_of(points: int, is_poisoned: bool) -> int:
    """A great animal is fed first, and a small one only if there is enough for its whole side."""
    return DIETS * (1 + (points > 2) + (points > 4) + (points > 6)) * (not is_poisoned)


@inlined
def first_diet(bot: Bot, slack: int) -> int:
    return bot.first_diet + SIZES * DIETS * slack


@inlined
def cover_of(game: Game, bot: Bot, traits: int) -> int:
    shelters, answers = traits & (game.rules.sheltering | bot.protecting), traits & game.rules.answering
    return (PERILS + 1) * (up_to_two(shelters) + 3 * up_to_two(answers))


@inlined
def peril_of(hunters: int, is_favourite: bool) -> int:
    return 2 * hunters - ((hunters > 0) & (not is_favourite))


@inlined
def chance_of_escape(bot: Bot, side: Side, peril: int, cover: int, is_open: bool) -> float:
    return bot.escape_odds[side.first_peril + cover + (peril + 1) * is_open]


@inlined
def tell_fates(game: Game, bot: Bot) -> None:
    hunted, twice, favourites, in_the_open = bot.hunted, bot.hunted_twice, bot.favourites, bot.open
    low = high = 0  # the sides' losses, in 16 bits each, since a store to a side would hold up the next animal
    for number in living(game):
        seen = bot.seen[number]
        side = bot.sides[seen.owner]
        bit, diet = seen.bit, diet_of(bot, side, seen.ration)
        peril = (hunted & bit != 0) + 2 * (twice & bit != 0) + (favourites & bit != 0)
        seen.diet, seen.peril, seen.fed = diet, peril, bot.food_odds[side.first_diet + seen.size + diet]
        seen.spared = bot.escape_odds[side.first_peril + seen.cover + peril + (in_the_open & bit != 0)]
        seen.expected = seen.stake * seen.fed * seen.spared
        loss = int(4 * (seen.stake - seen.expected) + 0.5) << 16 * (seen.owner & 3)
        low, high = low + loss * (seen.owner < 4), high + loss * (seen.owner >= 4)
    for seat in range(game.player_count):
        bot.sides[seat].loss = (low if seat < 4 else high) >> 16 * (seat & 3) & 0xFFFF
