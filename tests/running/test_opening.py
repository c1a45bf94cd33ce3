"""Opening a folder that somebody else made."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from result_checks import simulate

import evobalance
from evobalance import InputError
from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import changes_text


@pytest.fixture
def folder(tmp_path):
    return simulate(games=5, out=tmp_path / "run").folder


def edit(folder, **changes):
    manifest = folder / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 99, "rules": None}, "format version 99, which is newer.*Upgrade"),
        ({"kind": "auction"}, "`auction`.*Upgrade"),
        ({"kind": "os"}, "does not know"),
        ({"seed": "x"}, "damaged.*seed"),
        ({"rules": {"mine": 'extends = "other.toml"'}}, "damaged.*rules"),
        ({"strategies": [7]}, "damaged.*strategies"),
        ({"progress": {"files": ["../notes.txt"]}}, "damaged.*files"),
    ],
)
def test_a_manifest_that_cannot_be_followed_is_refused(changes, message, folder):
    edit(folder, **changes)
    with pytest.raises(InputError, match=message):
        evobalance.load(folder)


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff\x00", b'{"format_version": 1'])
def test_a_damaged_manifest_is_named(content, folder):
    (folder / "run.json").write_bytes(content)
    with pytest.raises(InputError, match=r"run\.json is damaged"):
        evobalance.load(folder)


def test_fields_that_a_later_release_adds_are_passed_over(folder):
    edit(folder, weather="fine")
    assert len(evobalance.load(folder).games) == 20


class _Toucher:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_in_the_folder_is_never_loaded(folder, tmp_path):
    mark = tmp_path / "mark"
    [sums] = (folder / "sums").iterdir()
    np.savez(sums, header=np.array([_Toucher(mark)], dtype=object))
    with pytest.raises(InputError, match="damaged"):
        evobalance.load(folder)
    assert not mark.exists()
    pickle.loads(pickle.dumps(_Toucher(mark)))
    assert mark.exists()  # so the check above could have failed


def test_a_report_does_not_go_over_another_result(folder):
    with pytest.raises(InputError, match="holds another result"):
        simulate(games=6).report(folder)


def test_a_report_elsewhere_spares_the_users_rules_and_its_copy_extends_the_same_file(folder, tmp_path, monkeypatch):
    monkeypatch.setattr("evobalance.reports.output.writing.write_report", lambda report, folder: [])
    mine = 'extends = "publisher"\n'
    (tmp_path / "rules.toml").write_text(mine)
    (folder / "rules.toml").write_text(changes_text(tmp_path / "rules.toml", ["deck.swimming=2"], folder))
    edit(folder, progress=json.loads((folder / "run.json").read_text())["progress"] | {"files": ["rules.toml"]})
    for target in (tmp_path, tmp_path, tmp_path / "far" / "away"):
        evobalance.load(folder).report(target)
    assert (tmp_path / "rules.toml").read_text() == mine
    assert {path.name for path in tmp_path.glob("*.toml")} == {"rules.toml", "rules-2.toml"}
    for copy in ("rules-2.toml", "far/away/rules.toml"):
        assert load_rules(tmp_path / copy) == load_rules("publisher", ["deck.swimming=2"])
