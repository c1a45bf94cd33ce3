"""Rule 5.11: who may attack whom."""

from evobalance.sim.animals import animals_of, count_carriers, is_fed
from evobalance.sim.events import credit_traits, givers
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    KILLS,
    PROTECTS,
    ROUNDS_SHELTERED,
    SAFE_ALWAYS,
    SAFE_IN_HERD,
    SAFE_ONCE_ATTACKED,
    SAFE_WHEN_FED,
    SAFE_WHEN_OUTMATCHED,
    SAFE_WHEN_UNFED,
)

_NO_WAY_IN = 1 << 62  # a trait that no attacker has


@inlined
def may_attack(game: Game, hunter: Animal, prey: Animal) -> bool:
    return (prey.id != hunter.id) & gets_past(hunter, guard_of(game, prey), prey)


@inlined
def guard_of(game: Game, prey: Animal) -> int:
    """The traits that an attacker must have, as things stand."""
    is_safe = (prey.symbionts > 0) | _is_sheltered(game, prey, prey.powers)
    return prey.protected_unless | is_safe * _NO_WAY_IN


@inlined
def gets_past(hunter: Animal, guard: int, prey: Animal) -> bool:
    hunter_lacks = guard & ~hunter.counts_as
    prey_lacks = hunter.hunts_only & ~prey.counts_as
    return (hunter_lacks | prey_lacks == 0) & (not _is_outmatched(prey, prey.powers, hunter))


@inlined
def _is_outmatched(prey: Animal, powers: int, hunter: Animal) -> bool:
    return powers & SAFE_WHEN_OUTMATCHED != 0 and hunter.cards >= prey.cards


@inlined
def _is_sheltered(game: Game, prey: Animal, powers: int) -> bool:
    if powers & (SAFE_ONCE_ATTACKED | SAFE_IN_HERD) and _is_shy_or_herded(game, prey, powers):
        return True
    return powers & (SAFE_ALWAYS | (SAFE_WHEN_FED if is_fed(prey) else SAFE_WHEN_UNFED)) != 0


@kernel
def _is_shy_or_herded(game: Game, prey: Animal, powers: int) -> bool:
    if powers & SAFE_ONCE_ATTACKED and game.attacks_before_round < prey.targeted_in <= game.attacks_ended:
        return True
    herds = givers(game, prey, SAFE_IN_HERD) if powers & SAFE_IN_HERD else 0
    while herds:
        if count_carriers(game, herds & -herds) >= count_carriers(game, game.rules.givers[lowest_bit(KILLS)]):
            return True
        herds &= herds - 1
    return False


@kernel
def credit_shelters(game: Game) -> None:
    """Count each trait that, as feeding ends, keeps an opposing carnivore off its animal."""
    hunter_count = 0
    for player in head(game.players, game.player_count):
        for number in animals_of(player):
            game.hunters[hunter_count] = number
            hunter_count += game.animals[number].powers & KILLS != 0
    if hunter_count == 0:
        return
    for player in head(game.players, game.player_count):
        for number in animals_of(player):
            prey = game.animals[number]
            traits = prey.traits & game.rules.sheltering
            while traits:
                if _keeps_a_hunter_off(game, lowest_bit(traits), prey, hunter_count):
                    credit_traits(game, traits & -traits, ROUNDS_SHELTERED, 1)
                traits &= traits - 1


@kernel
def _keeps_a_hunter_off(game: Game, number: int, prey: Animal, hunter_count: int) -> bool:
    trait = game.rules.traits[number]
    is_sheltered = ((trait.powers & PROTECTS != 0) & (prey.symbionts > 0)) | _is_sheltered(game, prey, trait.powers)
    keeps_off = False
    for hunter_id in head(game.hunters, hunter_count):
        hunter = game.animals[hunter_id]
        lacks = trait.protected_unless & ~hunter.counts_as != 0
        is_safe = is_sheltered | lacks | _is_outmatched(prey, trait.powers, hunter)
        keeps_off |= is_safe & (hunter.owner != prey.owner)
    return keeps_off
