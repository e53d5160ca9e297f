import io

import pytest
import typst
from corpus.saving import docx, xlsx
from docx import Document
from hypothesis import given
from hypothesis import strategies as st

from clozework.corpus.entries import entry_from, written
from clozework.corpus.word_lists import parse_list, read_list
from clozework.errors import ClozeworkError
from clozework.items import Entry

WORDS = ["spoon", "look after", "cloud", "lend"]
SPANISH = ["cuchara", "cuidar", "nube", "prestar"]
CHINESE = ["勺子", "照顾", "云", "借出"]
MEANINGS = ["you eat soup with it", "take care of", "it brings rain", "give for a short time"]
CLASSES = ["n", "phr v", "n", "v"]
ROWS = list(zip(WORDS, SPANISH, MEANINGS, CLASSES, CHINESE, strict=True))


def lines(pattern, above="", below=""):
    filled = (
        pattern.format(n=n, w=w, W=w.capitalize(), es=es, m=m, c=c, zh=zh)
        for n, (w, es, m, c, zh) in enumerate(ROWS, 1)
    )
    return above + "\n".join(filled) + below


LAYOUTS = [
    lines("{w}", "Word\n"),
    lines("{w}", "Vocabulary for Year 8\n\nUnit 2: At home\n", "\n\nSpoon"),
    lines("{n}. {w}", "# Spring term\n"),
    lines("{n}){w}"),
    lines("{n} {w}"),
    lines("{n}\t{w}"),
    lines("•\t{w}"),
    lines("□ {w} ({c})"),
    lines("{w},"),
    lines("{w} [{c}]"),
    lines("{w}, {c}."),
    lines("{w} {c}. B1"),
    lines("{w} ({c}) /ˈsʌm.θɪŋ/ {m}").replace("/ ", "/ - "),
    lines("{w} /ˈsʌmθɪŋ/ ({c}) {m}"),
    lines("{w} ({c}.) {m}"),
    lines("{w} {c}. {m}"),
    lines("{w} [ˈsʌmθɪŋ] {c}. {zh}"),
    lines("{w}{zh}"),
    lines("{zh} {w}"),
    lines("{w} {es}"),
    lines("{w}    {es}"),
    lines("{w}: {m}"),
    lines("{W}: {m}."),
    lines("{w} = {m}, more or less"),
    lines("{w} – {es}"),
    lines("{w}-{es}"),
    lines("{es} - {w}"),
    lines("{es} = {w}", "Unidad 3\n"),
    lines("{w} / {es}"),
    lines("{w} ({es})"),
    lines("{w} ....... {n}2"),
    lines("{w}, {es}"),
    lines("{w},{m}"),
    lines("{w}, {m}"),
    lines("{m}\t{w}"),
    lines("{zh}\t{w}"),
    lines("{es};{w};{m}"),
    lines("{w},{c},A2,{n}"),
    lines("{n},{w},{n}00", "Rank,Lemma,Freq\n", "\n,Total,1000"),
    lines("{w},{n}", "", "\nTOTAL,10"),
    lines("{es},{w}", "Word,Translation\n"),
    lines("{es};{w}", "Palabra;Inglés\n"),
    lines("{es};{w}", "Sisi;Kiingereza\n"),
    lines("Home,{w},{m}", "My class list\nTopic,Word / phrase,Notes\n"),
    lines("Home\t{w}\tI wrote {w} in my book."),
    lines("| {w} | {m} |", "| Term | Definition |\n|---|---|\n"),
    lines('"{w}","{m}, roughly"'),
    lines('"{w}"'),
    lines(
        "x{n}Yz;Basic;Deck::One;<i>{w}</i>&nbsp;[sound:{n}.mp3];{es}<br>;tag{n}",
        "#separator:Semicolon\n#html:true\n#guid column:1\n"
        "#notetype column:2\n#deck column:3\n#tags column:6\n",
    ),
    lines("English,Spanish,{w},{es}"),
    lines("{w}\n{m}\n"),
    lines("{w}\n{es}\n"),
    ";".join(f"{w},{es}" for w, es, *_ in ROWS),
    "spoon\tcuchara\tcloud\tnube\nlook after\tcuidar\tlend\tprestar",
    "spoon, look\u200b \u200bafter\ncloud, lend",
    "spoon;look after;cloud;lend",
    "spoon\tlook after\tcloud\tlend",
    "spoon • look after • cloud • lend",
    "Unit 1: spoon, look after\nUnit 2\n- cloud (n)\n- to lend",
    "Home: spoon, look after\nOther things: cloud, lend",
    "HOME\nspoon\nlook after\nWEATHER\ncloud\nlend",
    "Home\nspoon\nlook after\n\nWeather\ncloud\nlend",
    "Nouns:\na spoon\nthe cloud\nVerbs:\nto look after sb/sth\nlend (lent, lent)",
    "C\ncloud\nL\nlend\nlook after\nS\nspoon",
    "Name: ______\nSpelling list 4\n1. spoon\t3. cloud\n2. look after   4. lend",
    "Noun\tVerb\nspoon\tlook after\ncloud\tlend",
    lines("{w} ({c}): {m}\ne.g. I wrote {w} in my book."),
    lines("{w}\n• I wrote {w} in my book."),
    "Unit 1,Unit 2\nspoon,cloud\nlook after,lend",
    "Sublist 1\nspoon\nlook after\nSublist 2\ncloud\nlend",
]


@pytest.mark.parametrize("text", LAYOUTS, ids=lambda text: ascii(text[:40]))
def test_every_layout_gives_the_same_words_pasted_or_loaded(write, text):
    files = write("a.txt", text), write("a.csv", text.replace("\n", "\r\n").encode("utf-8-sig"))
    for found in (parse_list(text), *map(read_list, files)):
        assert sorted(word.lower() for word in found.words) == sorted(WORDS)


def word_table():
    document, saved = Document(), io.BytesIO()
    document.add_heading("At home")
    document.add_paragraph("Learn these for Friday, and write a sentence with each of them.")
    table = document.add_table(0, 3)
    for row in (("Spanish", "English", "Meaning"), *zip(SPANISH, WORDS, MEANINGS, strict=True)):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(saved)
    return saved.getvalue()


def pdf_table():
    cells = ", ".join(f"[{w}], [{m}], [{es}]" for w, es, m, *_ in ROWS)
    return typst.compile(
        f"= Week 3\n#table(columns: 3, [Word], [Meaning], [Spanish], {cells})".encode()
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", word_table),
        ("a.pdf", pdf_table),
        ("a.xlsx", lambda: xlsx(["Week 3"], *[(es, m, w) for w, es, m, *_ in ROWS])),
        (
            "a.html",
            lambda: lines("<tr><td><b>{w}</b></td><td>{m}</td><td>{es}</td></tr>", "<table>"),
        ),
        ("a.md", lambda: lines("- **{w}** – {m} – {es}", "# Home\n\n")),
        ("a.jsonl", lambda: lines('{{"es": "{es}", "word": "{w}", "meaning": "{m}"}}')),
    ],
)
def test_a_table_in_any_file_keeps_its_meanings_and_translations(write, name, content):
    found = [(e.word, e.translation, e.meaning) for e in read_list(write(name, content())).entries]
    assert found == [row[:3] for row in ROWS]


def test_a_word_document_of_plain_lines(write):
    assert read_list(write("a.docx", docx("spoon, look after", "cloud", "lend"))).words == WORDS


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("book (v)", Entry("book", "verb")),
        ("rubber (eraser)", Entry("rubber", meaning="eraser")),
        ("lift (BrE) = elevator", Entry("lift", meaning="elevator")),
        ("bank (n.) (river) B1", Entry("bank", "noun", "river", level="B1")),
        ("close2 adj. A2, adv. B1", Entry("close", "adjective", level="A2")),
        ("advice n [U]", Entry("advice", "noun")),
        ("to put up with sth", Entry("put up with", "verb")),
        ("remind sb of sth", Entry("remind sb of sth")),
        ("enjoy doing sth", Entry("enjoy")),
        ("a fare /feə/", Entry("fare", "noun")),
        ("centre/center", Entry("centre")),
        ("swim - swam - swum", Entry("swim")),
        ("child (pl. children)", Entry("child")),
        ("knee – Knie", Entry("knee", translation="Knie")),
        *(
            (plain, Entry(plain))
            for plain in (
                "depend [on]",
                "a few",
                "to",
                "phone number",
                "T-shirt",
                "9:30",
                "MP3",
                "vitamin C",
                "o'clock",
                "a lot of",
                "to the left",
            )
        ),
    ],
)
def test_one_typed_word(typed, entry):
    assert entry_from(typed) == entry
    again = entry_from(written(entry))
    assert (again.word, again.word_class, again.meaning) == (
        entry.word,
        entry.word_class,
        entry.meaning,
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" bus  train ", ["bus", "train"]),
        ("in on at", ["in", "on", "at"]),
        ("look after", ["look after"]),
        ('"ice cream" cake', ["ice cream", "cake"]),
        ("book (v) rubber (eraser)", ["book", "rubber"]),
        ("bus, look after\n9:30,", ["bus", "look after", "9:30"]),
        ("red blue green\ncat dog horse", ["red", "blue", "green", "cat", "dog", "horse"]),
        ("post office\nice cream\nbus stop", ["post office", "ice cream", "bus stop"]),
        ("get on/off, actor/actress", ["get on", "get off", "actor", "actress"]),
        ("go,went,gone\nsee,saw,seen\neat,ate,eaten", ["go", "see", "eat"]),
        ("go went gone\nsee saw seen\neat ate eaten", ["go", "see", "eat"]),
        ("red,cat,rice\nblue,dog,tea", ["red", "cat", "rice", "blue", "dog", "tea"]),
        ("price,cost\nsum,amount\ntotal,whole", ["price", "sum", "total"]),
        ("word, meaning, example", ["word", "meaning", "example"]),
        ("noun, verb, adjective", ["noun", "verb", "adjective"]),
        ("analyse\n\tanalysed\n\tanalysis\narea\n\tareas", ["analyse", "area"]),
        ("", []),
    ],
)
def test_what_parts_one_word_from_the_next(typed, words):
    assert parse_list(typed).words == words


def test_units_classes_and_levels_come_from_columns_or_headings():
    table = parse_list("Unit,Word,Part of speech,CEFR\n1,book,verb,a2\n,book,noun,A1\n2,fare,n,B1")
    assert table.entries == (
        Entry("book", "verb", level="A2", unit="1"),
        Entry("book", "noun", level="A1", unit="1"),
        Entry("fare", "noun", level="B1", unit="2"),
    )
    headed = parse_list("Unit 1 Food\nrice\nUnit 2\nNouns:\nbus").entries
    assert [entry.unit for entry in headed] == ["Unit 1 Food", "Unit 2"]
    assert [entry.word_class for entry in headed] == ["", "noun"]


def test_words_that_look_english_do_not_make_a_column_english():
    found = parse_list("pain\tbread\ncoin\tcorner\nchat\tcat\nmain\thand\nchien\tdog")
    assert (found.column, found.is_doubtful) == ("2", False)
    assert found.entries[0] == Entry("bread", translation="pain")


def test_a_doubt_is_told_and_another_column_can_be_taken():
    text = "big\tlarge\nbegin\tstart"
    found = parse_list(text)
    assert (found.words, found.is_doubtful, found.columns) == (
        ["big", "begin"],
        True,
        ("1", "2", "all"),
    )
    assert parse_list(text, "2").entries[0] == Entry("large", meaning="big")
    assert parse_list(text, "all").words == ["big", "large", "begin", "start"]
    with pytest.raises(ClozeworkError, match="Choose from: 1, 2, all"):
        parse_list(text, "German")


PIECES = [
    *'\n\t,;:/()[]"#-=. ',
    "bus",
    "sb",
    "to",
    "n.",
    "A1",
    "Word",
    "Unit 1",
    "Total",
    "7",
    "云",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        found = parse_list(text)
    except ClozeworkError:
        return
    assert all(entry.word.strip() for entry in found.entries)
