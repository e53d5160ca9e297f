import json
from dataclasses import replace

import pytest
from review.making import drag
from sets.scripted import UNKNOWN, Tab

from clozework.english import stretches
from clozework.errors import Cancelled, ClozeworkError
from clozework.generate import passage
from clozework.items import Settings, Test
from clozework.progress import silent
from clozework.review.judgments import Judgments
from clozework.sets import Sets
from clozework.sets.column import Column
from clozework.ui.article import ArticlePage

WORDS = "doctor, window, river"


@pytest.fixture
def tab(workspace):
    tab = Tab(workspace)
    tab.generate(WORDS)
    return tab


def test_a_second_lesson_leaves_the_first_alone_and_repeats_none_of_its_sentences(workspace, tab):
    tab.edit("doctor", accepted=["nurse"])
    tab.approve_all()
    shown, first = list(tab.draft.columns[0].tests), tab.page.save_set()
    tab.generate("doctor, teacher, garden")
    assert set(tab.verdicts().values()) == {None}
    tab.approve_all()
    second, sets = tab.page.save_set(), Sets(workspace)
    assert sets.tests(first) == shown
    assert shown[0].items[0].accepted == ("nurse",)
    assert [m.item.word for m in sets.members(second)] == ["doctor", "teacher", "garden"]
    assert sets.members(second)[0].item.sentence != shown[0].items[0].sentence
    assert tab.page.save_set() == second
    assert [each.summary for each in tab.page.drafts.earlier()] == [WORDS]


def test_a_sets_sentences_come_again_only_when_asked_for(workspace, tab):
    tab.approve_all()
    (saved,) = Sets(workspace).tests(tab.page.save_set())
    tab.page.start()
    tab.generate(WORDS, reuse=True)
    assert tab.draft.columns[0].tests == (saved,)


def test_a_chosen_sentence_outlasts_another_word_and_the_slider(tab):
    tab.another("doctor")
    tab.judge("doctor")
    chosen, window = tab.place("doctor"), tab.place("window").item
    tab.generate(f"{WORDS}, garden")
    assert tab.place("doctor") == chosen
    tab.slide(0.8)
    assert (tab.place("doctor").item, tab.place("doctor").test.bank) == (
        chosen.item,
        chosen.test.bank,
    )
    assert tab.place("window").item.sentence != window.sentence
    assert tab.verdicts() == {"doctor": "approve", "window": None, "river": None, "garden": None}


def test_an_accepted_answer_outlasts_generate_and_reaches_both_columns(workspace, tab):
    tab.generate(WORDS, labels="AB")
    tab.edit("doctor", "B", accepted=["nurse"])
    tab.judge("doctor", label="A")
    tab.generate(WORDS, labels="AB")
    assert [tab.place("doctor", label).item.accepted for label in "AB"] == [("nurse",)] * 2
    (member,) = Sets(workspace).members(tab.page.save_set())
    assert member.item.accepted == ("nurse",)


def test_work_on_a_word_or_type_that_is_dropped_comes_back_with_it(tab):
    tab.approve_all()
    (test,) = tab.draft.columns[0].tests
    tab.generate("doctor, window")
    assert (list(tab.verdicts()), tab.page.show([])["aside"]) == (["doctor", "window"], 1)
    tab.generate(WORDS, type="dictation")
    assert set(tab.verdicts().values()) == {None}
    tab.generate(WORDS)
    (back,) = tab.draft.approved()
    assert (set(back.items), back.bank) == (set(test.items), test.bank)


def test_a_colleagues_rejection_changes_neither_her_screen_nor_her_set(workspace, tab):
    tab.approve_all()
    ben = Tab(workspace, "Ben", "second")
    ben.generate(WORDS)
    ben.judge("doctor", "reject")
    assert set(tab.verdicts().values()) == {"approve"}
    sets = Sets(workspace, "Ann")
    assert len(sets.members(tab.page.save_set())) == len(sets.members("approved")) == 3


def test_two_tabs_of_one_name_keep_their_own_work_through_a_reload(workspace, tab):
    tab.judge("doctor")
    other = Tab(workspace, name="second")
    assert other.verdicts() == tab.verdicts()
    other.generate("garden")
    tab.judge("river", "reject")
    assert list(Tab(workspace, name="second").verdicts()) == ["garden"]
    assert Tab(workspace).verdicts() == {"doctor": "approve", "window": None, "river": "reject"}


def test_a_new_name_gets_the_tests_but_not_the_verdicts(tab):
    tab.judge("doctor")
    for name, verdict in (("Ben", None), ("Ann", "approve")):
        tab.page.session.reviewer = name
        tab.page.restore()
        assert tab.verdicts()["doctor"] == verdict


def test_the_download_is_what_is_shown_and_nothing_approved_earlier(tab):
    tab.approve_all()
    tab.generate("garden, teacher")
    tab.judge("garden")
    tab.edit("garden", sentence="Our garden is green.")
    (test,) = map(Test.from_dict, json.loads(tab.page.download("json").data)["tests"])
    assert test == replace(tab.place("garden").test, items=(tab.place("garden").item,))


def test_undo_takes_back_each_step_and_its_judgments(workspace, tab):
    drafts = [tab.draft]
    for step in (
        tab.approve_all,
        lambda: tab.another("river"),
        lambda: tab.edit("doctor", cue="x"),
    ):
        step()
        drafts.append(tab.draft)
    assert len(Sets(workspace).members("approved")) == 2
    for expected in reversed(drafts[:-1]):
        tab.page.undo()
        assert tab.draft == expected
    assert Sets(workspace).tests("approved") == []


def test_a_rejected_sentence_stays_rejected_when_it_is_swapped(workspace, tab):
    sentence = tab.place("river").item.sentence
    tab.judge("river", "reject")
    tab.another("river")
    assert Judgments(workspace).rejected_sentences("river") == {sentence}


def test_a_word_with_no_test_takes_her_own_sentence_or_a_respelling(tab):
    tab.generate(f"doctor, {UNKNOWN}")
    list(tab.page.retry("A", "kitchen", "finish", silent))
    tab.judge("kitchen")
    tab.generate(f"doctor, {UNKNOWN}, river")
    assert tab.verdicts() == {"kitchen": "approve", "doctor": None, "river": None}
    tab.page.start()
    tab.generate(f"doctor, {UNKNOWN}")
    tab.page.write("A", UNKNOWN, "We cook in the ___.")
    tab.generate(f"doctor, {UNKNOWN}")
    assert tab.place(UNKNOWN).item.prompt == "We cook in the ___."
    assert tab.draft.columns[0].missing == ()


def test_pasted_items_join_the_draft_and_stay(tab):
    text = "1. We drank [tea] at four.\n2. She [opened|ate|sang] the door."
    tab.page.paste("A", text)
    tab.generate("garden")
    assert {p.item.answer: p.test.type for p in tab.draft.places()} == {
        "opened": "choice",
        "tea": "drag",
        "garden": "drag",
    }
    with pytest.raises(ClozeworkError, match="here already"):
        tab.page.paste("A", text)


def test_several_sentences_for_a_word_never_share_a_test(tab):
    tab.generate("doctor, river", per_word="3")
    tests = tab.draft.columns[0].tests
    assert [[item.word for item in test.items] for test in tests] == [["doctor", "river"]] * 3
    assert len({item.sentence for test in tests for item in test.items}) == 6


def test_a_job_that_was_replaced_adds_nothing_and_a_stopped_one_resumes(tab):
    sides = [Column("A", Settings())]
    old = tab.page.generate({"words": "cat, dog, hen, fox"}, sides, silent)
    next(old), next(old)
    assert len(tab.draft.pending("A")) == 1
    list(tab.page.resume(silent))
    with pytest.raises(Cancelled):
        list(old)
    assert [place.item.word for place in tab.draft.places()] == ["cat", "dog", "hen", "fox"]


ARTICLE = (
    "A walk\n\nWe walkd to the river. Tom saw a boat there. It had a red sail. Then we went home."
)


@pytest.fixture
def article(workspace, monkeypatch):
    """Its `run(job, text, gaps)` gaps the first of "boat", "home", "river" and "sail"."""

    def gap_passage(generator, text, settings, *, gaps, progress, chosen):
        marked = [text.replace(word, f"[{word}]") for word in ("boat", "home", "river", "sail")]
        test = drag(*marked[:gaps])
        items = tuple(replace(item, id="") for item in stretches.cut(text, test.items))
        return passage.Passage(replace(test, items=items, passage=True), 0.5)

    def run(job, text=ARTICLE, gaps=""):
        form = {"text": text, "gaps": gaps, "words": ["river"], "type": "drag", "profile": ""}
        list(getattr(tab.page, job)(form, silent))

    monkeypatch.setattr(passage, "gap_passage", gap_passage)
    tab = Tab(workspace, page=ArticlePage)
    tab.run = run
    return tab


GAPPED, PRACTICE = "The text with gaps", "Tests for the chosen words"


def test_gapping_an_article_again_keeps_her_gaps_and_leaves_the_first_set_alone(workspace, article):
    sets = Sets(workspace)
    article.run("gap", gaps=2)
    article.edit("boat", GAPPED, accepted=["ship"])
    article.approve_all(GAPPED)
    first = article.page.save_set()
    saved = sets.tests(first)
    article.run("gap", gaps=4)
    assert article.verdicts() == {"river": None, "boat": "approve", "sail": None, "home": "approve"}
    article.approve_all(GAPPED)
    (second,) = sets.tests(article.page.save_set())
    assert sets.tests(first) == saved
    assert [stretches.whole_text(test) for test in (*saved, second)] == [ARTICLE] * 2
    assert [item.accepted for item in second.items] == [(), ("ship",), (), ()]
    assert [test.items for test in sets.tests("approved")] == [second.items]


def test_a_click_outlasts_the_check_of_an_earlier_gap_but_not_an_edit(article, monkeypatch):
    def click(meanwhile):
        def with_gap(generator, test, *_):
            meanwhile()
            return test, test.items[0]

        monkeypatch.setattr(passage, "with_gap", with_gap)
        return article.page.maker.toggle_gap(article.draft.column(GAPPED), 0, 2)

    article.run("gap", gaps=2)
    key = article.place("boat", GAPPED).key
    assert click(lambda: article.page.check(GAPPED, key))
    with pytest.raises(ClozeworkError, match="changed meanwhile"):
        click(lambda: article.edit("boat", GAPPED, accepted=["ship"]))


def test_a_cancelled_move_of_the_slider_does_not_undo_a_later_one(tab):
    def cancelled(*_):
        raise Cancelled

    tab.slide(0.2)
    with pytest.raises(Cancelled):
        list(tab.page.refilter("A", 0.1, None, cancelled))
    assert tab.draft.column("A").settings.threshold == 0.2


def test_a_typo_is_corrected_everywhere_and_costs_nothing(article):
    article.run("gap", gaps=2)
    article.run("generate")
    article.edit("home", GAPPED, sentence="Then we ran home.")
    for label in (GAPPED, PRACTICE):
        article.approve_all(label)
    practice = article.draft.column(PRACTICE).tests
    for job in ("generate", "gap"):
        article.run(job, ARTICLE.replace("walkd", "walked"), gaps=2)
        text, *others = article.draft.approved()
        assert stretches.whole_text(text) == ARTICLE.replace("walkd", "walked").replace(
            "went", "ran"
        )
        assert (len(text.items), tuple(others)) == (2, practice)


def test_another_article_begins_a_draft_and_the_old_one_can_be_reopened(article):
    article.run("gap", gaps=1)
    article.approve_all(GAPPED)
    article.run("generate", "Bees make honey from flowers beside every river.")
    assert article.verdicts() == {"river": None}
    (earlier,) = article.page.drafts.earlier()
    assert article.page.start(earlier.document)["text"] == ARTICLE
    assert article.verdicts() == {"boat": "approve"}
