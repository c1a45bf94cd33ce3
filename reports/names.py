"""The labels under which traits and cards are shown."""

from collections.abc import Mapping

from evobalance.config.rules import Rules


def trait_labels(rules: Rules) -> dict[str, str]:
    return {trait.name: trait.label for trait in rules.traits}


def card_label(card: str, labels: Mapping[str, str]) -> str:
    return " / ".join(labels.get(trait, trait) for trait in card.split("/"))
