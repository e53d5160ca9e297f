"""What a dictionary knows about a word: its forms, classes, spellings and homophones."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice

from clozework.english.text import normal
from clozework.english.vocabulary import dictionary_entry, lemma, zipf
from clozework.items import Guess
from clozework.resources import DATA

# A form is a Penn tag: NN, NNS, VB, VBD and so on.
_CLASSES = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}
_ALIKE_IN_A_GAP = {"VBP": "VB"}
OTHER = "other"
# For the form in a gap. The first two were chosen on the word classes of SWORDS's dev split.
_PRIOR_WEIGHT = 0.3
_STRAY = 0.01  # the chance that a guess is of another form than the gap wants
_FLATTENING = 0.3

FUNCTION_WORDS = frozenset(
    """a about above across after against along although am among an and another any anybody
    anyone anything are around as at be because been before behind being below beneath beside
    between beyond both but by can could despite did do does during each either every everybody
    everyone everything except for from had has have he her hers herself him himself his how i if
    in into is it its itself may me might mine must my myself neither no nobody none nor not
    nothing of off on onto or our ours ourselves out over shall she should since so some somebody
    someone something than that the their theirs them themselves there these they this those
    though through throughout till to toward towards under unless until up upon us was we were
    what when where whether which while who whom whose why will with within without would you
    your yours yourself""".split()  # noqa: SIM905
)

# Dictionaries list these, but from a model they are the start of a longer word.
_STUBS = re.compile(r"un|re|de|co|ex|en|pre|dis|con|pro|sub|non|mis|don|anti|inter|semi|ve|ll")
_BRITISH = (
    (r"^practis", "practic"),
    (r"(?<=\w{3})our(?=$|s$|ed$|ing$|ite|abl|ful|less|hood|al$)", "or"),
    (r"(?<=\w{3}[iy])s(?=e[drs]?$|ing$|ation)", "z"),
    (r"(?<=\w{2}[tb])(?<!mb)(?<!^sob)re(?=s?$)", "er"),
    (r"(?<=\w{3}e)ll(?=ed$|ing$|ers?$|ous$)", "l"),
    (r"(?<=^def|^off|^lic)ence", "ense"),
    (r"(?<=l)ogue(?=s?$)", "og"),
    (r"^programme(?=s?$)", "program"),
    (r"^grey", "gray"),
    (r"^tyre", "tire"),
    (r"^jewellery", "jewelry"),
    (r"^cos(?=y$|ier$)", "coz"),
    (r"^judgement", "judgment"),
    (r"^(learn|burn|dream)t$", r"\1ed"),
    (r"^spelt$", "spelled"),
)
_ONE_CLASS = {"practis": "verb", "analyz": "verb", "licenc": "noun", "tyre": "noun"}
_WORDS_IN_USE = 50_000
_RARER_SPELLING = 1.75  # in Zipf frequency; one rarer still is a mistake, such as "surprize"
_ARTICLE = re.compile(r"(?<![\w/'’-])(an?)\s+$", re.IGNORECASE)  # not the "an" of "a/an"
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|once|one\b|uni[^mnd]|u[bkrst][aeiou])[aeiou]|hour|hon[eo][sru]|heir"
)


def is_word(text: str) -> bool:
    """False for the fragments in a model's vocabulary, such as "bew", and for most names."""
    word = text.lower()
    if len(word) < 2 or _STUBS.fullmatch(word):
        return word in FUNCTION_WORDS
    return word in FUNCTION_WORDS or bool(dictionary_entry(word)) or zipf(word) > 4.6


@lru_cache(maxsize=100_000)
def american(word: str) -> str:
    """One spelling for "colour" and "color"."""
    word = normal(word)
    for pattern, replacement in _BRITISH:
        word = re.sub(pattern, replacement, word)
    return word


def other_spellings(word: str, word_class: str = OTHER) -> list[str]:
    """Such as "organize" for "organise", and the reverse."""
    word = normal(word)
    unsuited = tuple(stem for stem, only in _ONE_CLASS.items() if word_class not in (only, OTHER))
    return [
        other
        for other in dict.fromkeys((*_words_by_start().get(word[:2], ()), *homophones(word)))
        if other != word
        and american(other) == american(word)
        and zipf(other) > zipf(word) - _RARER_SPELLING
        and not other.startswith(unsuited)
    ]


@cache
def _words_by_start() -> dict[str, list[str]]:
    from wordfreq import iter_wordlist

    groups = defaultdict(list)
    for word in islice(iter_wordlist("en"), _WORDS_IN_USE):
        groups[word[:2]].append(word)
    return groups


def family(word: str) -> str:
    """The same for all of a word's inflections and spellings."""
    return american(lemma(word))


def inflections(word: str) -> list[str]:
    """The word, then its other forms in use, commonest first."""
    from lemminflect import getAllInflections

    forms = {form for some in getAllInflections(lemma(word)).values() for form in some}
    in_use = (form for form in forms - {word.lower()} if zipf(form) > max(1, zipf(word) - 2.5))
    return [word, *sorted(in_use, key=lambda form: (-zipf(form), form))]


@lru_cache(maxsize=100_000)
def forms_of(word: str) -> dict[str, float]:
    """The forms that this spelling can be, each with a rough share of its uses."""
    from lemminflect import getAllInflections

    word = word.lower()
    weights: dict[str, float] = {}
    if word in FUNCTION_WORDS:
        return weights
    for kind, bases in dictionary_entry(word).items():
        for base in bases:
            table = getAllInflections(base, kind)
            if "VBD" in table:  # a regular verb's participle is not listed
                table = {"VBN": table["VBD"], **table}
            for tag, spellings in table.items():
                # The dictionary also lists most singular nouns as their own plural.
                if word in spellings and not (tag == "NNS" and word == base):
                    weights[_ALIKE_IN_A_GAP.get(tag, tag)] = _class_weight(base, kind, table)
    total = sum(weights.values())
    return {tag: weight / total for tag, weight in weights.items()}


def _class_weight(base: str, kind: str, table: dict[str, tuple[str, ...]]) -> float:
    """A class is as likely as the inflections that only it has are common."""

    def use(*tags: str) -> float:
        others = {form for tag in tags for form in table.get(tag, ())[:1]} - {base}
        return sum(10 ** (zipf(form) - zipf(base)) for form in others)

    if kind == "VERB":
        return 0.01 + min(2, 1.5 * use("VBD", "VBN", "VBG"))
    if kind == "NOUN":
        return 0.25 + min(1, 2 * use("NNS"))
    if kind == "ADJ":
        # Many nouns are listed as adjectives too, for their use in "house key".
        is_countable = zipf(f"{base}s") > zipf(base) - 1.2
        return (0.15 if is_countable else 1.5) + min(2, 20 * use("JJR", "JJS"))
    return 0.3


def usual_form(word: str) -> str:
    forms = forms_of(word)
    return max(forms, key=forms.__getitem__, default=OTHER)


def form_in_gap(answer: str, guesses: Iterable[Guess]) -> str:
    """Of the forms that the answer can be, the one that the other guesses for its gap can be too.
    One guess that is never a noun says more than several that usually are."""
    others = [guess for guess in guesses if guess.word.lower() != answer.lower()]
    forms = forms_of(answer)

    def evidence(form: str) -> float:
        return _PRIOR_WEIGHT * math.log(forms[form]) + sum(
            guess.probability**_FLATTENING * math.log(_STRAY + forms_of(guess.word).get(form, 0))
            for guess in others
        )

    return max(forms, key=evidence, default=OTHER)


def word_class(form: str) -> str:
    return _CLASSES.get(form[:2], OTHER)


def inflect(base: str, form: str) -> str | None:
    """The word in that form, if it is usually of that class and the form is in use."""
    from lemminflect import getInflection

    if word_class(usual_form(base)) != word_class(form):
        return None
    spelled = next(iter(getInflection(base, form, inflect_oov=False)), None)
    in_use = spelled and zipf(spelled) > zipf(base) - 1.3 and form in forms_of(spelled)
    return spelled if in_use else None


def agrees_with_article(before: str, word: str) -> bool:
    """False for "apple" after "a" and for "pear" after "an"."""
    article = _ARTICLE.search(before)
    # Spelling does not tell how "MP3", "X-ray" or "8" is said.
    if not article or not re.match(r"[A-Za-z][a-z]", word):
        return True
    return (len(article[1]) == 2) == bool(_VOWEL_SOUND.match(word.lower()))


def homophones(word: str) -> tuple[str, ...]:
    return tuple(other for other in _sound_groups().get(word.lower(), ()) if other != word.lower())


@cache
def _sound_groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = defaultdict(list)
    for line in (DATA / "homophones.txt").read_text(encoding="utf-8").splitlines():
        for word in line.split():
            groups[word] += line.split()
    return groups
