"""The network's inputs. Each is a row of `WIDTH` numbers, on a page for each part of the game.

A move is worth dot(effects, relu(signals)). *Signals* describe the table and the move's animals, and *effects* what the
move does. Most inputs are buckets, of which a fact picks one. The others are multiplied by a number.
"""

from enum import Enum, auto
from typing import NamedTuple

from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.limits import MAX_PLAYERS, MAX_TRAITS
from evobalance.sim.vocabulary import FORMS

# Pages: cards and food, each before the last round and in it; and the same four for the chances to win.
FOR_FOOD, IN_LAST_ROUND, FOR_CHANCES, PAGES = 1, 2, 4, 8
_CARDS, _FOOD, _MOVES, _CHANCES = (0, 2), (1, 3), (0, 1, 2, 3), (4, 5, 6, 7)
_ALL, _ALL_CARDS, _ALL_FOOD = (*_MOVES, *_CHANCES), (0, 2, 4, 6), (1, 3, 5, 7)

MINE, THEIRS, LEADERS = range(3)  # whose
GAPS, TIERS, SLACKS, DIETS, PERILS, THREATS = 25, 7, 12, 18, 5, 3
PLAN_KINDS, WAYS, DISTANCES = 6, 5, 5
_WHOSE, _MOST_EFFECTS = 3, len(EFFECTS) + 1


class Source(Enum):
    """Of a group's rows."""

    OWN = auto()  # each is learnt by itself
    TRAIT = auto()  # there is one for each trait, summed from those of its parts
    RULES = auto()  # there is one, summed from those of the table's size and house rules


class Group(NamedTuple):
    name: str
    block: str  # the groups of a block are learnt together
    first: int
    size: int
    pages: tuple[int, ...]
    source: Source


GROUPS: list[Group] = []


def _rows(block: str, name: str, size: int, pages: tuple[int, ...] = _ALL, source: Source = Source.OWN) -> int:
    first = GROUPS[-1].first + GROUPS[-1].size if GROUPS else 0
    GROUPS.append(Group(name, block, first, size, pages, source))
    return first


def _by_trait(name: str, pages: tuple[int, ...]) -> int:
    return _rows(name, name, MAX_TRAITS, pages, Source.TRAIT)


# Signals: the table.
RULES = _rows("rules", "rules", 1, _ALL, Source.RULES)
DEALS = _rows("table", "quarters_of_deals_left", 20)
ROUND = _rows("table", "round", 4)
HAND = _rows("table", "my_hand", 12)
ANIMALS = _rows("table", "my_animals", 9)
OPPOSING_ANIMALS = _rows("table", "animals_of_three_opponents", 16)
PLACE = _rows("table", "my_place_in_turn", MAX_PLAYERS)
WANTED = _rows("table", "tokens_that_i_want", 9)
OPPOSING_WANTED = _rows("table", "tokens_that_three_opponents_want", 16)
SLACK = _rows("table", "bank_left_once_i_am_fed", SLACKS)
SPARE_SLACK = _rows("table", "bank_left_after_one_more", SLACKS)
SCORE_GAP = _rows("table", "score_ahead_of_leader", GAPS)
GAP = _rows("table", "prospect_ahead_of_leader", GAPS)
SECOND_GAP = _rows("table", "prospect_ahead_of_second", GAPS)
LOSSES = _rows("table", "losses_mine_and_leaders", 2)
HUNTERS = _rows("table", "hunters_theirs_by_mine", 12)
LEADER = _rows("table", "seats_to_leader", MAX_PLAYERS)
LEADERS_CARDS = _rows("phase", "leaders_cards", 9, _ALL_CARDS)
PLAYING = _rows("phase", "opponents_playing", MAX_PLAYERS, _ALL_CARDS)
OPPOSING_CARDS = _rows("phase", "their_cards", 24, _ALL_CARDS)
TEMPO = _rows("phase", "cards_ahead_of_most", 11, _ALL_CARDS)
OPEN_PREY = _rows("phase", "best_prey_for_bare_hunter", TIERS, _ALL_CARDS)
KEYED_PREY = _rows("phase", "best_prey_with_my_keys", TIERS, _ALL_CARDS)
NARROW_PREY = _rows("phase", "best_prey_with_narrow_diet", TIERS, _ALL_CARDS)
IN_DANGER = _rows("phase", "my_best_within_reach", TIERS)
MY_BEST = _rows("phase", "my_best", TIERS)
BANK = _rows("phase", "bank", 16, _ALL_FOOD)
TURN = _rows("phase", "main_action_by_acted_by_passes", 16, _ALL_FOOD)
UNFED = _rows("phase", "unfed_points", 3, _ALL_FOOD)
HELD = _by_trait("held", _ALL_CARDS)
MY_TRAIT = _by_trait("on_my_side", _CARDS)
HUNTERS_TRAIT = _by_trait("on_their_hunters", _ALL_CARDS)


def _animal_rows(role: str, pages: tuple[int, ...]) -> tuple[int, ...]:
    sizes = {"stake": 16, "lack": 7, "fat_by_room": 16, "state": 16, "cards_by_spent": 16, "peril_by_mine": 2 * PERILS}
    sizes |= {"best_prey_by_hunter": 2 * TIERS, "partners": 12, "owner": 13, "owner_ahead": GAPS, "owner_place": 16}
    sizes |= {"payoffs": 3, "diet": DIETS, "fate": 3}
    rows = [_rows(role, f"{role}_{name}", size, pages) for name, size in sizes.items()]
    return (*rows, _by_trait(f"{role}_traits", pages))


# Signals: the animal that acts. Those of the one that it acts on follow, TARGET rows on.
(
    STAKE,
    LACK,
    FAT,
    STATE,
    CARD_COUNT,
    PERIL,
    PREY,
    PARTNERS,
    OWNER,
    OWNER_GAP,
    OWNER_PLACE,
    PAYOFFS,
    DIET,
    FATE,
    TRAIT,
) = _animal_rows("actor", _ALL)
ACTOR, TARGET = 0, _animal_rows("target", _MOVES)[0] - STAKE

# Signals: a player whose chance is judged.
SEAT = _rows("seat", "seat_distance_by_passed", 2 * MAX_PLAYERS, _CHANCES)
SEAT_GAP = _rows("seat", "seat_ahead_of_best_other", GAPS, _CHANCES)
SEAT_HAND = _rows("seat", "seat_hand", 12, _CHANCES)
SEAT_ANIMALS = _rows("seat", "seat_animals", 9, _CHANCES)
SEAT_WANTED = _rows("seat", "seat_wanted", 9, _CHANCES)
SEAT_HELD = _by_trait("seat_held", _CHANCES)

# Effects.
FIRST_EFFECT = ACTION = _rows("move", "action", len(FORMS), _MOVES)
KEPT = _rows("move", "card_traits_by_spare", 6, _MOVES)
GAIN = _rows("move", "points_and_need", 2 * _WHOSE)
PREY_AFTER = _rows("move", "best_prey_after", 4 * TIERS, _CARDS)
QUARRY_AFTER = _rows("move", "leaders_best_prey_after", 4 * TIERS, _CARDS)
NEWCOMER = _rows("move", "hunters_after_newcomer", THREATS, _CARDS)
NEW_FATE = _rows("move", "fate_of_newcomer", 2, _CARDS)
FOOD_AFTER = _rows("move", "change_in_feeding", _WHOSE, _CARDS)
RISK_AFTER = _rows("move", "change_in_risk", _WHOSE, _CARDS)
FOOD = _rows("move", "food", 5 * _WHOSE, _MOVES)
DEATH = _rows("move", "death", 3 * _WHOSE, _MOVES)
RESCUE = _rows("move", "rescue", 2 * _WHOSE, _FOOD)
ACTION_STAKES = _rows("move", "action_stakes", 3 * len(FORMS), _FOOD)
STEP = _rows("text", "step", 2 * _WHOSE * _MOST_EFFECTS, _MOVES)
TRIGGER = _rows("text", "trigger", len(TRIGGERS) + 1, _MOVES)
LIMIT = _rows("text", "limit_by_cost", 8, _MOVES)
PENDING = _rows("plan", "pending", 2 * PLAN_KINDS)
DISTANCE = _rows("plan", "distance_to_goal", 4 * WAYS * DISTANCES)
KEPT_ALONE = _by_trait("kept_alone", _MOVES)
KEPT_BESIDE = _by_trait("kept_beside", _MOVES)
PLAYED = _by_trait("played", _CARDS)
PLAYED_AGAINST = _by_trait("played_against", _CARDS)
DROPPED = _by_trait("dropped", _MOVES)
USED = _by_trait("used", _MOVES)
ANIMAL_VALUE = _rows("value", "animal_value", 8, _CHANCES)
SEAT_VALUE = _rows("value", "seat_value", 4, _CHANCES)

PAGE_ROWS = GROUPS[-1].first + GROUPS[-1].size
