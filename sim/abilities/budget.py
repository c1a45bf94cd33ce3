"""The most work that card text may make in one game.

Each sentence stops after `MAX_USES` in a round, so every game ends. But hundreds of cards that set one another off
would take days to get there. Work is counted in looks at a sentence or an animal, and not in seconds, so the same game
is stopped at the same move on every machine.
"""

from collections.abc import Callable
from functools import cache
from typing import NoReturn

from evobalance.errors import InputError
from evobalance.sim.abilities.holding import in_play, use_counter
from evobalance.sim.jit.callback import call_python
from evobalance.sim.jit.kernel import inlined, rare
from evobalance.sim.state import Game, Held

MAX_WORK = 4_000_000_000  # minutes, which leaves room for the largest deck with text on every card
RUNAWAY_COST = 400  # of each look, once a cap has been reached: that leaves seconds
_MOST_NAMED = 6


@inlined
def charge(game: Game, work: int) -> None:
    """Past the budget this raises `InputError`, and the game cannot go on."""
    game.work += work * (RUNAWAY_COST if game.has_reached_cap else 1)
    if game.work > MAX_WORK:
        _refuse(game)


@rare
def _refuse(game: Game) -> None:
    """Blames the traits with a sentence that is used at least a quarter as often as the busiest."""
    most = traits = 0
    for held in in_play(game):
        most = max(most, _uses(game, held))
    for held in in_play(game):
        traits |= (4 * _uses(game, held) >= most) << game.pieces[held.piece].trait
    call_python(game.refusal, traits)


@inlined
def _uses(game: Game, held: Held) -> int:
    """In the last round in which it had any."""
    return use_counter(game, game.rules.rows[held.row], held.piece).in_round


@cache  # which keeps it alive, as a game holds only its `id`
def refusal(labels: tuple[str, ...], players: int) -> Callable[[int], NoReturn]:
    def refuse(traits: int) -> NoReturn:
        names = [label for trait, label in enumerate(labels) if traits >> trait & 1]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        raise InputError(
            f"A game of {players} players was stopped, because card text acts too often for it to be played out. "
            f"The busiest cards are those with {', '.join(names[:_MOST_NAMED])}{more}. "
            'Give their sentences a limit, such as "once a round", or put fewer copies in the deck.'
        )

    return refuse
