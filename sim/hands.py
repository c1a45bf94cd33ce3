"""Hands, and the cards that come from the deck."""

from collections.abc import Iterable

from evobalance.config.card_text.parts import NO_ANIMALS
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.animals import add_animal, is_fed, left_of, living
from evobalance.sim.events import tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import offer, with_card
from evobalance.sim.state import Game, Player, Task
from evobalance.sim.vocabulary import BORN, DISCARD, DISCARDING, DISCARDS, DREW, LAST_DEAL, MIDDLE, NOBODY, OPENING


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
def cards_left(game: Game) -> int:
    return game.deck_size - game.drawn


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
    is_last = (end == game.deck_size) | (game.round + 1 == game.rules.rounds)
    stage = OPENING if game.round == 0 else LAST_DEAL if is_last else MIDDLE
    while game.drawn < end:
        player = game.players[seat]
        if player.due > 0:
            card = take_top_card(game, seat, stage, False)
            add_to_hand(player, card)
            tell(game, DREW, seat, card, 0)
            player.due -= 1
        seat = left_of(game, seat)


@inlined
def take_top_card(game: Game, seat: int, stage: int, is_birth: bool) -> int:
    draw = game.deck[game.drawn]
    draw.player, draw.round, draw.stage, draw.is_birth = seat, game.round + 1, stage, is_birth
    game.drawn += 1
    game.dealt += 1
    return draw.card


@kernel
def draw_card(game: Game, seat: int) -> None:
    """Outside the deal. There must be one."""
    card = take_out_of_turn(game, seat, False)
    add_to_hand(game.players[seat], card)
    tell(game, DREW, seat, card, 1)


@kernel
def may_add_animal(game: Game, player: Player) -> bool:
    return (player.animal_count < game.rules.animal_limit) & (player.bans & 1 << NO_ANIMALS == 0)


@kernel
def can_give_birth(game: Game, seat: int) -> bool:
    return game.drawn < game.deck_size and may_add_animal(game, game.players[seat])


@kernel
def give_birth(game: Game, seat: int, food: int) -> int:
    """Rule 9.20."""
    number = bring_to_life(game, seat, take_out_of_turn(game, seat, True), food)
    game.marks[number].is_born = True
    return number


@kernel
def bring_to_life(game: Game, seat: int, card: int, food: int) -> int:
    """A new animal, by card text."""
    animal = game.animals[add_animal(game, seat, card)]
    animal.food = min(food, animal.need)
    game.marks[animal.id].was_fed = is_fed(animal)
    tell(game, BORN, animal.id, animal.card, animal.food)
    return animal.id


@kernel
def take_out_of_turn(game: Game, seat: int, is_birth: bool) -> int:
    card = take_top_card(game, seat, LAST_DEAL if game.last_round else MIDDLE, is_birth)
    if game.drawn == game.deck_size:  # rule 9.20
        make_last_round(game)
    return card


@kernel
def make_last_round(game: Game) -> None:
    game.last_round = True
    for number in living(game):
        game.animals[number].asleep = False


@kernel
def call_for_discards(game: Game, seat: int, cards: int) -> None:
    task = add_task(game, DISCARDS)
    task.seat, task.count = seat, cards


@rare
def enforce_hand_limit(game: Game) -> None:
    """From the first player on."""
    for seats_on in range(game.player_count - 1, -1, -1):
        seat = (game.first + seats_on) % game.player_count
        if game.players[seat].hand_size > game.rules.hand_limit:
            call_for_discards(game, seat, game.players[seat].hand_size - game.rules.hand_limit)


@kernel
def ask_for_discard(game: Game, task: Task) -> None:
    if task.count > 0 and game.players[task.seat].hand_size > 0:
        ask_player(game, task.seat, DISCARDING)
    else:
        drop_task(game)


@rare
def list_discards(game: Game) -> int:
    count = 0
    for card in kinds_in_hand(game.players[game.to_move]):
        count = offer(game, count, DISCARD | with_card(card), True)
    return count


@rare
def apply_discard(game: Game, card: int) -> None:
    discard_from_hand(game, game.to_move, card)
    next_task(game).count -= 1


@kernel
def discard_from_hand(game: Game, seat: int, card: int) -> None:
    take_from_hand(game.players[seat], card)
    game.players[seat].discards += 1
    put_away(game, card, seat, NOBODY)


@kernel
def put_away(game: Game, card: int, seat: int, under: int) -> None:
    discard = game.discarded[game.discard_count]
    discard.card, discard.player, discard.under, discard.taker = card, seat, under, NOBODY
    game.discard_count += 1
