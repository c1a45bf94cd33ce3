"""Abilities that pay later, or only on a condition: what they add to their animal's stake, and how far off they are.

The engine's own counts say how far. To see what a move does to that, the move's plain effect is made on the animal or
the hand, and taken back at once.
"""

from evobalance.config.card_text.ability import AT_LEAST, CARD, EXACTLY, GAME, MORE_THAN
from evobalance.config.card_text.parts import DIES, LOSE_COUNTERS, LOSE_FAT, REMOVE_COUNTERS
from evobalance.config.limits import MAX_ABILITIES, MAX_NUMBER
from evobalance.sim.abilities.conditions import count_of, sides_of
from evobalance.sim.abilities.counts import holder_of
from evobalance.sim.abilities.holding import clear_counters, in_play, is_used_up, works
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import absorb, animals_of, fits, lies_on, strip
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.state import ON_PLAYERS, Animal, Game, Held, Task
from evobalance.sim.vocabulary import ALIVE, DEVELOPMENT, NOBODY
from evobalance.strategies.network.inputs import DISTANCE, DISTANCES, GAIN, PENDING, WAYS
from evobalance.strategies.network.state import (
    BUILDING,
    GROWING,
    MAX_GOALS,
    MOST_STAKE,
    NO_POINTS,
    ON_DEATH,
    ON_PLAY,
    ON_STARVING,
    SAVING,
    SPENDING,
    WAITING,
    Bot,
    Goal,
    Plan,
)
from evobalance.strategies.network.weighing import weigh

_FAR = 99
_IN_HAND = 0.8  # of a plan's worth, while it has yet to be played
_GROWTH = 0.5  # of what a count could grow by, the part that is counted on
_MOST_ROUNDS = 2.5  # that a card is counted on to pay


@kernel
def _distance(game: Game, bot: Bot, number: int, carrier: int) -> tuple[int, int]:
    """By how much the row's condition fails on this animal, and the way to close the widest gap."""
    scene, row, tested = bot.scene, game.rules.rows[number], bot.plans[number].tested
    scene.row, scene.animal, scene.chosen = number, carrier, NOBODY
    scene.piece = _piece_of(game, row.trait, carrier) if game.rules.counter_count else NOBODY
    best, best_way, gap, way, worst = _FAR, WAITING, 0, WAITING, _FAR
    for place in range(row.test_count):
        test = row.tests[place]
        if tested >> place & 1:
            own, bound = sides_of(game, scene, test)
            over = own - bound
            must_fall = over >= 0 if test.relation == EXACTLY else test.relation not in (AT_LEAST, MORE_THAN)
            margin = (-over if must_fall else over) - (test.relation >= MORE_THAN)
            gap += max(-margin, 0)
            if margin < worst:
                worst, way = margin, int(bot.ways[2 * test.left.kind + must_fall])
        if test.is_or or place + 1 == row.test_count:
            best, best_way = (gap, way) if gap < best else (best, best_way)
            gap, worst = 0, _FAR
    if tested == 0 or row.unless:
        best, best_way = int(tested != 0 and best == 0), WAITING
    lacking = row.steps[0].amount - _savings(game, scene, row.steps[0]) if bot.plans[number].must_save else 0
    if lacking > 0:
        return best + lacking, BUILDING if row.steps[0].kind == LOSE_FAT else GROWING
    return best, best_way


@rare
def _savings(game: Game, scene: Task, cost: Step) -> int:
    animal = game.animals[scene.animal]
    if cost.kind == LOSE_COUNTERS:
        return game.counters[ON_PLAYERS + animal.owner].of[cost.counter]
    if cost.kind == REMOVE_COUNTERS:
        is_on_the_table = cost.who.kind != CARD or scene.piece != NOBODY
        return game.counters[holder_of(scene, cost.who, animal.id)].of[cost.counter] if is_on_the_table else 0
    return animal.fat if cost.kind == LOSE_FAT else game.marks[animal.id].under


@rare
def _piece_of(game: Game, trait: int, animal: int) -> int:
    """NOBODY while the trait is only being tried on it."""
    for number in range(0, game.piece_count):  # from 0, so that it is signed
        if game.pieces[number].trait == trait and lies_on(game.pieces[number], animal):
            return number
    return NOBODY


@inlined
def _rounds_left(game: Game, bot: Bot) -> float:
    """With this one."""
    return 1.0 if game.last_round else 2.0 + bot.deals / 4


@inlined
def _chance(game: Game, bot: Bot, plan: Plan, gap: int, way: int) -> float:
    """That the condition will hold in time. It is a first opinion, which the rows of `DISTANCE` correct."""
    may_play = game.stage == DEVELOPMENT or not game.last_round
    each = 0.05
    if way == WAITING:
        each = 0.45
    elif way in (BUILDING, SPENDING) and may_play:
        each = 0.5 if way == BUILDING else 0.8
    elif way == SAVING and not game.last_round:
        each = 0.7
    elif way == GROWING:
        to_come = plan.growth * _rounds_left(game, bot)
        each = 0.8 if gap <= to_come else 0.4 if gap <= 2 * to_come else 0.25
    chance = 1.0
    for _ in range(min(gap, 8)):
        chance *= each
    return chance


@inlined
def _size(game: Game, bot: Bot, number: int) -> float:
    """In points, over the rest of the game. Call `_distance` first, which sets the scene."""
    plan = bot.plans[number]
    size = plan.size
    if plan.per_step != NOBODY:
        per = game.rules.rows[number].steps[plan.per_step].per
        growth = _GROWTH * plan.growth * _rounds_left(game, bot) / max(per.every, 1)
        growth *= bot.ways[2 * per.kind] == GROWING
        size += plan.size_per * (count_of(game, bot.scene, per) + growth)
    if plan.times_a_round > 0:
        size *= plan.times_a_round * (1.0 if game.last_round else min(1.5 + bot.deals / 8, _MOST_ROUNDS))
    return min(max(size, -MOST_STAKE), MOST_STAKE)


@rare
def plan_effects(game: Game, bot: Bot, number: int, carrier: int, sign: float) -> Lanes:
    """Of having the row on this animal, as things stand."""
    gap, way = _distance(game, bot, number, carrier)
    return _effects(game, bot, number, False, gap, way, sign * _size(game, bot, number))


@kernel
def _effects(game: Game, bot: Bot, number: int, is_held: bool, gap: int, way: int, points: float) -> Lanes:
    plan, size = bot.plans[number], points / 4
    expected = size * _chance(game, bot, plan, gap, way) * (_IN_HAND if is_held else 1.0)
    effects = weigh(bot, GAIN, (2 * expected * plan.share,))
    effects += weigh(bot, PENDING + 2 * plan.kind + is_held, (expected,))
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
    gap, way = _distance(game, bot, held.row, held.animal)
    expected = _size(game, bot, held.row) * _chance(game, bot, plan, gap, way)
    is_paid_already = held.trigger == 0 and gap == 0
    if plan.kind in (ON_STARVING, ON_DEATH):
        seen.for_starving += expected * (plan.kind == ON_STARVING or _pays_on_any_death(game, held.row))
        seen.for_dying += expected * (plan.kind == ON_DEATH)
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
        bot.goal_count, bot.has_planned = bot.goal_count + 1, True
        goal.row, goal.animal, goal.is_held = number, animal, is_held
        goal.gap, goal.way, goal.size = _standing(game, bot, goal)
        bot.seen[animal].has_goal |= plan.counts_bodies
        for other in head(player.animals, player.animal_count * (plan.counts_herd & plan.counts_bodies)):
            bot.seen[other].has_goal = True


@kernel
def _best_host(game: Game, bot: Bot, number: int) -> int:
    """One of my animals, or the next to be played, which goes first: then no other is kept waiting for the card."""
    player, trait = game.players[game.to_move], game.rules.rows[number].trait
    best, least = NOBODY, _FAR + 1
    if player.hand_size > 1 or not game.last_round:
        best = _bare_animal(game).id
        least = _distance_if_played(game, bot, number, best)
    for other in animals_of(player):
        if fits(game, game.animals[other], game.rules.traits[trait]):
            gap = _distance_if_played(game, bot, number, other)
            best, least = (int(other), gap) if gap < least else (best, least)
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
    game.players[game.to_move].hand_size -= cards


@inlined
def _take_back(game: Game, bot: Bot, slot: int, animal: int, cards: int) -> None:
    game.animals[animal] = bot.saved[slot]
    game.players[game.to_move].hand_size += cards


@kernel
def _distance_if_played(game: Game, bot: Bot, number: int, animal: int) -> int:
    _try_card(game, bot, 0, game.rules.rows[number].trait, animal, 1)
    gap = _distance(game, bot, number, animal)[0]
    _take_back(game, bot, 0, animal, 1)
    return gap


@kernel
def _standing(game: Game, bot: Bot, goal: Goal) -> tuple[int, int, float]:
    """Its gap, way and size."""
    if goal.is_held:
        _try_card(game, bot, 0, game.rules.rows[goal.row].trait, goal.animal, 1)
    gap, way = _distance(game, bot, goal.row, goal.animal)
    size = _size(game, bot, goal.row)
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
def _changes_by(game: Game, bot: Bot, animal: int, but_for: int) -> Lanes:
    """In the goals that this animal counts for, but for a trait's in my hand."""
    effects = zeros()
    for goal in head(bot.goals, bot.goal_count):
        plan = bot.plans[goal.row]
        is_left_out = goal.is_held and game.rules.rows[goal.row].trait == but_for
        if plan.can_change and (goal.animal == animal or plan.counts_herd) and not is_left_out:
            effects += _change_in(game, bot, goal, 1.0)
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
    _try_card(game, bot, 1, trait, animal.id, 0)
    effects = _changes_by(game, bot, animal.id, trait) if bot.seen[animal.id].has_goal else zeros()
    game.players[game.to_move].hand_size -= 1
    first, sign = trait * MAX_ABILITIES, 1.0 if animal.owner == game.to_move else -0.5
    for number in range(first, first + game.rules.traits[trait].ability_count * has_own):
        if has_plan(bot, number):
            effects += plan_effects(game, bot, number, animal.id, sign)
    _take_back(game, bot, 1, animal.id, 1)
    return effects


@rare
def after_food(game: Game, bot: Bot, animal: Animal, food: int, fat: int) -> Lanes:
    animal.food, animal.fat = animal.food + food, animal.fat + fat
    effects = _changes_by(game, bot, animal.id, NOBODY)
    animal.food, animal.fat = animal.food - food, animal.fat - fat
    return effects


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
    game.living[game.living_count] = _bare_animal(game).id
    game.living_count += 1
    effects = _changes_by(game, bot, NOBODY, NOBODY)
    game.living_count -= 1
    return effects


@rare
def kept_for_goals(game: Game, bot: Bot, card: int) -> Lanes:
    """What my goals lose with this card: its own plans, and a card in hand."""
    player, effects = game.players[game.to_move], zeros()
    for goal in head(bot.goals, bot.goal_count):
        if goal.is_held and game.rules.cards[card].printed >> game.rules.rows[goal.row].trait & 1:
            effects += _goal_effects(game, bot, goal, 1.0)
        elif bot.plans[goal.row].counts_hand:
            player.hand_size -= 1
            effects += _change_in(game, bot, goal, -1.0)
            player.hand_size += 1
    return effects


@rare
def after_last_pass(game: Game, bot: Bot) -> Lanes:
    """The plans in my hand are lost."""
    effects = zeros()
    for goal in head(bot.goals, bot.goal_count):
        if goal.is_held:
            effects += _goal_effects(game, bot, goal, -1.0)
    return effects
