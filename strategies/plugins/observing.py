"""Copies what the player to move may see into an `Observation`. Nothing else reaches a plug-in."""

from evobalance.sim.abilities.choices import row_of_use
from evobalance.sim.abilities.holding import in_play, is_used_up
from evobalance.sim.abilities.piles import is_a_discard
from evobalance.sim.animals import (
    animals_of,
    can_eat,
    is_discarded,
    is_fed,
    left_of,
    lies_on,
    links_of,
    touches,
    true_need,
)
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.moves import (
    FOR_AN_OPTION,
    NO_CARD,
    action_of,
    animal_of,
    ask_of,
    card_of,
    chosen_of,
    far_end_of,
    fat_of,
    other_of,
    partner_of,
    piece_of,
    sentence_of,
    trait_of,
    trait_played,
)
from evobalance.sim.rng import mix
from evobalance.sim.shelter import may_attack
from evobalance.sim.state import ON_PIECES, ON_PLAYERS, SECRETS, Animal, Game, Piece
from evobalance.sim.vocabulary import (
    ALIVE,
    ATTACK,
    BURN,
    CHOOSE,
    CLAIM,
    DECLINE,
    DEVELOPMENT,
    DISCARD,
    DROP,
    DROP_LINK,
    FASTING,
    KILLS,
    MIMIC,
    NOBODY,
    PASS,
    PIRATE,
    PLAY_ANIMAL,
    PLAY_LINK,
    PLAY_TRAIT,
    SHIELDED,
    TAKE,
    USE,
)
from evobalance.strategies.plugins.observation import MoveRow, Observation, Span

# Actions, a bit each, whose move names such a thing.
_WITH_CARD = 1 << PLAY_ANIMAL | 1 << PLAY_TRAIT | 1 << PLAY_LINK | 1 << DISCARD
_WITH_TRAIT = 1 << PLAY_TRAIT | 1 << PLAY_LINK | 1 << DROP | 1 << DROP_LINK | 1 << USE | 1 << CLAIM | 1 << TAKE
_WITH_ANIMAL = ~(1 << PASS | 1 << PLAY_ANIMAL | 1 << DISCARD | 1 << DECLINE)
_WITH_OTHER = 1 << PLAY_LINK | 1 << ATTACK | 1 << PIRATE | 1 << MIMIC | 1 << DROP_LINK | 1 << TAKE


@kernel
def observe(game: Game, observation: Observation) -> None:
    """The legal moves must have been listed."""
    observation.listed_count = observation.listed_for_rules
    rewind_rng(game, observation)
    _fill_table(game, observation)
    _fill_own_cards(game, observation)
    for seat in range(game.player_count):
        _fill_player(game, observation, seat)
    _begin(observation, observation.move_span)
    for index in range(game.move_count):
        _fill_move(game, observation.moves[index], game.moves[index])
        _add(observation, observation.move_span, index)


@kernel
def rewind_rng(game: Game, observation: Observation) -> None:
    """The player's stream is left as it is, so that a built-in which is handed the decision plays as it would alone."""
    observation.stream = mix(mix(game.players[game.to_move].stream, 1), game.moves_made)


@kernel
def _begin(observation: Observation, span: Span) -> None:
    span.start = span.end = observation.listed_count


@kernel
def _add(observation: Observation, span: Span, row: int) -> None:
    """To the span that was begun last."""
    observation.listed[span.end] = row
    span.end = observation.listed_count = span.end + 1


@kernel
def _fill_table(game: Game, observation: Observation) -> None:
    view = observation.table
    view.me, view.first, view.round, view.last_round = game.to_move, game.first, game.round, game.last_round
    view.phase, view.food_roll = game.stage, game.food_roll
    view.bank, view.deck = game.bank, game.deck_size - game.drawn
    view.food_dice, view.food_bonus = game.rules.food_dice, game.rules.food_bonus + game.added_food
    view.attacker = game.hunter if game.open_attack and game.animals[game.hunter].fate == ALIVE else NOBODY
    view.target = game.prey if game.open_attack and game.animals[game.prey].fate == ALIVE else NOBODY

    _begin(observation, view.players)
    for seat in range(game.player_count):
        _add(observation, view.players, seat)
    _begin(observation, view.opponents)
    seat = left_of(game, game.to_move)
    while seat != game.to_move:
        _add(observation, view.opponents, seat)
        seat = left_of(game, seat)
    _begin(observation, view.animals)
    for seat in range(game.player_count):
        animals = observation.players[seat].animals
        _begin(observation, animals)
        for number in animals_of(game.players[seat]):
            _add(observation, animals, number)
    view.animals.end = observation.listed_count
    _begin(observation, view.loose)
    for piece in head(game.pieces, game.piece_count * (game.loose_count > 0)):
        if piece.is_loose:
            _add(observation, view.loose, piece.trait)


@kernel
def _fill_own_cards(game: Game, observation: Observation) -> None:
    me, hand, discards = game.players[game.to_move], observation.table.hand, observation.table.discards
    _begin(observation, hand)
    for card in head(me.kinds, me.kind_count):
        for _ in range(me.hand[card]):
            _add(observation, hand, card)
    _begin(observation, discards)
    for animal in head(game.animals, game.animal_count):
        is_taken = game.rules.recalls and game.marks[animal.id].is_taken
        if animal.fate != ALIVE and animal.owner == game.to_move and not is_taken:
            _add(observation, discards, animal.card)
    for piece in head(game.pieces, game.piece_count):
        if is_discarded(piece) and game.animals[piece.animal].owner == game.to_move:
            _add(observation, discards, piece.card)
    for discard in head(game.discarded, game.discard_count):
        if discard.player == game.to_move and is_a_discard(game, discard):
            _add(observation, discards, discard.card)
    _begin(observation, observation.table.barred)
    for trait in bits_in(me.barred):
        _add(observation, observation.table.barred, trait)


@kernel
def _fill_player(game: Game, observation: Observation, seat: int) -> None:
    player, row = game.players[seat], observation.players[seat]
    row.seat, row.score, row.hand, row.discards = seat + 1, player.score, player.hand_size, player.discards
    row.passed = player.passed if game.stage == DEVELOPMENT else _has_sat_idle(game, seat)
    _begin(observation, row.links)
    for number in links_of(player):
        piece, link = game.pieces[number], observation.links[number]
        link.trait, link.animal, link.other = piece.trait, piece.animal, piece.partner
        _add(observation, row.links, number)
    _begin(observation, row.counters)
    _add_counters(game, observation, row.counters, ON_PLAYERS + seat)
    for number in animals_of(player):
        _fill_animal(game, observation, game.animals[number])
        _fill_stock(game, observation, game.animals[number])


@kernel
def _add_counters(game: Game, observation: Observation, span: Span, holder: int) -> None:
    for name in range(game.rules.counter_count):
        for _ in range(game.counters[holder].of[name]):
            _add(observation, span, name)


@kernel
def _fill_stock(game: Game, observation: Observation, animal: Animal) -> None:
    """Its counters, and the cards under it."""
    row = observation.animals[animal.id]
    _begin(observation, row.counters)
    _add_counters(game, observation, row.counters, animal.id)
    _begin(observation, row.card_counters)
    for number in range(game.piece_count * (game.rules.counter_count > 0)):
        if lies_on(game.pieces[number], animal.id) and game.rules.traits[game.pieces[number].trait].ability_count:
            _add_counters(game, observation, row.card_counters, ON_PIECES + number)
    row.under = game.marks[animal.id].under if game.rules.has_abilities else 0
    _begin(observation, row.cards_under)
    for discard in head(game.discarded, game.discard_count * (row.under > 0 and animal.owner == game.to_move)):
        if discard.under == animal.id:
            _add(observation, row.cards_under, discard.card)


@kernel
def _has_sat_idle(game: Game, seat: int) -> bool:
    """Rule 5.5: their last turn had no action, and nobody has acted since."""
    turns_ago = (game.turn_player - seat) % game.player_count
    return not game.acted and 0 < turns_ago <= game.passes


@kernel
def _fill_animal(game: Game, observation: Observation, animal: Animal) -> None:
    row = observation.animals[animal.id]
    is_seen = animal.owner == game.to_move or (game.rules.secrets != 0 and game.marks[animal.id].is_turned)
    row.owner, row.card = animal.owner, animal.card if is_seen else NOBODY
    row.hidden = animal.powers & (SHIELDED | FASTING) == SHIELDED | FASTING
    row.need = true_need(game, animal) if game.rules.has_abilities else animal.need
    row.food, row.burned, row.fat = animal.food, animal.burned, animal.fat
    row.stores, row.points, row.fed, row.can_eat = animal.stores, animal.points, is_fed(animal), can_eat(game, animal)
    row.asleep, row.slept, row.poisoned = animal.asleep, animal.may_sleep_from == game.round + 1, animal.poisoned
    _fill_traits(game, observation, animal)

    _begin(observation, row.used)
    used_up = 0
    for held in in_play(game):
        if held.animal == animal.id and held.piece < SECRETS and game.rules.rows[held.row].times > 0:
            used_up |= is_used_up(game, game.rules.rows[held.row], held.piece) << game.rules.rows[held.row].trait
    for trait in bits_in(animal.traits if animal.spent | used_up else 0):
        if game.rules.traits[trait].powers & animal.spent or used_up >> trait & 1:
            _add(observation, row.used, trait)

    _begin(observation, row.prey)
    if animal.powers & KILLS:
        for owner in head(game.players, game.player_count):
            for number in animals_of(owner):
                if may_attack(game, animal, game.animals[number]):
                    _add(observation, row.prey, number)


@kernel
def _fill_traits(game: Game, observation: Observation, animal: Animal) -> None:
    """Two spans side by side: the traits, and the cards that they are printed on."""
    traits, cards = observation.animals[animal.id].traits, observation.animals[animal.id].trait_cards
    _begin(observation, traits)
    cards.start = cards.end = traits.start + animal.cards
    number = animal.newest_piece
    while number != NOBODY:
        if not game.pieces[number].removed:
            _add_piece(observation, traits, cards, game.pieces[number])
        number = game.pieces[number].previous
    for number in links_of(game.players[animal.owner]):
        if touches(game.pieces[number], animal.id):
            _add_piece(observation, traits, cards, game.pieces[number])


@kernel
def _add_piece(observation: Observation, traits: Span, cards: Span, piece: Piece) -> None:
    _add(observation, traits, piece.trait)
    _add(observation, cards, piece.card)


@kernel
def _fill_move(game: Game, row: MoveRow, move: int) -> None:
    action = action_of(move)
    row.action = PLAY_TRAIT if action == PLAY_LINK else DROP if action == DROP_LINK else action
    row.card = card_of(move) if _WITH_CARD >> action & 1 else NOBODY
    row.trait = trait_of(move) if _WITH_TRAIT >> action & 1 else NOBODY
    row.animal = animal_of(move) if _WITH_ANIMAL >> action & 1 else NOBODY
    row.other = other_of(move) if _WITH_OTHER >> action & 1 else NOBODY
    row.fat = fat_of(move) if action == BURN else 0
    row.sentence, row.partner, row.player, row.named, row.named_end = 0, NOBODY, NOBODY, NOBODY, NOBODY
    row.option = 0
    if action in (USE, ATTACK) and piece_of(move) != NOBODY:
        row.named = game.pieces[piece_of(move)].trait
    if action == USE:
        ability = row_of_use(game, move)
        row.sentence, row.partner = sentence_of(move) + 1, partner_of(move)
        row.card = NOBODY if card_of(move) == NO_CARD else card_of(move)
        row.player, row.other = (chosen_of(move), NOBODY) if ability.chooses_player else (NOBODY, chosen_of(move))
        row.named_end = NOBODY if ability.trait_step == NOBODY else far_end_of(game, move)
        row.animal = NOBODY if ability.trait == game.rules.game_text else row.animal
    if ask_of(move):
        is_option = ask_of(move) == FOR_AN_OPTION
        row.action, row.partner, row.named_end = CHOOSE, NOBODY, far_end_of(game, move)
        row.option, row.other = (partner_of(move), NOBODY) if is_option else (0, partner_of(move))
        row.named = max(row.named, trait_played(game, move))
