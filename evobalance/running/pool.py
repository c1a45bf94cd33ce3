"""Workers behind an ordered, bounded map."""

import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Stop = NDArray[np.uint8]  # one byte, which compiled loops watch; what a stopped task returns is thrown away
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASKS_PER_WORKER = 4  # in flight: enough that nobody waits for a slow neighbour
POLL_SECONDS = 0.2  # an endless wait is deaf to Ctrl-C on some systems


class Pool(ABC):
    """Close it after any map that did not run to its end: that is what stops the tasks in flight."""

    @property
    @abstractmethod
    def workers(self) -> int: ...

    @abstractmethod
    def _submit(self, function: Callable[[Any, Stop], Any], task: Any) -> Any: ...

    @abstractmethod
    def _wait(self, future: Any) -> Any: ...

    @abstractmethod
    def close(self) -> None: ...

    def map(self, function: Callable[[Task, Stop], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        """`function(task, stop)` for each task, in order. Tasks are drawn only as they are needed."""
        in_flight: deque[Any] = deque()
        for task in tasks:
            in_flight.append(self._submit(function, task))
            while len(in_flight) >= TASKS_PER_WORKER * self.workers:
                yield self._wait(in_flight.popleft())
        while in_flight:
            yield self._wait(in_flight.popleft())


class Threads(Pool):
    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or usable_cores()
        self._stop: Stop = np.zeros(1, np.uint8)
        self._executor = ThreadPoolExecutor(self._workers, thread_name_prefix="evobalance")
        self._blas = threadpool_limits(1)  # its own threads would only spin beside ours

    @property
    def workers(self) -> int:
        return self._workers

    def _submit(self, function: Callable[[Any, Stop], Any], task: Any) -> Future[Any]:
        return self._executor.submit(function, task, self._stop)

    def _wait(self, future: Future[Any]) -> Any:
        while not future.done():
            wait([future], POLL_SECONDS)
        return future.result()

    def close(self) -> None:
        self._stop[0] = 1
        # A thread that is compiling, or caught in a plug-in's endless loop, cannot be waited for.
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._blas.restore_original_limits()


class ThisThread(Pool):
    """For a plug-in in plain Python, which gains nothing from threads and may stop in a debugger."""

    workers = 1

    def __init__(self) -> None:
        self._stop: Stop = np.zeros(1, np.uint8)
        self._blas = threadpool_limits(1)

    def _submit(self, function: Callable[[Any, Stop], Any], task: Any) -> Callable[[], Any]:
        return lambda: function(task, self._stop)

    def _wait(self, future: Callable[[], Any]) -> Any:
        return future()

    def close(self) -> None:
        self._blas.restore_original_limits()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
