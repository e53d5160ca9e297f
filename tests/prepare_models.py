"""Downloads and compiles what the tests use, unless it is there. conftest.py runs it."""

from concurrent.futures import ThreadPoolExecutor

from filelock import FileLock
from platformdirs import user_cache_path

from clozework.export.speech import VOICES, fetch_voice
from clozework.model import loading
from clozework.model.hub import locate
from clozework.model.names import BERT, CAUSAL, MASKED, MEANING

USES = {
    BERT: ["fast", "exact"],
    MEANING: ["sentences"],
    MASKED: ["fast"],
    CAUSAL: ["causal"],
}

cache = user_cache_path("clozework", appauthor=False, ensure_exists=True)
# Each test process runs this. The downloads keep ahead of the compiling.
with FileLock(cache / "tests.lock"), ThreadPoolExecutor(1) as downloads:
    models = downloads.map(locate, USES)
    voice = downloads.submit(fetch_voice, VOICES["american"])
    for files in models:
        for use in USES[files.name]:
            if not loading._compiled_folder(files, use).exists():
                loading.open_encoder(files, use, print)
    voice.result()
