"""A method, a test type or a format takes one definition and one registration, and no more."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from export import readers
from export.samples import EVERYTHING

from clozework.cli import cli
from clozework.export import FORMATS, export, plan, read_json
from clozework.export.format import Format
from clozework.export.presenting import lines
from clozework.generate import METHODS, TEST_TYPES
from clozework.generate.methods.base import Method, usable
from clozework.generate.test_types import TestType
from clozework.items import Answering, Test

SPARES = ("spoon", "cloud")


class Toy(TestType):
    label = heading = "Toy"
    instruction = "Mind the <gap> & fill it."

    def __init__(self, answered_by, spoken):
        self.answered_by, self.spoken = answered_by, spoken

    def pose(self, tools, item):
        if self.answered_by is Answering.OPTIONS:
            return replace(item, options=(*SPARES, item.answer))
        return replace(item, hint=item.answer[:2]) if self.answered_by is Answering.TYPING else item

    def bank(self, tools, items, chance, *, checked):
        answers = (item.answer for item in items)
        return (*SPARES, *answers) if self.answered_by is Answering.BANK else ()


class Longest(Method):
    label = summary = "The longest sentence"
    default_model = METHODS["frequency"].default_model

    def search(self, search):
        items = self.score(search.tools, search.sample(20), search.settings)
        return usable(search, sorted(items, key=lambda item: -item.score))

    def score(self, tools, items, settings):
        return [replace(item, score=float(len(item.sentence))) for item in items]


def plain_text(quiz):
    return "\n".join(
        line for test in quiz.tests for line in lines(test, lambda item: f"[{item.answer}]", str)
    ).encode()


PLAIN_TEXT = Format(label="Plain text", suffix=".txt", advice="Read it.", write=plain_text)


def run(*arguments):
    done = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def unpacked(data):
    return b"".join(readers.unzip(data).values()) if data.startswith(b"PK") else data


@pytest.mark.parametrize("spoken", [False, True], ids=["silent", "spoken"])
@pytest.mark.parametrize("answered_by", Answering)
def test_toys_go_from_a_word_to_every_format(
    answered_by, spoken, workspace, equip, tmp_path, monkeypatch
):
    monkeypatch.setitem(TEST_TYPES, "toy", Toy(answered_by, spoken))
    monkeypatch.setitem(METHODS, "longest", Longest())
    monkeypatch.setitem(FORMATS, "text", PLAIN_TEXT)
    equip(workspace)
    made = tmp_path / "made.json"
    made.write_text(run("generate", "kitchen", "--method", "longest", "--type", "toy", "--json"))
    (test,) = read_json(made).tests
    (item,) = test.items
    assert (test.type, item.score) == ("toy", len(item.sentence))
    run("import", made)

    typed = answered_by is Answering.TYPING
    refusing = {name for name in FORMATS if plan([test], name).refusals}
    # H5P has audio only in a content type of its own, where the learner types.
    holding = {"h5p"} if not spoken else {"h5p-dictation"} if typed else set()
    assert refusing == {"h5p", "h5p-dictation"} - holding
    files = {}
    for name in FORMATS.keys() - refusing:
        run("export", "made", "--format", name, "--output", tmp_path / name)
        files[name] = (tmp_path / name).read_bytes()

    for name in files.keys() & readers.PLAYABLE:
        text, (answers,) = readers.PLAYABLE[name](files[name])
        letters = {"anki": "", "h5p": item.hint and f"({item.hint}…) "}.get(name, item.hint)
        assert f"{item.before}{letters}{readers.GAP}" in text, name
        assert item.answer in answers, name
        content = unpacked(files[name])
        assert (b".mp3" in content or b"audio/mpeg" in content) == spoken, name
        assert (b"cloud" in content) != typed, name
    for text in (readers.docx_text(files["docx"]), "".join(readers.pdf_pages(files["pdf"]))):
        assert Toy.instruction in text
        assert ("Read aloud" in text, "cloud" in text) == (spoken, not typed)
    for name in ("moodle", "qti"):
        assert Toy.instruction in readers.PLAYABLE[name](files[name])[0]
    assert readers.csv_rows(files["csv"])[0]["prompt"] == item.prompt
    assert readers.xlsx_rows(files["xlsx"])[0]["type"] == "toy"
    assert read_json(tmp_path / "json").tests == (test,)
    assert files["text"].decode() == f"{item.before}[{item.answer}]{item.after}"


def test_a_toy_format_holds_every_type_and_is_known_by_its_ending(workspace, tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, "text", PLAIN_TEXT)
    (tmp_path / "all.json").write_bytes(export("All", EVERYTHING, "json").data)
    run("import", tmp_path / "all.json")
    assert "Read it." in run("export", "All", "--output", tmp_path / "all.txt")
    written = (tmp_path / "all.txt").read_text(encoding="utf-8")
    assert all(f"[{item.answer}]" in written for test in EVERYTHING for item in test.items)


def test_a_stored_type_that_is_gone_is_refused_but_can_be_rescued_as_data():
    tests = [Test("essay", EVERYTHING[0].items)]
    assert {name for name in FORMATS if not plan(tests, name).refusals} == {"csv", "xlsx", "json"}
    assert 'no test type "essay"' in plan(tests, "pdf").refusals[0].reason
    assert json.loads(export("Old", tests, "json").data)["tests"][0]["type"] == "essay"
