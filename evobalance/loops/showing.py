"""A loop as the shortest case that goes round it a few times. The case is played as `check` would play it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import tomli_w

from evobalance.cases.position import lay_out
from evobalance.cases.reading import read_case
from evobalance.config.card_text.parts import SCORE
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import Rules
from evobalance.config.rulesets.document import rules_document
from evobalance.loops import trials
from evobalance.loops.finding import Found, simplest
from evobalance.loops.ground import Ground
from evobalance.sim.table import seed_streams
from evobalance.sim.vocabulary import NOBODY
from evobalance.stats.alerts.alert import LOOP, Alert
from evobalance.stories.board import Board
from evobalance.stories.labels import all_labels
from evobalance.stories.recording import Recorder
from evobalance.stories.story import Json

TIMES_ROUND = 3
_STEADY = slice(60, 120)  # the moves of a trial in which all but the loop has run dry


def alert_of(rules: Rules, found: Found) -> Alert:
    ground = Ground(rules)
    found = simplest(ground, found)
    seed, moves = _shortest(ground, found)
    numbers = sorted({*found.traits, *(row // MAX_ABILITIES for row in found.rows)})
    traits = sorted((rules.traits_and_game[number] for number in numbers), key=lambda trait: not trait.abilities)
    labels = tuple(trait.label for trait in traits)
    table = {"name": f"a loop: {', '.join(labels)}", "steps": []} | _position(ground.laid_out(found.sketch))
    board = lay_out(read_case(table), rules)
    story: Json = _played(board, seed, moves) | {"name": f"The loop of {', '.join(labels)}", "strategies": []}
    dice = [event["face"] for step in story["steps"] for event in step["events"] if event["kind"] == "rolled"]
    scores = {f"P{seat + 1}.score": board.game.players[seat].score for seat in range(2)}
    table |= _given({"steps": [*(step["move"] for step in story["steps"]), scores], "dice": dice})
    case = tomli_w.dumps({"case": [table | {"rules": rules_document(rules)}]})
    return Alert(LOOP, _cause(ground, found), tuple(trait.name for trait in traits), labels, case=case, story=story)


def _cause(ground: Ground, found: Found) -> str:
    if found.ending != trials.PAYS:
        return "runs_by_itself" if found.ending == trials.RUNS_BY_ITSELF else "makes_food"
    effects = {step.kind for row in found.rows for step in ground.sentences[row].ability.effect.chain()}
    return "scores" if SCORE in effects else "repeats"


def _shortest(ground: Ground, found: Found) -> tuple[int, list[int]]:
    ways, seeds = [], found.seeds
    while (place := ground.first_loop(found.sketch[None], seeds)) is not None:
        moves = ground.moves
        ways.append((int(seeds[place]), moves if len(moves) < _STEADY.stop else _a_few_times_round(moves)))
        seeds = seeds[place + 1 :]
    return min(ways, key=lambda way: len(way[1]))


def _a_few_times_round(moves: Sequence[int]) -> list[int]:
    wanted = Counter(dict.fromkeys(moves[_STEADY], TIMES_ROUND))
    for made, move in enumerate(moves[: _STEADY.start], 1):
        wanted[move] -= 1
        if wanted.most_common(1)[0][1] <= 0:
            return list(moves[:made])
    return list(moves[: _STEADY.start])


def _played(board: Board, seed: int, moves: Sequence[int]) -> Json:
    """The story ends early if a cap of the engine ends the loop."""
    seed_streams(board.game, seed, 0)
    board.game.scripted_dice = NOBODY
    recorder = Recorder(board)
    for move in moves:
        if move not in board.legal_moves():
            break
        board.make(move)
        recorder.note_move()
    return recorder.story()


def _position(board: Board) -> dict[str, Any]:
    """As a case file has it."""
    labels = dict(zip(range(board.game.animal_count), all_labels(), strict=False))
    players = [_side(board, seat, labels) for seat in range(2)]
    return _given({"phase": board.phase, "bank": board.game.bank, "deck": board.deck, "player": players})


def _side(board: Board, seat: int, labels: dict[int, str]) -> dict[str, Any]:
    game, rules, animals = board.game, board.rules, {}
    for number in board.animals(seat):
        animal, pieces = game.animals[number], board.pieces_on(number)
        traits = [rules.traits[piece.trait].name for piece in pieces if piece.animal == piece.partner]
        card = animal.card != NOBODY and rules.cards[animal.card].name
        animals[labels[number]] = _given({"traits": traits, "food": animal.food, "fat": animal.fat, "card": card})
    pieces = [game.pieces[number] for number in game.players[seat].links[: game.players[seat].link_count]]
    links = [f"{rules.traits[link.trait].name} {labels[link.animal]} {labels[link.partner]}" for link in pieces]
    return _given({"hand": board.hand(seat), "links": links, "animals": animals})


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
