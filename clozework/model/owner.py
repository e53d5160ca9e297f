"""Lets a process end with the one that started it, however that one ends."""

import os
from collections.abc import Callable
from functools import partial


def watch() -> Callable[[], object]:
    """A call that returns once the owner's pipe to standard input closes."""
    # On Windows, a pending read of standard input itself stalls the loading of libraries.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return partial(os.read, pipe, 1)
