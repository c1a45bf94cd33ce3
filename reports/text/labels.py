"""How traits and cards are named on a page, and how a trait is described."""

from collections.abc import Iterable, Mapping

from evobalance.config.card_text.keys import NO_ABILITY
from evobalance.config.card_text.trait_text import note_on, text_of, words_of
from evobalance.config.rules import Rules, Trait
from evobalance.reports.text import words


def trait_labels(rules: Rules) -> dict[str, str]:
    return {trait.name: trait.label for trait in rules.traits}


def card_label(card: str, labels: Mapping[str, str]) -> str:
    return " / ".join(labels.get(trait, trait) for trait in card.split("/"))


def card_text(trait: Trait, rules: Rules) -> str:
    """What its card says, in its designer's words if there are any. The points and the extra food stand apart."""
    text, overcome = words_of(trait, rules), _overcome_by(trait, rules)
    if text == NO_ABILITY and overcome:
        text = f"This carnivore can attack through {_named(overcome, rules)}."
    note = "" if trait.wording else note_on(text)
    counts_as = f"It counts as {_named(trait.counts_as, rules)}." if trait.counts_as else ""
    return " ".join(filter(None, [text, note and f"({note})", counts_as]))


def reading_beside(trait: Trait, rules: Rules) -> str:
    """How its designer's words were understood, unless that is word for word."""
    reading = text_of(trait, rules)
    return "" if words_of(trait, rules).split() == reading.split() else reading


def trait_as_designed(trait: Trait, rules: Rules) -> str:
    """Like `trait_in_words`, but the designer's own words come first."""
    ours = trait_in_words(trait, rules)
    return f"“{' '.join(words_of(trait, rules).split())}” Played as: {ours}" if reading_beside(trait, rules) else ours


def trait_in_words(trait: Trait, rules: Rules) -> str:
    """Our reading of its text, and what that leaves out."""
    text, overcome = text_of(trait, rules), _overcome_by(trait, rules)
    clauses: list[tuple[object, str]] = [
        (overcome, f"lets a carnivore attack through {_named(overcome, rules)}"),
        (trait.counts_as, f"counts as {_named(trait.counts_as, rules)}"),
        (trait.extra_food, f"needs {trait.extra_food} more food"),
        (trait.played_on != "animal", f"scores {trait.points}"),
    ]
    more = "; ".join(clause for applies, clause in clauses if applies)
    shown = "" if text == NO_ABILITY and overcome else text
    return " ".join(filter(None, [shown, note_on(text) and f"({note_on(text)})", more and words.capital(more) + "."]))


def _overcome_by(trait: Trait, rules: Rules) -> list[str]:
    return [other.name for other in rules.traits if trait.name in other.protected_unless and other != trait]


def _named(traits: Iterable[str], rules: Rules) -> str:
    labels = trait_labels(rules)
    return words.listing(labels[name] for name in traits)
