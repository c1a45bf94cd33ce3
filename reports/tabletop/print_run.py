"""Which cards must be printed, and which taken out, to turn one deck into another."""

from dataclasses import dataclass

from evobalance.config.card_text.trait_text import words_of
from evobalance.config.rules import Card, Rules


@dataclass(frozen=True)
class PrintRun:
    """Copies are for one deck."""

    printed: tuple[Card, ...]
    taken_out: tuple[Card, ...]


def print_run(rules: Rules, owned: Rules) -> PrintRun:
    old = {trait.name: (trait, words_of(trait, owned)) for trait in owned.traits}
    changed = {trait.name for trait in rules.traits if old.get(trait.name) != (trait, words_of(trait, rules))}
    wanted = {card.name: card.copies for card in rules.cards}
    kept = {
        card.name: min(card.copies, wanted.get(card.name, 0)) for card in owned.cards if changed.isdisjoint(card.traits)
    }

    def beyond_those_kept(deck: Rules) -> tuple[Card, ...]:
        cards = (Card(card.name, card.traits, card.copies - kept.get(card.name, 0)) for card in deck.cards)
        return tuple(card for card in cards if card.copies)

    return PrintRun(beyond_those_kept(rules), beyond_those_kept(owned))
