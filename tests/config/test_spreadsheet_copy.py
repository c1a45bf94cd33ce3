"""The copy of a designer's spreadsheet in which a version is filled in."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font

from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.spreadsheet_copy import filled_copy
from evobalance.config.rulesets.xlsx_writer import workbook_bytes

HOARD = "At the end of the game, if this animal has at least four fat, score 10 points."
SMALLER = ["traits.hoard.number_2=6"]
CSV = f'''My set;;;;\r
card;copies;text;VP;notes\r
Swimming;40;;;"keep; always"\r
Hoard / Fat tissue;4;"{HOARD}";1;Шипы\r
Hoard;2;"{HOARD}";;\r
Running / Piracy;4;;;\r
Total;50;;;'''


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def design(save):
    """As Excel saves it: each formula with its result, and one filled down from the cell above."""
    book = openpyxl.Workbook()
    notes, deck = book.active, book.create_sheet("Карты")
    notes.append(["Ask about the art", 3])
    chart = BarChart()
    chart.add_data(Reference(notes, 2, 1, 2, 1))
    notes.add_chart(chart)
    for row in (
        ["traits", "copies", "artist", "text", "points"],
        ["Swimming", 40, "Ann"],
        ["Hoard", 4, "Bo", HOARD, "=B3/4"],
        ["Running", 4, None, None, "=B4/4"],
        ["Total", "=SUM(B2:B4)"],
    ):
        deck.append(row)
    deck["D3"].font, deck["D3"].comment = Font(italic=True), Comment("too much?", "me")
    deck.column_dimensions["D"].width, book.calculation.fullCalcOnLoad = 60, False
    book.save(data := io.BytesIO())
    parts, sheet = parts_of(data.getvalue()), "xl/worksheets/sheet2.xml"
    for old, new in {
        b"<f>B3/4</f><v>": b'<f t="shared" si="0" ref="E3:E4">B3/4</f><v>1',
        b"<f>B4/4</f><v>": b'<f t="shared" si="0"/><v>1',
        b"<f>SUM(B2:B4)</f><v>": b"<f>SUM(B2:B4)</f><v>48",
    }.items():
        parts[sheet] = parts[sheet].replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>").replace(old, new)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    save("design.xlsx", data.getvalue())
    return parts


def test_a_workbook_keeps_all_but_the_cells_that_change(design, save):
    chosen = [*SMALLER, "traits.hoard.points=2", "traits.hoard.extra_food=1", "deck.swimming=38"]
    suffix, content = filled_copy("design.xlsx", [], chosen)
    assert load_rules(save(f"copy{suffix}", content)) == load_rules("design.xlsx", chosen)
    rewritten = {name for name, part in parts_of(content).items() if part != design[name]}
    assert rewritten <= {
        "xl/worksheets/sheet2.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "[Content_Types].xml",
    }
    assert parts_of(content).keys() == design.keys() >= {"xl/charts/chart1.xml"}
    deck = openpyxl.load_workbook(io.BytesIO(content))["Карты"]
    assert list(deck.values) == [
        ("traits", "copies", "artist", "text", "points", "extra food"),
        ("Swimming", 38, "Ann", None, None, None),
        ("Hoard", 4, "Bo", HOARD.replace("10", "6"), 2, 1),
        ("Running", 4, None, None, "=B4/4", None),
        ("Total", "=SUM(B2:B4)", None, None, None, None),
    ]
    assert (deck["D3"].font.italic, deck["D3"].comment.text, deck.column_dimensions["D"].width) == (
        True,
        "too much?",
        60,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_csv_file_differs_only_in_those_cells(save, encoding):
    text = CSV.replace("Шипы", "Шипы защищают животное от хищника")
    save("design.csv", text.encode(encoding))
    expected = text.replace("score 10", "score 6").replace(";1;Ш", ";0;Ш").replace(";40;", ";41;").replace("50", "51")
    chosen = [*SMALLER, "traits.hoard.points=0"]
    assert filled_copy("design.csv", ["deck.swimming=41"], chosen) == (".csv", expected.encode(encoding))


@pytest.mark.parametrize(
    ("content", "chosen"),
    [
        (CSV, ["traits.running.escape_on=5", "traits.running.points=2"]),  # no row describes it
        (CSV, ["deck.wings=4", "traits.wings.text=This animal cannot be attacked.", "traits.wings.label=Крылья"]),
        ("card,copies\nswimming,30\nparasite/fat_tissue,4\n", ["traits.parasite.extra_food=1"]),
        ("card,copies\nswimming,30\nrunning,3\nrunning,3\n", ["deck.running=2"]),
        ("traits,copies,escape on\nswimming,30,\nrunning,4,3\n", ["traits.running.escape_on=5"]),
    ],
)
def test_a_missing_row_or_column_is_added(save, content, chosen):
    save("design.csv", content)
    _, copy = filled_copy(save("mine.toml", 'extends = "publisher"\ndeck = "design.csv"'), [], chosen)
    wanted = load_rules("mine.toml", chosen)
    save("design.csv", copy)
    assert load_rules("mine.toml") == wanted


def test_our_own_workbook_has_the_designers_words_and_is_filled_in_on_its_sheet_of_traits(variant, save):
    rules = variant(f'deck.hoard = 4\ntraits.hoard.text = "{HOARD}"')
    _, content = filled_copy(save("design.xlsx", workbook_bytes(rules, [load_rules("default")])), [], SMALLER)
    texts = {row[0]: row[2] for row in openpyxl.load_workbook(io.BytesIO(content))["Traits"].values}
    assert texts["hoard"] == HOARD.replace("10", "6")


def test_there_is_no_copy_that_would_not_give_the_version(save, caplog):
    save("design.csv", CSV)
    assert filled_copy("default", [], ["traits.running.points=2"]) is None
    assert filled_copy("design.csv", [], ["game.hand_size=7"]) is None
    assert not caplog.messages
    overriding = save("mine.toml", 'extends = "default"\ndeck = "design.csv"\ntraits.hoard.extra_food = 2')
    assert filled_copy(overriding, [], ["traits.hoard.extra_food=1"]) is None
    assert "design.csv: gets no filled-in copy" in caplog.text
