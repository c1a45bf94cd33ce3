"""A Monte Carlo balance simulator for the card game Evolution: The Origin of Species.

Public is what `__all__` lists, and nothing else.
"""

import importlib
from typing import TYPE_CHECKING

from evobalance.errors import InputError, WorkError
from evobalance.version import VERSION as __version__

if TYPE_CHECKING:
    from evobalance.api.audits import balance, simulate
    from evobalance.api.bots import tournament, tune
    from evobalance.api.changes import compare, rebalance, sweep
    from evobalance.api.print_cards import print_cards
    from evobalance.api.result import Result, load
    from evobalance.api.try_card import try_card
    from evobalance.strategies.plugins.decorators import hand_to, helper, strategy

__all__ = [
    "InputError",
    "Result",
    "WorkError",
    "__version__",
    "balance",
    "compare",
    "hand_to",
    "helper",
    "load",
    "print_cards",
    "rebalance",
    "simulate",
    "strategy",
    "sweep",
    "tournament",
    "try_card",
    "tune",
]

# Imported on first use: pandas and Numba take seconds, and `--help` needs neither.
_PUBLIC = {
    "Result": "evobalance.api.result",
    "balance": "evobalance.api.audits",
    "hand_to": "evobalance.strategies.plugins.decorators",
    "helper": "evobalance.strategies.plugins.decorators",
    "compare": "evobalance.api.changes",
    "sweep": "evobalance.api.changes",
    "rebalance": "evobalance.api.changes",
    "load": "evobalance.api.result",
    "print_cards": "evobalance.api.print_cards",
    "simulate": "evobalance.api.audits",
    "strategy": "evobalance.strategies.plugins.decorators",
    "tournament": "evobalance.api.bots",
    "try_card": "evobalance.api.try_card",
    "tune": "evobalance.api.bots",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _PUBLIC:
            raise AttributeError(f"module 'evobalance' has no attribute {name!r}")
        return getattr(importlib.import_module(_PUBLIC[name]), name)

    def __dir__() -> list[str]:
        return list(__all__)
