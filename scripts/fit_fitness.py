"""Fits the fitness classifier, and counts its errors on sentences kept out of the fit.

python scripts/fit_fitness.py --help
"""

import json
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
import numpy as np
from fitting import EXISTING_PATH, Sentences, fingerprint, labelled_in, output_option, report
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from clozework.cli.output import json_option, progress_bar
from clozework.corpus.fitness import Classifier, Quadratic, is_blocked, lemmas
from clozework.english import lexicon
from clozework.english.vocabulary import lemma
from clozework.model import connect
from clozework.model.interface import Models, Vectors, close_readings
from clozework.model.names import MEANING
from clozework.progress import Progress, silent
from clozework.resources import DATA
from clozework.workspace import Workspace

# These four were chosen on the tuning and earlier test samples; check them after adding labels.
_DOUBT = -2.2  # about a third of Tatoeba's sentences score more
_THRESHOLD = -2.7  # drops about one in eight
_SHARE_OF_CLOSE_READING = 0.4
_CLOSE_READING_FREEDOM = 0.002
# These two were chosen in cross-validation.
_SHARE_OF_WORDS = 0.2
_EXTRA_FOR_A_WARNING = 0.3
_LEAST_WEIGHT = 0.01
_AXES = 96  # more made no difference
_AXIS_UNITS = 1000  # axes are stored as whole thousandths
_KERNEL_SHIFT = 0.25
# Whether each kind of sentence is unfit, and its weight. Written ones fill the corpora's gaps.
_KINDS = {
    "fit": (False, 1.0),
    "starter": (False, 2.0),
    "written fit": (False, 3.0),
    "unfit": (True, 1.5),
    "blocked": (True, 1.5),
    "written unfit": (True, 3.0),
}
_BATCH = 500


def fit_fitness(
    corpora: Sequence[Path], models: Models, progress: Progress = silent
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The content of model.json, and the figures measured."""
    sentences = labelled_in(DATA / "fitness" / "corpus-labels.json", corpora, progress) | _shipped()
    texts = [text for kind in _KINDS for text in sentences[kind]]
    labels, weights = zip(*(_KINDS[kind] for kind in _KINDS for _ in sentences[kind]), strict=True)
    quick, close = [], []
    for done in range(0, len(texts), _BATCH):
        progress("Reading the labelled sentences", done, len(texts))
        quick.append(models.sentence_vectors(MEANING, texts[done : done + _BATCH]))
        close.append(close_readings(models, texts[done : done + _BATCH]))
    progress("Fitting", 0, None)
    meaning = fit_meaning(np.vstack(quick), labels, weights)
    words, offset = fit_words(texts, labels, weights)
    close_weights, close_offset = fit_close_reading(np.vstack(close), labels, weights)
    doubt, threshold = round(_DOUBT - offset, 4), round(_THRESHOLD - offset - close_offset, 4)
    classifier = Classifier(MEANING, meaning, words, doubt, close_weights, threshold)
    figures: dict[str, Any] = {"fitted to": {kind: len(sentences[kind]) for kind in _KINDS}}
    for kind in (kind for kind in sentences if kind not in _KINDS):
        if tested := sentences[kind]:
            by_rules = list(map(is_blocked, tested))
            by_either = np.logical_or(by_rules, classifier.is_unfit(tested, models))
            figures[kind] = {
                "sentences": len(tested),
                "dropped by the rules": sum(by_rules),
                "dropped in all": int(by_either.sum()),
            }
    return asdict(classifier), figures


def fit_words(
    texts: Sequence[str], unfit: Sequence[bool], weights: Sequence[float]
) -> tuple[dict[str, float], float]:
    """Each word's weight, and the offset, of a logistic regression on words and warning groups."""
    listed = tomllib.loads((DATA / "fitness" / "warning-words.toml").read_text(encoding="utf-8"))
    groups = {lemma(word): f"#{name}" for name, some in listed.items() for word in some.split()}
    rows = [Counter([*some, *filter(None, map(groups.get, some))]) for some in map(lemmas, texts)]
    table = DictVectorizer()
    fitted = LogisticRegression(max_iter=1000).fit(table.fit_transform(rows), unfit, weights)
    own = dict(zip(table.feature_names_, _SHARE_OF_WORDS * fitted.coef_[0], strict=True))
    for word, group in groups.items():
        own[word] = own.get(word, 0) + own.get(group, 0) + _EXTRA_FOR_A_WARNING
    words = {
        word: round(float(weight), 2)
        for word, weight in sorted(own.items())
        if abs(weight) >= _LEAST_WEIGHT and not word.startswith("#")
    }
    return words, _SHARE_OF_WORDS * float(fitted.intercept_[0])


def fit_close_reading(
    vectors: Vectors, unfit: Sequence[bool], weights: Sequence[float]
) -> tuple[list[float], float]:
    """The weights and the offset of a logistic regression."""
    middle, spread = vectors.mean(0), vectors.std(0)
    regression = LogisticRegression(C=_CLOSE_READING_FREEDOM, max_iter=1000)
    regression.fit((vectors - middle) / spread, unfit, weights)
    own = (_SHARE_OF_CLOSE_READING * regression.coef_[0].astype(float) / spread).round(4)
    return own.tolist(), float(_SHARE_OF_CLOSE_READING * regression.intercept_[0] - own @ middle)


def fit_meaning(vectors: Vectors, unfit: Sequence[bool], weights: Sequence[float]) -> Quadratic:
    """A support vector machine with a quadratic kernel, multiplied out so that it is small."""
    scale = (1 + _KERNEL_SHIFT) ** -2
    machine = SVC(kernel="poly", degree=2, gamma=1, coef0=_KERNEL_SHIFT, C=scale, cache_size=500)
    machine.fit(vectors, unfit, sample_weight=weights)
    support, duals = machine.support_vectors_, machine.dual_coef_[0]
    strengths, axes = np.linalg.eigh((support.T * duals) @ support)
    strongest = np.argsort(-abs(strengths))[:_AXES]
    return Quadratic(
        offset=round(float(machine.intercept_[0]), 4),
        linear=(2 * _KERNEL_SHIFT * duals @ support).round(4).tolist(),
        axis_weights=(strengths[strongest] / _AXIS_UNITS**2).round(10).tolist(),
        axes=(axes.T[strongest] * _AXIS_UNITS).round().astype(int).tolist(),
    )


def _shipped() -> Sentences:
    def lines(files: Iterable[Path]) -> list[str]:
        return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]

    starter = lines(sorted((DATA / "starter").glob("*.txt")))
    starter += [text for sense in lexicon.every_sense() for text in sense.examples]
    return {
        "starter": [line for line in starter if fingerprint(line) < "2"],  # one in eight
        "written fit": lines([DATA / "fitness" / "written-fit.txt"]),
        "written unfit": lines([DATA / "fitness" / "written-unfit.txt"]),
    }


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True, type=EXISTING_PATH)
@output_option
@json_option
def main(corpora: tuple[Path, ...], output: Path | None, as_json: bool) -> None:
    """Repeat the fit of the fit-for-class check, and measure it."""
    with progress_bar() as progress:
        model, figures = fit_fitness(corpora, connect(Workspace()), progress)
    report({"model.json": json.dumps(model, separators=(",", ":"))}, figures, output, as_json)


if __name__ == "__main__":
    main()
