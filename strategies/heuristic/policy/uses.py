"""The worth of the moves that card text gives. What their steps should bring is added up in a `Ledger`."""

from evobalance.config.card_text.ability import GAME
from evobalance.config.card_text.parts import (
    ADD_TO_BANK,
    AS_MAIN_ACTION,
    ATTACK_NOW,
    BIRTH,
    DISCARD_CARD,
    DRAW,
    MOVE_TRAIT,
    REDIRECT,
    SCORE,
    STEAL_CARD,
    STEAL_FOOD,
    STOP_ATTACK,
    TAKE_FROM_BANK,
)
from evobalance.sim.abilities.choices import row_of_use, scene_of
from evobalance.sim.abilities.conditions import amount_of, chance_of_the_roll
from evobalance.sim.abilities.naming import named_animal
from evobalance.sim.abilities.possible import can_happen_to, card_taken, subject_from
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import is_fed
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import (
    NO_CARD,
    action_of,
    animal_of,
    card_of,
    chosen_of,
    piece_of,
    trait_of,
)
from evobalance.sim.state import Animal, Game, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    CLAIM,
    DECLINE,
    DEFENCE,
    EAT,
    FEED,
    FORAGE,
    NOBODY,
    PASSES_RED,
    SCAVENGE,
    TAKE,
    USE,
)
from evobalance.strategies.heuristic.features.animal_embedding import embed_animal
from evobalance.strategies.heuristic.features.effects import Declining, Ending, Using
from evobalance.strategies.heuristic.features.gains import card_worth, food_worth, gain_of_animal, gain_of_player
from evobalance.strategies.heuristic.features.outlook import kill_chance, outlook_of
from evobalance.strategies.heuristic.features.survey import lesser, within
from evobalance.strategies.heuristic.policy.feeding import (
    weigh_eating,
    weigh_source,
)
from evobalance.strategies.heuristic.policy.layout import DECLINING, ENDING, USED_TRAIT, USING
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import weigh, weigh_one, worth_of

_PURE_LOSS = 1000.0  # puts a move that can only do harm below all others
_MOST_POINTS, _MOST_THINGS = 24.0, 6.0


@inlined
def is_of_text(move: int) -> bool:
    return action_of(move) >= USE


@rare
def evaluate_idling(game: Game, policy: PolicyState, table: Lanes, move: int) -> float:
    """A move that is no meal is measured from doing nothing, which is worth as much as a pass."""
    if action_of(move) in (EAT, TAKE) or game.phase == DEFENCE:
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
        effects = weigh_source(game, policy, animal, SCAVENGE, animal.kill_food)
        return worth_of(effects + weigh_eating(game, policy, animal, SCAVENGE, animal.kill_food, 1.0), signals)
    ledger = policy.ledger
    ledger.gain = ledger.loss = ledger.help = ledger.harm = ledger.spares = 0.0
    ledger.cards = ledger.births = ledger.scores = ledger.bank = 0.0
    ledger.has_upside, is_main, is_rationed = False, True, False
    if action == CLAIM:
        _enter(policy, policy.me, card_worth(game, trait_of(move), animal) * (1.0 if is_fed(animal) else 0.5))
    else:
        _enter_steps(game, policy, move)
        is_main, is_rationed = row_of_use(game, move).trigger == AS_MAIN_ACTION, row_of_use(game, move).period == GAME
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
    effects = weigh(policy, USING, using) + weigh_one(policy, USED_TRAIT + trait_of(move))
    return worth_of(effects, signals) - _PURE_LOSS * (not ledger.has_upside)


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
def _enter_steps(game: Game, policy: PolicyState, move: int) -> None:
    scene, row = scene_of(game, move), row_of_use(game, move)
    scene.chosen, scene.chosen_piece = chosen_of(move), piece_of(move)
    odds = chance_of_the_roll(game, scene)
    for step in head(row.steps, row.step_count):
        subject, cursor = subject_from(game, scene, step, 0)
        while subject != NOBODY:
            if row.has_cost or can_happen_to(game, scene, step, subject):  # a cost may be what makes it possible
                _enter_step(game, policy, scene, step, subject, odds)
            subject, cursor = subject_from(game, scene, step, cursor)
    scene.chosen = scene.chosen_piece = NOBODY
    if card_of(move) != NO_CARD:
        policy.ledger.loss += 0.01 / max(game.players[policy.me].hand[card_of(move)], 1)  # a spare copy goes first


@kernel
def _enter_step(game: Game, policy: PolicyState, scene: Task, step: Step, subject: int, odds: float) -> None:
    kind, ledger, amount = step.kind, policy.ledger, amount_of(game, scene, step) if step.has_amount else 1
    if step.is_of_player:
        _enter(policy, subject, odds * gain_of_player(game, step, amount))
        mine = odds * amount * (subject == policy.me)
        ledger.cards += mine * ((kind in (DRAW, STEAL_CARD)) - (kind == DISCARD_CARD))
        ledger.births += mine * (kind == BIRTH)
        ledger.scores += mine * (kind == SCORE)
        return
    animal, other = game.animals[subject], game.animals[max(named_animal(game, scene, step.whom), 0)]
    if kind in (ADD_TO_BANK, TAKE_FROM_BANK):
        ledger.bank += odds * (amount if kind == ADD_TO_BANK else -amount)
        _enter(policy, policy.me, odds * step.benefit * amount)
        ledger.has_upside = True
    elif kind not in (STOP_ATTACK, REDIRECT):
        _enter(policy, animal.owner, odds * gain_of_animal(game, scene, step, animal, amount))
    elif game.animals[game.prey].owner != policy.me:
        _enter(policy, game.animals[game.prey].owner, odds * _at_stake(game, policy, game.animals[game.prey]))
    elif game.animals[game.hunter].owner != policy.me:  # or it would spoil my own attack
        ledger.spares += odds * _at_stake(game, policy, game.animals[game.prey])
        ledger.has_upside = True
    if kind == STEAL_FOOD:
        _enter(policy, other.owner, -odds * food_worth(other, amount))
    elif kind == MOVE_TRAIT and card_taken(scene, step) != NOBODY:
        _enter(policy, other.owner, odds * card_worth(game, game.pieces[card_taken(scene, step)].trait, other))
    elif kind in (ATTACK_NOW, REDIRECT):
        _enter(policy, other.owner, -odds * kill_chance(other) * other.points)
