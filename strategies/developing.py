"""Goes through the moves of development, and writes down the worth of each."""

import numpy as np

from evobalance.sim.animals import animals_of, living
from evobalance.sim.development import fits, may_link
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import action_of, animal_of, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT, PROTECTS
from evobalance.strategies.judging_cards import judge_card, judge_new_animal, judge_stopping
from evobalance.strategies.judging_traits import is_main_end, judge_link, weigh_trait
from evobalance.strategies.mind import Mind
from evobalance.strategies.noticing import notice_body, worth_of
from evobalance.strategies.options import twin_bit
from evobalance.strategies.outlook import outlook_of
from evobalance.strategies.survey import lesser


@inlined
def judge_development(game: Game, mind: Mind, table: Lanes) -> None:
    player = game.players[mind.me]
    mind.move_count = 0
    _note(mind, PASS, judge_stopping(game, mind, table))
    _judge_cards(game, mind, table)
    traits, twins = mind.held_traits, 0
    for number in living(game) if traits & game.rules.on_opponents else animals_of(player):
        animal = game.animals[number]
        offered = traits & (game.rules.on_own if animal.owner == mind.me else game.rules.on_opponents)
        if offered * (twins & twin_bit(animal) == 0):
            _judge_traits_on(game, mind, table, animal, offered)
        twins |= twin_bit(animal)


@inlined
def _note(mind: Mind, move: int, worth: float) -> None:
    mind.moves[mind.move_count], mind.worths[mind.move_count] = move, worth
    mind.move_count += 1


@inlined
def _judge_cards(game: Game, mind: Mind, table: Lanes) -> None:
    """As new animals. Fills `card_worths` and `prices` on the way."""
    newcomer = judge_new_animal(game, mind, table)
    for trait in bits_in(mind.held_traits):
        mind.prices[trait] = np.inf
    for card in kinds_in_hand(game.players[mind.me]):
        worth = mind.card_worths[card] = judge_card(game, mind, table, card)
        for trait in head(game.rules.cards[card].traits, game.rules.most_printed):
            mind.prices[trait] = lesser(mind.prices[trait], worth)
        _note(mind, PLAY_ANIMAL | with_card(card), newcomer - worth)


@inlined
def _judge_traits_on(game: Game, mind: Mind, table: Lanes, animal: Animal, traits: int) -> None:
    outlook_of(game, mind, animal)
    signals = table + notice_body(game, mind, animal)
    traits &= ~(game.rules.links * (game.players[animal.owner].animal_count == 1))
    for trait in bits_in(traits):
        if fits(animal, game.rules.traits[trait]):
            effects = weigh_trait(game, mind, trait, animal)
            if game.rules.traits[trait].is_link:
                _judge_links(game, mind, effects, signals, trait, animal)
            else:
                move = pack(PLAY_TRAIT, animal.id, animal.id) | with_trait(trait)
                _note(mind, move, worth_of(effects, signals) - mind.prices[trait])


@inlined
def _judge_links(game: Game, mind: Mind, effects: Lanes, signals: Lanes, link: int, animal: Animal) -> None:
    """Those whose main end is this animal."""
    protects, twins = game.rules.traits[link].powers & PROTECTS != 0, 0
    for number in animals_of(game.players[animal.owner]):
        other = game.animals[number]
        first, second = (other, animal) if protects | (other.id < animal.id) else (animal, other)
        is_new = is_main_end(game, link, animal, other) & (twins & twin_bit(other) == 0)
        if is_new and may_link(game, link, first, second):
            twins |= twin_bit(other)
            worth = judge_link(game, mind, effects, signals, link, other) - mind.prices[link]
            _note(mind, pack(PLAY_LINK, first.id, second.id) | with_trait(link), worth)


@kernel
def judge_play(game: Game, mind: Mind, table: Lanes, move: int) -> float:
    """One trait or link by itself, but for its card: the same worth as `judge_development` gave it."""
    trait, partner, animal = trait_of(move), game.animals[animal_of(move)], game.animals[other_of(move)]
    if not is_main_end(game, trait, animal, partner):
        animal, partner = partner, animal
    signals, effects = table + notice_body(game, mind, animal), weigh_trait(game, mind, trait, animal)
    if action_of(move) == PLAY_LINK:
        return judge_link(game, mind, effects, signals, trait, partner)
    return worth_of(effects, signals)
