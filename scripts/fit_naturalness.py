"""Fits data/naturalness/model.json to the model-labelled grades of real sentences.

python scripts/fit_naturalness.py CORPUS...
"""

import json
import sys
from pathlib import Path

import numpy as np
from fitting import labelled_in
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from clozework.judge import naturalness
from clozework.model import connect
from clozework.model.interface import close_readings
from clozework.progress import silent
from clozework.workspace import Workspace

GRADES = naturalness.COEFFICIENTS.with_name("grades.json")
VALUES = {"reject": 0.0, "rather not": 0.3, "fine": 0.9, "textbook": 1.0}
PENALTY = 3000


def main(corpora: list[Path]) -> None:
    graded = labelled_in(GRADES, corpora, silent)
    texts = [text for sentences in graded.values() for text in sentences]
    values = np.array([VALUES[grade] for grade, sentences in graded.items() for _ in sentences])
    vectors = close_readings(connect(Workspace()), texts).astype(float)
    spread, folds = vectors.std(0), PredefinedSplit(np.arange(len(texts)) % 5)
    held_out = cross_val_predict(Ridge(PENALTY), vectors / spread, values, cv=folds)
    ridge = Ridge(PENALTY).fit(vectors / spread, values)
    fitted = {
        "sentences": len(texts),
        "auc": round(float(roc_auc_score(values > 0.5, held_out)), 3),
        "intercept": round(float(ridge.intercept_), 4),
        "weights": (ridge.coef_ / spread).round(4).tolist(),
    }
    naturalness.COEFFICIENTS.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
    print(f"AUC {fitted['auc']} on {len(texts):,} sentences, cross-validated")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
