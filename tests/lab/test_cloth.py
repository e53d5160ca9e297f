import json
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clozework.errors import ClozeworkError
from clozework.lab.cloth import read_cloth, tidy
from clozework.lab.passages import Blank, ChoicePassage

RECORD = {"article": "A café  _  tea .", "options": [["sells", "eats"]], "answers": ["A"]}


def test_folder_archive_and_file_read_alike(toy_folders, tmp_path):
    folder = toy_folders[1]
    with tarfile.open(tmp_path / "test.tar.gz", "w:gz") as archive:
        archive.add(folder, ".")
    passages = read_cloth(folder)
    assert len(passages) == 12
    assert [p.parts for p in read_cloth(tmp_path / "test.tar.gz")] == [p.parts for p in passages]
    assert read_cloth(folder / "0.json") == passages[:1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    (tmp_path / "high").mkdir()
    text = json.dumps(RECORD | {"answers": ["a"]}, ensure_ascii=False)
    (tmp_path / "high" / "ONE.JSON").write_text(text, encoding)
    (tmp_path / "high" / "._ONE.JSON").write_bytes(b"\0\5\26")
    (passage,) = read_cloth(tmp_path)
    assert passage.parts == ("A café ", " tea.")
    assert passage.keys == ["sells"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(RECORD)[:-9], "cut off"),
        ("[1, 2]", "not a CLOTH file"),
        (json.dumps(RECORD | {"answers": ["C"]}), "not a CLOTH file"),
        (json.dumps(RECORD | {"options": [["sells", ""]]}), "not a CLOTH file"),
        (json.dumps(RECORD | {"article": "No blank."}), "has 0 blanks, 1 lists"),
        (" " * 2_000_000, "more than 1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(ClozeworkError, match=f"bad.json.*{message}"):
        read_cloth(tmp_path)


def test_nothing_to_read(tmp_path):
    with pytest.raises(ClozeworkError, match=r"has no \.json file"):
        read_cloth(tmp_path)
    with pytest.raises(ClozeworkError, match="There is no file"):
        read_cloth(tmp_path / "missing")


@pytest.mark.parametrize(
    ("scraped", "expected"),
    [
        (
            'He said , "  _  is here ."Then  _ \'s dog left .',
            'He said, "_ is here." Then _\'s dog left.',
        ),
        ("I was51 _ and 52 _ ,so I 53 _ .", "I was _ and _, so I _."),
        ("It cost 15 _ . I _ it and _ .", "It cost 15 _. I _ it and _."),
        ("A shovel( ) is (16)  _  .", "A shovel is _."),
    ],
)
def test_tidying(scraped, expected):
    assert tidy(scraped) == expected


@given(st.lists(st.text(' .?"\nab,T', max_size=12), min_size=2, max_size=6))
def test_splitting_into_sentences_keeps_every_blank_in_order(parts):
    blanks = tuple(Blank((str(number),), 0) for number in range(len(parts) - 1))
    sentences = ChoicePassage(tuple(parts), blanks).sentences()
    assert tuple(blank for sentence in sentences for blank in sentence.blanks) == blanks
    assert all("_".join(sentence.parts) in "_".join(parts) for sentence in sentences)
