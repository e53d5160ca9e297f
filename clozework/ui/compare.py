"""The Compare page: the tests that one or two methods make for the same words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from clozework.items import Entry, Settings
from clozework.progress import Progress
from clozework.sets.column import Column
from clozework.ui.board import BoardPage, entries_of, request
from clozework.ui.page import job


class ComparePage(BoardPage):
    name = "compare"

    @job
    def library(self) -> dict[str, Any]:
        library = self.session.library
        names = [source.name for source in library.sources()]
        return {"isLarge": library.has_large_corpus(), "sources": names}

    @job
    def warm_up(self, sides: list[Column]) -> None:
        for side in sides:
            self.session.generator.warm_up(side.settings)

    @job
    def generate(
        self, form: dict[str, Any], sides: list[Column], progress: Progress
    ) -> Iterator[None]:
        self.maker.ask_for_list(
            [_grammar_column(form, sides[0].settings)]
            if form.get("grammar")
            else _columns(entries_of(form["words"], form.get("loaded", ())), form, sides)
        )
        self.remember(form)
        return self.maker.fill(progress)

    @job
    def anticipate(
        self, form: dict[str, Any], is_typing: bool, sides: list[Column], progress: Progress
    ) -> None:
        # With one more letter typed, the last word is sure to be the one that is not finished.
        entries = entries_of(form["words"] + "x" * is_typing, form.get("loaded", ()))
        self.maker.anticipate(
            _columns(entries[:-1] if is_typing else entries, form, sides), progress
        )

    @job
    def prepare(
        self, form: dict[str, Any], level: str | None, sides: list[Column], progress: Progress
    ) -> dict[str, int]:
        """Prepares the words of a whole level, or else the typed ones."""
        levels, loaded = self.session.library.word_levels, form.get("loaded", ())
        words = levels.words_at(level) if level else entries_of(form["words"], loaded)
        prepared = [
            self.session.generator.prepare(words, side.settings, progress=progress)
            for side in sides
        ]
        ready, missing = prepared[0]
        return {"ready": len(ready), "words": len(ready) + len(missing)}


def _grammar_column(form: dict[str, Any], settings: Settings) -> Column:
    """No method has a say, so there is nothing to compare it with."""
    from clozework.english.grammar import point_named
    from clozework.generate.request import USUAL_FOR_A_POINT

    point = point_named(form["grammar"])
    asked = request(form | {"per_word": form.get("count") or USUAL_FOR_A_POINT})
    settings = replace(settings, grammar=point.name)
    text = form.get("own_text", "").strip() or None
    return Column(point.title, settings, (Entry(point.name),), text, **asked)


def _columns(entries: tuple[Entry, ...], form: dict[str, Any], sides: list[Column]) -> list[Column]:
    distinct = {side.label: side for side in sides}.values()
    return [replace(side, entries=entries, **request(form)) for side in distinct]
