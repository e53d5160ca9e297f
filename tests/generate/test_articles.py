import pytest

from clozework.english.text import words
from clozework.errors import ClozeworkError
from clozework.generate.article import read_article
from clozework.generate.passage import MIN_SPACING, gap_passage
from clozework.items import Settings

PASSAGE = """A day by the sea

Last Sunday, Amara took the train to the coast with her brother. The weather was hot, so they \
bought two bottles of water at the station. When they reached the beach, they took off their \
shoes and walked on the warm sand.

After lunch, dark clouds covered the sky and it began to rain. They had no umbrella, so they ran \
into a small cafe and drank hot chocolate until the storm was over."""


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
    (test,) = generator.generate([word], Settings(threshold=0), article=article).tests
    assert clue in words(test.items[0].sentence)


def test_new_words_are_above_the_level_and_not_known(generator):
    text = "Amara saw a dog. The glacier retreated, and glaciers elsewhere diminished."
    levels = generator.library.word_levels
    assert read_article(text, levels, level="A2").new_words()[:2] == ["glacier", "retreated"]
    new = read_article(text, levels, known=["see", "dog", "glacier", "retreat"]).new_words()
    assert new == ["elsewhere", "diminished"]


@pytest.mark.parametrize("test_type", ["drag", "finish"])
def test_a_passage_is_gapped_whole_with_gaps_well_apart(generator, test_type):
    passage = gap_passage(generator, PASSAGE, Settings(type=test_type), gaps=3)
    items = passage.test.items
    assert len(items) == 3
    assert "".join(item.sentence for item in items) == PASSAGE
    assert "with her brother." in items[0].before
    for one, following in zip(items, items[1:], strict=False):  # noqa: RUF007
        assert len(words(one.after + following.before)) >= MIN_SPACING - 1
    assert all(words(PASSAGE).count(item.answer) == 1 for item in items)
    assert 0 < passage.difficulty < 0.7
    assert len(passage.test.bank) == (5 if test_type == "drag" else 0)


@pytest.mark.parametrize("text", ["", "Too short.", "word " * 2000])
def test_a_passage_that_cannot_be_gapped_is_refused(generator, text):
    with pytest.raises(ClozeworkError):
        gap_passage(generator, text, Settings())
