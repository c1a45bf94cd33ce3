"""docs/figures.md and the command that writes it. The pieces here are made up, so that no game is played."""

import importlib
import json
import re
from pathlib import Path
from types import ModuleType

import pytest
from click.testing import CliRunner

ROOT = Path(__file__).parents[2]


@pytest.fixture
def figures(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("figures")


@pytest.fixture
def bench(figures, monkeypatch, tmp_path):
    """Three pieces with a check each. One that is named in `outcomes` fails its check, or raises what is given."""
    bench = ModuleType("bench", "Made up.")
    bench.calls, bench.outcomes = [], {}
    bench.places = figures.Places(tmp_path / "data", tmp_path / "figures.md", tmp_path / "work")

    def piece_named(name):
        def piece(work, *, games=5000):
            """In {games:,} games."""
            bench.calls.append((name, (work / "begun").exists()))
            (work / "begun").touch()
            if isinstance(outcome := bench.outcomes.get(name, True), BaseException):
                raise outcome
            yield {"bot": name, "wins": "25%"}
            yield figures.Check("It is even", "25%", outcome)

        piece.__name__ = name
        return piece

    bench.PIECES = [piece_named(name) for name in "abc"]
    bench.run = lambda: figures.run(bench.PIECES, bench.places)
    monkeypatch.setattr(figures, "SECTIONS", {"bench": bench})
    monkeypatch.setattr("pieces.git", lambda *words: "abc1234" if words[0] == "rev-parse" else "")
    return bench


def test_the_page_is_what_its_data_gives(figures):
    places = figures.Places()
    assert places.page.read_text(encoding="utf-8") == figures.page(places), "run benchmarks/figures.py --page-only"
    assert set(places.data.glob("*.json")) <= {places.file(piece) for piece in figures.all_pieces()}


def test_every_link_to_the_page_names_a_section_or_a_piece(figures):
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = {name for page in pages for name in re.findall(r"figures\.md#([\w-]+)", page.read_text(encoding="utf-8"))}
    assert links and links <= set(figures.pieces_by_name())


def test_a_piece_is_stored_with_its_circumstances_and_shown_at_its_stored_size(figures, bench):
    assert bench.run()
    data = json.loads((bench.places.data / "a.json").read_text(encoding="utf-8"))
    assert data["commit"] == "abc1234" and data["sizes"] == {"games": 5000} and "Python" in data["machine"]
    bench.PIECES[0].__kwdefaults__ = {"games": 7}
    shown = "### A\n\nIn 5,000 games.\n\n| bot | wins |\n| --- | --- |\n| a | 25% |"
    assert shown in figures.page(bench.places) == bench.places.page.read_text(encoding="utf-8")


@pytest.mark.parametrize(("outcome", "word"), [(False, "FAILED"), (ValueError("broken"), "ERROR")])
def test_a_failure_stops_no_other_check_and_fails_the_command(bench, capsys, outcome, word):
    bench.outcomes["a"] = outcome
    assert not bench.run()
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [word, "PASSED", "PASSED"]


def test_an_interrupted_command_goes_on_and_still_counts_its_earlier_checks(bench):
    bench.outcomes = {"a": False, "b": KeyboardInterrupt()}
    with pytest.raises(KeyboardInterrupt):
        bench.run()
    bench.outcomes, bench.calls = {}, []
    assert not bench.run()
    assert bench.calls == [("b", True), ("c", False)]
    assert bench.run()
    assert bench.calls[2:] == [("a", False), ("b", False), ("c", False)]


def test_the_work_of_another_program_is_not_resumed(figures, bench, monkeypatch):
    bench.outcomes["b"] = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        bench.run()
    bench.outcomes, bench.calls = {}, []
    monkeypatch.setattr(figures, "source_digest", lambda: "retrained")
    assert bench.run()
    assert bench.calls == [("a", False), ("b", False), ("c", False)]


def test_with_no_names_only_what_is_missing_is_measured(figures, bench, tmp_path):
    bench.run()
    (bench.places.data / "b.json").unlink()
    bench.outcomes, bench.calls = {"b": False}, []
    assert CliRunner().invoke(figures.main, ["--tiny", str(tmp_path)]).exit_code == 1
    assert bench.calls == [("b", False)]
    assert "### B\n\nIn 40 games." in bench.places.page.read_text(encoding="utf-8")
