"""Sets tests for random words before a judge who sees no method and no answer.

`make` writes sheet.txt for the judge and key.json to keep from them. The judge returns a CSV file
with the columns id, answer, verdict (print or reject), second_answer and reason. `mark` counts an
item as printable if the judge both solved and passed it. A word with no item is a failure.
"""

import argparse
import csv
import json
import random
from collections import Counter
from pathlib import Path

from common import content_words

from clozework.api import open_generator
from clozework.items import Settings, Test


def make(arguments: argparse.Namespace) -> None:
    generator, tests, asked = open_generator(), [], {}
    used = arguments.exclude.read_text(encoding="utf-8").split() if arguments.exclude else []
    fresh = (word for word in content_words(arguments.profile, arguments.seed) if word not in used)
    for test_type in arguments.types:  # each has its own words, or one would give another away
        words = [next(fresh) for _ in range(arguments.words)]
        batch = generator.generate(words, Settings(method=arguments.method, type=test_type))
        tests += batch.tests
        asked[test_type] = words
        for missing in batch.missing:
            print(f"{test_type}: {missing.word}: {missing.reason}")
    random.Random(arguments.seed).shuffle(tests)
    lines = []
    for number, test in enumerate(tests, 1):
        lines.append(f"\nTest {number}" + (f"  [ {' | '.join(test.bank)} ]" if test.bank else ""))
        for letter, item in zip("abc", test.items, strict=False):
            options = f"  [ {' | '.join(item.options)} ]" if item.options else ""
            lines.append(f"{number}{letter} ({item.word_level})  {item.prompt}{options}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    (arguments.folder / "sheet.txt").write_text("\n".join(lines), encoding="utf-8")
    key = json.dumps({"asked": asked, "tests": [test.to_dict() for test in tests]})
    (arguments.folder / "key.json").write_text(key, encoding="utf-8")


def mark(arguments: argparse.Namespace) -> None:
    key = json.loads((arguments.folder / "key.json").read_bytes())
    with arguments.verdicts.open(encoding="utf-8", newline="") as file:
        verdicts = {row["id"]: row for row in csv.DictReader(file)}
    made, printable, ambiguous = Counter[str](), Counter[str](), Counter[str]()
    for number, test in enumerate(map(Test.from_dict, key["tests"]), 1):
        for letter, item in zip("abc", test.items, strict=False):
            row = verdicts[f"{number}{letter}"]
            second = row["second_answer"]
            made[test.type] += 1
            ambiguous[test.type] += bool(second) and not (
                item.is_right(second) and item.is_right(row["answer"])
            )
            if row["verdict"] == "print" and item.is_right(row["answer"]):
                printable[test.type] += 1
            else:
                offered = " ".join(item.options or test.bank)
                print(f"  {test.type}: {item.prompt} ({item.answer}) {offered}: {row['reason']}")
    for name, words in key["asked"].items():
        print(
            f"{name}: of {len(words)} words, {made[name]} got an item, {printable[name]} are "
            f"printable and {ambiguous[name]} have a second answer"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    making, marking = commands.add_parser("make"), commands.add_parser("mark")
    making.add_argument("folder", type=Path)
    making.add_argument("profile", type=Path, help="the CEFR-J vocabulary profile")
    making.add_argument("--method", default="calibrated")
    making.add_argument("--types", nargs="+", default=["choice", "drag", "finish"])
    making.add_argument("--words", type=int, default=100, help="for each type")
    making.add_argument("--seed", type=int, default=0)
    making.add_argument("--exclude", type=Path, help="a file of the words used in earlier rounds")
    making.set_defaults(run=make)
    marking.add_argument("folder", type=Path)
    marking.add_argument("verdicts", type=Path)
    marking.set_defaults(run=mark)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
