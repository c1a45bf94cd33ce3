"""What one step of card text should bring to its subject, in points, as things stand.

An effect that has no rule here is worth the `benefit` of its part.
"""

from evobalance.config.card_text.parts import (
    ATTACK_NOW,
    BE_FED,
    DISCARD_CARD,
    DISCARD_TRAIT,
    DRAW,
    FALL_ASLEEP,
    FAST,
    GAIN_TRAIT,
    GET_BLUE,
    HIDE,
    KILL,
    LOSE_FOOD,
    MOVE_TRAIT,
    PLAY_AS_TRAIT,
    POISON,
    STEAL_CARD,
    STEAL_FOOD,
    SURVIVE,
    TAKE_RED,
)
from evobalance.sim.abilities.possible import card_taken
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import is_fed
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import Animal, Game, Task
from evobalance.sim.vocabulary import DEVELOPMENT, NO_TRAIT


@inlined
def gain_of_player(game: Game, step: Step, amount: int) -> float:
    is_too_late = game.last_round and game.stage != DEVELOPMENT and step.kind in (DRAW, DISCARD_CARD, STEAL_CARD)
    return step.benefit * amount * (0.05 if is_too_late else 1.0)


@kernel
def gain_of_animal(game: Game, scene: Task, step: Step, animal: Animal, amount: int) -> float:
    """For the animal's owner."""
    kind = step.kind
    if kind in (GET_BLUE, TAKE_RED, STEAL_FOOD, ATTACK_NOW):
        return _token_worth(game, animal, animal.kill_food if kind == ATTACK_NOW else amount)
    if kind == LOSE_FOOD:
        return -food_worth(animal, amount)
    if kind in (KILL, POISON):
        return -animal.points * (0.1 if animal.poisoned else 1.0)
    if kind in (SURVIVE, BE_FED, FALL_ASLEEP):
        return 0.0 if is_fed(animal) else animal.points * (1.0 if game.bank == 0 or kind == SURVIVE else 0.3)
    if kind in (FAST, HIDE):
        return (kind == HIDE) * 0.2 - (0.1 if is_fed(animal) else 0.6 * animal.points)
    if kind in (DISCARD_TRAIT, MOVE_TRAIT) and card_taken(scene, step) >= 0:
        return -card_worth(game, game.pieces[card_taken(scene, step)].trait, animal)
    if kind == GAIN_TRAIT or (kind == PLAY_AS_TRAIT and scene.is_part):
        trait = int(step.trait) if kind == GAIN_TRAIT else int(scene.played)
        return 0.0 if trait == NO_TRAIT else card_worth(game, trait, animal)
    return step.benefit * amount


@kernel
def _token_worth(game: Game, animal: Animal, tokens: int) -> float:
    """The bank may yet feed it, so less while there is one."""
    lack = 0 if is_fed(animal) else animal.need - animal.food
    eaten = min(tokens, lack)
    stored = min(tokens - eaten, animal.stores - animal.fat) * (0.02 if game.last_round else 0.5)
    return stored + animal.points * eaten / max(lack, 1) * (0.5 if game.bank > 0 else 0.8 if eaten == lack else 0.2)


@kernel
def food_worth(animal: Animal, tokens: int) -> float:
    """Of tokens that it holds."""
    return animal.points * min(tokens, animal.food) / max(animal.need, 1) * (0.8 if is_fed(animal) else 0.4)


@kernel
def card_worth(game: Game, number: int, animal: Animal) -> float:
    trait = game.rules.traits[number]
    burden = trait.extra_food * (0.8 if is_fed(animal) else 0.4 * animal.points)
    return trait.points + (0.0 if trait.on_opponent or game.last_round else 0.5) - burden
