import os
import tomllib
from pathlib import Path

import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from random_rules import rule_sets

from evobalance.config import schema
from evobalance.config.files.typed_toml import mended
from evobalance.config.names import card_name, normal
from evobalance.config.rulesets.difference import differences
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError

seeded = settings(
    max_examples=int(os.environ.get("EVOBALANCE_EXAMPLES", 60)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
EXPANSION = (Path(__file__).parents[2] / "examples/expansion.toml").read_bytes()
DECK_LIST = b'card,copies\nswimming,8\n"grazing/fat_tissue",12\nrunning,4\n'
KEYS = [*schema.TOP_KEYS, *schema.TRAIT_KEYS, *(key for keys in schema.SECTIONS.values() for key in keys), "running"]
words = st.sampled_from([*KEYS, "default", "red", "fed", "2d6"]) | st.text(max_size=6)
values = st.recursive(
    words | st.booleans() | st.integers() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


@st.composite
def damaged(draw, clean):
    """The file with a few stretches replaced: unlike noise, it gets past the first check."""
    data = clean
    patches = st.binary(max_size=4) | st.text("\"'[]{}=,.#\n\\/“ 0-", max_size=3).map(str.encode)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(patches) + data[start + draw(st.integers(0, 6)) :]
    return data


def assert_rules_or_clear_refusal(source, changes, *places):
    try:
        rules = load_rules(source, changes)
    except InputError as error:
        assert any(place in str(error) for place in places)
        assert str(error).replace("\n", "").isprintable()
    else:
        assert parse_rules(rules_text(rules)) == rules


@seeded
@given(data=st.binary() | damaged(EXPANSION))
def test_any_bytes_as_a_rules_file(save, data):
    assert_rules_or_clear_refusal(save("any.toml", data), (), "any.toml")


@seeded
@given(data=st.binary() | st.binary().map(b"PK\x03\x04".__add__) | damaged(DECK_LIST))
def test_any_bytes_as_a_deck_list(save, data):
    assert_rules_or_clear_refusal("default", {"deck": save("any.csv", data)}, "any.csv", "--set")


@seeded
@given(key=st.sampled_from(list(schema.TRAIT_KEYS)), value=values, document=st.dictionaries(words, values, max_size=2))
def test_any_values_under_any_keys(save, key, value, document):
    for tables in (document, {"traits": {"running": {key: value}}}, {"food": {"2": value}, "deck": {"piracy": value}}):
        assert_rules_or_clear_refusal(save("any.toml", tomli_w.dumps({"extends": "default"} | tables)), (), "any.toml")


@seeded
@given(path=st.lists(words, min_size=1, max_size=3), value=st.text())
def test_any_change(save, path, value):
    assert_rules_or_clear_refusal("default", [f"{'.'.join(path)}={value}"], "--set")


@seeded
@given(rule_sets())
def test_rules_survive_being_written_and_differ_where_they_are_unequal(rules):
    assert parse_rules(rules_text(rules)) == rules
    assert bool(differences(load_rules("default"), rules)) == (rules != load_rules("default"))


@seeded
@given(st.dictionaries(words, values), st.booleans())
def test_mending_leaves_valid_toml_as_it_is(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline)
    assert tomllib.loads(mended(text)) == tomllib.loads(text)


@seeded
@given(st.text())
def test_a_name_has_one_spelling(text):
    assert normal(normal(text)) == normal(text)
    assert card_name(card_name(text)) == card_name(text)
