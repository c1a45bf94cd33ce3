"""Reads the signals of `signals.py` off a surveyed table, and embeds them: weighs them into the hidden units.

Numba allows no `and`, `or` or `if` among more than fifteen keyword arguments.
"""

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.sim.animals import animals_of, room_in
from evobalance.sim.feeding import may_sleep
from evobalance.sim.hands import cards_due, kinds_in_hand
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, row_of, set_row, zeros
from evobalance.sim.state import Animal, Game, Player
from evobalance.sim.vocabulary import (
    DEVELOPMENT,
    DISCARDING,
    KILLS,
    POISONS,
    STEALS,
)
from evobalance.strategies.features.bank import food_chance
from evobalance.strategies.features.outlook import best_prey_for, outlook_of
from evobalance.strategies.features.signals import Body, Development, Fate, Feast, Partner, Stage, Standings
from evobalance.strategies.features.survey import clamp, greater, lack_of, lead_of, lesser, within
from evobalance.strategies.network.layout import BYTE_ROWS, POWER_BYTES
from evobalance.strategies.network.weighing import Network, weigh, weigh_one
from evobalance.strategies.policy.layout import (
    DEVELOPMENT_BODY,
    DEVELOPMENT_BYTES,
    DEVELOPMENT_FATE,
    DEVELOPMENT_PARTNER,
    DEVELOPMENT_STAGE,
    DEVELOPMENT_STANDINGS,
    DEVELOPMENT_TABLE,
    DEVELOPMENT_TRAIT,
    FEEDING_BODY,
    FEEDING_BYTES,
    FEEDING_FATE,
    FEEDING_PARTNER,
    FEEDING_STAGE,
    FEEDING_STANDINGS,
    FEEDING_TABLE,
    FEEDING_TRAIT,
    HELD_CARD,
    HUNTERS_TRAIT,
    MY_TRAIT,
    PARTNER_FATE,
    PARTNER_TRAIT,
)
from evobalance.strategies.policy.state import PolicyState


@inlined
def is_about_cards(game: Game) -> bool:
    """A discard is judged as in development, whenever it is asked for."""
    return (game.phase == DEVELOPMENT) | (game.phase == DISCARDING)


@inlined
def embed_table(game: Game, policy: PolicyState) -> Lanes:
    is_development = is_about_cards(game)
    table = _embed_hand(game, policy) if is_development else zeros()
    if not policy.has_judgement:
        return row_of(policy.rows, DEVELOPMENT_STAGE)  # the constant unit alone
    table += weigh(policy, DEVELOPMENT_STAGE if is_development else FEEDING_STAGE, _stage(game, policy))
    if is_development:
        table += weigh(policy, DEVELOPMENT_TABLE, _development(game, policy))
    else:
        table += weigh(policy, FEEDING_TABLE, _feast(game, policy))
    return table + _embed_standings(game, policy) if policy.is_far_sighted else table


@kernel
def _embed_standings(game: Game, policy: PolicyState) -> Lanes:
    player, mine, rival = game.players[policy.me], policy.sides[policy.me], policy.sides[policy.rival]
    second, idle_hunters, quarry, my_traits, hunters_traits = -1e9, 0, 0.0, 0, 0
    for seat in range(game.player_count):
        side = policy.sides[seat]
        second = second if (seat == policy.me) | (seat == policy.rival) else greater(second, side.prospect)
        idle_hunters += side.idle_hunters
    for number in animals_of(player):
        my_traits |= game.animals[number].traits
        quarry = greater(quarry, policy.outlooks[number].quarry)
    for number in head(policy.hunters, policy.hunter_count):
        hunters_traits |= game.animals[number].traits * (game.animals[number].owner != policy.me)
    standings = Standings(
        chance=mine.chance,
        close_lead=within(mine.prospect - rival.prospect, 3.0),
        lead=within(mine.prospect - rival.prospect, 15.0),
        second_lead=within(mine.prospect - second, 8.0),
        hunger_loss=lesser(mine.hunger_loss, 15.0),
        attack_loss=lesser(mine.attack_loss, 15.0),
        rival_share=rival.share,
        rival_playable=min(rival.playable, 8),
        rival_loss=lesser(rival.hunger_loss + rival.attack_loss, 20.0),
        rival_distance=rival.distance,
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
def embed_traits(network: Network, row: int, traits: int) -> Lanes:
    signals = zeros()
    for trait in bits_in(traits):
        signals += weigh_one(network, row + trait)
    return signals


@inlined
def _embed_hand(game: Game, policy: PolicyState) -> Lanes:
    """Fills `held_traits`, `held_keys` and `holds_hunter` on the way."""
    player, signals = game.players[policy.me], zeros()
    traits = keys = powers = 0
    for card in kinds_in_hand(player):
        printed = game.rules.cards[card]
        traits, keys, powers = traits | printed.printed, keys | printed.counts_as, powers | printed.powers
        signals += weigh(policy, HELD_CARD + face_of(game, player, card), (min(player.hand[card], 2),))
    if traits & player.barred:
        traits, keys, powers = traits & ~player.barred, 0, 0
        for trait in bits_in(traits):
            keys, powers = keys | game.rules.traits[trait].counts_as, powers | game.rules.traits[trait].powers
    policy.held_traits, policy.held_keys, policy.holds_hunter = traits, keys, policy.plans_hunts & (powers & KILLS != 0)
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
    player, mine, rivals = game.players[policy.me], policy.sides[policy.me], game.player_count - 1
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
        opposing_hunters=min(policy.rivals.hunters, 4),
        my_hunters=min(policy.hunter_count - policy.rivals.hunters, 3),
        opposing_animals=min(game.living_count - player.animal_count, 9 * rivals) * policy.per_rival,
        opposing_hunger=min(policy.rivals.wanted, 9 * rivals) * policy.per_rival,
    )


@inlined
def _development(game: Game, policy: PolicyState) -> Development:
    player, mine, rivals = game.players[policy.me], policy.sides[policy.me], policy.rivals
    best_animal, in_danger, soft = 0, 0.0, 0.0
    for number in animals_of(player):
        animal = game.animals[number]
        outlook = outlook_of(game, policy, animal)
        best_animal = max(best_animal, animal.points)
        in_danger = greater(in_danger, animal.points * outlook.danger)
        soft = greater(soft, animal.points * outlook.softness)
    open_prey, keyed_prey = best_prey_for(game, policy, (0, 0), (policy.held_keys | mine.keys, 0))
    opposing_cards = min(rivals.playable, 20 * (game.player_count - 1))
    return Development(
        first_round=game.round == 1,
        no_animals=player.animal_count == 0,
        one_animal=player.animal_count == 1,
        first_token_chance=food_chance(game, policy, policy.me, 2),
        feeding_place=mine.place * policy.per_rival,
        next_feeding_place=(mine.place - 1 + game.player_count * (mine.place == 0)) * policy.per_rival,
        opponents_playing=rivals.playing * policy.per_rival,
        opposing_cards=opposing_cards * policy.per_rival,
        tempo=clamp(player.hand_size - rivals.most_playable, 4),
        final_hand=game.last_round * min(player.hand_size, 6),
        final_opposing_cards=game.last_round * opposing_cards * policy.per_rival,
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
    mine, rivals = policy.sides[policy.me], game.player_count - 1
    return Feast(
        bank=min(game.bank, 7 * rivals) * policy.per_rival,
        empty_bank=game.bank == 0,
        last_token=(game.bank > 0) & (game.bank <= game.player_count),
        surplus=clamp(game.bank - mine.wanted - policy.rivals.wanted, 6),
        main_action_done=game.main_action_done,
        passes=game.passes * (not game.acted) * policy.per_rival,
        my_unfed_points=min(mine.unfed_points, 30),
        opposing_unfed_points=min(policy.rivals.unfed_points, 30 * rivals) * policy.per_rival,
        opposing_pirates=policy.rivals.powers & STEALS != 0,
        bank_ends_feeding=game.rules.empty_bank_ends_feeding,
    )


@inlined
def embed_animal(game: Game, policy: PolicyState, animal: Animal) -> Lanes:
    """`embed_body`, once for all the moves of a decision."""
    outlook = outlook_of(game, policy, animal)
    if outlook.weighed_in != policy.weighing:
        outlook.weighed_in = policy.weighing
        set_row(policy.bodies, animal.id, embed_body(game, policy, animal))
    return row_of(policy.bodies, animal.id)


@inlined
def embed_body(game: Game, policy: PolicyState, animal: Animal) -> Lanes:
    """Of an animal that has been looked at."""
    if not policy.has_judgement:
        return zeros()
    outlook, is_development = policy.outlooks[animal.id], game.phase == DEVELOPMENT
    body = Body(
        always=1.0,
        opponents=animal.owner != policy.me,
        leaders=animal.owner == policy.leader,
        owner_lead=lead_of(policy, animal.owner),
        points=min(animal.points, 24),
        share_of_owner=animal.points / max(game.players[animal.owner].score, 1),
        lack=min(lack_of(animal), 6),
        fat=min(animal.fat, 4),
        empty_stores=min(animal.stores - animal.fat, 4),
        fed_chance=outlook.fed_chance,
        threats=min(outlook.threats, 3),
        danger=outlook.danger,
        softness=outlook.softness,
        has_prey=min(outlook.prey, 4),
        best_prey=min(outlook.best_prey, 16),
        hidden=animal.protected_unless != 0,
        narrow=animal.hunts_only != 0,
        guarded=animal.symbionts > 0,
        may_sleep=may_sleep(game, animal),
    )
    signals = weigh(policy, DEVELOPMENT_BODY if is_development else FEEDING_BODY, body)
    signals += _embed_powers(policy, DEVELOPMENT_BYTES if is_development else FEEDING_BYTES, animal)
    if not policy.is_far_sighted:
        return signals
    fate, traits = (DEVELOPMENT_FATE, DEVELOPMENT_TRAIT) if is_development else (FEEDING_FATE, FEEDING_TRAIT)
    return signals + _embed_fate(policy, fate, traits, animal)


@inlined
def _embed_fate(policy: PolicyState, row: int, traits_row: int, animal: Animal) -> Lanes:
    outlook, side = policy.outlooks[animal.id], policy.sides[animal.owner]
    fate = Fate(
        meal_chance=outlook.meal_chance,
        risk=outlook.risk,
        menace=lesser(outlook.menace, 12.0),
        quarry=outlook.quarry,
        wanted=min(outlook.wanted, 6),
        cards=min(animal.cards, 10),
        links=min(animal.links, 4),
        has_own_prey=outlook.has_own_prey,
        owner_share=side.share,
        owner_playable=min(side.playable, 8),
        owner_fed_chance=side.fed_chance,
        owner_distance=side.distance,
    )
    return weigh(policy, row, fate) + embed_traits(policy, traits_row, animal.traits)


@inlined
def _embed_powers(policy: PolicyState, row: int, animal: Animal) -> Lanes:
    powers = animal.powers & ~animal.spent
    signals = weigh_one(policy, row + (powers & 0xFF))
    for byte in range(1, POWER_BYTES):
        signals += weigh_one(policy, row + byte * BYTE_ROWS + (powers >> 8 * byte & 0xFF))
    return signals


@inlined
def embed_partner(game: Game, policy: PolicyState, animal: Animal) -> Lanes:
    outlook = policy.outlooks[animal.id]
    if policy.has_judgement and outlook.partnered_in != policy.weighing:
        outlook.partnered_in = policy.weighing
        _weigh_partner(game, policy, animal)
    return row_of(policy.partners, animal.id)


@kernel
def _weigh_partner(game: Game, policy: PolicyState, animal: Animal) -> None:
    outlook = outlook_of(game, policy, animal)
    partner = Partner(
        always=1.0,
        opponents=animal.owner != policy.me,
        leaders=animal.owner == policy.leader,
        owner_lead=lead_of(policy, animal.owner),
        points=min(animal.points, 24),
        lack=min(lack_of(animal), 6),
        room=min(room_in(animal), 6),
        fed_chance=outlook.fed_chance,
        softness=outlook.softness,
        hunts=animal.powers & KILLS != 0,
        poisonous=animal.powers & POISONS != 0,
        linked=min(animal.links, 3),
    )
    signals = weigh(policy, DEVELOPMENT_PARTNER if game.phase == DEVELOPMENT else FEEDING_PARTNER, partner)
    if policy.is_far_sighted and game.phase != DEVELOPMENT:
        signals += _embed_fate(policy, PARTNER_FATE, PARTNER_TRAIT, animal)
    set_row(policy.partners, animal.id, signals)
