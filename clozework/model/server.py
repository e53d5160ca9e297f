"""The process that holds the loaded models for every tab (the thesis's section 5.2).

`SharedModels` starts it. It ends when its standard input closes, so it cannot outlive its owner.
"""

import json
import os
import secrets
import signal
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import grpc

from clozework.model import owner, rpc, wire
from clozework.model.interface import BACKGROUND
from clozework.model.local import LocalModels
from clozework.workspace import Workspace


def _answer(models: LocalModels, call: str, request: Any, context: grpc.ServicerContext) -> Any:
    arguments, options, background = request
    BACKGROUND.set(background)
    with rpc.plain_errors(context):
        return getattr(models, call)(*arguments, **options)


def main(workspace: Workspace) -> None:
    # Ctrl-C and a notebook's interrupt are meant for the owner.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    owner_gone = owner.watch()
    models, secret = LocalModels(workspace), secrets.token_urlsafe()
    server, address = rpc.open_server("127.0.0.1", 0, secret, max_bytes=wire.MAX_MESSAGE_BYTES)
    handlers = {
        call: grpc.unary_unary_rpc_method_handler(
            partial(_answer, models, call), wire.unpack, wire.pack
        )
        for call in wire.CALLS
    }
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(wire.SERVICE, handlers)])
    server.start()

    # A temporary file is readable by its owner alone.
    with tempfile.NamedTemporaryFile("w", dir=workspace.path, delete=False) as file:
        json.dump({"address": address, "secret": secret, "pid": os.getpid()}, file)
    Path(file.name).replace(wire.address_file(workspace))
    with suppress(BrokenPipeError):  # the owner has gone already
        print("ready", flush=True)
    owner_gone()
    wire.address_file(workspace).unlink(missing_ok=True)
    os._exit(0)  # without waiting for a download or a batch to finish


if __name__ == "__main__":
    main(Workspace(sys.argv[1]))
