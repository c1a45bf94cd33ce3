"""Installs the project as a user does, away from the checkout. Needs git and the package index."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from subprocess import PIPE
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
TOP_LEVEL_PACKAGES = ("sim/", "strategies/", "reports/")


def environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}


def call(*command, folder):
    done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tracked_files(folder):
    return [name for name in call("git", "ls-files", "-z", folder=folder).split("\0") if (folder / name).is_file()]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The tracked files as they stand, committed or not, in a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in tracked_files(ROOT):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    call("git", "init", folder=folder)
    call("git", "add", "--force", ".", folder=folder)
    call("git", "-c", "user.name=test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "Copy", folder=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    call(sys.executable, "-m", "build", "--no-isolation", folder=repository)  # by way of the source distribution
    return next(repository.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The bin folder of an environment that has the runtime dependencies alone."""
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder, folder=folder)
    call(folder / "bin/pip", "install", "--no-deps", "--no-compile", "-r", ROOT / "requirements/run.txt", folder=folder)
    return folder / "bin"


def test_the_wheel_holds_exactly_the_tracked_package_files(repository, wheel):
    tracked = tracked_files(repository)
    expected = {name for name in tracked if name.startswith("evobalance/")}
    expected |= {f"evobalance/{name}" for name in tracked if name.startswith(TOP_LEVEL_PACKAGES)}
    expected |= {name.replace("examples/", "evobalance/") for name in tracked if name.startswith("examples/gallery/")}
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name for name in names if ".dist-info/" not in name} == expected
    assert any(name.endswith("/LICENSE") for name in names)


def check_the_studio(programs, folder):
    with subprocess.Popen(
        [programs / "evobalance", "studio", "--no-browser"], cwd=folder, env=environment(), stdout=PIPE, text=True
    ) as server:
        try:
            address = next(line.strip() for line in server.stdout if line.startswith("http"))
            assert b"When this animal dies" in urlopen(address.replace("/?", "/api/gallery?")).read()
            assert b'id="editor"' in urlopen(address).read()
            for script in ("start.js", "stepper.js"):
                assert b"function" in urlopen(f"{address.replace('?token=', 'scripts/')}/{script}").read()
        finally:
            server.terminate()


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_run_beside_the_users_own_modules(origin, repository, wheel, programs, tmp_path):
    source = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    call(programs / "pip", "uninstall", "--yes", "evobalance", folder=tmp_path)
    call(programs / "pip", "install", source, folder=tmp_path)
    (tmp_path / "reports").mkdir()
    for module in ("strategies.py", "sim.py", "reports/__init__.py"):
        (tmp_path / module).write_text("raise SystemExit('a module of the user was imported')")

    summary = call(programs / "evobalance", "run", "--games", "500", "--out", "result", folder=tmp_path)

    assert "report.html" in summary
    assert (tmp_path / "result/report.html").is_file()
    assert list(tmp_path.glob("result/figures/*.png"))
    check_the_studio(programs, tmp_path)
    # Unlike the command, a script has the user's folder on its path.
    script = "import evobalance; print(len(evobalance.simulate(games=10).games), len(evobalance.load('result').games))"
    assert call(programs / "python", "-c", script, folder=tmp_path).split() == ["40", "2000"]


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the oldest versions have wheels for the oldest Python")
def test_the_lowest_declared_versions_work(wheel, tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = map(Requirement, project["dependencies"] + project["optional-dependencies"]["cluster"])
    lowest = [
        f"{one.name}=={min(bound.version for bound in one.specifier if bound.operator == '>=')}" for one in declared
    ]
    programs = tmp_path / "environment/bin"
    call(sys.executable, "-m", "venv", programs.parent, folder=tmp_path)
    call(
        programs / "pip",
        "install",
        "--no-compile",
        "--only-binary=:all:",
        f"{wheel}[cluster]",
        *lowest,
        folder=tmp_path,
    )
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Numba has one minor version, which the other tests compile with

    call(programs / "python", Path(__file__).with_name("smoke.py"), folder=tmp_path)

    check_the_studio(programs, tmp_path)
