"""How each animal should fare in this round: whether it is fed, and whether it is eaten.

The chances are first opinions, which the rows correct. They serve for an animal as it is, and as a card would leave it.
A *queue* is seven counts in one number, a byte each: the red tokens taken after no turn, after one, and so on to six.
"""

from evobalance.sim.animals import left_of, living
from evobalance.sim.jit.kernel import inlined
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.strategies.network.inputs import DIETS, PERILS, SLACKS
from evobalance.strategies.network.state import Bot, Seen, Side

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
    bot.first_diet = DIETS * is_rolled
    for seat in range(game.player_count):
        side = bot.sides[seat]
        side.queue += ahead << 8
        side.slack, side.loss, others = slack_of(bot, side, side.wanted), 0.0, cards - side.playable
        side.first_peril = 9 * PERILS * ((others > 0) + (others > 5))


@inlined
def slack_of(bot: Bot, side: Side, tokens: int) -> int:
    """What the bank would hold once the side had taken so many, as a bucket."""
    turns = min(tokens, MOST_TURNS)
    return min(max(bot.bank - (side.queue >> 8 * turns & 0xFF) - tokens + turns, 0), SLACKS - 1)


@inlined
def diet_of(bot: Bot, side: Side, short: int, meal: int, prey: int, takes_red: bool, is_helped: bool) -> int:
    """`short` is the tokens that it lacks beyond its fat, and `meal` those of a kill."""
    tokens = short - meal * (prey == OPPOSING_PREY)
    from_bank = RED + slack_of(bot, side, max(tokens - (is_helped & (tokens > 1)), 0))
    without_bank = NO_FOOD - is_helped if prey == NO_PREY else OWN_PREY + 1 - prey
    return PREYS * (short > 0) if tokens <= 0 else from_bank if takes_red else without_bank


@inlined
def chance_of_food(bot: Bot, diet: int, slack: int, points: int) -> float:
    """A great animal is fed first, and a small one only if there is enough for its whole side."""
    first, last = bot.food_odds[bot.first_diet + diet], bot.food_odds[bot.first_diet + min(diet, RED + slack)]
    return last + (first - last) * bot.precedence[min(points, 8)]


@inlined
def chance_of_death(bot: Bot, side: Side, peril: int, cover: int, is_open: bool) -> float:
    return bot.death_odds[side.first_peril + PERILS * cover + peril] * is_open


@inlined
def peril_of(hunters: int, is_favourite: bool) -> int:
    return 2 * hunters - ((hunters > 0) & (not is_favourite))


@inlined
def expected_of(seen: Seen) -> float:
    """The points that should see the round out."""
    return seen.stake * seen.fed * (1 - seen.eaten)


@inlined
def tell_fates(game: Game, bot: Bot) -> None:
    for number in living(game):
        animal, seen = game.animals[number], bot.seen[number]
        side, bit = bot.sides[animal.owner], seen.bit
        diet = seen.diet = diet_of(bot, side, seen.short, animal.kill_food, seen.prey, seen.takes_red, seen.is_helped)
        hunters = (bot.hunted & bit != 0) + (bot.hunted_twice & bit != 0)
        peril = seen.peril = peril_of(hunters, bot.favourites & bit != 0)
        seen.fed = chance_of_food(bot, diet, side.slack, animal.points) * (not animal.poisoned)
        seen.eaten = chance_of_death(bot, side, peril, seen.cover, bot.open & bit != 0)
        side.loss += seen.stake - expected_of(seen)
