import csv
import io
import json
import re
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from clozework.corpus.library import Library
from clozework.database import reading
from clozework.items import Missing, Settings
from clozework.model.interface import BACKGROUND
from clozework.progress import silent
from clozework.review.judgments import Judgments
from clozework.review.profiles import Profiles
from clozework.sets import Sets
from clozework.sets.column import Column
from clozework.sets.drafts import Drafts
from clozework.ui.compare import ComparePage
from clozework.ui.session import Session

WORDS = "water, door, school"


def set_seed(page, seed):
    """Without one, the BERT filter draws other sentences each time."""
    page.get_by_text("More options").click()
    page.get_by_label("Seed").fill(seed)
    page.get_by_text("More options").click()


def generate(page, words, *, first="bert", second="", type="drag"):
    page.get_by_label("Words", exact=True).fill(words)
    page.get_by_label("Method", exact=True).select_option(first)
    page.get_by_label("Compare with").select_option(second)
    page.get_by_label("Test type").select_option(type)
    page.get_by_role("button", name="Generate").click()
    page.get_by_text("The tests are ready.").or_(page.locator(".errors .notice")).wait_for()
    assert page.get_by_role("alert").all_text_contents() == [""]


def download(page, format):
    with page.expect_download() as saved:
        page.get_by_role("button", name=f"Download approved items as {format}").click()
    return Path(saved.value.path()).read_text(encoding="utf-8-sig")


def verdicts_of(server, reviewer):
    table = Judgments(server.workspace).table()
    return sorted(table[table.reviewer == reviewer].verdict)


def test_generate_judge_reload_and_export(server, open_page):
    page = open_page("Compare", reviewer="=1+1")
    expect(page.get_by_role("button", name="Add a corpus")).to_be_visible()
    set_seed(page, "1")
    generate(page, f"{WORDS}, zzyzzx", second="frequency")
    new, old = page.locator(".column").all()
    for column in (new, old):
        expect(column.locator(".item")).to_have_count(3)
        expect(
            column.get_by_role("list", name="Word bank").first.get_by_role("listitem")
        ).to_have_count(5)
        expect(column).to_contain_text("1 word got no test")
        expect(column).to_contain_text("Model’s guesses")
    approved, rejected, _ = sentences = new.locator(".sentence").all_text_contents()

    page.get_by_role("tab", name="Compare").click()
    page.mouse.move(0, 0)
    page.keyboard.type("ar")
    page.get_by_label("Words", exact=True).press_sequentially(" a bad gap")
    expect(new).to_contain_text("1 approved, 1 rejected")

    page.reload()
    expect(new.locator(".sentence")).to_have_text(sentences)
    expect(new).to_contain_text("1 approved, 1 rejected")
    assert verdicts_of(server, "=1+1") == ["approve", "reject"]
    cells = [cell for row in csv.reader(io.StringIO(download(page, "CSV"))) for cell in row]
    tests = json.loads(download(page, "JSON"))["tests"]
    for exported in (cells, [item["sentence"] for test in tests for item in test["items"]]):
        assert approved in exported
        assert rejected not in exported

    new.get_by_role("button", name="Approve all shown").click()
    expect(new).to_contain_text("2 approved, 1 rejected")
    new.get_by_role("button", name="Approved").first.click()
    expect(new).to_contain_text("1 approved, 1 rejected")


def test_sliders_another_sentence_and_rivals(server, open_page):
    page = open_page("Compare", reviewer="Slider")
    set_seed(page, "1")
    generate(page, "house", type="finish")
    page.get_by_label("Among the top guesses").fill("1")
    threshold = page.get_by_role("slider").first
    threshold.press("End")
    expect(page.get_by_text("1 word got no test")).to_be_visible()
    threshold.press("Home")
    expect(page.locator(".item")).to_have_count(1)

    first = page.locator(".sentence").text_content()
    page.get_by_role("button", name="Approve", exact=True).click()
    page.get_by_role("button", name="Another sentence").click()
    expect(page.locator(".sentence")).not_to_have_text(first)
    assert verdicts_of(server, "Slider") == []

    generate(page, "big, nice, little", first="frequency")
    page.get_by_role("button", name="Approve all shown").click()
    expect(page.locator(".column")).to_contain_text("3 approved")
    offer = page.get_by_role("button", name="Accept ").first
    rival = offer.get_attribute("aria-label").removeprefix("Accept ")
    offer.click()
    expect(page.get_by_role("button", name=f"Stop accepting {rival}")).to_be_visible()
    tests = Sets(server.workspace, "Slider").tests("approved")
    assert (rival,) in [item.accepted for test in tests for item in test.items]


def test_a_syllabus_and_a_profile_become_a_set(server, open_page, tmp_path):
    book = Workbook()
    for row in [("Term 1",), (), ("Unit", "Word"), (1, "train"), (1, "look after"), (2, "milk")]:
        book.active.append(row)
    book.save(tmp_path / "syllabus.xlsx")
    Profiles(server.workspace).save("Easy", Settings(method="frequency", type="finish"))
    page = open_page("Compare", reviewer="Syllabus")

    page.locator("input[type=file]").set_input_files(tmp_path / "syllabus.xlsx")
    expect(page.get_by_label("Words", exact=True)).to_have_value("train, look after, milk")
    page.get_by_label("Method", exact=True).select_option(label="Profile: Easy")
    expect(page.get_by_label("Test type")).to_have_value("finish")
    page.get_by_label("Compare with").select_option("")
    page.get_by_text("Prepare ahead").click()
    page.get_by_role("button", name="Prepare", exact=True).click()
    expect(page.get_by_text("Ready: 3 of 3 words.")).to_be_visible()
    page.get_by_role("button", name="Generate").click()
    expect(page.get_by_text("The tests are ready.")).to_be_visible()
    page.get_by_role("button", name="Approve all shown").click()
    expect(page.locator(".column")).to_contain_text("3 approved")
    page.get_by_role("button", name="Worksheet or quiz").click()

    expect(page.get_by_role("tab", name="Export")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_label("Set", exact=True)).to_have_value(re.compile("Lesson"))
    entries = Sets(server.workspace).members(page.get_by_label("Set", exact=True).input_value())
    assert [entry.item.word for entry in entries] == ["train", "look after", "milk"]


def test_words_without_a_test_are_tried_again_and_the_rest_is_made_after_a_reload(
    server, open_page
):
    page = open_page("Compare", reviewer="Speller")
    generate(page, f"{WORDS}, kitchin", first="frequency")
    sentences = page.locator(".sentence").all_text_contents()
    page.get_by_text("1 word got no test").click()
    page.get_by_label("Correct any spelling").fill("kitchen, Water")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".item")).to_have_count(4)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.get_by_text("got no test")).to_have_count(0)

    with reading(server.workspace.work) as db:
        (tab,) = db.execute("SELECT tab FROM drafts WHERE reviewer = 'Speller'").fetchone()
    drafts = Drafts(server.workspace, "compare", "Speller", tab)
    (column,) = drafts.current().columns
    assert (column.tests[0].type, column.tests[-1].type) == ("drag", "finish")
    # As if the tab had been closed before the last test came.
    drafts.change(None, lambda draft: draft.with_column(replace(column, tests=column.tests[:-1])))
    page.reload()
    page.get_by_role("button", name="Make the rest").click()
    expect(page.locator(".item")).to_have_count(4)
    assert page.locator(".sentence").all_text_contents()[:3] == sentences
    expect(page.get_by_role("list", name="Word bank")).to_have_count(len(column.tests) - 1)


def test_her_own_book_comes_first_and_the_library_fills_in(
    launch, equip, workspace, generator, open_page
):
    own = "We cook all our meals in the kitchen at home."
    Library(equip(workspace), generator.models).add_text(own, name="Unit 3")
    page = open_page("Compare", on=launch(workspace), reviewer="Teacher")
    page.get_by_text("More options").click()
    page.get_by_label("Take sentences from").select_option("Unit 3")
    generate(page, "kitchen, giraffe", first="calibrated", type="dictation")
    expect(page.get_by_text("1 word got no test")).to_be_visible()
    page.locator(".gap").click()
    page.keyboard.press("a")
    expect(page.get_by_text("1 approved")).to_be_visible()

    page.reload()
    page.get_by_text("More options").click()
    expect(page.get_by_label("Take sentences from")).to_have_value("Unit 3")
    page.get_by_label("Take sentences from").select_option("")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator(".item")).to_have_count(2)
    expect(page.locator(".sentence").first).to_contain_text("We cook all our meals")


def test_a_pause_in_typing_starts_on_the_words(open_page):
    page = open_page("Compare", reviewer="Typist")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(str(f))))
    page.reload()
    page.get_by_label("Words", exact=True).fill("water, do")
    for _ in range(600):
        if asked := [frame for frame in sent if "anticipate" in frame]:
            break
        page.wait_for_timeout(100)
    assert '"words":"water, do"' in asked[0] and '"is_typing":true' in asked[0]
    expect(page.locator(".item")).to_have_count(0)


def test_anticipating_takes_the_first_whole_words_and_freezes_no_shuffle(
    workspace, equip, many_words, monkeypatch
):
    page, asked = ComparePage(Session(equip(workspace))), []

    def stream(words, settings, **_):
        for entry in words:
            asked.append((settings.method, entry.word, BACKGROUND.get()))
            yield Missing(entry.word, "")

    def anticipate(typed, is_typing):
        asked.clear()
        sides = [Column(name, Settings(method=name)) for name in ("bert", "calibrated")]
        copy_context().run(page.anticipate, {"words": typed}, is_typing, sides, silent)
        return [word for _, word, _ in asked]

    monkeypatch.setattr(page.session.generator, "stream", stream)
    assert anticipate("", True) == anticipate("wat", True) == []
    assert anticipate("water, look ", True) == anticipate("water ", True) == ["water"]
    assert anticipate("water, look after", False) == ["water", "look after"]
    assert anticipate(", ".join(many_words), False) == many_words[:10]
    assert {(method, gives_way) for method, _, gives_way in asked} == {("calibrated", True)}
    assert page.show([])["columns"] == []


@pytest.fixture
def many_words(generator):
    """Enough that a job is far from its end when it is cancelled."""
    return generator.library.word_levels.words_at("A1")[:500]


def test_limits_and_cancelling(open_page, many_words):
    page = open_page("Compare", reviewer="Canceller")
    words, go = page.get_by_label("Words", exact=True), page.get_by_role("button", name="Generate")
    page.get_by_label("Method", exact=True).select_option("bert")
    page.get_by_label("Test type").select_option("finish")
    words.clear()
    go.click()
    expect(page.get_by_role("alert")).to_contain_text("There are no words yet")
    words.fill(", ".join(a + b for a in many_words[:40] for b in many_words[:40]))
    go.click()
    expect(page.get_by_role("alert")).to_contain_text("a page holds 1,000")

    words.fill(", ".join(many_words))
    go.click()
    expect(page.locator(".column").first).to_contain_text("words to go")  # not an earlier board
    expect(page.locator(".item").first).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".column").first).to_contain_text("words not reached")
    expect(page.get_by_role("progressbar")).to_have_count(0)
