"""Work on the next few jobs while the caller deals with this one."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar, copy_context
from typing import TypeVar

from clozework.errors import Cancelled

# One search leaves cores idle between its small batches. Three make a test.
_AT_ONCE = 3
_PULSE_SECONDS = 0.3
_ABANDONED: ContextVar[threading.Event] = ContextVar("abandoned")

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], pulse: Callable[[], None] = lambda: None
) -> Iterator[Result]:
    """Each job's result, in order. `pulse` is called during each wait, and may raise to stop."""
    pool, abandoned = ThreadPoolExecutor(_AT_ONCE, "jobs"), threading.Event()
    started: deque[Future[Result]] = deque()

    def run(job: Job) -> Result:
        _ABANDONED.set(abandoned)
        return work(job)

    def oldest() -> Result:
        pulse()
        while wait([started[0]], _PULSE_SECONDS).not_done:
            pulse()
        return started.popleft().result()

    try:
        for job in jobs:
            started.append(pool.submit(copy_context().run, run, job))
            if len(started) == _AT_ONCE:
                yield oldest()
        while started:
            yield oldest()
    finally:
        abandoned.set()
        pool.shutdown(wait=False)


def stop_if_abandoned() -> None:
    """For a long job to call between its steps."""
    if (abandoned := _ABANDONED.get(None)) and abandoned.is_set():
        raise Cancelled
