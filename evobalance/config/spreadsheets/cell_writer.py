"""Changes single cells of a workbook or a CSV file, and leaves all else in it as it is.

A workbook is edited as XML: openpyxl would save it without its charts, its pictures and its formulas' results.
"""

import codecs
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.dom.minidom import Document, Element

import webencodings
from defusedxml.minidom import parseString  # type: ignore[import-untyped]
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Result:
    """The new value of a cell whose formula, if it has one, stays."""

    value: int


Cells = Mapping[tuple[int, int], str | int | Result]  # by row, from 1, and column, from 0


def csv_with(data: bytes, encoding: str, delimiter: str, cells: Cells) -> bytes:
    """In the same encoding, or in UTF-8 if that lacks a new letter."""
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    codec = webencodings.lookup(encoding).codec_info
    rows = list(_records(codec.decode(data.removeprefix(mark))[0], delimiter))
    usual_end = rows[0][1] or "\n"
    for (row, column), value in sorted(cells.items()):
        while len(rows) < row:
            rows[-1] = rows[-1][0], rows[-1][1] or usual_end
            rows.append(([""] * len(rows[0][0]), usual_end))
        fields = rows[row - 1][0]
        fields += [""] * (column + 1 - len(fields))
        fields[column] = _field(str(value.value if isinstance(value, Result) else value), fields[column], delimiter)
    text = "".join(delimiter.join(fields) + end for fields, end in rows)
    try:
        return mark + bytes(codec.encode(text)[0])
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def _records(text: str, delimiter: str) -> Iterator[tuple[list[str], str]]:
    """The fields of each as they are written, quotes and all, and the end of its line."""
    fields, between = [], re.escape(delimiter)
    for found in re.finditer(rf'((?: *"(?:[^"]|"")*")?[^{between}\r\n]*)({between}|\r{{0,2}}\n|\r|\Z)', text):
        fields.append(found[1])
        if found[2] != delimiter:
            if found[2] or fields != [""]:
                yield fields, found[2]
            fields = []


def _field(value: str, old: str, delimiter: str) -> str:
    needs_quotes = old.lstrip(" ").startswith('"') or any(mark in value for mark in (delimiter, '"', "\n", "\r"))
    return '"' + value.replace('"', '""') + '"' if needs_quotes else value


def xlsx_with(data: bytes, sheets: Mapping[str, Cells]) -> bytes:
    """`sheets` go by their titles."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    book_name = next(name for name in parts if name.endswith("workbook.xml"))
    folder, file = posixpath.split(book_name)
    links_name = posixpath.join(folder, "_rels", f"{file}.rels")
    edited = {name: parseString(parts[name]) for name in (book_name, links_name, "[Content_Types].xml")}
    targets = {
        link.getAttribute("Id"): link.getAttribute("Target") for link in _all(edited[links_name], "Relationship")
    }
    for sheet in _all(edited[book_name], "sheet"):
        if cells := sheets.get(sheet.getAttribute("name")):
            link = next(value for (_, key), value in sheet.attributes.itemsNS() if key == "id")
            name = posixpath.normpath(posixpath.join(folder, targets[link])).lstrip("/")
            edited[name] = parseString(parts[name])
            _fill(edited[name], cells)
    _have_recalculated(edited)
    parts |= {name: document.toxml("UTF-8") for name, document in edited.items()}
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in parts.items():
            if not name.endswith("calcChain.xml"):
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so always the same
    return copy.getvalue()


def _have_recalculated(documents: Mapping[str, Document]) -> None:
    """Excel calculates anew what an older version calculated. Its list of the formulas may now be wrong, and goes."""
    for document in documents.values():
        for settings in _all(document, "calcPr"):
            settings.setAttribute("calcId", "0")
        for entry in (*_all(document, "Relationship"), *_all(document, "Override")):
            if (entry.getAttribute("Target") or entry.getAttribute("PartName")).endswith("calcChain.xml"):
                _remove(entry)


def _fill(sheet: Document, cells: Cells) -> None:
    [data] = _all(sheet, "sheetData")
    for extent in _all(sheet, "dimension"):
        _remove(extent)  # it is optional, and new cells may lie outside it
    for (number, column), value in sorted(cells.items()):
        row = _child_at(data, "row", number, str(number))
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
        cell = _child_at(row, "c", column + 1, f"{get_column_letter(column + 1)}{number}")
        formulas = _all(cell, "f")
        if not isinstance(value, Result):
            for formula in formulas:
                _unshare(formula, cell, data)
                _remove(formula)
        for old in (*_all(cell, "v"), *_all(cell, "is")):
            _remove(old)
        _write(cell, value.value if isinstance(value, Result) else value)


def _child_at(parent: Element, tag: str, place: int, address: str) -> Element:
    """A row or a cell. A new cell looks like the one before it."""
    reached, before = 0, None
    for child in _all(parent, tag):
        given = child.getAttribute("r")
        reached = reached + 1 if not given else int(given) if given.isdigit() else coordinate_to_tuple(given)[1]
        if reached == place:
            return child
        if reached > place:
            break
        before = child
    new = _element(parent, tag)
    new.setAttribute("r", address)
    if tag == "c" and before and before.hasAttribute("s"):
        new.setAttribute("s", before.getAttribute("s"))
    parent.insertBefore(new, before.nextSibling if before else parent.firstChild)  # type: ignore[arg-type]
    return new


def _write(cell: Element, value: str | int) -> None:
    cell.setAttribute("t", "inlineStr" if isinstance(value, str) else "n")
    holder = cell.appendChild(_element(cell, "is" if isinstance(value, str) else "v"))
    if isinstance(value, str):
        holder = holder.appendChild(_element(cell, "t"))
        holder.setAttribute("xml:space", "preserve")
    holder.appendChild(Document().createTextNode(str(value)))


def _unshare(formula: Element, cell: Element, data: Element) -> None:
    """Cells that were filled down from this one hold no formula of their own."""
    if formula.getAttribute("t") != "shared" or not formula.hasAttribute("ref"):
        return
    group, text = formula.getAttribute("si"), "".join(node.nodeValue or "" for node in formula.childNodes)
    translator = Translator(f"={text}", cell.getAttribute("r"))
    for other in _all(data, "c"):
        for own in _all(other, "f"):
            if own is not formula and own.getAttribute("t") == "shared" and own.getAttribute("si") == group:
                own.removeAttribute("t")
                own.removeAttribute("si")
                own.appendChild(Document().createTextNode(translator.translate_formula(other.getAttribute("r"))[1:]))


def _all(parent: Document | Element, tag: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", tag))


def _element(kin: Element, tag: str) -> Element:
    assert kin.ownerDocument
    return kin.ownerDocument.createElementNS(kin.namespaceURI, f"{kin.prefix}:{tag}" if kin.prefix else tag)


def _remove(element: Element) -> None:
    assert element.parentNode
    element.parentNode.removeChild(element)
