"""Looks for what may break a game beyond a card's average, and stores it with the games that show it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from evobalance.config.limits import MAX_CARDS
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.experiments.blanks import blank_readings
from evobalance.experiments.stories import story_of
from evobalance.loops.search import Loops, find_loops
from evobalance.running.runner import Runner
from evobalance.stats.alerts import combos
from evobalance.stats.alerts.alert import COMBO, DULL, LOOP, SWING, Alert, anchors, gravest_first
from evobalance.stats.alerts.caps import limit_alerts
from evobalance.stats.alerts.examples import game_of
from evobalance.stats.alerts.sentences import GOAL_COLUMNS, dull_alerts, goals_table, idle_alerts
from evobalance.stats.alerts.sums import best_example
from evobalance.stats.alerts.swings import swing_alerts
from evobalance.stats.changes import deck_size
from evobalance.stats.changes.compared import Tunings
from evobalance.stats.changes.snowball import snowball_alerts
from evobalance.stats.inference.verdicts import STRONG, WEAK
from evobalance.stats.setting import Columns, Setting, Sums, games_in
from evobalance.stats.tables.run import frame
from evobalance.stats.tables.sums import fold
from evobalance.store.job import BLOCK_GAMES, fresh_seed
from evobalance.store.saved import Arm, SavedResult

STEP = "alerts"
MOST_FORCED = {True: 15, False: 4}  # suspects that are related, and others
FORCED_GAMES, MOST_LOOKS = 96, 8  # deals at each look; looks at each suspect
MOST_STORIES = 6  # of games, as each swells the page
_FORCED_CARDS = 6  # that the experiment adds to a game
_TABLES = {"goals": GOAL_COLUMNS, "deck_size": deck_size.COLUMNS}


class Subject(NamedTuple):
    """One rule set at one table size."""

    label: str
    arms: Sequence[Arm]
    baseline: Sequence[Arm] = ()


def keep_loops(runner: Runner, rules: Rules) -> Loops:
    """Each is written into the result's folder as a case."""

    def compute() -> dict[str, Any]:
        found = find_loops(rules)
        return {"alerts": list(map(asdict, found.alerts)), "traits": sorted(found.traits), "closing": found.closing}

    kept = runner.step("loops", compute, rules_text(rules, with_wording=True))
    return Loops(tuple(map(Alert.from_json, kept["alerts"])), frozenset(kept["traits"]), kept["closing"])


def keep_alerts(runner: Runner, subjects: Sequence[Subject]) -> None:
    inspections = [_Inspection(runner, subject) for subject in subjects]
    played = [[arm.job.to_json(), arm.games] for one in subjects for arm in (*one.arms, *one.baseline)]

    def compute() -> dict[str, Any]:
        loops = {one.label: one.loops for one in inspections}
        alerts = [replace(alert, variant=label) for label, found in loops.items() for alert in found.alerts]
        found = [(one, alert) for one in inspections for alert in one.alerts()]
        shown = [one.with_game(alert, is_told=place < MOST_STORIES) for place, (one, alert) in enumerate(found)]
        goals = [row for one in inspections for row in one.rows(goals_table(one.setting, one.sums))]
        sizes = [row for one in inspections if one.blanks for row in one.rows(one.deck_size())]
        return {"alerts": list(map(asdict, gravest_first([*alerts, *shown]))), "goals": goals, "deck_size": sizes}

    kept = runner.step(STEP, compute, hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest())
    alerts = list(map(Alert.from_json, kept["alerts"]))
    for alert, anchor in zip(alerts, anchors(alerts), strict=True):
        if alert.kind == LOOP:
            runner.write(f"{anchor}.toml", alert.case)


class _Inspection:
    def __init__(self, runner: Runner, subject: Subject) -> None:
        self._runner, self._arms, self._baseline = runner, subject.arms, subject.baseline
        self.label, self.setting = subject.label, subject.arms[0].setting
        self.sums = reduce(fold, (arm.sums for arm in subject.arms))
        self.loops, self.blanks = keep_loops(runner, self.setting.rules), None
        if self._baseline:
            self.blanks = blank_readings(runner, self._baseline[0].job, self.setting.rules, games_in(self._old[1]))

    @cached_property
    def _old(self) -> tuple[Setting, Sums]:
        return self._baseline[0].setting, reduce(fold, (arm.sums for arm in self._baseline))

    @cached_property
    def _new_traits(self) -> set[str]:
        """Those that the baseline, or else the base game, has not got as they are."""
        rules, known = self.setting.rules, self._old[0].rules if self._baseline else load_rules("default")
        new_cards = [card for card in rules.cards if card.name not in {old.name for old in known.cards}]
        changed = {trait.name for trait in rules.traits if trait not in known.traits}
        return changed | {name for card in new_cards for name in card.traits if name not in known.printed}

    def alerts(self) -> Iterator[Alert]:
        """A change is not blamed for what the baseline has too, and no card twice for one fault."""
        labels, told = {one.name: one.label for one in self.setting.rules.traits_and_game}, set(self.loops.traits)
        known = {(one.kind, one.traits) for one in _from_sums(*self._old)} if self._baseline else set()
        snowballs = snowball_alerts(self.setting, self.sums, *self._old, self.blanks) if self._baseline else ()
        for alert in gravest_first([*self._combos(), *snowballs, *_from_sums(self.setting, self.sums)]):
            is_old = self._new_traits.isdisjoint(alert.traits) and bool(self._baseline)
            if is_old and (alert.kind in (COMBO, DULL) or (alert.kind, alert.traits) in known):
                continue
            is_explained = bool(told) if is_old else not told.isdisjoint(alert.traits)
            if alert.kind == SWING and (is_explained or self._is_unfair(*alert.traits)):
                continue
            told.update(alert.traits if alert.kind == COMBO else ())
            names = tuple(labels[name] for name in alert.traits)
            yield replace(alert, labels=names, variant=self.label, players=self.setting.players)

    def _is_unfair(self, trait: str) -> bool:
        """All its cards are strong or weak on average. That is then their fault, and their verdict tells it."""
        judged = Tunings(self.setting, [self.sums]).cards(self._runner.tolerance)
        verdicts = {judged[card.name]["verdict"] for card in self.setting.rules.cards if trait in card.traits}
        return verdicts <= {STRONG, WEAK}

    def _combos(self) -> Iterator[Alert]:
        names, left = list(self.setting.trait_labels), dict(MOST_FORCED)
        for suspect in combos.suspects(self.setting, self.sums, self._new_traits):
            traits = {names[suspect.one], names[suspect.other]}
            if any(traits <= set(loop.traits) for loop in self.loops.alerts):
                continue
            is_forced = bool(traits & self._new_traits) and left[suspect.is_related] > 0 and self._can_force
            left[suspect.is_related] -= is_forced
            forcing = self._force(suspect) if is_forced else None
            if alert := combos.combo_alert(self.setting, self.sums, suspect, forcing):
                yield alert

    @property
    def _can_force(self) -> bool:
        """A bot that searches is too slow, and a plug-in may count the cards."""
        job = self._arms[0].job
        is_plain = job.is_reproducible and not any(bot.may_search for bot in job.bots)
        return is_plain and job.rules.cards_shuffled(job.players) + _FORCED_CARDS <= MAX_CARDS

    def _force(self, suspect: combos.Suspect) -> combos.Forcing:
        from evobalance.running.forcing import Forced, forced_leads  # Numba

        job, ways = self._arms[0].job, combos.ways_to_force(self.setting, suspect)
        job, leads = replace(job, seed=fresh_seed(job.seed, "forced")), np.zeros((len(ways), 0, 2))
        for first in range(0, MOST_LOOKS * FORCED_GAMES, FORCED_GAMES):
            tasks = [Forced(job, range(first, first + FORCED_GAMES), part) for part in np.array_split(ways, 2)]
            leads = np.hstack([leads, np.vstack(list(self._runner.pool.map(forced_leads, tasks)))])
            if not (found := combos.forcing(leads)).is_in_doubt:
                break
        return found

    def with_game(self, alert: Alert, *, is_told: bool) -> Alert:
        """Only the first arm's games have numbers that `replay` takes."""
        ranks = [best_example(alert, self.setting, arm.sums) for arm in self._arms]
        if not (rank := ranks[0] or max(ranks)):
            return alert
        arm, game = self._arms[ranks.index(rank)], game_of(rank)
        is_quick = arm.job.is_reproducible and arm.job.block_games >= BLOCK_GAMES // 4
        stories = list(self._runner.pool.map(story_of, [(arm.job, game, [])])) if is_told and is_quick else [None]
        return replace(alert, game=game if ranks[0] else None, story=stories[0])

    def deck_size(self) -> Columns:
        assert self.blanks
        return deck_size.deck_size_table(self.setting, self.sums, deck_size.readings(*self._old), self.blanks)

    def rows(self, columns: Columns) -> list[dict[str, Any]]:
        table = frame(columns).assign(variant=self.label, players=self.setting.players)
        return list(json.loads(table.to_json(orient="records")))


def _from_sums(setting: Setting, sums: Sums) -> list[Alert]:
    finders = limit_alerts, swing_alerts, idle_alerts, dull_alerts
    return [alert for finder in finders for alert in finder(setting, sums)]


def stored_alerts(saved: SavedResult) -> tuple[Alert, ...] | None:
    """None if nobody has looked: the result is of another kind, is unfinished, or is older than alerts."""
    return tuple(map(Alert.from_json, saved.steps[STEP]["alerts"])) if STEP in saved.steps and saved.finished else None


def stored_tables(saved: SavedResult) -> dict[str, pd.DataFrame]:
    """Those of `goals` and `deck_size` that have rows."""
    kept = saved.steps.get(STEP, {})
    return {
        name: pd.DataFrame(kept[name], columns=["variant", "players", *columns]).fillna(np.nan)
        for name, columns in _TABLES.items()
        if kept.get(name)
    }
