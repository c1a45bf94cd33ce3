"""Standing effects. Need, points and states are kept up on the animals, and the rest is worked out when it is asked."""

from evobalance.config.card_text.ability import EACH
from evobalance.config.card_text.parts import (
    ATTACK_OFTEN,
    BE_FED,
    EAT_LINKED_RED,
    EAT_RED,
    FAST,
    HIDE,
    IGNORE,
    NEED,
    POINTS,
)
from evobalance.sim.abilities.budget import charge
from evobalance.sim.abilities.conditions import (
    amount_of,
    holds,
    means_animal,
    means_player,
    named_animal,
    row_of,
    set_scene,
)
from evobalance.sim.abilities.holding import in_play, works
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import living, recount
from evobalance.sim.events import add_uses
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import Animal, Game, Held, Marks
from evobalance.sim.vocabulary import ACTED, EATS_LINKED_RED, EATS_RED, FASTING, NOBODY, PASSES_CAP, SATED

KEPT_UP = sum(1 << effect for effect in (NEED, POINTS, FAST, HIDE, BE_FED, EAT_RED, EAT_LINKED_RED))
_MOST_PASSES = 8  # one effect can bring on another, and two can undo each other for ever


@inlined
def stands(game: Game, effect: int) -> bool:
    """Whether any card might have it."""
    return game.standing >> effect & 1 != 0


@inlined
def standing_total(game: Game, effect: int, subject: int, hunter: int, prey: int) -> int:
    """Of one effect on an animal or a player. If it is about an attack, the subject is the hunter or the prey."""
    return _total(game, effect, subject, hunter, prey) if stands(game, effect) else 0


@rare
def _total(game: Game, effect: int, subject: int, hunter: int, prey: int) -> int:
    total = 0
    for held in in_play(game):
        if held.standing >> effect & 1:
            more = strength(game, held, effect, subject, hunter, prey)
            total = total | more if effect == IGNORE else total + more
    return total


@kernel
def strength(game: Game, held: Held, effect: int, subject: int, hunter: int, prey: int) -> int:
    """What one card adds to `standing_total`: its amount, 1 for a state, or a mask of the traits that are ignored."""
    if not works(game, held.piece, held.animal):
        return 0
    scene, total = game.scene, 0
    set_scene(scene, held, hunter, prey)
    row = row_of(game, scene)
    for step in head(row.steps, row.step_count):
        if step.kind != effect:
            continue
        is_meant = (
            means_player(game, scene, step.who, subject)
            if step.is_of_player
            else means_animal(game, scene, step.who, subject)
        )
        if is_meant and (
            step.whom.kind == 0 or means_animal(game, scene, step.whom, hunter + prey - subject) != step.only
        ):
            if effect == IGNORE:
                total |= 1 << step.trait
            else:
                total += amount_of(game, scene, step) - (effect == ATTACK_OFTEN) if step.has_amount else 1
    return total if total != 0 and holds(game, scene) else 0


@inlined
def credit_standing(game: Game, effect: int, subject: int, hunter: int, prey: int) -> None:
    """Count that each card which adds to this `standing_total` has acted."""
    if game.counting and stands(game, effect):
        _credit(game, effect, subject, hunter, prey)


@rare
def _credit(game: Game, effect: int, subject: int, hunter: int, prey: int) -> None:
    for held in in_play(game):
        if held.standing >> effect & 1:
            adds = strength(game, held, effect, subject, hunter, prey)
            matters = adds & game.animals[prey].counts_as if effect == IGNORE else adds
            add_uses(game, 1 << game.rules.rows[held.row].trait, ACTED, matters != 0)


@rare
def credit_kept_up(game: Game) -> None:
    """Each of those effects acts once in a round at whose end it holds."""
    for held in in_play(game):
        if held.standing & KEPT_UP and works(game, held.piece, held.animal):
            set_scene(game.scene, held, NOBODY, NOBODY)
            add_uses(game, 1 << game.rules.rows[held.row].trait, ACTED, holds(game, game.scene))


@inlined
def ignored_by(game: Game, hunter: Animal, prey: Animal) -> int:
    """The traits that it ignores by name."""
    if not stands(game, IGNORE):
        return 0
    return game.marks[hunter.id].ignoring | _total(game, IGNORE, hunter.id, hunter.id, prey.id)


@inlined
def is_ignored(game: Game, hunter: Animal, piece: int, traits: int, named: int) -> bool:
    """`traits` and `named` are ignored in this attack, beside the card that the hunter named earlier."""
    is_named = (piece == named) | (piece == game.marks[hunter.id].outwitted)
    return is_named | (game.rules.traits[game.pieces[piece].trait].counts_as & traits != 0)


@kernel
def is_ignored_now(game: Game, piece: int, is_defence: bool) -> bool:
    """A card of the target, in the attack in hand."""
    hunter = game.animals[game.hunter]
    traits = game.ignored | ignored_by(game, hunter, game.animals[game.prey])
    traits |= 1 << game.spared if is_defence and game.spared != NOBODY else 0
    return is_ignored(game, hunter, piece, traits, game.named)


@rare
def refresh(game: Game) -> None:
    for _ in range(_MOST_PASSES):
        for number in living(game):
            wanted = game.next_marks[number]
            wanted.standing = wanted.need_shift = wanted.points_shift = 0
        for held in in_play(game):
            if held.standing & KEPT_UP and works(game, held.piece, held.animal):
                charge(game, game.living_count)
                _gather(game, held)
        if not _apply(game):
            return
    for held in in_play(game):
        is_suspect = held.standing & KEPT_UP != 0 and works(game, held.piece, held.animal)
        note_cap(game, PASSES_CAP, game.rules.rows[held.row].trait, is_suspect)


@kernel
def _gather(game: Game, held: Held) -> None:
    scene = game.scene
    set_scene(scene, held, NOBODY, NOBODY)
    row = row_of(game, scene)
    for step in head(row.steps, row.step_count * holds(game, scene)):
        if not KEPT_UP >> step.kind & 1:
            continue
        amount = amount_of(game, scene, step)
        if step.who.kind != EACH:
            _add(game.next_marks[named_animal(game, scene, step.who)], step, amount)
            continue
        for number in living(game):
            if means_animal(game, scene, step.who, number):
                _add(game.next_marks[number], step, amount)


@inlined
def _add(wanted: Marks, step: Step, amount: int) -> None:
    wanted.need_shift += amount * (step.kind == NEED)
    wanted.points_shift += amount * (step.kind == POINTS)
    wanted.standing |= FASTING * (step.kind in (FAST, HIDE)) | SATED * (step.kind == BE_FED)
    wanted.standing |= EATS_RED * (step.kind == EAT_RED) | EATS_LINKED_RED * (step.kind == EAT_LINKED_RED)


@kernel
def _apply(game: Game) -> bool:
    """Returns whether anything changed."""
    has_changed = False
    for number in living(game):
        marks, wanted = game.marks[number], game.next_marks[number]
        if (marks.standing, marks.need_shift, marks.points_shift) != (
            wanted.standing,
            wanted.need_shift,
            wanted.points_shift,
        ):
            marks.standing, marks.need_shift, marks.points_shift = (
                wanted.standing,
                wanted.need_shift,
                wanted.points_shift,
            )
            recount(game, game.animals[number])
            has_changed = True
    if has_changed:
        forget_shortcuts(game)
    return has_changed


@kernel
def forget_shortcuts(game: Game) -> None:
    """Text can make a move legal again that the listing of moves had ruled out for the round."""
    game.nothing_to_steal = False
    for player in head(game.players, game.player_count):
        player.usable = player.powers
