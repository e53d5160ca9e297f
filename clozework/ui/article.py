"""The Article page: tests from the words of a text, or the text itself with gaps."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from clozework.items import Settings
from clozework.progress import Progress
from clozework.resources import DATA
from clozework.review.profiles import Profiles
from clozework.review.storage import MAX_NAME
from clozework.ui.board import BoardPage
from clozework.ui.column import Column
from clozework.ui.page import action, job

_GAPPED = "The text with gaps"
_KNOWN_WORDS = "known_words"
_SAMPLES = DATA / "starter" / "articles"


class ArticlePage(BoardPage):
    @property
    def title(self) -> str:
        """The article's headline, if it has one."""
        text = next((column.article for column in self.columns if column.article), "")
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
        from clozework.corpus.readers import read_text

        return read_text(file or _SAMPLES / f"{sample}.txt")

    @job
    def set_known(self, file: Path | None = None) -> int:
        """Stores the words that the class knows; with no file, forgets them."""
        from clozework.corpus.word_lists import read_words

        known = read_words(file) if file else []
        self.workspace.set_setting(_KNOWN_WORDS, known)
        return len(known)

    @job
    def read(self, text: str, level: str) -> dict[str, Any]:
        """The text's level, and the text cut into its words and what lies between them."""
        from clozework.generate.article import read_article

        known = self.workspace.setting(_KNOWN_WORDS, [])
        article = read_article(text, self.session.library.word_levels, level=level, known=known)
        pieces: list[object] = []
        end = 0
        for word in article.words:
            pieces += text[end : word.start], {**vars(word), "text": text[word.start : word.end]}
            end = word.end
        return {"level": article.level, "new": article.new_words(), "pieces": [*pieces, text[end:]]}

    @action
    def remember(self, form: dict[str, Any]) -> None:
        self.form = form
        self.save()

    @job
    def generate(self, form: dict[str, Any], progress: Progress) -> Iterator[dict[str, Any]]:
        self.form = form
        return self.fill(self._with(self._word_tests(form)), progress)

    @job
    def look_ahead(self, form: dict[str, Any], progress: Progress) -> None:
        self.score_ahead([self._word_tests(form)], progress)

    @job
    def gap(self, form: dict[str, Any], progress: Progress) -> Iterator[dict[str, Any]]:
        from clozework.generate.passage import gap_passage

        settings = Settings(type=form["type"], level=form["level"] or None)
        gaps = int(form["gaps"]) if form["gaps"] else None
        passage = gap_passage(
            self.session.generator, form["text"], settings, gaps=gaps, progress=progress
        )
        words = [item.word for item in passage.test.items]
        note = (
            f"Difficulty: with no words or letters given, a fluent reader would miss about "
            f"{passage.difficulty:.0%} of these gaps. A gap that you do not approve is filled in."
        )
        column = Column(_GAPPED, settings, words, form["text"], note, [passage.test])
        self.form, self.columns = form, self._with(column)
        self.save()
        yield {"columns": [self.view(each) for each in self.columns]}

    @action
    def close_gap(self, side: int, item_id: str) -> dict[str, Any]:
        """A rejected gap would take its stretch of text out of the passage, so it is filled in."""
        from clozework.generate.passage_items import without_gap

        column = self.columns[side]
        number, item = column.find(item_id)
        test = without_gap(column.tests[number], item)
        column.words.remove(item.word)
        self.revise(column, number, test)
        return self.view(column)

    def _with(self, new: Column) -> list[Column]:
        """An article's gapped text and then its tests stand side by side, for one worksheet."""
        kept = {column.label: column for column in self.columns if column.article == new.article}
        return sorted((kept | {new.label: new}).values(), key=lambda c: c.label != _GAPPED)

    def _word_tests(self, form: dict[str, Any]) -> Column:
        base = Profiles(self.workspace).get(form["profile"]) if form["profile"] else Settings()
        # The article happens to use one form of a word; any form teaches it.
        settings = replace(base, type=form["type"], level=form["level"] or None, inflect=True)
        return Column("Tests for the chosen words", settings, form["words"], form["text"])
