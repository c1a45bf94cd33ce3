"""Reads the files that people write: rules, strategies and cases."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import rs_chardet
import webencodings

from evobalance.config import limits
from evobalance.config.files.typed_toml import mended
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import printable
from evobalance.errors import InputError

_MOST_BAD_LINES = 10  # each costs one more parse of the file
# In "decks\new.csv", TOML reads \n as a line break.
_WINDOWS_PATH = str.maketrans({"\\": "/", "\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})
_ONE_LINE_SETTING = re.compile(r"[^\[\]{}=]+=[^\[\]{}]*")
_REMEDIES = (
    (r"^\s*(;|//)|\s(;|//)", "A comment begins with #."),
    (r"\{[^}]*$", "What stands between { and } must be on one line."),
    (r"^[^=]*:", "Write key = value, with = and not a colon."),
    (r"=\s*-?[0-9]+,[0-9]", "Write a decimal point, not a comma."),
    (r"[,;]\s*$", "A line does not end with a comma or a semicolon, except inside a list."),
    (r"=\s*(#.*)?$", "The value is missing."),
    (r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', "A quote is not closed."),
    (r"^[^=\[]*\w[,;\t]\w[^=]*$", "A line holds key = value. If this is a deck list, end the file's name in .csv."),
    (r"^[^=\[]*$", "A line holds key = value, a [heading], or a comment that begins with #."),
    (r"=[^\[]*,", 'A list stands in brackets, as ["a", "b"], and text in quotes.'),
)


@dataclass(frozen=True)
class Decoded:
    text: str  # its lines end in LF
    encoding: str
    source: str

    def warn_if_guessed(self, used: str) -> None:
        """A code page can be mistaken where there are few words, so those that matter are shown as they were read."""
        if self.encoding.startswith("utf"):
            return
        words = dict.fromkeys(re.findall(r"\w*[^\x00-\x7f][^\x00-\x40\[-`{-~]*", used))
        if words:
            read_as = f"not UTF-8, so read as {self.encoding}: {printable(', '.join(words))}."
            warn(self.source, f"{read_as} If that is wrong, choose UTF-8 under File > Save as.")


def decode(data: bytes, source: str) -> Decoded:
    not_text = InputError(f"{source}: this is not plain text, or it is damaged. Save it as plain text in UTF-8.")
    try:
        text, encoding = webencodings.decode(data, rs_chardet.detect_rs_enc_name(data), errors="strict")
    except UnicodeDecodeError:
        raise not_text from None
    if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
        raise not_text
    return Decoded(re.sub(r"\r{1,2}\n|\r", "\n", text), encoding.name, source)


def typed_path(typed: str, folder: Path) -> Path:
    """A path that was written in a file of that folder, perhaps on Windows."""
    exact = folder / typed
    if os.path.exists(exact):  # noqa: PTH110 (Path.exists raises on an overlong name)
        return exact
    return folder / os.path.expanduser(typed.translate(_WINDOWS_PATH).replace("\0", "").strip())  # noqa: PTH111


def shown_path(path: str | Path) -> str:
    return printable(str(path), most=200)


def read_bytes(path: str | Path) -> bytes:
    source = shown_path(path)
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{source}: there is no such file.") from None
    except (OSError, ValueError) as error:
        is_held = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113 (Path.is_file may raise)
        hint = " If it is open in Excel or another program, close it there." if is_held else ""
        raise InputError(f"{source}: cannot be read ({getattr(error, 'strerror', error)}).{hint}") from None
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(f"{source}: the file is past the limit of {limits.MAX_FILE_BYTES // 10**6} MB.")
    return data


def read_toml(path: str | Path, mistakes: Mistakes | None = None) -> dict[str, Any]:
    """The file's tables, with keys as typed. Given `mistakes`, a bad line is noted there and the rest is read."""
    file = decode(read_bytes(path), shown_path(path))
    document = parse_toml(file.text, file.source, mistakes)
    file.warn_if_guessed(repr(document))  # in a comment, a wrong guess does no harm
    return document


def parse_toml(text: str, source: str, mistakes: Mistakes | None = None) -> dict[str, Any]:
    try:
        return _parse_typed(text, source, mistakes)
    except RecursionError:
        raise InputError(f"{source}: lists or tables are nested too deeply.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{source}: holds a number with far too many digits.") from None


def _parse_typed(text: str, source: str, mistakes: Mistakes | None) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        typed, lines = text.split("\n"), mended(text).split("\n")
    bad_lines = Mistakes()
    for _ in range(_MOST_BAD_LINES):
        try:
            document = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            number, problem = _explain(error, typed)
            bad_lines.add(f"{source}: line {number}", problem)
            if not (typed[number - 1].strip() and _ONE_LINE_SETTING.fullmatch(lines[number - 1].split("#")[0])):
                break  # without this line, those after it would be misread
            lines[number - 1] = ""
        else:
            if bad_lines and mistakes is None:
                break
            if mistakes is not None:
                mistakes.extend(bad_lines)
            return document
    raise bad_lines.error()


def _explain(error: tomllib.TOMLDecodeError, lines: list[str]) -> tuple[int, str]:
    reason, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))
    line = lines[number - 1].strip()
    if reason.startswith(("Cannot", "Duplicate")):
        return number, f"`{printable(line)}` is listed twice: this key or heading is given above too. Keep one."
    if reason.startswith("Unclosed array"):
        remedy = "A comma or a closing ] is missing, here or just before."
    else:
        remedy = next((remedy for sign, remedy in _REMEDIES if re.search(sign, line[:200])), "")
    return number, f"`{printable(line)}` is not valid TOML. {remedy or printable(reason, most=100) + '.'}"
