"""Plays rule sets side by side on the same seeds, each with bots tuned again from the same start, seed and effort."""

from collections.abc import Collection, Mapping, Sequence

from evobalance.config.rules import Rules
from evobalance.experiments.changes.touched import traits_in_deck
from evobalance.experiments.tuning import tuned
from evobalance.running.job import Job, fresh_seed
from evobalance.running.lab import Lab
from evobalance.running.record import Arm, Setup
from evobalance.stats.changes import widest_change
from evobalance.stats.measures import measures
from evobalance.stats.precision import widest_interval
from evobalance.strategies.strategy import Strategy

MOST_DEFAULT_TUNING = 200_000  # games for each tuning; a shorter experiment tunes for as many games as an arm has
TUNING_COST = 2  # a tuning game takes about as long as this many ordinary ones
REPLAY_SHARE = 0.5  # of games, about, that are played again under one bar

# The stages of an experiment. Each has seeds of its own, and its arms' names begin with it.
FIRST, FRESH, RIVAL = "first", "fresh", "rival"
NOISE = "noise"  # ends the name of the arm in which the baseline's bots were tuned from a second seed
TUNING = "tuning"  # the step that says who was tuned, and for how long

_ACTIVITIES = {FIRST: "Playing", FRESH: "Playing fresh seeds", RIVAL: "Asking rival"}


class Trial:
    def __init__(self, lab: Lab, setup: Setup) -> None:
        self.lab = lab
        self.baseline = setup.baseline
        self.players = setup.players[0]
        self.bots = setup.strategies
        self._tuning_games = setup.settings["tune_games"] or min(lab.games, MOST_DEFAULT_TUNING)
        self._tunes = not setup.settings["no_tune"]
        self._labels = {self.baseline: "the baseline"}
        self.arms: dict[str, Arm] = {}  # of every stage so far
        self._tuned: dict[str, Strategy] = {}
        self._learners = list({bot.name: None for bot in self.bots if self._can_tune(bot)})
        facts = {"games": self._tuning_games, "bots": self._learners}
        lab.step(TUNING, lambda: facts, inputs=facts)

    def job(self, rules: Rules, bots: Sequence[Strategy], seed: int, traits: Collection[str] = ()) -> Job:
        """It measures the worth of `traits`, and through a random bar the mean worth that they are judged against."""
        bars = tuple(trait for trait in traits_in_deck(rules) if trait in traits)
        return Job(rules, self.players, tuple(bots), seed, bars, random_bar=bool(bars))

    def play(
        self, stage: str, variants: Mapping[str, Rules], traits: Collection[str] = (), rival: Strategy | None = None
    ) -> dict[Rules, Arm]:
        """An arm for the baseline and for each variant. Equal rules share one, since they would play alike."""
        for label, rules in variants.items():
            self._labels.setdefault(rules, label)
        seed = self.lab.seed if stage == FIRST else fresh_seed(self.lab.seed, stage)
        bots = (rival,) if rival else self.bots
        names = {rules: f"{stage}-{n}" for n, rules in enumerate(dict.fromkeys([self.baseline, *variants.values()]))}
        jobs = {}
        for rules, name in names.items():
            jobs[name] = self.job(rules, self.bots_for(rules, bots), seed, traits)
            if rules == self.baseline and self._learners and not rival:
                jobs[f"{stage}-{NOISE}"] = self.job(rules, self.bots_for(rules, bots, again=True), seed, traits)
        self.arms |= self.lab.play_all(jobs, width=_width, label=_ACTIVITIES[stage])
        return {rules: self.arms[name] for rules, name in names.items()}

    def bots_for(self, rules: Rules, bots: Sequence[Strategy], *, again: bool = False) -> list[Strategy]:
        return [self._tune(bot, rules, again) if self._can_tune(bot) else bot for bot in bots]

    def tuning_work(self, rule_sets: int) -> int:
        """In ordinary games, for so many rule sets and the baseline's second tuning."""
        return int(len(self._learners) * (rule_sets + 1) * self._tuning_games * TUNING_COST)

    def playing_work(self, rule_sets: int, traits: int = 0) -> int:
        """In ordinary games, for one stage."""
        replays = REPLAY_SHARE * (traits + 1) if traits else 0
        return round((rule_sets + bool(self._learners)) * self.lab.games * (1 + replays))

    def _can_tune(self, bot: Strategy) -> bool:
        return self._tunes and bot.kind == "heuristic"

    def _tune(self, start: Strategy, rules: Rules, again: bool) -> Strategy:
        label = f"{start.name}{' again' if again else ''} for {self._labels[rules]}"
        if label not in self._tuned:
            seed = fresh_seed(self.lab.seed, "tuning again" if again else "tuning")
            self._tuned[label] = tuned(self.lab, label, start, rules, self.players, self._tuning_games, seed)
        return self._tuned[label]


def _width(arms: dict[str, Arm]) -> float:
    """Of what is judged, and of its change from the baseline."""
    baseline, *others = (measures(arm.setting, arm.sums) for arm in arms.values())
    judged = [widest_interval(arm.setting, arm.sums) for arm in arms.values()]
    return max(*judged, *(widest_change(baseline, other) for other in others), 0.0)
