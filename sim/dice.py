"""Dice, random or scripted, and the food that they give."""

from evobalance.config.card_text.parts import HIGHEST_DIE
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_BANK
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.events import credit_traits, tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.rng import below, mix
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import (
    BANK_CAP,
    FOOD_SET,
    FOR_ABILITY,
    FOR_FOOD,
    FOR_LOT,
    NO_TRAIT,
    NOBODY,
    ROLLED,
    TOKENS_GAINED,
)


@kernel
def _roll(game: Game, bits: int, why: int) -> int:
    face = 1 + below(bits, 6)
    if game.scripted_dice != NOBODY:
        face = game.script[game.dice_used] if game.dice_used < game.scripted_dice else 1
        game.dice_used += 1
    tell(game, ROLLED, NOBODY, why, face)
    return face


@kernel
def roll_food(game: Game) -> int:
    """Rule 4. A round's roll depends on nothing that was played, so paired games share their famines."""
    seed = mix(game.food_seed, game.round)
    game.food_roll, game.food_faces = game.rules.food_bonus, 0
    for die in range(game.rules.food_dice):
        _lay_food_die(game, _roll(game, mix(seed, die), FOR_FOOD), 1)
    return game.food_roll + game.added_food


@inlined
def _lay_food_die(game: Game, face: int, dice: int) -> None:
    game.food_roll += face * dice
    game.food_faces += dice * (1 << 8 * face)


@inlined
def food_dice_showing(game: Game, face: int) -> int:
    return game.food_faces >> 8 * face & 255


@rare
def roll_food_again(game: Game, way: int) -> int:
    """All the dice, or the lowest or the highest. Returns what the roll gains."""
    before, taken = game.food_roll, 0
    for place in range(FACES):
        face = FACES - place if way == HIGHEST_DIE else 1 + place
        dice = food_dice_showing(game, face) if way == 0 else min(food_dice_showing(game, face), 1 - taken)
        _lay_food_die(game, face, -dice)
        taken += dice
    for _ in range(taken):
        _lay_food_die(game, roll_die(game, FOR_ABILITY), 1)
    return game.food_roll - before


@kernel
def set_food(game: Game) -> None:
    food = roll_food(game) + min(game.stocked, game.bank)
    game.bank = min(food, MAX_BANK)
    note_cap(game, BANK_CAP, NO_TRAIT, food > MAX_BANK)
    tell(game, FOOD_SET, NOBODY, NOBODY, game.bank)
    if game.added_food > 0:
        for piece in head(game.pieces, game.piece_count):
            added = game.rules.traits[piece.trait].adds_food
            if added > 0 and not piece.removed:
                credit_traits(game, 1 << piece.trait, TOKENS_GAINED, added)


@kernel
def roll_die(game: Game, why: int) -> int:
    game.escape_stream = mix(game.escape_stream, 0)
    return _roll(game, game.escape_stream, why)


@kernel
def draw_lot(game: Game, lots: int) -> int:
    """From 0 to `lots` - 1, by dice, so that a case can script it. They are its digits, and may be rolled again."""
    while True:
        number, numbers = 0, 1
        while numbers < lots:
            number, numbers = 6 * number + roll_die(game, FOR_LOT) - 1, 6 * numbers
        if number < numbers - numbers % lots:
            return number % lots
