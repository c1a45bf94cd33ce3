"""`compare`, `sweep` and `rebalance`: the experiments on changed rules."""

import math
from collections.abc import Sequence
from typing import Unpack

from evobalance.api.change_arguments import all_bots, listed_changes, load_lineups, playable_rules, tuning_settings
from evobalance.api.experiment import run_experiment
from evobalance.api.inputs import (
    Changes,
    RulesSource,
    StrategySources,
    TableSizes,
    listed,
    sizes_text,
    table_sizes,
)
from evobalance.api.options import Options, storable, whole_number
from evobalance.api.ranges import Ranges, as_typed, check_allowed, read_factors
from evobalance.api.result import Result
from evobalance.config.names import normal, printable, suggest
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.changes import compare as comparing
from evobalance.experiments.changes import rebalance as rebalancing
from evobalance.experiments.changes import sweep as sweeping
from evobalance.experiments.changes.factors import Base, grid, label_of
from evobalance.stats.tables.game import METRICS
from evobalance.store.saved import Setup

COMPARE_GAMES = 200_000
SEARCH_GAMES = 100_000  # of an arm, in a sweep and a rebalance
MOST_VARIANTS = 100
MOST_CHANGES = 10


def compare(
    rules: RulesSource | Sequence[RulesSource],
    *variants: RulesSource,
    set: Changes = (),
    players: TableSizes = 4,
    strategies: StrategySources = ("expert",),
    no_tune: bool = False,
    tune_games: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """What a change of the rules does: `compare("default", "new.toml")`. The first rules are the baseline.

    The keywords are the options of `evobalance compare`; see `simulate`. The answer is in `tables["changes"]`.
    """
    sources, sizes = [*listed(rules), *variants], table_sizes(players)
    if not 1 < len(sources) <= MOST_VARIANTS + 1:
        raise InputError(f"Name the baseline and 1 to {MOST_VARIANTS} variants, as in: compare default new.toml")
    loaded: dict[str, Rules] = {}
    for number, source in enumerate(sources, 1):
        label = storable(source)
        loaded[f"{label} ({number})" if label in loaded else label] = playable_rules(source, set, sizes)
    lineups = load_lineups(strategies, next(iter(loaded.values())), sizes)
    tuning = tuning_settings(no_tune, tune_games)
    setup = Setup("compare", loaded, sizes, all_bots(lineups), tuning)
    flags = {"": sources, "set": set, "players": sizes_text(sizes), "strategy": strategies, **tuning}
    return run_experiment(
        setup, lambda runner: comparing.play(runner, setup, lineups), options, default_games=COMPARE_GAMES, flags=flags
    )


def sweep(
    vary: Ranges,
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: TableSizes = 4,
    strategies: StrategySources = ("expert",),
    no_tune: bool = False,
    tune_games: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Compare each value of a key, or each cell of a grid: `sweep({"traits.parasite.points": [1, 2, 3]})`.

    The keywords are the options of `evobalance sweep`; see `simulate`. The answer is in `tables["changes"]`, and
    `files["rules.toml"]` holds the best setting, if one is good enough to propose.
    """
    typed, sizes = as_typed(vary), table_sizes(players)
    baseline, factors = playable_rules(rules, set, sizes), read_factors(typed, "--vary")
    if not factors:
        raise InputError("Say what to vary, as in: --vary traits.parasite.points=1,2,3")
    if (size := math.prod(len(factor.values) for factor in factors)) > MOST_VARIANTS:
        raise InputError(
            f"A grid of {size:,} settings is past the limit of {MOST_VARIANTS}. "
            "Vary fewer values, or let `evobalance rebalance` search them."
        )
    base = Base(rules, listed_changes(set), sizes, "--vary")
    cells = {label_of(turns): base.with_levels(turns) for turns in grid(factors)}
    tuning = tuning_settings(no_tune, tune_games)
    settings = {"vary": [[factor.key, factor.values] for factor in factors], **tuning}
    lineups = load_lineups(strategies, baseline, sizes)
    setup = Setup("sweep", {str(rules): baseline, **cells}, sizes, all_bots(lineups), settings)
    flags = {"vary": typed, "rules": rules, "set": set, "players": sizes_text(sizes), "strategy": strategies, **tuning}
    return run_experiment(
        setup,
        lambda runner: sweeping.play(runner, setup, lineups, base),
        options,
        default_games=SEARCH_GAMES,
        flags=flags,
    )


def rebalance(
    allow: Ranges = (),
    *,
    minimize: str = "imbalance",
    max_changes: int = 3,
    rules: RulesSource = "default",
    set: Changes = (),
    players: TableSizes = 4,
    strategies: StrategySources = ("expert",),
    no_tune: bool = False,
    tune_games: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Search for few and small changes that lower a metric: `rebalance({"traits.parasite.points": (0, 5)})`.

    A pair of numbers is a range; a list names each value. The keywords are the options of `evobalance rebalance`; see
    `simulate`. `files["rules.toml"]` holds the proposal, and `tables["changes"]` what it and the runners-up do.
    """
    typed, sizes = as_typed(allow or (), pairs_are_ranges=True), table_sizes(players)
    baseline, factors = playable_rules(rules, set, sizes), read_factors(typed, "--allow")
    base = Base(rules, listed_changes(set), sizes, "--allow")
    check_allowed(base, baseline, factors)
    asked = {"minimize": _metric(minimize), "max_changes": whole_number(max_changes, "--max-changes", 1, MOST_CHANGES)}
    asked |= tuning_settings(no_tune, tune_games)
    lineups = load_lineups(strategies, baseline, sizes)
    is_default = all(isinstance(source, str) and normal(source) == "expert" for source in listed(strategies))
    rivals = load_lineups("rival", baseline, sizes) if is_default else {}
    settings = {"allow": [[factor.key, factor.values] for factor in factors], **asked}
    setup = Setup("rebalance", {str(rules): baseline}, sizes, all_bots(lineups), settings)
    flags = {"allow": typed, "rules": rules, "set": set, "players": sizes_text(sizes), "strategy": strategies, **asked}
    return run_experiment(
        setup,
        lambda runner: rebalancing.play(runner, setup, lineups, base, factors, rivals),
        options,
        default_games=SEARCH_GAMES,
        flags=flags,
    )


def _metric(typed: str) -> str:
    if (name := normal(str(typed))) not in METRICS:
        raise InputError(f'--minimize: there is no metric "{printable(str(typed))}". {suggest(name, list(METRICS))}')
    return name
