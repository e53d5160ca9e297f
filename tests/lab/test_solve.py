import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from clozework.cli import cli
from clozework.lab.masked_solver import MaskedSolver, masked_rows
from clozework.lab.passages import Blank, ChoicePassage
from clozework.lab.solvers import mark
from clozework.model.hub import locate
from clozework.model.masked import MaskedModel
from clozework.model.names import BERT
from clozework.workspace import Workspace


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    return MaskedSolver(BERT, Workspace(tmp_path_factory.mktemp("solve")))


@pytest.fixture(scope="module")
def small_window(toy_model):
    return MaskedModel(locate(toy_model), exact=True).tokens


def passage(text, *options):
    """The last option is right, so that a tie is never marked right."""
    blanks = (Blank(tuple(words.split("|")), words.count("|")) for words in options)
    return ChoicePassage(tuple(text.split("_")), tuple(blanks))


def test_other_sentences_decide(solver):
    text = "Tom has one pet, a {}. It is old. Every morning he feeds his _."
    cat, dog = passage(text.format("cat"), "dog|cat"), passage(text.format("dog"), "cat|dog")
    assert mark(solver, [cat, dog]) == [True, True]


def test_every_piece_of_an_option_counts(solver):
    text = "She stared at the strange map in _. It was dark, so she _ the light."
    split = passage(text, "bewitching|bewilderment", "turned into|turned on")
    assert mark(solver, [split]) == [True, True]


def test_a_literal_mask_token_is_text(solver):
    assert mark(solver, [passage("Type <mask> and drink a cup of _.", "shoes|tea")]) == [True]


def test_a_passage_longer_than_the_window(solver):
    text = "I drank a cup of _. " + "The day went by. " * 110 + "At night I went to _."
    assert mark(solver, [passage(text, "shoes|tea", "spoon|bed")]) == [True, True]


@given(st.lists(st.integers(0, 40), min_size=2, max_size=12))
def test_windows_hold_every_blank_once_with_context(small_window, lengths):
    rows = masked_rows(small_window, ["tea " * length for length in lengths])
    places = [(row, place) for row in rows for place in row.positions]
    assert len(places) == len(lengths) - 1
    for (row, place), before, after in zip(places, lengths, lengths[1:], strict=False):
        assert len(row.ids) <= small_window.window
        assert row.ids[place] == small_window.mask_id
        assert place >= min(before, 7)
        assert len(row.ids) - place - 1 >= min(after, 7)


def test_the_command(workspace, toy_folders):
    arguments = ["solve", str(toy_folders[1]), "--model", BERT, "--limit", "5", "--json"]
    result = json.loads(CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout)
    assert result["blanks"] == 20
    assert result["accuracy"] > 0.5
