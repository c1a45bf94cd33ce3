"""What a bot works out about the table before it judges a move. It reads nothing that rule 2.3 hides."""

from evobalance.sim.animals import has_room, is_fed, is_ready, left_of, room_in, takes_red
from evobalance.sim.feeding import may_sleep
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.shelter import guard_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import DEVELOPMENT, KILLS, POISONS, SHEDS
from evobalance.strategies.heuristic.features.bank import line_up
from evobalance.strategies.heuristic.policy.layout import PAGE_ROWS
from evobalance.strategies.heuristic.policy.state import PolicyState

_MOUTHS_TO_COME = 2  # tokens that a player who is still developing is taken to want, at least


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


@kernel
def within(value: float, limit: float) -> float:
    return lesser(greater(value, -limit), limit)


@inlined
def survey(game: Game, policy: PolicyState) -> None:
    policy.decision += 1
    policy.weighing += 1
    policy.me, policy.page = game.to_move, PAGE_ROWS * game.last_round
    deal = game.living_count + game.player_count * game.rules.extra_draw
    deals = min(game.deck_size - game.drawn, 5 * deal) / deal
    # A deck that lasts for n more rounds holds about n - 1/2 deals.
    policy.rounds_left = lesser(deals, greater(game.rules.rounds - game.round - 0.5, 0.0))
    policy.next_is_last = (not game.last_round) * lesser(greater(2.5 - 2 * policy.rounds_left, 0.0), 1.0)
    _survey_animals(game, policy)
    _survey_players(game, policy)
    _survey_opponents(game, policy)
    line_up(game, policy)


@inlined
def _survey_animals(game: Game, policy: PolicyState) -> None:
    for side in head(policy.sides, game.player_count):
        side.wanted = side.appetite = side.unfed_points = side.counts_as = 0
    hunters = opposing_hunters = 0
    for place in range(game.living_count):
        animal = game.animals[game.living[place]]
        side, hunts, guard = policy.sides[animal.owner], may_hunt(animal), guard_of(game, animal)
        meal = (animal.powers & POISONS == 0) * (1 if animal.powers & SHEDS else animal.points + 1)
        eats_red = takes_red(game, animal) & (not animal.asleep)
        wanted, room = max(shortfall(game, animal) - animal.kill_food * hunts, 0), room_in(animal)
        unfed_points = animal.points * (not is_fed(animal))
        opposing_hunters += hunts & (animal.owner != game.to_move)
        side.counts_as |= animal.counts_as
        side.wanted += eats_red * wanted
        side.appetite += eats_red * room
        side.unfed_points += unfed_points
        policy.guards[place], policy.meals[place], policy.hunters[hunters] = guard, meal, animal.id
        hunters += hunts
    policy.hunter_count, policy.opponents.hunters = hunters, opposing_hunters


@inlined
def _survey_players(game: Game, policy: PolicyState) -> None:
    is_development, per_animal = game.stage == DEVELOPMENT, int(4 * policy.rounds_left) * (not game.last_round)
    for seat in range(game.player_count):
        player, side = game.players[seat], policy.sides[seat]
        playable = player.hand_size * (is_development & (not player.passed))
        points = player.score + (playable if game.last_round else player.hand_size)
        side.standing = 8 * points + player.animal_count * per_animal - 4 * side.unfed_points * (not is_development)
        side.wanted = _less_blue(side.wanted, player.blue_links)
        side.appetite = max(_less_blue(side.appetite, player.blue_links), _MOUTHS_TO_COME * (playable > 0))
        side.playable = playable


@inlined
def _survey_opponents(game: Game, policy: PolicyState) -> None:
    """From my left, so that no seat is the leader more often in a tie."""
    counts_as = powers = wanted = unfed_points = playable = most_playable = playing = 0
    seat = leader = left_of(game, policy.me)
    for _ in range(1, game.player_count):
        side = policy.sides[seat]
        counts_as |= side.counts_as * ((side.playable > 0) | (not game.last_round))
        powers |= game.players[seat].powers
        wanted += side.wanted
        unfed_points += side.unfed_points
        playable += side.playable
        playing += side.playable > 0
        most_playable = max(most_playable, side.playable)
        leader = seat if side.standing > policy.sides[leader].standing else leader
        seat = left_of(game, seat)
    opponents, policy.leader = policy.opponents, leader
    opponents.counts_as, opponents.powers = counts_as, powers
    opponents.wanted, opponents.unfed_points = wanted, unfed_points
    opponents.playable, opponents.most_playable, opponents.playing = playable, most_playable, playing


@kernel
def _less_blue(tokens: int, links: int) -> int:
    """Each blue link spares a red token, but it takes one to set them off."""
    return max(tokens - links, min(tokens, 1))


@kernel
def lead_of(policy: PolicyState, seat: int) -> int:
    """Over me, in eighths of a point."""
    return clamp(policy.sides[seat].standing - policy.sides[policy.me].standing, 100)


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
