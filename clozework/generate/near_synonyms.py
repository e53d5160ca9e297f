"""Words alike in meaning that collocation and grammar keep apart: "make", "do" and "take"."""

from collections import defaultdict
from functools import cache

from clozework.english import forms
from clozework.english.spelling import american
from clozework.english.vocabulary import dictionary_entry
from clozework.resources import DATA

_PARTS_OF_SPEECH = {"noun": "NOUN", "verb": "VERB"}


def of(word: str, form: str) -> list[str]:
    """Base forms: from the sets that the word heads, or else from those that hold it."""
    word, word_class = american(word), forms.word_class(form)
    bases = dictionary_entry(word).get(_PARTS_OF_SPEECH.get(word_class, ""), ()) or (word,)
    sets = [(base, each) for base in bases for each in _sets().get((word_class, base), ())]
    headed = [(base, each) for base, each in sets if each[0] == base]
    others = (other for base, each in headed or sets for other in each if other != base)
    return list(dict.fromkeys(others))


@cache
def _sets() -> dict[tuple[str, str], list[list[str]]]:
    found = defaultdict(list)
    for line in (DATA / "passages" / "near-synonyms.txt").read_text(encoding="utf-8").splitlines():
        word_class, *alike = line.split()
        for word in alike:
            found[word_class, word].append(alike)
    return dict(found)
