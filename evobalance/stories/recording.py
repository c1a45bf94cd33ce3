"""Writes a game's story as the engine plays it."""

from itertools import dropwhile
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from evobalance.config.card_text.trait_text import text_of
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import GAME_TEXT
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import FOR_AN_OPTION, NO_CARD, unpack, unpack_ask, unpack_choices
from evobalance.sim.state import Animal, Event, Marks, Piece
from evobalance.sim.table import deal_game, start_game
from evobalance.stories.board import Board
from evobalance.stories.effects import effect_event
from evobalance.stories.notation import trait_played_by
from evobalance.stories.story import Json, changes_between

_FATES = {v.ALIVE: "alive", v.EATEN: "eaten", v.STARVED: "starved", v.POISONED: "poisoned", v.KILLED: "killed"}
_COLOURS = {v.TOOK_RED: "red", v.TOOK_BLUE: "blue"}
_DICE = {v.FOR_FOOD: "food", v.FOR_ESCAPE: "escape", v.FOR_ABILITY: "ability", v.FOR_LOT: "lot"}
_ROLES: dict[str | None, tuple[str, str]] = {
    "protects": ("protects", "protected by"),
    "directed": ("symbiont of", "host of"),
}
# Quicker to compare than fields.
_BYTES, _MARK_BYTES = (np.dtype((np.void, record.DTYPE.itemsize)) for record in (Animal, Marks))


def _if_any(**facts: Any) -> Json:
    return {key: value for key, value in facts.items() if value}


class Recorder:
    """Call `note_move` after every move."""

    def __init__(self, board: Board) -> None:
        self._board = board
        board.notation.label_newborn(board.game.animal_count)
        self._opening: Json = {}
        self._labels = board.notation.labels
        self._records = np.zeros(0, _BYTES)  # of the animals, as they were at the last look
        self._marks = np.zeros(0, _MARK_BYTES)
        self._animals: Json = {}
        self._deck, self._offered = board.deck, self._on_offer()
        self._start = self._table = self._look()
        self._deeds = self._count_deeds()
        self.steps: list[Json] = []
        board.game.telling = True

    @classmethod
    def of_new_game(cls, board: Board, seed: int, number: int) -> Self:
        """Starts the game. Its own text can act before the first move, and that is the story's `opening`."""
        game = board.game
        if not board.rules.text:
            start_game(game, seed, number)
            return cls(board)
        deal_game(game, seed, number)
        hands, deck = [board.hand(seat) for seat in range(game.player_count)], board.deck
        game.telling = True
        start_game(game, seed, number)
        recorder = cls(board)
        after_deal = list(dropwhile(lambda event: event.kind != v.ROUND_BEGAN, game.events[: game.event_count]))[1:]
        recorder._deck = deck
        recorder._opening = {"hands": hands, "events": [recorder._event(event) for event in after_deal]}
        return recorder

    def note_move(self) -> None:
        game, newest = self._board.game, len(self._records)
        self._board.notation.label_newborn(game.animal_count)
        table = self._look()
        events = [self._event(event) for event in game.events[: game.event_count]]
        step = self._move(newest) | {"events": events, "changes": changes_between(self._table, table)}
        self.steps.append(step | ({"acted": acted} if (acted := self._acted()) else {}))
        self._table, self._offered = table, self._on_offer()

    def story(self, **facts: Any) -> Json:
        board, printed = self._board, self._board.rules.printed | {GAME_TEXT}
        traits = board.rules.traits_and_game
        return facts | {
            "labels": {trait.name: trait.label for trait in traits},
            "texts": {trait.name: text_of(trait, board.rules) for trait in traits if trait.name in printed},
            "deck": self._deck,
            "start": self._start,
            **_if_any(opening=self._opening),
            "steps": self.steps,
            "wins": board.wins() if board.phase == "over" else None,
            "scores": [board.score_parts(seat) for seat in range(board.game.player_count)],
        }

    def _count_deeds(self) -> NDArray[np.int64]:
        uses = np.asarray(self._board.game.uses)[: len(self._board.rules.traits)]
        return np.asarray(uses[:, v.ACTED] + uses[:, v.ROUNDS_BURDENED])

    def _acted(self) -> list[str]:
        """The traits that did something in this step, if the game counts that."""
        before, self._deeds = self._deeds, self._count_deeds()
        return [self._board.rules.traits[number].name for number in np.flatnonzero(self._deeds > before)]

    def _on_offer(self) -> list[str]:
        """The traits that the player could decline to use."""
        game = self._board.game
        if not game.held_count or game.phase not in (v.DEFENCE, v.SCAVENGING, v.CHOOSING):
            return []
        moves, traits = map(unpack, self._board.legal_moves()), self._board.rules.traits_and_game
        return list({traits[trait].name: None for action, _, trait, *_ in moves if action == v.USE})

    def _move(self, newest: int) -> Json:
        """`newest` is the number that an animal played by this move has."""
        game, rules = self._board.game, self._board.rules
        action, card, trait, animal, other = unpack(game.last_move)
        verb, *slots = v.FORMS[v.CHOOSE if unpack_ask(game.last_move) else action].split()
        move = {"move": self._board.notation.write(game.last_move), "action": verb, "seat": self._table["to_move"]}
        if action not in (v.PASS, v.DISCARD, v.DECLINE) and not (action == v.USE and trait == game.rules.game_text):
            move["animal"] = self._labels[newest if action == v.PLAY_ANIMAL else animal]
        if "B" in slots:
            move["other"] = self._labels[other]
        if "N" in slots:
            move["amount"] = other
        if "CARD" in slots:
            move["card"] = rules.cards[card].name
        if "TRAIT" in slots or action in (v.CLAIM, v.USE):
            move["trait"] = rules.traits_and_game[trait].name
        if verb == "choose":
            return move | self._answer()
        sentence, _, chosen, named = unpack_choices(game.last_move)
        if action == v.ATTACK and named != v.NOBODY:
            move["ignoring"] = rules.traits[game.pieces[named].trait].name
        if (
            action == v.USE
            and chosen != v.NOBODY
            and not game.rules.rows[trait * MAX_ABILITIES + sentence].chooses_player
        ):
            move["other"] = self._labels[chosen]
        if action == v.DECLINE:
            move["declined"] = self._offered
        if verb == "drop":
            carried = self._table["animals"][self._labels[animal]]["traits"]
            shedding = [one.name for one in rules.traits if one.shed_food is not None]
            move["by"] = max(shedding, key=carried.__contains__)  # or it only counts as having one
        return move

    def _answer(self) -> Json:
        """What a `choose` names."""
        game, rules = self._board.game, self._board.rules
        card, (_, answer, _, named) = unpack(game.last_move)[1], unpack_choices(game.last_move)
        if unpack_ask(game.last_move) == FOR_AN_OPTION:
            return {"option": answer}
        facts: Json = {"other": self._labels[answer]} if answer != v.NOBODY else {}
        facts |= {"named": rules.traits[game.pieces[named].trait].name} if named != v.NOBODY else {}
        facts |= _if_any(named=trait_played_by(rules, game.last_move))
        return facts | ({"card": rules.cards[card].name} if card != NO_CARD else {})

    def _event(self, event: Event) -> Json:
        board, kind = self._board, event.kind
        if kind == v.DREW:
            drawn = {"seat": event.subject + 1, "card": board.rules.cards[event.detail].name}
            return {"kind": "drew_by_ability" if event.amount else "drew", **drawn}
        if kind == v.ROLLED:
            return {"kind": "rolled", "face": event.amount, "for": _DICE[event.detail]}
        if kind == v.FOOD_SET:
            return {"kind": "food", "bank": event.amount, "added": board.game.added_food}
        if kind == v.BANKED:
            return {"kind": "banked", "seat": event.subject + 1, "points": event.amount}
        if kind == v.ROUND_BEGAN:
            return {"kind": "round"}
        if kind == v.FEEDING_ENDED:
            return {"kind": "feeding_ended", "bank": event.amount}
        if kind == v.EXTINCTION_CAME:
            return {"kind": "extinction"}
        if kind == v.DID:
            return effect_event(board, event)
        if kind == v.USED and event.detail // MAX_ABILITIES == board.game.rules.game_text:
            is_own = board.game.rules.rows[event.detail].is_of_each_player
            seat = {"seat": board.game.animals[event.subject].owner + 1} if is_own else {}
            return {"kind": "used", "trait": GAME_TEXT, **seat}
        animal = self._labels[event.subject]
        if kind == v.USED:
            return {"kind": "used", "animal": animal, "trait": board.rules.traits[event.detail // MAX_ABILITIES].name}
        if kind == v.BORN:
            return {
                "kind": "born",
                "animal": animal,
                "card": board.rules.cards[event.detail].name,
                "food": event.amount,
            }
        if kind == v.TARGETED:
            return {"kind": "targeted", "animal": animal}
        if kind == v.GOT_POISONED:
            return {"kind": "poisoned", "animal": animal}
        if kind == v.DIED:
            return {"kind": "died", "animal": animal, "fate": _FATES[event.detail]}
        if kind == v.LEFT_TOKEN:
            return {"kind": "left_token", "animal": animal}
        if kind not in (*_COLOURS, v.REACHED):
            raise NotImplementedError(f"a story has no words for the event {kind}")
        link = None if event.detail == v.NOBODY else self._link(board.game.pieces[event.detail], event.subject)
        if kind == v.REACHED:
            return {"kind": "reached", "animal": animal, "link": link}
        return {"kind": "took", "animal": animal, "colour": _COLOURS[kind], "tokens": event.amount, "link": link}

    def _look(self) -> Json:
        board, game = self._board, self._board.game
        records = np.asarray(game.animals[: game.animal_count]).view(_BYTES).copy()
        known = len(self._records)
        marks = np.asarray(game.marks[: game.animal_count]).view(_MARK_BYTES).copy()
        is_stale = (records[:known] != self._records) | (marks[:known] != self._marks) | bool(board.counter_names)
        stale = [*np.flatnonzero(is_stale).tolist(), *range(known, len(records))]
        self._records, self._marks = records, marks
        self._animals = self._animals | {self._labels[number]: self._animal(number) for number in stale}
        players = {
            str(seat + 1): {"score": player.score, "discards": player.discards, "hand": board.hand(seat)}
            | _if_any(counters=board.counters_of(seat), tie_points=player.tie_points)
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
            "attack": [self._labels[game.hunter], self._labels[game.prey]] if game.open_attack else None,
            "loose": board.loose,
            "at_extinction": game.at_extinction,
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
            **{key: getattr(animal, key) for key in ("points", "food", "fat", "stores", "asleep", "poisoned")},
            "need": board.need(number),
            "fed": board.is_fed(number),
            "states": board.states(number),
            "traits": [board.rules.traits[piece.trait].name for piece in pieces if piece.animal == piece.partner],
            "links": [self._link(piece, number) for piece in pieces if piece.animal != piece.partner],
            **_if_any(
                counters=board.counters_on(number),
                card_counters=board.counters_on_cards(number),
                under=board.cards_under(number),
            ),
        }

    def _link(self, link: Piece, seen_from: int) -> Json:
        trait = self._board.rules.traits[link.trait]
        is_first = link.animal == seen_from
        role = _ROLES.get(trait.link, ("with", "with"))[not is_first]
        return {"trait": trait.name, "other": self._labels[link.partner if is_first else link.animal], "role": role}
