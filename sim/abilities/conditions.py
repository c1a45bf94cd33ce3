"""Which animals and players are in a group, what a count comes to, and whether a condition holds."""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import (
    ANYONES,
    AT_LEAST,
    AT_MOST,
    EACH,
    EXACTLY,
    LINKED,
    MORE_THAN,
    ONE,
    OWNED,
    THIS,
    WHOLE_TABLE,
    YOURS,
)
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_NUMBER
from evobalance.sim.abilities.counts import count_of_animal, count_of_table, kinds_among
from evobalance.sim.abilities.naming import named_animal, named_player, player_called, row_of, you
from evobalance.sim.abilities.noting import note, note_cap
from evobalance.sim.abilities.rows import Measure, Step, Test, Who
from evobalance.sim.animals import links_of, living, touches
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import ON_PLAYERS, Animal, Game, Task
from evobalance.sim.vocabulary import ALIVE, COUNTED, COUNTED_SOME, HELD, NOBODY, NUMBER_CAP, TESTED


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
    left_out = NOBODY if who.whose == ANYONES else int(you(game, scene))
    if seat == left_out or who.first_test == who.last_test:
        return seat != left_out
    test = row_of(game, scene).tests[who.first_test]
    own = _count_of_player(game, scene, test.left, seat)
    return _compares(own, test.relation, _bound_of_player(game, scene, test, seat, own, left_out))


@kernel
def is_in_group(game: Game, scene: Task, group: Who, animal: Animal) -> bool:
    if not (_is_within(game, scene, group, animal) and _passes(game, scene, group, animal)):
        return False
    test = row_of(game, scene).tests[max(group.last_test - 1, 0)]
    if group.first_test == group.last_test or not test.is_extreme:
        return True
    own, bound = count_of_animal(game, scene, test.left, animal.id), _first_bound(test)
    for number in living(game):
        rival = game.animals[number]
        is_in_scope = test.scope == WHOLE_TABLE or _is_within(game, scene, group, rival)
        # "The most" is among the group's kind of animal, and "more than each other animal" is not.
        if number != animal.id and (test.relation >= MORE_THAN or (is_in_scope and _passes(game, scene, group, rival))):
            bound = _harder(own, test.relation, bound, count_of_animal(game, scene, test.left, number))
    return _compares(own, test.relation, bound)


@kernel
def _is_within(game: Game, scene: Task, group: Who, animal: Animal) -> bool:
    """Whose it is, and whether it is "another"."""
    if (group.is_other and animal.id == scene.animal) or (group.is_not_that and animal.id == scene.that):
        return False
    if group.is_not_chosen and animal.id == scene.chosen:
        return False
    if group.whose == LINKED:
        return _share_a_link(game, animal, scene.animal)
    if group.whose == OWNED:
        return animal.owner == player_called(game, scene, group.owner)
    return group.whose == ANYONES or (animal.owner == you(game, scene)) == (group.whose == YOURS)


@kernel
def _passes(game: Game, scene: Task, group: Who, animal: Animal) -> bool:
    """The group's tests, but for having the most or the fewest."""
    for place in range(group.first_test, group.last_test):
        test, bound = row_of(game, scene).tests[place], 0
        if test.rival.kind:
            bound = count_of_animal(game, scene, test.left, named_animal(game, scene, test.rival))
        own = count_of_animal(game, scene, test.left, animal.id)
        if not (test.is_extreme or _compares(own, test.relation, bound + test.number)):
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


@inlined
def _first_bound(test: Test) -> int:
    """Before any rival is looked at. Nobody has the most of what nobody has."""
    if test.relation in (AT_LEAST, MORE_THAN):
        return int(test.is_extreme and test.relation == AT_LEAST)
    return 1 << 30


@inlined
def _harder(own: int, relation: int, bound: int, other: int) -> int:
    """Of two bounds, the one that decides whether `own` meets both."""
    if relation == EXACTLY:
        return other if other != own or bound == 1 << 30 else bound
    return max(bound, other) if relation in (AT_LEAST, MORE_THAN) else min(bound, other)


@kernel
def _bound_of_player(game: Game, scene: Task, test: Test, seat: int, own: int, left_out: int) -> int:
    if not (test.is_extreme or test.rival.kind):
        return test.number
    if not (test.is_extreme or test.rival.kind == EACH):
        return _count_of_player(game, scene, test.left, named_player(game, scene, test.rival))
    bound = _first_bound(test)
    for other in range(game.player_count):
        if other != seat and not (test.is_extreme and test.scope != WHOLE_TABLE and other == left_out):
            bound = _harder(own, test.relation, bound, _count_of_player(game, scene, test.left, other))
    return bound


@kernel
def sides_of(game: Game, scene: Task, test: Test) -> tuple[int, int]:
    """A test of the condition: its count, and what that is held against."""
    own = count_of(game, scene, test.left)
    if not (test.is_extreme or test.rival.kind):
        return own, int(test.number) if test.right.kind == 0 else count_of(game, scene, test.right)
    if test.left.is_of_player:
        return own, _bound_of_player(game, scene, test, named_player(game, scene, test.left.who), own, NOBODY)
    if not test.is_extreme:
        return own, count_of_animal(game, scene, test.left, named_animal(game, scene, test.rival))
    bound, itself = _first_bound(test), named_animal(game, scene, test.left.who)
    for number in living(game):
        if number != itself:
            bound = _harder(own, test.relation, bound, count_of_animal(game, scene, test.left, number))
    return own, bound


@kernel
def holds(game: Game, scene: Task) -> bool:
    """With the die as it lies in the scene."""
    row, any_holds, all_hold = row_of(game, scene), False, True
    for place in range(row.test_count):
        test = row.tests[place]
        if all_hold:
            own, bound = sides_of(game, scene, test)
            all_hold = _compares(own, test.relation, bound)
        if test.is_or:
            any_holds, all_hold = any_holds | all_hold, True
    does_hold = (any_holds | all_hold) != row.unless
    note(game, scene.row, TESTED, 1)
    note(game, scene.row, HELD, does_hold)
    return does_hold


@inlined
def goes_ahead(game: Game, scene: Task) -> bool:
    """Once any die has been rolled. With an "otherwise" it always does, and the condition says how."""
    row = row_of(game, scene)
    if row.has_else:
        scene.option = 1 if holds(game, scene) else 2
    return row.has_else or row.test_count == 0 or holds(game, scene)


@inlined
def could_hold(game: Game, scene: Task) -> bool:
    """For some roll, if that is yet to be made."""
    row = row_of(game, scene)
    if not row.rolls or scene.die > 0:
        return goes_ahead(game, scene)
    return (chance_of_the_roll(game, scene) > 0) | row.has_else


@kernel
def chance_of_the_roll(game: Game, scene: Task) -> float:
    """That the condition will hold. It is 1 if no roll is to come."""
    dice, ways = row_of(game, scene).rolls, 0
    if dice == 0 or scene.die > 0:
        return 1.0
    for total in range(dice, dice * FACES + 1):
        scene.die = total
        ways += holds(game, scene) * (1 if dice == 1 else FACES - abs(total - FACES - 1))
    scene.die = 0
    return ways / (FACES if dice == 1 else FACES * FACES)


@inlined
def amount_of(game: Game, scene: Task, step: Step) -> int:
    return step.amount if step.per.kind == 0 else _counted_amount(game, scene, step)


@kernel
def _counted_amount(game: Game, scene: Task, step: Step) -> int:
    amount = step.amount * count_of(game, scene, step.per)
    most = step.most if step.most else MAX_NUMBER
    note(game, scene.row, COUNTED, 1)
    note(game, scene.row, COUNTED_SOME, amount != 0)
    note_cap(game, NUMBER_CAP, row_of(game, scene).trait, abs(amount) > MAX_NUMBER and step.most == 0)
    return min(max(amount, -most), most)


@kernel
def count_of(game: Game, scene: Task, measure: Measure) -> int:
    """Over a group, the sum."""
    kind, who, count = measure.kind, measure.who, 0
    if measure.is_of_animal and who.kind != EACH:
        count = count_of_animal(game, scene, measure, named_animal(game, scene, who))
    elif measure.is_of_animal or kind == p.ANIMALS:
        for number in living(game):
            if is_in_group(game, scene, who, game.animals[number]):
                count += 1 if kind == p.ANIMALS else count_of_animal(game, scene, measure, number)
    elif measure.is_of_player and who.kind != EACH:
        count = _count_of_player(game, scene, measure, named_player(game, scene, who))
    elif measure.is_of_player or kind == p.PLAYERS:
        for seat in range(game.player_count):
            if means_player(game, scene, who, seat):
                count += 1 if kind == p.PLAYERS else _count_of_player(game, scene, measure, seat)
    elif kind == p.KINDS_AMONG:
        for number in living(game):
            count |= game.animals[number].traits * is_in_group(game, scene, who, game.animals[number])
        count = kinds_among(count)
    else:
        count = count_of_table(game, scene, kind)
    return count // measure.every if measure.every else count


@kernel
def _count_of_player(game: Game, scene: Task, measure: Measure, seat: int) -> int:
    if seat == NOBODY:
        return 0
    kind, player, count = measure.kind, game.players[seat], 0
    if kind in (p.HAND, p.SCORE_SO_FAR):
        return player.hand_size if kind == p.HAND else max(player.score, 0)
    if kind == p.OWN_COUNTERS:
        return game.counters[ON_PLAYERS + seat].of[measure.counter]
    if kind in (p.DISCARDS, p.CARDS_PLAYED):
        return player.discards if kind == p.DISCARDS else game.rules.cards_per_round - player.plays_left
    if kind == p.IS_FIRST:
        return seat == game.first
    if kind == p.KINDS_IN_PLAY:
        for number in living(game):
            count |= game.animals[number].traits * (game.animals[number].owner == seat)
        return kinds_among(count)
    if kind in (p.HERD, p.TRAITS_IN_PLAY):
        for number in living(game):  # and not the player's own list, which a bot's trial animal is not on
            animal = game.animals[number]
            if animal.owner == seat:
                count += is_in_group(game, scene, measure.group, animal) if kind == p.HERD else animal.cards
        return count - player.link_count * (kind == p.TRAITS_IN_PLAY)
    if kind not in (p.ANIMALS_LOST, p.ATTACKS_MADE):
        raise NotImplementedError("the engine has no rule for this count")
    for animal in head(game.animals, game.animal_count):
        if animal.owner == seat and (animal.fate == ALIVE or animal.died == game.round):
            count += animal.fate != ALIVE if kind == p.ANIMALS_LOST else game.marks[animal.id].hunts
    return count
