"""steps/*.json: what an experiment worked out between its games, such as tuned weights."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from evobalance.store.atomic import write_whole
from evobalance.store.folder import STEPS, Damaged, file_stem
from evobalance.store.parts import checksum


class Step(NamedTuple):
    inputs: Any
    value: Any


def as_stored(value: Any) -> Any:
    """The value as a resumed run will read it: with lists for tuples, and text for keys."""
    return json.loads(json.dumps(value))


def step_path(folder: Path, name: str) -> Path:
    return folder / STEPS / f"{file_stem(name)}.json"


def _checksum(step: Step) -> int:
    return checksum(json.dumps(step).encode())


def write_step(folder: Path, name: str, step: Step) -> None:
    content = {"name": name, **step._asdict(), "checksum": _checksum(step)}
    write_whole(step_path(folder, name), json.dumps(content).encode())


def read_step(folder: Path, name: str) -> Step:
    path = step_path(folder, name)
    try:
        content = json.loads(path.read_bytes())
        step = Step(content["inputs"], content["value"])
        if content["checksum"] == _checksum(step):
            return step
    except (OSError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise Damaged(path) from error
    raise Damaged(path)
