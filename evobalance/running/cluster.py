"""A pool on a Dask cluster. Tasks carry all that they need, so workers share no disk with the client."""

import itertools
import pickle
import re
import sys
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from evobalance.errors import InputError, WorkError
from evobalance.running import remote
from evobalance.running.pool import POLL_SECONDS, Pool, Stop
from evobalance.running.progress import Progress

try:
    import cloudpickle
    import distributed
except ImportError as error:
    raise InputError(
        '--scheduler needs Dask. Install it with `pip install ".[cluster]"` in a checkout of evobalance, '
        'or with `pip install "evobalance[cluster] @ git+URL"`, where URL is that of its repository.'
    ) from error

CONNECT_SECONDS = 4
CENSUS_SECONDS = 1  # between counts of the workers, which may come and go
SILENT_SECONDS = 5  # without a heartbeat, after which a worker counts as frozen; Dask itself waits five minutes
DESERTED_SECONDS = 60  # how long to wait with no worker, or no scheduler, that answers
CLOSE_SECONDS = 0.7  # Ctrl-C must be answered even if the cluster is not answering
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

# Functions travel as bytecode, which crashes any other version of Python. A worker can join and be given a task before
# it has been counted, so a task is this source text, and opens its bytecode only where that is safe.
_OPEN_IF_SAFE = "loads(call)() if __import__('sys').version_info[:2] == version else ()"

cloudpickle.register_pickle_by_value(remote)


@dataclass(eq=False)
class _Task:
    """It outlives its Dask future, which is replaced if that is caught on a frozen worker."""

    number: int
    payload: bytes
    future: Any = None
    only_on: frozenset[str] = frozenset()  # if empty, on any worker


class Cluster(Pool):
    def __init__(self, scheduler: Any, progress: Progress) -> None:
        self._owns_client = not isinstance(scheduler, distributed.Client)
        self._client: Any = _connect(scheduler) if self._owns_client else scheduler
        self._progress = progress
        self._version = remote.installed()
        self._session = uuid.uuid4().hex
        self._numbers = itertools.count()
        self._in_flight: set[_Task] = set()
        self._threads: dict[str, int] = {}  # of each worker that answers
        self._silent: set[str] = set()
        self._next_census = 0.0
        self._deserted_since: float | None = None
        try:
            self._check_versions()
        except BaseException:
            self.close()
            raise

    @property
    def workers(self) -> int:
        self._take_census()
        return max(sum(self._threads.values()), 1)

    def _check_versions(self) -> None:
        """To fail early. A worker that does not answer now is checked by its first task."""
        versions = self._ask_scheduler(partial(self._client.sync, self._client.scheduler.versions))  # sends no code
        _check_python("The Dask scheduler", versions["packages"]["python"])
        self._take_census()
        asked = list(self._threads)
        answers = _in_background(partial(self._client.run, remote.installed_on, workers=asked, on_error="ignore"))
        if asked and self._await(answers, unless=lambda: not self._threads.keys() >= set(asked)):
            for answer in answers.result().values():
                if answer[1] != self._version:
                    self._refuse(*answer)

    def _submit(self, function: Callable[[Any, Stop], Any], task: Any) -> _Task:
        sent = _Task(next(self._numbers), cloudpickle.dumps((function, task)))
        self._send(sent)
        self._in_flight.add(sent)
        return sent

    def _send(self, task: _Task) -> None:
        self._check_connection()
        task.only_on = frozenset(self._threads if self._silent else ())
        call = cloudpickle.dumps(partial(remote.run, task.payload, self._version, self._session))
        task.future = self._client.submit(
            partial(eval, _OPEN_IF_SAFE, {"loads": pickle.loads, "call": call, "version": sys.version_info[:2]}),
            key=("evobalance", self._session, next(self._numbers)),
            priority=-task.number,  # outcomes are taken in order, so the oldest task is the one that holds the rest up
            workers=list(task.only_on) or None,
        )

    def _wait(self, task: _Task) -> Any:
        while not (answer := self._fetch(task)):
            if answer is not None:  # it was left unopened, and the census will name the worker
                self._take_census()
                self._send(task)
        self._in_flight.discard(task)
        status, outcome = answer
        if status == "refused":
            self._refuse(*outcome)
        return outcome

    def _fetch(self, task: _Task) -> Any:
        """None if the task was sent again meanwhile. Even a finished task blocks, if its worker has frozen since."""
        future = task.future
        answer = _in_background(future.result)
        try:
            return answer.result() if self._await(answer, unless=lambda: task.future is not future) else None
        except distributed.KilledWorker as error:
            raise WorkError("The same games brought down one Dask worker after another. See their logs.") from error
        except (CancelledError, distributed.comm.CommClosedError) as error:
            raise _lost() from error

    def _await(self, answer: Future[Any], unless: Callable[[], bool]) -> bool:
        while not wait([answer], POLL_SECONDS).done:
            self._take_census()
            if unless():
                return False
        return True

    def close(self) -> None:
        closing = threading.Thread(target=self._withdraw, daemon=True)
        closing.start()
        closing.join(CLOSE_SECONDS)

    def _withdraw(self) -> None:
        with suppress(Exception):  # the cluster may be the very thing that failed
            if self._in_flight:
                self._client.cancel([task.future for task in self._in_flight])
                self._client.run(remote.stop, self._session, workers=list(self._threads), on_error="ignore")
            if self._owns_client:
                self._client.close()

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise _lost()

    def _take_census(self) -> None:
        now = time.monotonic()
        if now < self._next_census:
            return
        self._next_census = now + CENSUS_SECONDS
        census = partial(self._client.run_on_scheduler, remote.census, SILENT_SECONDS)
        threads, silent, held, pythons = self._ask_scheduler(census)
        for name, python in pythons.items():
            _check_python(f"Dask worker {name}", python)
        self._threads = threads
        for name in sorted(silent - self._silent):
            self._progress.warn(f"Dask worker {name} is not answering. Its games go to the others until it does.")
        self._silent = silent
        if self._threads:
            self._deserted_since = None
            self._send_again(held)
            return
        problem = "The Dask scheduler has no workers that answer" if silent else "The Dask scheduler has no workers"
        if self._deserted_since is None:
            self._deserted_since = now
            self._progress.warn(f"{problem}. Waiting up to {DESERTED_SECONDS} s for one.")
        elif now - self._deserted_since > DESERTED_SECONDS:
            raise WorkError(f"{problem}. Start one with `dask worker ADDRESS`.")

    def _ask_scheduler(self, question: Callable[[], Any]) -> Any:
        self._check_connection()
        answer = _in_background(question)
        if not _ends_within(answer, SILENT_SECONDS):
            self._progress.warn(f"The Dask scheduler is not answering. Waiting up to {DESERTED_SECONDS} s for it.")
            if not _ends_within(answer, DESERTED_SECONDS):
                raise _lost()
        try:
            return answer.result()
        except (OSError, CancelledError) as error:
            raise _lost() from error

    def _send_again(self, held: set[Any]) -> None:
        """The frozen worker stays in the cluster, which is not ours to change, and may wake."""
        for task in self._in_flight:
            if task.future.key in held or (task.only_on and task.only_on.isdisjoint(self._threads)):
                caught = task.future
                self._send(task)
                _in_background(caught.cancel)

    def _refuse(self, worker: str, version: str) -> NoReturn:
        raise WorkError(
            f"Dask worker {worker} has {version}, but this is {self._version}. "
            "Install the same version on every worker, and restart them."
        )


def _check_python(who: str, version: str) -> None:
    python = ".".join(version.split(".")[:2])
    if python != PYTHON:
        raise WorkError(
            f"{who} runs Python {python}, but this is Python {PYTHON}. "
            "Start the scheduler, every worker and this command with the same version."
        )


def _connect(address: object) -> Any:
    if not isinstance(address, str) or not re.fullmatch(r"(\w+://)?(\[[^\]]+\]|[^\s:/]+):\d{1,5}/?", address):
        raise InputError(f"--scheduler needs an address with a port, such as tcp://HOST:8786, not {address!r}.")
    # Dask's own timeout does not cover a port that accepts and then says nothing, as a stale tunnel does.
    client = _in_background(
        partial(distributed.Client, address.rstrip("/"), timeout=CONNECT_SECONDS, set_as_default=False)
    )
    try:
        return client.result(2 * CONNECT_SECONDS)
    except (TypeError, ValueError) as error:
        raise InputError(f"--scheduler {address} is not an address that Dask can use: {error}") from error
    except OSError as error:
        raise WorkError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, and that `dask scheduler` runs there."
        ) from error


def _in_background(call: Callable[[], Any]) -> Future[Any]:
    """For a call that may never return. Unlike an executor's thread, this one does not keep Python from ending."""
    answer: Future[Any] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer


def _ends_within(answer: Future[Any], seconds: float) -> bool:
    return any(wait([answer], POLL_SECONDS).done for _ in range(round(seconds / POLL_SECONDS)))


def _lost() -> WorkError:
    return WorkError("The connection to the Dask scheduler was lost.")
