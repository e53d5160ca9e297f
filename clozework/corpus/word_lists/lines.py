"""The lines of a typed or printed list, cut into the rows of a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import mean

from clozework.corpus.entries import (
    AFTER_MARKS,
    BULLET,
    GLOSS_MARK,
    LONGEST_ENTRY,
    are_forms,
    is_marks,
)
from clozework.corpus.language import englishness
from clozework.corpus.phrases import fixed_parts
from clozework.corpus.readers.tables import Row
from clozework.corpus.word_lists.headings import Role, is_title, role_of, unit_in
from clozework.english.forms import FUNCTION_WORDS
from clozework.english.vocabulary import dictionary_entry

HEADING = "# "  # begins a row that names the words below it
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<!\S)/[^/]*/|\"[^\"]*\"|“[^”]*”")
_COMMA = re.compile(r"[,;，、•·|]")
_DASH = re.compile(" [-–—] ")
_BARE_NUMBER = re.compile(r"^\d{1,4} +")
_ASIDE = re.compile(r"\s*(?:e\.g\.|(?:Example|Ex)[:.] |\w+ ?: ?[_.]{3})")
_WIDE_SPACE = re.compile(r" {2,}")
_SPACE = re.compile(r" +(?![ (/])")
_PLAIN_WORDS = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+)+")
_SAMPLE = 200


def rows_from(lines: Sequence[str]) -> list[Row]:
    """What a colon, a comma or a space separates is judged from all the lines together."""
    lines = list(_with_headings(lines))
    body = [line for line in lines if not line.startswith(HEADING)][:_SAMPLE]
    if _take_turns(body):
        return list(_in_turns(lines))
    has_labels = _has_labels(body)
    are_runs = _most([_is_run(line, 3) for line in body])
    are_pairs = not are_runs and _are_unmarked_pairs(body)
    is_table = _most([len(_cut(line)[-1]) > 1 for line in body])
    rows: list[Row] = []
    for line in lines:
        label, _, listed = line.partition(":")
        if line.startswith(HEADING):
            rows.append([line])
        elif listed.strip() and (has_labels or unit_in(label)):
            rows += [HEADING + label], *([word] for word in between_commas(listed))
        elif _is_run(line, 3 if are_runs else 4):
            rows += ([word] for word in between_commas(", ".join(line.split())))
        elif are_pairs:
            rows.append(_pair(line))
        elif is_table:
            rows += _cut(line)
        else:
            rows += ([" = ".join(filter(None, row[:2]))] for row in _cut(line))
    return rows


def typed_words(line: str) -> list[str]:
    """A line that is all there is: "bus train" is two words, but "look after" is one phrase."""
    if len(records := line.split(";")) > 1 and all(one.count(",") == 1 for one in records if one):
        return [record.replace(",", "\t") for record in records]  # as Quizlet can save a set
    if len(parts := comma_parts(line)) > 1:
        return parts
    tokens = _split(_SPACE, line)
    is_grammar = [token.lower() in (*FUNCTION_WORDS, "sb", "sth") for token in tokens]
    is_one = (
        _COMMA.search(line)
        or GLOSS_MARK.search(line)
        or re.search(r"\[| {2}.* \w+ \w", line)
        or fixed_parts(line) != [" ".join(line.split())]
        or any(map(is_marks, tokens[1:]))
        or (any(is_grammar) and not all(is_grammar) and len(tokens) < 6)
    )
    return [line] if is_one else tokens


def between_commas(text: str) -> list[str]:
    """Those of "go, went, gone" part nothing, and nor do those of a meaning."""
    first, *others = parts = comma_parts(text) or [""]
    if others[1:] and are_forms(first, " ".join(others)):
        return [first]
    if others and _is_explained(first) and not any(map(_is_explained, others)):
        return [text]
    return parts


def comma_parts(text: str) -> list[str]:
    """With "cook v. A1, n. A2" as one."""
    parts: list[str] = []
    for part in _split(_COMMA, text):
        if parts and part.startswith("pl. "):
            parts[-1] += f" ({part})"
        elif parts and is_marks(part) and not re.fullmatch("[a-z]{5,}|noun|verb", part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _is_explained(text: str) -> bool:
    return bool(GLOSS_MARK.search(text) or AFTER_MARKS.search(text))


def _split(separator: re.Pattern[str], text: str, most: int | None = None) -> list[str]:
    """Not inside brackets or quotation marks."""
    masked = _BRACKETED.sub(lambda m: m[0][0] + "x" * (len(m[0]) - 1), text)
    cuts = [cut.span() for cut in separator.finditer(masked)][:most]
    edges = zip([0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None], strict=True)
    return list(filter(None, (text[start:end].strip() for start, end in edges)))


def _with_headings(lines: Sequence[str]) -> Iterator[str]:
    """The filled lines, without bullets, and with each heading marked."""
    lines = [line.strip(" ") if line.strip() else "" for line in lines if not _ASIDE.match(line)]
    if _most([bool(_BARE_NUMBER.match(line)) for line in lines if line]):
        lines = [_BARE_NUMBER.sub("", line) for line in lines]
    is_lower = _most([line.lstrip("0123456789.)-•* ")[:1].islower() for line in lines if line])
    # "Food" above its words is a heading only where the list has several like it.
    topics = {
        line
        for before, line, after in zip(["", *lines], lines, lines[1:], strict=False)
        if not before and re.fullmatch(r"[A-Z][A-Za-z &]+", line) and after[:1].islower()
    }
    for line in filter(None, lines):
        unit = unit_in(line)
        is_heading = "\t" not in line.strip() and (
            re.fullmatch(r"#.*|[^:,]+:|[A-Z]|[ABC][12]\+?", line[:LONGEST_ENTRY])
            or (unit and not re.match(r"[^:]*:.*,", line[unit.end() :]))
            or (is_title(line) and not _COMMA.search(line) and (is_lower or line == lines[0]))
            or (is_lower and line.istitle() and (is_marks(line) or role_of(line) is Role.WORD))
            or (is_lower and len(topics) > 1 and line in topics)
            or (is_lower and line.isupper() and len(line) > 3 and dictionary_entry(line.lower()))
        )
        if is_heading and not (len(line) == 1 and line == "I"):
            yield HEADING + line.strip("#: ")
        else:
            yield line[bullet.end() :] if (bullet := BULLET.match(line)) else line


def _cut(line: str) -> list[Row]:
    if "\t" in line:
        return [[cell.strip() for cell in line.split("\t")]]
    *words, last = between_commas(line)
    if len(halves := _split(GLOSS_MARK, last, 1)) > 1:
        return [*([word] for word in words), [halves[0], *_split(_DASH, halves[1])]]
    if len(cells := _split(_WIDE_SPACE, line)) > 1 and not _COMMA.search(cells[0]):
        return [cells]
    return [[part] for part in (*words, last)]


def _most(verdicts: Sequence[bool]) -> bool:
    return sum(verdicts) * 2 > len(verdicts)


def _has_labels(lines: Sequence[str]) -> bool:
    """Whether colons follow topics, "Food: rice, tea, bread", and not words, "huge: very big"."""
    labelled = [line.split(":", 1) for line in lines if re.search(r"[^\W\d]: ", line)]
    lists = [comma_parts(listed) for _, listed in labelled]
    listed = [word for words in lists for word in words]
    if not listed or min(map(len, lists)) < 2 or englishness(listed) < 0:
        return False
    fewest = 2 if all(label[:1].isupper() for label, _ in labelled) else 3
    return mean(map(len, lists)) >= fewest and mean(len(word.split()) for word in listed) < 2


def _is_run(line: str, fewest: int) -> bool:
    """Whether it is words side by side, with none of the little words that make a phrase."""
    tokens = line.split(" ")
    if len(tokens) < fewest or not all(re.fullmatch(r"[A-Za-z]+(?:-[a-z]+)?", t) for t in tokens):
        return False
    little = sum(token.lower() in FUNCTION_WORDS or is_marks(token) for token in tokens)
    is_plain = little * 8 < len(tokens) and len(fixed_parts(line)[0].split()) == len(tokens)
    return is_plain and not all(map(role_of, tokens)) and englishness(tokens[1:]) > 0


def _take_turns(lines: Sequence[str]) -> bool:
    """Whether every second line explains the one above it, as when cards are copied."""
    if len(lines) < 6 or not _most([len(_cut(line)[0]) == 1 for line in lines[::2]]):
        return False
    halves = lines[::2], lines[1::2]
    above, below = (mean(len(line.split()) for line in half) for half in halves)
    if below >= max(3, above * 2.5):
        return True
    less, more = sorted(map(englishness, halves))
    return less < -1 and more > 0


def _in_turns(lines: Sequence[str]) -> Iterator[Row]:
    pair: Row = []
    for line in lines:
        if line.startswith(HEADING):
            yield [line]
        elif len(pair := [*pair, line]) == 2:
            yield pair
            pair = []
    yield from filter(None, [pair])


def _are_unmarked_pairs(lines: Sequence[str]) -> bool:
    """A table copied from a PDF has only a space between a word and its translation."""
    plain = [re.split("[ -]", line) for line in lines if _PLAIN_WORDS.fullmatch(line)]
    if len(plain) < 3 or len(plain) < len(lines) * 0.8:
        return False
    firsts, lasts = ([tokens[at] for tokens in plain] for at in (0, -1))
    is_foreign = englishness(lasts) < -0.5 and not _most(list(map(is_marks, lasts)))
    return englishness(firsts) > 0 and is_foreign


def _pair(line: str) -> Row:
    if line.count("-") == 1:
        return line.split("-")
    first, *rest = line.split()
    more = list(takewhile(lambda word: englishness([word]) > 0.5, rest[:-1]))
    return [" ".join((first, *more)), " ".join(rest[len(more) :])]
