"""Starts the workbench, or its notebooks in JupyterLab."""

import os
import shutil
import sys
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from clozework.database import replacing
from clozework.errors import ClozeworkError, unknown
from clozework.resources import NOTEBOOKS
from clozework.workspace import Workspace

_RUNNING = "clozework is running. Keep this window open; Ctrl-C stops it."


def serve(
    workspace: Workspace, *, port: int | None, browser: bool, tell: Callable[[str], None]
) -> None:
    """Serves until stopped. If the workspace is being served already, points to that window."""
    address_file = workspace.path / "workbench.address"
    show = partial(_show, tell, browser)

    def on_ready(address: str) -> None:
        address_file.touch(mode=0o600)
        address_file.write_text(address, encoding="utf-8")
        show(_RUNNING, address)

    lock = FileLock(workspace.path / "workbench.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not address_file.exists():
            raise ClozeworkError(
                f"clozework is already starting on {workspace.path}. Use that window."
            ) from None
        address = address_file.read_text(encoding="utf-8")
        show(f"clozework is already running on {workspace.path}. Use that one:", address)
        return
    try:
        address_file.unlink(missing_ok=True)
        with suppress(KeyboardInterrupt):
            _run(workspace, port, on_ready)
    finally:
        address_file.unlink(missing_ok=True)
        lock.release()


def serve_notebook(
    workspace: Workspace, name: str, *, port: int | None, browser: bool, tell: Callable[[str], None]
) -> None:
    """Serves a notebook of the user's, or a shipped one, as a page. The workbench may run too."""
    notebook = _find_notebook(name)
    with suppress(KeyboardInterrupt):
        _run(workspace, port, partial(_show, tell, browser, _RUNNING), notebook)


def _find_notebook(name: str) -> Path:
    import nbformat

    shipped = {path.stem: path for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
    path = Path(name) if Path(name).is_file() else shipped.get(name)
    if path is None:
        raise unknown("file or notebook", name, shipped)
    try:
        nbformat.read(path.with_suffix(".ipynb"), as_version=4)
    except (ValueError, AttributeError, FileNotFoundError, nbformat.ValidationError) as error:
        raise ClozeworkError(f"{name} is no notebook. Save it from JupyterLab.") from error
    return path.with_suffix(".ipynb").resolve()


def _show(tell: Callable[[str], None], browser: bool, message: str, address: str) -> None:
    tell(f"{message}\n\n    {address}\n")
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,)).start()


def _run(
    workspace: Workspace,
    port: int | None,
    on_ready: Callable[[str], None],
    notebook: Path | None = None,
) -> None:
    from clozework.model import SharedModels

    _prepare_jupyter(workspace)
    with closing(SharedModels(workspace)) as models:
        with ThreadPoolExecutor() as meanwhile:
            starting = meanwhile.submit(models.start)
            from clozework.ui.server import Server

            starting.result()
        Server(workspace, port, on_ready, notebook).start()


def copy_notebooks(folder: Path) -> None:
    """Notebooks that are there already may have been edited, so they are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        if not (folder / notebook.name).exists():
            with replacing(folder / notebook.name) as draft:
                shutil.copyfile(notebook, draft)


def open_jupyterlab(workspace: Workspace, folder: Path, *, port: int | None, browser: bool) -> None:
    _prepare_jupyter(workspace)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not the user's usual one
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
        "--ServerApp.log_level=ERROR",
        f"--LabApp.open_browser={browser}",
    ]
    if port is not None:
        options.append(f"--ServerApp.port={port}")
    LabApp.launch_instance(options)


def _prepare_jupyter(workspace: Workspace) -> None:
    # jsonschema would build a grammar of IRIs that nothing here uses: half of the time to start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # On Linux each thread would keep freed memory of its own, in every tab.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    # Kernels start in another folder, where a relative path would mean something else.
    os.environ["CLOZEWORK_HOME"] = str(workspace.path)
