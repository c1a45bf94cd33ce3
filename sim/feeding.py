"""Section 5: turns of the feeding phase."""

from evobalance.config.card_text.parts import (
    AS_FREE_ACTION,
    AS_MAIN_ACTION,
    BANK_RUNS_OUT,
    FEEDING_STARTS,
    HUNT_WHEN_FULL,
    IS_ROBBED,
    MUST_ATTACK,
    OVEREAT,
    TURN_STARTS,
    USES_TRAIT,
    standing_bits,
)
from evobalance.sim.abilities.choices import list_uses, row_of_use
from evobalance.sim.abilities.holding import listens
from evobalance.sim.abilities.lasting import end_with_the_turn_of, misses_turn
from evobalance.sim.abilities.resolving import use
from evobalance.sim.abilities.standing import forget_shortcuts, standing_total
from evobalance.sim.abilities.triggers import notice, notice_turn, notice_use
from evobalance.sim.agenda import add_task, enter, give_move
from evobalance.sim.animals import (
    animals_of,
    attach,
    can_be_robbed,
    can_eat,
    count_carriers,
    fits,
    has_room,
    is_fed,
    is_ready,
    left_of,
    living,
    retrieve,
    spend,
    takes_red,
    true_need,
)
from evobalance.sim.attack import begin_attack, strike
from evobalance.sim.events import add_uses, credit, credit_target, givers
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import can_get_blue, give_blue, give_red
from evobalance.sim.moves import (
    action_of,
    animal_of,
    fat_of,
    offer,
    other_of,
    pack,
    piece_of,
    trait_of,
    with_piece,
    with_trait,
)
from evobalance.sim.rounds import call_for_food, end_feeding, leave_turns
from evobalance.sim.shelter import hunts_when_full, list_namings, may_attack, may_name
from evobalance.sim.state import Animal, Game, Player
from evobalance.sim.vocabulary import (
    ATTACK,
    BURN,
    CLAIM,
    FEED,
    FEEDING,
    FIRST_TURN,
    FORAGE,
    FORAGES,
    FREE_ACTIONS,
    GRAZE,
    GRAZES,
    HIBERNATE,
    KILLS,
    MAIN_ACTIONS,
    NOBODY,
    PASS,
    PIRATE,
    REFUSES_BLUE,
    SLEEPS,
    STEALS,
    STORES,
    TOKENS_DENIED,
    TOKENS_GAINED,
    USE,
)

_POWERS_USED = (0, KILLS, STORES, FORAGES, GRAZES, STEALS, SLEEPS)  # by action, from FEED to HIBERNATE
_URGES = standing_bits(HUNT_WHEN_FULL, MUST_ATTACK, OVEREAT)


@kernel
def begin_feeding(game: Game) -> None:
    enter(game, FEEDING)
    leave_turns(game)
    add_task(game, FIRST_TURN)
    if not game.rules.food_before_development:
        call_for_food(game)


@kernel
def begin_first_turn(game: Game) -> None:
    game.passes, game.in_turns, game.nothing_to_steal = 0, True, not game.rules.has_abilities
    begin_turn(game, game.first)
    notice(game, 1 << FEEDING_STARTS, NOBODY, NOBODY)


@kernel
def begin_turn(game: Game, seat: int) -> None:
    game.turn += 1
    game.turn_player = seat
    give_move(game, seat)
    game.acted = game.main_action_done = False
    if (game.lasting_count and game.rules.times_turns) or listens(game, TURN_STARTS):
        _begin_turn_with_text(game)


@rare
def _begin_turn_with_text(game: Game) -> None:
    """A turn that is missed is no pass, so feeding does not end before that player has had another."""
    while misses_turn(game, game.turn_player):
        game.passes, game.turn_player = 0, left_of(game, game.turn_player)
    give_move(game, game.turn_player)
    if end_with_the_turn_of(game, game.turn_player):
        forget_shortcuts(game)
    notice_turn(game, TURN_STARTS)


@kernel
def _end_turn(game: Game) -> None:
    """Rule 5.5."""
    game.passes = 0 if game.acted else game.passes + 1
    if (game.passes == game.player_count) | game.is_last_turn | (game.rules.empty_bank_ends_feeding & (game.bank == 0)):
        end_feeding(game)
    else:
        begin_turn(game, left_of(game, game.turn_player))


@kernel
def list_feeding(game: Game) -> int:
    player = game.players[game.to_move]
    count = 0
    must_act = False
    if not game.main_action_done:
        if game.bank > 0:
            for number in animals_of(player):
                animal = game.animals[number]
                count = offer(game, count, pack(FEED, number, 0), can_eat(game, animal) & takes_red(game, animal))
            must_act = count > 0  # rule 5.4
        if player.usable & MAIN_ACTIONS:
            count = _list_main_actions(game, count, player)
        if game.standing & _URGES:
            count = _list_attacks_of_the_full(game, count, player)
            must_act = _must_act(game, count)
    if player.usable & FREE_ACTIONS:
        count = _list_free_actions(game, count, player)
    if game.listening | game.loose_count:
        count = _list_text_actions(game, count, player)
    return offer(game, count, PASS, not must_act)


@rare
def _list_attacks_of_the_full(game: Game, count: int, player: Player) -> int:
    for number in animals_of(player):
        if is_ready(game.animals[number], KILLS) and hunts_when_full(game, game.animals[number]):
            count = _list_attacks(game, count, game.animals[number])
    return count


@rare
def _must_act(game: Game, count: int) -> bool:
    """Rule 5.4, as text has changed it."""
    for move in head(game.moves, count):
        if action_of(move) == FEED and not _is_full(game, game.animals[animal_of(move)]):
            return True
        if action_of(move) == ATTACK and standing_total(game, MUST_ATTACK, animal_of(move), NOBODY, NOBODY) > 0:
            return True
    return False


@inlined
def _is_full(game: Game, animal: Animal) -> bool:
    return animal.food >= true_need(game, animal) and animal.fat >= animal.stores


@inlined
def _list_text_actions(game: Game, count: int, player: Player) -> int:
    if game.loose_count and not game.main_action_done:
        count = _list_claims(game, count, player)
    actions = 1 << AS_FREE_ACTION | (not game.main_action_done) << AS_MAIN_ACTION
    return list_uses(game, count, actions, game.to_move)[0] if game.listening & actions else count


@rare
def _list_claims(game: Game, count: int, player: Player) -> int:
    seen = 0
    for piece in head(game.pieces, game.piece_count):
        if piece.is_loose and not seen >> piece.trait & 1:  # rule 9.9
            seen |= 1 << piece.trait
            for number in animals_of(player):
                is_legal = fits(game, game.animals[number], game.rules.traits[piece.trait])
                count = offer(game, count, pack(CLAIM, number, 0) | with_trait(piece.trait), is_legal)
    return count


@kernel
def _list_main_actions(game: Game, count: int, player: Player) -> int:
    usable = 0
    for number in animals_of(player):
        animal = game.animals[number]
        ready = animal.powers & ~animal.spent & (KILLS | FORAGES) * has_room(animal)
        burnable = min(animal.fat, animal.need - animal.food) * ((not is_fed(animal)) & (animal.powers & STORES != 0))
        usable |= ready | STORES * (burnable > 0)
        count = offer(game, count, pack(BURN, number, 1), burnable > 0)
        for fat in range(1, burnable):
            count = offer(game, count, pack(BURN, number, fat + 1), True)
        if ready and can_eat(game, animal):
            count = _list_attacks(game, count, animal) if ready & KILLS else count
            count = offer(game, count, pack(FORAGE, number, 0), ready & FORAGES != 0 and _can_forage(game, animal))
    player.usable &= usable | ~MAIN_ACTIONS
    return count


@inlined
def _can_forage(game: Game, animal: Animal) -> bool:
    return animal.powers & REFUSES_BLUE == 0 and forage_of(game, animal) > 0


@rare
def _list_naming_attacks(game: Game, count: int, hunter: Animal) -> int:
    for prey in living(game):
        for named in head(game.namings, list_namings(game, hunter, game.animals[prey], 0)):
            count = offer(game, count, pack(ATTACK, hunter.id, prey) | with_piece(named), True)
    return count


@inlined
def _list_attacks(game: Game, count: int, hunter: Animal) -> int:
    if may_name(game, hunter):
        return _list_naming_attacks(game, count, hunter)
    for prey in living(game):
        count = offer(game, count, pack(ATTACK, hunter.id, prey), may_attack(game, hunter, game.animals[prey]))
    return count


@kernel
def _list_free_actions(game: Game, count: int, player: Player) -> int:
    usable = 0
    for number in animals_of(player):
        animal = game.animals[number]
        grazes = (animal.powers & GRAZES != 0) & (game.bank > 0)
        sleeps = may_sleep(game, animal) & (not is_fed(animal))
        steals = is_ready(animal, STEALS) & (not is_fed(animal))
        usable |= FREE_ACTIONS * (grazes | sleeps | steals)
        count = offer(game, count, pack(GRAZE, number, 0), grazes & (animal.grazed_in != game.turn))
        count = offer(game, count, pack(HIBERNATE, number, 0), sleeps)
        if steals & (not game.nothing_to_steal) and can_get_blue(game, animal):
            for victim in living(game):
                has_loot = (victim != number) & (loot_on(game.animals[victim]) > 0)
                count = offer(
                    game, count, pack(PIRATE, number, victim), has_loot and can_be_robbed(game, game.animals[victim])
                )
    player.usable &= usable | ~FREE_ACTIONS
    return count


@kernel
def may_sleep(game: Game, animal: Animal) -> bool:
    """Rule 5.10."""
    return (animal.powers & SLEEPS != 0) & (game.round >= animal.may_sleep_from) & (not game.last_round)


@kernel
def loot_on(victim: Animal) -> int:
    """Rule 5.9."""
    return 0 if is_fed(victim) else victim.food - victim.burned


@kernel
def tokens_stolen(pirate: Animal, victim: Animal) -> int:
    return min(pirate.steals, loot_on(victim), pirate.need - pirate.food)


@kernel
def forage_of(game: Game, animal: Animal) -> int:
    tokens = 0
    for number in bits_in(givers(game, animal, FORAGES)):
        trait = game.rules.traits[number]
        if not trait.forages_alone or count_carriers(game, 1 << number) <= 1:  # none, in a bot's afterstate
            tokens = max(tokens, trait.forages)
    return tokens


@kernel
def apply_feeding(game: Game, move: int) -> None:
    action = action_of(move)
    if action == PASS:
        _end_turn(game)
        return
    animal = game.animals[animal_of(move)]
    game.acted = True
    game.main_action_done |= FEED <= action <= FORAGE
    if listens(game, USES_TRAIT) and action <= HIBERNATE:
        notice_use(game, animal.id, givers(game, animal, _POWERS_USED[action - FEED]) if action != FEED else 0)
    if action == FEED:
        give_red(game, animal, True)
    elif action == ATTACK:
        begin_attack(game, animal, game.animals[other_of(move)], piece_of(move))
        strike(game)
    elif action == BURN:
        animal.fat -= fat_of(move)
        animal.food += fat_of(move)
        animal.burned += fat_of(move)
        credit(game, animal, STORES, TOKENS_GAINED, fat_of(move))
    elif action == FORAGE:
        spend(animal, FORAGES)
        credit(game, animal, FORAGES, TOKENS_GAINED, give_blue(game, animal, forage_of(game, animal)))
    elif action == GRAZE:
        animal.grazed_in = game.turn
        credit(game, animal, GRAZES, TOKENS_DENIED, min(animal.grazes, game.bank))
        game.bank -= min(animal.grazes, game.bank)
        notice(game, (game.bank == 0) << BANK_RUNS_OUT, NOBODY, NOBODY)
    elif action == PIRATE:
        victim = game.animals[other_of(move)]
        tokens = tokens_stolen(animal, victim)
        victim.food -= tokens
        spend(animal, STEALS)
        credit_target(game, givers(game, animal, STEALS), animal, victim)
        add_uses(game, givers(game, animal, STEALS), TOKENS_DENIED, tokens * (victim.owner != animal.owner))
        credit(game, animal, STEALS, TOKENS_GAINED, give_blue(game, animal, tokens))
        notice(game, 1 << IS_ROBBED, victim.id, animal.id)
    elif action == HIBERNATE:
        animal.asleep = True
        animal.may_sleep_from = game.round + 2
        credit(game, animal, SLEEPS, TOKENS_GAINED, animal.need - animal.food)
    elif action == USE:
        use(game, move)
        game.main_action_done |= row_of_use(game, move).trigger == AS_MAIN_ACTION
    elif action == CLAIM:
        _claim(game, animal, trait_of(move))
    else:
        raise NotImplementedError("feeding has no rule for this action")


@rare
def _claim(game: Game, animal: Animal, trait: int) -> None:
    number = 0
    while not (game.pieces[number].is_loose and game.pieces[number].trait == trait):
        number += 1
    retrieve(game, number)
    attach(game, number, animal.id, animal.id, False)
    game.main_action_done = True
