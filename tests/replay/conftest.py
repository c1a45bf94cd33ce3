import pytest
from browser_tab import chromium, tab  # noqa: F401
from case_boards import EXPANSION
from result_checks import simulate

LABEL = "</script><script>window.ran=1</script>"


@pytest.fixture(scope="session")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "result"
    changes = {"traits.fat_tissue.label": LABEL}
    return simulate(games=60, rules=EXPANSION, set=changes, strategies=["random", "provider"], seed=3, out=folder)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
