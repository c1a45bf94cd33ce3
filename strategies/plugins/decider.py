"""A plug-in as one more decider of the loop.

The kernel here is the same for every plug-in, and so is cached. It calls a compiled one by its address, and turns to
Python for all else: a plain plug-in, the first use of a built-in that is handed a decision, and any failure.
"""

import bdb
import numbers
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

from evobalance.config.names import printable
from evobalance.config.rules import Rules
from evobalance.errors import InputError, WorkError
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, ask
from evobalance.sim.state import Game, Long
from evobalance.sim.step import list_moves
from evobalance.sim.vocabulary import DEVELOPMENT, NOBODY
from evobalance.strategies.plugins.calls import FAILED, attempt, call_python
from evobalance.strategies.plugins.failures import described
from evobalance.strategies.plugins.filling import fill_sight, rewind_rng
from evobalance.strategies.plugins.handles import WORD, Several, Window
from evobalance.strategies.plugins.marks import HAND_OFFS
from evobalance.strategies.plugins.sight import Sight, write_rules
from evobalance.strategies.plugins.view import Move, Rng, View
from evobalance.strategies.strategy import Strategy

_MOST_STAND_INS = 64  # a number here, since the cached kernel cannot follow the list of built-ins


class StandIn(Record):
    """A built-in that has been handed a decision."""

    answer: Long  # what `hand_to` returns for it
    decider: Annotated[Decider, Decider.DTYPE]


class Desk(Record):
    code: Long  # the address of the compiled plug-in; 0 for plain Python
    attendant: Long  # the `id` of the `PluginDecider`
    game_number: Long
    move_number: Long
    answer: Long  # the attendant's
    stand_in_count: Long
    stand_ins: Annotated[list[StandIn], StandIn.DTYPE, (_MOST_STAND_INS,)]
    sight: Annotated[Sight, Sight.DTYPE]


@kernel
def choose_by_plugin(game: Game, desk: Desk) -> int:
    if game.phase == DEVELOPMENT:
        list_moves(game)
    fill_sight(game, desk.sight)
    answer = attempt(desk.code, desk.sight) if desk.code else FAILED
    if not 0 <= answer < game.move_count and _stand_in_for(desk, answer) == NOBODY:
        desk.game_number, desk.move_number = game.number, game.moves_made + 1
        rewind_rng(game, desk.sight)
        call_python(desk.attendant)
        answer = desk.answer
    return game.moves[answer] if answer >= 0 else ask(desk.stand_ins[_stand_in_for(desk, answer)].decider, game)


@kernel
def _stand_in_for(desk: Desk, answer: int) -> int:
    for place, stand_in in enumerate(head(desk.stand_ins, desk.stand_in_count)):
        if stand_in.answer == answer:
            return place
    return NOBODY


class PluginDecider(Callback):
    def __init__(self, strategy: Strategy, rules: Rules, make_built_in: Callable[[str], Callback]) -> None:
        if strategy.code is None:
            raise InputError(
                f'The plug-in "{strategy.name}" played here, and code is never run from a result. '
                "Name its file again: --strategy FILE.py:NAME"
            )
        self._name, self._plugin, self._compiled = strategy.name, strategy.code.plugin, strategy.code.compiled()
        self._make_built_in = make_built_in
        self._stand_ins: dict[int, Callback] = {}
        self._desk = desk = Desk.new()
        write_rules(desk.sight, rules)
        self._window = Window(desk.sight, rules)
        desk.code, desk.attendant = self._compiled.address if self._compiled else 0, id(self)
        super().__init__(choose_by_plugin, desk)

    def __call__(self) -> None:
        """Leave on the desk an index in range, or the answer of a stand-in that is ready. Or raise."""
        answer = self._ask_compiled() if self._compiled else self._ask_plain()
        is_whole = type(answer) is int or (isinstance(answer, numbers.Integral) and not isinstance(answer, bool))
        count = self._desk.sight.move_span.end - self._desk.sight.move_span.start
        if is_whole and answer in HAND_OFFS:
            self._prepare_stand_in(int(answer))
        elif not is_whole or not 0 <= answer < count:
            shown = f"the move `{answer}`" if isinstance(answer, Move) else printable(repr(answer))
            self._fail(f"it returned {shown}, but must return an index into `moves`, here from 0 to {count - 1}.")
        self._desk.answer = answer

    def _ask_plain(self) -> Any:
        window = self._window
        moves = Several(window, Move, Sight.offset_of("move_span") // WORD)
        try:
            return self._plugin(window.handle(View, 0), moves, window.handle(Rng, 0))
        except bdb.BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            self._fail(described(error), error)

    def _ask_compiled(self) -> Any:
        """Compiled code knows neither lines nor names, so a failure is repeated as plain Python, which does."""
        assert self._compiled is not None
        stream = self._desk.sight.stream
        try:
            answer, failure = self._compiled.entry(self._desk.sight), None
        except (Exception, SystemExit) as error:
            answer, failure = None, error
        if answer not in HAND_OFFS:
            self._desk.sight.stream = stream
            if self._ask_plain() is None:
                return None
            if failure:
                self._fail(described(failure), failure)
        return answer

    def _prepare_stand_in(self, answer: int) -> None:
        if answer not in self._stand_ins:
            callback = self._stand_ins[answer] = self._make_built_in(HAND_OFFS[answer])
            stand_in = self._desk.stand_ins[self._desk.stand_in_count]
            stand_in.answer, stand_in.decider.code, stand_in.decider.data = answer, callback.code, callback.data
            self._desk.stand_in_count += 1

    def _fail(self, what: str, cause: BaseException | None = None) -> NoReturn:
        place = f"game {self._desk.game_number}, move {self._desk.move_number}"
        raise WorkError(f'The plug-in "{self._name}" failed in {place}: {what}') from cause
