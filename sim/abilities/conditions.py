"""Whom an ability's words mean, what its counts come to, and whether its condition holds.

A *scene* is the task that says which animals are this one, the attacker, the target and so on.
"""

from evobalance.config.card_text.ability import (
    ANYONES,
    AT_LEAST,
    AT_MOST,
    ATTACKER,
    CANDIDATE,
    CHOSEN,
    EXACTLY,
    HOST,
    LINKED,
    MORE_THAN,
    ONE,
    PARTNER,
    SYMBIONT,
    TARGET,
    THAT,
    THIS,
    YOURS,
)
from evobalance.config.card_text.parts import (
    ANIMAL_POINTS,
    ANIMALS,
    BANK,
    DECK,
    DIE,
    FAT,
    FOOD,
    HAND,
    HAS_ATTACKED,
    HAS_THIS_TRAIT,
    HAS_TRAIT,
    IS_ASLEEP,
    IS_CARNIVORE,
    IS_FED,
    IS_NEW,
    IS_POISONED,
    IS_YOURS,
    LAST_ROUND,
    LINKS,
    OTHER_TRAITS,
    ROUND_NUMBER,
    SCORE_SO_FAR,
    SLEPT,
    TRAITS,
    WAS_ATTACKED,
)
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_NUMBER
from evobalance.sim.abilities.noting import note, note_cap
from evobalance.sim.abilities.rows import Measure, Row, Step, Who
from evobalance.sim.animals import is_fed, links_of, living, other_end, touches
from evobalance.sim.hands import cards_left
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import SECRETS, Animal, Game, Held, Task
from evobalance.sim.vocabulary import COUNTED, COUNTED_SOME, HELD, KILLS, NOBODY, NUMBER_CAP, TESTED


@inlined
def set_scene(scene: Task, held: Held, attacker: int, target: int) -> None:
    scene.row, scene.piece, scene.animal, scene.attacker, scene.target = (
        held.row,
        held.piece,
        held.animal,
        attacker,
        target,
    )
    scene.that = scene.chosen = scene.chosen_piece = NOBODY
    scene.die, scene.is_posthumous = 0, False


@inlined
def row_of(game: Game, scene: Task) -> Row:
    return game.rules.rows[scene.row]


@inlined
def you(game: Game, scene: Task) -> int:
    return game.animals[scene.animal].owner


@kernel
def named_animal(game: Game, scene: Task, who: Who) -> int:
    """It may be dead, or NOBODY."""
    if who.kind == THIS:
        return scene.animal
    if who.kind in (ATTACKER, TARGET):
        return scene.attacker if who.kind == ATTACKER else scene.target
    if who.kind in (THAT, CHOSEN):
        return scene.that if who.kind == THAT and scene.chosen == NOBODY else scene.chosen
    link = game.pieces[scene.piece]
    if who.kind in (SYMBIONT, HOST):
        return link.animal if who.kind == SYMBIONT else link.partner
    return other_end(link, scene.animal) if who.kind == PARTNER else NOBODY


@kernel
def named_player(game: Game, scene: Task, who: Who) -> int:
    named = named_animal(game, scene, who)
    is_seat = who.kind in (CHOSEN, THAT) and row_of(game, scene).chooses_player
    return named if is_seat or named == NOBODY else game.animals[named].owner


@inlined
def means_animal(game: Game, scene: Task, who: Who, animal: int) -> bool:
    if who.kind == THIS:
        return animal == scene.animal
    if who.kind < ONE:
        return animal == named_animal(game, scene, who)
    return is_in_group(game, scene, who, game.animals[animal])


@kernel
def means_player(game: Game, scene: Task, who: Who, seat: int) -> bool:
    if who.kind < ONE:
        return seat == named_player(game, scene, who)
    return who.whose == ANYONES or seat != you(game, scene)


@kernel
def is_in_group(game: Game, scene: Task, group: Who, animal: Animal) -> bool:
    if (group.is_other and animal.id == scene.animal) or (group.is_not_that and animal.id == scene.that):
        return False
    if group.whose == LINKED:
        if not _share_a_link(game, animal, scene.animal):
            return False
    elif group.whose != ANYONES and (animal.owner == you(game, scene)) != (group.whose == YOURS):
        return False
    for place in range(group.first_test, group.last_test):
        test = row_of(game, scene).tests[place]
        right = test.number if test.right.kind == 0 else _count_of_animal(game, scene, test.right, animal.id)
        if not _compares(_count_of_animal(game, scene, test.left, animal.id), test.relation, right):
            return False
    return True


@kernel
def _share_a_link(game: Game, animal: Animal, other: int) -> bool:
    """A link that went with one of them in this turn still counts, for a trigger on that death."""
    for number in links_of(game.players[animal.owner]):
        if animal.id != other and touches(game.pieces[number], animal.id) and touches(game.pieces[number], other):
            return True
    for number in range(game.piece_count if animal.died or game.animals[other].died else 0):
        link = game.pieces[number]
        if (
            link.removed
            and link.left_in == game.turn
            and animal.id != other
            and touches(link, animal.id)
            and touches(link, other)
        ):
            return True
    return False


@inlined
def _compares(left: int, relation: int, right: int) -> bool:
    if relation in (AT_LEAST, AT_MOST):
        return left >= right if relation == AT_LEAST else left <= right
    return left == right if relation == EXACTLY else left > right if relation == MORE_THAN else left < right


@kernel
def holds(game: Game, scene: Task) -> bool:
    """With the die as it lies in the scene."""
    row, any_holds, all_hold = row_of(game, scene), False, True
    for place in range(row.test_count):
        test = row.tests[place]
        if all_hold:
            right = test.number if test.right.kind == 0 else count_of(game, scene, test.right)
            all_hold = _compares(count_of(game, scene, test.left), test.relation, right)
        if test.is_or:
            any_holds, all_hold = any_holds | all_hold, True
    does_hold = (any_holds | all_hold) != row.unless
    note(game, scene.row, TESTED, 1)
    note(game, scene.row, HELD, does_hold)
    return does_hold


@inlined
def could_hold(game: Game, scene: Task) -> bool:
    """For some face of the die, if that is yet to be rolled."""
    row = row_of(game, scene)
    if not row.rolls or scene.die > 0:
        return row.test_count == 0 or holds(game, scene)
    could = False
    for face in range(1, FACES + 1):
        scene.die = face
        could |= holds(game, scene)
    scene.die = 0
    return could


@inlined
def amount_of(game: Game, scene: Task, step: Step) -> int:
    if step.per.kind == 0:
        return step.amount
    amount = step.amount * count_of(game, scene, step.per)
    note(game, scene.row, COUNTED, 1)
    note(game, scene.row, COUNTED_SOME, amount != 0)
    note_cap(game, NUMBER_CAP, row_of(game, scene).trait, abs(amount) > MAX_NUMBER)
    return min(max(amount, -MAX_NUMBER), MAX_NUMBER)


@kernel
def count_of(game: Game, scene: Task, measure: Measure) -> int:
    kind = measure.kind
    if kind == ANIMALS:
        count = 0
        for number in living(game):
            count += is_in_group(game, scene, measure.who, game.animals[number])
        return count
    if kind in (HAND, SCORE_SO_FAR):
        seat = named_player(game, scene, measure.who)
        return (
            0 if seat == NOBODY else game.players[seat].hand_size if kind == HAND else max(game.players[seat].score, 0)
        )
    if kind in (BANK, DECK):
        return game.bank if kind == BANK else cards_left(game)
    if kind in (ROUND_NUMBER, LAST_ROUND):
        return game.round if kind == ROUND_NUMBER else game.last_round
    return scene.die if kind == DIE else _count_of_animal(game, scene, measure, NOBODY)


@kernel
def _count_of_animal(game: Game, scene: Task, measure: Measure, candidate: int) -> int:
    number = candidate if measure.who.kind == CANDIDATE else named_animal(game, scene, measure.who)
    if number == NOBODY:
        return 0
    animal, kind, this_trait = game.animals[number], measure.kind, row_of(game, scene).trait
    if kind in (FOOD, FAT):
        return animal.food if kind == FOOD else animal.fat
    if kind == IS_CARNIVORE:
        return animal.powers & KILLS != 0
    if kind in (TRAITS, OTHER_TRAITS):
        return animal.cards - (kind == OTHER_TRAITS) * (animal.traits >> this_trait & 1)
    if kind == LINKS:
        return animal.links
    if kind == ANIMAL_POINTS:
        return animal.points - game.marks[number].bonus
    if kind == HAS_TRAIT:
        return (animal.counts_as | animal.traits) >> measure.trait & 1
    if kind == HAS_THIS_TRAIT:
        secret = game.pieces[SECRETS + number]
        is_my_secret = animal.owner == you(game, scene) and not secret.removed and secret.trait == this_trait
        return is_my_secret or animal.traits >> this_trait & 1 != 0
    if kind == IS_FED:
        return is_fed(animal)
    if kind in (IS_ASLEEP, IS_POISONED):
        return animal.asleep if kind == IS_ASLEEP else animal.poisoned
    if kind == IS_NEW:
        return animal.born == game.round
    if kind == IS_YOURS:
        return animal.owner == you(game, scene)
    if kind == SLEPT:
        return animal.may_sleep_from == game.round + 1
    if kind == WAS_ATTACKED:
        return was_attacked(game, animal.targeted_in)
    if kind == HAS_ATTACKED:
        return game.marks[number].attacks > 0
    raise NotImplementedError("the engine has no rule for this count")


@inlined
def was_attacked(game: Game, targeted_in: int) -> bool:
    """In this round, by an attack that has ended."""
    return game.attacks_before_round < targeted_in != game.open_attack
