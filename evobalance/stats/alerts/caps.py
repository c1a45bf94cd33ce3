"""The games in which one of the engine's own limits cut an effect short."""

from collections.abc import Iterator

import numpy as np

from evobalance.config import limits
from evobalance.sim import vocabulary as v
from evobalance.sim.tally.counters import Tally
from evobalance.stats.alerts.alert import LIMIT, Alert
from evobalance.stats.alerts.examples import ranked
from evobalance.stats.setting import Setting, Sums, games_in

CAPS = {  # by number: the alert's cause, and what the engine allows
    v.USES_CAP: ("uses", f"{limits.MAX_USES} uses of one sentence in a round"),
    v.WAITING_CAP: ("waiting", f"{limits.MAX_WAITING:,} abilities waiting to resolve"),
    v.NUMBER_CAP: ("number", f"{limits.MAX_NUMBER} as the result of a “for each”, or as tiebreak points"),
    v.BANK_CAP: ("bank", f"{limits.MAX_BANK} tokens in the bank"),
    v.SCORE_CAP: ("score", f"{limits.MAX_SCORE:,} points"),
    v.PASSES_CAP: ("passes", "eight passes over standing effects that undo one another"),
    v.COUNTER_CAP: ("counters", f"{limits.MAX_NUMBER} counters of one kind in one place"),
    v.LASTING_CAP: ("lasting", f"{limits.MAX_LASTING} lasting effects at once"),
    v.RETURNS_CAP: ("returns", "cards that come back, or come from outside, in one game"),
}
assert len(CAPS) == v.CAPS
BLAMED_SHARE = 0.2  # of the games that reached the cap. A rarer trait was only standing by.


def cap_sums(setting: Setting, tally: Tally, first_game: int) -> Sums:
    games = np.flatnonzero(tally.capped.any(axis=1))
    masks = tally.capped[games]
    by_trait = masks[:, :, None] >> np.arange(len(setting.rules.traits_and_game)) & 1
    return {
        "cap_games": np.count_nonzero(masks, axis=0),
        "cap_traits": by_trait.sum(axis=0),
        "best_cap_games": (ranked(0, first_game + games)[:, None] * (masks != 0)).max(axis=0, initial=0),
    }


def limit_alerts(setting: Setting, sums: Sums) -> Iterator[Alert]:
    for cap in np.flatnonzero(sums["cap_games"]).tolist():
        games = sums["cap_games"][cap]
        blamed = np.flatnonzero(sums["cap_traits"][cap] >= BLAMED_SHARE * games)
        traits = [setting.rules.traits_and_game[number].name for number in blamed]
        yield Alert(LIMIT, CAPS[cap][0], tuple(traits), rate=float(100 * games / games_in(sums)))
