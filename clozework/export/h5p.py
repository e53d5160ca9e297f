"""H5P packages that hold content only: the site supplies the content types."""

import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from clozework.export import checks
from clozework.export.format import Format, Quiz
from clozework.export.markup import credit_html, escape, paragraphs, zip_bytes
from clozework.export.presenting import (
    audio_name,
    given_letters,
    has_bank,
    has_options,
    instruction,
    is_spoken,
    is_typed,
    lines,
    merged,
    right_choice,
    spoken_items,
    type_of,
    typed_answers,
)
from clozework.export.speech import recordings
from clozework.items import BLANK, Answering, Item, Test


class _Library(NamedTuple):
    label: str  # in H5P's editor
    name: str
    minor: int  # every major version is 1


_QUESTION_SET = _Library("Question Set", "H5P.QuestionSet", 20)
_DICTATION = _Library("Dictation", "H5P.Dictation", 4)
_LIBRARIES = {
    Answering.BANK: _Library("Drag the Words", "H5P.DragText", 10),
    Answering.TYPING: _Library("Fill in the Blanks", "H5P.Blanks", 14),
    Answering.OPTIONS: _Library("Multiple Choice", "H5P.MultiChoice", 16),
}
_MOST_BLANKS_LINES = 31  # the importer cuts off the rest without a word
_BUTTONS = {"enableRetry": True, "enableSolutionsButton": True, "enableCheckButton": True}

Params = dict[str, Any]


def _activities(tests: Sequence[Test]) -> Iterator[Test]:
    for test in merged(tests):
        size = len(test.items)
        if has_options(test):
            size = 1
        elif is_typed(test) and not test.passage:
            size = _MOST_BLANKS_LINES
        for start in range(0, len(test.items), size):
            yield replace(test, items=test.items[start : start + size])


def _libraries(tests: Sequence[Test]) -> list[_Library]:
    """The content types that the package uses, the main one first."""
    if any(map(is_spoken, tests)):
        return [_DICTATION]
    used = [_LIBRARIES[type_of(activity).answered_by] for activity in _activities(tests)]
    return [_QUESTION_SET, *dict.fromkeys(used)] if len(used) > 1 else used


def _needs(tests: Sequence[Test]) -> str:
    needed = [f"{library.label} 1.{library.minor}" for library in _libraries(tests)]
    return f"The site needs these H5P content types installed: {', '.join(needed)}."


def _package(quiz: Quiz, params: Params, media: dict[str, bytes]) -> bytes:
    libraries = _libraries(quiz.tests)
    manifest = {
        "title": quiz.title,
        "language": "en",
        "mainLibrary": libraries[0].name,
        "embedTypes": ["iframe"],
        "license": "U",
        "preloadedDependencies": [
            {"machineName": name, "majorVersion": 1, "minorVersion": minor}
            for _, name, minor in libraries
        ],
    }
    documents = {"h5p.json": manifest, "content/content.json": params}
    files = {
        name: json.dumps(value, ensure_ascii=False).encode() for name, value in documents.items()
    }
    return zip_bytes(files | {f"content/{path}": data for path, data in media.items()})


def _write(quiz: Quiz) -> bytes:
    questions = [_question(activity) for activity in _activities(quiz.tests)]
    if len(questions) == 1:
        return _package(quiz, questions[0]["params"], {})
    return _package(quiz, {"progressType": "textual", "questions": questions}, {})


def _question(test: Test) -> Params:
    label, name, minor = _LIBRARIES[type_of(test).answered_by]
    params = _drag if has_bank(test) else _choice if has_options(test) else _blanks
    return {
        "library": f"{name} 1.{minor}",
        "subContentId": str(uuid.uuid4()),
        "metadata": {"title": type_of(test).heading, "contentType": label, "license": "U"},
        "params": params(test),
    }


def _task(*tests: Test) -> str:
    instructions = dict.fromkeys(escape(instruction(test)) for test in tests)
    return paragraphs([*instructions, credit_html([item for test in tests for item in test.items])])


def _drag(test: Test) -> Params:
    def plain(text: str) -> str:
        # This field takes no tags, and makes its own line breaks.
        return escape(text).replace("<br>", "\n")

    used = {right_choice(test, item) for item in test.items}
    text = lines(test, lambda item: f"*{plain(right_choice(test, item))}*", plain)
    return {
        "taskDescription": _task(test),
        "textField": "\n".join(text),
        "distractors": " ".join(f"*{plain(word)}*" for word in test.bank if word not in used),
        "behaviour": {**_BUTTONS, "instantFeedback": False},
    }


def _blanks(test: Test) -> Params:
    def gap(item: Item) -> str:
        answers = "/".join(map(escape, typed_answers(test, item)))
        return f"{escape(given_letters(test, item))}*{answers}*"

    return {
        "text": _task(test),
        "questions": [paragraphs([line]) for line in lines(test, gap, escape)],
        "behaviour": {**_BUTTONS, "caseSensitive": False, "acceptSpellingErrors": False},
    }


def _choice(test: Test) -> Params:
    (item,) = test.items
    return {
        "question": paragraphs([*lines(test, lambda _: BLANK, escape), credit_html(test.items)]),
        "answers": [
            {"text": escape(word), "correct": item.is_right(word)} for word in item.options
        ],
        "behaviour": {**_BUTTONS, "type": "single", "singlePoint": True, "randomAnswers": True},
    }


def _write_dictation(quiz: Quiz) -> bytes:
    media = {f"audios/{name}": sound for name, sound in recordings(quiz).items()}
    sentences = [
        {
            "description": escape(" ".join(item.prompt.split())),
            "sample": [{"path": f"audios/{audio_name(item)}", "mime": "audio/mpeg"}],
            "text": escape(_spellings(item)),
        }
        for item in spoken_items(quiz.tests)
    ]
    params = {"taskDescription": _task(*quiz.tests), "sentences": sentences}
    return _package(quiz, params, media)


def _spellings(item: Item) -> str:
    """Dictation compares word by word, and letter case counts."""
    forms = [form.split() for word in item.right_answers for form in (word, word.lower())]
    forms.sort(key=lambda words: "’" in "".join(words))  # the first is shown as the solution
    return " ".join("|".join(dict.fromkeys(place)) for place in zip(*forms, strict=True))


def _fits_a_gap(test: Test, item: Item) -> str | None:
    if is_spoken(test) and not is_typed(test):
        return "H5P has audio only for words that are typed. Choose another format."
    if is_spoken(test):
        return "Dictation cannot share a package with other types. Export it as H5P Dictation."
    if has_options(test):
        return None
    if "*" in item.sentence + item.hint:
        return "H5P reads '*' in a sentence as the edge of a gap. Edit the sentence."
    if has_bank(test):
        found = checks.first_match(r"[*:\\\r\n]", test.bank)
    else:
        found = checks.first_match(r"[*:/\r\n]", item.right_answers)
    return found and f"H5P reads {found!r} in an answer or bank word as a command. Edit the word."


def _fits_dictation(test: Test, item: Item) -> str | None:
    if not (is_spoken(test) and is_typed(test)):
        return "This package holds dictation only. Export the other types as H5P."
    if item.accepted and any(len(word.split()) != 1 for word in item.right_answers):
        return "H5P Dictation has alternatives for single words only. Accept just one phrase."
    found = checks.first_match(r"[|\\]", item.right_answers)
    return found and f"H5P reads {found!r} in an answer as a command. Edit the answer."


_ADVICE = "Add an H5P activity to your course, choose Upload and pick this file."

FORMAT = Format(
    label="H5P",
    suffix=".h5p",
    advice=_ADVICE,
    write=_write,
    checks=(checks.printable, checks.solvable, _fits_a_gap, checks.one_right_choice),
    note=_needs,
)
DICTATION_FORMAT = Format(
    label="H5P Dictation",
    suffix=".h5p",
    advice=_ADVICE,
    write=_write_dictation,
    checks=(checks.printable, checks.solvable, _fits_dictation, checks.speakable),
    note=_needs,
)
