"""Word documents and PDFs are read as they look on the page."""

import pytest
import typst
from corpus.saving import OFFICE, zipped

from clozework.corpus.readers import read_layout, read_text
from clozework.corpus.word_lists import read_list
from clozework.generate.written_test import read_test

USUAL, STRICT = (
    f"{OFFICE}/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
)
MERGED = '<w:gridSpan w:val="2"/>'
LINED = '<w:u w:val="single"/>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def line(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"


def cell(text, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{line(run(text))}</w:tc>"


def word_file(body, namespace=USUAL, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {f"word/{n}.xml": f'<w:{n} xmlns:w="{namespace}">{x}</w:{n}>' for n, x in parts.items()}
    )


@pytest.mark.parametrize("namespace", [USUAL, STRICT])
@pytest.mark.parametrize(
    ("gap", "look"),
    [
        (run(" ", LINED) + run("     ", LINED) + run("   ", LINED), ""),
        ("<w:r><w:tab/></w:r>", '<w:tabs><w:tab w:leader="underscore"/></w:tabs>'),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click here.')}</w:sdt>", ""),
    ],
    ids=["underlined runs", "tab with a line", "box to type in"],
)
def test_each_way_of_drawing_a_gap_gives_one(write, gap, look, namespace):
    body = line(run("We"), run(" ", LINED), run("drank "), gap, run(" today."), look=look)
    assert read_layout(write("a.docx", word_file(body, namespace))) == "We drank ____ today."


def test_words_own_lists_letter_the_options(write):
    def listed(level, *texts):
        look = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="4"/></w:numPr>'
        return "".join(line(run(text), look=look) for text in texts)

    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="4"><w:abstractNumId w:val="0"/></w:num>'
    )
    body = listed(0, "We drank ___.") + listed(1, "bread", "tea")
    body += listed(0, "We ate ___.") + listed(1, "rice", "milk") + line(run("Key: 1b 2a"))
    file = write("a.docx", word_file(body, numbering=numbering))
    assert [(gap.answers, gap.options) for gap in read_test(file)] == [
        (("tea",), ("bread", "tea")),
        (("rice",), ("rice", "milk")),
    ]
    assert read_text(file).startswith("We drank ___.\n\nbread")
    words = word_file(listed(0, "bread", "look after", "tea"), numbering=numbering)
    assert read_list(write("b.docx", words)).words == ["bread", "look after", "tea"]


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (line(run("Food"), look='<w:pStyle w:val="berschrift1"/>'), "# Food"),
        (line(f"<w:ruby><w:rt>{run('キッチン')}</w:rt>{run('kitchen')}</w:ruby>"), "kitchen"),
        (line(run("cat"), "<w:r><w:sym/></w:r>", run("Katze")), "cat\tKatze"),
        (
            line(run("We "), f"<w:txbxContent>{line(run('Tip'))}</w:txbxContent>", run("sat.")),
            "We sat.\n\nTip",
        ),
        (
            f"<w:tbl><w:tr>{cell('cat', MERGED)}{cell('A1')}</w:tr></w:tbl>",
            "cat\t\tA1",
        ),
    ],
    ids=["German heading", "furigana", "symbol", "text box", "merged cell"],
)
def test_a_word_file_reads_as_it_looks(write, body, shown):
    styles = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    assert read_layout(write("a.docx", word_file(body, styles=styles))) == shown


def test_a_cell_that_wraps_in_a_pdf_stays_in_its_row(write):
    table = """#table(columns: (3cm, 3.5cm, 3cm), inset: 8pt, [Word], [Meaning], [Level],
        [kitchen], [a room in which people cook and wash up], [A1],
        [borrow], [take for a time], [A2], [fare], [the money that a journey costs], [B1])"""
    file = write("a.pdf", typst.compile(table.encode(), ignore_system_fonts=True))
    assert [(each.word, each.meaning, each.level) for each in read_list(file).entries] == [
        ("kitchen", "a room in which people cook and wash up", "A1"),
        ("borrow", "take for a time", "A2"),
        ("fare", "the money that a journey costs", "B1"),
    ]
