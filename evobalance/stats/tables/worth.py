"""What a trait is worth: how much less often one player wins when barred from it."""

from dataclasses import dataclass

import numpy as np

from evobalance.stats.inference.buckets import influences
from evobalance.stats.inference.estimate import Estimate, divide, estimate, root
from evobalance.stats.setting import Array, Setting, Sums, games_in

WORTHS = ("worth", "worth_per_copy", "excess_worth")


@dataclass(frozen=True)
class Worth:
    estimate: Estimate  # for each trait of the rules, in pp; unknown where it was not measured
    influences: Array  # [bucket, trait]


def worth_sums(wins: Array, barred_seats: Array, barred_wins: Array, buckets: Array) -> Sums:
    losses = wins[np.arange(len(wins)), barred_seats, None] - barred_wins
    return {"bar_losses": buckets @ losses, "bar_loss_products": losses.T @ losses}


def worths(setting: Setting, sums: Sums) -> dict[str, Worth]:
    """Each of WORTHS. All are weighted sums of the same games' losses, so their errors are exact."""
    games, by_bucket = games_in(sums), sums["bar_losses"]
    loss = by_bucket.sum(axis=0) / games
    # One more game lost and one won under each bar, so that a bar that never mattered yet is not taken for certain.
    scatter = sums["bar_loss_products"] - games * np.outer(loss, loss) + 2 * np.eye(len(loss))
    covariance = divide(scatter, games * (games - 1))
    share_drawn = sums["trait_play_rate"][1].sum() / (games * setting.trait_copies.sum())
    loss_influences = influences(by_bucket, sums["bucket_games"][:, None])
    return {
        name: Worth(
            estimate(weights @ loss, root(np.einsum("ti,ij,tj->t", weights, covariance, weights)), games - 1),
            loss_influences @ weights.T,
        )
        for name, weights in zip(WORTHS, _weights(setting, share_drawn), strict=True)
    }


def is_judged(setting: Setting) -> Array:
    """For each trait, whether enough games would give it an `excess_worth`."""
    return np.asarray(np.isfinite(_weights(setting)[-1]).all(axis=1))


def _weights(setting: Setting, share_drawn: float = 1) -> tuple[Array, Array, Array]:
    """[trait, bar] for each of WORTHS."""
    names = [trait.name for trait in setting.rules.traits]
    copies = share_drawn * setting.trait_copies / setting.players  # that an average player receives
    bars = np.eye(len(setting.bars) + setting.random_bar)
    worth = np.full((len(names), len(bars)), np.nan)
    for bar, name in enumerate(setting.bars):
        if copies[names.index(name)]:
            worth[names.index(name)] = 100 * bars[bar]
    total = worth[copies > 0].sum(axis=0)
    if np.isnan(total).any() and setting.random_bar:
        total = 100 * len(setting.random_bars) * bars[-1]
    per_copy = divide(worth, copies[:, None])
    mean = divide(total, copies.sum()) if np.count_nonzero(copies) > 1 else np.nan
    return worth, per_copy, per_copy - mean
