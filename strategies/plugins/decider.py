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
from evobalance.sim.jit.callback import FAILED, Callback, attempt, call_python
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, ask
from evobalance.sim.state import Game, Long
from evobalance.sim.step import list_moves
from evobalance.sim.vocabulary import DEVELOPMENT, NOBODY
from evobalance.strategies.plugins.decorators import HAND_OFFS
from evobalance.strategies.plugins.failures import described
from evobalance.strategies.plugins.handles import WORD, Several, Window
from evobalance.strategies.plugins.observation import Observation, write_rules
from evobalance.strategies.plugins.observing import observe, rewind_rng
from evobalance.strategies.plugins.view import Move, Rng, View
from evobalance.strategies.strategy import Strategy

_MOST_DELEGATES = 64  # a number here, since the cached kernel cannot follow the list of built-ins


class Delegate(Record):
    """A built-in that has been handed a decision."""

    answer: Long  # what `hand_to` returns for it
    decider: Annotated[Decider, Decider.DTYPE]


class PluginState(Record):
    code: Long  # the address of the compiled plug-in; 0 for plain Python
    handler: Long  # the `id` of the `PluginDecider`
    game_number: Long
    move_number: Long
    answer: Long  # the handler's
    delegate_count: Long
    delegates: Annotated[list[Delegate], Delegate.DTYPE, (_MOST_DELEGATES,)]
    observation: Annotated[Observation, Observation.DTYPE]


@kernel
def choose_by_plugin(game: Game, state: PluginState) -> int:
    if game.phase == DEVELOPMENT:
        list_moves(game)
    observe(game, state.observation)
    answer = attempt(state.code, state.observation) if state.code else FAILED
    if not 0 <= answer < game.move_count and _delegate_for(state, answer) == NOBODY:
        state.game_number, state.move_number = game.number, game.moves_made + 1
        rewind_rng(game, state.observation)
        call_python(state.handler)
        answer = state.answer
    return game.moves[answer] if answer >= 0 else ask(state.delegates[_delegate_for(state, answer)].decider, game)


@kernel
def _delegate_for(state: PluginState, answer: int) -> int:
    for place, delegate in enumerate(head(state.delegates, state.delegate_count)):
        if delegate.answer == answer:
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
        self._delegates: dict[int, Callback] = {}
        self._state = state = PluginState.new()
        write_rules(state.observation, rules)
        self._window = Window(state.observation, rules)
        state.code, state.handler = self._compiled.address if self._compiled else 0, id(self)
        super().__init__(choose_by_plugin, state)

    def __call__(self) -> None:
        """Leave as the answer an index in range, or the number of a delegate that is ready. Or raise."""
        answer = self._ask_compiled() if self._compiled else self._ask_plain()
        is_whole = type(answer) is int or (isinstance(answer, numbers.Integral) and not isinstance(answer, bool))
        count = self._state.observation.move_span.end - self._state.observation.move_span.start
        if is_whole and answer in HAND_OFFS:
            self._prepare_delegate(int(answer))
        elif not is_whole or not 0 <= answer < count:
            shown = f"the move `{answer}`" if isinstance(answer, Move) else printable(repr(answer))
            self._fail(f"it returned {shown}, but must return an index into `moves`, here from 0 to {count - 1}.")
        self._state.answer = answer

    def _ask_plain(self) -> Any:
        window = self._window
        moves = Several(window, Move, Observation.offset_of("move_span") // WORD)
        try:
            return self._plugin(window.handle(View, 0), moves, window.handle(Rng, 0))
        except bdb.BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            self._fail(described(error), error)

    def _ask_compiled(self) -> Any:
        """Compiled code knows neither lines nor names, so a failure is repeated as plain Python, which does."""
        assert self._compiled is not None
        stream = self._state.observation.stream
        try:
            answer, failure = self._compiled.entry(self._state.observation), None
        except (Exception, SystemExit) as error:
            answer, failure = None, error
        if answer not in HAND_OFFS:
            self._state.observation.stream = stream
            if self._ask_plain() is None:
                return None
            if failure:
                self._fail(described(failure), failure)
        return answer

    def _prepare_delegate(self, answer: int) -> None:
        if answer not in self._delegates:
            callback = self._delegates[answer] = self._make_built_in(HAND_OFFS[answer])
            delegate = self._state.delegates[self._state.delegate_count]
            delegate.answer, delegate.decider.code, delegate.decider.data = answer, callback.code, callback.data
            self._state.delegate_count += 1

    def _fail(self, what: str, cause: BaseException | None = None) -> NoReturn:
        place = f"game {self._state.game_number}, move {self._state.move_number}"
        raise WorkError(f'The plug-in "{self._name}" failed in {place}: {what}') from cause
