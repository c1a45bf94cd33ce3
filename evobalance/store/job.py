"""Everything that decides how a game goes, but for its number."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.stats.setting import Setting
from evobalance.strategies.strategy import Strategy

BLOCK_GAMES = 4000  # enough that Python's share of a block, which threads cannot do at once, is about 1%
REPLAY_SHARE = 0.75  # of games, about, that are played again under one bar
_SEARCH_BLOCK_GAMES, _MASTER_BLOCK_GAMES = 20, 200
_PLAIN_BLOCK_GAMES = 100  # with a plug-in that is not compiled


@dataclass(frozen=True)
class Job:
    rules: Rules
    players: int
    strategies: tuple[Strategy, ...]  # cycled over the players
    seed: int
    bars: tuple[str, ...] = ()  # each game is played again with each of these traits barred for one seat
    random_bar: bool = False  # and once more with any one trait barred
    keep_rows: bool = False

    @property
    def bots(self) -> tuple[Strategy, ...]:
        """The distinct strategies. A seating is made of indexes into these."""
        return tuple({strategy.name: strategy for strategy in self.strategies}.values())

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(bot.name for bot in self.bots)

    @property
    def setting(self) -> Setting:
        return Setting(self.rules, self.players, self.names, self.bars, self.random_bar)

    @property
    def block_games(self) -> int:
        """Slow games come in smaller blocks, so that a short run uses every core and an interruption loses little."""
        games = min(BLOCK_GAMES, *map(_block_games_of, self.bots))
        return max(games // (4 if len(self.bars) > 3 else 1), 1)

    @property
    def cost(self) -> float:
        """Of one of its games with all its replays, in ordinary games."""
        return 1 + REPLAY_SHARE * (len(self.bars) + self.random_bar)

    @property
    def is_reproducible(self) -> bool:
        """A plug-in may depend on more than its fingerprint covers."""
        return all(bot.kind != "plugin" for bot in self.bots)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": rules_text(self.rules),
            "players": self.players,
            "strategies": [strategy.to_json() for strategy in self.strategies],
            "seed": self.seed,
            "bars": list(self.bars),
            "random_bar": self.random_bar,
            "keep_rows": self.keep_rows,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], bases: Path | None = None) -> Self:
        return cls(
            rules=parse_rules(stored["rules"]),
            players=stored["players"],
            strategies=tuple(Strategy.from_json(bot, bases) for bot in stored["strategies"]),
            seed=stored["seed"],
            bars=tuple(stored["bars"]),
            random_bar=stored["random_bar"],
            keep_rows=stored["keep_rows"],
        )


def _block_games_of(bot: Strategy) -> int:
    if bot.may_search:
        return _MASTER_BLOCK_GAMES if bot.is_master else _SEARCH_BLOCK_GAMES
    return _PLAIN_BLOCK_GAMES if bot.is_plain_python else BLOCK_GAMES


def blocks(start: int, end: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, end)) for first in range(start, end, size))


def fresh_seed(seed: int, purpose: str) -> int:
    """A seed whose games have nothing to do with those of `seed`, or of any other purpose."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:8]) >> 1
