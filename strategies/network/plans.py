"""Abilities that pay later, or only on a condition: what they add to their animal's stake, and to a move's worth.

To see what a move does to a plan, the move's plain effect is made on the animal or the hand, and taken back at once.
"""

from evobalance.config.card_text.ability import GAME
from evobalance.config.card_text.parts import DIES, EATS
from evobalance.config.card_text.worth import RIVALRY
from evobalance.config.limits import MAX_ABILITIES, MAX_NUMBER
from evobalance.sim.abilities.conditions import means_animal
from evobalance.sim.abilities.holding import clear_counters, in_play, is_used_up, works
from evobalance.sim.animals import absorb, animals_of, fits, strip
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.state import Animal, Game, Held
from evobalance.sim.vocabulary import ALIVE, NOBODY
from evobalance.strategies.network.inputs import DISTANCE, DISTANCES, PENDING, WAYS
from evobalance.strategies.network.outlook import (
    chance_to_close,
    distance_of,
    gain_by_dying,
    outlook_of,
    prize_each_time,
    prize_in_all,
)
from evobalance.strategies.network.prizes import (
    AS_ANIMAL,
    AT_THE_END,
    GROWING,
    NO_POINTS,
    ON_DEATH,
    ON_PLAY,
    ON_STARVING,
    OPPOSING_HUNTER,
    OWN_HUNTER,
    SAVING,
    WAITING,
)
from evobalance.strategies.network.state import MAX_GOALS, MOST_STAKE, Bot, Goal
from evobalance.strategies.network.weighing import weigh, worth_of

# The worth of a planned point, with its card on the table and in hand. Matches at tables with goals set them.
_IN_LAST_ROUND, _BEFORE_IT = (1.0, 0.85), (0.55, 0.45)
_FOR_LATER = (0.4, 0.53)  # a card in hand cannot be eaten on the way
_WHILE_GROWING = (0.7, 0.55)
_FOR_A_DEATH = (1.2, 0.6)  # which comes in this round


@inlined
def worth_of_move(bot: Bot, effects: Lanes, signals: Lanes) -> float:
    """Its planned points count at a fixed rate: the base game has taught no row what ten points at once are worth."""
    worth = worth_of(effects, signals)
    if bot.planned != 0:
        worth, bot.planned = worth + bot.planned, 0.0
    return worth


@rare
def plan_effects(game: Game, bot: Bot, number: int, carrier: int, sign: float) -> Lanes:
    """Of having the row on this animal, as things stand."""
    gap, way, size = outlook_of(game, bot, number, carrier)
    return _effects(game, bot, number, False, gap, way, sign * size)


@kernel
def _effects(game: Game, bot: Bot, number: int, is_held: bool, gap: int, way: int, points: float) -> Lanes:
    plan, size = bot.plans[number], points / 4
    expected = size * chance_to_close(game, bot, plan, gap, way)
    on_table, in_hand = _IN_LAST_ROUND if game.last_round else _BEFORE_IT
    is_waiting = plan.needs_hunter and way == WAITING
    if plan.is_sought and not is_waiting:
        on_table, in_hand = _FOR_A_DEATH
    elif (plan.kind == AT_THE_END or is_waiting) and not game.last_round:
        on_table, in_hand = _WHILE_GROWING if way == GROWING else _FOR_LATER
    bot.planned += 4 * expected * plan.share * (in_hand if is_held else on_table)
    effects = weigh(bot, PENDING + 2 * plan.kind + is_held, (expected,))
    kind = (2 * (plan.kind == NO_POINTS) + is_held) * WAYS + (SAVING if way == GROWING else way)
    cell = kind * DISTANCES + min(gap, DISTANCES - 1)
    return effects + weigh(bot, DISTANCE + cell, (size * ((plan.tested != 0) | plan.must_save),))


@inlined
def weigh_stake(game: Game, bot: Bot, held: Held) -> bool:
    """Adds what the row should pay to its animal and its side. Returns whether it can pay at all."""
    plan, seen, animal = bot.plans[held.row], bot.seen[held.animal], game.animals[held.animal]
    bot.has_planned = True
    if plan.share == 0 or plan.kind == ON_PLAY or not _is_someones(game, held):
        return False
    gap, way, odds = distance_of(game, bot, held.row, held.animal)
    prize, odds = prize_in_all(game, bot, held.row), odds * chance_to_close(game, bot, plan, gap, way)
    expected = prize * odds
    is_paid_already = held.trigger == 0 and gap == 0
    if plan.kind in (ON_STARVING, ON_DEATH):
        seen.for_starving += expected * (plan.kind == ON_STARVING or _pays_on_any_death(game, held.row))
        killer = game.animals[game.hunter].owner if game.open_attack else game.to_move
        is_paid = plan.killers & (OWN_HUNTER if killer == animal.owner else OPPOSING_HUNTER) != 0
        seen.for_dying += expected * (plan.kind == ON_DEATH) * is_paid
        expected = odds * gain_by_dying(game, bot, plan, animal, prize) if plan.is_sought else expected
    elif not is_paid_already and animal.fate == ALIVE:
        seen.stake = min(max(seen.stake + expected, 0.0), MOST_STAKE)
    bot.sides[animal.owner].pending += int(3 * expected * plan.share) * (not is_paid_already)
    return True


@inlined
def _is_someones(game: Game, held: Held) -> bool:
    """It can still work, and is no sentence of the game's that only stands with the first seat."""
    row = game.rules.rows[held.row]
    if row.period == GAME and is_used_up(game, row, held.piece):
        return False
    return works(game, held.piece, held.animal) and (row.trait != game.rules.game_text or row.is_of_each_player)


@inlined
def _pays_on_any_death(game: Game, number: int) -> bool:
    return game.rules.rows[number].trigger == DIES


@rare
def find_goals(game: Game, bot: Bot) -> None:
    bot.means = 0
    for held in in_play(game):
        plan = bot.plans[held.row]
        is_mine = game.animals[held.animal].owner == game.to_move
        if is_mine and plan.can_change and plan.kind != ON_PLAY and _is_someones(game, held):
            _add_goal(game, bot, held.row, held.animal, False)
    for trait in bits_in(bot.held_traits & bot.planning & game.rules.on_own):
        for number in range(trait * MAX_ABILITIES, trait * MAX_ABILITIES + game.rules.traits[trait].ability_count):
            host = _best_host(game, bot, number) if has_plan(bot, number) else NOBODY
            if host != NOBODY:
                _add_goal(game, bot, number, host, True)


@inlined
def has_plan(bot: Bot, number: int) -> bool:
    return bot.plans[number].can_change or bot.plans[number].share > 0


@inlined
def _add_goal(game: Game, bot: Bot, number: int, animal: int, is_held: bool) -> None:
    if bot.goal_count < MAX_GOALS:
        goal, plan, player = bot.goals[bot.goal_count], bot.plans[number], game.players[game.to_move]
        bot.goal_count, bot.has_planned, bot.means = bot.goal_count + 1, True, bot.means | plan.any_means
        goal.row, goal.animal, goal.is_held = number, animal, is_held
        goal.gap, goal.way, goal.size = _standing(game, bot, goal)
        bot.seen[animal].has_goal |= plan.counts_bodies
        for other in head(player.animals, player.animal_count * (plan.counts_herd & plan.counts_bodies)):
            bot.seen[other].has_goal = True


@kernel
def _best_host(game: Game, bot: Bot, number: int) -> int:
    """One of my animals, or the next to be played, which goes first: then no other is kept waiting for the card."""
    player, trait = game.players[game.to_move], game.rules.rows[number].trait
    best, most = NOBODY, -MOST_STAKE - 1.0
    if player.hand_size > 1 or not game.last_round:
        best = _bare_animal(game).id
        most = _points_if_played(game, bot, number, best)
    for other in animals_of(player):
        if fits(game, game.animals[other], game.rules.traits[trait]):
            points = _points_if_played(game, bot, number, other)
            best, most = (int(other), points) if points > most else (best, most)
    return best


@inlined
def _bare_animal(game: Game) -> Animal:
    """In the place that the next animal will take, which no rule reads before then."""
    animal = game.animals[game.animal_count]
    strip(game, animal)
    animal.id, animal.owner, animal.born = game.animal_count, game.to_move, game.round
    animal.food = animal.fat = animal.targeted_in = animal.may_sleep_from = 0
    animal.asleep = animal.poisoned = False
    marks = game.marks[animal.id]
    marks.bonus = marks.attacks = marks.kills = marks.under = 0
    clear_counters(game, animal.id)
    return animal


@inlined
def _try_card(game: Game, bot: Bot, slot: int, trait: int, animal: int, cards: int) -> None:
    bot.saved[slot] = game.animals[animal]
    absorb(game.animals[animal], trait, game.rules.traits[trait])
    bot.spent[slot] = 1 << trait
    _spend(game, cards)


@inlined
def _take_back(game: Game, bot: Bot, slot: int, animal: int, cards: int) -> None:
    game.animals[animal], bot.spent[slot] = bot.saved[slot], 0
    _spend(game, -cards)


@inlined
def _spend(game: Game, cards: int) -> None:
    player = game.players[game.to_move]
    player.hand_size, player.plays_left = player.hand_size - cards, player.plays_left - cards


@kernel
def _points_if_played(game: Game, bot: Bot, number: int, animal: int) -> float:
    _try_card(game, bot, 0, game.rules.rows[number].trait, animal, 1)
    gap, way, size = outlook_of(game, bot, number, animal)
    _take_back(game, bot, 0, animal, 1)
    return size * chance_to_close(game, bot, bot.plans[number], gap, way)


@kernel
def _standing(game: Game, bot: Bot, goal: Goal) -> tuple[int, int, float]:
    """Its gap, way and size."""
    if goal.is_held:
        _try_card(game, bot, 0, game.rules.rows[goal.row].trait, goal.animal, 1)
    gap, way, size = outlook_of(game, bot, goal.row, goal.animal)
    if goal.is_held:
        _take_back(game, bot, 0, goal.animal, 1)
    return gap, way, size


@inlined
def _goal_effects(game: Game, bot: Bot, goal: Goal, sign: float) -> Lanes:
    """As the survey found it."""
    return _effects(game, bot, goal.row, goal.is_held, goal.gap, goal.way, sign * goal.size)


@kernel
def _change_in(game: Game, bot: Bot, goal: Goal, sign: float) -> Lanes:
    """Since the survey, by whatever is being tried."""
    gap, way, size = _standing(game, bot, goal)
    if gap == goal.gap and way == goal.way and size == goal.size:
        return zeros()
    return _effects(game, bot, goal.row, goal.is_held, gap, way, sign * size) + _goal_effects(game, bot, goal, -sign)


@kernel
def _changes_by(game: Game, bot: Bot, animal: int, but_for: int, sign: float) -> Lanes:
    """In the goals that this animal counts for, but for a trait's in my hand."""
    effects = zeros()
    for goal in head(bot.goals, bot.goal_count):
        plan = bot.plans[goal.row]
        is_left_out = goal.is_held and game.rules.rows[goal.row].trait == but_for
        if plan.can_change and (goal.animal == animal or plan.counts_herd) and not is_left_out:
            effects += _change_in(game, bot, goal, sign)
    return effects


@inlined
def _without_card(game: Game, bot: Bot, traits: int, animal: int, but_for: int) -> Lanes:
    """What those goals lose with such a card. Its price counts that, so a move that uses it for them gets it back."""
    bot.spent[1] = traits
    effects = _changes_by(game, bot, animal, but_for, -1.0)
    bot.spent[1] = 0
    return effects


@kernel
def _all_changes(game: Game, bot: Bot) -> Lanes:
    effects = zeros()
    for goal in head(bot.goals, bot.goal_count):
        if bot.plans[goal.row].can_change:
            effects += _change_in(game, bot, goal, 1.0)
    return effects


@rare
def after_trait(game: Game, bot: Bot, trait: int, animal: Animal, has_own: bool) -> Lanes:
    """What a trait on the animal does to my goals, and with `has_own` what the trait's own plans come to there."""
    has_goal, effects = bot.seen[animal.id].has_goal, zeros()
    if has_goal and bot.means >> trait & 1:
        effects = _without_card(game, bot, 1 << trait, animal.id, trait)
    _try_card(game, bot, 1, trait, animal.id, 0)
    if has_goal:
        effects += _changes_by(game, bot, animal.id, trait, 1.0)
    _spend(game, 1)
    first, sign = trait * MAX_ABILITIES, 1.0 if animal.owner == game.to_move else -RIVALRY
    for number in range(first, first + game.rules.traits[trait].ability_count * has_own):
        if has_plan(bot, number):
            effects += plan_effects(game, bot, number, animal.id, sign)
    _take_back(game, bot, 1, animal.id, 1)
    return effects


@rare
def after_food(game: Game, bot: Bot, animal: Animal, food: int, fat: int) -> Lanes:
    animal.food, animal.fat = animal.food + food, animal.fat + fat
    effects = _changes_by(game, bot, animal.id, NOBODY, 1.0)
    animal.food, animal.fat = animal.food - food, animal.fat - fat
    return effects


@rare
def add_prizes_of_kill(game: Game, bot: Bot, hunter: Animal, prey: Animal) -> None:
    for held in in_play(game):
        row, plan = game.rules.rows[held.row], bot.plans[held.row]
        is_mine = game.animals[held.animal].owner == bot.me
        if held.trigger == EATS and plan.share > 0 and is_mine and _is_someones(game, held):
            gap = distance_of(game, bot, held.row, held.animal)[0]
            is_meant = row.other.kind == 0 or means_animal(game, bot.scene, row.other, prey.id)
            if gap == 0 and is_meant and means_animal(game, bot.scene, row.watched, hunter.id):
                bot.planned += prize_each_time(game, bot, held.row) / (1 + bot.seen[prey.id].answers)


@rare
def after_counters(game: Game, bot: Bot, holder: int, name: int, more: int) -> Lanes:
    counters = game.counters[holder]
    before = int(counters.of[name])
    counters.of[name] = min(max(before + more, 0), MAX_NUMBER)
    effects = _all_changes(game, bot)
    counters.of[name] = before
    return effects


@rare
def after_cards_under(game: Game, bot: Bot, animal: int, more: int) -> Lanes:
    marks = game.marks[animal]
    before = marks.under
    marks.under = max(before + more, 0)
    effects = _all_changes(game, bot)
    marks.under = before
    return effects


@rare
def after_new_animal(game: Game, bot: Bot) -> Lanes:
    effects = _without_card(game, bot, AS_ANIMAL, NOBODY, NOBODY) if bot.means & AS_ANIMAL else zeros()
    game.living[game.living_count] = _bare_animal(game).id
    game.living_count, bot.spent[1] = game.living_count + 1, AS_ANIMAL
    effects += _changes_by(game, bot, NOBODY, NOBODY, 1.0)
    game.living_count, bot.spent[1] = game.living_count - 1, 0
    return effects


@rare
def kept_for_goals(game: Game, bot: Bot, card: int) -> Lanes:
    """What my goals lose with this card: its own plans, a card in hand, and one of their means."""
    printed, effects = game.rules.cards[card].printed, zeros()
    for goal in head(bot.goals, bot.goal_count):
        if goal.is_held and printed >> game.rules.rows[goal.row].trait & 1:
            effects += _goal_effects(game, bot, goal, 1.0)
        elif bot.plans[goal.row].counts_hand or bot.plans[goal.row].any_means & printed:
            _spend(game, 1)
            bot.spent[1] = printed
            effects += _change_in(game, bot, goal, -1.0)
            bot.spent[1] = 0
            _spend(game, -1)
    return effects


@rare
def after_last_pass(game: Game, bot: Bot) -> Lanes:
    """The plans in my hand are lost."""
    effects = zeros()
    for goal in head(bot.goals, bot.goal_count):
        if goal.is_held:
            effects += _goal_effects(game, bot, goal, -1.0)
    return effects
