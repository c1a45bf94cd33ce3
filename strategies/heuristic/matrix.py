"""A matrix as named rows of text, which is how files and results hold it."""

import base64
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.heuristic.layout import Layout

Matrix: TypeAlias = NDArray[np.float32]  # [page, row, unit]

_HALF, _SINGLE = "<f2", "<f4"  # three digits are plenty for what is learnt


def blank_matrix(layout: Layout) -> Matrix:
    return np.zeros((layout.pages, layout.height, WIDTH), np.float32)


def packed_rows(matrix: Matrix, layout: Layout, traits: tuple[str, ...] = ()) -> dict[str, str]:
    """Those that are not zero, each with all its pages."""
    halves = matrix.clip(np.finfo(_HALF).min, np.finfo(_HALF).max).astype(_HALF)
    rows = {name: halves[:, row] for name, row in layout.named_rows(traits).items()}
    return {name: base64.b64encode(row.tobytes()).decode() for name, row in rows.items() if row.any()}


def exact_row(row: Matrix) -> str:
    """At twice the length, with nothing rounded."""
    return base64.b64encode(row.astype(_SINGLE).tobytes()).decode()


def unpacked_row(text: str, layout: Layout) -> Matrix:
    """Raises ValueError if it is no such row."""
    content = base64.b64decode(text, validate=True)
    is_half = len(content) == layout.pages * WIDTH * np.dtype(_HALF).itemsize
    row = np.frombuffer(content, _HALF if is_half else _SINGLE).reshape(layout.pages, WIDTH)
    if not np.isfinite(row).all():
        raise ValueError(text)
    return row.astype(np.float32)


def unpacked_rows(rows: Mapping[str, str], layout: Layout, traits: tuple[str, ...] = ()) -> Matrix:
    """The own rows of other traits than these are left out."""
    matrix = blank_matrix(layout)
    for name, row in layout.named_rows(traits).items():
        if name in rows:
            matrix[:, row] = unpacked_row(rows[name], layout)
    return matrix
