import bz2
import io
from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from clozework.corpus.downloads import CORPORA
from clozework.errors import ClozeworkError
from clozework.items import Credit

TATOEBA = bz2.compress(b"7\teng\tWe take the bus to school.\tann\t\\N\t2020-01-01 10:00:00\n")


@pytest.fixture
def publish(monkeypatch):
    """Serves one answer on loopback in place of a corpus's publisher."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers, agents = [], []

    def publish(name, body, *, status=200, length=None, checksum=""):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                agents.append(self.headers["User-Agent"])
                self.send_response(status)
                self.send_header("Content-Length", str(length or len(body)))
                self.end_headers()
                self.wfile.write(body)

        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}/{CORPORA[name].url.rpartition('/')[2]}"
        monkeypatch.setitem(CORPORA, name, replace(CORPORA[name], url=url, sha256=checksum))
        return agents

    yield publish
    for server in servers:
        server.shutdown()
        server.server_close()


def test_tatoeba_keeps_author_licence_and_link(library, publish):
    agents, steps = publish("tatoeba", TATOEBA), []
    library.add(["tatoeba"], progress=lambda *step: steps.append(step))
    (sentence,) = library.sentences(source="tatoeba")
    assert sentence.credit == Credit(
        "Tatoeba", "ann", "CC BY 2.0 FR", "https://tatoeba.org/en/sentences/show/7"
    )
    assert ("Downloading Tatoeba", len(TATOEBA), len(TATOEBA)) in steps
    assert agents[0].startswith("clozework/")


def test_simple_wikipedia_keeps_title_licence_and_link(library, publish):
    url = "https://simple.wikipedia.org/wiki/April"
    text = "April is the fourth month of the year. It lasts  .\n\nReferences\n\n Months"
    row = {"id": "1", "url": url, "title": "April", "text": text}
    content = io.BytesIO()
    columns = {name: Array([value], DataType.string()) for name, value in row.items()}
    write_parquet(Table.from_pydict(columns), content)
    publish("simplewiki", content.getvalue(), checksum=sha256(content.getvalue()).hexdigest())
    library.add(["simplewiki"])
    (sentence,) = library.sentences()
    assert sentence.credit == Credit(
        "Simple English Wikipedia", "editors of “April”", "CC BY-SA 3.0", url
    )


@pytest.mark.parametrize(
    ("body", "answer", "message"),
    [
        (TATOEBA[:40], {"length": len(TATOEBA)}, "connection was cut"),
        (TATOEBA[:40], {}, "cut off"),
        (b"<html>Busy</html>", {"status": 503}, "answered 503"),
        (b"<html>Log in to the school network</html>", {}, "web page"),
        (TATOEBA, {"checksum": "0" * 64}, "not the one that was published"),
    ],
    ids=["cut", "short", "error", "portal", "checksum"],
)
def test_a_failed_download_says_why_and_changes_nothing(library, publish, body, answer, message):
    publish("tatoeba", TATOEBA)
    library.add(["tatoeba"])
    before = list(library.sentences()), library.sources()
    publish("tatoeba", body, **answer)
    with pytest.raises(ClozeworkError, match=message):
        library.add(["tatoeba"])
    assert (list(library.sentences()), library.sources()) == before
