"""What runs on the Dask scheduler, and on a worker before evobalance is trusted there.

This module is sent by value and imports only the standard library, so the scheduler needs no evobalance, and a
worker with another version can still say so.
"""

import hashlib
import importlib
import pickle
import time
import weakref
from collections import deque
from pathlib import Path
from typing import Any

PLAYING_PACKAGES = ("config", "experiments", "running", "sim", "stats", "store", "stories", "strategies")


def installed() -> str:
    """The version, with a digest of the code and bots: two installations from git may differ under one version."""
    try:
        version = importlib.import_module("evobalance").__version__
        digest = hashlib.sha256()
        for package in PLAYING_PACKAGES:
            folder = Path(importlib.import_module(f"evobalance.{package}").__path__[0])
            for path in sorted(
                [*folder.rglob("*.py"), *folder.rglob("*.toml"), *folder.rglob("*.npz")], key=Path.as_posix
            ):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    except (AttributeError, ImportError):
        return "no evobalance"
    return f"evobalance {version} (code {digest.hexdigest()[:8]})"


def installed_on(dask_worker: Any) -> tuple[str, str]:
    """The worker's name, and what it had when first asked: its imported code does not follow an upgrade."""
    if not hasattr(dask_worker, "evobalance_version"):
        dask_worker.evobalance_version = installed()
    return _name(dask_worker), dask_worker.evobalance_version


def census(silent_seconds: float, dask_scheduler: Any) -> tuple[dict[str, int], set[str], set[Any], dict[str, str]]:
    """The threads of each worker that answers, by address; the silent ones; the tasks they hold; everyone's Python."""
    workers = dask_scheduler.workers
    longest = silent_seconds + len(workers) / 50  # the more workers, the slower their heartbeat
    silent = [worker for worker in workers.values() if time.time() - worker.last_seen > longest]
    threads = {address: worker.nthreads for address, worker in workers.items() if worker not in silent}
    held = {task.key for worker in silent for task in (*worker.processing, *worker.has_what)}
    pythons = {_name(worker): worker.versions["packages"]["python"] for worker in workers.values()}
    return threads, set(map(_name, silent)), held, pythons


def _name(worker: Any) -> str:
    name, address = str(worker.name), worker.address
    return str(address) if name == address else f"{name} ({address})"


def run(payload: bytes, expected: str, session: str) -> tuple[str, Any]:
    """("done", the task's outcome), or ("refused", what this worker has)."""
    worker = importlib.import_module("distributed").get_worker()
    name, version = installed_on(worker)
    if version != expected:
        return "refused", (name, version)
    function, task = pickle.loads(payload)
    fresh = importlib.import_module("numpy").zeros(1, "uint8")
    stop = _stops(worker).setdefault(session, fresh)
    if session in _stopped(worker):  # the order to stop overtook this task
        stop[0] = 1
    if stop is fresh:  # Dask does the same, but only for a worker that a nanny starts
        importlib.import_module("threadpoolctl").threadpool_limits(1)
    return "done", function(task, stop)


def stop(session: str, dask_worker: Any) -> None:
    """Dask cannot interrupt a running task, so raise the flag that it watches."""
    _stopped(dask_worker).append(session)
    if (flag := _stops(dask_worker).get(session)) is not None:
        flag[0] = 1


def _stopped(worker: Any) -> Any:
    return vars(worker).setdefault("evobalance_stopped", deque(maxlen=1000))


def _stops(worker: Any) -> Any:
    return vars(worker).setdefault("evobalance_stops", weakref.WeakValueDictionary())
