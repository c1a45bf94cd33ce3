"""How traits and cards are named on a page, and a trait's rule in a line or two, made from its keys."""

from collections.abc import Mapping

from evobalance.config.rules import Rules, Trait
from evobalance.reports.text import words


def trait_labels(rules: Rules) -> dict[str, str]:
    return {trait.name: trait.label for trait in rules.traits}


def card_label(card: str, labels: Mapping[str, str]) -> str:
    return " / ".join(labels.get(trait, trait) for trait in card.split("/"))


LINKS = {
    "red": "links two animals, so that a red token for one brings one for the other",
    "blue": "links two animals, so that any token for one brings a blue one for the other",
    "protects": "links two animals, so that one is safe but eats only after the other",
    "inert": "links two animals",
}
SAFE = {
    "fed": "safe while fed",
    "unfed": "safe while unfed",
    "always": "always safe",
    "attacker_has_as_many_traits": "safe from an attacker with at least as many traits",
    "attacked": "safe for the round once attacked",
    "herd": "safe while its kind are at least as many as the carnivores",
}
PLAYED_ON = {"own": "", "opponent": "played on an opponent", "any": "played on any player"}


def trait_in_words(trait: Trait, rules: Rules) -> str:
    labels = trait_labels(rules)

    def named(traits: tuple[str, ...]) -> str:
        return words.listing(labels.get(name, name) for name in traits)

    overcomes = tuple(other.name for other in rules.traits if trait.name in other.protected_unless and other != trait)
    clauses: list[tuple[object, str]] = [
        (True, PLAYED_ON[trait.played_on]),
        (trait.link, LINKS.get(trait.link or "", "")),
        (trait.kill_food is not None, f"attacks, for {trait.kill_food} food a kill"),
        (trait.protected_unless, f"safe from an attacker without {named(trait.protected_unless)}"),
        (trait.hunts_only, f"attacks only animals with {named(trait.hunts_only)}"),
        *((True, SAFE[when]) for when in trait.protected_when),
        (trait.escape_on is not None, f"escapes an attack on a roll of {trait.escape_on} or more"),
        (trait.mimics, "turns an attack on another of its owner’s animals"),
        (trait.shed_food is not None, f"drops a trait to end an attack, for {trait.shed_food} food to the attacker"),
        (trait.evades, "evades one attack a round"),
        (trait.poisons, "poisons its killer"),
        (trait.scavenges, f"gets {trait.scavenges} food when an animal is eaten"),
        (trait.steals, f"steals {trait.steals} food a round"),
        (trait.grazes, f"removes {trait.grazes} food from the bank each turn"),
        (trait.stores, f"stores {trait.stores} food as fat"),
        (trait.sleeps, "may sleep through a round"),
        (trait.forages, f"forages {trait.forages} food a round{', if no other animal has it' * trait.forages_alone}"),
        (trait.adds_food, f"adds {trait.adds_food} food to the bank"),
        (overcomes, f"lets a carnivore attack through {named(overcomes)}"),
        (trait.counts_as, f"counts as {named(trait.counts_as)}"),
        (trait.extra_food, f"needs {trait.extra_food} more food"),
        (not trait.droppable, "cannot be dropped"),
        (True, f"scores {trait.points}"),
    ]
    return words.capital("; ".join(text for applies, text in clauses if applies and text)) + "."
