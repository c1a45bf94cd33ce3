import itertools
import threading
from contextlib import closing

import pytest
from result_checks import TIMEOUT, wait_until

from evobalance.running.pool import TASKS_PER_WORKER, Threads


def test_outcomes_come_in_the_order_of_the_tasks():
    second_is_done = threading.Event()

    def work(task, stop):
        if task == 0:
            assert second_is_done.wait(TIMEOUT)
        second_is_done.set()
        return task * 10

    with closing(Threads(2)) as pool:
        assert list(pool.map(work, range(20))) == list(range(0, 200, 10))


def test_tasks_are_drawn_only_as_they_are_needed():
    tasks = itertools.count()
    with closing(Threads(2)) as pool:
        assert list(itertools.islice(pool.map(lambda task, stop: task, tasks), 100)) == list(range(100))
    assert next(tasks) <= 100 + 2 * TASKS_PER_WORKER


def test_a_failure_reaches_the_caller_and_closing_stops_the_other_tasks():
    started, stopped = threading.Event(), threading.Event()

    def work(task, stop):
        if task == 0:
            assert started.wait(TIMEOUT)
            raise KeyError("planted")
        started.set()
        wait_until(lambda: stop[0])
        stopped.set()

    with pytest.raises(KeyError, match="planted"), closing(Threads(2)) as pool:
        list(pool.map(work, range(2)))
    assert stopped.wait(TIMEOUT)
