"""The passages that Zhou, Xu and Yang make from plain text (section 4.2)."""

import random
from collections.abc import Sequence

from clozework.english.text import word_spans
from clozework.lab.neighbours import Neighbours
from clozework.lab.passages import ChoicePassage, with_distractors

_SYNTHETIC_BLANKS = 13  # as many as the paper's have


def joined(sentences: Sequence[str], count: int, words: int) -> list[str]:
    """Up to `count` texts of about `words` words each."""
    texts: list[list[str]] = [[]]
    for sentence in sentences:
        if len(texts[-1]) >= words:
            if len(texts) == count:
                break
            texts.append([])
        texts[-1] += sentence.split()
    return [" ".join(text) for text in texts if text]


def synthetic_passages(
    texts: Sequence[str], neighbours: Neighbours, seed: int
) -> list[ChoicePassage]:
    """Random words become blanks, with their nearest neighbours as the other options."""
    chance, passages = random.Random(seed), []
    for text in texts:
        spans = [(start, end) for start, end in word_spans(text) if text[start:end] in neighbours]
        spans = sorted(chance.sample(spans, min(_SYNTHETIC_BLANKS, len(spans))))
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        parts = tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        keys = [text[start:end] for start, end in spans]
        blanks = [with_distractors(k, neighbours.nearest(k, 3), chance.randrange(4)) for k in keys]
        if blanks:
            passages.append(ChoicePassage(parts, tuple(blanks), "synthetic"))
    return passages
