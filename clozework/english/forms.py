"""What a dictionary knows about a word: its forms and classes."""

import re
from functools import lru_cache

from clozework.english.spelling import american
from clozework.english.tagger import tag_at
from clozework.english.text import words
from clozework.english.vocabulary import dictionary_entry, lemma, zipf

# A form is a Penn tag: NN, NNS, VB, VBD and so on.
_CLASSES = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}
_ALIKE_IN_A_GAP = {"VBP": "VB", "NNP": "NN", "NNPS": "NNS"}
OTHER = "other"
BASE_FORM = {kind: form for form, kind in _CLASSES.items()}
BASE_FORMS = (*_CLASSES, OTHER)
_RAREST_FORM = 1.6  # in Zipf frequency, below its base
_STEM = 7  # letters that "photographer" and "photography" are sure to share
_PREFIXES = ("un", "im", "ir", "il", "dis", "mis", "non")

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


def is_word(text: str) -> bool:
    """False for the fragments in a model's vocabulary, such as "bew", and for most names."""
    word = text.lower()
    if len(word) < 2 or _STUBS.fullmatch(word):
        return word in FUNCTION_WORDS
    return word in FUNCTION_WORDS or bool(dictionary_entry(word)) or zipf(word) > 4.6


def content_words(text: str) -> set[str]:
    return {word for word in words(text) if word not in FUNCTION_WORDS and "'" not in word}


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


def form_at(sentence: str, start: int, end: int) -> str:
    """The tagger's form for that word, or a phrase's first word, if the dictionary allows it."""
    head, *rest = sentence[start:end].split() or [""]
    forms, tag = forms_of(head), tag_at(sentence, start)
    tag = _ALIKE_IN_A_GAP.get(tag, tag)
    if head.lower() in FUNCTION_WORDS:
        return OTHER
    if rest and not tag.startswith("VB") and rest[-1].lower() not in FUNCTION_WORDS:
        return "NNS" if "NNS" in forms_of(rest[-1]) else "NN"  # a compound, such as "bus stops"
    # The tagger never doubts a common word's usual tag, not even in "must water".
    if "VB" in forms and start > 1 and tag_at(sentence, start - 2) == "MD":
        return "VB"
    if not forms:
        return tag if word_class(tag) != OTHER else OTHER
    return max(forms, key=lambda form: (form == tag, form[:2] == tag[:2], forms[form]))


def word_class(form: str) -> str:
    return _CLASSES.get(form[:2], OTHER)


def inflect(base: str, form: str) -> str | None:
    """A word or phrase in that form, if the form is in use."""
    from lemminflect import getInflection

    if form in BASE_FORMS:
        return base
    parts = base.split()
    at = 0 if form.startswith("VB") else -1
    spelled = next(iter(getInflection(parts[at], form, inflect_oov=False)), None)
    if not spelled or zipf(spelled) < zipf(parts[at]) - _RAREST_FORM:
        return None
    if form == "NNS" and spelled == parts[at]:
        return None
    parts[at] = spelled
    return " ".join(parts)


def are_related(word: str, other: str) -> bool:
    """Whether seeing one all but shows the other, as "unhappy" and "happiness" do "happy"."""
    short, long = sorted((word, other), key=len)
    is_stem = short not in FUNCTION_WORDS and (len(short) > 3 or long.endswith(("ing", "er")))
    stems = (short[:_STEM], re.sub("y$", "i", short))
    return (
        (is_stem and long.startswith(stems))
        or (long.endswith(short) and long.removesuffix(short) in _PREFIXES and len(short) > 3)
        or family(word) == family(other)
    )
