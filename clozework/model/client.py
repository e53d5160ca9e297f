"""Models loaded in the workspace's shared service."""

import json
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from clozework.errors import ClozeworkError
from clozework.model import wire
from clozework.model.interface import BACKGROUND, Continuation, Gap, GapScore, Vectors
from clozework.workspace import Workspace

_PING_SECONDS = 20
_STOPPED = (
    "The language model stopped and could not be started again. "
    "Close other programs to free memory, then restart clozework. Your work is saved."
)


class _Unreachable(Exception):
    pass


class SharedModels:
    """Implements `Models`. Starts the service when none is running, and again if it dies."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._connection: tuple[Any, str] | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def score(
        self, model: str, gaps: Sequence[Gap], *, quick: bool = False, exact: bool = False
    ) -> list[GapScore]:
        return list(self._call("score", model, list(gaps), quick=quick, exact=exact))

    def read(self, model: str, gaps: Sequence[Gap]) -> list[tuple[Continuation, ...]]:
        return list(self._call("read", model, list(gaps)))

    def sentence_losses(self, model: str, sentences: Sequence[str]) -> list[float]:
        return list(self._call("sentence_losses", model, list(sentences)))

    def word_vectors(self, model: str, gaps: Sequence[Gap]) -> Vectors:
        return self._call("word_vectors", model, list(gaps))

    def sentence_vectors(self, model: str, sentences: Sequence[str]) -> Vectors:
        return self._call("sentence_vectors", model, list(sentences))

    def pieces(self, model: str, words: Sequence[str]) -> list[int]:
        return list(self._call("pieces", model, list(words)))

    def load(self, model: str) -> str:
        return self._call("load", model)

    def status(self) -> str:
        return self._call("status")

    def is_running(self) -> bool:
        try:
            self._send("status", (), {}, _PING_SECONDS)
        except _Unreachable:
            return False
        return True

    def start(self) -> None:
        """Starts the service unless it is running. It then lives until this process ends."""
        from filelock import FileLock

        with FileLock(self._workspace.path / "service.lock"):
            if self.is_running():
                return
            self.close()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "clozework.model.server", str(self._workspace.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # out of reach of a Ctrl-C that comes while it starts
            )
            if not (self._process.stdout and self._process.stdout.readline()):
                raise ClozeworkError(_STOPPED)

    def close(self) -> None:
        """Stops the service if this object started it."""
        process, self._process, self._connection = self._process, None, None
        if process:
            process.communicate()

    def _call(self, call: str, *arguments: Any, **options: Any) -> Any:
        try:
            return self._send(call, arguments, options)
        except _Unreachable:
            self.start()
        try:
            return self._send(call, arguments, options)
        except _Unreachable as error:
            raise ClozeworkError(_STOPPED) from error

    def _send(self, call: str, arguments: Any, options: Any, timeout: float | None = None) -> Any:
        channel, secret = self._connection or self._connect()
        import grpc

        from clozework.model.rpc import credentials

        send = channel.unary_unary(f"/{wire.SERVICE}/{call}", wire.pack, wire.unpack)
        try:
            return send((arguments, options, BACKGROUND.get()), timeout, credentials(secret))
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.INVALID_ARGUMENT:
                raise ClozeworkError(error.details()) from None
            if error.code() == grpc.StatusCode.UNKNOWN:
                raise
            self._connection = None
            raise _Unreachable from error

    def _connect(self) -> tuple[Any, str]:
        try:
            service = json.loads(wire.address_file(self._workspace).read_bytes())
        except (FileNotFoundError, ValueError) as error:
            raise _Unreachable from error
        from clozework.model.rpc import open_channel

        self._connection = connection = open_channel(service["address"]), service["secret"]
        return connection
