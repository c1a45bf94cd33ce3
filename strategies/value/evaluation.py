"""Evaluates a position. It reads every hand, so a player may use it only on a guessed world."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARDS, MAX_PLAYERS
from evobalance.sim.animals import animals_of, is_fed
from evobalance.sim.feeding import may_sleep
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.jit.record import Record
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import DEVELOPMENT, STEALS
from evobalance.strategies.heuristic.features.animal_embedding import embed_traits
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.survey import clamp, greater, lack_of, lesser, may_hunt, within
from evobalance.strategies.heuristic.features.table_embedding import face_of
from evobalance.strategies.heuristic.policy.state import Number, PolicyState
from evobalance.strategies.network.weighing import Network, end_context, end_term, weigh, worth_of
from evobalance.strategies.reward import decay
from evobalance.strategies.value.layout import (
    ASSETS,
    CREATURE,
    CREATURES_TRAIT,
    HELD_CARD,
    OTHERS_CARD,
    OWNERS_CARD,
    PAGE_ROWS,
    PROSPECTS,
    SETTING,
    SURVIVAL,
    SURVIVING_TRAIT,
    Assets,
    Creature,
    Prospects,
    Setting,
    Survival,
)


class Forecast(Record):
    """For one player, from the chances of their animals."""

    points: Number  # that should be left, with some for the cards in hand
    loss: Number
    doubt: Number  # the variance of the points
    survivors: Number
    extinction: Number  # the chance that none survives
    best_animal: Number
    fat: Number
    need: Number
    quarry: Number


class Valuation(Record):
    chances: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    forecasts: Annotated[list[Forecast], Forecast.DTYPE, (MAX_PLAYERS,)]
    survivals: Annotated[list[float], np.float64, (MAX_CARDS,)]  # by animal


@inlined
def page_of(game: Game) -> int:
    return 2 * game.last_round + (game.stage != DEVELOPMENT)


@kernel
def evaluate(game: Game, policy: PolicyState, network: Network, valuation: Valuation) -> None:
    """`policy` has ranked the players. A trace ends with one term for each of them."""
    network.page = PAGE_ROWS * page_of(game)
    for seat in range(game.player_count):
        _forecast(game, policy, network, valuation, seat)
    end_context(network)
    strongest, total = -np.inf, 0.0
    for seat in range(game.player_count):
        valuation.chances[seat] = _strength(game, policy, network, valuation, seat)
        strongest = greater(strongest, valuation.chances[seat])
        end_term(network, seat, 0.0)
    for seat in range(game.player_count):
        valuation.chances[seat] = decay(strongest - valuation.chances[seat])
        total += valuation.chances[seat]
    for seat in range(game.player_count):
        valuation.chances[seat] /= total


@inlined
def _forecast(game: Game, policy: PolicyState, network: Network, valuation: Valuation, seat: int) -> None:
    player, forecast = game.players[seat], valuation.forecasts[seat]
    setting = weigh(network, SETTING, _setting(game, policy, seat))
    for other in range(game.player_count * (player.animal_count > 0)):
        if policy.sides[other].playable > 0:
            setting += _embed_hand(game, network, OWNERS_CARD if other == seat else OTHERS_CARD, other)
    end_context(network)
    loss = doubt = survivors = best_animal = fat = need = quarry = 0.0
    extinction = 1.0
    for number in animals_of(player):
        animal, outlook = game.animals[number], policy.outlooks[number]
        signals = setting + weigh(network, CREATURE, _creature(game, policy, animal))
        signals += embed_traits(network, CREATURES_TRAIT, animal.traits)
        guess = Survival(always=1.0, guess=outlook.meal_chance * (1 - outlook.risk) - 0.5)
        chance = valuation.survivals[number] = _logistic(worth_of(weigh(network, SURVIVAL, guess), signals))
        end_term(network, number, chance)
        loss += animal.points * (1 - chance)
        doubt += animal.points * animal.points * chance * (1 - chance)
        survivors += chance
        extinction *= 1 - chance
        best_animal = greater(best_animal, animal.points * chance)
        fat += animal.fat * chance
        need += animal.need * chance
        quarry += outlook.best_prey
    cards = policy.sides[seat].playable if game.last_round else player.hand_size
    forecast.points, forecast.loss, forecast.doubt = player.score - loss + 1.3 * cards, loss, doubt
    forecast.survivors, forecast.extinction, forecast.best_animal = survivors, extinction, best_animal
    forecast.fat, forecast.need, forecast.quarry = fat, need, quarry


@inlined
def _logistic(odds: float) -> float:
    against = decay(abs(odds))
    return (1.0 if odds > 0 else against) / (1 + against)


@inlined
def _embed_hand(game: Game, network: Network, row: int, seat: int) -> Lanes:
    player, signals = game.players[seat], zeros()
    for card in kinds_in_hand(player):
        signals += weigh(network, row + face_of(game, player, card), (min(player.hand[card], 3),))
    return signals


@inlined
def _others(game: Game, policy: PolicyState, seat: int) -> tuple[int, int, int]:
    """The cards that the other players may still play: in all and at most. And the red tokens that they want."""
    playable = most = wanted = 0
    for other in range(game.player_count):
        side = policy.sides[other]
        playable, wanted = playable + side.playable * (other != seat), wanted + side.wanted * (other != seat)
        most = max(most, side.playable * (other != seat))
    return min(playable, 12 * game.player_count), most, wanted


@inlined
def _setting(game: Game, policy: PolicyState, seat: int) -> Setting:
    player, side, hunters, powers = game.players[seat], policy.sides[seat], 0, 0
    playable, most_playable, wanted = _others(game, policy, seat)
    for place in range(policy.hunter_count):
        hunters += game.animals[policy.hunters[place]].owner != seat
    for other in range(game.player_count):
        powers |= game.players[other].powers * (other != seat)
    is_rolled = (game.stage != DEVELOPMENT) | game.rules.food_before_development
    bank = game.bank if is_rolled else policy.food_each * game.player_count + game.added_food
    return Setting(
        always=1.0,
        rounds_left=policy.rounds_left,
        next_is_last=policy.next_is_last,
        seats=game.player_count - 4,
        hunters_take_red=game.rules.carnivores_take_red,
        food_each=lesser(policy.food_each, 5.0) - 2.25,
        bank=lesser(bank / game.player_count, 6.0),
        empty_bank=bank == 0,
        surplus=within(bank - wanted - side.wanted, 8.0),
        place=side.place * policy.per_opponent,
        distance=side.distance,
        to_move=seat == policy.me,
        playing=side.playable > 0,
        playable=min(side.playable, 10),
        tempo=clamp(side.playable - most_playable, 5),
        opposing_cards=playable * policy.per_opponent,
        wanted=min(side.wanted, 8),
        fed_chance=side.fed_chance,
        spare_chance=food_chance(game, policy, seat, side.wanted + 1),
        chance=side.chance,
        animals=min(player.animal_count, 8),
        opposing_hunters=min(hunters, 4),
        pirates=powers & STEALS != 0,
    )


@inlined
def _creature(game: Game, policy: PolicyState, animal: Animal) -> Creature:
    outlook = policy.outlooks[animal.id]
    return Creature(
        points=min(animal.points, 24),
        share_of_owner=animal.points / max(game.players[animal.owner].score, animal.points, 1),
        lack=min(lack_of(animal), 6),
        fat=min(animal.fat, 4),
        wanted=min(outlook.wanted, 6),
        is_fed=is_fed(animal),
        fed_chance=outlook.fed_chance,
        meal_chance=outlook.meal_chance,
        threats=min(outlook.threats, 3),
        danger=outlook.danger,
        risk=outlook.risk,
        prey=min(outlook.prey, 4),
        has_prey=outlook.prey > 0,
        has_own_prey=outlook.has_own_prey,
        may_hunt=may_hunt(animal),
        may_sleep=may_sleep(game, animal),
        guarded=animal.symbionts > 0,
        poisoned=animal.poisoned,
        links=min(animal.links, 4),
        cards=min(animal.cards, 10),
    )


@inlined
def _strength(game: Game, policy: PolicyState, network: Network, valuation: Valuation, seat: int) -> float:
    player, side, forecast = game.players[seat], policy.sides[seat], valuation.forecasts[seat]
    best, mean, all_doubt, discards = -1e9, 0.0, 0.0, 0
    for other in range(game.player_count):
        theirs = valuation.forecasts[other]
        best = best if other == seat else greater(best, theirs.points)
        mean, all_doubt, discards = (
            mean + theirs.points,
            all_doubt + theirs.doubt,
            discards + game.players[other].discards,
        )
    playable, most_playable, _ = _others(game, policy, seat)
    cards = min(side.playable if game.last_round else player.hand_size, 24)
    prospects = Prospects(
        always=1.0,
        rounds_left=policy.rounds_left,
        next_is_last=policy.next_is_last,
        deck=min(game.deck_size - game.drawn, 8 * game.player_count) / game.player_count,
        seats=game.player_count - 4,
        hunters_take_red=game.rules.carnivores_take_red,
        playing=side.playable > 0,
        distance=side.distance,
        place=side.place * policy.per_opponent,
        next_place=((seat - game.first + game.player_count - 1) % game.player_count) * policy.per_opponent,
        points=within(forecast.points, 60.0),
        loss=lesser(forecast.loss, 25.0),
        doubt=lesser(forecast.doubt, 40.0),
        all_doubt=lesser(all_doubt, 80.0),
        lead=within(forecast.points - best, 20.0),
        close_lead=within(forecast.points - best, 2.5),
        survivors=lesser(forecast.survivors, 10.0),
        extinction=forecast.extinction,
        best_animal=lesser(forecast.best_animal, 30.0),
        fat=lesser(forecast.fat, 6.0),
        need=lesser(forecast.need, 15.0),
        hand=cards,
        tempo=clamp(side.playable - most_playable, 5),
        opposing_cards=playable * policy.per_opponent,
        quarry=lesser(forecast.quarry, 24.0),
        discards=within(player.discards - discards / game.player_count, 10.0),
    )
    signals = weigh(network, PROSPECTS, prospects)
    if cards > 0:
        signals += _embed_hand(game, network, HELD_CARD, seat)
    for number in animals_of(player):
        for trait in bits_in(game.animals[number].traits):
            signals += weigh(network, SURVIVING_TRAIT + trait, (0.25 * valuation.survivals[number],))
    lead = within(forecast.points - mean / game.player_count, 30.0)
    assets = Assets(always=1.0, lead=lead, survivors=lesser(forecast.survivors, 10.0), hand=cards)
    return worth_of(weigh(network, ASSETS, assets), signals)
