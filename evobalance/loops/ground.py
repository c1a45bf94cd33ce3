"""One rule set on the engine, ready to have sketches tried on it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from evobalance.cases.position import lay_out
from evobalance.cases.reading import Case, CasePlayer
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import CARD, THIS, Ability, Effect, Who
from evobalance.config.card_text.sentence_rows import sentences_by_row
from evobalance.config.rules import Rules
from evobalance.loops.sketches import MOST_COPIES, Sketch
from evobalance.loops.trials import Trial, first_loop
from evobalance.sim import vocabulary as v
from evobalance.stories.board import Board

LONG_ROUND = 160
_NO_END = 1 << 62
_LEANINGS = {v.USE: 0.4, v.PLAY_TRAIT: 0.4, v.PLAY_LINK: 0.4, v.DECLINE: -0.4, v.ATTACK: -0.2, v.HIBERNATE: -0.2}
# Effects that only move something about, or whose sum a trial works out; and those that do when they are your own.
_MOVING = (
    *(parts.GET_BLUE, parts.TAKE_RED, parts.GAIN_FAT, parts.STEAL_FOOD, parts.ADD_TO_BANK, parts.TAKE_FROM_BANK),
    *(parts.SCORE, parts.PAY, parts.ADD_COUNTERS, parts.GAIN_COUNTERS, parts.MOVE_TRAIT, parts.RETURN_TRAIT),
    *(parts.TAKE_DISCARD, parts.PUT_UNDER, parts.TAKE_FROM_UNDER, parts.PLAY_AS_ANIMAL, parts.ACT_AGAIN, parts.WAKE),
    *(parts.COME_BACK, parts.PLAY_AGAIN, parts.PLAY_AS_TRAIT, parts.PASS_CARDS),
)
_SPENDING = (
    *(parts.LOSE_FOOD, parts.LOSE_FAT, parts.REMOVE_COUNTERS, parts.LOSE_COUNTERS, parts.DISCARD_CARD),
    *(parts.DISCARD_FROM_UNDER, parts.RETURN_ANIMAL, parts.PUT_BACK, parts.FALL_ASLEEP, parts.SHUFFLE_TRAIT),
)


class Ground:
    def __init__(self, rules: Rules) -> None:
        bare = Case("", (), (CasePlayer(), CasePlayer()), bank=1)
        self.rules = rules
        self.sentences = sentences_by_row(rules)
        self._empty, self._board = lay_out(bare, rules).game, lay_out(bare, rules)
        self._printed = [number for number, trait in enumerate(rules.traits) if trait.name in rules.printed]
        self.trial = trial = Trial.new()
        trial.row_count = len(self.sentences)
        for place, (row, (_, ability)) in enumerate(self.sentences.items()):
            trial.rows[place], trial.paying[row] = row, _paying_steps(ability)
        for number, trait in enumerate(rules.traits):
            copies = sum(card.copies for card in rules.cards if trait.name in card.traits)
            trial.copies[number] = min(copies, MOST_COPIES)
        for action, leaning in _LEANINGS.items():
            trial.leanings[action] = leaning

    def first_loop(
        self, sketches: Sketch, seeds: NDArray[np.int64], *, long_round: int = LONG_ROUND, work: int = _NO_END
    ) -> int | None:
        """The place of the first seed that gives one. `trial` and `notes` then tell of that round."""
        self.trial.long_round, self.trial.work = long_round, work
        place = first_loop(self._empty, self._board.game, self.trial, np.ascontiguousarray(sketches), seeds)
        return None if place == v.NOBODY else int(place)

    def pass_over(self, traits: Iterable[int]) -> None:
        """From now on, any position that has them all."""
        self.trial.known[self.trial.known_count] = sum(1 << trait for trait in traits)
        self.trial.known_count += 1

    def laid_out(self, sketch: Sketch) -> Board:
        """Until the next trial."""
        self.first_loop(sketch[None], np.zeros(1, np.int64), long_round=0)
        return self._board

    @property
    def notes(self) -> NDArray[np.int64]:
        return np.asarray(self._board.game.notes)

    @property
    def traits_in_play(self) -> tuple[int, ...]:
        """Those that were on the table in the last trial, face down or up."""
        game = self._board.game
        pieces = [*range(game.piece_count), *(held.piece for held in game.held[: game.held_count])]
        return tuple(sorted({game.pieces[piece].trait for piece in pieces} & set(self._printed)))

    @property
    def moves(self) -> list[int]:
        """The first of the last trial."""
        return [int(move) for move in self.trial.moves[: self._board.game.moves_made]]


def _paying_steps(ability: Ability) -> int:
    """A bit for each effect that is worth repeating for its own sake."""

    def pays(step: Effect) -> bool:
        is_own_loss = step.kind in _SPENDING and step.who in (None, Who(THIS), Who(CARD))
        return not (step is ability.cost or step.lasts or is_own_loss or step.kind in _MOVING)

    return sum(pays(step) << place for place, step in enumerate(ability.steps))
