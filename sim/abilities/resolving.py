"""An ability from its trigger or its `use` to its last effect, a step at a time."""

from evobalance.sim.abilities.choices import list_waiting, may_resolve, scene_of, waiting_together
from evobalance.sim.abilities.conditions import holds, row_of, you
from evobalance.sim.abilities.effects import carry_out
from evobalance.sim.abilities.holding import count_use
from evobalance.sim.abilities.noting import note
from evobalance.sim.abilities.possible import can_happen, can_happen_to, subject_from
from evobalance.sim.abilities.standing import forget_shortcuts
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.dice import roll_die
from evobalance.sim.events import add_uses, tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import NO_CARD, card_of, chosen_of, piece_of
from evobalance.sim.state import Game, Task
from evobalance.sim.vocabulary import ACTED, CHOOSING, DONE, FOR_ABILITY, NOBODY, RESOLVE, USED


@rare
def resolve(game: Game, task: Task) -> None:
    row = row_of(game, task)
    if task.step == NOBODY:
        _take_up(game, task)
    elif task.step == row.step_count:
        drop_task(game)
        forget_shortcuts(game)
    else:
        step = row.steps[task.step]
        subject, task.cursor = subject_from(game, task, step, task.cursor)
        if subject == NOBODY:
            task.step, task.cursor = task.step + 1, 0
        elif can_happen_to(game, task, step, subject):
            note(game, task.row, DONE + task.step, 1)
            carry_out(game, task, step, subject)


@inlined
def _take_up(game: Game, task: Task) -> None:
    """An ability that has triggered. One that can do nothing lapses, and is not used up."""
    row = row_of(game, task)
    if row.rolls and task.die == 0 and may_resolve(game, task):
        tell(game, USED, task.animal, task.row, 0)
        task.die = roll_die(game, FOR_ABILITY)
        if not holds(game, task):
            count_use(game, row, task.piece)
    if not (row.is_optional or row.has_cost or row.has_choice or row.attack_step != NOBODY):
        is_useful = False
        for step in head(row.steps, row.step_count * may_resolve(game, task)):
            is_useful = is_useful or can_happen(game, task, step)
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
    scene = scene_of(game, move)
    _choose(scene, move)
    if game.phase == CHOOSING:
        scene.step = 0
        _bring_to_top(game)
    else:
        _copy_scene(scene, add_task(game, RESOLVE))
    task = next_task(game)
    _begin(game, task)
    if row_of(game, task).rolls and task.die == 0:
        task.die = roll_die(game, FOR_ABILITY)
        if not holds(game, task):
            add_uses(game, 1 << row_of(game, task).trait, ACTED, -1)  # as a failed run is no deed of its key
            drop_task(game)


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


@inlined
def _copy_scene(scene: Task, task: Task) -> None:
    task.row, task.piece, task.animal, task.attacker, task.target = (
        scene.row,
        scene.piece,
        scene.animal,
        scene.attacker,
        scene.target,
    )
    task.that, task.chosen, task.chosen_piece, task.card = scene.that, scene.chosen, scene.chosen_piece, scene.card
    task.die, task.is_posthumous = 0, False


@kernel
def _begin(game: Game, task: Task) -> None:
    row = row_of(game, task)
    task.step = task.cursor = 0
    count_use(game, row, task.piece)
    add_uses(game, 1 << row.trait, ACTED, 1)
    if task.die == 0 or game.phase == CHOOSING:  # or it has just been told, with its roll
        tell(game, USED, task.animal, task.row, 0)
