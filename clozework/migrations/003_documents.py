"""Turns each set into a document that holds what release 0.1.0 exported for it.

That release worked a set out from the judgments at every export. Its rules are frozen here, on
plain JSON values, so that no later change to the package can alter the result.
"""

import hashlib
import json
import secrets
import sqlite3
from collections import defaultdict
from typing import Any, NamedTuple

Json = dict[str, Any]

VOTES = """
SELECT j.study, j.slot, i.item_key, json_extract(s.design, '$.rule'),
    j.verdict IN ('approve', 'import'), j.test != j.offered, j.at, j.test, j.position
FROM standing AS j
JOIN items AS i ON (i.test, i.position) = (j.test, j.position)
LEFT JOIN studies AS s ON s.id = j.study
WHERE j.verdict != 'skip'
    AND (j.study = '' OR (j.study, j.reviewer) IN (SELECT study, reviewer FROM finishes))
ORDER BY j.at
"""


class Member(NamedTuple):
    key: str
    item: Json
    test: Json


def migrate(db: sqlite3.Connection) -> None:
    approved = approvals(db)
    for (name,) in db.execute("SELECT name FROM old_sets").fetchall():
        document = add_document(db, contents(db, name, approved))
        db.execute("INSERT INTO sets VALUES (?, ?, NULL)", (document, name))
    db.execute("DROP TABLE set_items")
    db.execute("DROP TABLE old_sets")
    names: dict[str, str] = {}
    query = "SELECT name, value FROM settings WHERE name GLOB '*Page:*'"
    for setting, value in db.execute(query).fetchall():
        page, reviewer = setting.split("Page:", 1)
        names[reviewer.casefold()] = min(reviewer, names.get(reviewer.casefold(), reviewer))
        if page in ("Compare", "Article"):
            document = add_document(db, draft(db, json.loads(value), reviewer))
            row = document, page.lower(), reviewer, "From release 0.1.0"
            db.execute("INSERT INTO drafts VALUES (?, ?, ?, NULL, 0, ?)", row)
            db.execute("DELETE FROM settings WHERE name = ?", (setting,))
    if len(names) > 1:
        known = json.dumps(dict.fromkeys(names.values(), False))
        db.execute("INSERT INTO settings VALUES ('names', ?)", (known,))


def approvals(db: sqlite3.Connection) -> dict[str, tuple[int, int, int]]:
    """The time, test and position of each approved item, oldest first."""
    ballots = defaultdict(list)
    for study, slot, key, rule, *vote in db.execute(VOTES):
        ballots[study, slot, key, rule].append(vote)
    approved = {}
    for (_, _, key, rule), votes in sorted(ballots.items(), key=lambda ballot: ballot[1][-1][2]):
        yes = sum(vote[0] for vote in votes)
        holds = {"majority": 2 * yes > len(votes), "everyone": yes == len(votes), "anyone": yes}
        if holds.get(rule, votes[-1][0]):
            approved[key] = tuple(max(votes)[2:])
        else:
            approved.pop(key, None)
    return approved


def contents(db: sqlite3.Connection, name: str, approved: dict[str, tuple[int, int, int]]) -> Json:
    def stored(row: int) -> Json:
        return json.loads(db.execute("SELECT body FROM tests WHERE id = ?", (row,)).fetchone()[0])

    query = "SELECT item_key, test, proposed FROM set_items WHERE set_name = ? ORDER BY place"
    rows = {key: rest for key, *rest in db.execute(query, (name,))}
    members, proposals = [], defaultdict(list)
    for key in dict.fromkeys([*rows, *(approved if name == "approved" else ())]):
        if key in approved:
            _, row, position = approved[key]
            test = stored(row)
            member = Member(key, test["items"][position], test)
            regrouped, proposed = rows.get(key, (None, None))
            members.append((regrouped and moved(member, stored(regrouped))) or member)
            if proposed and (waiting := moved(member, stored(proposed))):
                proposals[proposed].append(waiting)
    return {
        "parts": [part(db, group) for group in grouped(members)],
        "proposals": [part(db, group) for group in proposals.values()],
        "approved_at": {key: at for key, (at, _, _) in approved.items() if name == "approved"},
    }


def moved(member: Member, test: Json) -> Member | None:
    for item in test["items"]:
        if (item["id"], item["sentence"]) == (member.item["id"], member.item["sentence"]):
            words = member.item["accepted"] + (item["accepted"] if item["hint"] else [])
            accepted = [w for w in dict.fromkeys(words) if fold(w).startswith(fold(item["hint"]))]
            return Member(member.key, item | {"accepted": accepted}, test)
    return None


def grouped(members: list[Member]) -> list[list[Member]]:
    groups: list[list[Member]] = []
    alike: dict[str, list[list[Member]]] = defaultdict(list)
    for member in members:
        test = member.test
        is_closed = test["passage"] or not test["bank"]
        kin = alike[json.dumps([test["type"], test["bank"], ids(test) if is_closed else None])]
        for group in kin:
            if is_closed or all(go_together(member, other) for other in group):
                group.append(member)
                break
        else:
            kin.append([member])
            groups.append(kin[-1])
    return groups


def go_together(one: Member, other: Member) -> bool:
    have_met = other.item["id"] in ids(one.test) or one.item["id"] in ids(other.test)
    return have_met and answer(one.item) != answer(other.item)


def part(db: sqlite3.Connection, group: list[Member]) -> Json:
    test, items = group[0].test, [member.item for member in group]
    if test["passage"]:
        items = whole_text(test, {item["id"]: item for item in items})
    items = [item | {"options": offered(item["options"], [item])} for item in items]
    keys = {member.item["id"]: member.key for member in group}
    return {
        "test": add_test(db, test | {"items": items, "bank": offered(test["bank"], items)}),
        "keys": [keys[item["id"]] for item in items],
    }


def whole_text(passage: Json, approved: dict[str, Json]) -> list[Json]:
    items, filled = [], ""
    for stretch in passage["items"]:
        if item := approved.get(stretch["id"]):
            place = {edge: item[edge] + len(filled) for edge in ("start", "end")}
            items.append(item | place | {"sentence": filled + item["sentence"]})
            filled = ""
        else:
            filled += spaced(stretch["sentence"])
    if filled:
        items[-1]["sentence"] = spaced(items[-1]["sentence"]) + filled.rstrip()
    return items


def offered(words: list[str], items: list[Json]) -> list[str]:
    accepted = {fold(word) for item in items for word in item["accepted"]}
    return [word for word in words if fold(word) not in accepted - set(map(answer, items))]


def draft(db: sqlite3.Connection, board: Json, reviewer: str) -> Json:
    query = "SELECT slot, verdict FROM standing WHERE study = '' AND reviewer = ?"
    verdicts = {slot: v for slot, v in db.execute(query, (reviewer,)) if v in ("approve", "reject")}
    marks: Json = {}
    for column in board["columns"]:
        for test in column["tests"]:
            for item in test["items"]:
                key = f"{test['type']}:{item['id']}"
                if key in verdicts or item["accepted"]:
                    mark = {"verdict": verdicts.get(key), "is_own": bool(item["accepted"])}
                    marks.setdefault(key, mark | {"column": column["label"], "word": item["word"]})
        column["entries"] = [{"word": word} for word in column.pop("words")]
        column["retyped"] = list(column.get("retyped", {}).items())
        if any(test["passage"] for test in column["tests"]):
            column["entries"] = []
        column["tests"] = [add_test(db, test) for test in column["tests"]]
    return board | {"marks": marks}


def add_test(db: sqlite3.Connection, test: Json) -> Json:
    body = json.dumps(test)
    digest = hashlib.sha256(body.encode()).hexdigest()[:20]
    db.execute("INSERT OR IGNORE INTO document_tests VALUES (?, ?)", (digest, body))
    return {"$test": digest}


def add_document(db: sqlite3.Connection, body: Json) -> str:
    document = secrets.token_hex(8)
    db.execute("INSERT INTO revisions VALUES (?, 1, '', ?)", (document, json.dumps(body)))
    return document


def ids(test: Json) -> list[str]:
    return [item["id"] for item in test["items"]]


def answer(item: Json) -> str:
    return fold(item["sentence"][item["start"] : item["end"]])


def spaced(text: str) -> str:
    return f"{text} " if text[-1:].strip() else text


def fold(word: str) -> str:
    return " ".join(word.casefold().replace("’", "'").split())
