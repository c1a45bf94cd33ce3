"""A copy of a designer's own spreadsheet, with a changed version of its cards filled in."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from evobalance.config.card_text.keys import SPOKEN_KEYS
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.files.reading import shown_path
from evobalance.config.mistakes import warn, warnings_filtered
from evobalance.config.rules import Rules
from evobalance.config.rulesets.document import as_written
from evobalance.config.rulesets.draft import Draft
from evobalance.config.rulesets.load import load_preset, load_rules, read_draft
from evobalance.config.rulesets.resolve import resolve
from evobalance.config.schema import NUMBER_KEYS
from evobalance.errors import InputError


def filled_copy(source: str | Path, changes: Sequence[str], chosen: Sequence[str]) -> tuple[str, bytes] | None:
    """Its suffix and its content, with both lists of changes. None if no spreadsheet holds anything that they change.

    The copy is read back in the place of the original. One that would not give these very cards is not handed out.
    """
    with warnings_filtered(lambda warning: False):  # they were given when the file was first read
        old, new = read_draft(source), read_draft(source, [*changes, *chosen])
        if old.spreadsheet is None or (old.deck, old.traits) == (new.deck, new.traits):
            return None
        path, wanted = old.spreadsheet[0], load_rules(source, [*changes, *chosen])
        content = _filled(old, new, wanted)
        if _gives(source, content, path.suffix, wanted):
            return path.suffix, content
    warn(shown_path(path), "gets no filled-in copy, as its cells alone cannot give this version. rules.toml holds it.")
    return None


def _filled(old: Draft, new: Draft, wanted: Rules) -> bytes:
    from evobalance.config.rulesets.xlsx_writer import as_cell
    from evobalance.config.spreadsheets.form import Form  # openpyxl is slow to import, and seldom needed

    assert old.spreadsheet
    form = Form(*old.spreadsheet)
    for card, copies in new.deck.items():
        if card not in old.deck or old.deck[card].value != copies.value:
            form.set_copies(card, copies.value)
    for trait in wanted.traits:
        before = old.traits.get(trait.name, {})
        cells = {key: given.value for key, given in new.traits[trait.name].items() if given != before.get(key)}
        said = {key for key in cells if key in ("text", *SPOKEN_KEYS, *NUMBER_KEYS)}
        if trait.name not in old.traits or "text" in said or not all(form.has(trait.name, key) for key in said):
            # The text says the rest, but cannot take away what kind of card it is.
            needless = {key for key in said if not form.has(trait.name, key) and cells[key] is not False}
            cells = {key: value for key, value in cells.items() if key not in needless}
            cells["text"] = trait.wording or text_of(trait, wanted)
        for key, value in cells.items():
            form.set_key(trait.name, key, as_cell(as_written(value)))
    return form.content()


def _gives(source: str | Path, content: bytes, suffix: str, wanted: Rules) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, f"copy{suffix}")).write_bytes(content)
        try:
            draft = read_draft(source, stand_in=copy)
            found = resolve(draft, "the copy", [trait.name for trait in load_preset("default").traits])
        except InputError:
            return False
    return (found.cards, found.traits) == (wanted.cards, wanted.traits)
