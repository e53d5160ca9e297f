"""The Compare page: the tests that one or two methods make for the same words."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clozework.items import Settings
from clozework.progress import Progress
from clozework.ui.board import BoardPage
from clozework.ui.column import Column
from clozework.ui.page import job


class ComparePage(BoardPage):
    @job
    def has_large_corpus(self) -> bool:
        return self.session.library.has_large_corpus()

    @job
    def warm_up(self, sides: list[dict[str, Any]]) -> None:
        for side in sides:
            self.session.generator.warm_up(Settings(**side["settings"]))

    @job
    def read_list(self, file: Path) -> list[str]:
        from clozework.corpus.word_lists import read_words

        return read_words(file)

    @job
    def generate(
        self, form: dict[str, Any], sides: list[dict[str, Any]], progress: Progress
    ) -> Iterator[dict[str, Any]]:
        self.form = form
        return self.fill(_columns(_split(form["words"]), sides), progress)

    @job
    def look_ahead(
        self, typed: str, is_typing: bool, sides: list[dict[str, Any]], progress: Progress
    ) -> None:
        # With one more letter typed, the last word is sure to be the one that is not finished.
        words = _split(f"{typed}x")[:-1] if is_typing else _split(typed)
        self.score_ahead(_columns(words, sides), progress)

    @job
    def prepare(
        self, typed: str, level: str | None, sides: list[dict[str, Any]], progress: Progress
    ) -> dict[str, int]:
        """Fills the item bank for a whole level, or else for the typed words."""
        words = self.session.library.word_levels.words_at(level) if level else _split(typed)
        prepared = [
            self.session.generator.prepare(words, Settings(**side["settings"]), progress=progress)
            for side in sides
        ]
        ready, missing = prepared[0]
        return {"ready": len(ready), "words": len(ready) + len(missing)}


def _columns(words: list[str], sides: list[dict[str, Any]]) -> list[Column]:
    return [Column(side["label"], Settings(**side["settings"]), words) for side in sides]


def _split(typed: str) -> list[str]:
    from clozework.corpus.word_lists import split_words

    return split_words(typed)
