import copy
import subprocess
import sys

import numpy as np
import pytest
from planted_games import NO_STOP, job_of, sums_of

from evobalance.running.play import play
from evobalance.sim.tally.counters import ALL_BUILDS_UP_TO
from evobalance.sim.vocabulary import CAPS
from evobalance.stats.alerts.luck import LEAD_BANDS
from evobalance.stats.tables.builds import builds_table
from evobalance.stats.tables.sums import fold, games_in

OF_ALERTS = ("luck_", "cap_", "best_", "sentence_")


def size_of(sums):
    return sum(part.nbytes for part in sums.values())


def test_sums_do_not_grow_with_the_games():
    job = job_of()
    block, many = sums_of(job, 1000), sums_of(job, 6000, block_games=200)
    assert games_in(many) == 6000
    tables = block.pop("trait_meetings"), many.pop("trait_meetings")
    assert tables[0].shape == tables[1].shape == (4, 19, 19)
    for sums, most in ((block, 130_000), (many, 230_000)):
        of_alerts = {name: sums.pop(name) for name in list(sums) if name.startswith(OF_ALERTS)}
        by_pair, by_lead, by_cap = 6 * 19 * 19, LEAD_BANDS * (19 + 1), CAPS * (19 + 2)
        assert size_of(of_alerts) == 8 * (by_pair + by_lead + by_cap + 1)
        assert size_of(sums) < most


def test_folding_leaves_its_parts_as_they_were():
    parts = [play(job_of(), block, NO_STOP).sums for block in (range(50), range(50, 100))]
    before = copy.deepcopy(parts)
    assert games_in(fold(fold({}, parts[0]), parts[1])) == 100
    np.testing.assert_equal(parts, before)


def test_builds_are_as_common_when_only_some_games_are_counted():
    job = job_of()
    early, late = (play(job, range(first, first + 1000), NO_STOP).sums for first in (0, ALL_BUILDS_UP_TO))
    assert (early["build_games"], late["build_games"]) == (1000, 250)
    alone, both = (builds_table(job.setting, sums)["per_100_games"][0] for sums in (early, fold(early, late)))
    assert both == pytest.approx(alone, rel=0.03)


def test_tables_need_no_numba():
    names = ("tables.run", "changes.compared", "changes.opinions", "tables.sums")
    modules = ", ".join(f"evobalance.stats.{name}" for name in names)
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'numba' not in sys.modules"], check=True)
