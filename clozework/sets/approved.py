"""The built-in set "approved", which alone follows the judgments.

It is a document too, so it can be arranged and edited. Reading it drops what is no longer approved
and brings in each approval that is newer than the one noted in `Contents.approved_at`.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace

from clozework.items import Test
from clozework.review import log
from clozework.review.approvals import Approval, approvals
from clozework.review.log import IMPORT, NO_STUDY, WITHDRAW, Judgment
from clozework.review.storage import item_key, loader, store_test
from clozework.sets.contents import Contents, Part
from clozework.sets.editing import only, with_item


def brought_up_to_date(db: sqlite3.Connection, stored: Contents, viewer: str | None) -> Contents:
    approved, load, arranged = approvals(db, viewer), loader(db), set(stored.keys)
    groups: dict[Hashable, dict[str, Approval]] = defaultdict(dict)
    for key, approval in approved.items():
        if key not in arranged or approval.at > stored.approved_at.get(key, 0):
            test = load(approval.test)
            groups[test.type, test.bank, tuple(item.id for item in test.items)][key] = approval
    parts = []
    for group in groups.values():
        test = load(max(group.values()).test)
        for approval in group.values():  # two reviewers may each have edited one of its items
            test = with_item(test, approval.position, load(approval.test).items[approval.position])
        keys = {approval.position: key for key, approval in group.items()}
        parts.append(Part(only(test, keys), tuple(keys[at] for at in sorted(keys))))
    kept = stored.only(approved.keys() - {key for part in parts for key in part.keys})
    times = {key: approval.at for key, approval in approved.items()}
    return replace(kept.with_parts(parts), approved_at=stored.approved_at | times)


def to_store(db: sqlite3.Connection, new: Contents, old: Contents, viewer: str | None) -> Contents:
    """With what this viewer is not shown, whose edits must outlast the change."""
    hidden = old.only(set(old.keys) - approvals(db, viewer).keys() - set(new.keys))
    return replace(new, parts=new.parts + hidden.parts)


def log_import(db: sqlite3.Connection, tests: Iterable[Test], reviewer: str) -> None:
    for test in tests:
        row = store_test(db, test)
        for position, item in enumerate(test.items):
            _log(db, reviewer, item_key(test, item), IMPORT, row, position)


def withdraw(
    db: sqlite3.Connection, keys: Iterable[str], viewer: str | None, reviewer: str
) -> None:
    approved = approvals(db, viewer)
    for key in keys:
        _log(db, reviewer, key, WITHDRAW, approved[key].test, approved[key].position)


def reinstate(db: sqlite3.Connection, keys: Iterable[str], reviewer: str) -> dict[str, int]:
    """Takes back the withdrawal of any of these items. Returns when each is now approved."""
    query = """SELECT max(at), slot, verdict, test, position FROM standing
        WHERE study = '' GROUP BY slot"""
    wanted = set(keys)
    withdrawn = [row for row in db.execute(query) if row[1] in wanted and row[2] == WITHDRAW]
    for _, key, _, test, position in withdrawn:
        _log(db, reviewer, key, IMPORT, test, position)
    _, at = log.last_entry(db, NO_STUDY, reviewer)
    return {row[1]: at for row in withdrawn}


def _log(
    db: sqlite3.Connection, reviewer: str, key: str, verdict: str, test: int, position: int
) -> None:
    row = Judgment(NO_STUDY, reviewer, slot=key, verdict=verdict)
    log.append(db, row._replace(offered=test, test=test, position=position))
