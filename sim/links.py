"""Tokens, and the chains that they set off along links (5.2, 5.15, 5.16).

An ambush can open a chain while another waits, so each open chain has a bit, and each offer is made in one of them.
"""

from evobalance.config.card_text.parts import (
    BANK_RUNS_OUT,
    BECOMES_FED,
    FEEDS,
    GAINS_FAT,
    GETS_BLUE,
    GETS_TOKEN,
    TAKES_RED,
    WOULD_TAKE_RED,
)
from evobalance.sim.abilities.holding import in_play, listens, works
from evobalance.sim.abilities.standing import KEPT_UP
from evobalance.sim.abilities.triggers import notice
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.animals import (
    can_eat,
    is_fed,
    link_between,
    links_of,
    other_end,
    recount,
    red_on,
    room_in,
    takes_red,
    touches,
)
from evobalance.sim.events import credit_traits, tell
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.moves import animal_of, offer, other_of, pack, trait_of, with_trait
from evobalance.sim.state import SECRETS, Animal, Game, Piece, Player, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    EATS_LINKED_RED,
    LEFT_TOKEN,
    NOBODY,
    OFFERS,
    ORDERING,
    PASSES_BLUE,
    PASSES_RED,
    REACHED,
    RED_TOKEN,
    REFUSES_BLUE,
    TAKE,
    TOKENS_GAINED,
    TOOK_BLUE,
    TOOK_RED,
)

_DEEPEST_CHAIN = 15  # deeper ones share its bit
_NO_CHAIN = 0
_BY_ACTION = NOBODY - 1  # in place of a link
_ABOUT_TOKENS = sum(
    1 << trigger
    for trigger in (WOULD_TAKE_RED, TAKES_RED, GETS_BLUE, GETS_TOKEN, BECOMES_FED, GAINS_FAT, BANK_RUNS_OUT)
)


@kernel
def swallow(game: Game, animal: Animal, tokens: int) -> int:
    """Rule 5.2: need first, then fat. Returns how many tokens fitted."""
    fitted = min(tokens, room_in(animal))
    eaten = min(fitted, animal.need - animal.food)
    animal.food += eaten
    animal.fat += fitted - eaten
    game.nothing_to_steal &= animal.food >= animal.need
    return fitted


@inlined
def _eat(game: Game, animal: Animal, tokens: int, is_red: bool) -> int:
    return (
        _swallow_watched(game, animal, tokens, is_red) if game.rules.watches_tokens else swallow(game, animal, tokens)
    )


@rare
def _swallow_watched(game: Game, animal: Animal, tokens: int, is_red: bool) -> int:
    red, food, fat = red_on(game, animal), animal.food, animal.fat
    fitted, marks = swallow(game, animal, tokens), game.marks[animal.id]
    if fitted < tokens and marks.beyond < marks.appetite:
        marks.beyond = marks.appetite
        recount(game, animal)
        fitted += swallow(game, animal, tokens - fitted)
    marks.red = red + (animal.food - food) * is_red
    notice(game, (animal.fat > fat) << GAINS_FAT, animal.id, NOBODY)
    return fitted


@kernel
def can_feed(game: Game, animal: Animal) -> bool:
    """Rule 5.6."""
    return game.bank > 0 and animal.fate == ALIVE and takes_red(game, animal) and can_eat(game, animal)


@inlined
def give_red(game: Game, animal: Animal, is_action: bool) -> None:
    _reach_for_red(game, animal, _BY_ACTION if is_action else NOBODY, _NO_CHAIN)


@inlined
def _reach_for_red(game: Game, animal: Animal, link: int, chain: int) -> None:
    if listens(game, WOULD_TAKE_RED):
        task = add_task(game, RED_TOKEN)
        task.animal, task.piece, task.count = animal.id, link, chain
        tell(game, REACHED, animal.id, max(link, NOBODY), 0)
        notice(game, 1 << WOULD_TAKE_RED, animal.id, NOBODY)
    else:
        _take_red(game, animal, link, chain)


@rare
def take_red_if_able(game: Game, task: Task) -> None:
    """Rule 9.13."""
    animal, link, chain = game.animals[task.animal], task.piece, task.count
    drop_task(game)
    may_take = can_feed(game, animal) if link <= NOBODY else can_take_from(game, game.pieces[link], animal)
    if may_take and animal.fate == ALIVE:
        _take_red(game, animal, link, chain)
    else:
        tell(game, LEFT_TOKEN, animal.id, max(link, NOBODY), 0)


@inlined
def _take_red(game: Game, animal: Animal, link: int, chain: int) -> None:
    game.bank -= 1
    tell(game, TOOK_RED, animal.id, max(link, NOBODY), _eat(game, animal, 1, True))
    _pass_on(game, animal, PASSES_RED | PASSES_BLUE, link, chain)
    if game.listening:
        rarer = (link == _BY_ACTION) << FEEDS | (game.bank == 0) << BANK_RUNS_OUT
        notice(game, 1 << TAKES_RED | 1 << GETS_TOKEN | rarer, animal.id, NOBODY)


@kernel
def give_blue(game: Game, animal: Animal, tokens: int) -> int:
    """Returns how many tokens the animal itself received."""
    return _take_blue(game, animal, tokens if can_get_blue(game, animal) else 0, NOBODY, _NO_CHAIN)


@inlined
def can_get_blue(game: Game, animal: Animal) -> bool:
    return can_eat(game, animal) & (animal.powers & REFUSES_BLUE == 0)


@inlined
def _take_blue(game: Game, animal: Animal, tokens: int, link: int, chain: int) -> int:
    fitted = _eat(game, animal, tokens, False) if tokens > 0 else 0
    tell(game, TOOK_BLUE, animal.id, link, fitted)
    if fitted > 0:
        _pass_on(game, animal, PASSES_BLUE, link, chain)
        notice(game, 1 << GETS_BLUE | 1 << GETS_TOKEN, animal.id, NOBODY)
    return fitted


@inlined
def _pass_on(game: Game, animal: Animal, colours: int, link: int, chain: int) -> None:
    if link > NOBODY:
        credit_traits(game, 1 << game.pieces[link].trait, TOKENS_GAINED, 1)
    if animal.powers & colours:
        _make_offers(game, animal, colours, chain)


@kernel
def _make_offers(game: Game, animal: Animal, colours: int, chain: int) -> None:
    is_new = chain == _NO_CHAIN
    if is_new:
        chain = 1 << min(game.chain_count, _DEEPEST_CHAIN)
    offered = 0
    for number in links_of(game.players[animal.owner]):
        link = game.pieces[number]
        passes = (game.rules.traits[link.trait].powers & colours != 0) & (link.used_in != game.turn)
        link.offers_partner |= chain * (passes & (link.animal == animal.id))
        link.offers_animal |= chain * (passes & (link.partner == animal.id))
        offered |= link.offers_animal | link.offers_partner
    if is_new and offered & chain:
        task = add_task(game, OFFERS)
        task.seat, task.count = animal.owner, chain
        game.chain_count += 1


@kernel
def resolve_offer(game: Game, task: Task) -> None:
    """One of them. When none can be taken, the others lapse."""
    owner, chain = game.players[task.seat], task.count
    number = _next_offer(game, owner, chain)
    if number == NOBODY:
        for other in links_of(owner):
            game.pieces[other].offers_animal &= ~chain
            game.pieces[other].offers_partner &= ~chain
        game.chain_count -= 1
        drop_task(game)
    elif game.rules.owner_orders_tokens and list_offers(game) > 1 and _order_matters(game, owner, game.pieces[number]):
        ask_player(game, task.seat, ORDERING)
    else:
        _take_offer(game, number, game.animals[_taker(game, game.pieces[number], chain)], chain)


@kernel
def _take_offer(game: Game, number: int, animal: Animal, chain: int) -> None:
    link = game.pieces[number]
    link.used_in = game.turn
    link.offers_animal = link.offers_partner = 0
    if game.rules.traits[link.trait].powers & PASSES_RED:
        _reach_for_red(game, animal, number, chain)
    else:
        _take_blue(game, animal, 1, number, chain)


@kernel
def _next_offer(game: Game, owner: Player, chain: int) -> int:
    """Of the links whose offer can be taken: red before blue, then the one played first."""
    first_blue = NOBODY
    for number in links_of(owner):
        link = game.pieces[number]
        if (link.offers_animal | link.offers_partner) & chain and _taker(game, link, chain) != NOBODY:
            if game.rules.traits[link.trait].powers & PASSES_RED:
                return number
            if first_blue == NOBODY:
                first_blue = number
    return first_blue


@kernel
def _taker(game: Game, link: Piece, chain: int) -> int:
    """The end that takes the link's token: an unfed animal before a fed one, then the older."""
    older, younger = game.animals[link.animal], game.animals[link.partner]
    older_can = link.offers_animal & chain != 0 and can_take_from(game, link, older)
    younger_can = link.offers_partner & chain != 0 and can_take_from(game, link, younger)
    if younger_can and (not older_can or (is_fed(older) and not is_fed(younger))):
        return younger.id
    return older.id if older_can else NOBODY


@kernel
def can_take_from(game: Game, link: Piece, animal: Animal) -> bool:
    may_take_red = takes_red(game, animal) | (animal.powers & EATS_LINKED_RED != 0)
    if game.rules.traits[link.trait].powers & PASSES_RED:
        return game.bank > 0 and may_take_red and can_eat(game, animal)
    return can_get_blue(game, animal)


@rare
def list_offers(game: Game) -> int:
    """Those that can be taken now, for an owner who orders them."""
    task, count = next_task(game), 0
    for number in links_of(game.players[task.seat]):
        link = game.pieces[number]
        for end, offers in ((link.animal, link.offers_animal), (link.partner, link.offers_partner)):
            move = pack(TAKE, end, other_end(link, end)) | with_trait(link.trait)
            count = offer(game, count, move, offers & task.count != 0 and can_take_from(game, link, game.animals[end]))
    return count


@rare
def apply_offer(game: Game, move: int) -> None:
    animal = game.animals[animal_of(move)]
    _take_offer(
        game, link_between(game, trait_of(move), animal, game.animals[other_of(move)]), animal, next_task(game).count
    )


@rare
def _order_matters(game: Game, owner: Player, start: Piece) -> bool:
    """It cannot if the bank will last, no text follows tokens, and the links leave one way to each animal."""
    game.picked[0] = start.animal
    reached, visited, ends, red_ends = 1, 0, 0, 0
    while visited < reached:
        animal = game.picked[visited]
        visited += 1
        for number in links_of(owner):
            link = game.pieces[number]
            powers = game.rules.traits[link.trait].powers
            if powers & (PASSES_RED | PASSES_BLUE) and touches(link, animal):
                ends += 1
                red_ends += (powers & PASSES_RED != 0) & (link.used_in != game.turn)
                is_new = True
                for known in head(game.picked, reached):
                    is_new &= known != other_end(link, animal)
                game.picked[reached] = other_end(link, animal)
                reached += is_new
    return ends >= 2 * reached or 0 < 2 * game.bank < red_ends or text_follows_tokens(game)


@kernel
def text_follows_tokens(game: Game) -> bool:
    """Of the cards that lie face up: to be asked must not give a face-down one away."""
    for held in in_play(game):
        is_about_tokens = _ABOUT_TOKENS >> held.trigger & 1 != 0 or held.standing & KEPT_UP != 0
        if is_about_tokens and held.piece < SECRETS and works(game, held.piece, held.animal):
            return True
    return False
