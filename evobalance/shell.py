"""Commands as the user's shell wants them quoted. They are stored in POSIX form, whatever machine made them."""

import re
import shlex
import sys

import shellingham

_PLAIN_ON_WINDOWS = re.compile(r"(?!-\w*[.:])[\w./\\:=+-]+")  # PowerShell cuts -a.b in two


def for_shell(command: str) -> str:
    quote = _QUOTING.get(_shell())
    if quote is None:
        return command
    try:
        words = shlex.split(command)
    except ValueError:  # run.json was edited
        return command
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else quote(word) for word in words)


def _shell() -> str:
    if sys.platform != "win32":
        return "sh"
    try:
        return str(shellingham.detect_shell()[0])
    except (OSError, RuntimeError):  # in a notebook, say; double quotes serve in PowerShell too
        return "cmd"


def _for_cmd(word: str) -> str:
    # Before a quote, backslashes are doubled. A doubled quote, unlike \", leaves & and | inside the quotes.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def _for_pwsh(word: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _for_old_powershell(word: str) -> str:
    """It hands double quotes to the program as they are, which then drops them."""
    return _for_pwsh(re.sub(r'(\\*)"', r'\1\1\\"', word))


_QUOTING = {"cmd": _for_cmd, "pwsh": _for_pwsh, "powershell": _for_old_powershell}
