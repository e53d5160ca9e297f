"""Ctrl-C, `kill` and a closed terminal all stop a command in the same way."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_GRACE_SECONDS = 3


def end_job(number: int, frame: FrameType | None) -> None:
    """Unwinds, so that drafts are removed, but does not wait for a download or a model."""
    on_stop(signal.SIG_DFL)  # a second Ctrl-C ends it at once
    deadline = threading.Timer(_GRACE_SECONDS, os._exit, [128 + number])
    deadline.daemon = True
    deadline.start()
    with suppress(OSError):  # the terminal may have gone
        os.write(2, b"\nStopped. Earlier work is safe; run the command again to finish.\n")
    sys.exit(128 + number)


def on_stop(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)
