"""A network strategy's rows at one table: those summed from its base, and on top of them those that it has practised.

A practised row is named by its input and its page, as "action.3.1", or as "traits.piracy.played.0" if it is a trait's.
"""

import hashlib
import io
import pickle
from functools import lru_cache

import numpy as np

from evobalance.config.rules import Rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.strategies.network.base import Base
from evobalance.strategies.network.inputs import GROUPS, PAGE_ROWS, Group, Source
from evobalance.strategies.network.weights import Design, Weights, design_of, load_weights, write_rows
from evobalance.strategies.rows import OWN, Matrix, unpacked
from evobalance.strategies.strategy import Strategy
from evobalance.user_cache import cache_folder, read_cached, source_digest, write_cached


@lru_cache(maxsize=8)
def weights_of(base: Base) -> Weights:
    return load_weights(io.BytesIO(base.content))


@lru_cache(maxsize=64)
def cached_design(rules: Rules, players: int) -> Design:
    """Kept on disk for rules without text, which would otherwise wait a second for the parser only because of this."""
    if any(trait.abilities for trait in rules.traits_and_game):
        return design_of(rules, players)
    identity = f"{source_digest('config', 'sim', 'strategies.network')} {np.__version__} {players} {rules_text(rules)}"
    file = cache_folder() / f"{hashlib.sha256(identity.encode()).hexdigest()}.design"
    if content := read_cached(file):
        return Design(*pickle.loads(content))
    write_cached(file, pickle.dumps(tuple(design_of(rules, players))))
    return design_of(rules, players)


def named_rows(group: Group, page: int, traits: list[str]) -> dict[str, int]:
    """`traits` are those of the rules, in order."""
    inputs = [f"{group.name}.{place}" for place in range(group.size)]
    names = [f"{OWN}{trait}.{group.name}" for trait in traits] if group.source is Source.TRAIT else inputs
    return {f"{name}.{page}": page * PAGE_ROWS + group.first + place for place, name in enumerate(names)}


@lru_cache(maxsize=64)
def _all_rows(*traits: str) -> dict[str, int]:
    return {
        name: row for one in GROUPS for page in one.pages for name, row in named_rows(one, page, list(traits)).items()
    }


def write_strategy(rows: Matrix, strategy: Strategy, rules: Rules, players: int) -> None:
    """The rows of traits that these rules lack are left out."""
    assert strategy.base
    try:
        weights = weights_of(strategy.base)
    except KeyError as error:
        raise InputError(f'The strategy "{strategy.name}" weighs an input that this version does not know.') from error
    write_rows(rows, weights, cached_design(rules, players))
    places = _all_rows(*(trait.name for trait in rules.traits_and_game)) if strategy.network else {}
    for name, text in strategy.network.items():
        if name in places:
            rows[places[name]] += unpacked(text, 1)[0]
        elif not name.startswith(OWN):
            raise InputError(f'The strategy "{strategy.name}" weighs {name}, which this version does not know.')
