"""The shells of Windows expand nothing. Names of files are expanded for them, and other arguments are left alone."""

import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from result_checks import invoke

from evobalance.cli.main import main

CASE = '[[case]]\nname = "passes"\nplayer = [{}, {}]\nsteps = ["pass"]'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def test_on_windows_text_arrives_as_it_was_typed(monkeypatch):
    Path("Why!").touch()
    words = ["run", "--games", "5", "--strategy", "random", "--no-report", "--out", "~/result"]
    monkeypatch.setattr(sys, "argv", ["evobalance", *words, "--title", "Why?", "--note", "~/4 of $HOME"])
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        main()
    manifest = json.loads(Path("result/run.json").read_text())
    assert (manifest["title"], manifest["note"]) == ("Why?", "~/4 of $HOME")
    assert invoke("replay", "~/result", 0, "--case", "~/game.toml").exit_code == 0
    assert Path("game.toml").exists()


@pytest.mark.parametrize(("typed", "cases"), [("*.toml", 3), ("~/?.toml", 2), ("~/a.toml", 1), ("[ab].toml", 1)])
def test_wildcards_name_files_unless_a_file_has_that_very_name(typed, cases):
    for name in ("a.toml", "b.toml", "[ab].toml"):
        Path(name).write_text(CASE)
    assert invoke("check", typed).stdout == f"{cases} passed, 0 failed\n"


def test_a_wildcard_that_matches_nothing_is_refused_by_name():
    answer = invoke("check", "*.toml")
    assert (answer.exit_code, "*.toml" in answer.stderr) == (2, True)
