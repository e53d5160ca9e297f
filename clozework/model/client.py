"""Models loaded in the process that a workspace's pages share."""

import hashlib
import json
import subprocess
import sys
from functools import partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from clozework.errors import ClozeworkError
from clozework.model.interface import BACKGROUND, Models
from clozework.workspace import Workspace

_STOPPED = (
    "The language model stopped and could not be started again. "
    "Close other programs to free memory, then restart clozework. Your work is saved."
)


class _Unreachable(Exception):
    pass


def address_file(workspace: Workspace) -> Path:
    """Holds the running process's address and secret. Its answers are trusted, so the file is in
    the user's own folder: others may be able to write to a workspace."""
    folder = user_cache_path("clozework", appauthor=False) / "running"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / hashlib.sha1(bytes(workspace.path.resolve())).hexdigest()


class SharedModels:
    """Implements `Models`. Starts the process when none is running, and again if it dies."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._address_file = workspace, address_file(workspace)
        self._process: subprocess.Popen[bytes] | None = None

    def __getattr__(self, method: str) -> Any:
        if method not in vars(Models) or method.startswith("_"):
            raise AttributeError(method)
        return partial(self._call, method)

    def is_running(self) -> bool:
        try:
            self._send("status")
        except _Unreachable:
            return False
        return True

    def start(self) -> None:
        """Starts the process unless it is running. It then lives until this one ends."""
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
        """Stops the process if this object started it."""
        process, self._process = self._process, None
        if process:
            process.communicate()

    def _call(self, method: str, *arguments: Any, **options: Any) -> Any:
        try:
            return self._send(method, *arguments, **options)
        except _Unreachable:
            self.start()
        try:
            return self._send(method, *arguments, **options)
        except _Unreachable as error:
            raise ClozeworkError(_STOPPED) from error

    def _send(self, method: str, *arguments: Any, **options: Any) -> Any:
        try:
            address, secret = json.loads(self._address_file.read_bytes())[:2]
            with Client(address, authkey=secret.encode()) as connection:
                connection.send((method, arguments, options, BACKGROUND.get()))
                answer = connection.recv()
        except (OSError, EOFError, ValueError, AuthenticationError) as error:
            raise _Unreachable from error
        if isinstance(answer, Exception):
            raise answer
        return answer
