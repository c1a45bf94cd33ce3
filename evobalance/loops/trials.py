"""Playing a sketch out, to see whether a round of it can go on for ever, and to some purpose.

Nobody judges the moves. A seed gives each move a fixed appeal, so that whatever can be repeated tends to be.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_TRAITS
from evobalance.loops import sketches as s
from evobalance.loops.sketches import OWN_PLACES, PLACES, Sketch
from evobalance.sim import vocabulary as v
from evobalance.sim.abilities.holding import in_play, use_counter
from evobalance.sim.abilities.standing import forget_shortcuts, refresh
from evobalance.sim.agenda import enter
from evobalance.sim.animals import add_animal, add_trait, fits, is_fed, link_between, living
from evobalance.sim.feeding import begin_turn
from evobalance.sim.hands import add_to_hand, may_add_animal
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.moves import action_of, piece_of, with_piece
from evobalance.sim.rng import fraction, mix
from evobalance.sim.rounds import begin_round, prepare_development
from evobalance.sim.state import NOTES, ON_PIECES, ON_PLAYERS, SECRETS, Game, Long
from evobalance.sim.step import apply_move, list_moves, settle
from evobalance.sim.table import copy_game, seed_streams
from evobalance.sim.vocabulary import NOBODY

# How a trial ends: the game does; a round only moves tokens about; and the three kinds of loop.
ENDS, GAINS_NOTHING, RUNS_BY_ITSELF, PAYS, MAKES_FOOD = range(5)

MOST_KNOWN, MOST_KEPT = 64, 256
_MOST_IN_BANK, _MOST_COUNTERS = 20, 40  # a large store must not pass for an endless one, nor a full one end a loop
AGAIN_AND_AGAIN = 5  # times in the second half of a long round
_FOR_A_POINT, _FOR_A_TOKEN = 24, 8  # a round must gain one for so many of its moves, which no store or limit keeps up
_WHIMS = (0.0, 0.3, 1.5)  # how far chance can overrule a move's appeal
# The other caps stop repeats.
_OF_SIZE = sum(1 << cap for cap in (v.NUMBER_CAP, v.BANK_CAP, v.SCORE_CAP, v.PASSES_CAP, v.COUNTER_CAP))


class Trial(Record):
    # What is asked.
    long_round: Long  # so many moves in a round, passes aside, show that it need not end. With 0 nothing is played.
    row_count: Long
    known_count: Long
    rows: Annotated[list[int], np.int64, (NOTES[0],)]  # the sentences of the rules
    paying: Annotated[list[int], np.int64, (NOTES[0],)]  # by row, a bit for each step that does more than move tokens
    copies: Annotated[list[int], np.int64, (MAX_TRAITS,)]  # of each trait, that a position may hold
    known: Annotated[list[int], np.int64, (MOST_KNOWN,)]  # sets of traits: a position that holds one is passed over
    leanings: Annotated[list[float], np.float64, (32,)]  # by action, added to a move's appeal

    # What came of the last sketch.
    ending: Long
    moves: Annotated[list[int], np.int64, (MOST_KEPT,)]  # its first
    work: Long  # moves that may still be made, over all sketches

    # Scratch.
    held: Long  # the traits of the position
    left: Annotated[list[int], np.int64, (MAX_TRAITS,)]  # of `copies`
    animals: Annotated[list[int], np.int64, (PLACES,)]  # by place
    skimmed: Long  # counters
    halfway: Annotated[Any, np.int64, NOTES]
    scores: Annotated[list[int], np.int64, (2,)]  # halfway, like `counters`
    counters: Long


@kernel
def first_loop(empty: Game, game: Game, trial: Trial, sketches: Sketch, seeds: NDArray[np.int64]) -> int:
    """The place of the first seed that gives one, or NOBODY. The sketches are taken in turn, and used again."""
    for place in range(len(seeds)):
        if trial.work <= 0:
            break
        copy_game(empty, game)
        _lay_out(game, trial, sketches[place % len(sketches)])
        if trial.long_round > 0 and not _is_known(trial):
            trial.ending = _play(game, trial, seeds[place])
            trial.work -= game.moves_made
            if trial.ending > GAINS_NOTHING:
                return place
    return NOBODY


@kernel
def _is_known(trial: Trial) -> bool:
    is_known = False
    for traits in head(trial.known, trial.known_count):
        is_known |= trial.held & traits == traits
    return is_known


@kernel
def _lay_out(game: Game, trial: Trial, sketch: Sketch) -> None:
    """In the order in which a case is laid out, so that the same moves can be made in both."""
    game.round = trial.held = 0
    for trait in range(game.rules.trait_count):
        trial.left[trait] = trial.copies[trait]
    _lay_side(game, trial, sketch, 0, 0, OWN_PLACES)
    _lay_side(game, trial, sketch, 1, OWN_PLACES, PLACES)
    bank, is_developing = 0, False
    for item in range(len(sketch)):
        kind, thing = sketch[item, 0], sketch[item, 1]
        if kind == s.HAND and _take(trial, game.rules.cards[thing].printed):
            add_to_hand(game.players[sketch[item, 2] // OWN_PLACES], thing)
        elif kind == s.DECK and _take(trial, game.rules.cards[thing].printed):
            game.deck[game.deck_size].card = thing
            game.deck_size += 1
        bank += thing * (kind == s.BANK)
        is_developing |= kind == s.DEVELOPING
    begin_round(game)
    if is_developing:
        game.bank = max(bank, 1) * game.rules.food_before_development
        prepare_development(game, False)
    else:
        game.bank = bank
        _give_food(game, trial, sketch)
        enter(game, v.FEEDING)
        game.in_turns = True
        begin_turn(game, 0)
    game.food_roll = game.bank
    refresh(game)
    for number in living(game):
        game.marks[number].was_fed = is_fed(game.animals[number])
    settle(game)


@kernel
def _take(trial: Trial, traits: int) -> bool:
    """A copy of each, if the deck has one left."""
    for trait in bits_in(traits):
        if trial.left[trait] == 0:
            return False
    for trait in bits_in(traits):
        trial.left[trait] -= 1
    trial.held |= traits
    return True


@kernel
def _lay_side(game: Game, trial: Trial, sketch: Sketch, seat: int, first: int, end: int) -> None:
    game.to_move = seat
    for place in range(first, end):
        trial.animals[place] = NOBODY
        for item in range(len(sketch)):
            kind, thing = sketch[item, 0], sketch[item, 1]
            if sketch[item, 2] != place:
                continue
            if kind == s.ANIMAL and may_add_animal(game, game.players[seat]):
                has_card = thing != NOBODY and _take(trial, game.rules.cards[thing].printed)
                trial.animals[place] = add_animal(game, seat, thing if has_card else NOBODY)
            elif kind == s.TRAIT and not game.rules.traits[thing].is_link:
                _lay_trait(game, trial, thing, trial.animals[place], trial.animals[place])
    for item in range(len(sketch)):
        kind, thing, place, other = sketch[item, 0], sketch[item, 1], sketch[item, 2], sketch[item, 3]
        if kind == s.TRAIT and game.rules.traits[thing].is_link and first <= place < end and place != other:
            if not game.rules.traits[thing].is_directed:
                place, other = min(place, other), max(place, other)
            _lay_trait(game, trial, thing, trial.animals[place], trial.animals[other])


@kernel
def _lay_trait(game: Game, trial: Trial, number: int, first: int, second: int) -> None:
    trait = game.rules.traits[number]
    if first == NOBODY or second == NOBODY or not (trait.on_own or trait.on_opponent):
        return
    one, other = game.animals[first], game.animals[second]
    is_legal = fits(game, one, trait) and fits(game, other, trait) and link_between(game, number, one, other) == NOBODY
    if is_legal and _take(trial, 1 << number):
        piece = game.pieces[add_trait(game, number, NOBODY, first, second)]
        piece.played_by = game.to_move if trait.on_own else 1 - game.to_move


@kernel
def _give_food(game: Game, trial: Trial, sketch: Sketch) -> None:
    refresh(game)
    for item in range(len(sketch)):
        kind, amount, number = sketch[item, 0], sketch[item, 1], trial.animals[sketch[item, 2]]
        if kind == s.FOOD and number != NOBODY:
            game.animals[number].food = min(amount, game.animals[number].need)
        elif kind == s.FAT and number != NOBODY:
            game.animals[number].fat = min(amount, game.animals[number].stores)


@kernel
def _play(game: Game, trial: Trial, seed: int) -> int:
    """A long round that does not pay may still make food, and only lack the room. So tokens are then taken away."""
    seed_streams(game, seed, 0)
    game.scripted_dice, game.counting, trial.skimmed = NOBODY, True, 0
    for cap in range(v.CAPS):
        game.capped[cap] = 0
    for row in head(trial.rows, trial.row_count):
        for what in range(NOTES[1]):
            game.notes[row, what] = 0
    number, made, most_tokens, taken = game.round, 0, 0, 0
    while game.phase != v.OVER and made < 3 * trial.long_round:
        is_action = _make_a_move(game, trial, seed)
        if _is_stopped_by_a_cap(game):
            return RUNS_BY_ITSELF if made < trial.long_round else GAINS_NOTHING
        if game.round != number and made < trial.long_round:
            number, made, most_tokens = game.round, 0, 0
        made += is_action
        if is_action and made == trial.long_round // 2:
            _note_halfway(game, trial)
        if is_action and made == trial.long_round and _keeps_paying(game, trial):
            return PAYS
        if made < trial.long_round:
            most_tokens = max(most_tokens, _tokens(game) if 2 * made > trial.long_round else 0)
        elif game.round != number:
            break
        elif _tokens(game) >= most_tokens > 0:
            _take_a_token(game)
            taken += 1
            if taken == trial.long_round // _FOR_A_TOKEN:
                return MAKES_FOOD
    return ENDS if made < trial.long_round else GAINS_NOTHING


@kernel
def _make_a_move(game: Game, trial: Trial, seed: int) -> bool:
    """Returns whether it was more than a pass. Each move begins with the engine's own caps wide open."""
    whim, has_opponent = _WHIMS[seed % len(_WHIMS)], seed & 1 == 0
    best, most, chance = NOBODY, -np.inf, mix(seed, game.moves_made)
    for move in head(game.moves, list_moves(game)):
        appeal = fraction(mix(seed, move ^ with_piece(piece_of(move)))) + whim * fraction(mix(chance, move))
        appeal += trial.leanings[action_of(move)]
        if move == v.PASS and game.to_move != 0 and not has_opponent:
            appeal = np.inf
        elif move == v.PASS and game.phase == v.FEEDING and not game.acted:
            appeal -= 100  # it could end the round
        if appeal > most:
            best, most = move, appeal
    if game.moves_made < MOST_KEPT:
        trial.moves[game.moves_made] = best
    for held in in_play(game):
        use_counter(game, game.rules.rows[held.row], held.piece).in_round = 0
    game.work, game.bank = 0, min(game.bank, _MOST_IN_BANK)
    if game.rules.counter_count > 0:
        _count_counters(game, trial)
    made = game.moves_made
    apply_move(game, best)
    game.moves_made = made + 1  # the engine leaves out a secret choice
    return best != v.PASS


@kernel
def _is_stopped_by_a_cap(game: Game) -> bool:
    is_stopped = False
    for cap in range(v.CAPS):
        is_stopped |= game.capped[cap] != 0 and _OF_SIZE >> cap & 1 == 0
    return is_stopped


@kernel
def _count_counters(game: Game, trial: Trial) -> int:
    """With those that have been skimmed off, now or before."""
    count = _skim(game, trial, 0, game.animal_count) + _skim(game, trial, ON_PLAYERS, game.player_count)
    count += _skim(game, trial, ON_PIECES, game.piece_count) + _skim(
        game, trial, ON_PIECES + SECRETS, game.animal_count
    )
    return count + trial.skimmed


@kernel
def _skim(game: Game, trial: Trial, first: int, holders: int) -> int:
    count = 0
    for holder in range(first, first + holders):
        for name in range(game.rules.counter_count):
            kept = min(game.counters[holder].of[name], _MOST_COUNTERS)
            trial.skimmed += game.counters[holder].of[name] - kept
            game.counters[holder].of[name] = kept
            count += kept
    return count


@kernel
def _note_halfway(game: Game, trial: Trial) -> None:
    trial.scores[0], trial.scores[1] = game.players[0].score, game.players[1].score
    trial.counters = _count_counters(game, trial)
    for row in head(trial.rows, trial.row_count):
        for what in range(NOTES[1]):
            trial.halfway[row, what] = game.notes[row, what]


@kernel
def _keeps_paying(game: Game, trial: Trial) -> bool:
    """In points, in counters, or by an effect. That counts while it is set off, if it has used up the deck, say."""
    mine, theirs = game.players[0].score - trial.scores[0], game.players[1].score - trial.scores[1]
    counters = _count_counters(game, trial) - trial.counters
    if max(mine, theirs, mine - theirs, counters) >= trial.long_round // _FOR_A_POINT:
        return True
    for number in head(trial.rows, trial.row_count):
        row, notes, before = game.rules.rows[number], game.notes[number], trial.halfway[number]
        again = 0 if row.has_cost else notes[v.TRIGGERED] - before[v.TRIGGERED]
        if row.test_count > 0:
            again = min(again, notes[v.HELD] - before[v.HELD])
        has_paid = False
        for step in range(row.step_count):
            again = max(again, notes[v.DONE + step] - before[v.DONE + step])
            has_paid |= trial.paying[number] >> step & 1 != 0 and notes[v.DONE + step] > 1
        if has_paid and again >= AGAIN_AND_AGAIN:
            return True
    return False


@kernel
def _tokens(game: Game) -> int:
    tokens = min(game.bank, _MOST_IN_BANK)
    for number in living(game):
        tokens += game.animals[number].food + game.animals[number].fat
    return tokens


@kernel
def _take_a_token(game: Game) -> None:
    """From the bank, or else from one of the animals, each in its turn."""
    forget_shortcuts(game)
    if game.bank > 0:
        game.bank = min(game.bank, _MOST_IN_BANK) - 1
        return
    start = mix(game.moves_made, 0) % game.living_count
    for place in range(game.living_count):
        animal = game.animals[game.living[(start + place) % game.living_count]]
        if animal.fat + animal.food > 0:
            animal.food -= animal.fat == 0
            animal.fat -= animal.fat > 0
            animal.burned = min(animal.burned, animal.food)
            return
