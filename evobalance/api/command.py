"""The command line that reproduces a result, whether it came from a shell or from Python."""

import json
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from evobalance.api.inputs import listed
from evobalance.api.options import storable

Flags = Mapping[str, Any]  # option (without dashes; "" for the arguments) -> its value or values


def command_line(kind: str, flags: Flags) -> str:
    words = (word for name, value in flags.items() for word in _words(name, value))
    return storable(shlex.join(["evobalance", kind, *words]))


def _words(name: str, given: Any) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if given is True:
        yield flag
    elif given is not None and given is not False:
        values = [f"{k}={value_text(v)}" for k, v in given.items()] if isinstance(given, Mapping) else listed(given)
        for value in values:
            yield from (flag, value_text(value)) if name else (value_text(value),)


def value_text(value: Any) -> str:
    if isinstance(value, bool | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
