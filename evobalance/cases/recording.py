"""Writes a game's story as the engine plays it."""

from typing import Any

import numpy as np

from evobalance.cases.board import Board
from evobalance.cases.story import Json, changes_between
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import unpack
from evobalance.sim.state import Animal, Event, Piece

_FATES = {v.ALIVE: "alive", v.EATEN: "eaten", v.STARVED: "starved", v.POISONED: "poisoned"}
_COLOURS = {v.TOOK_RED: "red", v.TOOK_BLUE: "blue"}
_BYTES = np.dtype((np.void, Animal.DTYPE.itemsize))  # quicker to compare than fields


class Recorder:
    """Call `note_move` after every move."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._labels = board.notation.labels
        self._records = np.zeros(0, _BYTES)  # of the animals, as they were at the last look
        self._animals: Json = {}
        self._deck = board.deck
        self._start = self._table = self._look()
        self.steps: list[Json] = []
        board.game.telling = True

    def note_move(self) -> None:
        game = self._board.game
        self._board.notation.label_newborn(game.animal_count)
        table = self._look()
        events = [self._event(event) for event in game.events[: game.event_count]]
        self.steps.append(self._move() | {"events": events, "changes": changes_between(self._table, table)})
        self._table = table

    def story(self, **facts: Any) -> Json:
        board = self._board
        return facts | {
            "labels": {trait.name: trait.label for trait in board.rules.traits},
            "deck": self._deck,
            "start": self._start,
            "steps": self.steps,
            "wins": board.wins() if board.phase == "over" else None,
        }

    def _move(self) -> Json:
        game, rules = self._board.game, self._board.rules
        action, card, trait, animal, other = unpack(game.last_move)
        verb, *slots = v.FORMS[action].split()
        move = {"move": self._board.notation.write(game.last_move), "action": verb, "seat": self._table["to_move"]}
        if action not in (v.PASS, v.DISCARD):
            move["animal"] = self._labels[game.animal_count - 1 if action == v.PLAY_ANIMAL else animal]
        if "B" in slots:
            move["other"] = self._labels[other]
        if "N" in slots:
            move["amount"] = other
        if "CARD" in slots:
            move["card"] = rules.cards[card].name
        if "TRAIT" in slots:
            move["trait"] = rules.traits[trait].name
        return move

    def _event(self, event: Event) -> Json:
        board, kind = self._board, event.kind
        if kind == v.DREW:
            return {"kind": "drew", "seat": event.subject + 1, "card": board.rules.cards[event.detail].name}
        if kind == v.ROLLED:
            return {"kind": "rolled", "face": event.amount}
        if kind == v.FOOD_SET:
            return {"kind": "food", "bank": event.amount, "added": board.game.added_food}
        if kind == v.BANKED:
            return {"kind": "banked", "seat": event.subject + 1, "points": event.amount}
        if kind == v.ROUND_BEGAN:
            return {"kind": "round"}
        animal = self._labels[event.subject]
        if kind == v.TARGETED:
            return {"kind": "targeted", "animal": animal}
        if kind == v.GOT_POISONED:
            return {"kind": "poisoned", "animal": animal}
        if kind == v.DIED:
            return {"kind": "died", "animal": animal, "fate": _FATES[event.detail]}
        if kind not in _COLOURS:
            raise NotImplementedError(f"a story has no words for the event {kind}")
        link = None if event.detail == v.NOBODY else self._link(board.game.pieces[event.detail], event.subject)
        return {"kind": "took", "animal": animal, "colour": _COLOURS[kind], "tokens": event.amount, "link": link}

    def _look(self) -> Json:
        board, game = self._board, self._board.game
        records = np.asarray(game.animals[: game.animal_count]).view(_BYTES).copy()
        known = len(self._records)
        stale = [*np.flatnonzero(records[:known] != self._records).tolist(), *range(known, len(records))]
        self._records = records
        self._animals = self._animals | {self._labels[number]: self._animal(number) for number in stale}
        players = {
            str(seat + 1): {"score": player.score, "discards": player.discards, "hand": board.hand(seat)}
            for seat, player in enumerate(game.players[: game.player_count])
        }
        return {
            "round": game.round,
            "phase": board.phase,
            "last_round": game.last_round,
            "first": game.first + 1,
            "to_move": game.to_move + 1,
            "bank": game.bank,
            "deck": game.deck_size - game.drawn,
            "attack": [self._labels[game.hunter], self._labels[game.prey]] if game.phase == v.DEFENCE else None,
            "players": players,
            "animals": self._animals,
        }

    def _animal(self, number: int) -> Json:
        board, animal = self._board, self._board.game.animals[number]
        facts = {"owner": animal.owner + 1, "fate": _FATES[animal.fate]}
        if animal.fate != v.ALIVE:
            return facts
        pieces = board.pieces_on(number)
        return facts | {
            **{key: getattr(animal, key) for key in ("food", "need", "fat", "stores", "asleep", "poisoned")},
            "fed": board.is_fed(number),
            "traits": [board.rules.traits[piece.trait].name for piece in pieces if piece.animal == piece.partner],
            "links": [self._link(piece, number) for piece in pieces if piece.animal != piece.partner],
        }

    def _link(self, link: Piece, seen_from: int) -> Json:
        trait = self._board.rules.traits[link.trait]
        is_first = link.animal == seen_from
        role = "with" if trait.link != "protects" else "protects" if is_first else "protected by"
        return {"trait": trait.name, "other": self._labels[link.partner if is_first else link.animal], "role": role}
