"""The step machine: list the legal moves, apply one, and work through the agenda up to the next decision."""

from evobalance.config.card_text.parts import BECOMES_FED, DISCARDS_CARD, ROUND_STARTS
from evobalance.sim.abilities.budget import charge
from evobalance.sim.abilities.choices import is_secret_choice, list_waiting
from evobalance.sim.abilities.effects import take_red_tokens
from evobalance.sim.abilities.holding import listens
from evobalance.sim.abilities.moving import deliver_cards
from evobalance.sim.abilities.resolving import decline, resolve, use
from evobalance.sim.abilities.standing import KEPT_UP, refresh
from evobalance.sim.abilities.triggers import notice, notice_act, notice_feeding, queue_triggered
from evobalance.sim.agenda import drop_task, next_task
from evobalance.sim.attack import apply_defence, ask_for_defence, devour, eat_meal, list_defences, resume_attack
from evobalance.sim.development import apply_development, end_offer, list_development, offer_actions
from evobalance.sim.feeding import apply_feeding, begin_first_turn, list_feeding
from evobalance.sim.hands import apply_discard, ask_for_discard, list_discards, may_add_animal
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.links import apply_offer, list_offers, resolve_offer, take_red_if_able
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rounds import end_game, extinguish, go_to_next_round, notice_hunger, roll_for_food
from evobalance.sim.scavenging import answer_call, ask_for_scavenger, list_scavengers
from evobalance.sim.state import Game, Task
from evobalance.sim.vocabulary import (
    CALL_SCAVENGERS,
    CHOOSING,
    DECLINE,
    DEFENCE,
    DEFEND,
    DELIVER,
    DEVELOPMENT,
    DEVOUR,
    DISCARDING,
    DISCARDS,
    END_GAME,
    END_OFFER,
    EXTINCTION,
    FEEDING,
    FIRST_TURN,
    HUNGER,
    MEAL,
    NEXT_ROUND,
    NOBODY,
    OFFER_ACTIONS,
    OFFERS,
    OPEN_ROUND,
    ORDERING,
    PASS,
    RED_TOKEN,
    RED_TOKENS,
    RESOLVE,
    RESUME_ATTACK,
    ROLL_FOOD,
    SCAVENGING,
    USE,
)


@kernel
def list_moves(game: Game) -> int:
    """Fill `game.moves`, and return their number: 0 only when the game is over."""
    game.move_count = list_development(game) if game.phase == DEVELOPMENT else _list_outside_development(game)
    return game.move_count


@kernel
def forced_move(game: Game) -> int:
    """The only legal move, or NOBODY. Outside development this lists the moves."""
    if game.phase == DEVELOPMENT:
        player = game.players[game.to_move]
        if (player.hand_size == 0) | (player.plays_left == 0):
            return PASS
        if may_add_animal(game, player):
            return NOBODY
        game.move_count = list_development(game)
    else:
        game.move_count = _list_outside_development(game)
    return game.moves[0] if game.move_count == 1 else NOBODY


@inlined
def _list_outside_development(game: Game) -> int:
    return list_feeding(game) if game.phase == FEEDING else _list_answers(game)


@kernel
def _list_answers(game: Game) -> int:
    if game.phase == DEFENCE:
        return list_defences(game)
    if game.phase == SCAVENGING:
        return list_scavengers(game, game.to_move)
    if game.phase == CHOOSING:
        return list_waiting(game)
    if game.phase == DISCARDING:
        return list_discards(game)
    return list_offers(game) if game.phase == ORDERING else 0


@kernel
def apply_move(game: Game, move: int) -> None:
    """Make a legal move, and all that follows from it up to the next decision."""
    game.moves_made += 1
    game.last_move = move
    game.event_count = 0
    if game.phase == FEEDING:
        apply_feeding(game, move)
    elif game.phase == DEVELOPMENT:
        apply_development(game, move)
    else:
        _apply_answer(game, move)
    if game.task_count > 0 or (game.listening != 0 and _text_may_react(game, move)):
        settle(game)


@inlined
def _text_may_react(game: Game, move: int) -> bool:
    may_have_changed = (move != PASS) | game.rules.heeds_passes
    return (game.triggered_count > 0) | may_have_changed & ((game.standing & KEPT_UP != 0) | listens(game, BECOMES_FED))


@kernel
def _apply_answer(game: Game, move: int) -> None:
    if action_of(move) == DECLINE and game.rules.secrets:
        # Bots hash the count of moves, which must not tell them that somebody was asked (9.14).
        game.moves_made -= is_secret_choice(game, _list_answers(game))
    if game.phase == SCAVENGING:
        answer_call(game, move)
    if action_of(move) == USE:
        use(game, move)
    elif game.phase == DEFENCE:
        apply_defence(game, move)
    elif game.phase == CHOOSING:
        decline(game)
    elif game.phase == DISCARDING:
        apply_discard(game, card_of(move))
        notice_act(game, DISCARDS_CARD, game.to_move)
    elif game.phase == ORDERING:
        apply_offer(game, move)
    elif game.phase != SCAVENGING:
        raise NotImplementedError("no move can be made in this phase")
    game.phase, game.to_move = game.stage, game.mover


@kernel
def settle(game: Game) -> None:
    """Do the tasks on the agenda, until it is empty or one of them asks a player."""
    while game.phase == game.stage:
        if game.listening:
            _let_text_react(game)
        if game.task_count == 0:
            return
        _do(game, next_task(game))


@inlined
def _let_text_react(game: Game) -> None:
    charge(game, game.held_count + game.living_count)
    if game.standing & KEPT_UP:
        refresh(game)
    if listens(game, BECOMES_FED) and not game.at_extinction:
        notice_feeding(game)
    if game.triggered_count > 0:
        queue_triggered(game)


@inlined
def _do(game: Game, task: Task) -> None:
    """Each of these drops its task once that is done."""
    kind = task.kind
    if kind >= ROLL_FOOD:
        drop_task(game)
        _move_round_on(game, kind)
    elif kind == OFFERS:
        resolve_offer(game, task)
    elif kind == DEFEND:
        ask_for_defence(game)
    elif kind == MEAL:
        eat_meal(game, task)
    elif kind == CALL_SCAVENGERS:
        ask_for_scavenger(game, task)
    elif kind == RESOLVE:
        resolve(game, task)
    elif kind == RED_TOKEN:
        take_red_if_able(game, task)
    elif kind == RED_TOKENS:
        take_red_tokens(game, task)
    elif kind == DISCARDS:
        ask_for_discard(game, task)
    elif kind == DEVOUR:
        devour(game, task)
    elif kind == RESUME_ATTACK:
        resume_attack(game, task)
    else:
        raise NotImplementedError("the agenda has no rule for this task")


@inlined
def _move_round_on(game: Game, kind: int) -> None:
    if kind == ROLL_FOOD:
        roll_for_food(game)
    elif kind == FIRST_TURN:
        begin_first_turn(game)
    elif kind == HUNGER:
        notice_hunger(game)
    elif kind == EXTINCTION:
        extinguish(game)
    elif kind == NEXT_ROUND:
        go_to_next_round(game)
    elif kind == OPEN_ROUND:
        notice(game, 1 << ROUND_STARTS, NOBODY, NOBODY)
    elif kind == END_GAME:
        end_game(game)
    elif kind == OFFER_ACTIONS:
        offer_actions(game)
    elif kind == END_OFFER:
        end_offer(game)
    elif kind == DELIVER:
        deliver_cards(game, game.tasks[game.task_count])
