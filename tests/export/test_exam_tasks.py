"""Cues, clues, meanings, examples and long passages, in every format."""

import json
import re
from dataclasses import replace

import pytest
from export import readers
from export.samples import CHOICE, SOLVED_PASSAGE, VERB, item, stretches

from clozework.export import export, plan, read_json
from clozework.items import Test
from clozework.sets import Sets

READERS = {
    **{name: lambda data, read=read: read(data)[0] for name, read in readers.PLAYABLE.items()},
    "pdf": lambda data: readers.pdf_pages(data)[0],
    "docx": readers.docx_text,
    "csv": lambda data: str(readers.csv_rows(data)),
    "xlsx": lambda data: str(readers.xlsx_rows(data)),
}
PLATFORMS = ["moodle", "h5p", "qti", "html"]


def written(format, *tests):
    return export("Unit 4", tests, format).data


def unpacked(format, *tests):
    data = written(format, *tests)
    return b"".join(readers.unzip(data).values()) if data.startswith(b"PK") else data


@pytest.mark.parametrize("format", sorted(READERS.keys() - {"h5p-dictation"}))
def test_the_cue_follows_the_gap_and_the_clue_is_shown(format):
    text = READERS[format](written(format, VERB))
    assert re.search(r"She[\s_¤]+\(live\) here since 2019", text)
    assert re.search(r"To her[\s_¤]+\(DISAPPOINT\), it rained", text)
    assert "sadness" not in text or format in ("csv", "xlsx")
    assert "muzyka w ogóle" in text or "muzyka w ogóle".encode() in unpacked(format, VERB)


@pytest.mark.parametrize("format", [*PLATFORMS, "anki", "csv"])
def test_the_meaning_is_feedback(format):
    assert b"sadness at a loss" in unpacked(format, VERB)


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti", "pdf", "docx"])
def test_an_example_is_solved_and_earns_no_mark(format):
    text = " ".join(READERS[format](written(format, VERB, SOLVED_PASSAGE)).split())
    assert re.search(r"They (\(0\) )?went \(go\) home", text)
    assert re.search(r"Bees live together. Each \(0\) ?one has a", text)
    if format in PLATFORMS:
        assert len(readers.PLAYABLE[format](written(format, VERB, SOLVED_PASSAGE))[1]) == 5


def test_an_example_comes_back_from_a_set_and_from_json(workspace, tmp_path):
    Sets(workspace).import_tests("Exam", [VERB, SOLVED_PASSAGE])
    (tmp_path / "set.json").write_bytes(written("json", *Sets(workspace).tests("Exam")))
    assert read_json(tmp_path / "set.json").tests == (VERB, SOLVED_PASSAGE)


def test_an_example_that_would_break_the_file_is_refused():
    awkward = item("A 5* |hotel|.")
    planned = plan([replace(VERB, example=awkward)], "h5p")
    assert [refusal.item_id for refusal in planned.refusals] == [awkward.id]
    assert planned.tests == (replace(VERB, example=None),)


@pytest.mark.parametrize("format", PLATFORMS)
def test_no_word_is_typed_as_a_hyphen_too(format):
    assert readers.PLAYABLE[format](written(format, VERB))[1][2] == ["–", "-"]
    assert "Write – if no word is needed.".encode() in unpacked(format, VERB)


@pytest.mark.parametrize("format", PLATFORMS)
def test_a_c_test_keeps_all_its_gaps(format):
    c_test = Test("finish", stretches("The old [ho|use] " * 125), passage=True)
    gaps = readers.PLAYABLE[format](written(format, c_test))[1]
    assert [answers[0] for answers in gaps] == ["house"] * 125


def test_an_anki_card_has_the_whole_sentence_and_a_plain_apostrophe():
    text, gaps = readers.anki(
        written("anki", SOLVED_PASSAGE, Test("finish", (item("I |don’t|."),)))
    )
    assert text == "Each one has a ¤ to do in the hive.Each one has a job to do in the ¤.I ¤."
    assert gaps[-1] == ["don't"]


def test_h5p_asks_each_choice_of_a_passage_in_its_text():
    content = readers.unzip(written("h5p", replace(CHOICE, passage=True)))["content/content.json"]
    second = readers.visible(json.loads(content)["questions"][1]["params"]["question"])
    assert "She (1) … her tea slowly. We crossed the (2) ___ on foot." in second
