"""A game on the compiled engine, seen from Python by the names that cases use."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from evobalance.config.rules import Rules
from evobalance.sim import vocabulary as v
from evobalance.sim.animals import is_fed
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game, Piece
from evobalance.sim.step import apply_move, list_moves
from evobalance.stories.notation import Notation

_HIDDEN = v.SHIELDED | v.FASTING
_STATES = {
    v.SATED: "counts as fed",
    v.SHIELDED: "safe",
    v.FASTING: "cannot eat",
    v.HARMLESS: "cannot attack",
    v.MUTED: "no working traits",
}


class Board:
    def __init__(self, game: Game, rules: Rules, labels: Sequence[str] = ()) -> None:
        self.game = game
        self.rules = rules
        self.notation = Notation(rules, game, labels)

    def legal_moves(self) -> list[int]:
        count = list_moves(self.game)
        return [int(move) for move in self.game.moves[:count]]

    def by_reading(self) -> dict[int | str, int]:
        """The legal moves, each under what `Notation.read` gives for it."""
        return {self.notation.reading(move): move for move in self.legal_moves()}

    def make(self, move: int) -> None:
        apply_move(self.game, move)
        self.notation.label_newborn(self.game.animal_count)

    @property
    def phase(self) -> str:
        return {v.DEVELOPMENT: "development", v.OVER: "over"}.get(self.game.stage, "feeding")

    @property
    def deck(self) -> list[str]:
        """Top first."""
        return [self.rules.cards[draw.card].name for draw in self.game.deck[self.game.drawn : self.game.deck_size]]

    @property
    def loose(self) -> list[str]:
        pieces = self.game.pieces[: self.game.piece_count] if self.game.loose_count else []
        return [self.rules.traits[piece.trait].name for piece in pieces if piece.is_loose]

    def states(self, animal: int) -> list[str]:
        """Those that card text has put it in."""
        powers = self.game.animals[animal].powers
        if powers & _HIDDEN == _HIDDEN:
            return ["hidden", *(word for state, word in _STATES.items() if powers & state & ~_HIDDEN)]
        return [word for state, word in _STATES.items() if powers & state]

    def wins(self) -> list[float]:
        """Each player's share of the win, were the game to end now."""
        return [win_share(self.game, seat) for seat in range(self.game.player_count)]

    def score_parts(self, seat: int) -> list[dict[str, Any]]:
        """How a score adds up. Each part is `of` "animals", a "trait", "text" or "banked"."""
        animals = self.animals(seat)
        cards = Counter(piece.trait for number in animals for piece in self.pieces_on(number) if piece.animal == number)
        parts: list[dict[str, Any]] = [
            {"of": "animals", "copies": len(animals), "points": len(animals) * self.rules.animal_points}
        ]
        for number, copies in cards.items():
            trait = self.rules.traits[number]
            parts.append({"of": "trait", "trait": trait.name, "copies": copies, "points": copies * trait.points})
        bonus = sum(self.game.marks[number].bonus for number in animals) if self.game.rules.has_abilities else 0
        banked = self.game.players[seat].score - bonus - sum(part["points"] for part in parts)
        return parts + [{"of": of, "points": points} for of, points in (("text", bonus), ("banked", banked)) if points]

    def hand(self, seat: int) -> list[str]:
        copies = self.game.players[seat].hand
        return [card.name for number, card in enumerate(self.rules.cards) for _ in range(copies[number])]

    def animals(self, seat: int) -> list[int]:
        player = self.game.players[seat]
        return [int(number) for number in player.animals[: player.animal_count]]

    def is_fed(self, animal: int) -> bool:
        return is_fed(self.game.animals[animal])

    def pieces_on(self, animal: int) -> list[Piece]:
        """Its traits and then its links, each in the order played."""
        record = self.game.animals[animal]
        pieces, number = [], record.newest_piece
        while number != v.NOBODY:
            pieces.append(self.game.pieces[number])
            number = pieces[-1].previous
        owner = self.game.players[record.owner]
        links = [self.game.pieces[number] for number in owner.links[: owner.link_count]]
        held = [piece for piece in reversed(pieces) if not piece.removed]
        return held + [link for link in links if animal in (link.animal, link.partner)]

    def traits(self, animal: int) -> list[str]:
        return [self.rules.traits[piece.trait].name for piece in self.pieces_on(animal)]
