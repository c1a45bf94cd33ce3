"""Which code page a file is in, where it is not Unicode."""

import codecs
import locale
import re
from collections.abc import Mapping

WESTERN = "cp1252"
# Those of Windows that can be guessed, by chardet's names for them.
_GUESSED = {
    **{page: page for page in (WESTERN, "cp1251", "cp1250", "cp932", "cp949")},
    **{"gb18030": "gbk", "big5hkscs": "cp950"},
}
# A deck list may be in one of the last three too: the names of the traits tell.
CODE_PAGES = (WESTERN, "cp1251", "cp1250", "gbk", "cp932", "cp950", "cp949", "cp866", "cp850", "mac_roman")

_LEAD = 1.5  # how many times the best reading must outscore the next
_WESTERN_WEIGHT = 4  # for a reading in which accents stand alone, as they do in real words
_FOREIGN_WORD = re.compile(rb"[A-Za-z]*[\x80-\xff][\x40-\x7e\x80-\xff]*")
_MARK = "[«»„“”‘’–—…•×°€©®™]"
# Where Western text has its punctuation. Elsewhere, such a byte may be half of a Chinese or Japanese character.
_PUNCTUATION = re.compile(rf"(?<=[\w.]){_MARK}|{_MARK}(?![^\W\d])|[«„“‘](?=[^\n]+[»“”’])|[¿¡](?=[A-Z])|\xa0")
_HANJA = re.compile("[\\u4e00-\\u9fff\\uf900-\\ufaff]")
_ACCENTS = re.compile("[À-ÿŒœŠšŽž]|[çéöü][ãõéß]")


def likely_code_page(readings: Mapping[str, str]) -> str | None:
    """Of a file's readings, by code page. None if its text is too short to tell."""
    western = re.findall(r"[^\x00-\x7f]+", _PUNCTUATION.sub(" ", readings.get(WESTERN, "")))
    if WESTERN in readings and not western:
        return WESTERN
    scores = _scores(readings)
    looks_western = WESTERN in scores and all(map(_ACCENTS.fullmatch, western))
    if looks_western:
        scores[WESTERN] *= _WESTERN_WEIGHT
    if _HANJA.search(readings.get("cp949", "")):  # Korean does without them, but Chinese read as Korean has many
        scores.pop("cp949", None)
    best = max(scores.values(), default=0)
    close = [page for page in readings if page in scores and scores[page] * _LEAD >= best]
    if len({readings[page] for page in close}) == 1:
        return close[0]
    own = codecs.lookup(locale.getencoding()).name  # on Windows, what Notepad calls ANSI
    if own in close:
        return own
    return WESTERN if looks_western and close == [WESTERN, "cp1250"] else None


def _scores(readings: Mapping[str, str]) -> dict[str, float]:
    page, text = next(iter(readings.items()))
    # The English keys around a few labels would outweigh them.
    words = b"\n".join(_FOREIGN_WORD.findall(text.encode(page)))
    scores = _detect(words)
    if re.fullmatch(r"[А-ЯЁЄІЇ\n]{4,}", cyrillic := words.decode("cp1251", "replace")):  # chardet knows few capitals
        scores["cp1251"] = _detect(cyrillic.lower().encode("cp1251")).get("cp1251", 0)
    return {page: score for page, score in scores.items() if page in readings}


def _detect(data: bytes) -> dict[str, float]:
    import chardet  # seldom needed

    guesses = chardet.detect_all(data, ignore_threshold=True, compat_names=False, include_encodings=_GUESSED)
    return {_GUESSED.get(str(guess["encoding"]), ""): guess["confidence"] for guess in guesses}
