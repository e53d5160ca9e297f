"""One line of a word list, such as "book (v)" or "cheap adj. A1", read as an entry."""

import re
from collections.abc import Iterable
from dataclasses import replace

from clozework.cefr import LEVELS
from clozework.corpus.language import englishness
from clozework.corpus.phrases import fixed_parts, without_last_slots
from clozework.corpus.scrubbing import scrub
from clozework.english.forms import FUNCTION_WORDS, family, inflections
from clozework.english.spelling import american
from clozework.english.text import normal
from clozework.english.vocabulary import dictionary_entry
from clozework.errors import ClozeworkError
from clozework.items import Entry

LONGEST_ENTRY = 1000  # characters; a longer one is no entry, and is left as it is

_CLASSES = {
    "noun": r"n (?:pl|unc|sing|phr)|noun phrase|nn?|nouns?|npl|(?:plural|(?:un)?countable) noun",
    "verb": r"v|vb|v[ti]|verbs?|phr\.? ?v(?:erb)?|phrasal v(?:erb)?|[pma]v|v phr"
    r"|(?:modal|auxiliary) v(?:erb)?",
    "adjective": r"adj|adjectives?",
    "adverb": r"adv|adverbs?",
    "": r"prep(?:osition)?|conj(?:unction)?|pron(?:oun)?|det(?:erminer)?|exclam(?:ation)?"
    r"|interj(?:ection)?|phr(?:ase)?|idiom|num(?:ber)?|(?:in)?definite article|modal",
}
_CLASS = rf"(?i:{'|'.join(_CLASSES.values())})"
_LEVEL = r"[ABC][12]\+?"
_MARK = rf"(?:{_CLASS}\b\.?|{_LEVEL}(?!\w))"
_MARKS = re.compile(rf"{_MARK}(?:(?:[ ,/&;+]|and ){{1,4}}{_MARK}){{0,12}}")
# Outside brackets, "phone number" and "phrasal verb" are words; "n.", "adj" and "verb A2" are not.
_SHORT_CLASS = r"(?:n|v|v[bti]|adj|adv|prep|conj|pron|det|exclam|phr|phr v)"
_BARE_MARKS = re.compile(
    rf",? (?=(?:(?:modal|auxiliary|phrasal) )?{_SHORT_CLASS}(?:\.|,|/| {_LEVEL}|$)"
    rf"|(?:{_CLASS} )?{_LEVEL}(?!\w)|(?<!phrasal )(?:noun|verb|adjective|adverb)$)"
    rf"({_MARKS.pattern})"
)
_LABEL = re.compile(
    r"(?:(?:br|am|n ?am)\.? ?e(?:ng)?|british|american|english|uk|us|brit|esp|especially|also .*"
    r"|(?:in)?formal|infml|fml|slang|pl\b.*|plural|sing|[cuit]|(?:un)?countable|irreg(?:ular)?"
    r"|(?:in)?transitive|\+.*|p+\.? ?\d+|\d+|e?s|to|sb|sth|[ ,./])+",
    re.IGNORECASE,
)
_PHONETIC = "ˈˌːəɪʊʌɒɔæɑɛɜθðʃʒŋ"
_PRONUNCIATION = re.compile(
    rf"(?<!\S)/[^/\s][^/]*/(?!\w)|/[^/]*[{_PHONETIC}][^/]*/|[\[(][^\[\]()]*[{_PHONETIC}][^\[\]()]*[\])]"
)
_BRACKETS = re.compile(rf"\(([^()]*)\)|\[({_MARKS.pattern}|[CUIT](?:[,/] ?[CUIT])?)\]")
BULLET = re.compile(r"(?:[-–—•*▪●◦‣·□☐✓\uf0b7]\s*|\(?\d{1,4}[.)]\s*(?=\D)|[a-z]\) )(?=\S)")
GLOSS_MARK = re.compile(
    r"\s[-–—]+\s|\s?(?:=>?|->|→|[–—]|::|\.{4,})\s?|(?<=[^\d\s]) ?:\s?|(?<=\w)- "
)
# What follows a class or a pronunciation is no part of the headword.
AFTER_MARKS = re.compile(
    rf"(?:\({_MARKS.pattern}\)|(?<=\s)(?:{_PRONUNCIATION.pattern})| {_SHORT_CLASS}\.) (?=[^\W\d])"
)
_OTHER_SCRIPT = re.compile(r"\s*(?=[\u0400-\u1dff\u2e80-\ud7ff])")
_NUMBER_AFTER = re.compile(r"(?<=[a-z]{2})[1-9¹²³*]$|(?<=[^\W\d]) (?:p\.? ?)?\d{1,6}$")
_FOREIGN_BELOW = -0.5
_AFTER_A_FIXED_ARTICLE = ("few", "little", "lot", "bit", "same", "other", "most", "least")


def entry_from(typed: str) -> Entry:
    """The entry for one word or phrase, with whatever is written beside it."""
    return next(iter(entries_in(typed)), Entry(typed.strip()))


def as_entries(words: Iterable[str | Entry]) -> list[Entry]:
    if isinstance(words, str):
        raise ClozeworkError(f'Give the words as a list, such as ["{words[:30]}"].')
    return [word if isinstance(word, Entry) else entry_from(word) for word in words]


def written(entry: Entry) -> str:
    """As a teacher would type it. `entry_from` reads back its class and meaning."""
    notes = (entry.word_class, re.sub("[()]", "", entry.meaning))
    return entry.word + "".join(f" ({note})" for note in notes if note)


def distinct_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The first of each. A word that comes again with another class or meaning is a new entry."""
    first: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        first.setdefault((normal(entry.word), entry.word_class, normal(entry.meaning)), entry)
    return list(first.values())


def entries_in(line: str) -> list[Entry]:
    """One, or several for "actor/actress"; none where there is no headword."""
    if len(line) > LONGEST_ENTRY:
        return [Entry(line)]
    text = " ".join(scrub(line).split())
    if text.isascii() and text.isalpha():
        return [Entry(text)]
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    if marks := AFTER_MARKS.search(text):
        text = f"{text[: marks.end()]}= {text[marks.end() :]}"
    text = _PRONUNCIATION.sub(" ", text)
    notes = [round_ or square for round_, square in _BRACKETS.findall(text)]
    head, *glosses = GLOSS_MARK.split(" ".join(_BRACKETS.sub(" ", text).split()), maxsplit=1)
    if marks := _BARE_MARKS.search(head):
        head, notes = head[: marks.start()], [*notes, marks[1], head[marks.end() :]]
    if re.match("[A-Za-z]", head):
        head, *foreign = _OTHER_SCRIPT.split(head, maxsplit=1)
        glosses += foreign
    elif _OTHER_SCRIPT.match(head) and (english := re.search("[A-Za-z]", head)):
        head, glosses = head[english.start() :], [head[: english.start()]]
    head = re.split(r" \+|[≠↔]", head)[0]  # "enjoy + -ing", "big ≠ small"
    head = _NUMBER_AFTER.sub("", head.strip().strip('"“”„ ,;'))
    found = []
    for word in _alternatives(head):
        entry = _headword(word)
        for note in (*notes, *glosses):
            entry = with_note(entry, note)
        found.append(entry)
    return found


def with_note(entry: Entry, note: str) -> Entry:
    """The entry with a class, level, meaning or translation added, whichever the note is."""
    note = _PRONUNCIATION.sub("", note).strip(" ,;")
    lead = _MARKS.match(note.lstrip("("))
    if lead and (is_marks(note) or re.match(rf"\({_MARKS.pattern}\)|{_SHORT_CLASS}\.", note)):
        rest = note.lstrip("(")[lead.end() :].lstrip(") ")
        return with_note(_with_marks(entry, lead[0]), rest)
    if not re.search(r"[^\W\d_]", note) or is_label(note) or are_forms(entry.word, note):
        return entry
    if set(note.split()) <= {*FUNCTION_WORDS, "sb", "sth"}:  # "depend (on sth)"
        return entry
    if englishness([note]) < _FOREIGN_BELOW:
        return replace(entry, translation=entry.translation or note)
    return replace(entry, meaning=entry.meaning or note)


def is_marks(text: str) -> bool:
    """Whether it holds only classes and levels: "n., v. A1"."""
    return bool(_MARKS.fullmatch(text.strip("()[] ")))


def is_sentence(text: str) -> bool:
    return text[:1].isupper() and text.endswith((".", "?", "!")) and text.count(" ") > 2


def is_label(text: str) -> bool:
    """Whether it says how a word is used or said, and not what it means."""
    said = _PRONUNCIATION.sub("", text)
    is_sound = not said or set(said) & set("ˈˌːɪʊʌɒ")
    return bool(is_sound or (len(text) < 30 and _LABEL.fullmatch(text)))


def are_forms(word: str, others: str) -> bool:
    """As "went – gone" are of "go"."""
    parts = re.split(r"[ ,;/–—-]+", others.lower().strip())
    if len(parts) > 6 or " " in word:
        return False
    forms = {*inflections(word.lower()), f"{word.lower()}ed"}
    return all(part in forms or family(part) == family(word) for part in parts)


def _with_marks(entry: Entry, marks: str) -> Entry:
    """Of several classes or levels, the first."""
    first = re.search(rf"\b{_CLASS}\b", marks)
    names = (
        name for name, spelt in _CLASSES.items() if first and re.fullmatch(spelt, first[0], re.I)
    )
    levels = (one if one in LEVELS else one[:2] for one in re.findall(_LEVEL, marks))
    return replace(
        entry,
        word_class=entry.word_class or next(names, ""),
        level=entry.level or next(levels, None),
    )


def _alternatives(head: str) -> list[str]:
    """Both of "get on/off", but only the first of "colour/color" and of "go/went/gone"."""
    if not re.search(r"\w", head):
        return []
    options = head.split(" / ")
    if len(options) == 1:
        tokens = head.split()
        at = next((at for at, token in enumerate(tokens) if _is_choice(token)), None)
        if at is None:
            return [head]
        options = [
            " ".join((*tokens[:at], one, *tokens[at + 1 :])) for one in tokens[at].split("/")
        ]
    first, *others = options
    return [first] + [
        other
        for other in others
        if american(other) != american(first)
        and not are_forms(first, other)
        and englishness([other]) > _FOREIGN_BELOW
    ]


def _is_choice(token: str) -> bool:
    return bool(
        re.fullmatch(r"[^\W\d]{2,}(?:/[^\W\d]{2,})+", token) and fixed_parts(f"x {token}")[0] != "x"
    )


def _headword(head: str) -> Entry:
    """Without the "to" of a verb or the article of a noun, which give its class."""
    if re.fullmatch(r"[^.]+[a-z]{3}\.", head) and not is_sentence(head):
        head = head[:-1]
    head = without_last_slots(head.rstrip("… ").removesuffix("..."))
    first, *rest = head.split() or [head]
    classes = dictionary_entry(rest[0].lower()) if rest else {}
    if first.lower() == "to" and rest and rest[0].lower() in classes.get("VERB", ()):
        return Entry(" ".join(rest), "verb")
    is_noun = rest and FUNCTION_WORDS.isdisjoint(rest) and rest[0] not in _AFTER_A_FIXED_ARTICLE
    if first.lower() in ("a", "an", "the") and is_noun and len(rest) < 3:
        return Entry(" ".join(rest), "noun")
    return Entry(head)
