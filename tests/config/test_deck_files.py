"""Deck lists as spreadsheets save them."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from workbooks import workbook

from evobalance.config import limits
from evobalance.config.rulesets.load import load_rules

CLEAN = "card,copies\nswimming,8\ngrazing/fat_tissue,12\n"
ROWS = [["card", "copies"], ["swimming", 8], ["grazing/fat_tissue", 12]]
HEADERS = [
    "Name,qty",
    "Card Name,Quantity",
    "Cards,Count",
    "Name,Number",
    "traits,copies",
    "Карта,Количество",
    "卡牌,數量",
    "Kortti,Määrä",
    "",
]
DECK = {"grazing/fat_tissue": 12, "swimming": 8}


@pytest.fixture
def read(save, variant):
    def read(content, name="deck.csv", more=""):
        return {card.name: card.copies for card in variant(f"deck = '{save(name, content)}'\n{more}").cards}

    return read


def repacked(data, change, member="sheet2.xml"):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(member) else old.read(name))
    return result.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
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
        CLEAN + "#running,4\n#RUNNING,4\n#TODO\n####\n#備註,4\n#1,4",
        *(CLEAN.replace("card,copies", header) for header in HEADERS),
        *(CLEAN + total for total in ("合計,20", "Итого:,20", "Total cards,20")),
        "card,copies\nswimming,8\nSubtotal,8\ngrazing/fat_tissue,12\nSubtotal,12\nTotal,20",
        "My deck\n\nn;Name\n8x;Swimming\nx12;Grazing / Fat tissue",
        "No.,Name,n,Share\n1,swimming,8,0.4\n2,grazing/fat_tissue,12,0.6\n3,running,0,0",
        CLEAN + "Shelved idea,0\nWings? (ask Ann),0\nwings/running,0\n,0",
        "Count,Title\n0,Shelved idea\n8,swimming\n12,grazing/fat_tissue\n20,Total\n0,Another",
        *(f"Name,{title}\n" + "swimming,1\n" * 8 + "grazing/fat_tissue,2\n" * 12 for title in ("Level", "Food cost")),
        "Name,Level,n\nswimming,1,8\ngrazing/fat_tissue,2,12",
        "Name,Dice count,n\nswimming,1,8\ngrazing/fat_tissue,2,12",
        "Name,Cost,Qty\nswimming,1,8\ngrazing/fat_tissue,2,12",
        "swimming\n" * 8 + "grazing/fat_tissue\n" * 12,
        "Card\n" + "swimming\n" * 8 + "grazing/fat_tissue\n" * 12,
        "card,copies\n" + "swimming,1\n" * 8 + "grazing/fat_tissue,1\n" * 12,
        "id,牌,副\n" + "".join(f"{n},{'swimming,' if n < 8 else 'grazing,fat_tissue'}\n" for n in range(20)),
        "card,second trait,copies\nswimming,,8\ngrazing,Fat Tissue,12",
        "Card,Trait 1,Trait 2,Copies\nOtter,swimming,-,8\nCow,grazing,fat_tissue,12",
        "主特徵,副特徵,Deck 2024\nswimming,,8\ngrazing,fat_tissue,12",
        "card,copies,2nd edition,second\nswimming,8,yes,1\ngrazing/fat_tissue,12,,2",
        "卡牌,數量,或\nswimming,8,無\ngrazing,12,fat_tissue",
        "card,shown as,copies\nswimming,Swimming,8\ngrazing/fat_tissue,Grazing,12",
        "card,copies,beaten by\nswimming,8,carnivorous\ngrazing/fat_tissue,12,piracy",
    ],
)
def test_a_list_as_saved_reads_like_the_clean_one(read, text, caplog):
    assert read(text) == DECK
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("card,copies\nswimming,5\ngrazing/fat_tissue,12\nSwimming,3", "rows 2, 4: swimming is on each"),
        (CLEAN.replace("card,copies", "Name,Printed"), 'column B ("Printed") is taken for the copies.'),
        ("card,copies,Power\nswimming,8,Gets away on a good roll\ngrazing/fat_tissue,12", '("Power") is not read.'),
        (CLEAN + "Yhteensä,20", 'row 4: "Yhteensä" is taken for the total'),
        ("card,Copies,Points\nswimming,8,8\ngrazing/fat_tissue,12", 'column C ("Points"): not read'),
        (CLEAN.replace("copies", "Copies,Food"), "is not read. If it holds each trait's extra food, head it"),
        ("Name,Victory points,n\nswimming,1,8\ngrazing/fat_tissue,2,12", 'column B ("Victory points"): not read'),
        ("card,copies\nswimming,8,,fat_tissue,12\ngrazing/fat_tissue,12", "column D names cards too"),
        ("card,copies,card2,n\nswimming,8,running,4\ngrazing/fat_tissue,12", '("card2") names cards too'),
        (CLEAN + ",,,running,4", "column D names cards too, and is not read."),
    ],
)
def test_what_may_not_be_meant_gets_one_warning(read, text, warning, caplog):
    assert read(text) == DECK
    [said] = caplog.messages
    assert warning in said


def test_a_second_trait_tells_two_rows_of_one_card_apart(read):
    text = "card,or,copies\nparasite,carnivorous,8\nparasite,fat_tissue,4\nswimming,,8"
    assert read(text) == {"parasite/carnivorous": 8, "parasite/fat_tissue": 4, "swimming": 8}


def test_a_column_of_remarks_is_no_second_trait(read, caplog):
    assert read("card,copies,beats\nswimming,12,carnivorous\nrunning,8,carnivorous") == {"running": 8, "swimming": 12}
    assert 'column C ("beats") names cards too, and is not read' in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "cp950", "gbk", "cp932"])
def test_cards_are_named_by_their_labels(read, encoding):
    more = "traits.swimming.label = '水生'\ntraits.grazing.label = 'Eat/Spoil 草'\ntraits.running.label = 'Piracy'"
    text = "名,量\n水生,8\neat/spoil 草 / Fat tissue,12\npiracy,1"
    assert read(text.encode(encoding), more=more) == DECK | {"piracy": 1}


def test_a_label_that_two_traits_share(read, refusal, caplog):
    more = "traits.swimming.label = 'Fast'\ntraits.running.label = 'fast'"
    assert read(CLEAN, more=more) == DECK
    assert "running and swimming share the label" in caplog.text
    assert "row 4: running and swimming have the same label" in refusal(read, CLEAN + "Fast,2", "deck.csv", more)


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#NV", "#Н/Д", "#ССЫЛКА!", "#¡REF!", "#YOK", "#溢出!"])
def test_a_spreadsheets_error_is_no_comment(read, refusal, error):
    for content in (f"{CLEAN}{error},30", workbook([*ROWS, [error, 30]]), f"{CLEAN}{error},{error}"):
        assert f'row 4: "{error}" is a spreadsheet\'s error' in refusal(read, content)


def test_a_row_of_formulas_with_no_results_is_not_an_empty_row(read, refusal):
    data = workbook([*ROWS, ["=D1", "=E1"]])
    assert "row 4: a formula has no result" in refusal(read, data, "deck.xlsx")
    blank_results = repacked(data, lambda xml: re.sub(rb'(<c r="[AB]4")', rb'\1 t="str"', xml))
    assert read(blank_results, "deck.xlsx") == DECK
    assert read(workbook([*ROWS, ["Total", "=SUM(B2:B3)"]]), "deck.xlsx") == DECK


def test_the_list_is_found_beside_a_sheet_that_describes_the_traits(read):
    traits = [["Trait", "Points", "Idea"], ["swimming", 1, "wet"], ["running", 2, "fast"]]
    assert read(workbook(traits, [["Name", "n"], *ROWS[1:]]), "deck.xlsx") == DECK


def test_a_sheet_of_tasks_is_no_second_list_but_one_of_new_cards_is(read, refusal, caplog):
    deck, rows = [["Name", "n"], *ROWS[1:]], [["Print", "Go to the shop.", 2], ["Test", "With Ann.", 2]]
    assert read(workbook(deck, [["Title", "Description", "Hours"], *rows]), "deck.xlsx") == DECK
    assert not caplog.records
    assert "both hold" in refusal(read, workbook(deck, [["Title", "Description", "Qty"], *rows]), "deck.xlsx")


def test_a_list_that_excel_holds_open(read, refusal, monkeypatch):
    opened = Path.open

    def held(path, mode="r", *rest, **keywords):
        if (path.name, mode) == ("deck.csv", "rb"):
            raise PermissionError(13, "Permission denied")
        return opened(path, mode, *rest, **keywords)

    monkeypatch.setattr(Path, "open", held)
    assert "deck.csv: cannot be read (Permission denied). If it is open in Excel" in refusal(read, CLEAN)


@pytest.mark.parametrize(
    ("name", "page"), [("шипы", "cp1251"), ("脂肪组织", "gbk"), ("pływający", "cp1250"), ("しっぽ", "cp932")]
)
def test_a_trait_is_named_in_a_code_page(read, name, page):
    assert read(f"{CLEAN}{name.title()},2".encode(page), more=f"[traits.'{name}']") == DECK | {name: 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "running,2.5", 'row 4: the copies must be a whole number from 0 to 99, not "2.5".'),
        (CLEAN + "running,#DIV/0!", 'not "#DIV/0!".'),
        (CLEAN + "running", 'row 4: "running" has no copies.'),
        (CLEAN + "Defences\nrunning,4", 'If it is a heading, put "# " before it.'),
        (CLEAN + ",3", "row 4: the card is missing beside 3 copies."),
        (CLEAN + "card,copies\nFat Tissue/Grazing,1", "row 5: the list above has this card too, in row 3."),
        (CLEAN + "\n,,card,copies\n,,running,4", "row 5: a second list begins here"),
        (CLEAN + "copies,card\n4,running", "row 4: a second list begins here"),
        (CLEAN + "合計,24", "the total is 24, but the rows above it add up to 20."),
        (CLEAN + "spines,20\nrunning,1", 'row 4: unknown trait "spines"'),
        (CLEAN + "runing,20", 'row 4: unknown trait "runing"'),
        ("Name,qty\nspines,4\nswimming,20", 'row 2: unknown trait "spines"'),
        ("Name,qty\nruning,4\nswimming,20", 'row 2: unknown trait "runing"'),
        ("spines,4\nswimming,20", 'row 1: unknown trait "spines"'),
        ("Card\nspines\n" + "swimming\n" * 20, 'row 2: unknown trait "spines"'),
        ("Name,n\n#N/A,4\nswimming,20", 'row 2: "#N/A" is a spreadsheet\'s error'),
        ("Name,n\nswimming,200", "row 2: the copies must be a whole number from 0 to 99, not 200."),
        ("Name,n\nswimming,eight\nrunning,twelve", "no column holds the copies"),
        ("Name,Level\nswimming,20\nrunning,2", 'If column B ("Level") does, head it "copies".'),
        ("Name,Taso\n" + "swimming,1\nrunning,2\n" * 12, 'does column B ("Taso") hold the copies, or is each row'),
        ("swimming,1\nrunning,2\n" * 12, "does column B hold the copies, or is each row one card?"),
        (CLEAN + "Hibernation Ability / Carnivorous,4", '"hibernation_ability". Did you mean "hibernation"?'),
        (CLEAN + "Shell,4", 'shell comes with the preset time_to_fly: begin the rules file with extends = "time_to'),
        (CLEAN + "Ambush Hunting,4", "ambush comes with the preset time_to_fly"),
        (CLEAN + "r-Strategy,4", "r_strategy comes with the preset gift_cards"),
        ("Name,Old,New\nswimming,20,30", 'column B ("Old") and column C ("New") could each hold the copies.'),
        ("Name,qty,Name,qty\nswimming,20,running,20", "could each hold the copies."),
        ("Name,qty\nswimming,20\npiracy,4\n,,Name,qty\n,,running,4", "column C names cards too."),
        ("card,2nd trait,copies\nswimming,spines,20", 'row 2: unknown trait "spines"'),
        ("Name,Or,qty\nswimming,Fat,20\nrunning,Carnivore,4", 'column B ("Or") names cards too.'),
        ("Name,Beats,qty\nswimming,running,20", 'column B ("Beats") names cards too.'),
        (CLEAN + "runing,1", 'row 4: unknown trait "runing". Did you mean "running"?'),
        (CLEAN + "Total,24", "the total is 24, but the rows above it add up to 20."),
        (CLEAN + 'running,1,"fast\npiracy,2,\n', "row 4: a cell runs on over the next rows."),
        ("card,copies,Copies\nswimming,20,30", 'two columns are called "copies"'),
        ("apples,20", "no cell names a card"),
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


def test_a_formula_stored_as_0_counts_only_if_the_workbook_was_calculated(read, refusal):
    data = repacked(workbook([*ROWS, ["running", "=1+2"]]), lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml))
    assert 'row 4: "running" has no copies. A formula has no result.' in refusal(read, data, "deck.xlsx")
    assert read(repacked(data, lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""), "workbook.xml"), "a.xlsx") == DECK


def merged(rows, *areas):
    """What a merged cell covers stays in the file, as LibreOffice leaves it."""
    tags = "".join(f'<mergeCell ref="{area}"/>' for area in areas)
    end = b"</sheetData>"
    return repacked(workbook(rows), lambda xml: xml.replace(end, end + f"<mergeCells>{tags}</mergeCells>".encode()))


def test_every_row_of_a_merged_cell_gets_its_value(read, caplog):
    rows = [
        ["My deck"],
        ["card", "second trait", "copies", "notes"],
        [],
        ["grazing", "fat_tissue", 12],
        ["burrowing", "covered"],
        ["parasite", "carnivorous", 2],
        [None, "fat_tissue", 3],
        ["swimming", None, 8, "one card,"],
        [None, None, None, "on two rows"],
    ]
    areas = "A1:D1 A2:A3 B2:B3 C2:C3 B4:B5 C4:C5 A6:A7 A8:B9 C8:C9 F1:F1048576".split()  # noqa: SIM905
    more = {"burrowing/fat_tissue": 12, "parasite/carnivorous": 2, "parasite/fat_tissue": 3}
    assert read(merged(rows, *areas), "deck.xlsx") == DECK | more
    assert not caplog.records


def test_a_merged_cell_past_the_limit(read, refusal):
    assert "past the limit of 10,000 rows" in refusal(read, merged(ROWS, "A3:A1048576"), "deck.xlsx")


def test_a_carriage_return_in_a_cell_is_a_space(read):
    rows = [["card_x000D_\n", "copies"], ["swimming_x000D_", 8], ["grazing /_x000D_\nfat tissue", 12]]
    assert read(workbook(rows), "deck.xlsx") == DECK


@pytest.mark.parametrize(
    ("name", "content"), [("a.xlsm", workbook(ROWS)), ("a.TSV", CLEAN.replace(",", "\t"))], ids=["xlsm", "tsv"]
)
def test_other_kinds_of_spreadsheet_serve_as_rules(save, name, content):
    assert {card.name: card.copies for card in load_rules(save(name, content)).cards} == DECK


@pytest.mark.parametrize("suffix", [".ods", ".xls", ".numbers"])
def test_a_kind_that_is_not_read_is_told_what_to_save_it_as(save, refusal, suffix):
    said = refusal(load_rules, save(f"deck{suffix}", b"PK\x03\x04"))
    assert re.fullmatch(rf"deck{suffix}: {suffix} files are not read. In .*, and save it as .xlsx.", said)


@pytest.mark.parametrize(
    ("labels", "page"), [(["Κολύμβηση", "Βόσκηση"], "cp1253"), (["Yüzücü ve dalgıç", "Otlayış, yağ dokusu"], "cp1254")]
)
def test_labels_in_a_code_page_are_read_and_pointed_out(save, caplog, labels, page):
    text = "traits;copies;label\nswimming;20;{}\ngrazing;4;{}".format(*labels)
    assert set(labels) <= {trait.label for trait in load_rules(save("deck.csv", text.encode(page))).traits}
    assert "deck.csv: not UTF-8, so read as " in caplog.text


def test_unclear_workbooks(read, refusal):
    assert 'sheet "Sheet1" and deck.xlsx: sheet "Sheet2" both hold' in refusal(read, workbook(ROWS, ROWS), "deck.xlsx")
    assert 'sheet "Sheet1": row 4: the copies must be a whole' in refusal(
        read, workbook([*ROWS, ["running", True]]), "deck.xlsx"
    )
    assert "damaged" in refusal(read, workbook(ROWS)[:-100], "deck.xlsx")


def test_size_limits(read, refusal):
    padded = repacked(workbook(ROWS), lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES)
    assert "unpacked, it is past the limit of 20 MB" in refusal(read, padded, "deck.xlsx")
    assert "past the limit of 10,000 rows" in refusal(read, CLEAN + "running,1\n" * limits.MAX_SHEET_ROWS)


def test_a_damaged_sheet_is_refused_wherever_it_is_cut(read, refusal):
    data = workbook(ROWS)
    for length in range(1, 700, 50):
        assert "deck.xlsx" in refusal(read, repacked(data, lambda xml, length=length: xml[:-length]), "deck.xlsx")
