import io
import textwrap

import pytest
from docx import Document

from clozework.corpus.scrubbing import clean_text
from clozework.items import Credit

FIRST, SECOND = "The officer gave us some useful information.", "We found a well-known café there."
PLAIN = f"{FIRST} {SECOND}"


def stored(library):
    return {sentence.text for sentence in library.sentences()}


TEXTS = [
    PLAIN.replace("ffi", "ﬃ").replace("some ", "some\u00a0").replace("useful", "use\u200bful"),
    PLAIN.replace("é", "Ã©").replace("information", "infor\u00admation"),
    PLAIN.replace("é", "e\u0301").replace("information", "infor\u00ad\nmation"),
    PLAIN.replace("information", "infor-\r\nmation").replace("well-", "well-\r\n"),
    PLAIN.replace("information", "infor- mation").replace("useful", "use- ful"),
    PLAIN.replace("officer", "officer²").replace("there.", "there.[12]").replace("us ", "us[a] "),
    PLAIN.replace("officer", "officer3").replace("tion.", "tion.4").replace("found", "found*"),
    f'<p class="a">{FIRST}</p><div>We <span style="color: red">found</span>&#32;a'
    " well-known caf&amp;eacute; there.<sup>2</sup></div>",
    "#separator:Semicolon\n#html:true\nThe {{c1::officer::job}} gave us some useful information.;"
    "x\n"
    f'"{SECOND} [sound:b.mp3]";y\n',
    f"Der Beamte gab uns ein paar sehr nützliche Hinweise dazu.\t{FIRST}\n"
    f"Wir haben dort ein sehr bekanntes Café gefunden.\t{SECOND}",
    f"sentence\ttranslation\nEl agente nos dio información útil.\t{FIRST}\n"
    f"Allí encontramos un café muy conocido.\t{SECOND}",
    f"{FIRST} - El agente nos dio información útil.\n{SECOND} - Allí encontramos un café.",
    "1\n00:00:01,000 --> 00:00:02,000\n[door opens]\nANN: The officer gave us...\n\n"
    "2\n00:00:02,000 --> 00:00:04,000\n{\\an8}...some useful information.\n\n"
    f'3\n00:00:04,000 --> 00:00:06,000\n- ♪ La la la ♪\n- <font color="red">{SECOND}</font>\n',
    "WEBVTT\n\nNOTE This note is not a part of the film.\n\n00:01.000 --> 00:02.000 align:start\n"
    "<v Ann>The officer gave us\n\nsecond\n00:02.000 --> 00:03.000\nThe officer gave us\n"
    f"some <c.loud>useful</c> information.\n\n00:03.000 --> 00:04.000\n>> {SECOND} (laughs)\n",
]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_the_clipboard_and_a_file_give_clean_sentences(library, write, text):
    library.add_text(text)
    assert stored(library) == {FIRST, SECOND}
    library.add([write("a.txt", text)])
    assert stored(library) == {FIRST, SECOND}


@pytest.mark.parametrize(
    "text",
    [
        "Tom & Ann wrote a<b and c>d on the R&D board.",
        "A 5* hotel has 20 m² of CO2 in room B12, on the MP3.",
        "Both pre- and post-war houses - even old ones - cost 1.5 million.",
        "She has [a] cat and [lives] here.",
    ],
)
def test_what_only_looks_like_dirt_stays(text):
    assert clean_text(text) == text


def test_footnote_numbers_in_word_are_left_out(library, write):
    document, saved = Document(), io.BytesIO()
    paragraph = document.add_paragraph("The officer gave us")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" some useful information.")
    document.add_table(1, 2).rows[0].cells[1].text = SECOND
    document.save(saved)
    library.add([write("a.docx", saved.getvalue())])
    assert stored(library) == {FIRST, SECOND}


def test_sentence_pairs_keep_their_credit(library, write):
    credit = "CC-BY 2.0 (France) Attribution: tatoeba.org #52 (ann) & #7 (li)"
    library.add([write("cmn.txt", f"{FIRST}\t警官给了我们一些有用的信息。\t{credit}\n")])
    (sentence,) = library.sentences()
    link = "https://tatoeba.org/en/sentences/show/52"
    assert (sentence.text, sentence.credit) == (
        FIRST,
        Credit("Tatoeba", "ann", "CC BY 2.0 FR", link),
    )


@pytest.mark.parametrize("width", [22, 27, 33, 41])
def test_narrow_columns_leave_no_fragment(library, width):
    sentences = [
        "Our class visited the National Maritime Museum in Greenwich on Friday.",
        "We met Professor Alexandra Richardson from Northumberland University at the door.",
        "She showed us Captain Cook’s Pacific Ocean maps in a dark room.",
        FIRST,
    ]
    library.add_text(textwrap.fill(" ".join(sentences), width))
    assert stored(library) == set(sentences)
