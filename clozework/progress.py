"""How long jobs report, and how they are stopped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Called with (what is being done, done, total or None). It stops the job by raising Cancelled.
Progress = Callable[[str, int, int | None], None]


def silent(label: str, done: int, total: int | None) -> None:
    """The default Progress: tells nobody."""


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On a terminal or in a notebook, for a job that takes over a second."""
    from tqdm import tqdm

    in_notebook = "ipykernel" in sys.modules  # which shows standard error as a failure
    file, disable = (sys.stdout, False) if in_notebook else (sys.stderr, None)
    with tqdm(file=file, leave=False, delay=1, disable=disable, unit="") as bar:

        def show(label: str, done: int, total: int | None) -> None:
            bar.set_description_str(label, refresh=False)
            bar.total = total
            bar.update(done - bar.n)

        yield show
