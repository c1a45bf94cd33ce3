"""The tables of one arm, from its sums."""
