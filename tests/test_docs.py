"""The manual's examples work, its links lead somewhere, and it leaves no command out."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from docx import Document
from openpyxl import Workbook

from clozework.cli import cli
from clozework.items import Item, Test
from clozework.resources import DATA
from clozework.review.judgments import Judgments
from clozework.review.storage import usual_reviewer
from clozework.sets import Sets

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Examples that begin like this are only parsed. All the others are run.
NOT_RUN = {
    "add tatoeba": "needs the network",
    "solve cloth-valid": "needs an outside data set",
    "lab ": "trains for minutes",
}
# Articles for the files whose levels the manual prints.
ARTICLES = {"story.txt": "a2-join-our-walking-bus", "report.docx": "c1-the-tyranny-of-five-stars"}
WORDS = [["Word", "Level"], ["water", "A1"], ["door", "A1"], ["school", "A1"]]
ITEMS = [["sentence"], ["Fish swim in [water]."], ["Knock on the [door] first."]]
SMALLER = {"--sample": "3", "--tuning": "3"}


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [code for language, code in found if language in languages]


def examples(page):
    """Each command's words, and the lines that the page shows it printing."""
    text = "".join(f"{code}\n" for code in blocks(page, "sh", "console", "")).replace("\\\n", " ")
    program = r"(?:clozework|python start\.py)"
    found = re.findall(rf"^(?:\$ )?{program} (\w.*)\n((?:(?![$#]|{program}).+\n)*)", text, re.M)
    return [(shlex.split(line, comments=True), shown) for line, shown in found]


def runnable(page):
    return [one for one in examples(page) if not " ".join(one[0]).startswith(tuple(NOT_RUN))]


def all_commands(group):
    for name, command in group.commands.items():
        yield name
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in all_commands(command))


def test_the_output_that_the_manual_shows_is_found():
    shown = [shown for _, shown in runnable(ROOT / "docs" / "levels.md")]
    assert "A2  story.txt\nC1  report.docx\n" in shown


def test_every_command_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    missing = [
        name for name in all_commands(cli) if not re.search(rf"(`|clozework ){name}\b", manual)
    ]
    assert missing == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "words", [words for page in PAGES for words, _ in examples(page)], ids=" ".join
)
def test_commands_and_options_exist(words):
    command = cli
    while isinstance(command, click.Group) and words:
        command, words = command.commands[words[0]], words[1:]
    known = {name for option in command.params for name in option.opts}
    assert {word for word in words if word.startswith("--")} <= known


def run(*words):
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def stand_in(name):
    """Makes a small file for one that an example takes the reader to have."""
    title = ARTICLES.get(name, "b1-a-library-of-useful-things")
    article = DATA / "starter" / "articles" / f"{title}.txt"
    if name.endswith("/"):
        Path(name).mkdir()
    if name.endswith(("/", ".txt")):
        shutil.copy(article, name)
    elif name.endswith(".docx"):
        document = Document()
        document.add_paragraph(article.read_text(encoding="utf-8"))
        document.save(name)
    elif name.endswith(".csv"):
        Path(name.rpartition("=")[2]).write_text("\n".join(",".join(row) for row in ITEMS))
    elif name.endswith(".xlsx"):
        book = Workbook()
        for row in ITEMS if name == "teacher.xlsx" else WORDS:
            book.active.append(row)
        book.save(name)
    elif name.endswith(".json"):
        run("export", "approved", "--output", name)


@pytest.fixture
def reader(workspace, equip, tmp_path, monkeypatch):
    """Someone in an empty folder, who has approved enough to tune, and keeps it in "Unit 4"."""
    monkeypatch.chdir(tmp_path)
    judgments = Judgments(equip(workspace))
    for number in range(20):
        item = Item(
            word="Room", sentence=f"Room {number} is free.", start=0, end=4, hint="R", score=0.3
        )
        judgments.record(
            Test("finish", (item,)), item, "approve", reviewer=usual_reviewer(workspace)
        )
    Sets(workspace).add("Unit 4", [entry.key for entry in Sets(workspace).members("approved")])


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_command_examples_run(page, reader):
    for words, shown in runnable(page):
        given = list(zip(["", *words], words, strict=False))
        for option, word in given:
            if (option != "--output" or word.endswith("/")) and not Path(word).exists():
                stand_in(word)
        printed = run(*(SMALLER.get(option, word) for option, word in given))
        assert printed
        assert "No test for" not in printed
        assert shown in printed
        assert all(Path(word).exists() for option, word in given if option == "--output")


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, workspace, equip):
    equip(workspace)
    code = "\n".join(blocks(page, "python"))
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert set(re.findall(r"# prints (.+)", code)) <= set(done.stdout.splitlines())


def test_help_and_import_load_no_heavy_library():
    code = "import sys, clozework.cli; print(*{'torch', 'pandas', 'grpc'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
