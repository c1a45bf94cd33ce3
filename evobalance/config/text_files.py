"""Reads the files that people write."""

import tomllib
from pathlib import Path
from typing import Any

from evobalance.config.mistakes import Mistakes
from evobalance.errors import InputError


def typed_path(typed: str, folder: Path) -> Path:
    return folder / typed


def read_toml(path: str | Path, mistakes: Mistakes | None = None) -> dict[str, Any]:
    try:
        return parse_toml(Path(path).read_text("utf-8-sig"), str(path))
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: {error}") from None
