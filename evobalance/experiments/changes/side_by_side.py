"""Plays rule sets side by side on the same seeds, each with bots tuned again from the same starts, seeds and effort."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from evobalance.config.rules import Rules
from evobalance.experiments.changes.touched import touched_traits, traits_in_deck
from evobalance.experiments.practice import TRAINING_COST, Learner, tuned, tuning_work
from evobalance.experiments.stories import keep_stories
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import Measure, measures, widest_interval
from evobalance.stats.changes.rows import widest_change
from evobalance.stats.tables.sums import pool
from evobalance.store.job import REPLAY_SHARE, Job, fresh_seed
from evobalance.store.saved import Arm, Setup
from evobalance.strategies.heuristic.tuning.schedules import FIRST_HALF, SECOND_HALF, WHOLE, Lesson, Stretch, lesson_in
from evobalance.strategies.strategy import Strategy

DEFAULT_TUNING_SHARE = 4  # each tuning has a rule set's games divided by this,
MOST_FOR_TRAITS, MOST_IN_GENERAL = 16_000, 40_000  # up to so many
PRICES_TOGETHER = 4  # neighbouring numbers of points that one tuning learns at once
FUTILE_SHARE = 0.5  # of --precision: once the games alone are this precise, more of them hardly narrow an interval

# The stages of an experiment. Each has seeds of its own, and its arms' names begin with it.
FIRST, FRESH, RIVAL = "first", "fresh", "rival"
TUNING = "tuning"  # the step that says who was tuned, how often and for how long

_ACTIVITIES = {FIRST: "Playing", FRESH: "Playing fresh seeds", RIVAL: "Asking rival"}
_STRETCHES = {WHOLE: "", FIRST_HALF: ", first half", SECOND_HALF: ", second half"}

Lineups = Mapping[int, Sequence[Strategy]]  # by table size
Table = tuple[Rules, int]


def default_tuning_games(games: int, is_general: bool) -> int:
    return min(-(-games // DEFAULT_TUNING_SHARE), MOST_IN_GENERAL if is_general else MOST_FOR_TRAITS)


class Comparison:
    TUNINGS = 8  # of each rule set. They share its games, and the intervals are taken across them.

    def __init__(self, runner: Runner, setup: Setup, lineups: Lineups) -> None:
        self.runner = runner
        self.baseline = setup.baseline
        self.sizes = setup.players
        self.lineups = lineups
        self.arms: dict[str, Arm] = {}  # of every stage so far
        self._tunes = not setup.settings["no_tune"]
        self._labels = {self.baseline: "the baseline"}
        self._taught: dict[tuple[Table, Strategy], list[Learner]] = {}  # under the lesson in force
        self._lessons: list[Lesson] = []  # the last is in force
        self._lessons.append(self._lesson_in(setup.rules.values()))
        self._learners = list({bot.name: bot for bot in setup.strategies if self._can_tune(bot)}.values())
        self.tunings = self.TUNINGS if self._learners else 1
        self.tuning_games = setup.settings["tune_games"] or self._default_tuning_games()
        names = [bot.name for bot in self._learners]
        runner.note(TUNING, {"games": self.tuning_games, "bots": names, "tunings": self.tunings})

    def job(self, table: Table, bots: Sequence[Strategy], seed: int, traits: Collection[str] = ()) -> Job:
        """It measures the worth of `traits`, and through a random bar the mean worth that they are judged against."""
        bars = tuple(trait for trait in traits_in_deck(table[0]) if trait in traits)
        return Job(*table, tuple(bots), seed, bars, random_bar=bool(bars))

    def play(
        self,
        stage: str,
        variants: Mapping[str, Rules],
        traits: Collection[str] = (),
        rivals: Lineups | None = None,
        doubled: Rules | None = None,
    ) -> None:
        """Arms for the baseline and for each variant. Equal rules share theirs, since they would play alike.

        The rules that are `doubled` play twice the games, unless a precision is asked for.
        """
        runner, lineups = self.runner, rivals or self.lineups
        self._learn(variants, lineups)
        seed = runner.seed if stage == FIRST else fresh_seed(runner.seed, stage)
        seeds = [seed, *(fresh_seed(seed, f"games {tuning}") for tuning in range(1, self.tunings))]
        jobs = {}
        for number, rules in enumerate(dict.fromkeys([self.baseline, *variants.values()])):
            for players, bots in lineups.items():
                for tuning, seed in enumerate(seeds):
                    name = f"{stage}-{number}-{players}-players-{tuning}"
                    jobs[name] = self.job((rules, players), self.bots_for((rules, players), bots, tuning), seed, traits)
        longer = {name: job for name, job in jobs.items() if job.rules == doubled and not runner.precision}
        arms = runner.play_all(
            {name: job for name, job in jobs.items() if name not in longer},
            width=_width_to_stop_at,
            shared_by=self.tunings,
            label=_ACTIVITIES[stage],
            cached=[name for name, job in jobs.items() if job.rules == self.baseline],
        )
        if longer:
            arms |= runner.play_all(longer, games=2 * runner.games, shared_by=self.tunings, label=_ACTIVITIES[stage])
        self.arms |= arms
        if runner.precision and self.tunings > 1 and (width := _width(arms)) > runner.precision:
            runner.progress.warn(
                f"Stopped at ±{width:.2g} pp: the tunings differ by more than further games could make up for."
            )

    def keep_stories(self, stage: str, rules: Rules) -> None:
        """Of the rules that the page is about."""
        own = {name: arm for name, arm in self.arms.items() if name.startswith(stage) and arm.job.rules == rules}
        keep_stories(self.runner, own, striking=False)

    def bots_for(self, table: Table, bots: Sequence[Strategy], tuning: int = 0) -> list[Strategy]:
        self.teach([table[0]], {table[1]: bots})
        return [self._taught[table, bot][tuning].bot if self._can_tune(bot) else bot for bot in bots]

    def teach(self, rule_sets: Sequence[Rules], lineups: Lineups) -> None:
        """Those that have no bots yet share one tuning."""
        for players, bots in lineups.items():
            for bot in filter(self._can_tune, bots):
                if tables := [(rules, players) for rules in rule_sets if ((rules, players), bot) not in self._taught]:
                    self._tune(bot, tables)

    def tuning_work(self, rule_sets: Collection[Rules]) -> float:
        """In ordinary games."""
        return self.TUNINGS * sum(
            tuning_work(bot, (family[0], players), self._lesson_for(family[0]), self.tuning_games)
            for family in self._families(rule_sets)
            for players in self.sizes
            for bot in self._learners
        )

    def practice_work(self, rule_sets: int) -> float:
        """The same, for rule sets that are not known yet."""
        return self.TUNINGS * len(self._learners) * len(self.sizes) * rule_sets * self.tuning_games * TRAINING_COST

    def playing_work(self, rule_sets: int, traits: int = 0) -> int:
        """In ordinary games, for one stage."""
        replays = REPLAY_SHARE * (traits + 1) if traits else 0
        return round(rule_sets * len(self.sizes) * self.runner.games * (1 + replays))

    def _learn(self, variants: Mapping[str, Rules], lineups: Lineups) -> None:
        for label, rules in variants.items():
            self._labels.setdefault(rules, label)
        if (lesson := self._lessons[-1] | self._lesson_in(variants.values())) != self._lessons[-1]:
            self._lessons.append(lesson)
            self._taught.clear()
        for family in self._families([self.baseline, *variants.values()]):
            self.teach(family, lineups)

    def _families(self, rule_sets: Iterable[Rules]) -> list[list[Rules]]:
        """Variants that differ only by a few points. The baseline learns alone, so that the cache can know it."""
        found: dict[Rules | None, list[Rules]] = {}
        for rules in dict.fromkeys(rule_sets):
            unpriced = tuple(replace(trait, points=trait.points // PRICES_TOGETHER) for trait in rules.traits)
            found.setdefault(None if rules == self.baseline else replace(rules, traits=unpriced), []).append(rules)
        return list(found.values())

    def _lesson_in(self, variants: Collection[Rules]) -> Lesson:
        """Every arm has the same, or a trait that only one had practised would seem to have changed."""
        lessons = (lesson_in(rules, players) for rules in (self.baseline, *variants) for players in self.sizes)
        return reduce(or_, lessons, Lesson(tuple(touched_traits(self.baseline, variants)), False))

    def _lesson_for(self, rules: Rules) -> Lesson:
        return self._lessons[-1]

    def _default_tuning_games(self) -> int:
        is_general = self._lessons[0].is_general or not all(bot.is_tuned for bot in self._learners)
        return default_tuning_games(self.runner.games, is_general)

    def _can_tune(self, bot: Strategy) -> bool:
        return self._tunes and bot.kind == "heuristic"

    def _tune(self, bot: Strategy, tables: Sequence[Table], stretch: Stretch = WHOLE) -> None:
        """The bots go on from any earlier stretch at the first table."""
        (rules, players), part = tables[0], _STRETCHES[stretch]
        label = f"{bot.name} for {self._labels[rules]}{part}" + (f", {players} players" if len(self.sizes) > 1 else "")
        lesson, seed = self._lesson_for(rules), fresh_seed(self.runner.seed, f"tuning{part}")
        starts, games = self._taught.get((tables[0], bot), [Learner(bot)] * self.TUNINGS), self.tuning_games
        taught = tuned(
            self.runner, label, starts, tables, lesson, games, seed, stretch=stretch, cached=rules == self.baseline
        )
        self._taught |= {(table, bot): taught for table in tables}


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
