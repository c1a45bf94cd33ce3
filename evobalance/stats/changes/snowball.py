"""A change after which early leaders run away, or players are wiped out, much more often."""

from collections.abc import Iterator

import numpy as np

from evobalance.stats.alerts.alert import SNOWBALL, Alert
from evobalance.stats.changes.deck_size import Readings
from evobalance.stats.inference.ratios import rate
from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.tables.game import game_measures

MUCH_MORE = 10.0  # pp
CERTAIN = 3.0  # standard errors by which the rise must pass half of that
FEWEST_GAMES = 500


def snowball_alerts(
    setting: Setting, sums: Sums, old_setting: Setting, old_sums: Sums, with_blanks: Readings | None = None
) -> Iterator[Alert]:
    """A longer game gives more time to be wiped out, so that rise is counted from a deck of the same size."""
    if min(games_in(sums), games_in(old_sums)) < FEWEST_GAMES:
        return
    after, before = _rates(setting, sums), _rates(old_setting, old_sums)
    for cause, (value, error) in after.items():
        old, old_error = before[cause]
        if with_blanks and cause == "wipe_outs":
            old, old_error = max((old, old_error), tuple(with_blanks["wipe_out_rate"]))
        if value - old >= max(MUCH_MORE, MUCH_MORE / 2 + CERTAIN * np.hypot(error, old_error)):
            yield Alert(SNOWBALL, cause, size=value, before=before[cause][0])


def _rates(setting: Setting, sums: Sums) -> dict[str, tuple[float, float]]:
    """Each in percent, with its standard error. The leader is taken halfway, as games differ in length."""
    measures, leaders = game_measures(setting, sums), rate(sums["timing_leader_win_rate"])
    wiped, halfway = measures["wipe_out_rate"], measures["rounds"].value / 2
    value, error = (float(np.interp(halfway, 1 + np.arange(len(one)), one)) for one in (leaders.value, leaders.error))
    return {"leaders": (value, error), "wipe_outs": (wiped.value, wiped.error)}
