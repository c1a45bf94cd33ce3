"""What a step's table says must hold, against what the engine holds."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal

from evobalance.cases.values import AMOUNT, CARDS, COUNTERS, SEAT, TEXT, TRAITS, at, list_of, read_table
from evobalance.config.limits import MAX_SCORE
from evobalance.config.names import normal, printable
from evobalance.config.schema import FLAG, choice, number
from evobalance.errors import InputError
from evobalance.sim.vocabulary import ALIVE
from evobalance.stories.board import Board

_MOST_MOVES_SHOWN = 40
_MOVES = list_of(TEXT, 'a list of moves, as ["feed A", "pass"]')
_GAME = {
    **dict.fromkeys(("legal", "allowed", "illegal"), _MOVES),
    **dict.fromkeys(("to_move", "first"), SEAT),
    **dict.fromkeys(("round", "bank", "deck"), AMOUNT),
    "phase": choice(Literal["development", "feeding", "over"]),
    "last_round": FLAG,
    "loose": TRAITS,
    "winners": list_of(SEAT, "a list of players' numbers"),
}
_SCORE = number(-2 * MAX_SCORE, 2 * MAX_SCORE)  # text can take it under 0 until the game ends
_PLAYER = {
    **dict.fromkeys(("hand", "discards", "animals"), AMOUNT),
    "score": _SCORE,
    "cards": CARDS,
    "counters": COUNTERS,
}
_ANIMAL = {
    **dict.fromkeys(("alive", "fed", "asleep", "poisoned", "hidden"), FLAG),
    **dict.fromkeys(("food", "fat", "need", "points", "under"), AMOUNT),
    **dict.fromkeys(("counters", "card_counters"), COUNTERS),
    "traits": TRAITS,
}


def unmet(board: Board, table: Mapping[str, Any]) -> list[str]:
    """A sentence for each expectation that fails."""
    plain = {key: value for key, value in table.items() if not isinstance(value, dict) and "." not in key}
    problems = list(_check_game(board, read_table(plain, _GAME)))
    for key, value in table.items():
        if key not in plain:
            subject, dot, rest = key.partition(".")  # "A.food" in quotes is one key
            problems += _check_subject(board, subject, {rest: value} if dot else value)
    return problems


def listed(board: Board, moves: Sequence[int | str]) -> str:
    words = [f'"{board.notation.write(move)}"' for move in moves[:_MOST_MOVES_SHOWN]]
    more = f" and {len(moves) - len(words):,} more" if len(moves) > len(words) else ""
    return ", ".join(words) + more or "none"


def _check_game(board: Board, expected: dict[str, Any]) -> Iterator[str]:
    game = board.game
    for key in ("legal", "allowed", "illegal"):
        if key in expected:
            yield from _check_moves(board, key, expected.pop(key))
    if "loose" in expected:
        with at("loose"):
            expected["loose"] = [board.rules.traits[board.notation.trait(name)].name for name in expected["loose"]]
    if "winners" in expected and board.phase != "over":
        yield f"winners: the game is not over. Expected {_shown(expected.pop('winners'))}, found phase {board.phase}."
    finders: dict[str, Callable[[], object]] = {
        "phase": lambda: board.phase,
        "loose": lambda: board.loose,
        "to_move": lambda: game.to_move + 1,
        "first": lambda: game.first + 1,
        "deck": lambda: game.deck_size - game.drawn,
        "winners": lambda: [seat for seat, win in enumerate(board.wins(), 1) if win > 0],
    }
    yield from _compare("", expected, finders, game)


def _check_moves(board: Board, key: str, typed: Sequence[str]) -> Iterator[str]:
    moves: dict[int | str, None] = {}
    for move in typed:
        with at(f'{key}: "{printable(move)}"'):
            moves[board.notation.read(move, board.game.prey)] = None
    legal = board.by_reading()
    faults = []
    if key != "illegal" and (missing := [move for move in moves if move not in legal]):
        faults.append(f"expected but not legal: {listed(board, missing)}")
    if key == "legal" and (extra := [move for move in legal if move not in moves]):
        faults.append(f"legal but not listed: {listed(board, extra)}")
    if key == "illegal" and (found := [move for move in moves if move in legal]):
        faults.append(f"expected to be illegal, but legal: {listed(board, found)}")
    if faults:
        yield f"{key}: {'; '.join(faults)}. Found {listed(board, list(legal))}."


def _check_subject(board: Board, subject: str, table: object) -> Iterator[str]:
    if normal(subject) in _GAME and subject not in board.notation.labels:
        read_table({subject: table}, _GAME)  # says what the value should have been
    if seat := re.fullmatch(r"p_?([0-9]{1,9})", normal(subject)):
        return _check_player(board, int(seat[1]), table)
    with at(printable(subject)):
        animal = board.notation.animal(subject)
    return _check_animal(board, animal, table)


def _check_player(board: Board, seat: int, table: object) -> Iterator[str]:
    where = f"P{seat}."
    if not 1 <= seat <= board.game.player_count:
        raise InputError(f"P{seat}: there is no such player, for the case has {board.game.player_count}.")
    expected, player = read_table(table, _PLAYER, where), board.game.players[seat - 1]
    if "cards" in expected:
        with at(f"{where}cards"):
            expected["cards"] = [board.rules.cards[board.notation.card(card)].name for card in expected["cards"]]
    finders: dict[str, Callable[[], object]] = {
        "hand": lambda: player.hand_size,
        "animals": lambda: player.animal_count,
        "cards": lambda: board.hand(seat - 1),
        "counters": lambda: _named(board, expected["counters"], board.counters_of(seat - 1)),
    }
    return _compare(where, expected, finders, player)


def _check_animal(board: Board, number: int, table: object) -> Iterator[str]:
    where = f"{board.notation.labels[number]}."
    expected, animal = read_table(table, _ANIMAL, where), board.game.animals[number]
    if "traits" in expected:
        with at(f"{where}traits"):
            expected["traits"] = [board.rules.traits[board.notation.trait(name)].name for name in expected["traits"]]
    finders: dict[str, Callable[[], object]] = {
        "alive": lambda: animal.fate == ALIVE,
        "fed": lambda: board.is_fed(number),
        "need": lambda: board.need(number),
        "hidden": lambda: "hidden" in board.states(number),
        "traits": lambda: board.traits(number),
        "under": lambda: board.cards_under(number),
        "counters": lambda: _named(board, expected["counters"], board.counters_on(number)),
        "card_counters": lambda: _named(board, expected["card_counters"], board.counters_on_cards(number)),
    }
    if animal.fate != ALIVE:
        finders |= dict.fromkeys(expected.keys() - {"alive"}, lambda: "that it is dead")
    return _compare(where, expected, finders, animal)


def _named(board: Board, wanted: Mapping[str, int], found: Mapping[str, int]) -> dict[str, int]:
    """Only the counters that are expected are looked at."""
    return {name: found.get(board.counter_names[board.counter(name)], 0) for name in wanted}


def _compare(
    where: str, expected: Mapping[str, object], finders: Mapping[str, Callable[[], object]], record: object
) -> Iterator[str]:
    """A key with no finder is a field of the engine's record."""
    for key, value in expected.items():
        wanted, found = _shown(value), _shown(finders[key]() if key in finders else getattr(record, key))
        if wanted != found:
            yield f"{where}{key}: expected {wanted}, found {found}."


def _shown(value: object) -> str:
    """As TOML writes it, with a list in one order."""
    if isinstance(value, str):
        return value
    return json.dumps(sorted(value) if isinstance(value, list | tuple) else value, ensure_ascii=False)
