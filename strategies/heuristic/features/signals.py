"""The signals: features of the situation, which a tuned bot's hidden layer takes in. These shift its weights.

Each is about 0 to 1, once it is multiplied by the scale beside it. `write_rows` does that to the rows, once for all.
"""

from typing import Annotated as Scaled
from typing import NamedTuple


class Stage(NamedTuple):
    """Seen in both phases."""

    always: float
    last_round: float
    next_is_last: float
    rounds_left: Scaled[float, 0.25]
    duel: float
    crowd: float
    hunters_take_red: float
    hand: Scaled[float, 0.125]
    animals: Scaled[float, 0.33]
    lead: Scaled[float, 0.01]
    points_lead: Scaled[float, 0.08]
    wanted: Scaled[float, 0.33]
    fed_chance: float
    spare_chance: float
    opposing_hunters: Scaled[float, 0.5]
    my_hunters: float
    opposing_animals: Scaled[float, 0.33]
    opposing_hunger: Scaled[float, 0.33]


class Development(NamedTuple):
    first_round: float
    no_animals: float
    one_animal: float
    first_token_chance: float
    feeding_place: float
    next_feeding_place: float
    opponents_playing: float
    opposing_cards: Scaled[float, 0.15]
    tempo: Scaled[float, 0.25]
    final_hand: Scaled[float, 0.25]
    final_opposing_cards: Scaled[float, 0.15]
    hand_lead: Scaled[float, 0.15]
    best_animal: Scaled[float, 0.125]
    refill: float
    open_prey: Scaled[float, 0.125]
    keyed_prey: Scaled[float, 0.125]
    prey_for_my_card: Scaled[float, 0.0625]
    points_in_danger: Scaled[float, 0.125]
    soft_points: Scaled[float, 0.125]


class Feast(NamedTuple):
    bank: Scaled[float, 0.3]
    empty_bank: float
    last_token: float
    surplus: Scaled[float, 0.25]
    main_action_done: float
    passes: float
    my_unfed_points: Scaled[float, 0.1]
    opposing_unfed_points: Scaled[float, 0.1]
    opposing_pirates: float
    bank_ends_feeding: float


class Standings(NamedTuple):
    """Who should win, and what stands in my way. `rival_` names the opponent who should end best."""

    chance: float
    close_lead: Scaled[float, 0.33]
    lead: Scaled[float, 0.1]
    second_lead: Scaled[float, 0.125]
    hunger_loss: Scaled[float, 0.2]
    attack_loss: Scaled[float, 0.2]
    rival_share: float
    rival_playable: Scaled[float, 0.25]
    rival_loss: Scaled[float, 0.125]
    rival_distance: float
    second_token: float
    third_token: float
    my_quarry: Scaled[float, 0.2]
    my_idle_hunters: Scaled[float, 0.2]
    opposing_idle_hunters: Scaled[float, 0.2]
    seats: Scaled[float, 0.5]
    food_each: float
    animal_points: Scaled[float, 0.5]
    round_points: Scaled[float, 0.5]
    full_hand: float
    last_play: float


class Fate(NamedTuple):
    """One animal, in the light of the standings."""

    meal_chance: float
    risk: float
    menace: Scaled[float, 0.2]
    quarry: Scaled[float, 0.2]
    wanted: Scaled[float, 0.5]
    cards: Scaled[float, 0.25]
    links: Scaled[float, 0.5]
    has_own_prey: float
    owner_share: float
    owner_playable: Scaled[float, 0.25]
    owner_fed_chance: float
    owner_distance: float


class Body(NamedTuple):
    """One animal."""

    always: float
    opponents: float
    leaders: float
    owner_lead: Scaled[float, 0.01]
    points: Scaled[float, 0.125]
    share_of_owner: float
    lack: Scaled[float, 0.5]
    fat: Scaled[float, 0.5]
    empty_stores: Scaled[float, 0.5]
    fed_chance: float
    threats: Scaled[float, 0.5]
    danger: float
    softness: float
    has_prey: Scaled[float, 0.33]
    best_prey: Scaled[float, 0.125]
    hidden: float
    narrow: float
    guarded: float
    may_sleep: float


class Powers(NamedTuple):
    """What the same animal can still do in this round: the bits of `Animal.powers`, in their order."""

    hunts: float
    stores: float
    forages: float
    grazes: float
    steals: float
    sleeps: float
    scavenges: float
    runs: float
    mimics: float
    sheds: float
    evades: float
    poisons: float
    safe_always: float
    safe_when_fed: float
    safe_when_unfed: float
    safe_when_outmatched: float
    safe_once_attacked: float
    safe_in_herd: float
    adds_food: float
    passes_red: float
    passes_blue: float
    protects: float


class Partner(NamedTuple):
    """The second animal of a move: the other end of a link, the prey, the victim."""

    always: float
    opponents: float
    leaders: float
    owner_lead: Scaled[float, 0.01]
    points: Scaled[float, 0.125]
    lack: Scaled[float, 0.5]
    room: Scaled[float, 0.33]
    fed_chance: float
    softness: float
    hunts: float
    poisonous: float
    linked: Scaled[float, 0.5]
