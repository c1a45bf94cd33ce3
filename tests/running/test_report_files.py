"""A result's folder also holds the user's work, and other programs hold its files open."""

import json
import os
import shutil
from pathlib import Path

import pytest
from result_checks import invoke, simulate

from evobalance import WorkError
from evobalance.reports.output import page
from evobalance.store import atomic
from evobalance.store.report_files import LIST, remove_report, write_report_files

OURS = {"tables/cards.csv": b"old cards", "figures/cards.png": b"old figure", "report.html": b"old page"}
THEIRS = {"tables/my_notes.csv": b"notes", "figures/slide1.png": b"old figure", "tables/cards - copy.csv": b"old cards"}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Nobody sleeps or draws."""
    taken = []
    monkeypatch.setattr(page, "render_page", lambda report: page.Rendered(f"{report.games}", {"cards": b"new"}, [], ""))
    monkeypatch.setattr(atomic, "time", type("Clock", (), {"sleep": taken.append}))
    return taken


@pytest.fixture
def folder(tmp_path):
    folder = simulate(games=5, out=tmp_path / "run").folder
    write_report_files(folder, OURS)
    for name, content in THEIRS.items():
        (folder / name).write_bytes(content)
    return folder


def extend(folder, **keywords):
    return simulate(games=8, out=folder, resume=True, **keywords)


def files_in(folder):
    found = [path for path in folder.rglob("*") if path.suffix in (".csv", ".png", ".html", ".draft")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def hold(monkeypatch, name, times=10**6):
    """As Windows does while another program has the file open."""
    refused = []

    def guarded(function):
        def call(*paths):
            if name in [Path(path).name for path in paths] and len(refused) < times:
                refused.append(paths)
                raise PermissionError(13, "Access is denied")
            return function(*paths)

        return call

    monkeypatch.setattr(os, "replace", guarded(os.replace))
    monkeypatch.setattr(os, "unlink", guarded(os.unlink))
    return refused


def test_extending_takes_away_our_report_and_nothing_else(folder):
    extend(folder)
    assert files_in(folder) == THEIRS


@pytest.mark.parametrize("rewrite", [extend, lambda folder: invoke("report", folder)], ids=["resume", "report"])
def test_a_file_of_ours_that_was_edited_is_moved_aside(rewrite, folder):
    (folder / "earlier/tables").mkdir(parents=True)
    (folder / "earlier/tables/cards.csv").write_bytes(b"first edit")
    (folder / "tables/cards.csv").write_bytes(b"second edit")
    rewrite(folder)
    assert files_in(folder / "earlier") == {"tables/cards.csv": b"first edit", "tables/cards-2.csv": b"second edit"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "listed", [None, "{", '{"run.json": [], "../mine.csv": []}'], ids=["none", "damaged", "forged"]
)
def test_without_a_sound_list_nothing_is_deleted(listed, folder, capsys):
    (folder / LIST).unlink()
    if listed:
        (folder / LIST).write_text(listed)
    extend(folder, no_report=False)
    assert files_in(folder / "earlier") == OURS
    assert files_in(folder).items() >= (THEIRS | {"report.html": b"8", "figures/cards.png": b"new"}).items()
    assert "tables/cards.csv" in capsys.readouterr().err


def test_a_kill_while_a_report_is_written_leaves_every_file_known_as_ours(tmp_path, monkeypatch):
    folder, moments, replace = tmp_path / "report", [], os.replace
    write_report_files(folder, OURS)

    def replace_and_copy(source, target):
        replace(source, target)
        moments.append(shutil.copytree(folder, tmp_path / str(len(moments))))

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace_and_copy)
        write_report_files(folder, dict.fromkeys(OURS, b"new"))
    assert len(moments) > len(OURS)
    for moment in moments:
        assert (remove_report(moment), files_in(moment)) == ([], {})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["run.json", "part-000000000000.parquet", "cards.csv"])
def test_a_file_that_is_held_briefly_does_not_end_the_run(name, folder, monkeypatch):
    refused = hold(monkeypatch, name, times=3)
    assert extend(folder).finished
    assert len(refused) == 3


def test_a_table_that_is_open_in_excel_is_named(folder, monkeypatch, pauses):
    hold(monkeypatch, "cards.csv")
    answer = invoke("report", folder)
    assert answer.exit_code == 1
    assert "cards.csv: Access is denied. If it is open in Excel" in answer.stderr
    assert f"evobalance report {folder}" in answer.stderr
    assert 2 < sum(pauses) < 10
    assert not list(folder.rglob("*.draft"))

    with pytest.raises(WorkError, match="open in Excel"):
        extend(folder)
    assert json.loads((folder / "run.json").read_text())["games"] == 5
