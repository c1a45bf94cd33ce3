"""Goes through the moves of development, and writes down the worth of each."""

import numpy as np

from evobalance.sim.animals import animals_of, fits, living
from evobalance.sim.hands import kinds_in_hand, may_add_animal
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import action_of, animal_of, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import DISCARD, DISCARDING, NOBODY, PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.choosing import is_main_end, link_move, twin_bit
from evobalance.strategies.heuristic.features.animal_embedding import embed_body
from evobalance.strategies.heuristic.features.outlook import outlook_of
from evobalance.strategies.heuristic.features.survey import lesser
from evobalance.strategies.heuristic.policy.cards import evaluate_card, evaluate_new_animal, evaluate_stopping
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.heuristic.policy.traits import evaluate_link, weigh_trait
from evobalance.strategies.network.weighing import worth_of


@inlined
def evaluate_development(game: Game, policy: PolicyState, table: Lanes) -> None:
    player = game.players[policy.me]
    policy.move_count = 0
    if game.phase == DISCARDING:
        _evaluate_discards(game, policy, table)
        return
    _note(policy, PASS, evaluate_stopping(game, policy, table))
    _evaluate_cards(game, policy, table)
    traits, twins = policy.held_traits, 0
    for number in living(game) if traits & game.rules.on_opponents else animals_of(player):
        animal = game.animals[number]
        offered = traits & (game.rules.on_own if animal.owner == policy.me else game.rules.on_opponents)
        if offered * (twins & twin_bit(game, animal) == 0):
            _evaluate_traits_on(game, policy, table, animal, offered)
        twins |= twin_bit(game, animal)


@inlined
def _note(policy: PolicyState, move: int, worth: float) -> None:
    policy.moves[policy.move_count], policy.worths[policy.move_count] = move, worth
    policy.move_count += 1


@rare
def _evaluate_discards(game: Game, policy: PolicyState, table: Lanes) -> None:
    for card in kinds_in_hand(game.players[policy.me]):
        _note(policy, DISCARD | with_card(card), -evaluate_card(game, policy, table, card))


@inlined
def _evaluate_cards(game: Game, policy: PolicyState, table: Lanes) -> None:
    """As new animals. Fills `card_worths` and `prices` on the way."""
    newcomer = evaluate_new_animal(game, policy, table)
    for trait in bits_in(policy.held_traits):
        policy.prices[trait] = np.inf
    for card in kinds_in_hand(game.players[policy.me]):
        worth = policy.card_worths[card] = evaluate_card(game, policy, table, card)
        for trait in head(game.rules.cards[card].traits, game.rules.most_printed):
            policy.prices[trait] = lesser(policy.prices[trait], worth)
        if may_add_animal(game, game.players[policy.me]):
            _note(policy, PLAY_ANIMAL | with_card(card), newcomer - worth)


@inlined
def _evaluate_traits_on(game: Game, policy: PolicyState, table: Lanes, animal: Animal, traits: int) -> None:
    outlook_of(game, policy, animal)
    signals = table + embed_body(game, policy, animal)
    traits &= ~(game.rules.links * (game.players[animal.owner].animal_count == 1))
    for trait in bits_in(traits):
        if fits(game, animal, game.rules.traits[trait]):
            effects = weigh_trait(game, policy, trait, animal)
            if game.rules.traits[trait].is_link:
                _evaluate_links(game, policy, effects, signals, trait, animal)
            else:
                move = pack(PLAY_TRAIT, animal.id, animal.id) | with_trait(trait)
                _note(policy, move, worth_of(effects, signals) - policy.prices[trait])


@inlined
def _evaluate_links(game: Game, policy: PolicyState, effects: Lanes, signals: Lanes, link: int, animal: Animal) -> None:
    """Those whose main end is this animal."""
    twins = 0
    for number in animals_of(game.players[animal.owner]):
        other = game.animals[number]
        move = link_move(game, link, animal, other, twins)
        if move != NOBODY:
            twins |= twin_bit(game, other)
            worth = evaluate_link(game, policy, effects, signals, link, other) - policy.prices[link]
            _note(policy, move, worth)


@kernel
def evaluate_play(game: Game, policy: PolicyState, table: Lanes, move: int) -> float:
    """One trait or link by itself, but for its card: the same worth as `evaluate_development` gave it."""
    trait, partner, animal = trait_of(move), game.animals[animal_of(move)], game.animals[other_of(move)]
    if not is_main_end(game, trait, animal, partner):
        animal, partner = partner, animal
    signals, effects = table + embed_body(game, policy, animal), weigh_trait(game, policy, trait, animal)
    if action_of(move) == PLAY_LINK:
        return evaluate_link(game, policy, effects, signals, trait, partner)
    return worth_of(effects, signals)
