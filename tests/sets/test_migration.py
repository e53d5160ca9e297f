"""`stored/` holds a workspace that release 0.1.0 wrote, and what that release exported from it."""

import gzip
import json
from pathlib import Path

import pytest

from clozework.export.worksheet import worksheet
from clozework.items import Entry, Test
from clozework.sets import Sets
from clozework.sets.drafts import Drafts
from clozework.workspace import Workspace


def unpacked(name):
    return gzip.decompress((Path(__file__).parent / "stored" / name).read_bytes())


@pytest.fixture
def migrated(tmp_path):
    (tmp_path / "work.sqlite").write_bytes(unpacked("work.sqlite.gz"))
    return Workspace(tmp_path)


def test_every_set_holds_exactly_what_it_exported(migrated):
    exported, sets = json.loads(unpacked("exported.json.gz")), Sets(migrated)
    assert sets.names() == list(exported)
    for name, tests in exported.items():
        assert sets.tests(name) == list(map(Test.from_dict, tests))


def test_version_b_is_the_one_that_was_printed(migrated):
    key = worksheet("All", Sets(migrated).tests("approved")).versions[1].key
    assert key == ("cat (also: cloud)", "hen", "cup", "late", "cup", "pen (also: pencil)")


def test_a_regrouping_that_waited_can_still_be_approved(migrated):
    sets = Sets(migrated)
    (proposal,) = sets.contents("Proposed").proposals
    sets.settle("Proposed", proposal.keys, approve=True)
    assert [test.bank for test in sets.tests("Proposed")] == [("hen", "cat", "dog", "sky")]


def test_the_tests_on_compare_become_a_draft_with_their_verdicts(migrated):
    draft = Drafts(migrated, "compare", "Ann", "a tab").open()
    assert draft.form == {"words": "cat, dog, hen, fox"}
    assert [draft.verdict(place.key) for place in draft.places()] == [
        "approve",
        "reject",
        "approve",
    ]
    assert draft.pending("Calibrated") == [Entry("fox")]
