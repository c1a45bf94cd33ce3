"""From features to a worth for each move, and to the move that a heuristic bot makes."""
