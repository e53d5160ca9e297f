from dataclasses import replace

import pytest
from click.testing import CliRunner

from clozework.api import open_generator
from clozework.cli import cli
from clozework.errors import ClozeworkError
from clozework.lab import analyses
from clozework.lab.neighbours import Neighbours
from clozework.lab.passages import Blank, blanks_of
from clozework.lab.synthetic import synthetic_passages
from clozework.lab.zhou import ClothStudy

GLOVE = "4 2\ntea 1 0\n, 1 0\nmilk 0.9 0.1\nbread 0.5 0.5\nmusic 0 1\n"


@pytest.fixture
def study(toy_train, toy_test, toy_sentences, toy_model, workspace, trainer, tiny):
    tools = open_generator(workspace)
    return ClothStudy(toy_train, toy_test, lambda: [toy_sentences], tools, trainer, tiny, toy_model)


@pytest.fixture
def neighbours(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE)
    return Neighbours.from_glove(tmp_path / "glove.txt")


@pytest.mark.parametrize("part", ["lstm", "attention", "tcn", "elmo", "synthetic"])
def test_each_solver_learns(study, part):
    (result,) = study.run([part])
    assert result.blanks == 48
    assert result.accuracy > 0.8
    assert (result.trained_on > 384) == (part == "synthetic")


def test_analyses_account_for_every_blank(study, monkeypatch):
    monkeypatch.setattr(analyses, "distractors", lambda tools, item, count: ["a", "we", "now"])
    study.size = replace(study.size, classifier_train=2, classifier_test=None)
    results = list(study.run(["classes", "context", "distractors", "classifier"]))
    blanks = {r.task: r.blanks for r in results if r.solver == study.model}
    assert sum(n for task, n in blanks.items() if task.startswith("answer is")) == 48
    assert blanks["whole passage"] == blanks["sentence alone"] == results[-1].blanks == 48
    assert blanks["our distractors"] == blanks["nearest neighbours"] == 4


def test_word_classes():
    assert analyses.groups_of(Blank(("bigger", "older"), 0)) == (
        "answer is JJR",
        analyses.SAME_CLASS,
    )
    assert analyses.groups_of(Blank(("The", "quickly"), 1)) == ("answer is RB", analyses.MIXED)


def test_swapping_distractors_keeps_the_keys(toy_test, neighbours):
    makers = {"near": lambda item, blank: neighbours.nearest(item.answer, 3)}
    versions, usable = analyses.swap_distractors(toy_test, makers)
    keys = [blank.key for blank in blanks_of(toy_test)]
    assert [blank.key for blank in blanks_of(versions["near"])] == keys
    assert usable == [key != "books" for key in keys]


def test_keys_are_made_wrong_one_at_a_time(toy_test):
    for right, wrong in zip(*(analyses.as_written(toy_test, n) for n in (0, 1)), strict=True):
        assert right.answers != wrong.answers
        assert replace(wrong, answers=right.answers) == right


def test_glove_files(neighbours, tmp_path):
    assert neighbours.nearest("Tea", 2) == ["Milk", "Bread"]
    (tmp_path / "prose.txt").write_text("this is not a vector\n")
    with pytest.raises(ClozeworkError, match=r"prose\.txt"):
        Neighbours.from_glove(tmp_path / "prose.txt")


def test_filling_a_synthetic_passage_gives_back_its_text(neighbours):
    text = "Tea, bread and music: no steam."
    (passage,) = synthetic_passages([text], neighbours, 0)
    assert passage.keys == ["Tea", "bread", "music"]
    assert "Tea".join(passage.around(0, passage.keys)) == text


def test_the_command_prints_a_table(workspace, toy_folders):
    arguments = ["lab", "cloth", *map(str, toy_folders), "--only", "tcn", "--size", "trial"]
    heading, row = CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout.splitlines()
    assert heading.split()[:3] == ["Task", "Paper", "Ours"]
    assert row.split()[:2] == ["CLOTH", "39.0%"]
