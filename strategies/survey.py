"""What a bot works out about the table before it judges a move. It reads nothing that rule 2.3 hides."""

from evobalance.config.limits import MAX_BANK, MAX_CARDS
from evobalance.sim.animals import animals_of, is_fed, is_ready, left_of, links_of, room_in, takes_red
from evobalance.sim.feeding import forage_of, may_sleep
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.shelter import gets_past, guard_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    DEVELOPMENT,
    EVADES,
    FORAGES,
    KILLS,
    MIMICS,
    PASSES_BLUE,
    POISONS,
    RARE_SHELTERS,
    SAFE_ALWAYS,
    SAFE_WHEN_FED,
    SAFE_WHEN_UNFED,
    SHEDS,
)
from evobalance.strategies.mind import Mind, Outlook

_MOUTHS_TO_COME = 2  # tokens that a player who is still developing is taken to want, at least


@kernel
def clamp(value: float, low: float, high: float) -> float:
    value = value if value > low else low
    return value if value < high else high


@kernel
def survey(game: Game, mind: Mind) -> None:
    mind.decision += 1
    mind.weighing += 1
    mind.me = game.to_move
    mind.animal_count = mind.hunter_count = mind.opposing_keys = 0
    _survey_hand(game, mind)
    seat = game.first
    if game.phase != DEVELOPMENT:
        seat = left_of(game, game.turn_player) if game.main_action_done else game.turn_player
    for place in range(game.player_count):
        mind.sides[seat].place = place
        _survey_side(game, mind, seat)
        seat = left_of(game, seat)

    deal = mind.animal_count + game.player_count * game.rules.extra_draw
    mind.rounds_left = clamp((game.deck_size - game.drawn) / deal, 0.0, 5.0)
    best, seat = -1.0, game.to_move
    for _ in range(game.player_count):  # from my left, so that no seat is the leader more often in a tie
        seat = left_of(game, seat)
        side, player = mind.sides[seat], game.players[seat]
        hand = player.hand_size if game.phase == DEVELOPMENT and not player.passed else 0
        future = 0.0 if game.last_round else player.hand_size - hand + player.animal_count * mind.rounds_left / 2
        side.standing = player.score + hand + future - side.unfed_points * (game.phase != DEVELOPMENT) / 2
        side.fed_chance = food_chance(game, mind, seat, side.wanted)
        is_best = (seat != mind.me) & (side.standing > best)
        best, mind.leader = (side.standing, seat) if is_best else (best, mind.leader)
    for side in head(mind.sides, game.player_count):
        side.lead = clamp((side.standing - mind.sides[mind.me].standing) * 0.08, -1.0, 1.0)


@kernel
def _survey_hand(game: Game, mind: Mind) -> None:
    keys = powers = 0
    if game.phase == DEVELOPMENT and mind.plans_hunts:
        for card in kinds_in_hand(game.players[mind.me]):
            printed = game.rules.cards[card]
            for trait in head(printed.traits, printed.trait_count):
                keys |= game.rules.traits[trait].counts_as
                powers |= game.rules.traits[trait].powers
    mind.held_keys, mind.holds_hunter = keys, powers & KILLS != 0


@kernel
def _survey_side(game: Game, mind: Mind, seat: int) -> None:
    player, side = game.players[seat], mind.sides[seat]
    wanted = appetite = unfed_points = keys = 0
    first_plain = MAX_CARDS
    for number in animals_of(player):
        animal = game.animals[number]
        mind.animals[mind.animal_count] = number
        mind.guards[mind.animal_count] = guard_of(game, animal)
        mind.meals[mind.animal_count] = (animal.powers & POISONS == 0) * (
            1 if animal.powers & SHEDS else animal.points + 1
        )
        mind.animal_count += 1
        first_plain = min(first_plain, number if animal.cards == 0 else MAX_CARDS)
        mind.outlooks[number].twin = first_plain if animal.cards == 0 else number  # holds in development
        mind.hunters[mind.hunter_count] = number
        mind.hunter_count += may_hunt(animal)
        eats_red = takes_red(game, animal) & (not animal.asleep)
        wanted += eats_red * max(shortfall(game, animal) - animal.kill_food * may_hunt(animal), 0)
        keys |= animal.counts_as
        appetite += eats_red * room_in(animal)
        unfed_points += animal.points * (not is_fed(animal))
    if player.powers & PASSES_BLUE:
        for number in links_of(player):
            gives = game.rules.traits[game.pieces[number].trait].powers & PASSES_BLUE != 0
            wanted -= gives & (wanted > 1)
            appetite -= gives & (appetite > 1)
    is_developing = (game.phase == DEVELOPMENT) & (not player.passed) & (player.hand_size > 0)
    mind.opposing_keys |= keys * ((seat != mind.me) & (is_developing | (not game.last_round)))
    side.wanted, side.unfed_points = wanted, unfed_points
    side.appetite = max(appetite, _MOUTHS_TO_COME * is_developing)


@kernel
def may_hunt(animal: Animal) -> bool:
    return is_ready(animal, KILLS) & (room_in(animal) > 0) & (not animal.asleep)


@kernel
def lack_of(animal: Animal) -> int:
    return 0 if animal.asleep else animal.need - animal.food


@kernel
def shortfall(game: Game, animal: Animal) -> int:
    """Tokens that it lacks after burning its fat; none if it can sleep."""
    return 0 if may_sleep(game, animal) else lack_of(animal) - animal.fat


@kernel
def food_chance(game: Game, mind: Mind, seat: int, tokens: int) -> float:
    """The chance that a player gets so many red tokens, if all take one in turn for as long as they can eat."""
    return food_chance_after_loss(game, mind, seat, tokens, 0)


@kernel
def food_chance_after_loss(game: Game, mind: Mind, seat: int, tokens: int, lost: int) -> float:
    mine = mind.sides[seat]
    needed = lost + tokens - min(mine.appetite, tokens)
    for side in head(mind.sides, game.player_count):
        needed += min(side.appetite, tokens - (side.place > mine.place))
    if game.phase == DEVELOPMENT:
        chance = mind.food_odds[min(max(needed - game.added_food, 0), MAX_BANK + 1)]
    else:
        chance = 1.0 if game.bank >= needed else 0.3 * ((game.bank + 1 == needed) & (game.bank >= lost + tokens))
    return chance if tokens > 0 else 1.0


@kernel
def kill_chance(animal: Animal) -> float:
    """That an attack on it ends in its death."""
    chance = 1 - animal.escape_faces * (1 / 6)
    chance *= 0.15 if animal.powers & SHEDS else 1.0
    chance *= 0.4 if is_ready(animal, MIMICS) else 1.0
    return chance * (0.3 if is_ready(animal, EVADES) else 1.0)


@inlined
def outlook_of(game: Game, mind: Mind, animal: Animal) -> Outlook:
    outlook = mind.outlooks[animal.id]
    if outlook.seen_in != mind.decision:
        outlook.seen_in = mind.decision
        _look_at(game, mind, animal, outlook)
    return outlook


@kernel
def _look_at(game: Game, mind: Mind, animal: Animal, outlook: Outlook) -> None:
    look_at_danger(game, mind, animal, outlook)
    look_at_hunt(game, mind, animal, outlook)
    look_at_food(game, mind, animal, outlook)


@inlined
def look_at_danger(game: Game, mind: Mind, animal: Animal, outlook: Outlook) -> None:
    guard, threats = guard_of(game, animal), 0
    for number in head(mind.hunters, mind.hunter_count):
        hunter = game.animals[number]
        threats += (hunter.owner != animal.owner) & gets_past(hunter, guard, animal)
    deadliness = kill_chance(animal) * (0.4 if animal.powers & POISONS else 1.0)
    missing = animal.protected_unless & ~mind.opposing_keys
    openness = 1.0 if animal.protected_unless == 0 else 0.65 if missing == 0 else 0.3 if _is_one(missing) else 0.1
    openness *= 0.55 if animal.powers & (SAFE_WHEN_FED | SAFE_WHEN_UNFED | RARE_SHELTERS) else 1.0
    openness *= (animal.symbionts == 0) & (animal.powers & SAFE_ALWAYS == 0)
    outlook.threats, outlook.danger, outlook.softness = threats, deadliness * (threats > 0), deadliness * openness


@inlined
def look_at_hunt(game: Game, mind: Mind, animal: Animal, outlook: Outlook) -> None:
    prey_count = best_prey = own_prey = 0
    if may_hunt(animal):
        for place in range(mind.animal_count):
            prey = game.animals[mind.animals[place]]
            meal = mind.meals[place] * gets_past(animal, mind.guards[place], prey)
            own_prey += (meal > 0) & (meal <= animal.points) & (prey.owner == animal.owner) & (prey.id != animal.id)
            meal *= prey.owner != animal.owner
            prey_count += meal > 0
            best_prey = max(best_prey, meal)
    outlook.prey, outlook.best_prey, outlook.own_prey = prey_count, best_prey, own_prey


@kernel
def best_prey_for(game: Game, mind: Mind, keys: int, hunts_only: int) -> int:
    """The best meal that a carnivore of mine with these traits would find."""
    best = 0
    for place in range(mind.animal_count):
        prey = game.animals[mind.animals[place]]
        is_open = (mind.guards[place] & ~keys) | (hunts_only & ~prey.counts_as) == 0
        best = max(best, mind.meals[place] * (is_open & (prey.owner != mind.me)))
    return min(best, 20)


@inlined
def look_at_food(game: Game, mind: Mind, animal: Animal, outlook: Outlook) -> None:
    lack = shortfall(game, animal)
    if is_ready(animal, FORAGES):
        lack -= forage_of(game, animal)
    must_hunt = (lack > 0) & ((outlook.prey > 0) | ((outlook.own_prey > 0) & (not takes_red(game, animal))))
    lack -= animal.kill_food * must_hunt
    is_helped = animal.powers & PASSES_BLUE != 0
    if takes_red(game, animal):
        outlook.wanted = max(lack, 0)
        chance = food_chance(
            game, mind, animal.owner, (lack + animal.symbionts - (is_helped & (lack > 1))) * (lack > 0)
        )
    else:
        outlook.wanted = 0
        chance = 1.0 if lack <= 0 else 0.6 if is_helped & (lack <= animal.links) else 0.05
    outlook.fed_chance = chance * ((0.85 if outlook.prey > 0 else 0.6) if must_hunt else 1.0) * (not animal.poisoned)


@kernel
def _is_one(mask: int) -> bool:
    return mask & (mask - 1) == 0
