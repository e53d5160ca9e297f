"""One HTML file that plays and marks every test type offline. The page's preview is this file."""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template
from typing import Any

from clozework.export import checks
from clozework.export.format import Format, Quiz
from clozework.export.markup import credit_html
from clozework.export.presenting import (
    audio_name,
    given_letters,
    instruction,
    is_spoken,
    merged,
    text_after,
    type_of,
    typed_answers,
)
from clozework.export.speech import recordings
from clozework.items import Item, Test

_TEMPLATES = Path(__file__).parent / "templates"


def _write(quiz: Quiz) -> bytes:
    sounds = recordings(quiz)
    tests = [
        {
            "answeredBy": type_of(test).answered_by,
            "heading": type_of(test).heading,
            "instruction": instruction(test),
            "bank": test.bank,
            "passage": test.passage,
            "example": test.example and _text(test, test.example),
            "items": [_item(test, item, sounds) for item in test.items],
        }
        for test in merged(quiz.tests)
    ]
    page, style, script = (
        (_TEMPLATES / name).read_text(encoding="utf-8")
        for name in ("quiz.html", "quiz.css", "quiz.js")
    )
    filled = Template(page).substitute(
        title=html.escape(quiz.title),
        style=style,
        # Answers are kept under it, so that a changed quiz starts empty.
        identity=hashlib.sha256(repr((quiz.title, quiz.tests)).encode()).hexdigest()[:16],
        script=script,
        # Without "<" nothing in a sentence can end the script element.
        tests=json.dumps(tests, ensure_ascii=False).replace("<", "\\u003c"),
        credit=credit_html([item for test in quiz.tests for item in test.items]),
    )
    return filled.encode()


def _text(test: Test, item: Item) -> dict[str, Any]:
    return {"before": item.before, "answer": item.answer, "after": text_after(test, item)}


def _item(test: Test, item: Item, sounds: dict[str, bytes]) -> dict[str, Any]:
    sound = base64.b64encode(sounds[audio_name(item)]).decode() if is_spoken(test) else ""
    return {
        **_text(test, item),
        "given": given_letters(test, item),
        "meaning": item.meaning,
        "right": typed_answers(test, item),
        "options": item.options,
        "audio": sound and f"data:audio/mpeg;base64,{sound}",
    }


FORMAT = Format(
    label="Quiz for phones (HTML)",
    suffix=".html",
    advice="Send learners this one file. It opens in a browser, works offline and marks itself.",
    write=_write,
    checks=(checks.printable, checks.solvable, checks.speakable),
)
