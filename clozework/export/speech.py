"""Speaks words with a Piper voice, run directly by ONNX Runtime."""

import json
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from clozework.errors import ClozeworkError
from clozework.export.format import Quiz
from clozework.export.presenting import audio_name, spoken_items
from clozework.export.pronunciation import pronounce
from clozework.progress import Progress, silent

REPOSITORY = "rhasspy/piper-voices"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

# The voice learnt from sentences, and slurs a word that stands alone.
_FRAME = "ðə wˈɜːd ɪz, {}."
_SCALES = (0.33, 1.15, 0.2)  # little noise, a slow pace and an even rhythm
_PAUSE_SECONDS = 0.25  # phones and Bluetooth speakers swallow the start of a sound


def recordings(quiz: Quiz) -> dict[str, bytes]:
    """An MP3 for each item that is spoken, under its `audio_name`."""
    items = spoken_items(quiz.tests)
    if items:
        fetch_voice(quiz.progress)
    sounds = {}
    for done, item in enumerate(items):
        quiz.progress("Recording the words", done, len(items))
        sounds[audio_name(item)] = speak(item.answer, item.word_class)
    return sounds


def fetch_voice(progress: Progress = silent) -> list[Path]:
    """The model and its settings. Once they are in the hub's cache, no network is used."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = []
    for name in (VOICE, f"{VOICE}.json"):
        path = try_to_load_from_cache(REPOSITORY, name)
        if not isinstance(path, str):
            progress("Downloading the voice (63 MB, once)", 0, None)
            try:
                path = hf_hub_download(REPOSITORY, name)
            except Exception as error:
                raise ClozeworkError(
                    f"The voice for dictation could not be downloaded from {REPOSITORY} on "
                    "huggingface.co. Check the internet connection and that the disk has room, "
                    "then try again. Worksheets need no voice."
                ) from error
        paths.append(Path(path))
    return paths


@cache
def _voice() -> tuple[Any, dict[str, Any]]:
    import onnxruntime

    model, settings = fetch_voice()
    return onnxruntime.InferenceSession(model), json.loads(settings.read_bytes())


@lru_cache(maxsize=2000)
def speak(text: str, word_class: str = "other") -> bytes:
    """MP3 of "The word is …", with no tags that could name the word."""
    import numpy as np
    import soundfile

    phonemes = pronounce(text, word_class)
    if phonemes is None:
        raise ClozeworkError(f'The voice does not know "{text}". Choose another word.')
    session, settings = _voice()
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
