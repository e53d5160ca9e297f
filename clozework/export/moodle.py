"""Moodle XML: `ddwtos` for a bank, `multichoice` for options, `cloze` for the rest."""

import base64
from collections import Counter
from collections.abc import Callable
from xml.etree.ElementTree import Element

from clozework.export import checks, markup
from clozework.export.format import Format, Quiz
from clozework.export.markup import credit_html, element, paragraphs, with_players, xml_bytes
from clozework.export.presenting import (
    audio_name,
    given_letters,
    has_bank,
    has_options,
    instruction,
    is_plain_choice,
    lines,
    meanings,
    offered,
    one_a_question,
    right_choice,
    spoken_items,
    type_of,
    typed_answers,
)
from clozework.export.speech import recordings
from clozework.items import BLANK, Item, Test


def _escape(text: str) -> str:
    # Moodle takes [[1]] and {#1} for gaps wherever they stand.
    return markup.escape(text, "[{")


def _text(tag: str, text: str, /, *more: Element, **attributes: str) -> Element:
    return element(tag, element("text", text), *more, **attributes)


def _write(quiz: Quiz) -> bytes:
    # A slash would start a subcategory; two stand for one.
    category = _text("category", quiz.title.replace("/", "//"))
    root = element("quiz", element("question", category, type="category"))
    sounds = recordings(quiz)
    for number, test in enumerate(one_a_question(quiz.tests), 1):
        kind, body, details = _question(test)
        names = dict.fromkeys(map(audio_name, spoken_items([test])))
        files = [_file(name, sounds[name]) for name in names]
        stem = paragraphs([_escape(instruction(test)), *body])
        feedback = paragraphs([*map(markup.escape, meanings(test.items)), credit_html(test.items)])
        question = element(
            "question",
            _text("name", f"{number:03} {type_of(test).heading}"),
            _text("questiontext", stem, *files, format="html"),
            _text("generalfeedback", feedback, format="html"),
            element("defaultgrade", str(len(test.items))),
            *details,
            type=kind,
        )
        root.append(question)
    return xml_bytes(root)


def _question(test: Test) -> tuple[str, list[str], list[Element]]:
    """Its type in Moodle, its paragraphs and the elements that only that type has."""
    shuffled = element("shuffleanswers", "true")
    if has_bank(test):
        bank = list(dict.fromkeys(test.bank))
        uses = Counter(right_choice(test, item) for item in test.items)
        boxes = [
            _text("dragbox", _escape(word), element("group", "1"), *_reusable(uses[word]))
            for word in bank
        ]
        body = _lines(test, lambda item: f"[[{bank.index(right_choice(test, item)) + 1}]]")
        return "ddwtos", body, [shuffled, *boxes]
    if is_plain_choice(test):
        (item,) = test.items
        answers = [
            _text("answer", _escape(word), fraction=str(100 * item.is_right(word)), format="html")
            for word in item.options
        ]
        settings = [element("single", "true"), shuffled, element("answernumbering", "abc")]
        return "multichoice", _lines(test, lambda _: BLANK), [*settings, *answers]
    return "cloze", _lines(test, lambda item: _cloze_gap(test, item)), []


def _lines(test: Test, gap: Callable[[Item], str]) -> list[str]:
    def player(name: str) -> str:
        return f'<audio controls="true"><source src="@@PLUGINFILE@@/{name}"></audio>'

    return with_players(test, lines(test, gap, _escape), player)


def _reusable(uses: int) -> list[Element]:
    return [element("infinite")] if uses > 1 else []


def _cloze_gap(test: Test, item: Item) -> str:
    if has_options(test):
        # The explicit %0% keeps an option that starts with = or % from being read as a mark.
        marked = (("=" if item.is_right(word) else "%0%", word) for word in item.options)
        return f"{{1:MCS:{'~'.join(mark + markup.escape(word) for mark, word in marked)}}}"
    answers = "~".join(f"={markup.escape(word)}" for word in typed_answers(test, item))
    return f"{_escape(given_letters(test, item))}{{1:SHORTANSWER:{answers}}}"


def _file(name: str, data: bytes) -> Element:
    return element("file", base64.b64encode(data).decode(), name=name, path="/", encoding="base64")


def _suits_a_cloze_gap(test: Test, item: Item) -> str | None:
    if has_bank(test) or is_plain_choice(test):
        return None
    words = offered(test, item) or item.right_answers
    if found := checks.first_match(r"[~\\{}#*<>\r\n]|&$", words):
        return f"Moodle reads {found!r} in an answer as a command. Edit the answer."
    return None


def _one_right_box(test: Test, item: Item) -> str | None:
    return checks.one_right_choice(test, item) if has_bank(test) else None


FORMAT = Format(
    label="Moodle XML",
    suffix=".xml",
    advice="In Moodle, open Question bank, then Import, and choose Moodle XML format.",
    write=_write,
    checks=(
        checks.printable,
        checks.solvable,
        _one_right_box,
        _suits_a_cloze_gap,
        checks.speakable,
    ),
)
