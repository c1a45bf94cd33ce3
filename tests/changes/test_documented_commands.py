"""The commands that the README and the guides show do work, in their order and at a small size."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from result_checks import invoke

from evobalance.cli.main import cli

ROOT = Path(__file__).parents[2]
CODE = re.compile(r"^```(?:sh|bash|console)?\n(.*?)^```$|^```\w+\n.*?^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?(?:\.venv/bin/)?(evobalance .*|cat .*)", re.MULTILINE)
SIZES = ("--games", "--precision", "--tune-games")
GAMES = 40  # so a page may replay games 0 to 39
WORKED = set()  # commands with no argument, which do the same on every page


def commands_of(page):
    code = "".join(CODE.findall((ROOT / page).read_text(encoding="utf-8"))).replace("\\\n", " ")
    return [shlex.split(line, comments=True) for line in COMMAND.findall(code)]


def smaller(words):
    """With few games, and with no page: other tests draw those."""
    kept = [word for before, word in zip(["", *words], words, strict=False) if not {before, word} & set(SIZES)]
    plays = words[0] in cli.commands and any("--games" in option.opts for option in cli.commands[words[0]].params)
    return [*kept, "--games", GAMES, "--no-report"] if plays else words


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/tutorial.md", "docs/try.md", "docs/changes.md"],
)
@pytest.mark.slow
def test_the_commands_of_a_page_work(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    commands = commands_of(page)
    assert commands
    for program, *words in commands:
        if program == "cat":
            assert all(Path(name).is_file() for name in words)
        elif "--scheduler" not in words and tuple(words) not in WORKED:
            *words, _, target = words if ">" in words else [*words, ">", "output.txt"]
            answer = invoke(*smaller(words))
            assert answer.exit_code == 0, f"{shlex.join(words)}\n{answer.output}"
            Path(target).write_bytes(answer.stdout_bytes)
            if len(words) == 1:
                WORKED.add(tuple(words))


def test_the_tutorial_shows_its_file_as_it_is():
    file = "examples/tutorial/spines.toml"
    shown = f"$ cat {file}\n{(ROOT / file).read_text(encoding='utf-8')}```"
    assert shown in (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
