"""Why a plug-in does not compile, in a line or two. Numba's own message runs to dozens."""

import re

from evobalance.config.names import printable
from evobalance.strategies.plugins import view
from evobalance.strategies.plugins.failures import at_line, is_users
from evobalance.strategies.plugins.handles import Handle, cannot_change, no_such_name
from evobalance.strategies.plugins.inspection import Refusal

_WAY_OUT = "Numba compiles only a part of Python; @strategy(compiled=False) runs all of it, slowly."


def explained(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    places = [(file, int(line)) for file, line in re.findall(r'File "(.+)", line (\d+)', text) if is_users(file)]
    where = at_line(*places[0]) if places else ""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in")]
    cause = lines[0] if lines else type(error).__name__
    if plain_words := _in_plain_words(cause):
        return plain_words + where
    if cause.startswith("No implementation") and (call := re.search(r">>> (.*)", text)):
        cause = f"compiled code cannot do {call[1]}"
    return f"{printable(cause, 300)}{where}\n{_WAY_OUT}"


def _in_plain_words(cause: str) -> str | None:
    read = re.match(r"Unknown attribute '(\w+)' of type (?:OptionalType\()?(\w+)", cause)
    if read and (kind := _kind(read[2])):
        return no_such_name(kind, read[1])
    write = re.match(r"(?:No definition for lowering |Cannot resolve setattr: \()(\w+)\)?\.(\w+) =", cause)
    if write and (kind := _kind(write[1])):
        return cannot_change(kind, write[2])
    if plain := re.match(r"Untyped global name '(\w+)'.*<class 'function'>", cause):
        return f"it calls {plain[1]}, which is plain Python. Put evobalance's @helper above that function."
    if "yield in a closure" in cause:
        return "a generator expression needs square brackets here, as in sum([a.need for a in view.animals])."
    return cause if cause.startswith("NameError") else None


def _kind(name: str) -> type[Handle] | None:
    return getattr(view, name.capitalize(), None)
