import threading
import time

import pytest

from clozework.errors import Cancelled
from clozework.generate.concurrency import in_order, stop_if_abandoned
from clozework.model.interface import BACKGROUND


def test_results_keep_their_order_whichever_finishes_first():
    second_done = threading.Event()

    def work(job):
        if job == 0:
            assert second_done.wait(30)
        second_done.set()
        return job

    assert list(in_order(work, range(10))) == list(range(10))


def test_background_work_stays_in_the_background():
    token = BACKGROUND.set(True)
    results = list(in_order(lambda job: BACKGROUND.get(), range(4)))
    BACKGROUND.reset(token)
    assert results == [True] * 4


def test_a_cancel_stops_the_jobs_under_way_and_starts_no_more():
    started, stopped = [], threading.Semaphore(0)

    def endless(job):
        started.append(job)
        try:
            while True:
                stop_if_abandoned()
                time.sleep(0.01)
        finally:
            stopped.release()

    def cancel():
        if len(started) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(in_order(endless, range(100), cancel))
    assert all(stopped.acquire(timeout=30) for _ in range(3))
    assert len(started) == 3
