"""`tune`, the function behind `evobalance tune`."""

from pathlib import Path
from typing import Unpack

from evobalance.api.conduct import conduct
from evobalance.api.inputs import Changes, RulesSource, StrategySources, check_players, load_bots
from evobalance.api.options import Options
from evobalance.api.result import Result
from evobalance.config.load import load_rules
from evobalance.errors import InputError
from evobalance.experiments import tune as experiment
from evobalance.experiments.tuning import check_tunable
from evobalance.running.record import Setup

DEFAULT_GAMES = 400_000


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

    It practises against a league that includes its earlier selves or, with `against`, at a table of that bot alone.
    The other keywords are those of `simulate`; `games` counts the practice games.
    """
    players = check_players(players)
    loaded = load_rules(rules, set)
    bots = load_bots(strategies, loaded, players, seated=False)
    if len(bots) > 1:
        raise InputError("tune starts from one strategy. To name an opponent, use --against.")
    if options.get("precision") is not None:
        raise InputError("tune has no --precision. Set its effort with --games.")
    check_tunable(bots[0])
    opponent = None if against is None else load_bots(against, loaded, players)[0]
    if opponent and opponent.kind == "plugin":
        raise InputError("--against takes a built-in strategy or a .toml file, and not a plug-in.")
    return conduct(
        Setup("tune", {str(rules): loaded}, (players,), bots, {"against": opponent and opponent.digest}),
        lambda lab: experiment.play(lab, loaded, players, bots[0], opponent),
        options,
        default_games=DEFAULT_GAMES,
        flags={"rules": rules, "set": set, "players": players, "strategy": strategies, "against": against},
    )
