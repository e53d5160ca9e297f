"""Notebooks served as pages, in a real browser."""

from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

import clozework


@pytest.fixture
def open_notebook(launch, browser, workspace):
    """The test fails if a script throws or anything is fetched from outside."""
    faults = []
    with browser.new_context() as context:

        def open_it(name):
            url, page = launch(workspace, "page", name).url, context.new_page()
            page.set_default_timeout(120_000)
            local = (url.split("?")[0], "blob:", "data:")
            page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
            page.on("pageerror", lambda error: "blob:" in error.stack and faults.append(error))
            page.goto(url)
            return page

        yield open_it
    assert faults == []


def test_old_and_new_is_a_guarded_page_that_saves_and_exports(open_notebook):
    page = open_notebook("old-and-new")
    expect(page.get_by_text("has no approved items")).to_be_visible()
    base = page.url.split("?")[0]
    assert urlsplit(requests.get(base).url).path == "/login"
    assert page.request.get(f"{base}voila/files/study.ipynb").status in (403, 404)

    page.get_by_label("Words").fill("winter, bicycle")
    page.get_by_label("Words").press("Enter")
    new = page.locator(".column").last
    new.locator(".gap", has_text="bicycle").click()
    page.keyboard.press("a")
    expect(new.get_by_text("1 approved")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Old-and-new").click()
    assert b"<quiz>" in download.value.path().read_bytes()
    assert list(clozework.judgments()["verdict"]) == ["approve"]


def test_a_study_goes_from_words_to_its_table(open_notebook):
    page = open_notebook("study")
    page.get_by_label("Words", exact=True).first.fill("kitchen")
    page.get_by_role("button", name="Make the study").click()
    for judged in (1, 2):
        page.get_by_role("button", name="Approve").click()
        expect(page.get_by_text(f"{judged} of 2 judged")).to_be_visible()
    page.get_by_role("button", name="Finish and see the results").click()
    expect(page.get_by_role("row", name="Proportion approved 1 1")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img")).to_have_count(1)


@pytest.mark.parametrize(
    ("name", "message"), [("nothing", "Choose from: clozework"), (__file__, "is no notebook")]
)
def test_what_is_no_notebook_is_refused(command, name, message):
    assert message in command("page", name, "--no-browser", fails=True).stderr
