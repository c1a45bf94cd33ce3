"""The worth of any move but the playing of a card. The game's own moves and those of card text share their effects."""

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.worth import RIVALRY
from evobalance.config.dice import FACES
from evobalance.sim.abilities.asking import FOR_A_PART, next_part
from evobalance.sim.abilities.choices import scene_of
from evobalance.sim.abilities.conditions import amount_of, chance_of_the_roll
from evobalance.sim.abilities.counts import holder_of
from evobalance.sim.abilities.naming import named_animal, named_player, row_of, you
from evobalance.sim.abilities.possible import (
    can_happen_to,
    can_take_card,
    card_taken,
    is_passed_over,
    subject_from,
    takes_all,
    tokens_to_steal,
)
from evobalance.sim.abilities.rows import Row, Step
from evobalance.sim.feeding import forage_of, tokens_stolen
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.moves import (
    FOR_A_DISCARD,
    NO_CARD,
    action_of,
    animal_of,
    ask_of,
    card_of,
    chosen_of,
    fat_of,
    other_of,
    piece_of,
    trait_of,
)
from evobalance.sim.state import ON_PLAYERS, SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    ATTACK,
    BURN,
    CLAIM,
    DECLINE,
    DROP,
    DROP_LINK,
    EAT,
    EVADE,
    FEED,
    FORAGE,
    HIBERNATE,
    MIMIC,
    NOBODY,
    PASS,
    PIRATE,
    RUN,
    SCAVENGE,
    TAKE,
    USE,
)
from evobalance.strategies.network import inputs as i
from evobalance.strategies.network.development import card_effects, whose
from evobalance.strategies.network.plans import (
    add_prizes_of_kill,
    after_cards_under,
    after_counters,
    after_food,
    worth_of_move,
)
from evobalance.strategies.network.signals import embed_animal
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.weighing import weigh, weigh_one

_ON_ANOTHER = 1 << ATTACK | 1 << PIRATE | 1 << MIMIC | 1 << DROP_LINK | 1 << TAKE
_AT_THE_HUNTER = 1 << RUN | 1 << EVADE | 1 << DROP
_WITHOUT_ANIMAL = 1 << PASS | 1 << DECLINE | 1 << USE
_OF_ANY_WORTH = (p.STOP_ATTACK, p.GAIN_TRAIT)
_MOST_AMOUNT = 8
_PURE_LOSS = 50.0  # puts a move below all others
_SURE_POINT = 2.0  # its worth, which must outweigh all that the base game has taught about one's own animals
_COUNTER = 0.3  # points, beside what it does to my plans


@inlined
def evaluate_feeding(game: Game, bot: Bot, table: Lanes) -> None:
    last, signals = NOBODY, table
    for index in range(bot.move_count):
        move = bot.moves[index]
        if _WITHOUT_ANIMAL >> action_of(move) & 1:
            price = 0.0 if card_spent(move) == NOBODY else price_of(game, bot, table, card_spent(move))
            bot.worths[index] = _evaluate_without_animal(game, bot, table, move) - price
            continue
        if animal_of(move) != last:
            last, signals = animal_of(move), table + embed_animal(game, bot, game.animals[animal_of(move)], i.ACTOR)
        bot.worths[index] = _evaluate_of_animal(game, bot, signals, move)


@kernel
def evaluate_move(game: Game, bot: Bot, table: Lanes, move: int) -> float:
    """One move by itself, but for a card that it discards: the same worth as `evaluate_feeding` gave it."""
    if _WITHOUT_ANIMAL >> action_of(move) & 1:
        return _evaluate_without_animal(game, bot, table, move)
    return _evaluate_of_animal(game, bot, table + embed_animal(game, bot, game.animals[animal_of(move)], i.ACTOR), move)


@inlined
def _evaluate_without_animal(game: Game, bot: Bot, table: Lanes, move: int) -> float:
    effects = weigh_one(bot, i.ACTION + action_of(move))
    return (
        _evaluate_use(game, bot, table, effects, move) if action_of(move) == USE else worth_of_move(bot, effects, table)
    )


@inlined
def _evaluate_of_animal(game: Game, bot: Bot, signals: Lanes, move: int) -> float:
    action, animal, seen = action_of(move), game.animals[animal_of(move)], bot.seen[animal_of(move)]
    other = game.animals[other_of(move) if _ON_ANOTHER >> action & 1 else game.hunter]
    effects = weigh_one(bot, i.ACTION + action)
    if (_ON_ANOTHER | _AT_THE_HUNTER) >> action & 1:
        signals += embed_animal(game, bot, other, i.TARGET)
    tokens = _tokens_of(game, bot, move, animal, other)
    effects += weigh(bot, i.ACTION_STAKES + 3 * action, (seen.stake / 4, seen.stake / 4 * (1 - seen.fed), tokens))
    if tokens:
        effects += _food(game, bot, animal, tokens, -tokens * (action == BURN), 1.0)
    if action != FEED:
        effects += _other_effects(game, bot, move, animal, other, tokens)
    if game.rules.secrets and action == ATTACK and _is_my_ambush(game, bot, other):
        return worth_of_move(bot, effects, signals) - _PURE_LOSS
    return worth_of_move(bot, effects, signals)


@rare
def _is_my_ambush(game: Game, bot: Bot, prey: Animal) -> bool:
    """Its face-down card would have to answer."""
    secret = game.pieces[SECRETS + prey.id]
    is_mine = prey.owner == bot.me and prey.cards == 0 and not secret.removed
    return is_mine and game.rules.answering >> secret.trait & 1 != 0


@inlined
def card_spent(move: int) -> int:
    """The card that a `use` or a `choose` takes from my hand, or NOBODY."""
    is_spent = action_of(move) == USE and card_of(move) != NO_CARD and ask_of(move) != FOR_A_DISCARD
    return card_of(move) if is_spent else NOBODY


@rare
def price_of(game: Game, bot: Bot, table: Lanes, card: int) -> float:
    return worth_of_move(bot, card_effects(game, bot, card), table)


@inlined
def _tokens_of(game: Game, bot: Bot, move: int, animal: Animal, other: Animal) -> int:
    """That the move brings its animal."""
    action = action_of(move)
    if action in (FEED, TAKE):
        return 1
    if action in (ATTACK, EAT):
        return min(animal.kill_food, _MOST_AMOUNT)
    if action == BURN:
        return min(fat_of(move), _MOST_AMOUNT)
    if action == PIRATE:
        return min(tokens_stolen(animal, other), _MOST_AMOUNT)
    if action == HIBERNATE:
        return min(bot.seen[animal.id].lack, _MOST_AMOUNT)
    tokens = forage_of(game, animal) if action == FORAGE else animal.scavenges * (action == SCAVENGE)
    return min(tokens, _MOST_AMOUNT)


@inlined
def _other_effects(game: Game, bot: Bot, move: int, animal: Animal, other: Animal, tokens: int) -> Lanes:
    action = action_of(move)
    if action == ATTACK:
        effects = _death(bot, other, 1.0)
        if bot.has_planned:
            add_prizes_of_kill(game, bot, animal, other)
        if piece_of(move) != NOBODY:
            effects += _loss(game, bot, game.pieces[piece_of(move)].trait, other.owner, 0.0, 1.0)
        return effects
    if action == PIRATE:
        return _food(game, bot, other, -tokens, 0, 1.0)
    if action == MIMIC:
        return _rescue(bot, animal, 1.0) + _death(bot, other, 1.0)
    if action in (RUN, EVADE):
        return _rescue(bot, animal, animal.escape_faces / FACES if action == RUN else 1.0)
    if action in (DROP, DROP_LINK):
        return _rescue(bot, animal, 1.0) + _loss(game, bot, trait_of(move), animal.owner, 1.0, 1.0)
    return _loss(game, bot, trait_of(move), animal.owner, 1.0, -1.0) if action == CLAIM else zeros()


@kernel
def _food(game: Game, bot: Bot, animal: Animal, tokens: int, fat: int, chance: float) -> Lanes:
    """Of tokens that come or go. `fat` is what it gains or loses apart from those."""
    seen = bot.seen[animal.id]
    food = min(tokens, animal.need - animal.food) if tokens >= 0 else max(tokens, -animal.food)
    fat += min(tokens - food, animal.stores - animal.fat) if tokens >= 0 else 0
    lack = max(animal.need - animal.food - food, 0) * (not animal.asleep) if food < 0 else max(seen.lack - food, 0)
    stake, met = chance * max(seen.stake - seen.for_starving, 0.0) / 4, seen.lack - lack
    fed = (lack == 0) - (seen.lack == 0)
    covered = (lack <= animal.fat + fat) - (seen.lack <= animal.fat)
    amounts = chance * met, chance * fat, stake * fed, stake * met / max(seen.lack, lack, 1), stake * covered
    effects = weigh(bot, i.FOOD + 5 * whose(bot, animal.owner), amounts)
    if seen.for_starving > seen.stake:
        _add_profit(bot, animal, seen.for_starving, -chance * met / max(seen.lack, lack, 1))
    return effects + after_food(game, bot, animal, food, fat) if seen.has_goal else effects


@inlined
def _death(bot: Bot, animal: Animal, chance: float) -> Lanes:
    stake = _lost_by_death(bot, animal, chance)
    return weigh(bot, i.DEATH + 3 * whose(bot, animal.owner), (chance, stake, stake * bot.seen[animal.id].fed))


@inlined
def _rescue(bot: Bot, animal: Animal, chance: float) -> Lanes:
    return weigh(bot, i.RESCUE + 2 * whose(bot, animal.owner), (chance, -_lost_by_death(bot, animal, -chance)))


@inlined
def _lost_by_death(bot: Bot, animal: Animal, chance: float) -> float:
    seen = bot.seen[animal.id]
    if seen.for_dying > seen.stake:
        _add_profit(bot, animal, seen.for_dying, chance)
    return chance * max(seen.stake - seen.for_dying, 0.0) / 4


@rare
def _add_profit(bot: Bot, animal: Animal, prize: float, chance: float) -> None:
    """Of a death that pays more than it costs. The rows of a stake have never met one below nothing."""
    profit = chance * (prize - bot.seen[animal.id].stake)
    bot.planned += _SURE_POINT * profit * (1.0 if animal.owner == bot.me else -RIVALRY)


@kernel
def _loss(game: Game, bot: Bot, trait: int, owner: int, is_gone: float, chance: float) -> Lanes:
    """Of a trait card, for good or for one attack."""
    entry, side = game.rules.traits[trait], 1.0 if owner == bot.me else -RIVALRY
    lost = -chance * is_gone * entry.points / 2, -chance * is_gone * entry.extra_food
    return weigh(bot, i.DROPPED + trait, (chance * side,)) + weigh(bot, i.GAIN + 2 * whose(bot, owner), lost)


@rare
def _evaluate_use(game: Game, bot: Bot, table: Lanes, effects: Lanes, move: int) -> float:
    scene = scene_of(game, move)
    row = row_of(game, scene)
    scene.chosen, scene.chosen_piece = chosen_of(move), piece_of(move)
    last_subject, last_seat = scene.subject, scene.seat  # the scene may be a task of the game's
    if ask_of(move) == 0:  # an answer may be an opponent's, and is weighed by what it does to whom alone
        effects += weigh_one(bot, i.USED + row.trait) + weigh_one(bot, i.TRIGGER + row.trigger)
        effects += weigh_one(bot, i.LIMIT + 2 * row.period + row.has_cost)
    elif ask_of(move) == FOR_A_DISCARD and scene.played == NOBODY:
        effects += card_effects(game, bot, card_of(move))
    roll, may_help = chance_of_the_roll(game, scene), bot.goal_count > 0
    for place in range(scene.step if ask_of(move) else 0, row.step_count):
        step = row.steps[place]
        chance = 1.0 if step.is_cost else _chance_of_step(game, scene, step, roll)
        if step.is_late and not scene.is_part:
            effects += _unchosen_effects(game, bot, scene, step, chance)
            may_help = True
            continue
        subject, cursor = subject_from(game, scene, step, 0)
        while subject != NOBODY:
            if can_happen_to(game, scene, step, subject) or step.is_cost:
                effects += _step_effects(game, bot, scene, step, subject, chance)
                may_help |= _may_help(game, bot, scene, step, subject)
            subject, cursor = subject_from(game, scene, step, cursor)
    other = scene.that if row.chooses_player or scene.chosen == NOBODY else scene.chosen
    other = other if scene.picked == NOBODY else scene.picked
    signals = table + _embed_if_alive(game, bot, scene.animal, i.ACTOR) + _embed_if_alive(game, bot, other, i.TARGET)
    scene.chosen = scene.chosen_piece = NOBODY
    scene.subject, scene.seat = last_subject, last_seat
    is_pure_loss = ask_of(move) == 0 and (not may_help or _spoils_my_attack(game, bot, row))
    return worth_of_move(bot, effects, signals) - _PURE_LOSS * is_pure_loss


@kernel
def _spoils_my_attack(game: Game, bot: Bot, row: Row) -> bool:
    """On my own animal, with nothing to show for it."""
    stops = pays = False
    for step in head(row.steps, row.step_count):
        stops |= step.kind == p.STOP_ATTACK
        pays |= step.kind in (p.GET_BLUE, p.SCORE, p.DRAW, p.DISCARD_TRAIT, p.ADD_COUNTERS)
    return stops and not pays and game.animals[game.hunter].owner == bot.me


@kernel
def _may_help(game: Game, bot: Bot, scene: Task, step: Step, subject: int) -> bool:
    """Self-play meets too few uses that can only do harm to learn that they do."""
    if step.benefit == 0 or step.which or step.is_of_table or step.whom.kind or step.kind in _OF_ANY_WORTH:
        return True
    benefit = step.benefit * amount_of(game, scene, step) if step.has_amount else step.benefit
    if step.is_of_player:
        return (benefit > 0) == (subject == bot.me)
    seen = bot.seen[subject]
    return (benefit > 0) == (game.animals[subject].owner == bot.me) or seen.for_dying + seen.for_starving > 0


@inlined
def _embed_if_alive(game: Game, bot: Bot, number: int, role: int) -> Lanes:
    is_alive = number != NOBODY and game.animals[number].fate == ALIVE
    return embed_animal(game, bot, game.animals[number], role) if is_alive else zeros()


@inlined
def _chance_of_step(game: Game, scene: Task, step: Step, roll: float) -> float:
    row = row_of(game, scene)
    if step.option == 0 or scene.option != 0:
        return roll * (not is_passed_over(scene, step))
    return (roll if step.option == 1 else 1 - roll) if row.has_else else roll / row.option_count


@kernel
def _unchosen_effects(game: Game, bot: Bot, scene: Task, step: Step, chance: float) -> Lanes:
    """Of a step whose animal, trait or card is yet to be chosen: only its kind is known, and whose it will be."""
    effects, cursor = zeros(), next_part(game, scene, step, 0)
    while cursor != NOBODY:
        part = game.probes[FOR_A_PART]
        seat = part.seat
        if step.who.kind == a.PICKED:
            is_own = step.pick.owner == a.CHOOSER or (step.pick.whose == a.ANYONES and step.benefit > 0)
            seat = part.chooser if is_own else you(game, scene) if step.pick.whose == a.YOURS else NOBODY
        seat = int(you(game, scene)) if step.kind == p.PLAY_AS_TRAIT else seat
        side = i.THEIRS if seat == NOBODY else whose(bot, seat)
        amount = min(abs(step.amount), _MOST_AMOUNT) if step.has_amount else 1
        effects += weigh(bot, i.STEP + 2 * (3 * step.kind + side), (chance * amount,))
        effects += weigh(bot, i.GAIN + 2 * side, (chance * amount * step.benefit / 2,))
        if step.kind == p.PUT_UNDER and step.who.kind != a.PICKED:
            effects += _like_cards(bot, bot.me, -amount, chance) + after_cards_under(game, bot, part.subject, amount)
        cursor = next_part(game, scene, step, cursor)
    return effects


@inlined
def _like_cards(bot: Bot, seat: int, cards: int, chance: float) -> Lanes:
    """Of cards that come to a hand or leave it, whichever they are."""
    kind = p.DRAW if cards > 0 else p.DISCARD_CARD
    return weigh(bot, i.STEP + 2 * (3 * kind + whose(bot, seat)), (chance * abs(cards),))


@kernel
def _player_effects(game: Game, bot: Bot, scene: Task, step: Step, seat: int, amount: int, chance: float) -> Lanes:
    kind, side = step.kind, whose(bot, seat)
    effects = weigh(bot, i.STEP + 2 * (3 * kind + side), (chance * amount,))
    points = 0.0
    if kind in (p.SCORE, p.PAY):
        points = amount_of(game, scene, step) * step.benefit
    elif kind in (p.BIRTH, p.PLAY_AS_ANIMAL):
        points = 1.0 * amount * game.rules.animal_points
    elif kind in (p.GAIN_COUNTERS, p.LOSE_COUNTERS):
        more = amount if kind == p.GAIN_COUNTERS else -amount
        effects += after_counters(game, bot, ON_PLAYERS + seat, step.counter, more)
        points = _COUNTER * more
    elif kind > p.YOU_OWN_IT or step.lasts:
        points = amount * step.benefit * _duration(game, step) * (not step.picks_card)
    return effects + weigh(bot, i.GAIN + 2 * side, (chance * points / 2,))


@inlined
def _duration(game: Game, step: Step) -> float:
    """In rounds, roughly."""
    if game.last_round or step.kind == p.POINTS:
        return 1.0 * (step.lasts != a.NEXT_ROUND)
    return 2.0 if step.lasts in (a.GAME, a.THROUGH_NEXT_ROUND) or step.rounds > 1 else 1.0


@kernel
def _rarer_effects(game: Game, bot: Bot, scene: Task, step: Step, animal: Animal, amount: int, chance: float) -> Lanes:
    """Of an animal that may be dead. What nothing else describes counts as so many points, by its `benefit`."""
    kind, under, side = step.kind, min(amount, game.marks[animal.id].under), whose(bot, animal.owner)
    if kind in (p.ADD_COUNTERS, p.REMOVE_COUNTERS):
        holder = holder_of(scene, step.who, animal.id)
        more = amount if kind == p.ADD_COUNTERS else -min(amount, int(game.counters[holder].of[step.counter]))
        effects = weigh(bot, i.GAIN + 2 * side, (chance * _COUNTER * more / 2,))
        return effects + after_counters(game, bot, holder, step.counter, more)
    if kind == p.PUT_UNDER:
        return after_cards_under(game, bot, animal.id, amount)
    if kind in (p.TAKE_FROM_UNDER, p.DISCARD_FROM_UNDER, p.HATCH):
        points = under * (game.rules.animal_points if kind == p.HATCH else -_COUNTER)
        effects = after_cards_under(game, bot, animal.id, -under) + weigh(
            bot, i.GAIN + 2 * side, (chance * points / 2,)
        )
        return effects + _like_cards(bot, animal.owner, under * (kind == p.TAKE_FROM_UNDER), chance)
    if kind == p.RETURN_ANIMAL:
        effects = _like_cards(bot, animal.owner, 1, chance)
        return effects + _death(bot, animal, chance) if animal.fate == ALIVE else effects
    if kind == p.CHANGE_SIDES:
        gained = chance * min(animal.points, _MOST_AMOUNT) / 2, chance * animal.need
        return _death(bot, animal, chance) + weigh(
            bot, i.GAIN + 2 * whose(bot, named_player(game, scene, step.whom)), gained
        )
    if kind in (p.PLAY_AS_TRAIT, p.GAIN_TRAIT):
        trait = int(scene.played) if kind == p.PLAY_AS_TRAIT else int(step.trait)
        return _loss(game, bot, trait, animal.owner, 1.0, -chance)
    if kind == p.MAKE_LAST_ROUND:
        return weigh(bot, i.GAIN + 2 * whose(bot, bot.me), (chance * _lead(game, bot) / 2,))
    if kind == p.CURE:
        return _death(bot, animal, -chance)
    points = 1.0 * amount if kind == p.POINTS else amount * step.benefit * _duration(game, step)
    return weigh(bot, i.GAIN + 2 * side, (chance * points / 2,))


@inlined
def _lead(game: Game, bot: Bot) -> int:
    """In points, over the best of the others."""
    lead = _MOST_AMOUNT
    for seat in range(game.player_count):
        lead = lead if seat == bot.me else min(lead, game.players[bot.me].score - game.players[seat].score)
    return max(lead, -_MOST_AMOUNT)


@kernel
def _trait_card_effects(game: Game, bot: Bot, scene: Task, step: Step, holder: Animal, chance: float) -> Lanes:
    effects, only = zeros(), card_taken(scene, step)
    chance /= max(holder.cards, 1) if step.which in (a.RANDOM_CARD, a.NEWEST_CARD) else 1
    for number in range(max(only, 0), game.piece_count if takes_all(step) else min(only + 1, game.piece_count)):
        if takes_all(step) and not can_take_card(game, scene, step, holder, number):
            continue
        trait = game.pieces[number].trait
        if holder.fate == ALIVE:
            effects += _loss(game, bot, trait, holder.owner, 1.0, chance)
        if step.kind == p.MOVE_TRAIT:
            effects += _loss(game, bot, trait, game.animals[named_animal(game, scene, step.whom)].owner, 1.0, -chance)
        elif step.kind == p.RETURN_TRAIT:
            effects += _like_cards(
                bot, named_player(game, scene, step.whom) if step.whom.kind else int(holder.owner), 1, chance
            )
    return effects


@kernel
def _step_effects(game: Game, bot: Bot, scene: Task, step: Step, subject: int, chance: float) -> Lanes:
    kind = step.kind
    amount = min(max(amount_of(game, scene, step), -_MOST_AMOUNT), _MOST_AMOUNT) if step.has_amount else 1
    if step.is_of_player:
        return _player_effects(game, bot, scene, step, subject, amount, chance)
    animal = game.animals[scene.target if kind in (p.STOP_ATTACK, p.REDIRECT) else subject]
    stake = bot.seen[animal.id].stake * (animal.fate == ALIVE) / 4
    effects = weigh(bot, i.STEP + 2 * (3 * kind + whose(bot, animal.owner)), (chance * amount, chance * stake))
    if step.which and not step.lasts:
        return effects + _trait_card_effects(game, bot, scene, step, animal, chance)
    if kind > p.YOU_OWN_IT or (step.lasts and (not step.is_laid or step.lasts != a.ROUND) and kind != p.BE_FED):
        return effects + _rarer_effects(game, bot, scene, step, animal, amount, chance)
    if animal.fate != ALIVE:
        return effects
    other = game.animals[max(named_animal(game, scene, step.whom), 0)]
    if kind in (p.GET_BLUE, p.TAKE_RED, p.LOSE_FOOD):
        return effects + _food(game, bot, animal, -amount if kind == p.LOSE_FOOD else amount, 0, chance)
    if kind in (p.GAIN_FAT, p.LOSE_FAT):
        fat = min(amount, animal.stores - animal.fat) if kind == p.GAIN_FAT else -min(amount, animal.fat)
        return effects + _food(game, bot, animal, 0, fat, chance)
    if kind in (p.FALL_ASLEEP, p.BE_FED, p.SURVIVE):
        return effects + _food(game, bot, animal, bot.seen[animal.id].lack, 0, chance)
    if kind == p.STEAL_FOOD:
        tokens = tokens_to_steal(game, scene, step, animal)
        return effects + _food(game, bot, animal, tokens, 0, chance) + _food(game, bot, other, -tokens, 0, chance)
    if kind in (p.KILL, p.POISON):
        return effects + _death(bot, animal, chance)
    if kind == p.ATTACK_NOW:
        return effects + _death(bot, other, chance) + _food(game, bot, animal, animal.kill_food, 0, chance)
    if kind in (p.STOP_ATTACK, p.REDIRECT):
        effects += _rescue(bot, animal, chance)
        return effects + _death(bot, other, chance) if kind == p.REDIRECT else effects
    return effects
