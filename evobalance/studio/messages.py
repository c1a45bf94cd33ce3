"""A mistake in an edit, told by the page's own fields where the reader of rules files names a file and a key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from evobalance.errors import InputError
from evobalance.reports.text.labels import trait_labels
from evobalance.reports.text.words import capital
from evobalance.studio.deck import house_rules
from evobalance.studio.design import Design

FIELDS = {"label": "name", "text": "text", "points": "points", "extra_food": "extra food", "copies": "copies"}
# What only somebody who edits the file can act on.
_REWORDED = {
    r"text in quotes, of ": "",
    r", which the key \w+ stands for": "",
    r"\w+ has \w+ and \w+, but (.*?)\. Set one to false\.": r"\1.",
    r"\n *(\^+|What can follow:.*)(?=\n|$)": "",
}


@contextmanager
def in_plain_words(design: Design, edited: str = "") -> Iterator[None]:
    """`edited` is the trait that is in the editor."""
    try:
        yield
    except InputError as error:
        raise type(error)(_plain(str(error), design, edited)) from None


def _plain(message: str, design: Design, edited: str) -> str:
    rules = {rule["key"]: f"“{rule['label']}”" for rule in house_rules(design)}
    labels = trait_labels(design.rules)

    def place(found: re.Match[str]) -> str:
        section, *path = found[1].split(".")
        if section == "traits" and path:
            field = FIELDS.get(path[-1], "text")
            return f"{capital(field)}: " if path[0] == edited else f"The {field} of {labels.get(path[0], path[0])}: "
        return "Copies: " if section == "deck" and path else f"{rules[found[1]]}: " if found[1] in rules else ""

    message = re.sub(r"^\d+ mistakes:\n", "", message)
    message = re.sub(rf"^ *{re.escape(design.path.name)}: ([^\s:]+): ", place, message, flags=re.MULTILINE)
    message = re.sub(r"\b(game|switches|food)\.\w+", lambda key: rules.get(key[0], key[0]), message)
    for pattern, plain in _REWORDED.items():
        message = re.sub(pattern, plain, message)
    return message
