"""Tokens, and the chains that they set off along links (5.2, 5.15, 5.16)."""

from evobalance.sim.animals import can_eat, is_fed, links_of, room_in, takes_red
from evobalance.sim.events import credit_traits, tell
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Animal, Game, Piece, Player
from evobalance.sim.vocabulary import NOBODY, PASSES_BLUE, PASSES_RED, TOKENS_GAINED, TOOK_BLUE, TOOK_RED


@kernel
def swallow(game: Game, animal: Animal, tokens: int) -> int:
    """Rule 5.2: need first, then fat. Returns how many tokens fitted."""
    fitted = min(tokens, room_in(animal))
    eaten = min(fitted, animal.need - animal.food)
    animal.food += eaten
    animal.fat += fitted - eaten
    game.nothing_to_steal &= animal.food >= animal.need
    return fitted


@kernel
def give_red(game: Game, animal: Animal) -> None:
    game.bank -= 1
    tell(game, TOOK_RED, animal.id, NOBODY, swallow(game, animal, 1))
    if animal.powers & (PASSES_RED | PASSES_BLUE):
        _resolve_links(game, animal, PASSES_RED | PASSES_BLUE)


@kernel
def give_blue(game: Game, animal: Animal, tokens: int) -> int:
    """Returns how many tokens the animal itself received."""
    fitted = swallow(game, animal, tokens) if can_eat(game, animal) else 0
    tell(game, TOOK_BLUE, animal.id, NOBODY, fitted)
    if fitted > 0 and animal.powers & PASSES_BLUE:
        _resolve_links(game, animal, PASSES_BLUE)
    return fitted


@kernel
def _resolve_links(game: Game, animal: Animal, colours: int) -> None:
    owner = game.players[animal.owner]
    while True:
        _make_offers(game, owner, animal, colours)
        number = _next_offer(game, owner)
        if number == NOBODY:
            break
        link = game.pieces[number]
        animal = game.animals[_taker(game, link)]
        is_red = game.rules.traits[link.trait].powers & PASSES_RED != 0
        link.used_in = game.turn
        link.offers_animal = link.offers_partner = False
        game.bank -= is_red
        tell(game, TOOK_RED if is_red else TOOK_BLUE, animal.id, number, swallow(game, animal, 1))
        credit_traits(game, 1 << link.trait, TOKENS_GAINED, 1)
        colours = PASSES_RED | PASSES_BLUE if is_red else PASSES_BLUE
    for number in links_of(owner):
        game.pieces[number].offers_animal = game.pieces[number].offers_partner = False


@kernel
def _make_offers(game: Game, owner: Player, animal: Animal, colours: int) -> None:
    for number in links_of(owner):
        link = game.pieces[number]
        passes = (game.rules.traits[link.trait].powers & colours != 0) & (link.used_in != game.turn)
        link.offers_partner |= passes & (link.animal == animal.id)
        link.offers_animal |= passes & (link.partner == animal.id)


@kernel
def _next_offer(game: Game, owner: Player) -> int:
    """Of the links whose offer can be taken: red before blue, then the one played first."""
    first_blue = NOBODY
    for number in links_of(owner):
        link = game.pieces[number]
        if (link.offers_animal | link.offers_partner) and _taker(game, link) != NOBODY:
            if game.rules.traits[link.trait].powers & PASSES_RED:
                return number
            if first_blue == NOBODY:
                first_blue = number
    return first_blue


@kernel
def _taker(game: Game, link: Piece) -> int:
    """The end that takes the link's token: an unfed animal before a fed one, then the older."""
    older, younger = game.animals[link.animal], game.animals[link.partner]
    older_can = link.offers_animal and can_take_from(game, link, older)
    younger_can = link.offers_partner and can_take_from(game, link, younger)
    if younger_can and (not older_can or (is_fed(older) and not is_fed(younger))):
        return younger.id
    return older.id if older_can else NOBODY


@kernel
def can_take_from(game: Game, link: Piece, animal: Animal) -> bool:
    if game.rules.traits[link.trait].powers & PASSES_RED and not (game.bank > 0 and takes_red(game, animal)):
        return False
    return can_eat(game, animal)
