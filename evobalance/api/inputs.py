"""Rules and strategies, as the public functions take them."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evobalance.api.options import whole_number
from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table
from evobalance.errors import InputError
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.strategy import Strategy

RulesSource = str | Path  # a preset's name, or a file
Changes = Mapping[str, object] | Sequence[str]  # {"deck.swimming": 6}, or ["deck.swimming=6"]
TableSizes = int | str | Sequence[int]  # 4, "2,3,4" or [2, 3, 4]
StrategySources = Any  # one, or a sequence: a built-in name, a .toml file, "FILE.py:NAME" or a @strategy function


def listed(given: Any) -> list[Any]:
    """One thing, where several may be given, is a list of one."""
    single = isinstance(given, str | os.PathLike) or not hasattr(given, "__iter__")
    return [given] if single else list(given)


def check_players(players: object) -> int:
    return whole_number(players, "--players", MIN_PLAYERS, MAX_PLAYERS)


def table_sizes(players: object) -> tuple[int, ...]:
    """In the order given, each once."""
    given = listed(players)
    if isinstance(players, str):
        words = players.replace(",", " ").split()
        given = [int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words]
    if not given:
        raise InputError("--players is empty. Give a number from 2 to 8, or a list such as 2,3,4.")
    return tuple(dict.fromkeys(map(check_players, given)))


def sizes_text(sizes: Sequence[int]) -> str:
    return ",".join(map(str, sizes))


def load_bots(sources: StrategySources, rules: Rules, players: int, *, seated: bool = True) -> tuple[Strategy, ...]:
    """The strategies for a table of these rules. `seated` ones all play in every game, and so must fit."""
    check_table(rules, check_players(players))
    sources = listed(sources)
    if not sources:
        raise InputError("Name at least one strategy. `evobalance strategies` lists them.")
    if seated and len(sources) > players:
        raise InputError(
            f"{len(sources)} strategies do not fit a table of {players} players. "
            "Name fewer, raise --players, or use `evobalance tournament`."
        )
    bots = tuple(load_strategy(source, rules, players) for source in sources)
    first: dict[str, tuple[object, Strategy]] = {}
    for source, bot in zip(sources, bots, strict=True):
        other_source, other = first.setdefault(bot.name, (source, bot))
        if other.to_json() != bot.to_json():
            raise InputError(f'The strategies {other_source} and {source} are both called "{bot.name}". Rename one.')
    return bots
