"""A pool on a Dask cluster. Tasks carry all that they need, so workers share no disk with the client."""

import itertools
import re
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any, NoReturn

from evobalance.errors import InputError, WorkError
from evobalance.running import remote
from evobalance.running.pool import Pool, Stop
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
DESERTED_SECONDS = 60  # how long to wait with no worker at all
CLOSE_SECONDS = 0.7  # Ctrl-C must be answered even if the cluster is not answering

cloudpickle.register_pickle_by_value(remote)


class Cluster(Pool):
    def __init__(self, scheduler: Any, progress: Progress) -> None:
        self._owns_client = not isinstance(scheduler, distributed.Client)
        self._client: Any = _connect(scheduler) if self._owns_client else scheduler
        self._progress = progress
        self._version = remote.installed()
        self._session = uuid.uuid4().hex
        self._numbers = itertools.count()
        self._in_flight: set[Any] = set()
        self._threads = 0
        self._next_census = 0.0
        self._deserted_since: float | None = None
        try:
            self._check_connection()
            for answer in self._client.run(remote.installed_on, on_error="ignore").values():
                if answer[1] != self._version:
                    self._refuse(*answer)
        except BaseException:
            self.close()
            raise

    @property
    def workers(self) -> int:
        self._take_census()
        return max(self._threads, 1)

    def _submit(self, function: Callable[[Any, Stop], Any], task: Any) -> Any:
        number = next(self._numbers)
        self._check_connection()
        future = self._client.submit(
            remote.run,
            cloudpickle.dumps((function, task)),
            self._version,
            self._session,
            key=("evobalance", self._session, number),
            priority=-number,  # outcomes are taken in order, so the oldest task is the one that holds the rest up
        )
        self._in_flight.add(future)
        return future

    def _wait(self, future: Any) -> Any:
        try:
            while not _is_done(future):
                self._take_census()
            status, outcome = future.result()
        except distributed.KilledWorker as error:
            raise WorkError("The same games brought down one Dask worker after another. See their logs.") from error
        except CancelledError as error:
            raise _lost() from error
        self._in_flight.discard(future)
        if status == "refused":
            self._refuse(*outcome)
        return outcome

    def close(self) -> None:
        closing = threading.Thread(target=self._withdraw, daemon=True)
        closing.start()
        closing.join(CLOSE_SECONDS)

    def _withdraw(self) -> None:
        with suppress(Exception):  # the cluster may be the very thing that failed
            if self._in_flight:
                self._client.cancel(list(self._in_flight))
                self._client.run(remote.stop, self._session, on_error="ignore")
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
        self._check_connection()
        try:
            self._threads = sum(self._client.nthreads().values())
        except OSError as error:
            raise _lost() from error
        if self._threads:
            self._deserted_since = None
        elif self._deserted_since is None:
            self._deserted_since = now
            self._progress.warn(f"The Dask scheduler has no workers. Waiting up to {DESERTED_SECONDS} s for one.")
        elif now - self._deserted_since > DESERTED_SECONDS:
            raise WorkError("The Dask scheduler has no workers. Start one with `dask worker ADDRESS`.")

    def _refuse(self, worker: str, version: str) -> NoReturn:
        raise WorkError(
            f"Dask worker {worker} has {version}, but this is {self._version}. "
            "Install the same version on every worker, and restart them."
        )


def _connect(address: object) -> Any:
    if not isinstance(address, str) or not re.fullmatch(r"(\w+://)?(\[[^\]]+\]|[^\s:/]+):\d{1,5}/?", address):
        raise InputError(f"--scheduler needs an address with a port, such as tcp://HOST:8786, not {address!r}.")
    client: Future[Any] = Future()

    def connect() -> None:
        try:
            client.set_result(distributed.Client(address.rstrip("/"), timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            client.set_exception(error)

    # Dask's own timeout does not cover a port that accepts and then says nothing, as a stale tunnel does.
    threading.Thread(target=connect, daemon=True).start()
    try:
        return client.result(2 * CONNECT_SECONDS)
    except (TypeError, ValueError) as error:
        raise InputError(f"--scheduler {address} is not an address that Dask can use: {error}") from error
    except OSError as error:
        raise WorkError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, and that `dask scheduler` runs there."
        ) from error


def _is_done(future: Any) -> bool:
    with suppress(TimeoutError):
        if not future.done():
            future.exception(timeout=CENSUS_SECONDS)  # waits, without fetching the outcome
        return True
    return False


def _lost() -> WorkError:
    return WorkError("The connection to the Dask scheduler was lost.")
