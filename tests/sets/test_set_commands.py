import json

from click.testing import CliRunner

import clozework
from clozework.cli import cli
from clozework.sets import Sets


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False).stdout


def sentences(tests):
    return {item.sentence for test in tests for item in test.items}


def test_a_term_repeats_no_sentence_unless_asked(workspace, equip):
    sets, quick = Sets(equip(workspace)), {"method": "frequency", "type": "dictation"}
    run("generate", "water", "--method=frequency", "--type=dictation", "--per-word=2", "--save=One")
    first = sentences(sets.tests("One"))
    retake = sentences(sets.tests(json.loads(run("set", "parallel", "One", "--json"))["set"]))
    later = sentences(clozework.make_tests(["water"], **quick).tests)
    assert [len(each) for each in (first, retake, later, first | retake | later)] == [2, 2, 1, 5]
    assert sentences(clozework.make_tests(["water"], reuse=True, **quick).tests) < first


def test_items_are_pasted_edited_and_brought_back(workspace, equip, tmp_path):
    sets = Sets(equip(workspace))
    (tmp_path / "items.txt").write_text("She [opened|ate|sang] the door.")
    run("set", "paste", "Mine", tmp_path / "items.txt")
    (pasted,) = sets.members("Mine")
    assert "closed" in run("set", "edit", "Mine", pasted.key, "--options", "closed, sang")
    assert sets.members("Mine")[0].item.options == ("closed", "sang", "opened")
    run("set", "delete", "Mine")
    assert [run("set", "undo", "mine").split()[0] for _ in range(2)] == ["Brought", "Undone:"]
    assert sets.members("Mine") == [pasted]
