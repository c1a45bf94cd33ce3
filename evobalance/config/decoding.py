"""From bytes to text, in the encodings that Windows editors and spreadsheets save."""

import codecs
import re
from collections.abc import Callable

from evobalance.config.code_pages import CODE_PAGES
from evobalance.errors import InputError

# UTF-32 comes first, because its mark begins as that of UTF-16 does.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, source: str, choose_code_page: Callable[[dict[str, str]], str]) -> str:
    """Lines end in LF. Where the bytes are no Unicode, the caller picks among their readings, by code page."""
    data = data.removeprefix(codecs.BOM_UTF8)
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        readings = {} if wide else _readings(data)
        text = readings[choose_code_page(readings)] if readings else "\0"
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file so
    if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
        raise InputError(f"{source}: this is not plain text, or it is damaged. Save it as plain text in UTF-8.")
    return re.sub(r"\r{1,2}\n|\r", "\n", text)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each ASCII letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 5:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _readings(data: bytes) -> dict[str, str]:
    readings = {}
    for page in CODE_PAGES:
        try:
            readings[page] = data.decode(page)
        except UnicodeDecodeError:
            continue
    return readings
