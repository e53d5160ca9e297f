"""Has the models read the lexicon's sentences, and saves what they say in data/judge/.

python scripts/ship_readings.py [--minutes N]

It reads only what is not saved yet, and drops readings whose sentence or models have changed. Each
word's first sentence comes first, and what only Finish words needs comes last.
From nothing, the whole takes about two hours on two cores.
"""

import argparse
import gzip
import json
import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice, product

from clozework.api import open_generator
from clozework.english import lexicon
from clozework.english.text import find_word
from clozework.generate import METHODS
from clozework.generate.concurrency import in_order
from clozework.generate.options import listed_for
from clozework.generate.search import Search
from clozework.generate.tools import gap_of
from clozework.items import Entry, Item, Settings
from clozework.judge import meanings
from clozework.judge.judge import plain, rivals_in
from clozework.judge.readings import SHIPPED, key_of, shipped

SAVE_EVERY = 400


def examples() -> list[Item]:
    ranked, senses_seen = [], defaultdict(int)
    for sense in lexicon.every_sense():
        for place, text in enumerate(sense.examples):
            for start, end in find_word(text, sense.word)[:1]:
                item = Item(word=sense.word, sentence=text, start=start, end=end)
                ranked.append((min(1, senses_seen[sense.word]) * 2 + place, item))
        senses_seen[sense.word] += 1
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def main(minutes: float) -> None:
    generator, items = open_generator(), {key_of(plain(gap_of(i))): i for i in examples()}
    tools, judge = generator.tools, generator.tools.judge()
    meanings.ship(generator.models, sorted({sense.word for sense in lexicon.every_sense()}))
    known = {key: json.loads(line) for key, line in shipped().items() if key in items}

    def read(job: tuple[str, Item]) -> None:
        test_type, item = job
        # Most of what is about to be asked, in one pass over the words before the gap.
        gap = plain(gap_of(item))
        words = (*islice(listed_for(tools, item), 3), *rivals_in(gap, judge.proposals([gap])[0]))
        judge.leads([gap_of(item, words)])
        search = Search(tools, Entry(item.word), Settings(type=test_type))
        own = replace(item, word_level=search.word_level, settings=search.settings)
        METHODS["calibrated"].verdict(search, own)
        known[key_of(gap)] = judge.readings.known(gap)

    jobs = list(product(("choice", "finish"), items.values()))

    def save(done: int) -> None:
        lines = (
            f"{key}\t{json.dumps(dict(known[key]), separators=(',', ':'))}\n"
            for key in sorted(known)
        )
        SHIPPED.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
        print(f"{done:,} of {len(jobs):,} done; {len(known):,} sentences saved", flush=True)

    deadline = time.monotonic() + 60 * minutes
    for done, _ in enumerate(in_order(read, jobs), 1):
        if time.monotonic() > deadline:
            break
        if done % SAVE_EVERY == 0:
            save(done)
    save(done)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    main(parser.parse_args().minutes)
