"""The workbench as a teacher meets it, in Chromium: start, first test, memory and commands."""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import median

import psutil
from common import cold_copy, seconds
from playwright.sync_api import Browser, Page, expect, sync_playwright

from clozework.corpus.word_levels import WordLevels
from clozework.workspace import Workspace

CLOZEWORK = (sys.executable, "-m", "clozework")
PATIENCE_SECONDS = 120


def unseen_words(workspace: Workspace, seed: int) -> Iterator[str]:
    levels = WordLevels(workspace)
    words = [word for level in ("A2", "B1") for word in levels.words_at(level)[:600]]
    return iter(random.Random(seed).sample(words, len(words)))


@contextmanager
def workbench() -> Iterator[tuple[psutil.Process, str]]:
    command = [*CLOZEWORK, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = filter(None, (re.search(r"http://\S+", line) for line in process.stdout))
            yield psutil.Process(process.pid), next(found)[0]
        finally:
            process.terminate()


def open_tab(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.goto(address, wait_until="commit")
    page.locator(".compare-page:not([aria-busy]) textarea").first.wait_for()
    return page


def generate(page: Page, words: Iterable[str], first: str, second: str = "") -> float:
    """Returns once the first test shows, with the seconds since Generate was pressed."""
    page.get_by_label("Words", exact=True).fill(", ".join(words))
    page.get_by_label("Method", exact=True).select_option(first)
    page.get_by_label("Compare with").select_option(second)
    page.locator(".item").evaluate_all("items => items.forEach(item => item.remove())")
    start = time.perf_counter()
    page.get_by_role("button", name="Generate").click()
    page.wait_for_function("() => document.querySelector('.item')")
    return time.perf_counter() - start


def finish(page: Page) -> None:
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=PATIENCE_SECONDS * 1000)


def rest(server: psutil.Process) -> None:
    """Waits for work in the background, which would slow what is timed next."""
    tree = [server, *server.children(recursive=True)]
    while True:
        before = sum(process.cpu_times().user for process in tree)
        time.sleep(1)
        if sum(process.cpu_times().user for process in tree) - before < 0.1:
            return


def first_tests(page: Page, server: psutil.Process, words: Iterator[str], repeats: int) -> None:
    """Generate is pressed at once, so nothing has been scored ahead."""
    for method, count in product(("calibrated", "bert"), (6, 60)):
        times = []
        for _ in range(repeats):
            rest(server)
            times.append(generate(page, islice(words, count), method))
            page.locator(".job button").evaluate_all("all => all.forEach(each => each.click())")
            finish(page)
        spread = f"median {median(times):.1f} s, {min(times):.1f} to {max(times):.1f}"
        print(f"first test of {count} words, {method}: {spread}", flush=True)


def report_memory(label: str, server: psutil.Process) -> None:
    sizes = []
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info())
    rss = sum(size.rss for size in sizes) / 1e9
    pss = f"{sum(size.pss for size in sizes) / 1e9:.2f} GB" if psutil.LINUX else "unknown"
    print(f"{label}: PSS {pss}, RSS {rss:.2f} GB, {len(sizes)} processes", flush=True)


def close_tabs(pages: list[Page], server: psutil.Process) -> None:
    kernels = [child for child in server.children() if "ipykernel_launcher" in child.cmdline()]
    for page in pages:
        page.close()
    taken = seconds(lambda: psutil.wait_procs(kernels, timeout=PATIENCE_SECONDS))
    report_memory(f"{taken:.0f} s after they close", server)


def commands(folder: Path, repeats: int) -> None:
    timed = {"--help": ["--help"]} | {
        f"export, {name}": ["export", "approved", "--format", name, "--output", str(folder)]
        for name in ("csv", "moodle", "pdf")
    }
    for label, arguments in timed.items():
        run = partial(subprocess.run, [*CLOZEWORK, *arguments], check=True, capture_output=True)
        print(f"{label}: {median(seconds(run) for _ in range(repeats)):.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one with Tatoeba added; a copy is used")
    parser.add_argument("--tabs", type=int, default=5)
    parser.add_argument("--repeats", type=int, default=7, help="of each command and first test")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with cold_copy(arguments.workspace) as workspace, sync_playwright() as playwright:
        os.environ["CLOZEWORK_HOME"] = str(workspace.path)
        words = unseen_words(workspace, arguments.seed)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        start = time.perf_counter()
        with workbench() as (server, address):
            pages = [open_tab(browser, address)]
            print(f"launch to a usable page: {time.perf_counter() - start:.1f} s", flush=True)
            pages += [open_tab(browser, address) for _ in range(arguments.tabs - 1)]
            for page in pages:
                generate(page, islice(words, 6), "calibrated", "bert")
                finish(page)
            report_memory(f"{len(pages)} tabs", server)
            pages[0].get_by_role("button", name="Approve all shown").first.click()
            finish(pages[0])
            first_tests(pages[0], server, words, arguments.repeats)
            close_tabs(pages, server)
        commands(workspace.path, arguments.repeats)


if __name__ == "__main__":
    main()
