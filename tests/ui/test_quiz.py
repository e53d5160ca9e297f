"""The exported HTML quiz, solved offline on a phone-sized screen."""

from dataclasses import replace

import pytest
from export.samples import CHOICE, DRAG, EVERYTHING
from playwright.sync_api import expect

from clozework.export import export
from clozework.generate import TEST_TYPES


@pytest.fixture
def open_quiz(browser, tmp_path):
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, offline=True
    )
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def open_file(*tests):
        (tmp_path / "quiz.html").write_bytes(export("Unit <4>", tests, "html").data)
        page.goto((tmp_path / "quiz.html").as_uri())
        return page

    yield open_file
    context.close()
    assert faults == []


def word(page, text):
    return page.get_by_role("group").get_by_role("button", name=text, exact=True)


def gap(page, number):
    return page.locator(".gap").nth(number - 1)


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_every_type_is_solved_by_mouse_touch_and_keyboard(open_quiz):
    page = open_quiz(*EVERYTHING)
    expect(page.get_by_role("heading", level=1)).to_have_text("Unit <4>")
    expect(page.get_by_text("Use <b>bold</b> & </script> in your")).to_be_visible()
    assert "kitchen" not in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    word(page, "board").drag_to(gap(page, 1))
    screen = page.context.new_cdp_session(page)
    path = [[centre(word(page, "water"))], [centre(gap(page, 2))], []]
    for kind, points in zip(("touchStart", "touchMove", "touchEnd"), path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(gap(page, 2)).to_have_text("water")
    word(page, "essay").press("Enter")
    page.keyboard.press("Enter")

    gap(page, 4).tap()
    page.keyboard.type("TCHEN \non't\ncolor")
    word(page, "drank").tap()
    word(page, "bridge").tap()
    for number, text in ((9, "train"), (10, "train"), (11, "sea")):
        word(page, text).tap()
        gap(page, number).tap()

    page.get_by_role("button", name="Listen: Gap 12").tap()
    page.wait_for_function("() => document.querySelector('audio').currentTime > 0")
    page.keyboard.type("hospital\numbrella\n\n")
    expect(page.get_by_role("status")).to_have_text("13 of 13 right")


def test_mistakes_are_marked_shown_and_cleared(open_quiz):
    page = open_quiz(DRAG, replace(CHOICE, passage=True))
    for number, text in ((1, "ticket"), (2, "water"), (3, "essay")):
        word(page, text).tap()
        gap(page, number).tap()
    gap(page, 3).tap()
    gap(page, 4).select_option("drank")
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_role("status")).to_have_text("2 of 5 right")
    page.get_by_role("button", name="Show answers").tap()
    expect(page.locator(".mark")).to_have_text(["✗ board", "✓", "✗ essay", "✓", "✗ bridge"])
    page.get_by_role("button", name="Start again").tap()
    expect(page.get_by_role("status")).to_have_text("0 of 5 answered")


@pytest.mark.parametrize("test", [DRAG, CHOICE], ids=["bank", "options"])
def test_a_type_that_is_spoken_has_a_button_for_each_word(open_quiz, monkeypatch, test):
    monkeypatch.setattr(TEST_TYPES[test.type], "spoken", True)
    page = open_quiz(replace(test, items=test.items[:1]))
    page.get_by_role("button", name="Listen: Gap 1").click()
    word(page, test.items[0].answer).click()
    gap(page, 1).click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("1 of 1 right")
