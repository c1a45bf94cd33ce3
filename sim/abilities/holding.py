"""The list of the abilities in play, `Game.held`, and how often each has been used."""

from collections.abc import Iterable

from evobalance.config.card_text.ability import ROUND, THIS, TURN
from evobalance.config.card_text.parts import AS_DEFENCE, IGNORE, ONLY_ON, WRAP
from evobalance.config.limits import MAX_ABILITIES, MAX_COUNTERS, MAX_USES
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.rows import Row
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import ON_PIECES, ON_PLAYERS, SECRETS, STAND_INS, Animal, Game, Held, Lasting, UseCounter
from evobalance.sim.vocabulary import ALIVE, MUTED, NO_ANIMAL, NOBODY, USES_CAP


@inlined
def in_play(game: Game) -> Iterable[Held]:
    """Some may have left the table since the round began: see `works`."""
    return head(game.held, game.held_count)


@inlined
def listens(game: Game, trigger: int) -> bool:
    return game.listening >> trigger & 1 != 0


@inlined
def bit_of(effect: int) -> int:
    """As `parts.standing_bits`."""
    return 1 << effect % WRAP


@inlined
def works(game: Game, piece: int, animal: int) -> bool:
    card, carrier = game.pieces[piece], game.animals[animal]
    is_on_it = (not card.removed) & ((card.animal == animal) | (card.partner == animal))
    return is_on_it & _is_there(carrier) & is_switched_on(game, card.trait, carrier)


@inlined
def _is_there(carrier: Animal) -> bool:
    return (carrier.fate == ALIVE) | (carrier.fate == NO_ANIMAL)


@inlined
def is_switched_on(game: Game, trait: int, carrier: Animal) -> bool:
    return (carrier.powers & MUTED == 0) & (game.marks[carrier.id].off >> trait & 1 == 0)


@inlined
def clear_counters(game: Game, holder: int) -> None:
    for name in range(MAX_COUNTERS * (game.rules.counter_count > 0)):
        game.counters[holder].of[name] = 0


@rare
def begin_text(game: Game) -> None:
    """At an empty table: the game's own sentences come into play."""
    game.lasting_count = game.put_back = game.taken_back = 0
    listen_for_the_rest(game)
    for seat in range(game.player_count):
        game.players[seat].bans = game.players[seat].tie_points = game.unplayable[seat] = 0
        clear_counters(game, ON_PLAYERS + seat)
        for sentence in range(
            game.rules.traits[game.rules.game_text].ability_count if game.rules.game_text >= 0 else 0
        ):
            row = game.rules.game_text * MAX_ABILITIES + sentence
            _clear_uses(game, STAND_INS + seat, sentence)
            if seat == 0 or game.rules.rows[row].is_of_each_player:
                _hold(game, row, STAND_INS + seat, STAND_INS + seat)


@kernel
def listen_for_the_rest(game: Game) -> None:
    """For the standing effects that no card in play holds. Like any, they have the trigger 0."""
    for lasting in head(game.lasting, game.lasting_count):
        listen_for(game, lasting)
    game.standing |= (game.rules.choosy != 0) << ONLY_ON
    game.listening |= game.rules.choosy != 0


@inlined
def listen_for(game: Game, lasting: Lasting) -> None:
    step = game.rules.rows[lasting.row].steps[lasting.place]
    if step.lasts and (step.kind == IGNORE or not step.is_laid):
        game.standing |= bit_of(step.kind)
        game.listening |= 1


@kernel
def take_in(game: Game, number: int, is_new: bool) -> None:
    """List the abilities of a card that has come onto an animal. One that has moved keeps its count of uses."""
    piece = game.pieces[number]
    if not is_new:
        forget(game, number)
    for sentence in range(game.rules.traits[piece.trait].ability_count):
        row = piece.trait * MAX_ABILITIES + sentence
        _hold(game, row, number, piece.animal)
        if piece.partner != piece.animal and game.rules.rows[row].is_of_each_end:
            _hold(game, row, number, piece.partner)
        if is_new:
            _clear_uses(game, number, sentence)
    if is_new:
        clear_counters(game, ON_PIECES + number)
    if is_new and game.taken_back and number < SECRETS:
        _inherit_uses(game, number)


@inlined
def _clear_uses(game: Game, piece: int, sentence: int) -> None:
    counter = game.use_counters[piece * MAX_ABILITIES + sentence]
    counter.period = counter.attack = counter.round = counter.in_period = counter.in_round = 0


@rare
def _inherit_uses(game: Game, number: int) -> None:
    """A card keeps its count of uses through a stay in a hand. Of like cards, that one is played first."""
    piece = game.pieces[number]
    for earlier in range(0, number):  # from 0, so that it is signed
        before = game.pieces[earlier]
        if before.is_taken and before.left_in != NOBODY and before.trait == piece.trait:
            before.left_in = NOBODY
            for sentence in range(game.rules.traits[piece.trait].ability_count):
                game.use_counters[number * MAX_ABILITIES + sentence] = game.use_counters[
                    earlier * MAX_ABILITIES + sentence
                ]
            return


@kernel
def take_in_secret(game: Game, animal: Animal) -> None:
    """The same for the face-down trait of a new animal, if its card has one."""
    trait = NOBODY if animal.card == NOBODY else game.rules.cards[animal.card].secret
    has_secret = trait != NOBODY and game.players[animal.owner].barred >> trait & 1 == 0
    piece = game.pieces[SECRETS + animal.id]
    game.marks[animal.id].has_secret, piece.removed = has_secret, not has_secret
    if has_secret:
        piece.trait, piece.card, piece.animal, piece.partner = trait, animal.card, animal.id, animal.id
        piece.played_by, piece.played_in, piece.fate, piece.left_in = animal.owner, animal.born, ALIVE, NOBODY
        take_in(game, SECRETS + animal.id, True)


@kernel
def _hold(game: Game, row: int, piece: int, animal: int) -> None:
    held = game.held[game.held_count]
    game.held_count += 1
    held.row, held.piece, held.animal = row, piece, animal
    held.trigger, held.standing = game.rules.rows[row].trigger, game.rules.rows[row].standing
    held.watches_itself = game.rules.rows[row].watched.kind == THIS
    game.listening |= 1 << held.trigger
    game.standing |= held.standing


@kernel
def forget(game: Game, piece: int) -> None:
    kept = 0
    for place in range(game.held_count):
        game.held[kept] = game.held[place]
        kept += game.held[place].piece != piece
    game.held_count = kept


@kernel
def forget_lost(game: Game) -> None:
    """Shorten the list by the cards that have left the table. No death may be waiting to be noticed."""
    kept = listening = standing = 0
    for place in range(game.held_count):
        held = game.held[place]
        if not game.pieces[held.piece].removed and _is_there(game.animals[held.animal]):
            listening, standing = listening | 1 << held.trigger, standing | held.standing
            game.held[kept] = game.held[place]
            kept += 1
    game.held_count, game.listening, game.standing = kept, listening, standing
    listen_for_the_rest(game)


@inlined
def use_counter(game: Game, row: Row, piece: int) -> UseCounter:
    return game.use_counters[piece * MAX_ABILITIES + row.sentence]


@inlined
def _period(game: Game, row: Row) -> int:
    return game.turn if row.period == TURN else game.round if row.period == ROUND else 0


@kernel
def is_used_up(game: Game, row: Row, piece: int) -> bool:
    counter = use_counter(game, row, piece)
    at_its_limit = row.times > 0 and counter.period == _period(game, row) and counter.in_period >= row.times
    has_answered = row.trigger == AS_DEFENCE and 0 != game.open_attack == counter.attack
    return at_its_limit or has_answered or (counter.round == game.round and counter.in_round >= MAX_USES)


@kernel
def count_use(game: Game, row: Row, piece: int) -> None:
    counter, period = use_counter(game, row, piece), _period(game, row)
    counter.in_period = counter.in_period * (counter.period == period) + (row.times > 0)
    counter.in_round = counter.in_round * (counter.round == game.round) + 1
    counter.period, counter.round, counter.attack = period, game.round, game.open_attack
    game.has_reached_cap |= counter.in_round >= MAX_USES
    note_cap(game, USES_CAP, row.trait, counter.in_round >= MAX_USES > counter.in_period)
