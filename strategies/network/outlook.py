"""How far off a plan is, by the engine's own counts, and what it should pay. These are first opinions."""

from evobalance.config.card_text.ability import AT_LEAST, CARD, EXACTLY, MORE_THAN
from evobalance.config.card_text.parts import FAT, LOSE_COUNTERS, LOSE_FAT, REMOVE_COUNTERS
from evobalance.config.limits import MAX_TESTS
from evobalance.sim.abilities.conditions import count_of, sides_of
from evobalance.sim.abilities.counts import holder_of
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import animals_of, lies_on, takes_red
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import ON_PLAYERS, Animal, Game, Task
from evobalance.sim.vocabulary import DEVELOPMENT, KILLS, NOBODY
from evobalance.strategies.network.prizes import BUILDING, GROWING, OPPOSING_HUNTER, SAVING, SPENDING, WAITING
from evobalance.strategies.network.state import MOST_STAKE, Bot, Means, Plan
from evobalance.strategies.reward import decay

_FAR = 99
_GROWTH = 0.5  # of what a count could grow by, the part that is counted on
_MOST_ROUNDS = 2.5  # that a card is counted on to pay
_EACH_CARD = 0.62  # the chance to play one as planned
_BY_ACCIDENT = 0.3  # the chance that an opponent eats it
_FED_BY_FORCE = 0.45  # the chance, for an animal that needs one token


@kernel
def distance_of(game: Game, bot: Bot, number: int, carrier: int) -> tuple[int, int, float]:
    """By how much the row's condition fails on this animal, the way to close the widest gap, and the chance to have
    the cards for it."""
    scene, row, plan, animal = bot.scene, game.rules.rows[number], bot.plans[number], game.animals[carrier]
    scene.row, scene.animal, scene.chosen = number, carrier, NOBODY
    scene.piece = _piece_of(game, row.trait, carrier) if game.rules.counter_count else NOBODY
    best, best_way, best_odds, gap, way, odds, worst = _FAR, WAITING, 1.0, 0, WAITING, 1.0, _FAR
    for place in range(row.test_count):
        test = row.tests[place]
        if plan.tested >> place & 1:
            own, bound = sides_of(game, scene, test)
            over = own - bound
            must_fall = over >= 0 if test.relation == EXACTLY else test.relation not in (AT_LEAST, MORE_THAN)
            margin = (-over if must_fall else over) - (test.relation >= MORE_THAN)
            own_way, cards = int(bot.ways[2 * test.left.kind + must_fall]), max(-margin, 0)
            gap += cards
            if own_way == BUILDING and cards:
                if test.left.kind == FAT:  # first the room for it, and then the tokens
                    cards = max(cards - animal.stores + animal.fat, 0)
                    gap += cards
                odds *= _chance_of_cards(game, bot, plan.means[place], animal, cards)
            if margin < worst:
                worst, way = margin, own_way
        if test.is_or or place + 1 == row.test_count:
            best, best_way, best_odds = (gap, way, odds) if gap < best else (best, best_way, best_odds)
            gap, odds, worst = 0, 1.0, _FAR
    if plan.tested == 0 or row.unless:
        best, best_way, best_odds = int(plan.tested != 0 and best == 0), WAITING, 1.0
    lacking = row.steps[0].amount - _savings(game, scene, row.steps[0]) if plan.must_save else 0
    if lacking > 0:
        return best + lacking, BUILDING if row.steps[0].kind == LOSE_FAT else GROWING, best_odds
    return best, best_way, best_odds


@kernel
def _chance_of_cards(game: Game, bot: Bot, means: Means, animal: Animal, cards: int) -> float:
    """That its owner holds or draws so many. Another's hand is hidden, and so counts as yet to be drawn."""
    player, to_come = game.players[animal.owner], 0.0
    if not game.last_round:
        to_come = max(bot.deals, 2) / 4 * max(player.animal_count + 1, 3)
    if not game.last_round or game.stage == DEVELOPMENT:
        if animal.owner != game.to_move:
            to_come += player.hand_size
        else:
            held = -int(bot.spent[0] & means.traits != 0) - (bot.spent[1] & means.traits != 0)
            for card in kinds_in_hand(player):
                held += player.hand[card] * (game.rules.cards[card].printed & means.traits != 0)
            cards -= max(held, 0)
    mean = to_come * means.share
    chance, exactly = 1.0, decay(mean)  # Poisson
    for drawn in range(min(cards, 12)):
        chance -= exactly
        exactly *= mean / (drawn + 1)
    return max(chance, 0.0)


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
def chance_to_close(game: Game, bot: Bot, plan: Plan, gap: int, way: int) -> float:
    """In time, given the cards. The rows of `DISTANCE` correct it."""
    each = 0.05
    if way in (WAITING, BUILDING):
        each = 0.3 if way == WAITING else _EACH_CARD
    elif way == SPENDING and (game.stage == DEVELOPMENT or not game.last_round):
        each = 0.8
    elif way == SAVING and not game.last_round:
        each = 0.4
    elif way == GROWING:
        to_come = plan.growth * _rounds_left(game, bot)
        each = 0.8 if gap <= to_come else 0.4 if gap <= 2 * to_come else 0.25
    chance = 1.0
    for _ in range(min(gap, 8)):
        chance *= each
    return chance


@inlined
def prize_each_time(game: Game, bot: Bot, number: int) -> float:
    """In points. Call `distance_of` first, which sets the scene."""
    plan = bot.plans[number]
    if plan.per_step == NOBODY:
        return plan.size
    per = game.rules.rows[number].steps[plan.per_step].per
    growth = _GROWTH * plan.growth * _rounds_left(game, bot) / max(per.every, 1)
    return plan.size + plan.size_per * (count_of(game, bot.scene, per) + growth * (bot.ways[2 * per.kind] == GROWING))


@inlined
def prize_in_all(game: Game, bot: Bot, number: int) -> float:
    """The same over the rest of the game."""
    plan, size = bot.plans[number], prize_each_time(game, bot, number)
    if plan.times_a_round > 0:
        size *= plan.times_a_round * (1.0 if game.last_round else min(1.5 + bot.deals / 8, _MOST_ROUNDS))
    return min(max(size, -MOST_STAKE), MOST_STAKE)


@kernel
def gain_by_dying(game: Game, bot: Bot, plan: Plan, animal: Animal, prize: float) -> float:
    """Of a prize for the animal's own death, what is left once its life is paid for."""
    if not plan.needs_hunter:  # rule 5.4 may force food on it
        return max(prize - animal.points, 0.0) * (1 - _FED_BY_FORCE * takes_red(game, animal) / max(animal.need, 1))
    by_accident, by_design = _BY_ACCIDENT * prize * (plan.killers & OPPOSING_HUNTER != 0), 1.0
    if not has_own_hunter(game, animal):
        by_design = _EACH_CARD * _chance_of_cards(game, bot, plan.means[MAX_TESTS], animal, 1)
    return by_accident + by_design * max(prize - by_accident - animal.points, 0.0)


@kernel
def has_own_hunter(game: Game, animal: Animal) -> bool:
    hunters = 0
    for other in animals_of(game.players[animal.owner]):
        hunters += (other != animal.id) & (game.animals[other].powers & KILLS != 0)
    return hunters > 0


@kernel
def outlook_of(game: Game, bot: Bot, number: int, carrier: int) -> tuple[int, int, float]:
    """The gap, the way, and the points that closing it should bring."""
    gap, way, odds = distance_of(game, bot, number, carrier)
    plan, prize = bot.plans[number], prize_in_all(game, bot, number)
    if plan.needs_hunter and gap == 0:
        way = BUILDING if has_own_hunter(game, game.animals[carrier]) else WAITING
    return gap, way, odds * (gain_by_dying(game, bot, plan, game.animals[carrier], prize) if plan.is_sought else prize)
