import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

import clozework
from clozework.api import open_generator
from clozework.errors import ClozeworkError
from clozework.items import Entry, Settings
from clozework.review.judgments import Judgments
from clozework.service import rpc
from clozework.service.client import request_tests
from clozework.service.server import TestService, start

SECRET = "a secret of some length"
WORDS = ["kitchen", "borrow", "umbrella", "thirsty", "library", "swim", "ticket", "winter"]


@pytest.fixture(scope="module")
def address(generator):
    server, address = start(TestService(generator), SECRET)
    yield address
    server.stop(None)


def test_eight_clients_at_once_get_what_python_gets(generator, address):
    with ThreadPoolExecutor(8) as pool:
        batches = list(pool.map(lambda word: request_tests(address, SECRET, [word], seed=1), WORDS))
    assert all(batch.tests for batch in batches)
    assert batches == [generator.generate([word], Settings(seed=1)) for word in WORDS]


def test_entries_and_grammar_points_give_what_they_give_here(generator, address):
    entries = [Entry("book", "verb", "reserve", "buchen", "A2", "1"), Entry("ticket", unit="2")]
    for words, settings, options in (
        (entries, {"method": "frequency", "clue": "translation"}, {"per_word": 2}),
        ([], {"grammar": "articles", "type": "choice"}, {"count": 2}),
    ):
        batch = request_tests(address, SECRET, words, **settings, **options)
        assert batch.tests and batch == generator.generate(words, Settings(**settings), **options)


def test_the_health_check_needs_no_secret(address):
    with rpc.open_channel(address) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert reply.status == health_pb2.HealthCheckResponse.SERVING


@pytest.mark.parametrize(
    ("secret", "words", "options", "message"),
    [
        ("wrong", ["cat"], {}, "refused the secret"),
        (SECRET, ["cat"] * 201, {}, "1 to 200 words"),
        (SECRET, ["cat"], {"article": "x" * 1_100_000}, "over 1 MB"),
        (SECRET, ["cat"] * 101, {"per_word": 2}, "1 to 200 words"),
        (SECRET, [Entry("cat", level="Z9")], {}, "Z9"),
        (SECRET, [Entry("cat", "Noun")], {}, "no word class"),
        (SECRET, [], {"grammar": "articles", "approved_only": True}, "found by word"),
        (SECRET, ["cat"], {"method": "magic"}, "Choose from"),
        (SECRET, ["cat"], {"model": "another/model"}, "cannot choose the model"),
        (SECRET, ["cat"], {"timeout": 1e-6}, "ran out of time"),
    ],
)
def test_a_bad_request_is_refused_in_plain_words(address, secret, words, options, message):
    with pytest.raises(ClozeworkError, match=message):
        request_tests(address, secret, words, **options)


def test_a_busy_port_and_an_unencrypted_network_are_refused(generator, address):
    with pytest.raises(ClozeworkError, match="choose another"):
        start(TestService(generator), SECRET, port=int(address.split(":")[1]))
    with pytest.raises(ClozeworkError, match="unencrypted"):
        start(TestService(generator), SECRET, host="127.0.0.2")


def test_the_command_serves_approved_items_only(workspace, command):
    (test,) = open_generator(workspace).generate(["kitchen", "umbrella"], Settings()).tests
    approved, other = test.items
    Judgments(workspace).record(test, approved, "approve", reviewer="Ann")
    with subprocess.Popen(
        [sys.executable, "-m", "clozework", "serve", "--port", "0", "--approved-only"],
        env={**os.environ, "CLOZEWORK_SECRET": SECRET},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            client = ["--server", server.stdout.readline().split()[-1], "--secret", SECRET]
            (result,) = command("generate", "kitchen", "umbrella", *client, "--json").lines
        finally:
            server.terminate()
    assert [item["sentence"] for item in result["tests"][0]["items"]] == [approved.sentence]
    assert [missing["word"] for missing in result["missing"]] == [other.word]
    assert "Nothing answers" in command("generate", "cat", *client, fails=True).stderr


def test_the_generated_code_matches_the_published_proto(tmp_path):
    root = Path(clozework.__file__).parent.parent
    proto, code = "clozework/service/clozework.proto", "clozework/service/clozework_pb2.py"
    compiler = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--python_out={tmp_path}", proto]
    subprocess.run(compiler, cwd=root, check=True)
    assert (tmp_path / code).read_text() == (root / code).read_text()


def test_a_file_that_is_no_key_is_named(command, tmp_path):
    (key := tmp_path / "key.pem").write_text("not a key")
    refused = command("serve", "--key", key, "--certificate", key, fails=True)
    assert "not a private key and its certificate" in refused.stderr
