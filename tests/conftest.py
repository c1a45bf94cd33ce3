import gc
import os
import uuid

import pytest

from evobalance.garbage import collect_less_often

# For this process, which has not loaded NumPy yet, and those that it starts. On our small matrices more only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
collect_less_often()

# A worker takes a whole file, and the other workers would wait for a long one that began last.
LONGEST_FIRST = (
    "rules/test_extremes.py",
    "project/test_install.py",
    "strategies/",
    "changes/",
    "running/",
    "reports/",
    "studio/",
    "rules/",
    "plugins/",
)


def pytest_collection_modifyitems(items):
    def rank(item):
        name = item.nodeid.removeprefix("tests/")
        return next((place for place, start in enumerate(LONGEST_FIRST) if name.startswith(start)), len(LONGEST_FIRST))

    items.sort(key=rank)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so no collection need walk them


@pytest.fixture(autouse=True, scope="session")
def baselines_outside_the_cache(tmp_path_factory):
    """For the fixtures that outlive a test."""
    folder = tmp_path_factory.mktemp("baselines")
    os.environ["EVOBALANCE_BASELINES"] = str(folder)
    return folder


@pytest.fixture(autouse=True)
def no_known_baselines(baselines_outside_the_cache, monkeypatch):
    """Or one test's games would stand in for another's. The folder is made only if a baseline is kept."""
    monkeypatch.setenv("EVOBALANCE_BASELINES", str(baselines_outside_the_cache / uuid.uuid4().hex))
