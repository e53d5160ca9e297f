"""Two names in two tabs do anything, in any order. No saved set changes and no decision is lost."""

from contextlib import suppress
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from sets.scripted import UNKNOWN, Tab

from clozework.corpus.blocklists import BlockLists
from clozework.errors import ClozeworkError
from clozework.export import export
from clozework.progress import silent
from clozework.sets import Edit, Sets
from clozework.workspace import Workspace

WORDS = ("doctor", "window", "river", "garden", UNKNOWN)
NAMES, TABS = ("Ann", "Ben"), ("first", "second")
tabs, picks = st.sampled_from(TABS), st.integers(0, 11)
edits = st.sampled_from(
    [{"accepted": ["thing"]}, {"sentence": "My own ___ is here."}, {"cue": "x"}]
)


def work_in(draft):
    """What the teacher has decided of each pinned item."""
    return {
        key: (draft.verdict(key), place.item.sentence, place.item.accepted, place.item.cue)
        for key, place in draft.homes(aside=True).items()
    }


class Workbench(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.workspace = Workspace(self.folder.name)
        self.sets = Sets(self.workspace)
        self.tabs = {name: Tab(self.workspace, "Ann", name) for name in TABS}
        self.decided = {("Ann", name): {} for name in TABS}  # kept by the test, as each is made
        self.printed = {}

    def teardown(self):
        self.folder.cleanup()

    def mine(self, tab):
        return self.decided[self.tabs[tab].page.reviewer, tab]

    def pick(self, tab, number):
        places = list(self.tabs[tab].draft.places())
        return places[number % len(places)] if places else None

    def printout(self, name):
        return export(name, self.sets.tests(name), "json").data

    @initialize()
    def begin(self):
        for tab in self.tabs.values():
            tab.generate("doctor, window, river", labels="AB")

    @rule(
        tab=tabs,
        words=st.lists(st.sampled_from(WORDS), min_size=1, unique=True),
        labels=st.sampled_from(["A", "AB"]),
        type=st.sampled_from(["drag", "drag", "finish"]),
    )
    def generate(self, tab, words, labels, type):
        drafts, work = self.tabs[tab].page.drafts, self.mine(tab)
        before = drafts.current()
        self.tabs[tab].generate(", ".join(words), labels, type)
        draft = drafts.current()
        if before.saved and not draft.saved:  # the next lesson: the last one can be reopened
            assert not work or before.summary in [each.summary for each in drafts.earlier()]
            work.clear()
        for label in labels:
            served = {draft.word_of(place) for place in draft.places(label)}
            assert served | {each.word for each in draft.column(label).missing} == set(words)
        for place in before.places("A"):
            if place.key in work and place.item.word in words and place.test.type == type:
                assert draft.find("A", place.key).item == place.item

    @rule(tab=tabs, threshold=st.sampled_from([0.4, 0.6, 0.8, 0.9]))
    def slide(self, tab, threshold):
        if self.tabs[tab].draft.columns:
            self.tabs[tab].slide(threshold)

    @rule(tab=tabs, number=picks, verdict=st.sampled_from(["approve", "approve", "reject"]))
    def judge(self, tab, number, verdict):
        if place := self.pick(tab, number):
            self.tabs[tab].page.judge(place.label, place.key, verdict)
            item = place.item
            self.mine(tab)[place.key] = verdict, item.sentence, item.accepted, item.cue

    @rule(tab=tabs, number=picks, changes=edits, is_undone=st.booleans())
    def edit(self, tab, number, changes, is_undone):
        if not (place := self.pick(tab, number)):
            return
        item, verdict = place.item, self.mine(tab).get(place.key, [None])[0]
        sentence = changes.get("sentence", item.sentence).replace("___", item.answer)
        new = sentence, tuple(changes.get("accepted", item.accepted)), changes.get("cue", item.cue)
        if new != (item.sentence, item.accepted, item.cue):
            self.tabs[tab].page.edit(place.label, place.key, Edit(**changes))
            if is_undone:
                self.tabs[tab].page.undo()
            else:
                self.mine(tab)[place.key] = None if verdict == "reject" else verdict, *new

    @rule(tab=tabs, number=picks)
    def another(self, tab, number):
        if not (place := self.pick(tab, number)):
            return
        with suppress(ClozeworkError):
            before = {each.key for each in self.tabs[tab].draft.places(place.label)}
            self.tabs[tab].page.another(place.label, place.key, silent)
            draft, work = self.tabs[tab].draft, self.mine(tab)
            (new,) = (each for each in draft.places(place.label) if each.key not in before)
            if place.key not in {each.key for each in draft.places(aside=True)}:
                work.pop(place.key, None)
            work.setdefault(new.key, (None, new.item.sentence, (), ""))

    @rule(tab=tabs)
    def save(self, tab):
        shown = {place.key for place in self.tabs[tab].draft.places()}
        approved = {k: v[1:] for k, v in self.mine(tab).items() if v[0] == "approve" and k in shown}
        if approved:
            name = self.tabs[tab].page.save_set()
            members = self.sets.members(name)
            assert {
                m.key: (m.item.sentence, m.item.accepted, m.item.cue) for m in members
            } == approved
            self.printed.setdefault(name, self.printout(name))

    @precondition(lambda self: self.printed)
    @rule(number=picks, changes=edits)
    def edit_a_set(self, number, changes):
        name = sorted(self.printed)[number % len(self.printed)]
        self.sets.edit(name, self.sets.members(name)[0].key, Edit(**changes))
        self.printed[name] = self.printout(name)

    @rule(number=picks)
    def withdraw(self, number):
        if members := self.sets.members("approved"):
            self.sets.remove("approved", [members[number % len(members)].key])

    @rule(word=st.sampled_from(["look", "talked", "river"]))
    def block(self, word):
        BlockLists(self.workspace).save("Mine", [word])

    @rule(tab=tabs)
    def reload(self, tab):
        self.tabs[tab] = Tab(self.workspace, self.tabs[tab].page.reviewer, tab)

    @rule(tab=tabs, name=st.sampled_from(NAMES))
    def rename(self, tab, name):
        self.tabs[tab].page.session.reviewer = name
        self.tabs[tab].page.restore()
        self.decided.setdefault((name, tab), work_in(self.tabs[tab].draft))

    @invariant()
    def no_saved_set_changes(self):
        assert {name: self.printout(name) for name in self.printed} == self.printed

    @invariant()
    def no_decision_is_lost(self):
        for (name, tab), work in self.decided.items():
            assert work_in(Tab(self.workspace, name, tab).draft) == work


TestWorkbench = Workbench.TestCase
TestWorkbench.settings = settings(max_examples=8, stateful_step_count=30, phases=[Phase.generate])
