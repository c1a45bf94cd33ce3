"""Small positions, drawn at random around the cards with text.

A *sketch* is a list of items, each a kind, a thing and the places of up to two animals. An item that the rules forbid
is passed over when the sketch is laid out, so any part of a sketch is a sketch too.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules

Sketch = NDArray[np.int64]  # [item, (kind, thing, place, other place)]

# The thing of an ANIMAL is its face-down card, of a TRAIT the trait, of HAND and DECK a card, and else an amount.
NOTHING, ANIMAL, TRAIT, HAND, DECK, FOOD, FAT, BANK, DEVELOPING = range(9)
PLACES, OWN_PLACES = 8, 5  # for animals; the first so many are the first player's
MOST_COPIES = 3  # with more, and on so many animals, sentences that have a limit could set one off 50 times

_SUSPECTS, _SUSPECT_ITEMS, _OTHER_ITEMS, _HAND_ITEMS, _DECK_ITEMS = 4, 7, 8, 4, 12
_NO_CARD = -1


def draw_sketches(rules: Rules, count: int, rng: np.random.Generator, only: Sequence[int] = ()) -> Sketch:
    """[sketch, item, field]. Each is about a few traits with text. Some are bare, and some are crowded.

    `only` names the traits to use, if not all.
    """

    def some(items: int, *shares: float) -> NDArray[np.bool_]:
        """Each sketch has one of these shares of the items."""
        return rng.random((count, items)) < rng.choice(shares, (count, 1))

    def among(choices: NDArray[np.int64], items: int) -> NDArray[np.int64]:
        return rng.choice(choices, (count, items))

    def below(limits: NDArray[np.int64] | int, items: int) -> NDArray[np.int64]:
        return (rng.random((count, items)) * limits).astype(np.int64)

    own, theirs = among(np.array([1, 2, 2, 2, 3, 3, 5]), 1), among(np.array([0, 1, 1, 2, 3]), 1)

    def places(items: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Two animals of one player, and most often the first."""
        is_theirs = some(items, 0, 0.2, 0.5) & (theirs > 0)
        animals = np.where(is_theirs, theirs, own)
        first = below(animals, items) * some(items, 0.4, 1)
        second = (first + 1 + below(animals - 1, items)) % animals
        return first + OWN_PLACES * is_theirs, second + OWN_PLACES * is_theirs

    printed = np.array(only or [number for number, trait in enumerate(rules.traits) if trait.name in rules.printed])
    with_text = np.array([number for number in printed if rules.traits[number].abilities] or printed)
    suspects = among(with_text, _SUSPECTS)

    def suspect(items: int) -> NDArray[np.int64]:
        return np.take_along_axis(suspects, below(kinds, items), axis=1)

    def card_with(traits: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.asarray(cards[traits, below(cards.shape[1], traits.shape[1])])

    kinds, cards, place = 1 + below(_SUSPECTS, 1), _cards_by_trait(rules), np.arange(PLACES)
    is_secret = np.array([trait.played_on == "animal" for trait in rules.traits])
    face_down, is_there = suspect(PLACES), (place < own) | ((place >= OWN_PLACES) & (place < OWN_PLACES + theirs))
    in_hand = np.where(some(_HAND_ITEMS, 0.5, 1), suspect(_HAND_ITEMS), among(printed, _HAND_ITEMS))
    groups: list[tuple[Any, ...]] = [
        (ANIMAL, is_there, np.where(is_secret[face_down], card_with(face_down), _NO_CARD), place, 0),
        (TRAIT, some(_SUSPECT_ITEMS, 0.3, 0.6, 1), suspect(_SUSPECT_ITEMS), *places(_SUSPECT_ITEMS)),
        (TRAIT, some(_OTHER_ITEMS, 0.1, 0.3, 0.5, 1), _others(rules, printed, count, rng), *places(_OTHER_ITEMS)),
        (HAND, some(_HAND_ITEMS, 0, 0.3, 0.8), card_with(in_hand), OWN_PLACES * some(_HAND_ITEMS, 0, 0.4), 0),
        (DECK, some(_DECK_ITEMS, 0, 0.3, 1), card_with(among(printed, _DECK_ITEMS)), 0, 0),
        (FOOD, some(PLACES, 0.2, 0.6, 1), 1 + below(3, PLACES), place, 0),
        (FAT, some(PLACES, 0.2, 0.8), 1 + below(3, PLACES), place, 0),
        (BANK, some(1, 0.6), 1 + below(6, 1), 0, 0),
        (DEVELOPING, some(1, 0.3), 0, 0, 0),
    ]
    items = [np.stack(np.broadcast_arrays(kind * is_in, *fields), axis=2) for kind, is_in, *fields in groups]
    return np.concatenate(items, axis=1)


def _others(rules: Rules, printed: NDArray[np.int64], count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Any traits. Those that move food or make room for it, and those that a text names, come more often."""
    named = {name for trait in rules.traits if trait.abilities for name in trait.named}
    traits = [rules.traits[number] for number in printed]
    odds = np.array([1 + 2 * bool(one.stores or one.link or one.kill_food or one.name in named) for one in traits])
    return rng.choice(printed, (count, _OTHER_ITEMS), p=odds / odds.sum())


def _cards_by_trait(rules: Rules) -> NDArray[np.int64]:
    """[trait, ...] the cards that carry it, repeated to one length."""
    carriers = [[kind for kind, card in enumerate(rules.cards) if one.name in card.traits] for one in rules.traits]
    return np.array([np.resize(kinds or [0], max(map(len, carriers))) for kinds in carriers])


def size_of(sketch: Sketch) -> int:
    """What has yet to be drawn or played makes a longer case, and counts for more."""
    kinds = sketch[:, 0]
    return int(np.count_nonzero(kinds) + 2 * np.isin(kinds, (HAND, DECK, DEVELOPING)).sum())


def smaller(sketch: Sketch, item: int) -> Iterator[Sketch]:
    """Without the item, and then with less of it."""
    kind, thing = sketch[item, :2]
    changes = [] if kind == NOTHING else [(0, NOTHING)]
    if kind in (FOOD, FAT, BANK):
        changes += [(1, amount) for amount in range(1, thing)]
    elif kind == ANIMAL and thing != _NO_CARD:
        changes.append((1, _NO_CARD))
    for field, value in changes:
        less = sketch.copy()
        less[item, field] = value
        yield less
