import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clozework.english.text import find_word, sentence_spans, word_spans, words

PROSE = [
    "Mr. Okafor opened the little bakery on Mill Street in the spring of that year.",
    "People from all over Leeds soon came to buy his bread.",
    "“Is it still warm?” Anna asked.",
    "It always was, and I never once saw the shelves full after noon.",
]
texts = st.text("abI Mr.?!\"'’-\n\r,5é", max_size=80)


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_contractions_and_compounds_are_single_words():
    assert words("I can’t see 'the' well-known café--sorry.") == [
        "i", "can't", "see", "the", "well-known", "café", "sorry",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "word", "found"),
    [
        ("The party starts at the art museum.", "art", ["art"]),
        ("I can't go.", "can", []),
        ("A well-known song.", "known", []),
        ("I don’t know.", "don't", ["don’t"]),
        ("I don't know.", "DON’T", ["don't"]),
        ("Rain, rain, go away.", "rain", ["Rain", "rain"]),
        ("Please look  after it.", "look after", ["look  after"]),
        ("Look, after that we left.", "look after", []),
        ("She said 'no' twice.", "no", ["no"]),
        ("Anything at all.", ".*", []),
    ],
)
def test_only_whole_words_are_found(text, word, found):
    assert [text[start:end] for start, end in find_word(text, word)] == found


@pytest.mark.parametrize(
    "expected",
    [
        ["Bring fruit, e.g. apples.", "Take bus no. 5 home.", "“Sit down.”", "He sat."],
        ["Dr. Lee met J. K. Rowling at 9 a.m.", "They talked."],
        ["He joined the U.S. Navy.", "It cost $3.50."],
        ["We live in the U.K.", "The rain never stops."],
        ["She said no.", "We left."],
        ['"Stop!" she cried.', "Nobody stopped."],
        PROSE,
    ],
)
def test_sentences_are_split(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("width", [30, 45, 60, 72, 80, 120])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapped_prose_is_joined(width, newline):
    wrapped = newline.join(["Bread", *textwrap.wrap(" ".join(PROSE * 2), width)])
    assert [" ".join(one.split()) for one in sentences(wrapped)] == ["Bread", *PROSE * 2]


def test_lines_of_a_list_stay_apart():
    lines = [*PROSE, "This line has no full stop at all", "and this one has no capital.", *PROSE]
    assert sentences("\n".join(lines)) == lines
    short_list = ["This line has no full stop at all", "Tom went home before lunch."]
    assert sentences("\n".join(short_list)) == short_list


@given(texts)
def test_sentences_cover_the_text_in_order(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@given(texts)
def test_every_word_is_found_where_it_stands(text):
    assert len(word_spans(text)) == len(words(text))
    for start, end in word_spans(text):
        assert (start, end) in find_word(text, text[start:end])
