"""Review, Results and Tune, worked as a reviewer works them."""

from dataclasses import asdict

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect
from review.making import ARMS, add_study, drag

from clozework.items import Settings
from clozework.review.design import Arm, Design, Offer
from clozework.review.judgments import Judgments
from clozework.review.orders import Order, Orders
from clozework.review.profiles import Profiles
from clozework.review.studies import Studies
from clozework.sets import Sets
from clozework.workspace import Workspace


@pytest.fixture
def served(workspace, launch):
    return launch(workspace)


def press(page, keys, judged=None):
    page.keyboard.type(keys)
    if judged:
        expect(page.get_by_text(f"{judged} judged")).to_be_visible()


def current(page):
    return page.locator("[aria-current]")


def start(page):
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_role("progressbar", name="Judged")).to_be_visible()


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a study file").click()
    chooser.value.set_files(path)


def test_a_whole_study_by_two_reviewers_in_two_tabs(served, open_page, tmp_path):
    ann = open_page("Review", reviewer="Ann", on=served)
    ann.get_by_label("Study name").fill("Pilot")
    ann.get_by_label("Words from").select_option("typed")
    ann.get_by_label("Words", exact=True).fill("kitchen, ticket, umbrella")
    ann.get_by_label("Second method", exact=True).select_option("bert")
    ann.get_by_text("More options").click()
    ann.get_by_label("Seed").fill("1")
    ann.get_by_role("button", name="Create the study").click()
    press(ann, "", "0 of 6")
    ben = open_page("Review", reviewer="=1+1", on=served)
    start(ben)

    press(ann, "a1", "2 of 6")
    press(ben, "a", "1 of 6")
    expect(ben.locator(".item .badge")).to_have_text(["✓ Approved"])
    press(ann, "u", "1 of 6")
    press(ann, "2", "2 of 6")
    expect(ann.locator(".item .badge").nth(1)).to_have_text("✕ Rejected: several answers fit")
    press(ann, "e")
    sentence = ann.get_by_label("Sentence", exact=True)
    original = sentence.input_value()
    sentence.fill("The answer has gone.")
    press(ann, "\n")
    expect(ann.get_by_role("alert")).not_to_be_empty()
    sentence.fill(f"Well, {original}")
    press(ann, "\n")
    expect(ann.get_by_text("Checked again")).to_be_visible()
    expect(ann.get_by_role("alert")).to_be_empty()
    expect(current(ann)).to_contain_text("Edited")
    press(ann, "aaaa", "6 of 6")
    press(ann, "f")
    expect(ann.get_by_text("Not counted until they finish: =1+1.")).to_be_visible()

    ben.get_by_role("tab", name="Results").click()
    expect(ben.get_by_text("The results open when you finish")).to_be_visible()
    ben.get_by_role("button", name="Judge this study").click()
    expect(ben.get_by_role("tabpanel", name="Review")).to_be_focused()
    press(ben, "aaaar", "6 of 6")
    press(ben, "f")
    expect(ben.get_by_role("heading", name="3 disputed items")).to_be_visible()
    expect(ben.get_by_text("No clear difference between")).to_be_visible()
    assert "Approved after an edit" in download(ben, "report", tmp_path).read_text(encoding="utf-8")
    assert len(pd.read_csv(download(ben, "judgments (CSV)", tmp_path))) == 12
    approved = [entry.item.sentence for entry in Sets(served.workspace).members("approved")]
    assert any(sentence.startswith("Well, ") for sentence in approved)


def test_nothing_that_would_unblind_is_sent_and_a_colleagues_file_merges_back(
    served, launch, open_page, tmp_path
):
    add_study(served.workspace, mode="side", solve_first=True)
    ann = open_page("Review", reviewer="Ann", on=served)
    sent = download(ann, "Send to a colleague", tmp_path)

    ben = open_page("Review", reviewer="Ben", on=launch(Workspace(tmp_path / "away")))
    received = []
    ben.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: received.append(str(f)))
    )
    ben.reload()
    open_file(ben, sent)
    start(ben)
    press(ben, "13dog\n")
    expect(ben.get_by_text("You solved it.")).to_have_count(1)
    expect(ben.get_by_text("You answered “hen”.")).to_be_visible()
    press(ben, "rrraaa", "6 of 7")
    press(ben, "y", "7 of 7")
    frames = "".join(received)
    assert "We all saw the" in frames
    for secret in ("Old way", "New way", "17.25", "rivalword", "guessword", "secret-model"):
        assert secret not in frames
    press(ben, "f")
    expect(ben.get_by_text("Times preferred: Old way 0, New way 1")).to_be_visible()
    ben.get_by_role("tab", name="Review").click()
    back = download(ben, "Send my judgments", tmp_path)

    for message in ("Merged 7 new judgments by Ben.", "has every judgment in this file already"):
        open_file(ann, back)
        expect(ann.get_by_text(message)).to_be_visible()
    expect(ann.get_by_text("✓ Ben finished")).to_be_visible()


def test_typing_a_comment_judges_nothing_and_a_kill_loses_nothing(served, launch, open_page):
    awkward = drag("Use <b>[bold]</b> & </script> here.", "A [MASK] is text.", "The [end].")
    steps = [[Offer(arm, awkward)] for arm in (0, 1)]
    Studies(served.workspace).add("<i>Awkward", Design(arms=ARMS, seed=1), steps)
    page = open_page("Review", reviewer="Ann", on=served)
    start(page)
    expect(current(page)).to_have_text("Use <b>bold</b> & </script> here.")
    page.mouse.move(5, 700)
    press(page, "aca bad gap\n", "1 of 6")
    expect(current(page)).to_contain_text("a bad gap")
    press(page, "ovisor\n")
    expect(current(page)).to_contain_text("visor")
    press(page, "3", "2 of 6")

    server = psutil.Process(served.process.pid)
    for process in [server, *server.children(recursive=True)]:
        process.kill()
    page = open_page("Review", reviewer="Ann", on=launch(served.workspace))
    expect(current(page)).to_have_text("The end.")
    table = Judgments(served.workspace).table()
    assert table[["verdict", "comment"]].to_numpy().tolist() == [
        ["approve", ""],
        ["reject", "a bad gap"],
    ]


def test_a_half_made_study_goes_on_after_a_reload(served, open_page):
    arms = (Arm("One", Settings(method="frequency")), Arm("Two", Settings(method="bert")))
    order = Order("Half made", Design(arms=arms, seed=1), ["kitchen", "ticket", "umbrella"])
    served.workspace.set_setting(f"draft:{order.id}", asdict(order))
    page = open_page("Review", reviewer="Ann", on=served)
    page.get_by_role("button", name="Go on making it").click()
    press(page, "", "0 of 6")
    assert Orders(served.workspace).all() == []


def test_a_tuning_round_ends_in_a_saved_profile(served, open_page):
    page = open_page("Tune", reviewer="Ann", on=served)
    page.get_by_label("Start from").select_option("bert")
    expect(page.get_by_label("Among the top guesses")).to_be_visible()
    page.get_by_role("button", name="Recommend").click()
    expect(page.get_by_text("Too few judgments")).to_be_visible()
    page.get_by_label("Words from").select_option("typed")
    page.get_by_label("Words", exact=True).fill("water, door, money, school, time, friend")
    page.get_by_label("Test type").select_option("dictation")
    page.get_by_label("Items to judge").fill("44")
    page.get_by_role("button", name="Start a tuning round").click()
    press(page, "", "0 of 44")
    press(page, "a" * 44, "44 of 44")
    press(page, "f")

    expect(page.get_by_text("you would approve")).to_be_visible()
    page.get_by_role("slider").first.press("End")
    expect(page.get_by_text("Now left out").first).to_be_visible()
    page.get_by_role("button", name="Recommend").click()
    expect(page.get_by_text("about 100% approved")).to_be_visible()
    recommended = float(page.get_by_role("slider").first.input_value())
    page.get_by_label("Profile name").fill("Exam")
    page.get_by_label("Profile name").press("Enter")
    expect(page.get_by_label("Start from")).to_have_value("profile:Exam")
    saved = Profiles(served.workspace).get("Exam")
    assert (saved.method, saved.threshold) == ("bert", recommended)
    assert saved.type == "dictation"
    page.get_by_role("button", name="Make tests with it").click()
    expect(page.get_by_label("Method", exact=True)).to_have_value("profile:Exam")
    page.get_by_role("tab", name="Article").click()
    expect(page.get_by_label("Profile", exact=True)).to_contain_text("Exam")


def test_a_table_of_outside_items_is_an_arm(served, open_page, tmp_path):
    table = tmp_path / "Chatbot.csv"
    table.write_text("word,sentence\nkitchen,We cook dinner in the ___.\n", encoding="utf-8")
    page = open_page("Review", reviewer="Ann", on=served)
    page.get_by_label("Second method", exact=True).select_option(label="Items from a table")
    page.get_by_label("Test type").select_option("dictation")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a table").click()
    chooser.value.set_files(table)
    page.get_by_role("button", name="Create the study").click()
    press(page, "", "0 of 2")
    press(page, "ar", "2 of 2")
    press(page, "f")
    expect(page.get_by_role("columnheader", name="Chatbot").first).to_be_visible()
