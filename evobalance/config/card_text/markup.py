"""The marks that card tools put in a cell: emphasis, line breaks and icons."""

import html
import re

_ICONS = {"blue": "blue token", "red": "red token", "food": "food", "fat": "fat", "card": "card", "vp": "point"}
_ICONS |= {"point": "point", "points": "point", "yellow": "fat", "die": "die", "dice": "die", "d6": "die"}
_EMOJI = {"🔵": "{blue}", "🟦": "{blue}", "🔴": "{red}", "🟥": "{red}", "🟡": "{fat}", "🟨": "{fat}", "🎲": "{die}"}
_NAME = rf"(?:{'|'.join(_ICONS)})(?:[ _-]?(?:food|token))?"
_ICON = rf"(?:\{{\{{?{_NAME}\}}?\}}|\[{_NAME}\]|:{_NAME}:|<{_NAME} ?/?>)"
# A number may stand before one icon, or the icon as many times. Its noun may follow it.
_ICON_RUN = re.compile(
    rf"(?:(?P<number>\b(?:\d+|an?|one|two|three|four|five|six|no|any|each|every|per|more|extra|additional|fewer|less))"
    rf" ?(?:[x×] ?)?)?(?P<icon>{_ICON})(?P<more>(?: ?(?P=icon))*)(?: ?[x×] ?(?P<times>\d+))?"
    r"(?P<noun>(?: (?:food|tokens?)\b)*)",
    re.IGNORECASE,
)
BREAK = re.compile(r"<br ?/?>|</(?:p|div|li)>|\\n|\r\n?|\n", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[biup]|em|strong|span|div|li|ul|font|small|color|size)\b[^<>]*>|\[/?[biu]\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^\n]*?[^\s*_])\1(?![\w*])")
_BULLET = re.compile(r"^[ \t]*(?:[•·▪*]|-(?= +[^\W\d]))[ \t]+", re.MULTILINE)


def plain(text: str) -> str:
    """In words alone, with a line for each of its lines."""
    text = html.unescape(_TAG.sub("", BREAK.sub("\n", text)))
    for emoji, icon in _EMOJI.items():
        text = text.replace(emoji, icon)
    for _ in range(2):  # bold within italics
        text = _EMPHASIS.sub(r"\2", text)
    lines = _ICON_RUN.sub(_in_words, _BULLET.sub("", text)).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _in_words(run: re.Match[str]) -> str:
    name = re.search(
        "|".join(sorted(_ICONS, key=len, reverse=True)), re.sub(r"(?<=\w)[ _-]?food", "", run["icon"].lower())
    )
    noun, icons = _ICONS[name[0] if name else "food"], 1 + run["more"].count(run["icon"])
    if (icons > 1) + bool(run["number"]) + bool(run["times"]) > 1:
        return run[0]  # which of the two is the number?
    number = run["number"] or run["times"] or str(icons)
    is_one = number.lower() in ("1", "a", "an", "one", "each", "every", "per", "any") or not number[0].isalnum()
    return f"{number} {noun}" if is_one or noun in ("food", "fat", "die") else f"{number} {noun}s"
