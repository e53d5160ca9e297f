"""The editor, drafts and names, on every page that shows an item."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from review.making import add_study, drag, item, judge

from clozework.corpus.blocklists import BlockLists
from clozework.items import Entry, Settings
from clozework.review import names
from clozework.review.judgments import Judgments
from clozework.review.profiles import Profiles
from clozework.review.studies import Studies
from clozework.sets import Sets
from clozework.sets.column import Column
from clozework.sets.draft import Draft
from clozework.sets.drafts import Drafts
from clozework.workspace import Workspace

PETS = drag(item("The [cat] purrs.", clue="a small pet", meaning="an animal"), "A [dog] barks.")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def sentence(page):
    return page.get_by_label("Sentence", exact=True)


def test_an_item_is_edited_on_compare_and_again_in_its_set(server, open_page):
    column = Column("Calibrated", Settings(), (Entry("cat"), Entry("dog")), tests=(PETS,))
    Drafts(server.workspace, "compare", "Editor").start(Draft(columns=(column,)))
    page = open_page("Compare", reviewer="Editor")
    cat, dog = page.locator(".item").all()
    expect(cat).to_contain_text("Cluea small petMeaningan animal")
    press(cat, "Edit")
    sentence(page).fill("My grey cat purrs.")
    press(cat, "Approve")
    expect(cat).to_contain_text("✓ Approved")
    expect(cat.locator(".sentence")).to_have_text("My grey cat purrs.")
    dog.get_by_role("button", name="Approve").dblclick()
    expect(page.locator(".column")).to_contain_text("2 approved")
    press(page, "Undo")
    expect(page.locator(".column")).to_contain_text("1 approved")
    page.reload()
    expect(page.locator(".column")).to_contain_text("1 approved")

    press(page, "Worksheet or quiz")
    press(page, "Edit “cat”")
    name = page.get_by_label("Set", exact=True).input_value()
    page.get_by_label("Other right answers").fill("kitten, cloud")
    page.get_by_label("Format").select_option("json")
    with page.expect_download() as started:
        press(page, "Download 1 item")
    (test,) = json.loads(started.value.path().read_bytes())["tests"]
    assert test["bank"] == ["cat", "dog", "river"]
    assert [test["items"][0][part] for part in ("accepted", "clue")] == [
        ["kitten", "cloud"],
        "a small pet",
    ]
    press(page, "Undo: edit")
    expect(page.get_by_text("also kitten")).to_have_count(0)
    press(page, "Delete")
    page.get_by_text("Deleted sets", exact=True).click()
    press(page, f"Bring back {name}")
    expect(page.get_by_label("Set", exact=True)).to_have_value(name)


def test_ctrl_enter_hands_over_the_keys_and_a_saved_profile_beats_an_old_slider(server, open_page):
    profiles, loose = Profiles(server.workspace), Settings(method="bert", threshold=5, seed=1)
    profiles.save("Mine", loose)
    page = open_page("Compare", reviewer="Keys")
    words, slider = page.get_by_label("Words", exact=True), page.get_by_role("slider").first
    page.get_by_label("Method", exact=True).select_option(label="Profile: Mine")
    page.get_by_label("Compare with").select_option("")
    page.get_by_label("English").select_option("british")
    words.fill("water")
    words.press("Control+Enter")
    expect(page.get_by_text("The tests are ready.")).to_be_visible()
    page.keyboard.type("a")
    expect(page.locator(".column")).to_contain_text("1 approved")
    expect(words).to_have_value("water")
    assert server.workspace.setting("variety") == "british"
    page.get_by_label("English").select_option("")

    slider.press("End")
    profiles.save("Mine", replace(loose, threshold=7))
    for tab in ("Export", "Compare"):
        page.get_by_role("tab", name=tab).click()
    with page.expect_download():  # by now the page has read the profiles again
        press(page, "Download approved items as CSV")
    press(page, "Generate")
    expect(slider).to_have_value("7")
    expect(page.locator(".column")).to_contain_text("1 approved")


def test_each_action_in_a_study_lands_on_its_own_item(server, open_page):
    study = add_study(server.workspace, words=("pen", "cup", "hat"))
    page = open_page("Review", reviewer="Careful")
    press(page.get_by_role("region", name=study.name, exact=True), "Start")
    page.get_by_role("button", name="Approve").dblclick()
    expect(page.get_by_text("1 of 6 judged")).to_be_visible()
    page.keyboard.type("rcdull\n")
    expect(page.locator(".item").nth(1)).to_contain_text("dull")
    page.locator(".item").nth(2).click()
    page.keyboard.type("cfine")
    page.locator(".item").first.click()
    expect(page.locator("[aria-current]")).to_contain_text("pen")
    page.keyboard.type("e")
    sentence(page).fill("I write with a pen.")
    press(page, "Approve")
    expect(page.locator("[aria-current]")).to_contain_text("hat")
    expect(page.locator("[aria-current]")).to_contain_text("fine")
    table = Judgments(server.workspace).table(study=study.id).sort_values("slot")
    assert table[["verdict", "comment", "final_sentence"]].fillna("").to_numpy().tolist() == [
        ["approve", "", "I write with a pen."],
        ["reject", "dull", "Here is a cup."],
        ["", "fine", "Here is a hat."],
    ]


@pytest.fixture
def shared(tmp_path, launch):
    """Teacher made a study, and Ben is part of the way through it."""
    workspace = Workspace(tmp_path / "shared")
    study = add_study(workspace)
    names.note_maker(workspace, "Teacher")
    judge(workspace, study, names.rename(workspace, "Teacher", "Ben"), "a", finish=False)
    workspace.set_setting("ReviewPage:ben", study.id)
    return launch(workspace)


def test_a_new_tab_asks_who_is_working_before_it_opens_anyones_study(shared, open_page):
    page = open_page("Review", on=shared, is_new=True)
    expect(page.get_by_text("Who is working?")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("")
    press(page, "Teacher")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    page.get_by_label("Your name").fill("Ben")
    page.get_by_label("Your name").blur()
    expect(page.get_by_text("1 of 6 judged")).to_be_visible()


def test_nothing_is_replaced_removed_or_locked_without_a_question(shared, open_page):
    workspace, questions = shared.workspace, []
    (study,) = Studies(workspace).all()
    judge(workspace, study, "Teacher", "a")
    Profiles(workspace).save("Exam", Settings(method="frequency"))
    BlockLists(workspace).save("Ours", ["exam"])
    page = open_page("Results", reviewer="Teacher", on=shared)
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    press(page, "End the study for them")
    page.get_by_role("tab", name="Library").click()
    press(page, "Remove Ours")
    page.get_by_role("tab", name="Tune").click()
    page.get_by_label("Profile name").fill("exam")
    with page.expect_event("dialog"):
        page.get_by_label("Profile name").press("Enter")
    assert [question.split()[0] for question in questions] == ["End", "Remove", "There"]
    assert Studies(workspace).finished_by("Ben") == []
    assert (Profiles(workspace).get("Exam").method, [*BlockLists(workspace).all()]) == (
        "frequency",
        ["Ours"],
    )


def test_a_stopped_check_says_what_is_left_and_outlasts_a_reload(server, open_page):
    page = open_page("Check my test", reviewer="Checker")
    text = "\n".join(f"{n}. Room {n} has a big [window|hungry|quickly]." for n in range(1, 151))
    page.get_by_label("Your test").fill(text)
    press(page, "Check")
    expect(page.get_by_role("heading", name="150 gaps in your test")).to_be_visible()
    press(page, "Cancel")
    page.reload()
    expect(page.get_by_label("Your test")).to_have_value(text)
    expect(page.get_by_role("button", name="Check the rest")).to_be_visible()
    expect(page.get_by_label("Gap 150")).to_contain_text("Not checked")
    page.get_by_label("Set to add to").fill("Rooms")
    press(page, "Add to set")
    expect(page.get_by_text("Added 150 items")).to_be_visible()
    assert Sets(server.workspace).members("Rooms")[0].item.prompt == "Room 1 has a big ___."
