import pytest

from clozework.english.text import words
from clozework.generate.article import read_article
from clozework.items import Settings


@pytest.mark.parametrize(
    ("word", "article", "clue"),
    [
        ("bank", "They tied the canoe to a tree on the far bank of the stream.", "river"),
        ("bank", "The bank refused to lend the company any more money.", "account"),
        ("bat", "A bat hunts insects in the dark and sleeps hanging in caves.", "cave"),
        ("bat", "The player dropped his bat and ran to first base.", "ball"),
        ("plant", "The car maker will close its plant and dismiss 300 workers.", "power"),
        ("plant", "This plant has green leaves and needs plenty of sunlight.", "pot"),
    ],
)
def test_a_word_keeps_the_sense_it_has_in_the_article(library_of, word, article, clue):
    generator = library_of(
        "We sat on the grassy bank of the river and fished.",
        "She went to the bank to open a savings account.",
        "A bat flew out of the cave at night.",
        "He swung the bat and hit the ball over the fence.",
        "Engineers at the nuclear power plant work in shifts.",
        "Please water the plant in the pot by the window.",
    )
    (test,) = generator.generate(
        [word], Settings(type="dictation", threshold=0), article=article
    ).tests
    assert clue in words(test.items[0].sentence)


def test_new_words_are_above_the_level_and_not_known(generator):
    text = "Amara saw a dog. The glacier retreated, and glaciers elsewhere diminished."
    levels = generator.library.word_levels
    assert read_article(text, levels, level="A2").new_words()[:2] == ["glacier", "retreated"]
    new = read_article(text, levels, known=["see", "dog", "glacier", "retreat"]).new_words()
    assert new == ["elsewhere", "diminished"]
