"""Words to tests, in this checkout and in another, such as release 0.1.0, from an empty cache.

Each checkout runs in a process of its own, on a copy of a workspace that it made itself.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from common import cold_copy, content_words, openings, seconds, shuffled_texts
from huggingface_hub import constants

from clozework.api import open_generator
from clozework.generate.passage import gap_passage
from clozework.items import Settings, Test

FIRST_TESTS, PASSAGES = 15, 3


def measure(workspace: Path, words: list[str], count: int, texts: list[str]) -> dict[str, float]:
    figures, fresh = {}, iter(words)
    with cold_copy(workspace) as copy:
        generator = open_generator(copy)
        generator.warm_up(Settings())
        generator.generate(["kitchen", "borrow", "thirsty"], Settings())
        for test_type in ("choice", "drag"):
            wanted, start = [next(fresh) for _ in range(count)], time.perf_counter()
            batch = generator.generate(wanted, Settings(type=test_type))
            figures[f"{test_type}, seconds"] = time.perf_counter() - start
            figures[f"{test_type}, words with an item"] = count - len(batch.missing)
        waits = []
        for _ in range(FIRST_TESTS):
            wanted, start = [next(fresh) for _ in range(6)], time.perf_counter()
            results = generator.stream(wanted, Settings())
            next((each for each in results if isinstance(each, Test)), None)
            waits.append(time.perf_counter() - start)
            list(results)
        figures["first test, median seconds"] = median(waits)
        if texts:
            figures["a passage, median seconds"] = median(
                seconds(partial(gap_passage, generator, text, Settings())) for text in texts
            )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", type=Path, help="the CEFR-J vocabulary profile")
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--beside", nargs=2, type=Path, metavar=("CHECKOUT", "ITS_WORKSPACE"))
    parser.add_argument("--words", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--articles", type=Path, help="a folder of text files, for passages")
    given = parser.parse_args()
    files = shuffled_texts(given.articles, given.seed) if given.articles else iter(())
    texts = list(islice(openings(files, 500), PASSAGES))
    ours = measure(given.workspace, content_words(given.profile, given.seed), given.words, texts)
    if not given.beside:
        print(json.dumps(ours))
        return
    checkout, workspace = given.beside
    command = [sys.executable, __file__, given.profile, workspace]
    command += ["--words", str(given.words), "--seed", str(given.seed)]
    command += ["--articles", given.articles] if given.articles else []
    # Two releases would delete each other's compiled models.
    own = {"XDG_CACHE_HOME": str(workspace / "cache"), "HF_HUB_CACHE": constants.HF_HUB_CACHE}
    printed = subprocess.check_output(command, env=os.environ | own | {"PYTHONPATH": str(checkout)})
    for name, theirs in json.loads(printed).items():
        print(f"{name:30}{ours[name]:6.2f} here, {theirs:6.2f} there: {theirs / ours[name]:.2f}x")


if __name__ == "__main__":
    main()
