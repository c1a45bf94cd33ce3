"""What a sentence of card text should bring, in the terms of `effects.Abilities`.

A part that is in no table here still counts, by its `benefit`.
"""

from collections import defaultdict

from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.parts import TRIGGERS
from evobalance.config.card_text.worth import (
    ACTIONS,
    ITSELF,
    ROUNDS,
    amount_used,
    chance_to_hold,
    subjects_of,
    times_a_round,
    worth_of_step,
)

# For each part, the field that it adds to if it happens to me, the one if to an opponent, and its sign there.
_FIELDS = {
    parts.GET_BLUE: ("more_food", "opposing_food", 1),
    parts.TAKE_RED: ("more_food", "opposing_food", 1),
    parts.STEAL_FOOD: ("more_food", "opposing_food", 1),
    parts.GAIN_FAT: ("more_food", "opposing_food", 0.5),
    parts.LOSE_FOOD: ("more_food", "opposing_food", -1),
    parts.LOSE_FAT: ("more_food", "opposing_food", -0.5),
    parts.NEED: ("more_food", "opposing_food", -1),
    parts.FAST: ("more_food", "opposing_food", -1),
    parts.BE_FED: ("endures", "opposing_food", 1),
    parts.FALL_ASLEEP: ("endures", "opposing_food", 1),
    parts.SURVIVE: ("deaths", "opposing_deaths", -1),
    parts.KILL: ("deaths", "opposing_deaths", 1),
    parts.POISON: ("deaths", "opposing_deaths", 1),
    parts.DISCARD_TRAIT: ("traits_lost", "opposing_traits_lost", 1),
    parts.MOVE_TRAIT: ("traits_lost", "opposing_traits_lost", 1),
    parts.DRAW: ("cards", "opposing_cards", 1),
    parts.STEAL_CARD: ("cards", "opposing_cards", 1),
    parts.CARDS_DUE: ("cards", "opposing_cards", 1),
    parts.DISCARD_CARD: ("cards", "opposing_cards", -1),
    parts.BIRTH: ("births", "opposing_cards", 1),
    parts.BIRTHS_DUE: ("births", "opposing_cards", 1),
    parts.SCORE: ("scores", "opposing_scores", 1),
    parts.POINTS: ("scores", "opposing_scores", 0.3),
    parts.BE_SAFE: ("guards_others", "", 1),
    parts.STOP_ATTACK: ("guards_others", "", 1),
    parts.REDIRECT: ("deflects", "", 0.6),
    parts.ATTACK_NOW: ("more_attacks", "", 1),
    parts.ATTACK_AGAIN: ("more_attacks", "", 1),
    parts.ATTACK_OFTEN: ("more_attacks", "", 0.25),
    parts.OUTWIT: ("outwits", "", 1),
    parts.IGNORE: ("outwits", "", 0.4),
    parts.MUTE: ("traits_lost", "opposing_traits_lost", 0.5),
    parts.EAT_RED: ("eats_red", "", 1),
    parts.EAT_LINKED_RED: ("eats_red", "", 0.3),
}
_WHEN = {
    **dict.fromkeys((parts.IS_PLAYED,), "when_played"),
    **dict.fromkeys((parts.ROUND_STARTS, parts.SURVIVES_EXTINCTION), "between_rounds"),
    **dict.fromkeys((parts.ATTACKS, parts.EATS), "when_it_hunts"),
    **dict.fromkeys((parts.IS_EATEN, parts.STARVES, parts.DIES), "when_it_dies"),
    **dict.fromkeys((parts.AS_DEFENCE, parts.IS_ATTACKED, parts.SURVIVES_ATTACK, parts.ATTACK_ENDS), "when_attacked"),
    **dict.fromkeys((parts.TAKES_RED, parts.GETS_TOKEN, parts.GETS_BLUE, parts.BECOMES_FED), "when_it_eats"),
    parts.GAME_ENDS: "at_the_end",
}


def features_of(ability: Ability) -> dict[str, float]:
    features: dict[str, float] = defaultdict(float)
    times = times_a_round(ability) * chance_to_hold(ability, ability.condition.chain() if ability.condition else [])
    worth = times * sum(worth_of_step(ability, step) for step in ability.steps)
    if ability.is_optional or ability.trigger in ACTIONS:
        features["is_optional"] = bool(ability.cost)
        if worth <= 0:  # so it will not be used
            return features
    for step in (step for step in ability.steps if step.kind in _FIELDS):
        (my_field, their_field, sign), (mine, theirs) = _FIELDS[step.kind], subjects_of(ability, step)
        if my_field == "more_food" and (step.who or ITSELF) != ITSELF:
            my_field = "shared_food"
        elif step.kind == parts.TAKE_RED:
            my_field = "takes_red"
        amount, is_theft = times * sign * amount_used(step), step.kind in (parts.STEAL_CARD, parts.STEAL_FOOD)
        features[my_field] += amount * mine
        if their_field:
            features[their_field] += amount * (theirs - mine * is_theft)
    features["promise" if worth > 0 else "harm"] = abs(worth) * ROUNDS
    if ability.trigger in _WHEN and (ability.watched or ITSELF) == ITSELF:
        features[_WHEN[ability.trigger]] = worth / TRIGGERS[ability.trigger].often / 2
    return features
