import os

import pytest


@pytest.fixture(autouse=True)
def no_known_baselines(tmp_path_factory, monkeypatch):
    """Or one test's games would stand in for another's."""
    monkeypatch.setenv("EVOBALANCE_BASELINES", str(tmp_path_factory.mktemp("baselines")))


@pytest.fixture(autouse=True, scope="session")
def baselines_outside_the_cache(tmp_path_factory):
    """For the fixtures that outlive a test."""
    os.environ["EVOBALANCE_BASELINES"] = str(tmp_path_factory.mktemp("baselines"))
