"""Positions from real games, for a look at one decision, and the same positions with all that is hidden changed."""

import numpy as np

from evobalance.sim.abilities.holding import forget, take_in_secret
from evobalance.sim.animals import is_discarded
from evobalance.sim.jit.record import bytes_of
from evobalance.sim.loop import Seats, play_on, write_deciders
from evobalance.sim.state import SECRETS, Game
from evobalance.sim.step import list_moves
from evobalance.sim.table import new_game, start_game
from evobalance.sim.vocabulary import ALIVE, DEVELOPMENT, FEEDING
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy

_POSITION_SIZE = Game.offset_of("rules")


class Table:
    def __init__(self, rules, players):
        self.rules, self.players = rules, players
        self._seats = Seats.new()
        self.game = new_game(rules, players)

    def decider(self, source):
        return make_decider(load_strategy(source, self.rules, self.players), self.rules, self.players)

    def list_moves(self):
        return list_moves(self.game)

    def positions(self, games, every=1, bots=("generalist", "random", "predator")):
        """This table at each `every`th real choice, and at each answer to an attack."""
        deciders = [self.decider(bot) for bot in bots]
        write_deciders(self._seats.deciders, (deciders * self.players)[: self.players])
        choices = 0
        for number in range(games):
            start_game(self.game, 7, number)
            while count := self.list_moves():
                choices += count > 1
                if count > 1 and (choices % every == 0 or self.game.phase not in (DEVELOPMENT, FEEDING)):
                    yield self.game
                play_on(self.game, self._seats, 1)

    def position(self):
        return bytes_of(self.game)[:_POSITION_SIZE]

    def take_position(self, other):
        self.position()[:] = other.position()
        self.list_moves()

    def ask(self, decider):
        return decider.function(self.game, decider.own)


def change_what_is_hidden(game, rng):
    """Deal again every card that rule 2.3 hides from the player to move, and change every die to come."""
    me = game.to_move
    others = [game.players[seat] for seat in range(game.player_count) if seat != me]
    face_down = [animal for animal in game.animals[: game.animal_count] if animal.owner != me]
    face_down = [animal for animal in face_down if not (game.rules.recalls and game.marks[animal.id].is_taken)]
    face_down = [animal for animal in face_down if not (game.rules.secrets and game.marks[animal.id].is_turned)]
    discarded = [p for p in game.pieces[: game.piece_count] if is_discarded(p) and game.animals[p.animal].owner != me]
    unplayed = [discard for discard in game.discarded[: game.discard_count] if discard.player != me]
    places = [*game.deck[game.drawn : game.deck_size + game.set_aside], *face_down, *discarded, *unplayed]
    held = [card for player in others for card, copies in enumerate(player.hand) for _ in range(copies)]
    cards = rng.permutation([place.card for place in places] + held).tolist()

    for place in places:
        place.card = cards.pop()
    for piece in discarded:
        piece.trait = game.rules.cards[piece.card].traits[0]
    for animal in face_down:
        if animal.fate != ALIVE:
            animal.traits = animal.counts_as = 0
        elif game.rules.secrets:
            forget(game, SECRETS + animal.id)
            take_in_secret(game, animal)
    for player in others:
        hand = [cards.pop() for _ in range(player.hand_size)]
        kinds = list(dict.fromkeys(hand))
        player.hand[:] = np.bincount(np.array(hand, int), minlength=len(player.hand))
        player.kinds[:], player.place[:], player.kind_count = 0, 0, len(kinds)
        player.kinds[: len(kinds)], player.place[kinds] = kinds, range(len(kinds))
        player.stream = rng.integers(1 << 62)
    for draw in game.deck[: game.drawn]:
        if draw.player != me:
            draw.card = rng.integers(game.rules.card_count)
    game.food_seed, game.escape_stream, game.number = rng.integers(1 << 62, size=3)
