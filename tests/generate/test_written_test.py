import pytest
from hypothesis import given
from hypothesis import strategies as st

from clozework.errors import ClozeworkError
from clozework.generate.written_test import parse_test, read_test

OPTIONS = [("tea", "rice"), ("sky", "garden")]


def shown(gaps):
    return [f"{gap.before}[{'/'.join(gap.answers)}]{gap.after}" for gap in gaps]


@pytest.mark.parametrize(
    "text",
    [
        "We drank [tea] in the [garden].",
        "We drank ___ in the _______.\n\nAnswers: tea, garden",
        "We drank (1) ____ in the ____ (2).\r\nANSWER KEY\r\n1. tea\r\n2. garden",
        "We drank __1__ in the ………\nKey: 1) tea 2) garden".replace("………", "……… ."),
        "We drank___in the [garden].\nAnswers: tea",
    ],
)
def test_ways_to_write_gaps(text):
    found = [line.replace(" .", ".") for line in shown(parse_test(text))]
    assert found == ["We drank [tea] in the garden.", "We drank tea in the [garden]."]


@pytest.mark.parametrize(
    "text",
    [
        "We drank [tea|rice].\nWe sat in the [sky|*garden].",
        "1. We drank ___.\nA. tea B. rice\n2. We sat in the ___.\nA. sky B. garden\nAnswers: AB",
        "We drank ___. a) tea b) rice\nWe sat in the ___. a) sky b) garden\nKey: 1. a 2. b",
        "We drank ___.\nWe sat in the ___.\n( )1. A.tea B.rice\n( )2. A.sky B.garden\nKey: 1-2 AB",
        "1) We drank ___.\n(A) tea\n(B) rice\nAnswer: A\n\n"
        "2) We sat in the ___.\n(A) sky\n(B) garden\nAnswer: garden",
    ],
)
def test_ways_to_write_options(text):
    gaps = parse_test(text)
    assert shown(gaps) == ["We drank [tea].", "We sat in the [garden]."]
    assert [gap.options for gap in gaps] == OPTIONS


def test_a_word_bank_and_other_right_answers():
    (gap,) = parse_test("Word bank: big, large, give up\nIt is a [big/large] house.")
    assert (gap.answers, gap.options) == (("big", "large"), ("big", "large", "give up"))
    assert gap.is_bank


def test_a_key_that_is_an_article_is_not_a_letter():
    (gap,) = parse_test("I saw ___ cat.\nA. the B. a\nAnswer: a")
    assert gap.answers == ("a",)


def test_a_letter_that_is_also_an_option_is_read_as_the_other_keys_are():
    questions = "I ate ___ egg.\na) an b) a\nI ate ___ bread.\na) many b) some\n"
    assert [gap.answers for gap in parse_test(questions + "Key: a, b")] == [("an",), ("some",)]
    assert [gap.answers for gap in parse_test(questions + "Key: a, some")] == [("a",), ("some",)]


@pytest.mark.parametrize("text", ["[A] cat sat.", "___ cat sat.\nAnswer: A"])
def test_a_bank_has_no_letters(text):
    assert shown(parse_test(f"Word bank: the, a\n{text}")) == ["[A] cat sat."]


@pytest.mark.parametrize("bank", ["don’t / give up", "don’t • give up", "don’t – give up."])
def test_ways_to_write_a_bank(bank):
    (gap,) = parse_test(f"Word bank: {bank}\nI [don't] know.")
    assert gap.options == ("don’t", "give up")


def test_lettered_headings_are_not_options():
    gaps = parse_test("A. Drinks\n\nWe drank [tea].\n\nB. Places\n\nWe sat in the [garden].")
    assert shown(gaps) == ["We drank [tea].", "We sat in the [garden]."]


def test_first_letters_are_part_of_the_gap():
    (gap,) = parse_test("We cook in the ki_____.\nAnswer: kitchen")
    assert (shown([gap]), gap.hint) == (["We cook in the [kitchen]."], "ki")


def test_many_empty_lines_are_passed_over():
    assert shown(parse_test("\n" * 99_000 + "We drank [tea].")) == ["We drank [tea]."]


def test_a_spreadsheet(tmp_path):
    rows = 'Unit 3\nSentence;Answer;Options\nWe drank ___.;tea;"tea, rice"\nA café ___.;opens;\n'
    (tmp_path / "test.csv").write_text(rows, "cp1252")
    gaps = read_test(tmp_path / "test.csv")
    assert shown(gaps) == ["We drank [tea].", "A café [opens]."]
    assert [gap.options for gap in gaps] == [OPTIONS[0], ()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No gaps"),
        ("We drank ___ in the ___.\nAnswers: tea", "2 gaps marked with a line, and 1 answers"),
        ("I ___ a ___.\nA. saw B. sat\nAnswers: saw, cat", "and 1 lists of options"),
        ("We drank ___.\nA. milk B. rice\nAnswer: tea", '"tea" is not among its options'),
        ("We drank [tea||rice].", "cannot be checked"),
        ("We drank [tea]. " * 201, "the limit is 200"),
        ("tea " * 30_000, "longer than 100,000"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ClozeworkError, match=message):
        parse_test(text)


@given(st.lists(st.sampled_from(["[a]", "[", "___", "\n", " ", "A.", "1.", "Answers:", "b", "|"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        gaps = parse_test("".join(pieces))
    except ClozeworkError:
        return
    assert gaps and all(gap.answers[0] for gap in gaps)
