"""Effects that last for a time, `Game.lasting`.

A plain state is *laid* on its animal, where the rules find it at no cost. `standing.py` counts any other with the
standing effects.
"""

from collections.abc import Iterable

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.limits import MAX_LASTING, MAX_SCORE
from evobalance.sim.abilities.holding import listen_for
from evobalance.sim.abilities.naming import named_animal, row_of, you
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import lies_on, living, recount
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import MAX_ROUNDS, SECRETS, Game, Lasting, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    FASTING,
    HARMLESS,
    LASTING_CAP,
    MUTED,
    NOBODY,
    POWERS,
    SATED,
    SHIELDED,
    SLEEPS,
)


@inlined
def all_lasting(game: Game) -> Iterable[Lasting]:
    return head(game.lasting, game.lasting_count)


@inlined
def step_of(game: Game, lasting: Lasting) -> Step:
    return game.rules.rows[lasting.row].steps[lasting.place]


@inlined
def is_in_force(game: Game, lasting: Lasting) -> bool:
    is_lost = lasting.is_bound and not lies_on(game.pieces[lasting.piece], lasting.subject)
    return not (lasting.is_waiting or is_lost) and (lasting.attack == 0) | (lasting.attack == game.open_attack)


@inlined
def is_its_own(game: Game, task: Task, animal: int) -> bool:
    """The card lies on this animal alone, so that what it does there for a round ends if it is lost."""
    piece = game.pieces[task.piece]
    return task.piece < SECRETS and piece.animal == piece.partner == animal and not piece.removed


@kernel
def make_last(game: Game, task: Task, step: Step, subject: int, amount: int, traits: int) -> None:
    """The same effect from the same card adds to the one that is there."""
    new = game.lasting[game.lasting_count]
    new.row, new.place, new.piece, new.animal, new.subject = task.row, step.place, task.piece, task.animal, subject
    new.whom = named_animal(game, task, step.whom) if step.whom.kind < a.ONE else NOBODY
    new.amount, new.until, new.is_waiting = amount, _last_round_of(game, task, step), step.lasts == a.NEXT_ROUND
    new.traits = traits
    new.attack = game.open_attack * (step.lasts == a.ATTACK_IN_HAND)
    new.turn_of = int(you(game, task)) if step.lasts == a.YOUR_NEXT_TURN else NOBODY
    is_brief = step.lasts in (a.ROUND, a.YOUR_NEXT_TURN) and not (step.is_of_player or step.is_of_table)
    new.is_bound = is_brief and is_its_own(game, task, subject)
    is_known = False
    for old in all_lasting(game):
        if _is_alike(old, new):
            is_known, old.amount = True, min(max(old.amount + amount, -MAX_SCORE), MAX_SCORE)
    note_cap(game, LASTING_CAP, row_of(game, task).trait, not is_known and game.lasting_count == MAX_LASTING)
    if is_known or game.lasting_count < MAX_LASTING:
        game.lasting_count += not is_known
        listen_for(game, new)
        _lay(game, new)


@inlined
def _last_round_of(game: Game, task: Task, step: Step) -> int:
    """The round under way is the first of "two rounds", unless its extinction is over."""
    if step.lasts == a.ROUNDS:
        return game.round + step.rounds - (not game.at_extinction or row_of(game, task).trigger == p.WOULD_STARVE)
    return MAX_ROUNDS + 1 if step.lasts == a.GAME else game.round + (step.lasts in (a.NEXT_ROUND, a.THROUGH_NEXT_ROUND))


@inlined
def _is_alike(old: Lasting, new: Lasting) -> bool:
    is_same_deed = (old.row, old.place, old.piece, old.animal) == (new.row, new.place, new.piece, new.animal)
    is_same_time = (old.until, old.attack, old.is_waiting) == (new.until, new.attack, new.is_waiting)
    return is_same_deed and is_same_time and (old.subject, old.whom, old.traits) == (new.subject, new.whom, new.traits)


@kernel
def _lay(game: Game, lasting: Lasting) -> None:
    step = step_of(game, lasting)
    if not (step.is_laid and is_in_force(game, lasting) and game.animals[lasting.subject].fate == ALIVE):
        return
    kind, marks = step.kind, game.marks[lasting.subject]
    if kind == p.IGNORE:
        marks.ignoring |= step.traits
        return
    states = SHIELDED * (kind in (p.BE_SAFE, p.HIDE)) | FASTING * (kind in (p.FAST, p.HIDE))
    states |= SATED * (kind == p.BE_FED) | HARMLESS * (kind == p.BE_HARMLESS) | MUTED * (kind == p.MUTE)
    if lasting.is_bound:
        game.pieces[lasting.piece].states |= states
    else:
        marks.laid |= states
    recount(game, game.animals[lasting.subject])


@rare
def end_with_the_round(game: Game) -> None:
    """And begin those that waited for the next."""
    kept = 0
    for place in range(game.lasting_count):
        lasting = game.lasting[place]
        step, lasting.is_waiting = step_of(game, lasting), False
        has_a_subject = step.is_of_player or step.is_of_table or game.animals[lasting.subject].fate == ALIVE
        game.lasting[kept] = game.lasting[place]
        kept += has_a_subject and lasting.until > game.round
    game.lasting_count = kept
    _lay_afresh(game, 0)


@rare
def end_with_the_turn_of(game: Game, seat: int) -> bool:
    """As that begins. Returns whether any effect ended."""
    kept = 0
    for place in range(game.lasting_count):
        game.lasting[kept] = game.lasting[place]
        kept += game.lasting[place].turn_of != seat
    has_ended, game.lasting_count = kept < game.lasting_count, kept
    if has_ended:
        _lay_afresh(game, SLEEPS)
    return has_ended


@kernel
def _lay_afresh(game: Game, kept_states: int) -> None:
    for piece in head(game.pieces, game.piece_count):
        piece.states &= kept_states
    for number in living(game):
        game.marks[number].ignoring = game.marks[number].laid = 0
    for lasting in all_lasting(game):
        _lay(game, lasting)
    for number in living(game):
        if game.animals[number].powers >> POWERS:
            recount(game, game.animals[number])


@rare
def misses_turn(game: Game, seat: int) -> bool:
    """If so, that is one turn fewer to miss."""
    for lasting in all_lasting(game):
        if step_of(game, lasting).kind == p.SKIP_TURN and lasting.subject == seat and lasting.amount > 0:
            lasting.amount -= 1
            return True
    return False
