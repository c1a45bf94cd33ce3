"""From a block's tally to its rows and sums, and from many blocks' sums to one.

Sums are stored with a result, so their names, shapes and order are part of its format.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.stats.alerts.sums import alert_sums, fold_examples
from evobalance.stats.inference.buckets import bucket_matrix
from evobalance.stats.setting import Array, Setting, Sums, games_in
from evobalance.stats.tables.builds import build_sums, fold_builds
from evobalance.stats.tables.cards import effect_sums, use_sums
from evobalance.stats.tables.game import game_sums
from evobalance.stats.tables.rounds import round_sums
from evobalance.stats.tables.seats import seat_sums
from evobalance.stats.tables.striking import fold_records, record_sums
from evobalance.stats.tables.traits import trait_sums
from evobalance.stats.tables.worth import worth_sums

__all__ = ["Sums", "block_rows", "block_sums", "fold", "games_in", "pool"]


def block_sums(
    setting: Setting,
    tally: Tally,
    seating: Array,
    first_game: int,
    barred_seats: Array | None = None,
    barred_wins: Array | None = None,
) -> Sums:
    """`seating` is [game, seat] strategies; `barred_wins` is [game, bar] the barred seat's win share under each bar."""
    buckets = bucket_matrix(first_game, len(seating))
    sums = {
        **game_sums(tally, buckets),
        **seat_sums(setting, tally, seating, buckets),
        **effect_sums(setting, tally, seating, buckets),
        **use_sums(setting, tally),
        **trait_sums(setting, tally),
        **round_sums(tally),
        **build_sums(tally),
        **record_sums(tally, first_game),
        **alert_sums(setting, tally, first_game),
    }
    if setting.has_bars:
        assert barred_seats is not None and barred_wins is not None
        sums |= worth_sums(tally.wins, barred_seats, barred_wins, buckets)
    return sums


def fold(total: Sums, block: Sums) -> Sums:
    """The sums of both, which are left as they are. An empty total stands for no games."""
    if not total:
        return block
    merged = fold_builds(total, block) | fold_records(total, block) | fold_examples(total, block)
    return {name: merged[name] if name in merged else np.asarray(total[name] + block[name]) for name in block}


def pool(tunings: Sequence[Sums]) -> tuple[Sums, list[Sums]]:
    """The sums of all, and if there are several, those without each in turn."""
    places = range(len(tunings)) if len(tunings) > 1 else ()
    return reduce(fold, tunings), [reduce(fold, [*tunings[:place], *tunings[place + 1 :]]) for place in places]


def block_rows(setting: Setting, tally: Tally, seating: Array, first_game: int) -> dict[str, Array]:
    """A row for each player of each game. `strategy` is an index into the setting's strategies."""
    games, players = seating.shape
    rows = {
        "game": np.arange(first_game, first_game + games, dtype=np.int64).repeat(players),
        "seat": np.tile(np.arange(1, players + 1, dtype=np.int16), games),
        "strategy": seating.ravel(),
        "score": tally.scores.ravel(),
        "win": tally.wins.ravel(),
        "rounds": tally.games["rounds"].astype(np.int32).repeat(players),
        "moves": tally.games["moves"].astype(np.int32).repeat(players),
    }
    opening = _by_column([f"opening:{card.name}" for card in setting.rules.cards], tally.opening)
    played = _by_column([f"played:{trait.name}" for trait in setting.rules.traits], tally.played)
    return rows | opening | played


def _by_column(names: list[str], counts: Array) -> dict[str, Array]:
    return dict(zip(names, np.ascontiguousarray(counts.reshape(-1, len(names)).T), strict=True))
