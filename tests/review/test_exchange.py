import copy
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from review.making import add_study, judge

from clozework.errors import ClozeworkError
from clozework.review import exchange
from clozework.review.desk import Desk
from clozework.review.exchange import NameClash, merge, send
from clozework.review.judgments import Judgments
from clozework.review.report import report
from clozework.review.studies import Studies
from clozework.sets import Sets, in_study
from clozework.workspace import Workspace


@pytest.fixture
def saved(tmp_path):
    def save(data, name="trial.study.json"):
        (tmp_path / name).write_bytes(
            data if isinstance(data, bytes) else json.dumps(data).encode()
        )
        return tmp_path / name

    return save


@pytest.fixture
def returned(workspace, tmp_path, saved):
    """A study, and the file that comes back from Ben after he has done a bit of everything."""
    study = add_study(workspace, mode="side", solve_first=True)
    away = Workspace(tmp_path / "ben")
    ben = Desk(away, merge(away, saved(send(workspace, study))).study, "Ben")
    ben.attempt("0.0.0", {"0.0.0": "cat"})
    judge(away, study, "Ben", "arr", finish=False)
    ben.undo()
    in_study.accept(ben, "0.0.0", ["kitten"])
    ben.comment("0.0.1", "Señor says “no”")
    ben.prefer("0", 1)
    Studies(away).finish(study, "Ben")
    return study, away, send(away, study, reviewer="ben")


def test_a_colleagues_work_merges_back_exactly_and_twice_is_harmless(workspace, returned, saved):
    study, away, data = returned
    assert [merge(workspace, saved(data)).judgments for _ in range(2)] == [6, 0]
    assert_frame_equal(Judgments(workspace).table(), Judgments(away).table())
    assert Sets(workspace).tests("approved") == Sets(away).tests("approved") != []
    assert Studies(workspace).summary(study) == Studies(away).summary(study)


def test_a_file_never_holds_another_reviewers_verdicts(workspace):
    study = add_study(workspace)
    judge(workspace, study, "Ann", "rr")
    judge(workspace, study, "Ben", "a")
    for data in (send(workspace, study), send(workspace, study, reviewer="Ben")):
        assert b"Ann" not in data
        assert b"reject" not in data


def test_an_older_file_does_not_undo_newer_work(workspace, tmp_path, saved):
    study, home = add_study(workspace), Workspace(tmp_path / "home")
    desk = judge(workspace, study, "Ben", "a", finish=False)
    older = saved(send(workspace, study, reviewer="Ben"), "older.json")
    desk.undo()
    desk.judge("0.0.1", "reject")
    for path in (older, saved(send(workspace, study, reviewer="Ben")), older):
        merge(home, path)
    assert Judgments(home).table().verdict.tolist() == ["reject"]


@pytest.mark.parametrize("verdicts_here", ["", "rr"])
def test_two_people_with_one_name_are_not_mixed(workspace, tmp_path, saved, verdicts_here):
    study, away = add_study(workspace), Workspace(tmp_path / "away")
    merge(away, saved(send(workspace, study)))
    judge(workspace, study, "Teacher", verdicts_here, finish=False)
    judge(away, study, "Teacher", "aaa")
    path = saved(send(away, study, reviewer="Teacher"))
    with pytest.raises(NameClash):
        merge(workspace, path)
    assert merge(workspace, path, reviewer="Ben").judgments == 3
    assert Studies(workspace).finished_by("Teacher") == []
    assert merge(workspace, path).judgments == 0


@pytest.mark.parametrize("finish", [True, False])
def test_not_even_the_same_name_given_again_replaces_judgments(workspace, tmp_path, saved, finish):
    study, away = add_study(workspace), Workspace(tmp_path / "away")
    merge(away, saved(send(workspace, study)))
    judge(workspace, study, "Teacher", "rr", finish=finish)
    judge(away, study, "Teacher", "aaa")
    with pytest.raises(NameClash, match="stay as they are"):
        merge(workspace, saved(send(away, study, reviewer="Teacher")), reviewer="teacher")
    assert Judgments(workspace).table().verdict.tolist() == ["reject"] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_still_merges(workspace, returned, saved, encoding):
    text = json.dumps(json.loads(returned[2]), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert merge(workspace, saved(text.encode(encoding))).judgments == 6


def test_other_files_are_refused_by_name(workspace, returned, saved, monkeypatch):
    data = returned[2]
    for wrong in (b"", data[:-50], b"\xff\x00\x80", b"[" * 100_000, b'{"format": "clozework"}'):
        with pytest.raises(ClozeworkError, match=r"trial\.study\.json is not a whole"):
            merge(workspace, saved(wrong))
    with pytest.raises(ClozeworkError, match="newer"):
        merge(workspace, saved(json.loads(data) | {"version": 2}))
    with pytest.raises(ClozeworkError, match="not those of the study here"):
        merge(workspace, saved(data.replace(b"We all saw", b"We all ate")))
    monkeypatch.setattr(exchange, "MAX_MB", 0)
    with pytest.raises(ClozeworkError, match="limit"):
        merge(workspace, saved(data))
    assert Judgments(workspace).table().empty


def test_an_edit_cannot_be_passed_off_as_the_methods_work(workspace, returned, saved):
    file = json.loads(returned[2])
    changed = next(each for each in file["work"]["judgments"] if each["changed"])
    changed["changed"]["items"][0]["sentence"] += " It purrs."
    merge(workspace, saved(file))
    assert Judgments(workspace).table().set_index("slot").edited["0.0.0"]


def places(value, path=()):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [path, *(place for key, child in children for place in places(child, (*path, key)))]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.data())
def test_a_damaged_file_merges_whole_and_usable_or_not_at_all(
    returned, saved, tmp_path_factory, data
):
    file = copy.deepcopy(json.loads(returned[2]))
    # Most places are deep inside tests, so the part of the file is drawn first.
    part = data.draw(st.sampled_from(["work", "work", "design", "steps", "name"]))
    *parents, last = data.draw(st.sampled_from(places(file[part], (part,))))
    holder = file
    for key in parents:
        holder = holder[key]
    holder[last] = data.draw(
        st.sampled_from([None, -1, 2, 10**30, float("nan"), "", "9.9", "\ud800", [], {}])
    )
    fresh = Workspace(tmp_path_factory.mktemp("fresh"))
    try:
        study = merge(fresh, saved(file)).study
    except ClozeworkError:
        assert Studies(fresh).all() == []
    else:
        assert Desk(fresh, study, "Ann").screen().total == 7
        assert b"<h2>Approval" in report(fresh, study)
