"""Which items count as approved, and in what form."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from clozework.review.log import IMPORT, NO_STUDY, WITHDRAW


class Rule(NamedTuple):
    """Decides between a study's reviewers. `holds` takes the counts for and against."""

    description: str
    holds: Callable[[int, int], bool]


RULES = {
    "majority": Rule("more reviewers approve it than reject it", lambda yes, no: yes > no),
    "everyone": Rule("everyone who judged it approves it", lambda yes, no: yes > 0 and no == 0),
    "anyone": Rule("at least one reviewer approves it", lambda yes, no: yes > 0),
}


class Approval(NamedTuple):
    at: int
    test: int
    position: int


# A study counts only through reviewers who have finished it. It is kept from a viewer who has not,
# if it is blind or they have begun it: its items would show them methods and others' verdicts.
# A reviewer's vote is for the test as they last left it, whichever of its items they changed it at.
_VOTES = """
SELECT j.study, j.slot, i.item_key, coalesce(s.rule, ''), j.verdict,
    j.study = '' AND j.reviewer = :viewer,
    j.offered, j.at, coalesce((
        SELECT test FROM not_undone AS later
        WHERE j.study != '' AND (later.study, later.reviewer) = (j.study, j.reviewer)
            AND later.slot > rtrim(j.slot, '0123456789')
            AND later.slot < rtrim(j.slot, '0123456789') || ':'
        ORDER BY +later.at DESC), j.test),
    j.position
FROM standing AS j
JOIN items AS i ON (i.test, i.position) = (j.test, j.position)
LEFT JOIN (SELECT id, json_extract(design, '$.rule') AS rule FROM studies GROUP BY id) AS s
    ON s.id = j.study
WHERE j.verdict != 'skip' AND (j.study = '' OR (
    (j.study, j.reviewer) IN (SELECT study, reviewer FROM finishes)
    AND j.study NOT IN (
        SELECT id FROM studies WHERE :viewer IS NOT NULL AND (
            json_extract(design, '$.blind')
            OR EXISTS (SELECT 1 FROM judgments WHERE study = id AND reviewer = :viewer))
        EXCEPT SELECT study FROM finishes WHERE reviewer = :viewer)))
ORDER BY j.at
"""


class _Stance(NamedTuple):
    is_yes: bool
    has_changes: bool
    form: Approval
    is_viewers: bool
    is_withdrawal: bool


def approvals(db: sqlite3.Connection, viewer: str | None = None) -> dict[str, Approval]:
    """By item key, oldest first.

    In a study its rule decides, and a reviewer's changes are kept. Between studies, and outside
    them, the latest decision stands, but a colleague's never overrules the viewer's own.
    """
    ballots: dict[tuple[str, str, str, str], list[_Stance]] = defaultdict(list)
    for *ballot, verdict, is_own, offered, at, test, position in db.execute(
        _VOTES, {"viewer": viewer}
    ):
        form = Approval(at, test, position)
        vote = _Stance(
            verdict in ("approve", IMPORT), test != offered, form, is_own, verdict == WITHDRAW
        )
        ballots[tuple(ballot)].append(vote)
    approved: dict[str, Approval] = {}
    for (study, _, key, rule), votes in sorted(ballots.items(), key=lambda b: b[1][-1].form.at):
        if any(vote.is_viewers for vote in votes):
            votes = [vote for vote in votes if vote.is_viewers or vote.is_withdrawal]
        ayes = [vote for vote in votes if vote.is_yes]
        against = len(votes) - len(ayes)
        if votes[-1].is_yes if study == NO_STUDY else RULES[rule].holds(len(ayes), against):
            approved[key] = max(ayes).form
        else:
            approved.pop(key, None)
    return approved
