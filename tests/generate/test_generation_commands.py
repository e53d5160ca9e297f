import pytest


def test_generate_prints_the_documented_json(command):
    (result,) = command("generate", "Kitchen", "xylophonic", "--type", "choice", "--json").lines
    (test,) = result["tests"]
    (item,) = test["items"]
    assert (test["type"], test["bank"], item["word"]) == ("choice", [], "Kitchen")
    assert item["prompt"].replace("___", item["answer"]) == item["sentence"]
    assert item["answer"] in item["options"]
    assert 0 < item["score"] < 1
    assert [missing["word"] for missing in result["missing"]] == ["xylophonic"]


def test_score_reads_a_table_as_a_spreadsheet_saves_it(command, tmp_path):
    rows = "My gaps\n\nSentence;Answer\nBrush your ___ after meals.;teeth\nWe have new ___.;cars\n"
    table = tmp_path / "gaps.csv"
    table.write_text(rows + "She stared in ___.;bewilderment\n", encoding="utf-16")
    good, bad, split = command("score", table, "--method", "bert", "--json").lines
    assert (good["approved"], bad["approved"]) == (True, False)
    assert (split["score"], split["approved"]) == (None, False)
    shares = [line["score"] for line in command("score", table, "--json").lines]
    assert shares[0] > 0.5 > max(shares[1:]) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate"], "no words"),
        (["generate", "cat", "--method", "magic"], "frequency, bert, calibrated"),
        (["generate", "cat", "--type", "quiz"], "drag, finish"),
        (["generate", "cat", "--level", "D1"], "A1, A2"),
        (["generate", "cat", "--threshold", "15"], "from 0 to 0.9"),
    ],
)
def test_bad_input_gets_one_plain_message(command, arguments, message):
    done = command(*arguments, "--json", fails=True)
    assert done.stdout == ""
    assert message in done.stderr
