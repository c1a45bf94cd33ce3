"""Noticing what triggers an ability, and putting the abilities on the agenda in the order in which they resolve."""

from evobalance.config.card_text.ability import THIS
from evobalance.config.card_text.parts import (
    APPEARS,
    ATTACKS,
    BECOMES_FED,
    EATS,
    GAINS_TRAIT,
    IS_PLAYED,
    LOSES_TRAIT,
    PLAYS_CARD,
    USES_TRAIT,
)
from evobalance.config.limits import MAX_WAITING
from evobalance.sim.abilities.conditions import means_animal, means_player
from evobalance.sim.abilities.holding import in_play, is_switched_on, is_used_up, listens, works
from evobalance.sim.abilities.naming import set_scene
from evobalance.sim.abilities.noting import note, note_cap
from evobalance.sim.abilities.standing import is_ignored_now
from evobalance.sim.animals import is_fed, living, touches
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.rulebook import ANSWERS
from evobalance.sim.state import SECRETS, Game, Held, Task
from evobalance.sim.vocabulary import ALIVE, DROPPED, NOBODY, RESOLVE, TRIGGERED, WAITING_CAP

ABOUT_PLAYS = 1 << IS_PLAYED | 1 << APPEARS | 1 << GAINS_TRAIT | 1 << PLAYS_CARD


@inlined
def notice(game: Game, triggers: int, subject: int, other: int) -> None:
    """`triggers` has a bit for each. `other` is the subject's prey or attacker. Either may be NOBODY."""
    if game.listening & triggers:
        _notice(game, triggers, subject, other)


@rare
def _notice(game: Game, triggers: int, subject: int, other: int) -> None:
    for held in in_play(game):
        if (triggers >> held.trigger & 1 != 0) & ((held.animal == subject) | (not held.watches_itself)):
            _trigger(game, held, subject, other, NOBODY, NOBODY)


@rare
def notice_play(game: Game, piece: int) -> None:
    """For an animal, the piece is that of its face-down trait."""
    game.turn += 1
    notice_arrival(game, piece, True)


@rare
def notice_arrival(game: Game, piece: int, is_a_turn: bool) -> None:
    """Of a card that is played, in a turn of development or by card text."""
    for held in in_play(game):
        if held.trigger == IS_PLAYED and held.piece == piece:
            _trigger(game, held, held.animal, NOBODY, NOBODY, NOBODY)
        elif held.trigger == PLAYS_CARD and held.piece != piece and is_a_turn:
            _trigger(game, held, NOBODY, NOBODY, NOBODY, game.to_move)
    if piece >= SECRETS:
        notice(game, 1 << APPEARS, piece - SECRETS, NOBODY)
    else:
        _notice_card(game, GAINS_TRAIT, piece)


@inlined
def notice_loss(game: Game, piece: int) -> None:
    """It has just left a living animal."""
    if listens(game, LOSES_TRAIT):
        _notice_card(game, LOSES_TRAIT, piece)


@rare
def _notice_card(game: Game, trigger: int, number: int) -> None:
    """A link comes or goes once, at whichever end a sentence watches."""
    piece = game.pieces[number]
    for held in in_play(game):
        before = game.triggered_count
        is_about_it = held.trigger == trigger and game.rules.rows[held.row].traits >> piece.trait & 1
        if is_about_it and (trigger == LOSES_TRAIT or held.piece != number):
            _trigger(game, held, piece.animal, NOBODY, number, piece.played_by)
            if game.triggered_count == before and piece.partner != piece.animal:
                _trigger(game, held, piece.partner, NOBODY, number, piece.played_by)


@rare
def notice_use(game: Game, animal: int, traits: int) -> None:
    for held in in_play(game):
        if held.trigger == USES_TRAIT and game.rules.rows[held.row].traits & traits:
            _trigger(game, held, animal, NOBODY, NOBODY, NOBODY)


@rare
def notice_turn(game: Game, trigger: int) -> None:
    for held in in_play(game):
        if held.trigger == trigger and game.animals[held.animal].owner == game.turn_player:
            _trigger(game, held, NOBODY, NOBODY, NOBODY, NOBODY)


@inlined
def notice_act(game: Game, trigger: int, seat: int) -> None:
    """Of a player."""
    if listens(game, trigger):
        _notice_act(game, trigger, seat)


@rare
def _notice_act(game: Game, trigger: int, seat: int) -> None:
    for held in in_play(game):
        if held.trigger == trigger:
            _trigger(game, held, NOBODY, NOBODY, NOBODY, seat)


@rare
def notice_feeding(game: Game) -> None:
    """However it came about, an animal has become fed if it was not when this last looked."""
    if game.rules.watches_others_feed:
        for number in living(game):
            _notice_if_newly_fed(game, number)
    else:
        for held in in_play(game):
            if held.trigger == BECOMES_FED:
                _notice_if_newly_fed(game, held.animal)


@inlined
def _notice_if_newly_fed(game: Game, number: int) -> None:
    marks, animal = game.marks[number], game.animals[number]
    if is_fed(animal) & (not marks.was_fed) & (animal.fate == ALIVE):
        _notice(game, 1 << BECOMES_FED, number, NOBODY)
    marks.was_fed = is_fed(animal)


@kernel
def _trigger(game: Game, held: Held, subject: int, other: int, piece: int, actor: int) -> None:
    """`piece` is the trait card that has come or gone, and `actor` the player who has acted, if it is about one."""
    row = game.rules.rows[held.row]
    if row.watched.kind == THIS and held.animal != subject:
        return
    is_posthumous = piece == held.piece or (subject != NOBODY and _went_with(game, held, subject))
    if not (is_posthumous or works(game, held.piece, held.animal)) or is_used_up(game, row, held.piece):
        return
    if game.task_count + game.triggered_count >= MAX_WAITING:
        game.has_reached_cap = True
        note_cap(game, WAITING_CAP, row.trait, True)
        return
    if ANSWERS >> held.trigger & 1 and held.animal == subject and is_ignored_now(game, held.piece, False):
        return
    task, is_hunter = game.triggered[game.triggered_count], held.trigger in (ATTACKS, EATS)
    set_scene(task, held, subject if is_hunter else other, other if is_hunter else subject)
    task.kind, task.step, task.is_posthumous = RESOLVE, NOBODY, is_posthumous
    task.that, task.that_piece = other if row.watched.kind == THIS else subject, piece
    task.actor = actor if row.actor.kind else NOBODY
    is_watched = row.watched.kind == 0 or means_animal(game, task, row.watched, subject)
    is_meant = is_watched and (row.other.kind == 0 or means_animal(game, task, row.other, other))
    is_meant = is_meant and (row.actor.kind == 0 or means_player(game, task, row.actor, actor))
    game.triggered_count += is_meant
    note(game, held.row, TRIGGERED, is_meant)


@inlined
def _went_with(game: Game, held: Held, dead: int) -> bool:
    """The card lay on an animal that has just died. The living end of a link sees that too."""
    piece, animal = game.pieces[held.piece], game.animals[held.animal]
    was_on_it = not piece.removed or (piece.left_in == game.turn and piece.fate != DROPPED)
    sees_it = held.animal == dead or (touches(piece, dead) and animal.fate == ALIVE)
    return game.animals[dead].fate != ALIVE and sees_it and is_switched_on(game, piece.trait, animal) and was_on_it


@rare
def queue_triggered(game: Game) -> None:
    """Those that resolve last go onto the stack first."""
    start = game.task_count
    for index in range(game.triggered_count):
        place, rank = game.task_count, _rank(game, game.triggered[index])
        while place > start and _rank(game, game.tasks[place - 1]) <= rank:
            game.tasks[place] = game.tasks[place - 1]
            place -= 1
        game.tasks[place] = game.triggered[index]
        game.task_count += 1
    game.triggered_count = 0


@inlined
def _rank(game: Game, task: Task) -> int:
    """From the player whose turn it is to the left; then the older animal, the older card and the earlier sentence."""
    owner = game.animals[task.animal].owner
    seats_on = owner + game.player_count * (owner < game.turn_player) - game.turn_player
    return seats_on << 48 | task.animal << 32 | task.piece << 16 | task.row
