import json
import os
import socket
import subprocess
import sys
import threading
import time
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client

import psutil
import pytest

from clozework.errors import ClozeworkError
from clozework.model import LocalModels, SharedModels, connect
from clozework.model.client import address_file
from clozework.model.hub import locate
from clozework.model.interface import BACKGROUND
from clozework.model.names import BERT


def service_of(workspace):
    published = json.loads(address_file(workspace).read_bytes())
    return dict(zip(("address", "secret", "pid"), published, strict=True))


@pytest.fixture
def shared(workspace):
    models = SharedModels(workspace)
    models.start()
    yield models
    models.close()


def test_python_needs_no_server_and_uses_one_that_runs(workspace):
    assert isinstance(connect(workspace), LocalModels)
    first, second = SharedModels(workspace), SharedModels(workspace)
    first.status()
    process = service_of(workspace)["pid"]
    second.start()
    assert service_of(workspace)["pid"] == process
    assert isinstance(connect(workspace), SharedModels)
    first.close()
    assert not psutil.pid_exists(process)
    assert isinstance(connect(workspace), LocalModels)


def test_the_service_opens_no_port_and_needs_its_secret(workspace, shared):
    assert psutil.Process(service_of(workspace)["pid"]).net_connections("inet") == []
    assert os.name == "nt" or address_file(workspace).stat().st_mode & 0o077 == 0
    with pytest.raises(AuthenticationError):
        Client(service_of(workspace)["address"], authkey=b"a guess")
    assert shared.is_running()


def test_a_caller_that_stalls_holds_up_no_other(workspace, shared):
    with Client(service_of(workspace)["address"]):
        assert shared.status() == ""


def test_a_service_that_cannot_publish_its_address_ends(workspace):
    address_file(workspace).mkdir()
    models = SharedModels(workspace)
    with pytest.raises(ClozeworkError, match="could not be started"):
        models.start()
    models.close()
    address_file(workspace).rmdir()


def test_a_service_that_dies_comes_back(workspace, shared):
    dead = service_of(workspace)["pid"]
    psutil.Process(dead).kill()
    assert shared.status() == ""
    assert service_of(workspace)["pid"] != dead


def test_the_service_ends_when_its_owner_is_killed(workspace):
    script = (
        "import clozework.model as m; (s := m.SharedModels(m.Workspace())).start(); input('\\n')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script], **pipes) as owner:
        owner.stdout.readline()
        assert SharedModels(workspace).is_running()
        owner.kill()
    for _ in range(300):
        if not address_file(workspace).exists():
            break
        time.sleep(0.1)
    assert not SharedModels(workspace).is_running()


def test_an_error_in_the_service_reaches_the_caller_in_plain_words(shared):
    with pytest.raises(ClozeworkError, match="neither a folder nor a public model"):
        shared.load("no such/folder/here")


def test_background_work_gives_way(workspace):
    models, order = LocalModels(workspace), []

    def prepare():
        BACKGROUND.set(True)
        with models._turn():
            order.append("bank")

    background = threading.Thread(target=prepare)
    with models._turn():
        background.start()
        background.join(0.2)  # it waits, or else has long since finished
        with models._turn():
            order.append("teacher")
    background.join()
    assert order == ["teacher", "bank"]


def test_without_the_hub_a_first_run_says_what_to_do_and_later_runs_do_not_notice(tmp_path):
    locate(BERT)
    script = (
        "import time; time.sleep = lambda seconds: None;"  # the hub's client waits between tries
        f"from clozework.model.hub import locate; print(locate({BERT!r}).revision)"
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = {**os.environ, "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}

        def run(**more):
            command = [sys.executable, "-c", script]
            return subprocess.run(command, env=offline | more, capture_output=True, text=True)

        assert run().stdout.strip() == locate(BERT).revision
        assert "Check the internet connection" in run(HF_HUB_CACHE=str(tmp_path)).stderr


def test_onnx_runtime_keeps_no_record_to_send(tmp_path):
    home = {name: str(tmp_path) for name in ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA")}
    environment = {k: v for k, v in os.environ.items() if k not in ("ORT_DISABLE_TELEMETRY", "CI")}
    command = [sys.executable, "-c", "import clozework.model.compiled"]
    subprocess.run(command, env=environment | home, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_tab_has_its_words_tagged_without_loading_nltk(workspace, shared):
    script = (
        "import sys; from clozework.ui.workbench import Workbench; Workbench();"
        "from clozework.english.tagger import tag_at;"
        "print(tag_at('We saw the river.', 7), 'nltk' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "DT False\n"
