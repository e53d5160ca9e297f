"""Ctrl-C, kill -9 or a full disk strikes each long job half way, in a real process."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest
from click.testing import CliRunner

from clozework.backup import back_up
from clozework.cli import cli
from clozework.database import DRAFT_PREFIX
from clozework.workspace import Workspace

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="these signals and limits are POSIX's"),
]

# Runs a command, and lets the trouble strike when it first calls the named function.
STRIKE = """
import os, pkgutil, resource, signal, sys, threading, time
from unittest.mock import patch
from clozework.cli import main

trouble, target = sys.argv.pop(1), sys.argv.pop(1)
real = pkgutil.resolve_name(target)

def struck(*arguments):
    if trouble == "full disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))
    else:
        if trouble == "Ctrl-C in a download":
            threading.Thread(target=time.sleep, args=(3600,)).start()
        os.kill(os.getpid(), signal.SIGKILL if trouble == "kill -9" else signal.SIGINT)
    return real(*arguments)

signal.signal(signal.SIGINT, signal.default_int_handler)
with patch(target, struck):
    main()
"""
MESSAGES = {"Ctrl-C": "Stopped.", "kill -9": "", "full disk": "has room"}
JOBS = {
    "add notes.txt": "clozework.corpus.store.insert",
    "remove Week_1": "clozework.corpus.store.delete",
    "backup earlier.zip": "zipfile.ZipFile.write",
    "restore earlier.zip": "clozework.backup._copy",
    "export Unit_4 --output earlier.csv": "pathlib.Path.write_bytes",
    "study merge colleague.json": "clozework.review.studies.store_test",
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A workspace with work in it, and the files that the jobs read or replace."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLOZEWORK_HOME", "workspace")
    stored = Workspace(shutil.copytree(Path(__file__).parent / "stored_workspace", "workspace"))
    CliRunner().invoke(cli, ["sources"])  # the first look at an old library brings it up to date
    back_up(stored, Path("earlier.zip"))
    stored.set_setting("since the backup", True)
    Path("earlier.csv").write_text("An earlier export")
    Path("notes.txt").write_text("It rained for the whole afternoon.")
    return stored


def split(job):
    return [word.replace("_", " ") for word in job.split()]


def strike(trouble, job):
    command = [sys.executable, "-c", STRIKE, trouble, JOBS[job], *split(job)]
    # This returns only once every process that holds the pipes has ended.
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def contents(workspace):
    found = [Path(name).read_bytes() for name in ("earlier.zip", "earlier.csv")]
    for database in (workspace.work, workspace.library):
        with closing(sqlite3.connect(database)) as db:
            found.append(db.serialize()[100:])  # past the header, which holds the journal mode
    return list(map(crc32, found))


@pytest.mark.parametrize("trouble", MESSAGES)
@pytest.mark.parametrize("job", JOBS)
def test_nothing_is_lost_and_the_job_can_be_run_again(stored, job, trouble):
    if "merge" in job:
        CliRunner().invoke(cli, ["study", "send", "Trial", "--output", "colleague.json"])
        stored.work.unlink()
        stored = Workspace()
    before = contents(stored)

    done = strike(trouble, job)

    assert done.returncode == {"Ctrl-C": 130, "kill -9": -9, "full disk": 1}[trouble]
    assert MESSAGES[trouble] in done.stderr
    assert len(done.stderr.strip().splitlines()) <= 1
    assert contents(stored) == before
    assert trouble == "kill -9" or not list(Path().rglob(f"{DRAFT_PREFIX}*"))
    assert CliRunner().invoke(cli, split(job), catch_exceptions=False).exit_code == 0
    assert contents(stored) != before


def test_ctrl_c_does_not_wait_for_a_download_or_a_model(stored):
    assert strike("Ctrl-C in a download", "backup earlier.zip").returncode == 130


def test_a_letter_that_the_console_lacks_is_no_failure(command, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "\\u0141ukasz" in command("block", "--word", "x", "--name", "Łukasz").stdout
