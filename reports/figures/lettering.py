"""Fonts for the slides: finds one for each script in use, and falls back on a trait's name where there is none."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

PREFERRED = ("Arial", "Liberation Sans")
BUNDLED = "DejaVu Sans"  # comes with matplotlib; has Latin, Greek and Cyrillic
WIDE_COVERAGE = ("notosanscjk-regular", "notosanscjk", "sourcehansans", "pingfang", "hiragino", "msyh", "wqy", "noto")


@cache
def installed_fonts() -> list[str]:
    """Read from disk, because matplotlib's own list misses a font that was installed after its first run."""

    def promise(path: str) -> tuple[int, str]:
        name = Path(path).name.lower()
        return next((rank for rank, part in enumerate(WIDE_COVERAGE) if part in name), len(WIDE_COVERAGE)), name

    paths = font_manager.findSystemFonts()
    return sorted((path for path in paths if "lastresort" not in Path(path).name.lower()), key=promise)


class Lettering:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the name that stands in for each label."""
        known = {font.name for font in font_manager.fontManager.ttflist}
        self.families = [*[name for name in PREFERRED if name in known][:1], BUNDLED]
        self._fonts = [FT2Font(font_manager.findfont(font_manager.FontProperties(family=[BUNDLED])))]
        self._names = dict(sorted(names.items(), key=lambda pair: -len(pair[0])))
        self._drawable: dict[str, bool] = {}
        self.missing: set[str] = set()

    def drawable(self, text: str) -> str:
        text = " ".join(filter(None, "".join(" " if char < " " else char for char in text).split(" ")))
        if self._can_draw(text):
            return text
        for label, name in self._names.items():
            if not self._can_draw(label):
                text = text.replace(label, name)
        return "".join(char if self._can_draw(char) else "?" for char in text)

    def hints(self) -> list[str]:
        if not self.missing:
            return []
        sample = "".join(sorted(char for char in self.missing if char.isprintable())[:8])
        return [
            f"No installed font has the characters {sample}, so the PNG figures show names in place of those labels. "
            "Install a font that has them (Noto Sans CJK, for Chinese) and run `evobalance report` again."
        ]

    def _can_draw(self, text: str) -> bool:
        for char in sorted(set(text) - self._drawable.keys()):
            self._drawable[char] = any(font.get_char_index(ord(char)) for font in self._fonts) or self._add_font(char)
        return all(self._drawable[char] for char in text)

    def _add_font(self, char: str) -> bool:
        for path in installed_fonts():
            with suppress(OSError, RuntimeError, NotImplementedError):  # a damaged font, or one of bitmaps
                font = FT2Font(path)
                if font.get_char_index(ord(char)):
                    font_manager.fontManager.addfont(path)
                    self._fonts.append(font)
                    self.families.append(font.family_name)
                    return True
        self.missing.add(char)
        return False
