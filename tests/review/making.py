"""Small tests and studies whose every detail is known."""

import re

from clozework.items import Credit, Guess, Item, Settings, Test
from clozework.review.design import SIDE_BY_SIDE, Arm, Design, Offer
from clozework.review.desk import Desk
from clozework.review.studies import Studies

OLD, NEW = Settings(method="frequency"), Settings(method="bert")
ARMS = (Arm("Old way", OLD), Arm("New way", NEW))
SPARES = ("cloud", "river")


def item(marked, **details):
    """From a sentence with its answer in square brackets."""
    start, end = marked.index("["), marked.index("]") - 1
    sentence = re.sub(r"[\[\]]", "", marked)
    return Item(word=sentence[start:end], sentence=sentence, start=start, end=end, **details)


def drag(*items):
    items = tuple(item(each) if isinstance(each, str) else each for each in items)
    return Test("drag", items, (*sorted(each.answer for each in items), *SPARES))


def offer(arm, words):
    scored = {"score": 17.25, "rank": 1, "rivals": ("rivalword",), "model": "secret-model@1"}
    details = {**scored, "guesses": (Guess("guessword", 0.5),)} if arm else {}
    details |= {"settings": ARMS[arm].settings, "credit": Credit(f"source{arm}")}
    frame = ("Here is a [{}].", "We all saw the [{}] today.")[arm]
    items = [
        item(frame.format(word), word_level="A2", word_class="noun", **details) for word in words
    ]
    return Offer(arm, drag(*items))


def add_study(workspace, words=("cat", "dog", "hen"), **design):
    """Not shuffled: the old method's test of three words, then the new one's, and so on."""
    design = Design(arms=ARMS, seed=1, **design)
    groups = [[offer(arm, words[at : at + 3]) for arm in (0, 1)] for at in range(0, len(words), 3)]
    steps = groups if design.mode == SIDE_BY_SIDE else [[one] for pair in groups for one in pair]
    return Studies(workspace).add("Trial", design, steps)


def judge(workspace, study, reviewer, verdicts, *, finish=True):
    """`verdicts` has a letter for each item in turn: approve, reject or skip."""
    desk = Desk(workspace, study, reviewer)
    for letter in verdicts:
        verdict = {"a": "approve", "r": "reject", "s": "skip"}[letter]
        desk.judge(desk.screen().slot, verdict, "context" if letter == "r" else None)
    if finish:
        Studies(workspace).finish(study, reviewer)
    return desk
