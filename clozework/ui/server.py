"""Voila, shut to everything that the workbench does not need."""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila

from clozework.errors import ClozeworkError
from clozework.resources import NOTEBOOKS
from clozework.ui.kernels import KernelsOfOpenTabs, WakefulClient
from clozework.workspace import Workspace

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8866
_TEMPLATES = Path(__file__).parent / "templates"
_CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none'"
)
_CONFIG = {
    "Voila": {
        "config_file_paths": [],
        "log_level": "ERROR",
        "tornado_settings": {
            "allow_remote_access": False,  # turns the check of the Host header on
            "headers": {"Content-Security-Policy": _CONTENT_POLICY},
            "ws_ping_interval": 0,  # a laptop that sleeps misses its pings, and has not gone
            "log_function": lambda request: None,
        },
    },
    "VoilaConfiguration": {
        "allow_template_override": "NO",
        "allow_theme_override": "NO",
        "file_allowlist": [],
        "extension_allowlist": [
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
        "multi_kernel_manager_class": KernelsOfOpenTabs,
    },
    "AsyncKernelManager": {"client_factory": WakefulClient},
    # For tabs that were closed before they ever connected.
    "MappingKernelManager": {"cull_idle_timeout": 120, "cull_interval": 30},
}


class Server(Voila):
    """`start()` calls `on_ready` with the address, then serves until Ctrl-C or SIGTERM.

    It serves the workbench, or else `notebook` with its text and outputs.
    """

    def __init__(
        self,
        workspace: Workspace,
        port: int | None,
        on_ready: Callable[[str], None],
        notebook: Path | None = None,
    ) -> None:
        super().__init__(config=Config(_CONFIG), token=secrets.token_hex(24), ip=LOOPBACK)
        self.cookie_secret = _lasting_secret(workspace.path / "workbench.secret")
        self._sockets = _bind(port)
        self._on_ready = on_ready
        self.port = self._sockets[0].getsockname()[1]
        asyncio.set_event_loop(asyncio.new_event_loop())
        self.ioloop = IOLoop.current()
        self.initialize([str(notebook or NOTEBOOKS / "clozework.ipynb")])
        self.voila_configuration.show_tracebacks = True  # to the one person who has the token
        self.template_paths.insert(0, str(_TEMPLATES / "notebook" if notebook else _TEMPLATES))

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        # With no kernel folders, the only kernel is this Python, which has clozework.
        self.kernel_spec_manager.kernel_dirs = []
        # Jupyter's own login page asks for a token, and tells how to set a password.
        settings["jinja2_env"].loader.searchpath.insert(0, str(_TEMPLATES))
        return settings

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self._sockets)
        try:
            self._on_ready(f"{self.connection_url}?token={self.token}")
            self.ioloop.start()
        finally:
            self.stop()


def _lasting_secret(file: Path) -> bytes:
    """Signs the login cookie, so that a browser that was let in is still let in after a restart."""
    file.touch(mode=0o600)
    if not file.stat().st_size:
        file.write_bytes(secrets.token_bytes(32))
    return file.read_bytes()


def _bind(port: int | None) -> list[Any]:
    try:
        return bind_sockets(DEFAULT_PORT if port is None else port, LOOPBACK)
    except OSError as error:
        if port is None:
            return bind_sockets(0, LOOPBACK)
        raise ClozeworkError(
            f"Port {port} cannot be used ({error.strerror}). "
            "Choose another with --port, or leave it out to get a free one."
        ) from error
