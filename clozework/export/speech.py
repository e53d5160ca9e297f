"""Speaks words with a Piper voice, run directly by ONNX Runtime."""

import json
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from clozework.errors import ClozeworkError
from clozework.export.format import Quiz
from clozework.export.presenting import audio_name, spoken_items
from clozework.export.pronunciation import pronounce
from clozework.items import Item
from clozework.progress import Progress, silent


class Voice(NamedTuple):
    file: str
    megabytes: int


REPOSITORY = "rhasspy/piper-voices"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
VOICES = {
    "american": Voice("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", 63),
    "british": Voice("en/en_GB/cori/high/en_GB-cori-high.onnx", 114),
}

# The voices learnt from sentences, and slur a word that stands alone.
_FRAME = "ðə wˈɜːd ɪz, {}."
_SCALES = (0.33, 1.15, 0.2)  # little noise, a slow pace and an even rhythm
_PAUSE_SECONDS = 0.25  # phones and Bluetooth speakers swallow the start of a sound


def recordings(quiz: Quiz) -> dict[str, bytes]:
    """An MP3 for each item that is spoken, under its `audio_name`."""
    items = spoken_items(quiz.tests)
    for voice in dict.fromkeys(map(voice_of, items)):
        fetch_voice(voice, quiz.progress)
    sounds = {}
    for done, item in enumerate(items):
        quiz.progress("Recording the words", done, len(items))
        sounds[audio_name(item)] = speak(pronounce(item), voice_of(item))
    return sounds


def voice_of(item: Item) -> Voice:
    return VOICES[item.settings.variety or "american"]


def fetch_voice(voice: Voice, progress: Progress = silent) -> list[Path]:
    """The model and its settings. Once they are in the hub's cache, no network is used."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = []
    for name in (voice.file, f"{voice.file}.json"):
        path = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        if not isinstance(path, str):
            progress(f"Downloading the voice ({voice.megabytes} MB, once)", 0, None)
            try:
                path = hf_hub_download(REPOSITORY, name, revision=REVISION)
            except Exception as error:
                raise ClozeworkError(
                    f"The voice for dictation could not be downloaded from {REPOSITORY} on "
                    "huggingface.co. Check the internet connection and that the disk has room, "
                    "then try again. Worksheets need no voice."
                ) from error
        paths.append(Path(path))
    return paths


@cache
def _loaded(voice: Voice) -> tuple[Any, dict[str, Any]]:
    import onnxruntime

    model, settings = fetch_voice(voice)
    return onnxruntime.InferenceSession(model), json.loads(settings.read_bytes())


@lru_cache(maxsize=2000)
def speak(phonemes: str, voice: Voice) -> bytes:
    """MP3 of "The word is …", with no tags that could name the word."""
    import numpy as np
    import soundfile

    session, settings = _loaded(voice)
    # Piper's voices expect a start mark, an end mark and padding between the symbols.
    symbols = "_".join(f"^{_FRAME.format(phonemes)}$")
    ids = [number for symbol in symbols for number in settings["phoneme_id_map"][symbol]]
    inputs = {
        "input": np.array([ids], np.int64),
        "input_lengths": np.array([len(ids)], np.int64),
        "scales": np.array(_SCALES, np.float32),
    }
    wave = session.run(None, inputs)[0].ravel()
    rate = settings["audio"]["sample_rate"]
    wave = np.pad(0.9 * wave / np.abs(wave).max(), int(_PAUSE_SECONDS * rate))
    with TemporaryDirectory() as folder:  # writing to memory would swallow a Ctrl-C
        file = Path(folder, "word.mp3")
        soundfile.write(file, wave, rate, compression_level=0.5, bitrate_mode="VARIABLE")
        return file.read_bytes()
