"""What a teacher would want to know about items that are exported all the same."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from clozework.english.text import find_word, words
from clozework.export.presenting import is_typed, offered, text_after
from clozework.items import Item, Test

Blocked = Callable[[str], bool]

_QUOTED = 60  # characters on each side of a gap


def blocked_words(tests: Sequence[Test], blocked: Blocked) -> list[str]:
    """The block lists may have grown since an item was approved."""
    found = []
    for test in tests:
        for item in filter(None, (test.example, *test.items)):
            texts = (item.sentence, item.cue, item.clue, item.meaning, *item.options)
            if text := next(filter(blocked, texts), None):
                word = next(filter(blocked, words(text)), None)
                what = f'"{word}", which is blocked' if word else "a blocked phrase"
                found.append(f"{_quoted(item)} holds {what}.")
        found += [
            f'The word bank of {_quoted(test.items[0])} holds "{word}", which is blocked.'
            for word in test.bank
            if blocked(word) and not any(item.is_right(word) for item in test.items)
        ]
    return found


def answers_shown(tests: Sequence[Test]) -> list[str]:
    """Tests are checked one by one when they are made, but a worksheet shows them together."""
    from clozework.english.forms import FUNCTION_WORDS, family  # slow to import

    printed: dict[str, list[tuple[Test, Item, str, bool]]] = defaultdict(list)
    for test in tests:
        for item, text, is_offer in _printed(test):
            for word in {family(word.lower()) for word in words(text)}:
                printed[word].append((test, item, text, is_offer))
    found = []
    for test in tests:
        for item in test.items:
            answer = [word.lower() for word in words(item.answer)]
            if FUNCTION_WORDS.issuperset(answer):
                continue
            for other_test, other, text, is_offer in printed[family(answer[0])]:
                # Running text repeats its words, and a word among others to choose from shows
                # nothing but its spelling.
                is_harmless = (
                    other is item
                    or (test.passage and other_test.passage)
                    or (is_offer and not is_typed(test))
                )
                if not is_harmless and (len(answer) == 1 or find_word(text, item.answer)):
                    place = "among the words offered for" if is_offer else "in"
                    found.append(
                        f'"{item.answer}", the answer to {_quoted(item)}, is printed {place} '
                        f"{_quoted(other)}."
                    )
                    break
    return found


def _printed(test: Test) -> Iterator[tuple[Item, str, bool]]:
    """Each item's text, and whether that is words to choose from."""
    if test.example:
        yield test.example, test.example.sentence, False
    for item in test.items:
        yield item, f"{item.before} / {text_after(test, item)}", False
        yield item, " / ".join(offered(test, item)), True


def _quoted(item: Item) -> str:
    before, after = item.before[-_QUOTED:], item.after[:_QUOTED]
    text = f"{'…' * (before != item.before)}{before}___{after}{'…' * (after != item.after)}"
    return f'"{" ".join(text.split())}"'
