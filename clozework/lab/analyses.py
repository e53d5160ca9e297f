"""The ways in which Zhou, Xu and Yang group blanks and change their options."""

from collections.abc import Callable, Mapping, Sequence

from clozework.english.text import words
from clozework.generate.options import distractors
from clozework.generate.tools import Tools
from clozework.generate.written_test import WrittenGap
from clozework.items import Item
from clozework.lab.passages import Blank, ChoicePassage, blanks_of, sentences_of, with_distractors
from clozework.progress import Progress, silent

# Wrong options for a blank, which is also given as an item in its own sentence.
OptionMaker = Callable[[Item, Blank], Sequence[str]]

SAME_CLASS, MIXED = "options of one class", "options of mixed classes"

# Table 2 and sections 4.6.2 and 4.6.3: BERT, ELMo.
_PUBLISHED = {
    "CC": (0.78, 0.52), "CD": (0.5, 0.24), "DT": (0.82, 0.44), "IN": (0.76, 0.29),
    "JJ": (0.71, 0.33), "JJR": (0.4, 0.06), "JJS": (0.45, 0.47), "NN": (0.67, 0.28),
    "NNS": (0.70, 0.25), "PRP": (0.87, 0.23), "PRP$": (0.81, 0.33), "RB": (0.73, 0.29),
    "RBR": (1.0, 0.21), "TO": (0.8, 0.27), "VB": (0.85, 0.32), "VBD": (0.77, 0.33),
    "VBG": (0.68, 0.22), "VBN": (0.71, 0.28), "VBP": (0.75, 0.63), "VBZ": (1.0, 0.19),
    "WDT": (1.0, 0.14), "WP": (0.91, 0.30),
    SAME_CLASS: (0.76, 0.40),
    "teachers' distractors": (0.86, 0.53),
    "nearest neighbours": (0.925, 0.26),
}  # fmt: skip


def published(group: str) -> tuple[float | None, float | None]:
    return _PUBLISHED.get(group.removeprefix("answer is "), (None, None))


def tag(word: str) -> str:
    """The Penn tag that the word, or a phrase's first word, most often has."""
    from textblob.en import parser

    return parser.find_tags([word.lower().split()[0]])[0][1]


def groups_of(blank: Blank) -> tuple[str, str]:
    one_class = len({tag(option) for option in blank.options}) == 1
    return f"answer is {tag(blank.key)}", SAME_CLASS if one_class else MIXED


def teachers(item: Item, blank: Blank) -> list[str]:
    return [option for place, option in enumerate(blank.options) if place != blank.answer]


def ours(tools: Tools) -> OptionMaker:
    return lambda item, blank: distractors(tools, item, len(blank.options) - 1)


def swap_distractors(
    passages: Sequence[ChoicePassage],
    makers: Mapping[str, OptionMaker],
    progress: Progress = silent,
) -> tuple[dict[str, list[ChoicePassage]], list[bool]]:
    """The passages with each maker's options, and for each blank whether every maker supplied
    enough. Only those blanks can be compared."""
    blanks: dict[str, list[Blank]] = {name: [] for name in makers}
    usable: list[bool] = []
    total = len(blanks_of(passages))
    for sentence in sentences_of(passages):
        for number, blank in enumerate(sentence.blanks):
            progress("Choosing distractors", len(usable), total)
            before, after = sentence.around(number, sentence.keys)
            start, end = len(before), len(before + blank.key)
            item = Item(word=blank.key, sentence=before + blank.key + after, start=start, end=end)
            for name, make in makers.items():
                blanks[name].append(with_distractors(blank.key, make(item, blank), blank.answer))
            usable.append(all(len(b[-1].options) == len(blank.options) for b in blanks.values()))

    def version(new: list[Blank]) -> list[ChoicePassage]:
        rest = iter(new)
        return [passage.with_blanks([next(rest) for _ in passage.blanks]) for passage in passages]

    return {name: version(new) for name, new in blanks.items()}, usable


def as_written(passages: Sequence[ChoicePassage], shift: int) -> list[WrittenGap]:
    """Each blank as a teacher's gap, with its key moved on by `shift` options."""
    gaps = []
    for passage in passages:
        for number, blank in enumerate(passage.blanks):
            if all(map(words, blank.options)):  # CLOTH writes "/" for no word
                key = blank.options[(blank.answer + shift) % len(blank.options)]
                # As a bank, it is spared the search for replacement options.
                around = passage.around(number, passage.keys)
                gaps.append(WrittenGap(*around, (key,), blank.options, is_bank=True))
    return gaps
