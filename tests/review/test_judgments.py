import sqlite3
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from review.making import add_study, drag, judge

from clozework.database import reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Settings
from clozework.review import log
from clozework.review.judgments import Judgments
from clozework.review.profiles import Profiles
from clozework.workspace import Workspace

TEST = drag("The [cat] purrs.", "A [dog] barks.", "I [don’t] know.")
CAT, DOG, DONT = TEST.items
SLOTS = ("0.0.0", "0.0.1", "0.0.2")


def test_each_reviewers_latest_verdict_stands(workspace):
    judgments = Judgments(workspace)
    judgments.record(TEST, CAT, "reject", reviewer="Ann")
    judgments.record(TEST, CAT, "approve", reviewer=" ann ")
    judgments.record(TEST, DOG, "reject", reviewer="Ben")
    table = judgments.table()
    assert dict(zip(table.reviewer, table.verdict, strict=True)) == {
        "Ann": "approve",
        "Ben": "reject",
    }


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(
    st.lists(
        st.none() | st.tuples(st.sampled_from(SLOTS), st.sampled_from(log.VERDICTS)), max_size=10
    )
)
def test_undo_behaves_as_a_stack_and_deletes_nothing(tmp_path_factory, actions):
    workspace = Workspace(tmp_path_factory.mktemp("undo"))
    desk, stack = judge(workspace, add_study(workspace), "Ann", "", finish=False), []
    for action in actions:
        if action:
            desk.judge(*action)
            stack.append(action)
        else:
            assert desk.undo() == (stack.pop()[0] if stack else None)
    shown = desk.screen(SLOTS[0]).sides[0].items
    assert {item["id"]: item["verdict"] for item in shown if item["verdict"]} == dict(stack)
    with reading(workspace.work) as db:
        assert db.execute("SELECT count(*) FROM judgments").fetchone()[0] == sum(map(bool, actions))


def test_a_clock_that_goes_back_does_not_reorder_verdicts(workspace, monkeypatch):
    judgments = Judgments(workspace)
    judgments.record(TEST, CAT, "approve", reviewer="Ann")
    monkeypatch.setattr(log, "now", lambda: 5)
    judgments.record(TEST, CAT, "reject", reviewer="Ann")
    assert judgments.table().verdict.tolist() == ["reject"]


@pytest.mark.parametrize("change", ["UPDATE judgments SET verdict = NULL", "DELETE FROM judgments"])
def test_the_database_itself_refuses_to_rewrite_history(workspace, change):
    Judgments(workspace).record(TEST, CAT, "approve", reviewer="Ann")
    with pytest.raises(sqlite3.IntegrityError), writing(workspace.work) as db:
        db.execute(change)


def test_a_rejected_sentence_is_remembered_for_its_word_until_undone(workspace):
    judgments = Judgments(workspace)
    judgments.record(TEST, DONT, "reject", reviewer="Ann")
    judge(workspace, add_study(workspace), "Ben", "ra", finish=False)
    assert judgments.rejected_sentences("Don't") == {"I don’t know."}
    assert judgments.rejected_sentences("cat") == {"Here is a cat."}
    assert judgments.rejected_sentences("dog") == judgments.rejected_sentences("know") == set()
    judgments.record(TEST, DONT, None, reviewer="Ann")
    assert judgments.rejected_sentences("don't") == set()


def test_the_table_has_one_row_a_judgment_and_hides_what_a_viewer_may_not_see(workspace):
    judgments, study = Judgments(workspace), add_study(workspace)
    judge(workspace, study, "Ann", "aasara")
    judge(workspace, study, "Ben", "r", finish=False)
    judgments.record(TEST, replace(CAT, sentence="The cat is purring."), "approve", reviewer="Ann")
    table = judgments.table()
    assert len(table) == 8
    assert table.edited.tolist() == [False] * 7 + [True]
    columns = ["study", "arm", "word", "verdict", "reason", "method", "score"]
    assert table.loc[4, columns].tolist() == [
        "Trial",
        "New way",
        "dog",
        "reject",
        "context",
        "bert",
        17.25,
    ]
    assert len(judgments.table(viewer="Ben")) == 1
    assert set(judgments.table(viewer="Ann").reviewer) == {"Ann"}


def test_bad_judgments_are_refused(workspace):
    desk = judge(workspace, add_study(workspace), "Ann", "", finish=False)
    for message, attempt in {
        "maybe": lambda: Judgments(workspace).record(TEST, CAT, "maybe", reviewer="Ann"),
        "name": lambda: Judgments(workspace).record(TEST, CAT, "reject", reviewer=" "),
        "boring": lambda: desk.judge(SLOTS[0], "reject", "boring"),
        "Shorten": lambda: desk.comment(SLOTS[0], "x" * 2001),
    }.items():
        with pytest.raises(ClozeworkError, match=message):
            attempt()
    assert Judgments(workspace).table().empty


def test_profiles_are_saved_replaced_and_removed_in_any_letter_case(workspace):
    profiles, strict = Profiles(workspace), Settings(method="bert", threshold=16.5, top_k=1)
    with pytest.raises(ClozeworkError, match="Tune page"):
        profiles.get("exam")
    profiles.save("exam", Settings())
    profiles.save("Exam", strict)
    assert (profiles.names(), profiles.get("EXAM")) == (["Exam"], strict)
    with pytest.raises(ClozeworkError, match="Choose from: Exam"):
        profiles.remove("other")
    profiles.remove("exam")
    assert profiles.names() == []
    profiles.undo("exam")
    profiles.save("exam", Settings())
    profiles.undo("Exam")
    assert profiles.get("exam") == strict
