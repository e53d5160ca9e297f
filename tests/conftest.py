import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

from clozework.api import open_generator
from clozework.english import tagger
from clozework.model import SharedModels
from clozework.model.client import address_file
from clozework.workspace import Workspace

COSTLY_FIXTURES = {"generator", "browser", "models"}  # and so every fixture that builds on one
COSTLY_FOLDERS = {"judge", "lab", "model"}

os.environ.setdefault("OMP_NUM_THREADS", "1")  # two test processes share the cores
# Or each of the many servers, tabs and commands would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_ignore_collect(collection_path, config):
    """Only to import their tests takes seconds."""
    if config.option.markexpr == "quick" and collection_path.name in COSTLY_FOLDERS:
        return True


def pytest_collection_modifyitems(items):
    """Marks `quick` each test that needs no model and no browser, and is not marked `slow`."""
    for test in items:
        is_costly = COSTLY_FIXTURES & set(test.fixturenames) or test.get_closest_marker("slow")
        if not is_costly and test.path.parent.name not in COSTLY_FOLDERS:
            test.add_marker("quick")
    items.sort(key=running_order(items))


def needs_models(test):
    return bool({"generator", "open_page"} & set(test.fixturenames))


def running_order(tests):
    """Files that need no model run while the models are prepared. Then the longest come first,
    so that both processes end together."""
    with_models = Counter(test.path for test in tests if needs_models(test))
    with_browser = {test.path for test in tests if "browser" in test.fixturenames}

    def place(test):
        file = test.path
        if file in with_models:
            return 2, file not in with_browser, -with_models[file], file
        return file in with_browser or file.parent.name in COSTLY_FOLDERS, False, 0, file

    return place


@pytest.fixture(scope="session", autouse=True)
def preparation(request):
    """The process that gets the models ready. If it fails, the tests that need them say why."""
    if not any(map(needs_models, request.session.items)):
        yield None
        return
    script = Path(__file__).with_name("prepare_models.py")
    with subprocess.Popen([sys.executable, script]) as process:
        yield process
        process.terminate()


@pytest.fixture(autouse=True)
def own_tagger():
    """One test's model process would go on tagging for all the tests after it."""
    yield
    tagger.delegate_to(tagger.tag_words)


@pytest.fixture
def compiled_here(tmp_path, monkeypatch):
    """Compiles in this process, which has torch loaded already, and outside the user's cache."""
    from clozework.model import compiler, loading

    monkeypatch.setattr(loading, "user_cache_path", lambda *names, **options: tmp_path / "cache")
    monkeypatch.setattr(loading, "_compile", lambda f, use, to: compiler.main(f.name, use, to))
    monkeypatch.setattr(loading, "_has_cuda", lambda: False)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty workspace, which commands started by the test use too."""
    monkeypatch.setenv("CLOZEWORK_HOME", str(tmp_path / "workspace"))
    return Workspace()


@pytest.fixture(scope="session")
def generator(tmp_path_factory, preparation):
    """The real models, loaded once for the session, and the starter library. Do not change it."""
    if preparation:
        preparation.wait()  # so that no test's time limit takes in a download or a compilation
    workspace = Workspace(tmp_path_factory.mktemp("starter"))
    models = SharedModels(workspace)
    models.start()
    generator = open_generator(workspace, models)
    generator.library.sources()
    yield generator
    models.close()


@pytest.fixture(scope="session")
def equip(generator):
    """Gives a workspace the starter library and the session's models, to save loading them."""
    borrowed = []

    def equip(workspace):
        lender = generator.library.workspace
        borrowed.append(shutil.copy(address_file(lender), address_file(workspace)))
        shutil.copy(lender.library, workspace.library)
        return workspace

    yield equip
    for file in borrowed:
        file.unlink(missing_ok=True)


@pytest.fixture
def command(workspace, equip):
    """Runs `clozework` on the test's workspace. With --json, `.lines` holds what it printed."""
    equip(workspace)

    def run(*arguments, fails=False):
        done = subprocess.run(
            [sys.executable, "-m", "clozework", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(done.returncode) == fails, done.stderr
        assert "Traceback" not in done.stderr
        if "--json" in arguments:
            done.lines = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run
