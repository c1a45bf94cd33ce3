"""Single changes of a rule, as `--set KEY=VALUE` or as a mapping."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from evobalance.config.mistakes import Mistakes
from evobalance.config.names import normal, printable
from evobalance.errors import InputError

Changes = Mapping[str, object] | Sequence[str]
CHANGE_SOURCE = "--set"
_QUOTES = "\"'“”‘’"


def parse_value(text: str) -> Any:
    """A TOML value. Text needs no quotes, since a shell would remove them."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if "#" not in text and "\n" not in text:
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            pass
    if text.startswith("[") and text.endswith("]"):
        return [item.strip().strip(_QUOTES) for item in text[1:-1].split(",")]
    return _unquoted(text)


def split_change(change: str) -> tuple[str, Any]:
    key, equals, text = change.partition("=")
    if not (equals and key.strip() and text.strip()):
        raise InputError(f'"{printable(change)}" must be KEY=VALUE, as traits.parasite.extra_food=1.')
    is_prose = normal(key).endswith((".label", ".text"))
    return key.strip(), _unquoted(text.strip()) if is_prose else parse_value(text)


def change_documents(changes: Changes, mistakes: Mistakes) -> list[dict[str, Any]]:
    """Each change as a small rules file of its own."""
    pairs: list[tuple[str, Any]] = []
    if isinstance(changes, Mapping):
        pairs += changes.items()
    else:
        for change in [changes] if isinstance(changes, str) else changes:
            try:
                pairs.append(split_change(str(change)))
            except InputError as error:
                mistakes.add(CHANGE_SOURCE, str(error))
    documents = []
    for key, value in pairs:
        top, *path = [_unquoted(part.strip()) for part in str(key).split(".")]
        if normal(top) == "extends":
            mistakes.add(f"{CHANGE_SOURCE}: extends", "cannot be changed here. Name those rules with --rules.")
            continue
        for part in reversed(path):
            value = {part: value}
        documents.append({top: value})
    return documents


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text
