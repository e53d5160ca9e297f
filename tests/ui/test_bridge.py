import errno
import subprocess
import sys
import threading
from importlib import import_module
from inspect import getmembers, signature
from pathlib import Path
from queue import Queue

import numpy as np
import pytest

from clozework.errors import ClozeworkError
from clozework.items import Missing, validator
from clozework.ui.page import Download, Page, action, job
from clozework.ui.session import Session
from clozework.ui.workbench import PAGES
from clozework.widgets.bridge import Bridge, plain


class Sample(Page):
    failure = None

    @action
    def fail(self):
        raise self.failure

    @action
    def copy(self, file: Path):
        self.upload = file
        return Download(file.name, file.read_bytes())

    @job
    def count(self, progress):
        try:
            yield "first"
            while True:
                progress("Counting", 1, None)
        finally:
            self.ended.set()

    @job
    def name_later(self):
        self.renamed.wait(60)
        return self.reviewer

    @action
    def repeat(self, words: list[str], times: int = 1):
        return words * times

    def private(self):
        return "secret"


class Browser:
    def __init__(self, workspace):
        self.page, self.replies = Sample(Session(workspace)), Queue()
        self.bridge = Bridge(lambda name: self.page, lambda *reply: self.replies.put(reply))

    def send(self, kind, buffers=(), **message):
        self.bridge.receive({"id": "1", "kind": kind, **message}, buffers)

    def call(self, action, **args):
        self.send("call", page="sample", action=action, args=args)
        return self.replies.get(timeout=60)


@pytest.fixture
def client(workspace):
    return Browser(workspace)


@pytest.mark.parametrize(
    ("failure", "shown"),
    [
        (ClozeworkError("Choose a word."), "Choose a word."),
        (OSError(errno.ENOSPC, "No space left on device"), "the disk has room"),
        (KeyError("bug"), "Something went wrong inside clozework (KeyError"),
    ],
)
def test_every_failure_reaches_the_page(client, failure, shown):
    client.page.failure = failure
    reply, _ = client.call("fail")
    assert reply["kind"] == "error"
    assert shown in reply["value"]


def test_only_marked_methods_can_be_called(client):
    assert client.call("private")[0]["kind"] == "error"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"words": "tea"}, "words"),
        ({"words": ["tea"], "times": None}, "times"),
        ({"words": ["tea"], "often": 2}, "often"),
        ({"times": 2}, "words"),
    ],
)
def test_a_call_is_held_to_the_methods_annotations(client, arguments, named):
    reply, _ = client.call("repeat", **arguments)
    assert reply["kind"] == "error"
    assert f'"{named}"' in reply["value"]
    assert client.call("repeat", words=["tea"], times=2)[0]["value"] == ["tea", "tea"]


@pytest.mark.parametrize("name", ["shell", *PAGES])
def test_every_argument_of_every_page_can_be_validated(name):
    classes = vars(import_module(f"clozework.ui.{name}")).values()
    pages = [one for one in classes if isinstance(one, type) and issubclass(one, Page)]
    methods = [m for page in pages for _, m in getmembers(page) if hasattr(m, "runs_as")]
    assert methods
    for method in methods:
        for parameter in list(signature(method).parameters.values())[1:]:
            assert validator(parameter.annotation).pydantic_complete, method


def test_a_job_delivers_parts_until_it_is_cancelled(client):
    client.page.ended = threading.Event()
    assert client.call("count")[0] == {"id": "1", "kind": "part", "value": "first"}
    assert client.replies.get(timeout=60)[0]["value"]["label"] == "Counting"
    client.send("cancel")
    assert client.page.ended.wait(60)


def test_an_upload_is_joined_and_then_deleted(client):
    file = {"upload": 0, "name": "week 1/wörds.txt"}
    for chunk in (b"one ", b"two"):
        client.send("chunk", [memoryview(chunk)], file=file)
        assert client.replies.get_nowait()[0]["kind"] == "stored"
    reply, buffers = client.call("copy", file=file)
    assert (reply["value"], buffers) == ("wörds.txt", [b"one two"])
    assert not client.page.upload.exists()


def test_results_become_strict_json():
    value = {1: (np.float32(0.5), float("nan"), np.arange(2)), "word": Missing("a", "b")}
    assert plain(value) == {"1": [0.5, None, [0, 1]], "word": {"word": "a", "reason": "b"}}


def test_a_job_keeps_the_name_that_it_was_started_under(workspace):
    browser = Browser(workspace)
    session, browser.page.renamed = browser.page.session, threading.Event()
    session.reviewer = "Ann"
    browser.send("call", page="sample", action="name_later", args={})
    session.reviewer = "Ben"
    browser.page.renamed.set()
    assert browser.replies.get(timeout=60)[0]["value"] == "Ann"


def test_packages_that_jobs_share_are_whole_before_any_job_starts():
    shared = {"clozework.generate.methods", "clozework.corpus.word_lists", "ftfy.fixes"}
    code = f"import sys, clozework.ui.workbench; print(*{shared} - set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
