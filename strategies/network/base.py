"""The trained weights that a network bot starts from. Strategies share them, and name them by their digest."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from evobalance.errors import InputError

SHIPPED = {name: Path(__file__).with_name(f"{name}.npz") for name in ("expert", "rival")}


@dataclass(frozen=True)
class Base:
    digest: str
    source: Path | bytes | None = field(default=None, compare=False, repr=False)  # for `weights.load_weights`

    @classmethod
    def of(cls, source: Path | bytes) -> Self:
        return cls(hashlib.sha256(_read(source)).hexdigest()[:16], source)

    @property
    def content(self) -> bytes:
        source = self._shipped_source or self.source
        if source is None or (isinstance(source, Path) and not source.is_file()) or Base.of(source) != self:
            where = source if isinstance(source, Path) else self.digest
            raise InputError(f"{where}: a bot's weights are missing or damaged. Restore them from a copy.")
        return _read(source)

    @property
    def _shipped_source(self) -> Path | bytes | None:
        return next((base.source for base in map(shipped, SHIPPED) if base == self), None)

    def __reduce__(self) -> tuple[Any, ...]:
        """Those that ship are on every worker of a cluster already."""
        return Base, (self.digest, None if self._shipped_source else self.content)


@cache
def shipped(name: str) -> Base:
    return Base.of(SHIPPED[name])


def _read(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else source.read_bytes()
