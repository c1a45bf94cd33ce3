"""The largest game that the engine's arrays hold, and the largest files that describe one."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_CARDS = 500  # in play, both decks together
MAX_CARDS_WITH_GAME_TEXT = 490
MAX_CARD_KINDS = 100
MAX_TRAITS = 48
MAX_CARD_TRAITS = 4  # printed on one card
MAX_BANK = 200
MAX_LEGAL_MOVES = 1_000_000
MAX_NUMBER = 99

MAX_NAME_LENGTH = 40
MAX_LABEL_LENGTH = 80
MAX_EXTENDS = 20  # files in one chain
MAX_FILE_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 20_000_000  # of a workbook
MAX_SHEET_ROWS = 10_000
MAX_SHEET_COLUMNS = 200  # searched for the header

# Card text.
MAX_TEXT_LENGTH = 4000
MAX_SENTENCES = 40  # of one trait
MAX_ABILITIES = 6  # those of its sentences that no key could stand for
MAX_WORDS = 60  # of one sentence, and so for the next two
MAX_EFFECTS = 5
MAX_TESTS = 8
MAX_USES = 50  # of one sentence of one card in a round, which is why every game ends
MAX_SCORE = 1_000_000  # abilities take a score no further from 0
MAX_COUNTERS = 8  # names, in a rule set
MAX_LASTING = 500  # effects that last for a time, at once
MAX_WAITING = 1000  # abilities that have triggered and not yet resolved
