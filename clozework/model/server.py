"""The process that holds the loaded models for every tab (the thesis's section 5.2).

`SharedModels` starts it. It ends when its standard input closes, so it cannot outlive its owner.
"""

import json
import os
import secrets
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Listener, answer_challenge, deliver_challenge
from pathlib import Path
from threading import Thread
from typing import Any

from clozework.errors import ClozeworkError, explain
from clozework.model import owner
from clozework.model.client import address_file
from clozework.model.interface import BACKGROUND
from clozework.model.local import LocalModels
from clozework.workspace import Workspace

_WAITING_CALLS = 128


def _answer(models: LocalModels, secret: bytes, connection: Any) -> None:
    with connection, suppress(OSError, EOFError, AuthenticationError):
        # Left to the listener, one caller that stalls here would hold up all the others.
        deliver_challenge(connection, secret)
        answer_challenge(connection, secret)
        method, arguments, options, background = connection.recv()
        BACKGROUND.set(background)
        try:
            answer = getattr(models, method)(*arguments, **options)
        except Exception as error:
            message = explain(error)
            answer = ClozeworkError(message) if message else RuntimeError(traceback.format_exc())
        connection.send(answer)


def _serve(models: LocalModels, secret: bytes, listener: Listener) -> None:
    while True:
        with suppress(OSError):
            Thread(target=_answer, args=(models, secret, listener.accept())).start()


def main(workspace: Workspace) -> None:
    # Ctrl-C and a notebook's interrupt are meant for the owner.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # nltk imports these if they happen to be installed: 100 MB that the tagger never uses.
    sys.modules.update(dict.fromkeys(("scipy", "sklearn")))  # type: ignore[arg-type]
    owner_gone, secret, published = owner.watch(), secrets.token_urlsafe(), address_file(workspace)
    listener = Listener(backlog=_WAITING_CALLS)
    # A daemon, or a failure below would leave the process alive and its owner waiting for ever.
    serving = LocalModels(workspace), secret.encode(), listener
    Thread(target=_serve, args=serving, daemon=True).start()

    # A temporary file is readable by its owner alone.
    with tempfile.NamedTemporaryFile("w", dir=published.parent, delete=False) as file:
        json.dump([listener.address, secret, os.getpid()], file)
    Path(file.name).replace(published)
    with suppress(BrokenPipeError):  # the owner has gone already
        print("ready", flush=True)
    owner_gone()
    published.unlink(missing_ok=True)
    with suppress(OSError):  # Windows has a pipe, with no file or folder
        Path(listener.address).unlink()
        Path(listener.address).parent.rmdir()
    os._exit(0)  # without waiting for a download or a batch to finish


if __name__ == "__main__":
    main(Workspace(sys.argv[1]))
