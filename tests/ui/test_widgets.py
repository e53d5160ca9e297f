"""The widgets' Python side, and every cell of every notebook."""

import ast
import json
import re
from dataclasses import replace

import ipywidgets
import matplotlib
import pytest
from openpyxl import Workbook
from review.making import drag, item, judge

import clozework
from clozework import Batch, ClozeworkError, Test
from clozework.lab.sizes import SIZES
from clozework.resources import NOTEBOOKS
from clozework.review.judgments import Judgments
from clozework.review.storage import item_key, usual_reviewer
from clozework.review.studies import Studies
from clozework.widgets import Judge, Live, MethodPicker, SideBySide, Words

matplotlib.use("agg")
OLD = drag("Here is a [cat].", "Here is a [dog].")
NEW = drag("The [cat] purred.", "Here is a [dog].")


def keys(*tests):
    return [item_key(test, each) for test in tests for each in test.items]


def stored():
    return dict(clozework.judgments()[["sentence", "verdict"]].to_numpy())


def test_a_widget_alone_stores_nothing_and_refuses_what_it_cannot_show(workspace):
    widget = Judge(Batch((OLD,)))
    widget.judge(keys(OLD)[:1], "approve")
    assert list(widget.to_frame()["verdict"].fillna("")) == ["approve", ""]
    assert stored() == {}
    for wrong in ({"verdicts": {"key": "good"}}, {"batch": ["cat"]}):
        with pytest.raises(ClozeworkError):
            widget.set_trait(*wrong.popitem())
    with pytest.raises(ClozeworkError, match="no longer shown"):
        widget.judge(keys(NEW), "reject")


def test_an_item_approved_on_both_sides_comes_once_and_another_type_is_another_item():
    view = SideBySide([OLD], [NEW])
    view.judge(keys(NEW), "approve")
    assert view.approved.tests == (NEW,)
    view.old = [Test("finish", NEW.items)]
    assert list(view.to_frame()["verdict"].notna()) == [False, False, True, True]
    assert len({column["label"] for column in view.columns}) == 2


def test_verdicts_are_stored_once_come_back_and_stay_with_their_reviewer(workspace):
    widget = clozework.save_verdicts(clozework.save_verdicts(Judge([OLD])))
    cat, dog = keys(OLD)
    widget.judge([cat, dog], "approve")
    widget.judge([dog], None)
    widget.batch = [NEW]
    widget.judge(keys(NEW)[:1], "reject")
    assert stored() == {"Here is a cat.": "approve", "The cat purred.": "reject"}
    assert clozework.save_verdicts(Judge([OLD])).verdicts == {cat: "approve"}
    assert clozework.save_verdicts(widget, reviewer="Ann").verdicts == {}
    assert set(clozework.judgments()["reviewer"]) == {usual_reviewer(workspace)}


def test_an_edit_in_the_widget_reaches_its_batch_and_the_stored_approvals(workspace):
    widget = clozework.save_verdicts(Judge([OLD]))
    cat, dog = keys(OLD)
    widget.verdicts = {cat: "reject", dog: "approve"}
    widget.edit(cat, {"sentence": "Here is a cat that purrs.", "bank": ["cat", "dog", "sofa"]})
    assert widget.batch.items[0].sentence == "Here is a cat that purrs."
    assert widget.verdicts == {dog: "approve"}
    assert [test.bank for test in clozework.open_set().tests] == [("cat", "dog", "sofa")]


def test_an_approved_edit_does_not_approve_the_sentence_that_it_replaced(workspace):
    mended = replace(OLD.items[0], sentence="Here is a cat that purrs.")
    Judgments(workspace).record(OLD, mended, "approve", reviewer=usual_reviewer(workspace))
    assert clozework.save_verdicts(Judge([OLD])).verdicts == {}


def test_a_verdict_that_cannot_be_stored_is_not_shown(workspace, monkeypatch):
    def full(*_, **__):
        raise OSError("No room")

    widget = clozework.save_verdicts(Judge([OLD]))
    monkeypatch.setattr(Judgments, "record", full)
    with pytest.raises(OSError, match="No room"):
        widget.judge(keys(OLD), "approve")
    assert widget.verdicts == {}


def test_live_follows_its_controls_and_recovers_from_an_error():
    words, slider = Words("cat, book (v)"), ipywidgets.IntSlider(1)
    live = Live(lambda words, at: words[at].word, words=words, at=slider)
    assert live.result == "book"
    slider.value = 2
    assert isinstance(live.error, IndexError)
    words.text = "a, b, give up"
    assert (live.result, live.error) == ("give up", None)
    assert Live(lambda: 1, button="Go").result is None
    with pytest.raises(ClozeworkError, match="no method"):
        MethodPicker("gpt")


def run_cells(sources, names=None):
    """Returns the names that the cells define, and each `Live` that they show."""
    names, shown = names or {"display": lambda *_, **__: {}}, []
    for source in sources:
        *statements, last = ast.parse(source).body
        is_shown = isinstance(last, ast.Expr)
        exec(ast.unparse(ast.Module(statements + [last] * (not is_shown), [])), names)
        shown.append(is_shown and eval(ast.unparse(last), names))
    return names, [each for each in shown if isinstance(each, Live)]


def cells_of(name):
    cells = json.loads((NOTEBOOKS / f"{name}.ipynb").read_bytes())["cells"]
    assert not any(cell.get("outputs") for cell in cells)
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def test_no_notebook_goes_untested():
    tested = {"clozework", "exporting", "lab", "old-and-new", "study", "tuning"}
    assert {path.stem for path in NOTEBOOKS.glob("*.ipynb")} == tested


def test_the_workbench_notebook(workspace):
    assert run_cells(cells_of("clozework"))[0]["workspace"].path == workspace.path


def test_the_old_and_new_notebook(workspace, equip):
    equip(workspace)
    names, (compare, tally, file) = run_cells(cells_of("old-and-new"))
    view = names["view"]
    assert compare.error is None
    view.judge(keys(*view.new.tests), "approve")
    assert tally.result["approve"].max() == file.result[1].items == len(view.new.items) > 0
    compare.controls["new"].value = {"method": "calibrated", "threshold": 0.05}
    assert {each.settings.threshold for each in view.new.items} == {0.05}


@pytest.mark.parametrize("name", ["study", "tuning"])
def test_the_notebooks_that_make_a_study(workspace, equip, name):
    equip(workspace)
    names, (make, results, *others) = run_cells(cells_of(name))
    make.controls["words"].text = "umbrella"
    make.run()
    (study,) = Studies(workspace).all()
    count = Studies(workspace).summary(study).items
    judge(workspace, study, usual_reviewer(workspace), "a" * count)
    names["desk"].finishes += 1
    found = results.result[0]
    assert (found.judged if name == "tuning" else found.table().loc["Approved"].sum()) == count
    for save in others:
        names["target"].value = 0.99
        save.run()
        assert "No profile was saved" in str(save.error)


def test_the_exporting_notebook(workspace):
    _, (export, contents) = run_cells(cells_of("exporting"))
    assert "no approved items" in str(export.error)
    assert contents.error is None
    test = drag(item("The [cat] purred.", level="A2"))
    clozework.save_verdicts(Judge([test])).judge(keys(test), "approve")
    _, (export, contents) = run_cells(cells_of("exporting"))
    export.controls["format"].value = "csv"
    assert b"purred" in export.result[0].file.data
    assert contents.result[0].tests == (test,)


def test_the_lab_notebook(workspace, equip, monkeypatch):
    equip(workspace)
    tiny = {"width": 8, "library": 1500, "task_train": 60, "task_test": 20, "task_masked": 2}
    monkeypatch.setitem(SIZES, "quick", replace(SIZES["trial"], **tiny))
    status = ipywidgets.Label()
    status.update = lambda text: setattr(status, "value", text)
    names, _ = run_cells(cells_of("lab"), {"display": lambda *_, **__: status})
    assert names["documents"] and status.value


def test_the_manual_goes_from_a_list_to_moodle_in_under_15_lines(
    workspace, equip, tmp_path, monkeypatch
):
    equip(workspace)
    manual = (NOTEBOOKS.parent / "docs" / "notebooks.md").read_text(encoding="utf-8")
    first, second = re.findall(r"^```py\n(.*?)^```", manual, re.M | re.S)
    assert len((first + second).splitlines()) < 15
    monkeypatch.chdir(tmp_path)
    book = Workbook()
    for word in ("Word", "kitchen", "umbrella", "ticket"):
        book.active.append([word])
    book.save("words.xlsx")

    names, _ = run_cells([first])
    names["view"].judge(keys(*names["new"].tests), "approve")
    run_cells([second], names)

    assert "umbrella" in (tmp_path / "quiz.xml").read_text(encoding="utf-8")
    assert clozework.tune().judged == len(names["new"].items)
