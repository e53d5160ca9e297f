"""Sets clozework up in .venv beside this file, then runs it. Needs only Python.

python start.py            opens the workbench
python start.py --test     runs the tests; further arguments go to pytest
python start.py ARGUMENTS  runs any clozework command
"""

from __future__ import annotations  # an old Python must get as far as being told so

import ctypes
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_BUILDS = "https://download.pytorch.org/whl/cpu"

MAIN, LAB, DEV = "requirements.lock", "requirements-lab.lock", "requirements-dev.lock"
MACOS_13 = "requirements-macos13.lock"  # older releases, in place of those that need macOS 14
FURTHER_LOCKS = {"lab": [LAB], "notebooks": [LAB], "--test": [LAB, DEV]}  # by the first argument


class Computer(NamedTuple):
    """As this Python sees it: an emulated Python needs the libraries of the emulated processor."""

    system: str
    processor: str
    python: tuple[int, ...]
    release: tuple[int, ...] = ()  # of macOS, or of Linux's glibc
    has_cpp_runtime: bool = True

    @property
    def is_macos_13(self) -> bool:
        return self.system == "darwin" and self.release[:1] == (13,)


def this_computer() -> Computer:
    python = sys.version_info[:2]
    if sys.platform == "win32":
        return Computer("win32", sysconfig.get_platform(), python, (), has_cpp_runtime())
    name, glibc = platform.libc_ver()
    release = glibc if name == "glibc" else platform.mac_ver()[0]
    numbers = tuple(int(part) for part in release.split(".") if part.isdigit())
    return Computer(sys.platform, platform.machine(), python, numbers)


def has_cpp_runtime() -> bool:
    try:
        ctypes.CDLL("msvcp140_1.dll")
    except OSError:
        return False
    return True


def obstacle(computer: Computer) -> str | None:
    """Why the locked libraries have no builds for this computer, and what to do about it."""
    system, processor, python, release, _ = computer
    if system == "darwin" and processor != "arm64":
        return (
            "This set-up does not work on a Mac with an Intel processor: PyTorch, which clozework "
            "needs, is no longer made for it.\nIf About This Mac shows an Apple chip, only this "
            "Python is the Intel kind: install Python 3.13 from python.org and use that."
        )
    if system == "darwin" and release < (13,):
        return "clozework needs macOS 13 or newer. Update macOS, then try again."
    if system == "win32" and processor != "win-amd64":
        return (
            "clozework cannot run in an ARM or 32-bit Python: libraries that it needs are not made "
            'for them.\nInstall Python 3.13 with python.org\'s "Windows installer (64-bit)", which '
            "Windows 11 also runs on ARM, then run: py -V:3.13 start.py"
        )
    if system not in ("darwin", "win32") and (
        system != "linux" or processor not in ("x86_64", "aarch64") or release < (2, 28)
    ):
        return (
            "clozework needs Windows, macOS, or a 64-bit Linux with glibc 2.28 or newer, "
            "such as Debian 10 or Ubuntu 20.04."
        )
    newest = 13 if computer.is_macos_13 else 14
    if not (3, 11) <= python <= (3, newest):
        return (
            f"On this computer clozework needs Python 3.11 to 3.{newest}, and this is "
            f"{python[0]}.{python[1]}.\nInstall Python 3.13 from python.org and use that."
        )
    if not computer.has_cpp_runtime:
        return (
            "clozework needs Microsoft's free Visual C++ runtime, which this computer lacks.\n"
            "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, then try again."
        )
    return None


def pins(lock: str, computer: Computer) -> list[str]:
    lines = (ROOT / lock).read_text().splitlines()
    if lock == MAIN and computer.is_macos_13:
        older = (ROOT / MACOS_13).read_text().splitlines()
        replaced = {line.partition("==")[0] for line in older}
        return older + [line for line in lines if line.partition("==")[0] not in replaced]
    return lines


def pip(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(
            "Set-up failed; the lines above say why. The usual causes are a lost connection and "
            "a full disk. Run this again to carry on."
        )


def install(lock: str, computer: Computer) -> None:
    """Installs exactly what the lock file lists, unless that was done before."""
    lines = pins(lock, computer)
    stamp = ENVIRONMENT / f"{lock}.installed"
    wanted = hashlib.sha256("\n".join(lines).encode() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    is_new = not any(ENVIRONMENT.glob("*.installed"))
    if is_new and (reason := obstacle(computer)):
        sys.exit(reason)
    takes = "a moment" if lock == LAB else "a few minutes"
    print(f"Setting up. This takes {takes}, once.", file=sys.stderr)
    if is_new:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")  # as `python -m venv`
    for line in lines:
        if line.startswith("torch==") and computer.system == "linux":
            # Linux's default torch brings gigabytes of CUDA, which only an NVIDIA card can use.
            has_card = shutil.which("nvidia-smi")
            pip(line, *([] if has_card else ["--retries", "1", "--extra-index-url", CPU_BUILDS]))
    (ENVIRONMENT / lock).write_text("\n".join(lines))
    pip("--no-deps", "--requirement", str(ENVIRONMENT / lock))
    if lock == MAIN:
        pip("--no-deps", "--editable", str(ROOT))
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    first, computer = "".join(arguments[:1]), this_computer()
    try:
        for lock in (MAIN, *FURTHER_LOCKS.get(first, ())):
            install(lock, computer)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. Run this again to finish it.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Set-up failed: {error}\nCheck that you may write in {ROOT}, that the disk has room "
            "and that Python has its venv and pip modules, then try again."
        )
    module = "clozework"
    if first == "--test":
        os.chdir(ROOT)
        module, arguments = "pytest", arguments[1:]
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches both processes, and it is for clozework to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
