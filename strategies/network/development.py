"""The worth of playing a card, and of keeping it."""

import numpy as np

from evobalance.config.card_text.parts import BE_SAFE, HIDE
from evobalance.config.limits import MAX_ABILITIES, MAX_TRAITS
from evobalance.sim.abilities.conditions import holds, means_animal
from evobalance.sim.animals import absorb, animals_of, closed_to_mover, living
from evobalance.sim.hands import kinds_in_hand, may_add_animal
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, row_of, set_row, zeros
from evobalance.sim.moves import action_of, animal_of, card_of, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    DISCARD,
    DISCARDING,
    EATS_RED,
    KILLS,
    NOBODY,
    PASS,
    PASSES_BLUE,
    PLAY_ANIMAL,
    PLAY_TRAIT,
    SAFE_WHEN_OUTMATCHED,
    SLEEPS,
)
from evobalance.strategies.choosing import is_main_end, link_move, twin_bit
from evobalance.strategies.network import inputs as i
from evobalance.strategies.network.fates import (
    RED,
    chance_of_escape,
    cover_of,
    diet_of,
    first_diet,
    peril_of,
    prey_of,
    ration_of,
    size_of,
    slack_of,
)
from evobalance.strategies.network.plans import (
    after_last_pass,
    after_new_animal,
    after_trait,
    kept_for_goals,
    worth_of_move,
)
from evobalance.strategies.network.reach import best_tier, hunters_after, past_locks, up_to_two
from evobalance.strategies.network.signals import embed_animal, with_traits
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.weighing import weigh, weigh_one


@inlined
def whose(bot: Bot, seat: int) -> int:
    return (seat != bot.me) + (seat == bot.leader)


@inlined
def evaluate_development(game: Game, bot: Bot, table: Lanes) -> None:
    player = game.players[bot.me]
    bot.move_count = 0
    for trait in bits_in(bot.held_traits):
        bot.prices[trait] = np.inf
    if game.phase == DISCARDING:
        for card in kinds_in_hand(player):
            _note(bot, DISCARD | with_card(card), -worth_of_move(bot, card_effects(game, bot, card), table), True)
        return
    _note(bot, PASS, worth_of_move(bot, _pass_effects(game, bot), table), True)
    newcomer = worth_of_move(bot, _newcomer_effects(game, bot), table)
    for card in kinds_in_hand(player):
        kept = bot.card_worths[card] = worth_of_move(bot, card_effects(game, bot, card), table)
        for trait in head(game.rules.cards[card].traits, game.rules.most_printed):
            bot.prices[trait] = min(bot.prices[trait], bot.card_worths[card])
        secret = worth_of_move(bot, _secret_effects(game, bot, card), table) if game.rules.secrets else 0.0
        _note(bot, PLAY_ANIMAL | with_card(card), newcomer + secret - kept, may_add_animal(game, player))
    own, opposing = bot.held_traits & game.rules.on_own, bot.held_traits & game.rules.on_opponents
    bot.host_count = bot.twins = 0
    for number in animals_of(player):
        _add_host(game, bot, game.animals[number], own)
    _evaluate_traits(game, bot, table, own & ~(game.rules.links * (player.animal_count < 2)))
    if opposing:
        bot.host_count = 0
        for number in living(game):
            _add_host(game, bot, game.animals[number], opposing * (game.animals[number].owner != bot.me))
        _evaluate_traits(game, bot, table, opposing)


@inlined
def _note(bot: Bot, move: int, worth: float, is_legal: bool) -> None:
    bot.moves[bot.move_count], bot.worths[bot.move_count] = move, worth
    bot.move_count += is_legal


@inlined
def _add_host(game: Game, bot: Bot, animal: Animal, traits: int) -> None:
    host, twin = bot.hosts[bot.host_count], twin_bit(game, animal)
    fitting = traits & ~bot.seen[animal.id].banned & ~closed_to_mover(game, animal)
    host.animal, host.fitting = animal.id, fitting
    is_judged = (fitting != 0) & (bot.twins & twin == 0) & (animal.cards < game.rules.traits_per_animal)
    bot.host_count, bot.twins = bot.host_count + is_judged, bot.twins | twin * is_judged


@kernel
def _evaluate_traits(game: Game, bot: Bot, table: Lanes, traits: int) -> None:
    """Trait by trait, and on every host whether it fits or not, so that the processor can foresee the branches."""
    hosts, links = bot.host_count, traits & game.rules.links
    for host in head(bot.hosts, hosts):
        set_row(bot.host_signals, host.animal, table + embed_animal(game, bot, game.animals[host.animal], i.ACTOR))
    for trait in bits_in(traits & ~links):
        count, price = bot.move_count, bot.prices[trait]
        for host in head(bot.hosts, hosts):
            animal = game.animals[host.animal]
            worth = worth_of_move(bot, _all_effects(game, bot, trait, animal), row_of(bot.host_signals, animal.id))
            bot.moves[count] = pack(PLAY_TRAIT, animal.id, animal.id) | with_trait(trait)
            bot.worths[count] = worth - price
            count += host.fitting >> trait & 1
        bot.move_count = count
    if links:
        _evaluate_all_links(game, bot, links)


@inlined
def _evaluate_all_links(game: Game, bot: Bot, links: int) -> None:
    owners = 0
    for host in head(bot.hosts, bot.host_count):
        owners |= 1 << game.animals[host.animal].owner
    for seat in bits_in(owners):
        for number in animals_of(game.players[seat]):
            set_row(bot.ends, number, embed_animal(game, bot, game.animals[number], i.TARGET))
    for link in bits_in(links):
        for host in head(bot.hosts, bot.host_count):
            if host.fitting >> link & 1:
                _evaluate_links(game, bot, row_of(bot.host_signals, host.animal), link, game.animals[host.animal])


@inlined
def _evaluate_links(game: Game, bot: Bot, signals: Lanes, link: int, animal: Animal) -> None:
    """Those whose main end is this animal."""
    twins = 0
    effects = _all_effects(game, bot, link, animal)
    planned, bot.planned = bot.planned, 0.0
    for number in animals_of(game.players[animal.owner]):
        other = game.animals[number]
        move = link_move(game, link, animal, other, twins)
        if move != NOBODY:
            twins, bot.planned = twins | twin_bit(game, other), planned
            worth = worth_of_move(
                bot, _with_far_end(game, bot, effects, link, other), signals + row_of(bot.ends, number)
            )
            _note(bot, move, worth - bot.prices[link], True)


@kernel
def evaluate_play(game: Game, bot: Bot, table: Lanes, move: int) -> float:
    """One move by itself, but for its card: the same worth as `evaluate_development` gave it."""
    action, trait = action_of(move), trait_of(move)
    if action == PASS:
        return worth_of_move(bot, _pass_effects(game, bot), table)
    if action == PLAY_ANIMAL:
        return worth_of_move(bot, _newcomer_effects(game, bot) + _secret_effects(game, bot, card_of(move)), table)
    partner, animal = game.animals[animal_of(move)], game.animals[other_of(move)]
    if not is_main_end(game, trait, animal, partner):
        animal, partner = partner, animal
    signals, effects = table + embed_animal(game, bot, animal, i.ACTOR), _all_effects(game, bot, trait, animal)
    if action == PLAY_TRAIT:
        return worth_of_move(bot, effects, signals)
    signals += embed_animal(game, bot, partner, i.TARGET)
    return worth_of_move(bot, _with_far_end(game, bot, effects, trait, partner), signals)


@inlined
def card_effects(game: Game, bot: Bot, card: int) -> Lanes:
    """Of keeping it. A trait that I am barred from counts for nothing."""
    player = game.players[bot.me]
    traits = game.rules.cards[card].printed & ~player.barred
    effects = weigh_one(bot, i.KEPT + 2 * up_to_two(traits) + (player.hand[card] > 1))
    effects = with_traits(bot, effects, i.KEPT_ALONE + MAX_TRAITS * (traits & traits - 1 != 0), traits)
    return effects + kept_for_goals(game, bot, card) if bot.goal_count else effects


@inlined
def _pass_effects(game: Game, bot: Bot) -> Lanes:
    effects = weigh_one(bot, i.ACTION + PASS)
    return effects + after_last_pass(game, bot) if bot.goal_count and game.last_round else effects


@inlined
def _newcomer_effects(game: Game, bot: Bot) -> Lanes:
    effects = weigh_one(bot, i.ACTION + PLAY_ANIMAL) + weigh(bot, i.GAIN, (game.rules.animal_points / 2, 1.0))
    mine, hunters = bot.sides[bot.me], up_to_two(hunters_after(bot, bot.me, 0, 0))
    cell = first_diet(bot, slack_of(bot, mine, mine.wanted + 1)) + size_of(0, False) + RED + slack_of(bot, mine, 1)
    spared = chance_of_escape(bot, mine, peril_of(hunters, False), 0, True)
    effects += weigh(bot, i.NEW_FATE, (bot.food_odds[cell], 3 - 3 * spared))
    effects += weigh_one(bot, i.NEWCOMER + hunters)
    return effects + after_new_animal(game, bot) if bot.goal_count else effects


@inlined
def _secret_effects(game: Game, bot: Bot, card: int) -> Lanes:
    secret = game.rules.cards[card].secret
    works = secret != NOBODY and game.players[bot.me].barred >> secret & 1 == 0
    return weigh_one(bot, i.PLAYED + secret) if works else zeros()


@inlined
def _all_effects(game: Game, bot: Bot, trait: int, animal: Animal) -> Lanes:
    effects = _trait_effects(game, bot, trait, animal)
    if bot.reaching >> trait & 1:
        return effects + _reach_after(game, bot, trait, animal) + _reach_now(bot, animal)
    return effects + _fate_beside(game, bot, trait, animal)


@inlined
def _trait_effects(game: Game, bot: Bot, trait: int, animal: Animal) -> Lanes:
    effects = weigh_one(bot, i.PLAYED + MAX_TRAITS * (animal.owner != bot.me) + trait)
    if bot.planning >> trait & 1 | bot.seen[animal.id].has_goal:
        effects += after_trait(game, bot, trait, animal, True)
    return effects


@inlined
def _with_far_end(game: Game, bot: Bot, effects: Lanes, link: int, other: Animal) -> Lanes:
    return effects + after_trait(game, bot, link, other, False) if bot.seen[other.id].has_goal else effects


@inlined
def _reach_now(bot: Bot, animal: Animal) -> Lanes:
    """Whom it reaches, to be taken from the same after a trait."""
    seen = bot.seen[animal.id]
    prey = past_locks(bot, seen.guise.keys, seen.guise.hunts_only)
    return _reach_effects(bot, animal, prey, animal.powers & KILLS != 0, -1.0)


@inlined
def _reach_after(game: Game, bot: Bot, trait: int, animal: Animal) -> Lanes:
    seen, more = bot.seen[animal.id], bot.guises[trait]
    needs, keys = seen.guise.needs | more.needs, seen.guise.keys | more.keys
    is_open, own = (bot.open & seen.bit != 0) & (not more.is_closed), bot.sides[animal.owner].animals
    hunters = hunters_after(bot, animal.owner, needs, keys) * is_open
    if bot.protecting >> trait & 1:
        hunters = _not_kept_off(game, bot, trait, animal, hunters)
    prey = past_locks(bot, keys, seen.guise.hunts_only | more.hunts_only)
    hunts = (animal.powers | game.rules.traits[trait].powers) & KILLS != 0
    peril = peril_of(up_to_two(hunters), (bot.favourites | ~bot.hunted) & seen.bit != 0)
    reached = prey_of(prey & bot.open & ~own, prey & bot.open & own & ~seen.bit) * hunts
    effects = _fate_after(game, bot, trait, animal, peril, is_open, reached)
    return effects + _reach_effects(bot, animal, prey, hunts, 1.0)


@inlined
def _fate_beside(game: Game, bot: Bot, trait: int, animal: Animal) -> Lanes:
    """After a trait that changes nobody's reach."""
    seen = bot.seen[animal.id]
    is_open = bot.open & seen.bit != 0
    if bot.feeding >> trait & 1:
        return _fate_after(game, bot, trait, animal, seen.peril, is_open, seen.prey)
    return _risk_after(game, bot, trait, animal, seen.peril, is_open, seen.fed)


@inlined
def _fate_after(game: Game, bot: Bot, trait: int, animal: Animal, peril: int, is_open: bool, prey: int) -> Lanes:
    seen, side, entry = bot.seen[animal.id], bot.sides[animal.owner], game.rules.traits[trait]
    powers, meal = animal.powers | entry.powers, max(animal.kill_food, entry.kill_food)
    sleeps = (powers & SLEEPS != 0) & (game.round >= animal.may_sleep_from) & (not game.last_round)
    short = (seen.lack - animal.fat + entry.extra_food - entry.forages) * (not sleeps)
    takes_red = game.rules.carnivores_take_red | (powers & (KILLS | EATS_RED) != KILLS)
    more = max(short - meal, 0) * takes_red - seen.wanted
    diet = diet_of(bot, side, ration_of(short, meal, prey, takes_red, powers & PASSES_BLUE != 0))
    fed = bot.food_odds[first_diet(bot, slack_of(bot, side, max(side.wanted + more, 0))) + seen.size + diet]
    effects = weigh(bot, i.GAIN + 2 * whose(bot, animal.owner) + 1, (more,))
    effects += weigh(bot, i.FOOD_AFTER + whose(bot, animal.owner), (fed - seen.fed,))
    return effects + _risk_after(game, bot, trait, animal, peril, is_open, fed)


@inlined
def _risk_after(game: Game, bot: Bot, trait: int, animal: Animal, peril: int, is_open: bool, fed: float) -> Lanes:
    seen, cover = bot.seen[animal.id], cover_of(game, bot, bot.seen[animal.id].working | 1 << trait)
    spared = chance_of_escape(bot, bot.sides[animal.owner], peril, cover, is_open)
    gain = (seen.stake + game.rules.traits[trait].points) * fed * spared - seen.expected
    gain += seen.for_starving * (seen.fed - fed)
    effects = weigh(bot, i.RISK_AFTER + whose(bot, animal.owner), (seen.stake / 2 * (seen.spared - spared),))
    return effects + weigh(bot, i.GAIN + 2 * whose(bot, animal.owner), (gain / 2,))


@inlined
def _reach_effects(bot: Bot, animal: Animal, prey: int, hunts: bool, sign: float) -> Lanes:
    prey &= bot.open & ~bot.sides[animal.owner].animals
    kind = i.TIERS * (2 * (animal.owner != bot.me) + hunts)
    effects = weigh(bot, i.PREY_AFTER + kind + best_tier(bot, prey), (sign,))
    return effects + weigh(bot, i.QUARRY_AFTER + kind + best_tier(bot, prey & bot.sides[bot.leader].animals), (sign,))


@rare
def _not_kept_off(game: Game, bot: Bot, trait: int, animal: Animal, hunters: int) -> int:
    """Of these hunters, those that the trait would not keep off, by its text or by flight."""
    scene, entry = bot.scene, game.rules.traits[trait]
    bot.saved[1] = game.animals[animal.id]
    absorb(animal, trait, entry)
    for place in bits_in(hunters):
        hunter = game.animals[game.living[place]]
        is_kept_off = entry.powers & SAFE_WHEN_OUTMATCHED != 0 and hunter.cards >= animal.cards
        scene.animal, scene.attacker, scene.target, scene.chosen = animal.id, hunter.id, animal.id, NOBODY
        for sentence in range(entry.ability_count * (not entry.is_link)):
            scene.row = trait * MAX_ABILITIES + sentence
            row = game.rules.rows[scene.row]
            for step in head(row.steps, row.step_count * (row.trigger == 0)):
                if step.kind in (BE_SAFE, HIDE) and means_animal(game, scene, step.who, animal.id):
                    is_meant = step.whom.kind == 0 or means_animal(game, scene, step.whom, hunter.id) != step.only
                    is_kept_off |= is_meant and holds(game, scene)
        hunters &= ~(is_kept_off << place)
    game.animals[animal.id] = bot.saved[1]
    return hunters
