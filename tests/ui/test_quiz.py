"""The exported HTML quiz, solved offline on a phone-sized screen."""

from dataclasses import replace

import pytest
from export.samples import CHOICE, DICTATION, DRAG, EVERYTHING, VERB, item, stretches
from playwright.sync_api import expect

from clozework.export import export
from clozework.generate import TEST_TYPES
from clozework.items import Test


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
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_role("status")).to_have_text("2 of 5 right")


def test_neither_a_double_tap_nor_a_reload_loses_an_answer(open_quiz):
    phrase = Test("finish", (item("Please |look after| it.", hint="look"),))
    page = open_quiz(VERB, phrase, CHOICE)
    gap(page, 1).tap()
    page.keyboard.type("has lived\nDisappointment.\n-\nafter")
    word(page, "drank").tap()
    assert gap(page, 4).inner_text().startswith("look ")
    assert "sadness" not in page.locator("main").inner_text()
    for _ in range(2):
        page.touchscreen.tap(**centre(page.get_by_role("button", name="Check")))
    page.reload()
    expect(page.get_by_role("status")).to_have_text("5 of 6 right")
    expect(page.locator("input").first).to_have_value("has lived")
    expect(page.get_by_text("disappointment: sadness at a loss")).to_be_visible()


@pytest.mark.parametrize("size", [21, 60])
def test_every_word_of_a_large_bank_can_be_reached_from_its_gap(open_quiz, size):
    bank = tuple(f"wording{number}" for number in range(size))
    text = " ".join(f"This sentence needs [{each}]." for each in bank)
    page = open_quiz(Test("drag", stretches(text), bank, passage=True))
    gap(page, size).tap()
    for each in bank if size == 21 else bank[:1]:
        expect(word(page, each)).to_be_in_viewport(ratio=0.99)
    word(page, bank[-1]).tap()
    expect(gap(page, size)).to_have_text(bank[-1])
    expect(gap(page, size)).to_be_in_viewport()


def test_listen_stands_beside_its_gap(open_quiz):
    far = item("It was a long day. " * 20 + "She went to the |hospital|.")
    page = open_quiz(replace(DICTATION, items=(far,)))
    assert abs(centre(page.locator(".listen"))["y"] - centre(gap(page, 1))["y"]) < 20


@pytest.mark.parametrize("test", [DRAG, CHOICE], ids=["bank", "options"])
def test_a_type_that_is_spoken_has_a_button_for_each_word(open_quiz, monkeypatch, test):
    monkeypatch.setattr(TEST_TYPES[test.type], "spoken", True)
    page = open_quiz(replace(test, items=test.items[:1]))
    page.get_by_role("button", name="Listen: Gap 1").click()
    word(page, test.items[0].answer).click()
    gap(page, 1).click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("1 of 1 right")
