"""The worth of the moves that card text gives.

A step that a key could also make is weighed as that key's move would be. What the other steps should bring is added up
in a `Ledger`, and weighed as `Using`.
"""

from evobalance.config.card_text.ability import GAME
from evobalance.config.card_text.parts import (
    ADD_TO_BANK,
    AS_MAIN_ACTION,
    AS_SCAVENGER,
    ATTACK_AGAIN,
    ATTACK_NOW,
    BIRTH,
    DISCARD_CARD,
    DISCARD_TRAIT,
    DRAW,
    FALL_ASLEEP,
    GET_BLUE,
    MOVE_TRAIT,
    REDIRECT,
    SCORE,
    STEAL_CARD,
    STEAL_FOOD,
    STOP_ATTACK,
    TAKE_FROM_BANK,
    TAKE_RED,
)
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_ABILITIES
from evobalance.sim.abilities.choices import row_of_use, scene_of
from evobalance.sim.abilities.conditions import amount_of, holds
from evobalance.sim.abilities.naming import named_animal, row_of
from evobalance.sim.abilities.possible import can_happen_to, card_taken, subject_from, tokens_to_steal
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import is_fed, room_in
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.moves import (
    NO_CARD,
    action_of,
    animal_of,
    card_of,
    chosen_of,
    other_of,
    piece_of,
    sentence_of,
    trait_of,
)
from evobalance.sim.state import Animal, Game, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    ATTACK,
    CLAIM,
    DECLINE,
    DEFENCE,
    DROP,
    EAT,
    EVADE,
    FEED,
    FORAGE,
    HIBERNATE,
    MIMIC,
    NOBODY,
    PASSES_RED,
    PIRATE,
    RUN,
    SCAVENGE,
    TAKE,
    USE,
)
from evobalance.strategies.heuristic.features.animal_embedding import embed_animal, embed_partner
from evobalance.strategies.heuristic.features.effects import Declining, Ending, Using
from evobalance.strategies.heuristic.features.gains import card_worth, food_worth, gain_of_animal, gain_of_player
from evobalance.strategies.heuristic.features.outlook import kill_chance, outlook_of
from evobalance.strategies.heuristic.features.survey import lack_of, lesser, may_hunt, within
from evobalance.strategies.heuristic.policy.feeding import (
    weigh_defence,
    weigh_eating,
    weigh_grazing,
    weigh_hunt,
    weigh_source,
    weigh_theft,
)
from evobalance.strategies.heuristic.policy.layout import DECLINING, DROPPED_TRAIT, ENDING, USED_TRAIT, USING
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import weigh, weigh_one, worth_of

_PURE_LOSS = 1000.0  # puts a move that can only do harm below all others
_MOST_POINTS, _MOST_THINGS = 24.0, 6.0


@inlined
def is_of_text(move: int) -> bool:
    return action_of(move) >= USE


@rare
def evaluate_idling(game: Game, policy: PolicyState, table: Lanes, move: int) -> float:
    """A move that is like no key's is measured from doing nothing, which is worth as much as a pass."""
    is_like_a_key = action_of(move) in (EAT, TAKE) or (
        action_of(move) == USE and policy.loans[trait_of(move) * MAX_ABILITIES + sentence_of(move)].is_like_a_key
    )
    if is_like_a_key or game.phase == DEFENCE:
        return 0.0
    return worth_of(weigh(policy, ENDING, Ending(passing=1.0, last_chance=0.0)), table)


@rare
def evaluate_use(game: Game, policy: PolicyState, table: Lanes, move: int) -> float:
    action = action_of(move)
    if action == DECLINE and game.phase != DEFENCE:
        return 0.0
    animal, signals = game.animals[game.prey if action == DECLINE else animal_of(move)], table
    if animal.fate == ALIVE:
        signals = table + embed_animal(game, policy, animal)
    if action == DECLINE:
        return worth_of(weigh(policy, DECLINING, Declining(gives_up=_at_stake(game, policy, animal))), signals)
    if action == TAKE:
        source = FEED if game.rules.traits[trait_of(move)].powers & PASSES_RED else FORAGE
        return worth_of(weigh_eating(game, policy, animal, source, 1, 1.0), signals) + 0.01 * (source == FEED)
    if action == EAT:
        return worth_of(_weigh_meal(game, policy, animal, SCAVENGE, animal.kill_food), signals)
    ledger = policy.ledger
    ledger.gain = ledger.loss = ledger.help = ledger.harm = ledger.spares = 0.0
    ledger.cards = ledger.births = ledger.scores = ledger.bank = 0.0
    ledger.partner, ledger.has_upside = NOBODY, False
    if action == CLAIM:
        _enter(policy, policy.me, card_worth(game, trait_of(move), animal) * (1.0 if is_fed(animal) else 0.5))
        effects, is_main, is_rationed = zeros(), True, False
    else:
        row = row_of_use(game, move)
        effects, is_main, is_rationed = (
            _weigh_steps(game, policy, move),
            row.trigger == AS_MAIN_ACTION,
            row.period == GAME,
        )
    if ledger.partner != NOBODY:
        signals += embed_partner(game, policy, game.animals[ledger.partner])
    using = Using(
        use=game.phase != DEFENCE,
        main_action=is_main,
        rations=is_rationed & (not game.last_round),
        gain=lesser(ledger.gain, _MOST_POINTS),
        loss=lesser(ledger.loss, _MOST_POINTS),
        help=lesser(ledger.help, _MOST_POINTS),
        harm=lesser(ledger.harm, _MOST_POINTS),
        cards=within(ledger.cards, _MOST_THINGS),
        births=within(ledger.births, _MOST_THINGS),
        scores=within(ledger.scores, _MOST_POINTS),
        bank=within(ledger.bank, _MOST_THINGS),
        spares=ledger.spares,
        names_a_card=0.0,
    )
    effects += weigh(policy, USING, using) + weigh_one(policy, USED_TRAIT + trait_of(move))
    is_pointless = not ledger.has_upside or (game.phase == DEFENCE and _spoils_my_attack(game, policy, move))
    return worth_of(effects, signals) - _PURE_LOSS * is_pointless


@kernel
def _at_stake(game: Game, policy: PolicyState, animal: Animal) -> float:
    return min(animal.points, _MOST_POINTS) * (0.2 + 0.8 * outlook_of(game, policy, animal).fed_chance)


@kernel
def _enter(policy: PolicyState, seat: int, points: float) -> None:
    ledger = policy.ledger
    if seat == policy.me:
        ledger.gain, ledger.loss = ledger.gain + max(points, 0.0), ledger.loss + max(-points, 0.0)
    else:  # a point of the strongest opponent's counts for more
        points *= 0.5 + 1.5 * policy.sides[seat].share if policy.reads_signals else 1.0
        ledger.help, ledger.harm = ledger.help + max(points, 0.0), ledger.harm + max(-points, 0.0)
    ledger.has_upside |= points > 0 if seat == policy.me else points < 0


@kernel
def _weigh_steps(game: Game, policy: PolicyState, move: int) -> Lanes:
    scene, row, effects = scene_of(game, move), row_of_use(game, move), zeros()
    scene.chosen, scene.chosen_piece = chosen_of(move), piece_of(move)
    faces = _faces_that_work(game, scene)
    for step in head(row.steps, row.step_count):
        subject, cursor = subject_from(game, scene, step, 0)
        while subject != NOBODY:
            if row.has_cost or can_happen_to(game, scene, step, subject):  # a cost may be what makes it possible
                effects += _weigh_step(game, policy, scene, step, subject, faces)
            subject, cursor = subject_from(game, scene, step, cursor)
    scene.chosen = scene.chosen_piece = NOBODY
    if card_of(move) != NO_CARD:
        policy.ledger.loss += 0.01 / max(game.players[policy.me].hand[card_of(move)], 1)  # a spare copy goes first
    return effects


@inlined
def _faces_that_work(game: Game, scene: Task) -> int:
    if not row_of(game, scene).rolls or scene.die > 0:
        return FACES
    faces = 0
    for face in range(1, FACES + 1):
        scene.die = face
        faces += holds(game, scene)
    scene.die = 0
    return faces


@kernel
def _weigh_step(game: Game, policy: PolicyState, scene: Task, step: Step, subject: int, faces: int) -> Lanes:
    """Returns what a key could do, and enters the rest in the ledger."""
    kind, ledger, odds = step.kind, policy.ledger, faces / FACES
    amount = amount_of(game, scene, step) if step.has_amount else 1
    if step.is_of_player:
        _enter(policy, subject, odds * gain_of_player(game, step, amount))
        mine = odds * amount * (subject == policy.me)
        ledger.cards += mine * ((kind in (DRAW, STEAL_CARD)) - (kind == DISCARD_CARD))
        ledger.births += mine * (kind == BIRTH)
        ledger.scores += mine * (kind == SCORE)
        return zeros()
    animal, other = game.animals[subject], game.animals[max(named_animal(game, scene, step.whom), 0)]
    if kind in (STOP_ATTACK, REDIRECT):
        return _weigh_rescue(game, policy, scene, kind, other, faces)
    if kind in (ADD_TO_BANK, TAKE_FROM_BANK):
        ledger.has_upside = True
        if kind == TAKE_FROM_BANK and policy.loans[scene.row].is_like_a_key:
            return weigh_grazing(game, policy, amount)
        ledger.bank += odds * (amount if kind == ADD_TO_BANK else -amount)
        _enter(policy, policy.me, odds * step.benefit * amount)
        return zeros()
    if game.phase == DEFENCE and _is_part_of_a_drop(game, scene, step, animal):
        return zeros()
    is_mine = animal.owner == policy.me and animal.fate == ALIVE
    if is_mine and kind in (GET_BLUE, TAKE_RED, STEAL_FOOD, FALL_ASLEEP, ATTACK_NOW):
        return _weigh_tokens(game, policy, scene, step, animal, other, odds)
    _enter(policy, animal.owner, odds * gain_of_animal(game, scene, step, animal, amount))
    if kind == STEAL_FOOD:
        _enter(policy, other.owner, -odds * food_worth(other, amount))
    elif kind == MOVE_TRAIT and card_taken(scene, step) != NOBODY:
        _enter(policy, other.owner, odds * card_worth(game, game.pieces[card_taken(scene, step)].trait, other))
    elif kind == ATTACK_NOW:
        _enter(policy, other.owner, -odds * kill_chance(other) * other.points)
    if subject == scene.chosen and animal.fate == ALIVE:
        ledger.partner = subject
    if kind == DISCARD_TRAIT and is_mine and card_taken(scene, step) != NOBODY:
        return weigh_one(policy, DROPPED_TRAIT + game.pieces[card_taken(scene, step)].trait)
    return zeros()


@kernel
def _dropped_trait(game: Game, scene: Task) -> int:
    """That the target gives up to stop an attack, or NOBODY."""
    row = row_of(game, scene)
    for step in head(row.steps, row.step_count):
        if step.kind == DISCARD_TRAIT and named_animal(game, scene, step.who) == game.prey:
            return game.pieces[card_taken(scene, step)].trait if _has_step(game, scene, STOP_ATTACK) else NOBODY
    return NOBODY


@kernel
def _has_step(game: Game, scene: Task, kind: int) -> bool:
    row, has_it = row_of(game, scene), False
    for step in head(row.steps, row.step_count):
        has_it |= step.kind == kind
    return has_it


@inlined
def _is_part_of_a_drop(game: Game, scene: Task, step: Step, animal: Animal) -> bool:
    is_its_price = (step.kind == DISCARD_TRAIT and animal.id == game.prey) or (
        step.kind == GET_BLUE and animal.id == game.hunter
    )
    return is_its_price and _dropped_trait(game, scene) != NOBODY


@kernel
def _weigh_rescue(game: Game, policy: PolicyState, scene: Task, kind: int, stand_in: Animal, faces: int) -> Lanes:
    prey, ledger, odds = game.animals[game.prey], policy.ledger, faces / FACES
    is_answer = game.phase == DEFENCE and prey.owner == policy.me
    if kind == REDIRECT:
        ledger.partner = stand_in.id
        if not is_answer or stand_in.owner != policy.me:
            _enter(policy, stand_in.owner, -odds * kill_chance(stand_in) * _at_stake(game, policy, stand_in))
    if prey.owner != policy.me:
        _enter(policy, prey.owner, odds * _at_stake(game, policy, prey))
        return zeros()
    ledger.has_upside = True
    if not is_answer:
        ledger.spares += odds * _at_stake(game, policy, prey)
        return zeros()
    dropped = _dropped_trait(game, scene)
    if kind == REDIRECT and stand_in.owner == policy.me:
        return weigh_defence(game, policy, MIMIC, stand_in, 0, 0)
    answer = DROP if dropped != NOBODY else EVADE if _has_step(game, scene, ATTACK_AGAIN) else RUN
    return weigh_defence(game, policy, answer, prey, max(dropped, 0), faces)


@kernel
def _spoils_my_attack(game: Game, policy: PolicyState, move: int) -> bool:
    """It stops the very attack that I have just chosen, and not to be rid of a trait."""
    is_chosen = action_of(game.last_move) == ATTACK and other_of(game.last_move) == game.prey
    if not is_chosen or game.animals[game.hunter].owner != policy.me:
        return False
    scene = scene_of(game, move)
    return _has_step(game, scene, STOP_ATTACK) and not _has_step(game, scene, DISCARD_TRAIT)


@kernel
def _weigh_tokens(
    game: Game, policy: PolicyState, scene: Task, step: Step, animal: Animal, other: Animal, odds: float
) -> Lanes:
    """For an animal of mine. `other` is its prey or its victim."""
    kind, ledger, is_like_a_key = step.kind, policy.ledger, policy.loans[scene.row].is_like_a_key
    outlook_of(game, policy, animal)
    ledger.has_upside = True
    if kind in (ATTACK_NOW, STEAL_FOOD) and other.fate == ALIVE:
        ledger.partner = other.id
    elif animal.id != scene.animal:
        ledger.partner = animal.id
    if kind == ATTACK_NOW:
        if other.fate != ALIVE or animal.kill_food == 0:  # it becomes a carnivore by an earlier step
            _enter(policy, other.owner, -odds * kill_chance(other) * other.points)
            return zeros()
        named = scene.chosen_piece if row_of(game, scene).attack_step != NOBODY else NOBODY
        return weigh_hunt(game, policy, animal, other, named)
    if kind == STEAL_FOOD:
        eating = weigh_eating(game, policy, animal, PIRATE, tokens_to_steal(game, scene, step, animal), odds)
        return weigh_theft(game, policy, other) + eating if other.fate == ALIVE else eating
    source = SCAVENGE if row_of(game, scene).trigger == AS_SCAVENGER else FEED if kind == TAKE_RED else FORAGE
    source, tokens = (HIBERNATE, lack_of(animal)) if kind == FALL_ASLEEP else (source, amount_of(game, scene, step))
    if may_hunt(animal) and tokens >= room_in(animal) and not is_like_a_key:  # a full carnivore cannot attack
        _enter(policy, policy.me, -odds * policy.outlooks[animal.id].best_prey)
    if is_like_a_key and odds == 1:
        return _weigh_meal(game, policy, animal, source, tokens)
    return weigh_eating(game, policy, animal, source, tokens, odds)


@kernel
def _weigh_meal(game: Game, policy: PolicyState, animal: Animal, source: int, tokens: int) -> Lanes:
    return weigh_source(game, policy, animal, source, tokens) + weigh_eating(game, policy, animal, source, tokens, 1.0)
