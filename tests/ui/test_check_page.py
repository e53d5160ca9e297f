from playwright.sync_api import expect


def test_the_example_has_one_gap_of_each_kind(open_page):
    page = open_page("Check my test")
    page.get_by_role("button", name="Try an example").click()
    expect(page.get_by_label("Gap 3")).to_contain_text("Key looks wrong")
    expect(page.get_by_label("Gap 2")).to_contain_text("May also fitlarge")
    expect(page.get_by_label("Gap 1")).to_contain_text("Looks fine")
    page.get_by_label("Only gaps that need a look").check()
    expect(page.get_by_label("Gap 1")).to_have_count(0)


def test_a_refusal_then_an_upload_whose_markup_stays_text(open_page, tmp_path):
    page = open_page("Check my test")
    page.get_by_label("Your test").fill("We drank ___.")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("and 0 answers")

    file = tmp_path / "unit 3.csv"
    file.write_text("sentence,answer\nUse <b>bold</b> & </script> [MASK] in your ___.,text\n")
    page.locator(".check-page input[type=file]").set_input_files(file)
    expect(page.get_by_label("Gap 1")).to_contain_text("Use <b>bold</b> & </script> [MASK] in your")
    expect(page.get_by_role("heading", name="1 gap in unit 3.csv")).to_be_visible()

    page.get_by_role("button", name="Edit").hover()
    page.mouse.down()
    page.get_by_role("tab", name="Check my test").dispatch_event("click")  # asks for a redraw
    page.wait_for_timeout(300)  # a slow click
    page.mouse.up()
    expect(page.get_by_label("Word in the gap")).to_have_value("text")
