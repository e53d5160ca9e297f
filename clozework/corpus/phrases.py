"""Finding a headword that is not one run of words: "take sb's advice", "pick her up"."""

import re
from functools import lru_cache

from clozework.english.forms import FUNCTION_WORDS
from clozework.english.text import Span, as_whole_words, literally, normal, words

_THING = r"(?:s(?:b|th|mb|mth|by|thg)\.?|s\.(?:o|b|th)\.?|some(?:body|one|thing))"
_OBJECT_SLOT = re.compile(rf"\(?{_THING}(?:/{_THING})?\)?")
_OWNER_SLOT = re.compile(rf"(?:{_THING}|one)'s")
_PARTICLES = ("up", "down", "off", "out", "on", "in", "away", "back", "over", "around", "apart")

_OWNER = r"(?:my|your|his|her|its|our|their)"
_DETERMINER = rf"(?:the|an?|this|that|these|those|some|{_OWNER})"
_SELF = r"\w+sel(?:f|ves)"
_PRONOUN = rf"(?:me|you|him|her|it|us|them|{_SELF})"
_NOUN = rf"(?!(?:{'|'.join(sorted(FUNCTION_WORDS))})\b)[\w'’-]+"
_OBJECT = (
    rf"(?:{_PRONOUN}|this|that|(?:some|every|any|no)(?:one|body|thing)"
    rf"|{_DETERMINER}(?:\s+{_NOUN}){{1,2}}|{_NOUN}(?<!ly))"
)
_POSSESSOR = rf"(?:{_OWNER}|(?:{_DETERMINER}\s+)?\w+(?:['’]s|s['’]))(?:\s+(?:own|{_NOUN}))??"
# "Put the cup on the table" is no use of "put on".
_NO_PREPOSITION = rf"(?!\s+(?:the|an?|{_OWNER}|{_PRONOUN})\b)"


def without_last_slots(phrase: str) -> str:
    """As "get on with" for "get on with sb". "Remind sb of sth" needs both of its slots."""
    tokens = phrase.split()
    while len(tokens) > 1 and _slot(tokens, len(tokens) - 1) == _OBJECT:
        tokens.pop()
        if len(tokens) > 1 and tokens[-1].lower() in ("do", "doing"):
            del tokens[-2 if tokens[-2] == "to" and tokens[-1] == "do" and tokens[2:] else -1 :]
    is_enough = not any(_slot(tokens, at) in (_OBJECT, _POSSESSOR) for at in range(len(tokens)))
    return " ".join(tokens) if is_enough else phrase


def fixed_parts(phrase: str) -> list[str]:
    """The runs of words that lie between its slots."""
    tokens, parts = _tokens(phrase), [""]
    for at, token in enumerate(tokens):
        if _slot(tokens, at):
            parts.append("")
        else:
            parts[-1] += f" {token}"
    return [part.strip() for part in parts if words(part)]


def is_separable(phrase: str) -> bool:
    """Whether it is a verb and a particle, which an object may come between."""
    tokens = _tokens(normal(phrase))
    if len(tokens) == 3 and _slot(tokens, 1) == _OBJECT:
        del tokens[1]
    return len(tokens) == 2 and tokens[1] in _PARTICLES and tokens[0] not in FUNCTION_WORDS


def find_phrase(text: str, phrase: str) -> list[Span]:
    """Where it stands as whole words, with anything that suits in its slots."""
    if not fixed_parts(phrase):
        return []
    return [match.span() for match in _pattern(phrase).finditer(text)]


def _tokens(phrase: str) -> list[str]:
    tokens = without_last_slots(re.sub(r"[\[\]]", "", phrase)).split()
    # A list's "be good at" is a sentence's "is very good at".
    return tokens[1:] if len(tokens) > 2 and tokens[0].lower() == "be" else tokens


def _slot(tokens: list[str], at: int) -> str | None:
    """The pattern of what may fill it. "Something else" and "or something" have no slot."""
    token = normal(tokens[at])
    if len(tokens) == 1 or (token.startswith("some") and (at == 0 or tokens[0] == "or")):
        return None
    if _OBJECT_SLOT.fullmatch(token):
        return _OBJECT
    return _POSSESSOR if _OWNER_SLOT.fullmatch(token) else _SELF if token == "oneself" else None


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    tokens = _tokens(phrase)
    pieces = [_slot(tokens, at) or literally(token) for at, token in enumerate(tokens)]
    body = r"\s+".join(pieces)
    if is_separable(phrase):
        verb, particle = pieces[0], pieces[-1]
        between = _OBJECT if len(pieces) == 3 else _PRONOUN
        body = rf"{verb}\s+(?:{particle}|{between}\s+{particle}{_NO_PREPOSITION})"
    return as_whole_words(body)
