"""Times Results, Tune and the next item in a study with 50,000 judgments.

The study is simulated: 5 reviewers, 5,000 words, 2 methods. Run: python benchmarks/review.py
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from clozework.database import writing
from clozework.items import Guess, Item, Settings, Test
from clozework.review import log
from clozework.review.design import Arm, Design, Offer, Study
from clozework.review.desk import Desk
from clozework.review.studies import Studies, stored_steps
from clozework.workspace import Workspace

WORDS, REVIEWERS = 5000, 5
ARMS = (Arm("Strict", Settings(threshold=0.4)), Arm("Loose", Settings(threshold=0.1)))
chance = random.Random(0)


def simulated_test(arm: int, numbers: range) -> Test:
    items = tuple(
        Item(
            word=f"w{number:05}",
            sentence=f"w{number:05} is the word in sentence {chance.random()}.",
            start=0,
            end=6,
            level=chance.choice(["A2", "B1", "B2"]),
            word_level=chance.choice(["A2", "B1", "B2"]),
            word_class=chance.choice(["noun", "verb", "adjective"]),
            settings=ARMS[arm].settings,
            score=chance.random(),
            rank=1,
            guesses=(Guess("guess", 0.1),) * 10,
        )
        for number in numbers
    )
    return Test("drag", items, (*(item.word for item in items), "spare", "extra"))


def judged_study(workspace: Workspace, reviewers: list[str]) -> Study:
    steps = [
        [Offer(arm, simulated_test(arm, range(first, min(first + 3, WORDS))))]
        for first in range(0, WORDS, 3)
        for arm in range(len(ARMS))
    ]
    study = Studies(workspace).add("Large", Design(arms=ARMS, seed=0), steps)
    with writing(workspace.work) as db:
        for step, ((arm, test, _),) in enumerate(stored_steps(db, study.id)):
            for position, item in enumerate(steps[step][0].test.items):
                for reviewer in reviewers:
                    approves = chance.random() < 0.5 + item.score / 2
                    opinion = ("approve", None) if approves else ("reject", "context")
                    row = log.Judgment(study.id, reviewer, 0, f"{step}.0.{position}", *opinion)
                    log.append(
                        db, row._replace(arm=arm, offered=test, test=test, position=position)
                    )
    return study


def report(label: str, work: Callable[[], object], repeats: int = 5) -> None:
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    wall, cpu = (1000 * statistics.median(times) for times in (walls, cpus))
    print(f"{label:52} {wall:7.0f} ms  ({cpu:.0f} ms of CPU)")


def main(folder: str) -> None:
    report(
        "Loading the statistics libraries, once", lambda: __import__("clozework.review.results"), 1
    )
    from clozework.review.results import analyse
    from clozework.review.tuning import Tuner

    workspace = Workspace(f"{folder}/team")
    study = judged_study(workspace, [f"Reviewer {number}" for number in range(REVIEWERS)])
    desk = Desk(workspace, study, "Reviewer 0")
    report(
        "Store a verdict and get the next item",
        lambda: (desk.judge("7.0.0", "approve"), desk.screen()),
        repeats=21,
    )
    Studies(workspace).close(study)
    report("Results, 50,000 judgments", lambda: analyse(workspace, study))

    # Tune reads one reviewer's judgments, so its worst case is that they are all by one person.
    workspace = Workspace(f"{folder}/alone")
    for _ in range(REVIEWERS):
        Studies(workspace).close(judged_study(workspace, ["Reviewer"]))
    unchanged = SimpleNamespace(rescore=lambda test: test)  # the model's own time is left out
    opened = partial(Tuner, workspace, "calibrated", "Reviewer", generator=lambda: unchanged)
    tuner = opened()
    report(
        f"Tune, opening on {tuner.judged:,} judgments",
        lambda: opened().outlook(Settings()),
    )
    report("Tune, moving a slider", lambda: tuner.outlook(Settings(threshold=0.6)))
    report("Tune, recommending a threshold", lambda: tuner.recommend(0.9))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
