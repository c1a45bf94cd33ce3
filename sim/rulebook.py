"""A rule set as flat arrays. The engine reads effects here, and never a trait's name."""

from typing import Annotated

import numpy as np

from evobalance.config import rules as config
from evobalance.config.card_text import ability as text
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import THIS, Who
from evobalance.config.card_text.classes import ANSWERING
from evobalance.config.limits import MAX_ABILITIES, MAX_CARD_KINDS, MAX_CARD_TRAITS, MAX_CARDS, MAX_PLAYERS, MAX_TRAITS
from evobalance.sim import vocabulary as v
from evobalance.sim.abilities.rows import Row, Small, write_row
from evobalance.sim.jit.record import Record

Count = Annotated[int, np.int16]
Flag = Annotated[bool, np.bool_]
TraitMask = Annotated[int, np.int64]  # a bit for each trait

# An attacker that ignores a card is spared these triggers.
ANSWERS = sum(1 << trigger for trigger in ANSWERING)

_RECALLS = (
    parts.TAKE_DISCARD,
    parts.TAKE_FROM_UNDER,
    parts.HATCH,
    parts.RETURN_ANIMAL,
    parts.CHANGE_SIDES,
    parts.COME_BACK,
    parts.PASS_CARDS,
)

NO_LIMIT = MAX_CARDS + 1  # which no count of cards, animals or rounds reaches

_SHELTERS = {
    "always": v.SAFE_ALWAYS,
    "fed": v.SAFE_WHEN_FED,
    "unfed": v.SAFE_WHEN_UNFED,
    "attacker_has_as_many_traits": v.SAFE_WHEN_OUTMATCHED,
    "attacked": v.SAFE_ONCE_ATTACKED,
    "herd": v.SAFE_IN_HERD,
}


# What a trait can go on; 0 is for no trait. After each kind of animal come a pair of them, and a pair in order.
OWN_ANIMAL, ANY_ANIMAL, TARGETINGS = 1, 4, 7


class Trait(Record, whole_lines=True):
    counts_as: TraitMask  # itself included
    conflicts: TraitMask  # rule 3.4: it cannot join an animal that has any of these
    protected_unless: TraitMask
    hunts_only: TraitMask
    powers: Annotated[int, np.int32]
    points: Count
    extra_food: Count
    stores: Count
    adds_food: Count
    kill_food: Count
    escape_faces: Small  # faces of the die on which `run` succeeds
    number: Small
    shed_food: Count
    scavenges: Count
    steals: Count
    grazes: Small
    forages: Small
    ability_count: Small  # rows
    forages_alone: Flag
    is_link: Flag
    is_directed: Flag
    on_own: Flag
    on_opponent: Flag
    stackable: Flag
    droppable: Flag


assert Trait.DTYPE.itemsize == 64, "every play reads it, so it keeps to one cache line"


class Card(Record):
    # What its traits add up to.
    printed: TraitMask
    counts_as: TraitMask
    powers: Annotated[int, np.int32]

    copies: Count  # in all the decks that are shuffled
    trait_count: Count
    secret: Count  # the trait that works while the card lies face down, or NOBODY
    traits: Annotated[list[int], np.uint8, (MAX_CARD_TRAITS,)]  # repeated to the end
    targetings: Annotated[list[int], np.uint8, (MAX_CARD_TRAITS,)]


class Rulebook(Record):
    """The rules for one number of players."""

    traits: Annotated[list[Trait], Trait.DTYPE, (MAX_TRAITS,)]
    cards: Annotated[list[Card], Card.DTYPE, (MAX_CARD_KINDS,)]
    givers: Annotated[list[int], np.int64, (v.POWERS,)]  # for each power, the traits that give it
    on_own: TraitMask
    on_opponents: TraitMask
    links: TraitMask
    sheltering: TraitMask  # traits that may keep an attacker off
    answering: TraitMask  # traits that answer an attack, and can be named to be ignored
    secrets: TraitMask  # traits that work face down
    choosy: TraitMask  # traits that can be played only on some animals
    game_text: Count  # the number under which the game's own sentences stand among the traits, or NOBODY
    counter_count: Count  # names
    players: Count
    trait_count: Count
    most_printed: Count  # traits on one card
    card_count: Count  # kinds
    deck_size: Count  # as shuffled
    cards_used: Count
    refill: Count
    extra_draw: Count
    animal_points: Count
    round_points: Count
    hand_limit: Count  # this and the next four are NO_LIMIT in the published game
    cards_per_round: Count
    traits_per_animal: Count
    animal_limit: Count
    rounds: Count
    food_dice: Count
    food_bonus: Count
    carnivores_take_red: Flag
    refill_needs_empty_hand: Flag
    empty_bank_ends_feeding: Flag
    mimicry_once_per_round: Flag
    food_before_development: Flag
    owner_orders_tokens: Flag
    has_abilities: Flag  # some card's text has rows
    recalls: Flag  # some row hands over a card that lies face down: a discard, an animal, or one under it
    watches_others_feed: Flag  # some row triggers when another animal becomes fed
    watches_tokens: Flag  # some row is about their colour, fat that is stored, or eating beyond need
    lays_states: Flag  # some row leaves a state behind, which is not among `Game.lasting`
    times_turns: Flag  # some row skips a turn, or lasts until one
    heeds_passes: Flag  # a pass by itself could change a standing effect
    last_place_starts: Flag
    hand_sizes: Annotated[list[int], np.uint8, (MAX_PLAYERS,)]
    deck: Annotated[list[int], np.uint8, (MAX_CARDS,)]  # unshuffled
    card_with: Annotated[list[int], np.int8, (MAX_TRAITS,)]  # the first kind that has each trait, or NOBODY
    rows: Annotated[list[Row], Row.DTYPE, (MAX_TRAITS * MAX_ABILITIES,)]  # by trait, and then by sentence


def write_rulebook(book: Rulebook, rules: config.Rules, players: int) -> None:
    numbers = {trait.name: number for number, trait in enumerate(rules.traits_and_game)}
    counters = config.counters_in(rules.traits_and_game)
    book.game_text, book.counter_count = numbers.get(config.GAME_TEXT, v.NOBODY), len(counters)
    book.players = players
    book.trait_count = len(rules.traits)
    book.card_count = len(rules.cards)
    book.most_printed = max(len(card.traits) for card in rules.cards)
    book.food_dice = rules.food_for(players).count
    book.food_bonus = rules.food_for(players).bonus
    book.cards_used = rules.cards_used(players)
    book.hand_sizes[:players] = rules.hand_sizes(players)
    book.last_place_starts = rules.first_player == "last_place"
    for name in ("refill", "extra_draw", "animal_points", "round_points"):
        setattr(book, name, getattr(rules, name))
    for name in ("hand_limit", "cards_per_round", "traits_per_animal", "animal_limit", "rounds"):
        setattr(book, name, NO_LIMIT if getattr(rules, name) is None else getattr(rules, name))
    for name, value in vars(rules.switches).items():
        setattr(book, name, value)

    for number, trait in enumerate(rules.traits_and_game):
        write_trait(book.traits[number], trait, rules, numbers)
        powers = book.traits[number].powers
        for power in range(v.POWERS):
            book.givers[power] |= (powers >> power & 1) << number
        book.on_own |= (book.traits[number].on_own and number != book.game_text) << number
        book.on_opponents |= book.traits[number].on_opponent << number
        book.links |= book.traits[number].is_link << number
        if trait.protected_unless or powers & (v.SHELTERS | v.PROTECTS):
            book.sheltering |= 1 << number
        for sentence, ability in enumerate(trait.abilities):
            write_row(book.rows[number * MAX_ABILITIES + sentence], ability, number, sentence, rules, counters)
        book.choosy |= any(ability.effect.kind == parts.ONLY_ON for ability in trait.abilities) << number
        book.card_with[number] = next(
            (at for at, card in enumerate(rules.cards) if trait.name in card.traits), v.NOBODY
        )
        answers = any(ANSWERS >> ability.trigger & 1 for ability in trait.abilities)
        book.answering |= (answers or bool(powers & (v.DEFENCES | v.POISONS))) << number
        book.secrets |= (trait.played_on == "animal") << number
    _write_needs_of_text(book, [ability for trait in rules.traits_and_game for ability in trait.abilities])

    deck: list[int] = []
    for number, card in enumerate(rules.cards):
        entry = book.cards[number]
        entry.copies = card.copies * rules.decks_for(players)
        entry.trait_count = len(card.traits)
        entry.traits[:] = np.resize([numbers[name] for name in card.traits], MAX_CARD_TRAITS)
        entry.secret = next((numbers[name] for name in card.traits if book.secrets >> numbers[name] & 1), v.NOBODY)
        for slot, name in enumerate(card.traits):
            _print_on(entry, slot, book.traits[numbers[name]])
        deck += [number] * entry.copies
    book.deck_size = len(deck)
    book.deck[: len(deck)] = deck


def _write_needs_of_text(book: Rulebook, abilities: list[text.Ability]) -> None:
    """What the engine may leave undone, unless some sentence needs it."""
    steps = [step for ability in abilities for step in ability.steps]
    book.recalls = any(
        step.kind in _RECALLS or (step.kind, step.way) == (parts.PLAY_AS_TRAIT, parts.FROM_THE_DISCARDS)
        for step in steps
    )
    book.has_abilities = bool(abilities)
    book.watches_others_feed = any(one.trigger == parts.BECOMES_FED and one.watched != Who(THIS) for one in abilities)
    counts = {node.kind for one in abilities for node in text.nodes_in(one) if isinstance(node, text.Count)}
    is_about_fat = any(one.trigger == parts.GAINS_FAT for one in abilities)
    overeats = any(step.kind == parts.OVEREAT for step in steps)
    book.watches_tokens = is_about_fat or overeats or not counts.isdisjoint((parts.RED_FOOD, parts.BLUE_FOOD))
    book.lays_states = any(step.kind in (parts.SURVIVE, parts.FALL_ASLEEP) for step in steps)
    book.times_turns = any(step.lasts == text.YOUR_NEXT_TURN or step.kind == parts.SKIP_TURN for step in steps)
    book.heeds_passes = book.times_turns or parts.PASSED in counts


def _print_on(card: Card, slot: int, trait: Trait) -> None:
    card.printed |= 1 << int(card.traits[slot])
    card.counts_as |= trait.counts_as
    card.powers |= trait.powers
    animal = ANY_ANIMAL if trait.on_opponent else OWN_ANIMAL
    card.targetings[slot] = animal + trait.is_link + trait.is_directed if trait.on_own or trait.on_opponent else 0


def write_trait(entry: Trait, trait: config.Trait, rules: config.Rules, numbers: dict[str, int]) -> None:
    def mask(*names: str) -> int:
        return sum(1 << numbers[name] for name in set(names))

    entry.counts_as = mask(trait.name, *trait.counts_as)
    entry.conflicts = mask(*(other.name for other in rules.traits if _conflict(trait, other)))
    entry.protected_unless = mask(*trait.protected_unless)
    entry.hunts_only = mask(*trait.hunts_only)
    entry.powers, entry.number = powers_of(trait), numbers[trait.name]
    for name in ("points", "extra_food", "stores", "adds_food", "kill_food", "shed_food", "scavenges", "steals"):
        setattr(entry, name, getattr(trait, name) or 0)
    for name in ("grazes", "forages", "forages_alone", "stackable", "droppable"):
        setattr(entry, name, getattr(trait, name))
    entry.escape_faces = 0 if trait.escape_on is None else min(max(7 - trait.escape_on, 0), 6)
    entry.ability_count = len(trait.abilities)
    entry.is_link, entry.is_directed = trait.link is not None, trait.is_directed
    entry.on_own, entry.on_opponent = trait.played_on in ("own", "any"), trait.played_on in ("opponent", "any")


def _conflict(one: config.Trait, other: config.Trait) -> bool:
    def excludes(trait: config.Trait, excluded: config.Trait) -> bool:
        return not {excluded.name, *excluded.counts_as}.isdisjoint(trait.excludes)

    is_repeat = one is other and not one.stackable and one.link is None
    return is_repeat or excludes(one, other) or excludes(other, one)


def powers_of(trait: config.Trait) -> int:
    given = {
        v.KILLS: trait.kill_food is not None,
        v.STORES: trait.stores,
        v.FORAGES: trait.forages,
        v.GRAZES: trait.grazes,
        v.STEALS: trait.steals,
        v.SLEEPS: trait.sleeps,
        v.SCAVENGES: trait.scavenges,
        v.RUNS: trait.escape_on is not None,
        v.MIMICS: trait.mimics,
        v.SHEDS: trait.shed_food is not None,
        v.EVADES: trait.evades,
        v.POISONS: trait.poisons,
        v.ADDS_FOOD: trait.adds_food,
        v.PASSES_RED: trait.link == "red",
        v.PASSES_BLUE: trait.link == "blue",
        v.PROTECTS: trait.link == "protects",
    } | {_SHELTERS[when]: True for when in trait.protected_when}
    return sum(power for power, has in given.items() if has)
