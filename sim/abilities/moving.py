"""The effects that move cards: between animals, hands, the deck and the discards."""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import NEWEST_CARD, RANDOM_CARD
from evobalance.sim.abilities.conditions import means_player
from evobalance.sim.abilities.naming import named_animal, named_player, row_of, you
from evobalance.sim.abilities.piles import (
    find_discard,
    put_in_deck,
    receive,
    take_back_animal,
    take_back_piece,
    take_entry,
    take_from_under,
)
from evobalance.sim.abilities.possible import can_be_given, can_lose_a_card, can_take_card, card_taken, takes_all
from evobalance.sim.abilities.rows import MAX_STEPS, Step
from evobalance.sim.abilities.triggers import notice, notice_act, notice_arrival, notice_loss
from evobalance.sim.animals import (
    add_trait,
    attach,
    bury,
    clear_away_dead,
    discard_piece,
    drop_piece,
    is_fed,
    other_end,
    retrieve,
)
from evobalance.sim.attack import credit_taking
from evobalance.sim.dice import draw_lot
from evobalance.sim.events import add_uses, credit_target, tell_effect
from evobalance.sim.hands import (
    bring_to_life,
    call_for_discards,
    can_give_birth,
    cards_left,
    discard_from_hand,
    draw_card,
    give_birth,
    may_add_animal,
    put_away,
    take_from_hand,
    take_out_of_turn,
)
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import NO_PLAYER, SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import ALIVE, CARDS_GAINED, DROPPED, KILLED, NOBODY


@kernel
def credit_acting_on(game: Game, task: Task, animal: Animal) -> None:
    credit_target(game, (animal.id != task.animal) << row_of(game, task).trait, game.animals[task.animal], animal)


@kernel
def move_trait_cards(game: Game, task: Task, step: Step, holder: Animal) -> None:
    if step.kind == p.TURN_OVER:
        game.pieces[SECRETS + holder.id].removed = game.marks[holder.id].is_turned = True
        turned = game.pieces[add_trait(game, step.trait, holder.card, holder.id, holder.id)]
        turned.is_spare, turned.played_by = True, holder.owner
        tell_effect(game, step.kind, holder.id, 0, NOBODY, step.trait)
    elif step.which in (RANDOM_CARD, NEWEST_CARD):
        _move_trait_card(game, task, step, holder, _unchosen_card(game, task, step, holder))
    elif takes_all(step):
        for number in range(0, game.piece_count):  # from 0, so that it is signed
            if can_take_card(game, task, step, holder, number):
                _move_trait_card(game, task, step, holder, number)
    else:
        _move_trait_card(game, task, step, holder, task.piece if step.kind == p.LIE_LOOSE else card_taken(task, step))


@inlined
def _unchosen_card(game: Game, task: Task, step: Step, holder: Animal) -> int:
    """Among those that can be taken. The lot counts from the oldest."""
    count = 0
    for number in range(0, game.piece_count):  # from 0, so that it is signed
        is_open = can_take_card(game, task, step, holder, number)
        game.picked[count] = number
        count += is_open
    return game.picked[draw_lot(game, count) if step.which == RANDOM_CARD else count - 1]


@kernel
def _move_trait_card(game: Game, task: Task, step: Step, holder: Animal, number: int) -> None:
    piece, taker = game.pieces[number], named_animal(game, task, step.whom)
    if step.kind == p.RETURN_TRAIT:
        taker = named_player(game, task, step.whom) if step.whom.kind else int(holder.owner)
    is_about_taker = piece.animal == piece.partner or step.kind == p.RETURN_TRAIT
    tell_effect(game, step.kind, holder.id, 0, taker if is_about_taker else other_end(piece, holder.id), piece.trait)
    if not piece.removed:
        credit_acting_on(game, task, holder)
        credit_taking(game, 1 << row_of(game, task).trait, piece)
        drop_piece(game, number)
        notice_loss(game, number)
    if step.kind == p.RETURN_TRAIT:
        _bring_back(game, task, taker, take_back_piece(game, number))
    elif step.kind == p.SHUFFLE_TRAIT:
        put_in_deck(game, take_back_piece(game, number), p.AT_RANDOM)
    elif step.kind == p.MOVE_TRAIT:
        retrieve(game, number)
        attach(game, number, taker, taker, False)
    elif step.kind == p.LIE_LOOSE:
        retrieve(game, number)
        piece.is_loose = True
        game.loose_count += 1


@kernel
def _bring_back(game: Game, task: Task, seat: int, card: int) -> None:
    """From out of play, or from the table, into a hand."""
    receive(game, seat, card)
    game.came_back[card] += game.counting
    add_uses(game, 1 << row_of(game, task).trait, CARDS_GAINED, seat == you(game, task))


@kernel
def move_at_animal(game: Game, task: Task, step: Step, animal: Animal, amount: int) -> None:
    """The animal's own card, a trait that comes from off the table, and the cards under it."""
    kind, marks = step.kind, game.marks[animal.id]
    if kind == p.RETURN_ANIMAL:
        tell_effect(game, kind, animal.id, animal.fate == ALIVE, NOBODY, NOBODY)
        if animal.fate == ALIVE:
            bury(game, animal, KILLED)
            clear_away_dead(game)
        _bring_back(game, task, animal.owner, take_back_animal(game, animal))
    elif kind == p.COME_BACK:
        tell_effect(game, kind, animal.id, 0, NOBODY, NOBODY)
        _hatch(game, task, animal.owner, take_back_animal(game, animal))
    elif kind == p.CHANGE_SIDES:
        task.newborn = _change_sides(game, animal, named_player(game, task, step.whom))
    elif kind == p.MUTATE:
        _mutate(game, animal)
    elif kind in (p.PLAY_AS_TRAIT, p.GAIN_TRAIT):
        _give_trait(game, task, step, animal)
    elif kind == p.PUT_UNDER and step.picks_card:
        take_from_hand(game.players[you(game, task)], task.card)
        _put_under(game, animal, task.card)
    elif kind == p.PUT_UNDER:
        for _ in range(min(amount, cards_left(game))):
            _put_under(game, animal, take_out_of_turn(game, animal.owner, True))
    else:
        for _ in range(min(amount, marks.under)):
            if kind != p.HATCH or may_add_animal(game, game.players[animal.owner]):
                _from_under(game, task, kind, animal, take_from_under(game, animal.id))


@kernel
def _change_sides(game: Game, old: Animal, seat: int) -> int:
    """It goes on as a new animal, so that no record ever changes its owner. Returns that one."""
    tell_effect(game, p.CHANGE_SIDES, old.id, 1, seat, NOBODY)
    new = game.animals[bring_to_life(game, seat, old.card, 0)]
    before, marks = game.marks[old.id], game.marks[new.id]
    marks.is_born, marks.is_turned, marks.under, before.under = True, before.is_turned, before.under, 0
    game.pieces[SECRETS + new.id].removed |= marks.is_turned
    marks.red, game.counters[new.id] = before.red, game.counters[old.id]
    for entry in head(game.discarded, game.discard_count):
        if entry.under == old.id:
            entry.under, entry.player = new.id, seat
    for number in range(0, game.piece_count):  # from 0, so that it is signed
        piece = game.pieces[number]
        if piece.animal == piece.partner == old.id and not piece.removed:
            discard_piece(game, piece, DROPPED)
            retrieve(game, number)
            attach(game, number, new.id, new.id, False)
    new.food, new.fat = min(old.food, new.need), min(old.fat, new.stores)
    new.burned, new.spent, new.poisoned, marks.was_fed = min(old.burned, new.food), old.spent, old.poisoned, is_fed(new)
    bury(game, old, KILLED)
    take_back_animal(game, old)
    clear_away_dead(game)
    return new.id


@kernel
def _put_under(game: Game, animal: Animal, card: int) -> None:
    put_away(game, card, animal.owner, animal.id)
    game.marks[animal.id].under += 1
    tell_effect(game, p.PUT_UNDER, animal.id, 1, NOBODY, card)


@inlined
def _from_under(game: Game, task: Task, kind: int, animal: Animal, card: int) -> None:
    if kind == p.HATCH:
        _hatch(game, task, animal.owner, card)
        return
    tell_effect(game, kind, animal.id, 1, NOBODY, card)
    if kind == p.TAKE_FROM_UNDER:
        _bring_back(game, task, animal.owner, card)
    else:
        put_away(game, card, animal.owner, NOBODY)
        game.players[animal.owner].discards += 1


@kernel
def _hatch(game: Game, task: Task, seat: int, card: int) -> None:
    game.came_back[card] += game.counting
    _welcome(game, task, bring_to_life(game, seat, card, 0))


@kernel
def _welcome(game: Game, task: Task, newborn: int) -> None:
    task.newborn = newborn
    notice(game, 1 << p.APPEARS, newborn, NOBODY)


@inlined
def _mutate(game: Game, animal: Animal) -> None:
    """For the statistics, its owner has drawn the card and played it."""
    card, owner = take_out_of_turn(game, animal.owner, False), game.players[animal.owner]
    for trait in head(game.rules.cards[card].traits, game.rules.cards[card].trait_count):
        if (game.rules.on_own & ~owner.barred) >> trait & 1 and can_be_given(game, animal, trait, animal.owner):
            game.pieces[add_trait(game, trait, card, animal.id, animal.id)].played_by = animal.owner
            tell_effect(game, p.MUTATE, animal.id, 0, NOBODY, trait)
            return
    put_away(game, card, animal.owner, NOBODY)
    owner.discards += 1
    tell_effect(game, p.DISCARD_CARD, animal.owner, 1, NOBODY, card)


@rare
def _give_trait(game: Game, task: Task, step: Step, animal: Animal) -> None:
    seat, is_played = you(game, task), step.kind == p.PLAY_AS_TRAIT
    trait, card = (int(task.played), int(task.card)) if is_played else (int(step.trait), NOBODY)
    if step.way == p.FROM_THE_DISCARDS:
        find_discard(game, seat, card, True)
        _bring_back(game, task, seat, card)
    if is_played:
        take_from_hand(game.players[seat], card)
    number = add_trait(game, trait, card, animal.id, animal.id)
    game.pieces[number].played_by, game.pieces[number].is_spare = seat, not is_played
    tell_effect(game, step.kind, animal.id, 0, NOBODY, trait)
    if is_played:
        notice_arrival(game, number, False)


@rare
def _send_cards(game: Game, task: Task, step: Step, seat: int) -> None:
    """They wait face down among the cards that are out of play."""
    player = game.players[seat]
    for _ in range(1 if step.picks_card else player.hand_size):
        card = int(task.card) if step.picks_card else int(player.kinds[0])
        take_from_hand(player, card)
        put_away(game, card, seat, NOBODY)
        seats_on = game.player_count - 1 if step.way == p.TO_THE_RIGHT else 1
        game.discarded[game.discard_count - 1].taker = (seat + seats_on) % game.player_count


@rare
def deliver_cards(game: Game, delivery: Task) -> None:
    game.step_told, place = delivery.row * MAX_STEPS + delivery.step, 0
    while place < game.discard_count:
        giver, taker = int(game.discarded[place].player), int(game.discarded[place].taker)
        if taker == NOBODY:
            place += 1
        else:
            card = take_entry(game, place)
            receive(game, taker, card)
            tell_effect(game, p.PASS_CARDS, giver, 1, taker, card)


@kernel
def mill(game: Game, seat: int, cards: int) -> None:
    for _ in range(cards):
        put_away(game, take_out_of_turn(game, seat, True), NO_PLAYER, NOBODY)


@kernel
def move_at_player(game: Game, task: Task, step: Step, seat: int, amount: int) -> None:
    kind = step.kind
    if kind == p.DRAW:
        for _ in range(min(amount, cards_left(game))):
            draw_card(game, seat)
            notice_act(game, p.DRAWS_CARD, seat)
    elif kind == p.BIRTH:
        for _ in range(amount):
            if can_give_birth(game, seat):
                _welcome(game, task, give_birth(game, seat, step.food))
    elif kind == p.DISCARD_CARD:
        _discard(game, task, step, seat, amount)
    elif kind == p.STEAL_CARD:
        for victim in range(game.player_count):
            is_robbed = (
                victim != seat and can_lose_a_card(game, task, victim) and means_player(game, task, step.whom, victim)
            )
            for _ in range(min(amount, game.players[victim].hand_size) * is_robbed):
                card = _random_card(game, victim)
                take_from_hand(game.players[victim], card)
                receive(game, seat, card)
                tell_effect(game, kind, seat, 1, victim, card)
    elif kind == p.PASS_CARDS:
        _send_cards(game, task, step, seat)
    elif step.picks_card:
        _move_picked_card(game, task, step, seat)
    else:
        raise NotImplementedError("the engine has no rule for this effect")


@inlined
def _discard(game: Game, task: Task, step: Step, seat: int, amount: int) -> None:
    if step.way == p.AT_RANDOM:
        for _ in range(min(amount, game.players[seat].hand_size)):
            _discard_card(game, seat, _random_card(game, seat))
        return
    is_picked = task.step == 0 and task.card != NOBODY
    if is_picked:
        _discard_card(game, seat, task.card)
    call_for_discards(game, seat, amount - is_picked)


@kernel
def _discard_card(game: Game, seat: int, card: int) -> None:
    discard_from_hand(game, seat, card)
    tell_effect(game, p.DISCARD_CARD, seat, 1, NOBODY, card)
    notice_act(game, p.DISCARDS_CARD, seat)


@inlined
def _move_picked_card(game: Game, task: Task, step: Step, seat: int) -> None:
    kind, card, taker = step.kind, task.card, named_player(game, task, step.whom)
    if kind == p.TAKE_DISCARD:
        find_discard(game, seat, card, True)
        receive(game, seat, card)
        game.came_back[card] += game.counting
    else:
        take_from_hand(game.players[seat], card)
    if kind == p.PLAY_AS_ANIMAL:
        _welcome(game, task, bring_to_life(game, seat, card, step.food))
        return
    if kind == p.GIVE_CARD:
        receive(game, taker, card)
    elif kind == p.PUT_BACK:
        put_in_deck(game, card, step.way)
    tell_effect(game, kind, seat, 1, taker, card)


@kernel
def _random_card(game: Game, seat: int) -> int:
    """The lot counts through the hand in the order of the rules' cards."""
    hand, card = game.players[seat], 0
    lot = draw_lot(game, hand.hand_size)
    while lot >= hand.hand[card]:
        lot, card = lot - hand.hand[card], card + 1
    return card
