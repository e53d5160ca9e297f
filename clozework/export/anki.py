"""An Anki deck with one typed cloze note an item. Importing it again updates the same notes."""

import itertools
import json
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing

from clozework.english.text import sentence_spans
from clozework.export import checks, markup
from clozework.export.format import Format, Quiz
from clozework.export.presenting import (
    audio_name,
    cue_text,
    given_letters,
    is_spoken,
    offered,
    rest_of_stretch,
)
from clozework.export.speech import recordings
from clozework.items import NO_WORD, Item, Test

# Anki updates a note only while its type keeps this id and these fields.
_MODEL_ID = 1_684_207_931
_FIELDS = ("Text", "Clue", "Also right", "Source")
_CARD = '{{cloze:Text}}<p class="clue">{{Clue}}</p>{{type:cloze:Text}}'
# Anki compares letter for letter. Answers have the straight apostrophe, and phones type the curly.
_FRONT = (
    _CARD
    + """<script>
document.oninput = ({ target: box }) => {
  const at = box.selectionStart;
  if (!/[’‘]/.test(box.value)) return;
  box.value = box.value.replace(/[’‘]/g, "'");
  box.setSelectionRange(at, at);
};
</script>"""
)
_BACK = (
    _CARD + "{{#Also right}}<p>Also right: {{Also right}}</p>{{/Also right}}"
    '<p class="source">{{Source}}</p>'
)
_STYLE = """.card { font: 22px/1.5 Georgia, serif; text-align: center; }
.cloze { font-weight: bold; color: #14827f; }
.clue { font-size: 18px; }
.source { font: 12px sans-serif; opacity: 0.75; }
.meaning { display: block; margin-bottom: 1em; font: italic 18px Georgia, serif; }"""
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
        genanki.guid_for("clozework", item.id, test.type): (test, _fields(test, item, *around))
        for test in quiz.tests
        for item, around in zip(test.items, _text_around_gaps(test), strict=True)
    }
    for guid, (test, fields) in notes.items():
        deck.add_note(genanki.Note(model, fields, guid=guid, tags=["clozework", test.type]))
    sounds = recordings(quiz)
    # genanki's own writer wants media on disk, and leaves a copy of the deck in the temp folder.
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as db:
        genanki.Package(deck).write_to_db(db.cursor(), now, itertools.count(int(now * 1000)))
        db.commit()
        collection = db.serialize()
    files = {"collection.anki2": collection, "media": json.dumps(dict(enumerate(sounds))).encode()}
    return markup.zip_bytes(files | {str(n): sound for n, sound in enumerate(sounds.values())})


def _text_around_gaps(test: Test) -> Iterator[tuple[str, str]]:
    """A stretch of a passage may be a few words, so its card has the gap's whole sentence."""
    if not test.passage:
        yield from ((item.before, item.after) for item in test.items)
        return
    text, gaps = "", []
    for item in filter(None, (test.example, *test.items)):
        gaps.append((len(text) + item.start, len(text) + item.end))
        text += item.before + item.answer + rest_of_stretch(test, item)
    sentences = sentence_spans(text)
    for start, end in gaps[-len(test.items) :]:
        opening = max((first for first, _ in sentences if first <= start), default=0)
        close = min((last for _, last in sentences if last >= end), default=len(text))
        yield text[opening:start], text[end:close]


def _fields(test: Test, item: Item, before: str, after: str) -> list[str]:
    given = given_letters(test, item)
    hint = f"::{_escape(given)}…" if given else ""
    typed = "-" if item.answer == NO_WORD else item.answer.replace("’", "'")
    text = f"{_escape(before)}{{{{c1::{_escape(typed)}{hint}}}}}{_escape(cue_text(item) + after)}"
    clue = _escape("\n".join(filter(None, (" · ".join(offered(test, item)), item.clue))))
    if is_spoken(test):
        clue += f"[sound:{audio_name(item)}]"
    also = _escape(", ".join(item.accepted))
    meaning = item.meaning and f'<span class="meaning">{_escape(item.meaning)}</span>'
    return [text, clue, also, meaning + markup.credit_html([item], _SPECIAL)]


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
