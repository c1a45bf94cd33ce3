import textwrap

import pytest

HEAD = "from evobalance import hand_to, helper, strategy\n"


@pytest.fixture
def bot(tmp_path):
    """Writes a plug-in with this body, and gives its name for --strategy."""

    def write(body, *, above="", compiled=True, file="bots.py"):
        function = f"@strategy(compiled={compiled})\ndef mine(view, moves, rng):\n{textwrap.indent(body, '    ')}\n"
        (tmp_path / file).write_text(f"{HEAD}{above}\n{function}", encoding="utf-8")
        return f"{tmp_path / file}:mine"

    return write
