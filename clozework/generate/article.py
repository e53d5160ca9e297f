"""An article's level, its new words, and the places that show what they mean in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clozework.cefr import LEVELS, parse_level
from clozework.corpus import fitness
from clozework.corpus.text_levels import text_level
from clozework.corpus.word_levels import WordLevels
from clozework.english.forms import FUNCTION_WORDS, family, is_word
from clozework.english.text import sentence_spans, word_spans, words
from clozework.errors import ClozeworkError
from clozework.generate.target import targets
from clozework.model.interface import Gap

MAX_ARTICLE_CHARACTERS = 200_000


@dataclass(frozen=True)
class ArticleWord:
    start: int
    end: int
    word: str  # in lower case
    level: str | None
    is_new: bool


@dataclass(frozen=True)
class Article:
    level: str
    words: tuple[ArticleWord, ...]  # each use of a word that could be tested

    def new_words(self) -> list[str]:
        """One form of each, in the order they come."""
        first: dict[str, str] = {}
        for use in self.words:
            if use.is_new:
                first.setdefault(family(use.word), use.word)
        return list(first.values())


def read_article(
    text: str, word_levels: WordLevels, *, level: str | None = None, known: Iterable[str] = ()
) -> Article:
    """A word is new if it is not `known` and, where a `level` is given, is above that level.
    With neither, the words at the article's own level and above are new."""
    _check_size(text)
    if not word_spans(text):
        raise ClozeworkError("The article is empty. Paste or upload a text.")
    own_level, known_families = text_level(text), {family(word) for word in known}
    if level:
        lowest_new = LEVELS.index(parse_level(level)) + 1
    else:
        lowest_new = 0 if known_families else min(LEVELS.index(own_level), LEVELS.index("B2"))
    found = []
    for start, end in testable_spans(text):
        word = text[start:end].lower()
        is_hard = LEVELS.index(word_levels.estimate(word)) >= lowest_new
        # A capital that opens a sentence may hide a name, as in "China is large."
        is_new = is_hard and family(word) not in known_families and text[start].islower()
        found.append(ArticleWord(start, end, word, word_levels.level(word), is_new))
    return Article(own_level, tuple(found))


def testable_spans(text: str) -> list[tuple[int, int]]:
    """Content words that are neither names nor unfit for class."""
    spans = word_spans(text)
    openings = {
        start + first[0][0]
        for start, end in sentence_spans(text)
        if (first := word_spans(text[start:end]))
    }
    names = {text[a:b] for a, b in spans if text[a].isupper() and a not in openings}
    return [
        (start, end)
        for start, end in spans
        if (word := text[start:end]) not in names
        and len(word) > 2
        and word.lower() not in FUNCTION_WORDS
        and word.isalpha()
        and is_word(word)
        and not fitness.is_blocked(word)
    ]


def uses_in(text: str, wanted: Sequence[str]) -> dict[str, Gap]:
    """The first use of each word in a full sentence, in that form or else in another."""
    _check_size(text)
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    # A headline says little about a word's sense.
    sentences.sort(key=lambda sentence: len(sentence.split()) < 6)
    having = defaultdict(list)
    for sentence in sentences:
        for word in set(words(sentence)):
            having[word].append(sentence)
    uses = {}
    for word in wanted if sentences else ():
        found = (
            Gap(sentence[:start], sentence[end:], (sentence[start:end],))
            for target in targets(word, inflect=True)
            for sentence in having[words(target.phrase)[0]]
            for start, end in target.spans(sentence)
        )
        if use := next(found, None):
            uses[word] = use
    return uses


def _check_size(text: str) -> None:
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise ClozeworkError(
            f"The article has {len(text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}. "
            "Use a part of it, or add it to the library instead."
        )
