"""The game, as a step machine compiled by Numba."""
