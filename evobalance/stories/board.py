"""A game on the compiled engine, seen from Python by the names that cases use."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from evobalance.config.card_text import parts
from evobalance.config.names import printable, suggest
from evobalance.config.rules import PLAIN_COUNTER, Rules, counters_in
from evobalance.errors import InputError
from evobalance.sim import vocabulary as v
from evobalance.sim.animals import is_fed, lies_on
from evobalance.sim.scoring import win_share
from evobalance.sim.state import ON_PIECES, ON_PLAYERS, SECRETS, Game, Piece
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
_BANS = {
    words.facts["way"]: words.plain().lower().rstrip(".")
    for effect in (parts.BAN, parts.PROOF)
    for words in parts.EFFECTS[effect].phrases
    if "{" not in words.text
} | {parts.NO_CARDS: "closed to some traits", parts.NO_OPPOSING_CARDS: "closed to some traits of opponents"}


class Board:
    def __init__(self, game: Game, rules: Rules, labels: Sequence[str] = ()) -> None:
        self.game = game
        self.rules = rules
        self.notation = Notation(rules, game, labels)
        self.counter_names = [name or PLAIN_COUNTER for name in counters_in(rules.traits_and_game)]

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
        if not self.game.rules.has_abilities:
            return []
        record, marks = self.game.animals[animal], self.game.marks[animal]
        is_hidden = record.powers & _HIDDEN == _HIDDEN
        powers = record.powers & ~(_HIDDEN * is_hidden | v.SATED * (marks.beyond > 0))
        words = (["hidden"] if is_hidden else []) + [word for state, word in _STATES.items() if powers & state]
        words += ["may eat beyond its need"] if marks.beyond else []
        words += (word for ban, word in _BANS.items() if marks.bans >> ban & 1)
        for start, mask in (("cannot use", marks.off & record.traits), ("counts as having", marks.granted)):
            words += (f"{start} {trait.label}" for bit, trait in enumerate(self.rules.traits) if mask >> bit & 1)
        return words

    def counter(self, typed: str) -> int:
        if typed.casefold() not in self.counter_names:
            raise InputError(f'no text has a counter "{printable(typed)}". {suggest(typed, self.counter_names)}')
        return self.counter_names.index(typed.casefold())

    def counters_on(self, animal: int) -> dict[str, int]:
        return self._counters([animal])

    def counters_on_cards(self, animal: int) -> dict[str, int]:
        """Summed over its cards."""
        game = self.game
        if not self.counter_names:
            return {}
        pieces = [*range(game.piece_count), *([SECRETS + animal] if game.marks[animal].has_secret else [])]
        held = (
            n for n in pieces if lies_on(game.pieces[n], animal) and self.rules.traits[game.pieces[n].trait].abilities
        )
        return self._counters([ON_PIECES + number for number in held])

    def counters_of(self, seat: int) -> dict[str, int]:
        return self._counters([ON_PLAYERS + seat])

    def _counters(self, holders: Sequence[int]) -> dict[str, int]:
        sums = (
            (name, sum(int(self.game.counters[one].of[at]) for one in holders))
            for at, name in enumerate(self.counter_names)
        )
        return {name: count for name, count in sums if count}

    def cards_under(self, animal: int) -> int:
        return self.game.marks[animal].under if self.game.rules.has_abilities else 0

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

    def need(self, animal: int) -> int:
        """As `animals.true_need`."""
        return self.game.animals[animal].need - self.game.marks[animal].beyond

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
