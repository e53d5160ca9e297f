"""Fits the levels of texts and sentences, and measures them on sources left out of the fit.

python scripts/fit_levels.py --help
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
import numpy as np
from fitting import EXISTING_PATH, fingerprint, output_option, report
from guessed_words import find_guesses
from numpy.typing import NDArray
from sklearn.linear_model import Ridge

from clozework.cefr import BANDS, LEVELS
from clozework.cli.output import json_option, progress_bar
from clozework.corpus.readers import read_columns, read_table, read_text
from clozework.corpus.text_levels import (
    LevelScale,
    level_at,
    sentence_measures,
    text_measures,
)
from clozework.errors import ClozeworkError
from clozework.progress import Progress, silent
from clozework.resources import DATA

# In the order of `text_measures` and `sentence_measures`.
TEXT_MEASURES = ("sentence length", "word level", "different words", "different hard words")
SENTENCE_MEASURES = ("length", "hardest word", "sum of word levels", "rarity", "letters")

_VERSIONS = ("elementary", "intermediate", "advanced")
_RIDGE = 0.05
# A source's level counts fully from this many texts, so that no source outweighs the others.
_ENOUGH_TEXTS = 10
_EXCERPT_WORDS = 150
_TREEBANK = {"-LRB- ": "(", " -RRB-": ")", "`` ": '"', " ''": '"'}

Floats = NDArray[np.float64]
Figures = dict[str, Any]


@dataclass(frozen=True)
class Example:
    source: str
    band: int
    measures: tuple[float, ...]


def fit_levels(
    texts: Path, onestop: Path, sentences: Path, progress: Progress = silent
) -> tuple[Figures, Figures]:
    """The content of model.json, and the figures measured."""
    train, test = (_labelled_sentences(sentences, split) for split in ("train", "test"))
    triples, openings = _triples(onestop, progress)
    examples = _published(texts, openings, progress) + _written("levels/texts", "exam-style")
    steps = np.diff(triples, axis=1).reshape(-1, len(TEXT_MEASURES))
    scale, sentence_scale = _text_scale(examples, steps), _sentence_scale(*train)
    starter = _written("starter/articles", "starter")
    figures = {
        f"texts, {source} left out": _agreement(
            _text_scale([one for one in examples if one.source != source], steps),
            [one for one in examples + starter if one.source == source],
        )
        for source in sorted({one.source for one in examples + starter})
    }
    figures["OneStop left out"] = _order(_text_scale(examples, steps[:0]), triples)
    figures["excerpts"] = _excerpt_shift(scale)
    figures["sentences, test split"] = _sentence_agreement(sentence_scale, *test)
    model = {
        "texts": _stored(scale, TEXT_MEASURES),
        "sentences": _stored(sentence_scale, SENTENCE_MEASURES),
    }
    return model, figures


def _opening(text: str) -> str:
    return fingerprint(re.sub("[^a-z]", "", text.lower())[:80])


def _detokenised(text: str) -> str:
    for mark, plain in _TREEBANK.items():
        text = text.replace(mark, plain)
    return re.sub(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[.,;:!?](?:\s|$))", "", text)


def _published(path: Path, onestop: set[str], progress: Progress) -> list[Example]:
    """Most have automatic labels. OneStop's own are dropped, to keep that source apart."""
    graded = set(json.loads((DATA / "levels" / "course-texts.json").read_text(encoding="utf-8")))
    rows, examples = read_columns(path, ("text", "label")), []
    for done, row in enumerate(rows):
        progress("Measuring texts", done, len(rows))
        if (band := row["label"].upper().rstrip("+")) not in BANDS:
            raise ClozeworkError(f'{path.name} has the label "{band[:20]}". Use A1 to C2.')
        if (opening := _opening(row["text"])) not in onestop:
            source = "course" if opening in graded else "automatic"
            measures = text_measures(_detokenised(row["text"]))
            examples.append(Example(source, BANDS.index(band), measures))
    if len({one.band for one in examples}) < len(BANDS):
        raise ClozeworkError(f"{path.name} lacks a level. Give texts at each of A1 to C2.")
    return examples


def _written(folder: str, source: str) -> list[Example]:
    return [
        Example(source, BANDS.index(path.name[:2].upper()), text_measures(read_text(path)))
        for path in sorted((DATA / folder).glob("*.txt"))
    ]


def _triples(folder: Path, progress: Progress) -> tuple[Floats, set[str]]:
    files = [sorted((folder / version).glob("*.txt")) for version in _VERSIONS]
    if not files[0] or len({len(some) for some in files}) > 1:
        raise ClozeworkError(
            f"{folder} needs the folders {', '.join(_VERSIONS)}, each with the same articles."
        )
    measures = []
    openings: set[str] = set()
    for done, paths in enumerate(zip(*files, strict=True)):
        progress("Measuring OneStop articles", done, len(files[0]))
        versions = [path.read_text("utf-8-sig", errors="replace") for path in paths]
        measures.append([text_measures(text) for text in versions])
        openings.update(map(_opening, versions))
    return np.array(measures), openings


def _labelled_sentences(folder: Path, split: str) -> tuple[Floats, Floats]:
    """Measures, and the two annotators' bands from 0."""
    rows = [row for path in sorted(folder.glob(f"*{split}.txt")) for row in read_table(path)]
    if not rows or not all(re.fullmatch("[1-6] [1-6]", " ".join(row[1:])) for row in rows):
        raise ClozeworkError(
            f"{folder} needs CEFR-SP's *{split}.txt: a sentence and two levels from 1 to 6 a line."
        )
    measures = [sentence_measures(_detokenised(row[0])) for row in rows]
    return np.array(measures), np.array([row[1:] for row in rows], dtype=float) - 1


def _regression(
    measures: Floats, bands: Floats, shares: Floats, steps: Floats
) -> tuple[Floats, float]:
    """No weight is negative: no measure of difficulty may make a text easier.

    Each row of `steps` is the difference between two versions of a text, about a level apart.
    """
    shares = shares / shares.sum()
    mean, mean_band = shares @ measures, shares @ bands
    spread = np.sqrt(shares @ (measures - mean) ** 2)
    ridge = Ridge(_RIDGE, fit_intercept=False, positive=True, tol=1e-8).fit(
        np.vstack([measures - mean, steps]) / spread,
        np.append(bands - mean_band, np.ones(len(steps))),
        sample_weight=np.append(shares, np.ones(len(steps)) / max(len(steps), 1) / 3),
    )
    weights = ridge.coef_ / spread
    return weights, mean_band - weights @ mean


def _text_scale(examples: Sequence[Example], steps: Floats) -> LevelScale:
    """Cuts lie halfway between the bands' medians, so that the end bands are not starved."""
    sizes = Counter((one.source, one.band) for one in examples)
    shares = np.array([1 / max(sizes[one.source, one.band], _ENOUGH_TEXTS) for one in examples])
    measures = np.array([one.measures for one in examples])
    bands = np.array([one.band for one in examples], dtype=float)
    weights, offset = _regression(measures, bands, shares, steps)
    sums = measures @ weights + offset
    medians = [
        np.quantile(sums[chosen], 0.5, weights=shares[chosen], method="inverted_cdf")
        for chosen in (bands == band for band in range(len(BANDS)))
    ]
    return LevelScale(
        weights.tolist(), offset, [(low + high) / 2 for low, high in pairwise(medians)]
    )


def _sentence_scale(measures: Floats, labels: Floats) -> LevelScale:
    """The cuts give each band as many sentences as the annotators did."""
    weights, offset = _regression(measures, labels.mean(1), np.ones(len(labels)), measures[:0])
    below = [(labels <= band).mean() for band in range(len(BANDS) - 1)]
    return LevelScale(
        weights.tolist(), offset, np.quantile(measures @ weights + offset, below).tolist()
    )


def _bands(scale: LevelScale, measures: Any) -> Floats:
    return np.array([BANDS.index(level_at(scale.position(row))[:2]) for row in measures])


def _share(hits: Any) -> float:
    return round(float(np.mean(hits)), 3)


def _agreement(scale: LevelScale, examples: Sequence[Example]) -> Figures:
    errors = _bands(scale, [one.measures for one in examples]) - [one.band for one in examples]
    return {
        "texts": len(errors),
        "exact": _share(errors == 0),
        "within one": _share(abs(errors) <= 1),
    }


def _order(scale: LevelScale, triples: Floats) -> Figures:
    positions = np.array([[scale.position(row) for row in triple] for triple in triples])
    rises = np.diff([[LEVELS.index(level_at(one)) for one in triple] for triple in positions])
    return {
        "triples": len(triples),
        "scores in order": _share((np.diff(positions) > 0).all(1)),
        "levels never fall and end higher": _share((rises >= 0).all(1) & rises.any(1)),
        "three rising levels": _share((rises > 0).all(1)),
    }


def _excerpt_shift(scale: LevelScale) -> Figures:
    texts = [read_text(path) for path in sorted((DATA / "levels" / "texts").glob("*.txt"))]
    shifts = [
        scale.position(text_measures(" ".join(text.split()[:_EXCERPT_WORDS])))
        - scale.position(text_measures(text))
        for text in texts
        if len(text.split()) > 3 * _EXCERPT_WORDS
    ]
    return {
        "texts": len(shifts),
        f"bands moved by the first {_EXCERPT_WORDS} words": _share(shifts),
    }


def _sentence_agreement(scale: LevelScale, measures: Floats, labels: Floats) -> Figures:
    errors = abs(_bands(scale, measures)[:, None] - labels)
    positions = [scale.position(row) for row in measures]
    return {
        "sentences": len(labels),
        "exact": _share(errors == 0),
        "matches either annotator": _share(errors.min(1) == 0),
        "within one": _share(errors <= 1),
        "correlation": _share(np.corrcoef(positions, labels.mean(1))[0, 1]),
        "annotators agree": _share(labels[:, 0] == labels[:, 1]),
    }


def _stored(scale: LevelScale, names: Sequence[str]) -> Figures:
    return {
        "weights": {name: round(one, 4) for name, one in zip(names, scale.weights, strict=True)},
        "offset": round(float(scale.offset), 4),
        "cuts": [round(float(cut), 4) for cut in scale.cuts],
    }


_path_option = partial(click.option, type=EXISTING_PATH, required=True)


@click.command()
@_path_option("--texts", help="A table with the columns text and label.")
@_path_option("--onestop", help="The folder of OneStopEnglish's three versions.")
@_path_option("--sentences", help="The folder of CEFR-SP's train and test files.")
@click.option("--cefrj", type=Path, help="The CEFR-J Wordlist, to find cefrpy's guesses again.")
@output_option
@json_option
def main(
    texts: Path,
    onestop: Path,
    sentences: Path,
    cefrj: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Repeat the fit of text and sentence levels, and measure it."""
    files = {}
    with progress_bar() as progress:
        model, figures = fit_levels(texts, onestop, sentences, progress)
        if cefrj:
            files["guessed-words.txt"], word_figures = find_guesses(cefrj)
            figures |= word_figures
    files["model.json"] = json.dumps(model, indent=2)
    report(files, figures, output, as_json)


if __name__ == "__main__":
    main()
