"""Reads the signals of the whole table, once surveyed, and embeds them: weighs them into the hidden units.

Numba allows no `and`, `or` or `if` among more than fifteen keyword arguments.
"""

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.sim.animals import animals_of
from evobalance.sim.hands import cards_due, kinds_in_hand
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, row_of, zeros
from evobalance.sim.state import Game, Player
from evobalance.sim.vocabulary import (
    KILLS,
    STEALS,
)
from evobalance.strategies.choosing import is_about_cards
from evobalance.strategies.heuristic.features.animal_embedding import embed_traits
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.outlook import best_prey_for, outlook_of
from evobalance.strategies.heuristic.features.signals import Development, Feast, Stage, Standings
from evobalance.strategies.heuristic.features.survey import clamp, greater, lead_of, lesser, within
from evobalance.strategies.heuristic.policy.layout import (
    DEVELOPMENT_STAGE,
    DEVELOPMENT_STANDINGS,
    DEVELOPMENT_TABLE,
    FEEDING_STAGE,
    FEEDING_STANDINGS,
    FEEDING_TABLE,
    HELD_CARD,
    HUNTERS_TRAIT,
    MY_TRAIT,
)
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import weigh


@inlined
def embed_table(game: Game, policy: PolicyState) -> Lanes:
    is_development = is_about_cards(game)
    table = _embed_hand(game, policy) if is_development else zeros()
    if not policy.reads_signals:
        return row_of(policy.rows, DEVELOPMENT_STAGE)  # the constant unit alone
    table += weigh(policy, DEVELOPMENT_STAGE if is_development else FEEDING_STAGE, _stage(game, policy))
    if is_development:
        table += weigh(policy, DEVELOPMENT_TABLE, _development(game, policy))
    else:
        table += weigh(policy, FEEDING_TABLE, _feast(game, policy))
    return table + _embed_standings(game, policy)


@kernel
def _embed_standings(game: Game, policy: PolicyState) -> Lanes:
    player, mine, front_runner = game.players[policy.me], policy.sides[policy.me], policy.sides[policy.front_runner]
    second, idle_hunters, quarry, my_traits, hunters_traits = -1e9, 0, 0.0, 0, 0
    for seat in range(game.player_count):
        side = policy.sides[seat]
        second = second if (seat == policy.me) | (seat == policy.front_runner) else greater(second, side.prospect)
        idle_hunters += side.idle_hunters
    for number in animals_of(player):
        my_traits |= game.animals[number].traits
        quarry = greater(quarry, policy.outlooks[number].quarry)
    for number in head(policy.hunters, policy.hunter_count):
        hunters_traits |= game.animals[number].traits * (game.animals[number].owner != policy.me)
    standings = Standings(
        chance=mine.chance,
        close_lead=within(mine.prospect - front_runner.prospect, 3.0),
        lead=within(mine.prospect - front_runner.prospect, 15.0),
        second_lead=within(mine.prospect - second, 8.0),
        hunger_loss=lesser(mine.hunger_loss, 15.0),
        attack_loss=lesser(mine.attack_loss, 15.0),
        rival_share=front_runner.share,
        rival_playable=min(front_runner.playable, 8),
        rival_loss=lesser(front_runner.hunger_loss + front_runner.attack_loss, 20.0),
        rival_distance=front_runner.distance,
        second_token=food_chance(game, policy, policy.me, 2),
        third_token=food_chance(game, policy, policy.me, 3),
        my_quarry=quarry,
        my_idle_hunters=min(mine.idle_hunters, 12),
        opposing_idle_hunters=min(idle_hunters - mine.idle_hunters, 12),
        seats=game.player_count - 4,
        food_each=lesser(policy.food_each, 5.0) - 2.25,
        animal_points=min(game.rules.animal_points, 6) - 2,
        round_points=min(game.rules.round_points, 4),
        full_hand=player.hand_size + player.animal_count >= game.rules.hand_limit,
        last_play=player.plays_left == 1,
    )
    if not is_about_cards(game):
        return weigh(policy, FEEDING_STANDINGS, standings)
    signals = weigh(policy, DEVELOPMENT_STANDINGS, standings) + embed_traits(policy, MY_TRAIT, my_traits)
    return signals + embed_traits(policy, HUNTERS_TRAIT, hunters_traits)


@inlined
def _embed_hand(game: Game, policy: PolicyState) -> Lanes:
    """Fills `held_traits`, `held_counts_as` and `holds_hunter` on the way."""
    player, signals = game.players[policy.me], zeros()
    traits = counts_as = powers = 0
    for card in kinds_in_hand(player):
        printed = game.rules.cards[card]
        traits, counts_as, powers = traits | printed.printed, counts_as | printed.counts_as, powers | printed.powers
        signals += weigh(policy, HELD_CARD + face_of(game, player, card), (min(player.hand[card], 2),))
    if traits & player.barred:
        traits, counts_as, powers = traits & ~player.barred, 0, 0
        for trait in bits_in(traits):
            counts_as, powers = counts_as | game.rules.traits[trait].counts_as, powers | game.rules.traits[trait].powers
    policy.held_traits, policy.held_counts_as = traits, counts_as
    policy.holds_hunter = policy.plans_hunts & (powers & KILLS != 0)
    return signals


@inlined
def face_of(game: Game, player: Player, card: int) -> int:
    """A barred player judges a card as if the trait were not printed on it. With no bar, this is the card's number."""
    printed, barred_slots = game.rules.cards[card], 0
    if printed.printed & player.barred:
        for slot in range(printed.trait_count):
            barred_slots |= (player.barred >> printed.traits[slot] & 1) << slot
    return card + MAX_CARD_KINDS * barred_slots


@inlined
def _stage(game: Game, policy: PolicyState) -> Stage:
    player, mine, opponents = game.players[policy.me], policy.sides[policy.me], game.player_count - 1
    return Stage(
        always=1.0,
        last_round=game.last_round,
        next_is_last=policy.next_is_last,
        rounds_left=policy.rounds_left,
        duel=game.player_count == 2,
        crowd=game.player_count > 3,
        hunters_take_red=game.rules.carnivores_take_red,
        hand=min(player.hand_size, 24),
        animals=min(player.animal_count, 8),
        lead=-lead_of(policy, policy.leader),
        points_lead=clamp(player.score - game.players[policy.leader].score, 19),
        wanted=min(mine.wanted, 8),
        fed_chance=food_chance(game, policy, policy.me, mine.wanted),
        spare_chance=food_chance(game, policy, policy.me, mine.wanted + 1),
        opposing_hunters=min(policy.opponents.hunters, 4),
        my_hunters=min(policy.hunter_count - policy.opponents.hunters, 3),
        opposing_animals=min(game.living_count - player.animal_count, 9 * opponents) * policy.per_opponent,
        opposing_hunger=min(policy.opponents.wanted, 9 * opponents) * policy.per_opponent,
    )


@inlined
def _development(game: Game, policy: PolicyState) -> Development:
    player, mine, opponents = game.players[policy.me], policy.sides[policy.me], policy.opponents
    best_animal, in_danger, soft = 0, 0.0, 0.0
    for number in animals_of(player):
        animal = game.animals[number]
        outlook = outlook_of(game, policy, animal)
        best_animal = max(best_animal, animal.points)
        in_danger = greater(in_danger, animal.points * outlook.danger)
        soft = greater(soft, animal.points * outlook.softness)
    open_prey, keyed_prey = best_prey_for(game, policy, (0, 0), (policy.held_counts_as | mine.counts_as, 0))
    opposing_cards = min(opponents.playable, 20 * (game.player_count - 1))
    return Development(
        first_round=game.round == 1,
        no_animals=player.animal_count == 0,
        one_animal=player.animal_count == 1,
        first_token_chance=food_chance(game, policy, policy.me, 2),
        feeding_place=mine.place * policy.per_opponent,
        next_feeding_place=(mine.place - 1 + game.player_count * (mine.place == 0)) * policy.per_opponent,
        opponents_playing=opponents.playing * policy.per_opponent,
        opposing_cards=opposing_cards * policy.per_opponent,
        tempo=clamp(player.hand_size - opponents.most_playable, 4),
        final_hand=game.last_round * min(player.hand_size, 6),
        final_opposing_cards=game.last_round * opposing_cards * policy.per_opponent,
        hand_lead=clamp(player.hand_size - game.players[policy.leader].hand_size, 10),
        best_animal=min(best_animal, 24),
        refill=(player.animal_count == 0) & (cards_due(game, 0, player.hand_size) > game.rules.extra_draw),
        open_prey=open_prey,
        keyed_prey=keyed_prey,
        prey_for_my_card=policy.holds_hunter * (open_prey + keyed_prey),
        points_in_danger=lesser(in_danger, 16.0),
        soft_points=lesser(soft, 16.0),
    )


@inlined
def _feast(game: Game, policy: PolicyState) -> Feast:
    mine, opponents = policy.sides[policy.me], game.player_count - 1
    return Feast(
        bank=min(game.bank, 7 * opponents) * policy.per_opponent,
        empty_bank=game.bank == 0,
        last_token=(game.bank > 0) & (game.bank <= game.player_count),
        surplus=clamp(game.bank - mine.wanted - policy.opponents.wanted, 6),
        main_action_done=game.main_action_done,
        passes=game.passes * (not game.acted) * policy.per_opponent,
        my_unfed_points=min(mine.unfed_points, 30),
        opposing_unfed_points=min(policy.opponents.unfed_points, 30 * opponents) * policy.per_opponent,
        opposing_pirates=policy.opponents.powers & STEALS != 0,
        bank_ends_feeding=game.rules.empty_bank_ends_feeding,
    )
