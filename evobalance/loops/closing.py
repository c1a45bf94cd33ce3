"""The fewest limits, such as "once a round", that leave a rule set with no loop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evobalance.config.card_text.ability import GAME, ROUND, Ability
from evobalance.config.card_text.game_text import game_text_of
from evobalance.config.card_text.own_words import reworded
from evobalance.config.card_text.printing import can_be_said
from evobalance.config.card_text.sentence_rows import sentences_by_row, with_sentences
from evobalance.config.card_text.trait_text import names_of, text_of
from evobalance.config.rules import GAME_TEXT, Rules
from evobalance.loops.finding import Found, each_loop
from evobalance.loops.ground import Ground

MOST_SEARCHES = 4  # a limit can lay bare a loop that the first hid

Limits = dict[int, Ability]  # by row, the sentence with its limit


def closing_limits(rules: Rules, found: Sequence[Found]) -> Limits:
    """Empty unless a search with them finds nothing."""
    limits: Limits = {}
    for _ in range(MOST_SEARCHES):
        while found:
            best, left = _best_limit(rules, limits, found)
            if not best:
                return {}
            limits, found = limits | best, left
        if not (found := list(each_loop(with_sentences(rules, limits))) if limits else []):
            return limits
    return {}


def _best_limit(rules: Rules, limits: Limits, found: Sequence[Found]) -> tuple[Limits, Sequence[Found]]:
    """The one that closes the most, and the loops that it leaves."""
    best, left = {}, found
    for row, limited in _options(rules, found):
        if left and len(rest := _left_open(rules, limits | {row: limited}, found)) < len(left):
            best, left = {row: limited}, rest
    return best, left


def _options(rules: Rules, found: Sequence[Found]) -> list[tuple[int, Ability]]:
    """The mildest first; then those of the designer's own cards; then one with a cost, which sets the rest off."""
    sentences, typed = sentences_by_row(rules), {trait.name for trait in rules.traits if trait.wording}
    rows = sorted({row for one in found for row in one.rows})
    rows.sort(key=lambda row: (sentences[row].trait not in typed, not sentences[row].ability.cost))
    options = [(row, replace(sentences[row].ability, times=1, period=span)) for span in (ROUND, GAME) for row in rows]
    return [(row, ability) for row, ability in options if can_be_said(ability)]


def _left_open(rules: Rules, limits: Limits, found: Sequence[Found]) -> list[Found]:
    ground = Ground(with_sentences(rules, limits))
    return [one for one in found if ground.first_loop(one.sketch[None], one.seeds) is not None]


def texts_with(rules: Rules, limits: Mapping[int, Ability]) -> dict[str, str]:
    """As changes for `load_rules`, in the designer's words."""
    closed = with_sentences(rules, limits)
    pairs = [(old, new) for old, new in zip(rules.traits, closed.traits, strict=True) if old != new]
    texts = {f"traits.{old.name}.text": reworded(old, rules, text_of(new, closed)) for old, new in pairs}
    return texts | ({GAME_TEXT: game_words(closed)} if closed.text != rules.text else {})


def game_words(rules: Rules) -> str:
    return game_text_of(rules.text, names_of(rules), by_label=True)
