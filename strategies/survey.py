"""What a bot works out about the table before it judges a move. It reads nothing that rule 2.3 hides."""

from evobalance.config.limits import MAX_BANK
from evobalance.sim.animals import has_room, is_fed, is_ready, left_of, room_in, takes_red
from evobalance.sim.feeding import may_sleep
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.shelter import guard_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import DEVELOPMENT, KILLS, POISONS, SHEDS
from evobalance.strategies.mind import Mind

_MOUTHS_TO_COME = 2  # tokens that a player who is still developing is taken to want, at least

# A queue is seven counts of tokens, a byte each: those taken from the bank after none, one, ... six turns.
_TURNS = 6
_ONE_A_TURN = 0x06_05_04_03_02_01_00
_QUEUE = (1 << 8 * (_TURNS + 1)) - 1


@kernel
def clamp(value: int, limit: int) -> int:
    return min(max(value, -limit), limit)


@kernel
def lesser(one: float, other: float) -> float:
    """`min` would test for NaN."""
    return one if one < other else other


@kernel
def greater(one: float, other: float) -> float:
    return one if one > other else other


@inlined
def survey(game: Game, mind: Mind) -> None:
    mind.decision += 1
    mind.weighing += 1
    mind.me = game.to_move
    deal = game.living_count + game.player_count * game.rules.extra_draw
    mind.rounds_left = min(game.deck_size - game.drawn, 5 * deal) / deal
    mind.next_is_last = (not game.last_round) * lesser(greater(2.5 - 2 * mind.rounds_left, 0.0), 1.0)
    _survey_animals(game, mind)
    _survey_players(game, mind)


@inlined
def _survey_animals(game: Game, mind: Mind) -> None:
    for side in head(mind.sides, game.player_count):
        side.wanted = side.appetite = side.unfed_points = side.keys = 0
    hunters = opposing_hunters = 0
    for place in range(game.living_count):
        animal = game.animals[game.living[place]]
        side, hunts, guard = mind.sides[animal.owner], may_hunt(animal), guard_of(game, animal)
        meal = (animal.powers & POISONS == 0) * (1 if animal.powers & SHEDS else animal.points + 1)
        eats_red = takes_red(game, animal) & (not animal.asleep)
        wanted, room = max(shortfall(game, animal) - animal.kill_food * hunts, 0), room_in(animal)
        unfed_points = animal.points * (not is_fed(animal))
        opposing_hunters += hunts & (animal.owner != game.to_move)
        side.keys |= animal.counts_as
        side.wanted += eats_red * wanted
        side.appetite += eats_red * room
        side.unfed_points += unfed_points
        mind.guards[place], mind.meals[place], mind.hunters[hunters] = guard, meal, animal.id
        hunters += hunts
    mind.hunter_count, mind.rivals.hunters = hunters, opposing_hunters


@inlined
def _survey_players(game: Game, mind: Mind) -> None:
    """In the order in which they will come to the bank."""
    is_development, seat, me = game.phase == DEVELOPMENT, game.first, mind.me
    if not is_development:
        seat = left_of(game, game.turn_player) if game.main_action_done else game.turn_player
    per_animal = int(4 * mind.rounds_left) * (not game.last_round)
    queue = keys = wanted = unfed_points = playable = most_playable = playing = powers = 0
    best = -1 << 32
    for place in range(game.player_count):
        player, side, is_rival = game.players[seat], mind.sides[seat], seat != me
        cards, wants = (
            player.hand_size * (is_development & (not player.passed)),
            _less_blue(side.wanted, player.blue_links),
        )
        appetite = max(_less_blue(side.appetite, player.blue_links), _MOUTHS_TO_COME * (cards > 0))
        standing = 8 * (player.score + (cards if game.last_round else player.hand_size))
        standing += player.animal_count * per_animal - 4 * side.unfed_points * (not is_development)
        ahead, queue = queue, queue + (_ONE_A_TURN - (_ONE_A_TURN << 8 * min(appetite, _TURNS) & _QUEUE))
        side.queue = _ONE_A_TURN + ahead - (queue << 8)
        side.place, side.playable, side.wanted, side.appetite, side.standing = place, cards, wants, appetite, standing

        keys |= side.keys * (is_rival & ((cards > 0) | (not game.last_round)))
        powers |= player.powers * is_rival
        wanted, unfed_points, playable = wanted + wants, unfed_points + side.unfed_points, playable + cards
        most_playable, playing = max(most_playable, cards * is_rival), playing + (cards > 0)
        # A tie goes to the first on my left, so that no seat is the leader more often.
        best = max(best, (standing << 6 | (me - seat & 7) << 3 | seat) if is_rival else best)
        seat = left_of(game, seat)

    rivals, mine = mind.rivals, mind.sides[me]
    mind.whole_queue, mind.leader = queue << 8, best & 7
    rivals.keys, rivals.powers, rivals.most_playable = keys, powers, most_playable
    rivals.wanted, rivals.unfed_points = wanted - mine.wanted, unfed_points - mine.unfed_points
    rivals.playable, rivals.playing = playable - mine.playable, playing - (mine.playable > 0)


@kernel
def _less_blue(tokens: int, links: int) -> int:
    """Each blue link spares a red token, but it takes one to set them off."""
    return max(tokens - links, min(tokens, 1))


@kernel
def lead_of(mind: Mind, seat: int) -> int:
    """Over me, in eighths of a point."""
    return clamp(mind.sides[seat].standing - mind.sides[mind.me].standing, 100)


@kernel
def may_hunt(animal: Animal) -> bool:
    return is_ready(animal, KILLS) & has_room(animal)


@kernel
def lack_of(animal: Animal) -> int:
    return 0 if animal.asleep else animal.need - animal.food


@kernel
def shortfall(game: Game, animal: Animal) -> int:
    """Tokens that it lacks after burning its fat; none if it can sleep."""
    return 0 if may_sleep(game, animal) else lack_of(animal) - animal.fat


@inlined
def food_chance(game: Game, mind: Mind, seat: int, tokens: int) -> float:
    """The chance that a player gets so many red tokens, if all take one in turn for as long as they can eat."""
    return food_chance_after_loss(game, mind, seat, tokens, 0)


@inlined
def food_chance_after_loss(game: Game, mind: Mind, seat: int, tokens: int, lost: int) -> float:
    """The two queues add up to the player's own tokens, those of the players ahead, and one turn less of the rest."""
    tokens = max(tokens, 0)
    turns = min(tokens, _TURNS)
    needed = (mind.sides[seat].queue + mind.whole_queue >> 8 * turns & 0xFF) + tokens - turns + lost * (tokens > 0)
    if game.phase == DEVELOPMENT:
        return mind.food_odds[min(max(needed - game.added_food, 0), MAX_BANK + 1)]
    return (10 * (game.bank >= needed) + 3 * ((game.bank + 1 == needed) & (game.bank >= lost + tokens))) * 0.1
