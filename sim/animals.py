"""Animals and the cards on them: birth, gaining and losing traits, hunger, death."""

from collections.abc import Iterable

from evobalance.config.card_text import parts
from evobalance.sim.abilities.holding import clear_counters, take_in, take_in_secret
from evobalance.sim.events import tell
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.rulebook import Trait
from evobalance.sim.state import Animal, Game, Marks, Piece, Player
from evobalance.sim.vocabulary import (
    ALIVE,
    DEFENCES,
    DIED,
    DROPPED,
    EATS_LINKED_RED,
    EATS_RED,
    FASTING,
    FORAGES,
    FREE_ACTIONS,
    GRAZES,
    HARMLESS,
    KILLS,
    MUTED,
    NO_WAY_IN,
    NOBODY,
    ONCE_A_ROUND,
    PASSES_BLUE,
    PROTECTS,
    REFUSES_BLUE,
    REFUSES_RED,
    SATED,
    SCAVENGES,
    SHEDS,
    SLEEPS,
    STEALS,
    STORES,
)

_BANS = 1 << parts.BAN | 1 << parts.PROOF
_NOT_ON = parts.standing_bits(parts.NOT_ON)
_CLOSINGS = 1 << parts.PROOF | 1 << parts.PLAYER_BAN | 1 << parts.ONLY_ON | _NOT_ON
_BANNED_POWERS = (
    (parts.NO_RED, EATS_LINKED_RED),
    (parts.NO_BURNING, STORES),
    (parts.NO_GRAZING, GRAZES),
    (parts.NO_STEALING, STEALS),
    (parts.NO_SLEEP, SLEEPS),
    (parts.NO_SCAVENGING, SCAVENGES),
    (parts.NO_DEFENCES, DEFENCES),
    (parts.NO_ACTIONS, FORAGES | FREE_ACTIONS),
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


@inlined
def true_need(game: Game, animal: Animal) -> int:
    """Under rules with card text."""
    return animal.need - game.marks[animal.id].beyond


@kernel
def room_beyond(game: Game, animal: Animal, appetite: int) -> int:
    """For tokens beyond its need. Once it is full, its need grows by this and it counts as fed, so no rule changes."""
    surplus = animal.food - true_need(game, animal)
    return appetite if surplus >= 0 and animal.fat >= animal.stores else min(max(surplus, 0), appetite)


@inlined
def red_on(game: Game, animal: Animal) -> int:
    """Under rules that watch tokens. An animal that loses food loses the blue first."""
    return min(game.marks[animal.id].red, animal.food - animal.burned)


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
    is_its_diet = game.rules.carnivores_take_red | (animal.powers & (KILLS | EATS_RED) != KILLS)
    return is_its_diet & (animal.powers & REFUSES_RED == 0)


@inlined
def is_banned(game: Game, animal: Animal, ban: int) -> bool:
    return game.standing & _BANS != 0 and game.marks[animal.id].bans >> ban & 1 != 0


@inlined
def can_be_robbed(game: Game, animal: Animal) -> bool:
    return not (is_banned(game, animal, parts.NO_ROBBERY) or is_banned(game, animal, parts.NO_FOOD_LOSS))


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
    return piece.removed & (not piece.is_loose) & (not piece.is_spare) & (not piece.is_taken)


@kernel
def has_place(game: Game, animal: Animal, trait: Trait) -> bool:
    """Rule 3.4."""
    return (animal.traits & trait.conflicts == 0) & (animal.cards < game.rules.traits_per_animal)


@kernel
def fits(game: Game, animal: Animal, trait: Trait) -> bool:
    """The player to move may play it there."""
    return has_place(game, animal, trait) & (closed_to_mover(game, animal) >> trait.number & 1 == 0)


@inlined
def closed_to_mover(game: Game, animal: Animal) -> int:
    """The traits that card text keeps the player to move from playing on it."""
    return unplayable_on(game, animal, game.to_move) if game.standing & _CLOSINGS else 0


@rare
def unplayable_on(game: Game, animal: Animal, seat: int) -> int:
    on_its_owner = game.unplayable_on[seat, animal.owner] if game.standing & _NOT_ON else 0
    return closed_to(game, animal, seat) | game.unplayable[seat] | on_its_owner


@rare
def closed_to(game: Game, animal: Animal, seat: int) -> int:
    """The traits that it cannot be given by that player."""
    marks = game.marks[animal.id]
    return marks.closed | (0 if animal.owner == seat else marks.closed_to_others)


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
    if marks.off | marks.granted:
        _work_with(game, animal, (animal.traits | marks.granted) & ~marks.off)
    if states & MUTED:
        animal.powers &= STORES
        animal.counts_as = animal.protected_unless = animal.hunts_only = animal.symbionts = 0
        animal.kill_food = animal.escape_faces = 0
    animal.powers |= states
    if marks.bans:
        _apply_bans(animal, marks.bans)
    animal.hunts_only |= NO_WAY_IN * (states & HARMLESS != 0)
    animal.need = 0 if marks.bans >> parts.NO_NEED & 1 else max(animal.need + marks.need_shift, 1)
    animal.need += marks.beyond
    animal.powers |= SATED * (marks.beyond > 0)
    bonus = max(marks.points_shift, -animal.points)
    game.players[animal.owner].score += bonus - marks.bonus
    animal.points += bonus
    marks.bonus = bonus


@rare
def _work_with(game: Game, animal: Animal, working: int) -> None:
    """It has the abilities of these traits, and all else from its own cards."""
    traits, need, stores, points = animal.traits, animal.need, animal.stores, animal.points
    cards, links, symbionts = animal.cards, animal.links, animal.symbionts
    strip(game, animal)
    for number in bits_in(working):
        absorb(animal, number, game.rules.traits[number])
        stores += game.rules.traits[number].stores * (traits >> number & 1 == 0)
    animal.traits, animal.need, animal.stores, animal.points = traits, need, stores, points
    animal.cards, animal.links, animal.symbionts = cards, links, symbionts * (animal.powers & PROTECTS != 0)


@inlined
def _apply_bans(animal: Animal, bans: int) -> None:
    for ban, powers in _BANNED_POWERS:
        animal.powers &= ~(powers * (bans >> ban & 1))
    animal.powers |= REFUSES_RED * (bans >> parts.NO_RED & 1) | REFUSES_BLUE * (bans >> parts.NO_BLUE & 1)
    animal.stores *= 1 - (bans >> parts.NO_FAT & 1)


@kernel
def clear_marks(game: Game, animal: Animal) -> None:
    """End all that lasts until the round ends."""
    marks = game.marks[animal.id]
    marks.ignoring = marks.laid = marks.attacks = marks.hunts = marks.kills = 0
    marks.outwitted = NOBODY


@inlined
def clear_standing(marks: Marks) -> None:
    marks.standing = marks.bans = marks.need_shift = marks.points_shift = marks.appetite = marks.beyond = 0
    marks.off = marks.granted = marks.closed = marks.closed_to_others = 0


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
    clear_standing(marks)
    clear_counters(game, animal.id)
    marks.bonus = marks.under = marks.red = 0
    marks.was_fed = marks.is_born = marks.is_turned = marks.is_taken = False
    take_in_secret(game, animal)


@inlined
def add_trait(game: Game, trait_number: int, card: int, first: int, second: int) -> int:
    """Put a card on an animal, or a link between two. For a trait that is no link, name its animal twice."""
    number = game.piece_count
    game.piece_count += 1
    piece = game.pieces[number]
    piece.trait, piece.card, piece.played_by, piece.played_in = trait_number, card, game.to_move, game.round
    piece.used_in = piece.left_in = piece.offers_animal = piece.offers_partner = 0
    piece.is_spare = piece.is_taken = False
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
    is_muted = (animal.powers | game.animals[second].powers) & MUTED
    if game.rules.has_abilities and trait.ability_count | game.standing | is_muted:
        _attach_text(game, number, is_new)


@rare
def _attach_text(game: Game, number: int, is_new: bool) -> None:
    piece = game.pieces[number]
    if game.rules.traits[piece.trait].ability_count > 0:
        _begin_to_watch(game, piece)
        take_in(game, number, is_new)
    for end in (piece.animal, piece.partner):
        marks = game.marks[end]
        if (
            marks.need_shift
            | marks.points_shift
            | marks.off
            | marks.granted
            | marks.bans
            | game.animals[end].powers & MUTED
        ):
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
    """Take a trait card that has left its animal back out of the discards."""
    piece = game.pieces[number]
    animal = game.animals[piece.animal]
    game.players[animal.owner].discards -= is_discarded(piece)
    if piece.is_loose:
        game.loose_count -= 1
    elif animal.newest_piece == number:
        animal.newest_piece = piece.previous
    elif piece.animal == piece.partner:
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
    owner.score -= game.rules.animal_points
    owner.discards += 1
    if game.rules.has_abilities:
        owner.score -= game.marks[animal.id].bonus
        owner.discards += game.marks[animal.id].under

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
