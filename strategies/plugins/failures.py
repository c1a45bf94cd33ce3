"""A failure in a user's code, in a line or two."""

import linecache
import os
import traceback
from pathlib import Path

from evobalance.config.names import printable
from evobalance.errors import InputError

_OUR_FOLDER = str(Path(__file__).parents[1])
_STANDARD = (str(Path(traceback.__file__).parent), "<frozen")
_LONGEST = 400


def is_users(file: str) -> bool:
    """Neither ours, nor Python's, nor an installed library's."""
    file = file if file.startswith("<") else os.path.abspath(file)  # noqa: PTH100 (no links followed)
    in_library = "site-packages" in file or "dist-packages" in file or file.startswith(_STANDARD)
    return not in_library and not file.startswith(_OUR_FOLDER)


def described(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"SyntaxError: {error.msg}{at_line(error.filename, error.lineno)}"
    text = printable(str(error), _LONGEST)
    what = text if isinstance(error, InputError) else f"{type(error).__name__}: {text}".removesuffix(": ")
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if is_users(frame[0])]
    return what + (at_line(*own[-1]) if own else "")


def at_line(file: str, line: int) -> str:
    # Numba gives the path from the working folder, and a notebook's cell has none.
    source = linecache.getline(os.path.abspath(file), line) or linecache.getline(file, line)  # noqa: PTH100
    text = printable(source.strip(), 120)
    return f"\n  {printable(Path(file).name)}, line {line}: {text}".removesuffix(": ")
