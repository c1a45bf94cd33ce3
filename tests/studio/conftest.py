import pytest
from browser_tab import chromium  # noqa: F401
from starlette.testclient import TestClient

from evobalance.studio.design_file import DesignFile
from evobalance.studio.server import make_app
from evobalance.studio.warming import STAGES
from evobalance.studio.workshop import Workshop


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Studio:
    """The server's own application, with no socket."""

    def __init__(self, source, folder):
        self.workshop = Workshop(DesignFile(source), folder)
        self.workshop.warming.ready = list(STAGES)
        app = make_app(self.workshop, "secret", 8000)
        self.client = TestClient(app, "http://127.0.0.1:8000", headers={"x-studio-token": "secret"})

    def get(self, route):
        return self.client.get(f"/api/{route}").raise_for_status().json()

    def post(self, route, status=200, **body):
        answer = self.client.post(f"/api/{route}", json=body)
        assert answer.status_code == status, answer.text
        return answer.json()

    def save(self, status=200, version=None, **edit):
        return self.post("save", status, version=version or self.get("cards")["version"], edit=edit)


@pytest.fixture
def start(tmp_path):
    return lambda source=None: Studio(source, tmp_path / "runs")
