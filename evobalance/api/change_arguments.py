"""The arguments that every experiment on changed rules takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from evobalance.api.command import value_text
from evobalance.api.inputs import Changes, RulesSource, StrategySources, listed, load_bots
from evobalance.api.options import game_count
from evobalance.config.names import printable
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.errors import InputError
from evobalance.experiments.changes.side_by_side import Lineups
from evobalance.strategies.strategy import Strategy


def playable_rules(source: RulesSource, changes: Changes, sizes: Sequence[int]) -> Rules:
    rules = load_rules(source, changes)
    try:
        for players in sizes:
            check_table(rules, players)
    except InputError as error:
        raise InputError(f"{printable(str(source), 200)}: {error}") from None
    return rules


def load_lineups(strategies: StrategySources, rules: Rules, sizes: Sequence[int]) -> Lineups:
    sources = listed(strategies)
    return {players: load_bots(sources, rules, players) for players in sizes}


def all_bots(lineups: Lineups) -> tuple[Strategy, ...]:
    return tuple(bot for bots in lineups.values() for bot in bots)


def listed_changes(changes: Changes) -> tuple[str, ...]:
    if isinstance(changes, Mapping):
        return tuple(f"{key}={value_text(value)}" for key, value in changes.items())
    return tuple(listed(changes))


def tuning_settings(no_tune: bool, tune_games: int | str | None) -> dict[str, Any]:
    if no_tune and tune_games is not None:
        raise InputError("Give --no-tune or --tune-games, not both.")
    games = None if tune_games is None else game_count(tune_games, "--tune-games")
    return {"no_tune": bool(no_tune), "tune_games": games}
