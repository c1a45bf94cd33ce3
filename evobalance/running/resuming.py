"""What --resume may change, and what it may not."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from evobalance.config.names import printable
from evobalance.config.rulesets.difference import differences
from evobalance.errors import InputError
from evobalance.running.precision import looks
from evobalance.shell import for_shell
from evobalance.store.checkpoints import checkpoint_path, read_checkpoint
from evobalance.store.folder import Damaged
from evobalance.store.manifest import Manifest
from evobalance.store.saved import Arm, Setup, read_setup

MOST_SHOWN = 12


class Size(NamedTuple):
    """When to stop: at the precision if there is one. Tuning goes by `games` either way."""

    games: int
    precision: float | None = None


def resumed_size(folder: Path, stored: Manifest, asked: Size, warn: Callable[[str], None]) -> Size:
    """No game is thrown away, and the stored command must give the result: so it never asks for less than is there."""
    old = Size(stored.games, stored.precision)
    if asked == old or (asked.precision and asked.precision == old.precision):
        return old
    finished = stored.progress.finished
    if asked.precision:
        if finished and old.precision and asked.precision > old.precision:
            warn(f"{folder} was finished with --precision {old.precision:g}, and keeps all its games.")
            return old
        return asked
    held = old.games if finished and not old.precision else _games_held(folder, stored)
    if held > asked.games:
        warn(f"{folder} already holds --games {held}, and keeps them all.")
    return Size(max(asked.games, held))


def _games_held(folder: Path, stored: Manifest) -> int:
    """By the sums, which a kill can leave ahead of run.json."""
    held = 0
    for name in stored.progress.arms:
        with suppress(Damaged):
            held = max(held, read_checkpoint(checkpoint_path(folder, name)).games)
    return held * stored.progress.shared_by


def passed_the_precision(stored: Manifest, precision: float, arms: Collection[Arm]) -> bool:
    """Whether a new run to this precision might have stopped sooner than this resumed one, which skipped some looks."""
    if not arms or (stored.precision and precision <= stored.precision):
        return False  # the skipped looks had all failed
    block = max(arm.checkpoint.block_games for arm in arms)
    held = max((count.games for count in stored.progress.arms.values()), default=0)
    first, resumed = (next(looks(block, start, stored.progress.shared_by)) for start in (0, held))
    return first < max(arm.games for arm in arms) <= resumed


def check_resumable(folder: Path, stored: Manifest, asked: Manifest, setup: Setup) -> None:
    if not stored.is_of_this_version:
        raise InputError(
            f"Cannot resume {folder}: evobalance {printable(stored.version)} began it, and the games of two versions "
            "do not add up. It is left as it is, and `report` still reads it. To play it again, choose another --out."
        )
    found = list(_differences(folder, stored, asked, setup))
    if found:
        more = [f"and {len(found) - MOST_SHOWN} more"] if len(found) > MOST_SHOWN else []
        listed = "".join(f"\n  {line}" for line in found[:MOST_SHOWN] + more)
        raise InputError(
            f"Cannot resume {folder}, because these differ (stored → asked):{listed}\n"
            f"It was started as: {for_shell(stored.command)}\nRepeat that with --resume, or choose another --out."
        )


def _differences(folder: Path, stored: Manifest, asked: Manifest, setup: Setup) -> Iterator[str]:
    if stored.kind != asked.kind:
        yield f"command: {stored.kind} → {asked.kind}"
        return
    earlier = read_setup(folder, stored)
    old, new = _plain_facts(stored, earlier), _plain_facts(asked, setup)
    yield from (f"{key}: {old.get(key)} → {new.get(key)}" for key in old | new if old.get(key) != new.get(key))
    if len(earlier.rules) != len(setup.rules) or (len(setup.rules) > 1 and list(earlier.rules) != list(setup.rules)):
        yield f"rules: {', '.join(earlier.rules)} → {', '.join(setup.rules)}"
    elif list(stored.rules.values()) != list(asked.rules.values()):
        for before, (label, after) in zip(earlier.rules.values(), setup.rules.items(), strict=True):
            yield from (f"rules {label}, {difference}" for difference in differences(before, after))
    if old["strategies"] == new["strategies"]:
        pairs = zip(setup.strategies, stored.strategies, asked.strategies, strict=True)
        for name in dict.fromkeys(strategy.name for strategy, before, after in pairs if before != after):
            yield f"strategy {name}: its weights or its code have changed"


def _plain_facts(manifest: Manifest, setup: Setup) -> dict[str, object]:
    return {
        "seed": manifest.seed,
        "players": ",".join(map(str, manifest.players)),
        "strategies": ", ".join(strategy.name for strategy in setup.strategies),
        "--sums-only": manifest.sums_only,
        **manifest.settings,
    }
