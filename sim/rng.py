"""Random numbers by hashing (SplitMix64's mixer), so that any game can be played without those before it.

Unsigned arithmetic stays in this file: Numba turns a uint64 mixed with an int into a signed number.
"""

import numpy as np

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import COMPILER_IS_OFF

# Streams of one game. Changing a number here changes every game.
SHUFFLE, FOOD, ESCAPES = range(3)
CHOICES = 6  # plus the seat

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)

if COMPILER_IS_OFF:
    np.seterr(over="ignore")  # wrapping round is the point


@kernel
def mix(seed: int, salt: int) -> int:
    """63 random bits from two numbers that are not negative."""
    bits = np.uint64(seed) + (np.uint64(salt) + np.uint64(1)) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return int(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))


@kernel
def stream_seed(seed: int, game: int, stream: int) -> int:
    return mix(mix(mix(seed, 0), game), stream)


@kernel
def below(bits: int, limit: int) -> int:
    """Turn the result of `mix` into a number from 0 to `limit` - 1, for a limit up to a hundred million."""
    return ((bits >> 27) * limit) >> 36


@kernel
def fraction(bits: int) -> float:
    """Turn the result of `mix` into a number from 0 up to 1."""
    return (bits >> 10) * 2.0**-53
