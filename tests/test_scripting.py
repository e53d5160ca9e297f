"""The functions of `import clozework`."""

import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from matplotlib.figure import Figure
from review.making import add_study, drag, item, judge

import clozework
from clozework import Batch, ClozeworkError, Missing, Test
from clozework.review.profiles import Profiles
from clozework.review.storage import usual_reviewer
from clozework.widgets import Judge

WORDS = ["kitchen", "umbrella"]
PETS = Batch((drag("The [cat] sat.", "A [dog] barks."),), (Missing("hen", "No sentence."),))


@pytest.fixture
def ax():
    return Figure().subplots()


def test_importing_loads_nothing_heavy_and_every_name_is_there():
    heavy = "{'pandas', 'matplotlib', 'torch', 'numpy', 'ipywidgets'}"
    code = f"import sys, clozework; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
    assert all(callable(getattr(clozework, name)) for name in clozework.__all__)


def test_a_batch_has_a_row_an_item_with_the_json_keys_and_bank():
    table, (test,) = PETS.to_frame(), PETS.tests
    assert set(table.columns) >= {*test.items[0].to_dict(), "bank"}
    assert list(table["answer"]) == ["cat", "dog"]
    assert list(table["bank"]) == [test.bank] * 2
    assert list(Batch(()).to_frame().columns) == list(table.columns)


def test_text_stays_whole_and_plain_in_a_display_and_a_plot(ax):
    long = "Use <b>bold</b> & </script> here, " + "and then some more, " * 5 + "for [$\\x$]."
    batch = replace(PETS, tests=(drag(item(long, score=0.5)),))
    shown = batch._repr_html_()
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; &lt;/script&gt;" in shown
    assert "some more, for ___." in shown
    assert "No sentence." in shown
    batch.plot(ax).figure.draw_without_rendering()
    assert [bar.get_width() for bar in ax.patches] == [0.5]


def test_words_are_read_from_a_file_or_text_and_a_missing_file_is_no_word(tmp_path):
    (tmp_path / "list.csv").write_text("Word,Level\nbook (v),A2\ncat,A1\n")
    assert [each.word for each in clozework.read_words(str(tmp_path / "list.csv"))] == [
        "book",
        "cat",
    ]
    assert [each.word for each in clozework.read_words("cat, give up")] == ["cat", "give up"]
    with pytest.raises((ClozeworkError, FileNotFoundError)):
        clozework.read_words("no such list.xlsx")


def test_candidates_scores_and_checks(workspace, equip, ax):
    equip(workspace)
    found = clozework.candidates("umbrella", limit=3)
    assert 1 <= len(found) <= 3
    assert found["score"].is_monotonic_decreasing
    assert found.plot.barh(x="prompt", y="score", ax=ax) is ax
    assert list(clozework.candidates("zzxqy").columns) == list(found.columns)

    pairs = [("We have new ___.", "ladders"), ("Happy birthday to ___!", "you")]
    scored = clozework.score(pairs)
    assert list(scored["answer"]) == ["ladders", "you"]
    assert scored["score"][0] < scored["score"][1]
    table = pd.DataFrame(pairs, columns=["sentence", "answer"], index=[7, 3])
    assert clozework.score(table)["score"][3] == scored["score"][1]

    checked = clozework.check_test("She drank a cup of [sand|tea].")
    assert list(checked.to_frame()["verdict"]) == ["doubtful"]
    assert "She drank a cup of ___." in checked._repr_html_()
    assert len(checked.plot(Figure().subplots()).patches) == 1


@pytest.mark.parametrize("pairs", [("A ___.", "cat"), [("A ___.", None)], [("A cat.", "cat")]])
def test_bad_pairs_are_explained(workspace, pairs):
    with pytest.raises(ClozeworkError, match=r"Pair 1 is|0 gaps"):
        clozework.score(pairs)


def test_a_misspelt_setting_is_named(workspace):
    with pytest.raises(ClozeworkError, match=r'no setting "treshold".*threshold'):
        clozework.make_tests(WORDS, treshold=0.5)


def test_the_same_call_gives_the_same_study_and_another_call_a_new_one(workspace, equip, tmp_path):
    equip(workspace)
    table = tmp_path / "theirs.csv"
    table.write_text("sentence\nWe cook in the [kitchen].\nIt rained on my [umbrella].\n")
    methods = ["frequency", {"items": table, "label": "Ours"}]
    first = clozework.run_study("Pilot", WORDS, methods, type="finish")
    assert first.design.arms[1].label == "Ours"
    assert clozework.run_study("Pilot", WORDS, methods, type="finish").id == first.id
    assert clozework.run_study("Pilot", WORDS[:1], methods, type="finish").name == "Pilot (2)"
    assert clozework.open_study().name == "Pilot (2)"


def test_a_study_stays_blind_until_finished_then_gives_table_6_1(workspace, ax, tmp_path):
    stored = add_study(workspace)
    study = clozework.open_study("Trial")
    judge(workspace, stored, "Ann", "arraaa")
    judge(workspace, stored, usual_reviewer(workspace), "a", finish=False)
    for closed in (study.table, study.to_frame, study.plot, study.results):
        with pytest.raises(ClozeworkError, match="still judging"):
            closed()
    assert "Old way" not in study._repr_html_()
    assert clozework.judgments().empty

    study.close()
    assert study.table().iloc[:3].to_dict("list") == {
        "Old way": [1, 2, 0.333],
        "New way": [3, 0, 1.0],
    }
    assert len(study.to_frame()) == 7
    assert [round(bar.get_width()) for bar in study.plot(ax).patches] == [33, 100]
    study.report(tmp_path / "report.html")
    assert "New way" in (tmp_path / "report.html").read_text()


def test_verdicts_become_a_curve_and_a_profile(workspace, equip, ax):
    equip(workspace)
    with pytest.raises(ClozeworkError, match="No profile was saved"):
        clozework.tune().save("Mine")
    (made,) = clozework.make_tests(["kitchen"], type="finish").items
    items = [
        replace(made, id="", sentence=f"{made.sentence} {n}", score=0.9 if n % 2 else 0.1)
        for n in range(60)
    ]
    widget = clozework.save_verdicts(Judge(Test("finish", (each,)) for each in items))
    widget.verdicts = {f"finish:{i.id}": "approve" if i.score > 0.5 else "reject" for i in items}

    tuning = clozework.tune(target=0.8)
    curve = tuning.to_frame().set_index("threshold")["approval"].dropna()
    assert (round(curve.iloc[0], 2), curve.iloc[-1]) == (0.5, 1)
    assert 0.1 < tuning.threshold <= 0.9
    assert "60 judgments" in tuning.plot(ax).get_title("left")
    tuning.save("Mine")
    assert Profiles(workspace).get("Mine").threshold == tuning.threshold


def test_tests_and_sets_are_exported(workspace, tmp_path):
    made = clozework.export_tests(PETS, tmp_path / "Pets.xml")
    assert made.data == (tmp_path / "Pets.xml").read_bytes()
    assert list(made.to_frame()["answer"]) == ["cat", "dog"]
    assert [clozework.save_set("Pets", PETS) for _ in range(2)] == ["Pets", "Pets"]
    assert clozework.set_names() == ["approved", "Pets"]
    assert clozework.open_set("Pets").tests == PETS.tests
    assert clozework.export_tests("Pets", format="moodle").data == made.data
    with pytest.raises(ClozeworkError, match="does not show the format"):
        clozework.export_tests(PETS, tmp_path / "pets.txt")
    with pytest.raises(ClozeworkError, match="Give tests"):
        clozework.export_tests(["cat"], format="csv")
