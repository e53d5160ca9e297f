import json
import textwrap

import fit_levels
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from clozework.cefr import BANDS, LEVELS
from clozework.cli.levels import level
from clozework.corpus.text_levels import sentence_levels, text_level, text_position
from clozework.resources import DATA

# The starter's articles have no part in the fit.
ARTICLES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted((DATA / "starter" / "articles").glob("*.txt"))
}


def band_of(path):
    return BANDS.index(path.name[:2].upper())


def article(band):
    return next(text for path, text in ARTICLES.items() if band_of(path) == BANDS.index(band))


def test_unseen_articles_are_placed_near_their_level():
    errors = [BANDS.index(text_level(text)[:2]) - band_of(path) for path, text in ARTICLES.items()]
    assert errors.count(0) >= 0.55 * len(errors)
    assert max(map(abs, errors)) <= 1


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Intermediate\n\n" + text,
        lambda text: text.replace("'", "").replace("’", ""),
        lambda text: "\n\n".join(textwrap.fill(part, 60) for part in text.split("\n\n")),
    ],
)
def test_layout_hardly_moves_the_level(change):
    text = article("B1")
    assert text_position(change(text)) == pytest.approx(text_position(text), abs=0.25)


def test_a_very_long_easy_text_is_still_easy():
    assert text_level("\n\n".join([article("A1")] * 500)) == "A1"


def test_lone_sentences_get_their_own_level():
    easy, named, middling, hard = sentence_levels(
        [
            "I like my new school.",
            "I like Ouagadougou and Xiuying.",
            "The manager refused to discuss the complaint.",
            "Such equivocation inevitably undermines the tribunal's ostensible impartiality.",
        ]
    )
    assert (easy, named) == ("A1", "A1")
    assert middling in ("A2+", "B1", "B1+")
    assert hard in ("C1", "C2")


@given(st.text(), st.integers(1, 60))
def test_any_text_gets_a_level(text, repeats):
    assert {text_level(f"{text} " * repeats), *sentence_levels([text])} <= set(LEVELS)


def test_the_command_prints_a_line_a_file(write):
    files = [str(write(f"{band}.txt", article(band))) for band in ("A1", "C2")]
    lines = CliRunner().invoke(level, [*files, "--json"]).stdout.splitlines()
    assert [(row["file"], row["level"][0]) for row in map(json.loads, lines)] == [
        (files[0], "A"),
        (files[1], "C"),
    ]


@pytest.mark.parametrize("content", ["12 34 56", "Der Hund läuft jeden Morgen durch den Garten."])
def test_a_file_that_is_not_english_is_refused(write, content):
    result = CliRunner().invoke(level, [str(write("odd.txt", content))])
    assert "odd.txt is not English" in str(result.exception)


def test_the_fit_can_be_repeated_on_other_data(write, tmp_path):
    rows = [
        f'"{" ".join(text.replace(chr(34), "").split())}",{BANDS[band_of(path)]}'
        for path, text in ARTICLES.items()
    ]
    table = write("texts.csv", "\n".join(["text,label", *rows]))
    for version, band in (("elementary", "A2"), ("intermediate", "B2"), ("advanced", "C2")):
        write(f"onestop/{version}/one.txt", article(band))
    sentences = "".join(
        f"{line}\t{band + 1}\t{band + 1}\n"
        for band, name in enumerate(BANDS)
        for line in " ".join(article(name).replace('"', "").split()).split(". ")
    )
    for split in ("train", "test"):
        write(f"sentences/{split}.txt", sentences)
    options = {"texts": table} | {
        name: tmp_path / name for name in ("onestop", "sentences", "output")
    }
    result = CliRunner().invoke(
        fit_levels.main, [*(f"--{name}={path}" for name, path in options.items()), "--json"]
    )
    assert json.loads(result.stdout)["OneStop left out"]["scores in order"] == 1
    cuts = json.loads((tmp_path / "output" / "model.json").read_text())["texts"]["cuts"]
    assert cuts == sorted(cuts)
    assert len(cuts) == len(BANDS) - 1
