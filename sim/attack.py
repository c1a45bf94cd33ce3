"""Rules 5.12 and 5.13: an attack, its defences and the kill."""

from evobalance.sim.animals import (
    animals_of,
    bury,
    can_eat,
    clear_away_dead,
    discard_piece,
    is_ready,
    left_of,
    link_between,
    links_of,
    other_end,
    recount,
    spend,
    touches,
)
from evobalance.sim.dice import roll_escape
from evobalance.sim.events import add_uses, credit, credit_traits, givers, tell
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.links import give_blue
from evobalance.sim.moves import action_of, animal_of, offer, other_of, pack, trait_of, with_trait
from evobalance.sim.shelter import may_attack
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    ACTED,
    ATTACKS_MADE,
    ATTACKS_STOPPED,
    DEFENCE,
    DEFENCES,
    DROP,
    DROP_LINK,
    DROPPED,
    EATEN,
    EVADE,
    EVADES,
    FEEDING,
    GOT_POISONED,
    KILLS,
    MIMIC,
    MIMICS,
    POISONS,
    RUN,
    RUNS,
    SCAVENGE,
    SCAVENGES,
    SCAVENGING,
    SHEDS,
    SLEEPS,
    TARGETED,
    TOKENS_GAINED,
)


@kernel
def begin_attack(game: Game, hunter: Animal, prey: Animal) -> None:
    spend(hunter, KILLS)
    game.hunter = hunter.id
    credit_traits(game, givers(game, hunter, KILLS) | _keys_to(game, hunter, prey), ATTACKS_MADE, 1)
    _target(game, prey)


@kernel
def _keys_to(game: Game, hunter: Animal, prey: Animal) -> int:
    """The hunter's traits without which it could not attack this prey."""
    keys = 0
    for trait in bits_in(hunter.traits if prey.protected_unless else 0):
        keys |= (game.rules.traits[trait].counts_as & prey.protected_unless != 0) << trait
    return keys


@kernel
def _this_attack(game: Game) -> int:
    return game.attacks_ended + 1


@kernel
def _target(game: Game, prey: Animal) -> None:
    game.prey, game.to_move, game.phase = prey.id, prey.owner, DEFENCE
    prey.targeted_in = _this_attack(game)
    tell(game, TARGETED, prey.id, game.hunter, 0)
    if not prey.powers & DEFENCES or list_defences(game) == 0:
        _kill(game, game.animals[game.hunter], prey)


@kernel
def _end_attack(game: Game) -> None:
    game.attacks_ended += 1
    game.to_move, game.phase = game.turn_player, FEEDING


@kernel
def list_defences(game: Game) -> int:
    hunter, prey = game.animals[game.hunter], game.animals[game.prey]
    owner = game.players[prey.owner]
    count = offer(game, 0, pack(RUN, prey.id, 0), prey.powers & RUNS != 0 and prey.ran_in != _this_attack(game))
    count = offer(game, count, pack(EVADE, prey.id, 0), is_ready(prey, EVADES))
    if is_ready(prey, MIMICS) and prey.mimicked_in != _this_attack(game):
        for number in animals_of(owner):
            can_stand_in = number != prey.id and may_attack(game, hunter, game.animals[number])
            count = offer(game, count, pack(MIMIC, prey.id, number), can_stand_in)
    if prey.powers & SHEDS:
        for number in bits_in(prey.traits):
            trait = game.rules.traits[number]
            move = pack(DROP, prey.id, prey.id) | with_trait(number)
            count = offer(game, count, move, trait.droppable and not trait.is_link)
        for number in links_of(owner):
            link = game.pieces[number]
            if touches(link, prey.id) and game.rules.traits[link.trait].droppable:
                move = pack(DROP_LINK, prey.id, other_end(link, prey.id)) | with_trait(link.trait)
                count = offer(game, count, move, True)
    return count


@kernel
def apply_defence(game: Game, move: int) -> None:
    hunter, prey = game.animals[game.hunter], game.animals[game.prey]
    action = action_of(move)
    if action == RUN:
        prey.ran_in = _this_attack(game)
        if roll_escape(game) > 6 - prey.escape_faces:
            credit(game, prey, RUNS, ATTACKS_STOPPED, 1)
            _end_attack(game)
        elif list_defences(game) == 0:
            _kill(game, hunter, prey)
    elif action == MIMIC:
        prey.mimicked_in = _this_attack(game)
        if game.rules.mimicry_once_per_round:
            spend(prey, MIMICS)
        credit(game, prey, MIMICS, ATTACKS_STOPPED, 1)
        _target(game, game.animals[other_of(move)])
    elif action == EVADE:
        spend(prey, EVADES)
        hunter.spent &= ~KILLS
        credit(game, prey, EVADES, ATTACKS_STOPPED, 1)
        _end_attack(game)
    elif action in (DROP, DROP_LINK):
        tokens = prey.shed_food
        credit(game, prey, SHEDS, ATTACKS_STOPPED, 1)
        _drop(game, prey, trait_of(move), game.animals[other_of(move)])
        _end_attack(game)
        add_uses(game, givers(game, hunter, KILLS), TOKENS_GAINED, give_blue(game, hunter, tokens))
    else:
        raise NotImplementedError("an attack has no rule for this answer")


@kernel
def _drop(game: Game, prey: Animal, trait: int, partner: Animal) -> None:
    if game.rules.traits[trait].is_link:
        discard_piece(game, game.pieces[link_between(game, trait, prey, partner)], DROPPED)
        recount(game, partner)
    else:
        piece = game.pieces[prey.newest_piece]
        while piece.removed or piece.trait != trait:
            piece = game.pieces[piece.previous]
        discard_piece(game, piece, DROPPED)
    recount(game, prey)
    prey.asleep &= prey.powers & SLEEPS != 0
    game.players[prey.owner].usable = game.players[prey.owner].powers  # it may have woken hungry


@kernel
def _kill(game: Game, hunter: Animal, prey: Animal) -> None:
    bury(game, prey, EATEN)
    clear_away_dead(game)
    if prey.powers & POISONS:
        hunter.poisoned = True
        add_uses(game, givers(game, prey, POISONS), ACTED, 1)
        tell(game, GOT_POISONED, hunter.id, prey.id, 0)
    _end_attack(game)
    add_uses(game, givers(game, hunter, KILLS), TOKENS_GAINED, give_blue(game, hunter, hunter.kill_food))

    seat = game.turn_player
    for _ in range(game.player_count):
        if game.players[seat].powers & SCAVENGES and list_scavengers(game, seat) > 0:
            game.to_move, game.phase = seat, SCAVENGING
            return
        seat = left_of(game, seat)


@kernel
def list_scavengers(game: Game, seat: int) -> int:
    count = 0
    for number in animals_of(game.players[seat]):
        animal = game.animals[number]
        count = offer(game, count, pack(SCAVENGE, number, 0), animal.powers & SCAVENGES != 0 and can_eat(game, animal))
    return count


@kernel
def apply_scavenging(game: Game, move: int) -> None:
    animal = game.animals[animal_of(move)]
    credit(game, animal, SCAVENGES, TOKENS_GAINED, give_blue(game, animal, animal.scavenges))
    game.to_move, game.phase = game.turn_player, FEEDING
