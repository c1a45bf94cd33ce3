"""Animals and the cards on them: birth, gaining and losing traits, hunger, death."""

from collections.abc import Iterable

from evobalance.sim.abilities.holding import take_in, take_in_secret
from evobalance.sim.events import tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.rulebook import Trait
from evobalance.sim.state import Animal, Game, Piece, Player
from evobalance.sim.vocabulary import (
    ALIVE,
    DIED,
    DROPPED,
    EATS_RED,
    FASTING,
    HARMLESS,
    KILLS,
    MUTED,
    NO_WAY_IN,
    NOBODY,
    ONCE_A_ROUND,
    PASSES_BLUE,
    PROTECTS,
    SATED,
    SHEDS,
    SLEEPS,
    STORES,
)


@kernel
def animals_of(player: Player) -> Iterable[int]:
    return head(player.animals, player.animal_count)


@kernel
def living(game: Game) -> Iterable[int]:
    return head(game.living, game.living_count)


@kernel
def links_of(player: Player) -> Iterable[int]:
    return head(player.links, player.link_count)


@kernel
def left_of(game: Game, player: int) -> int:
    return player + 1 if player + 1 < game.player_count else 0


@kernel
def is_fed(animal: Animal) -> bool:
    """Rule 5.1."""
    return (animal.food >= animal.need) | animal.asleep | (animal.powers & SATED != 0)


@kernel
def room_in(animal: Animal) -> int:
    return animal.need - animal.food + animal.stores - animal.fat


@kernel
def has_room(animal: Animal) -> bool:
    return (room_in(animal) > 0) & (not animal.asleep) & (animal.powers & FASTING == 0)


@kernel
def waits_for_symbiont(game: Game, animal: Animal) -> bool:
    """Rule 5.14."""
    for number in links_of(game.players[animal.owner]):
        link = game.pieces[number]
        protects = link.partner == animal.id and game.rules.traits[link.trait].powers & PROTECTS
        if protects and not link.removed and not is_fed(game.animals[link.animal]):
            return True
    return False


@kernel
def can_eat(game: Game, animal: Animal) -> bool:
    """Rule 5.2."""
    if animal.symbionts > 0 and waits_for_symbiont(game, animal):
        return False
    return has_room(animal)


@kernel
def takes_red(game: Game, animal: Animal) -> bool:
    return game.rules.carnivores_take_red | (animal.powers & (KILLS | EATS_RED) != KILLS)


@kernel
def is_ready(animal: Animal, power: int) -> bool:
    """It has the power, and has not spent it this round."""
    return animal.powers & ~animal.spent & power != 0


@inlined
def spend(animal: Animal, power: int) -> None:
    if power & ~ONCE_A_ROUND:  # a constant, so this costs nothing
        raise OverflowError("list this power in ONCE_A_ROUND, which Animal.spent is checked against")
    animal.spent |= power


@kernel
def other_end(link: Piece, animal: int) -> int:
    return link.animal + link.partner - animal


@kernel
def touches(link: Piece, animal: int) -> bool:
    return (link.animal == animal) | (link.partner == animal)


@kernel
def lies_on(piece: Piece, animal: int) -> bool:
    return touches(piece, animal) & (not piece.removed)


@kernel
def is_discarded(piece: Piece) -> bool:
    return piece.removed & (not piece.is_loose) & (not piece.is_spare)


@kernel
def fits(game: Game, animal: Animal, trait: Trait) -> bool:
    """Rule 3.4."""
    return (animal.traits & trait.conflicts == 0) & (animal.cards < game.rules.traits_per_animal)


@kernel
def link_between(game: Game, trait: int, one: Animal, other: Animal) -> int:
    """The piece, or NOBODY."""
    if one.traits & other.traits & (1 << trait):
        for number in links_of(game.players[one.owner]):
            link = game.pieces[number]
            if link.trait == trait and touches(link, one.id) and touches(link, other.id):
                return number
    return NOBODY


@kernel
def count_carriers(game: Game, traits: int) -> int:
    """Animals on the whole table that have any of the traits."""
    carriers = 0
    for number in living(game):
        carriers += game.animals[number].traits & traits != 0
    return carriers


@kernel
def strip(game: Game, animal: Animal) -> None:
    """Leave only what an animal without traits has."""
    animal.traits = animal.counts_as = animal.protected_unless = animal.hunts_only = 0
    animal.powers = animal.stores = animal.cards = animal.links = animal.symbionts = 0
    animal.kill_food = animal.escape_faces = animal.shed_food = animal.scavenges = animal.steals = animal.grazes = 0
    animal.need = 1
    animal.points = game.rules.animal_points


@inlined
def absorb(animal: Animal, number: int, trait: Trait) -> None:
    """Count one more card in. Of an action that two traits give, the animal keeps the better value."""
    if trait.powers & SHEDS and (not animal.powers & SHEDS or trait.shed_food < animal.shed_food):
        animal.shed_food = trait.shed_food
    animal.traits |= 1 << number
    animal.counts_as |= trait.counts_as
    animal.protected_unless |= trait.protected_unless
    animal.hunts_only |= trait.hunts_only
    animal.powers |= trait.powers
    animal.need += trait.extra_food
    animal.stores += trait.stores
    animal.points += trait.points
    animal.cards += 1
    animal.links += trait.is_link
    animal.kill_food = max(animal.kill_food, trait.kill_food)
    animal.escape_faces = max(animal.escape_faces, trait.escape_faces)
    animal.scavenges = max(animal.scavenges, trait.scavenges)
    animal.steals = max(animal.steals, trait.steals)
    animal.grazes = max(animal.grazes, trait.grazes)


@kernel
def recount(game: Game, animal: Animal) -> None:
    """Add up an animal's cards again, after it has lost one. Food and fat that no longer fit are lost (5.12)."""
    strip(game, animal)
    number, states = animal.newest_piece, 0
    while number != NOBODY:
        piece = game.pieces[number]
        if not piece.removed:
            absorb(animal, piece.trait, game.rules.traits[piece.trait])
            states |= piece.states & ~SLEEPS
        number = piece.previous
    for number in links_of(game.players[animal.owner]):
        link = game.pieces[number]
        if lies_on(link, animal.id):
            trait = game.rules.traits[link.trait]
            absorb(animal, link.trait, trait)
            animal.symbionts += link.partner == animal.id and trait.powers & PROTECTS != 0
    if game.rules.has_abilities:
        _apply_marks(game, animal, states)
    animal.food = min(animal.food, animal.need)
    animal.burned = min(animal.burned, animal.food)
    animal.fat = min(animal.fat, animal.stores)


@rare
def _apply_marks(game: Game, animal: Animal, states: int) -> None:
    marks = game.marks[animal.id]
    states |= marks.laid | marks.standing
    if states & MUTED:
        animal.powers &= STORES
        animal.counts_as = animal.protected_unless = animal.hunts_only = animal.symbionts = 0
        animal.kill_food = animal.escape_faces = 0
    animal.powers |= states
    animal.hunts_only |= NO_WAY_IN * (states & HARMLESS != 0)
    animal.need = max(animal.need + marks.need_shift, 1)
    bonus = max(marks.points_shift, -animal.points)
    game.players[animal.owner].score += bonus - marks.bonus
    animal.points += bonus
    marks.bonus = bonus


@kernel
def clear_marks(game: Game, animal: Animal) -> None:
    """End all that lasts until the round ends."""
    marks = game.marks[animal.id]
    marks.ignoring = marks.laid = marks.attacks = 0
    marks.outwitted = NOBODY


@kernel
def add_animal(game: Game, owner: int, card: int) -> int:
    number = game.animal_count
    game.animal_count += 1
    animal = game.animals[number]
    strip(game, animal)
    animal.id, animal.owner, animal.card, animal.newest_piece = number, owner, card, NOBODY
    animal.born, animal.died, animal.fate = game.round, 0, ALIVE
    animal.food = animal.burned = animal.fat = animal.spent = animal.may_sleep_from = 0
    animal.grazed_in = animal.ran_in = animal.mimicked_in = animal.targeted_in = 0
    animal.asleep = animal.poisoned = False
    game.living[game.living_count] = number
    game.living_count += 1

    player = game.players[owner]
    player.animals[player.animal_count] = number
    player.animal_count += 1
    player.score += animal.points
    if game.rules.has_abilities:
        _begin_marks(game, animal)
    return number


@rare
def _begin_marks(game: Game, animal: Animal) -> None:
    marks = game.marks[animal.id]
    clear_marks(game, animal)
    marks.standing = marks.need_shift = marks.points_shift = marks.bonus = 0
    marks.was_fed = marks.is_born = marks.is_turned = False
    take_in_secret(game, animal)


@inlined
def add_trait(game: Game, trait_number: int, card: int, first: int, second: int) -> int:
    """Put a card on an animal, or a link between two. For a trait that is no link, name its animal twice."""
    number = game.piece_count
    game.piece_count += 1
    piece = game.pieces[number]
    piece.trait, piece.card, piece.played_by, piece.played_in = trait_number, card, game.to_move, game.round
    piece.used_in = piece.left_in = piece.offers_animal = piece.offers_partner = 0
    piece.is_spare = False
    attach(game, number, first, second, True)
    return number


@inlined
def attach(game: Game, number: int, first: int, second: int, is_new: bool) -> None:
    piece, animal = game.pieces[number], game.animals[first]
    piece.animal, piece.partner, piece.fate, piece.states = first, second, ALIVE, 0
    piece.removed = piece.is_loose = False
    trait, owner = game.rules.traits[piece.trait], game.players[animal.owner]
    absorb(animal, piece.trait, trait)
    owner.score += trait.points
    owner.powers |= trait.powers
    owner.usable = owner.powers
    game.added_food += trait.adds_food
    if trait.is_link:
        partner = game.animals[second]
        absorb(partner, piece.trait, trait)
        partner.symbionts += trait.powers & PROTECTS != 0
        piece.previous = NOBODY
        owner.links[owner.link_count] = number
        owner.link_count += 1
        owner.blue_links += trait.powers & PASSES_BLUE != 0
    else:
        piece.previous = animal.newest_piece
        animal.newest_piece = number
    if game.rules.has_abilities:
        _attach_text(game, number, is_new)


@rare
def _attach_text(game: Game, number: int, is_new: bool) -> None:
    piece = game.pieces[number]
    if game.rules.traits[piece.trait].ability_count > 0:
        _begin_to_watch(game, piece)
        take_in(game, number, is_new)
    for end in (piece.animal, piece.partner):
        marks = game.marks[end]
        if marks.need_shift | marks.points_shift | game.animals[end].powers & MUTED:
            recount(game, game.animals[end])


@inlined
def _begin_to_watch(game: Game, piece: Piece) -> None:
    """`was_fed` is kept up only while some card watches for it, so it is renewed as a card arrives."""
    if game.rules.watches_others_feed:
        for number in living(game):
            game.marks[number].was_fed = is_fed(game.animals[number])
    for end in (piece.animal, piece.partner):
        game.marks[end].was_fed = is_fed(game.animals[end])


@kernel
def retrieve(game: Game, number: int) -> None:
    """Take a trait card that has left its animal back out of the discards. It is no link."""
    piece = game.pieces[number]
    animal = game.animals[piece.animal]
    game.players[animal.owner].discards -= is_discarded(piece)
    if piece.is_loose:
        game.loose_count -= 1
    elif animal.newest_piece == number:
        animal.newest_piece = piece.previous
    else:
        later = game.pieces[animal.newest_piece]
        while later.previous != number:
            later = game.pieces[later.previous]
        later.previous = piece.previous


@kernel
def drop_piece(game: Game, number: int) -> None:
    """Discard a card from a living animal, with the effects of rule 5.12 on its food, fat and sleep."""
    piece = game.pieces[number]
    discard_piece(game, piece, DROPPED)
    recount_after_loss(game, game.animals[piece.animal], piece)
    if piece.partner != piece.animal:
        recount_after_loss(game, game.animals[piece.partner], piece)
    owner = game.players[game.animals[piece.animal].owner]
    owner.usable = owner.powers  # it may have woken hungry


@kernel
def recount_after_loss(game: Game, animal: Animal, lost: Piece) -> None:
    could_sleep = animal.powers & SLEEPS != 0
    recount(game, animal)
    animal.asleep &= not (lost.states & SLEEPS or (could_sleep and not animal.powers & SLEEPS))


@kernel
def discard_piece(game: Game, piece: Piece, fate: int) -> None:
    """The caller recounts the animals that carried it."""
    owner, trait = game.players[game.animals[piece.animal].owner], game.rules.traits[piece.trait]
    piece.removed, piece.fate, piece.left_in = True, fate, game.turn
    owner.score -= trait.points
    owner.discards += not piece.is_spare
    game.added_food -= trait.adds_food
    if trait.is_link:
        kept = 0
        for number in links_of(owner):
            owner.links[kept] = number
            kept += not game.pieces[number].removed
        owner.link_count = kept
        owner.blue_links -= trait.powers & PASSES_BLUE != 0


@kernel
def clear_away_dead(game: Game) -> None:
    for player in head(game.players, game.player_count):
        player.animal_count = 0
    kept = 0
    for number in living(game):
        animal = game.animals[number]
        owner = game.players[animal.owner]
        game.living[kept] = owner.animals[owner.animal_count] = number
        kept += animal.fate == ALIVE
        owner.animal_count += animal.fate == ALIVE
    game.living_count = kept


@kernel
def bury(game: Game, animal: Animal, fate: int) -> None:
    """Discard an animal with its traits and links. Its record keeps what it was. Then call `clear_away_dead`."""
    owner = game.players[animal.owner]
    animal.fate, animal.died = fate, game.round
    tell(game, DIED, animal.id, fate, 0)
    owner.score -= game.rules.animal_points + (game.marks[animal.id].bonus if game.rules.has_abilities else 0)
    owner.discards += 1

    number = animal.newest_piece
    while number != NOBODY:
        piece = game.pieces[number]
        if not piece.removed:
            discard_piece(game, piece, fate)
        number = piece.previous
    if animal.links > 0:
        for place in range(owner.link_count - 1, -1, -1):
            link = game.pieces[owner.links[place]]
            if touches(link, animal.id):
                discard_piece(game, link, fate)
                partner = game.animals[other_end(link, animal.id)]
                if partner.fate == ALIVE:
                    recount(game, partner)
