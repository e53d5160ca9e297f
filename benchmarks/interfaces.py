"""The time that each kind of test takes through Python, the service, the command and the page.

Every figure is for words or a text not seen before, with the models loaded.
"""

import argparse
import os
import random
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from common import cold_copy, content_words, openings, seconds, shuffled_texts
from pages import CLOZEWORK, finish, open_tab, workbench
from playwright.sync_api import Page, sync_playwright

from clozework.api import open_generator
from clozework.english.grammar import points
from clozework.generate import Generator
from clozework.generate.passage import gap_passage
from clozework.items import Settings
from clozework.service.client import request_tests
from clozework.service.server import TestService, start

SECRET = "only for this benchmark"
Faces = dict[str, Callable[..., object]]


def command(*arguments: object) -> None:
    subprocess.run([*CLOZEWORK, *map(str, arguments)], check=True, capture_output=True)


def make_on(page: Page, tab: str, button: str, test_type: str, **fields: str) -> None:
    page.get_by_role("tab", name=tab).click()
    panel = page.get_by_role("tabpanel", name=tab)
    if (reopen := panel.get_by_role("button", name="Change the text")).is_visible():
        reopen.click()
    for label, value in (*fields.items(), ("Test type", test_type)):
        field = panel.get_by_label(label, exact=label in ("Words", "Article"))
        is_list = field.evaluate("field => field.tagName") == "SELECT"
        (field.select_option if is_list else field.fill)(value)
    panel.get_by_role("button", name=button, exact=True).click()
    page.get_by_role("progressbar").first.wait_for()
    finish(page)


def for_words(generator: Generator, address: str, page: Page, test_type: str) -> Faces:
    return {
        "Python": partial(generator.generate, settings=Settings(type=test_type)),
        "service": partial(request_tests, address, SECRET, type=test_type),
        "command": lambda words: command("generate", *words, "--type", test_type),
        "page": lambda words: make_on(
            page, "Compare", "Generate", test_type, Words=", ".join(words)
        ),
    }


def for_grammar(generator: Generator, address: str, page: Page, count: int) -> Faces:
    return {
        "Python": lambda point: generator.generate(
            [], Settings(type="choice", grammar=point), count=count
        ),
        "service": lambda point: request_tests(address, SECRET, [], grammar=point, count=count),
        "command": lambda point: command("generate", "--grammar", point, "--count", count),
        "page": lambda point: make_on(
            page,
            "Compare",
            "Generate",
            "choice",
            **{"Grammar point": point, "How many items": str(count)},
        ),
    }


def for_passages(generator: Generator, page: Page, test_type: str) -> Faces:
    def by_command(text: str) -> None:
        file = generator.library.workspace.path / "article.txt"
        file.write_text(text, encoding="utf-8")
        command("passage", file, "--type", test_type, "--level", "B1")

    return {
        "Python": lambda text: gap_passage(generator, text, Settings(type=test_type, level="B1")),
        "command": by_command,
        "page": lambda text: make_on(
            page, "Article", "Gap the article itself", test_type, Article=text
        ),
    }


def report(label: str, faces: Faces, inputs: Iterator[object]) -> None:
    times = (f"{name} {seconds(partial(ask, next(inputs))):.1f} s" for name, ask in faces.items())
    print(f"{label}: {', '.join(times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("profile", type=Path, help="the CEFR-J vocabulary profile")
    parser.add_argument("articles", type=Path, help="a folder of text files")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    unseen = iter(content_words(given.profile, given.seed))
    articles = shuffled_texts(given.articles, given.seed)
    grammar = iter(random.Random(given.seed).sample(sorted(points()), 8))

    with cold_copy(given.workspace) as workspace, sync_playwright() as playwright:
        os.environ["CLOZEWORK_HOME"] = str(workspace.path)
        alone = seconds(partial(command, "generate", *islice(unseen, 3)))
        print(f"3 words by a command that loads the models itself: {alone:.1f} s")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with workbench() as (_, url):
            page, generator = open_tab(browser, url), open_generator(workspace)
            generator.warm_up(Settings())
            page.get_by_label("Compare with").select_option("")
            make_on(page, "Compare", "Generate", "drag", Words="kitchen, borrow, thirsty")
            server, address = start(TestService(generator), SECRET)
            for test_type in ("drag", "choice", "finish"):
                for count in (3, 30):
                    lists = iter(lambda count=count: list(islice(unseen, count)), [])
                    faces = for_words(generator, address, page, test_type)
                    report(f"{count} words, {test_type}", faces, lists)
            for count in (5, 20):
                faces = for_grammar(generator, address, page, count)
                report(f"{count} grammar items", faces, grammar)
            for test_type in ("drag", "choice", "open", "verb", "formation", "ctest"):
                for words in (150, 500):
                    faces = for_passages(generator, page, test_type)
                    report(f"{words}-word passage, {test_type}", faces, openings(articles, words))
            server.stop(None)


if __name__ == "__main__":
    main()
