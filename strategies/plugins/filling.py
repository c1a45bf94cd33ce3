"""Copies what the player to move may see into a `Sight`. Nothing else reaches a plug-in."""

from evobalance.sim.animals import animals_of, can_eat, is_fed, left_of, links_of, touches
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.moves import action_of, animal_of, card_of, other_of, trait_of
from evobalance.sim.rng import mix
from evobalance.sim.shelter import may_attack
from evobalance.sim.state import Animal, Game, Piece
from evobalance.sim.vocabulary import (
    ALIVE,
    ATTACK,
    BURN,
    DEFENCE,
    DEVELOPMENT,
    DROP,
    DROP_LINK,
    FEEDING,
    KILLS,
    MIMIC,
    NOBODY,
    PASS,
    PIRATE,
    PLAY_ANIMAL,
    PLAY_LINK,
    PLAY_TRAIT,
)
from evobalance.strategies.plugins.sight import MoveRow, Sight, Span

# Actions, a bit each, whose move names such a thing.
_WITH_CARD = 1 << PLAY_ANIMAL | 1 << PLAY_TRAIT | 1 << PLAY_LINK
_WITH_TRAIT = 1 << PLAY_TRAIT | 1 << PLAY_LINK | 1 << DROP | 1 << DROP_LINK
_WITH_ANIMAL = ~(1 << PASS | 1 << PLAY_ANIMAL)
_WITH_OTHER = 1 << PLAY_LINK | 1 << ATTACK | 1 << PIRATE | 1 << MIMIC | 1 << DROP_LINK


@kernel
def fill_sight(game: Game, sight: Sight) -> None:
    """The legal moves must have been listed."""
    sight.listed_count = sight.listed_for_rules
    rewind_rng(game, sight)
    _fill_table(game, sight)
    _fill_own_cards(game, sight)
    for seat in range(game.player_count):
        _fill_player(game, sight, seat)
    _begin(sight, sight.move_span)
    for index in range(game.move_count):
        _fill_move(sight.moves[index], game.moves[index])
        _add(sight, sight.move_span, index)


@kernel
def rewind_rng(game: Game, sight: Sight) -> None:
    """The player's stream is left as it is, so that a built-in which is handed the decision plays as it would alone."""
    sight.stream = mix(mix(game.players[game.to_move].stream, 1), game.moves_made)


@kernel
def _begin(sight: Sight, span: Span) -> None:
    span.start = span.end = sight.listed_count


@kernel
def _add(sight: Sight, span: Span, row: int) -> None:
    """To the span that was begun last."""
    sight.listed[span.end] = row
    span.end = sight.listed_count = span.end + 1


@kernel
def _fill_table(game: Game, sight: Sight) -> None:
    view = sight.table
    view.me, view.first, view.round, view.last_round = game.to_move, game.first, game.round, game.last_round
    view.phase = DEVELOPMENT if game.phase == DEVELOPMENT else FEEDING
    view.bank, view.deck = game.bank, game.deck_size - game.drawn
    view.food_dice, view.food_bonus = game.rules.food_dice, game.rules.food_bonus + game.added_food
    view.attacker = game.hunter if game.phase == DEFENCE else NOBODY
    view.target = game.prey if game.phase == DEFENCE else NOBODY

    _begin(sight, view.players)
    for seat in range(game.player_count):
        _add(sight, view.players, seat)
    _begin(sight, view.opponents)
    seat = left_of(game, game.to_move)
    while seat != game.to_move:
        _add(sight, view.opponents, seat)
        seat = left_of(game, seat)
    _begin(sight, view.animals)
    for seat in range(game.player_count):
        animals = sight.players[seat].animals
        _begin(sight, animals)
        for number in animals_of(game.players[seat]):
            _add(sight, animals, number)
    view.animals.end = sight.listed_count


@kernel
def _fill_own_cards(game: Game, sight: Sight) -> None:
    me, hand, discards = game.players[game.to_move], sight.table.hand, sight.table.discards
    _begin(sight, hand)
    for card in head(me.kinds, me.kind_count):
        for _ in range(me.hand[card]):
            _add(sight, hand, card)
    _begin(sight, discards)
    for animal in head(game.animals, game.animal_count):
        if animal.fate != ALIVE and animal.owner == game.to_move:
            _add(sight, discards, animal.card)
    for piece in head(game.pieces, game.piece_count):
        if piece.removed and game.animals[piece.animal].owner == game.to_move:
            _add(sight, discards, piece.card)
    _begin(sight, sight.table.barred)
    for trait in bits_in(me.barred):
        _add(sight, sight.table.barred, trait)


@kernel
def _fill_player(game: Game, sight: Sight, seat: int) -> None:
    player, row = game.players[seat], sight.players[seat]
    row.seat, row.score, row.hand, row.discards = seat + 1, player.score, player.hand_size, player.discards
    row.passed = player.passed if game.phase == DEVELOPMENT else _has_sat_idle(game, seat)
    _begin(sight, row.links)
    for number in links_of(player):
        piece, link = game.pieces[number], sight.links[number]
        link.trait, link.animal, link.other = piece.trait, piece.animal, piece.partner
        _add(sight, row.links, number)
    for number in animals_of(player):
        _fill_animal(game, sight, game.animals[number])


@kernel
def _has_sat_idle(game: Game, seat: int) -> bool:
    """Rule 5.5: their last turn had no action, and nobody has acted since."""
    turns_ago = (game.turn_player - seat) % game.player_count
    return not game.acted and 0 < turns_ago <= game.passes


@kernel
def _fill_animal(game: Game, sight: Sight, animal: Animal) -> None:
    row = sight.animals[animal.id]
    row.owner, row.card = animal.owner, animal.card if animal.owner == game.to_move else NOBODY
    row.need, row.food, row.burned, row.fat = animal.need, animal.food, animal.burned, animal.fat
    row.stores, row.points, row.fed, row.can_eat = animal.stores, animal.points, is_fed(animal), can_eat(game, animal)
    row.asleep, row.slept, row.poisoned = animal.asleep, animal.may_sleep_from == game.round + 1, animal.poisoned
    _fill_traits(game, sight, animal)

    _begin(sight, row.used)
    for trait in bits_in(animal.traits if animal.spent else 0):
        if game.rules.traits[trait].powers & animal.spent:
            _add(sight, row.used, trait)

    _begin(sight, row.prey)
    if animal.powers & KILLS:
        for owner in head(game.players, game.player_count):
            for number in animals_of(owner):
                if may_attack(game, animal, game.animals[number]):
                    _add(sight, row.prey, number)


@kernel
def _fill_traits(game: Game, sight: Sight, animal: Animal) -> None:
    """Two spans side by side: the traits, and the cards that they are printed on."""
    traits, cards = sight.animals[animal.id].traits, sight.animals[animal.id].trait_cards
    _begin(sight, traits)
    cards.start = cards.end = traits.start + animal.cards
    number = animal.newest_piece
    while number != NOBODY:
        if not game.pieces[number].removed:
            _add_piece(sight, traits, cards, game.pieces[number])
        number = game.pieces[number].previous
    for number in links_of(game.players[animal.owner]):
        if touches(game.pieces[number], animal.id):
            _add_piece(sight, traits, cards, game.pieces[number])


@kernel
def _add_piece(sight: Sight, traits: Span, cards: Span, piece: Piece) -> None:
    _add(sight, traits, piece.trait)
    _add(sight, cards, piece.card)


@kernel
def _fill_move(row: MoveRow, move: int) -> None:
    action = action_of(move)
    row.action = PLAY_TRAIT if action == PLAY_LINK else DROP if action == DROP_LINK else action
    row.card = card_of(move) if _WITH_CARD >> action & 1 else NOBODY
    row.trait = trait_of(move) if _WITH_TRAIT >> action & 1 else NOBODY
    row.animal = animal_of(move) if _WITH_ANIMAL >> action & 1 else NOBODY
    row.other = other_of(move) if _WITH_OTHER >> action & 1 else NOBODY
    row.fat = other_of(move) if action == BURN else 0
