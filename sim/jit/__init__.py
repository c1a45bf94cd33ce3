"""What it takes to compile the game with Numba."""
