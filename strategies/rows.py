"""Both kinds of bot are rows of `WIDTH` floats. Files and results hold a row as text."""

import base64
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.jit.record import WIDTH

Matrix: TypeAlias = NDArray[np.float32]

MAX_ROWS = 24_000  # of all pages, as kernels read them
OWN = "traits."  # begins the name of each row that is one trait's own

_HALF, _SINGLE = np.dtype("<f2"), np.dtype("<f4")


def packed(rows: Matrix, *, exact: bool = False) -> str:
    """Three digits are plenty for what is learnt. An `exact` text is twice as long."""
    numbers = rows.astype(_SINGLE) if exact else rows.clip(np.finfo(_HALF).min, np.finfo(_HALF).max).astype(_HALF)
    return base64.b64encode(numbers.tobytes()).decode()


def unpacked(text: str, count: int) -> Matrix:
    """Raises ValueError if it is not so many rows."""
    content = base64.b64decode(text, validate=True)
    rows = np.frombuffer(content, _HALF if len(content) == count * WIDTH * _HALF.itemsize else _SINGLE)
    if not np.isfinite(rows).all():
        raise ValueError(text)
    return rows.reshape(count, WIDTH).astype(np.float32)
