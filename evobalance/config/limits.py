"""The largest game that the engine's arrays hold."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_CARDS = 500  # in play, both decks together
MAX_CARD_KINDS = 100
MAX_TRAITS = 48
MAX_CARD_TRAITS = 4  # printed on one card
MAX_BANK = 200
MAX_LEGAL_MOVES = 1_000_000
MAX_NUMBER = 99
