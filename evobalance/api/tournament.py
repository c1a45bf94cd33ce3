"""`tournament`."""

from collections import Counter
from typing import Unpack

from evobalance.api.conduct import conduct
from evobalance.api.inputs import Changes, RulesSource, StrategySources, check_players, listed, load_bots
from evobalance.api.options import Options
from evobalance.api.result import Result
from evobalance.config.load import load_rules
from evobalance.errors import InputError
from evobalance.experiments import tournament as experiment
from evobalance.running.record import Setup
from evobalance.strategies.files import STYLES

DEFAULT_GAMES = 20_000
MOST_STRATEGIES = 24


def tournament(
    strategies: StrategySources = (),
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: int = 4,
    no_tune: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Play every strategy against every other; with none named, the built-in styles. `games` is for each pairing.

    The tables are "strategies", with the ratings, and "pairings". The other keywords are those of `simulate`.
    The bots are never tuned, whatever `no_tune` says.
    """
    sources = listed(strategies) or list(STYLES)
    if not 2 <= len(sources) <= MOST_STRATEGIES:
        raise InputError(f"A tournament takes 2 to {MOST_STRATEGIES} strategies, not {len(sources)}.")
    players = check_players(players)
    loaded = load_rules(rules, set)
    bots = load_bots(sources, loaded, players, seated=False)
    name, times = Counter(bot.name for bot in bots).most_common(1)[0]
    if times > 1:
        raise InputError(f'The strategy "{name}" is named more than once. Name each once.')
    return conduct(
        Setup("tournament", {str(rules): loaded}, (players,), bots),
        lambda lab: experiment.play(lab, loaded, players, bots),
        options,
        default_games=DEFAULT_GAMES,
        flags={"": sources, "rules": rules, "set": set, "players": players},
    )
