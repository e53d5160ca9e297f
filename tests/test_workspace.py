import shutil
import sqlite3
import zipfile
from contextlib import closing
from threading import Thread
from types import SimpleNamespace

import pytest

from clozework import backup
from clozework import workspace as workspaces
from clozework.backup import back_up, restore
from clozework.cli.output import save_file
from clozework.corpus import store
from clozework.database import reading, writing
from clozework.errors import ClozeworkError, explain
from clozework.workspace import Workspace


def make_newer(database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 999")


def files_of(workspace):
    return {file: file.read_bytes() for file in workspace.path.iterdir()}


@pytest.mark.parametrize("part", ["work", "library"])
def test_a_workspace_from_a_newer_release_is_refused_untouched(workspace, tmp_path, part):
    store.create(workspace.library)
    back_up(workspace, tmp_path / "backup.zip")
    make_newer(getattr(workspace, part))
    before = files_of(workspace)
    with pytest.raises(ClozeworkError, match="newer clozework"):
        store.create(Workspace().library)
    with pytest.raises(ClozeworkError, match="newer clozework"):
        restore(tmp_path / "backup.zip", workspace.path)
    assert files_of(workspace) == before


def test_a_migration_is_all_or_nothing(workspace, tmp_path, monkeypatch):
    workspace.set_setting("kept", 1)
    migration = tmp_path / "next.sql"
    monkeypatch.setattr(workspaces, "MIGRATIONS", [*workspaces.MIGRATIONS, migration])
    migration.write_text("DELETE FROM settings;\nNOT SQL;\n")
    with pytest.raises(sqlite3.OperationalError):
        Workspace()
    migration.write_text("CREATE TABLE more (x);\n")
    assert Workspace().setting("kept") == 1


def test_a_full_disk_is_explained_and_loses_nothing(workspace):
    workspace.set_setting("kept", 1)
    with pytest.raises(sqlite3.Error) as failure, writing(workspace.work) as db:
        db.execute("PRAGMA max_page_count = 1")
        db.execute("DELETE FROM settings")
        db.execute("INSERT INTO settings VALUES ('big', zeroblob(1000000))")
    assert "The disk is full" in explain(failure.value)
    assert workspace.setting("kept") == 1


@pytest.mark.parametrize(
    ("part", "advice"),
    [("cache", "rebuilds itself"), ("library", "add your sources"), ("work", "clozework restore")],
)
def test_a_damaged_file_is_named_with_its_own_repair(workspace, part, advice):
    file = getattr(workspace, part)
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(sqlite3.Error) as failure, reading(file):
        pass
    assert explain(failure.value).startswith(f"{file} is damaged.")
    assert advice in explain(failure.value)


def test_a_read_only_workspace_is_named(workspace):
    with pytest.raises(sqlite3.Error) as failure, reading(workspace.work) as db:
        db.execute("PRAGMA query_only = ON")  # unlike a file's mode, this also binds root
        db.execute("DELETE FROM settings")
    assert explain(failure.value).startswith(f"{workspace.work} cannot be written to.")


def test_a_backup_replaces_only_a_backup_and_only_with_a_sound_one(workspace, tmp_path):
    with zipfile.ZipFile(tmp_path / "lesson.docx", "w") as file:
        file.writestr("word/document.xml", "")
    with pytest.raises(ClozeworkError, match="is not a backup"):
        back_up(workspace, tmp_path / "lesson.docx")

    store.create(workspace.library)
    back_up(workspace, tmp_path / "backup.zip")
    good, library = (tmp_path / "backup.zip").read_bytes(), workspace.library.read_bytes()
    workspace.library.write_bytes(library[:-4096] + b"x" * 4096)
    with pytest.raises(ClozeworkError, match=r"library\.sqlite is damaged"):
        back_up(workspace, tmp_path / "backup.zip")
    assert (tmp_path / "backup.zip").read_bytes() == good


def test_a_restore_that_would_fill_the_disk_does_not_begin(workspace, tmp_path, monkeypatch):
    back_up(workspace, tmp_path / "backup.zip")
    before, room = files_of(workspace), 3 * workspace.work.stat().st_size
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=room))
    with pytest.raises(ClozeworkError, match="needs 1 MB of room"):
        restore(tmp_path / "backup.zip", workspace.path)
    assert files_of(workspace) == before


def test_no_output_takes_the_place_of_the_work(workspace):
    with pytest.raises(ClozeworkError, match="Choose another name"):
        save_file(workspace.work, b"word,answer")


def test_backup_and_restore_keep_what_they_replace(workspace, command, tmp_path):
    workspace.set_setting("day", "Monday")
    command("backup", tmp_path / "é backup.zip")
    workspace.set_setting("day", "Friday")
    workspace.library.unlink()
    command("restore", tmp_path / "é backup.zip")
    assert workspace.setting("day") == "Monday"
    assert workspace.library.exists()
    (replaced,) = workspace.path.glob("replaced-*")
    assert Workspace(replaced).setting("day") == "Friday"


def test_a_damaged_workspace_is_explained_and_can_be_restored(workspace, command, tmp_path):
    workspace.set_setting("day", "Monday")
    back_up(workspace, tmp_path / "backup.zip")
    workspace.work.write_bytes(b"not a database" * 100)
    assert "clozework restore" in command("generate", "cat", fails=True).stderr
    command("restore", tmp_path / "backup.zip")
    assert workspace.setting("day") == "Monday"


@pytest.mark.parametrize("damage", ["empty", "cut off", "other zip", "zeros", "work", "library"])
def test_a_bad_backup_changes_nothing(workspace, tmp_path, damage):
    other, archive = Workspace(tmp_path / "other"), tmp_path / "backup.zip"
    if damage in ("work", "library"):
        make_newer(getattr(other, damage))
    back_up(other, archive)
    if damage in ("other zip", "zeros"):
        with zipfile.ZipFile(archive, "w") as file:
            file.writestr("work.sqlite" if damage == "zeros" else "../work.sqlite", bytes(9000))
    elif damage in ("empty", "cut off"):
        archive.write_bytes(archive.read_bytes()[: 0 if damage == "empty" else 500])
    workspace.set_setting("day", "Monday")
    with pytest.raises(ClozeworkError, match=r"backup.zip (is damaged|was saved by a newer)"):
        restore(archive, workspace.path)
    assert workspace.setting("day") == "Monday"


def test_what_is_stored_during_a_restore_is_in_one_copy_or_the_other(
    workspace, tmp_path, monkeypatch
):
    back_up(workspace, tmp_path / "backup.zip")
    copy, writers = backup._copy, []

    def copy_while_someone_writes(source, target):
        copy(source, target)
        writers.append(Thread(target=workspace.set_setting, args=("judged meanwhile", True)))
        writers[-1].start()
        writers[-1].join(0.3)  # it waits for the restore, or else has long since finished

    monkeypatch.setattr(backup, "_copy", copy_while_someone_writes)
    workspace.set_setting("judged before", True)
    kept = restore(tmp_path / "backup.zip", workspace.path)
    writers[0].join()
    assert (Workspace(kept).setting("judged before"), workspace.setting("judged before")) == (
        True,
        None,
    )
    assert workspace.setting("judged meanwhile")
