import pytest

from clozework.generate.target import targets

SENTENCES = [
    "You should take my advice about the job.",
    "They never take the doctor’s advice at all.",
    "I will pick her up at six.",
    "Please pick the children up from school.",
    "We pick up the post on Mondays.",
    "Put the cup on the table, please.",
    "Put your coat on before you go.",
    "Can you turn it off for me?",
    "These songs remind me of our holiday.",
    "You must make up your own mind.",
    "My sister is good at chess.",
    "They take no notice of good advice.",
]


def gap(target, sentence):
    start, end = target.locate(sentence)
    return SENTENCES.index(sentence), sentence[start:end]


@pytest.mark.parametrize(
    ("word", "gaps"),
    [
        ("take sb's advice", {(0, "advice"), (1, "advice")}),
        ("pick sb up", {(2, "pick"), (3, "pick"), (4, "pick")}),
        ("pick sb/sth [up]", {(2, "up"), (3, "up"), (4, "up")}),
        ("pick up", {(4, "pick up")}),
        ("turn off", {(7, "turn")}),
        ("put sth on", {(6, "Put")}),
        ("remind somebody of something", {(8, "remind")}),
        ("make up one's mind", {(9, "mind")}),
        ("be good at sth", {(10, "good at")}),
    ],
)
def test_slots_are_open_and_verbs_separate(library, word, gaps):
    library.add_text("\n".join(SENTENCES))
    (target,) = targets(word)
    assert {gap(target, found.text) for found in library.find(target.phrase, limit=9)} == gaps


def test_coverage_counts_both_orders_and_gives_the_bare_headword(library):
    library.add_text("\n".join(SENTENCES))
    rows = library.coverage(["to pick up sth", "take sb's advice", "post (n)"])
    assert [(row.word, row.word_class, row.sentences) for row in rows] == [
        ("pick up", "verb", 2),
        ("take sb's advice", "", 2),
        ("post", "noun", 1),
    ]


def test_a_phrase_with_a_slot_inflects():
    found = [target.locate("He picked me up.") for target in targets("pick sb up", inflect=True)]
    assert list(filter(None, found)) == [(3, 9)]
