"""A guess at all that rule 2.3 hides from the player to move."""

from evobalance.sim.abilities.holding import forget, take_in_secret
from evobalance.sim.animals import is_discarded
from evobalance.sim.hands import add_to_hand, empty_hand, kinds_in_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel, rare
from evobalance.sim.rng import SHUFFLE, below, mix, stream_seed
from evobalance.sim.state import SECRETS, Animal, Game, Piece
from evobalance.sim.table import seed_streams
from evobalance.sim.vocabulary import ALIVE, NOBODY


@kernel
def determinize(world: Game, unseen: list[int], key: int, number: int) -> None:
    """Deal the unseen cards afresh, and seed new dice. `unseen` is scratch."""
    left = _count_unseen(world, unseen)
    bits = stream_seed(key, number, SHUFFLE)
    for seat in range(world.player_count):
        if seat != world.to_move:
            player = world.players[seat]
            size = player.hand_size
            empty_hand(player)
            for _ in range(size):
                add_to_hand(player, _take(unseen, below(mix(bits, left), left)))
                left -= 1
    for place in range(world.drawn, world.deck_size):
        world.deck[place].card = _take(unseen, below(mix(bits, left), left))
        left -= 1
    for place in head(world.living, world.living_count * (world.rules.secrets != 0)):
        animal = world.animals[place]
        if _is_unseen(world, animal):
            animal.card = _take(unseen, below(mix(bits, left), left))
            left -= 1
            forget(world, SECRETS + animal.id)
            take_in_secret(world, animal)
    if world.rules.recalls:
        _deal_what_may_return(world, unseen, bits, left)
    seed_streams(world, key, number)
    world.scripted_dice = NOBODY
    world.counting = world.telling = False


@rare
def _deal_what_may_return(world: Game, unseen: list[int], bits: int, left: int) -> None:
    """The discards of the others, the cards under their animals, and those animals' own."""
    for animal in head(world.animals, world.animal_count):
        if _is_unseen(world, animal) and (animal.fate != ALIVE or world.rules.secrets == 0):
            animal.card = _take(unseen, below(mix(bits, left), left))
            left -= 1
    for piece in head(world.pieces, world.piece_count):
        if _is_unseen_piece(world, piece):
            piece.card = _take(unseen, below(mix(bits, left), left))
            left -= 1
    for discard in head(world.discarded, world.discard_count):
        if discard.player != world.to_move:
            discard.card = _take(unseen, below(mix(bits, left), left))
            left -= 1


@kernel
def _is_unseen_piece(game: Game, piece: Piece) -> bool:
    return is_discarded(piece) and game.animals[piece.animal].owner != game.to_move and piece.card != NOBODY


@kernel
def _is_unseen(game: Game, animal: Animal) -> bool:
    if game.rules.recalls and game.marks[animal.id].is_taken:
        return False
    is_turned = game.rules.secrets != 0 and game.marks[animal.id].is_turned
    return animal.owner != game.to_move and animal.card != NOBODY and not is_turned


@kernel
def _count_unseen(game: Game, unseen: list[int]) -> int:
    """Only the totals by kind, which the player could work out from the cards that they do see."""
    for card in range(game.rules.card_count):
        unseen[card] = 0
    for seat in range(game.player_count):
        if seat != game.to_move:
            for card in kinds_in_hand(game.players[seat]):
                unseen[card] += game.players[seat].hand[card]
    for animal in head(game.animals, game.animal_count):
        if _is_unseen(game, animal):
            unseen[animal.card] += 1
    for piece in head(game.pieces, game.piece_count):
        if _is_unseen_piece(game, piece):
            unseen[piece.card] += 1
    for discard in head(game.discarded, game.discard_count):
        unseen[discard.card] += discard.player != game.to_move
    for place in range(game.drawn, game.deck_size + game.set_aside):
        unseen[game.deck[place].card] += 1
    total = 0
    for copies in head(unseen, game.rules.card_count):
        total += copies
    return total


@kernel
def _take(unseen: list[int], place: int) -> int:
    card = 0
    while place >= unseen[card]:
        place -= unseen[card]
        card += 1
    unseen[card] -= 1
    return card
