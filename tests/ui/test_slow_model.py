"""The workbench while a model is a long time coming."""

import socket

import psutil
from playwright.sync_api import expect


def test_a_notice_comes_at_once_and_a_tab_closed_in_mid_job_gives_its_memory_back(
    launch, open_page, workspace, generator, tmp_path, monkeypatch
):
    workspace.library.write_bytes(generator.library.workspace.library.read_bytes())
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent_hub.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no models"))
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        server = launch(workspace, first_run=True)
        workbench = psutil.Process(server.process.pid)
        without_tabs = workbench.children()
        page = open_page("Compare", on=server)
        page.get_by_label("Words", exact=True).fill("water")
        page.get_by_role("button", name="Generate").click()
        expect(page.get_by_text("Downloading").first).to_be_visible()
        expect(page.get_by_label("Words", exact=True)).to_be_editable()
        kernels = [child for child in workbench.children() if child not in without_tabs]
        assert kernels
        page.close()
        assert psutil.wait_procs(kernels, timeout=90)[1] == []
