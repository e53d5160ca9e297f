import json

import pytest
from click.testing import CliRunner

from clozework.cli import cli
from clozework.errors import ClozeworkError

BUS, RAIN = "We take the bus to school.", "It rained for the whole afternoon."


@pytest.fixture
def run(library):
    def run(*arguments):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0
        lines = result.stdout.splitlines()
        return [json.loads(line) for line in lines] if "--json" in arguments else result.stdout

    return run


def test_add_list_and_remove(run, write):
    (report,) = run("add", write("notes.txt", f"{BUS}\n{RAIN}\nNo."), "--json")
    assert (report["read"], report["kept"], report["dropped"]) == (3, 2, {"too_short": 1})
    (line,) = run("sentences", "--source", "notes.txt", "--word", "Bus", "--json")
    assert (line["text"], line["source"]) == (BUS, "notes.txt")
    assert len(run("sentences", "--limit", 1, "--json")) == 1
    assert "No." in run("sources", "--samples")
    assert [row["sentences"] for row in run("coverage", "the bus", "cat", "--json")] == [1, 0]
    assert run("remove", "notes", "--json") == [{"removed": 2}]
    assert run("sentences", "--json") == []


def test_block_lists(run, write):
    run("add", write("notes.txt", f"{BUS}\n{RAIN}"))
    run("block", write("words.txt", "bus\ns&m\n2 cups\n"))
    run("block", "--word", "rain")
    assert run("block", "--json") == [{"words.txt": ["bus", "s&m", "2 cups"], "My words": ["rain"]}]
    assert run("sentences") == ""
    run("unblock", "words.txt")
    assert BUS in run("sentences")
    run("unblock", "words.txt", "--undo")
    assert run("block", "--json")[0]["words.txt"] == ["bus", "s&m", "2 cups"]


def test_a_replaced_block_list_comes_back(run, write):
    run("block", write("words.txt", "bus\nrain\n"))
    for _ in range(2):
        run("block", write("words.txt", "rain\nwine\n"))
    assert run("block", "--word", "beer", "--name", "words.txt", "--json") == [
        {"words.txt": ["rain", "wine", "beer"]}
    ]
    run("unblock", "words.txt", "--undo")
    assert run("block", "--json") == [{"words.txt": ["rain", "wine", "beer", "bus"]}]


def test_limits(run):
    run("limits", "--longest", 25)
    assert run("limits", "--json") == [{"shortest": 5, "longest": 25}]


@pytest.mark.parametrize(
    "arguments",
    [("add", "nope"), ("remove", "nope"), ("sentences", "--source", "nope"), ("unblock", "nope")],
)
def test_bad_names_are_quoted_back(run, arguments):
    with pytest.raises(ClozeworkError, match='"nope"'):
        run(*arguments)
