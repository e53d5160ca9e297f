"""The cleaned, levelled sentences that tests are made from."""

import json
import random
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from filelock import FileLock

from clozework.cefr import LEVELS, parse_level
from clozework.corpus import (
    credits,
    fitness,
    importing,
    materials,
    overview,
    pasted,
    screening,
    starter,
    store,
)
from clozework.corpus.blocklists import OWN_WORDS, BlockLists
from clozework.corpus.cleaning import LengthLimits
from clozework.corpus.entries import as_entries
from clozework.corpus.excerpt import Material
from clozework.corpus.importing import Report
from clozework.corpus.overview import Coverage, Source
from clozework.corpus.phrases import find_phrase, fixed_parts, is_separable
from clozework.corpus.sifting import sentence_id
from clozework.corpus.word_levels import WordLevels
from clozework.corpus.word_lists import typed_entries
from clozework.database import reading
from clozework.english.forms import FUNCTION_WORDS
from clozework.english.text import find_word, words
from clozework.items import Credit, Entry
from clozework.model.interface import Models
from clozework.progress import Progress, silent
from clozework.workspace import Workspace

LARGE_CORPUS = 50_000  # sentences, not counting the starter's
_LIMITS_SETTING = "sentence_length"
_SCREEN_BATCH = 512
_SHOWN = "text, level, coalesce(nullif(s.credit, ''), sources.credit), name"
_WITH_WORD = f"""SELECT {_SHOWN} FROM word_index
    CROSS JOIN sentences s ON s.id = word_index.rowid CROSS JOIN sources ON sources.id = source
    WHERE word_index MATCH ?"""
# A sentence that several sources have is stored under one, and as a spare under the others.
_WITHIN = """AND (s.source IN ({ids})
    OR EXISTS (SELECT 1 FROM spares WHERE spares.id = s.id AND spares.source IN ({ids})))"""


@dataclass(frozen=True)
class Sentence:
    text: str
    level: str
    credit: Credit
    source: str  # its name in the library


class Library:
    """Safe to share between threads, and to open in several processes at once."""

    def __init__(self, workspace: Workspace, models: Models) -> None:
        self.workspace = workspace
        self.block_lists = BlockLists(workspace)
        self._models = models
        self._has_started = False
        self._only: list[int] | None = None  # the ids of the sources that are searched

    @cached_property
    def word_levels(self) -> WordLevels:
        return WordLevels(self.workspace)

    # Finding sentences

    def only(self, source: str | None) -> "Library":
        """A view in which `find` and `easiest` see only that source. None is the whole."""
        if source is None:
            return self
        with self._reading() as db:
            view = copy(self)
            view._only = overview.source_ids(db, source)
        return view

    def find(
        self, word_or_phrase: str, *, level: str | None = None, limit: int, seed: int = 0
    ) -> list[Sentence]:
        """A seeded sample of the sentences with that exact form. Not yet screened by `fit`.
        A slot, as in "take sb's advice", takes whatever suits it."""
        chance = random.Random(f"{seed} {words(word_or_phrase)}")
        start = chance.randrange(store.LAST_ID)
        scans = [f"AND word_index.rowid {side} {start}" for side in (">=", "<")]
        found = self._first(word_or_phrase, level, scans, limit)
        chance.shuffle(found)
        return found

    def easiest(self, word: str, *, level: str | None, limit: int) -> list[Sentence]:
        """Lowest total rarity first. Not yet screened by `fit`."""
        return self._first(word, level, ["ORDER BY rarity, s.id"], limit)

    def allows(self, text: str) -> bool:
        """By the rules and the block lists alone."""
        return not (self.block_lists.matcher()(text) or fitness.is_blocked(text))

    def has_starter(self) -> bool:
        if self._only is None:
            return not self.workspace.setting(starter.REMOVED_SETTING, False)
        with self._reading() as db:
            return _holds_starter(db, self._only)

    def fit(self, texts: Sequence[str]) -> list[bool]:
        """Whether each may be shown, by the rules, the block lists and the costly check."""
        allowed = dict.fromkeys(filter(self.allows, texts), True)
        # The starter was written for class, so a first run needs no second model.
        with self._reading() as db:
            unvetted = [text for text in allowed if not _is_starter(db, text)]
        allowed |= screening.screen(unvetted, self._models, self.workspace.cache)
        return [allowed.get(text, False) for text in texts]

    def sentences(
        self, *, source: str | None = None, word: str | None = None, level: str | None = None
    ) -> Iterator[Sentence]:
        """Those that are fit for class, screened a batch at a time as they are asked for."""
        with self._reading() as db:
            stored = self._stored(db, source, word, level)
            size = 32  # small at first, so that the first lines come at once
            while batch := list(islice(stored, size)):
                fits = self.fit([sentence.text for sentence in batch])
                yield from (sentence for sentence, fit in zip(batch, fits, strict=True) if fit)
                size = min(size * 2, _SCREEN_BATCH)

    # Changing the library

    def add(
        self, sources: Iterable[str | Path], *, credit: str = "", progress: Progress = silent
    ) -> Report:
        """Files, folders, "tatoeba", "simplewiki" or "starter": all of them, or none."""
        found, skipped = materials.gather(sources, progress)
        report = self._add(found, credit, progress)
        if any(material.origin == starter.ORIGIN for material in found):
            self.workspace.set_setting(starter.REMOVED_SETTING, False)
        return replace(report, skipped=tuple(skipped))

    def add_text(
        self, text: str, *, name: str = "", credit: str = "", progress: Progress = silent
    ) -> Report:
        report = self._add([materials.pasted(text, name)], credit, progress)
        pasted.keep(self.workspace, report.sources[0], text, credit)
        return report

    def add_uploads(
        self, files: Iterable[tuple[str, bytes]], *, credit: str = "", progress: Progress = silent
    ) -> Report:
        """Each upload is a file's name and its content."""
        with materials.uploaded(files) as found:
            return self._add(found, credit, progress)

    def remove(self, name: str, *, progress: Progress = silent) -> int:
        """Returns how many sentences went. Those that another source also has stay."""
        with self._reading() as db:
            ids = overview.source_ids(db, name)
            names = [own for key, own in db.execute("SELECT id, name FROM sources") if key in ids]
            has_starter = _holds_starter(db, ids)
        removed = importing.remove(self.workspace.library, ids, progress)
        pasted.forget(self.workspace, names)
        if has_starter:
            self.workspace.set_setting(starter.REMOVED_SETTING, True)
        return removed

    def block(self, typed: str, name: str = OWN_WORDS) -> None:
        """Words with only spaces between them are one phrase if they are in quotation marks or
        the library has them so: "horror film", but not "wine beer"."""
        terms = [entry.word for entry in typed_entries(typed)]
        if re.fullmatch(r"[\w -]+", typed) and FUNCTION_WORDS.isdisjoint(words(typed)):
            with self._reading() as db:
                is_phrase = db.execute(_WITH_WORD, [_query(typed, None)]).fetchone()
            terms = terms if is_phrase else typed.split()
        self.block_lists.extend(terms, name)

    @property
    def length_limits(self) -> LengthLimits:
        """They apply to what is added from now on."""
        return LengthLimits(**self.workspace.setting(_LIMITS_SETTING, {}))

    @length_limits.setter
    def length_limits(self, limits: LengthLimits) -> None:
        self.workspace.set_setting(_LIMITS_SETTING, asdict(limits))

    # Counts

    def sources(self) -> list[Source]:
        with self._reading() as db:
            return overview.sources(db)

    def level_counts(self) -> dict[str, int]:
        """Sentences at each of the nine levels, as in the thesis's table 2.1."""
        with self._reading() as db:
            return overview.level_counts(db)

    def has_large_corpus(self) -> bool:
        query = """SELECT total(sentences) FROM level_counts
            JOIN sources ON sources.id = source WHERE origin != ?"""
        with self._reading() as db:
            return db.execute(query, (starter.ORIGIN,)).fetchone()[0] >= LARGE_CORPUS

    def coverage(self, wanted: Iterable[str | Entry]) -> list[Coverage]:
        is_listed = self.block_lists.matcher()
        covered = []
        with self._reading() as db:
            for entry in as_entries(wanted):
                word, levels = entry.word, dict.fromkeys(LEVELS, 0)
                if not (blocked := is_listed(word)):
                    levels = {level: self._count(db, word, level) for level in LEVELS}
                fixed, listed = " ".join(fixed_parts(word)), self.word_levels
                own = entry.level or (listed.level(fixed) and listed.of_headword(fixed))
                said = entry.word_class, entry.meaning, entry.translation, entry.unit
                covered.append(Coverage(word, own, sum(levels.values()), levels, blocked, *said))
        return covered

    def _count(self, db: sqlite3.Connection, phrase: str, level: str) -> int:
        if len(words(phrase)) > 1:
            return sum(1 for _ in self._matches(db, phrase, level))
        query = "SELECT count(*) FROM word_index WHERE word_index MATCH ?"
        return db.execute(query, [_query(phrase, level)]).fetchone()[0]

    def _first(
        self, phrase: str, level: str | None, scans: Sequence[str], limit: int
    ) -> list[Sentence]:
        """One gap can hold all of "pick up", so "pick her up" is offered for it only if need be."""
        with self._reading() as db:

            def matches() -> Iterator[Sentence]:
                return chain.from_iterable(self._matches(db, phrase, level, s) for s in scans)

            joined = (sentence for sentence in matches() if find_word(sentence.text, phrase))
            has_slot = fixed_parts(phrase) != [phrase]
            return list(islice(() if has_slot else joined, limit)) or list(islice(matches(), limit))

    def _start(self) -> None:
        if not self._has_started:
            # Of several pages opened at once, one does the work and the others wait for it.
            with FileLock(self.workspace.path / "library.lock"):
                store.create(self.workspace.library)
                starter.ensure(self.workspace)
                pasted.ensure(self.workspace, self._add_again)
            self._has_started = True

    def _add_again(self, name: str, text: str, credit: str) -> None:
        material = replace(materials.pasted(text, name), credit=credits.written(author=credit))
        importing.add(self.workspace.library, [material], self.length_limits, silent)

    def _reading(self) -> AbstractContextManager[sqlite3.Connection]:
        self._start()
        return reading(self.workspace.library)

    def _add(self, found: Sequence[Material], credit: str, progress: Progress) -> Report:
        self._start()
        given = credits.written(author=credit)
        credited = [one if one.credit.source else replace(one, credit=given) for one in found]
        return importing.add(self.workspace.library, credited, self.length_limits, progress)

    def _matches(
        self, db: sqlite3.Connection, phrase: str, level: str | None, clause: str = ""
    ) -> Iterator[Sentence]:
        is_listed = self.block_lists.matcher()
        if not words(phrase) or is_listed(phrase):
            return
        query = _query(phrase, level and parse_level(level))
        within = "" if self._only is None else _WITHIN.format(ids=",".join(map(str, self._only)))
        for row in db.execute(f"{_WITH_WORD} {within} {clause}", (query,)):
            # The index knows nothing of the punctuation between a phrase's words.
            if find_phrase(row[0], phrase) and not is_listed(row[0]):
                yield _sentence(*row)

    def _stored(
        self, db: sqlite3.Connection, source: str | None, word: str | None, level: str | None
    ) -> Iterator[Sentence]:
        if source is None and word is not None:
            yield from self._matches(db, word, level)
            return
        query = f"""SELECT {_SHOWN} FROM {{}} s CROSS JOIN sources ON sources.id = source
            WHERE level = coalesce(:level, level)"""
        values = {"level": level and parse_level(level), "word": _query(word or "", None)}
        if source is not None:
            values["sources"] = json.dumps(overview.source_ids(db, source))
            query += " AND source IN (SELECT value FROM json_each(:sources))"
        if word is not None:
            query += " AND +s.id IN (SELECT rowid FROM word_index WHERE word_index MATCH :word)"
        rows: Iterable[tuple[str, str, str, str]] = db.execute(query.format("sentences"), values)
        if source is not None:
            shared = f"""{query.format("spares")} AND (SELECT source FROM sentences WHERE id = s.id)
                NOT IN (SELECT value FROM json_each(:sources)) GROUP BY s.id"""
            rows = chain(rows, db.execute(shared, values))
        yield from (_sentence(*row) for row in rows if word is None or find_phrase(row[0], word))


def _query(phrase: str, level: str | None) -> str:
    parts = fixed_parts(phrase)
    return store.query(" ".join(parts).split() if is_separable(phrase) else parts, level)


def _sentence(text: str, level: str, credit: str, source: str) -> Sentence:
    return Sentence(text, level, credits.unpack(credit, source), source)


def _holds_starter(db: sqlite3.Connection, ids: Sequence[int]) -> bool:
    found = db.execute("SELECT id FROM sources WHERE origin = ?", (starter.ORIGIN,))
    return any(key in ids for (key,) in found)


def _is_starter(db: sqlite3.Connection, text: str) -> bool:
    query = """SELECT 1 FROM sentences JOIN sources ON sources.id = source
        WHERE sentences.id = ? AND text = ? AND origin = ?"""
    return bool(db.execute(query, (sentence_id(words(text)), text, starter.ORIGIN)).fetchone())
