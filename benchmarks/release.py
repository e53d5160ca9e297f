"""Words to tests, in this checkout and in another, such as release 0.1.0, from an empty cache.

Each checkout runs in a process of its own, on a copy of a workspace that it made itself.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from common import cold_copy, content_words

from clozework.api import open_generator
from clozework.items import Settings, Test

FIRST_TESTS = 7


def measure(workspace: Path, words: list[str], count: int) -> dict[str, float]:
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
    return figures | {"first test, median seconds": median(waits)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", type=Path, help="the CEFR-J vocabulary profile")
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--beside", nargs=2, type=Path, metavar=("CHECKOUT", "ITS_WORKSPACE"))
    parser.add_argument("--words", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    ours = measure(given.workspace, content_words(given.profile, given.seed), given.words)
    if not given.beside:
        print(json.dumps(ours))
        return
    checkout, workspace = given.beside
    command = [sys.executable, __file__, given.profile, workspace]
    command += ["--words", str(given.words), "--seed", str(given.seed)]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    for name, theirs in json.loads(printed).items():
        print(f"{name:30}{ours[name]:6.2f} here, {theirs:6.2f} there: {theirs / ours[name]:.2f}x")


if __name__ == "__main__":
    main()
