"""The names of traits in a design's file: finding a free one, and carrying a new one through the file."""

import re
from collections.abc import Mapping
from itertools import count

from evobalance.config import limits, schema
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.card_text.words import Names
from evobalance.config.names import card_name, name_for, normal
from evobalance.errors import InputError
from evobalance.studio.design import Design
from evobalance.studio.toml_editor import TomlEditor

_NAMING_KEYS = [key for key, kind in schema.TRAIT_KEYS.items() if kind in (schema.TRAIT, schema.TRAITS)]


def name_under(label: str, design: Design, trait: str = "") -> str:
    """The key that a trait, or a new one, is to have under this label. Refuses the label of another."""
    if not label.strip():
        raise InputError("Give the card a name.")
    others = [other for other in design.rules.traits if other.name != trait]
    if any(normal(other.label) == normal(label) for other in others):
        raise InputError(f"The game has a trait called {label.strip()} already. Choose another name.")
    if trait and not _follows_its_label(design, trait):
        return trait
    plain, taken = name_for(label), {other.name for other in others}
    numbered = (f"{plain[: limits.MAX_NAME_LENGTH - 4]}_{number}" for number in count(2))
    return plain if plain not in taken else next(name for name in numbered if name not in taken)


def _follows_its_label(design: Design, trait: str) -> bool:
    """A key stays if other files know the trait by it, or if somebody has chosen it."""
    is_own = all(trait != other.name for other in design.baseline.traits) and not design.has_spreadsheet
    return is_own and name_for(design.traits[trait].label) in (trait, re.sub(r"_\d+$", "", trait))


def rename(editor: TomlEditor, design: Design, old: str, new: str, label: str) -> None:
    """In its table, in the deck, and wherever another trait names it."""
    before = names_of(design.rules)
    after = Names({name: other for name, other in before.labels.items() if name != old} | {new: label})
    texts = [("traits", trait.name, "text") for trait in design.rules.traits if old in trait.named]
    changes = dict.fromkeys((before.by_label(old), before.by_name(old)), after.by_label(new))
    for path in [*texts, ("game", "text")]:
        text = editor.get(path) or ""
        lines = [_respelt(line, changes, before) for line in ([text] if isinstance(text, str) else text)]
        if (rewritten := lines[0] if isinstance(text, str) else lines) != text:
            editor.set(path, rewritten)
    if new == old:
        return
    for path in (("traits", trait, key) for trait in editor.keys(("traits",)) for key in _NAMING_KEYS):
        named = editor.get(path) or []
        if old in (listed := [normal(name) for name in ([named] if isinstance(named, str) else named)]):
            editor.set(path, new if isinstance(named, str) else [new if name == old else name for name in listed])
    editor.rename(("traits", old), new)
    for card in editor.keys(("deck",)):
        if old in (sides := card.split("/")):
            editor.rename(("deck", card), card_name("/".join(new if side == old else side for side in sides)))


def as_meant(text: str, names: Names) -> str:
    """A key goes before a label, so a trait that has taken a renamed one's old name is written by its key."""
    shadowed = {label: name for name, label in names.labels.items() if names.find(label) not in (name, None)}
    return _respelt(text, shadowed, names) if shadowed else text


def _respelt(text: str, changes: Mapping[str, str], names: Names) -> str:
    """Whole names only, so a longer name that holds one of them stays."""
    wanted = {normal(old.strip('"')): new for old, new in changes.items()}
    spellings = sorted({*changes, *map(names.by_label, names.labels)}, key=len, reverse=True)
    patterns = (
        r"[\s_-]+".join(map(re.escape, re.split(r"[\s_-]+", spelling))).replace('"', '["“”]') for spelling in spellings
    )
    pattern = rf"(?<!\w)(?:{'|'.join(patterns)})(?=s?(?!\w))"
    return re.sub(pattern, lambda found: wanted.get(normal(found[0].strip('"“”')), found[0]), text, flags=re.IGNORECASE)
