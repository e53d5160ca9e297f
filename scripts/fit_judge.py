"""Fits data/judge/weights.json, and prints how it does on gaps held out of the fit.

python scripts/fit_judge.py completion-norms.csv

The share is fitted to those norms (columns sentence, answer, share) and to data/judge/gaps.txt.
The chance that another word fits is fitted to data/judge/options.txt.
"""

import csv
import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from clozework.judge import GapJudge
from clozework.judge.share import WEIGHTS
from clozework.model import connect
from clozework.model.interface import Gap
from clozework.workspace import Workspace

COMMON, SOLVABLE, OPEN = 0.1, 0.5, 0.1  # shares of people
OPEN_GAPS_PASSED = 0.03  # sets the default threshold
# The norms have every gap at the end and few rare answers, so the written gaps count for more.
WRITTEN_WEIGHT, UNCOMMON_WEIGHT = 3, 0.3
BATCH = 100


def bracketed(text: str, *others: str) -> Gap:
    before, answer, after = re.split(r"[\[\]]", text.strip())
    return Gap(before, after, (answer, *others))


def norms(file: Path) -> list[tuple[Gap, float]]:
    """The common answers of each sentence, and one other."""
    given = defaultdict(list)
    with file.open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            given[row["sentence"]].append((row["answer"], float(row["share"])))
    found = []
    for sentence, answers in given.items():
        rare = [pair for pair in answers if pair[1] < COMMON]
        kept = [pair for pair in answers if pair not in rare]
        kept += [random.Random(sentence).choice(rare)] if rare else []
        found += [(Gap(*sentence.split("___"), (answer,)), share) for answer, share in kept]
    return found


def regress(features, shares, weights) -> np.ndarray:
    """Logistic regression on shares: the intercept, then a weight for each feature."""
    spread = features.std(0)
    fit = LogisticRegression(max_iter=1000).fit(
        np.vstack([features / spread] * 2),
        np.repeat([1, 0], len(shares)),
        np.concatenate([shares * weights, (1 - shares) * weights]),
    )
    return np.concatenate([fit.intercept_, fit.coef_[0] / spread])


def held_out(features, shares, weights, groups) -> np.ndarray:
    predicted = np.zeros(len(shares))
    for train, test in GroupKFold(5).split(features, groups=groups):
        fit = regress(features[train], shares[train], weights[train])
        predicted[test] = 1 / (1 + np.exp(-fit[0] - features[test] @ fit[1:]))
    return predicted


def fit_share(judge: GapJudge, people: list[tuple[Gap, float]]) -> dict:
    lines = WEIGHTS.with_name("gaps.txt").read_text(encoding="utf-8").splitlines()
    written = [(bracketed(x.split(" ", 1)[1]), int(x.split()[0]) / 100) for x in lines]
    gaps, shares = zip(*written, *people, strict=True)
    described = [
        features
        for start in range(0, len(gaps), BATCH)
        for features, _, _ in judge.describe(gaps[start : start + BATCH])
    ]
    features, shares = np.array([list(row.values()) for row in described], float), np.array(shares)
    is_written = np.arange(len(gaps)) < len(written)
    common = ~is_written & (shares >= COMMON)
    weights = np.where(is_written, WRITTEN_WEIGHT, np.where(common, 1, UNCOMMON_WEIGHT))
    predicted = held_out(features, shares, weights, [gap.before + gap.after for gap in gaps])
    clued, open_ = (predicted[is_written & kind] for kind in (shares >= SOLVABLE, shares <= OPEN))
    threshold = round(float(np.quantile(open_, 1 - OPEN_GAPS_PASSED)), 2)
    print(f"Norms: AUC {roc_auc_score(shares[common] >= SOLVABLE, predicted[common]):.3f}")
    print(f"Norms: mean error {np.abs(predicted - shares)[common].mean():.3f} on common answers")
    for name, scores in (("clued", clued), ("open", open_)):
        print(
            f"At {threshold}, {(scores >= threshold).mean():.1%} of {len(scores)} {name} gaps pass"
        )
    fit = regress(features, shares, weights).round(4).tolist()
    return {
        "threshold": threshold,
        "share": dict(zip(["intercept", *described[0]], fit, strict=True)),
    }


def fit_fitting(judge: GapJudge) -> dict:
    leads, fits, groups = [], [], []
    for line in WEIGHTS.with_name("options.txt").read_text(encoding="utf-8").splitlines():
        text, *lists = line.split("|")
        right, wrong = ([w.strip() for w in words.split(",") if w.strip()] for words in lists)
        leads += judge.leads([bracketed(text, *right, *wrong)])[0]
        fits += [1] * len(right) + [0] * len(wrong)
        groups += [text] * len(right + wrong)
    data = np.array(leads)[:, None], np.array(fits), np.ones(len(fits))
    print(f"Other words: AUC {roc_auc_score(fits, held_out(*data, groups)):.3f} on {len(fits)}")
    return {
        "fitting": dict(zip(["intercept", "lead"], regress(*data).round(4).tolist(), strict=True))
    }


if __name__ == "__main__":
    judge = GapJudge.of(connect(Workspace()))
    fitted = fit_share(judge, norms(Path(sys.argv[1]))) | fit_fitting(judge)
    WEIGHTS.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
