"""What the counts of one animal come to, and those of the table."""

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import CARD
from evobalance.config.dice import FACES
from evobalance.sim.abilities.naming import row_of, you
from evobalance.sim.abilities.rows import Measure, Who
from evobalance.sim.animals import animals_of, is_fed, lies_on, links_of, living, red_on, true_need
from evobalance.sim.dice import food_dice_showing
from evobalance.sim.hands import cards_left
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import ON_PIECES, SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import ALIVE, DEVELOPMENT, EATEN, KILLS, NOBODY, STARVED


@kernel
def count_of_animal(game: Game, scene: Task, measure: Measure, number: int) -> int:
    if number == NOBODY:
        return 0
    animal, kind, this_trait = game.animals[number], measure.kind, row_of(game, scene).trait
    if kind in (p.FOOD, p.FAT):
        return animal.food if kind == p.FOOD else animal.fat
    if kind == p.IS_CARNIVORE:
        return animal.powers & KILLS != 0
    if kind in (p.TRAITS, p.OTHER_TRAITS):
        return animal.cards - (kind == p.OTHER_TRAITS) * (animal.traits >> this_trait & 1)
    if kind == p.LINKS:
        return animal.links
    if kind == p.ANIMAL_POINTS:
        return animal.points - game.marks[number].bonus
    if kind == p.HAS_TRAIT:
        return (animal.counts_as | animal.traits) >> measure.trait & 1
    if kind == p.HAS_THIS_TRAIT:
        secret = game.pieces[SECRETS + number]
        is_my_secret = animal.owner == you(game, scene) and not secret.removed and secret.trait == this_trait
        return is_my_secret or animal.traits >> this_trait & 1 != 0
    if kind == p.IS_FED:
        return is_fed(animal)
    if kind in (p.IS_ASLEEP, p.IS_POISONED):
        return animal.asleep if kind == p.IS_ASLEEP else animal.poisoned
    if kind == p.IS_NEW:
        return animal.born == game.round
    if kind == p.IS_YOURS:
        return animal.owner == you(game, scene)
    if kind == p.SLEPT:
        return animal.may_sleep_from == game.round + 1
    if kind == p.WAS_ATTACKED:
        return was_attacked(game, animal.targeted_in)
    if kind == p.HAS_ATTACKED:
        return game.marks[number].attacks > 0
    return _rarer_count(game, scene, measure, animal)


@kernel
def _rarer_count(game: Game, scene: Task, measure: Measure, animal: Animal) -> int:
    kind, marks, owner = measure.kind, game.marks[animal.id], game.players[animal.owner]
    if kind == p.COUNTERS:
        is_unplayed = measure.who.kind == CARD and scene.piece == NOBODY  # a bot is trying it out
        return 0 if is_unplayed else int(game.counters[holder_of(scene, measure.who, animal.id)].of[measure.counter])
    if kind in (p.CARDS_UNDER, p.KILLS_MADE):
        return marks.under if kind == p.CARDS_UNDER else marks.kills
    if kind == p.TRAITS_OF_A_KIND:
        return _cards_among(game, animal, measure.traits)
    if kind in (p.NEEDED, p.LACKING):
        return true_need(game, animal) if kind == p.NEEDED else (animal.need - animal.food) * (not is_fed(animal))
    if kind == p.SURPLUS:
        return max(animal.food - true_need(game, animal), 0)
    if kind == p.KINDS_OF_TRAIT:
        return kinds_among(animal.traits)
    if kind in (p.RED_FOOD, p.BLUE_FOOD):
        return red_on(game, animal) if kind == p.RED_FOOD else animal.food - animal.burned - red_on(game, animal)
    if kind in (p.UNIQUE_TRAITS, p.SHARED_TRAITS, p.IS_AKIN):
        return _count_by_likeness(game, scene, kind, animal)
    if kind in (p.HAS_SYMBIONT, p.HAS_HOST, p.IS_ITS_SYMBIONT, p.IS_ITS_HOST):
        return _is_in_symbiosis(game, scene, kind, animal)
    if kind == p.AGE:
        return game.round - animal.born
    if kind in (p.IS_OLDER, p.IS_YOUNGER):
        return animal.id < scene.animal if kind == p.IS_OLDER else animal.id > scene.animal
    older = younger = between = 0
    for other in animals_of(owner):
        older, younger = older + (other < animal.id), younger + (other > animal.id)
        between += min(int(animal.id), scene.animal) < other < max(int(animal.id), scene.animal)
    if kind in (p.IS_OLDEST, p.IS_YOUNGEST):
        return (older if kind == p.IS_OLDEST else younger) == 0
    if kind == p.ELDERS:
        return older
    if kind == p.IS_NEXT:
        return between == 0 and animal.id != scene.animal and animal.owner == you(game, scene)
    raise NotImplementedError("the engine has no rule for this count")


@kernel
def kinds_among(traits: int) -> int:
    kinds = 0
    for _ in bits_in(traits):
        kinds += 1
    return kinds


@inlined
def _count_by_likeness(game: Game, scene: Task, kind: int, animal: Animal) -> int:
    if kind != p.UNIQUE_TRAITS:
        shared = animal.traits & game.animals[scene.animal].traits * (animal.id != scene.animal)
        return kinds_among(shared) if kind == p.SHARED_TRAITS else int(shared != 0)
    unique = animal.traits
    for other in living(game):
        unique &= ~(game.animals[other].traits * (other != animal.id))
    return kinds_among(unique)


@inlined
def _is_in_symbiosis(game: Game, scene: Task, kind: int, animal: Animal) -> bool:
    is_host, is_anyones = kind in (p.HAS_SYMBIONT, p.IS_ITS_HOST), kind in (p.HAS_SYMBIONT, p.HAS_HOST)
    for number in links_of(game.players[animal.owner]):
        link = game.pieces[number]
        near, far = (link.partner, link.animal) if is_host else (link.animal, link.partner)
        if game.rules.traits[link.trait].is_directed and near == animal.id and (is_anyones or far == scene.animal):
            return True
    return False


@inlined
def holder_of(scene: Task, who: Who, animal: int) -> int:
    """Its place in `Game.counters`."""
    return ON_PIECES + scene.piece if who.kind == CARD else animal


@inlined
def _cards_among(game: Game, animal: Animal, traits: int) -> int:
    """Of a dead animal, those that it had. A trait that a bot is trying out on it has no piece."""
    count, found = 0, 0
    for piece in head(game.pieces, game.piece_count * (animal.traits & traits != 0)):
        went_with_it = animal.fate != ALIVE and piece.fate == animal.fate and animal.id in (piece.animal, piece.partner)
        if (animal.traits & traits) >> piece.trait & 1 and (lies_on(piece, animal.id) or went_with_it):
            count, found = count + 1, found | 1 << piece.trait
    return count + (animal.traits & traits & ~found != 0)


@inlined
def was_attacked(game: Game, targeted_in: int) -> bool:
    """In this round, by an attack that has ended."""
    return game.attacks_before_round < targeted_in != game.open_attack


@kernel
def count_of_table(game: Game, scene: Task, kind: int) -> int:
    if kind in (p.BANK, p.DECK):
        return game.bank if kind == p.BANK else cards_left(game)
    if kind in (p.ROUND_NUMBER, p.LAST_ROUND):
        return game.round if kind == p.ROUND_NUMBER else game.last_round
    if kind in (p.DIE, p.TWO_DICE):  # until the roll, an amount is judged by about the mean
        return scene.die if scene.die > 0 else (FACES + 1) * row_of(game, scene).rolls // 2
    if kind == p.FOOD_ROLL:
        return game.food_roll
    if kind == p.DOUBLES:
        most = 0
        for face in range(1, FACES + 1):
            most = max(most, food_dice_showing(game, face))
        return most > 1
    if kind == p.PASSED:
        return game.passes if game.stage == DEVELOPMENT else int(game.player_count)
    if kind == p.EVEN_ROUND:
        return game.round % 2 == 0
    if kind == p.ATTACKS_SO_FAR:
        return game.attacks_begun - game.attacks_before_round
    if kind not in (p.DEAD_SO_FAR, p.EATEN_SO_FAR, p.STARVED_SO_FAR):
        raise NotImplementedError("the engine has no rule for this count")
    count, fate = 0, EATEN if kind == p.EATEN_SO_FAR else STARVED
    for animal in head(game.animals, game.animal_count):
        count += animal.died == game.round and (kind == p.DEAD_SO_FAR or animal.fate == fate)
    return count
