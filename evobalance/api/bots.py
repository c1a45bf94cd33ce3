"""`tournament` and `tune`: the experiments on bots."""

from collections import Counter
from pathlib import Path
from typing import Unpack

from evobalance.api.experiment import run_experiment
from evobalance.api.inputs import Changes, RulesSource, StrategySources, check_players, listed, load_bots
from evobalance.api.options import Options
from evobalance.api.result import Result
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError
from evobalance.experiments import tournament as pairing
from evobalance.experiments import tune as experiment
from evobalance.store.saved import Setup
from evobalance.strategies.files.built_in import STYLES

PAIRING_GAMES = 20_000
MOST_STRATEGIES = 24
TUNING_GAMES = 400_000


def tournament(
    strategies: StrategySources = (),
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: int = 4,
    **options: Unpack[Options],
) -> Result:
    """Play every strategy against every other; with none named, the built-in styles. `games` is for each pairing.

    The tables are "strategies", with the ratings, and "pairings". The other keywords are those of `simulate`.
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
    return run_experiment(
        Setup("tournament", {str(rules): loaded}, (players,), bots),
        lambda runner: pairing.play(runner, loaded, players, bots),
        options,
        default_games=PAIRING_GAMES,
        flags={"": sources, "rules": rules, "set": set, "players": players},
    )


def tune(
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: int = 4,
    strategies: StrategySources = ("expert",),
    against: str | Path | None = None,
    **options: Unpack[Options],
) -> Result:
    """Tune one strategy to the rules and the table size. The bot is `result.files["strategy.toml"]`.

    It practises against itself or, with `against`, at a table of that bot alone.
    The other keywords are those of `simulate`; `games` counts the practice games.
    """
    players = check_players(players)
    loaded = load_rules(rules, set)
    bots = load_bots(strategies, loaded, players, seated=False)
    if len(bots) > 1:
        raise InputError("tune starts from one strategy. To name an opponent, use --against.")
    if options.get("precision") is not None:
        raise InputError("tune has no --precision. Set its effort with --games.")
    experiment.check_tunable(bots[0])
    opponent = None if against is None else load_bots(against, loaded, players)[0]
    if opponent and opponent.kind == "plugin":
        raise InputError("--against takes a built-in strategy or a .toml file, and not a plug-in.")
    return run_experiment(
        Setup("tune", {str(rules): loaded}, (players,), bots, {"against": opponent and opponent.digest}),
        lambda runner: experiment.play(runner, loaded, players, bots[0], opponent),
        options,
        default_games=TUNING_GAMES,
        flags={"rules": rules, "set": set, "players": players, "strategy": strategies, "against": against},
    )
