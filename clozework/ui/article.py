"""The Article page: tests from the words of a text, or the text itself with gaps."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from clozework.corpus.entries import as_entries
from clozework.corpus.readers import read_text
from clozework.corpus.scrubbing import clean_text
from clozework.english.stretches import example_in_text, spread
from clozework.english.text import word_spans
from clozework.generate.article import read_article
from clozework.items import Settings
from clozework.progress import Progress
from clozework.resources import DATA
from clozework.review.profiles import Profiles
from clozework.review.storage import MAX_NAME
from clozework.sets.column import Column
from clozework.sets.pinning import is_same_article
from clozework.ui.board import BoardPage, request
from clozework.ui.page import action, job

_GAPPED = "The text with gaps"
_KNOWN_WORDS = "known_words"
_SAMPLES = DATA / "starter" / "articles"


class ArticlePage(BoardPage):
    name = "article"

    @property
    def title(self) -> str:
        """The article's headline, if it has one."""
        text = next(
            (column.article for column in self.drafts.current().columns if column.article), ""
        )
        line = text.strip().partition("\n")[0].strip()
        return line if 0 < len(line) <= MAX_NAME and line[-1] not in ".,;" else super().title

    @action
    def describe(self) -> dict[str, Any]:
        return {
            "samples": sorted(path.stem for path in _SAMPLES.glob("*.txt")),
            "known": len(self.workspace.setting(_KNOWN_WORDS, [])),
        }

    @job
    def warm_up(self) -> None:
        self.session.generator.warm_up(Settings())

    @job
    def load(self, file: Path | None = None, sample: str = "") -> str:
        return read_text(file or _SAMPLES / f"{sample}.txt")

    @job
    def set_known(self, words: list[str]) -> int:
        """Stores the words that the class knows."""
        self.workspace.set_setting(_KNOWN_WORDS, words)
        return len(words)

    @job
    def read(self, text: str, level: str) -> dict[str, Any]:
        """The clean text, its level, and the text cut into its words and what lies between."""
        text = clean_text(text)
        known = self.workspace.setting(_KNOWN_WORDS, [])
        article = read_article(text, self.session.library.word_levels, level=level, known=known)
        pieces: list[object] = []
        end = 0
        for word in article.words:
            pieces += text[end : word.start], {**vars(word), "text": text[word.start : word.end]}
            end = word.end
        pieces.append(text[end:])
        return {"text": text, "level": article.level, "new": article.new_words(), "pieces": pieces}

    @job
    def generate(self, form: dict[str, Any], progress: Progress) -> Iterator[None]:
        self.maker.ask_for_article(self._word_tests(form))
        self.remember(form)
        return self.maker.fill(progress)

    @job
    def anticipate(self, form: dict[str, Any], progress: Progress) -> None:
        self.maker.anticipate([self._word_tests(form)], progress)

    @job
    def gap(self, form: dict[str, Any], progress: Progress) -> Iterator[None]:
        gaps = int(form["gaps"]) if form["gaps"] else None
        self.maker.gap(self._passage(form), gaps, progress, form["words"])
        self.remember(form)
        yield

    @job
    def toggle_gap(self, form: dict[str, Any], start: int, end: int) -> dict[str, Any]:
        key = self.maker.toggle_gap(self._passage(form), start, end)
        self.remember(form)
        return {"column": _GAPPED, "keys": [key] if key else []}

    @action
    def gap_pieces(self, text: str) -> list[object]:
        """The passage, or else the text, cut into its gaps, its other words and what is between."""
        draft = self.drafts.current()
        is_its_own = any(is_same_article(each.article or "", text) for each in draft.columns)
        passage = draft.passage(_GAPPED) if is_its_own else None
        text, gaps = spread(passage) if passage else (text.strip(), [])
        roles = {(gap.start, gap.end): "gapped" for gap in gaps}
        if example := passage and example_in_text(passage):
            roles[example.start, example.end] = "example"
        free = (w for w in word_spans(text) if not any(a < w[1] and w[0] < b for a, b in roles))
        pieces: list[object] = []
        done = 0
        for start, end in sorted([*roles, *free]):
            word = {"start": start, "end": end, "text": text[start:end]}
            pieces += text[done:start], word | {"role": roles.get((start, end))}
            done = end
        return [*pieces, text[done:]]

    def _passage(self, form: dict[str, Any]) -> Column:
        return Column(_GAPPED, self._settings(form), article=_article(form))

    def _word_tests(self, form: dict[str, Any]) -> Column:
        # The article happens to use one form of a word; any form teaches it.
        settings = replace(self._settings(form), inflect=True)
        entries = tuple(as_entries(form["words"]))
        return Column(
            "Tests for the chosen words", settings, entries, _article(form), **request(form)
        )

    def _settings(self, form: dict[str, Any]) -> Settings:
        base = Profiles(self.workspace).get(form["profile"]) if form["profile"] else Settings()
        chosen: dict[str, Any] = {n: form.get(n) or None for n in ("level", "variety", "clue")}
        return replace(base, type=form["type"], own_options=bool(form.get("own_options")), **chosen)


def _article(form: dict[str, Any]) -> str:
    """Gaps can be asked for before the pasted text has been read."""
    return clean_text(form["text"])
