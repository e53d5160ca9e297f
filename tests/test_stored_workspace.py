"""Every release must open, whole, what release 0.1.0 stored. Never rewrite those files."""

import shutil
from pathlib import Path

import pytest

from clozework.corpus.library import Library
from clozework.items import Credit, Settings
from clozework.review.judgments import Judgments
from clozework.review.profiles import Profiles
from clozework.review.studies import Studies
from clozework.sets import Sets
from clozework.workspace import Workspace


@pytest.fixture
def stored(tmp_path):
    return Workspace(shutil.copytree(Path(__file__).parent / "stored_workspace", tmp_path / "copy"))


def test_its_library_and_settings(stored):
    library = Library(stored, None)
    (sentence,) = library.find("bus", limit=5)
    assert sentence.text == "We take the bus to school every day."
    assert [source.name for source in library.sources()] == ["Week 1"]
    assert library.block_lists.all() == {"ours": ["exam"]}
    assert Profiles(stored).get("exam") == Settings(threshold=0.4, level="B1")


def test_pasted_text_outlasts_the_advice_for_a_damaged_library(stored):
    library = Library(stored, None)
    library.add_text("The children painted the old fence.", name="Week 2", credit="Ann")
    library.add_text("Nobody wants this sentence any more.", name="Week 3")
    library.remove("week 3")
    stored.library.unlink()
    library = Library(stored, None)
    assert [source.name for source in library.sources()] == ["Week 1", "Week 2"]
    assert library.find("bus", limit=5)[0].text == "We take the bus to school every day."
    assert library.find("fence", limit=5)[0].credit.author == "Ann"


def test_its_set(stored):
    (test,) = Sets(stored).tests("Unit 4")
    (item,) = test.items
    assert (item.prompt, item.accepted) == ("I don’t like this co___ at all.", ("color",))
    assert item.credit == Credit("Tatoeba", "ann", "CC BY 2.0 FR", "https://tatoeba.org")


def test_its_study_and_judgments(stored):
    studies = Studies(stored)
    reviewers = studies.summary(studies.get("Trial")).reviewers
    assert {reviewer.name: reviewer.judged for reviewer in reviewers} == {"Ann": 6, "Ben": 2}
    verdicts = Judgments(stored).table(viewer="Ann")["verdict"].value_counts()
    assert verdicts.to_dict() == {"approve": 5, "reject": 2}
    assert sum(len(test.items) for test in Sets(stored).tests("approved")) == 5
