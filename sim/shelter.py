"""Rule 5.11: who may attack whom."""

from evobalance.config.card_text.parts import (
    BE_HARMLESS,
    BE_SAFE,
    HIDE,
    HUNT_WHEN_FULL,
    IGNORE,
    LURE,
    OUTWIT,
    standing_bits,
)
from evobalance.sim.abilities.counts import was_attacked
from evobalance.sim.abilities.holding import in_play, is_switched_on
from evobalance.sim.abilities.standing import (
    credit_standing,
    ignored_by,
    is_ignored,
    lasting_total,
    standing_total,
    stands,
    strength,
)
from evobalance.sim.animals import count_carriers, is_fed, lies_on, living, room_in, waits_for_symbiont
from evobalance.sim.events import givers_of
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import SECRETS, Animal, Game, Held
from evobalance.sim.vocabulary import (
    ACTED,
    FASTING,
    KILLS,
    NO_WAY_IN,
    NOBODY,
    PROTECTS,
    ROUNDS_SHELTERED,
    SAFE_ALWAYS,
    SAFE_IN_HERD,
    SAFE_ONCE_ATTACKED,
    SAFE_WHEN_FED,
    SAFE_WHEN_OUTMATCHED,
    SAFE_WHEN_UNFED,
    SHIELDED,
)

PROTECTIONS = standing_bits(BE_SAFE, HIDE)
_ABOUT_ATTACKS = PROTECTIONS | standing_bits(BE_HARMLESS, IGNORE, LURE)
_TOO_MANY = 2  # cards in the way, for naming one to help


@inlined
def may_attack(game: Game, hunter: Animal, prey: Animal) -> bool:
    if game.standing & _ABOUT_ATTACKS or (stands(game, OUTWIT) and game.marks[hunter.id].outwitted != NOBODY):
        return may_attack_ignoring(game, hunter, prey, 0, NOBODY)
    return _is_open_to(game, hunter, prey)


@inlined
def _is_open_to(game: Game, hunter: Animal, prey: Animal) -> bool:
    """By what the two animals have cached, which leaves out standing text and all that is ignored."""
    return (prey.id != hunter.id) & gets_past(hunter, guard_of(game, prey), prey)


@rare
def may_attack_ignoring(game: Game, hunter: Animal, prey: Animal, traits: int, named: int) -> bool:
    return _reaches(game, hunter, prey, traits, named) and not _is_lured_from(game, hunter, prey, traits)


@inlined
def _is_lured_from(game: Game, hunter: Animal, prey: Animal, traits: int) -> bool:
    for lure in head(game.living, game.living_count * stands(game, LURE)):
        comes_first = _lures(game, lure, prey.id) and not _lures(game, prey.id, lure)
        if comes_first and _reaches(game, hunter, game.animals[lure], traits, NOBODY):
            return True
    return False


@rare
def _lures(game: Game, lure: int, other: int) -> bool:
    return standing_total(game, LURE, lure, other, lure) > 0


@rare
def credit_lure(game: Game, prey: Animal) -> None:
    """It is being attacked, and so shields another."""
    for other in living(game):
        if other != prey.id and _lures(game, prey.id, other):
            credit_standing(game, LURE, prey.id, other, prey.id)
            return


@rare
def hunts_when_full(game: Game, hunter: Animal) -> bool:
    """It cannot eat, but only for want of room, and text lets it attack all the same."""
    is_full = room_in(hunter) <= 0 and not (hunter.asleep or hunter.powers & FASTING != 0)
    is_free = is_full and not (hunter.symbionts > 0 and waits_for_symbiont(game, hunter))
    return is_free and standing_total(game, HUNT_WHEN_FULL, hunter.id, NOBODY, NOBODY) > 0


@kernel
def _reaches(game: Game, hunter: Animal, prey: Animal, traits: int, named: int) -> bool:
    is_open = _is_open_to(game, hunter, prey)
    if is_open and not _has_text_in_the_way(game, hunter, prey):
        return True
    if prey.id == hunter.id or hunter.hunts_only & ~prey.counts_as:
        return False
    traits |= ignored_by(game, hunter, prey)
    ignores_any = (
        (traits != 0 and (is_open or traits & prey.counts_as != 0))
        or named != NOBODY
        or game.marks[hunter.id].outwitted != NOBODY
    )
    return ignores_any and _cards_in_the_way(game, hunter, prey, traits, named)[0] == 0


@inlined
def _has_text_in_the_way(game: Game, hunter: Animal, prey: Animal) -> bool:
    for held in head(game.held, game.held_count * (game.standing & PROTECTIONS != 0)):
        if held.standing & PROTECTIONS and _protects(game, held, hunter.id, prey.id):
            return True
    return _is_forbidden_by_text(game, hunter, prey)


@inlined
def _is_forbidden_by_text(game: Game, hunter: Animal, prey: Animal) -> bool:
    """And by no card of the prey's, which might be ignored."""
    is_spared = game.lasting_count > 0 and lasting_total(game, BE_SAFE, prey.id, hunter.id, prey.id) > 0
    return is_spared or standing_total(game, BE_HARMLESS, hunter.id, hunter.id, prey.id) > 0


@inlined
def _protects(game: Game, held: Held, hunter: int, prey: int) -> bool:
    if held.animal != prey and game.rules.rows[held.row].is_about_itself:
        return False
    return strength(game, held, BE_SAFE, prey, hunter, prey) > 0 or (
        held.standing >> HIDE & 1 != 0 and strength(game, held, HIDE, prey, hunter, prey) > 0
    )


@kernel
def _cards_in_the_way(game: Game, hunter: Animal, prey: Animal, traits: int, named: int) -> tuple[int, int]:
    """How many of the prey's cards forbid the attack, and one of them. Any other obstacle makes it too many."""
    is_forbidden = prey.id == hunter.id or hunter.hunts_only & ~prey.counts_as or game.marks[prey.id].laid & SHIELDED
    if is_forbidden or _is_forbidden_by_text(game, hunter, prey):
        return _TOO_MANY, NOBODY
    for trait in bits_in(game.marks[prey.id].granted & ~prey.traits):
        is_heeded = is_switched_on(game, trait, prey) and game.rules.traits[trait].counts_as & traits == 0
        if is_heeded and _forbids(game, trait, hunter, prey, False):
            return _TOO_MANY, NOBODY
    count, found = 0, NOBODY
    for number in range(0, game.piece_count * (prey.cards > 0)):  # from 0, so that numbers are signed, like NOBODY
        piece = game.pieces[number]
        if lies_on(piece, prey.id) and not is_ignored(game, hunter, number, traits, named):
            is_host = piece.partner == prey.id
            if piece.states & SHIELDED or (
                is_switched_on(game, piece.trait, prey) and _forbids(game, piece.trait, hunter, prey, is_host)
            ):
                count, found = count + 1, number
    for held in in_play(game):
        is_new = held.standing & PROTECTIONS and held.piece != found
        if (
            is_new
            and _protects(game, held, hunter.id, prey.id)
            and not is_ignored(game, hunter, held.piece, traits, named)
        ):
            is_its_own = held.piece < SECRETS and lies_on(game.pieces[held.piece], prey.id)
            count, found = count + (1 if is_its_own else _TOO_MANY), int(held.piece)
    return count, found


@inlined
def _forbids(game: Game, number: int, hunter: Animal, prey: Animal, is_host: bool) -> bool:
    trait = game.rules.traits[number]
    is_sheltered = ((trait.powers & PROTECTS != 0) & is_host) | _is_sheltered(game, prey, trait.powers)
    return is_sheltered | (trait.protected_unless & ~hunter.counts_as != 0) | _is_outmatched(prey, trait.powers, hunter)


@inlined
def may_name(game: Game, hunter: Animal) -> bool:
    """Rule 9.10: it may yet name a card to ignore in this round."""
    is_unused = stands(game, OUTWIT) and game.marks[hunter.id].outwitted == NOBODY
    return is_unused and standing_total(game, OUTWIT, hunter.id, NOBODY, NOBODY) > 0


@kernel
def list_namings(game: Game, hunter: Animal, prey: Animal, traits: int) -> int:
    """Rule 9.10. Fill `game.namings` with the cards that it may name in this attack, and NOBODY if it may name none."""
    if _is_lured_from(game, hunter, prey, traits):
        return 0
    traits |= ignored_by(game, hunter, prey)
    in_the_way, game.namings[0] = (
        (0, NOBODY) if may_attack(game, hunter, prey) else _cards_in_the_way(game, hunter, prey, traits, NOBODY)
    )
    if in_the_way > 0:
        return in_the_way == 1
    count, wanted = 1, prey.traits & game.rules.answering
    for number in range(game.piece_count * (wanted != 0) - 1, -1, -1):
        piece = game.pieces[number]
        if (
            wanted >> piece.trait & 1
            and lies_on(piece, prey.id)
            and not is_ignored(game, hunter, number, traits, NOBODY)
        ):
            game.namings[count] = number
            count, wanted = count + 1, wanted & ~(1 << piece.trait)
    return count


@inlined
def guard_of(game: Game, prey: Animal) -> int:
    """The traits that an attacker must have, as things stand."""
    is_safe = (prey.symbionts > 0) | _is_sheltered(game, prey, prey.powers)
    return prey.protected_unless | is_safe * NO_WAY_IN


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
    return powers & (SAFE_ALWAYS | SHIELDED | (SAFE_WHEN_FED if is_fed(prey) else SAFE_WHEN_UNFED)) != 0


@kernel
def _is_shy_or_herded(game: Game, powers: int, traits: int, targeted_in: int) -> bool:
    if powers & SAFE_ONCE_ATTACKED and was_attacked(game, targeted_in):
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
    for held in in_play(game):
        if held.standing & PROTECTIONS:
            keeps_off = _text_keeps_a_hunter_off(game, held, hunter_count)
            game.uses[game.rules.rows[held.row].trait, ACTED] += keeps_off
            game.uses[game.rules.rows[held.row].trait, ROUNDS_SHELTERED] += keeps_off


@rare
def _text_keeps_a_hunter_off(game: Game, held: Held, hunter_count: int) -> bool:
    for hunter in head(game.picked, hunter_count):
        for prey in living(game):
            if game.animals[hunter].owner != game.animals[prey].owner and _protects(game, held, hunter, prey):
                return True
    return False


@kernel
def _keeps_a_hunter_off(game: Game, number: int, prey: Animal, hunter_count: int) -> bool:
    keeps_off = False
    for hunter_id in head(game.picked, hunter_count):
        hunter = game.animals[hunter_id]
        keeps_off |= _forbids(game, number, hunter, prey, prey.symbionts > 0) & (hunter.owner != prey.owner)
    return keeps_off
