import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from corpus.saving import pdf
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clozework.corpus import library as library_module
from clozework.corpus import starter
from clozework.corpus.cleaning import LengthLimits
from clozework.corpus.library import Library
from clozework.corpus.text_levels import sentence_levels, text_level
from clozework.corpus.word_levels import rarity
from clozework.database import reading, writing
from clozework.errors import Cancelled, ClozeworkError
from clozework.items import Credit
from clozework.model import LocalModels

BUS = "We take the bus to school."
RAIN = "It rained for the whole afternoon."
HARD = "The committee scrutinised the ambiguous legislation about every bus."


def numbered(count):
    return "\n".join(f"The farm sold {number} boxes of eggs." for number in range(count))


def texts(sentences):
    return sorted(sentence.text for sentence in sentences)


def dump(library):
    library.sources()
    with reading(library.workspace.library) as db:
        tables = ("sources", "sentences", "spares", "level_counts", "facts", "word_index_data")
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_a_view_finds_one_source_and_what_it_shares_with_others(library, write):
    tram = "The bus is slower than the tram."
    library.add([write("a.txt", f"{BUS}\n{HARD}"), write("b.txt", f"{BUS}\n{tram}")])
    view = library.only("b.txt")
    assert texts(view.find("bus", limit=9)) == sorted([BUS, tram]) and not view.has_starter()
    assert texts(view.easiest("bus", level=None, limit=9)) == sorted([BUS, tram])
    assert texts(library.find("bus", limit=9)) == sorted([BUS, HARD, tram])


def test_the_report_adds_up_and_is_kept_with_the_source(library, write):
    report = library.add(
        [write("a.txt", f"{BUS}\nToo short.\n{BUS.upper()[0]}{BUS[1:-1]}!\n{RAIN}")]
    )
    assert (report.read, report.kept, report.dropped) == (4, 2, {"too_short": 1, "duplicate": 1})
    (source,) = library.sources()
    assert (source.name, source.read, source.kept, source.dropped) == (
        "a.txt",
        4,
        2,
        report.dropped,
    )
    assert source.samples["too_short"] == ["Too short."]
    assert source.levels == library.level_counts()
    assert sum(source.levels.values()) == 2


def test_adding_twice_changes_nothing(library, write):
    library.add([write("a.txt", f"{BUS}\n{RAIN}")])
    before = dump(library)
    for path in ("a.txt", "copy/a.txt"):
        report = library.add([write(path, f"{BUS}\n{RAIN}")])
        assert (report.kept, report.dropped) == (0, {"duplicate": 2})
    assert dump(library) == before


def test_an_edited_file_replaces_itself_but_a_namesake_does_not(library, write):
    library.add([write("a.txt", f"{BUS}\n{RAIN}")])
    report = library.add([write("a.txt", f"{BUS}\n{HARD}")])
    assert (report.kept, report.removed, report.dropped) == (1, 1, {"duplicate": 1})
    assert library.add([write("other/a.txt", RAIN)]).sources == ("a.txt (2)",)
    assert texts(library.sentences(source="a.txt")) == sorted([BUS, HARD])


def test_a_shared_sentence_outlives_its_first_source(library):
    library.add_text(f"{BUS}\n{RAIN}", name="first")
    library.add_text(BUS, name="second", credit="Ann")
    assert texts(library.sentences(source="second", word="bus")) == [BUS]
    assert library.remove("first") == 1
    (found,) = library.find("the", limit=9)
    assert (found.text, found.credit, found.source) == (BUS, Credit("second", "Ann"), "second")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sets(st.integers(0, 5))), max_size=6))
def test_the_library_is_always_the_union_of_its_sources(library, write, steps):
    for source in library.sources():
        library.remove(source.name)
    held = {}
    for name, numbers in steps:
        if lines := {f"We need {number} more chairs here." for number in numbers}:
            before = set().union(*held.values())
            report = library.add([write(f"{name}.txt", "\n".join(sorted(lines)))])
            held[name] = lines
            assert report.kept == len(lines - before) == report.read - sum(report.dropped.values())
        elif held.pop(name, None):
            library.remove(name)
        expected = sorted(set().union(*held.values()))
        assert texts(library.find("chairs", limit=99)) == texts(library.sentences()) == expected
        assert sum(library.level_counts().values()) == len(expected)


def test_a_folder_is_listed_and_removed_as_one_or_by_file(library, write):
    for name, text in {
        "a.txt": BUS,
        "b/c.md": RAIN,
        "d.txt": "",
        "e.png": "x",
        ".f.txt": HARD,
    }.items():
        write(f"unit/{name}", text)
    report = library.add([write("unit/~$lock.docx", "x").parent])
    assert (report.kept, report.skipped) == (2, ("e.png",))
    assert [(source.name, source.files) for source in library.sources()] == [("unit", 3)]
    assert (library.remove("a.txt"), library.remove("unit")) == (1, 1)


def test_an_upload_is_named_without_its_path(library):
    report = library.add_uploads([("C:\\class\\notes.txt", BUS.encode("utf-16"))])
    assert (report.sources, report.kept) == (("notes.txt",), 1)


@pytest.mark.parametrize("stage", ["Reading", "Indexing b"])
@pytest.mark.parametrize("failure", [Cancelled, KeyboardInterrupt])
def test_a_stopped_import_changes_nothing(library, write, stage, failure):
    library.add_text(BUS)
    before = dump(library)

    def stop(label, done, total):
        if label.startswith(stage):
            raise failure

    with pytest.raises(failure):
        library.add([write("a.txt", RAIN), write("b.txt", HARD)], progress=stop)
    assert dump(library) == before


def test_one_bad_file_fails_the_whole_import(library, write):
    with pytest.raises(ClozeworkError, match=r"b\.docx"):
        library.add([write("a.txt", RAIN), write("b.docx", "not a zip")])
    assert library.sources() == []


def test_a_killed_import_changes_nothing(library, write):
    library.add_text(BUS)
    before = dump(library)
    script = """import os, sys, pathlib
from clozework.corpus import importing, cleaning, materials
die = lambda label, *_: label.startswith("Indexing") and os._exit(9)
found, _ = materials.gather(sys.argv[2:], die)
importing.add(pathlib.Path(sys.argv[1]), found, cleaning.LengthLimits(), die)"""
    command = [sys.executable, "-c", script, library.workspace.library, write("a.txt", RAIN)]
    assert subprocess.run(command).returncode == 9
    assert dump(library) == before


def test_reading_and_judging_go_on_during_an_import(library):
    library.add_text(BUS)
    seen = []

    def meanwhile(label, done, total):
        other = Library(library.workspace, library._models)
        seen.append(texts(other.sentences(word="the")))
        with writing(library.workspace.work):
            pass

    library.add_text(RAIN, progress=meanwhile)
    assert seen == [[BUS], [BUS]]


def test_find_is_a_seeded_sample(library):
    library.add_text(numbered(300))
    samples = [library.find("farm", limit=10, seed=seed) for seed in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]
    assert len(set(library.find("FARM", limit=999, seed=5))) == 300


def test_find_takes_exact_forms_and_phrases_as_plain_text(library):
    library.add_text("I don’t look after the cats.\nLook, after that we went to a party.")
    for wanted, count in [("don't", 1), ("look after", 1), ("look", 2), ("cat", 0), ("art", 0)]:
        assert len(library.find(wanted, limit=9)) == count
    for odd in ("", '"', "look OR cats", "cat*", "'; --"):
        assert library.find(odd, limit=9) == []


def test_a_level_column_is_obeyed_and_easiest_goes_by_rarity(library, write):
    library.add([write("a.csv", f"sentence,level\n{HARD},b1+\n{BUS},B1+\n{RAIN},A1")])
    assert rarity(BUS) < rarity(HARD)
    assert [one.text for one in library.easiest("the", level="B1+", limit=5)] == [BUS, HARD]
    assert texts(library.find("the", level="a1", limit=5)) == [RAIN]
    (covered, missing) = library.coverage(["bus", "zebra"])
    assert (covered.sentences, covered.levels["B1+"], missing.sentences) == (2, 2, 0)


def test_articles_pass_on_their_level_and_lone_sentences_get_their_own(library):
    lines = [BUS, HARD, RAIN]
    library.add_text(" ".join(lines), name="article")
    library.add_text("\n".join(lines), name="list")
    levels = {
        name: {s.text: s.level for s in library.sentences(source=name)}
        for name in ("article", "list")
    }
    assert levels["article"] == dict.fromkeys(lines, text_level(" ".join(lines)))
    assert levels["list"] == dict(zip(lines, sentence_levels(lines), strict=True))


def test_unfit_sentences_are_never_listed_and_are_checked_once(library, screened):
    library.add_text(f"{BUS}\nWe put marmalade on our toast.")
    assert texts(library.sentences()) == texts(library.sentences(word="we")) == [BUS]
    assert len(screened) == 2


def test_listing_screens_only_what_is_asked_for(library, screened):
    library.add_text(numbered(300))
    next(library.sentences())
    assert 0 < len(screened) < 100


def test_a_block_list_hides_stored_sentences_until_it_is_removed(library):
    library.add_text(f"Two buses stopped at the corner.\n{RAIN}\nTom's business is doing well.")
    library.block_lists.save("mine", ["Bus", "whole afternoon", "🙂"])
    assert texts(library.sentences()) == ["Tom's business is doing well."]
    assert library.find("the", limit=9) == library.easiest("the", level=None, limit=9) == []
    assert library.fit([BUS, "A nice day 🙂", "A whole day."]) == [False, False, True]
    library.block_lists.remove("mine")
    assert len(texts(library.sentences())) == 3


def test_length_limits_are_a_setting(library):
    library.length_limits = LengthLimits(2, 3)
    assert library.add_text(f"Sit down.\n{BUS}").dropped == {"too_long": 1}


def test_the_starter_adds_itself_once_and_stays_away_once_removed(
    library, starter_folder, screened, monkeypatch
):
    monkeypatch.setattr(library_module, "LARGE_CORPUS", 1)
    (starter_folder / "c1-1.txt").write_text(BUS)

    def reopened(_=None):
        return Library(library.workspace, library._models)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda one: list(one.sentences()), map(reopened, range(4))))
    (found,) = {sentence for result in results for sentence in result}
    assert all(results) and (found.level, found.source) == ("C1", "starter")
    assert "model-written" in found.credit.source
    assert not screened and not library.has_large_corpus()
    library.remove("starter")
    (starter_folder / "a1-1.txt").write_text(RAIN)
    assert reopened().sources() == []
    assert reopened().add(["starter"]).kept == 2
    library.add_text(HARD)
    assert library.has_large_corpus()


@pytest.mark.slow
def test_the_shipped_starter_lists_are_wholly_kept(workspace, monkeypatch):
    lists = sorted(starter.FOLDER.glob("*.txt"))
    monkeypatch.setattr(starter, "_files", lambda: lists)
    monkeypatch.setattr(starter.lexicon, "files", list)
    (source,) = Library(workspace, LocalModels(workspace)).sources()
    assert source.kept == sum(len(path.read_text("utf-8").splitlines()) for path in lists)


def test_the_starter_counts_only_the_sentences_that_it_brings(library, starter_folder):
    (starter_folder / "a1-1.txt").write_text(f"{BUS}\n{RAIN}\nSit down.")
    (starter_folder / "b1-1.txt").write_text(BUS)
    (source,) = library.sources()
    assert (source.read, source.kept, source.dropped) == (2, 2, {})
    assert source.levels["A1"] == 2
    library.remove("starter")
    library.add_text(BUS)
    report = library.add(["starter"])
    assert (report.read, report.kept, report.dropped) == (2, 1, {"duplicate": 1})


@pytest.mark.slow
def test_two_first_runs_at_once_both_list_the_shipped_starter(workspace):
    command = [sys.executable, "-m", "clozework", "sources", "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert first == second
    assert first["kept"] >= 12_000


def test_a_corrected_upload_updates_its_source_and_another_file_does_not(library):
    typo, other = "My sister rides her bycicle to school.", "The farmer mends his fence in spring."
    library.add_uploads([("Unit 3.txt", typo.encode())])
    report = library.add_uploads([("Unit 3.txt", typo.replace("byci", "bicy").encode())])
    assert (report.sources, report.removed) == (("Unit 3.txt",), 1)
    assert library.add_uploads([("Unit 3.txt", other.encode())]).sources == ("Unit 3.txt (2)",)
    assert {one.text for one in library.sentences()} == {typo.replace("byci", "bicy"), other}


def test_one_unreadable_file_does_not_fail_a_folder(library, write):
    write("class/a.txt", "The farmer mends his fence in spring.")
    scan = write("class/scan.pdf", pdf([]))
    report = library.add([scan.parent])
    assert report.kept == 1
    assert [reason[:20] for reason in report.unreadable] == ["scan.pdf has no text"]
    with pytest.raises(ClozeworkError, match="OCR"):
        library.add([scan])


def test_blocked_words_cover_their_forms_and_go_singly(library):
    library.add_text("We saw a horror film last night.")
    for typed in ("wines beer", "horror film", "drink, colour", '"ice cream"'):
        library.block(typed)
    blocked = ["wines", "beer", "horror film", "drink", "colour", "ice cream"]
    assert library.block_lists.all() == {"My words": blocked}
    is_blocked = library.block_lists.matcher()
    assert all(map(is_blocked, ["Wine", "beers", "horror films", "drunk", "colored"]))
    assert not any(map(is_blocked, ["film", "ice", "winter"]))
    assert [row.blocked for row in library.coverage(["beers", "night"])] == [True, False]
    library.block_lists.remove_word("Horror film")
    assert len(list(library.sentences())) == 1
