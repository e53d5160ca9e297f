"""Moodle, H5P, Canvas and Anki."""

import base64
import json
import time
from dataclasses import replace

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from export import readers
from export.samples import (
    CHOICE,
    DICTATION,
    DRAG,
    EVERYTHING,
    FINISH,
    PASSAGE,
    SILENT,
    item,
    stretches,
)
from lxml import etree

from clozework.errors import ClozeworkError
from clozework.export import export, plan
from clozework.items import Credit, Test


def written(format, *tests):
    return export("Unit 4", tests, format).data


def reasons(format, *tests):
    return [refusal.reason for refusal in plan(tests, format).refusals]


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti", "html"])
def test_every_gap_has_its_right_answers(format):
    text, gaps = readers.PLAYABLE[format](written(format, *SILENT))
    assert "Tom & Ann wrote a<b on the ¤." in text
    assert "Use <b>bold</b> & </script> in your ¤." in text
    assert "to the coast. The ¤ was nearly empty" in text
    assert [answers[0].lower() for answers in gaps] == [
        *("board", "water", "essay", "kitchen", "don’t", "colour"),
        *("drank", "bridge", "train", "train", "sea"),
    ]
    # H5P reveals all that it accepts, so it asks for whole words.
    rests = set() if format == "h5p" else {"on’t", "on't", "lour", "lor"}
    assert {*gaps[4], *gaps[5]} == {"don’t", "don't", "colour", "color"} | rests


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti", "html", "anki"])
def test_the_author_is_credited(format):
    data = written(format, DRAG)
    if data.startswith(b"PK"):
        data = b"".join(readers.unzip(data).values())
    assert "tatoeba, Łukasz, CC BY 2.0 FR".encode() in data
    assert b"//tatoeba.org/en/sentences/show/1" in data


@pytest.mark.slow
@pytest.mark.parametrize("format", ["moodle", "h5p-dictation", "qti", "anki", "html"])
def test_no_file_name_or_sound_file_names_the_word(format):
    data = written(format, DICTATION)
    if format == "moodle":
        nodes = etree.fromstring(data).xpath("//questiontext/file")
        files = {node.get("name"): base64.b64decode(node.text) for node in nodes}
        assert all(f"@@PLUGINFILE@@/{name}".encode() in data for name in files)
    elif format == "html":
        sounds = [part.split(b'"')[0] for part in data.split(b"data:audio/mpeg;base64,")[1:]]
        files = {f"{n}.mp3": base64.b64decode(sound) for n, sound in enumerate(sounds)}
    else:
        files = readers.unzip(data)
        files |= {name: files[n] for n, name in json.loads(files.get("media", "{}")).items()}
    sounds = {name: sound for name, sound in files.items() if name.endswith(".mp3")}
    assert len(set(sounds.values())) == 2
    for name, sound in sounds.items():
        assert not any(word in name.encode() + sound for word in (b"hospital", b"umbrella"))


@pytest.mark.slow
def test_moodle_has_a_question_type_for_each_test_type():
    root = etree.fromstring(export("A/B", EVERYTHING, "moodle").data)
    assert root.xpath("question/@type") == [
        *("category", "ddwtos", "cloze", "multichoice", "multichoice", "ddwtos", "cloze")
    ]
    assert root.findtext("question/category/text") == "A//B"
    assert root.xpath("//dragbox[infinite]/text/text()") == ["train"]
    assert root.xpath("question[2]/dragbox/text/text()") == list(DRAG.bank)
    assert root.xpath("//shuffleanswers/text()") == ["true"] * 4


@pytest.mark.slow
def test_canvas_marks_add_up():
    questions = list(readers.qti_document(written("qti", *EVERYTHING)).iter("{*}item"))
    assert {question.findtext(".//{*}fieldentry") for question in questions} == {
        "multiple_dropdowns_question",
        "fill_in_multiple_blanks_question",
        "multiple_choice_question",
    }
    for question in questions:
        assert sum(float(share.text) for share in question.iter("{*}setvar")) == pytest.approx(100)


@pytest.mark.parametrize("marked", ["A 5* hotel is |expensive|.", "We leave at |9:30|."])
@pytest.mark.parametrize("kind", ["drag", "finish"])
def test_h5p_refuses_its_own_markup_by_name(marked, kind):
    awkward = item(marked)
    tests = [Test(kind, (awkward,), (awkward.answer, "spoon")), FINISH]
    with pytest.raises(ClozeworkError, match="--leave-out") as refusal:
        export("Unit 4", tests, "h5p")
    assert awkward.sentence in str(refusal.value)
    made = export("Unit 4", tests, "h5p", leave_out=True)
    assert [refusal.item_id for refusal in made.plan.refusals] == [awkward.id]
    assert len(readers.h5p(made.data)[1]) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "tests", "libraries", "named"),
    [
        ("h5p", [DRAG], ["DragText"], "Drag the Words 1.10"),
        ("h5p", [FINISH, FINISH], ["Blanks"], "Fill in the Blanks 1.14"),
        ("h5p", [DRAG, CHOICE], ["QuestionSet", "DragText", "MultiChoice"], "Question Set 1.20"),
        ("h5p-dictation", [DICTATION], ["Dictation"], "Dictation 1.3"),
    ],
)
def test_h5p_says_which_content_types_the_site_needs(format, tests, libraries, named):
    assert named in plan(tests, format).note
    manifest = json.loads(readers.unzip(written(format, *tests))["h5p.json"])
    listed = [library["machineName"] for library in manifest["preloadedDependencies"]]
    assert listed == [f"H5P.{name}" for name in libraries]
    assert manifest["mainLibrary"] == listed[0]


def test_h5p_keeps_the_spare_words_and_more_than_31_sentences():
    content = json.loads(readers.unzip(written("h5p", DRAG))["content/content.json"])
    assert content["distractors"] == "*garden* *ticket*"
    many = Test("finish", tuple(item(f"Room {n} is |free|.", hint="f") for n in range(40)))
    assert len(readers.h5p(written("h5p", many))[1]) == 40


@pytest.mark.slow
def test_h5p_dictation_accepts_both_apostrophes_and_lower_case():
    test = Test("dictation", (item("|Don’t| run."),))
    (answers,) = readers.h5p(written("h5p-dictation", test))[1]
    assert answers == ["Don't", "don't", "Don’t", "don’t"]
    (reason,) = reasons("h5p", test)
    assert "H5P Dictation" in reason


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti"])
def test_a_right_word_is_never_marked_wrong(format):
    big = item("They live in a |big| house.", accepted=("large",))
    (reason,) = reasons(format, Test("drag", (big,), ("big", "large", "late")))
    assert '"big" and "large" are both right' in reason


def test_a_bank_without_the_answer_is_refused():
    (reason,) = reasons("pdf", replace(DRAG, bank=("board", "water", "spoon")))
    assert '"essay" is not among the words' in reason


@pytest.mark.slow
def test_h5p_dictation_can_mark_and_takes_a_capital():
    made = export("Я" * 130, [DICTATION], "h5p-dictation")
    files = readers.unzip(made.data)
    content, title = (
        json.loads(files["content/content.json"]),
        json.loads(files["h5p.json"])["title"],
    )
    assert content["overallFeedback"] == [{"from": 0, "to": 100}]
    assert content["sentences"][0]["text"] == "hospital|Hospital"
    assert title == "Я" * 126 + "…"
    assert made.name != export("Я" * 130, [DRAG], "h5p").name


@pytest.mark.slow
def test_a_player_follows_its_sentence():
    stem = etree.fromstring(written("moodle", DICTATION)).findtext(".//questiontext/text")
    assert " in case it rains.</p><p><audio" in stem


def test_a_refused_gap_of_a_passage_is_filled_in():
    items = stretches("We left at [9:30] by [train] and came at [1:15].")
    (held,) = plan([Test("finish", items, passage=True)], "h5p").tests
    assert held.passage
    assert [each.prompt for each in held.items] == ["We left at 9:30 by ___ and came at 1:15."]


def test_a_passage_that_loses_a_sentence_becomes_a_list():
    holed = replace(PASSAGE, items=(*PASSAGE.items, item("A 5* |train| passed.")))
    assert plan([holed], "h5p").tests == (replace(PASSAGE, passage=False),)


@pytest.mark.slow
def test_anki_updates_notes_and_never_doubles_them(tmp_path, monkeypatch):
    collection = Collection(str(tmp_path / "collection.anki2"))

    def bring_in(*tests):
        (tmp_path / "deck.apkg").write_bytes(written("anki", *tests))
        collection.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(tmp_path / "deck.apkg"))
        )
        return collection.note_count()

    assert bring_in(*EVERYTHING) == bring_in(*EVERYTHING) == collection.card_count() == 13
    media = collection.media.check()
    assert (list(media.missing), list(media.unused)) == ([], [])
    (spoken,) = collection.find_cards("hospital")
    assert len(collection.get_card(spoken).question_av_tags()) == 1
    (awkward,) = collection.find_cards("deck:Unit_4 wrote")
    question = readers.visible(collection.get_card(awkward).render_output().question_text)
    assert "Tom & Ann wrote a<b on the [...]." in question

    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    edited = replace(CHOICE.items[0], sentence="She drank her cocoa slowly.")
    assert bring_in(Test("choice", (edited,))) == 13
    assert (len(collection.find_notes("cocoa")), len(collection.find_notes("tea slowly"))) == (1, 0)
    assert bring_in(Test("finish", (replace(edited, options=(), hint="dr"),))) == 14
    collection.close()


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti", "html"])
def test_a_passage_keeps_its_own_spaces_and_paragraphs(format):
    stretches = ("The |train| left and ", "the |sea| rose.\n\n", "A |pencil| fell.\n")
    passage = replace(PASSAGE, items=tuple(map(item, stretches)))
    text, _ = readers.PLAYABLE[format](written(format, passage))
    assert "The ¤ left and the ¤ rose.\n\nA ¤ fell." in text


def test_canvas_finds_no_gap_in_a_credit():
    test = Test("finish", (item("A |kitchen|.", credit=Credit("notes [old]")),))
    text, gaps = readers.qti(written("qti", test))
    assert (text.count(readers.GAP), len(gaps)) == (1, 1)
    assert "notes (old)" in text
