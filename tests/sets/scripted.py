"""A generator whose every choice is known, and a browser tab without the browser."""

from dataclasses import replace
from types import SimpleNamespace

from review.making import item

from clozework.corpus.blocklists import BlockLists
from clozework.errors import ClozeworkError
from clozework.items import Batch, Missing, Settings, Test
from clozework.progress import silent
from clozework.sets import Edit
from clozework.sets.column import Column
from clozework.ui.compare import ComparePage
from clozework.ui.session import Session

FRAMES = {
    "Look at the [{}] there.": 0.5,
    "We talked about one [{}] today.": 0.7,
    "Nobody has seen my [{}].": 0.9,
    "Which [{}] is yours?": 0.9,
}
UNKNOWN = "kitchin"


class Scripted:
    """Gives each word its first frame that passes. Banks depend on the words, as real ones do."""

    def __init__(self, workspace):
        self.library = SimpleNamespace(block_lists=BlockLists(workspace))

    def _first(self, word, settings, avoid):
        is_blocked = self.library.block_lists.matcher()
        for frame, score in FRAMES.items():
            found = item(frame.format(word), score=score, settings=settings)
            is_out = found.sentence in avoid or is_blocked(found.sentence) or word == UNKNOWN
            if score >= (settings.threshold or 0) and not is_out:
                return found
        return None

    def stream(self, entries, settings, *, avoid=(), **_):
        found = {entry.word: self._first(entry.word, settings, avoid) for entry in entries}
        yield from (Missing(word, "No sentence.") for word, each in found.items() if not each)
        yield from self.assemble(list(filter(None, found.values())), settings)

    def generate(self, entries, settings, **options):
        results = list(self.stream(entries, settings, **options))
        return Batch(
            *(tuple(r for r in results if isinstance(r, kind)) for kind in (Test, Missing))
        )

    def assemble(self, items, settings):
        groups = [tuple(items[at : at + 3]) for at in range(0, len(items), 3)]
        banks = [(*sorted(each.answer for each in group), "cloud") for group in groups]
        is_drag = settings.type == "drag"
        return [
            Test(settings.type, g, bank * is_drag) for g, bank in zip(groups, banks, strict=True)
        ]

    def another(self, test, old, *, avoid=(), **_):
        if not (new := self._first(old.word, old.settings, {*avoid, old.sentence})):
            raise ClozeworkError("No other sentence.")
        return replace(test, items=tuple(new if each == old else each for each in test.items))

    def rescore(self, test):
        return replace(test, items=tuple(replace(each, score=0.6) for each in test.items))

    def problems(self, test):
        return []


class Tab:
    def __init__(self, workspace, reviewer="Ann", name="first", page=ComparePage):
        session = Session(workspace)
        session.reviewer, session.tab, session.generator = reviewer, name, Scripted(workspace)
        self.page = page(session)
        self.page.restore()

    @property
    def draft(self):
        return self.page.drafts.current()

    def generate(self, words, labels=("A",), type="drag", **form):
        sides = [Column(label, Settings(type=type, threshold=0.4)) for label in labels]
        list(self.page.generate({"words": words, **form}, sides, silent))

    def slide(self, threshold, label="A"):
        list(self.page.refilter(label, threshold, None, silent))

    def place(self, word, label="A"):
        return next(place for place in self.draft.places(label) if place.item.word == word)

    def judge(self, word, verdict="approve", label="A"):
        self.page.judge(label, self.place(word, label).key, verdict)

    def approve_all(self, label="A"):
        self.page.approve_all(label, [place.key for place in self.draft.places(label)])

    def edit(self, word, label="A", **changes):
        self.page.edit(label, self.place(word, label).key, Edit(**changes))

    def another(self, word, label="A"):
        self.page.another(label, self.place(word, label).key, silent)

    def verdicts(self):
        draft = self.draft
        return {place.item.word: draft.verdict(place.key) for place in draft.places()}
