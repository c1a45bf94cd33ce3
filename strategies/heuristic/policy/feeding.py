"""The worth of a move in feeding, answers to an attack included."""

from evobalance.sim.animals import animals_of, can_eat, is_fed, is_ready, left_of, links_of, other_end, room_in, touches
from evobalance.sim.feeding import forage_of, may_sleep, tokens_stolen
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.links import can_take_from
from evobalance.sim.moves import action_of, animal_of, fat_of, other_of, piece_of, trait_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    ATTACK,
    BURN,
    DEFENCE,
    DROP,
    DROP_LINK,
    EVADE,
    EVADES,
    FEED,
    FORAGE,
    GRAZE,
    HIBERNATE,
    MIMIC,
    MIMICS,
    NOBODY,
    PASS,
    PASSES_BLUE,
    PASSES_RED,
    PIRATE,
    POISONS,
    PROTECTS,
    RUN,
    SAFE_WHEN_FED,
    SCAVENGE,
    SCAVENGES,
    SHEDS,
    SLEEPS,
)
from evobalance.strategies.heuristic.features.animal_embedding import embed_animal, embed_partner
from evobalance.strategies.heuristic.features.bank import food_chance, food_chance_after_loss
from evobalance.strategies.heuristic.features.effects import (
    Attacking,
    Defending,
    Eating,
    Ending,
    Feeding,
    Grazing,
    Stealing,
    Using,
)
from evobalance.strategies.heuristic.features.outlook import kill_chance, outlook_of
from evobalance.strategies.heuristic.features.survey import lack_of, may_hunt
from evobalance.strategies.heuristic.policy.layout import (
    ATTACKING,
    DEFENDING,
    DROPPED_TRAIT,
    EATING,
    ENDING,
    FEEDING_ACTION,
    GRAZING,
    STEALING,
    USING,
)
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import weigh, weigh_one, worth_of

_NAMES_A_CARD = USING + Using._fields.index("names_a_card")


@inlined
def evaluate_feeding_move(game: Game, policy: PolicyState, table: Lanes, move: int) -> float:
    action = action_of(move)
    if action == PASS:
        is_last = (game.passes + 1 == game.player_count) & (not game.acted)
        is_last |= game.rules.empty_bank_ends_feeding & (game.bank == 0)
        ending = Ending(passing=1.0, last_chance=is_last * policy.sides[policy.me].unfed_points)
        return worth_of(weigh(policy, ENDING, ending), table)

    animal = game.animals[animal_of(move)]
    signals = table + embed_animal(game, policy, animal)
    if action in (ATTACK, PIRATE, MIMIC):
        signals += embed_partner(game, policy, game.animals[other_of(move)])
    if game.phase == DEFENCE:
        stand_in = game.animals[other_of(move)]
        return worth_of(_weigh_defence(game, policy, action, stand_in, trait_of(move), animal.escape_faces), signals)
    if action == GRAZE:
        return worth_of(_weigh_grazing(game, policy, animal.grazes), signals)

    if action == ATTACK:
        effects = _weigh_hunt(game, policy, animal, game.animals[other_of(move)])
        return worth_of(effects if piece_of(move) == NOBODY else effects + weigh_one(policy, _NAMES_A_CARD), signals)

    if action == PIRATE:
        tokens = tokens_stolen(animal, game.animals[other_of(move)])
        effects = _weigh_theft(game, policy, game.animals[other_of(move)])
    else:
        tokens = _tokens_of(game, animal, move)
        effects = weigh_source(game, policy, animal, action, tokens)
    return worth_of(effects + weigh_eating(game, policy, animal, action, tokens, 1.0), signals)


@kernel
def _weigh_hunt(game: Game, policy: PolicyState, hunter: Animal, prey: Animal) -> Lanes:
    """An attack, and the meal that it may bring."""
    tokens = prey.shed_food if prey.powers & SHEDS else hunter.kill_food
    odds = 0.0 if is_ready(prey, EVADES) else 1 - prey.escape_faces * (1 / 6)
    return _weigh_attack(game, policy, hunter, prey, odds) + weigh_eating(game, policy, hunter, ATTACK, tokens, odds)


@kernel
def _tokens_of(game: Game, animal: Animal, move: int) -> int:
    if action_of(move) == FEED:
        return 1
    if action_of(move) == BURN:
        return fat_of(move)
    if action_of(move) == HIBERNATE:
        return lack_of(animal)
    return forage_of(game, animal) if action_of(move) == FORAGE else animal.scavenges


@kernel
def weigh_source(game: Game, policy: PolicyState, animal: Animal, action: int, tokens: int) -> Lanes:
    bank_would_do = 0.0
    if action in (BURN, HIBERNATE) and not game.last_round:
        bank_would_do = food_chance(game, policy, policy.me, policy.sides[policy.me].wanted + lack_of(animal))
    source = Feeding(
        feed=action == FEED,
        forage=action == FORAGE,
        scavenge=action == SCAVENGE,
        burn=(action == BURN) * tokens,
        needless_burn=(action == BURN) * tokens * bank_would_do,
        hibernate=action == HIBERNATE,
        needless_sleep=(action == HIBERNATE) * bank_would_do,
    )
    return weigh(policy, FEEDING_ACTION, source)


@kernel
def weigh_eating(game: Game, policy: PolicyState, animal: Animal, action: int, tokens: int, odds: float) -> Lanes:
    """What the tokens do for the animal, times the odds that it gets them."""
    outlook = policy.outlooks[animal.id]
    lack = lack_of(animal)
    eaten = min(tokens, lack)
    fills = (lack > 0) & (eaten == lack)
    has_other_means = may_sleep(game, animal) | (animal.fat >= lack) | (outlook.prey > 0)
    hope = (1.0 if fills else outlook.fed_chance) * (not animal.poisoned)

    colours = PASSES_RED | PASSES_BLUE if action == FEED else 0 if action in (BURN, HIBERNATE) else PASSES_BLUE
    freed = passed_on = saved_by_links = 0
    if animal.links > 0:
        for number in links_of(game.players[animal.owner]):
            link = game.pieces[number]
            if touches(link, animal.id):
                powers, partner = game.rules.traits[link.trait].powers, game.animals[other_end(link, animal.id)]
                freed += partner.points * (
                    (powers & PROTECTS != 0) & (link.animal == animal.id) & (not is_fed(partner))
                )
                if powers & colours and link.used_in != game.turn and can_take_from(game, link, partner):
                    is_left = (powers & PASSES_BLUE != 0) | (game.bank > 1)
                    passed_on += is_left
                    saved_by_links += is_left * partner.points * (lack_of(partner) == 1)

    points = odds * hope * animal.points
    eating = Eating(
        token=odds * eaten,
        fat=odds * (min(tokens, room_in(animal)) - eaten) * (not game.last_round),
        fed_animal=odds * hope * fills,
        points_saved=points * fills,
        progress=points * (not fills) * eaten / max(lack, 1),
        lost_cause=(1 - hope) * (lack > 0),
        other_means=points * (has_other_means & (lack > 0) & (action == FEED)),
        takes_cover=points * (fills & (animal.powers & SAFE_WHEN_FED != 0)) * outlook.danger,
        frees_partner=odds * freed * eaten / max(lack, 1),
        link_tokens=odds * passed_on,
        link_points_saved=odds * saved_by_links,
    )
    return weigh(policy, EATING, eating)


@kernel
def _weigh_grazing(game: Game, policy: PolicyState, tokens: int) -> Lanes:
    mine = policy.sides[policy.me]
    eaten, all_fed = min(tokens, game.bank), food_chance(game, policy, policy.me, mine.wanted)
    grazing = Grazing(
        graze=1.0,
        starves_opponents=(policy.opponents.wanted > 0) & (policy.opponents.wanted + mine.wanted > game.bank - eaten),
        starves_me=all_fed - food_chance_after_loss(game, policy, policy.me, mine.wanted, eaten),
        costs_my_fat=(mine.appetite > mine.wanted) & (not game.last_round),
    )
    return weigh(policy, GRAZING, grazing)


@kernel
def _weigh_theft(game: Game, policy: PolicyState, victim: Animal) -> Lanes:
    stake = victim.points * outlook_of(game, policy, victim).fed_chance
    stealing = Stealing(
        steal=1.0,
        harm=stake * (victim.owner != policy.me),
        harm_to_leader=stake * (victim.owner == policy.leader),
        own_victim=stake * (victim.owner == policy.me),
    )
    return weigh(policy, STEALING, stealing)


@kernel
def _loss_with(game: Game, policy: PolicyState, prey: Animal) -> float:
    """The points that an attack should cost the prey's owner, of those that would have survived the round."""
    chance = kill_chance(prey)
    is_wounded = (prey.powers & SHEDS != 0) | is_ready(prey, MIMICS)
    return (chance * prey.points + is_wounded) * outlook_of(game, policy, prey).fed_chance


@kernel
def _weigh_attack(game: Game, policy: PolicyState, hunter: Animal, prey: Animal, odds: float) -> Lanes:
    chance, loss, is_mine = kill_chance(prey), _loss_with(game, policy, prey), prey.owner == policy.me
    scavenger = _first_scavenger(game, prey)
    attacking = Attacking(
        attack=1.0,
        kill=chance * (not is_mine),
        harm=loss * (not is_mine),
        harm_to_leader=loss * (prey.owner == policy.leader),
        kills_hunter=chance * (may_hunt(prey) & (not is_mine)),
        own_prey=is_mine,
        own_loss=loss * is_mine,
        poisoned=chance * hunter.points * (prey.powers & POISONS != 0),
        escape=(1 - odds) * hunter.points * (not is_fed(hunter)),
        redirected=is_ready(prey, MIMICS),
        my_scavenger=chance * (scavenger == policy.me),
        their_scavenger=chance * ((scavenger != policy.me) & (scavenger != NOBODY)),
    )
    return weigh(policy, ATTACKING, attacking)


@kernel
def _first_scavenger(game: Game, prey: Animal) -> int:
    """The player whose scavenger would eat after a kill."""
    seat = game.turn_player
    for _ in range(game.player_count):
        if game.players[seat].powers & SCAVENGES:
            for number in animals_of(game.players[seat]):
                animal = game.animals[number]
                if animal.powers & SCAVENGES and number != prey.id and can_eat(game, animal):
                    return seat
        seat = left_of(game, seat)
    return NOBODY


@kernel
def _weigh_defence(game: Game, policy: PolicyState, action: int, stand_in: Animal, dropped: int, faces: int) -> Lanes:
    """`stand_in` is read only of MIMIC, `dropped` of DROP and `faces` of RUN."""
    prey, trait = game.animals[game.prey], game.rules.traits[dropped]
    mimics, drops = action == MIMIC, action in (DROP, DROP_LINK)
    defending = Defending(
        run=(action == RUN) * faces * (1 / 6),
        evade=action == EVADE,
        mimic=mimics,
        stand_in_loss=_loss_with(game, policy, stand_in) if mimics else 0.0,
        stand_in_poisons=game.animals[game.hunter].points * (mimics & (stand_in.powers & POISONS != 0)),
        points_spared=mimics * _loss_with(game, policy, prey),
        drop=drops,
        drop_feeds=prey.points * (drops & (0 < lack_of(prey) <= trait.extra_food)),
        drop_loses_fat=drops & (prey.fat > prey.stores - trait.stores),
        drop_wakes=prey.points * (drops & prey.asleep & (trait.powers & SLEEPS != 0)),
    )
    return weigh(policy, DEFENDING, defending) + weigh(policy, DROPPED_TRAIT + dropped, (drops,))
