from playwright.sync_api import expect

from clozework.widgets.bridge import MAX_UPLOAD_MB

MARKUP = "Use <b>bold</b> & </script> for the zeppelin here."


def upload(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def look_up(page, words):
    page.get_by_label("Words to look up").fill(words)
    page.get_by_label("Words to look up").press("Enter")


def remove(page, source):
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=f"Remove {source}").click()
    expect(page.get_by_role("button", name=f"Remove {source}")).to_have_count(0)


def test_paste_inspect_block_and_remove(open_page, tmp_path):
    page = open_page("Library")
    expect(page.get_by_text("Add a large corpus")).to_be_visible()
    expect(page.get_by_role("table", name="Sentences by level").get_by_role("row")).to_have_count(
        10
    )
    page.get_by_text("Paste text").click()
    page.get_by_label("Text", exact=True).fill(f"{MARKUP}\n\nToo <x>short.")
    page.get_by_label("Name", exact=True).fill("<u>Notes</u>")
    page.get_by_role("button", name="Add text").click()
    expect(page.get_by_text("<u>Notes</u>: kept 1 of 2 sentences.")).to_be_visible()
    source = page.get_by_role("row").filter(has_text="<u>Notes</u>")
    source.get_by_text("see why").click()
    source.get_by_text("Too few words").click()
    expect(source.get_by_text("Too <x>short.")).to_be_visible()

    (tmp_path / "levels.csv").write_text("word,level\nzeppelin,A2\n")
    upload(page, "Load word levels", tmp_path / "levels.csv")
    expect(page.get_by_text("Your levels: 1 word")).to_be_visible()
    look_up(page, "zeppelin, zzyzzx")
    expect(page.get_by_text("Covered: 1 of 2 words.")).to_be_visible()
    expect(page.get_by_role("row", name="zeppelin A2 1")).to_be_visible()
    page.get_by_role("button", name="Examples").click()
    expect(page.get_by_text(MARKUP)).to_be_visible()

    page.get_by_label("Words to block").fill("zeppelin")
    page.get_by_role("button", name="Block", exact=True).click()
    expect(page.get_by_text("My words: 1 word blocked")).to_be_visible()
    look_up(page, "zeppelin")
    expect(page.get_by_text("Covered: 0 of 1 word.")).to_be_visible()
    for name in ("My words", "your levels", "<u>Notes</u>"):
        remove(page, name)


def test_large_uploads_limits_and_paths(open_page, tmp_path):
    page = open_page("Library")
    large = tmp_path / "large.txt"
    padding = " " * 999 + "\n"
    large.write_text(padding * 11_000 + "The last quokka sat under a tall tree.\n")
    upload(page, "Upload files", large)
    expect(page.get_by_text("large.txt: kept 1 of 1 sentence.")).to_be_visible()
    remove(page, "large.txt")

    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(MAX_UPLOAD_MB * 10**6 + 1)
    upload(page, "Upload files", tmp_path / "huge.txt")
    expect(page.get_by_role("alert")).to_contain_text(f"limit of {MAX_UPLOAD_MB} MB")
    expect(page.get_by_role("alert")).to_contain_text("by its path")

    (tmp_path / "empty.txt").touch()
    upload(page, "Upload files", tmp_path / "empty.txt")
    expect(page.get_by_role("alert")).to_contain_text("empty.txt")

    page.get_by_text("From this computer:").click()
    page.get_by_label("Path").fill(f'"{large}"')
    page.get_by_role("button", name="Add path").click()
    expect(page.get_by_text("large.txt: kept 1 of 1 sentence.")).to_be_visible()
    remove(page, "large.txt")

    page.get_by_label("Fewest words").fill("20")
    page.get_by_role("button", name="Save limits").click()
    expect(page.get_by_role("alert")).to_contain_text("20 to 15 words")


def test_a_list_shows_what_was_read_and_another_column_can_be_taken(open_page, tmp_path):
    page = open_page("Library")
    (tmp_path / "unit.csv").write_text("Deutsch;Englisch\nLöffel;spoon\nbuchen;to book\n", "utf-8")
    upload(page, "Look up a list", tmp_path / "unit.csv")
    expect(page.get_by_text("Read 2 entries from column Englisch (spoon, book).")).to_be_visible()
    page.get_by_text("See what was read").click()
    expect(page.get_by_role("row", name="book verb buchen")).to_be_visible()
    page.get_by_label("Words are in column").select_option("Deutsch")
    expect(page.get_by_text("Covered: 0 of 2 words.")).to_be_visible()

    look_up(page, "big\tlarge\nbegin\tstart")
    expect(page.get_by_text("It is not clear which column")).to_be_visible()
    page.get_by_label("Words to block").fill("quokka zeppelin")
    page.get_by_label("Words to block").press("Enter")
    expect(page.get_by_text("My words: 2 words blocked")).to_be_visible()
    page.get_by_role("button", name="Unblock quokka").click()
    expect(page.get_by_text("My words: 1 word blocked")).to_be_visible()
    remove(page, "My words")
