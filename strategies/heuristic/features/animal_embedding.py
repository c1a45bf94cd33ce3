"""Reads the signals of one animal, and weighs them into the hidden units."""

from evobalance.sim.animals import room_in
from evobalance.sim.feeding import may_sleep
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, row_of, set_row, zeros
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    DEVELOPMENT,
    KILLS,
    POISONS,
)
from evobalance.strategies.heuristic.features.outlook import outlook_of
from evobalance.strategies.heuristic.features.signals import Body, Fate, Partner
from evobalance.strategies.heuristic.features.survey import lack_of, lead_of, lesser
from evobalance.strategies.heuristic.layout import BYTE_ROWS, POWER_BYTES
from evobalance.strategies.heuristic.policy.layout import (
    DEVELOPMENT_BODY,
    DEVELOPMENT_BYTES,
    DEVELOPMENT_FATE,
    DEVELOPMENT_PARTNER,
    DEVELOPMENT_TRAIT,
    FEEDING_BODY,
    FEEDING_BYTES,
    FEEDING_FATE,
    FEEDING_PARTNER,
    FEEDING_TRAIT,
    PARTNER_FATE,
    PARTNER_TRAIT,
)
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import Network, weigh, weigh_one


@inlined
def embed_traits(network: Network, row: int, traits: int) -> Lanes:
    signals = zeros()
    for trait in bits_in(traits):
        signals += weigh_one(network, row + trait)
    return signals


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
    if not policy.reads_signals:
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
    if policy.reads_signals and outlook.partnered_in != policy.weighing:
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
    if game.phase != DEVELOPMENT:
        signals += _embed_fate(policy, PARTNER_FATE, PARTNER_TRAIT, animal)
    set_row(policy.partners, animal.id, signals)
