"""Coverage, word senses and distractors, each measured on public data."""

import argparse
import gzip
import json
import random
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from common import content_words
from transformers import AutoModel, AutoTokenizer

from clozework.api import open_generator
from clozework.corpus.readers import read_columns
from clozework.english.forms import family
from clozework.english.text import sentence_spans
from clozework.generate import METHODS, Generator
from clozework.generate.check import check_test
from clozework.generate.gapped import gapped_item
from clozework.generate.options import distractors
from clozework.generate.written_test import WrittenGap
from clozework.items import Item, Settings
from clozework.judge import senses
from clozework.model.interface import Gap
from clozework.model.names import MASKED


def coverage(generator: Generator, arguments: argparse.Namespace) -> None:
    """The share of CEFR-J content words that get an item."""
    words = content_words(arguments.data, arguments.seed, arguments.levels)[: arguments.sample]
    ready, missing = generator.prepare(
        words, Settings(method=arguments.method, type=arguments.type)
    )
    print(f"{len(ready)} of {len(words)} words, {len(ready) / len(words):.1%}")
    for reason, count in Counter(each.reason for each in missing).most_common():
        print(count, reason, *(each.word for each in missing if each.reason == reason))


def gaps(generator: Generator, arguments: argparse.Namespace) -> None:
    """The share that pass, of each kind, in a table of sentence, answer, kind and frequency."""
    rows = read_columns(arguments.data, ["sentence", "answer", "kind", "frequency"])
    scored = generator.score([gapped_item(r["sentence"], r["answer"]) for r in rows], Settings())
    passes = defaultdict(list)
    for row, item in zip(rows, scored, strict=True):
        passes[row["kind"], row["frequency"]].append(METHODS["calibrated"].passes(item, Settings()))
    for kind, own in sorted(passes.items()):
        print(*kind, f"{sum(own)} of {len(own)}")


def related(generator: Generator, arguments: argparse.Namespace) -> None:
    """The share of wrong options that a sentence model, used for nothing else, finds related."""
    words = content_words(arguments.data, arguments.seed, arguments.levels)[: arguments.sample]
    batch = generator.generate(words, Settings(type="choice"), per_word=2)
    items = {item.word: item for test in reversed(batch.tests) for item in test.items}
    twice = len(words) - len(batch.missing)
    print(f"Of {len(words)} words, {len(items)} have a choice item and {twice} have two")
    name = "sentence-transformers/all-mpnet-base-v2"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    def vector(word: str) -> np.ndarray:
        mean = model(**tokenizer(word, return_tensors="pt"))[0][0].mean(0).detach().numpy()
        return mean / np.linalg.norm(mean)

    pairs = [(i.answer, word) for i in items.values() for word in i.options if word != i.answer]
    print(f"{fmean(vector(a) @ vector(b) >= 0.35 for a, b in pairs):.1%} of options are related")


def wic(generator: Generator, arguments: argparse.Namespace) -> None:
    """Accuracy on WiC, given its dev.data.txt with dev.gold.txt beside it."""
    gold = Path(str(arguments.data).replace(".data.", ".gold.")).read_text(encoding="utf-8").split()
    uses = []
    for line in arguments.data.read_text(encoding="utf-8").splitlines():
        _, _, places, *sentences = line.split("\t")
        for place, tokens in zip(
            map(int, places.split("-")), map(str.split, sentences), strict=True
        ):
            before = _detokenised(" ".join(tokens[:place])) + " " * bool(place)
            uses.append(
                Gap(before, _detokenised(" " + " ".join(tokens[place + 1 :])), (tokens[place],))
            )
    vectors = generator.models.word_vectors(MASKED, uses)
    same = (vectors[::2] * vectors[1::2]).sum(1) >= senses.SAME_SENSE
    print(f"{np.mean(same == (np.array(gold) == 'T')):.1%} of {len(gold)} pairs")


def cela(generator: Generator, arguments: argparse.Namespace) -> None:
    """F1 of Check my test in finding the gaps that CELA's experts say have a second answer."""
    cases = []
    for passage in map(json.loads, gzip.decompress(arguments.data.read_bytes()).splitlines()):
        options = [[word.strip() for word in own] for own in passage["options"]]
        keys = [own["ABCD".index(a)] for own, a in zip(options, passage["answers"], strict=True)]
        parts = [_detokenised(re.sub(r"\s+", " ", part)) for part in passage["article"].split("_")]
        pieces = [piece for pair in zip(parts, [*keys, ""], strict=True) for piece in pair]
        for number, label in passage["one_right_answer"].items():
            at = int(number) - 1
            around = "".join(pieces[: 2 * at + 1]), "".join(pieces[2 * at + 2 :])
            # As a bank, it is spared the search for replacement options.
            gap = WrittenGap(*around, (keys[at],), tuple(options[at]), is_bank=True)
            cases.append((gap, label == "F"))
    cases = random.Random(arguments.seed).sample(cases, min(arguments.sample, len(cases)))
    findings = check_test(generator.tools, [gap for gap, _ in cases])
    flagged = np.array([finding.verdict != "sound" for finding in findings])
    truth = np.array([label for _, label in cases])
    print(f"F1 {2 * (flagged & truth).sum() / (flagged.sum() + truth.sum()):.2f}")


def norms(generator: Generator, arguments: argparse.Namespace) -> None:
    """How often a distractor for the commonest answer is an answer that anybody gave."""
    answers = defaultdict(list)
    for row in read_columns(arguments.data, ["sentence", "answer", "share"]):
        answers[row["sentence"]].append((float(row["share"]), row["answer"]))
    cases = [
        (gapped_item(text, max(given)[1]), [a for _, a in given]) for text, given in answers.items()
    ]
    _accepted(generator, cases, arguments)


def swords(generator: Generator, arguments: argparse.Namespace) -> None:
    """How often a distractor is a substitute that any SWORDS rater accepted."""
    data = json.loads(gzip.decompress(arguments.data.read_bytes()))
    accepted = defaultdict(list)
    for key, substitute in data["substitutes"].items():
        if "TRUE" in data["substitute_labels"][key]:
            accepted[substitute["target_id"]].append(substitute["substitute"])
    cases = []
    for key, target in data["targets"].items():
        text, start = data["contexts"][target["context_id"]]["context"], target["offset"]
        cases.append((_item_at(text, start, target["target"]), accepted[key]))
    _accepted(generator, cases, arguments)


def cloth(generator: Generator, arguments: argparse.Namespace) -> None:
    """Agreement with the distractors that teachers wrote for CLOTH, given its .tar.gz."""
    first, gains = [], []
    discounts = 1 / np.log2(np.arange(2, 12))
    for (_, theirs), ours in _offers(generator, list(_cloth_cases(arguments.data)), arguments, 10):
        hits = [word.lower() in theirs for word in ours]
        first.append(any(hits[:1]))
        gains.append(discounts[: len(hits)] @ hits / discounts[: len(theirs)].sum())
    print(f"{len(first)} blanks: P@1 {100 * fmean(first):.1f}, NDCG@10 {100 * fmean(gains):.1f}")


Case = tuple[Item, list[str]]


def _offers(
    generator: Generator, cases: list[Case], arguments: argparse.Namespace, count: int
) -> Iterator[tuple[Case, list[str]]]:
    cases = random.Random(arguments.seed).sample(cases, min(arguments.sample, len(cases)))
    scored = generator.score([item for item, _ in cases], Settings())
    for case, item in zip(cases, scored, strict=True):
        yield case, distractors(generator.tools, item, count)


def _accepted(generator: Generator, cases: list[Case], arguments: argparse.Namespace) -> None:
    offered = [
        family(word) in map(family, fitting)
        for (_, fitting), ours in _offers(generator, cases, arguments, 3)
        for word in ours
    ]
    print(f"{sum(offered)} of {len(offered)} distractors were accepted, {fmean(offered):.2%}")


def _cloth_cases(archive: Path) -> Iterator[Case]:
    with tarfile.open(archive) as files:
        passages = [json.load(files.extractfile(m)) for m in files if m.name.endswith(".json")]
    for passage in passages:
        keys = [
            o["ABCD".index(a)].strip()
            for o, a in zip(passage["options"], passage["answers"], strict=True)
        ]
        parts = [_detokenised(re.sub(r"\s+", " ", part)) for part in passage["article"].split("_")]
        if len(parts) == len(keys) + 1:
            pieces = [piece for pair in zip(parts, [*keys, ""], strict=True) for piece in pair]
            for number, (key, options) in enumerate(zip(keys, passage["options"], strict=True)):
                if key.isalpha():
                    start = sum(map(len, pieces[: 2 * number + 1]))
                    wrong = [option.strip().lower() for option in options if option.strip() != key]
                    yield _item_at("".join(pieces), start, key), wrong


def _item_at(text: str, start: int, word: str) -> Item:
    first, last = next(span for span in sentence_spans(text) if span[1] > start)
    start -= first
    return Item(word=word, sentence=text[first:last], start=start, end=start + len(word))


def _detokenised(text: str) -> str:
    return re.sub(r" ([.,!?;:]|'s\b|n't\b)", r"\1", text)


def main() -> None:
    measures = {
        measure.__name__: measure
        for measure in (coverage, gaps, related, wic, cela, norms, swords, cloth)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--levels", default="A1 A2 B1 B2", help="for coverage")
    parser.add_argument("--method", default="calibrated", help="for coverage")
    parser.add_argument("--type", default="finish", help="for coverage")
    arguments = parser.parse_args()
    measures[arguments.measure](open_generator(), arguments)


if __name__ == "__main__":
    main()
