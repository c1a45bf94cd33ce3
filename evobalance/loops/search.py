"""Finds the loops of a rule set: many sketches are tried, and one that loops is cut down to the cards that it needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from evobalance.config.card_text.sentence_rows import sentences_by_row
from evobalance.config.card_text.trait_text import words_of
from evobalance.config.rules import GAME_TEXT, Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.stats.alerts.alert import Alert

if TYPE_CHECKING:
    from evobalance.loops.finding import Found


@dataclass(frozen=True)
class Loops:
    alerts: tuple[Alert, ...] = ()
    traits: frozenset[str] = frozenset()  # those whose sentences repeat
    closing: dict[str, str] = field(default_factory=dict)  # changes, as for --set, that leave no loop


def has_loop(rules: Rules) -> bool:
    if not sentences_by_row(rules):  # every key has its limit
        return False
    from evobalance.loops.finding import each_loop  # Numba

    return any(each_loop(rules))


def find_loops(rules: Rules) -> Loops:
    if not sentences_by_row(rules):
        return Loops()
    from evobalance.loops.closing import closing_limits, game_words, texts_with  # Numba
    from evobalance.loops.finding import each_loop
    from evobalance.loops.showing import alert_of

    found, sentences = list(each_loop(rules)), sentences_by_row(rules)
    limits = closing_limits(rules, found)
    closing = texts_with(rules, limits)
    closed, alerts = load_rules(rules, closing), []
    for alike in _alike(found):
        alert, limited = alert_of(rules, alike[0]), {sentences[row].trait for row in alike[0].rows if row in limits}
        texts = [f"{one.label}: “{words_of(one, closed)}”" for one in closed.traits if one.name in limited]
        texts += [f"The game: “{game_words(closed)}”"] if GAME_TEXT in limited else []
        helpers = {rules.traits[number].label for one in alike for number in one.traits} - set(alert.labels)
        needs_help = len(alert.traits) > len({sentences[row].trait for row in alike[0].rows})
        alerts.append(replace(alert, sentence=" ".join(texts), others=tuple(sorted(helpers)) if needs_help else ()))
    return Loops(tuple(alerts), frozenset(sentences[row].trait for one in found for row in one.rows), closing)


def _alike(found: "list[Found]") -> "Iterator[list[Found]]":
    """Loops of the same sentences differ only in the cards that help them along. The simplest stands for them."""
    for rows in dict.fromkeys(one.rows for one in sorted(found, key=lambda one: one.ending)):
        yield sorted((one for one in found if one.rows == rows), key=lambda one: (len(one.traits), one.ending))
