"""From files to validated rules, without Numba."""
