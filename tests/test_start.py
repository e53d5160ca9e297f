"""What start.py makes of computers that the tests do not run on."""

import pytest

import start
from clozework.errors import explain
from start import Computer, obstacle, pins

VENTURA = Computer("darwin", "arm64", (3, 13), (13, 6))


@pytest.mark.parametrize(
    "computer",
    [
        start.this_computer(),
        VENTURA,
        Computer("darwin", "arm64", (3, 14), (26, 0)),
        Computer("win32", "win-amd64", (3, 11)),
        Computer("linux", "aarch64", (3, 12), (2, 28)),
    ],
)
def test_supported_computers_meet_no_obstacle(computer):
    assert obstacle(computer) is None


@pytest.mark.parametrize(
    ("computer", "cause"),
    [
        (Computer("darwin", "x86_64", (3, 9), (14, 5)), "Intel processor"),
        (Computer("darwin", "arm64", (3, 12), (12, 7)), "macOS 13 or newer"),
        (VENTURA._replace(python=(3, 14)), "Python 3.11 to 3.13, and this is 3.14"),
        (VENTURA._replace(python=(3, 9)), "this is 3.9"),
        (Computer("win32", "win-arm64", (3, 13)), "Windows installer (64-bit)"),
        (Computer("win32", "win32", (3, 13)), "Windows installer (64-bit)"),
        (Computer("win32", "win-amd64", (3, 15)), "Python 3.11 to 3.14"),
        (Computer("win32", "win-amd64", (3, 13), has_cpp_runtime=False), "Visual C++"),
        (Computer("linux", "x86_64", (3, 12), ()), "glibc"),
        (Computer("linux", "armv7l", (3, 12), (2, 36)), "64-bit Linux"),
    ],
)
def test_an_obstacle_is_named_before_anything_is_installed(computer, cause, monkeypatch, tmp_path):
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "this_computer", lambda: computer)
    with pytest.raises(SystemExit) as stopped:
        start.main([])
    assert cause in stopped.value.code
    assert not any(tmp_path.iterdir())


def test_macos_13_gets_its_own_releases_in_place_of_the_usual():
    usual, older = (pins(start.MAIN, one) for one in (VENTURA._replace(release=(14,)), VENTURA))
    replaced = {line.partition("==")[0] for line in set(usual) - set(older)}
    assert {"torch", "onnxruntime"} <= replaced
    for name in replaced:
        assert sum(line.startswith(f"{name}==") for line in older) == 1


def test_the_lab_is_set_up_when_first_used_and_only_once(monkeypatch, tmp_path):
    installed = []
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(start, "pip", lambda *arguments: installed.append(arguments[-1]))
    monkeypatch.setattr(start.os, "execv", lambda *_: start.sys.exit())
    monkeypatch.setattr(start.subprocess, "call", lambda *_: 0)
    lab_installs = []
    for arguments in (["check", "test.docx"], ["lab", "thesis"], ["lab", "thesis"]):
        with pytest.raises(SystemExit):
            start.main(arguments)
        lab_installs.append(installed.count(str(tmp_path / start.LAB)))
    assert lab_installs == [0, 1, 1]


def test_a_library_that_windows_cannot_load_points_to_the_runtime():
    assert "Visual C++" in explain(ImportError("DLL load failed while importing cygrpc."))
