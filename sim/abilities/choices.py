"""The `use` moves of an ability: one for each choice with which it can be paid for, and would do something."""

from evobalance.config.card_text.ability import THIS
from evobalance.config.card_text.parts import (
    AS_DEFENCE,
    AS_SCAVENGER,
    DISCARD_TRAIT,
    KILL,
    LOSE_FAT,
    LOSE_FOOD,
    NO_ACTIONS,
    NO_DEFENCES,
    NO_SCAVENGING,
    TURN_OVER,
)
from evobalance.config.limits import MAX_ABILITIES, MAX_LEGAL_MOVES
from evobalance.sim.abilities.asking import FOR_A_BOT, is_possible, list_answers, take_answer
from evobalance.sim.abilities.conditions import could_hold, is_in_group, means_animal, means_player
from evobalance.sim.abilities.holding import in_play, is_used_up, works
from evobalance.sim.abilities.naming import named_animal, row_of, set_scene, you
from evobalance.sim.abilities.possible import can_pay, card_taken, ignored_in, may_be_taken, prey_of
from evobalance.sim.abilities.rows import Row, Step
from evobalance.sim.abilities.standing import is_ignored_now
from evobalance.sim.agenda import next_task
from evobalance.sim.animals import absorb, is_banned, living, other_end, recount_after_loss, touches
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import (
    NO_CARD,
    action_of,
    animal_of,
    ask_of,
    from_second_end,
    offer,
    pack_use,
    partner_of,
    sentence_of,
    trait_of,
    with_card,
    with_piece,
)
from evobalance.sim.shelter import list_namings, may_name
from evobalance.sim.state import Game, Held, Task
from evobalance.sim.vocabulary import CHOOSING, DECLINE, KILLED, NOBODY, RESOLVE, USE

_ALL_STEPS = -1


@rare
def list_uses(game: Game, count: int, triggers: int, seat: int) -> tuple[int, bool]:
    """Of a player's abilities that are actions or answers. Also returns whether all of those may be declined."""
    is_optional = True
    for held in in_play(game):
        is_theirs = (triggers >> held.trigger & 1 != 0) & (game.animals[held.animal].owner == seat)
        if is_theirs and _is_ready(game, held):
            start = count
            count = _list_once(game, count, game.trial)
            is_optional &= count == start or game.rules.rows[held.row].is_optional
    return count, is_optional


@kernel
def _is_ready(game: Game, held: Held) -> bool:
    """Sets the scene in `game.trial`."""
    scene, row = game.trial, game.rules.rows[held.row]
    if held.trigger != AS_DEFENCE:
        set_scene(scene, held, NOBODY, NOBODY)
        ban = NO_SCAVENGING if held.trigger == AS_SCAVENGER else NO_ACTIONS
        return not is_banned(game, game.animals[held.animal], ban) and may_resolve(game, scene)
    if (row.watched.kind == THIS and held.animal != game.prey) or is_banned(
        game, game.animals[held.animal], NO_DEFENCES
    ):
        return False
    set_scene(scene, held, game.hunter, game.prey)
    scene.that = game.hunter if row.watched.kind == THIS else game.prey
    is_off = held.animal == game.prey and is_ignored_now(game, held.piece, True)
    is_meant = means_animal(game, scene, row.watched, game.prey) and (
        row.other.kind == 0 or means_animal(game, scene, row.other, game.hunter)
    )
    return not is_off and is_meant and may_resolve(game, scene)


@inlined
def may_resolve(game: Game, scene: Task) -> bool:
    is_in_play = scene.is_posthumous or works(game, scene.piece, scene.animal)
    return is_in_play and not is_used_up(game, row_of(game, scene), scene.piece) and could_hold(game, scene)


@kernel
def waiting_together(game: Game) -> int:
    """How many tasks from the top are one player's copies of one optional sentence. They are offered as one choice."""
    first, count = next_task(game), 1
    row = row_of(game, first)
    while row.is_optional and not row.rolls and count < game.task_count:
        task = game.tasks[game.task_count - 1 - count]
        is_alike = task.kind == RESOLVE and task.step == NOBODY and task.row == first.row and task.actor == first.actor
        if not (
            is_alike and you(game, task) == you(game, first) and (task.that, task.target) == (first.that, first.target)
        ):
            break
        count += 1
    return count


@rare
def list_waiting(game: Game) -> int:
    """Of the abilities that have triggered and are next, or of the one that has begun and asks."""
    if next_task(game).step != NOBODY:
        return list_answers(game, next_task(game))
    count = 0
    for depth in range(waiting_together(game)):
        task = game.tasks[game.task_count - 1 - depth]
        if may_resolve(game, task):
            count = _list_once(game, count, task)
            task.chosen = task.chosen_piece = NOBODY
    return offer(game, count, DECLINE, count > 0 and row_of(game, next_task(game)).is_optional)


@rare
def is_secret_choice(game: Game, count: int) -> bool:
    """Only face-down cards give the moves that have been listed."""
    is_secret = True
    for move in head(game.moves, count):
        is_secret &= action_of(move) == DECLINE or (
            action_of(move) == USE and game.rules.secrets >> trait_of(move) & 1 != 0
        )
    return is_secret


@kernel
def scene_of(game: Game, move: int) -> Task:
    """That of a legal `use`, but for its choices: its waiting task, or else `game.trial`.

    For a `choose` it is a copy of the task that asks, with the answer.
    """
    if ask_of(move):
        game.probes[FOR_A_BOT] = game.tasks[game.task_count - 1]
        take_answer(game, game.probes[FOR_A_BOT], move)
        return game.probes[FOR_A_BOT]
    if game.phase == CHOOSING:
        for depth in range(waiting_together(game)):
            task = game.tasks[game.task_count - 1 - depth]
            if _is_use_of(game, move, task.row, task.piece, task.animal) and may_resolve(game, task):
                return task
    for held in in_play(game):
        if _is_use_of(game, move, held.row, held.piece, held.animal) and _is_ready(game, held):
            return game.trial
    raise AssertionError("this use is not legal")


@inlined
def row_of_use(game: Game, move: int) -> Row:
    return game.rules.rows[trait_of(move) * MAX_ABILITIES + sentence_of(move)]


@inlined
def _is_use_of(game: Game, move: int, row: int, piece: int, animal: int) -> bool:
    is_its_sentence = row == trait_of(move) * MAX_ABILITIES + sentence_of(move)
    return is_its_sentence and animal == animal_of(move) and _far_end(game, piece, animal) == partner_of(move)


@inlined
def _far_end(game: Game, piece: int, animal: int) -> int:
    link = game.pieces[piece]
    return NOBODY if link.animal == link.partner else other_end(link, animal)


@kernel
def _list_once(game: Game, count: int, scene: Task) -> int:
    """Copies of a card on one animal give the same moves, and the first that is ready stands for them all."""
    for move in head(game.moves, count):
        if action_of(move) == USE and _is_use_of(game, move, scene.row, scene.piece, scene.animal):
            return count
    row, start = row_of(game, scene), count
    if row.chooses_player:
        for seat in range(game.player_count):
            scene.chosen = seat
            count = (
                _list_cards(game, count, scene, row.choice_steps)
                if means_player(game, scene, row.choice, seat)
                else count
            )
    elif row.choice_steps:
        for number in living(game):
            scene.chosen = number
            if is_in_group(game, scene, row.choice, game.animals[number]):
                count = _list_cards(game, count, scene, row.choice_steps)
    scene.chosen = NOBODY
    return count if count > start else _list_cards(game, count, scene, _ALL_STEPS)


@kernel
def _list_cards(game: Game, count: int, scene: Task, steps: int) -> int:
    """One move for each trait card that may be chosen. Of copies, the newest is taken."""
    row, start, seen = row_of(game, scene), count, 0
    if row.trait_step != NOBODY:
        step, is_cost = row.steps[row.trait_step], row.has_cost and row.trait_step == 0
        holder = named_animal(game, scene, step.who)
        for number in range(game.piece_count * (holder != NOBODY) - 1, -1, -1):
            piece = game.pieces[number]
            is_new = touches(piece, holder) and not seen >> piece.trait & 1
            if is_new and may_be_taken(game, scene, step, game.animals[holder], number):
                seen |= (piece.animal == piece.partner) << piece.trait
                scene.chosen_piece = number
                count = _list_if_paid(game, count, scene, steps if is_cost else 1 << row.trait_step)
        if is_cost or count > start:
            return count
    scene.chosen_piece = NOBODY
    return _list_if_paid(game, count, scene, steps)


@kernel
def _list_if_paid(game: Game, count: int, scene: Task, steps: int) -> int:
    """The effects are judged on the animal as the cost would leave it."""
    row, animal = row_of(game, scene), game.animals[scene.animal]
    if not row.has_cost:
        return _list_if_useful(game, count, scene, steps)
    cost, owner = row.steps[0], game.players[animal.owner]
    if not can_pay(game, scene, cost):
        return count
    game.unpaid[0], score, bonus = game.animals[scene.animal], owner.score, game.marks[animal.id].bonus
    _try_cost(game, scene, cost)
    count = _list_if_useful(game, count, scene, steps & ~1)
    if cost.kind == DISCARD_TRAIT and card_taken(scene, cost) != NOBODY:
        game.pieces[card_taken(scene, cost)].removed = False
    game.animals[scene.animal], owner.score, game.marks[animal.id].bonus = game.unpaid[0], score, bonus
    return count


@inlined
def _try_cost(game: Game, scene: Task, cost: Step) -> None:
    animal = game.animals[scene.animal]
    animal.food -= cost.amount * (cost.kind == LOSE_FOOD)
    animal.fat -= cost.amount * (cost.kind == LOSE_FAT)
    if cost.kind == DISCARD_TRAIT and card_taken(scene, cost) != NOBODY:
        game.pieces[card_taken(scene, cost)].removed = True
        recount_after_loss(game, animal, game.pieces[card_taken(scene, cost)])
    elif cost.kind == TURN_OVER:
        absorb(animal, cost.trait, game.rules.traits[cost.trait])
    elif cost.kind == KILL:
        animal.fate = KILLED


@kernel
def _list_if_useful(game: Game, count: int, scene: Task, steps: int) -> int:
    """If any of these steps can happen."""
    row, start = row_of(game, scene), count
    if row.attack_step != NOBODY:
        step = row.steps[row.attack_step]
        hunter = named_animal(game, scene, step.who)
        prey = NOBODY if hunter == NOBODY else prey_of(game, scene, step, game.animals[hunter])
        if prey != NOBODY and (step.outwits or may_name(game, game.animals[hunter])):
            for named in head(
                game.namings, list_namings(game, game.animals[hunter], game.animals[prey], ignored_in(step))
            ):
                count = _offer_use(game, count, scene, named)
            if count > start:
                return count
    for place in range(row.step_count):
        if steps >> place & 1 and is_possible(game, scene, row.steps[place]):
            return _offer_use(game, count, scene, scene.chosen_piece)
    return count


@kernel
def _offer_use(game: Game, count: int, scene: Task, piece: int) -> int:
    row, player = row_of(game, scene), game.players[you(game, scene)]
    if count + player.kind_count >= MAX_LEGAL_MOVES:
        raise OverflowError("this position has too many legal moves")
    move = pack_use(row.trait, row.sentence, scene.animal, _far_end(game, scene.piece, scene.animal), scene.chosen)
    if row.trait_step != NOBODY and piece != NOBODY:
        move |= from_second_end(game.pieces[piece].animal != named_animal(game, scene, row.steps[row.trait_step].who))
    if not row.picks_card or player.hand_size == 0:
        return offer(game, count, move | with_piece(piece) | with_card(NO_CARD), True)
    for card in kinds_in_hand(player):
        count = offer(game, count, move | with_piece(piece) | with_card(card), True)
    return count
