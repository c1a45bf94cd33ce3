"""Two traits that are worth far more together than apart.

The luck of the deal shows what they add together as the bots come by them. That points to a few suspects, which an
experiment then puts on the table, since a bot may seldom find what a player would.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from evobalance.sim.vocabulary import NOBODY, PLAYED_ON
from evobalance.stats.alerts.alert import COMBO, Alert
from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, Estimate, divide, estimate, root
from evobalance.stats.setting import Array, Setting, Sums, games_in

SUSPICIOUS = 3.0  # standard errors
LEAST_SUSPECTED = 0.1  # points, for one more copy of each
MOST_SUSPECTS = 16
FAR_MORE_DEALT, FAR_MORE_FORCED = 0.4, 2.0  # points: for one more copy of each; for one round with both in play
FEWEST_GAMES = 2000

# The ways in which a suspect is put on the table: for each of its traits, on which of two animals if on any.
_WAYS = ((None, None), (0, None), (None, 0), (0, 0), (0, 1))


class Suspect(NamedTuple):
    one: int
    other: int
    dealt: Estimate  # points
    is_related: bool


def suspects(setting: Setting, sums: Sums, new: Collection[str]) -> Iterator[Suspect]:
    """The clearest first, and then any that are related, which the bots may never have brought together.

    Each is taken out before the next is picked, as it also shows in the traits that share its cards.
    """
    if games_in(sums) < FEWEST_GAMES:
        return
    (products, squares), batches, covariance = sums["luck_products"], int(sums["luck_batches"]), sums["luck_covariance"]
    spread = np.where(sums["luck_spread"] > FEWEST_TO_TRUST, sums["luck_spread"], np.nan)
    error = divide(root((squares - products**2 / batches) * divide(batches, batches - 1)), spread)
    is_open, is_related = np.triu(error > 0), _related(setting, new)
    if not is_open.any():
        return
    # A player who does well draws more, which makes all their surprises larger.
    products = products - np.nanmedian(divide(np.diag(products), np.diag(covariance))) * covariance
    for place in range(2 * MOST_SUSPECTS):
        synergy = products / spread
        clarity = divide(synergy, error)
        is_clear = is_open & (clarity >= SUSPICIOUS) & (synergy >= LEAST_SUSPECTED)
        choice = is_clear if is_clear.any() and place < MOST_SUSPECTS else is_open & is_related
        if not choice.any():
            return
        one, other = map(int, np.unravel_index(np.where(choice, clarity, -np.inf).argmax(), choice.shape))
        if one != other:
            dealt = estimate(synergy[one, other], error[one, other], batches - 1)
            yield Suspect(one, other, dealt, bool(is_related[one, other]))
        echo = np.outer(covariance[one], covariance[other])
        echo += echo.T
        products = products - products[one, other] * echo / echo[one, other]
        is_open[one, other] = False


def _related(setting: Setting, new: Collection[str]) -> Array:
    """[trait, later trait] Both are new, or a new one names the other."""
    traits = setting.rules.traits
    meets = np.array([[one.name in new and other.name in {*new, *one.named} for other in traits] for one in traits])
    return np.asarray(np.triu(meets | meets.T, 1))


def ways_to_force(setting: Setting, suspect: Suspect) -> Array:
    """As `running.forcing` takes them."""
    traits = suspect.one, suspect.other
    cards = setting.carries.argmax(axis=0)

    def gift(trait: int, animal: int | None) -> tuple[int, int, int]:
        return (NOBODY, 0, 0) if animal is None else (trait, cards[trait], animal)

    return np.array([list(map(gift, traits, way)) for way in _WAYS], np.int64)


class Forcing(NamedTuple):
    """What the experiment shows, in points of lead."""

    is_on_one_animal: bool
    extra: Estimate  # of both, over what each gives alone
    apart: float  # the sum of what each gives alone

    @property
    def bar(self) -> float:
        """To be far more, it must also be large beside what the two give anyway."""
        return max(FAR_MORE_FORCED, self.apart / 2)

    @property
    def is_in_doubt(self) -> bool:
        """It could pass the bar, and is not yet sure to with room to spare."""
        return bool(self.extra.high > self.bar > self.extra.low - self.extra.error)


def forcing(leads: Array) -> Forcing:
    """`leads` is [way, game, manner of play]. Each way is played in the manner that does best in it."""
    bare, one, other, on_one_animal, on_one_side = (way[:, way.mean(axis=0).argmax()] for way in leads)
    is_on_one_animal = bool(on_one_animal.mean() > on_one_side.mean())
    extra = (on_one_animal if is_on_one_animal else on_one_side) - one - other + bare
    found = estimate(extra.mean(), extra.std(ddof=1) / np.sqrt(len(extra)), len(extra) - 1)
    return Forcing(is_on_one_animal, found, float((one + other - 2 * bare).mean()))


def combo_alert(setting: Setting, sums: Sums, suspect: Suspect, forced: Forcing | None) -> Alert | None:
    one, other = suspect.one, suspect.other
    both, apart, pairs = sums["luck_together"][one, other], None, len(sums["luck_together"]) ** 2 // 2
    if forced and forced.extra.low >= forced.bar:
        cause, size, apart = "one_side", forced.extra, forced.apart
        if forced.is_on_one_animal:
            met = sums["trait_meetings"][PLAYED_ON]
            cause, both = "one_animal", min(both, met[one, other] + met[other, one])
    elif suspect.dealt.value - suspect.dealt.reach(pairs) >= FAR_MORE_DEALT:
        cause, size = "dealt", suspect.dealt
    else:
        return None
    traits = sorted((setting.rules.traits[one], setting.rules.traits[other]), key=lambda trait: not trait.abilities)
    return Alert(
        COMBO,
        cause,
        tuple(trait.name for trait in traits),
        size=float(size.value),
        size_low=float(size.low),
        size_high=float(size.high),
        before=apart,
        rate=float(100 * both / (games_in(sums) * setting.players)),
    )
