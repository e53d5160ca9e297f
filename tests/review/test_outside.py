"""Outside items as an arm of a study."""

import json
from dataclasses import asdict

import pytest
from review.making import judge

from clozework.errors import ClozeworkError
from clozework.items import Settings
from clozework.review import building, exchange
from clozework.review.design import Design
from clozework.review.desk import Desk
from clozework.review.judgments import Judgments
from clozework.review.outside import outside_arm
from clozework.review.tuning import Tuner
from clozework.workspace import Workspace

CHOICE = Settings(type="choice")


def arm(tmp_path, text, name="Teacher"):
    (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    return outside_arm(tmp_path / f"{name}.csv", CHOICE)


@pytest.mark.parametrize(
    "table",
    [
        "sentence,options\nI don’t [borrow] it.,borrow | lend | owe",
        "Word;Sentence;Distractors\nborrow;I don't borrow it.;lend, owe",
        "Sentence,A,B,C,Answer\nI don't ______ it.,lend,borrow,owe,B",
        "sentence\toptions\tkey\nI don't ___ it.\ta) owe b) lend c) borrow\tc) borrow",
        "| Sentence | Options |\n|---|---|\n| I don't **borrow** it. | borrow / lend / owe |",
    ],
)
def test_each_layout_gives_the_same_item(tmp_path, table):
    (item,) = arm(tmp_path, table).items
    assert (item.word, item.prompt, item.answer) == ("borrow", "I don't ___ it.", "borrow")
    assert sorted(item.options) == ["borrow", "lend", "owe"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("word,text\ncat,A [cat].", "sentence"),
        ("word,sentence\ncat,A [cat].\ndog,A puppy.", r'item 2 \("A puppy."\): Mark one gap'),
        ("word,sentence\ncat,A [cat] and a [dog].", "Mark one gap"),
        ("word,sentence\ncat,A [cat].\nCat,The [cat].", "has an item already"),
        ("sentence,options\nA [cat].,dog | hen", "not among its options"),
    ],
)
def test_a_bad_table_names_its_fault(tmp_path, table, message):
    with pytest.raises(ClozeworkError, match=message):
        arm(tmp_path, table)


def test_two_tables_are_judged_blind_on_the_words_that_they_share(workspace, generator, tmp_path):
    teacher = "sentence,options\nMy [cat] purrs.,cat|dog|hen\n"
    teacher += "A [hen] lays.,hen|cow\nA [cow] moos.,cow|cat"
    chatbot = "sentence,options\nThe [cat] meows.,cat|fox|owl\nThe [hen] clucks.,hen|cow|fox"
    design = Design(arms=(arm(tmp_path, teacher), arm(tmp_path, chatbot, "Chatbot")), seed=1)
    design = Design.from_dict(json.loads(json.dumps(asdict(design))))  # as a stopped one is kept
    study = building.create_study(workspace, generator, "Trial", [], design)
    reasons = {each.word: each.reason for each in study.design.missing}
    assert "2 and 3 options" in reasons["hen"] and "Chatbot.csv has no item" in reasons["cow"]
    seen = json.dumps(asdict(Desk(workspace, study, "Ann").screen()))
    assert "Teacher" not in seen and "Chatbot" not in seen

    judge(workspace, study, "Ann", "ar")
    table = Judgments(workspace).table().set_index("arm")
    assert set(table.method) == {"outside"} and table.score.isna().all()
    assert sorted(table.options["Chatbot"].split(" | ")) == ["cat", "fox", "owl"]
    assert table.bank.isna().all() and table.word_level.notna().all()
    assert Tuner(workspace, "calibrated", "Ann").types == {}
    (tmp_path / "sent").write_bytes(exchange.send(workspace, study))
    assert exchange.merge(Workspace(tmp_path / "other"), tmp_path / "sent").study == study
