"""Answers the browser's requests: the Python end of `static/bridge.js`."""

import dataclasses
import inspect
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from clozework.errors import Cancelled, ClozeworkError, explain
from clozework.items import validator
from clozework.progress import Progress

MAX_UPLOAD_MB = 200
_SECONDS_BETWEEN_REPORTS = 0.1

Message = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., object])


def action(method: Function) -> Function:
    """Lets the browser call a method that answers at once."""
    vars(method)["runs_as"] = "action"
    return method


def job(method: Function) -> Function:
    """Lets the browser call a slow method. It is given `progress` if it has that parameter."""
    vars(method)["runs_as"] = "job"
    return method


@dataclasses.dataclass(frozen=True)
class Download:
    """A file for the browser to save."""

    name: str
    data: bytes


class Bridge:
    def __init__(
        self, find_page: Callable[[str], object], send: Callable[[Message, list[bytes]], None]
    ) -> None:
        self._find_page = find_page
        self._send = send
        self._cancels: dict[str, threading.Event] = {}
        self._uploads: dict[str, TemporaryDirectory[str]] = {}

    def receive(self, message: Message, buffers: list[memoryview]) -> None:
        request = message["id"]
        if message["kind"] == "cancel":
            if cancel := self._cancels.get(request):
                cancel.set()
            else:
                self._forget(request)
            return
        with self._reporting(request):
            if message["kind"] == "chunk":
                with self._upload_path(request, message["file"]).open("ab") as file:
                    file.write(buffers[0])
                self._reply(request, "stored")
            else:
                self._start(message)

    def _start(self, message: Message) -> None:
        request = message["id"]
        method = getattr(self._find_page(message["page"]), message["action"], None)
        if method is None or not hasattr(method, "runs_as"):
            raise ClozeworkError(f'This page cannot "{message["action"]}". Reload the window.')
        given = {name: self._with_paths(request, v) for name, v in message["args"].items()}
        arguments = _validated(method, given)
        self._cancels[request] = threading.Event()
        if method.runs_as == "job":
            work = (self._answer, request, method, arguments)
            threading.Thread(target=copy_context().run, args=work, daemon=True).start()
        else:
            self._answer(request, method, arguments)

    def _answer(self, request: str, method: Callable[..., Any], arguments: Message) -> None:
        cancel = self._cancels[request]
        with self._reporting(request):
            if "progress" in inspect.signature(method).parameters:
                arguments["progress"] = self._progress(request, cancel)
            result = method(**arguments)
            if isinstance(result, Iterator):
                for part in result:
                    if cancel.is_set():
                        raise Cancelled
                    self._reply(request, "part", part)
                result = None
            self._forget(request)
            if isinstance(result, Download):
                self._send({"id": request, "kind": "download", "value": result.name}, [result.data])
            else:
                self._reply(request, "result", result)

    def _progress(self, request: str, cancel: threading.Event) -> Progress:
        last_report = -math.inf

        def report(label: str, done: int, total: int | None) -> None:
            nonlocal last_report
            if cancel.is_set():
                raise Cancelled
            if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                self._reply(request, "progress", {"label": label, "done": done, "total": total})

        return report

    @contextmanager
    def _reporting(self, request: str) -> Iterator[None]:
        # Voila hides tracebacks, so a failure that is not sent to the page is never seen.
        try:
            yield
        except Cancelled:
            self._forget(request)
        except Exception as error:
            self._forget(request)
            message = explain(error)
            if message is None:
                traceback.print_exc(file=sys.__stderr__)
                message = (
                    f"Something went wrong inside clozework ({type(error).__name__}: {error}). "
                    "Your saved work is safe; the terminal has the details."
                )
            self._reply(request, "error", message)

    def _reply(self, request: str, kind: str, value: object = None) -> None:
        self._send({"id": request, "kind": kind, "value": plain(value)}, [])

    def _upload_path(self, request: str, file: Message) -> Path:
        if request not in self._uploads:
            self._uploads[request] = TemporaryDirectory(
                prefix="clozework-", ignore_cleanup_errors=True
            )
        folder = Path(self._uploads[request].name, str(int(file["upload"])))
        folder.mkdir(exist_ok=True)
        return folder / Path(file["name"]).name

    def _with_paths(self, request: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._with_paths(request, element) for element in value]
        if isinstance(value, dict) and value.keys() == {"upload", "name"}:
            return self._upload_path(request, value)
        return value

    def _forget(self, request: str) -> None:
        self._cancels.pop(request, None)
        if folder := self._uploads.pop(request, None):
            folder.cleanup()


def _validated(method: Callable[..., Any], given: Message) -> Message:
    """The arguments as the method's annotations describe them."""
    from pydantic import ValidationError

    parameters = inspect.signature(method).parameters
    needed = {name for name, each in parameters.items() if each.default is each.empty}
    if amiss := (given.keys() - parameters.keys()) | (needed - given.keys() - {"progress"}):
        raise ClozeworkError(
            f'This page and clozework disagree about "{min(amiss)}". Reload the window.'
        )
    arguments = {}
    for name, value in given.items():
        try:
            arguments[name] = validator(parameters[name].annotation).validate_python(value)
        except ValidationError as error:
            raise ClozeworkError(
                f'The value of "{name}" cannot be used. {error.errors()[0]["msg"]}.'
            ) from error
    return arguments


def plain(value: Any) -> Any:
    """The value as strict JSON can hold it."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {str(key): plain(element) for key, element in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(element) for element in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if hasattr(value, "to_dict"):
        return plain(value.to_dict())
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    return str(value)
