"""Reads the signals of `signals.py` off a surveyed table.

Numba allows no `and`, `or` or `if` among more than fifteen keyword arguments.
"""

from evobalance.sim.animals import animals_of, is_ready, room_in
from evobalance.sim.feeding import may_sleep
from evobalance.sim.hands import cards_due, kinds_in_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, dot, row_of, set_row, where_positive
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    DEVELOPMENT,
    GRAZES,
    KILLS,
    MIMICS,
    PASSES_BLUE,
    PASSES_RED,
    POISONS,
    PROTECTS,
    SAFE_ALWAYS,
    SAFE_WHEN_FED,
    SCAVENGES,
    SHEDS,
    STEALS,
)
from evobalance.strategies.layout import (
    DEVELOPMENT_BODY,
    DEVELOPMENT_PARTNER,
    DEVELOPMENT_STAGE,
    DEVELOPMENT_TABLE,
    FEEDING_BODY,
    FEEDING_PARTNER,
    FEEDING_STAGE,
    FEEDING_TABLE,
    HELD_CARD,
)
from evobalance.strategies.mind import Mind, weigh
from evobalance.strategies.signals import Body, Development, Feast, Partner, Stage
from evobalance.strategies.survey import best_prey_for, clamp, food_chance, lack_of, outlook_of


@inlined
def worth_of(effects: Lanes, signals: Lanes) -> float:
    """Weighed effects, each shifted by the hidden units that the weighed signals switch on."""
    return dot(effects, where_positive(signals, signals))


@kernel
def notice_table(game: Game, mind: Mind) -> Lanes:
    if not mind.has_judgement:
        return row_of(mind.rows, DEVELOPMENT_STAGE)  # the constant unit alone
    is_development = game.phase == DEVELOPMENT
    table = weigh(mind, DEVELOPMENT_STAGE if is_development else FEEDING_STAGE, _stage(game, mind))
    if not is_development:
        return table + weigh(mind, FEEDING_TABLE, _feast(game, mind))
    table += weigh(mind, DEVELOPMENT_TABLE, _development(game, mind))
    player = game.players[mind.me]
    for card in kinds_in_hand(player):
        table += weigh(mind, HELD_CARD + card, (min(player.hand[card], 2),))
    return table


@kernel
def _stage(game: Game, mind: Mind) -> Stage:
    player, mine = game.players[mind.me], mind.sides[mind.me]
    share = 1 / (game.player_count - 1)
    my_hunters = wanted = 0
    for number in head(mind.hunters, mind.hunter_count):
        my_hunters += game.animals[number].owner == mind.me
    for side in head(mind.sides, game.player_count):
        wanted += side.wanted
    return Stage(
        always=1.0,
        last_round=game.last_round,
        next_is_last=(not game.last_round) * clamp(2.5 - 2 * mind.rounds_left, 0.0, 1.0),
        rounds_left=mind.rounds_left * 0.25,
        duel=game.player_count == 2,
        crowd=game.player_count > 3,
        hunters_take_red=game.rules.carnivores_take_red,
        hand=min(player.hand_size, 24) * 0.125,
        animals=min(player.animal_count, 8) * 0.33,
        lead=-mind.sides[mind.leader].lead,
        points_lead=clamp((player.score - game.players[mind.leader].score) * 0.08, -1.5, 1.5),
        wanted=min(mine.wanted, 8) * 0.33,
        fed_chance=mine.fed_chance,
        spare_chance=food_chance(game, mind, mind.me, mine.wanted + 1),
        opposing_hunters=min(mind.hunter_count - my_hunters, 4) * 0.5,
        my_hunters=min(my_hunters, 3),
        opposing_animals=clamp((mind.animal_count - player.animal_count) * share * 0.33, 0.0, 3.0),
        opposing_hunger=clamp((wanted - mine.wanted) * share * 0.33, 0.0, 3.0),
    )


@kernel
def _development(game: Game, mind: Mind) -> Development:
    player, mine = game.players[mind.me], mind.sides[mind.me]
    share = 1 / (game.player_count - 1)
    playing = cards = longest = best_animal = 0
    for seat in range(game.player_count):
        playable = game.players[seat].hand_size * ((seat != mind.me) & (not game.players[seat].passed))
        playing += playable > 0
        cards += playable
        longest = max(longest, playable)
    keys, in_danger, soft = mind.held_keys, 0.0, 0.0
    for number in animals_of(player):
        animal = game.animals[number]
        outlook = outlook_of(game, mind, animal)
        best_animal = max(best_animal, animal.points)
        keys |= animal.counts_as
        in_danger = max(in_danger, animal.points * outlook.danger)
        soft = max(soft, animal.points * outlook.softness)
    open_prey, keyed_prey = best_prey_for(game, mind, 0, 0), best_prey_for(game, mind, keys, 0)
    opposing_cards = clamp(cards * share * 0.15, 0.0, 3.0)
    return Development(
        first_round=game.round == 1,
        no_animals=player.animal_count == 0,
        one_animal=player.animal_count == 1,
        first_token_chance=food_chance(game, mind, mind.me, 2),
        second_spare_chance=food_chance(game, mind, mind.me, mine.wanted + 2),
        tight_chance=food_chance(game, mind, mind.me, mine.wanted - 1),
        feeding_place=mine.place * share,
        next_feeding_place=(mine.place == 0) + max(mine.place - 1, 0) * share,
        opponents_playing=playing * share,
        opposing_cards=opposing_cards,
        tempo=clamp((player.hand_size - longest) * 0.25, -1.0, 1.0),
        final_hand=game.last_round * min(player.hand_size, 6) * 0.25,
        final_opposing_cards=game.last_round * opposing_cards,
        hand_lead=clamp((player.hand_size - game.players[mind.leader].hand_size) * 0.15, -1.5, 1.5),
        best_animal=min(best_animal, 24) * 0.125,
        refill=(player.animal_count == 0) & (cards_due(game, 0, player.hand_size) > game.rules.extra_draw),
        open_prey=open_prey * 0.125,
        keyed_prey=keyed_prey * 0.125,
        prey_for_my_card=mind.holds_hunter * (open_prey + keyed_prey) * 0.0625,
        points_in_danger=min(in_danger, 16.0) * 0.125,
        soft_points=min(soft, 16.0) * 0.125,
    )


@kernel
def _feast(game: Game, mind: Mind) -> Feast:
    share = 1 / (game.player_count - 1)
    wanted = unfed_points = pirates = 0
    for seat in range(game.player_count):
        wanted += mind.sides[seat].wanted
        unfed_points += mind.sides[seat].unfed_points * (seat != mind.me)
        pirates += (seat != mind.me) & (game.players[seat].powers & STEALS != 0)
    return Feast(
        bank=clamp(game.bank * share * 0.3, 0.0, 2.0),
        empty_bank=game.bank == 0,
        last_token=0 < game.bank <= game.player_count,
        surplus=clamp((game.bank - wanted) * 0.25, -1.5, 1.5),
        main_action_done=game.main_action_done,
        passes=game.passes * share * (not game.acted),
        my_unfed_points=min(mind.sides[mind.me].unfed_points, 30) * 0.1,
        opposing_unfed_points=clamp(unfed_points * share * 0.1, 0.0, 3.0),
        opposing_pirates=pirates > 0,
        bank_ends_feeding=game.rules.empty_bank_ends_feeding,
    )


@inlined
def notice_animal(game: Game, mind: Mind, animal: Animal) -> Lanes:
    outlook = mind.outlooks[animal.id]
    if mind.has_judgement and outlook.weighed_in != mind.weighing:
        outlook.weighed_in = mind.weighing
        _weigh_body(game, mind, animal)
    return row_of(mind.bodies, animal.id)


@kernel
def _weigh_body(game: Game, mind: Mind, animal: Animal) -> None:
    outlook = outlook_of(game, mind, animal)
    body = Body(
        always=1.0,
        opponents=animal.owner != mind.me,
        leaders=animal.owner == mind.leader,
        owner_lead=mind.sides[animal.owner].lead,
        points=min(animal.points, 24) * 0.125,
        share_of_owner=animal.points / max(game.players[animal.owner].score, 1),
        lack=min(lack_of(animal), 6) * 0.5,
        fat=min(animal.fat, 4) * 0.5,
        empty_stores=min(animal.stores - animal.fat, 4) * 0.5,
        fed_chance=outlook.fed_chance,
        threats=min(outlook.threats, 3) * 0.5,
        danger=outlook.danger,
        softness=outlook.softness,
        hunts=is_ready(animal, KILLS),
        has_prey=min(outlook.prey, 4) * 0.33,
        best_prey=min(outlook.best_prey, 16) * 0.125,
        hidden=animal.protected_unless != 0,
        narrow=animal.hunts_only != 0,
        guarded=(animal.symbionts > 0) | (animal.powers & SAFE_ALWAYS != 0),
        safe_when_fed=animal.powers & SAFE_WHEN_FED != 0,
        poisonous=animal.powers & POISONS != 0,
        sheds=animal.powers & SHEDS != 0,
        mimics=is_ready(animal, MIMICS),
        steals=is_ready(animal, STEALS),
        grazes=animal.powers & GRAZES != 0,
        scavenges=animal.powers & SCAVENGES != 0,
        may_sleep=may_sleep(game, animal),
        passes_red=animal.powers & PASSES_RED != 0,
        passes_blue=animal.powers & PASSES_BLUE != 0,
        symbiont=(animal.powers & PROTECTS != 0) & (animal.symbionts == 0),
    )
    set_row(mind.bodies, animal.id, weigh(mind, DEVELOPMENT_BODY if game.phase == DEVELOPMENT else FEEDING_BODY, body))


@inlined
def notice_partner(game: Game, mind: Mind, animal: Animal) -> Lanes:
    outlook = mind.outlooks[animal.id]
    if mind.has_judgement and outlook.partnered_in != mind.weighing:
        outlook.partnered_in = mind.weighing
        _weigh_partner(game, mind, animal)
    return row_of(mind.partners, animal.id)


@kernel
def _weigh_partner(game: Game, mind: Mind, animal: Animal) -> None:
    outlook = outlook_of(game, mind, animal)
    partner = Partner(
        always=1.0,
        opponents=animal.owner != mind.me,
        leaders=animal.owner == mind.leader,
        owner_lead=mind.sides[animal.owner].lead,
        points=min(animal.points, 24) * 0.125,
        lack=min(lack_of(animal), 6) * 0.5,
        room=min(room_in(animal), 6) * 0.33,
        fed_chance=outlook.fed_chance,
        softness=outlook.softness,
        hunts=animal.powers & KILLS != 0,
        poisonous=animal.powers & POISONS != 0,
        linked=min(animal.links, 3) * 0.5,
    )
    row = DEVELOPMENT_PARTNER if game.phase == DEVELOPMENT else FEEDING_PARTNER
    set_row(mind.partners, animal.id, weigh(mind, row, partner))
