"""Text that lost characters on its way out of a PDF or a web page."""

import re
from itertools import pairwise

from clozework.corpus.language import common_words

_NO_APOSTROPHE = re.compile(
    r"(?<![\w'’-])"
    r"(?:(?:do|does|did|is|are|was|were|has|have|had|could|would|should|must|need|ai)n ?t"
    r"|cant(?= \w)|wont(?= (?!to\b)\w)|im|ive|(?:you|they)(?:re|ve|ll|d)|weve|itll|oclock"
    r"|(?:that|what|there|here|who|he|she|where|(?:wo)?men|children|today|country|city|company"
    r"|family|(?:some|every|any|no)(?:one|body))s|(?:would|could|should)ve"
    r"|the worlds (?:\w+est|most|first|best|population)|^lets|^(?:ill|id) (?:be|like|\w+ you)"
    r"|its (?:an?|the|not|been|going|too|so|because|like|about|my|your|really)"
    r"|(?:i|he|she|it|we|you|they|that|there|can|won) (?:s|t|m|re|ve|ll))(?![\w'’-]|\.\w)"
)
_INNER_APOSTROPHE = re.compile(r"\w['’]\w")
# Where a whole text has lost them, these may be "it's", "we're", "Spain's" or unmarked speech.
_DOUBTFUL = re.compile(
    r"\b[Ii]ts\b|^(?:Were|Well|Wed|Ill|Id|Hed|Shed|Hell|Shell) |\b(?:else|other|one)s\b"
    r"|[,?!] (?:[\w.]+ ){0,3}(?:said|says|ask|add|explain|insist|comment|wrote|told)"
    r"|\b(?:said|says|wrote|added|asked):"
)
_MAYBE_POSSESSIVE = re.compile(r"\b(\w{2,}[^\Wsui]s|[A-Z]\w+[ui]s) (?=(\w+))")
_NEVER_POSSESSIVE = re.compile(r"was|has|does|always|sometimes|perhaps|towards|says|means|This")
_FOLLOWS_A_PLURAL = re.compile(
    r"\w+(?:ed|ly)|an?|the|and|or|but|of|in|on|at|to|for|from|with|by|as|into|about|that|who|which"
    r"|are|were|is|was|have|had|has|do|did|can|could|will|would|may|might|should|must|say|said"
    r"|it|they|we|you|he|she|I|his|her|their|this|not|also|when|where|if|than|like|because|so|up|out"
)
_ENOUGH_TO_TELL = 1500  # characters
_LIGATURES = ("fi", "fl", "ff", "ffi")


def lacks_apostrophe(text: str) -> bool:
    return bool(_NO_APOSTROPHE.search(text.lower()))


def has_lost_its_apostrophes(excerpt: str) -> bool:
    """Whether a whole text was stripped of them, so that its possessives cannot be trusted."""
    if len(excerpt) < _ENOUGH_TO_TELL or len(_INNER_APOSTROPHE.findall(excerpt)) > 2:
        return False
    has_bare_speech = not re.search('["“‘]', excerpt) and re.search(
        r", (?:s?he said|said )", excerpt
    )
    return bool(has_bare_speech or _NO_APOSTROPHE.search(excerpt.lower()))


def may_lack_apostrophe(text: str) -> bool:
    """For sentences of a text that has lost its apostrophes; too strict for any other."""
    return bool(_DOUBTFUL.search(text)) or any(
        not _NEVER_POSSESSIVE.fullmatch(word) and not _FOLLOWS_A_PLURAL.fullmatch(following)
        for word, following in _MAYBE_POSSESSIVE.findall(text)
    )


def lacks_ligature(text: str, its_words: list[str]) -> bool:
    """As in "the rst time" and "a de nition", where "fi" was one character."""
    common = common_words()
    if all(map(common.__contains__, its_words)):
        return False
    for before, word in pairwise(its_words):
        if word in common and before in common:
            continue
        for pair in _LIGATURES:
            if before + pair + word in common and f"{before} {word}" in text.lower():
                return True
            if word not in common and common.get(pair + word, 0) > 4 and f" {word}" in text:
                return True
    return False
