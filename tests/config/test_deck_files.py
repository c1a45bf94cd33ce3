"""Deck lists as spreadsheets save them."""

import io
import re
import zipfile

import openpyxl
import pytest

from evobalance.config import limits

CLEAN = "card,copies\nswimming,8\ngrazing/fat_tissue,12\n"
ROWS = [["card", "copies"], ["swimming", 8], ["grazing/fat_tissue", 12]]
DECK = {"grazing/fat_tissue": 12, "swimming": 8}


@pytest.fixture
def read(save, variant):
    def read(content, name="deck.csv", more=""):
        return {card.name: card.copies for card in variant(f"deck = '{save(name, content)}'\n{more}").cards}

    return read


def workbook(*sheets, hidden=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if rows is hidden else "visible"
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def repacked(data, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet2.xml") else old.read(name))
    return result.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_delimiters(read, encoding, delimiter):
    text = "Jeu modifié\n" + CLEAN.replace(",", delimiter).replace("fat_", "fat\xa0")
    assert read(text.replace("\n", "\r\n").encode(encoding)) == DECK


@pytest.mark.parametrize(
    "text",
    [
        " Card , COPIES \n Swimming , 8 \nFat Tissue / Grazing, 12",
        "My deck; v2, final\n\n,,\ncard,copies\n\nswimming,8\n,\ngrazing/fat_tissue,12\n,,\n",
        'note,copies,card,\n"wet, very\nwet",8,swimming,\n,12,grazing/fat_tissue,\nonly a note,,,',
        "sep=;\ncard;copies\nswimming;8,0\ngrazing/fat_tissue;12.00",
        '"card", "copies"\n"swimming", "8"\n"grazing/fat_tissue", "12"',
        "card,copies\nswimming,8.0E+00\ngrazing/fat_tissue,1.2e1",
        "card,copies\nswimming,８\ngrazing/fat_tissue,'12",
        CLEAN + "Total,20",
        CLEAN + ",20",
        CLEAN + "# running,4\nrunning,0\ncard,copies",
    ],
)
def test_a_list_as_saved_reads_like_the_clean_one(read, text):
    assert read(text) == DECK


@pytest.mark.parametrize(("name", "page"), [("шипы", "cp1251"), ("刺", "gbk"), ("żółw", "cp1250"), ("棘", "cp932")])
def test_the_code_page_is_that_which_spells_the_traits(read, name, page):
    assert read(f"{CLEAN}{name.title()},2".encode(page), more=f"[traits.'{name}']") == DECK | {name: 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "running,2.5", 'row 4: must be a whole number from 0 to 99, not "2.5".'),
        (CLEAN + "running,#DIV/0!", 'not "#DIV/0!".'),
        (CLEAN + "running", 'row 4: "running" has no copies.'),
        (CLEAN + ",3", "row 4: the card is missing beside 3 copies."),
        (CLEAN + "\nFat Tissue/Grazing,1", "row 5: is listed twice (also at deck.csv: row 3)."),
        (CLEAN + "runing,1", 'row 4: unknown trait "runing". Did you mean "running"?'),
        (CLEAN + "Total,24", "the total is 24, but the rows above it add up to 20."),
        (CLEAN + 'running,1,"fast\npiracy,2,\n', "row 4: a cell runs on over the next rows."),
        ("card,copies,Copies\nswimming,20,30", 'two columns are called "copies"'),
        ("cards,number\nswimming,20", "Row 1 has cards, number: rename them."),
        ("swimming,20", 'no row names the columns "card" and "copies"'),
        ("card,copies\n", "no card is listed"),
        ("", "the file is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls workbook"),
    ],
)
def test_an_unclear_list_gets_one_message_with_the_cause(read, refusal, text, message):
    said = refusal(read, text)
    assert "deck.csv: " in said
    assert message in said
    assert "\n" not in said


def test_a_workbook_as_saved_reads_like_the_clean_list(read):
    untidy = [["My deck"], [], [None, "Copies ", "Card"], [None, "8", " Swimming"], [], [1, 12.0, "grazing/fat tissue"]]
    old = [["card", "copies"], ["running", 50]]
    assert read(workbook([["Notes"]], old, untidy, hidden=old), "deck.XLSX") == DECK


def test_a_workbook_that_misstates_its_size_is_read_whole(read):
    data = repacked(workbook(ROWS), lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:B2"', xml))
    assert read(data, "deck.xlsx") == DECK


def test_a_formula_counts_by_its_saved_result(read, refusal):
    data = workbook([*ROWS, ["running", "=1+2"]])
    assert "saved with its result" in refusal(read, data, "deck.xlsx")
    assert read(repacked(data, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>3</v>", xml)), "deck.xlsx")["running"] == 3


def test_unclear_workbooks(read, refusal):
    assert 'sheet "Sheet1" and deck.xlsx: sheet "Sheet2" both hold' in refusal(read, workbook(ROWS, ROWS), "deck.xlsx")
    assert 'sheet "Sheet1": row 4: must be a whole' in refusal(read, workbook([*ROWS, ["running", True]]), "deck.xlsx")
    assert "damaged" in refusal(read, workbook(ROWS)[:-100], "deck.xlsx")


def test_size_limits(read, refusal):
    padded = repacked(workbook(ROWS), lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES)
    assert "unpacked, it is past the limit of 20 MB" in refusal(read, padded, "deck.xlsx")
    assert "past the limit of 10,000 rows" in refusal(read, CLEAN + "running,1\n" * limits.MAX_SHEET_ROWS)


def test_a_damaged_sheet_is_refused_wherever_it_is_cut(read, refusal):
    data = workbook(ROWS)
    for length in range(1, 700, 50):
        assert "deck.xlsx" in refusal(read, repacked(data, lambda xml, length=length: xml[:-length]), "deck.xlsx")
