"""Cards that score better or worse together than apart.

The score over the table's mean is regressed on the opening counts and their products. A pair's coefficient is measured
against pairing each of its cards with an average card. Because an opening hand is a random draw from a known deck, X'X
of the products is known too, and on such coefficients it is a plain multiple. So only X'y has to be summed.
"""

import numpy as np
import scipy

from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, RISK, Estimate, divide, estimate, root
from evobalance.stats.inference.verdicts import UNCLEAR
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.tables.regression import Design

MOST_CARDS = 30
BATCHES = 64  # of a block, for the errors
BETTER, WORSE = "better together", "worse together"


def pair_sums(setting: Setting, opening: Design, scores: Array) -> Sums:
    games, players = scores.shape
    _, residuals = opening.residuals(scores - (scores @ np.full(players, 1 / players))[:, None])
    size = -(-games // BATCHES) * players
    hands = opening.rows[:, : opening.cards]
    weighted = hands * residuals.reshape(-1, 1)
    whole = len(hands) // size * size
    shape = (-1, size, opening.cards)
    products = weighted[:whole].reshape(shape).transpose(0, 2, 1) @ hands[:whole].reshape(shape)
    if whole < len(hands):
        products = np.concatenate([products, [weighted[whole:].T @ hands[whole:]]])
    singles = np.add.reduceat(weighted, np.arange(0, len(hands), size))
    first, second = _pairs(setting)
    synergies = _beyond_single_cards(products, singles, setting.card_copies)[:, first, second]
    return {
        "pairs": np.stack([synergies.sum(axis=0), (synergies**2).sum(axis=0)]),
        "pair_batches": np.array(len(products)),
    }


def pairs_table(setting: Setting, sums: Sums) -> Columns:
    first, second = _pairs(setting)
    synergy = _synergies(setting, sums)
    found = _discoveries(synergy)
    names, labels = [card.name for card in setting.rules.cards], setting.card_labels
    table = {
        "card": [names[kind] for kind in first],
        "other": [names[kind] for kind in second],
        "label": [f"{labels[one]} + {labels[other]}" for one, other in zip(first, second, strict=True)],
        **synergy.columns("synergy"),
        "verdict": np.where(found, np.where(synergy.value > 0, BETTER, WORSE), UNCLEAR),
    }
    order = np.argsort(-np.abs(synergy.value), kind="stable")
    return {name: np.asarray(column)[order] for name, column in table.items()}


def _pairs(setting: Setting) -> tuple[Array, Array]:
    """Among the commonest cards. A card with several copies also pairs with itself."""
    copies = setting.card_copies
    commonest = np.sort(np.argsort(-copies, kind="stable")[:MOST_CARDS])
    first, second = (commonest[side] for side in np.triu_indices(len(commonest)))
    possible = (first != second) | (copies[first] > 1)
    return first[possible], second[possible]


def _ways(copies: Array) -> Array:
    """[card, card] the ordered pairs of two copies in the deck."""
    return np.asarray(np.outer(copies, copies) - np.diag(copies))


def _beyond_single_cards(products: Array, singles: Array, copies: Array) -> Array:
    """[batch, card, card] sums for one pair of copies, less what either copy has with any partner."""
    deck = int(copies.sum())
    pairs = products - singles[:, :, None] * np.eye(len(copies))  # a copy does not pair with itself
    each = pairs.sum(axis=2) / copies / max(deck - 2, 1)
    overall = (each @ copies) / (deck - 1)
    return np.asarray(
        pairs / np.maximum(_ways(copies), 1) - each[:, :, None] - each[:, None, :] + overall[:, None, None]
    )


def _synergies(setting: Setting, sums: Sums) -> Estimate:
    first, second = _pairs(setting)
    deck, hand = int(setting.card_copies.sum()), np.array(setting.rules.hand_sizes(setting.players))
    games, batches = games_in(sums), int(sums["pair_batches"])
    together = hand * (hand - 1) / (deck * (deck - 1))  # the chance that two given copies are in each seat's hand
    multiple = games * together @ divide((deck - hand) * (deck - hand - 1), (deck - 2) * (deck - 3))
    total, squares = sums["pairs"]
    error = divide(root((squares - total**2 / batches) * divide(batches, batches - 1)), multiple)
    seen = games * together.sum() * _ways(setting.card_copies)[first, second] / np.where(first == second, 2, 1)
    known = (seen >= FEWEST_TO_TRUST) & (batches >= FEWEST_TO_TRUST) & (error > 1e-9)
    return estimate(np.where(known, divide(total, multiple), np.nan), error, batches - 1)


def _discoveries(synergy: Estimate) -> Array:
    """By Benjamini and Hochberg's rule, among the pairs that have an interval."""
    t_values = np.abs(divide(synergy.value, synergy.error))
    p_values = np.asarray(2 * scipy.stats.t.sf(t_values, synergy.degrees_of_freedom))
    found = ~np.isnan(p_values)
    found[found] = scipy.stats.false_discovery_control(p_values[found]) <= RISK
    return np.asarray(found)
