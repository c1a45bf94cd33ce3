"""What is counted of a block of games: the other modules here fill it in, and `stats` sums it up."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_CARDS
from evobalance.config.rules import Rules
from evobalance.sim.state import NOTES
from evobalance.sim.vocabulary import CAPS, DROPPED, LAST_DEAL, MEETINGS, USES

# A player's situation at the start of a round: the lowest value of each band after the first.
LEAD_BANDS = (-9, -4, 0, 1, 5, 10)
HAND_BANDS = (3, 6, 9, 12)
SITUATION_ROUNDS = 5  # the last so many
TIMING_ROUNDS = 10  # earlier rounds are counted with the tenth from last
GIANT_TRAITS = 10  # bigger animals are counted with these

BUILD_VALUES = ("animals", "survived", "points", "wins")
# Builds are the dearest thing to tally, and only describe. Past so many games, a quarter of each block will do.
ALL_BUILDS_UP_TO = 100_000
BUILDS_A_GAME = 8  # room in a tally; builds first seen when it is full are too rare to be reported


def _counters(names: str, **arrays: int) -> np.dtype[np.void]:
    shapes = dict.fromkeys(names.split(), ()) | {name: (length,) for name, length in arrays.items()}
    return np.dtype([(name, np.float64, shape) for name, shape in shapes.items()])


GAME = _counters(
    "games players rounds moves score winning_score margin tied shared_win lead_changes late_leader late_upset "
    "comeback wipe_out deficit_overcome plays last_round_plays animals survived starved eaten poisoned killed "
    "biggest_animal"
)
DEEDS = (  # in the order of `Game.uses`
    *("uses", "attacks_made", "attacks_stopped", "rounds_sheltered", "tokens_gained", "tokens_denied"),
    *("rounds_burdened", "deaths", "cards_gained", "points_banked", "own_targets", "opposing_targets"),
)
TRAIT = _counters("played players wins round last_round on_bare on_opponent", deeds=USES, fates=DROPPED + 1)
CARD = _counters("animals players wins undrawn")
TIMING = _counters("plays leaders leader_wins players hand score")
OUTCOME = _counters("players wins")
BUILD = np.dtype(
    [
        ("traits", np.int64),
        ("games", np.int32),
        ("latest_game", np.int32),
        # One number for each of BUILD_VALUES:
        ("latest", np.float64, len(BUILD_VALUES)),  # the total of the latest game
        ("total", np.float64, len(BUILD_VALUES)),
        ("squares", np.float64, len(BUILD_VALUES)),  # of each game's total
        ("products", np.float64, len(BUILD_VALUES)),  # of each game's total and its number of animals
    ]
)


Counters = Any  # records of one of the types above, alone or in an array


class Tally(NamedTuple):
    """What is needed of single games has a row for each. The rest is added up over batches of neighbouring games."""

    games: Counters  # [game] GAME
    scores: NDArray[np.int32]  # [game, seat]
    wins: NDArray[np.float64]  # [game, seat]
    received: NDArray[np.int64]  # [game, seat] mask of the traits printed on the cards that the seat drew
    opening: NDArray[np.int16]  # [game, seat, card]
    played: NDArray[np.int16]  # [game, seat, trait]
    surprise: NDArray[np.float32]  # [stage, game, seat, card] copies drawn, less those to expect
    batch: NDArray[np.int32]  # [game]
    traits: Counters  # [batch, trait] TRAIT
    cards: Counters  # [batch, card] CARD
    card_uses: NDArray[np.int32]  # [batch, card, trait]
    meetings: NDArray[np.int64]  # [how, trait, trait] of the whole block
    notes: NDArray[np.int64]  # [row, what] of the whole block
    capped: NDArray[np.int64]  # [game, cap] mask of the traits that reached it
    timing: Counters  # [batch, rounds left - 1] TIMING
    situations: Counters  # [batch, rounds left - 1, lead band, hand band] OUTCOME
    giants: Counters  # [batch, trait cards on the player's biggest animal] OUTCOME
    build_games: int  # builds are tallied in the block's first so many games
    builds: Counters  # BUILD, in the order first seen, from 1; entry 0 counts them in `games`
    build_index: NDArray[np.int32]  # hash table from a build's traits to its entry
    players_of: NDArray[np.uint8]  # [card] scratch
    undrawn: NDArray[np.float32]  # [card] scratch
    chances: NDArray[np.float32]  # [seat] scratch
    given: NDArray[np.int64]  # [animal] scratch


def blank_tally(rules: Rules, players: int, games: int, first_game: int = 0) -> Tally:
    cards, traits = len(rules.cards), len(rules.traits)
    batch = np.arange(games, dtype=np.int32) // _batch_size(first_game + games)
    batches = int(batch[-1]) + 1
    build_games = games if first_game < ALL_BUILDS_UP_TO else -(-games // 4)
    builds = 1024 + BUILDS_A_GAME * build_games
    return Tally(
        games=np.zeros(games, GAME),
        scores=np.zeros((games, players), np.int32),
        wins=np.zeros((games, players)),
        received=np.zeros((games, players), np.int64),
        opening=np.zeros((games, players, cards), np.int16),
        played=np.zeros((games, players, traits), np.int16),
        surprise=np.zeros((LAST_DEAL + 1, games, players, cards), np.float32),
        batch=batch,
        traits=np.zeros((batches, traits), TRAIT),
        cards=np.zeros((batches, cards), CARD),
        card_uses=np.zeros((batches, cards, traits), np.int32),
        meetings=np.zeros((MEETINGS, traits, traits), np.int64),
        notes=np.zeros(NOTES, np.int64),
        capped=np.zeros((games, CAPS), np.int64),
        timing=np.zeros((batches, TIMING_ROUNDS), TIMING),
        situations=np.zeros((batches, SITUATION_ROUNDS, len(LEAD_BANDS) + 1, len(HAND_BANDS) + 1), OUTCOME),
        giants=np.zeros((batches, GIANT_TRAITS + 1), OUTCOME),
        build_games=build_games,
        builds=np.zeros(builds, BUILD),
        build_index=np.zeros(1 << builds.bit_length(), np.int32),
        players_of=np.zeros(cards, np.uint8),
        undrawn=np.zeros(cards, np.float32),
        chances=np.zeros(players, np.float32),
        given=np.zeros(MAX_CARDS, np.int64),
    )


def _batch_size(games_so_far: int) -> int:
    """Intervals come from the spread between batches: small ones while games are few, then large ones, for speed."""
    return min(1 + games_so_far // 1000, 128)
