"""Scoring and generation beside the peers, in one run."""

import argparse
import random
from functools import partial
from pathlib import Path

from baselines import Thesis, batched_peers
from common import cold_copy, content_words, seconds

from clozework.api import open_generator
from clozework.generate import METHODS, Generator
from clozework.generate.methods.bert import THRESHOLDS, TOP_K
from clozework.generate.search import Search
from clozework.items import Entry, Settings


def gaps(generator: Generator, thesis: Thesis, words: list[str], count: int) -> None:
    settings = Settings(method="bert")
    whole = (word for word in words if len(thesis.tokenizer.tokenize(word)) == 1)
    items = []
    while len(items) < count:
        items += Search(generator.tools, Entry(next(whole)), settings, 0).sample(4)
    random.Random(0).shuffle(items)
    items = items[:count]

    ours, exact = [], []
    rates = {
        "clozework": seconds(lambda: ours.extend(generator.score(items, settings))),
        "pipeline": seconds(
            lambda: thesis.fill_mask(list(map(thesis.masked, items)), batch_size=32, top_k=TOP_K)
        ),
        "one at a time": seconds(lambda: exact.extend(map(thesis.logit, items))),
    }
    for name, score in batched_peers(thesis).items():
        score(items[:32])
        rates[name] = seconds(partial(score, items))
    for name, taken in rates.items():
        print(
            f"{name:14}{count / taken:6.1f} gaps/s {rates['pipeline'] / taken:5.2f}x the pipeline"
        )
    for threshold in THRESHOLDS:
        rule = Settings(method="bert", threshold=threshold)
        same = sum(
            METHODS["bert"].passes(item, rule) == ((logit or 0) > threshold)
            for item, logit in zip(ours, exact, strict=True)
        )
        print(f"same decisions as fp32 at {threshold:g}: {same / count:.1%}", flush=True)


def generation(generator: Generator, thesis: Thesis, words: list[str]) -> None:
    chosen = {}
    loop = seconds(lambda: chosen.update({w: thesis.sentence_for(generator, w, 0) for w in words}))
    print(f"thesis's loop {loop:6.1f} s, {sum(map(bool, chosen.values()))} of {len(words)} words")
    for method in ("bert", "calibrated"):
        tests = []
        settings = Settings(method=method, seed=0)
        taken = seconds(lambda: tests.extend(generator.generate(words, settings).tests))  # noqa: B023
        items = [item for test in tests for item in test.items]
        same = sum(chosen[item.word] == item.sentence for item in items)
        print(
            f"{method:14}{taken:6.1f} s, {len(items)} words, {loop / taken:.1f}x the loop, "
            f"{same} with the loop's sentence",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one with Tatoeba added")
    parser.add_argument("profile", type=Path, help="the CEFR-J vocabulary profile")
    parser.add_argument("--gaps", type=int, default=1000)
    parser.add_argument("--words", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    words, thesis = content_words(arguments.profile, arguments.seed), Thesis()
    with cold_copy(arguments.workspace) as workspace:
        generator = open_generator(workspace)
        for method in ("bert", "calibrated"):
            generator.warm_up(Settings(method=method))
        if arguments.gaps:
            gaps(generator, thesis, words[arguments.words :], arguments.gaps)
        if arguments.words:
            generation(generator, thesis, words[: arguments.words])


if __name__ == "__main__":
    main()
