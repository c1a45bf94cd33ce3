"""The rules of a game beside its cards, as one would tell them to the players."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config.rules import Dice, Rules
from evobalance.config.rulesets.difference import ABSENT, differences
from evobalance.config.schema import TABLE_SIZES
from evobalance.reports.replay.phrases import count
from evobalance.reports.text import words

# When it is off, and when it is on.
_SWITCHES = {
    "carnivores_take_red": (
        "A carnivore may not take red tokens from the food bank.",
        "A carnivore may take red tokens from the food bank.",
    ),
    "refill_needs_empty_hand": (
        "A player with no animals draws a new hand, even with cards in hand.",
        "Only a player with no animals and no cards draws a new hand.",
    ),
    "empty_bank_ends_feeding": (
        "Feeding goes on after the food bank is empty.",
        "Feeding ends as soon as the food bank is empty.",
    ),
    "mimicry_once_per_round": ("Mimicry works once in each attack.", "Mimicry works once a round."),
    "food_before_development": (
        "The food is rolled after development.",
        "The food is rolled as the round starts, before development.",
    ),
    "owner_orders_tokens": (
        "Links pass their tokens on in a fixed order.",
        "The owner chooses the order in which links pass tokens on.",
    ),
}
# What is counted, the rule, and the rule where the key is not set.
_NUMBERS = {
    "refill": ("card", "A player who has been wiped out draws {}.", ""),
    "extra_draw": ("card", "After each round, draw {}, and one more for each of your animals.", ""),
    "animal_points": ("point", "An animal scores {}.", ""),
    "hand_limit": ("card", "After each deal, discard down to {}.", "There is no hand limit."),
    "cards_per_round": ("card", "Play at most {} in one development.", "Play any number of cards in a round."),
    "traits_per_animal": (
        "trait card",
        "An animal holds at most {}, links included.",
        "An animal holds any number of traits.",
    ),
    "animal_limit": ("animal", "A player has at most {}.", "A player has any number of animals."),
    "round_points": (
        "point",
        "After each extinction, score {} for each of your animals.",
        "Points are scored only at the end.",
    ),
    "rounds": ("round", "The game lasts at most {}.", "The game lasts until the deck runs out."),
}
_FIRST_PLAYER = {
    "last_place": "The player with the fewest points starts the next round.",
    "left": "The start passes to the left after each round.",
}


def house_rules(old: Rules, new: Rules) -> list[str]:
    """Where they differ, but for the food and the size of the deck, which depend on the table."""
    found = []
    for difference in differences(old, replace(new, cards=old.cards, traits=old.traits, food=old.food)):
        section, name, *_ = difference.key.split(".")
        if section == "switches":
            found.append(_SWITCHES[name][difference.new == "true"])
        elif name in _NUMBERS:
            noun, rule, unset = _NUMBERS[name]
            found.append(unset if difference.new == ABSENT else rule.format(count(int(difference.new), noun)))
        elif name == "first_player":
            found.append(_FIRST_PLAYER[new.first_player])
        elif name == "hand_size":
            found.append(_opening_hands(new))
        elif section == "game" and name not in ("decks", "cards_in_play"):
            found.append(f"This no longer holds: {difference.old}" if difference.new == ABSENT else difference.new)
    return found


def _opening_hands(rules: Rules) -> str:
    if isinstance(rules.hand_size, int):
        return f"Each player starts with {count(rules.hand_size, 'card')}."
    *first, rest = rules.hand_size
    seats = [f"player {seat} with {size}" for seat, size in enumerate(first[1:], 2)]
    return (
        f"Player 1 starts with {words.listing([count(first[0], 'card'), *seats, f'any later player with {rest}'], 8)}."
    )


def rules_by_table(old: Rules, new: Rules) -> Iterator[str]:
    """Where the food or the number of decks differs."""
    for tell, rule in ((food_in_words, "the food is {}"), (cards_in_words, "play with {}")):
        sizes: dict[str, list[int]] = {}
        for players in TABLE_SIZES:
            if tell(old, players) != tell(new, players):
                sizes.setdefault(tell(new, players), []).append(players)
        yield from (f"{words.capital(words.with_players(at))}, {rule.format(told)}." for told, at in sizes.items())


def food_in_words(rules: Rules, players: int) -> str:
    return _dice(rules.food_for(players))


def _dice(dice: Dice) -> str:
    if not dice.count:
        return count(dice.bonus, "token")
    return f"{dice.count} {'dice' if dice.count > 1 else 'die'}" + (f" + {dice.bonus}" if dice.bonus else "")


def cards_in_words(rules: Rules, players: int) -> str:
    decks = count(rules.decks_for(players), "deck")
    is_whole = rules.cards_used(players) == rules.cards_shuffled(players)
    return decks if is_whole else f"{rules.cards_used(players)} cards of {decks}"
