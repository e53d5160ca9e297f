"""What makes a test fair, judged without the generator that made it."""

import re


def assert_no_answer_is_shown(test):
    shown = " ".join(f"{item.before} {item.after}" for item in test.items)
    assert test.items
    for item in test.items:
        assert not re.search(rf"\b{re.escape(item.answer)}\b", shown, re.I), (item.answer, shown)


def assert_sound_bank(test):
    assert_no_answer_is_shown(test)
    bank = [word.casefold() for word in test.bank]
    assert len(set(bank)) == len(bank) > len(test.items)
    for item in test.items:
        assert [word for word in bank if item.is_right(word)] == [item.answer.casefold()]
