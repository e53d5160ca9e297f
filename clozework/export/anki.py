"""An Anki deck with one typed cloze note an item. Importing it again updates the same notes."""

import itertools
import json
import sqlite3
import time
import zlib
from collections.abc import Sequence
from contextlib import closing

from clozework.export import checks, markup
from clozework.export.format import Format, Quiz
from clozework.export.presenting import audio_name, given_letters, is_spoken, offered
from clozework.export.speech import recordings
from clozework.items import Item, Test

# Anki updates a note only while its type keeps this id and these fields.
_MODEL_ID = 1_684_207_931
_FIELDS = ("Text", "Clue", "Also right", "Source")
_FRONT = '{{cloze:Text}}<p class="clue">{{Clue}}</p>{{type:cloze:Text}}'
_BACK = (
    _FRONT + "{{#Also right}}<p>Also right: {{Also right}}</p>{{/Also right}}"
    '<p class="source">{{Source}}</p>'
)
_STYLE = """.card { font: 22px/1.5 Georgia, serif; text-align: center; }
.cloze { font-weight: bold; color: #14827f; }
.clue { font-size: 18px; }
.source { font: 12px sans-serif; opacity: 0.6; }"""
_SPECIAL = "{}[:"  # as in {{c1::gap::hint}} and [sound:name]


def _escape(text: str) -> str:
    return markup.escape(text, _SPECIAL)


def _write(quiz: Quiz) -> bytes:
    import genanki

    model = genanki.Model(
        _MODEL_ID,
        "clozework",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Cloze", "qfmt": _FRONT, "afmt": _BACK}],
        css=_STYLE,
        model_type=genanki.Model.CLOZE,
    )
    deck = genanki.Deck(2**30 + zlib.crc32(quiz.title.encode()) % 2**30, quiz.title)
    notes = {
        genanki.guid_for("clozework", item.id, test.type): (test, item)
        for test in quiz.tests
        for item in test.items
    }
    for guid, (test, item) in notes.items():
        tags = ["clozework", test.type]
        deck.add_note(genanki.Note(model, _fields(test, item), guid=guid, tags=tags))
    sounds = recordings(quiz)
    # genanki's own writer wants media on disk, and leaves a copy of the deck in the temp folder.
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as db:
        genanki.Package(deck).write_to_db(db.cursor(), now, itertools.count(int(now * 1000)))
        db.commit()
        collection = db.serialize()
    files = {"collection.anki2": collection, "media": json.dumps(dict(enumerate(sounds))).encode()}
    return markup.zip_bytes(files | {str(n): sound for n, sound in enumerate(sounds.values())})


def _fields(test: Test, item: Item) -> list[str]:
    given = given_letters(test, item)
    hint = f"::{_escape(given)}…" if given else ""
    text = f"{_escape(item.before)}{{{{c1::{_escape(item.answer)}{hint}}}}}{_escape(item.after)}"
    clue = _escape(" · ".join(offered(test, item)))
    if is_spoken(test):
        clue += f"[sound:{audio_name(item)}]"
    also = _escape(", ".join(item.accepted))
    return [text, clue, also, markup.credit_html([item], _SPECIAL)]


def _note(tests: Sequence[Test]) -> str:
    if any(test.passage for test in tests):
        return "Each gap of a passage becomes a card of its own."
    return ""


FORMAT = Format(
    label="Anki deck",
    suffix=".apkg",
    advice="In Anki, choose File, then Import. Importing again updates the same notes.",
    write=_write,
    checks=(checks.printable, checks.solvable, checks.speakable),
    note=_note,
)
