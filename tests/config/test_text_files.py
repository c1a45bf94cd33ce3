"""TOML as editors save it and people type it."""

import codecs

import pytest

from evobalance.config.files.reading import read_toml
from evobalance.config.rulesets.load import load_rules

TEXT = '# Größe\nlabel = "Épines dorées"\n\n[deck]\nswimming = 6\n'
DOCUMENT = {"label": "Épines dorées", "deck": {"swimming": 6}}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_as_saved(save, encoding, line_end):
    assert read_toml(save("a.toml", TEXT.replace("\n", line_end).encode(encoding))) == DOCUMENT


def test_a_big_endian_mark_and_a_doubled_one(save):
    assert read_toml(save("a.toml", codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"))) == DOCUMENT
    assert read_toml(save("a.toml", codecs.BOM_UTF8 * 2 + TEXT.encode())) == DOCUMENT


@pytest.mark.parametrize(
    ("label", "page"),
    [
        *((label, "cp1252") for label in ("Große Füße", "Crème", "Camuflação", "Hunter’s eye – “sharp”", "×2")),
        *((label, "cp1251") for label in ("Острые шипы", "Шипы", "АТРИБУТИ")),
        *((label, "gbk") for label in ("尖锐的刺", "水生", "指示器间距")),
        ("偽裝 水生 肉食", "cp950"),
        ("Οξεία όραση", "cp1253"),
        ("Keskin görüş, yağ dokusu", "cp1254"),
        ("しっぽ切り", "cp932"),
        ("독이 있는", "cp949"),
        ("żółw pływający", "cp1250"),
    ],
)
def test_a_guessed_code_page_is_read_and_pointed_out(save, caplog, label, page):
    assert read_toml(save("a.toml", f'label = "{label}"'.encode(page))) == {"label": label}
    assert "not UTF-8, so read as" in caplog.text


@pytest.mark.parametrize(("label", "page"), [("Ecrã", "cp1252"), ("刺", "gbk"), ("偽裝", "cp950"), ("毒", "cp932")])
def test_a_word_too_short_to_tell_its_code_page_is_shown_as_it_was_read(save, caplog, label, page):
    read = read_toml(save("a.toml", f'label = "{label}"'.encode(page)))["label"]
    assert f": {read}. If that is wrong, choose UTF-8" in caplog.text


def test_a_code_page_matters_only_outside_comments(save, caplog):
    assert read_toml(save("a.toml", "a = 1 # 偽裝".encode("cp950"))) == {"a": 1}
    assert not caplog.records


def test_curly_quotes_in_the_western_code_page_are_not_japanese(save):
    assert read_toml(save("a.toml", "a = “Spines”\nb\xa0=\xa0‘c’".encode("cp1252"))) == {"a": "Spines", "b": "c"}


@pytest.mark.parametrize(
    ("typed", "document"),
    [
        ("a = “b c”\nd = ‘e’\nf = „g“", {"a": "b c", "d": "e", "f": "g"}),
        ("a = True\nb = FALSE # or True", {"a": True, "b": False}),
        ("a\xa0=\u30001", {"a": 1}),
        ("a ＝ [1，2]", {"a": [1, 2]}),
        ("extends = default\n4 = 2d6 + 3", {"extends": "default", "4": "2d6 + 3"}),
        ("[traits.Fat Tissue]\nextra food = 1", {"traits": {"Fat Tissue": {"extra food": 1}}}),
        ("spines/fat_tissue = 4\nшипы = 2", {"spines/fat_tissue": 4, "шипы": 2}),
        ("a = [b, c d,\n  {e f = g, h = [1, .5]}]\ni = -2", {"a": ["b", "c d", {"e f": "g", "h": [1, 0.5]}], "i": -2}),
        ('[[case]]\nA."b".c = True\n[[case]]', {"case": [{"A": {"b": {"c": True}}}, {}]}),
        ('deck = "C:\\Users\\me\\deck.csv"', {"deck": "C:\\Users\\me\\deck.csv"}),
        ('a = True\nb = "it’s “True”"\nc = """x = y\n"""', {"a": True, "b": "it’s “True”", "c": "x = y\n"}),
    ],
)
def test_as_typed(save, typed, document):
    assert read_toml(save("a.toml", typed)) == document


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("b: 1", "not a colon"),
        ("b = 1,5", "decimal point"),
        ("b = 1;", "does not end with"),
        ("b = 1 // one", "begins with #"),
        ("b =", "value is missing"),
        ('b = "one', "quote is not closed"),
        ('b = "c", "d"', "list stands in brackets"),
        ("b = [1 , 2", "closing ] is missing"),
        ("b = {c = 1,\nd = 2}", "on one line"),
        ("Name\tQty", "end the file's name in .csv"),
        ("```toml", "A line holds key = value"),
        ("a = 2", "listed twice"),
    ],
)
def test_an_unclear_line_is_named_with_its_remedy(save, refusal, line, remedy):
    said = refusal(read_toml, save("a.toml", f"a = 1\n{line}\n"))
    assert said.startswith("a.toml: line 2: ")
    assert remedy in said


def test_several_bad_lines_come_at_once(save, refusal):
    assert refusal(read_toml, save("a.toml", "a = 1,5\nb = 2\nc =\n")).startswith("2 mistakes:")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04\x14\x00", "not plain text"),
        (b"{\\rtf1\\ansi a = 1}", "not plain text"),
        ("a = 1".encode("utf-16")[:-1], "damaged"),
        ("a = 1".encode("utf-16-le"), "Save it as plain text in UTF-8"),
        ("a = 1".encode("utf-32"), "Save it as plain text in UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a = " + b"9" * 5000, "too many digits"),
    ],
    ids=["zip", "rich text", "cut short", "no byte-order mark", "UTF-32", "deep", "long number"],
)
def test_what_is_no_toml_at_all(save, refusal, content, message):
    assert message in refusal(read_toml, save("a.toml", content))


@pytest.mark.parametrize("typed", ['"decks\\new.csv"', '"decks\\\\new.csv"', "'.\\decks\\new.csv'", "decks/new.csv"])
def test_a_windows_path(save, variant, typed):
    save("decks/new.csv", "card,copies\nrunning,20")
    assert [card.copies for card in variant(f"deck = {typed}").cards] == [20]


def test_a_label_is_the_same_with_decomposed_accents_and_hard_spaces():
    rules = [load_rules("default", {"traits.running.label": label}) for label in ("E\u0301lan\xa0vif ", "Élan vif")]
    assert rules[0] == rules[1]
