"""Nothing that the user wrote is ever gone, but for what they removed."""

import re
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evobalance.config.rulesets.load import load_rules
from evobalance.studio.design_file import DesignFile, version_of
from evobalance.studio.desk import Desk, Restoring, Saving
from evobalance.studio.estimates import Estimates
from evobalance.studio.toml_editor import TomlEditor

OWN, BASE = ("crest", "spines"), ("running", "piracy")
TEXT = "When this animal dies, draw 2 cards."
VALUES = {"points": "2", "extra_food": "1", "text": f'[\n  "{TEXT}",  # NOTE\n]', "label": '"No # 1 NAME"'}


@st.composite
def designs(draw):
    """A file, and the card that each of its comments is about, if any. No two comments are alike."""
    about = {}

    def note(owner):
        about[comment := f"# note {len(about)}."] = owner
        return comment

    def statement(text, owner, above=True):
        text = re.sub("# NOTE", lambda _: note(owner), text)
        lines = [note(owner) for _ in range(draw(st.integers(0, 2 if above else 0)))]
        return [*lines, f"{text}  {note(owner)}" if draw(st.booleans()) else text]

    def values(name):
        keys = draw(st.lists(st.sampled_from(sorted(VALUES)), min_size=1, unique=True))
        return [f"{key} = {VALUES[key].replace('NAME', name)}" for key in keys]

    names = draw(st.permutations([*OWN, *BASE]))
    # The comment above one key of several may head them all, so here either each has one or none has.
    has_notes = draw(st.booleans())
    spell = draw(st.sampled_from([str, str.title, '"{}"'.format, "“{}”".format]))

    def listed(form):
        lines = [(name, form(name)) for name in names]
        notes = {name: [note(name)] if has_notes else [] for name in names}
        return [line for name, text in lines for line in (*notes[name], *statement(text, name, above=False))]

    top = [note(None), *statement('extends = "default"', None)]
    tables = [[*statement("[game]", None), *statement("hand_limit = 9", None)]]
    match draw(st.sampled_from(["table", "dotted", "inline"])):
        case "table":
            tables.append(statement("[deck]", None) + listed(lambda name: f"{spell(name)} = 3"))
        case "dotted":
            tables.insert(0, listed(lambda name: f"deck.{spell(name)} = 3"))
        case "inline":
            top += statement("deck = { " + ", ".join(f"{spell(name)} = 3" for name in names) + " }", None)
    is_dotted = tables[0][-1].startswith("deck.")
    first, tables = (tables[:1], tables[1:]) if is_dotted else ([], tables)
    match draw(st.sampled_from(["table", "table", "dotted", "inline"])):
        case "table":
            for name in names:
                pairs = [line for pair in values(name) for line in statement(pair, name)]
                tables.append(statement(f"[traits.{spell(name)}]", name) + pairs)
        case "dotted":
            tables.append(statement("[Traits]", None) + listed(lambda name: f"{spell(name)}.{values(name)[0]}"))
        case "inline":
            tables.append(statement("[traits]", None) + listed(lambda name: f"{spell(name)} = {{ points = 2 }}"))
    lines = top
    for table in [*first, *draw(st.permutations(tables))]:
        gap = draw(st.sampled_from(["blank", "banner"] if table in first else ["none", "blank", "banner"]))
        lines += {"none": [], "blank": [""], "banner": ["", note(None), ""]}[gap] + table
    text = "\n".join(lines) + draw(st.sampled_from(["", "\n", f"\n\n{note(None)}\n"]))
    return text, {comment: owner for comment, owner in about.items() if comment in text}


NUMBERS = st.integers(0, 5).map(str)
FIELDS = {
    "points": NUMBERS,
    "extra_food": NUMBERS,
    "copies": NUMBERS,
    "text": st.just("This animal cannot be attacked."),
}
EDITS = st.one_of(
    st.builds(
        lambda name, fields: {"kind": "card", "card": name, "trait": name, **fields},
        st.sampled_from([*OWN, *BASE, "mimicry"]),
        st.fixed_dictionaries({}, optional=FIELDS),
    ),
    st.builds(dict, kind=st.just("remove"), card=st.sampled_from([*OWN, *BASE, "fresh"])),
    st.builds(dict, kind=st.just("put_back"), card=st.sampled_from(BASE)),
    st.builds(
        dict,
        kind=st.just("rule"),
        key=st.sampled_from(["game.hand_limit", "game.rounds", "food.2"]),
        value=st.sampled_from(["", "7"]),
    ),
    st.just({"kind": "card", "label": "Fresh", "text": TEXT, "copies": "2"}),
)


def line_after(comment, text):
    """Of a comment on a line of its own, the key or heading that it stands right above."""
    found = re.search(rf"^{re.escape(comment)}\n(?:#.*\n)*([^#=\n]+)", text, re.MULTILINE)
    return found and found[1].strip(' "')


def shown(page, but):
    """All that the page shows of the design, but for one card or rule."""
    cards = {card["name"]: card["copies"] for card in page["cards"]}
    rules = {rule["key"]: rule["value"] for rule in page["house_rules"]}
    return [{key: value for key, value in some.items() if key != but} for some in (cards, page["traits"], rules)]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(designs(), st.lists(EDITS, min_size=1, max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_edits_take_nothing_from_a_file_but_what_they_remove(design, edits, line_end):
    written, about = design
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.toml")
        path.write_text(written, encoding="utf-8", newline=line_end)
        original, desk = path.read_bytes(), Desk(DesignFile(str(path)), Path(folder), Estimates())
        page, removed = desk.cards(), set()
        for edit in edits:
            name = edit.get("card") or edit.get("key") or "fresh"
            if edit["kind"] != "rule" and (name in page["traits"]) != ("card" in edit):
                continue  # the page offers no such edit
            old_page, old = page, path.read_text(encoding="utf-8")
            page, new = desk.save(Saving(edit=edit)), path.read_text(encoding="utf-8")
            if edit["kind"] == "remove" and name in OWN:
                removed.add(name)
            assert shown(page, but=name) == shown(old_page, but=name)
            copies = {card["name"]: card["copies"] for card in page["cards"]}
            now = page["traits"].get(name, {}) | {"copies": copies.get(name)}
            assert all(str(now[field]) == edit[field] for field in FIELDS if field in edit)
            assert {comment for comment in about if comment in new} == {
                comment for comment, owner in about.items() if owner not in removed
            }
            for comment, owner in about.items():
                if owner != name and line_after(comment, old) != name.removeprefix("game."):
                    assert line_after(comment, new) == line_after(comment, old)
            others = [other for other in (*OWN, *BASE) if other != name]
            for line in old.split("\n"):
                if any(other in line.lower() for other in others) and not re.match('"?deck"? = {', line):
                    assert line in new.split("\n")
        while (step := page["history"]["steps"][page["history"]["at"]]["parent"]) is not None:
            page = desk.restore(Restoring(version=version_of(path.read_bytes()), step=step))
        assert path.read_bytes() == original


MINE = """# My set
extends = "default"

[deck]
# The new ones
crest = 3
spines = 2  # few

# Crest is for show.
[traits.crest]
points = 2  # it was 1,
            # and too weak

# ---- Hunters ----

# Spines hurt.
[traits.spines]
escape_on = 4  # as Running
"""


def test_a_removed_card_takes_its_own_comments_and_no_other(start):
    Path("mine.toml").write_text(MINE)
    start("mine.toml").save(kind="remove", card="crest")
    own = MINE[MINE.index("# Crest is") : MINE.index("# ----")]
    assert Path("mine.toml").read_text() == MINE.replace("crest = 3\n", "").replace(own, "")


def test_a_new_key_stands_with_its_table_and_not_under_the_next_comment(start):
    Path("mine.toml").write_text(MINE)
    start("mine.toml").save(kind="card", card="crest", trait="crest", extra_food="1")
    assert Path("mine.toml").read_text() == MINE.replace("too weak\n", "too weak\nextra_food = 1\n")


def test_a_key_that_a_text_replaces_leaves_its_comment(start):
    Path("mine.toml").write_text(MINE)
    start("mine.toml").save(kind="card", card="spines", trait="spines", text=TEXT)
    assert Path("mine.toml").read_text() == MINE.replace(
        "escape_on = 4  # as Running", f'# as Running\n\ntext = "{TEXT}"'
    )


def test_lines_that_are_not_strict_toml_stay_as_they_were_typed(start):
    typed = "extends = “default”\n[deck]\ngrazing/fat tissue = 2\n[food]\n2 = 1d6+3\n"
    Path("mine.toml").write_text(typed, encoding="utf-8")
    start("mine.toml").save(kind="card", card="grazing/fat_tissue", trait="grazing", copies="5")
    assert Path("mine.toml").read_text(encoding="utf-8") == typed.replace(
        "grazing/fat tissue = 2", '"grazing/fat tissue" = 5'
    )
    assert load_rules("mine.toml") == load_rules("default", {"deck.grazing/fat_tissue": 5, "food.2": "1d6+3"})


@pytest.mark.parametrize(
    "text",
    [
        "t = { a.x = 1, b.x = 2, a.y = 3 }",
        "t = { b.x = 2, a = { x = 1, y = 3 } }",
        "t.a.x = 1\nt.b.x = 2\nt.a.y = 3",
        "[t.a]\nx = 1\ny = 3\n[t]\nb.x = 2",
        '[t.a]\nx = 1\ny = """\n[t.b]\n# no comment\n"""\n[t.b]\nx = 2',
    ],
)
def test_the_editor_finds_a_key_however_it_is_written(text):
    editor, expected = TomlEditor(text), tomllib.loads(text)
    for table, key in ("ax", "az", "cx"):
        editor.set(("t", table, key), 7)
        expected["t"].setdefault(table, {})[key] = 7
        assert tomllib.loads(editor.text) == expected
    for table in "ac":
        editor.remove(("t", table))
        del expected["t"][table]
        assert tomllib.loads(editor.text) == expected
