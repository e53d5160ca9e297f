from playwright.sync_api import expect

from clozework.sets import Sets

ARTICLE = """A day by the river 🌊

On Sunday we had a marvellous walk to the river. We sat on the grassy bank and watched the boats.
My brother was hungry, so he ate a big cheese sandwich. Then it started to rain, and Mum opened her
umbrella. We ran to the station and took the last train home. I was so tired that I went to bed.
"""


def read(page):
    page.get_by_label("Class level").select_option("A1")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", ARTICLE)
    page.get_by_role("textbox", name="Article").press("ControlOrMeta+v")
    expect(page.locator("div.prose:visible")).to_have_text(ARTICLE)


def test_chosen_words_get_tests_and_survive_a_reload(open_page, tmp_path):
    page = open_page("Article", reviewer="Reader")
    page.get_by_role("button", name="Find new words").click()
    expect(page.get_by_role("alert")).to_contain_text("The article is empty")
    read(page)
    new_word = page.get_by_role("button", name="marvellous", exact=True)
    expect(new_word).to_have_attribute("aria-pressed", "false")

    (tmp_path / "known.txt").write_text("marvellous\n")
    page.locator(".sidebar input[type=file]").set_input_files(tmp_path / "known.txt")
    expect(new_word).to_have_count(0)
    page.get_by_role("button", name="Forget").click()
    expect(new_word).to_be_visible()

    page.locator("div.prose:visible").get_by_text("umbrella").click()
    page.get_by_label("Test type").select_option("finish")
    page.get_by_role("button", name="Make tests").click()
    expect(page.get_by_text("The tests are ready.")).to_be_visible()
    expect(page.locator(".item")).to_be_in_viewport()
    page.get_by_role("slider").press("Home")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.reload()
    expect(page.locator(".item .gap")).to_contain_text("umbrella")
    expect(page.locator(".word.chosen")).to_have_text("umbrella")


def test_the_gapped_article_is_exported_whole(server, open_page):
    page = open_page("Article", reviewer="Gapper")
    read(page)
    page.get_by_label("Number of gaps").select_option("5")
    page.get_by_role("button", name="Gap the article itself").click()
    expect(page.get_by_text("Difficulty:")).to_be_visible()
    gaps = page.locator(".item").count()
    page.get_by_role("button", name="Approve all shown").click()
    expect(page.locator(".column")).to_contain_text(f"{gaps} approved")
    page.get_by_role("button", name="Remove this gap").first.click()
    expect(page.locator(".item")).to_have_count(gaps - 1)

    (test,) = [test for test in Sets(server.workspace).tests("approved") if test.passage]
    assert "".join(item.sentence for item in test.items) == ARTICLE.strip()
    assert [item.answer for item in test.items] == page.locator(".gap").all_text_contents()

    page.get_by_label("What a click does").select_option("words")
    page.locator("div.prose:visible").get_by_text("umbrella").click()
    page.get_by_role("button", name="Make tests").click()
    words = page.get_by_role("region", name="Tests for the chosen words")
    words.get_by_role("button", name="Approve", exact=True).click()
    expect(words).to_contain_text("1 approved")
    page.get_by_role("button", name="Worksheet or quiz").click()
    expect(page.get_by_label("Set", exact=True)).to_have_value("A day by the river 🌊")
    both = Sets(server.workspace).tests("A day by the river 🌊")
    assert [test.passage for test in both] == [True, False]


def test_a_click_gaps_or_ungaps_any_word_and_a_drag_gaps_a_phrase(open_page):
    page = open_page("Article", reviewer="Clicker")
    read(page)
    page.get_by_label("Test type").select_option("dictation")
    page.get_by_label("What a click does").select_option("gaps")
    text, gaps = page.locator(".gap-picker"), page.locator(".item .gap")
    text.get_by_text("so", exact=True).last.click()
    expect(gaps).to_have_text(["so"])
    expect(text.locator(".gapped")).to_have_text(["so"])
    text.get_by_text("cheese").hover(position={"x": 2, "y": 8})
    page.mouse.down()
    page.get_by_label("What a click does").dispatch_event("change")  # a redraw, in mid-drag
    text.get_by_text("sandwich").hover()
    page.mouse.up()
    expect(gaps).to_have_text(["cheese sandwich", "so"])
    expect(text.locator(".gapped")).to_have_text(["cheese sandwich", "so"])
    text.locator(".gapped").last.click()
    expect(gaps).to_have_text(["cheese sandwich"])

    page.get_by_label("Number of gaps").select_option("3")
    page.get_by_role("button", name="Gap the article itself").click()
    expect(gaps).to_have_count(3)
    expect(text.locator(".gapped").filter(has_text="cheese sandwich")).to_have_count(1)
    expect(text).to_have_text(ARTICLE.strip())
