"""The games of `try`: half the practice, short readings to find a price, the other half, and then the measurement."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from evobalance.config.rules import Rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.experiments.changes.change_tables import CHOSEN, DECISION, Contrast, Stage, variants_of
from evobalance.experiments.changes.factors import RULES_FILE, Base, label_of
from evobalance.experiments.changes.pricing import GOOD_ENOUGH, Pricing, Version
from evobalance.experiments.changes.screening import announce, screen
from evobalance.experiments.changes.side_by_side import FIRST, FRESH, Comparison, Lineups
from evobalance.experiments.changes.touched import levers, touched_traits
from evobalance.experiments.changes.try_tables import HALFWAY, OFFER, Halfway, doubts_in, tried_cards
from evobalance.running.runner import Runner
from evobalance.stats.changes.forecast import Reading, pooled
from evobalance.stats.changes.rows import CARD
from evobalance.stats.inference.verdicts import FAIR
from evobalance.store.job import fresh_seed
from evobalance.store.saved import Setup
from evobalance.strategies.heuristic.tuning.schedules import FIRST_HALF, SECOND_HALF, Lesson, Stretch, lesson_in

TUNING_SHARE, HALFWAY_SHARE, READING_SHARE = 2 / 5, 1 / 2, 1 / 4  # of --games
MOST_READINGS = 5
NEAR_THE_EDGE = 0.5  # pp from the tolerance: such a card plays twice the games
USUAL_COPIES = 4  # and so does one with fewer

Offer = dict[str, Version]  # by trait


class _Lessons(Comparison):
    """Only the traits' own weights learn, and a baseline that the bots know is left alone."""

    TUNINGS = 5  # more of them would each learn too little in a minute, and all fall short alike

    def learn_half(self, label: str, rule_sets: Sequence[Rules], half: Stretch) -> None:
        self._labels.setdefault(rule_sets[0], label)
        for players, bots in self.lineups.items():
            for bot in dict.fromkeys(filter(self._can_tune, bots)):
                self._tune(bot, [(rules, players) for rules in rule_sets], half)

    def lend(self, rules: Rules, to: Rules) -> None:
        for ((known, players), bot), taught in list(self._taught.items()):
            if known == rules:
                self._taught.setdefault(((to, players), bot), taught)

    def _lesson_in(self, variants: Collection[Rules]) -> Lesson:
        """An offer is a version of the same cards, and brings no new lesson."""
        return self._lessons[0] if self._lessons else super()._lesson_in(variants)

    def _lesson_for(self, rules: Rules) -> Lesson:
        traits = lesson_in(rules, self.sizes[0]).traits if rules == self.baseline else self._lessons[0].traits
        return Lesson(traits, is_general=False)

    def _default_tuning_games(self) -> int:
        return math.ceil(self.runner.games * TUNING_SHARE)


class _Trial:
    def __init__(self, runner: Runner, setup: Setup, lineups: Lineups, base: Base) -> None:
        self._runner, self._setup, self._base = runner, setup, base
        self._lessons = _Lessons(runner, setup, lineups)
        [(self._label, self._rules)] = variants_of(setup).items()
        self._cards = tried_cards(setup)
        self._levers = levers(self._rules, self._cards, touched_traits(setup.baseline, [self._rules]))
        self._pricings = {name: Pricing(name, self._rules, runner.tolerance) for name in self._levers}
        self._original = {name: pricing.original for name, pricing in self._pricings.items()}
        self._variants = {self._label: self._rules}
        self._halfway: Halfway = {}

    def play(self) -> None:
        lessons, runner = self._lessons, self._runner
        practice, arm = lessons.tuning_work([self._rules]), lessons.playing_work(1)
        measuring = lessons.tuning_work([self._setup.baseline]) + 2 * arm
        announce(lessons, "One trial", practice + (HALFWAY_SHARE + READING_SHARE + 1) * arm + measuring)

        lessons.learn_half(self._label, [self._rules], FIRST_HALF)
        halfway = self._read("A first reading", self._original, HALFWAY_SHARE)
        is_known = all(math.isfinite(sum(pair)) for cards in halfway.values() for pair in cards.values())
        self._halfway = halfway if is_known and lessons.tunings > 1 else {}
        runner.note(HALFWAY, self._halfway)
        offer, is_doubled = self._search() if is_known else self._original, self._needs_more_games(halfway)
        runner.progress.expect(practice / 2 + measuring + arm * (is_doubled + (offer != self._original)))

        lessons.learn_half(self._label, [self._rules, *self._offered(offer).values()], SECOND_HALF)
        lessons.play(FIRST, self._variants, doubled=self._rules if is_doubled else None)
        lessons.keep_stories(FIRST, self._rules)
        self._write(*self._settle(offer))

    def _search(self) -> Offer:
        offer = self._best_guess(self._pricings)
        for number in range(1, MOST_READINGS + 1):
            if all(self._pricings[name].is_read(version) for name, version in offer.items()):
                break
            self._read(f"Price {number}", offer, READING_SHARE)
            offer = self._best_guess(self._pricings)
        return offer

    def _settle(self, offer: Offer) -> tuple[Offer, dict[str, float]]:
        """The first offer stands if the games bear it out. Otherwise it is corrected once, on fresh seeds."""
        stage = self._stage(FIRST)
        doubts = doubts_in(self._setup, stage, self._halfway, self._runner.tolerance)
        doubted = {card for (_, card), doubt in doubts.items() if doubt}
        effects = self._measured(stage, self._original)
        unfair = [name for name in effects if doubted.isdisjoint(self._levers[name]) and not self._is_fair(stage, name)]
        effects = self._measured(stage, offer) if offer != self._original else effects
        is_needless = any(offer[name] != self._original[name] for name in offer if name not in unfair)
        if not is_needless and all(self._is_within(effects, name, GOOD_ENOUGH) for name in unfair):
            return offer, effects
        better = self._best_guess(unfair)
        if better in (offer, self._original):
            return better, effects
        self._runner.progress.expect(self._lessons.playing_work(2))
        offered = self._offered(better)
        self._runner.note(CHOSEN, next(iter(offered)))
        self._lessons.play(FRESH, offered)
        return better, self._measured(self._stage(FRESH), better)

    def _write(self, offer: Offer, effects: Mapping[str, float]) -> None:
        is_proposed = any(self._is_within(effects, name) for name in offer if offer[name] != self._original[name])
        self._runner.note(DECISION, {"best": label_of(self._levels(offer)), "proposed": is_proposed})
        comment = "The version that evobalance try offers." if is_proposed else "The rules as they were tried."
        levels = self._levels(offer) if is_proposed else {}
        self._runner.write(RULES_FILE, self._base.file_text(levels, self._runner.folder, comment))

    def _best_guess(self, names: Collection[str]) -> Offer:
        offer = dict(self._original)
        for name in names:
            pricing = self._pricings[name]
            while (version := pricing.best_guess()) and not self._is_playable(offer | {name: version}):
                pricing.refuse(version)
            offer[name] = version or pricing.original
        return offer

    def _is_playable(self, offer: Offer) -> bool:
        try:
            self._rules_of(offer)
        except InputError:
            return False
        return True

    def _levels(self, offer: Offer) -> dict[str, str]:
        return {key: value for name, one in offer.items() for key, value in self._pricings[name].levels(one).items()}

    def _rules_of(self, offer: Offer) -> Rules:
        return self._base.with_levels(self._levels(offer)) if offer != self._original else self._rules

    def _offered(self, offer: Offer) -> dict[str, Rules]:
        """As a variant to measure, unless it changes nothing."""
        if offer == self._original:
            return {}
        label, rules = label_of(self._levels(offer)), self._rules_of(offer)
        self._lessons.lend(self._rules, to=rules)
        self._variants[label] = rules
        self._runner.note(f"{OFFER} {len(self._variants) - 1}", {label: rules_text(rules)})
        return {label: rules}

    def _read(self, name: str, offer: Offer, share: float) -> Halfway:
        """With the bots that have learnt the card as it was given."""
        lessons, rules, tunings = self._lessons, self._rules_of(offer), range(self._lessons.tunings)
        jobs = {
            f"{players}: {tuning}": lessons.job(
                (rules, players),
                lessons.bots_for((self._rules, players), bots, tuning),
                fresh_seed(self._runner.seed, f"{name} {tuning}"),
            )
            for players, bots in lessons.lineups.items()
            for tuning in tunings
        }
        found = screen(self._runner, name, jobs, math.ceil(share * self._runner.games / len(tunings)), "imbalance")
        readings = {str(n): reduce(pooled, [found[f"{n}: {tuning}"] for tuning in tunings]) for n in lessons.sizes}
        self._note(offer, self._tried_in(reduce(pooled, readings.values())))
        return {players: self._tried_in(reading) for players, reading in readings.items()}

    def _tried_in(self, reading: Reading) -> dict[str, list[float]]:
        return {card: [reading.values[card], reading.variances[card] ** 0.5] for card in self._cards}

    def _measured(self, stage: Stage, offer: Offer) -> dict[str, float]:
        sides = [stage.sides[self._rules_of(offer), players] for players in self._setup.players]
        measures = {card: [side.measures[f"{CARD}:{card}"] for side in sides] for card in self._cards}
        effects = {card: _mean([(one.value, one.error) for one in each]) for card, each in measures.items()}
        return self._note(offer, effects)

    def _note(self, offer: Offer, effects: Mapping[str, Sequence[float]]) -> dict[str, float]:
        """Returns the effect of each trait's cards, where that is known."""
        means = {name: _mean([effects[card] for card in cards]) for name, cards in self._levers.items()}
        known = {name: mean for name, mean in means.items() if math.isfinite(sum(mean))}
        for name, mean in known.items():
            self._pricings[name].note(offer[name], *mean)
        return {name: effect for name, (effect, _) in known.items()}

    def _stage(self, name: str) -> Stage:
        contrast = Contrast(self._setup, self._variants, self._runner.tolerance)
        return Stage(name, contrast, self._lessons.arms, self._lessons.tunings)

    def _is_fair(self, stage: Stage, name: str) -> bool:
        sides = [stage.sides[self._rules, players] for players in self._setup.players]
        return all(side.subjects[f"{CARD}:{card}"]["verdict"] == FAIR for side in sides for card in self._levers[name])

    def _is_within(self, effects: Mapping[str, float], name: str, share: float = 1) -> bool:
        return abs(effects.get(name, math.inf)) <= share * self._runner.tolerance

    def _needs_more_games(self, halfway: Halfway) -> bool:
        """The first reading has seeds of its own, so that this choice cannot bend the final interval."""
        is_rare = any(card.copies < USUAL_COPIES for card in self._rules.cards if card.name in self._cards)
        sizes = [abs(effect) for cards in halfway.values() for effect, _ in cards.values()]
        return is_rare or any(abs(size - self._runner.tolerance) < NEAR_THE_EDGE for size in sizes)


def _mean(estimates: Sequence[Sequence[float]]) -> tuple[float, float]:
    """With its standard error."""
    values, errors = zip(*estimates, strict=True)
    return sum(values) / len(values), math.hypot(*errors) / len(errors)


def play(runner: Runner, setup: Setup, lineups: Lineups, base: Base) -> None:
    _Trial(runner, setup, lineups, base).play()
