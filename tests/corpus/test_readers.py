import bz2
import gzip
import json
import random
import sys

import pytest
from corpus.saving import docx, epub, parquet, pdf, xlsx, zipped
from openpyxl import Workbook

from clozework.corpus import readers
from clozework.corpus.readers import read_columns, read_table, read_text
from clozework.corpus.word_lists import read_list
from clozework.errors import ClozeworkError
from clozework.items import Credit

FIRST, SECOND = "The café opens at nine, even on Sundays.", "We don’t sell tea after six."
BOTH = f"{FIRST}\n{SECOND}\n"


FILES = {
    "lines.txt": BOTH,
    "bom.TXT": BOTH.encode("utf-8-sig"),
    "windows.txt": BOTH.replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": BOTH.encode("utf-16"),
    "wrapped.txt": "The café opens at nine, even\non Sundays. We don’t sell tea\nafter six.",
    "a.txt.gz": gzip.compress(BOTH.encode()),
    "a.txt.bz2": bz2.compress(BOTH.encode()),
    "a.md": "---\ntitle: Notes for the new class.\n---\n# Tea\n\n"
    "- The **café** opens at [nine](http://a.b), even on Sundays.\n"
    f"- {SECOND}\n\n```\nThis code is not a sentence.\n```\n",
    "a.html": "<nav>Go back to the first page.</nav><script>Do not read this at all.</script>"
    f"<p>The caf&eacute; opens at <b>ni</b>ne,\n  even on Sundays.<p>{SECOND}"
    "<!-- Nor is this a line. -->",
    "plain.htm": f"<pre>{BOTH}</pre>",
    "a.csv": f'My class\n\nID,Sentence,Notes\n1,"{FIRST}",This note is not wanted here.\n'
    f",,\n2,{SECOND},",
    "semicolons.csv": f"id;TEXT\n1;{FIRST}\n2;{SECOND}\n",
    "bare.csv": BOTH,
    "quoted.csv": f'sentence\n"{FIRST}"\n{SECOND}\n',
    "headless.tsv": f"cafe\t{FIRST}\ntea\t{SECOND}\n",
    "a.jsonl": "\n".join(json.dumps({"Text": text}) for text in (FIRST, SECOND)),
    "a.xlsx": xlsx(["Sentences"], ["Word", "Example"], ["cafe", FIRST], ["tea", SECOND]),
    "a.docx": docx("Tea", FIRST, SECOND),
    "a.epub": epub(FIRST, SECOND),
    "a.pdf": pdf(
        ["Class notes", "The café opens at nine, even on Sun-", "days. We don’t sell", "1"],
        ["Class notes", "tea after six.", "2"],
    ),
    "a.parquet": parquet(FIRST, SECOND),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_sentences(library, write, name):
    library.add([write(name, FILES[name])])
    assert {sentence.text for sentence in library.sentences()} == {FIRST, SECOND}


@pytest.mark.parametrize(
    "name", ["a.txt.gz", "a.txt.bz2", "a.xlsx", "a.docx", "a.epub", "a.parquet"]
)
def test_a_cut_off_file_is_named(write, name):
    with pytest.raises(ClozeworkError, match=f"{name} could not be read"):
        read_text(write(name, FILES[name][:-30]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "has no text"),
        ("a.txt", bytes(range(256)) * 9, "is not a text file"),
        ("a.txt", random.Random(0).randbytes(500), "is not a text file"),
        ("a.txt", FILES["a.docx"], "is not a text file"),
        ("a.doc", b"x", "not a kind of file"),
        ("a.pdf", pdf([]), "OCR"),
        ("a.jsonl", b'{"text": "Hello."}\n{"te', "Line 2 "),
        ("a.csv", b'id,text\n1,"One\n2,Two\n', "not closed in line 2"),
        ("a.txt.gz", gzip.compress(b" " * 20_000_000), "200 times its size"),
        ("a.docx", docx(" " * 31_000_000), "more than 30 MB"),
        ("a.xlsx", xlsx([" " * 11_000_000]), "200 times its size"),
        ("a.parquet", parquet(" " * 11_000_000), "200 times its size"),
        ("a.parquet", parquet(FIRST)[:-8] + b"\xff\xff\xff\x7fPAR1", "could not be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_say_why(write, name, content, message):
    with pytest.raises(ClozeworkError, match=message):
        read_text(write(name, content))


@pytest.mark.skipif(sys.platform != "linux", reason="only there is the parser's memory capped")
def test_a_file_that_takes_all_the_memory_stops_only_its_parser(write):
    cell = f'<table:table-cell office:value-type="string"><text:p>{"word " * 20_000}</text:p>'
    row = f'<table:table-row table:number-rows-repeated="50000">{cell}</table:table-cell>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<table:table table:name="A">{row}</table:table-row></table:table>',
    }
    with pytest.raises(ClozeworkError, match="more than 2 GB of memory"):
        read_text(write("a.ods", zipped(parts)))


def test_each_sheet_has_its_own_header_and_notes_are_passed_over(tmp_path):
    book = Workbook()
    for rows in (
        [["Word", "Sentence"], ["bus", "Take the ___."], ["Word", "Sentence"]],
        [["Unit 2"], ["Sentence", "Word"], ["I ___ my dog.", "look after"]],
        [["Made for the spring term"], ["Ask Ann before changing it"]],
        [["kitchen"]],
    ):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_list(tmp_path / "a.xlsx").words == ["bus", "look after", "kitchen"]
    assert read_columns(tmp_path / "a.xlsx", ["word", "sentence"]) == [
        {"word": "bus", "sentence": "Take the ___."},
        {"word": "look after", "sentence": "I ___ my dog."},
    ]


@pytest.mark.parametrize("read", [read_text, read_table])
def test_a_folder_is_not_taken_for_a_file(tmp_path, read):
    with pytest.raises(ClozeworkError, match="is a folder"):
        read(tmp_path)


def test_tatoeba_rows_have_no_quoting_and_keep_their_credit(write):
    rows = (
        '1\teng\t"One is open.\tann\t\\N\t\\N\n2\teng\tA \\\\ b.\t\\N\t\\N\t\\N\n3\tfra\tTrois."\n'
    )
    excerpts = list(readers.read_excerpts(write("eng.tsv", rows)))
    assert [excerpt.text for excerpt in excerpts] == ['"One is open.', "A \\ b.", 'Trois."']
    assert excerpts[0].credit == Credit(
        "Tatoeba", "ann", "CC BY 2.0 FR", "https://tatoeba.org/en/sentences/show/1"
    )
    assert (excerpts[1].credit.source, excerpts[1].credit.author) == ("Tatoeba", "")
    assert [excerpt.foreign for excerpt in excerpts] == [False, False, True]


def test_a_stray_quote_swallows_no_rows_of_any_tab_separated_file(write):
    rows = read_table(write("a.tsv", 'a\t"One is open.\nb\tTwo.\nc\tThree."\n'))
    assert rows == [["a", '"One is open.'], ["b", "Two."], ["c", 'Three."']]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["café", "don’t", "£5", "naïve – “so”"])
def test_even_a_very_short_file_is_decoded_rightly(write, text, encoding):
    assert read_text(write("a.txt", text.encode(encoding))) == text


def test_stray_control_characters_cost_only_the_damaged_sentences(library, write):
    damaged = "\x1cWe don\x19t know \x13 it\x19s too early to say,\x1d she said."
    report = library.add([write("a.txt", f"{BOTH}{damaged}\n\x1a")])
    assert (report.kept, report.dropped["markup"]) == (2, 1)


def test_long_text_is_cut_between_sentences(write):
    excerpts = list(readers.read_excerpts(write("long.txt", f"{FIRST} " * 20_000)))
    assert len(excerpts) > 1
    assert sum(excerpt.text.count(FIRST) for excerpt in excerpts) == 20_000


@pytest.mark.parametrize("separator", ",;\t|")
def test_columns_are_found_under_a_title_in_any_case(write, separator):
    text = 'Week 3\n\n ANSWER #Sentence#Note\n##\ntea#"Yes, I like ___."\n'.replace("#", separator)
    assert read_columns(write("a.csv", text), ["sentence", "answer"]) == [
        {"answer": "tea", "sentence": "Yes, I like ___.", "note": ""}
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,b\n1,2", "columns sentence, answer"), ("sentence,answer\nYes, I ___.,do", "more cells")],
)
def test_doubtful_columns_are_refused(write, text, message):
    with pytest.raises(ClozeworkError, match=message):
        read_columns(write("a.csv", text), ["sentence", "answer"])
