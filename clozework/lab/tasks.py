"""The thesis's five tasks (section 4.1), built from any documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from clozework.english.text import word_spans
from clozework.errors import ClozeworkError
from clozework.lab.passages import Blank, ChoicePassage

# The thesis prints the first two lists, and names the other three by their publishers alone.
_FIVE = "at in of on to"
_TWELVE = f"{_FIVE} as for from off out up down"
_FIFTY_FOUR = f"""{_TWELVE} about above across after against along among around before behind below
    beneath beside between beyond by despite during except inside into like near onto opposite
    outside over past round since than through towards under underneath unlike until upon via with
    within without"""
_VERBS = """be have do say get make go know take see come think look want give use find tell ask
    work seem feel try leave call"""
_NOUNS = """time person year way day thing man world life hand part child eye woman place work week
    case point government company number group problem fact month lot right study book job word
    business issue side kind head house service friend father power hour game line end member law
    car city"""
# name: (words, the word class whose forms are all labels)
TASKS = {
    "5P": (_FIVE, None),
    "12P": (_TWELVE, None),
    "54P": (_FIFTY_FOUR, None),
    "25V": (_VERBS, "VERB"),
    "50N": (_NOUNS, "NOUN"),
}


@dataclass(frozen=True)
class Task:
    labels: tuple[str, ...]
    train: list[ChoicePassage]
    validation: list[ChoicePassage]
    test: list[ChoicePassage]


def labels_of(task: str) -> tuple[str, ...]:
    from lemminflect import getAllInflections

    text, word_class = TASKS[task]
    labels = set(text.split())
    for word in text.split() if word_class else ():
        labels.update(*getAllInflections(word, word_class).values())
    return tuple(sorted(filter(str.isalpha, labels)))


def build_task(name: str, parts: Sequence[list[str]], train: int, test: int) -> Task:
    """At most `train` and `test` samples from the parts that `documents.split` made."""
    labels = labels_of(name)
    samples = [
        list(islice(_samples(sentences, labels), limit))
        for sentences, limit in zip(parts, (train, test, test), strict=True)
    ]
    if not all(samples):
        raise ClozeworkError(f"There is too little text for the task {name}. Add more documents.")
    return Task(labels, *samples)


def _samples(sentences: list[str], labels: tuple[str, ...]) -> Iterator[ChoicePassage]:
    blanks = {label: (Blank(labels, number),) for number, label in enumerate(labels)}
    for sentence in sentences:
        for start, end in word_spans(sentence):
            if blank := blanks.get(sentence[start:end].lower()):
                yield ChoicePassage((sentence[:start], sentence[end:]), blank)
