"""A real scheduler and real workers, which these tests start on loopback."""

import json
import pickle
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest
from result_checks import TIMEOUT, assert_same_result, invoke, simulate, stored_bytes, wait_until
from sample_results import small_command

from evobalance import WorkError, strategy
from evobalance.api.result import KINDS
from evobalance.running import remote
from evobalance.running.pool import TASKS_PER_WORKER
from evobalance.running.progress import Progress
from evobalance.running.remote import installed
from evobalance.store import job

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    """Its processes have a folder of their own, so they cannot see the client's files by a relative path."""

    def __init__(self, folder):
        self.folder, self.processes = folder, {}

    def open(self):
        import distributed

        file = self.folder / "scheduler.json"
        scheduler = self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), scheduler)
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def add_workers(self, *names, options=()):
        expected = len(self.client.nthreads()) + len(names)
        for name in names:
            self._start(name, "worker", self.address, "--name", name, "--nthreads", "1", "--no-nanny", *options)
        self.client.wait_for_workers(expected, timeout=TIMEOUT)

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def _start(self, name, *words):
        with (self.folder / f"{name}.log").open("w") as log:
            command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
            self.processes[name] = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        return self.processes[name]


@pytest.fixture
def dask(tmp_path_factory):
    cluster = Dask(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.open()
        yield cluster
        cluster.client.close(timeout=5)
    finally:
        for name in list(cluster.processes):
            cluster.kill(name)


def parts_in(folder):
    return len(list(folder.glob("games/*part-*")))


@pytest.mark.slow
def test_a_cluster_plays_the_same_games_even_when_a_worker_is_killed(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(job, "BLOCK_GAMES", 100)
    dask.add_workers("one", "two")
    local = simulate(games=6050, out=tmp_path / "local")
    with ThreadPoolExecutor(1) as background:
        running = background.submit(simulate, games=6050, out=tmp_path / "remote", scheduler=dask.address)
        wait_until(lambda: parts_in(tmp_path / "remote") >= 5 or running.done())
        dask.kill("one")
        assert not running.done()
        assert_same_result(running.result(TIMEOUT), local)
    assert stored_bytes(tmp_path / "remote") == stored_bytes(tmp_path / "local")

    assert_same_result(simulate(games=250, scheduler=dask.client), simulate(games=250))
    assert dask.client.status == "running"  # the user's own client is left open


@pytest.mark.slow
def test_a_frozen_worker_is_named_and_the_others_go_on(dask, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(job, "BLOCK_GAMES", 100)
    dask.add_workers("one", "two")
    local = simulate(games=6050, out=tmp_path / "local")
    with ThreadPoolExecutor(1) as background:
        running = background.submit(simulate, games=6050, out=tmp_path / "remote", scheduler=dask.address)
        wait_until(lambda: parts_in(tmp_path / "remote") >= 10 or running.done())
        dask.processes["one"].send_signal(signal.SIGSTOP)
        assert_same_result(running.result(TIMEOUT), local)
    assert stored_bytes(tmp_path / "remote") == stored_bytes(tmp_path / "local")
    assert capsys.readouterr().err.count("worker one (tcp://127.0.0.1") == 1

    assert_same_result(simulate(games=250, scheduler=dask.address), simulate(games=250))  # a new run
    assert "is not answering" in capsys.readouterr().err
    assert len(dask.client.nthreads()) == 2  # Dask had not given it up, so the runs did not wait for that


@pytest.mark.slow
def test_a_worker_that_froze_just_now_is_passed_over_and_used_again_when_it_wakes(dask):
    from evobalance.running.cluster import Cluster

    def where(task, stop):
        import distributed

        return distributed.get_worker().name

    dask.add_workers("one", "two")
    dask.processes["one"].send_signal(signal.SIGSTOP)
    with closing(Cluster(dask.address, Progress())) as pool:
        assert set(pool.map(where, range(10))) == {"two"}
        dask.processes["two"].send_signal(signal.SIGSTOP)
        dask.processes["one"].send_signal(signal.SIGCONT)
        assert set(pool.map(where, range(10))) == {"one"}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "message"), [("one", "no workers that answer"), ("scheduler", "was lost")])
def test_a_cluster_that_is_all_frozen_ends_the_run(name, message, dask, monkeypatch, capsys):
    from evobalance.running import cluster

    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 1)
    dask.add_workers("one")
    with closing(cluster.Cluster(dask.address, Progress())) as pool:
        dask.processes[name].send_signal(signal.SIGSTOP)
        with pytest.raises(WorkError, match=message):
            list(pool.map(max, [1]))
    dask.processes[name].send_signal(signal.SIGCONT)
    assert "is not answering" in capsys.readouterr().err


@pytest.mark.slow
def test_workers_get_the_rules_from_the_client_and_play_every_kind_alike(dask, tmp_path, monkeypatch):
    dask.add_workers("one", "two")
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('extends = "default"\n[deck]\nswimming = 2')
    own_files = ["run", "--rules", "mine.toml", "--strategy", "random", "--games", 50]
    for number, words in enumerate([own_files, *map(small_command, KINDS)]):
        local, remote = Path(f"local-{number}"), Path(f"remote-{number}")
        assert invoke(*words, "--no-report", "--out", local).exit_code == 0
        assert invoke(*words, "--no-report", "--out", remote, "--scheduler", dask.address).exit_code == 0
        assert stored_bytes(remote) == stored_bytes(local)


@pytest.mark.slow
def test_work_in_flight_is_bounded_and_is_stopped_on_closing(dask):
    from evobalance.running.cluster import Cluster

    def work(task, stop):
        import time

        while task >= 30 and not stop[0]:
            time.sleep(0.01)
        return task

    dask.add_workers("one")
    with closing(Cluster(dask.client, Progress())) as pool:
        outcomes = pool.map(work, range(10**9))
        assert [next(outcomes) for _ in range(30)] == list(range(30))
        assert dask.client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) <= 30 + TASKS_PER_WORKER
    assert dask.client.submit(abs, -1).result(timeout=TIMEOUT) == 1  # the one thread is free again


def test_a_task_that_starts_after_the_order_to_stop_finds_its_flag_raised(monkeypatch):
    worker = SimpleNamespace(name="one", address="here")
    monkeypatch.setattr("distributed.get_worker", lambda: worker)
    monkeypatch.setattr("threadpoolctl.threadpool_limits", lambda threads: None)
    remote.stop("closed", worker)
    for name, flag in (("closed", 1), ("open", 0)):
        assert remote.run(pickle.dumps((max, 0)), installed(), name) == ("done", flag)


@pytest.mark.slow
def test_a_worker_with_another_version_is_refused_by_name(dask):
    from evobalance.running.cluster import Cluster

    (dask.folder / "older.py").write_text("import evobalance\nevobalance.__version__ = '0.0.1'")
    refusal = r"worker laggard .* has evobalance 0\.0\.1"
    with closing(Cluster(dask.address, Progress())) as pool:
        dask.add_workers("laggard", options=("--preload", "older.py"))  # it joins after the first check
        with pytest.raises(WorkError, match=refusal):
            list(pool.map(max, [1]))
    with pytest.raises(WorkError, match=refusal):
        simulate(games=5, scheduler=dask.address)


# Claims to be Python 3.9 wherever Dask or a task would look, and notes any code of ours that it is made to open.
OTHER_PYTHON = """
import pathlib, sys
import cloudpickle.cloudpickle

def make_function(code, *rest, make=cloudpickle.cloudpickle._make_function):
    pathlib.Path("opened").touch()
    return make(code, *rest)

def dask_setup(server):
    cloudpickle.cloudpickle._make_function = make_function
    sys.version_info = (3, 9, 1, "final", 0)
"""


@pytest.mark.slow
def test_a_scheduler_with_another_python_is_sent_no_code(dask):
    dask.client.run_on_scheduler(exec, OTHER_PYTHON + "dask_setup(None)", {})
    with pytest.raises(WorkError, match=r"scheduler runs Python 3\.9, but this is Python 3\.1\d"):
        simulate(games=5, scheduler=dask.address)
    assert not (dask.folder / "opened").exists()


@pytest.mark.slow
def test_a_worker_with_another_python_opens_no_code_even_if_it_joins_late(dask):
    from evobalance.running.cluster import Cluster

    (dask.folder / "other.py").write_text(OTHER_PYTHON)
    refusal = r"worker stranger .* runs Python 3\.9"
    with closing(Cluster(dask.address, Progress())) as pool:
        task = pool._submit(max, 1)
        dask.add_workers("stranger", options=("--preload", "other.py"))
        assert task.future.result(TIMEOUT) == ()
        with pytest.raises(WorkError, match=refusal):
            pool._wait(task)
    with pytest.raises(WorkError, match=refusal):
        simulate(games=5, scheduler=dask.address)
    assert not (dask.folder / "opened").exists()


@pytest.mark.slow
def test_losing_the_scheduler_ends_the_run_and_keeps_its_games(dask, tmp_path):
    dask.add_workers("one")
    with ThreadPoolExecutor(1) as background:
        running = background.submit(simulate, games="1b", strategies="random", out=tmp_path, scheduler=dask.address)
        wait_until(lambda: parts_in(tmp_path) or running.done())
        dask.kill("scheduler")
        with pytest.raises(WorkError, match=r"(?s)scheduler was lost.*--resume"):
            running.result(TIMEOUT)
    assert parts_in(tmp_path)


@pytest.mark.slow
def test_a_connection_that_breaks_while_games_are_fetched_is_a_lost_scheduler(dask, tmp_path, monkeypatch):
    def broken(_):
        raise distributed.comm.CommClosedError

    dask.add_workers("one")
    monkeypatch.setattr(distributed.Future, "result", broken)
    with pytest.raises(WorkError, match="scheduler was lost"):
        simulate(games=8, strategies="random", out=tmp_path, scheduler=dask.address)


@pytest.mark.parametrize("listens", [False, True], ids=["a closed port", "a silent port"])
def test_a_scheduler_that_cannot_be_reached_is_named(listens, tmp_path, monkeypatch):
    monkeypatch.setattr("evobalance.running.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        answer = invoke("run", "--games", 5, "--scheduler", address, "--out", tmp_path / "run")
    assert answer.exit_code == 1
    assert f"Cannot reach a Dask scheduler at {address}" in answer.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("name", ["loop.py", "recording.py", "default-4.toml", "expert.npz"])
def test_an_installation_is_told_apart_by_all_that_a_worker_uses(name, monkeypatch):
    before, read = installed(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path.name == name))
    assert installed() != before


def test_without_dask_the_option_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "evobalance.running.cluster", raising=False)
    answer = invoke("run", "--scheduler", "anything", "--out", tmp_path)
    assert (answer.exit_code, 'pip install ".[cluster]"' in answer.stderr) == (2, True)


@pytest.mark.slow
def test_workers_receive_a_plug_in_and_name_it_when_it_fails(dask, tmp_path):
    dask.add_workers("one")
    file = tmp_path / "bots.py"
    file.write_text(
        "from evobalance import strategy\n"
        "def unmarked(view, moves, rng):\n    return rng.randrange(len(moves))\n"
        "sound = strategy(unmarked)\n"
        "@strategy\ndef broken(view, moves, rng):\n    return 1 // view.bank\n"
    )
    in_a_script = strategy(name="unmarked")(lambda view, moves, rng: rng.randrange(len(moves)))
    local = simulate(games=50, strategies=[f"{file}:sound"])
    for source in (f"{file}:sound", in_a_script):
        assert_same_result(simulate(games=50, strategies=[source], scheduler=dask.address), local)
    with pytest.raises(WorkError, match=r'"broken" failed in game 0, move 1: ZeroDivisionError.*\n.*line 7: return 1'):
        simulate(games=50, strategies=[f"{file}:broken"], scheduler=dask.address)
