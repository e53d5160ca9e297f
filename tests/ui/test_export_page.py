"""The Export page, from an empty workspace to files for class."""

from export import readers
from export.samples import DRAG, EVERYTHING, FINISH
from playwright.sync_api import expect

from clozework.corpus.blocklists import BlockLists
from clozework.export import export
from clozework.sets import Sets


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_a_set_is_imported_arranged_tried_and_downloaded(workspace, launch, open_page, tmp_path):
    BlockLists(workspace).save("Mine", ["hospital"])
    page = open_page("Export", on=launch(workspace))
    answers = page.locator(".entry .gap")
    expect(page.get_by_text("Nothing is approved yet")).to_be_visible()
    (tmp_path / "set.json").write_bytes(export("Unit 4", EVERYTHING, "json").data)
    page.locator("input[type=file]").set_input_files(tmp_path / "set.json")
    expect(page.get_by_text("13 items in 5 tests")).to_be_visible()
    expect(page.get_by_text("Use <b>bold</b> & </script> in your")).to_be_visible()

    expect(page.get_by_role("group", name="Warnings")).to_contain_text("hospital")
    page.get_by_label("Format").select_option("h5p")
    expect(page.get_by_role("group", name="Left out")).to_contain_text("works in a hospital")
    expect(page.get_by_text("The site needs")).to_contain_text("Drag the Words")
    name, data = download(page, "Download the other 11 items")
    assert (name, len(readers.h5p(data)[1])) == ("Unit-4.h5p", 11)

    press(page, "Try as a learner")
    quiz = page.frame_locator("iframe")
    quiz.get_by_role("button", name="Listen: Gap 12").click()
    page.frames[1].wait_for_function("() => document.querySelector('audio').currentTime > 0")
    page.keyboard.type("hospital")
    quiz.get_by_role("button", name="Check").click()
    expect(quiz.get_by_role("status")).to_have_text("1 of 13 right")
    press(page, "Back to the set")

    page.get_by_label("Search").fill("МОСКВА")
    expect(answers).to_have_text(["kitchen"])
    page.get_by_label("Select all").check()
    page.get_by_label("Search").fill("")
    expect(answers).to_have_count(13)
    page.get_by_label("Test type").select_option("choice")
    expect(answers).to_have_text(["drank", "bridge"])
    page.get_by_label("Select all").check()
    page.get_by_label("Test type").select_option("")
    expect(page.get_by_text("3 selected")).to_be_visible()
    page.get_by_label("Set to add to").fill("Friday")
    press(page, "Add to set")

    page.get_by_label("Set", exact=True).select_option("Friday")
    expect(answers).to_have_text(["kitchen", "drank", "bridge"])
    press(page, "Move test 1 down")
    expect(answers).to_have_text(["drank", "bridge", "kitchen"])
    press(page, "Move “bridge” up")
    expect(answers).to_have_text(["bridge", "drank", "kitchen"])
    page.get_by_label("her tea slowly").check()
    press(page, "Remove")
    expect(answers).to_have_count(2)
    press(page, "Rename")
    page.get_by_label("New name").fill("Monday")
    press(page, "Save")
    expect(page.get_by_label("Set", exact=True)).to_have_value("Monday")

    page.reload()
    expect(answers).to_have_text(["bridge", "kitchen"])
    page.get_by_label("Format").select_option("csv")
    name, data = download(page, "Download 2 items")
    assert name == "Monday.csv"
    assert [row["answer"] for row in readers.csv_rows(data)] == ["bridge", "kitchen"]
    press(page, "Delete")
    expect(answers).to_have_count(13)


def test_a_new_bank_is_used_only_once_it_is_approved(workspace, launch, open_page):
    sets = Sets(workspace)
    sets.import_tests("To regroup", [FINISH, DRAG])
    page = open_page("Export", on=launch(workspace))
    page.get_by_label("Set", exact=True).select_option("To regroup")
    expect(page.get_by_label("Title")).to_have_attribute("placeholder", "To regroup")
    page.get_by_label("Make new tests of type").select_option("drag")
    press(page, "Regroup")
    outcome = page.get_by_role("heading", name="New tests").or_(page.locator(".errors .notice"))
    assert outcome.inner_text() == "New tests to approve"
    assert sets.tests("To regroup")[0] == FINISH
    proposed = {proposal.test.bank for proposal in sets.contents("To regroup").proposals}
    press(page, "Approve all")
    expect(page.get_by_label("Search")).to_be_visible()
    assert proposed <= {test.bank for test in sets.tests("To regroup")}
