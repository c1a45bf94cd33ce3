"""The baseline with as many blank cards as a variant adds, which tells its cards from its bigger deck."""

from functools import reduce

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.errors import InputError
from evobalance.running.play import SLICE_GAMES, play_slice
from evobalance.running.pool import Stop
from evobalance.running.runner import Runner
from evobalance.stats.changes.deck_size import Readings, readings
from evobalance.stats.setting import Sums
from evobalance.stats.tables.sums import fold
from evobalance.store.job import Job, blocks, fresh_seed

SHARE, FEWEST_GAMES, MOST_GAMES = 4, 100, 8000  # it has the baseline's games divided by the first
BLANK = "blank_card"


def blank_readings(runner: Runner, baseline: Job, rules: Rules, games: int) -> Readings | None:
    """None unless the deck has grown. A blank card scores 1 point as a trait, and does nothing."""
    added = sum(card.copies for card in rules.cards) - sum(card.copies for card in baseline.rules.cards)
    games = min(games // SHARE, MOST_GAMES)
    if added <= 0 or games < FEWEST_GAMES:
        return None
    try:
        blanks = load_rules(baseline.rules, {f"traits.{BLANK}.points": 1, f"deck.{BLANK}": added})
        check_table(blanks, baseline.players)
    except InputError:  # the baseline has no room for another kind of card
        return None
    job = Job(blanks, baseline.players, baseline.strategies, fresh_seed(baseline.seed, "blanks"))

    def compute() -> Readings:
        with runner.progress.task("Playing with blank cards", games) as advance:
            slices = []
            for played, sums in runner.pool.map(_play, ((job, part) for part in blocks(0, games, SLICE_GAMES))):
                slices.append(sums)
                advance(played, 1)
        return readings(job.setting, reduce(fold, slices))

    found: Readings = runner.step("blanks", compute, [job.to_json(), games], cached=job.is_reproducible)
    return found


def _play(task: tuple[Job, range], stop: Stop) -> tuple[int, Sums]:
    return len(task[1]), play_slice(*task, stop).sums
