"""H5P packages that hold content only: the site supplies the content types."""

import json
import uuid
from collections.abc import Iterator, Sequence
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
    parts,
    right_choice,
    text_after,
    type_of,
)
from clozework.export.speech import recordings
from clozework.items import BLANK, Answering, Item, Test


class _ContentType(NamedTuple):
    label: str  # in H5P's editor
    name: str
    minor: int  # every major version is 1


_QUESTION_SET = _ContentType("Question Set", "H5P.QuestionSet", 20)
_DICTATION = _ContentType("Dictation", "H5P.Dictation", 3)  # sites with 1.4 take it too
_LIBRARIES = {
    Answering.BANK: _ContentType("Drag the Words", "H5P.DragText", 10),
    Answering.TYPING: _ContentType("Fill in the Blanks", "H5P.Blanks", 14),
    Answering.OPTIONS: _ContentType("Multiple Choice", "H5P.MultiChoice", 16),
}
_MOST_BLANKS_LINES = 31  # the importer cuts off the rest without a word
_TITLE_BYTES = 255
_BUTTONS = {"enableRetry": True, "enableSolutionsButton": True, "enableCheckButton": True}

Params = dict[str, Any]


def _activities(tests: Sequence[Test]) -> Iterator[tuple[Test, int]]:
    """Each with the place of the item that it asks, if it is a multiple-choice question."""
    for test in merged(tests):
        if test.passage:
            asked = len(test.items) if has_options(test) else 1
            yield from ((test, place) for place in range(asked))
            continue
        most = _MOST_BLANKS_LINES - bool(test.example) if is_typed(test) else len(test.items)
        yield from ((part, 0) for part in parts(test, 1 if has_options(test) else most))


def _libraries(tests: Sequence[Test]) -> list[_ContentType]:
    """The content types that the package uses, the main one first."""
    if any(map(is_spoken, tests)):
        return [_DICTATION]
    used = [_LIBRARIES[type_of(test).answered_by] for test, _ in _activities(tests)]
    return [_QUESTION_SET, *dict.fromkeys(used)] if len(used) > 1 else used


def _needs(tests: Sequence[Test]) -> str:
    needed = [f"{library.label} 1.{library.minor}" for library in _libraries(tests)]
    return (
        f"The site needs these H5P content types: {', '.join(needed)}. If Moodle says "
        '"Missing main library", ask its administrator to run the scheduled task "Download '
        'available H5P content types from h5p.org", or to upload them under Site administration, '
        "Manage H5P content types. The Moodle XML format needs no such step."
    )


def _shortened(title: str) -> str:
    if len(title.encode()) <= _TITLE_BYTES:
        return title
    return title.encode()[: _TITLE_BYTES - len("…".encode())].decode(errors="ignore") + "…"


def _package(quiz: Quiz, params: Params, media: dict[str, bytes]) -> bytes:
    libraries = _libraries(quiz.tests)
    manifest = {
        "title": _shortened(quiz.title),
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
    questions = [_question(*activity) for activity in _activities(quiz.tests)]
    if len(questions) == 1:
        return _package(quiz, questions[0]["params"], {})
    return _package(quiz, {"progressType": "textual", "questions": questions}, {})


def _question(test: Test, place: int) -> Params:
    label, name, minor = _LIBRARIES[type_of(test).answered_by]
    write = _drag if has_bank(test) else _blanks
    return {
        "library": f"{name} 1.{minor}",
        "subContentId": str(uuid.uuid4()),
        "metadata": {"title": type_of(test).heading, "contentType": label, "license": "U"},
        "params": _choice(test, place) if has_options(test) else write(test),
    }


def _task(*tests: Test, more: Sequence[str] = ()) -> str:
    instructions = dict.fromkeys(escape(instruction(test)) for test in tests)
    items = [item for test in tests for item in test.items]
    return paragraphs([*instructions, *more, credit_html(items)])


def _feedback(items: Sequence[Item]) -> list[Params]:
    """It is shown before the learner tries again, so gaps go by their numbers, not answers."""
    listed = "; ".join(f"({n}) {item.meaning}" for n, item in enumerate(items, 1) if item.meaning)
    text = {"feedback": escape(f"Meanings: {' '.join(listed.split())}")} if listed else {}
    return [{"from": 0, "to": 100, **text}]  # Dictation cannot mark without this range


def _drag(test: Test) -> Params:
    def plain(text: str) -> str:
        # This field takes no tags, and makes its own line breaks.
        return escape(text).replace("<br>", "\n")

    used = {right_choice(test, item) for item in test.items}
    text = lines(test, lambda item: f"*{plain(right_choice(test, item))}*", plain, "[{}]")
    return {
        "taskDescription": _task(test),
        "textField": "\n".join(text),
        "distractors": " ".join(f"*{plain(word)}*" for word in test.bank if word not in used),
        "overallFeedback": _feedback(test.items),
        "behaviour": {**_BUTTONS, "instantFeedback": False},
    }


def _blanks(test: Test) -> Params:
    """Its solution lists every right answer, so only whole words are: no "tchen" after "ki"."""

    def gap(item: Item) -> str:
        given = given_letters(test, item)
        return (given and f"({escape(given)}…) ") + f"*{'/'.join(map(escape, item.right_answers))}*"

    whole = "Type the whole word, including the letters in brackets."
    return {
        "text": _task(test, more=[whole] * any(item.hint for item in test.items)),
        "questions": [paragraphs([line]) for line in lines(test, gap, escape)],
        "overallFeedback": _feedback(test.items),
        "behaviour": {**_BUTTONS, "caseSensitive": False, "acceptSpellingErrors": False},
    }


def _choice(test: Test, place: int) -> Params:
    item = test.items[place]
    right = {"tipsAndFeedback": {"chosenFeedback": escape(item.meaning)}} if item.meaning else {}
    text = _paragraph_asking(test, place) if test.passage else lines(test, lambda _: BLANK, escape)
    return {
        "question": paragraphs([*text, credit_html([item])]),
        "answers": [
            {"text": escape(word), "correct": True, **right}
            if item.is_right(word)
            else {"text": escape(word), "correct": False}
            for word in item.options
        ],
        "behaviour": {**_BUTTONS, "type": "single", "singlePoint": True, "randomAnswers": True},
    }


def _paragraph_asking(test: Test, place: int) -> list[str]:
    """A question has one gap, so the paragraph's other gaps stay empty and give nothing away."""
    asked = f"<strong>({place + 1}) {BLANK}</strong>"
    gaps = (asked if at == place else f"({at + 1}) …" for at in range(len(test.items)))
    (text,) = lines(test, lambda _: next(gaps), escape)
    paragraph = next(part for part in text.split("<br><br>") if asked in part)
    return [f"Choose the word for gap {place + 1}.", paragraph]


def _write_dictation(quiz: Quiz) -> bytes:
    media = {f"audios/{name}": sound for name, sound in recordings(quiz).items()}
    asked = [(test, item) for test in quiz.tests for item in test.items]
    sentences = [
        {
            "description": _one_line(item.before + item.hint + BLANK + text_after(test, item)),
            "sample": [{"path": f"audios/{audio_name(item)}", "mime": "audio/mpeg"}],
            "text": escape(_spellings(item)),
        }
        for test, item in asked
    ]
    examples = [
        lines(Test(test.type, (), example=test.example), str, escape)[0]
        for test in quiz.tests
        if test.example
    ]
    params = {
        "taskDescription": _task(*quiz.tests, more=examples[:1]),
        "sentences": sentences,
        "overallFeedback": _feedback([item for _, item in asked]),
    }
    return _package(quiz, params, media)


def _one_line(text: str) -> str:
    return escape(" ".join(text.split()))


def _spellings(item: Item) -> str:
    """Dictation compares word by word, and letter case counts."""
    forms = [
        form.split()
        for word in item.right_answers
        for form in (word, word.lower(), word.capitalize())
    ]
    forms.sort(key=lambda words: "’" in "".join(words))  # the first is shown as the solution
    return " ".join("|".join(dict.fromkeys(place)) for place in zip(*forms, strict=True))


def _suits_a_gap(test: Test, item: Item) -> str | None:
    if is_spoken(test) and not is_typed(test):
        return "H5P has audio only for words that are typed. Choose another format."
    if is_spoken(test):
        return "Dictation cannot share a package with other types. Export it as H5P Dictation."
    if has_options(test):
        return None
    if "*" in item.sentence + item.hint + item.cue + item.clue:
        return "H5P reads '*' in a sentence as the edge of a gap. Edit the sentence."
    if has_bank(test):
        found = checks.first_match(r"[*:\\\r\n]", test.bank)
    else:
        found = checks.first_match(r"[*:/\r\n]", item.right_answers)
    return found and f"H5P reads {found!r} in an answer or bank word as a command. Edit the word."


def _suits_dictation(test: Test, item: Item) -> str | None:
    if not (is_spoken(test) and is_typed(test)):
        return "This package holds dictation only. Export the other types as H5P."
    if item.accepted and any(len(word.split()) != 1 for word in item.right_answers):
        return "H5P Dictation has alternatives for single words only. Accept just one phrase."
    found = checks.first_match(r"[|\\]", item.right_answers)
    return found and f"H5P reads {found!r} in an answer as a command. Edit the answer."


_ADVICE = "In Moodle, add an H5P activity and put this file in its Package file field."

FORMAT = Format(
    label="H5P",
    suffix=".h5p",
    advice=_ADVICE,
    write=_write,
    checks=(checks.printable, checks.solvable, _suits_a_gap, checks.one_right_choice),
    note=_needs,
)
DICTATION_FORMAT = Format(
    label="H5P Dictation",
    suffix=".h5p",
    name_ending="-dictation",
    advice=_ADVICE,
    write=_write_dictation,
    checks=(checks.printable, checks.solvable, _suits_dictation, checks.speakable),
    note=_needs,
)
