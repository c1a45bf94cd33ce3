"""How traits and cards are named on a page, and how a trait is described."""

from collections.abc import Iterable, Mapping

from evobalance.config.card_text.keys import NO_ABILITY
from evobalance.config.card_text.trait_text import note_on, text_of
from evobalance.config.rules import Rules, Trait
from evobalance.reports.text import words


def trait_labels(rules: Rules) -> dict[str, str]:
    return {trait.name: trait.label for trait in rules.traits}


def card_label(card: str, labels: Mapping[str, str]) -> str:
    return " / ".join(labels.get(trait, trait) for trait in card.split("/"))


def trait_in_words(trait: Trait, rules: Rules) -> str:
    """Its text, and what that leaves out."""
    labels = trait_labels(rules)

    def named(traits: Iterable[str]) -> str:
        return words.listing(labels[name] for name in traits)

    overcomes = [other.name for other in rules.traits if trait.name in other.protected_unless and other != trait]
    text = text_of(trait, rules)
    clauses: list[tuple[object, str]] = [
        (overcomes, f"lets a carnivore attack through {named(overcomes)}"),
        (trait.counts_as, f"counts as {named(trait.counts_as)}"),
        (trait.extra_food, f"needs {trait.extra_food} more food"),
        (trait.played_on != "animal", f"scores {trait.points}"),
    ]
    more = "; ".join(clause for applies, clause in clauses if applies)
    shown = "" if text == NO_ABILITY and overcomes else text
    return " ".join(filter(None, [shown, note_on(text) and f"({note_on(text)})", more and words.capital(more) + "."]))
