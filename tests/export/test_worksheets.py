import io

import docx
import pytest
from export import readers
from export.samples import (
    CHOICE,
    DICTATION,
    DRAG,
    EVERYTHING,
    FINISH,
    PASSAGE,
    SOLVED_PASSAGE,
    item,
)
from pypdf import PdfReader

from clozework.errors import ClozeworkError
from clozework.export import export, plan
from clozework.export.worksheet import worksheet
from clozework.items import Credit, Test


def questions(version):
    return [q for section in version.sections for block in section.blocks for q in block.questions]


def test_version_b_moves_every_question_and_its_key_follows():
    tests = (DRAG, FINISH, CHOICE)
    first, second = worksheet("Unit 4", tests).versions
    items = [each for test in tests for each in test.items]
    assert [q.before for q in questions(first)] == [each.before for each in items]
    assert all(a != b for a, b in zip(first.key, second.key, strict=True))
    assert first.sections[0].blocks[0].bank != second.sections[0].blocks[0].bank
    answers = {each.before: each.answer for each in items}
    for question, key in zip(questions(second), second.key, strict=True):
        assert answers[question.before] in key
        assert key in question.options or not question.options
    assert worksheet("Unit 4", tests).versions[1] == second


def test_a_passage_is_a_part_of_its_own_in_both_versions():
    for version in worksheet("Unit 4", (PASSAGE, DRAG)).versions:
        headings = [section.heading for section in version.sections]
        assert headings == ["Part 1: Complete the text", "Part 2: Word bank"]


def test_a_passage_and_a_dictation_keep_their_order():
    sheet = worksheet("Unit 4", [PASSAGE, DICTATION])
    assert {version.key for version in sheet.versions} == {
        ("train", "train", "sea", "hospital", "umbrella")
    }
    assert sheet.reading == ("hospital", "umbrella")
    assert "more than once" in sheet.versions[0].sections[0].instruction


def test_the_pdf_has_the_key_on_a_page_of_its_own():
    first, second, key = readers.pdf_pages(export("Урок 4", [DRAG, FINISH], "pdf").data)
    for page, name in ((first, "Version A"), (second, "Version B")):
        assert all(text in page for text in (name, "Урок 4", "Łucja from Москва", "Łukasz"))
        assert "kitchen" not in page
        assert "https" not in page
    assert all(text in key for text in ("Answer key", "colour (also: color)", "tatoeba.org"))


def test_the_word_document_has_both_versions_then_the_key():
    text = readers.docx_text(export("Unit 4", EVERYTHING, "docx").data)
    versions, key = text.split("Answer key")
    assert versions.count("Łucja from Москва cooks in the ki___") == 2
    assert "kitchen" not in versions
    assert key.count("kitchen") == 2


def test_a_character_that_no_font_has_is_refused_rather_than_printed_as_a_box():
    unassigned = "\U0003fff0"
    (refusal,) = plan([Test("finish", (item(f"A {unassigned} |sign|."),))], "pdf").refusals
    assert "U+3FFF0" in refusal.reason


def test_a_set_prints_in_the_order_that_it_always_has():
    second = worksheet("Unit 4", (DRAG, FINISH, CHOICE)).versions[1]
    assert second.key == (
        "Water",
        "essay",
        "board",
        "don’t",
        "colour (also: color)",
        "kitchen",
        "d)\xa0bridge",
        "c)\xa0drank",
    )


def test_versions_that_cannot_differ_are_printed_once():
    sheet, key = readers.pdf_pages(export("Unit 4", [SOLVED_PASSAGE], "pdf").data)
    assert "Version" not in sheet + key
    assert "/ 2" in sheet and key.split()[4:8] == ["1.", "job", "2.", "hive"]


@pytest.mark.parametrize(("paper", "points"), [("a4", 595), ("Letter", 612)])
def test_the_paper_size_is_chosen_and_word_numbers_its_pages(paper, points):
    pdf, word = (io.BytesIO(export("A", [DRAG], f, paper=paper).data) for f in ("pdf", "docx"))
    assert round(PdfReader(pdf).pages[0].mediabox.width) == points
    for section in docx.Document(word).sections:
        assert round(section.page_width.pt) == points
        assert section.footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE"]
        assert section._sectPr.xpath("w:pgNumType/@w:start") == ["1"]


@pytest.mark.parametrize("source", ["Your own passage", "Pasted text (2)", "Unit 3.docx"])
def test_a_filing_name_is_no_credit(source):
    test = Test("finish", (item("A |kitchen|.", credit=Credit(source)),))
    assert worksheet("Unit 4", [test]).credit == ""


def test_a_worksheet_warns_of_an_answer_that_another_question_prints():
    tests = [FINISH, Test("finish", (item("Both kitchens are |small|."),))]
    (warning,) = plan(tests, "pdf").warnings
    assert warning.startswith('"kitchen", the answer to') and "Both kitchens" in warning
    assert plan(tests, "moodle").warnings == plan(EVERYTHING, "pdf").warnings == ()


def test_an_endless_title_is_refused():
    with pytest.raises(ClozeworkError, match="Shorten it to 200"):
        export("long " * 100, [DRAG], "pdf")
