"""From bytes to text, in the encodings that Windows editors and spreadsheets save."""

import codecs
import re
from collections.abc import Callable

from evobalance.errors import InputError

WESTERN = "cp1252"
CODE_PAGES = (WESTERN, "cp1251", "cp1250", "gb2312", "gbk", "cp932", "cp950", "cp949", "cp866", "cp850", "mac_roman")

# UTF-32 comes first, because its mark begins as that of UTF-16 does.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PUNCTUATION = "\xa0«»„“”‘’–—…•×°€№©®™"
# What the other-than-ASCII stretches of a text look like, if it is read in the right code page.
_LOOKS = {
    WESTERN: re.compile(r"[À-ÿŒœŠšŽž]|[çéöü][ãõéß]"),
    "cp1251": re.compile(r"[А-ЯЁ]?[а-яё]*|[А-ЯЁ]+"),
    "gb2312": re.compile(r"[\u4e00-\u9fff\u3000-\u303f\uff00-\uffef]+"),
}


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


def likely_code_page(readings: dict[str, str]) -> str | None:
    """The code page in which the text reads as Western European, Cyrillic or Chinese words."""
    for page, looks in _LOOKS.items():
        stretches = re.findall(rf"[^\x00-\x7f{_PUNCTUATION}]+", readings.get(page, ""))
        if page in readings and all(looks.fullmatch(stretch) for stretch in stretches):
            return page
    return None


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
