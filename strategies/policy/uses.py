"""The worth of the moves that card text gives, for which a bot has no weights.

Each is worth what its effects should bring, in points, beyond the move that does nothing. An effect that has no rule
here is worth the `benefit` of its part.
"""

from evobalance.config.text.parts import (
    AS_MAIN_ACTION,
    ATTACK_NOW,
    BE_FED,
    DISCARD_CARD,
    DISCARD_TRAIT,
    DRAW,
    FALL_ASLEEP,
    FAST,
    GET_BLUE,
    HIDE,
    KILL,
    LOSE_FOOD,
    MOVE_TRAIT,
    POISON,
    REDIRECT,
    STEAL_CARD,
    STEAL_FOOD,
    STOP_ATTACK,
    SURVIVE,
    TAKE_RED,
)
from evobalance.sim.abilities.choices import row_of_use, scene_of
from evobalance.sim.abilities.conditions import amount_of, named_animal
from evobalance.sim.abilities.possible import can_happen_to, card_taken, subject_from
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import is_fed
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import NO_CARD, action_of, animal_of, card_of, chosen_of, piece_of, trait_of
from evobalance.sim.state import Animal, Game, Task
from evobalance.sim.vocabulary import (
    CLAIM,
    DECLINE,
    DEFENCE,
    DEVELOPMENT,
    FEEDING,
    NOBODY,
    PASS,
    PASSES_RED,
    POISONS,
    RUN,
    TAKE,
    USE,
)
from evobalance.strategies.features.appeal import RIVALRY
from evobalance.strategies.features.outlook import kill_chance
from evobalance.strategies.policy.state import PolicyState

_LOSS = 1000.0  # puts a move that does harm below all others
_A_TOKEN_FORGONE = 2.0  # a main action, where I could feed instead
_A_CARD_DROPPED = 1.2  # a defence that costs less than this goes before a compulsory one, but for `run`


@inlined
def is_weighed(move: int) -> bool:
    return action_of(move) < USE


@rare
def evaluate_uses(game: Game, policy: PolicyState) -> None:
    """The weighed moves must have their worths. These are measured from the pass, or else from the best of them."""
    idle, has_others, may_pass, may_run = 0.0, False, False, False
    for index in range(policy.move_count):
        move, worth = policy.moves[index], policy.worths[index]
        if is_weighed(move) and not may_pass and (move == PASS or not has_others or worth > idle):
            idle, has_others, may_pass = worth, True, move == PASS
        may_run |= action_of(move) == RUN
    for index in range(policy.move_count):
        move = policy.moves[index]
        if is_weighed(move):
            continue
        gain, hurdle = _gain(game, move), 0.0
        if has_others and game.phase == DEFENCE:
            hurdle = game.animals[game.prey].points - (0.05 if may_run else _A_CARD_DROPPED)
        elif game.phase == FEEDING and not may_pass and _is_main_action(game, move):
            hurdle = _A_TOKEN_FORGONE
        policy.worths[index] = idle + gain - hurdle - _LOSS * (gain <= 0 and action_of(move) != DECLINE)


@inlined
def _is_main_action(game: Game, move: int) -> bool:
    return action_of(move) == CLAIM or row_of_use(game, move).trigger == AS_MAIN_ACTION


@kernel
def _gain(game: Game, move: int) -> float:
    action, animal = action_of(move), game.animals[animal_of(move)]
    if action == DECLINE:
        return 0.0
    if action == CLAIM:
        return _card_worth(game, trait_of(move), animal) * (1.0 if is_fed(animal) else 0.5) + 0.01 * animal.points
    if action == TAKE:
        return _token_worth(game, animal, 1) + 0.01 * (game.rules.traits[trait_of(move)].powers & PASSES_RED != 0)
    if action != USE:
        return 0.1  # the hunter eats first
    scene, row, gain = scene_of(game, move), row_of_use(game, move), 0.0
    scene.chosen, scene.chosen_piece = chosen_of(move), piece_of(move)
    for place in range(row.step_count):
        step = row.steps[place]
        subject, cursor = subject_from(game, scene, step, 0)
        while subject != NOBODY:
            if row.has_cost or can_happen_to(game, scene, step, subject):  # a cost may be what makes it possible
                gain += _step_worth(game, scene, step, subject)
            subject, cursor = subject_from(game, scene, step, cursor)
    scene.chosen = scene.chosen_piece = NOBODY
    if card_of(move) != NO_CARD:
        gain += 0.01 * game.players[game.to_move].hand[card_of(move)]
    return gain + 0.1 * (row.attack_step != NOBODY and piece_of(move) != NOBODY)


@inlined
def _to_me(game: Game, seat: int) -> float:
    return 1.0 if seat == game.to_move else -RIVALRY


@kernel
def _step_worth(game: Game, scene: Task, step: Step, subject: int) -> float:
    kind, amount = step.kind, amount_of(game, scene, step) if step.has_amount else 1
    if step.is_of_player:
        is_too_late = game.last_round and game.stage != DEVELOPMENT and kind in (DRAW, DISCARD_CARD, STEAL_CARD)
        return _to_me(game, subject) * step.benefit * amount * (0.05 if is_too_late else 1.0)
    animal, other = game.animals[subject], game.animals[max(named_animal(game, scene, step.whom), 0)]
    if kind in (STOP_ATTACK, REDIRECT):
        prey, hunter = game.animals[game.prey], game.animals[game.hunter]
        spared = _to_me(game, prey.owner) * prey.points
        if kind == REDIRECT:
            return spared - _to_me(game, other.owner) * other.points * kill_chance(other)
        return spared - (hunter.owner == game.to_move) * _token_worth(game, hunter, hunter.kill_food)
    worth = _to_me(game, animal.owner) * _worth_to(game, scene, step, animal, amount)
    if kind == STEAL_FOOD:
        return worth - _to_me(game, other.owner) * _food_worth(other, amount)
    if kind == MOVE_TRAIT:
        return worth + _to_me(game, other.owner) * _card_worth(game, game.pieces[card_taken(scene, step)].trait, other)
    if kind == ATTACK_NOW:
        poison = _to_me(game, animal.owner) * animal.points * (other.powers & POISONS != 0)
        return worth - kill_chance(other) * (_to_me(game, other.owner) * other.points + poison)
    return worth


@inlined
def _worth_to(game: Game, scene: Task, step: Step, animal: Animal, amount: int) -> float:
    """For the animal's owner."""
    kind = step.kind
    if kind in (GET_BLUE, TAKE_RED, STEAL_FOOD, ATTACK_NOW):
        return _token_worth(game, animal, animal.kill_food if kind == ATTACK_NOW else amount)
    if kind == LOSE_FOOD:
        return -_food_worth(animal, amount)
    if kind in (KILL, POISON):
        return -animal.points * (0.1 if animal.poisoned else 1.0)
    if kind in (SURVIVE, BE_FED, FALL_ASLEEP):
        return 0.0 if is_fed(animal) else animal.points * (1.0 if game.bank == 0 or kind == SURVIVE else 0.3)
    if kind in (FAST, HIDE):
        return (kind == HIDE) * 0.2 - (0.1 if is_fed(animal) else 0.6 * animal.points)
    if kind in (DISCARD_TRAIT, MOVE_TRAIT):
        return -_card_worth(game, game.pieces[card_taken(scene, step)].trait, animal)
    return step.benefit * amount


@kernel
def _token_worth(game: Game, animal: Animal, tokens: int) -> float:
    """The bank may yet feed it, so less while there is one."""
    lack = 0 if is_fed(animal) else animal.need - animal.food
    eaten = min(tokens, lack)
    stored = min(tokens - eaten, animal.stores - animal.fat) * (0.02 if game.last_round else 0.5)
    return stored + animal.points * eaten / max(lack, 1) * (0.5 if game.bank > 0 else 0.8 if eaten == lack else 0.2)


@kernel
def _food_worth(animal: Animal, tokens: int) -> float:
    """Of tokens that it holds."""
    return animal.points * min(tokens, animal.food) / animal.need * (0.8 if is_fed(animal) else 0.4)


@kernel
def _card_worth(game: Game, number: int, animal: Animal) -> float:
    trait = game.rules.traits[number]
    burden = trait.extra_food * (0.8 if is_fed(animal) else 0.4 * animal.points)
    return trait.points + (0.0 if trait.on_opponent or game.last_round else 0.5) - burden
