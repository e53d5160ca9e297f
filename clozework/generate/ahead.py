"""Work on the next few jobs while the caller deals with this one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

# One search leaves cores idle between its small batches. Three make a test.
_AT_ONCE = 3

Job = TypeVar("Job")
Result = TypeVar("Result")


def ahead(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Each job's result, in order. Stopping does not wait for the jobs under way."""
    pool = ThreadPoolExecutor(_AT_ONCE, "ahead")
    started: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            started.append(pool.submit(copy_context().run, work, job))
            if len(started) == _AT_ONCE:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
    finally:
        pool.shutdown(wait=False)
