"""Excerpts are split into sentences, and each is dropped with a reason or given a level."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from clozework.corpus import credits, damage, text_levels, word_levels
from clozework.corpus.cleaning import LengthLimits, drop_reason, tidy
from clozework.corpus.excerpt import Excerpt
from clozework.english.text import paragraph_spans, sentences_in, words

SAMPLES_PER_REASON = 20
_SAMPLE_CHARACTERS = 300
_BATCH = 5000


class KeptSentence(NamedTuple):
    id: int
    text: str
    level: str
    rarity: float
    credit: str  # packed


class Tally:
    """Counts what was read and dropped, and keeps an even sample of each reason."""

    def __init__(self, read: int = 0) -> None:
        self.read = read
        self.dropped: Counter[str] = Counter()
        self.samples: defaultdict[str, list[str]] = defaultdict(list)
        self._random = random.Random(0)

    def drop(self, reason: str, text: str) -> None:
        self.dropped[reason] += 1
        samples = self.samples[reason]
        if len(samples) < SAMPLES_PER_REASON:
            samples.append(text[:_SAMPLE_CHARACTERS])
        elif (place := int(self._random.random() * self.dropped[reason])) < SAMPLES_PER_REASON:
            samples[place] = text[:_SAMPLE_CHARACTERS]


def sentence_id(its_words: list[str]) -> int:
    """The same for sentences that differ only in letter case, spacing or punctuation."""
    return int.from_bytes(blake2b(" ".join(its_words).encode(), digest_size=8).digest()) >> 1


def sift(
    excerpts: Iterable[Excerpt], limits: LengthLimits, tally: Tally
) -> Iterator[list[KeptSentence]]:
    """The sentences that meet the rules, a batch for every few thousand read."""
    batch: list[tuple[int, str, str | None, str]] = []
    due = _BATCH
    for excerpt in excerpts:
        sentences, is_article = _split(excerpt)
        is_damaged = is_article and damage.has_lost_its_apostrophes(excerpt.text)
        level, credit = excerpt.level, credits.pack(excerpt.credit)
        for position, raw in enumerate(sentences):
            tally.read += 1
            text = tidy(raw)
            its_words = words(text)
            follows = is_article and position > 0
            reason = drop_reason(
                raw, text, its_words, limits, follows_another=follows, in_damaged_text=is_damaged
            )
            if excerpt.foreign:
                reason = "other_language"
            if reason:
                tally.drop(reason, text)
            else:
                if is_article and level is None:
                    level = text_levels.text_level(excerpt.text)
                batch.append((sentence_id(its_words), text, level, credit))
            if tally.read >= due:
                yield _levelled(batch)
                batch, due = [], due + _BATCH
    yield _levelled(batch)


def _split(excerpt: Excerpt) -> tuple[list[str], bool]:
    """Its sentences, and whether they are running prose rather than a list."""
    text = excerpt.text
    paragraphs = [list(sentences_in(text, span)) for span in paragraph_spans(text)]
    sentences = [text[start:end] for paragraph in paragraphs for start, end in paragraph]
    if excerpt.is_article is not None:
        return sentences, excerpt.is_article and len(sentences) > 1
    in_company = sum(len(paragraph) for paragraph in paragraphs if len(paragraph) > 1)
    return sentences, len(sentences) > 2 and in_company > len(sentences) * 0.4


def _levelled(batch: list[tuple[int, str, str | None, str]]) -> list[KeptSentence]:
    lone = [text for _, text, level, _ in batch if level is None]
    own_levels = iter(text_levels.sentence_levels(lone) if lone else ())
    return [
        KeptSentence(key, text, level or next(own_levels), word_levels.rarity(text), credit)
        for key, text, level, credit in batch
    ]
