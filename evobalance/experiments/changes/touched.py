"""The traits and cards that a change of the rules is about. Whatever else moves is a side effect."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from evobalance.config.rules import Rules, Trait


def touched_traits(baseline: Rules, variants: Iterable[Rules]) -> set[str]:
    """Those that work differently in any variant, or that enter or leave the deck."""
    before = _in_deck(baseline)
    found = set()
    for variant in variants:
        after = _in_deck(variant)
        found |= {name for name in before | after if before.get(name) != after.get(name)}
        found |= {name for name, trait in after.items() if _is_switched(trait, baseline, variant)}
    return found


def touched_cards(baseline: Rules, variants: Iterable[Rules]) -> set[str]:
    """Those that carry such a trait, or whose copies change."""
    found = set()
    for variant in variants:
        traits = touched_traits(baseline, [variant])
        found |= {card.name for card in set(baseline.cards) ^ set(variant.cards)}
        found |= {card.name for card in variant.cards if traits.intersection(card.traits)}
    return found


def traits_in_deck(rules: Rules) -> list[str]:
    return list(_in_deck(rules))


def _in_deck(rules: Rules) -> dict[str, Trait]:
    return {trait.name: replace(trait, label="") for trait in rules.traits if trait.name in rules.printed}


def _is_switched(trait: Trait, old: Rules, new: Rules) -> bool:
    diet = old.switches.carnivores_take_red != new.switches.carnivores_take_red
    mimicry = old.switches.mimicry_once_per_round != new.switches.mimicry_once_per_round
    return (diet and trait.kill_food is not None) or (mimicry and trait.mimics)


def levers(rules: Rules, cards: Collection[str], touched: Collection[str] = ()) -> dict[str, list[str]]:
    """The traits by which these cards can be changed, each with its cards: a touched one, or one on no other card."""
    elsewhere = {trait for card in rules.cards if card.name not in cards for trait in card.traits}
    found: dict[str, list[str]] = {}
    for card in (card for card in rules.cards if card.name in cards):
        choice = [trait for trait in card.traits if trait in touched] + [t for t in card.traits if t not in elsewhere]
        if choice:
            found.setdefault(choice[0], []).append(card.name)
    return found
