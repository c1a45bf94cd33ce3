"""Rule 5.11: who may attack whom."""

from evobalance.sim.animals import count_carriers, is_fed, living
from evobalance.sim.events import givers_of
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    ACTED,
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
    is_rare = powers & (SAFE_ONCE_ATTACKED | SAFE_IN_HERD) != 0
    if is_rare and _is_shy_or_herded(game, powers, prey.traits, prey.targeted_in):
        return True
    return powers & (SAFE_ALWAYS | (SAFE_WHEN_FED if is_fed(prey) else SAFE_WHEN_UNFED)) != 0


@kernel
def _is_shy_or_herded(game: Game, powers: int, traits: int, targeted_in: int) -> bool:
    if powers & SAFE_ONCE_ATTACKED and game.attacks_before_round < targeted_in <= game.attacks_ended:
        return True
    is_herded = False
    for trait in bits_in(traits & givers_of(game, SAFE_IN_HERD) if powers & SAFE_IN_HERD else 0):
        is_herded |= count_carriers(game, 1 << trait) >= count_carriers(game, givers_of(game, KILLS))
    return is_herded


@kernel
def credit_shelters(game: Game) -> None:
    """Count each trait that, as feeding ends, keeps an opposing carnivore off its animal."""
    hunter_count = 0
    for number in living(game):
        game.picked[hunter_count] = number
        hunter_count += game.animals[number].powers & KILLS != 0
    if hunter_count == 0:
        return
    for number in living(game):
        prey = game.animals[number]
        for trait in bits_in(prey.traits & game.rules.sheltering):
            keeps_off = _keeps_a_hunter_off(game, trait, prey, hunter_count)
            game.uses[trait, ACTED] += keeps_off
            game.uses[trait, ROUNDS_SHELTERED] += keeps_off


@kernel
def _keeps_a_hunter_off(game: Game, number: int, prey: Animal, hunter_count: int) -> bool:
    trait = game.rules.traits[number]
    is_sheltered = ((trait.powers & PROTECTS != 0) & (prey.symbionts > 0)) | _is_sheltered(game, prey, trait.powers)
    keeps_off = False
    for hunter_id in head(game.picked, hunter_count):
        hunter = game.animals[hunter_id]
        lacks = trait.protected_unless & ~hunter.counts_as != 0
        is_safe = is_sheltered | lacks | _is_outmatched(prey, trait.powers, hunter)
        keeps_off |= is_safe & (hunter.owner != prey.owner)
    return keeps_off
