"""A game as a story: the names of its moves, recording it, and what one seat may know of it."""
