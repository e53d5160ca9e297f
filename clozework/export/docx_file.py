"""The worksheet as a Word document. Its look is in named styles, so that it is easy to change."""

import io
from itertools import zip_longest
from typing import TYPE_CHECKING

from clozework.export import checks
from clozework.export.format import Format, Quiz
from clozework.export.worksheet import ADVICE, Block, Question, Version, Worksheet, worksheet

if TYPE_CHECKING:
    from docx.document import Document
    from docx.text.paragraph import Paragraph

# name: (size, space before, space after), in points
_STYLES = {
    "Normal": (12, 0, 6),
    "Title": (20, 0, 18),
    "Heading 1": (13, 16, 2),
    "Instruction": (12, 0, 2),
    "Word bank": (12, 12, 4),
    "Question": (12, 9, 0),
    "Options": (12, 2, 0),
    "Passage": (12, 9, 0),
    "Key": (11, 2, 2),
    "Credit": (8, 16, 0),
    "Footer": (8, 0, 0),
}
_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
_INDENT = 28
_WIDE_SPACE = "\u2003\u2003 "
_KEPT_ON_ONE_PAGE = 8  # questions that share a bank


def _write(quiz: Quiz) -> bytes:
    sheet = worksheet(quiz.title, quiz.tests)
    document = _blank_document(sheet.title, quiz.paper)
    for version in sheet.versions:
        _add_version(document, sheet, version)
        document.add_section()
    _add_key(document, sheet)
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _blank_document(title: str, paper: str) -> "Document":
    import docx
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Mm, Pt, RGBColor

    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title, "", ""
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, _PAPER_MM[paper])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)

    styles = document.styles
    for name, (size, before, after) in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, layout = styles[name].font, styles[name].paragraph_format
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        layout.space_before, layout.space_after = Pt(before), Pt(after)
    styles["Normal"].font.name = "Calibri"
    styles["Instruction"].font.italic = True
    styles["Instruction"].paragraph_format.keep_with_next = True
    styles["Passage"].paragraph_format.line_spacing = 1.6
    styles["Options"].paragraph_format.left_indent = Pt(_INDENT)
    question = styles["Question"].paragraph_format
    question.left_indent, question.first_line_indent = Pt(_INDENT), Pt(-_INDENT)
    question.keep_together, question.line_spacing = True, 1.3

    bank = styles["Word bank"]
    sides = "".join(
        f'<w:{side} w:val="single" w:sz="4" w:space="5" w:color="000000"/>'
        for side in ("top", "left", "bottom", "right")
    )
    # Word wants a paragraph's borders before its spacing.
    bank.element.pPr.insert(0, parse_xml(f"<w:pBdr {nsdecls('w')}>{sides}</w:pBdr>"))
    bank.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    bank.paragraph_format.keep_with_next = True
    return document


def _add_title(document: "Document", title: str, name: str) -> None:
    """Starts a part that is handed out by itself, so its pages are numbered from 1."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    title = f"{title} · {name}" if name else title
    document.add_paragraph(title, "Title")
    section = document.sections[-1]
    section.footer.is_linked_to_previous = False
    line = section.footer.paragraphs[0]
    line.text = f"{title} · Page "
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(line.add_run("1")._r)
    line._p.append(number)
    if len(document.sections) == 1:  # each later section starts as a copy of this one
        margins = section._sectPr.find(qn("w:pgMar"))
        margins.addnext(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))


def _add_version(document: "Document", sheet: Worksheet, version: Version) -> None:
    _add_title(document, sheet.title, version.name)
    document.add_paragraph(
        f"Name {'_' * 28}\u2003Date {'_' * 12}\u2003Score {'_' * 5} / {len(version.key)}"
    )
    for section in version.sections:
        document.add_heading(section.heading)
        document.add_paragraph(section.instruction, "Instruction")
        for block in section.blocks:
            _add_block(document, block)
    if sheet.credit:
        document.add_paragraph(sheet.credit, "Credit")


def _add_sentence(line: "Paragraph", question: Question, block: Block) -> None:
    line.add_run(question.before)
    if block.passage:
        line.add_run(f"({question.number})\u00a0").bold = True
    if question.number:
        line.add_run(question.given + "_" * (block.gap_letters * 4 // 3) + question.after)
        return
    solved = line.add_run(question.key)
    solved.bold = solved.underline = True
    line.add_run(question.after)


def _add_block(document: "Document", block: Block) -> None:
    if block.bank:
        document.add_paragraph(_WIDE_SPACE.join(block.bank), "Word bank")
    if block.passage:
        text = document.add_paragraph(style="Passage")
        for question in block.questions:
            _add_sentence(text, question, block)
    for question in block.questions:
        options = _WIDE_SPACE.join(question.options)
        if block.passage and not options:
            continue
        line = document.add_paragraph(style="Question")
        line.add_run(f"{question.number}.\t" if question.number else "(0)\t").bold = True
        if block.passage:
            line.add_run(options)
            continue
        _add_sentence(line, question, block)
        shares_bank = bool(block.bank) and len(block.questions) <= _KEPT_ON_ONE_PAGE
        line.paragraph_format.keep_with_next = bool(options) or (
            shares_bank and question is not block.questions[-1]
        )
        if options:
            document.add_paragraph(options, "Options")


def _add_key(document: "Document", sheet: Worksheet) -> None:
    _add_title(document, sheet.title, "Answer key")
    if sheet.reading:
        line = document.add_paragraph()
        line.add_run("Read aloud, in this order: ").bold = True
        line.add_run(", ".join(sheet.reading))
    table = document.add_table(rows=0, cols=len(sheet.key), style="Table Grid")
    columns = [
        [column.heading] * bool(column.heading)
        + [f"{number}.\t{answer}" for number, answer in enumerate(column.answers, column.first)]
        for column in sheet.key
    ]
    for row, texts in enumerate(zip_longest(*columns, fillvalue="")):
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            cell.paragraphs[0].style = document.styles["Key"]
            cell.paragraphs[0].add_run(text).bold = row == 0 and bool(sheet.key[0].heading)
    if sheet.links:
        document.add_paragraph(f"Sources: {' · '.join(sheet.links)}", "Credit")


FORMAT = Format(
    label="Worksheet (Word)",
    suffix=".docx",
    advice=f"To change before printing. {ADVICE}",
    on_paper=True,
    write=_write,
    checks=(checks.printable, checks.solvable),
)
