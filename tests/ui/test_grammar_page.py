"""A grammar point on Compare."""

from playwright.sync_api import expect


def test_a_point_takes_the_place_of_words_and_survives_a_reload(open_page):
    page = open_page("Compare", reviewer="Grammarian")
    panel = page.get_by_role("tabpanel", name="Compare")
    generate = panel.get_by_role("button", name="Generate", exact=True)
    panel.get_by_label("Grammar point").select_option("present-perfect")
    expect(panel.get_by_label("Words", exact=True)).to_be_hidden()
    expect(panel.get_by_label("Test type").locator("option")).to_have_count(2)
    panel.get_by_label("Test type").select_option("verb")
    panel.get_by_label("How many items").fill("5")
    generate.click()
    expect(panel.locator(".cue")).to_have_count(5)
    expect(panel.get_by_role("slider")).to_have_count(0)

    page.reload()
    expect(panel.locator(".cue")).to_have_count(5)
    expect(panel.get_by_label("Test type")).to_have_value("verb")

    panel.get_by_label("Grammar point").select_option("articles")
    panel.get_by_label("From my own text").fill("My uncle never drives at night.")
    generate.click()
    expect(panel.get_by_text("Found 1 of")).to_be_visible()
    expect(panel.locator(".sentence")).to_contain_text(["My uncle never drives at"])

    panel.get_by_label("Grammar point").select_option("")
    expect(panel.get_by_label("Words", exact=True)).to_be_visible()
    expect(panel.get_by_label("Test type")).to_contain_text("Dictation")
