"""With the starter library and the real models."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict

import pandas as pd
import pytest
from click.testing import CliRunner
from fairness import assert_sound_bank
from review.making import ARMS, add_study, judge, offer

from clozework.cli import cli
from clozework.errors import Cancelled, ClozeworkError
from clozework.items import Entry, Settings
from clozework.review import building
from clozework.review.design import Design
from clozework.review.desk import Desk
from clozework.review.judgments import Judgments
from clozework.review.orders import Order, Orders
from clozework.review.results import analyse
from clozework.review.studies import Studies
from clozework.sets import Edit, Sets, in_study

WORDS = ["kitchen", "ticket", "umbrella", "breakfast"]
METHODS = (building.arm(Settings(method="frequency")), building.arm(Settings(method="bert")))


def create(workspace, generator, words=WORDS, **design):
    design = Design(arms=METHODS, seed=1, **design)
    return building.create_study(workspace, generator, "Pilot", words, design)


def screens(workspace, study):
    desk = Desk(workspace, study, "Ann")
    return [desk.screen(f"{step}.0.0") for step in range(desk.screen().steps)]


def test_every_method_gets_the_same_words_and_a_seed_gives_the_same_study(workspace, generator):
    first, second = (
        create(workspace, generator, [*WORDS, "Ticket", "zzyzx"], mode="side") for _ in "12"
    )
    shown = screens(workspace, first)
    assert shown == screens(workspace, second)
    answers = [[{each["answer"].lower() for each in side.items} for side in s.sides] for s in shown]
    assert all(left == right for left, right in answers)
    assert sorted(word for left, _ in answers for word in left) == sorted(WORDS)
    assert Studies(workspace).summary(first).left_out == ("zzyzx",)


def test_spare_words_replace_those_that_get_no_test(workspace, generator):
    words, spare = ["kitchen", "zzyzx"], ["qqxq", "ticket", "umbrella"]
    design = Design(arms=METHODS, seed=1)
    study = building.create_study(workspace, generator, "Pilot", words, design, spare=spare)
    summary = Studies(workspace).summary(study)
    assert (summary.items, set(summary.left_out)) == (4, {"zzyzx", "qqxq"})


def test_a_study_that_was_stopped_is_made_later_and_only_once(workspace, generator):
    def cancel(*_):
        raise Cancelled

    def finish_in_another_tab(*_):
        if orders.all():
            orders.resume(order.id, generator)

    orders, design = Orders(workspace), Design(arms=METHODS, seed=1)
    with pytest.raises(ClozeworkError, match="zzyzx"):
        orders.start(Order("Hopeless", design, ["zzyzx"]), generator)
    with pytest.raises(Cancelled):
        orders.start(order := Order("Pilot", design, WORDS), generator, cancel)
    assert orders.all() == [order]
    study = orders.resume(order.id, generator, finish_in_another_tab)
    assert (Studies(workspace).all(), orders.all()) == ([study], [])
    assert screens(workspace, study) == screens(workspace, create(workspace, generator))


def test_a_draw_from_a_list_keeps_the_other_words_as_spares():
    entries = [Entry(word, "noun") for word in WORDS]
    words, spare = building.draw([*entries, entries[0]], 3, seed=1)
    assert (len(words), len(spare), {*words, *spare}) == (3, 1, set(entries))
    assert building.draw(entries, None, seed=1) == (entries, [])


def test_a_study_uses_all_that_its_list_says_and_keeps_its_units_apart(workspace, generator):
    entries = [
        Entry("book", "verb", translation="buchen", unit="1"),
        Entry("book", "noun", translation="Buch", unit="2"),
        Entry("ticket", translation="Karte", unit="1"),
    ]
    arms = tuple(
        building.arm(Settings(method="bert", threshold=at, clue="translation")) for at in (0, 1)
    )
    study = Orders(workspace).start(Order("Senses", Design(arms=arms, seed=1), entries), generator)
    desk = Desk(workspace, study, "Ann")
    tests = [desk.current(f"{step}.0.0")[0] for step in range(desk.screen().steps)]
    assert all(len({each.entry.unit for each in test.items}) == 1 for test in tests)
    found = Counter((each.entry, each.clue) for test in tests for each in test.items)
    assert found == {(entry, entry.translation): 2 for entry in entries}


def test_nothing_is_stored_if_no_word_works_or_the_job_is_cancelled(workspace, generator):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(ClozeworkError, match="zzyzx"):
        create(workspace, generator, ["zzyzx"])
    with suppress(Cancelled):
        building.create_study(
            workspace, generator, "X", WORDS, Design(arms=METHODS, seed=1), progress=cancel
        )
    assert Studies(workspace).all() == []


def test_order_is_balanced_follows_the_seed_and_keeps_a_words_tests_apart():
    groups = [[offer(arm, [f"word{number}"]) for arm in (0, 1)] for number in range(20)]
    order, other = (
        [step[0] for step in building.arrange(groups, Design(arms=ARMS, seed=seed))]
        for seed in (1, 2)
    )
    assert order != other
    assert Counter(each.arm for each in order[:20]) == {0: 10, 1: 10}
    assert len({each.test.bank for each in order[:20]}) == 20
    assert [each.arm for each in order[:20]] not in ([0, 1] * 10, [1, 0] * 10)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"arms": ARMS[:1]}, "two or three"),
        ({"arms": ARMS[:1] * 2}, "the same"),
        ({"rule": "dice"}, "dice"),
    ],
)
def test_a_design_that_compares_nothing_is_refused(design, message):
    with pytest.raises(ClozeworkError, match=message):
        Design(**{"arms": ARMS, "seed": 1} | design)


def test_words_come_from_a_level_or_from_articles(generator, tmp_path):
    levels, article = generator.library.word_levels, tmp_path / "news.txt"
    article.write_text("The committee will investigate the pollution and publish its evidence.")
    new = building.article_words(levels, [article], "A1", 1)
    assert len(new) == 3
    assert "the" not in new
    assert [levels.level(word) for word in building.sample_words(levels, "A2", 5, 1)] == ["A2"] * 5


def test_edits_are_rescored_and_exported_but_are_no_success_of_the_method(workspace, generator):
    study = create(workspace, generator, WORDS[:1], mode="side", blind=False)
    desk = Desk(workspace, study, "Ann")
    side = [each.label for each in desk.screen().sides].index(METHODS[1].label)
    slot, other = f"0.{side}.0", f"0.{1 - side}.0"
    before, swapped = (desk.screen().sides[at].items[0] for at in (side, 1 - side))
    problems = in_study.edit(
        desk,
        slot,
        Edit(sentence="We are in the kitchen.", bank=["kitchen", "garden"]),
        generator,
    )
    after = desk.screen().sides[side].items[0]
    assert after["score"] < before["score"]
    assert any("garden" in problem for problem in problems)
    in_study.swap(desk, other, generator)
    assert Judgments(workspace).rejected_sentences("kitchen") == {swapped["sentence"]}
    for each in (other, slot):
        desk.judge(each, "approve")
    Studies(workspace).close(study)
    assert [(arm.approved.count, arm.edited) for arm in analyse(workspace, study).arms] == [
        (0, 1)
    ] * 2
    exported = {test.items[0].sentence: test.bank for test in Sets(workspace).tests("approved")}
    assert exported["We are in the kitchen."] == ("kitchen", "garden")
    assert swapped["sentence"] not in exported


def test_a_tuning_round_samples_both_sides_of_the_threshold_blind(workspace, generator):
    settings = Settings(method="bert", type="dictation", threshold=12, seed=1)
    study = building.create_tuning_round(workspace, generator, "Round", WORDS, settings, size=6)
    assert "score" not in json.dumps([asdict(screen) for screen in screens(workspace, study)])
    judge(workspace, study, "Ann", "a" * 6)
    table = Judgments(workspace).table()
    assert ((table.score > 12) & (table["rank"] <= 3)).sum() == 3


def test_regrouping_holds_a_new_bank_until_it_is_approved(workspace, generator):
    sets, dictation = Sets(workspace), Settings(method="frequency", type="dictation")
    sets.import_tests("Week", generator.generate(WORDS[:3], dictation).tests)
    before = sets.tests("Week")
    proposals = sets.regroup("Week", generator, Settings(seed=1))
    assert sets.tests("Week") == before
    assert sorted(item.word for each in proposals for item in each.test.items) == sorted(WORDS[:3])
    for proposal in proposals:
        assert_sound_bank(proposal.test)
    for proposal in proposals:
        sets.settle("Week", proposal.keys, approve=True)
    assert {test.bank for test in sets.tests("Week")} == {each.test.bank for each in proposals}
    assert sets.regroup("Week", generator, dictation) == []
    assert {test.type for test in sets.tests("Week")} == {"dictation"}


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.slow
def test_the_commands_carry_a_study_from_file_to_report_and_set(workspace, tmp_path, monkeypatch):
    judge(workspace, add_study(workspace), "=1+1", "arraaa", finish=False)
    run("study", "send", "trial", "--reviewer", "=1+1", "--output", tmp_path / "t.json")
    monkeypatch.setenv("CLOZEWORK_HOME", str(tmp_path / "other"))
    assert "6 new judgments" in run("study", "merge", tmp_path / "t.json")
    with pytest.raises(ClozeworkError, match="Nobody has finished"):
        run("study", "report", "trial")
    run("study", "close", "trial")
    assert "New way: 3/3 approved" in run(
        "study", "report", "trial", "--output", tmp_path / "r.html"
    )
    assert "Proportion approved" in (tmp_path / "r.html").read_text(encoding="utf-8")
    run("judgments", "--output", tmp_path / "j.csv")
    assert pd.read_csv(tmp_path / "j.csv").reviewer.tolist() == ["'=1+1"] * 6
    run("set", "add", "Seen", "--search", "saw")
    run("set", "remove", "Seen", run("set", "show", "Seen").split()[0])
    assert run("set", "list") == "approved: 4 items\nSeen: 2 items\n"
    run("profile", "save", "exam", "--method", "bert", "--threshold", 16)
    assert json.loads(run("profile", "list", "--json"))["threshold"] == 16
    assert "type drag. Too few" in run("tune", "--method", "bert", "--reviewer", "=1+1")


def test_a_closed_study_reopens_for_those_who_had_not_finished(workspace):
    study = add_study(workspace)
    judge(workspace, study, "Ann", "a")
    judge(workspace, study, "Ben", "a", finish=False)
    for _ in range(2):
        run("study", "close", "trial")
    assert "Ann: 1 judged, finished\n  Ben: 1 judged\n" in run("study", "reopen", "trial")
    judge(workspace, study, "Ben", "r")
    with pytest.raises(ClozeworkError, match="not ended for anyone"):
        run("study", "reopen", "trial")
