"""A page that shows a draft: the part that Compare, Article and Check my test share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from clozework.export import export
from clozework.items import Entry
from clozework.progress import Progress
from clozework.sets import Edit, history
from clozework.sets.column import Column
from clozework.sets.draft import Draft
from clozework.sets.drafts import Drafts
from clozework.sets.making import Maker
from clozework.ui.page import Download, Page, action, job


class DraftPage(Page):
    """It holds nothing itself: every call reads the stored draft, and every change is stored."""

    name: str
    _shown_to: str | None = None

    @property
    def drafts(self) -> Drafts:
        return self._drafts_of(self.reviewer)

    @action
    def restore(self) -> dict[str, Any]:
        """The draft's form. A name with no draft of its own gets the tests that are shown."""
        shown = self._shown_to and self._drafts_of(self._shown_to).current().unjudged()
        self._shown_to = self.reviewer
        return self.drafts.open(shown or None).form

    @action
    def show(self, known: list[str]) -> dict[str, Any]:
        """The draft, with tests given by digest. Only those not `known` are sent whole."""
        drafts = self.drafts
        draft = drafts.current()
        tests = {history.digest(test): test for column in draft.columns for test in column.tests}
        shown = {place.key for place in draft.places()}
        return {
            "columns": [_view(draft, column) for column in draft.columns],
            "tests": {digest: tests[digest] for digest in tests.keys() - set(known)},
            "marks": draft.marks,
            "findings": draft.findings,
            "aside": len(draft.marks.keys() - shown),
            "undo": drafts.last_change(),
            "earlier": drafts.earlier(),
        }

    @action
    def edit(self, column: str, key: str, changes: Edit) -> None:
        self.drafts.change("Edit", lambda draft: draft.edited(column, key, changes))

    @action
    def undo(self) -> str:
        return self.drafts.undo()

    @action
    def remember(self, form: dict[str, Any]) -> None:
        self.drafts.change(None, lambda draft: replace(draft, form=form))

    def _drafts_of(self, reviewer: str) -> Drafts:
        return Drafts(self.workspace, self.name, reviewer, self.session.tab)


class BoardPage(DraftPage):
    """Columns of generated tests to judge. A job yields whenever there is more to show."""

    @property
    def title(self) -> str:
        """For the set that the approved items go to."""
        return f"Lesson {date.today()}"

    @property
    def maker(self) -> Maker:
        return Maker(self.drafts, self.session.generator)

    @action
    def judge(self, column: str, key: str, verdict: str | None) -> None:
        label = (verdict or "clear the verdict").capitalize()
        self.drafts.change(label, lambda draft: draft.judged(column, key, verdict))

    @action
    def approve_all(self, column: str, keys: list[str]) -> None:
        self.drafts.change("Approve all", lambda draft: draft.all_approved(column, set(keys)))

    @action
    def close_gap(self, column: str, key: str) -> None:
        self.drafts.change("Remove a gap", lambda draft: draft.without_gap(column, key))

    @action
    def start(self, document: str | None = None) -> dict[str, Any]:
        """Goes on in an earlier draft, or else in an empty one. Returns its form."""
        drafts = self.drafts
        drafts.reopen(document) if document else drafts.start(Draft())
        return drafts.current().form

    @job
    def check(self, column: str, key: str) -> list[str]:
        return self.maker.check(column, key)

    @job
    def another(self, column: str, key: str, progress: Progress) -> None:
        self.maker.another(column, key, progress)

    @job
    def write(self, column: str, word: str, sentence: str) -> list[str]:
        return self.maker.write(column, word, sentence)

    @job
    def paste(self, column: str, text: str) -> list[str]:
        return self.maker.paste(column, text)

    @job
    def refilter(
        self, column: str, threshold: float | None, top_k: int | None, progress: Progress
    ) -> Iterator[None]:
        old = self.drafts.current().column(column)
        new = replace(old, settings=replace(old.settings, threshold=threshold, top_k=top_k))
        self.maker.ask([new], "Move the slider", keep_others=True, progress=progress)
        return self.maker.fill(progress)

    @job
    def resume(self, progress: Progress) -> Iterator[None]:
        return self.maker.fill(progress)

    @job
    def retry(self, column: str, typed: str, type: str, progress: Progress) -> Iterator[None]:
        """Tries the words that got no test again, as respelled, and keeps the other tests."""
        entries = entries_of(f"{typed},")
        self.drafts.change(
            "Try again",
            lambda draft: draft.with_column(draft.column(column).retrying(entries, type)),
        )
        return self.maker.fill(progress)

    @action
    def save_set(self) -> str:
        return self.drafts.save_set(self.title)

    @job
    def download(self, format: str) -> Download:
        file = export(self.title, self.drafts.approved(), format)
        return Download(file.name, file.data)


def entries_of(typed: str, loaded: Iterable[dict[str, Any]] = ()) -> tuple[Entry, ...]:
    """The words in a box, each with what the list that was `loaded` into it said of it."""
    from clozework.corpus.word_lists import with_details

    return tuple(with_details(typed, [Entry(**each) for each in loaded]))


def request(form: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Column` that both pages' forms have."""
    return {"per_word": int(form.get("per_word") or 1), "reuse": bool(form.get("reuse"))}


def _view(draft: Draft, column: Column) -> dict[str, Any]:
    return {
        "label": column.label,
        "settings": column.settings,
        "note": column.note,
        "missing": column.missing,
        "pending": len(draft.pending(column.label)),
        "tests": [history.digest(test) for test in column.tests],
    }
