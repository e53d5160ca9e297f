"""Trains the tagger on the English Web Treebank, and prints its accuracy on the test split.

python scripts/fit_tagger.py FOLDER

FOLDER holds train, dev and test.tsv.gz, with a word a line: form, lemma, universal tag, Penn tag.
"""

import gzip
import json
import random
import sys
from pathlib import Path

from nltk.tag.perceptron import PerceptronTagger

from clozework.english.tagger import WEIGHTS

_LEAST_WEIGHT = 0.3  # smaller ones double the file and change almost nothing


def sentences(file: Path) -> list[list[tuple[str, str]]]:
    blocks = gzip.decompress(file.read_bytes()).decode().strip().split("\n\n")
    rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [[(row[0], row[3]) for row in block] for block in rows]


def main(folder: Path) -> None:
    random.seed(0)
    tagger = PerceptronTagger(load=False)
    tagger.train(sentences(folder / "train.tsv.gz") + sentences(folder / "dev.tsv.gz"))
    weights, words, classes = tagger.encode_json_obj()
    kept = {
        feature: strong
        for feature, own in weights.items()
        if (strong := {tag: round(w, 1) for tag, w in own.items() if abs(w) >= _LEAST_WEIGHT})
    }
    stored = [kept, words, sorted(classes)]
    WEIGHTS.write_bytes(gzip.compress(json.dumps(stored, sort_keys=True).encode(), mtime=0))
    accuracy = PerceptronTagger.decode_json_obj(stored).accuracy(sentences(folder / "test.tsv.gz"))
    print(f"Penn tags right: {accuracy:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
