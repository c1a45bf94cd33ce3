"""Hands, and dealing from the deck."""

from collections.abc import Iterable

from evobalance.sim.animals import left_of
from evobalance.sim.events import tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game, Player
from evobalance.sim.vocabulary import DREW


@kernel
def kinds_in_hand(player: Player) -> Iterable[int]:
    return head(player.kinds, player.kind_count)


@kernel
def add_to_hand(player: Player, card: int) -> None:
    is_new = player.hand[card] == 0
    player.kinds[player.kind_count] = card
    player.place[card] = player.kind_count if is_new else player.place[card]
    player.kind_count += is_new
    player.hand[card] += 1
    player.hand_size += 1


@kernel
def take_from_hand(player: Player, card: int) -> None:
    player.hand[card] -= 1
    player.hand_size -= 1
    if player.hand[card] == 0:
        player.kind_count -= 1
        last = player.kinds[player.kind_count]
        player.kinds[player.place[card]] = last
        player.place[last] = player.place[card]


@kernel
def empty_hand(player: Player) -> None:
    for card in kinds_in_hand(player):
        player.hand[card] = 0
    player.kind_count = player.hand_size = 0


@kernel
def cards_due(game: Game, animals: int, hand_size: int) -> int:
    """Rule 6.3."""
    refills = animals == 0 and (hand_size == 0 or not game.rules.refill_needs_empty_hand)
    return game.rules.refill if refills else animals + game.rules.extra_draw


@kernel
def deal(game: Game) -> None:
    """Give out what each player is `due`, a card at a time from the round's first player (2.1, 6.3)."""
    due = 0
    for player in head(game.players, game.player_count):
        due += player.due
    seat = game.first
    end = min(game.drawn + due, game.deck_size)
    while game.drawn < end:
        player = game.players[seat]
        if player.due > 0:
            draw = game.deck[game.drawn]
            draw.player, draw.round = seat, game.round + 1
            add_to_hand(player, draw.card)
            tell(game, DREW, seat, draw.card, 0)
            game.drawn += 1
            game.dealt += 1
            player.due -= 1
        seat = left_of(game, seat)


@kernel
def call_for_discards(game: Game) -> None:
    """The move goes to whoever holds too many cards, from the first player on, and then to the first player."""
    game.to_move, game.discarding = game.first, True
    for _ in range(game.player_count):
        if game.players[game.to_move].hand_size > game.rules.hand_limit:
            return
        game.to_move = left_of(game, game.to_move)
    game.discarding = False


@kernel
def discard_from_hand(game: Game, seat: int, card: int) -> None:
    take_from_hand(game.players[seat], card)
    game.players[seat].discards += 1
    discard = game.discarded[game.discard_count]
    discard.card, discard.player = card, seat
    game.discard_count += 1
