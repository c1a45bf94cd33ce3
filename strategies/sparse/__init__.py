"""The network bot: exact facts from the engine pick rows, and a card's rows are summed from those of its parts."""
