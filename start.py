"""Sets clozework up in .venv beside this file, then runs it. Needs only Python.

python start.py            opens the workbench
python start.py --test     runs the tests; further arguments go to pytest
python start.py ARGUMENTS  runs any clozework command
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_BUILDS = "https://download.pytorch.org/whl/cpu"


def pip(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit("Set-up failed. Check the internet connection and disk space, then try again.")


def install(lock: Path) -> None:
    """Installs exactly what the lock file lists, unless that was done before."""
    stamp = ENVIRONMENT / f"{lock.name}.installed"
    wanted = hashlib.sha256(lock.read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. This takes a few minutes, once.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("*.installed")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")  # as `python -m venv`
    for line in lock.read_text().splitlines():
        if line.startswith("torch==") and sys.platform == "linux":
            # Linux's default torch brings gigabytes of CUDA, which only an NVIDIA card can use.
            has_card = shutil.which("nvidia-smi")
            pip(line, *([] if has_card else ["--retries", "1", "--extra-index-url", CPU_BUILDS]))
    pip("--no-deps", "--requirement", str(lock))
    pip("--no-deps", "--editable", str(ROOT))
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("clozework needs Python 3.11 or newer. Get it from python.org.")
    testing = arguments[:1] == ["--test"]
    try:
        install(ROOT / "requirements.lock")
        if testing:
            install(ROOT / "requirements-dev.lock")
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. Run this again to finish it.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Set-up failed: {error}\nCheck that you may write in {ROOT}, that the disk has room "
            "and that Python has its venv and pip modules, then try again."
        )
    module = "clozework"
    if testing:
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
