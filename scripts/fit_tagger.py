"""Trains the tagger, and prints its accuracy on sentences held out.

python scripts/fit_tagger.py FOLDER

FOLDER holds train, dev and test.tsv.gz, with a word a line: form, lemma, universal tag, Penn tag.
They are the English Web Treebank, which seldom has "water" as a verb. So a first tagger also tags
some of the lexicon's sentences, whose headword's class is known, and a second learns from both.
"""

import gzip
import json
import random
import sys
import zlib
from pathlib import Path
from statistics import fmean

from nltk.tag.perceptron import PerceptronTagger

from clozework.english import forms, lexicon
from clozework.english.tagger import TOKEN, WEIGHTS

_LEAST_WEIGHT = 0.3  # smaller ones double the file and change almost nothing


def sentences(file: Path) -> list[list[tuple[str, str]]]:
    blocks = gzip.decompress(file.read_bytes()).decode().strip().split("\n\n")
    rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [[(row[0], row[3]) for row in block] for block in rows]


def examples(tagger: PerceptronTagger, senses: list[lexicon.Sense]) -> list[list[tuple[str, str]]]:
    found = []
    for sense in senses:
        form = forms.BASE_FORM[sense.word_class]
        for text in sense.examples:
            tags = tagger.tag(TOKEN.findall(text))
            found.append([(w, form if w == sense.word and t[:2] != form else t) for w, t in tags])
    return found


def class_accuracy(tagger: PerceptronTagger, senses: list[lexicon.Sense]) -> float:
    return fmean(
        forms.word_class(tag) == sense.word_class
        for sense in senses
        for text in sense.examples
        for word, tag in tagger.tag(TOKEN.findall(text))
        if word == sense.word
    )


def main(folder: Path) -> None:
    random.seed(0)
    treebank = sentences(folder / "train.tsv.gz") + sentences(folder / "dev.tsv.gz")
    senses = [sense for sense in lexicon.every_sense() if len(forms.forms_of(sense.word)) > 1]
    held_out = [sense for sense in senses if zlib.crc32(sense.word.encode()) % 10 == 0]
    first, tagger = PerceptronTagger(load=False), PerceptronTagger(load=False)
    first.train(treebank, nr_iter=3)
    tagger.train(treebank + examples(first, [sense for sense in senses if sense not in held_out]))
    for name, each in (("treebank alone", first), ("both", tagger)):
        print(f"Unseen words of several classes, {name}: {class_accuracy(each, held_out):.1%}")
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
