"""The frame round the pages."""

import pytest
from playwright.sync_api import expect

IS_UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + 2, x + width - 2].every((at) =>
    element.contains(document.elementFromPoint(at, y + height / 2)));
}"""


def test_every_tab_is_in_sight_under_its_job_at_any_width(open_page):
    page = open_page("Library")
    tabs = page.get_by_role("tab")
    expect(tabs).to_have_count(8)
    expect(tabs.filter(has_text="Article")).to_have_accessible_description("Make tests")
    for width in (1280, 1024, 768, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert [tab.inner_text() for tab in tabs.all() if not tab.evaluate(IS_UNCOVERED)] == []


@pytest.mark.parametrize("width", [1280, 768])
def test_an_error_moves_the_page_down_and_covers_nothing(open_page, width):
    page = open_page("Library")
    page.set_viewport_size({"width": width, "height": 600})
    look_up = page.get_by_role("button", name="Look up", exact=True)
    look_up.evaluate("(button) => button.scrollIntoView({ block: 'start' })")
    assert page.evaluate("scrollY") > 0
    look_up.click()
    expect(page.get_by_role("alert")).to_contain_text("no words")
    assert look_up.evaluate(IS_UNCOVERED)
