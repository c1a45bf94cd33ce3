"""The kinds of result. Each one's module has `tables(record, tolerance)`, and may have `details(record)`
and, where its games are not those of its arms, `games_covered(record)`.
"""

import importlib
from types import ModuleType

from evobalance.errors import InputError
from evobalance.running.record import Record

KINDS = {
    "run": "evobalance.experiments.run",
    "balance": "evobalance.experiments.balance",
    "compare": "evobalance.experiments.changes.compare",
    "sweep": "evobalance.experiments.changes.sweep",
    "rebalance": "evobalance.experiments.changes.rebalance",
    "tournament": "evobalance.experiments.tournament",
    "tune": "evobalance.experiments.tune",
}


def module_of(record: Record) -> ModuleType:
    kind = record.setup.kind
    if kind not in KINDS:
        raise InputError(
            f"{record.folder} is a result of `{kind}` from evobalance {record.manifest.version}, "
            "which this version does not know. Upgrade evobalance to open it."
        )
    return importlib.import_module(KINDS[kind])
