import errno
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from export import readers
from export.samples import DRAG, EVERYTHING, FINISH, item

from clozework.cli import cli
from clozework.corpus.blocklists import BlockLists
from clozework.errors import ClozeworkError, explain
from clozework.export import export, json_file, read_json
from clozework.items import Test
from clozework.sets import Sets


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def sets(workspace):
    Sets(workspace).import_tests("Unit 4", EVERYTHING)
    return Sets(workspace)


def test_json_comes_back_without_loss_in_another_workspace(sets, tmp_path, monkeypatch):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    run("export", "Unit 4", "--format", "JSON", "--output", first)
    monkeypatch.setenv("CLOZEWORK_HOME", str(tmp_path / "other"))
    assert json.loads(run("import", first, "--json").stdout)["added"] == 13
    assert json.loads(run("import", first, "--json").stdout)["added"] == 0
    run("export", "Unit 4", "--output", second)
    assert second.read_bytes() == first.read_bytes()
    assert read_json(second).tests == EVERYTHING


def test_a_folder_gets_a_file_named_after_the_title(sets, tmp_path):
    run("export", "approved", "--format", "csv", "--output", tmp_path, "--title", "../Week 2")
    data = (tmp_path / "Week-2.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbftest,") and data.endswith(b"\r\n")
    assert len(readers.csv_rows(data)) == 13


def test_words_blocked_since_the_approval_are_named(sets, workspace, tmp_path):
    BlockLists(workspace).save("Class 5", ["tea", "ticket"])
    result = run("export", "Unit 4", "--output", tmp_path / "a.pdf", "--json")
    in_bank, in_sentence = json.loads(result.stdout)["warnings"]
    assert '"ticket", which is blocked' in in_bank and '"tea", which is blocked' in in_sentence
    assert in_sentence in result.stderr


def test_nothing_is_left_out_unless_asked(sets, tmp_path):
    output = tmp_path / "unit.h5p"
    with pytest.raises(ClozeworkError, match="The doctor works in a hospital"):
        run("export", "Unit 4", "--output", output)
    assert not output.exists()
    result = run("export", "Unit 4", "--output", output, "--leave-out")
    assert "The doctor works in a hospital" in result.stderr
    assert "Wrote 11 items" in result.stdout and "Drag the Words 1.10" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["approved", "--output", "a.csv"], "no approved items"),
        (["Unit 9", "--output", "a.csv"], 'no set "Unit 9"'),
        (["approved", "--output", "a.txt"], "Add --format"),
        (["approved", "--format", "gift", "--output", "a.txt"], 'no format "gift"'),
    ],
)
def test_bad_requests_name_their_cause(workspace, arguments, message):
    with pytest.raises(ClozeworkError, match=message):
        run("export", *arguments)


def test_a_full_disk_leaves_the_earlier_file_whole(sets, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    output = tmp_path / "out" / "unit.csv"
    run("export", "Unit 4", "--output", output)
    earlier = output.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError) as failure:
        run("export", "Unit 4", "--format", "json", "--output", output)
    assert str(output) in explain(failure.value)
    assert (list(output.parent.iterdir()), output.read_bytes()) == ([output], earlier)


@pytest.mark.slow
def test_exporting_imports_no_torch(sets, tmp_path):
    command = ["-X", "importtime", "-m", "clozework", "export", "approved", "--output", "a.html"]
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, check=True)
    assert b"onnxruntime" in done.stderr and b" torch" not in done.stderr


def test_spreadsheets_keep_text_as_text():
    tests = [Test("finish", (item("- Is it |true|?"), item("=1+1 is not |1/2|.")))]
    rows = readers.xlsx_rows(export("Unit 4", tests, "xlsx").data)
    assert [(row["sentence"], row["answer"]) for row in rows] == [
        ("- Is it true?", "true"),
        ("=1+1 is not 1/2.", "1/2"),
    ]
    rows = readers.csv_rows(export("Unit 4", tests, "csv").data)
    assert [row["sentence"] for row in rows] == ["'- Is it true?", "'=1+1 is not 1/2."]


GOOD = export("Unit 4", [DRAG, FINISH], "json").data.decode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_saved_by_notepad_is_read(tmp_path, encoding):
    (tmp_path / "set.json").write_text(GOOD, encoding=encoding, newline="\r\n")
    assert read_json(tmp_path / "set.json").tests == (DRAG, FINISH)


BAD_FILES = {
    "empty": ("", "not complete JSON"),
    "cut off": (GOOD[:500], "not complete JSON"),
    "endlessly nested": ("[" * 100_000, "not complete JSON"),
    "a list": ("[1, 2]", "no tests"),
    "newer": (GOOD.replace('"version": 1', '"version": 2'), "Upgrade"),
    "unknown type": (GOOD.replace('"type": "finish"', '"type": "essay"'), 'no test type "essay"'),
    "not a number": (GOOD.replace('"score": 0.9', '"score": NaN'), "tests.0.items.1.score"),
    "half a character": (GOOD.replace("Tom", "T\\ud800m"), "tests.0.items.0.sentence"),
    "gap moved": (GOOD.replace("Tom", "Tommy"), 'the answer is "board"'),
    "gap outside": (GOOD.replace('"end": 5,', '"end": 500,'), "outside the sentence"),
}


@pytest.mark.parametrize(("text", "message"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_imports_nothing(workspace, tmp_path, text, message):
    (tmp_path / "set.json").write_text(text, encoding="utf-8")
    with pytest.raises(ClozeworkError, match=f"set.json cannot be imported.*{message}"):
        run("import", tmp_path / "set.json")
    assert Sets(workspace).tests("approved") == []


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(json_file, "MAX_JSON_MB", 0.001)
    (tmp_path / "set.json").write_text(GOOD, encoding="utf-8")
    with pytest.raises(ClozeworkError, match="over the limit"):
        read_json(tmp_path / "set.json")


def test_a_path_that_ends_in_a_slash_is_a_folder_even_if_new(sets, tmp_path):
    run("export", "Unit 4", "--format", "csv", "--output", f"{tmp_path}/handouts/")
    assert [path.suffix for path in (tmp_path / "handouts").iterdir()] == [".csv"]
