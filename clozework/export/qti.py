"""QTI 1.2 as Canvas reads it."""

import hashlib
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from clozework.export import checks
from clozework.export.format import Format, Quiz
from clozework.export.markup import (
    credit_html,
    element,
    escape,
    paragraphs,
    with_players,
    xml_bytes,
    zip_bytes,
)
from clozework.export.presenting import (
    given_letters,
    has_bank,
    instruction,
    is_plain_choice,
    is_typed,
    lines,
    meanings,
    offered,
    one_a_question,
    right_choice,
    text_after,
    type_of,
    typed_answers,
)
from clozework.export.speech import recordings
from clozework.items import BLANK, Item, Test

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGING = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_MARKER = r"\[([\w.-]+)\]"  # what Canvas takes for a gap


def _write(quiz: Quiz) -> bytes:
    # Canvas replaces what it imported earlier under the same identifier.
    ident = "clozework_" + hashlib.sha256(repr((quiz.title, quiz.tests)).encode()).hexdigest()[:16]
    questions = [
        _question(test, f"{ident}_{number}", f"{number:03} {type_of(test).heading}")
        for number, test in enumerate(one_a_question(quiz.tests), 1)
    ]
    section = element("section", *questions, ident="root_section")
    assessment = element("assessment", section, ident=ident, title=quiz.title)
    path = f"{ident}/{ident}.xml"
    media = {f"media/{name}": sound for name, sound in recordings(quiz).items()}
    resources = [_resource(ident, "imsqti_xmlv1p2", path)]
    resources += [_resource(f"{ident}_m{n}", "webcontent", name) for n, name in enumerate(media)]
    manifest = element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", *resources),
        identifier=f"{ident}_manifest",
        xmlns=_PACKAGING,
    )
    document = xml_bytes(element("questestinterop", assessment, xmlns=_QTI))
    return zip_bytes({"imsmanifest.xml": xml_bytes(manifest), path: document, **media})


def _resource(ident: str, kind: str, path: str) -> Element:
    return element("resource", element("file", href=path), identifier=ident, type=kind, href=path)


def _question(test: Test, ident: str, title: str) -> Element:
    names = (f"gap{number}" for number in range(1, len(test.items) + 1))

    def gap(item: Item) -> str:
        marker = BLANK if is_plain_choice(test) else f"[{next(names)}]"
        return escape(given_letters(test, item)) + marker

    def player(name: str) -> str:
        return f'<audio controls="controls" src="media/{name}"></audio>'

    credit = re.sub(_MARKER, r"(\1)", credit_html(test.items))  # a source may be "notes [old]"
    body = with_players(test, lines(test, gap, escape), player)
    stem = paragraphs([escape(instruction(test)), *body, credit])
    showing, feedback = _feedback(test)
    gaps = [_gap(test, item, number) for number, item in enumerate(test.items, 1)]
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    facts = {"question_type": _kind(test), "points_possible": str(len(test.items))}
    fields = [
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in facts.items()
    ]
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _material(stem, "text/html"), *(response for response, _ in gaps)),
        element(
            "resprocessing", element("outcomes", score), *showing, *(marking for _, marking in gaps)
        ),
        *feedback,
        ident=ident,
        title=title,
    )


def _feedback(test: Test) -> tuple[list[Element], list[Element]]:
    """The rule that shows the meanings whatever was answered, and their text; or neither."""
    if not (text := paragraphs(map(escape, meanings(test.items)))):
        return [], []
    rule = element(
        "respcondition",
        element("conditionvar", element("other")),
        element("displayfeedback", feedbacktype="Response", linkrefid="general_fb"),
        **{"continue": "Yes"},
    )
    content = element("flow_mat", _material(text, "text/html"))
    return [rule], [element("itemfeedback", content, ident="general_fb")]


def _kind(test: Test) -> str:
    if is_plain_choice(test):
        return "multiple_choice_question"
    return "fill_in_multiple_blanks_question" if is_typed(test) else "multiple_dropdowns_question"


def _gap(test: Test, item: Item, number: int) -> tuple[Element, Element]:
    """The words that it offers or accepts, and the rule that marks it."""
    choices = offered(test, item)
    words = choices or typed_answers(test, item)
    right = words.index(right_choice(test, item)) if choices else 0
    plain = is_plain_choice(test)
    labels = [
        element(
            "response_label",
            _material(escape(word), "text/html") if plain else _material(word),
            ident=f"g{number}w{place}",
        )
        for place, word in enumerate(words)
    ]
    ident = "response1" if plain else f"response_gap{number}"
    name = [] if plain else [_material(f"gap{number}")]
    response = element("response_lid", *name, element("render_choice", *labels), ident=ident)
    # Rounded so that the shares add up to exactly 100.
    earlier, so_far = (round(100 * n / len(test.items), 2) for n in (number - 1, number))
    marking = element(
        "respcondition",
        element("conditionvar", element("varequal", f"g{number}w{right}", respident=ident)),
        element(
            "setvar", f"{so_far - earlier:g}", varname="SCORE", action="Set" if plain else "Add"
        ),
    )
    return response, marking


def _material(text: str, kind: str = "text/plain") -> Element:
    return element("material", element("mattext", text, texttype=kind))


def _has_no_marker(test: Test, item: Item) -> str | None:
    if not is_plain_choice(test) and (
        found := checks.first_match(_MARKER, [item.before, text_after(test, item)])
    ):
        return f"Canvas reads {found} as a gap. Edit the sentence to use round brackets."
    return None


def _note(tests: Sequence[Test]) -> str:
    dragged = any(map(has_bank, tests))
    return "Canvas shows a word bank as a drop-down list in each gap." if dragged else ""


FORMAT = Format(
    label="Canvas (QTI 1.2)",
    suffix=".zip",
    advice="In Canvas, open Settings, then Import Course Content, and choose QTI .zip file.",
    write=_write,
    checks=(
        *(checks.printable, checks.solvable, checks.one_right_choice),
        *(_has_no_marker, checks.speakable),
    ),
    note=_note,
)
