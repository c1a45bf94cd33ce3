"""Standing effects. Need, points and states are kept up on the animals, and the rest is worked out when it is asked."""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import EACH, ONE
from evobalance.config.card_text.parts import ATTACK_OFTEN, IGNORE
from evobalance.config.limits import MAX_ABILITIES, MAX_NUMBER
from evobalance.sim.abilities.budget import charge
from evobalance.sim.abilities.conditions import amount_of, holds, means_animal, means_player
from evobalance.sim.abilities.holding import bit_of, in_play, works
from evobalance.sim.abilities.lasting import all_lasting, is_in_force, step_of
from evobalance.sim.abilities.naming import named_animal, row_of, set_scene, set_subject
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import clear_standing, living, recount, room_beyond
from evobalance.sim.events import add_uses
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import Animal, Game, Held, Marks
from evobalance.sim.vocabulary import ACTED, EATS_LINKED_RED, EATS_RED, FASTING, NOBODY, PASSES_CAP, POWERS, SATED

_STATES = (p.NEED, p.POINTS, p.FAST, p.HIDE, p.BE_FED, p.EAT_RED, p.EAT_LINKED_RED, p.OVEREAT)
_FINER = (p.BAN, p.PROOF, p.SWITCH_OFF, p.GRANT, p.PLAYER_BAN, p.ONLY_ON, p.NOT_ON)
KEPT_UP = p.standing_bits(*_STATES, *_FINER)
_MOST_PASSES = 8  # one effect can bring on another, and two can undo each other for ever


@inlined
def stands(game: Game, effect: int) -> bool:
    """Whether any card might have it."""
    return game.standing & bit_of(effect) != 0


@inlined
def standing_total(game: Game, effect: int, subject: int, hunter: int, prey: int) -> int:
    """Of one effect on an animal or a player. If it is about an attack, the subject is the hunter or the prey."""
    return _total(game, effect, subject, hunter, prey) if stands(game, effect) else 0


@rare
def _total(game: Game, effect: int, subject: int, hunter: int, prey: int) -> int:
    total = 0
    for held in in_play(game):
        if held.standing & bit_of(effect):
            more = strength(game, held, effect, subject, hunter, prey)
            total = total | more if effect == IGNORE else total + more
    return total + lasting_total(game, effect, subject, hunter, prey) if game.lasting_count else total


@rare
def lasting_total(game: Game, effect: int, subject: int, hunter: int, prey: int) -> int:
    """The part of `standing_total` that is from effects that last. Those that are laid on an animal are left out."""
    scene, total, other = game.scene, 0, hunter + prey - subject
    for lasting in all_lasting(game):
        step = step_of(game, lasting)
        is_meant = step.kind == effect and not step.is_laid and (step.is_of_table or lasting.subject == subject)
        if not (is_meant and is_in_force(game, lasting)):
            continue
        if step.whom.kind >= ONE:
            scene.row, scene.piece, scene.animal = lasting.row, lasting.piece, lasting.animal
            scene.attacker, scene.target = hunter, prey
            scene.that = scene.chosen = scene.picked = scene.newborn = NOBODY
            is_meant = means_animal(game, scene, step.whom, other) != step.only
        elif step.whom.kind:
            is_meant = (other == lasting.whom) != step.only
        total += lasting.amount * is_meant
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
            else step.is_of_table or means_animal(game, scene, step.who, subject)
        )
        if is_meant and (
            step.whom.kind == 0 or means_animal(game, scene, step.whom, hunter + prey - subject) != step.only
        ):
            set_subject(game, scene, step, scene.animal if step.is_of_table else subject)
            if effect == IGNORE:
                total |= step.traits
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
        if held.standing & bit_of(effect):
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
            clear_standing(game.next_marks[number])
        for seat in range(game.player_count * stands(game, p.PLAYER_BAN)):
            game.players[seat].bans = game.unplayable[seat] = 0
        for seat in range(game.player_count * stands(game, p.NOT_ON)):
            for owner in range(game.player_count):
                game.unplayable_on[seat, owner] = 0
        for held in in_play(game):
            if held.standing & KEPT_UP and works(game, held.piece, held.animal):
                charge(game, game.living_count)
                _gather(game, held)
        if game.lasting_count or game.rules.choosy:
            _gather_the_rest(game)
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
        if not KEPT_UP & bit_of(step.kind) or step.is_of_table:
            continue
        if step.kind == p.NOT_ON:
            _close_players(game, step)
        elif step.is_of_player:
            for seat in range(game.player_count):
                if means_player(game, scene, step.who, seat):
                    _add(game, step, seat, 0, step.traits)
        elif step.who.kind != EACH:
            _add_in_scene(game, step, named_animal(game, scene, step.who))
        else:
            for number in living(game):
                if means_animal(game, scene, step.who, number):
                    _add_in_scene(game, step, number)


@rare
def _close_players(game: Game, step: Step) -> None:
    for seat in range(game.player_count):
        for owner in range(game.player_count * means_player(game, game.scene, step.who, seat)):
            game.unplayable_on[seat, owner] |= step.traits * means_player(game, game.scene, step.whom, owner)


@inlined
def _add_in_scene(game: Game, step: Step, animal: int) -> None:
    if animal != NOBODY:
        set_subject(game, game.scene, step, animal)
        _add(game, step, animal, amount_of(game, game.scene, step), step.traits)


@kernel
def _gather_the_rest(game: Game) -> None:
    """From effects that last, and from the cards that can go only on some animals."""
    charge(game, game.lasting_count)
    for lasting in all_lasting(game):
        step = step_of(game, lasting)
        if step.lasts and KEPT_UP & bit_of(step.kind) and not step.is_laid and is_in_force(game, lasting):
            _add(game, step, lasting.subject, lasting.amount, lasting.traits)
    scene = game.scene
    for trait in bits_in(game.rules.choosy):
        for row in range(trait * MAX_ABILITIES, trait * MAX_ABILITIES + game.rules.traits[trait].ability_count):
            step, scene.row = game.rules.rows[row].steps[0], row
            for number in head(game.living, game.living_count * (step.kind == p.ONLY_ON)):
                scene.animal = number
                game.next_marks[number].closed |= (not means_animal(game, scene, step.whom, number)) << trait


@inlined
def _add(game: Game, step: Step, subject: int, amount: int, traits: int) -> None:
    kind = step.kind
    if kind == p.PLAYER_BAN:
        game.players[subject].bans |= 1 << step.way
        game.unplayable[subject] |= traits * (step.way == p.NO_TRAITS)
        return
    wanted = game.next_marks[subject]
    wanted.need_shift += amount * (kind == p.NEED)
    wanted.points_shift += amount * (kind == p.POINTS)
    wanted.standing |= FASTING * (kind in (p.FAST, p.HIDE)) | SATED * (kind == p.BE_FED)
    wanted.standing |= EATS_RED * (kind == p.EAT_RED) | EATS_LINKED_RED * (kind == p.EAT_LINKED_RED)
    if kind in (p.BAN, p.PROOF):
        wanted.bans |= 1 << step.way
        wanted.closed |= traits * (step.way == p.NO_CARDS)
        wanted.closed_to_others |= traits * (step.way == p.NO_OPPOSING_CARDS)
    elif kind == p.BE_FED:
        wanted.bans |= (step.way == p.NO_NEED) << p.NO_NEED
    elif kind == p.SWITCH_OFF:
        wanted.off |= traits
    elif kind == p.GRANT:
        wanted.granted |= traits
    elif kind == p.OVEREAT:
        wanted.appetite = min(wanted.appetite + amount, MAX_NUMBER)


@kernel
def _apply(game: Game) -> bool:
    """Returns whether anything changed."""
    has_changed = False
    for number in living(game):
        marks, wanted, animal = game.marks[number], game.next_marks[number], game.animals[number]
        marks.closed, marks.closed_to_others = wanted.closed, wanted.closed_to_others
        marks.appetite = wanted.appetite
        wanted.beyond = room_beyond(game, animal, wanted.appetite) if wanted.appetite else 0
        if _differ(marks, wanted):
            marks.standing, marks.need_shift, marks.points_shift = (
                wanted.standing,
                wanted.need_shift,
                wanted.points_shift,
            )
            marks.bans, marks.off, marks.granted, marks.beyond = wanted.bans, wanted.off, wanted.granted, wanted.beyond
            recount(game, animal)
            game.players[animal.owner].powers |= animal.powers & (1 << POWERS) - 1
            has_changed = True
    if has_changed:
        forget_shortcuts(game)
    return has_changed


@inlined
def _differ(old: Marks, new: Marks) -> bool:
    shifts = (old.need_shift ^ new.need_shift) | (old.points_shift ^ new.points_shift) | (old.beyond ^ new.beyond)
    return (
        shifts
        | (old.standing ^ new.standing)
        | (old.bans ^ new.bans)
        | (old.off ^ new.off)
        | (old.granted ^ new.granted)
        != 0
    )


@kernel
def forget_shortcuts(game: Game) -> None:
    """Text can make a move legal again that the listing of moves had ruled out for the round."""
    game.nothing_to_steal = False
    for player in head(game.players, game.player_count):
        player.usable = player.powers
