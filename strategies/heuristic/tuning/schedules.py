"""How a bot is tuned for one table: which of its weights learn, and how fast."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from evobalance.config.card_text.ability import Count, nodes_in
from evobalance.config.card_text.parts import HAS_THIS_TRAIT
from evobalance.config.rules import ByPlayers, Rules, Trait
from evobalance.config.rulesets.in_play import in_play
from evobalance.config.rulesets.load import load_preset, presets_within
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.schema import TABLE_SIZES
from evobalance.strategies.files.built_in import STYLES
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.tuning.trainer import GAMES_PER_STEP, Schedule, Table
from evobalance.strategies.strategy import Strategy

TRAINED_PRESETS = ("default", "publisher", "time_to_fly", "gift_cards")
TRAINED_SIZES = (2, 3, 4, 5, 6)

# Longer training takes smaller steps, since their noise adds up; so does shorter, which has no time to settle.
_STEPS_AT_FULL_RATE = 1400
# A trait's own weights are few, and do better with many steps of few games.
_OWN_STEPS_AT_FULL_RATE, _OWN_STEP_GAMES = 100, 96
_FIRST_RATE, _LATER_RATE, _OWN_RATE = 0.014, 0.0015, 0.07
_PRACTICE_COPIES, _MOST_TIMES = 16, 3

Stretch = tuple[float, float]  # how much of a tuning is done when a part of it begins, and when that ends
WHOLE, FIRST_HALF, SECOND_HALF = (0.0, 1.0), (0.0, 0.5), (0.5, 1.0)


class Lesson(NamedTuple):
    """What a bot that is tuned already has yet to learn."""

    traits: tuple[str, ...]  # their own weights learn
    is_general: bool  # so do the weights that all traits share

    def __bool__(self) -> bool:
        return bool(self.traits) or self.is_general

    def __or__(self, other: "Lesson") -> "Lesson":
        return Lesson(tuple(sorted({*self.traits, *other.traits})), self.is_general or other.is_general)


def lesson_in(rules: Rules, players: int) -> Lesson:
    """How a table differs from those at which the shipped bots did most of their training."""
    table = in_play(rules, players)
    known = [in_play(load_preset(name), players) for name in presets_within(rules) if name in TRAINED_PRESETS]
    traits = {trait for one in known for trait in one.traits}
    is_usual = any(replace(table, cards=one.cards, traits=one.traits) == one for one in known)
    new = sorted(trait.name for trait in table.traits if trait not in traits)
    return Lesson(tuple(new), not is_usual or players not in TRAINED_SIZES)


def with_more_copies(table: Table, traits: Collection[str]) -> Table:
    """A game of the same length in which the cards of these traits come up more often, and so teach more.

    A trait that depends on how many others have it is left as rare as it is.
    """
    rules, players = table
    common = {trait.name for trait in rules.traits if trait.name in traits and not _counts_its_kind(trait)}
    cards = [card for card in rules.cards if common.intersection(card.traits)]
    times = min(_PRACTICE_COPIES // max(sum(card.copies for card in cards), 1), _MOST_TIMES)
    used = ByPlayers(tuple(rules.cards_used(size) if size == players else None for size in TABLE_SIZES))
    more = tuple(replace(card, copies=card.copies * times) if card in cards else card for card in rules.cards)
    richer = replace(rules, cards=more, cards_in_play=used)
    return table if not cards or times < 2 or any(table_problems(richer, players)) else (richer, players)


def _counts_its_kind(trait: Trait) -> bool:
    counts = (node.kind for ability in trait.abilities for node in nodes_in(ability) if isinstance(node, Count))
    is_herd = trait.forages_alone or "herd" in trait.protected_when
    return is_herd or trait.name in trait.named or HAS_THIS_TRAIT in counts


def schedule_for(
    start: Strategy, tables: Sequence[Table], lesson: Lesson, games: int, seed: int, stretch: Stretch = WHOLE
) -> Schedule:
    """For a stretch of a tuning of `games`. The tables have the same traits, but for their numbers and their words."""
    table, is_own_only = tables[0], start.is_tuned and not lesson.is_general
    step_games = _OWN_STEP_GAMES if is_own_only else GAMES_PER_STEP
    share = stretch[1] - stretch[0]
    steps = math.ceil(share * games / step_games)
    scale = min(steps / _STEPS_AT_FULL_RATE, _STEPS_AT_FULL_RATE / steps) ** 0.4
    traits = tuple(trait for trait in lesson.traits if trait in table[0].printed)
    own_rate = _OWN_RATE * min(_OWN_STEPS_AT_FULL_RATE * share / steps, 1) ** 0.4
    schedule = Schedule(tables, steps, seed, (0, 0), (0, 0), (0.0005, 0.0005), step_games, traits=traits)
    schedule = replace(schedule, own_rate=(own_rate * (1 - stretch[0]), own_rate * (1 - stretch[1])))
    if not start.is_tuned:
        # The shipped critic knows good players, and must soon forget them.
        rate = _FIRST_RATE * scale
        learner = replace(schedule, rate=(rate, 0), critic_rate=(0.02, 0.005), entropy_bonus=(0.004, 0.001))
        # By playing only itself, it could drift to ways that lose to the bot that it began as.
        others = [load_strategy(name, *table) for name in ("random", *STYLES)]
        return replace(learner, weight_decay=0.1, partners=(*[start] * 2 * len(others), *others), partner_share=0.5)
    if lesson.is_general:
        return replace(schedule, rate=(_LATER_RATE * scale, 0), critic_rate=(0.003, 0.001))
    return schedule
