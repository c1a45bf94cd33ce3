import json
import shutil

import pytest
from result_checks import invoke, stored_bytes
from sample_results import SAMPLES, sample_path, small_command

import evobalance
from evobalance.api.result import KINDS
from evobalance.store.writer import ResultWriter

MAIN_COLUMNS = {
    "run": ("cards", "draw_effect"),
    "balance": ("traits", "worth"),
    "tournament": ("strategies", "rating"),
    **dict.fromkeys(("compare", "sweep", "rebalance"), ("changes", "change")),
    "try": ("trial", "fair_points"),
}


@pytest.fixture(params=sorted(SAMPLES.glob("*.zip")), ids=lambda path: path.stem)
def sample(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return evobalance.load(tmp_path)


def test_every_kind_has_a_sample():
    assert [kind for kind in KINDS if not sample_path(kind).exists()] == [], "run tests/support/sample_results.py"


def test_a_stored_sample_opens(sample):
    assert sample.finished
    assert "seed 1" in str(sample)
    if sample.kind == "tune":
        assert sample.files["strategy.toml"].is_file()
    else:
        table, column = MAIN_COLUMNS[sample.kind]
        assert column in sample.tables[table]
    if sample.kind == "run":
        from_rows = 100 * sample.games.groupby("seat")["win"].mean()
        assert sample.tables["seats"]["win_rate"].tolist() == pytest.approx(from_rows.tolist())


@pytest.mark.slow
def test_a_stored_sample_gets_its_report(sample):
    assert f"evobalance {sample.kind}" in sample.report().read_text()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_resumes_to_the_unbroken_result(kind, tmp_path, monkeypatch):
    words, moments, save = (*small_command(kind), "--no-report", "--resume", "--json", "--out"), [], ResultWriter.save

    def save_and_copy(writer):
        save(writer)
        moments.append(shutil.copytree(writer.folder, tmp_path / f"moment-{len(moments)}"))

    with monkeypatch.context() as patch:
        patch.setattr(ResultWriter, "_save_if_due", save_and_copy)
        unbroken = json.loads(invoke(*words, tmp_path / "unbroken").stdout)
    assert moments
    for moment in moments[:: len(moments) // 6 + 1]:
        try:
            assert "unfinished" in str(evobalance.load(moment)).lower()
        except evobalance.InputError as too_little:
            assert "--resume" in str(too_little)
        assert json.loads(invoke(*words, moment).stdout)["tables"] == unbroken["tables"]
        assert stored_bytes(moment) == stored_bytes(tmp_path / "unbroken")
