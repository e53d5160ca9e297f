import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from playwright.sync_api import expect

from clozework.resources import NOTEBOOKS


def clozework(workspace, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "clozework", *arguments],
        env={**os.environ, "CLOZEWORK_HOME": str(workspace.path)},
        capture_output=True,
        text=True,
        timeout=120,
    )


def kernels(server):
    found = set()
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):  # that of an earlier test's tab may be ending
            if "ipykernel_launcher" in child.cmdline():
                found.add(child)
    return found


def wait_until_gone(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 90
    while (alive := list(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert alive == []


@pytest.mark.parametrize("query", ["", "?token=wrong"])
def test_without_the_token_there_is_no_page_and_no_kernel(server, query):
    before = kernels(server)
    response = requests.get(server.url.split("?")[0] + query)
    assert urlsplit(response.url).path == "/login"
    assert "kernelId" not in response.text
    assert "copy the whole address" in response.text
    assert kernels(server) <= before


def test_it_listens_on_loopback_and_answers_only_to_local_names(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [each for each in sockets if each.status == psutil.CONN_LISTEN]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    assert requests.get(server.url, headers={"Host": "school.example"}).status_code == 403


def test_no_file_is_served(server):
    base, query = server.url.split("?")
    (server.workspace.path / "picture.png").write_bytes(b"private")
    for name in ("work.sqlite", "picture.png", "clozework.ipynb"):
        for path in (name, f"voila/files/{name}", f"voila/files/{server.workspace.path / name}"):
            assert requests.get(f"{base}{path}?{query}").status_code in (403, 404)


def test_a_second_launch_points_to_the_first(server):
    second = clozework(server.workspace, "--no-browser")
    assert second.returncode == 0
    assert "already running" in second.stdout
    assert server.url in second.stdout


def test_a_busy_port_is_named(workspace):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        refused = clozework(workspace, "--no-browser", "--port", str(port))
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"Error: Port {port} cannot be used")


@pytest.mark.skipif(os.name == "nt", reason="these signals are POSIX's")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_leaves_no_process_and_tells_the_page(launch, open_page, workspace, name):
    server = launch(workspace, first_run=True)
    page = open_page("Article", on=server)
    started = psutil.Process(server.process.pid).children(recursive=True)
    assert len(started) == 2  # the model service and one kernel

    server.process.send_signal(getattr(signal, name))

    assert server.process.wait(60) == (-9 if name == "SIGKILL" else 0)
    wait_until_gone(started)
    expect(page.get_by_role("alert")).to_contain_text("lost touch with clozework")


def test_an_open_tab_works_again_after_a_restart(launch, open_page, workspace):
    first = launch(workspace)
    page = open_page("Library", on=first)
    first.stop()
    expect(page.get_by_role("alert")).to_contain_text("Start it again")
    second = launch(workspace, port=urlsplit(first.url).port)
    assert second.url != first.url
    page.reload()
    expect(page.get_by_role("tabpanel", name="Library")).to_contain_text("Sentences by level")


def test_reloaded_and_closed_tabs_give_their_kernels_back(server, open_page):
    others = kernels(server)
    page = open_page("Article")
    first = kernels(server) - others
    page.reload()
    expect(page.get_by_role("tabpanel")).to_be_visible()
    second = kernels(server) - others - first
    assert len(first) == len(second) == 1
    page.close()
    wait_until_gone(first | second)


def test_notebooks_are_copied_without_overwriting_edits(workspace, tmp_path):
    folder = tmp_path / "my notébooks"
    folder.mkdir()
    (folder / "study.ipynb").write_text("edited")
    assert clozework(workspace, "notebooks", str(folder), "--copy-only").returncode == 0
    assert {path.name for path in folder.iterdir()} == {p.name for p in NOTEBOOKS.glob("*.ipynb")}
    assert (folder / "study.ipynb").read_text() == "edited"


def test_a_notebook_runs_in_jupyterlab(launch, browser, workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "jupyter"))
    server = launch(workspace, "notebooks", str(tmp_path / "notebooks"))
    with browser.new_context(viewport={"width": 1280, "height": 3000}) as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(server.url.replace("/lab?", "/lab/tree/tuning.ipynb?"))
        expect(page.locator(".jp-CodeCell").first).to_be_visible()
        expect(page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute(
            "data-status", "idle"
        )
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        expect(page.get_by_role("button", name="Save the threshold")).to_be_attached()
        expect(page.locator(".jp-RenderedImage img")).to_have_count(1)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.get_by_label("Your name").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("Abba Dodd\n")  # a, b and dd are JupyterLab's keys too
        expect(page.get_by_text("You are judging as Abba Dodd.")).to_be_attached()
        cells = page.locator(".jp-Cell").count()
        page.get_by_role("heading", name="Studies").click()
        page.keyboard.press("a")
        page.get_by_role("button", name="Make a round").focus()
        expect(page.locator(".jp-Cell")).to_have_count(cells)
    assert workspace.setting("reviewer") == "Abba Dodd"
