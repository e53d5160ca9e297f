"""A study as one file, which carries at most one reviewer's work there or back."""

import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from clozework.database import reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Test
from clozework.review import log, studies
from clozework.review.design import (
    MAX_STUDY_WORDS,
    SIDE_BY_SIDE,
    Design,
    Offer,
    Slot,
    Steps,
    Study,
    slots_of,
)
from clozework.review.log import PREFER, Judgment
from clozework.review.storage import clean_name, loader, store_test, usual_reviewer
from clozework.workspace import Workspace

SUFFIX = ".study.json"
MAX_MB = 100
_FORMAT, _VERSION = "clozework study", 1
_MAX_ITEMS = 20  # in one test

Time = Annotated[int, Field(gt=0, lt=2**53)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, str_max_length=log.MAX_COMMENT)


class _Judgment(_Strict):
    at: Time
    slot: str
    verdict: str | None
    reason: str | None
    comment: str
    preferred: Annotated[int, Field(ge=0)] | None  # an arm
    changed: Test | None  # the test as the reviewer left it, if not as offered
    edited: bool
    undone: Time | None


class _Attempt(_Strict):
    at: Time
    slot: str
    response: str


class _Work(_Strict):
    reviewer: str
    judgments: list[_Judgment]
    attempts: list[_Attempt]
    finished: Time | None


class _Header(BaseModel):
    format: Literal["clozework study"]
    version: int


class _File(_Strict):
    format: str = _FORMAT
    version: int = _VERSION
    id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    name: str
    created: Time
    design: Design
    steps: Annotated[list[list[Offer]], Field(min_length=1, max_length=3 * MAX_STUDY_WORDS)]
    work: _Work | None


@dataclass(frozen=True)
class Merged:
    study: Study
    is_new: bool
    reviewer: str | None
    judgments: int  # that were not here already

    @property
    def message(self) -> str:
        parts = [f'Added the study "{self.study.name}".'] if self.is_new else []
        if self.judgments:
            parts.append(f"Merged {self.judgments:,} new judgments by {self.reviewer}.")
        return " ".join(parts) or f'"{self.study.name}" has every judgment in this file already.'


class NameClash(ClozeworkError):
    """Two people may share a name, and their judgments must not be mixed."""


def send(workspace: Workspace, study: Study, *, reviewer: str | None = None) -> bytes:
    """The study, with that reviewer's work if one is named, and never with anyone else's."""
    with reading(workspace.work) as db:
        db.execute("BEGIN")
        work = None if reviewer is None else _work(db, study, reviewer)
        steps = _steps(db, study.id)
    file = _File(
        id=study.id,
        name=study.name,
        created=study.created,
        design=study.design,
        steps=steps,
        work=work,
    )
    return file.model_dump_json().encode()


def merge(workspace: Workspace, path: Path, *, reviewer: str | None = None) -> Merged:
    """Adds all that is new in the file, or nothing. `reviewer` renames the file's reviewer."""
    file, owner = _read(path), usual_reviewer(workspace)
    try:
        _check(file)
        with writing(workspace.work) as db:
            known = studies.find(db, file.id)
            if known and (known.design != file.design or _steps(db, known.id) != file.steps):
                raise ClozeworkError("Its tests are not those of the study here.")
            arrived = Study(file.id, file.name, file.created, file.design)
            study = known or studies.insert(db, arrived, file.steps)
            if file.work is None:
                return Merged(study, not known, None, 0)
            earlier = _merged_as(db, study, file.work)
            name = clean_name("reviewer", reviewer or earlier or file.work.reviewer)
            _check_same_person(db, study, name, file.work, owner, is_vouched=bool(reviewer))
            return Merged(study, not known, name, _add_work(db, file, file.work, name))
    except NameClash:
        raise
    except (ClozeworkError, OverflowError) as error:
        raise _damaged(path, str(error)) from error


def _steps(db: sqlite3.Connection, study: str) -> Steps:
    load = loader(db)
    stored = studies.stored_steps(db, study)
    return [[Offer(offer.arm, load(offer.test)) for offer in step] for step in stored]


def _work(db: sqlite3.Connection, study: Study, reviewer: str) -> _Work:
    def select(columns: str, table: str) -> list[tuple]:
        query = f"SELECT {columns} FROM {table} WHERE study = ? AND reviewer = ? ORDER BY at"
        return db.execute(query, (study.id, reviewer)).fetchall()

    reviewer, _ = log.last_entry(db, study.id, reviewer)
    load, undone = loader(db), dict(select("judgment, at", "undos"))
    judgments = [
        _Judgment(
            at=row.at,
            slot=row.slot,
            verdict=row.verdict,
            reason=row.reason,
            comment=row.comment,
            preferred=row.arm if row.position is None else None,
            changed=load(row.test) if row.test and row.test != row.offered else None,
            edited=bool(row.edited),
            undone=undone.get(row.at),
        )
        for row in map(Judgment._make, select("*", "judgments"))
    ]
    attempts = [
        _Attempt(at=at, slot=slot, response=response)
        for at, slot, response in select("at, slot, response", "attempts")
    ]
    if not judgments:
        raise ClozeworkError(f'{reviewer} has judged nothing in "{study.name}". Check the name.')
    finished = next((at for (at,) in select("at", "finishes")), None)
    return _Work(reviewer=reviewer, judgments=judgments, attempts=attempts, finished=finished)


def _read(path: Path) -> _File:
    with path.open("rb") as stream:
        data = stream.read(MAX_MB * 10**6 + 1)
    if len(data) > MAX_MB * 10**6:
        raise ClozeworkError(f"{path.name} is over the limit of {MAX_MB} MB for a study file.")
    try:
        text = data.decode(json.detect_encoding(data))
        version = _Header.model_validate_json(text).version
    except ValueError:
        raise ClozeworkError(
            f"{path.name} is not a whole clozework study. Ask for the {SUFFIX} file again."
        ) from None
    if version > _VERSION:
        raise ClozeworkError(f"{path.name} comes from a newer clozework. Upgrade to open it.")
    try:
        return _File.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(path, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    except ClozeworkError as error:
        raise _damaged(path, str(error)) from None


def _damaged(path: Path, cause: str) -> ClozeworkError:
    return ClozeworkError(
        f"{path.name} has been damaged or changed, so nothing was merged. Ask for it again. "
        f"({cause})"
    )


def _check(file: _File) -> None:
    arms = list(range(len(file.design.arms)))
    allowed = [arms] if file.design.mode == SIDE_BY_SIDE else [[arm] for arm in arms]
    for number, step in enumerate(file.steps, 1):
        if sorted(offer.arm for offer in step) not in allowed:
            raise ClozeworkError(f"Step {number} does not match the study's design.")
        for offer in step:
            _check_test(offer.test, file.design)


def _check_test(test: Test, design: Design) -> None:
    if test.type != design.arms[0].settings.type or not 1 <= len(test.items) <= _MAX_ITEMS:
        raise ClozeworkError("A test has the wrong type or number of items.")
    for item in test.items:
        choices = [word.casefold() for word in test.bank or item.options]
        if choices and item.answer.casefold() not in choices:
            raise ClozeworkError(f'The answer "{item.answer}" is not among its choices.')


def _merged_as(db: sqlite3.Connection, study: Study, work: _Work) -> str | None:
    """The name that an earlier file of this person's was stored under."""
    query = "SELECT reviewer FROM judgments WHERE study = ? AND at = ? AND slot = ?"
    found = (db.execute(query, (study.id, j.at, j.slot)).fetchone() for j in work.judgments[:1])
    return next((row[0] for row in found if row), None)


def _check_same_person(
    db: sqlite3.Connection, study: Study, name: str, work: _Work, owner: str, *, is_vouched: bool
) -> None:
    """Not even the user's word that they are one person lets a file replace a judgment here."""
    query = "SELECT at, slot FROM judgments WHERE study = ? AND reviewer = ?"
    here = dict(db.execute(query, (study.id, name)))
    there = {judgment.at: judgment.slot for judgment in work.judgments}
    only_here = {slot for at, slot in here.items() if at not in there}
    only_there = {slot for at, slot in there.items() if at not in here}
    is_someone_here = only_here if here else name.casefold() == owner.casefold()
    if only_here & only_there or (only_there and studies.has_finished(db, study.id, name)):
        raise NameClash(
            f'"{name}" has judged this study on this computer too, and those judgments stay as '
            "they are. Give another name to store the file's judgments under."
        )
    if is_someone_here and only_there and not is_vouched:
        raise NameClash(
            f'This file is by "{name}", and so is someone on this computer. Give the name to store '
            "its judgments under: the same name only if they are one person."
        )


def _add_work(db: sqlite3.Connection, file: _File, work: _Work, name: str) -> int:
    stored = studies.stored_steps(db, file.id)
    slots = {s.name: s for s in slots_of([[offer.size for offer in step] for step in stored])}
    name, _ = log.last_entry(db, file.id, name)
    added = 0
    for judgment in work.judgments:
        if judgment.slot not in slots:
            raise ClozeworkError(f'The study has no item "{judgment.slot}".')
        row = Judgment(file.id, name, judgment.at, judgment.slot, judgment.verdict, judgment.reason)
        row = _placed(db, row, judgment, slots[row.slot], file, stored)
        added += db.execute(f"{log.INSERT} ON CONFLICT DO NOTHING", row).rowcount
        if judgment.undone:
            values = file.id, name, judgment.at, judgment.undone
            db.execute("INSERT OR IGNORE INTO undos VALUES (?, ?, ?, ?)", values)
    for attempt in work.attempts:
        step, side, position = slots.get(attempt.slot, Slot(0))
        if side is None or position is None:
            raise ClozeworkError(f'The study has no item "{attempt.slot}".')
        item = file.steps[step][side].test.items[position]
        log.add_attempt(db, file.id, name, attempt.slot, item, attempt.response, attempt.at)
    if work.finished:
        db.execute(
            "INSERT OR IGNORE INTO finishes VALUES (?, ?, ?)", (file.id, name, work.finished)
        )
    return added


def _placed(
    db: sqlite3.Connection,
    row: Judgment,
    judgment: _Judgment,
    slot: Slot,
    file: _File,
    stored: list[list[studies.StoredOffer]],
) -> Judgment:
    """Which arm made an item is looked up here, and an edit is noticed even if it is denied."""
    row = row._replace(comment=judgment.comment)
    if slot.side is None or slot.position is None:
        if row.verdict != PREFER or (judgment.preferred or 0) >= len(file.design.arms):
            raise ClozeworkError(f"The preference at step {slot.step + 1} makes no sense.")
        return row._replace(arm=judgment.preferred, reason=None)
    log.check_opinion(row.verdict, row.reason, row.comment)
    arm, offered, size = stored[slot.step][slot.side]
    row = row._replace(arm=arm, offered=offered, test=offered, position=slot.position)
    if judgment.changed is None:
        return row._replace(edited=judgment.edited)
    _check_test(judgment.changed, file.design)
    if len(judgment.changed.items) != size:
        raise ClozeworkError(f"The edited test at step {slot.step + 1} has lost or gained items.")
    before = file.steps[slot.step][slot.side].test.items[slot.position]
    edited = judgment.edited or log.is_edited(before, judgment.changed.items[slot.position])
    return row._replace(test=store_test(db, judgment.changed), edited=edited)
