"""Plain text for the experiments, from files or from the library."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from clozework.corpus.library import Library
from clozework.corpus.materials import gather
from clozework.english.text import sentence_spans
from clozework.lab.passages import sample
from clozework.progress import Progress, silent

Document = list[str]  # its sentences

_SENTENCE_WORDS = range(5, 61)
_FEWEST_DOCUMENTS = 5


def read_documents(sources: Sequence[str | Path], progress: Progress = silent) -> list[Document]:
    """From whatever `clozework add` takes. Each file, or record in a file, is a document."""
    documents: list[Document] = []
    for material in gather(sources, progress)[0]:
        for excerpt in material.excerpts:
            progress(f"Reading {material.name}", len(documents), None)
            sentences = (excerpt.text[start:end] for start, end in sentence_spans(excerpt.text))
            documents.append([s for s in sentences if len(s.split()) in _SENTENCE_WORDS])
    return [document for document in documents if document]


def library_documents(library: Library, limit: int, progress: Progress = silent) -> list[Document]:
    """Up to `limit` sentences. Those with the same source and credit are one document."""
    documents = defaultdict(list)
    for done, sentence in enumerate(islice(library.sentences(), limit)):
        progress("Reading the library", done, None)
        documents[sentence.source, sentence.credit].append(sentence.text)
    return list(documents.values())


def split(documents: Sequence[Document], seed: int) -> list[list[str]]:
    """Sentences for training, validation and testing: 60, 20 and 20% of the documents."""
    if len(documents) < _FEWEST_DOCUMENTS:  # a list of unrelated sentences, such as the starter
        documents = [[sentence] for document in documents for sentence in document]
    parts: dict[str, int] = {}  # a sentence that several documents have goes into one part
    for place, document in enumerate(sample(documents, None, seed)):
        for sentence in document:
            parts.setdefault(sentence, max(0, place * 5 // len(documents) - 2))
    return [sample([s for s in parts if parts[s] == part], None, seed) for part in range(3)]
