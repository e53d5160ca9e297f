"""The rules that a sentence must meet, and the one reason given when it does not."""

import re
from dataclasses import dataclass

from clozework.corpus import damage, fitness
from clozework.corpus.language import is_english
from clozework.errors import ClozeworkError

# In the order in which they are checked. The keys are stable; the values are for people.
DROP_REASONS = {
    "too_short": "Too few words",
    "too_long": "Too many words",
    "other_language": "Not in English",
    "placeholder": "Contains ?? or a gap",
    "exercise": "An exercise, with a cue, a choice or a marked answer",
    "no_capital": "Does not start with a capital letter",
    "no_end_punctuation": "Does not end in . ? or !",
    "capitals": "More than five capital letters in a row",
    "caption": "A caption, a reference or website text",
    "markup": "Code, an address or damaged characters",
    "hole": "A word, number or letter is missing",
    "unbalanced_quotes": "A quotation mark or bracket is not closed",
    "lost_apostrophe": "An apostrophe is missing, or may be",
    "needs_context": "Leans on the sentence before it",
    "unfit": "Not fit for class",
    "duplicate": "Already in the library",
}
LONGEST_LIMIT = 60
_LONGEST_WORD = 45


@dataclass(frozen=True)
class LengthLimits:
    """In words. The defaults are the thesis's (section 2.1.1)."""

    shortest: int = 5
    longest: int = 15

    def __post_init__(self) -> None:
        if not 1 <= self.shortest <= self.longest <= LONGEST_LIMIT:
            raise ClozeworkError(
                f"Sentences cannot be limited to {self.shortest} to {self.longest} words. "
                f"Give two numbers from 1 to {LONGEST_LIMIT}, the smaller first."
            )


_QUOTES = "\"'“‘"
_LIST_MARK = re.compile(r"(?:[-–—•*▪●◦‣]|\(?\d{1,3}[.)]|\(?[a-z]\)|[A-Z]:)\s+")
_GAP = re.compile(r"\?\?|_|\.{4}|…[….]|\. \. \. \.|-{3}|[–—]{2}|\(\d{1,2}\)|\w (?:…|\.\.\.) \w")
_EXERCISE = re.compile(
    r"\((?:(?:[a-z'’]+|I)(?:[ /,+-]+[a-z'’]+){0,3}|[A-Z]{3,}|[^()]*/[^()]*)\)"
    r"|\[[^\[\]]*[a-z][^\[\]]*\]|/(?<=[^\W\d]/)(?!h\b|s\b)[^\W\d]|\*(?<!\w\*)\w| [a-dA-D]\) "
)
_ENDING = re.compile(r"(?<!\.\.)(?<!…)(?:(?<!\.)\.|[!?])[\"'”’)]*$")
_CAPITALS = re.compile(r"[A-Z]{6}")
_CAPTION = re.compile(
    r"^(?:(?:Photo|Photograph|Image|Picture|Illustration|Video|Source|Credit|Caption|Related"
    r"|Category|File|Advertisement|Read more|See also|Pictured|Above|Below|Left|Right)s?"
    r"(?: credits?| caption| source)? ?[:|]"
    r"|(?:Fig\.?|Figure|Table|Plate|Map) \d+(?:\.\d+)?[a-z]? ?[:.–—-] "
    r"|(?:Photo|Photograph|Image|Picture|Illustration)s? (?:by|courtesy|via)\b"
    r"|Click here|Tap here|Retrieved (?:on |from |\d|[A-Z])|Archived from|Copyright (?:\(c\)|\d)"
    r"|(?:Sign up|Subscribe) (?:for|to) our|Follow us on|Share this (?:article|story|post|on))"
    r"|Getty Images|[(/] ?(?:AP|AFP|EPA|Reuters)\b|©|[Aa]ll rights reserved|ISBN:? ?\d"
    r"|\((?:[Pp]ictured|[Pp]hoto|[Ii]mage|left|right|above|below|cent(?:re|er)\)|[LR]\))"
    r"|(?:site|[Ww]e) uses? cookies"
)
_MARKUP = re.compile(
    r"[{}|\\^`~\ufffd\x00-\x1f\x7f-\x9f]|https?:|www\.|\w@\w|\[\[|\]\]|==|\*\*|&#?\w+;|formula_\d"
    r"| / |[a-z][ÕÒÓŽ]|â€|Ã[^\w\s]"
)
_HOLE = re.compile(
    r"\s[,;:.](?![\w.])|[,;(] ?[,;:.)](?!\w)|\( | \)|\[ ?\]|\"\"|“”"
    r"|(?:\b[Tt]he| an?) (?:of|and|or|is|was|the) "
    r"|\b(?:is|are|was|about|approximately|only|measures) (?:by|and) (?:long|wide|tall|deep)\b"
    r"|\b(?:area|depth|height|length|width|elevation|altitude|distance|speed|population) of"
    r"(?:\.| (?:and|in|at|above|from|with)\b)"
    r"|\b(?:about|approximately|located|lies) (?:long|wide|tall|from the (?:city|town|coast))\b"
)
# Two spaces between words are a slip of the thumb, unless a measurement belongs there.
_EMPTY_MEASURE = re.compile(
    r"\b(?:is|are|was|were|of|about|approximately|around|over|nearly|to|at|lies|located) {2,}"
    r"(?:long|wide|high|tall|deep|thick|away|above|below|from|of|in|and|north|south|east|west)\b"
)
_BRACKET_OR_QUOTE = re.compile(r"[\"“”()\[\]‘«»]|(?<!\w)['’]|['’](?!\w)")
_SINGLE_OPEN = re.compile(r"(?<!\w)['‘](?!(?:em|tis|til|cause|n|\d0s)\b)(?=\w)", re.IGNORECASE)
_SINGLE_CLOSE = re.compile(r"(?<=\S)['’](?!\w)")
_LONE_SINGLE_CLOSE = re.compile(r"[.,!?]['’](?!\w)")
_CONNECTIVE = re.compile(
    r"(?:And|But|Or|Nor|Yet|Also|Thus|Hence|Therefore|Moreover|Furthermore|Nevertheless"
    r"|Nonetheless|Consequently|Additionally|Likewise|Similarly|Conversely|Meanwhile|Accordingly"
    r"|Subsequently|Alternatively|Otherwise|For (?:example|instance)|As a result(?! of)"
    r"|In addition(?! to)|Instead(?! of)|(?:In|By) contrast(?! to| with)|On the other hand"
    r"|Th(?:is|at)(?:['’]s| is| was) (?:why|because)|Th(?:is|at) mean[st]"
    r"|On the contrary|In other words|(?:Because of|Despite) (?:this|that),?(?= the| he| she| it)"
    r"|However(?! (?:\w+ly|hard|much|many|long|often|\w+ (?:you|it|he|she|we|they|I))\b)"
    r"|(?:Besides|Still|Indeed|Even so|That said|As such|For this reason)(?=,))[ ,]"
    r"|.*(?:, (?:however|therefore)[,.]|"
    r"\b[Tt]he (?:latter(?! half| part)|aforementioned|former (?:is|was|has|had))\b)"
)
# "This is my room" can stand alone; in the middle of an article it points back.
_POINTS_BACK = re.compile(
    r"(?:Th(?:is|at)(?! (?:morning|afternoon|evening|week|month|year|summer|winter|spring))"
    r"|These(?! days)|Those(?! who)|Such|Others|So|Then|Both (?:are|were|have|of them)"
    r"|(?:In|At|After|For|By|During|Since|Because of|Despite) (?:this|these|that|those|then))\b"
)


def tidy(raw: str) -> str:
    """One space between words, and no bullet or number before them."""
    if mark := _LIST_MARK.match(raw):
        raw = raw[mark.end() :]
    return " ".join(raw.split())


def drop_reason(
    raw: str,
    text: str,
    its_words: list[str],
    limits: LengthLimits,
    *,
    follows_another: bool = False,
    in_damaged_text: bool = False,
) -> str | None:
    """The first rule broken by `text`, which is `raw` tidied; None if it may be kept."""
    if len(its_words) < limits.shortest:
        return "too_short"
    if len(its_words) > limits.longest or len(text) > limits.longest * _LONGEST_WORD:
        return "too_long"
    if not is_english(text, its_words):
        return "other_language"
    if _GAP.search(text):
        return "placeholder"
    if _EXERCISE.search(text):
        return "exercise"
    if not text.lstrip(_QUOTES)[0].isupper():
        return "no_capital"
    if not _ENDING.search(text[-6:]):
        return "no_end_punctuation"
    if _CAPITALS.search(text):
        return "capitals"
    if _CAPTION.search(text):
        return "caption"
    if _MARKUP.search(text):
        return "markup"
    if _HOLE.search(text) or damage.lacks_ligature(text, its_words):
        return "hole"
    if "  " in raw and (in_damaged_text or _EMPTY_MEASURE.search(raw)):
        return "hole"
    if _BRACKET_OR_QUOTE.search(text) and _is_unbalanced(text):
        return "unbalanced_quotes"
    if damage.lacks_apostrophe(text) or (in_damaged_text and damage.may_lack_apostrophe(text)):
        return "lost_apostrophe"
    if _CONNECTIVE.match(text.lstrip(_QUOTES)) or (follows_another and _POINTS_BACK.match(text)):
        return "needs_context"
    if fitness.is_blocked(text):
        return "unfit"
    return None


def _is_unbalanced(text: str) -> bool:
    if text.count('"') % 2 or any(
        text.count(a) != text.count(b) for a, b in ("“”", "()", "[]", "«»")
    ):
        return True
    if _SINGLE_OPEN.search(text):
        return not _SINGLE_CLOSE.search(text)
    return bool(_LONE_SINGLE_CLOSE.search(text))
