import json

import pytest

from clozework.corpus import credits
from clozework.items import Credit

BUS, RAIN = "We take the bus to school.", "It rained for the whole afternoon."
LINK = "https://example.org/Bus_(vehicle)"


def credit_of(library):
    return library.find("bus", limit=1)[0].credit


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({}, Credit("a.jsonl")),
        ({"title": "Buses"}, Credit("a.jsonl")),
        ({"Author": "Ann\x1fLee", "License": "CC0"}, Credit("a.jsonl", "Ann Lee", "CC0")),
        ({"title": "Buses", "source": "News", "url": LINK}, Credit("Buses, News", link=LINK)),
        ({"source": LINK}, Credit("a.jsonl", link=LINK)),
        ({"credit": f"Ann ({LINK})"}, Credit("a.jsonl", "Ann", link=LINK)),
    ],
)
def test_each_part_of_a_credit_keeps_its_place(library, write, columns, expected):
    library.add([write("a.jsonl", json.dumps({"text": BUS} | columns))])
    assert credit_of(library) == expected


def test_a_credit_can_be_given_later_and_outlives_an_edit(library, write):
    library.add([path := write("a.txt", BUS)])
    library.add([path], credit=f"Ann, CC BY 4.0, {LINK}")
    given = Credit("a.txt", "Ann, CC BY 4.0", link=LINK)
    assert credit_of(library) == library.sources()[0].credit == given
    library.add([write("a.txt", f"{BUS}\n{RAIN}")])
    assert credit_of(library) == given


def test_a_plain_stored_string_is_the_source():
    assert credits.unpack("Class notes", "a.txt") == Credit("Class notes")
