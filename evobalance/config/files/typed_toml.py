"""Mends TOML as people type it, where only one thing can be meant. Lines keep their numbers."""

import re
import tomllib

_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | (?P<long> \"\"\"(?:[^\\]|\\.)*?\"{3,5} | '''.*?'{3,5} )
    | (?P<string> "(?:[^"\\\n]|\\[^\n])*+" | '[^'\n]*+' )
    | (?P<curly> ["“”„«][^"“”»\n]*+["“”»] | ['‘’‚][^'‘’\n]*+['‘’] )
    | (?P<bare> [\w+\-./\\:~]++ (?:[^\S\n]++[\w+\-./\\:~]++)*+ )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_FULL_WIDTH = str.maketrans("＝，［］｛｝", "=,[]{}")


def mended(text: str) -> str:
    """Straightens quotes and spaces, lowers `True`, and quotes bare keys and values such as `a/b` and `2d6+3`."""
    pieces = []
    brackets: list[str] = []  # those open around a value
    in_value = False
    for token in _TOKEN.finditer(text):
        piece = token.group()
        match token.lastgroup:
            case "string" if "\\" in piece and not _is_value(piece):
                piece = _quoted(piece[1:-1])  # a Windows path
            case "curly":
                piece = _quoted(piece[1:-1])
            case "bare":
                piece = _bare_value(piece) if in_value else _bare_key(piece)
            case "other":
                piece = _plain(piece)
                in_value = _follow(piece, brackets, in_value=in_value)
        pieces.append(piece)
    return "".join(pieces)


def _follow(mark: str, brackets: list[str], *, in_value: bool) -> bool:
    """Keeps track of the brackets, and says whether a value or a key comes after this mark."""
    if mark == "=":
        return True
    if in_value and mark in ("[", "{"):
        brackets.append(mark)
        return mark == "["
    if brackets and mark in ("]", "}"):
        brackets.pop()
        return True
    if brackets and mark == ",":
        return brackets[-1] == "["
    return in_value and (mark != "\n" or bool(brackets))


def _plain(mark: str) -> str:
    odd_space = mark in "\u200b\ufeff" or (mark.isspace() and mark != "\n")
    return " " if odd_space else mark.translate(_FULL_WIDTH)


def _bare_key(piece: str) -> str:
    return ".".join(_quoted(part.strip()) if part.strip() else part for part in piece.split("."))


def _bare_value(piece: str) -> str:
    if piece.lower() in ("true", "false"):
        return piece.lower()
    if re.fullmatch(r"[+-]?\.[0-9]+", piece):
        return piece.replace(".", "0.")
    is_remark = re.search(r"\s//", piece)  # left as it is, to be refused
    return piece if is_remark or _is_value(piece) else _quoted(piece)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _is_value(piece: str) -> bool:
    try:
        tomllib.loads(f"value = {piece}")
    except tomllib.TOMLDecodeError:
        return False
    return True
