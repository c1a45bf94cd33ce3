"""Section 6: extinction, the deal and the next round."""

from evobalance.config.card_text.parts import (
    APPEARS,
    AS_DEVELOPMENT,
    BEFORE_FOOD,
    BIRTHS_DUE,
    CARDS_DUE,
    DIES,
    FEEDING_ENDS,
    FOOD_IS_ROLLED,
    GAME_ENDS,
    KEEP_BANK,
    KEEP_FOOD,
    NO_STARVING,
    ROUND_ENDS,
    ROUND_STARTS,
    STARVES,
    SURVIVES_EXTINCTION,
    WOULD_STARVE,
)
from evobalance.sim.abilities.holding import forget_lost, listens
from evobalance.sim.abilities.lasting import end_with_the_round
from evobalance.sim.abilities.standing import KEPT_UP, credit_kept_up, credit_standing, refresh, standing_total, stands
from evobalance.sim.abilities.triggers import notice
from evobalance.sim.agenda import add_task, enter, give_move
from evobalance.sim.animals import bury, clear_away_dead, clear_marks, is_banned, is_fed, left_of, living
from evobalance.sim.dice import set_food
from evobalance.sim.events import tell
from evobalance.sim.hands import can_give_birth, cards_due, deal, enforce_hand_limit, give_birth
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.rulebook import NO_LIMIT
from evobalance.sim.shelter import credit_shelters
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    ALIVE,
    BANKED,
    DEATHS,
    DEVELOPMENT,
    END_GAME,
    EXTINCTION,
    EXTINCTION_CAME,
    FEEDING_ENDED,
    HUNGER,
    NEXT_ROUND,
    NOBODY,
    OFFER_ACTIONS,
    OPEN_ROUND,
    OVER,
    POISONED,
    ROLL_FOOD,
    ROUND_BEGAN,
    ROUNDS_BURDENED,
    STARVED,
)


@inlined
def leave_turns(game: Game) -> None:
    """What comes now is nobody's turn, but counts as one for all that works once a turn."""
    game.turn += 1
    game.turn_player, game.in_turns = game.first, False


@kernel
def open_round(game: Game) -> None:
    """All that comes between a deal and development."""
    begin_round(game)
    if stands(game, BIRTHS_DUE):
        _give_births_due(game)
    call_for_actions(game)
    if listens(game, ROUND_STARTS):
        add_task(game, OPEN_ROUND)
    _settle_hands_and_food(game, game.rules.food_before_development)


@kernel
def prepare_development(game: Game, with_food: bool) -> None:
    """Of a position that is laid out, whose round has started."""
    call_for_actions(game)
    _settle_hands_and_food(game, with_food)


@inlined
def call_for_actions(game: Game) -> None:
    """As a turn of development begins."""
    if listens(game, AS_DEVELOPMENT):
        add_task(game, OFFER_ACTIONS)


@inlined
def _settle_hands_and_food(game: Game, with_food: bool) -> None:
    """The food comes first, and then the hand limit."""
    if game.rules.hand_limit != NO_LIMIT:
        enforce_hand_limit(game)
    if with_food:
        call_for_food(game)


@kernel
def begin_round(game: Game) -> None:
    game.round += 1
    game.last_round = (game.drawn == game.deck_size) | (game.round == game.rules.rounds)
    game.passes, game.attacks_before_round, game.at_extinction, game.food_roll = 0, game.attacks_begun, False, 0
    game.food_faces, game.is_last_turn, game.took_action = 0, False, False
    enter(game, DEVELOPMENT)
    give_move(game, game.first)
    leave_turns(game)
    start = game.rounds[game.round]
    for seat in range(game.player_count):
        player = game.players[seat]
        player.passed, player.plays_left = False, game.rules.cards_per_round
        start.scores[seat], start.animals[seat] = max(player.score, 0), player.animal_count
        start.hands[seat] = min(player.hand_size, game.rules.hand_limit)
    tell(game, ROUND_BEGAN, game.first, NOBODY, game.round)


@rare
def _give_births_due(game: Game) -> None:
    """Rule 9.22."""
    most = 0
    for seat in range(game.player_count):
        game.players[seat].due = min(standing_total(game, BIRTHS_DUE, seat, NOBODY, NOBODY), game.deck_size)
        credit_standing(game, BIRTHS_DUE, seat, NOBODY, NOBODY)
        most = max(most, game.players[seat].due)
    seat = game.first
    for _ in range(most * game.player_count):
        if game.players[seat].due > 0 and can_give_birth(game, seat):
            game.players[seat].due -= 1
            notice(game, 1 << APPEARS, give_birth(game, seat, 0), NOBODY)
        seat = left_of(game, seat)


@inlined
def call_for_food(game: Game) -> None:
    add_task(game, ROLL_FOOD)
    notice(game, 1 << BEFORE_FOOD, NOBODY, NOBODY)


@inlined
def roll_for_food(game: Game) -> None:
    set_food(game)
    notice(game, 1 << FOOD_IS_ROLLED, NOBODY, NOBODY)


@kernel
def end_feeding(game: Game) -> None:
    if game.counting:
        credit_shelters(game)
        _credit_burdens(game)
        if game.standing & KEPT_UP:
            credit_kept_up(game)
    tell(game, FEEDING_ENDED, NOBODY, NOBODY, game.bank)
    leave_turns(game)
    game.stocked = 0  # what abilities add from here on is for the next round
    add_task(game, EXTINCTION)
    if listens(game, WOULD_STARVE):
        add_task(game, HUNGER)
    notice(game, 1 << FEEDING_ENDS, NOBODY, NOBODY)


@kernel
def _credit_burdens(game: Game) -> None:
    for number in living(game):
        animal = game.animals[number]
        for trait in bits_in(animal.traits & game.rules.on_opponents & ~game.rules.on_own):
            is_a_burden = game.rules.traits[trait].extra_food > 0
            game.uses[trait, ROUNDS_BURDENED] += is_a_burden
            game.uses[trait, DEATHS] += is_a_burden & (not is_fed(animal)) & (not animal.poisoned)


@rare
def notice_hunger(game: Game) -> None:
    game.at_extinction = True
    for number in living(game):
        if _starves(game, game.animals[number]) and not game.animals[number].poisoned:
            notice(game, 1 << WOULD_STARVE, number, NOBODY)


@inlined
def _starves(game: Game, animal: Animal) -> bool:
    return (not is_fed(animal)) & (not is_banned(game, animal, NO_STARVING))


@kernel
def extinguish(game: Game) -> None:
    """Rule 6.1. All fates are settled first: a link that goes with one animal must not save another."""
    game.at_extinction, doomed = True, 0
    tell(game, EXTINCTION_CAME, NOBODY, NOBODY, 0)
    for number in living(game):
        animal = game.animals[number]
        animal.fate = POISONED if animal.poisoned else STARVED if _starves(game, animal) else ALIVE
        game.picked[doomed] = number
        doomed += animal.fate != ALIVE
    for number in head(game.picked, doomed):
        bury(game, game.animals[number], game.animals[number].fate)
    clear_away_dead(game)
    for number in living(game):
        animal = game.animals[number]
        animal.food = _food_kept(game, animal) if stands(game, KEEP_FOOD) else 0
        animal.burned = animal.spent = 0
        animal.asleep = False
    if game.rules.round_points:
        _bank_points(game)
    add_task(game, NEXT_ROUND)
    if game.listening:
        for number in head(game.picked, doomed):
            notice(game, 1 << DIES | (game.animals[number].fate == STARVED) << STARVES, number, NOBODY)
        for number in living(game):
            notice(game, 1 << SURVIVES_EXTINCTION, number, NOBODY)
        notice(game, 1 << ROUND_ENDS, NOBODY, NOBODY)


@rare
def _food_kept(game: Game, animal: Animal) -> int:
    if animal.food > 0:
        credit_standing(game, KEEP_FOOD, animal.id, NOBODY, NOBODY)
    return min(animal.food, standing_total(game, KEEP_FOOD, animal.id, NOBODY, NOBODY))


@kernel
def go_to_next_round(game: Game) -> None:
    """Rules 6.2 to 6.4."""
    if game.drawn == game.deck_size and not game.last_round:
        raise AssertionError("the deck ran out during a round, which must then be made the last")
    if game.rules.has_abilities:
        _end_round_of_text(game)
    for player in head(game.players, game.player_count):
        player.powers = 0
    for number in living(game):
        game.players[game.animals[number].owner].powers |= game.animals[number].powers
    for player in head(game.players, game.player_count):
        player.usable, player.due = player.powers, cards_due(game, player.animal_count, player.hand_size)
    game.bank = game.stocked = min(max(game.stocked, 0), game.bank)
    if game.last_round:
        add_task(game, END_GAME)
        notice(game, 1 << GAME_ENDS, NOBODY, NOBODY)
        return
    if stands(game, CARDS_DUE):
        _change_cards_due(game)
    deal(game)
    game.first = _last_place(game) if game.rules.last_place_starts else left_of(game, game.first)
    open_round(game)


@rare
def _change_cards_due(game: Game) -> None:
    """Never to none, or the deck might last for ever."""
    for seat in range(game.player_count):
        due = game.players[seat].due + standing_total(game, CARDS_DUE, seat, NOBODY, NOBODY)
        game.players[seat].due = min(max(due, 1), game.deck_size)
        credit_standing(game, CARDS_DUE, seat, NOBODY, NOBODY)


@rare
def _end_round_of_text(game: Game) -> None:
    if game.bank > 0 and standing_total(game, KEEP_BANK, NOBODY, NOBODY, NOBODY) > 0:
        game.stocked = game.bank
        credit_standing(game, KEEP_BANK, NOBODY, NOBODY, NOBODY)
    for number in living(game):
        clear_marks(game, game.animals[number])
    if game.lasting_count or game.rules.lays_states:
        end_with_the_round(game)
    if game.standing & KEPT_UP:
        refresh(game)
    forget_lost(game)
    for number in living(game):
        game.marks[number].was_fed = is_fed(game.animals[number])


@kernel
def end_game(game: Game) -> None:
    for player in head(game.players, game.player_count):
        player.score = max(player.score, 0)
    enter(game, OVER)


@rare
def _bank_points(game: Game) -> None:
    for seat in range(game.player_count):
        player = game.players[seat]
        if player.animal_count > 0:
            player.score += game.rules.round_points * player.animal_count
            tell(game, BANKED, seat, NOBODY, game.rules.round_points * player.animal_count)


@rare
def _last_place(game: Game) -> int:
    """On a tie, the nearest to the left of the first player, who comes last."""
    seat = last = left_of(game, game.first)
    for _ in range(game.player_count - 1):
        seat = left_of(game, seat)
        last = seat if game.players[seat].score < game.players[last].score else last
    return last
