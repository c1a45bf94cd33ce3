import shutil
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from browser_tab import chromium  # noqa: F401
from result_checks import TIMEOUT, wait_until
from starlette.testclient import TestClient

from evobalance.studio import background
from evobalance.studio.design_file import DesignFile
from evobalance.studio.folder import folder_of
from evobalance.studio.server import LOOPBACK, make_app
from evobalance.studio.warming import STAGES
from evobalance.studio.workshop import Workshop


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Studio:
    """The server's own application, with no socket."""

    def __init__(self, source, folder, port=8000):
        self.workshop = Workshop(DesignFile(source), folder)
        self.workshop.warming.ready = list(STAGES)
        self.app = make_app(self.workshop, "secret", port)
        self.client = TestClient(self.app, f"http://{LOOPBACK}:{port}", headers={"x-studio-token": "secret"})

    def get(self, route):
        return self.client.get(f"/api/{route}").raise_for_status().json()

    def post(self, route, status=200, **body):
        answer = self.client.post(f"/api/{route}", json=body)
        assert answer.status_code == status, answer.text
        return answer.json()

    def save(self, status=200, **edit):
        return self.post("save", status, edit=edit)

    def card(self, name):
        return next((card for card in self.get("cards")["cards"] if card["name"] == name), None)

    def go_to(self, step, status=200):
        return self.post("restore", status, version=self.get("cards")["version"], step=step)

    def undo(self):
        history = self.get("cards")["history"]
        return self.go_to(history["steps"][history["at"]]["parent"])

    def redo(self):
        return self.go_to(self.get("cards")["history"]["redo"])


@pytest.fixture
def start(tmp_path):
    return lambda source=None: Studio(source, tmp_path / "runs")


@pytest.fixture
def stored_folder(tmp_path):
    """design.toml and its folder, as version 0.2.0 left them."""
    shutil.unpack_archive(Path(__file__).parents[1] / "samples" / "studio" / "folder-format-2.zip", tmp_path)
    shutil.copytree(tmp_path / "folder", folder_of(DesignFile(None).path, tmp_path / "runs"))


class Site:
    """One server for all browser tests, in this process. Each test puts a new studio behind it, as a restart would."""

    def __init__(self, port):
        self.port, self.studio = port, None

    async def __call__(self, scope, receive, send):
        await self.studio.app(scope, receive, send)


@pytest.fixture(scope="session")
def site():
    with socket.create_server((LOOPBACK, 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site = Site(listener.getsockname()[1])
        server = uvicorn.Server(uvicorn.Config(site, lifespan="off", log_level="warning", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        wait_until(lambda: server.started)
        yield site
        server.should_exit = True
        thread.join()


class Visit:
    """A designer's browser. Each question that a page asks is noted, and answered with `agrees`."""

    def __init__(self, site, context, runs):
        self.site, self.context, self.runs = site, context, runs
        self.faults, self.questions, self.agrees = [], [], True

    def start(self, source=None):
        self.site.studio = self.studio = Studio(source, self.runs, self.site.port)
        return self.tab()

    def tab(self):
        root, page = f"http://{LOOPBACK}:{self.site.port}/", self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(root) or self.faults.append(sent.url))
        page.on("dialog", self._answer)
        page.goto(f"{root}?token=secret")
        page.locator("#compiling").wait_for(state="hidden", timeout=TIMEOUT * 1000)
        return page

    def _answer(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()


@pytest.fixture
def visit(site, chromium, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(background, "NICENESS", 0)  # or other tests would leave a try no time
    with chromium.new_context() as context:
        yield (visit := Visit(site, context, tmp_path / "runs"))
    visit.studio.workshop.estimates.stop()
    visit.studio.workshop.tries.stop()
    assert visit.faults == []
