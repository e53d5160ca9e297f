import json
from dataclasses import replace

import pytest

from clozework.english import families
from clozework.english.stretches import spread, whole_text
from clozework.english.text import words
from clozework.errors import ClozeworkError
from clozework.export.json_file import read_json
from clozework.generate.check import check_test
from clozework.generate.gapped import gapped_item
from clozework.generate.marks import read_marked, read_marks
from clozework.generate.passage import gap_passage, with_gap
from clozework.generate.spots import PassageText, halves, vocabulary, way_for
from clozework.generate.spots.planning import Planner
from clozework.generate.written_test import parse_test
from clozework.items import Batch, Settings
from clozework.sets import editing, passages

STORY = """A day by the sea

Last Sunday, Amara took the train to the coast with her brother. The weather was hot, so they \
bought two bottles of water at the station. When they reached the beach, they took off their \
shoes and walked on the warm sand.

After lunch, dark clouds covered the sky and it began to rain. They had no umbrella, so they ran \
into a small cafe and drank hot chocolate until the storm was over."""
SHORT_TEXT = (
    "Bees live in large groups. Each bee has its own job to do, and the jobs change as the bee "
    "gets older. Young bees clean the nest and feed the babies, while older ones fly out to look "
    "for flowers in Kent. Their work never stops."
)


def marked(generator, text, **settings):
    plain, marks = read_marks(text)
    return gap_passage(generator, plain, Settings(**settings), marks=marks)


def source_of(generator, text, level="B2"):
    return PassageText(text, level, generator.library.word_levels)


def test_a_passage_is_gapped_whole_and_the_chosen_words_come_first(generator):
    passage = gap_passage(generator, STORY, Settings(), gaps=3, chosen=["cloud", "igloo"])
    items = passage.test.items
    assert len(items) == 3
    assert "clouds" in [item.answer for item in items]
    assert [each.word for each in passage.missing] == ["igloo"]
    assert "".join(item.sentence for item in items) == STORY
    assert "with her brother." in items[0].before
    assert all(words(STORY).count(item.answer) == 1 for item in items)
    assert 0 < passage.difficulty < 1
    assert len(passage.test.bank) == 5


def test_too_few_gaps_come_with_the_reason(generator):
    text = "We set off early. The darkness of the forest was frightening."
    passage = gap_passage(generator, text, Settings(type="formation"), gaps=9)
    assert f"only {len(passage.test.items)} of the 9 gaps" in passage.note


@pytest.mark.parametrize("text", ["", "Too short.", "word " * 2000])
def test_a_passage_that_cannot_be_gapped_is_refused(generator, text):
    with pytest.raises(ClozeworkError):
        gap_passage(generator, text, Settings())


def test_brackets_mark_words_phrases_numbers_and_other_answers(tmp_path):
    file = tmp_path / "text.txt"
    file.write_text("It [depends on/rests on] 1/2 a [ day ][3]. A [joy] (ENJOY) at [25].[4]")
    text, marks = read_marked(file)
    assert text == "It depends on 1/2 a day. A joy at 25."
    assert [(text[m.start : m.end], m.accepted, m.cue) for m in marks] == [
        ("depends on", ("rests on",), ""),
        ("day", (), ""),
        ("joy", (), "ENJOY"),
        ("25", (), ""),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("No gaps.", "No gap is marked"), ("A [b] c [d.", "no partner"), ("A [] b.", "cannot be")],
)
def test_bad_brackets_are_refused(text, message):
    with pytest.raises(ClozeworkError, match=message):
        read_marks(text)


def test_an_open_cloze_key_lists_the_other_right_answers(generator):
    text = "[Although] it was late, we went on. She is good [at] chess, [which] helps."
    although, at, which = marked(generator, text, type="open").test.items
    assert although.is_right("though")
    assert not although.is_right("despite")
    assert not which.is_right("that")
    assert (at.accepted, at.hint, at.options) == ((), "", ())


def test_open_cloze_gaps_are_varied_and_do_not_lean_on_each_other(generator):
    text = "He was so tired after his long walk that he fell asleep in spite of the noise."
    source, way = source_of(generator, text), way_for("open")
    planned = Planner(source, way, 3).plan(way.spots(source), [], 3, 2)
    answers = {text[spot.start : spot.end] for spot in planned}
    assert len(answers) == 3
    assert not {"so", "that"} <= answers
    assert not answers & {"he", "his", "the", "tired"}


def test_gaps_suit_the_level(generator):
    text = "She began to laugh at the reluctant witness."
    appeal = {
        level: max(way_for("drag").spots(source_of(generator, text, level)), key=lambda s: s.appeal)
        for level in ("A1", "B2")
    }
    assert text[appeal["A1"].start : appeal["A1"].end] in ("began", "laugh")
    assert text[appeal["B2"].start : appeal["B2"].end] in ("reluctant", "witness")


def test_formation_has_prefixes_negatives_and_plurals(generator):
    text = "To her [disappointment], it was [impossible]. Two [scientists] saw the [table]."
    passage = marked(generator, text, type="formation")
    assert [item.cue for item in passage.test.items] == ["DISAPPOINT", "POSSIBLE", "SCIENCE"]
    assert [each.word for each in passage.missing] == ["table"]
    assert whole_text(passage.test) == read_marks(text)[0]
    assert families.is_negative("carelessly")
    assert not families.is_negative("invention")


def test_a_root_in_a_word_list_is_tested_by_a_word_formed_from_it(library_of):
    generator = library_of("To her great disappointment, it rained on the day of the picnic.")
    batch = generator.generate(["disappoint", "table"], Settings(type="formation", threshold=0))
    (item,) = batch.tests[0].items
    assert (item.word, item.answer, item.cue) == ("disappoint", "disappointment", "DISAPPOINT")
    assert [each.word for each in batch.missing] == ["table"]


def test_options_in_a_passage_are_near_synonyms(generator):
    text = "Please pay [attention] to what the teacher is saying."
    (item,) = marked(generator, text, type="choice").test.items
    assert len(item.options) == 4
    assert len(set(item.options) & {"notice", "care", "interest", "regard", "concentration"}) >= 2


def test_a_word_is_not_gapped_against_near_synonyms_of_another_sense(generator):
    tools = replace(generator.tools, in_passage=True)

    def stands_out(sentence, answer):
        item = replace(gapped_item(sentence, answer), settings=Settings(type="choice"))
        return vocabulary.stands_out(tools, item)

    assert stands_out("Please pay ___ to what the teacher is saying.", "attention")
    assert not stands_out("Kathmandu is the ___ of Nepal and its largest city.", "capital")


def test_a_c_test_halves_every_second_word_between_the_first_and_last_sentences(generator):
    test = gap_passage(generator, SHORT_TEXT, Settings(type="ctest")).test
    shown = "".join(item.prompt for item in test.items)
    assert shown.startswith("Bees live in large groups. Each b___ has i___ own j___ to d___, and")
    assert shown.endswith("Kent. Their work never stops.")
    assert whole_text(test) == SHORT_TEXT


def test_several_texts_share_a_c_tests_gaps(generator):
    text = "\n\n".join([SHORT_TEXT] * 9)
    spans = halves.every_second_word(source_of(generator, text), None)
    assert len(spans) == 125
    for start, _ in spans:
        at = start % (len(SHORT_TEXT) + 2)
        assert SHORT_TEXT.index("Each") < at < SHORT_TEXT.index("Their")


def test_the_example_keeps_its_text_through_edits_and_json(generator, tmp_path):
    text = "She is good at chess. He has lived here since May. It depends on the weather."
    test = gap_passage(generator, text, Settings(type="open"), gaps=2).test
    assert test.example.before.startswith("She")
    assert whole_text(test) == whole_text(editing.only(test, [0])) == text
    fixed = passages.corrected(test, text, text.replace("chess", "golf"))
    assert (whole_text(fixed), fixed.example.id) == (text.replace("chess", "golf"), test.example.id)

    stored = Batch((test,)).to_dict()
    assert "".join(item["sentence"] for item in stored["tests"][0]["items"]) == text
    (tmp_path / "test.json").write_text(json.dumps(stored))
    assert read_json(tmp_path / "test.json").tests == (test,)

    earlier, _ = with_gap(generator, test, Settings(), 0, 3)
    assert (earlier.example, spread(earlier)[1][0].answer) == (None, "She")
    assert whole_text(earlier) == text


def test_check_my_test_understands_open_cloze_and_formation(generator):
    written = (
        "[Although] it was late, we went on.\n"
        "She is good [at] chess.\n"
        "To her [disappointment] (DISAPPOINT), it rained.\n"
        "He drives very [careful] (CARE) in the snow."
    )
    although, at, sound, wrong = check_test(generator.tools, parse_test(written))
    assert "Though" in although.rivals
    assert (at.verdict, sound.verdict, wrong.verdict) == ("sound", "sound", "doubtful")
    assert wrong.rivals[0] == "carefully"


def test_the_command_gaps_the_marked_words(command, tmp_path):
    (tmp_path / "text.txt").write_text("\n To her [annoyance] (ANGER), it rained [heavily].\n")
    done = command("passage", tmp_path / "text.txt", "--type", "formation", "--marked", "--json")
    (test,) = done.lines[0]["tests"]
    cued = [(item["answer"], item["cue"]) for item in test["items"]]
    assert cued == [("annoyance", "ANGER"), ("heavily", "HEAVY")]
    assert test["example"] is None
