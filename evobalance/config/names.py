"""Names as people type them, and the one spelling that we keep."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

from evobalance.config.limits import MAX_NAME_LENGTH
from evobalance.config.rules import Rules
from evobalance.errors import InputError

# The printed cards show these second, so a card's name ends with them.
SECOND_TRAITS = ("carnivorous", "fat_tissue")
PRESET_FOLDER = Path(__file__).parent / "presets"
TYPO_LIKENESS = 0.8  # from which a new name is taken for a misspelling
_MOST_CHOICES_SHOWN = 30
_WORD_LIKENESS = 0.75  # two letters swapped in a word of four


def normal(text: str) -> str:
    """`Fat Tissue` and `fat-tissue` become `fat_tissue`."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "_", folded).strip("_")


def card_name(typed: str) -> str:
    """`Fat Tissue / Grazing` becomes `grazing/fat_tissue`."""
    traits = normal(typed).split("/")
    return "/".join(sorted(map(normal, traits), key=lambda trait: (trait in SECOND_TRAITS, trait)))


def name_for(label: str) -> str:
    """A name that a rules file takes, for any label."""
    letters = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in normal(label))
    name = normal(letters)[:MAX_NAME_LENGTH].strip("_")
    return name if name not in ("", "false") else "new_card"


def default_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def printable(text: str, most: int = 60) -> str:
    """A user's text, cut short and made safe for a terminal."""
    short = text if len(text) <= most else text[:most] + "..."
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in short)


def nearest(name: str, valid: Iterable[str], likeness: float = 0.0) -> str | None:
    """The valid name of which this is a misspelling or a part. One that merely shares a word is another idea."""
    typed = normal(name[:200])
    spellings = {normal(choice): choice for choice in valid}
    ranked = difflib.get_close_matches(typed, spellings, n=max(len(spellings), 1), cutoff=likeness)
    return next((spellings[spelling] for spelling in ranked if _could_mean(typed, spelling)), None)


def _could_mean(typed: str, valid: str) -> bool:
    words, valid_words = (re.findall(r"[^_./\\]+", name) for name in (typed, valid))
    if words and all(difflib.get_close_matches(word, valid_words, n=1, cutoff=_WORD_LIKENESS) for word in words):
        return True
    joined, valid_joined = "".join(words), "".join(valid_words)
    if len(words) < len(valid_words):  # they were run together
        return difflib.SequenceMatcher(None, joined, valid_joined).ratio() >= 0.85
    return joined == valid_joined or sum(line[0] != " " for line in difflib.ndiff(typed, valid)) == 1 < len(typed)


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name or, where none is near, the choice."""
    choices = list(valid)
    if match := nearest(name, choices):
        return f'Did you mean "{match}"?'
    more = ", ..." if len(choices) > _MOST_CHOICES_SHOWN else "."
    return f"Choose from: {', '.join(choices[:_MOST_CHOICES_SHOWN])}{more}" if choices else "There are none."


def meant_trait(name: str, traits: Collection[str], likeness: float = 0.0) -> str | None:
    """The trait that is misspelt here, or that stands within a longer name, as in "Hibernation Ability"."""
    within = [trait for trait in sorted(traits) if f"_{trait}_" in f"_{normal(name[:200])}_"]
    return nearest(name, traits, likeness) or max(within, key=len, default=None)


def suggest_trait(name: str, known: Collection[str]) -> str:
    """As `suggest`, but it also knows the traits of the presets that these rules do not extend."""
    elsewhere = {trait: preset for trait, preset in _preset_traits().items() if trait not in known}
    meant = meant_trait(name, [*known, *elsewhere])
    if meant in elsewhere:
        preset = elsewhere[meant]
        return f'{meant} comes with the preset {preset}: begin the rules file with extends = "{preset}".'
    return f'Did you mean "{meant}"?' if meant else suggest(name, known)


@cache
def _preset_traits() -> dict[str, str]:
    presets = {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in PRESET_FOLDER.glob("*.toml")}
    return {trait: preset for preset, document in presets.items() for trait in document.get("traits", ())}


def find_trait(rules: Rules, typed: str) -> int:
    """The trait's place in `rules.traits`."""
    return _find("trait", normal(typed), [trait.name for trait in rules.traits], suggest_trait)


def find_card(rules: Rules, typed: str) -> int:
    """The card's place in `rules.cards`."""
    return _find("card", card_name(typed), [card.name for card in rules.cards], suggest)


def _find(kind: str, name: str, names: list[str], hint: Callable[[str, list[str]], str]) -> int:
    if name not in names:
        raise InputError(f'unknown {kind} "{printable(name)}". {hint(name, names)}')
    return names.index(name)
