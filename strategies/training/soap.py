"""Gradient ascent by SOAP (Vyas and others, 2024): Adam, in the axes along which the gradients vary."""

import numpy as np

from evobalance.strategies.network.weights import Matrix

_MOMENTUM, _MEMORY = 0.5, 0.99
_MOST_STEPS_PER_AXES = 150
_DAMPING = 0.3  # axes that the games seldom touch get smaller steps, or they would wander


class Soap:
    """Steps for one block of weights."""

    def __init__(self, rows: int, columns: int) -> None:
        self._steps, self._next_axes = 0, 4
        self._mean, self._square = np.zeros((2, rows, columns), np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in (rows, columns)]
        self._rows, self._columns = (np.eye(size, dtype=np.float32) for size in (rows, columns))

    def direction(self, gradient: Matrix, damping: float = 0.0) -> Matrix:
        """A step of about unit size along each axis whose gradients are well above `damping`."""
        self._steps += 1
        turned = self._rows.T @ gradient @ self._columns
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned + 1e-20 - self._square)
        size = np.sqrt(self._square / np.float32(1 - _MEMORY**self._steps))
        direction: Matrix = self._rows @ (self._mean / (size + _DAMPING * size.mean() + damping)) @ self._columns.T
        if self._steps < _MOST_STEPS_PER_AXES or self._steps % 3 == 0:
            for spread, product in zip(self._spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True):
                spread += (1 - _MEMORY) * (product - spread)
        if self._steps == self._next_axes:
            self._next_axes += min(self._steps, _MOST_STEPS_PER_AXES)
            self._turn_axes()
        return direction

    def _turn_axes(self) -> None:
        rows, columns = (np.linalg.eigh(spread)[1] for spread in self._spreads)
        left, right = rows.T @ self._rows, self._columns.T @ columns
        self._mean, self._square = left @ self._mean @ right, left**2 @ self._square @ right**2
        self._rows, self._columns = rows, columns
