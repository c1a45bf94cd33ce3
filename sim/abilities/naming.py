"""Which one animal or player an ability's word means.

A *scene* is the task that says which animals are this one, the attacker, the target and so on.
"""

from evobalance.config.card_text import ability as a
from evobalance.sim.abilities.rows import Row, Step, Who
from evobalance.sim.animals import left_of, other_end
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import Game, Held, Task
from evobalance.sim.vocabulary import NOBODY


@inlined
def set_scene(scene: Task, held: Held, attacker: int, target: int) -> None:
    scene.row, scene.piece, scene.animal = held.row, held.piece, held.animal
    scene.attacker, scene.target = attacker, target
    scene.that = scene.chosen = scene.chosen_piece = scene.picked = scene.chooser = scene.newborn = NOBODY
    scene.die = scene.option = 0
    scene.is_posthumous = scene.is_part = scene.is_deciding = False


@inlined
def set_subject(game: Game, scene: Task, step: Step, subject: int) -> None:
    """Say whom the step happens to, for "their" and "its own"."""
    scene.subject = NOBODY if step.is_of_player else subject
    scene.seat = subject if step.is_of_player else int(game.animals[subject].owner)


@inlined
def row_of(game: Game, scene: Task) -> Row:
    return game.rules.rows[scene.row]


@inlined
def you(game: Game, scene: Task) -> int:
    return game.animals[scene.animal].owner


@inlined
def named_animal(game: Game, scene: Task, who: Who) -> int:
    """It may be dead, or NOBODY."""
    return scene.animal if who.kind == a.THIS else _animal_called(game, scene, who.kind)


@kernel
def _animal_called(game: Game, scene: Task, kind: int) -> int:
    if kind in (a.THIS, a.CARD):
        return scene.animal
    if kind in (a.ATTACKER, a.TARGET):
        return scene.attacker if kind == a.ATTACKER else scene.target
    if kind == a.PICKED or (kind in (a.THAT, a.CHOSEN) and row_of(game, scene).names_pick):
        return scene.picked
    if kind in (a.THAT, a.CHOSEN):
        return scene.that if kind == a.THAT and scene.chosen == NOBODY else scene.chosen
    if kind in (a.SUBJECT, a.NEWBORN):
        return scene.subject if kind == a.SUBJECT else scene.newborn
    if kind in (a.OLDEST, a.YOUNGEST):
        player = game.players[you(game, scene)]
        last = player.animal_count - 1
        return NOBODY if last < 0 else int(player.animals[0 if kind == a.OLDEST else last])
    if kind in (a.SYMBIONT, a.HOST):
        return game.pieces[scene.piece].animal if kind == a.SYMBIONT else game.pieces[scene.piece].partner
    return other_end(game.pieces[scene.piece], scene.animal) if kind == a.PARTNER else NOBODY


@inlined
def named_player(game: Game, scene: Task, who: Who) -> int:
    return player_called(game, scene, who.kind)


@kernel
def player_called(game: Game, scene: Task, kind: int) -> int:
    """An animal stands for its owner."""
    if kind in (a.SUBJECT, a.CHOOSER):
        return scene.seat if kind == a.SUBJECT else scene.chooser
    if kind in (a.PLAYED_BY, a.FIRST):
        return game.pieces[scene.piece].played_by if kind == a.PLAYED_BY else game.first
    if kind == a.LEFT:
        return left_of(game, you(game, scene))
    if kind == a.RIGHT:
        return (you(game, scene) + game.player_count - 1) % game.player_count
    if kind in (a.CHOSEN, a.THAT) and row_of(game, scene).chooses_player:
        return scene.chosen
    if kind == a.THAT and row_of(game, scene).actor.kind > a.THIS:
        return scene.actor
    named = _animal_called(game, scene, kind)
    return NOBODY if named == NOBODY else int(game.animals[named].owner)
