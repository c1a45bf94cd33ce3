"""Plays rule sets side by side on the same seeds, each with bots tuned again from the same starts, seeds and effort."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from evobalance.config.rules import Rules
from evobalance.experiments.changes.touched import touched_traits, traits_in_deck
from evobalance.experiments.tuning import tuned
from evobalance.running.job import Job, fresh_seed
from evobalance.running.runner import Runner
from evobalance.running.saved import Arm, Setup
from evobalance.stats.changes import widest_change
from evobalance.stats.measures import Measure, measures, widest_interval
from evobalance.stats.sums import pool
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.schedules import Lesson, lesson_in

TUNINGS = 8  # of each rule set. They share its games, and the intervals are taken across them.
DEFAULT_TUNING_SHARE, MOST_DEFAULT_TUNING = 4, 50_000  # each has a rule set's games divided by this, up to so many
TUNING_COST = (
    2.5  # a tuning game, with its share of the match that follows, takes about as long as this many ordinary ones
)
REPLAY_SHARE = 0.75  # of games, about, that are played again under one bar
FUTILE_SHARE = 0.5  # of --precision: once the games alone are this precise, more of them hardly narrow an interval

# The stages of an experiment. Each has seeds of its own, and its arms' names begin with it.
FIRST, FRESH, RIVAL = "first", "fresh", "rival"
TUNING = "tuning"  # the step that says who was tuned, how often and for how long

_ACTIVITIES = {FIRST: "Playing", FRESH: "Playing fresh seeds", RIVAL: "Asking rival"}

Lineups = Mapping[int, Sequence[Strategy]]  # by table size
Table = tuple[Rules, int]


def default_tuning_games(games: int) -> int:
    return min(-(-games // DEFAULT_TUNING_SHARE), MOST_DEFAULT_TUNING)


class Comparison:
    def __init__(self, runner: Runner, setup: Setup, lineups: Lineups) -> None:
        self.runner = runner
        self.baseline = setup.baseline
        self.sizes = setup.players
        self.lineups = lineups
        self.arms: dict[str, Arm] = {}  # of every stage so far
        self._tuning_games = setup.settings["tune_games"] or default_tuning_games(runner.games)
        self._tunes = not setup.settings["no_tune"]
        self._labels = {self.baseline: "the baseline"}
        self._tuned: dict[str, Strategy] = {}
        self._lessons = [self._lesson_in(setup.rules.values())]  # the last is in force
        self._learners = list({bot.name: None for bot in setup.strategies if self._can_tune(bot)})
        self.tunings = TUNINGS if self._learners else 1
        runner.note(TUNING, {"games": self._tuning_games, "bots": self._learners, "tunings": self.tunings})

    def job(self, table: Table, bots: Sequence[Strategy], seed: int, traits: Collection[str] = ()) -> Job:
        """It measures the worth of `traits`, and through a random bar the mean worth that they are judged against."""
        bars = tuple(trait for trait in traits_in_deck(table[0]) if trait in traits)
        return Job(*table, tuple(bots), seed, bars, random_bar=bool(bars))

    def play(
        self, stage: str, variants: Mapping[str, Rules], traits: Collection[str] = (), rivals: Lineups | None = None
    ) -> None:
        """Arms for the baseline and for each variant. Equal rules share theirs, since they would play alike."""
        for label, rules in variants.items():
            self._labels.setdefault(rules, label)
        if (lesson := self._lessons[-1] | self._lesson_in(variants.values())) != self._lessons[-1]:
            self._lessons.append(lesson)
        seed = self.runner.seed if stage == FIRST else fresh_seed(self.runner.seed, stage)
        seeds = [seed, *(fresh_seed(seed, f"games {tuning}") for tuning in range(1, self.tunings))]
        jobs = {}
        for number, rules in enumerate(dict.fromkeys([self.baseline, *variants.values()])):
            for players, bots in (rivals or self.lineups).items():
                for tuning, seed in enumerate(seeds):
                    name = f"{stage}-{number}-{players}-players-{tuning}"
                    jobs[name] = self.job((rules, players), self.bots_for((rules, players), bots, tuning), seed, traits)
        arms = self.runner.play_all(jobs, width=_width_to_stop_at, shared_by=self.tunings, label=_ACTIVITIES[stage])
        self.arms |= arms
        if self.runner.precision and self.tunings > 1 and (width := _width(arms)) > self.runner.precision:
            self.runner.progress.warn(
                f"Stopped at ±{width:.2g} pp: the tunings differ by more than further games could make up for."
            )

    def bots_for(self, table: Table, bots: Sequence[Strategy], tuning: int = 0) -> list[Strategy]:
        return [self._tune(bot, table, tuning) if self._can_tune(bot) else bot for bot in bots]

    def tuning_work(self, rule_sets: int) -> int:
        """In ordinary games."""
        return int(len(self._learners) * rule_sets * len(self.sizes) * TUNINGS * self._tuning_games * TUNING_COST)

    def playing_work(self, rule_sets: int, traits: int = 0) -> int:
        """In ordinary games, for one stage."""
        replays = REPLAY_SHARE * (traits + 1) if traits else 0
        return round(rule_sets * len(self.sizes) * self.runner.games * (1 + replays))

    def _lesson_in(self, variants: Collection[Rules]) -> Lesson:
        """Every arm has the same, or a trait that only one had practised would seem to have changed."""
        lessons = (lesson_in(rules, players) for rules in (self.baseline, *variants) for players in self.sizes)
        return reduce(or_, lessons, Lesson(tuple(touched_traits(self.baseline, variants)), False))

    def _can_tune(self, bot: Strategy) -> bool:
        return self._tunes and bot.kind == "heuristic"

    def _tune(self, start: Strategy, table: Table, tuning: int) -> Strategy:
        size = f", {table[1]} players" * (len(self.sizes) > 1)
        label = f"{start.name} {tuning + 1} of {TUNINGS} for {self._labels[table[0]]}{size}"
        label += f" ({len(self._lessons)})" * (len(self._lessons) > 1)
        if label not in self._tuned:
            seed = fresh_seed(self.runner.seed, f"tuning {tuning}")
            self._tuned[label] = tuned(self.runner, label, start, table, self._lessons[-1], self._tuning_games, seed)
        return self._tuned[label]


def by_table(arms: Iterable[tuple[str, Arm]]) -> dict[Table, list[Arm]]:
    """The arms of one stage, in the order of their tunings."""
    found: dict[Table, list[Arm]] = {}
    for _, arm in sorted(arms, key=lambda named: named[0]):
        found.setdefault((arm.job.rules, arm.job.players), []).append(arm)
    return found


def _width_to_stop_at(arms: dict[str, Arm]) -> float:
    return min(_width(arms), _width(arms, games_alone=True) / FUTILE_SHARE)


def _width(arms: dict[str, Arm], *, games_alone: bool = False) -> float:
    """Of what is judged, and of its change from the baseline, whose arms come first."""
    baselines: dict[int, dict[str, Measure]] = {}
    widths = []
    for (_, players), tunings in by_table(arms.items()).items():
        sums, left_out = pool([arm.sums for arm in tunings])
        estimated = tunings[0].setting, sums, () if games_alone else left_out
        found = measures(*estimated)
        widths += [widest_interval(*estimated), widest_change(baselines.setdefault(players, found), found)]
    return max(widths)
