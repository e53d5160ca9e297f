"""Tests to read, approve and reject."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import traitlets

from clozework.errors import ClozeworkError, unknown
from clozework.items import Batch, Test
from clozework.review.storage import item_key
from clozework.widgets.bridge import action, plain
from clozework.widgets.methods import choices
from clozework.widgets.scripted import ScriptedWidget

if TYPE_CHECKING:
    from pandas import DataFrame

_OFFERED = ("approve", "reject")
Tests = Batch | Iterable[Test]


class _BatchTrait(traitlets.TraitType[Batch, Tests]):
    default_value = Batch(())

    def validate(self, widget: object, value: Tests) -> Batch:
        return Batch.of(value)


class _Columns(ScriptedWidget):
    # "approve" or "reject" by an item's key, "type:id". Assign a new dictionary to change it.
    verdicts = traitlets.Dict().tag(sync=True)
    labels = traitlets.List(traitlets.Unicode())  # of the columns; by default their methods
    tests = traitlets.Tuple(read_only=True)  # all that are shown
    columns = traitlets.List(traitlets.Dict(), read_only=True).tag(sync=True)

    def __init__(self, batches: dict[str, Tests], **traits: Any) -> None:
        self._sides = list(batches)
        setup = {"choices": plain(choices()), "edits": hasattr(self, "edit")}
        super().__init__("judge.js", setup, **batches, **traits)
        self.observe(self._show, [*batches, "labels"])
        self._show()

    @property
    def approved(self) -> Batch:
        """The approved items that are shown, each with its bank. One on both sides comes once."""
        from clozework.sets.editing import only

        left = {key for key, verdict in self.verdicts.items() if verdict == "approve"}
        kept: list[Test] = []
        for test in reversed(self.tests):
            keys = [item_key(test, item) for item in test.items]
            if positions := [at for at, key in enumerate(keys) if key in left]:
                kept.insert(0, only(test, positions))
            left -= set(keys)
        return Batch(tuple(kept))

    def to_frame(self) -> "DataFrame":
        """The rows of each batch, with `column`, `key` and `verdict`."""
        from pandas import concat

        frames = []
        for side, column in zip(self._sides, self.columns, strict=True):
            batch = getattr(self, side)
            keys = [item_key(test, item) for test in batch.tests for item in test.items]
            added = {"key": keys, "verdict": [self.verdicts.get(key) for key in keys]}
            frames.append(batch.to_frame().assign(column=column["label"], **added))
        table = concat(frames, ignore_index=True)
        return table[list(dict.fromkeys(["column", "verdict", *table.columns]))]

    @action
    def judge(self, keys: list[str], verdict: str | None) -> None:
        """Gives these items a verdict, or with None takes theirs back."""
        shown = {item_key(test, item) for test in self.tests for item in test.items}
        if not shown.issuperset(keys):
            raise ClozeworkError("That item is no longer shown, so nothing was changed.")
        merged = self.verdicts | dict.fromkeys(keys, verdict)
        self.verdicts = {key: each for key, each in merged.items() if each is not None}

    @traitlets.validate("verdicts")
    def _known_verdicts(self, proposal: Any) -> dict[str, str]:
        for verdict in proposal.value.values():
            if verdict not in _OFFERED:
                raise unknown("verdict", verdict, _OFFERED)
        return proposal.value

    def _show(self, change: object = None) -> None:
        batches: list[Batch] = [getattr(self, side) for side in self._sides]
        given = dict(enumerate(self.labels))
        columns = [
            {"label": given.get(at) or self._label(batch), **plain(batch)}
            for at, batch in enumerate(batches)
        ]
        if len({column["label"] for column in columns}) < len(columns):
            for side, column in zip(self._sides, columns, strict=True):
                column["label"] += f" ({side})"
        with self.hold_sync():
            self.set_trait("columns", columns)
            self.set_trait("tests", tuple(test for batch in batches for test in batch.tests))

    def _label(self, batch: Batch) -> str:
        methods = {item.settings.method if item.model else None for item in batch.items}
        known = self.setup["choices"]["methods"].get(methods.pop()) if len(methods) == 1 else None
        return known["label"] if known else "Tests"


class Judge(_Columns):
    """Tests with Approve, Reject and Edit. Assign to `batch` to show others."""

    batch = _BatchTrait()

    def __init__(self, batch: Tests = (), *, label: str = "", **traits: Any) -> None:
        super().__init__({"batch": batch}, labels=[label], **traits)

    @action
    def edit(self, key: str, changes: dict[str, Any]) -> None:
        """`changes` are the fields of `sets.Edit`. A rejection is lifted."""
        from clozework.sets.editing import Edit, edited

        tests, keys = [], list[str]()
        for test in self.batch.tests:
            if key in (own := [item_key(test, item) for item in test.items]):
                test, keys = edited(test, own.index(key), Edit(**changes)), keys + own
            tests.append(test)
        # Given again afterwards, so that whoever stores approvals gets the test as edited.
        approved = [each for each in keys if self.verdicts.get(each) == "approve"]
        self.judge([key, *approved], None)
        self.batch = replace(self.batch, tests=tuple(tests))
        self.judge(approved, "approve")


class SideBySide(_Columns):
    """Two columns of tests with Approve and Reject. Assign to `old` or `new` to show others."""

    old = _BatchTrait()
    new = _BatchTrait()

    def __init__(
        self, old: Tests = (), new: Tests = (), *, labels: Sequence[str] = (), **traits: Any
    ) -> None:
        super().__init__({"old": old, "new": new}, labels=list(labels), **traits)
