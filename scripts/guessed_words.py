"""Finds the words whose A1 to B2 level in cefrpy is a guess, not the CEFR-J Wordlist's."""

import textwrap
from pathlib import Path
from typing import Any

from clozework.corpus.readers import read_columns
from clozework.english.vocabulary import cefrpy_band, dictionary_entry, listed_level


def find_guesses(cefrj: Path) -> tuple[str, dict[str, Any]]:
    """The content of guessed-words.txt, and how well today's levels agree with the list."""
    from cefrpy import CEFRAnalyzer

    listed: dict[str, str] = {}
    for row in read_columns(cefrj, ("headword", "CEFR")):
        for word in row["headword"].lower().replace("é", "e").split("/"):
            listed[word] = min(row["CEFR"], listed.get(word, row["CEFR"]))
    guessed = sorted(
        word
        for word in CEFRAnalyzer().yield_words()
        if word not in listed and cefrpy_band(word) and _can_be_a_lemma(word)
    )
    agree = [(listed_level(word) or "")[:2] == listed[word] for word in listed if word.isalpha()]
    figures = {"CEFR-J": {"words": len(agree), "same band": round(sum(agree) / len(agree), 3)}}
    return textwrap.fill(" ".join(guessed), 100), figures


def _can_be_a_lemma(word: str) -> bool:
    entry = dictionary_entry(word)
    return not entry or any(word in lemmas for lemmas in entry.values())
