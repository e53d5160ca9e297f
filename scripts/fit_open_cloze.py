"""Fits data/passages/open-cloze.json to the labelled passages beside it.

    python scripts/fit_open_cloze.py

It prints how well each half does on passages that it was not fitted to. The models read every
labelled gap, which takes a few minutes the first time.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from clozework.api import open_generator
from clozework.english.text import sentence_spans
from clozework.generate.concurrency import in_order
from clozework.generate.marks import MarkedGap, read_marks
from clozework.generate.passage_items import near
from clozework.generate.spots import PassageText, way_for
from clozework.generate.spots.grammar_words import (
    OPEN_CLOZE_WEIGHTS,
    PASSAGE_DATA,
    candidates,
    grammar_words,
)
from clozework.generate.spots.planning import Planner
from clozework.generate.test_types.open_cloze import ACCEPTED_FROM, describe_others
from clozework.generate.tools import Tools
from clozework.items import Item, Settings

FOLDS = 5
_OPEN = Settings(type="open")
Labelled = tuple[str, list[MarkedGap]]
Row = tuple[int, dict[str, float], bool]  # the passage's number, the features and the label


def fit(rows: Sequence[Row], strength: float) -> dict[str, float]:
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([described for _, described, _ in rows])
    with threadpool_limits(1):
        model = LogisticRegression(C=strength, max_iter=500).fit(table, [row[2] for row in rows])
    weights = zip(vectorizer.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    intercept = round(float(model.intercept_[0]), 2)
    return {
        "intercept": intercept,
        **{name: w for name, w in weights if abs(w) >= 0.02 or strength > 1},
    }


def fit_gaps(tools: Tools, passages: Sequence[Labelled]) -> dict[str, float]:
    rows = [
        (number, dict.fromkeys(described, 1.0), first + token.start in {m.start for m in marks})
        for number, (text, marks) in enumerate(passages)
        for first, last in sentence_spans(text)
        for token, _, described in candidates(text[first:last])
    ]
    way, hits = way_for("open"), []
    for fold in range(FOLDS):
        weights = fit([row for row in rows if row[0] % FOLDS != fold], 0.3)
        for text, marks in passages[fold::FOLDS]:
            source = PassageText(text, "B2", tools.library.word_levels)
            count = len(text.split()) // way.words_a_gap
            spots = grammar_words(source, weights)
            planned = Planner(source, way, count).plan(spots, [], count, way.spacing)
            hits += [spot.start in {mark.start for mark in marks} for spot in planned]
    print(f"Held out, {np.mean(hits):.0%} of {len(hits)} planned gaps are labelled ones.")
    print(f"Of all the words that could be gapped, {np.mean([row[2] for row in rows]):.0%} are.")
    return fit(rows, 0.3)


def fit_answers(tools: Tools, passages: Sequence[Labelled]) -> dict[str, float]:
    def describe(job: tuple[int, str, MarkedGap]) -> list[Row]:
        number, text, mark = job
        item = Item(word="", sentence=text, start=mark.start, end=mark.end, settings=_OPEN)
        others = describe_others(tools, near(item, sentence_spans(text)))
        return [(number, described, word in mark.accepted) for word, described in others.items()]

    jobs = [(n, text, mark) for n, (text, marks) in enumerate(passages) for mark in marks]
    by_gap = list(in_order(describe, jobs))
    rows = [row for own in by_gap for row in own]
    folds = [fit([row for row in rows if row[0] % FOLDS != fold], 10) for fold in range(FOLDS)]

    def is_accepted(row: Row) -> bool:
        weights = folds[row[0] % FOLDS]
        log_odds = weights["intercept"] + sum(weights[n] * v for n, v in row[1].items())
        return bool(log_odds >= np.log(ACCEPTED_FROM / (1 - ACCEPTED_FROM)))

    found, listed = (
        sum(r[2] and is_accepted(r) for r in rows),
        sum(len(j[2].accepted) for j in jobs),
    )
    further = np.mean([any(is_accepted(row) and not row[2] for row in own) for own in by_gap])
    print(f"Held out, {found} of {listed} labelled alternatives are accepted.")
    print(f"A further answer is accepted in {further:.0%} of {len(jobs)} gaps.")
    return fit(rows, 10)


def main() -> None:
    labelled = (PASSAGE_DATA / "open-cloze.txt").read_text(encoding="utf-8").strip().split("\n\n")
    passages, tools = list(map(read_marks, labelled)), open_generator().tools
    fitted: dict[str, Any] = {
        "gaps": fit_gaps(tools, passages),
        "answers": fit_answers(tools, passages),
    }
    OPEN_CLOZE_WEIGHTS.write_text(json.dumps(fitted, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
