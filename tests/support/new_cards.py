"""The base game with a few cards of new text."""

from evobalance.config.rulesets.load import load_rules

GALL = "When this animal gets a blue token, score 1 point."
CUD = "As a free action, spend 1 food to give one of your animals 1 blue token."


def changes_for(copies=4, **texts):
    return {f"deck.{name}": copies for name in texts} | {f"traits.{name}.text": text for name, text in texts.items()}


def with_cards(copies=4, **texts):
    return load_rules("default", changes_for(copies, **texts))
