"""What each effect does. `possible.py` has said that it can happen, and `moving.py` has those that move cards."""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import ATTACK_IN_HAND, CANDIDATE, ONE
from evobalance.config.limits import MAX_BANK, MAX_CARDS, MAX_NUMBER, MAX_SCORE
from evobalance.sim.abilities.conditions import amount_of
from evobalance.sim.abilities.counts import holder_of
from evobalance.sim.abilities.lasting import is_its_own, make_last
from evobalance.sim.abilities.moving import credit_acting_on, mill, move_at_animal, move_at_player, move_trait_cards
from evobalance.sim.abilities.naming import named_animal, row_of, you
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.possible import card_taken, ignored_in, tokens_to_steal
from evobalance.sim.abilities.rows import MAX_STEPS, Step
from evobalance.sim.abilities.triggers import notice
from evobalance.sim.agenda import add_task, drop_task, give_move
from evobalance.sim.animals import bury, clear_away_dead, recount
from evobalance.sim.attack import (
    aim_at,
    begin_attack,
    credit_defence,
    give_attack_back,
    stop_attack,
    strike,
    suspend_attack,
)
from evobalance.sim.dice import roll_food_again
from evobalance.sim.events import add_uses, tell, tell_effect
from evobalance.sim.hands import cards_left, make_last_round
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import can_feed, give_blue, give_red
from evobalance.sim.state import ON_PLAYERS, Animal, Game, Task
from evobalance.sim.vocabulary import (
    ATTACKS_MADE,
    BANK_CAP,
    BANKED,
    CARDS_GAINED,
    DEATHS,
    KILLED,
    NOBODY,
    NUMBER_CAP,
    OPPOSING_TARGETS,
    POINTS_BANKED,
    RED_TOKENS,
    SATED,
    SCORE_CAP,
    SLEEPS,
    TOKENS_DENIED,
    TOKENS_GAINED,
)

_EVERYTHING = MAX_CARDS * MAX_NUMBER  # more than any bank, hand or animal holds


@kernel
def carry_out(game: Game, task: Task, step: Step, subject: int) -> None:
    kind, amount = step.kind, _EVERYTHING if step.is_all else amount_of(game, task, step)
    game.step_told, game.holder_told = task.row * MAX_STEPS + step.place, task.animal
    if step.lasts:
        _make_last(game, task, step, subject, amount)
    elif step.is_of_player:
        _to_player(game, task, step, subject, amount)
    elif step.which or kind in (p.LIE_LOOSE, p.TURN_OVER):
        move_trait_cards(game, task, step, game.animals[subject])
    elif kind in (p.ATTACK_NOW, p.ATTACK_AGAIN, p.STOP_ATTACK, p.REDIRECT):
        _to_attack(game, task, step, game.animals[subject])
    elif step.is_of_table:
        tell_effect(game, kind, subject, _to_table(game, task, step, amount), NOBODY, NOBODY)
    elif kind in (
        p.RETURN_ANIMAL,
        p.PUT_UNDER,
        p.TAKE_FROM_UNDER,
        p.DISCARD_FROM_UNDER,
        p.HATCH,
        p.MUTATE,
        p.CHANGE_SIDES,
        p.COME_BACK,
        p.PLAY_AS_TRAIT,
        p.GAIN_TRAIT,
    ):
        credit_acting_on(game, task, game.animals[subject])
        move_at_animal(game, task, step, game.animals[subject], amount)
    else:
        _to_animal(game, task, step, game.animals[subject], amount)


@inlined
def _credit(game: Game, task: Task, use: int, amount: int) -> None:
    add_uses(game, 1 << row_of(game, task).trait, use, amount)


@kernel
def _to_table(game: Game, task: Task, step: Step, amount: int) -> int:
    """Returns the number to tell."""
    kind = step.kind
    if kind == p.END_FEEDING:
        game.is_last_turn = True
        return 0
    if kind == p.MAKE_LAST_ROUND:
        make_last_round(game)
        return 0
    if kind == p.MILL:
        amount = min(amount, cards_left(game))
        mill(game, you(game, task), amount)
        return amount
    change = amount if kind == p.ADD_TO_BANK else -amount
    if kind == p.REROLL:
        change = roll_food_again(game, step.way)
    change = min(max(change, -game.bank), MAX_BANK - game.bank)
    game.bank += change
    game.stocked += change
    notice(game, (change < 0 and game.bank == 0) << p.BANK_RUNS_OUT, NOBODY, NOBODY)
    note_cap(game, BANK_CAP, row_of(game, task).trait, game.bank == MAX_BANK)
    _credit(game, task, TOKENS_DENIED, max(-change, 0))
    return game.bank if kind == p.REROLL else abs(change)


@kernel
def _make_last(game: Game, task: Task, step: Step, subject: int, amount: int) -> None:
    chosen = int(game.pieces[card_taken(task, step)].trait) if step.which else NOBODY
    whom = named_animal(game, task, step.whom) if CANDIDATE < step.whom.kind < ONE else NOBODY
    tell_effect(game, step.kind, subject, amount, whom, chosen)
    if step.is_of_player:
        _credit(game, task, OPPOSING_TARGETS, subject != you(game, task))
    else:
        credit_acting_on(game, task, game.animals[subject])
    if step.lasts == ATTACK_IN_HAND and step.kind == p.IGNORE:
        game.ignored |= step.traits * (subject == game.hunter)
    elif step.lasts != ATTACK_IN_HAND or game.open_attack:
        amount = amount - (step.kind == p.ATTACK_OFTEN) if step.has_amount else 1
        make_last(game, task, step, subject, amount, 1 << chosen if step.which else step.traits)


@kernel
def _to_animal(game: Game, task: Task, step: Step, animal: Animal, amount: int) -> None:
    kind, is_yours = step.kind, animal.owner == you(game, task)
    credit_acting_on(game, task, animal)
    _credit(game, task, DEATHS, kind in (p.KILL, p.POISON))
    if kind == p.GET_BLUE:
        _credit(game, task, TOKENS_GAINED, give_blue(game, animal, amount) * is_yours)
    elif kind == p.TAKE_RED:
        order = add_task(game, RED_TOKENS)
        order.animal, order.count, order.row = animal.id, amount, task.row
    elif kind == p.STEAL_FOOD:
        victim, tokens = game.animals[named_animal(game, task, step.whom)], tokens_to_steal(game, task, step, animal)
        victim.food -= tokens
        tell_effect(game, kind, animal.id, tokens, victim.id, NOBODY)
        credit_acting_on(game, task, victim)
        _credit(game, task, TOKENS_DENIED, tokens * (victim.owner != you(game, task)))
        _credit(game, task, TOKENS_GAINED, give_blue(game, animal, tokens) * is_yours)
        notice(game, 1 << p.IS_ROBBED, victim.id, animal.id)
    elif kind == p.KILL:
        tell_effect(game, kind, animal.id, 0, NOBODY, NOBODY)
        bury(game, animal, KILLED)
        clear_away_dead(game)
        notice(game, 1 << p.DIES, animal.id, NOBODY)
    elif kind in (p.ADD_COUNTERS, p.REMOVE_COUNTERS):
        holder = holder_of(task, step.who, animal.id)
        tell_effect(game, kind, animal.id, _change_counters(game, step, holder, amount), NOBODY, NOBODY)
    else:
        amount = _change(game, task, kind, animal, amount)
        _credit(game, task, TOKENS_DENIED, amount * (kind in (p.LOSE_FOOD, p.LOSE_FAT) and not is_yours))
        tell_effect(game, kind, animal.id, amount, NOBODY, NOBODY)


@inlined
def _change(game: Game, task: Task, kind: int, animal: Animal, amount: int) -> int:
    """The effects that touch only the animal's own record. Returns by how much."""
    if kind == p.LOSE_FOOD:
        amount = min(amount, animal.food)
        animal.food -= amount
        animal.burned = min(animal.burned, animal.food)
    elif kind in (p.GAIN_FAT, p.LOSE_FAT):
        amount = min(amount, animal.stores - animal.fat if kind == p.GAIN_FAT else animal.fat)
        animal.fat += amount if kind == p.GAIN_FAT else -amount
        notice(game, (kind == p.GAIN_FAT) << p.GAINS_FAT, animal.id, NOBODY)
    elif kind == p.FALL_ASLEEP:
        animal.asleep, animal.may_sleep_from = True, game.round + 2
        game.pieces[task.piece].states |= SLEEPS * is_its_own(game, task, animal.id)
    elif kind in (p.POISON, p.CURE):
        animal.poisoned = kind == p.POISON
    elif kind == p.WAKE:
        animal.asleep = False
    elif kind == p.SURVIVE:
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
        give_red(game, animal, False)
    else:
        drop_task(game)


@kernel
def _to_attack(game: Game, task: Task, step: Step, animal: Animal) -> None:
    other = named_animal(game, task, step.whom)
    named = task.chosen_piece if row_of(game, task).attack_step == task.step else NOBODY
    tell_effect(game, step.kind, animal.id, 0, other, NOBODY if named == NOBODY else game.pieces[named].trait)
    if step.kind == p.ATTACK_AGAIN:
        give_attack_back(game, animal)
    elif step.kind == p.ATTACK_NOW:
        _credit(game, task, ATTACKS_MADE, 1)
        credit_acting_on(game, task, game.animals[other])
        suspend_attack(game)
        begin_attack(game, animal, game.animals[other], NOBODY if step.outwits else named)
        game.ignored, game.spared, game.named = ignored_in(step), step.defence, named if step.outwits else NOBODY
        strike(game)
    else:
        credit_defence(game, 1 << row_of(game, task).trait)
        if step.kind == p.STOP_ATTACK:
            stop_attack(game)
        else:
            credit_acting_on(game, task, game.animals[other])
            aim_at(game, game.animals[other])


@kernel
def _change_counters(game: Game, step: Step, holder: int, amount: int) -> int:
    """Returns by how many."""
    before = int(game.counters[holder].of[step.counter])
    after = (
        min(before + amount, MAX_NUMBER) if step.kind in (p.ADD_COUNTERS, p.GAIN_COUNTERS) else max(before - amount, 0)
    )
    game.counters[holder].of[step.counter] = after
    return abs(after - before)


@kernel
def _to_player(game: Game, task: Task, step: Step, seat: int, amount: int) -> None:
    kind, player, is_you = step.kind, game.players[seat], seat == you(game, task)
    cards, score = player.hand_size + player.animal_count, player.score
    if kind in (p.SCORE, p.PAY):
        amount = -amount if kind == p.PAY else amount
        amount = min(max(amount, -MAX_SCORE - player.score), max(MAX_SCORE - player.score, 0))
        player.score += amount
        note_cap(game, SCORE_CAP, row_of(game, task).trait, abs(player.score) >= MAX_SCORE)
        tell(game, BANKED, seat, NOBODY, amount)
    elif kind in (p.GAIN_COUNTERS, p.LOSE_COUNTERS):
        tell_effect(game, kind, seat, _change_counters(game, step, ON_PLAYERS + seat, amount), NOBODY, NOBODY)
    elif kind == p.BREAK_TIES:
        note_cap(game, NUMBER_CAP, row_of(game, task).trait, player.tie_points + amount > MAX_NUMBER)
        player.tie_points = min(player.tie_points + amount, MAX_NUMBER)
        tell_effect(game, kind, seat, amount, NOBODY, NOBODY)
    elif kind == p.DO_NOTHING:
        tell_effect(game, kind, seat, 0, NOBODY, NOBODY)
    elif kind in (p.ACT_AGAIN, p.PLAY_AGAIN, p.SKIP_TURN, p.GO_FIRST):
        _to_turns(game, task, step, seat)
    else:
        move_at_player(game, task, step, seat, amount)
    _credit(game, task, OPPOSING_TARGETS, not is_you)
    _credit(game, task, CARDS_GAINED, max(player.hand_size + player.animal_count - cards, 0) * is_you)
    _credit(game, task, POINTS_BANKED, max(player.score - score, 0) * (is_you and kind == p.SCORE))


@inlined
def _to_turns(game: Game, task: Task, step: Step, seat: int) -> None:
    tell_effect(game, step.kind, seat, 0, NOBODY, NOBODY)
    if step.kind == p.ACT_AGAIN:
        game.main_action_done = False
    elif step.kind == p.PLAY_AGAIN:
        game.took_action = False
        give_move(game, seat)
    elif step.kind == p.SKIP_TURN:
        make_last(game, task, step, seat, 1, 0)
    else:
        game.first = game.turn_player = seat
        give_move(game, seat)
