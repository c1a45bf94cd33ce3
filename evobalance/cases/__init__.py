"""Cases: a position, moves, and what must follow."""
