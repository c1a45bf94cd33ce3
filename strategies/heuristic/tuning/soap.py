"""Gradient ascent by SOAP (Vyas and others, 2024): Adam, in the axes along which the gradients vary.

A bot's signals and effects overlap heavily (points, expected points, final points), which makes
valleys that do not lie along any one of them.
"""

import numpy as np

from evobalance.strategies.heuristic.matrix import Matrix

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_PER_AXES = 20
_DAMPING = 0.05  # axes that the games seldom touch get smaller steps, or they would wander


class Soap:
    """Steps for one block of a matrix."""

    def __init__(self, rows: int, columns: int) -> None:
        self._steps = 0
        self._mean = np.zeros((rows, columns))
        self._square = np.zeros((rows, columns))
        self._row_spread, self._column_spread = np.zeros((rows, rows)), np.zeros((columns, columns))
        self._row_axes, self._column_axes = np.eye(rows), np.eye(columns)

    def direction(self, gradient: Matrix) -> Matrix:
        """A step of about unit size along each axis."""
        self._steps += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _MEMORY) * ((self._row_axes.T @ gradient @ self._column_axes) ** 2 - self._square)
        size = np.sqrt(self._square / (1 - _MEMORY**self._steps))
        step = self._row_axes.T @ self._mean @ self._column_axes / (size + _DAMPING * size.mean() + 1e-12)
        direction: Matrix = (self._row_axes @ step @ self._column_axes.T).astype(np.float32)

        self._row_spread += (1 - _MEMORY) * (gradient @ gradient.T - self._row_spread)
        self._column_spread += (1 - _MEMORY) * (gradient.T @ gradient - self._column_spread)
        if self._steps % _STEPS_PER_AXES == 0:
            rows, columns = np.linalg.eigh(self._row_spread)[1], np.linalg.eigh(self._column_spread)[1]
            self._square = (rows.T @ self._row_axes) ** 2 @ self._square @ (self._column_axes.T @ columns) ** 2
            self._row_axes, self._column_axes = rows, columns
        return direction
