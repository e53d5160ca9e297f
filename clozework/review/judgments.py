"""Judging outside studies, and reading all judgments back."""

import sqlite3
from dataclasses import replace
from typing import TYPE_CHECKING

from clozework.database import reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Item, Test
from clozework.review import log
from clozework.review.log import NO_STUDY, Judgment
from clozework.review.storage import fold, item_key, store_test
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from pandas import DataFrame

_TIDY = """
SELECT s.name AS study, j.reviewer, j.at AS time, j.slot,
    json_extract(s.arms, '$[' || j.arm || '].label') AS arm,
    j.verdict, j.reason, j.comment, j.edited, a.response AS attempt, a.solved,
    i.word, i.answer, i.sentence, e.sentence AS final_sentence, i.type, i.level, i.word_level,
    i.word_class,
    CASE WHEN json_extract(s.arms, '$[' || j.arm || '].source') != '' AND i.method NOTNULL
        THEN 'outside' ELSE i.method END AS method,
    i.model, i.score, i.rank,
    (SELECT group_concat(value, ' | ')
        FROM json_each(t.body, '$.items[' || coalesce(i.position, 0) || '].options')) AS options,
    (SELECT group_concat(value, ' | ') FROM json_each(t.body, '$.bank')) AS bank
FROM standing AS j
LEFT JOIN (SELECT id, name, json_extract(design, '$.arms') AS arms FROM studies GROUP BY id) AS s
    ON s.id = j.study
LEFT JOIN items AS i ON (i.test, i.position) = (j.offered, j.position)
LEFT JOIN items AS e ON (e.test, e.position) = (j.test, j.position)
LEFT JOIN tests AS t ON t.id = j.offered
LEFT JOIN attempts AS a ON (a.study, a.reviewer, a.slot) = (j.study, j.reviewer, j.slot)
WHERE (j.verdict IN ('approve', 'reject', 'skip', 'prefer')
        OR j.study != '' AND (j.edited OR j.comment != ''))
    AND j.study = coalesce(:study, j.study)
    AND (:viewer IS NULL OR j.study = '' OR (
        j.study IN (SELECT study FROM finishes WHERE reviewer = :viewer)
        AND (j.study, j.reviewer) IN (SELECT study, reviewer FROM finishes)))
ORDER BY j.at
"""


def record(
    db: sqlite3.Connection, test: Test, position: int, verdict: str | None, reviewer: str
) -> None:
    item, stored = test.items[position], store_test(db, test)
    row = Judgment(NO_STUDY, reviewer, slot=item_key(test, item), verdict=verdict)
    edited = not test.passage and replace(item, id="").id != item.id
    log.append(db, row._replace(offered=stored, test=stored, position=position, edited=edited))


class Judgments:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.work

    def record(self, test: Test, item: Item, verdict: str | None, *, reviewer: str) -> None:
        """Stores "approve", "reject" or "skip" for an item of `test`; None clears the verdict.

        Pass the item as it stands, with any edit or accepted rival.
        """
        log.check_opinion(verdict, None, "")
        ids = [each.id for each in test.items]
        if item.id not in ids:
            raise ClozeworkError(f'"{item.prompt}" is not in that test. Reload the page.')
        position = ids.index(item.id)
        test = replace(test, items=(*test.items[:position], item, *test.items[position + 1 :]))
        with writing(self._path) as db:
            record(db, test, position, verdict, reviewer)

    def rejected_sentences(self, word: str) -> set[str]:
        """What anyone has rejected for this word, or swapped for another sentence in a study."""
        with reading(self._path) as db:
            rows = db.execute(
                """
                SELECT i.sentence, e.sentence, j.verdict FROM items AS i
                CROSS JOIN standing AS j ON (j.offered, j.position) = (i.test, i.position)
                JOIN items AS e ON (e.test, e.position) = (j.test, j.position)
                WHERE i.word = ? AND (j.verdict = 'reject' OR e.item_key != i.item_key)
                """,
                (fold(word),),
            ).fetchall()
        return {row[0] for row in rows} | {row[1] for row in rows if row[2] == "reject"}

    def table(self, *, study: str | None = None, viewer: str | None = None) -> "DataFrame":
        """One row for each standing judgment, of the study with that id or of everything.

        A page passes `viewer`, which leaves out studies that this reviewer has not finished, and
        the work of anyone who is still judging.
        """
        import pandas as pd

        with reading(self._path) as db:
            table = pd.read_sql_query(_TIDY, db, params={"study": study, "viewer": viewer})
        table["time"] = pd.to_datetime(table["time"], unit="us", utc=True)
        return table.astype({"edited": bool, "solved": "boolean", "score": float, "rank": "Int64"})

    def rows(self, *, study: str | None = None, viewer: str | None = None) -> list[list[object]]:
        """`table` as plain values under a row of headings, for a spreadsheet."""
        table = self.table(study=study, viewer=viewer).astype({"time": str}).astype(object)
        return [list(table.columns), *table.where(table.notna(), None).to_numpy().tolist()]
