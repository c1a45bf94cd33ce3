"""The part of a rule set that a table can notice."""

from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile

from evobalance.config.limits import MIN_PLAYERS
from evobalance.config.names import default_label
from evobalance.config.rules import ByPlayers, Rules, Trait
from evobalance.config.rulesets.load import load_rules
from evobalance.config.schema import TABLE_SIZES


@lru_cache(maxsize=256)
def in_play(rules: Rules, players: int) -> Rules:
    """For comparing only: labels, traits on no card and the rules of other tables are as if never changed."""
    printed = rules.printed
    traits = [replace(trait, label=default_label(trait.name)) for trait in rules.traits if trait.name in printed]
    food = list(load_rules("default").food)
    food[players - MIN_PLAYERS] = rules.food_for(players)
    hands, usual = rules.hand_sizes(players), replace(rules, decks=ByPlayers())
    return replace(
        rules,
        food=tuple(food),
        traits=tuple(traits),
        hand_size=hands if len(set(hands)) > 1 else hands[0],
        decks=_unless_usual(rules.decks_for(players), usual.decks_for(players)),
        cards_in_play=_unless_usual(rules.cards_used(players), rules.cards_shuffled(players)),
    )


def _unless_usual(number: int, usual: int) -> ByPlayers:
    return ByPlayers() if number == usual else ByPlayers((number,) * len(TABLE_SIZES))


def without_spares(rules: Rules) -> list[Trait]:
    """Its traits, but for the new ones on no card, which stand last."""
    needed = {trait.name for trait in load_rules("default").traits} | rules.printed
    return list(dropwhile(lambda trait: trait.name not in needed, reversed(rules.traits)))[::-1]
