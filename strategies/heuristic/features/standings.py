"""Who should win: each animal's chance to see the round out, and from those each player's prospects."""

from evobalance.sim.animals import animals_of, is_fed, left_of
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.shelter import gets_past
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import DEVELOPMENT, KILLS
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.outlook import outlook_of
from evobalance.strategies.heuristic.features.survey import greater, lesser
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.reward import decay


@kernel
def rank_players(game: Game, policy: PolicyState) -> None:
    """Of a table that has been surveyed."""
    for seat in range(game.player_count):
        _share_out_food(game, policy, seat)
    for place in range(game.living_count):
        policy.stakes[place] = policy.meals[place] * (0.25 + policy.outlooks[game.living[place]].meal_chance)
    for number in head(policy.hunters, policy.hunter_count):
        _spread_risk(game, policy, game.animals[number])
    _project(game, policy)
    for place in range(game.living_count):
        policy.stakes[place] *= policy.sides[game.animals[game.living[place]].owner].share * 2
    for number in head(policy.hunters, policy.hunter_count):
        if game.animals[number].owner == policy.me:
            policy.outlooks[number].quarry = quarry_for(game, policy, game.animals[number])


@inlined
def _share_out_food(game: Game, policy: PolicyState, seat: int) -> None:
    player, side = game.players[seat], policy.sides[seat]
    for number in animals_of(player):
        outlook_of(game, policy, game.animals[number])
    loss, idle_hunters = 0.0, 0
    for number in animals_of(player):
        animal, outlook, tokens = game.animals[number], policy.outlooks[number], 0
        for other in animals_of(player):
            wanted = policy.outlooks[other].wanted
            ahead = game.animals[other].points * outlook.wanted - animal.points * wanted
            tokens += wanted * ((ahead > 0) | ((ahead == 0) & (other <= number)))
        tokens = min(tokens, side.wanted) * (outlook.wanted > 0)
        chance = lesser(outlook.fed_chance, food_chance(game, policy, seat, tokens))
        outlook.meal_chance, outlook.risk, outlook.menace, outlook.quarry = chance, 0.0, 0.0, 0.0
        loss += animal.points * (1 - chance)
        idle_hunters += animal.points * ((animal.powers & KILLS != 0) & (outlook.prey == 0) & (not is_fed(animal)))
    side.hunger_loss, side.attack_loss, side.idle_hunters = loss, 0.0, idle_hunters
    side.fed_chance = food_chance(game, policy, seat, side.wanted)


@inlined
def _spread_risk(game: Game, policy: PolicyState, hunter: Animal) -> None:
    """It will most likely take the prey that has most at stake."""
    if policy.outlooks[hunter.id].prey == 0:
        return
    total = menace = 0.0
    for place in range(game.living_count):
        prey = game.animals[game.living[place]]
        stake = policy.stakes[place] * (gets_past(hunter, policy.guards[place], prey) & (prey.owner != hunter.owner))
        policy.lures[place] = stake * stake * stake
        total += policy.lures[place]
    each = 1 / total
    for place in range(game.living_count):
        prey, outlook = game.animals[game.living[place]], policy.outlooks[game.living[place]]
        risk = policy.lures[place] * each * outlook.danger * (1 - outlook.risk)
        outlook.risk += risk
        policy.sides[prey.owner].attack_loss += risk * prey.points * outlook.meal_chance
        menace += risk * prey.points * (prey.owner == policy.me)
    policy.outlooks[hunter.id].menace = menace


@inlined
def _project(game: Game, policy: PolicyState) -> None:
    """Chances go by a softmax of the prospects, which is softer the more is yet to happen."""
    per_animal, doubt, best = 0.5 * policy.rounds_left, 4 + 2 * policy.rounds_left, -1e9
    if game.last_round:
        doubt = 1.5 + (game.stage == DEVELOPMENT) + 0.1 * (policy.opponents.playable + policy.sides[policy.me].playable)
    for seat in range(game.player_count):
        player, side = game.players[seat], policy.sides[seat]
        to_come = 1.4 * side.playable if game.last_round else 1.3 * player.hand_size + per_animal * player.animal_count
        side.prospect = player.score - side.hunger_loss - side.attack_loss + to_come
        best = greater(best, side.prospect)
    others, seat, front_runner = 0.0, policy.me, left_of(game, policy.me)
    for step in range(game.player_count):
        side = policy.sides[seat]
        side.chance, side.distance = decay(lesser((best - side.prospect) / doubt, 30.0)), step * policy.per_opponent
        others += side.chance * (step > 0)
        front_runner = seat if (step > 0) & (side.prospect > policy.sides[front_runner].prospect) else front_runner
        seat = left_of(game, seat)
    policy.front_runner, each, each_other = front_runner, 1 / (others + policy.sides[policy.me].chance), 1 / others
    for side in head(policy.sides, game.player_count):
        side.chance, side.share = side.chance * each, side.chance * each_other
    policy.sides[policy.me].share = 0.0


@inlined
def quarry_for(game: Game, policy: PolicyState, hunter: Animal) -> float:
    """Of a carnivore of mine."""
    best = 0.0
    for place in range(game.living_count):
        reaches = gets_past(hunter, policy.guards[place], game.animals[game.living[place]])
        best = greater(best, policy.stakes[place] * reaches)
    return lesser(best, 24.0)
