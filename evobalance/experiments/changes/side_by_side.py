"""Plays rule sets side by side on the same seeds, each with bots that practised it from the same start and seeds."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from evobalance.config.rules import Rules
from evobalance.experiments.alerts import Subject, keep_alerts
from evobalance.experiments.changes.touched import touched_traits, traits_in_deck
from evobalance.experiments.practice import TRAINING_COST, Lesson, can_practise, lesson_in, practised
from evobalance.experiments.stories import keep_stories
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import Measure, Tunings, change, measures, widest_interval
from evobalance.stats.changes.rows import CARD, widest_change
from evobalance.stats.inference.verdicts import GROWTH, is_open_change, is_settled
from evobalance.stats.tables.sums import fold
from evobalance.store.job import REPLAY_SHARE, Job, fresh_seed
from evobalance.store.saved import Arm, Setup
from evobalance.strategies.strategy import Strategy

PRACTICE_SHARE = 4  # each practice has a rule set's games divided by this,
MOST_FOR_TRAITS, MOST_IN_GENERAL = 16_000, 40_000  # up to so many
# Bots that learn together practise for all those games. The share that each has alone, and that a version adds:
ALONE_SHARE, VERSION_SHARE = 1 / 12, 1 / 3
FUTILE_SHARE = 0.5  # of --precision: once the games alone are this precise, more of them hardly narrow an interval
TUNINGS_DIFFER = 1.4  # an error this many times that of the games alone calls for more tunings, not only more games
MOST_TUNINGS = 20

# The stages of an experiment. Each has seeds of its own, and its arms' names begin with it.
FIRST, FRESH, RIVAL = "first", "fresh", "rival"
TUNING = "tuning"  # the step that says who was tuned, how often and for how long
_LATER = "+"  # in the name of an arm that goes on from another, with the same bots

_ACTIVITIES = {FIRST: "Playing", FRESH: "Playing fresh seeds", RIVAL: "Asking rival"}

Lineups = Mapping[int, Sequence[Strategy]]  # by table size
Table = tuple[Rules, int]


class Comparison:
    """`tunings` bots share the games of each rule set, and the intervals are taken across them.

    Where time is short they learn `together`, but for the end: several short practices would all fall short alike.
    """

    def __init__(
        self, runner: Runner, setup: Setup, lineups: Lineups, tunings: int = 8, *, together: bool = False
    ) -> None:
        self.runner = runner
        self.baseline = setup.baseline
        self.sizes = setup.players
        self.lineups = lineups
        self.arms: dict[str, Arm] = {}  # of every stage so far
        self._labels = {self.baseline: "the baseline"}  # its order numbers the rule sets
        self._versions: dict[Rules, Rules] = {}  # each with the rules that it is a version of
        self._taught: dict[tuple[Table, Strategy, Lesson], list[Strategy]] = {}
        self._lesson = self._lesson_in(setup.rules.values())
        self._tunes = not setup.settings["no_tune"]
        self._learners = list(dict.fromkeys(bot.name for bot in setup.strategies if self._can_tune(bot)))
        self.tunings = tunings if self._learners else 1
        most = MOST_IN_GENERAL if self._lesson.is_general else MOST_FOR_TRAITS
        usual = runner.games if together else -(-runner.games // PRACTICE_SHARE)
        self._practice = setup.settings["tune_games"] or min(usual, most)
        self._alone = math.ceil(self._practice * ALONE_SHARE) if together else self._practice
        self._shared = self._practice - self._alone
        self._starts: dict[tuple[Table, Strategy, Lesson], Strategy] = {}  # after the shared games
        told = {"games": self._practice, "bots": self._learners, "tunings": self.tunings}
        runner.note(TUNING, told | {"shared": self._shared})

    def play(
        self,
        stage: str,
        variants: Mapping[str, Rules],
        traits: Collection[str] = (),
        *,
        rivals: Lineups | None = None,
        versions_of: Rules | None = None,
    ) -> None:
        """Arms for the baseline and for each variant, with the worth of `traits`. Equal rules share theirs.

        Versions of rules that have played are set against those, whose bots practise on. The baseline plays no more.
        """
        for label, rules in variants.items():
            self._labels.setdefault(rules, label)
        if versions_of:
            self._versions |= dict.fromkeys(variants.values(), versions_of)
        else:
            self._lesson |= self._lesson_in(variants.values())
        jobs: dict[str, Job] = {}
        for rules in dict.fromkeys([*([] if versions_of else [self.baseline]), *variants.values()]):
            for players, bots in (rivals or self.lineups).items():
                jobs |= self._jobs(stage, (rules, players), bots, range(self.tunings), traits)
        runner, cached = self.runner, [name for name, job in jobs.items() if job.rules == self.baseline]
        label = _ACTIVITIES[stage]
        arms = runner.play_all(jobs, width=_width_to_stop_at, shared_by=self.tunings, label=label, cached=cached)
        self.arms |= arms
        if runner.precision and self.tunings > 1 and (width := _width(arms)) > runner.precision:
            runner.progress.warn(
                f"Stopped at ±{width:.2g} pp: the tunings differ by more than further games could make up for."
            )

    def settle(
        self, stage: str, cards: Mapping[Rules, Collection[str]], most: float, show: Callable[[], object] = dict
    ) -> None:
        """Plays on at each table that has one of its `cards` still open, up to `most` times the games."""
        runner, look = self.runner, 1
        while not runner.precision and GROWTH**look <= most and (open_tables := self._open(stage, cards)):
            show()
            games = round(runner.games * GROWTH ** (look - 1) * (GROWTH - 1))
            for place, (table, tunings) in enumerate(open_tables.items()):
                jobs = self._jobs(stage, table, self.lineups[table[1]], tunings, look=look)
                runner.progress.expect(games * (len(open_tables) - place))
                self.arms |= runner.play_all(jobs, games=games, shared_by=len(jobs), label="Settling")
            look += 1

    def tables(self, stage: str) -> dict[Table, Tunings]:
        return by_table(self.arms, stage)

    def keep_stories(self, stage: str, rules: Rules) -> None:
        """Of the rules that the page is about."""
        own = {name: arm for name, arm in self.arms.items() if name.startswith(stage) and arm.job.rules == rules}
        keep_stories(self.runner, own, striking=False)

    def keep_alerts(self, variants: Mapping[str, Rules]) -> None:
        """From the games of the first stage."""

        def arms(rules: Rules, players: int) -> list[Arm]:
            first = (arm for name, arm in self.arms.items() if name.startswith(f"{FIRST}-"))
            return [arm for arm in first if arm.job.players == players and arm.job.rules == rules]

        tables = ((label, rules, players) for label, rules in variants.items() for players in self.sizes)
        keep_alerts(self.runner, [Subject(label, arms(rules, n), arms(self.baseline, n)) for label, rules, n in tables])

    def bots_for(self, table: Table, bots: Sequence[Strategy], tunings: range = range(1)) -> list[tuple[Strategy, ...]]:
        """The lineup of each of these tunings."""
        taught = [self._tuned(table, bot, max(tunings.stop, self.tunings)) for bot in bots]
        return [tuple(each[tuning] for each in taught) for tuning in tunings]

    def work(self, rule_sets: float, *, traits: int = 0, practising: float = 0, versions: int = 0) -> float:
        """In ordinary games, for one stage in which so many rule sets play, after so many have practised."""
        replays = REPLAY_SHARE * (traits + 1) if traits else 0
        games = practising * (self._shared + self.tunings * self._alone) + versions * self._practice * VERSION_SHARE
        practice = len(self._learners) * games * TRAINING_COST
        return len(self.sizes) * (rule_sets * self.runner.games * (1 + replays) + practice)

    def practising(self, rule_sets: Iterable[Rules]) -> int:
        """How many of them have something to teach."""
        lesson = self._lesson
        return sum(lesson.is_general or not rules.printed.isdisjoint(lesson.traits) for rules in set(rule_sets))

    def _jobs(
        self,
        stage: str,
        table: Table,
        bots: Sequence[Strategy],
        tunings: range,
        traits: Collection[str] = (),
        *,
        look: int = 0,
    ) -> dict[str, Job]:
        """They measure the worth of `traits`, and through a random bar the mean worth that those are judged against."""
        (rules, players), later, jobs = table, f"{_LATER}{look}" if look else "", {}
        bars = tuple(trait for trait in traits_in_deck(rules) if trait in traits)
        first = self.runner.seed if stage == FIRST else fresh_seed(self.runner.seed, stage)
        lineups = self.bots_for(table, bots, tunings)
        for tuning, lineup in zip(tunings, lineups, strict=True):
            seed = fresh_seed(first, f"games {tuning}{later}") if tuning or later else first
            name = f"{stage}-{list(self._labels).index(rules)}-{players}-players-{tuning}{later}"
            jobs[name] = Job(rules, players, lineup, seed, bars, random_bar=bool(bars))
        return jobs

    def _open(self, stage: str, cards: Mapping[Rules, Collection[str]]) -> dict[Table, range]:
        """Each table at which a card is not settled, with the tunings that should play on.

        For a change to be settled, the baseline plays on as well.
        """
        found, tables = {}, self.tables(stage)
        for table, played in tables.items():
            effects, alone = played.draw_effects
            is_asked = [card.name in cards.get(table[0], ()) for card in table[0].cards]
            is_open = ~is_settled(effects, self.runner.tolerance, played.games) & is_asked
            before = self.baseline, table[1]
            moving = self._open_changes(tables[before], played, cards.get(table[0], ())) if before in tables else []
            is_open |= [card.name in moving for card in table[0].cards]
            if is_open.any() and len(table[0].cards) > 1:
                count = len(played.sums)
                may_add = count < MOST_TUNINGS and table[0] not in self._versions
                differ = may_add and (effects.error > TUNINGS_DIFFER * alone.error)[is_open].any()
                found[table] = range(count, count + self.tunings) if differ else range(count)
                found |= {before: found[table]} if moving else {}
        return found

    def _open_changes(self, old: Tunings, new: Tunings, cards: Collection[str]) -> list[str]:
        """Those of the cards that the baseline has too, and whose change from there is not settled."""
        shared = [card.name for card in self.baseline.cards if card.name in cards]
        before, after = (measures(one.setting, *one.pooled) if shared else {} for one in (old, new))
        changes = {card: change(after[f"{CARD}:{card}"], before[f"{CARD}:{card}"]) for card in shared}
        return [card for card, one in changes.items() if is_open_change(one.value, one.high, self.runner.tolerance)]

    def _lesson_in(self, variants: Collection[Rules]) -> Lesson:
        """Every arm has the same, or a trait that only one had practised would seem to have changed."""
        lessons = (lesson_in(rules, players) for rules in (self.baseline, *variants) for players in self.sizes)
        return reduce(or_, lessons, Lesson(tuple(touched_traits(self.baseline, variants)), False))

    def _can_tune(self, bot: Strategy) -> bool:
        return self._tunes and can_practise(bot)

    def _tuned(self, table: Table, bot: Strategy, count: int) -> list[Strategy]:
        """At least so many, each after a practice of its own."""
        if not self._can_tune(bot):
            return [bot] * count
        if table[0] in self._versions:
            return [self._start(table, bot)] * count
        taught = self._taught.setdefault((table, bot, self._lesson), [])
        seeds = [fresh_seed(self.runner.seed, f"tuning {number}") for number in range(len(taught), count)]
        taught += self._practised(table, self._start(table, bot), self._alone, seeds, self._shared) if seeds else []
        return taught

    def _start(self, table: Table, bot: Strategy) -> Strategy:
        """After the games that all tunings share. A version's bot goes on from there."""
        if (key := (table, bot, self._lesson)) not in self._starts:
            given, seeds = self._versions.get(table[0]), [fresh_seed(self.runner.seed, "shared tuning")]
            start = self._start((given, table[1]), bot) if given and given != table[0] else bot
            games, earlier = (math.ceil(self._practice * VERSION_SHARE), self._shared) if given else (self._shared, 0)
            [self._starts[key]] = self._practised(table, start, games, seeds, earlier) if games else [start]
        return self._starts[key]

    def _practised(self, table: Table, bot: Strategy, games: int, seeds: Sequence[int], earlier: int) -> list[Strategy]:
        rules, players = table
        whose = "a fix" if rules in self._versions else self._labels[rules]
        label = f"{bot.name} for {whose}" + (f", {players} players" if len(self.sizes) > 1 else "")
        cached = rules == self.baseline
        return practised(
            self.runner, label, bot, table, self._lesson, games, seeds, earlier_games=earlier, cached=cached
        )


def by_table(arms: Mapping[str, Arm], stage: str = "") -> dict[Table, Tunings]:
    """The games of one stage, or of all these arms."""
    tunings: dict[str, list[Arm]] = {}
    for name in sorted(name for name in arms if not stage or name.startswith(f"{stage}-")):
        tunings.setdefault(name.partition(_LATER)[0], []).append(arms[name])
    found: dict[Table, Tunings] = {}
    for _, (first, *later) in sorted(tunings.items(), key=lambda named: (len(named[0]), named[0])):
        played = found.setdefault((first.job.rules, first.job.players), Tunings(first.setting, []))
        played.sums.append(reduce(fold, (arm.sums for arm in later), first.sums))
    return found


def _width_to_stop_at(arms: dict[str, Arm]) -> float:
    return min(_width(arms), _width(arms, games_alone=True) / FUTILE_SHARE)


def _width(arms: dict[str, Arm], *, games_alone: bool = False) -> float:
    """Of what is judged, and of its change from the rules whose arms come first."""
    baselines: dict[int, dict[str, Measure]] = {}
    widths = []
    for (_, players), played in by_table(arms).items():
        sums, left_out = played.pooled
        estimated = played.setting, sums, () if games_alone else left_out
        found = measures(*estimated)
        widths += [widest_interval(*estimated), widest_change(baselines.setdefault(players, found), found)]
    return max(widths)
