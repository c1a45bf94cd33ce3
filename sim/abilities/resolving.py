"""An ability from its trigger or its `use` to its last effect, a step at a time."""

from evobalance.config.card_text.ability import ALL, EACH_CARD
from evobalance.config.card_text.parts import (
    AS_DEFENCE,
    AS_DEVELOPMENT,
    AS_FREE_ACTION,
    AS_MAIN_ACTION,
    AS_SCAVENGER,
    PASS_CARDS,
    USES_TRAIT,
)
from evobalance.config.limits import MAX_WAITING
from evobalance.sim.abilities.asking import FOR_A_PART, is_possible, list_answers, next_part, player_from, take_answer
from evobalance.sim.abilities.choices import list_waiting, may_resolve, scene_of, waiting_together
from evobalance.sim.abilities.conditions import amount_of, goes_ahead
from evobalance.sim.abilities.effects import carry_out
from evobalance.sim.abilities.holding import count_use, listens
from evobalance.sim.abilities.naming import row_of, you
from evobalance.sim.abilities.noting import note, note_cap
from evobalance.sim.abilities.possible import can_happen_to, subject_from
from evobalance.sim.abilities.rows import Step
from evobalance.sim.abilities.standing import forget_shortcuts
from evobalance.sim.abilities.triggers import notice_use
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.dice import roll_die
from evobalance.sim.events import add_uses, tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import NO_CARD, ask_of, card_of, chosen_of, piece_of
from evobalance.sim.state import Game, Task
from evobalance.sim.vocabulary import ACTED, CHOOSING, DELIVER, DONE, FOR_ABILITY, NOBODY, RESOLVE, USED, WAITING_CAP

_MOVES = 1 << AS_MAIN_ACTION | 1 << AS_FREE_ACTION | 1 << AS_DEFENCE | 1 << AS_SCAVENGER | 1 << AS_DEVELOPMENT


@rare
def resolve(game: Game, task: Task) -> None:
    row = row_of(game, task)
    if task.step == NOBODY:
        _take_up(game, task)
    elif task.step == row.step_count:
        drop_task(game)
        forget_shortcuts(game)
    elif task.is_deciding or (task.is_part and row.steps[task.step].is_late):
        _ask(game, task)
    elif task.option == 0 and row.steps[task.step].option:
        _call_deciders(game, task)
    elif row.steps[task.step].is_wide and not task.is_part:
        _deal_out(game, task, row.steps[task.step])
    else:
        step = row.steps[task.step]
        subject, task.cursor = subject_from(game, task, step, task.cursor)
        if subject == NOBODY:
            task.step, task.cursor = row.step_count if task.is_part else task.step + 1, 0
        else:
            _do(game, task, step, subject)


@kernel
def _do(game: Game, task: Task, step: Step, subject: int) -> None:
    if can_happen_to(game, task, step, subject):
        note(game, task.row, DONE + task.step, 1)
        carry_out(game, task, step, subject)


@rare
def _call_deciders(game: Game, task: Task) -> None:
    """Each takes the rest of the sentence over."""
    start, row = game.task_count, row_of(game, task)
    seat, cursor = player_from(game, task, row.decider, 0)
    while seat != NOBODY and _has_room(game, task):
        game.tasks[game.task_count] = task
        decider = game.tasks[game.task_count]
        decider.is_deciding, decider.chooser = True, seat
        game.task_count += 1
        seat, cursor = player_from(game, task, row.decider, cursor)
    task.step = row.step_count
    _put_first_on_top(game, start)


@rare
def _deal_out(game: Game, task: Task, step: Step) -> None:
    parent = game.task_count - 1
    if step.kind == PASS_CARDS:
        delivery = add_task(game, DELIVER)
        delivery.row, delivery.step = task.row, step.place
    start, cursor = game.task_count, next_part(game, task, step, 0)
    while cursor != NOBODY and _has_room(game, task):
        game.tasks[game.task_count] = game.probes[FOR_A_PART]
        game.tasks[game.task_count].parent = parent
        game.task_count += 1
        cursor = next_part(game, task, step, cursor)
    task.step += 1
    _put_first_on_top(game, start)


@kernel
def _has_room(game: Game, task: Task) -> bool:
    is_full = game.task_count >= MAX_WAITING
    game.has_reached_cap |= is_full
    note_cap(game, WAITING_CAP, row_of(game, task).trait, is_full)
    return not is_full


@kernel
def _put_first_on_top(game: Game, start: int) -> None:
    for swaps in range((game.task_count - start) // 2):
        game.probes[FOR_A_PART] = game.tasks[start + swaps]
        game.tasks[start + swaps] = game.tasks[game.task_count - 1 - swaps]
        game.tasks[game.task_count - 1 - swaps] = game.probes[FOR_A_PART]


@rare
def _ask(game: Game, task: Task) -> None:
    if list_answers(game, task) > 0:
        ask_player(game, task.chooser, CHOOSING)
    else:
        task.step = row_of(game, task).step_count


@rare
def _answer(game: Game, task: Task, move: int) -> None:
    """A part that moves several cards asks for each, and `count` says how many are left."""
    take_answer(game, task, move)
    if task.is_part:
        row = row_of(game, task)
        step, parent = row.steps[task.step], game.tasks[task.parent]
        subject = subject_from(game, task, step, 0)[0]
        if subject != NOBODY:
            _do(game, task, step, subject)
        parent.picked, parent.newborn = task.picked, task.newborn
        if task.count == 0:
            task.count = amount_of(game, task, step) if step.picks_card else ALL * (step.which == EACH_CARD)
        task.count -= 1
        task.step = task.step if task.count > 0 else row.step_count


@inlined
def _take_up(game: Game, task: Task) -> None:
    """An ability that has triggered. One that can do nothing lapses, and is not used up."""
    row = row_of(game, task)
    if row.trigger == AS_DEVELOPMENT and game.took_action:
        drop_task(game)
        return
    if row.rolls and task.die == 0 and row.trigger != AS_DEVELOPMENT and may_resolve(game, task):
        tell(game, USED, task.animal, task.row, 0)
        _roll(game, task)
        if not goes_ahead(game, task):
            count_use(game, row, task.piece)
    if not (row.is_optional or row.has_cost or row.has_choice or row.attack_step != NOBODY):
        is_useful = False
        for step in head(row.steps, row.step_count * may_resolve(game, task)):
            is_useful = is_useful or is_possible(game, task, step)
        if is_useful:
            task.card = NOBODY
            _begin(game, task)
        else:
            drop_task(game)
        return
    count = list_waiting(game)
    if count == 0:
        decline(game)
    elif row.has_choice or count > 1:
        ask_player(game, you(game, task), CHOOSING)
    else:
        _choose(task, game.moves[0])
        _begin(game, task)


@rare
def decline(game: Game) -> None:
    game.task_count -= waiting_together(game)


@rare
def use(game: Game, move: int) -> None:
    if ask_of(move):
        _answer(game, next_task(game), move)
        return
    scene = scene_of(game, move)
    _choose(scene, move)
    if game.phase == CHOOSING:
        scene.step = 0
        _bring_to_top(game)
    else:
        game.tasks[game.task_count] = scene
        add_task(game, RESOLVE)
    task = next_task(game)
    _begin(game, task)
    if listens(game, USES_TRAIT) and _MOVES >> row_of(game, task).trigger & 1:
        notice_use(game, task.animal, 1 << row_of(game, task).trait)
    if row_of(game, task).rolls and task.die == 0:
        _roll(game, task)
        if not goes_ahead(game, task):
            add_uses(game, 1 << row_of(game, task).trait, ACTED, -1)  # as a failed run is no deed of its key
            drop_task(game)


@kernel
def _roll(game: Game, task: Task) -> None:
    for _ in range(row_of(game, task).rolls):
        task.die += roll_die(game, FOR_ABILITY)


@inlined
def _choose(scene: Task, move: int) -> None:
    scene.chosen, scene.chosen_piece = chosen_of(move), piece_of(move)
    scene.card = NOBODY if card_of(move) == NO_CARD else card_of(move)


@inlined
def _bring_to_top(game: Game) -> None:
    """The one task that has begun, from among those that wait together."""
    place = game.task_count - 1
    while game.tasks[place].step == NOBODY:
        place -= 1
    game.triggered[0] = game.tasks[place]
    for later in range(place + 1, game.task_count):
        game.tasks[later - 1] = game.tasks[later]
    game.tasks[game.task_count - 1] = game.triggered[0]


@kernel
def _begin(game: Game, task: Task) -> None:
    row = row_of(game, task)
    task.step = task.cursor = 0
    game.took_action |= row.trigger == AS_DEVELOPMENT
    count_use(game, row, task.piece)
    add_uses(game, 1 << row.trait, ACTED, 1)
    if task.die == 0 or game.phase == CHOOSING:  # or it has just been told, with its roll
        tell(game, USED, task.animal, task.row, 0)
