"""What each effect does. `possible.py` has said that it can happen."""

from evobalance.config.card_text.ability import ATTACK_IN_HAND
from evobalance.config.card_text.parts import (
    ADD_TO_BANK,
    ATTACK_AGAIN,
    ATTACK_NOW,
    BE_FED,
    BE_HARMLESS,
    BE_SAFE,
    BIRTH,
    DIES,
    DISCARD_CARD,
    DISCARD_TRAIT,
    DRAW,
    FALL_ASLEEP,
    FAST,
    GAIN_FAT,
    GET_BLUE,
    HIDE,
    IGNORE,
    KILL,
    LIE_LOOSE,
    LOSE_FAT,
    LOSE_FOOD,
    MOVE_TRAIT,
    MUTE,
    POISON,
    REDIRECT,
    SCORE,
    STEAL_CARD,
    STEAL_FOOD,
    STOP_ATTACK,
    SURVIVE,
    TAKE_FROM_BANK,
    TAKE_RED,
    TURN_OVER,
)
from evobalance.config.limits import MAX_BANK, MAX_SCORE
from evobalance.sim.abilities.conditions import amount_of, means_player, named_animal, row_of, you
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.possible import card_taken, ignored_in, tokens_to_steal
from evobalance.sim.abilities.rows import Step
from evobalance.sim.abilities.triggers import notice
from evobalance.sim.agenda import add_task, drop_task
from evobalance.sim.animals import add_trait, attach, bury, clear_away_dead, drop_piece, other_end, recount, retrieve
from evobalance.sim.attack import (
    aim_at,
    begin_attack,
    credit_defence,
    credit_taking,
    give_attack_back,
    stop_attack,
    strike,
    suspend_attack,
)
from evobalance.sim.dice import draw_lot
from evobalance.sim.events import add_uses, credit_target, tell, tell_effect
from evobalance.sim.hands import (
    add_to_hand,
    call_for_discards,
    can_give_birth,
    cards_left,
    discard_from_hand,
    draw_card,
    give_birth,
    take_from_hand,
)
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import can_feed, give_blue, give_red
from evobalance.sim.state import SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import (
    ATTACKS_MADE,
    BANK_CAP,
    BANKED,
    CARDS_GAINED,
    DEATHS,
    FASTING,
    HARMLESS,
    KILLED,
    MUTED,
    NOBODY,
    OPPOSING_TARGETS,
    POINTS_BANKED,
    RED_TOKENS,
    SATED,
    SCORE_CAP,
    SHIELDED,
    SLEEPS,
    TOKENS_DENIED,
    TOKENS_GAINED,
)


@kernel
def carry_out(game: Game, task: Task, step: Step, subject: int) -> None:
    amount = amount_of(game, task, step)
    if step.is_of_player:
        _to_player(game, task, step, subject, amount)
    elif step.lasts:
        _make_last(game, task, step, game.animals[subject])
    elif step.kind in (DISCARD_TRAIT, MOVE_TRAIT, LIE_LOOSE, TURN_OVER):
        _to_trait_card(game, task, step, game.animals[subject])
    elif step.kind in (ATTACK_NOW, ATTACK_AGAIN, STOP_ATTACK, REDIRECT):
        _to_attack(game, task, step, game.animals[subject])
    elif step.kind in (ADD_TO_BANK, TAKE_FROM_BANK):
        change = min(amount, MAX_BANK - game.bank) if step.kind == ADD_TO_BANK else -min(amount, game.bank)
        game.bank += change
        game.stocked += change
        note_cap(game, BANK_CAP, row_of(game, task).trait, game.bank == MAX_BANK)
        _credit(game, task, TOKENS_DENIED, max(-change, 0))
        tell_effect(game, step.kind, subject, abs(change), NOBODY, NOBODY)
    else:
        _to_animal(game, task, step, game.animals[subject], amount)


@inlined
def _credit(game: Game, task: Task, use: int, amount: int) -> None:
    add_uses(game, 1 << row_of(game, task).trait, use, amount)


@kernel
def _credit_target(game: Game, task: Task, animal: Animal) -> None:
    credit_target(game, (animal.id != task.animal) << row_of(game, task).trait, game.animals[task.animal], animal)


@kernel
def _to_animal(game: Game, task: Task, step: Step, animal: Animal, amount: int) -> None:
    kind, is_yours = step.kind, animal.owner == you(game, task)
    _credit_target(game, task, animal)
    _credit(game, task, DEATHS, kind in (KILL, POISON))
    if kind == GET_BLUE:
        _credit(game, task, TOKENS_GAINED, give_blue(game, animal, amount) * is_yours)
    elif kind == TAKE_RED:
        order = add_task(game, RED_TOKENS)
        order.animal, order.count, order.row = animal.id, amount, task.row
    elif kind == STEAL_FOOD:
        victim, tokens = game.animals[named_animal(game, task, step.whom)], tokens_to_steal(game, task, step, animal)
        victim.food -= tokens
        tell_effect(game, kind, animal.id, tokens, victim.id, NOBODY)
        _credit_target(game, task, victim)
        _credit(game, task, TOKENS_DENIED, tokens * (victim.owner != you(game, task)))
        _credit(game, task, TOKENS_GAINED, give_blue(game, animal, tokens) * is_yours)
    elif kind == KILL:
        tell_effect(game, kind, animal.id, 0, NOBODY, NOBODY)
        bury(game, animal, KILLED)
        clear_away_dead(game)
        notice(game, 1 << DIES, animal.id, NOBODY)
    else:
        amount = _change(game, task, kind, animal, amount)
        _credit(game, task, TOKENS_DENIED, amount * (kind in (LOSE_FOOD, LOSE_FAT) and not is_yours))
        tell_effect(game, kind, animal.id, amount, NOBODY, NOBODY)


@inlined
def _change(game: Game, task: Task, kind: int, animal: Animal, amount: int) -> int:
    """The effects that touch only the animal's own record. Returns by how much."""
    if kind == LOSE_FOOD:
        amount = min(amount, animal.food)
        animal.food -= amount
        animal.burned = min(animal.burned, animal.food)
    elif kind in (GAIN_FAT, LOSE_FAT):
        amount = min(amount, animal.stores - animal.fat if kind == GAIN_FAT else animal.fat)
        animal.fat += amount if kind == GAIN_FAT else -amount
    elif kind == FALL_ASLEEP:
        animal.asleep, animal.may_sleep_from = True, game.round + 2
        game.pieces[task.piece].states |= SLEEPS * _is_its_own(game, task, animal)
    elif kind == POISON:
        animal.poisoned = True
    elif kind == SURVIVE:
        game.marks[animal.id].laid |= SATED
        recount(game, animal)
    else:
        raise NotImplementedError("the engine has no rule for this effect")
    return amount


@rare
def take_red_tokens(game: Game, order: Task) -> None:
    """One at a time, since each sets off links and can be ambushed."""
    animal = game.animals[order.animal]
    order.count -= 1
    if order.count >= 0 and can_feed(game, animal):
        _credit(game, order, TOKENS_GAINED, 1)
        give_red(game, animal)
    else:
        drop_task(game)


@inlined
def _is_its_own(game: Game, task: Task, animal: Animal) -> bool:
    """The card lies on this animal alone, so that what it does there ends if it is lost."""
    piece = game.pieces[task.piece]
    return task.piece < SECRETS and piece.animal == piece.partner == animal.id and not piece.removed


@kernel
def _make_last(game: Game, task: Task, step: Step, animal: Animal) -> None:
    kind, marks = step.kind, game.marks[animal.id]
    tell_effect(game, kind, animal.id, 0, NOBODY, step.trait)
    _credit_target(game, task, animal)
    if step.lasts == ATTACK_IN_HAND:
        game.ignored |= (animal.id == game.hunter) << step.trait
    elif kind == IGNORE:
        marks.ignoring |= 1 << step.trait
        game.standing |= 1 << IGNORE
    else:
        states = SHIELDED * (kind in (BE_SAFE, HIDE)) | FASTING * (kind in (FAST, HIDE)) | SATED * (kind == BE_FED)
        states |= HARMLESS * (kind == BE_HARMLESS) | MUTED * (kind == MUTE)
        if _is_its_own(game, task, animal):
            game.pieces[task.piece].states |= states
        else:
            marks.laid |= states
        recount(game, animal)


@kernel
def _to_trait_card(game: Game, task: Task, step: Step, holder: Animal) -> None:
    if step.kind == TURN_OVER:
        game.pieces[SECRETS + holder.id].removed = game.marks[holder.id].is_turned = True
        turned = game.pieces[add_trait(game, step.trait, holder.card, holder.id, holder.id)]
        turned.is_spare, turned.played_by = True, holder.owner
        tell_effect(game, TURN_OVER, holder.id, 0, NOBODY, step.trait)
        return
    number = task.piece if step.kind == LIE_LOOSE else card_taken(task, step)
    piece, taker = game.pieces[number], named_animal(game, task, step.whom)
    other = taker if piece.animal == piece.partner else other_end(piece, holder.id)
    tell_effect(game, step.kind, holder.id, 0, other, piece.trait)
    if not piece.removed:
        _credit_target(game, task, holder)
        credit_taking(game, 1 << row_of(game, task).trait, piece)
        drop_piece(game, number)
    if step.kind != DISCARD_TRAIT:
        retrieve(game, number)
    if step.kind == MOVE_TRAIT:
        attach(game, number, taker, taker, False)
    elif step.kind == LIE_LOOSE:
        piece.is_loose = True
        game.loose_count += 1


@kernel
def _to_attack(game: Game, task: Task, step: Step, animal: Animal) -> None:
    other = named_animal(game, task, step.whom)
    named = task.chosen_piece if row_of(game, task).attack_step == task.step else NOBODY
    tell_effect(game, step.kind, animal.id, 0, other, NOBODY if named == NOBODY else game.pieces[named].trait)
    if step.kind == ATTACK_AGAIN:
        give_attack_back(game, animal)
    elif step.kind == ATTACK_NOW:
        _credit(game, task, ATTACKS_MADE, 1)
        _credit_target(game, task, game.animals[other])
        suspend_attack(game)
        begin_attack(game, animal, game.animals[other], NOBODY if step.outwits else named)
        game.ignored, game.spared, game.named = ignored_in(step), step.defence, named if step.outwits else NOBODY
        strike(game)
    else:
        credit_defence(game, 1 << row_of(game, task).trait)
        if step.kind == STOP_ATTACK:
            stop_attack(game)
        else:
            _credit_target(game, task, game.animals[other])
            aim_at(game, game.animals[other])


@kernel
def _to_player(game: Game, task: Task, step: Step, seat: int, amount: int) -> None:
    kind, player, is_you = step.kind, game.players[seat], seat == you(game, task)
    cards, score = player.hand_size + player.animal_count, player.score
    if kind == DRAW:
        for _ in range(min(amount, cards_left(game))):
            draw_card(game, seat)
    elif kind == BIRTH:
        for _ in range(amount):
            if can_give_birth(game, seat):
                give_birth(game, seat, step.food)
    elif kind == DISCARD_CARD:
        is_picked = task.step == 0 and task.card != NOBODY
        if is_picked:
            discard_from_hand(game, seat, task.card)
            tell_effect(game, kind, seat, 1, NOBODY, task.card)
        call_for_discards(game, seat, amount - is_picked)
    elif kind == STEAL_CARD:
        for victim in range(game.player_count):
            is_robbed = victim != seat and means_player(game, task, step.whom, victim)
            for _ in range(min(amount, game.players[victim].hand_size) * is_robbed):
                _steal_card(game, seat, victim)
    elif kind == SCORE:
        amount = min(max(amount, -MAX_SCORE - player.score), max(MAX_SCORE - player.score, 0))
        player.score += amount
        note_cap(game, SCORE_CAP, row_of(game, task).trait, abs(player.score) >= MAX_SCORE)
        tell(game, BANKED, seat, NOBODY, amount)
    else:
        raise NotImplementedError("the engine has no rule for this effect")
    _credit(game, task, OPPOSING_TARGETS, not is_you)
    _credit(game, task, CARDS_GAINED, max(player.hand_size + player.animal_count - cards, 0) * is_you)
    _credit(game, task, POINTS_BANKED, max(player.score - score, 0) * (is_you and kind == SCORE))


@kernel
def _steal_card(game: Game, seat: int, victim: int) -> None:
    """The lot counts through the hand in the order of the rules' cards."""
    hand, card = game.players[victim], 0
    lot = draw_lot(game, hand.hand_size)
    while lot >= hand.hand[card]:
        lot, card = lot - hand.hand[card], card + 1
    take_from_hand(hand, card)
    add_to_hand(game.players[seat], card)
    game.players[seat].stolen |= game.rules.cards[card].printed
    tell_effect(game, STEAL_CARD, seat, 1, victim, card)
