"""How a bot is tuned for one table: which of its weights learn, and how fast."""

from dataclasses import replace
from typing import NamedTuple

from evobalance.config.in_play import in_play
from evobalance.config.load import load_preset, presets_within
from evobalance.config.rules import Rules
from evobalance.strategies.files.built_in import STYLES
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.trainer import GAMES_PER_STEP, Schedule, Table

TRAINED_PRESETS = ("default", "publisher", "time_to_fly", "gift_cards")
TRAINED_SIZES = (2, 3, 4, 5, 6)

# Longer training takes smaller steps, since their noise adds up; so does shorter, which has no time to settle.
_STEPS_AT_FULL_RATE = 1400
_FIRST_RATE, _LATER_RATE, _OWN_RATE = 0.014, 0.0015, 0.015


class Lesson(NamedTuple):
    """What a bot that is tuned already has yet to learn."""

    traits: tuple[str, ...]  # their own weights learn
    is_general: bool  # so do the weights that all traits share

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


def schedule_for(start: Strategy, table: Table, lesson: Lesson, games: int, seed: int) -> Schedule:
    steps = -(-games // GAMES_PER_STEP)
    scale = min(steps / _STEPS_AT_FULL_RATE, _STEPS_AT_FULL_RATE / steps) ** 0.4
    traits = tuple(trait for trait in lesson.traits if trait in table[0].printed)
    schedule = Schedule([table], steps, seed, (0, 0), (0, 0), (0.0005, 0.0005), traits=traits, own_rate=(_OWN_RATE, 0))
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
