import json
import random

import pytest
from click.testing import CliRunner

from clozework.cli import cli
from clozework.errors import ClozeworkError
from clozework.lab import sizes
from clozework.lab.documents import split
from clozework.lab.networks import PAD, WindowGru
from clozework.lab.tasks import TASKS, build_task, labels_of
from clozework.lab.thesis import compare_on_tasks

PHRASES = [
    "looked at it",
    "believed in it",
    "were afraid of it",
    "depended on it",
    "listened to it",
]


def documents(count):
    chance = random.Random(0)
    return [
        [f"By {1500 + 20 * number + line} they {chance.choice(PHRASES)}." for line in range(20)]
        for number in range(count)
    ]


def test_the_labels():
    assert [len(set(words.split())) for words, _ in TASKS.values()] == [5, 12, 54, 25, 50]
    assert {"went", "gone", "goes", "is", "were"} <= set(labels_of("25V"))
    assert {"child", "children", "women"} <= set(labels_of("50N"))


def test_an_unknown_task_is_refused_before_any_work(trainer, tiny):
    with pytest.raises(ClozeworkError, match="Choose from: 5P"):
        next(compare_on_tasks([], None, trainer, tiny, tasks=["5P", "6P"]))


def test_the_window_is_the_thesis_example():
    expected = ["the", "bird", "is", "sitting", "the", "tree", ".", PAD]
    assert WindowGru.window("The bird is sitting ", " the tree.") == expected


def test_no_document_is_in_two_parts():
    texts = documents(10)
    parts = [set(part) for part in split(texts, 0)]
    assert [sum(set(text) <= part for text in texts) for part in parts] == [6, 2, 2]
    assert sum(map(len, parts)) == 200


def test_only_whole_words_are_samples():
    task = build_task("5P", [["The tone of it is on-line."]] * 3, 10, 10)
    assert [(p.parts, p.keys) for p in task.test] == [(("The tone ", " it is on-line."), ["of"])]
    with pytest.raises(ClozeworkError, match="too little text"):
        build_task("50N", [["The tone of it."]] * 3, 10, 10)


def test_the_gru_learns_and_mcbert_is_no_worse_than_bert(workspace, tmp_path, tiny, monkeypatch):
    monkeypatch.setitem(sizes.SIZES, "quick", tiny)
    (tmp_path / "texts").mkdir()
    for number, text in enumerate(documents(40)):
        (tmp_path / "texts" / f"{number}.txt").write_text(" ".join(text))
    arguments = ["lab", "thesis", str(tmp_path / "texts"), "--task", "5p", "--json"]
    output = CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout
    gru, bert, mcbert = map(json.loads, output.splitlines())
    assert (gru["trained_on"], gru["blanks"], gru["paper"]) == (480, 160, 0.825)
    assert gru["accuracy"] > 0.9
    assert mcbert["accuracy"] >= bert["accuracy"] > 0.7
