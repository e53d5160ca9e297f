"""The real workbench in a real browser.

`open_page("Compare")` gives a Playwright page on that tab. One server, with the workspace
`server.workspace`, serves the whole session; `launch(workspace)` starts one that a test may kill.
Both borrow the session's models and starter library, unless `first_run` is set.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect, sync_playwright

from clozework.model.client import address_file
from clozework.workspace import Workspace

PATIENCE_MS = 120_000  # enough to load a model on a busy machine
expect.set_options(timeout=PATIENCE_MS)
# A shell ignores Ctrl-C for a job in the background, and servers would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    workspace: Workspace

    def stop(self):
        if not self.process.stdout.closed:
            self.process.terminate()
            self.process.communicate(timeout=60)


def start_server(workspace, *arguments, port=0):
    process = subprocess.Popen(
        [sys.executable, "-m", "clozework", *arguments, "--no-browser", "--port", str(port)],
        env={**os.environ, "CLOZEWORK_HOME": str(workspace.path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if "notebooks" in arguments else None,  # JupyterLab's address
        text=True,
    )
    for line in process.stdout:
        if address := re.search(r"http://\S+token=\S+", line):
            return Server(process, address[0], workspace)
    raise RuntimeError("The workbench did not start.")


@pytest.fixture(scope="session")
def server(tmp_path_factory, equip):
    running = start_server(equip(Workspace(tmp_path_factory.mktemp("workbench"))))
    yield running
    running.stop()


@pytest.fixture
def launch(equip):
    with ExitStack() as cleanup:

        def start(workspace, *arguments, first_run=False, port=0):
            if not (first_run or address_file(workspace).exists()):
                equip(workspace)
            running = start_server(workspace, *arguments, port=port)
            cleanup.callback(running.stop)
            return running

        yield start


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium if there is one, else Playwright's own."""
    installed = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(installed, None))


@pytest.fixture
def open_page(browser, request):
    """Opens a new window. The test fails if a script throws or anything is fetched from outside."""
    contexts, faults = [], []

    def open_window(tab, *, reviewer=None, on=None, is_new=False):
        """A tab that `is_new` has been told no name, and may be asking for one."""
        url = (on or request.getfixturevalue("server")).url
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 720}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        local = (url.split("?")[0], "blob:", "data:")
        page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
        page.on("pageerror", lambda error: "blob:" in error.stack and faults.append(error.stack))
        # The first page to open is the one asked for, so no other page starts work.
        remembered = f"sessionStorage['clozework.tab'] ??= '{tab.split()[0].lower()}'"
        page.add_init_script(remembered)
        if reviewer or not (on or is_new):
            page.add_init_script(
                f"sessionStorage['clozework.reviewer'] ??= {reviewer or 'Teacher'!r}"
            )
        page.goto(url)
        if not is_new:
            expect(page.get_by_role("tabpanel", name=tab)).not_to_have_attribute(
                "aria-busy", "true"
            )
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []
