"""Is the dictation voice intelligible, and how many words does it know?

Usage: python benchmarks/voice.py WORDS.csv [COUNT [VARIETY]]. The first column holds the words.
"""

import csv
import io
import random
import re
import sys
from pathlib import Path

import soundfile
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from clozework.export.pronunciation import Unspeakable, pronounce
from clozework.export.speech import VOICES, speak
from clozework.items import Item, Settings

LISTENER = "openai/whisper-base"


def phonemes(word: str, variety: str) -> str | None:
    alone = Item(
        word=word, sentence=word, start=0, end=len(word), settings=Settings(variety=variety)
    )
    try:
        return pronounce(alone)
    except Unspeakable:
        return None


def main(path: str, count: str = "30", variety: str = "american") -> None:
    with Path(path).open(encoding="utf-8-sig") as file:
        listed = [row[0] for row in csv.reader(file)][1:]
    words = sorted({word for word in listed if re.fullmatch("[a-z]{3,}", word)})
    known = {word: said for word in words if (said := phonemes(word, variety))}
    print(f"The voice knows {len(known)} of {len(words)} words.")

    processor = WhisperProcessor.from_pretrained(LISTENER)
    model = WhisperForConditionalGeneration.from_pretrained(LISTENER)
    right = size = 0
    sample = random.Random(0).sample(list(known), int(count))
    for word in sample:
        recording = speak(known[word], VOICES[variety])
        wave, rate = soundfile.read(io.BytesIO(recording))
        sound = processor(
            resample_poly(wave, 16000, rate), sampling_rate=16000, return_tensors="pt"
        )
        tokens = model.generate(sound.input_features, language="en", max_new_tokens=16)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        size += len(recording)
        if re.findall("[a-z]+", heard.lower())[-1:] == [word]:
            right += 1
        else:
            print(f"{word}: heard as{heard}")
    print(f"{right} of {len(sample)} spelt right; {size / len(sample) / 1000:.0f} kB a word.")


if __name__ == "__main__":
    main(*sys.argv[1:])
