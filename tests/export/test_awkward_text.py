"""Any text either comes back unchanged from every format, or is refused by name."""

import json
import re

import pytest
from export import readers
from export.samples import gap
from hypothesis import given
from hypothesis import strategies as st

from clozework.errors import ClozeworkError
from clozework.export import FORMATS, export, plan
from clozework.items import Credit, Test

AWKWARD = [
    *"*:/|\\~#{}[]<>&%=+-@$\"'’;,\n\t\x01\x1f",
    *("<b>", "</script>", "<!--", "]]>", "&amp;", "&#42;", "[[1]]", "{#1}", "{1:SA:=x}", "[gap1]"),
    *("{{c1::x}}", "::", "}}", "[sound:a.mp3]", "=1+1", "%50%", "9:30", "[MASK]", "#rule(1)"),
    *("$title", "Ł", "é", "Москва", "word", "two words"),
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=2).map("".join)


@st.composite
def awkward_tests(draw, types):
    kind = draw(st.sampled_from(types))
    answer = "kitchen" if kind == "dictation" else f"ki{draw(texts)}n"
    words = (f"{draw(texts)}spare", answer)
    item = gap(
        f"{draw(texts)}Start ",
        answer,
        f" end{draw(texts)}",
        hint="ki" if kind == "finish" else "",
        options=words if kind == "choice" else (),
        credit=Credit(draw(texts)),
        cue=draw(texts),
        clue=draw(texts),
        meaning=draw(texts),
    )
    return Test(kind, (item,), words if kind == "drag" else (), passage=draw(st.booleans()))


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
@given(data=st.data())
def test_text_is_kept_or_the_item_is_refused_by_name(format, data):
    types = (
        ["dictation"] if format == "h5p-dictation" else ["drag", "finish", "choice", "dictation"]
    )
    test = data.draw(awkward_tests(types))
    (item,) = test.items
    title = data.draw(texts)
    if plan([test], format).refusals:
        with pytest.raises(ClozeworkError, match=re.escape(repr(item.sentence))):
            export(title, [test], format)
        return
    written = export(title, [test], format).data

    if format in readers.PLAYABLE:
        text, (answers,) = readers.PLAYABLE[format](written)
        given_letters = {"anki": "", "h5p": item.hint and "(ki…)"}.get(format, item.hint)
        if (format, test.type, test.passage) == ("h5p", "choice", True):
            given_letters = "(1)"
        cue = item.cue and f"({item.cue})"
        assert squeezed(item.before + given_letters + readers.GAP + cue) in squeezed(text)
        assert squeezed(item.after) in squeezed(text)
        assert item.answer.replace("’", "'") in answers or item.answer in answers
    elif format in ("pdf", "docx"):
        text = (
            readers.docx_text(written) if format == "docx" else "".join(readers.pdf_pages(written))
        )
        for part in (item.before, item.answer, item.after, *test.bank, *item.options):
            assert squeezed(part) in squeezed(text)
    elif format == "csv":
        (row,) = readers.csv_rows(written)
        assert row["sentence"] in (item.sentence, f"'{item.sentence}")
        assert not any(cell.startswith(tuple("=+-@\t")) for cell in row.values())
    elif format == "xlsx":
        (row,) = readers.xlsx_rows(written)
        assert (row["sentence"], row["answer"]) == (item.sentence, item.answer)
    else:
        assert [Test.from_dict(stored) for stored in json.loads(written)["tests"]] == [test]
