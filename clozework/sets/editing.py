"""The one editor: a teacher's changes to an item of a test. Each gives a new test.

Her words are never refused for being a poor test; `checking` warns about them afterwards.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from clozework.english.stretches import example_in_text, spread, with_gaps
from clozework.english.text import find_word, normal, unique, words
from clozework.errors import ClozeworkError
from clozework.items import Item, Test

MAX_SENTENCE = 1000
MAX_STRETCH = 20_000  # of a passage, from one gap to the next
MAX_CHOICES = 60
MAX_WORD = 60
_BRACKETED = re.compile(r"\[([^\[\]]*\w[^\[\]]*)\]")


@dataclass(frozen=True, kw_only=True)
class Edit:
    """What to change. A field that is left as None stays as it is."""

    sentence: str | None = None  # whole, or with the gap marked by ___ or [brackets]
    answer: str | None = None  # the words of the sentence that are gapped
    options: Sequence[str] | None = None
    bank: Sequence[str] | None = None
    accepted: Sequence[str] | None = None
    hint: str | None = None
    cue: str | None = None
    clue: str | None = None
    meaning: str | None = None


def edited(test: Test, position: int, edit: Edit) -> Test:
    """An answer is always among the words offered; an accepted word never is, as a wrong one."""
    item = test.items[position]
    if edit.sentence is not None or edit.answer is not None:
        item = _regapped(item, edit, is_stretch=test.passage)
    if edit.hint is not None:
        item = replace(item, hint=_letters_given(item, edit.hint.strip()))
    if edit.accepted is not None:
        others = [word for word in _words(edit.accepted) if normal(word) != normal(item.answer)]
        item = replace(item, accepted=tuple(others))
    if edit.options is not None and item.options:
        item = replace(item, options=_offering(edit.options, [item]))
    item = replace(
        item,
        cue=item.cue if edit.cue is None else _line(edit.cue, MAX_WORD),
        clue=item.clue if edit.clue is None else _line(edit.clue, MAX_SENTENCE),
        meaning=item.meaning if edit.meaning is None else _line(edit.meaning, MAX_SENTENCE),
    )
    test = with_item(test, position, item)
    if edit.bank is not None and test.bank:
        return _without_rivals(replace(test, bank=_offering(edit.bank, test.items)))
    return test


def with_item(test: Test, position: int, item: Item) -> Test:
    """The bank follows if the answer has changed."""
    items = (*test.items[:position], item, *test.items[position + 1 :])
    old, bank = test.items[position].answer, test.bank
    if bank and normal(old) != normal(item.answer):
        bank = _offering(_with_answer(bank, old, item.answer), items)
    return _without_rivals(replace(test, items=items, bank=bank))


def only(test: Test, positions: Collection[int]) -> Test:
    """Just these items. The others' answers stay as spare words, or in a passage are filled in."""
    if len(positions) == len(test.items):
        return test
    if not test.passage:
        items = tuple(item for at, item in enumerate(test.items) if at in positions)
        return _without_rivals(replace(test, items=items))
    text, gaps = spread(test)
    test = with_gaps(test, text, (gaps[at] for at in positions), example_in_text(test))
    shown = {normal(gap.answer) for gap in gaps} - {normal(item.answer) for item in test.items}
    bank = tuple(word for word in test.bank if normal(word) not in shown)
    return _without_rivals(replace(test, bank=bank))


def rejoined(test: Test, other: Test) -> Test | None:
    """One test of both, if they are pieces of one: they have the same bank, or the same text."""
    if (test.type, test.passage) != (other.type, other.passage):
        return None
    if test.passage:
        (text, gaps), (other_text, more) = spread(test), spread(other)
        if text != other_text or any(
            a.start < b.end and b.start < a.end for a in gaps for b in more
        ):
            return None
        bank = tuple(sorted(unique((*test.bank, *other.bank)), key=normal))
        return with_gaps(replace(test, bank=bank), text, gaps + more, example_in_text(test))
    items = test.items + other.items
    if (
        test.bank
        and test.bank == other.bank
        and len({normal(i.answer) for i in items}) == len(items)
    ):
        return replace(test, items=items)
    return None


def written_item(word: str, sentence: str) -> Item:
    """From a sentence that the teacher typed for a word."""
    blank = Item(word=word, sentence=word, start=0, end=len(word))
    return replace(_regapped(blank, Edit(sentence=sentence), is_stretch=False), id="")


def _regapped(item: Item, edit: Edit, *, is_stretch: bool) -> Item:
    typed = item.sentence if edit.sentence is None else edit.sentence
    if is_stretch:  # its line breaks, and the space that leads to the next stretch, are the text's
        typed = _checked(typed, MAX_STRETCH).strip() + item.sentence[len(item.sentence.rstrip()) :]
    elif typed != item.sentence:
        typed = _line(typed, MAX_SENTENCE)
    answer = _line(edit.answer or "", MAX_WORD) or item.answer
    if (typed, answer) == (item.sentence, item.answer):
        return item
    sentence, start, end = _gap(item, typed, answer)
    new = replace(item, sentence=sentence, start=start, end=end)
    new = replace(new, score=None, rank=None, guesses=(), rivals=())
    letters = min(len(item.hint), max(len(new.answer) // 2, 1), len(new.answer) - 1)
    if normal(new.answer) == normal(item.answer):
        return replace(new, hint=new.answer[: len(item.hint)])
    options = _with_answer(item.options, item.answer, new.answer)
    new = replace(new, hint=new.answer[:letters], options=options, accepted=())
    if normal(new.answer) in _forms(item.answer):
        return new
    return replace(new, word=new.answer, word_level=None, entry=None, cue="", clue="", meaning="")


def _gap(item: Item, typed: str, answer: str) -> tuple[str, int, int]:
    """The sentence without its marks, and where the gap is."""
    blanks = list(re.finditer(rf"(?:(?<!\w){re.escape(item.hint)})?_{{3,}}", typed))
    if len(blanks) == 1 and "___" not in item.sentence:
        start, end = blanks[0].span()
        return typed[:start] + answer + typed[end:], start, start + len(answer)
    marks = [mark for mark in _BRACKETED.finditer(typed) if mark[0] not in item.sentence]
    if len(marks) == 1:
        (start, end), inside = marks[0].span(), marks[0][1].strip()
        return typed[:start] + inside + typed[end:], start, start + len(inside)
    places = find_word(typed, answer) or [
        place for form in _forms(answer) for place in find_word(typed, form)
    ]
    if not places and answer != item.answer and find_word(typed, item.answer):
        sentence, start, end = _gap(item, typed, item.answer)  # another word for the same gap
        return sentence[:start] + answer + sentence[end:], start, start + len(answer)
    between = typed[item.start : len(typed) - len(item.after)]
    if (
        not places
        and item.sentence != answer
        and typed == item.before + between + item.after
        and words(between)
    ):
        return typed, item.start, item.start + len(between)
    if not places:
        raise ClozeworkError(
            f'"{answer}" is not in the sentence. Put [brackets] round the word to gap.'
        )

    def likeness(place: tuple[int, int]) -> int:
        before = zip(typed[: place[0]][::-1], item.before[::-1], strict=False)
        return sum(a == b for a, b in (*before, *zip(typed[place[1] :], item.after, strict=False)))

    return typed, *max(places, key=likeness)


def _forms(word: str) -> list[str]:
    from clozework.english.forms import inflections  # slow to import
    from clozework.english.spelling import other_spellings

    return [*inflections(normal(word)), *other_spellings(normal(word))]


def _letters_given(item: Item, hint: str) -> str:
    if hint and not item.answer[:-1].lower().startswith(hint.lower()):
        raise ClozeworkError(f'The letters given must be the first ones of "{item.answer}".')
    return item.answer[: len(hint)]


def _with_answer(offered: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """The new answer takes the old one's place, unless it is on offer already."""
    if normal(new) in map(normal, offered):
        return offered
    return tuple(new if normal(word) == normal(old) else word for word in offered)


def _offering(typed: Iterable[str], items: Sequence[Item]) -> tuple[str, ...]:
    return tuple(unique([*_words(typed), *(item.answer for item in items)]))


def _without_rivals(test: Test) -> Test:
    def offered(choices: tuple[str, ...], items: Sequence[Item]) -> tuple[str, ...]:
        rivals = {normal(word) for item in items for word in item.accepted}
        rivals -= {normal(item.answer) for item in items}
        return tuple(word for word in choices if normal(word) not in rivals)

    items = tuple(replace(item, options=offered(item.options, [item])) for item in test.items)
    return replace(test, items=items, bank=offered(test.bank, items))


def _words(typed: Iterable[str]) -> list[str]:
    if isinstance(typed, str):
        raise ClozeworkError(f'Give the words as a list, such as ["{typed[:30]}"].')
    found = unique(_line(word, MAX_WORD) for word in typed if word.strip())
    if len(found) > MAX_CHOICES:
        raise ClozeworkError(f"Give at most {MAX_CHOICES} words, not {len(found)}.")
    return found


def _line(typed: str, limit: int) -> str:
    return _checked(" ".join(typed.split()), limit)


def _checked(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ClozeworkError(f'Shorten "{text[:40]}…" to {limit:,} characters.')
    return text.encode(errors="replace").decode()  # a browser can send half an emoji
