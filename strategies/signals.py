"""What a tuned bot notices of the situation. These shift its weights; each is scaled to about 0 to 1."""

from typing import NamedTuple


class Stage(NamedTuple):
    """Seen in both phases."""

    always: float
    last_round: float
    next_is_last: float
    rounds_left: float
    duel: float
    crowd: float
    hunters_take_red: float
    hand: float
    animals: float
    lead: float
    points_lead: float
    wanted: float
    fed_chance: float
    spare_chance: float
    opposing_hunters: float
    my_hunters: float
    opposing_animals: float
    opposing_hunger: float


class Development(NamedTuple):
    first_round: float
    no_animals: float
    one_animal: float
    first_token_chance: float
    second_spare_chance: float
    tight_chance: float
    feeding_place: float
    next_feeding_place: float
    opponents_playing: float
    opposing_cards: float
    tempo: float
    final_hand: float
    final_opposing_cards: float
    hand_lead: float
    best_animal: float
    refill: float
    open_prey: float
    keyed_prey: float
    prey_for_my_card: float
    points_in_danger: float
    soft_points: float


class Feast(NamedTuple):
    bank: float
    empty_bank: float
    last_token: float
    surplus: float
    main_action_done: float
    passes: float
    my_unfed_points: float
    opposing_unfed_points: float
    opposing_pirates: float
    bank_ends_feeding: float


class Body(NamedTuple):
    """One animal."""

    always: float
    opponents: float
    leaders: float
    owner_lead: float
    points: float
    share_of_owner: float
    lack: float
    fat: float
    empty_stores: float
    fed_chance: float
    threats: float
    danger: float
    softness: float
    hunts: float
    has_prey: float
    best_prey: float
    hidden: float
    narrow: float
    guarded: float
    safe_when_fed: float
    poisonous: float
    sheds: float
    mimics: float
    steals: float
    grazes: float
    scavenges: float
    may_sleep: float
    passes_red: float
    passes_blue: float
    symbiont: float


class Partner(NamedTuple):
    """The second animal of a move: the other end of a link, the prey, the victim."""

    always: float
    opponents: float
    leaders: float
    owner_lead: float
    points: float
    lack: float
    room: float
    fed_chance: float
    softness: float
    hunts: float
    poisonous: float
    linked: float


class Prospects(NamedTuple):
    """One player, for the critic that tuning trains beside the bot."""

    always: float
    last_round: float
    next_is_last: float
    rounds_left: float
    developing: float
    playing: float
    to_move: float
    place: float
    next_place: float
    crowd: float
    hunters_take_red: float
    points: float
    expected_points: float
    final_points: float
    points_in_danger: float
    soft_points: float
    best_animal: float
    expected_animals: float
    future_cards: float
    no_animals: float
    hand: float
    final_hand: float
    fat: float
    wanted: float
    fed_chance: float
    spare_chance: float
    hunters: float
    best_prey: float
