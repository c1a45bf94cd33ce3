"""Whether an effect would do anything, and whether a cost can be paid."""

from evobalance.config.card_text.ability import EACH, LIGHT_CARD, NAMED_CARD, OTHER_CARD, OWN_CARD, THIS_CARD
from evobalance.config.card_text.parts import (
    ADD_TO_BANK,
    ATTACK_AGAIN,
    ATTACK_NOW,
    BIRTH,
    DISCARD_CARD,
    DISCARD_TRAIT,
    DRAW,
    FALL_ASLEEP,
    GAIN_FAT,
    GET_BLUE,
    LIE_LOOSE,
    LOSE_FAT,
    LOSE_FOOD,
    MOVE_TRAIT,
    POISON,
    REDIRECT,
    STEAL_CARD,
    STEAL_FOOD,
    STOP_ATTACK,
    SURVIVE,
    TAKE_FROM_BANK,
    TAKE_RED,
    TURN_OVER,
)
from evobalance.config.limits import MAX_BANK
from evobalance.sim.abilities.conditions import (
    amount_of,
    means_animal,
    means_player,
    named_animal,
    named_player,
    row_of,
)
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import can_eat, fits, is_discarded, is_fed, is_ready, lies_on, living, room_in
from evobalance.sim.hands import can_give_birth
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.links import can_feed
from evobalance.sim.shelter import may_attack, may_attack_ignoring
from evobalance.sim.state import SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import ALIVE, KILLS, NOBODY

_OF_THE_TABLE = sum(1 << effect for effect in (ADD_TO_BANK, TAKE_FROM_BANK, STOP_ATTACK, REDIRECT, LIE_LOOSE))


@kernel
def subject_from(game: Game, scene: Task, step: Step, cursor: int) -> tuple[int, int]:
    """A step's next subject, or NOBODY, and the cursor after it. Start at 0."""
    if step.who.kind != EACH:
        if cursor > 0:
            return NOBODY, cursor
        return named_player(game, scene, step.who) if step.is_of_player else named_animal(game, scene, step.who), 1
    if step.is_of_player:
        for seats_on in range(cursor, game.player_count):
            seat = (game.turn_player + seats_on) % game.player_count
            if means_player(game, scene, step.who, seat):
                return seat, seats_on + 1
        return NOBODY, cursor
    for number in living(game):
        if number >= cursor and means_animal(game, scene, step.who, number):
            return int(number), number + 1
    return NOBODY, cursor


@kernel
def can_happen(game: Game, scene: Task, step: Step) -> bool:
    subject, cursor = subject_from(game, scene, step, 0)
    while subject != NOBODY and not can_happen_to(game, scene, step, subject):
        subject, cursor = subject_from(game, scene, step, cursor)
    return subject != NOBODY


@kernel
def can_happen_to(game: Game, scene: Task, step: Step, subject: int) -> bool:
    if step.has_amount and amount_of(game, scene, step) == 0:
        return False
    if step.is_of_player:
        return _can_happen_to_player(game, scene, step, subject)
    if _OF_THE_TABLE >> step.kind & 1:
        return _can_happen_at_table(game, scene, step)
    animal = game.animals[subject]
    if step.kind in (DISCARD_TRAIT, MOVE_TRAIT):
        return _can_take_card(game, scene, step, animal)
    return animal.fate == ALIVE and _can_happen_to_animal(game, scene, step, animal)


@inlined
def _can_happen_to_player(game: Game, scene: Task, step: Step, seat: int) -> bool:
    if step.kind == DRAW:
        return game.drawn < game.deck_size
    if step.kind == BIRTH:
        return can_give_birth(game, seat)
    if step.kind == DISCARD_CARD:
        return game.players[seat].hand_size > 0
    if step.kind == STEAL_CARD:
        has_loot = False
        for victim in range(game.player_count):
            has_loot |= (
                victim != seat and game.players[victim].hand_size > 0 and means_player(game, scene, step.whom, victim)
            )
        return has_loot
    return True


@inlined
def _can_happen_at_table(game: Game, scene: Task, step: Step) -> bool:
    if step.kind in (ADD_TO_BANK, TAKE_FROM_BANK):
        return game.bank < MAX_BANK if step.kind == ADD_TO_BANK else game.bank > 0
    if step.kind == LIE_LOOSE:
        return _is_at_hand(game, scene)
    is_open = game.open_attack != 0 and game.hunter == scene.attacker and game.prey == scene.target
    if step.kind == STOP_ATTACK or not is_open:
        return is_open
    stand_in = named_animal(game, scene, step.whom)
    return stand_in != NOBODY and may_stand_in(game, game.animals[stand_in])


@inlined
def _can_happen_to_animal(game: Game, scene: Task, step: Step, animal: Animal) -> bool:
    kind = step.kind
    if kind == GET_BLUE:
        return can_eat(game, animal)
    if kind == TAKE_RED:
        return can_feed(game, animal)
    if kind in (GAIN_FAT, LOSE_FAT):
        return animal.fat < animal.stores if kind == GAIN_FAT else animal.fat > 0
    if kind == LOSE_FOOD:
        return animal.food > 0
    if kind == STEAL_FOOD:
        return tokens_to_steal(game, scene, step, animal) > 0
    if kind in (FALL_ASLEEP, POISON):
        return not (animal.asleep if kind == FALL_ASLEEP else animal.poisoned)
    if kind == SURVIVE:
        return not is_fed(animal)
    if kind == TURN_OVER:
        return not game.pieces[SECRETS + animal.id].removed and fits(game, animal, game.rules.traits[step.trait])
    if kind == ATTACK_AGAIN:
        return game.marks[animal.id].attacks > 0
    if kind == ATTACK_NOW:
        prey = prey_of(game, scene, step, animal)
        named = scene.chosen_piece if row_of(game, scene).attack_step != NOBODY else NOBODY
        return prey != NOBODY and may_attack_ignoring(game, animal, game.animals[prey], ignored_in(step), named)
    return True


@kernel
def can_pay(game: Game, scene: Task, cost: Step) -> bool:
    """In full."""
    animal = game.animals[scene.animal]
    if cost.kind == DISCARD_CARD:
        return game.players[animal.owner].hand_size >= cost.amount
    if cost.kind in (LOSE_FOOD, LOSE_FAT):
        return animal.fate == ALIVE and (animal.food if cost.kind == LOSE_FOOD else animal.fat) >= cost.amount
    return can_happen_to(game, scene, cost, scene.animal)


@kernel
def may_stand_in(game: Game, animal: Animal) -> bool:
    """It could become the target of the attack in hand."""
    if animal.id == game.prey or animal.fate != ALIVE:
        return False
    if game.ignored == 0 and game.named == NOBODY:
        return may_attack(game, game.animals[game.hunter], animal)
    return may_attack_ignoring(game, game.animals[game.hunter], animal, game.ignored, game.named)


@kernel
def prey_of(game: Game, scene: Task, step: Step, hunter: Animal) -> int:
    """The animal that the step names, if it lives and the hunter has an attack to make."""
    prey = named_animal(game, scene, step.whom)
    can_hunt = game.in_turns and hunter.fate == ALIVE and is_ready(hunter, KILLS) and can_eat(game, hunter)
    return prey if can_hunt and prey != NOBODY and game.animals[prey].fate == ALIVE else NOBODY


@inlined
def ignored_in(step: Step) -> int:
    return 0 if step.trait == NOBODY else 1 << step.trait


@kernel
def tokens_to_steal(game: Game, scene: Task, step: Step, thief: Animal) -> int:
    number = named_animal(game, scene, step.whom)
    if number == NOBODY or game.animals[number].fate != ALIVE or not can_eat(game, thief):
        return 0
    victim = game.animals[number]
    loot = (victim.food - victim.burned) * (victim.id != thief.id)
    return min(step.amount, loot, room_in(thief) if is_fed(thief) else thief.need - thief.food)


@inlined
def card_taken(scene: Task, step: Step) -> int:
    return scene.piece if step.which == THIS_CARD else scene.chosen_piece


@kernel
def _can_take_card(game: Game, scene: Task, step: Step, holder: Animal) -> bool:
    number = card_taken(scene, step)
    if number == NOBODY:
        return False
    piece = game.pieces[number]
    is_itself = step.kind == MOVE_TRAIT and step.which == THIS_CARD and holder.id == scene.animal
    if not (
        _is_at_hand(game, scene) if is_itself else lies_on(piece, holder.id) and is_of_kind(game, scene, step, number)
    ):
        return False
    if step.kind == DISCARD_TRAIT:
        return True
    taker, trait = named_animal(game, scene, step.whom), game.rules.traits[piece.trait]
    is_other = taker != NOBODY and taker != holder.id and game.animals[taker].fate == ALIVE
    return is_other and not trait.is_link and fits(game, game.animals[taker], trait)


@kernel
def is_of_kind(game: Game, scene: Task, step: Step, number: int) -> bool:
    """The step may take this trait card."""
    piece = game.pieces[number]
    trait = game.rules.traits[piece.trait]
    if step.which == THIS_CARD or not trait.droppable:
        return step.which == THIS_CARD
    if step.which == OTHER_CARD:
        return number != scene.piece
    if step.which == LIGHT_CARD:
        return trait.extra_food == 0
    if step.which == OWN_CARD:
        return piece.played_by == game.animals[piece.animal].owner
    return step.which != NAMED_CARD or trait.counts_as >> step.trait & 1 != 0


@inlined
def _is_at_hand(game: Game, scene: Task) -> bool:
    """This card is on this animal, or went with it to the discards."""
    piece = game.pieces[scene.piece]
    return piece.animal == scene.animal and (not piece.removed or (scene.is_posthumous and is_discarded(piece)))
