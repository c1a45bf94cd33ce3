"""The estimates that are shown while the games go on, and the guess at how long they will take."""

import math
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from evobalance.config.names import printable
from evobalance.config.rules import Rules
from evobalance.experiments.changes.screening import sums_of
from evobalance.experiments.changes.side_by_side import Comparison
from evobalance.running.pool import Threads
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import Tunings
from evobalance.stats.tables.sums import Sums, fold
from evobalance.store.job import Job, fresh_seed
from evobalance.strategies.strategy import Strategy

LIVE_GAMES = (500, 1000, 2000, 4000, 6000, 8000, 12_000, 16_000)
FIRST_SHARE = 2  # the first estimate has a block divided by this


class Rough(NamedTuple):
    """A card's draw effect so far."""

    card: str
    label: str
    players: int
    effect: float
    low: float
    high: float
    games: int
    verdict: str
    reason: str


Watcher = Callable[[list[Rough]], object]


def roughs(tables: Iterable[Tunings], cards: Collection[str], tolerance: float) -> list[Rough]:
    columns = "draw_effect", "draw_effect_low", "draw_effect_high", "games", "verdict", "reason"
    return [
        Rough(card, row["label"], played.setting.players, *(row[column] for column in columns))
        for played in tables
        for card, row in played.cards(tolerance).items()
        if card in cards
    ]


def rough_estimates(
    rules: Rules,
    cards: Collection[str],
    players: int,
    bots: Sequence[Strategy],
    *,
    jobs: int = 1,
    tolerance: float = 1.0,
    seed: int = 0,
) -> Iterator[list[Rough]]:
    """Ever sharper, from bots that have not practised. Nothing is stored."""
    job, sums = _first_job(rules, players, bots, seed), Sums()
    with closing(Threads(jobs)) as pool:
        for start, end in zip((0, *LIVE_GAMES), LIVE_GAMES, strict=False):
            sums = fold(sums, sums_of(pool, {"": job}, range(start, end))[""])
            yield roughs([Tunings(job.setting, [sums])], cards, tolerance)


def show(runner: Runner, found: list[Rough], watch: Watcher | None, when: str = "") -> None:
    """A line for each table size."""
    if watch:
        watch(found)
    sizes = dict.fromkeys(one.players for one in found)
    for players in sizes:
        if known := [one for one in found if one.players == players and math.isfinite(one.high)]:
            told = ", ".join(f"{printable(one.label)} {one.effect:+.1f} ± {one.high - one.effect:.1f}" for one in known)
            where = f", with {players} players" if len(sizes) > 1 else ""
            runner.progress.say(f"{when or f'After {known[0].games:,} games'}{where}: {told} pp")


def announce(
    comparison: Comparison,
    rules: Rules,
    work: float,
    say: Callable[[str], str],
    cards: Collection[str] = (),
    watch: Watcher | None = None,
) -> None:
    """Plays a few games for a first estimate, and tells from them how long `work` ordinary games will take.

    It is a step, so that resuming plays no game for it again.
    """
    runner = comparison.runner
    jobs = {str(size): _first_job(rules, size, bots, runner.seed) for size, bots in comparison.lineups.items()}
    games = max(min(runner.games, *(job.block_games // FIRST_SHARE for job in jobs.values())), 1)

    def play() -> None:
        sums_of(runner.pool, jobs, range(1))  # any compiling happens here
        started = time.perf_counter()
        sums = sums_of(runner.pool, jobs, range(games))
        seconds = work * (time.perf_counter() - started) / (games * len(jobs))
        tables = [Tunings(job.setting, [sums[size]]) for size, job in jobs.items()]
        show(runner, roughs(tables, cards, runner.tolerance), watch, "First estimate, before any practice")
        more = " --precision decides the real number of games." if runner.precision else ""
        runner.progress.say(say(_in_words(seconds)) + more)

    runner.step("announced", play, inputs=work)
    runner.progress.expect(work)


def announce_work(comparison: Comparison, what: str, work: float) -> None:
    start = f"{what}: the work of about {float(f'{work:.2g}'):,.0f} games."
    announce(comparison, comparison.baseline, work, lambda length: f"{start} It will take {length}.")


def _first_job(rules: Rules, players: int, bots: Sequence[Strategy], seed: int) -> Job:
    return Job(rules, players, tuple(bots), fresh_seed(seed, "first estimate"))


def _in_words(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {round(seconds, -1):.0f} seconds" if seconds >= 10 else "a few seconds"
