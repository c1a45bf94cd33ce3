"""What --resume may change, and what it may not."""

from collections.abc import Iterator
from pathlib import Path

from evobalance.config.difference import differences
from evobalance.errors import InputError
from evobalance.running.record import Setup, read_setup
from evobalance.store.manifest import Manifest

MOST_SHOWN = 12


def check_resumable(folder: Path, stored: Manifest, asked: Manifest, setup: Setup) -> None:
    found = list(_differences(folder, stored, asked, setup))
    if found:
        more = [f"and {len(found) - MOST_SHOWN} more"] if len(found) > MOST_SHOWN else []
        listed = "".join(f"\n  {line}" for line in found[:MOST_SHOWN] + more)
        raise InputError(
            f"Cannot resume {folder}, because these differ (stored → asked):{listed}\n"
            f"It was started as: {stored.command}\nRepeat that with --resume, or choose another --out."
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
        "version of evobalance": manifest.version,
        "seed": manifest.seed,
        "players": ",".join(map(str, manifest.players)),
        "strategies": ", ".join(strategy.name for strategy in setup.strategies),
        "--sums-only": manifest.sums_only,
        **manifest.settings,
    }
