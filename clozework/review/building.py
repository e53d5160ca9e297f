"""Makes the tests of a study or a tuning round, and puts them in a seeded order."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, islice, permutations
from pathlib import Path

from clozework.corpus.entries import as_entries, distinct_entries
from clozework.corpus.readers import read_text
from clozework.corpus.word_levels import WordLevels
from clozework.errors import ClozeworkError
from clozework.generate import Generator
from clozework.generate.assemble import TEST_SIZE
from clozework.generate.methods import method_named
from clozework.generate.test_types import type_named
from clozework.items import Entry, Item, Missing, Settings, Test
from clozework.progress import Progress, silent
from clozework.review.design import (
    MAX_STUDY_WORDS,
    SIDE_BY_SIDE,
    TUNING,
    Arm,
    Design,
    Offer,
    Steps,
    Study,
)
from clozework.review.outside import posed_items
from clozework.review.storage import clean_name, fold
from clozework.review.studies import Studies
from clozework.workspace import Workspace

MAX_ROUND = 1000
WORDS_PER_ARTICLE = 3  # as in the thesis
_COMMONEST = 600  # of a level's words, which a sample is drawn from: the library has these
_SPARES = 10  # beyond one for each word of the sample
_CANDIDATES = 12  # for each word of a tuning round


def new_seed() -> int:
    return random.SystemRandom().randrange(10**9)


def arm(settings: Settings, label: str | None = None) -> Arm:
    """Named after its method and whatever it changes, unless it has a profile's name."""
    method = method_named(settings.method)
    type_named(settings.type)  # a wrong name is refused before any long work
    parts = [
        method.label,
        "" if settings.threshold is None else f"at {method.threshold(settings):g}",
        "" if settings.top_k is None else f"top {settings.top_k}",
        settings.model or "",
    ]
    return Arm(label or " ".join(filter(None, parts)), settings)


def sample_words(word_levels: WordLevels, level: str, count: int, seed: int) -> list[str]:
    if not 1 <= count <= MAX_STUDY_WORDS:
        raise ClozeworkError(f"Sample from 1 to {MAX_STUDY_WORDS:,} words, not {count}.")
    words = word_levels.words_at(level)[: max(_COMMONEST, count)]
    return random.Random(seed).sample(words, min(count, len(words)))


def spare_words(word_levels: WordLevels, level: str, sample: list[str], seed: int) -> list[str]:
    """More words of the level, to stand in for those of a sample that get no test."""
    more = sample_words(word_levels, level, min(2 * len(sample) + _SPARES, MAX_STUDY_WORDS), seed)
    taken = set(sample)
    return [word for word in more if word not in taken]


def draw(words: Iterable[Entry], count: int | None, seed: int) -> tuple[list[Entry], list[Entry]]:
    """`count` of the words, or all of them, and the others as spares."""
    words = _checked(words)
    shuffled = random.Random(seed).sample(words, len(words))
    return (shuffled[:count], shuffled[count:]) if count else (words, [])


def article_words(
    word_levels: WordLevels, articles: Iterable[Path], level: str, seed: int
) -> list[str]:
    """A few words from each article that are new to a learner at that level."""
    from clozework.generate.article import read_article

    chance = random.Random(seed)
    chosen: dict[str, None] = {}
    for path in articles:
        article = read_article(read_text(path), word_levels, level=level)
        new = sorted({fold(each.word) for each in article.words if each.is_new} - chosen.keys())
        chosen |= dict.fromkeys(chance.sample(new, min(WORDS_PER_ARTICLE, len(new))))
    if not chosen:
        raise ClozeworkError(f"These articles have no words new at {level}. Choose a lower level.")
    return list(chosen)


def create_study(
    workspace: Workspace,
    generator: Generator,
    name: str,
    words: Iterable[str | Entry],
    design: Design,
    *,
    spare: Sequence[str | Entry] = (),
    id: str = "",
    progress: Progress = silent,
) -> Study:
    """Every arm gets the same words. One that any arm lacks is left out, and noted.

    Its place goes to the next of the `spare` words, if there are any. With no words, they are
    those of the outside items.
    Give a generator that knows of no rejected sentences, which would flatter its methods.
    """
    words = list(words) or [item.word for each in design.arms for item in each.items]
    name, entries, design = clean_name("study", name), _checked(words), _seeded(design)
    shared, found, missing = _shared_items(generator, design, entries, as_entries(spare), progress)
    if design.arms[0].settings.same_class:
        shared.sort(key=lambda entry: found[0][entry].word_class)
    shared.sort(key=lambda entry: entry.unit)
    groups: Steps = []
    done = 0
    while done < len(shared):
        progress("Making the tests", done, len(shared))
        own = [each for each in shared[done : done + TEST_SIZE] if each.unit == shared[done].unit]
        chunks = (own[:size] for size in range(len(own), 0, -1))
        tries = (_alike(generator, design, found, chunk) for chunk in chunks)
        groups.append(next(filter(None, tries)))  # a word alone always makes a test
        done += len(groups[-1][0].test.items)
    if not groups:
        raise ClozeworkError(
            "No word got a test from every method. Try commoner words, a lower threshold or a "
            f'larger library. ("{missing[0].word}": {missing[0].reason})'
        )
    arms = tuple(replace(each, items=()) for each in design.arms)
    design = replace(design, arms=arms, missing=tuple(missing))
    return Studies(workspace).add(name, design, arrange(groups, design), id=id)


def _shared_items(
    generator: Generator, design: Design, words: list[Entry], spare: list[Entry], progress: Progress
) -> tuple[list[Entry], list[dict[Entry, Item]], list[Missing]]:
    """The words that every arm has an item for, each arm's items, and what was left out."""
    found: list[dict[Entry, Item]] = [{} for _ in design.arms]
    missing: list[Missing] = []
    shared: list[Entry] = []
    asked, waiting = words, iter(spare)
    while asked:
        for number, (each, items) in enumerate(zip(design.arms, found, strict=True), 1):
            task = "Finding sentences" if asked is words else "Replacing words that got no test"
            stage = _stage(progress, f"{task}, method {number} of {len(found)}")
            made, lost = _items_of(generator, each, asked, stage)
            items.update({item.entry or Entry(item.word): item for item in made})
            missing += [Missing(one.word, f"{each.label}: {one.reason}") for one in lost]
        for entry in filter(lambda entry: all(entry in items for items in found), asked):
            counts = [len(items[entry].options) for items in found]
            if len(set(counts)) == 1:
                shared.append(entry)
            else:
                numbers = " and ".join(map(str, counts))
                reason = f"Its items have {numbers} options, which would tell them apart."
                missing.append(Missing(entry.word, reason))
        asked = list(islice(waiting, len(words) - len(shared)))
    return shared, found, missing


def _items_of(
    generator: Generator, arm: Arm, words: list[Entry], progress: Progress
) -> tuple[Sequence[Item], Sequence[Missing]]:
    if arm.source:
        return posed_items(generator, arm, words, progress)
    batch = generator.generate(words, arm.settings, progress=progress)
    return [item for test in batch.tests for item in test.items], batch.missing


def arrange(groups: Steps, design: Design) -> Steps:
    """Each arm comes first equally often. One at a time, a word's tests stand far apart."""
    chance = random.Random(design.seed)
    orders = list(permutations(range(len(design.arms))))
    chance.shuffle(orders)
    steps = [
        [offers[arm] for arm in order]
        for offers, order in zip(chance.sample(groups, len(groups)), cycle(orders), strict=False)
    ]
    chance.shuffle(steps)  # or the arms would take turns, and could be told apart
    if design.mode == SIDE_BY_SIDE:
        return steps
    return [[offers[turn]] for turn in range(len(design.arms)) for offers in steps]


def create_tuning_round(
    workspace: Workspace,
    generator: Generator,
    name: str,
    words: Iterable[str | Entry],
    settings: Settings,
    *,
    size: int = 60,
    id: str = "",
    progress: Progress = silent,
) -> Study:
    """A blind study of `size` items, half of which pass. The method would offer the others too,
    but for their scores."""
    name, entries = clean_name("study", name), _checked(words)
    seed = new_seed() if settings.seed is None else settings.seed
    design = _seeded(Design(arms=(arm(settings),), seed=seed, mode=TUNING))
    method, settings = method_named(settings.method), design.arms[0].settings
    if method.scale is None:
        raise ClozeworkError(f"{method.label} has no threshold to tune. Choose another method.")
    if not 2 <= size <= MAX_ROUND:
        raise ClozeworkError(f"A tuning round has from 2 to {MAX_ROUND:,} items, not {size:,}.")
    pool, threshold_off = [], replace(settings, threshold=method.scale.low)
    for done, word in enumerate(entries):
        progress("Scoring sentences", done, len(entries))
        if items := generator.candidates(word, settings, limit=_CANDIDATES):
            pool.append(Test(settings.type, tuple(items)))
    chance = random.Random(seed)
    scored = [item for test in pool for item in test.items if method.passes(item, threshold_off)]
    chance.shuffle(scored)
    sides = [[i for i in scored if method.passes(i, settings) == side] for side in (True, False)]
    scarce, plentiful = sorted(sides, key=len)
    sample = scarce[: size // 2]
    sample += plentiful[: size - len(sample)]
    if not sample:
        raise ClozeworkError("The library has no sentences for these words. Try commoner ones.")
    chance.shuffle(sample)
    steps: Steps = []
    while sample:
        progress("Making the tests", len(steps), None)
        chunk = _take_different_words(sample, TEST_SIZE)
        steps += [[Offer(0, test)] for test in generator.assemble(chunk, settings)]
    return Studies(workspace).add(name, design, steps, pool, id=id)


def _checked(words: Iterable[str | Entry]) -> list[Entry]:
    different = [entry for entry in distinct_entries(as_entries(words)) if entry.word]
    if not 1 <= len(different) <= MAX_STUDY_WORDS:
        raise ClozeworkError(f"Give from 1 to {MAX_STUDY_WORDS:,} words, not {len(different):,}.")
    return different


def _seeded(design: Design) -> Design:
    arms = [
        replace(each, settings=replace(each.settings, seed=design.seed)) for each in design.arms
    ]
    return replace(design, arms=tuple(arms))


def _stage(progress: Progress, label: str) -> Progress:
    return lambda _, done, total: progress(label, done, total)


def _take_different_words(items: list[Item], count: int) -> list[Item]:
    taken: dict[str, Item] = {}
    for item in items:
        if len(taken) < count:
            taken.setdefault(fold(item.answer), item)
    for item in taken.values():
        items.remove(item)
    return list(taken.values())


def _alike(
    generator: Generator, design: Design, found: list[dict[Entry, Item]], words: Sequence[Entry]
) -> list[Offer] | None:
    """One test of just these words from each arm. A test of another shape could betray its arm."""
    offers = []
    for index, (each, items) in enumerate(zip(design.arms, found, strict=True)):
        tests = generator.assemble([items[word] for word in words], each.settings)
        if [len(test.items) for test in tests] != [len(words)]:
            return None
        offers.append(Offer(index, _unscored(tests[0]) if each.source else tests[0]))
    return offers


def _unscored(test: Test) -> Test:
    """No method chose an outside item, so it is no evidence about a method's threshold."""
    items = (replace(item, model="", score=None, rank=None) for item in test.items)
    return replace(test, items=tuple(items))
