import pytest
from docx import Document

from clozework.generate.written_test import parse_test, read_test

QUESTIONS = "1. We drank ______.\n2. She ______ (live) here.\n3. It is ______ egg.\n"
FILLED = ["We drank [tea].", "She [lives] here.", "It is [an] egg."]
CHOICES = "1. We drank ___.\na) rice b) tea\n2. We sat in the ___.\na) garden b) sky\n"


def shown(gaps):
    return [f"{gap.before}[{'/'.join(gap.answers)}]{gap.after}" for gap in gaps]


@pytest.mark.parametrize(
    "top",
    [
        "Name: __________  Class: ____  Date: __/__/____",
        "NAME ..............   SCORE ...... / 20",
        "Unit 4 test\tStudent’s name: ________\nTotal: ___ out of 10\n__________________",
        "First name: …………… Surname: ……………\nPart 1 (3 x 2 = 6) ____/6",
        "Complete the sentences. [1 mark each] [Total: 3]",
        "Write one word. (10 points)\nExample: I ___ (be) late. → am",
        "Example:\nI ___ late.\n\n0. You ___ here.",
    ],
)
def test_what_stands_above_the_questions_is_no_gap(top):
    gaps = parse_test(f"{top}\n\n{QUESTIONS}\nAnswers: tea, lives, an")
    assert (shown(gaps), [gap.cue for gap in gaps]) == (FILLED, ["", "live", ""])


@pytest.mark.parametrize(
    "key",
    [
        "Answers: 1 tea, 2 lives, 3 an",
        "ANSWER KEY (teacher only)\n1 tea\n2 lives\n3 an",
        "Key 1-tea 2-lives 3-an",
        "Teacher's key:\n1: tea; 2: lives; 3: an.",
        "Answers to the test\n1 – tea [1]\n2 – lives [1]\n3 – an [1]",
        "--- Solutions ---\n(1) tea\t(3) an\n(2) lives",
        "Key\n1\t2\t3\ntea\tlives\tan",
        "Answers\nExercise 1\n1. tea 2. lives\nExercise 2: Articles\n1. an",
        "Answers: 1 TEA 2 LIVES 3 AN",
        "Answers: a) tea b) lives c) an",
        "Answers: tea lives an",
        "1 tea 2 lives 3 an",
    ],
)
def test_ways_to_write_a_key(key):
    assert shown(parse_test(f"{QUESTIONS}\n{key}")) == FILLED


@pytest.mark.parametrize(
    "key",
    [
        "1b 2a",
        "1-b, 2-a",
        "1B\n2A",
        "1.b 2.a",
        "1 b (tea) 2 a (garden)",
        "1) b) tea 2) a) garden",
        "BA",
    ],
)
def test_ways_to_write_a_key_of_letters(key):
    assert shown(parse_test(f"{CHOICES}Key: {key}")) == [
        "We drank [tea].",
        "We sat in the [garden].",
    ]


@pytest.mark.parametrize(
    ("question", "cue"),
    [
        ("1 It was a great ___ (DISAPPOINT) to us. [1]", "DISAPPOINT"),
        ("1.\tIt was a great ……… to us.\tDISAPPOINT", "DISAPPOINT"),
        ("It was a great (1) ........ to us. DISAPPOINT", "DISAPPOINT"),
        ("a) It was a great ___ to us. (disappoint) (2 marks)", "disappoint"),
        ("It was a great (disappoint) ___ to us.", "disappoint"),
        ("It was a great _ _ _ _ [disappoint] to us.", "disappoint"),
        ("It was a great ... (not / appoint) to us.", "not / appoint"),
    ],
)
def test_a_cue_is_kept_apart_from_its_sentence(question, cue):
    (gap,) = parse_test(f"{question}\nAnswer: disappointment")
    assert (shown([gap]), gap.cue) == (["It was a great [disappointment] to us."], cue)


def test_a_test_in_parts_of_different_kinds():
    gaps = parse_test(
        "A. Use the words in the box.\nrice   tea   garden\n1. We drank ___.\n2. We sat in the ___."
        "\n\nB. Choose.\n1. He ___ tall.\nA am  B is  C are\n2. They ___ (go/goes) home.\n\n"
        "C. Write the verbs.\n1. ___ she ___ it? (be, do)\n2. It is a [big/large] (size) house.\n\n"
        "Key\nA. 1 tea 2 garden\nB. 1 B 2 go\nC. 1 Is, doing"
    )
    assert [(gap.answers[0], gap.options, gap.is_bank, gap.cue) for gap in gaps] == [
        ("tea", ("rice", "tea", "garden"), True, ""),
        ("garden", ("rice", "tea", "garden"), True, ""),
        ("is", ("am", "is", "are"), False, ""),
        ("go", ("go", "goes"), False, ""),
        ("Is", (), False, "be"),
        ("doing", (), False, "do"),
        ("big", (), False, "size"),
    ]


def test_a_lettered_bank_serves_every_gap():
    gaps = parse_test(
        "a) rice b) tea c) garden\n1. We drank ___.\n2. We sat in the ___.\nKey: 1b 2c"
    )
    assert [(gap.answers, gap.is_bank) for gap in gaps] == [(("tea",), True), (("garden",), True)]


def test_a_gap_beside_the_word_name_is_a_gap():
    gaps = parse_test("My name ___ Ann.\nName ___ three colours.\nAnswers: is, any")
    assert shown(gaps) == ["My name [is] Ann.", "Name [any] three colours."]


def test_a_word_file_with_tables_and_underlined_spaces(tmp_path):
    document = Document()
    head = document.add_table(1, 2).rows[0].cells
    head[0].text, head[1].text = "Name: ________", "Class: ____"
    question = document.add_paragraph("We drank")
    question.add_run("\t").underline = True
    question.add_run("in the ______.")
    document.add_heading("Answer key")
    for number, (row, key) in enumerate(
        zip(document.add_table(2, 2).rows, ("tea", "park"), strict=True), 1
    ):
        row.cells[0].text, row.cells[1].text = str(number), key
    document.save(tmp_path / "test.docx")
    assert shown(read_test(tmp_path / "test.docx")) == [
        "We drank [tea] in the park.",
        "We drank tea in the [park].",
    ]
