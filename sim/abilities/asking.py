"""The `choose` moves, for what is chosen once an ability has begun: an alternative, an animal, a trait or a card.

A wide step is dealt out as *parts*: copies of its ability's task, each for one subject or chooser.
"""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import CHOOSER, PICKED
from evobalance.config.limits import MAX_CARD_TRAITS, MAX_LEGAL_MOVES
from evobalance.sim.abilities.conditions import is_in_group, means_player
from evobalance.sim.abilities.naming import named_player, row_of, set_subject, you
from evobalance.sim.abilities.piles import find_discard
from evobalance.sim.abilities.possible import (
    can_happen,
    can_happen_to,
    holder_of_card,
    is_passed_over,
    may_be_taken,
    playable_on,
    subject_from,
)
from evobalance.sim.abilities.rows import Step, Who
from evobalance.sim.animals import living
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import (
    FOR_A_DISCARD,
    FOR_AN_OPTION,
    FOR_THINGS,
    NO_CARD,
    card_of,
    from_second_end,
    offer,
    pack_use,
    partner_of,
    piece_of,
    trait_played,
    with_ask,
    with_card,
    with_face,
    with_piece,
)
from evobalance.sim.state import Game, Task
from evobalance.sim.vocabulary import NO_TRAIT, NOBODY

FOR_A_PART, FOR_A_LISTING, FOR_A_BOT = range(3)  # places in `Game.probes`


@kernel
def player_from(game: Game, scene: Task, who: Who, cursor: int) -> tuple[int, int]:
    """As `subject_from`, for any words for players."""
    for seats_on in range(cursor, game.player_count):
        seat = (game.turn_player + seats_on) % game.player_count
        if means_player(game, scene, who, seat):
            return seat, seats_on + 1
    return NOBODY, cursor


@kernel
def next_part(game: Game, scene: Task, step: Step, cursor: int) -> int:
    """Make it in `probes[FOR_A_PART]`. Start at 0; returns the cursor after it, or NOBODY if there is none."""
    subject = chooser = NOBODY
    if step.who.kind != PICKED:
        subject, cursor = subject_from(game, scene, step, cursor)
    elif not is_passed_over(scene, step):
        chooser, cursor = player_from(game, scene, step.chooser, cursor)
    if subject == NOBODY and chooser == NOBODY:
        return NOBODY
    game.probes[FOR_A_PART] = scene
    part = game.probes[FOR_A_PART]
    part.is_part, part.is_deciding, part.step, part.count, part.card = True, False, step.place, 0, NOBODY
    part.played = NOBODY
    if subject != NOBODY:
        set_subject(game, part, step, subject)
        chooser = you(game, part) if step.kind == p.PUT_UNDER else named_player(game, part, step.chooser)
    part.chooser = chooser
    return cursor


@kernel
def is_possible(game: Game, scene: Task, step: Step) -> bool:
    """It could do something, with the right late choices. One for "each ..., as they choose" could for any of them."""
    if step.who.kind != CHOOSER or scene.chooser != NOBODY:
        return _is_possible_as_it_stands(game, scene, step)
    decider, is_open = row_of(game, scene).decider, False
    seat, cursor = player_from(game, scene, decider, 0)
    while seat != NOBODY and not is_open:
        scene.chooser = seat
        is_open = _is_possible_as_it_stands(game, scene, step)
        seat, cursor = player_from(game, scene, decider, cursor)
    scene.chooser = NOBODY
    return is_open


@kernel
def _is_possible_as_it_stands(game: Game, scene: Task, step: Step) -> bool:
    if not step.is_late:
        return can_happen(game, scene, step)
    cursor = next_part(game, scene, step, 0)
    while cursor != NOBODY and _list_things(game, game.probes[FOR_A_PART], False) == 0:
        cursor = next_part(game, scene, step, cursor)
    return cursor != NOBODY


@kernel
def list_answers(game: Game, task: Task) -> int:
    """Of the task that asks."""
    game.probes[FOR_A_LISTING] = task
    scene, row, count = game.probes[FOR_A_LISTING], row_of(game, task), 0
    if not task.is_deciding:
        may_refuse = row.steps[task.step].kind == p.PLAY_AS_TRAIT and _list_things(game, scene, False) > 0
        nothing = _pack(game, scene, NOBODY, FOR_THINGS) | with_card(NO_CARD)
        return offer(game, _list_things(game, scene, True), nothing, may_refuse)
    for option in range(1, row.option_count + 1):
        scene.option, is_open = option, False
        for step in head(row.steps, row.step_count):
            is_open = is_open or (step.option == option and is_possible(game, scene, step))
        count = offer(game, count, _pack(game, scene, option, FOR_AN_OPTION) | with_card(NO_CARD), is_open)
    return count


@inlined
def _pack(game: Game, scene: Task, answer: int, ask: int) -> int:
    row = row_of(game, scene)
    return pack_use(row.trait, row.sentence, scene.animal, answer, scene.chosen) | with_ask(ask)


@kernel
def _list_things(game: Game, part: Task, is_listing: bool) -> int:
    """Unless `is_listing`, it only says whether there are any."""
    step, count = row_of(game, part).steps[part.step], 0
    if part.chooser == NOBODY:
        return 0
    if not step.picks_animal:
        return _list_traits(game, count, part, is_listing)
    for number in living(game):
        part.picked = number
        if (is_listing or count == 0) and is_in_group(game, part, step.pick, game.animals[number]):
            count = _list_traits(game, count, part, is_listing)
    return count


@kernel
def _list_traits(game: Game, count: int, part: Task, is_listing: bool) -> int:
    """Of copies, the newest is taken."""
    step, seen = row_of(game, part).steps[part.step], 0
    subject = subject_from(game, part, step, 0)[0]
    ask = FOR_A_DISCARD if _is_from_the_discards(step) else FOR_THINGS
    move = _pack(game, part, part.picked if step.picks_animal else NOBODY, ask)
    if not step.picks_trait:
        return _list_cards(game, count, part, move, is_listing) if can_happen_to(game, part, step, subject) else count
    holder = holder_of_card(game, part, step, subject)
    for number in range(game.piece_count * (holder != NOBODY) - 1, -1, -1):
        piece, part.chosen_piece = game.pieces[number], number
        is_new = not seen >> piece.trait & 1 and may_be_taken(game, part, step, game.animals[holder], number)
        if is_new and can_happen_to(game, part, step, subject):
            seen |= (piece.animal == piece.partner) << piece.trait
            taking = move | with_piece(number) | from_second_end(piece.animal != holder)
            count = _list_cards(game, count, part, taking, is_listing)
    return count


@inlined
def _is_from_the_discards(step: Step) -> bool:
    return step.kind == p.TAKE_DISCARD or (step.kind == p.PLAY_AS_TRAIT and step.way == p.FROM_THE_DISCARDS)


@kernel
def _list_cards(game: Game, count: int, part: Task, move: int, is_listing: bool) -> int:
    step, seat = row_of(game, part).steps[part.step], part.chooser
    if not is_listing:
        return count + 1
    if count + game.rules.card_count * MAX_CARD_TRAITS >= MAX_LEGAL_MOVES:
        raise OverflowError("this position has too many legal moves")
    if not step.picks_card:
        return offer(game, count, move | with_card(NO_CARD), True)
    for card in range(game.rules.card_count):
        is_there = (
            find_discard(game, seat, card, False) if _is_from_the_discards(step) else game.players[seat].hand[card] > 0
        )
        if step.kind != p.PLAY_AS_TRAIT:
            count = offer(game, count, move | with_card(card), is_there)
        elif is_there:
            count = _list_faces(game, count, part, move | with_card(card))
    return count


@rare
def _list_faces(game: Game, count: int, part: Task, move: int) -> int:
    step, card = row_of(game, part).steps[part.step], game.rules.cards[card_of(move)]
    traits = playable_on(game, step, game.animals[part.subject], part.chooser) & ~game.players[part.chooser].barred
    for place in range(card.trait_count):
        count = offer(game, count, move | with_face(place), traits >> card.traits[place] & 1 != 0)
    return count


@kernel
def take_answer(game: Game, task: Task, move: int) -> None:
    if task.is_deciding:
        task.option, task.is_deciding = partner_of(move), False
        return
    if row_of(game, task).steps[task.step].picks_animal:
        task.picked = partner_of(move)
    task.chosen_piece, task.card = piece_of(move), NOBODY if card_of(move) == NO_CARD else card_of(move)
    task.played = NO_TRAIT if task.card == NOBODY else trait_played(game, move)
