"""What a study found. Only the judgments of reviewers who have finished it count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeVar

from clozework.cefr import LEVELS
from clozework.database import reading
from clozework.items import Missing, Test
from clozework.review import statistics
from clozework.review.approvals import RULES
from clozework.review.design import Study
from clozework.review.log import REASONS
from clozework.review.statistics import (
    SIGNIFICANT,
    Coefficient,
    Difference,
    Outcomes,
    Rate,
    grouped_rate,
    rate,
)
from clozework.review.storage import loader
from clozework.review.studies import Reviewer, reviewers
from clozework.workspace import Workspace

MAX_COMPARED_REVIEWERS = 20
_VERDICTS = {"approve": "Approved", "reject": "Rejected", "skip": "Skipped", None: "Not judged"}
_GROUPINGS = {
    "word_level": ("Level of the word", LEVELS),
    "level": ("Level of the sentence", LEVELS),
    "word_class": ("Word class", ("noun", "verb", "adjective", "adverb", "other")),
}


Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class ArmResult:
    label: str
    approved: Rate  # of the items that anyone approved, rejected or changed
    edited: int  # of those, how many a reviewer changed
    unjudged: int
    solved: Rate  # of the attempts
    preferred: Rate  # of the steps where one side had the most votes


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    pairs: int  # words judged under both
    difference: Difference  # with three arms, it allows for there being three
    summary: str


@dataclass(frozen=True)
class Breakdown:
    title: str
    groups: dict[str, list[Rate]]  # one rate an arm


@dataclass(frozen=True)
class Agreement:
    first: str
    second: str
    agreed: Rate
    kappa: Coefficient | None


@dataclass(frozen=True)
class Opinion:
    reviewer: str
    verdict: str  # in words
    comment: str
    changed_to: str  # the sentence, with any options, as this reviewer left it; else empty


@dataclass(frozen=True)
class ItemResult:
    word: str
    sentence: str
    arm: str
    score: float | None
    approved: bool | None  # None if it has only comments
    opinions: list[Opinion]


@dataclass(frozen=True)
class Listing:
    total: int
    items: list[ItemResult]  # the first of them


@dataclass(frozen=True, kw_only=True)
class Results:
    name: str
    rule: str
    reviewers: tuple[Reviewer, ...]
    arms: list[ArmResult]
    comparisons: list[Comparison]
    preference: str  # in words; empty unless the study was side by side
    breakdowns: list[Breakdown]
    reasons: dict[str, list[int]]  # rejections, one count an arm
    agreements: list[Agreement]
    alpha: Coefficient | None  # Krippendorff's, if there are three or more reviewers
    disputed: Listing
    undisputed: Listing  # those with a comment or a rejection first
    left_out: tuple[Missing, ...]


class _Vote(NamedTuple):
    slot: str
    reviewer: str
    verdict: str | None
    reason: str | None
    comment: str
    arm: int | None
    edited: bool
    test: int | None
    position: int | None

    @property
    def counts(self) -> bool:
        """An item that was changed has failed, even if the new one was then skipped."""
        return self.verdict in ("approve", "reject") or bool(self.edited)

    @property
    def is_yes(self) -> bool:
        """An item that had to be edited is no success of its method."""
        return self.verdict == "approve" and not self.edited


class _Item(NamedTuple):
    slot: str
    arm: int
    word: str
    sentence: str
    score: float | None
    level: str | None
    word_level: str | None
    word_class: str
    group: Hashable  # of items that share a bank, the same in every arm; else the word
    remarks: list[_Vote]  # the votes, and comments without one
    votes: list[_Vote]  # for and against
    approved: bool

    @property
    def is_disputed(self) -> bool:
        return len({vote.is_yes for vote in self.votes}) > 1


def analyse(workspace: Workspace, study: Study, *, listed: int | None = 200) -> Results:
    """`listed` caps each list of items."""
    labels, rule = [arm.label for arm in study.design.arms], RULES[study.design.rule]
    with reading(workspace.work) as db:
        db.execute("BEGIN")  # one snapshot, though others go on judging
        people = reviewers(db, study.id)
        offered, judged, attempts, has_banks = (
            db.execute(query, {"study": study.id}).fetchall()
            for query in (_ITEMS, _VOTES, _SOLVED, _HAS_BANKS)
        )
        ballots: dict[str, list[_Vote]] = defaultdict(list)
        for vote in map(_Vote._make, judged):
            ballots[vote.slot].append(vote)
        items = []
        for row, group in zip(offered, _groups(offered, has_banks == [(1,)]), strict=True):
            remarks = [vote for vote in ballots.pop(row[0], []) if vote.counts or vote.comment]
            votes = [vote for vote in remarks if vote.counts]
            yes = sum(vote.is_yes for vote in votes)
            items.append(
                _Item._make((*row, group, remarks, votes, rule.holds(yes, len(votes) - yes)))
            )
        others = sorted(
            (item for item in items if item.remarks and not item.is_disputed),
            key=lambda item: (not any(vote.comment for vote in item.remarks), item.approved),
        )
        disputed, undisputed = (
            Listing(len(some), [_described(item, labels, loader(db)) for item in some[:listed]])
            for some in ([item for item in items if item.is_disputed], others)
        )
    wins = _wins(ballots.values(), len(labels))  # those left are of whole steps
    decided = [item for item in items if item.votes]
    by_arm = [[item for item in decided if item.arm == arm] for arm in range(len(labels))]
    by_slot = {item.slot: item for item in items}
    tries = [(by_slot[slot], solved) for slot, solved in attempts]
    results = [
        ArmResult(
            labels[arm],
            approved=_approval(own),
            edited=sum(any(vote.edited for vote in item.votes) for item in own),
            unjudged=sum(item.arm == arm for item in items) - len(own),
            solved=grouped_rate(_grouped((i, solved) for i, solved in tries if i.arm == arm)),
            preferred=rate(wins[arm], sum(wins)),
        )
        for arm, own in enumerate(by_arm)
    ]
    return Results(
        name=study.name,
        rule=f"An item counts as approved if {rule.description}.",
        reviewers=people,
        arms=results,
        comparisons=_comparisons(by_arm, labels),
        preference=_preference(wins, labels),
        breakdowns=[_breakdown(by_arm, column) for column in _GROUPINGS],
        reasons=_reasons(by_arm),
        agreements=_agreements(decided),
        alpha=_alpha(decided),
        disputed=disputed,
        undisputed=undisputed,
        left_out=study.design.missing,
    )


def _format_p(p: float) -> str:
    if 0.0495 <= p < SIGNIFICANT:
        return f"p < {SIGNIFICANT}"
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


_ITEMS = """SELECT step || '.' || side || '.' || position AS slot,
    arm, word, sentence, score, level, word_level, word_class
    FROM offers JOIN items USING (test) WHERE study = :study ORDER BY step, side, position"""
_FINISHED = "study = :study AND reviewer IN (SELECT reviewer FROM finishes WHERE study = :study)"
_VOTES = f"SELECT {', '.join(_Vote._fields)} FROM standing WHERE {_FINISHED}"
_SOLVED = f"SELECT slot, solved FROM attempts WHERE solved IS NOT NULL AND {_FINISHED}"
_HAS_BANKS = """SELECT json_array_length(body, '$.bank') > 0
    FROM offers JOIN tests ON id = test WHERE study = :study LIMIT 1"""


def _groups(offered: list[tuple], has_banks: bool) -> list[Hashable]:
    """Every arm puts the same words in a test, so its words name a group in all of them."""
    tests = [slot.rpartition(".")[0] if has_banks else slot for slot, *_ in offered]
    words = defaultdict(set)
    for test, (_, _, word, *_) in zip(tests, offered, strict=True):
        words[test].add(word)
    return [frozenset(words[test]) for test in tests]


def _grouped(outcomes: Iterable[tuple[_Item, Outcome]]) -> dict[Hashable, list[Outcome]]:
    groups = defaultdict(list)
    for item, outcome in outcomes:
        groups[item.group].append(outcome)
    return groups


def _outcomes(items: Iterable[_Item]) -> Outcomes:
    return _grouped((item, item.approved) for item in items)


def _approval(items: Iterable[_Item]) -> Rate:
    return grouped_rate(_outcomes(items))


def _comparisons(by_arm: list[list[_Item]], labels: list[str]) -> list[Comparison]:
    compared = list(combinations([arm for arm, items in enumerate(by_arm) if items], 2))
    found = []
    for a, b in compared:
        pairs = len({item.word for item in by_arm[a]} & {item.word for item in by_arm[b]})
        difference = statistics.difference(
            _outcomes(by_arm[a]), _outcomes(by_arm[b]), len(compared)
        )
        summary = _headline(labels[a], labels[b], difference, len(compared) > 1)
        found.append(Comparison(labels[a], labels[b], pairs, difference, summary))
    return found


def _headline(first: str, second: str, difference: Difference, is_one_of_several: bool) -> str:
    better, worse, sign = (
        (second, first, 100) if difference.estimate >= 0 else (first, second, -100)
    )
    # An end that rounded to 0 would not show on which side of it the interval lies.
    low, high = (
        f"{end:.0f}" if abs(end) >= 1 else f"{end:.1g}"
        for end in sorted(sign * end for end in (difference.low, difference.high))
    )
    lead = f"{sign * difference.estimate:.0f} points (95% interval {low} to {high})"
    evidence = f"{difference.test}, {_format_p(difference.p)}"
    evidence += ", allowing for three comparisons" * is_one_of_several
    if difference.p < SIGNIFICANT:
        return f"{better} was approved more often than {worse}, by {lead}. {evidence}."
    return f"No clear difference between {better} and {worse}: {lead}. {evidence}."


def _wins(steps: Iterable[list[_Vote]], arms: int) -> list[int]:
    """Each step counts once, so that more reviewers do not pass for more evidence."""
    wins = [0] * arms
    for votes in steps:
        counts = [sum(vote.arm == arm for vote in votes) for arm in range(arms)]
        if counts.count(max(counts)) == 1:
            wins[counts.index(max(counts))] += 1
    return wins


def _preference(wins: list[int], labels: list[str]) -> str:
    if not sum(wins):
        return ""
    p = statistics.even_split(wins)
    opening = "The preference is clear" if p < SIGNIFICANT else "There is no clear preference"
    counts = ", ".join(f"{label} {count}" for label, count in zip(labels, wins, strict=True))
    test = "Sign test" if len(wins) == 2 else "Chi-squared test"
    return f"{opening}. Times preferred: {counts}. {test}, {_format_p(p)}."


def _breakdown(by_arm: list[list[_Item]], column: str) -> Breakdown:
    title, order = _GROUPINGS[column]
    groups: dict[str, list[list[_Item]]] = {g: [[] for _ in by_arm] for g in (*order, "unknown")}
    for arm, items in enumerate(by_arm):
        for item in items:
            groups.get(getattr(item, column), groups["unknown"])[arm].append(item)
    return Breakdown(title, {g: list(map(_approval, row)) for g, row in groups.items() if any(row)})


def _reasons(by_arm: list[list[_Item]]) -> dict[str, list[int]]:
    counts = [
        Counter(v.reason or "" for item in items for v in item.votes if v.verdict == "reject")
        for items in by_arm
    ]
    table = {
        label: [arm[reason] for arm in counts]
        for reason, label in {**REASONS, "": "No reason given"}.items()
    }
    return {label: row for label, row in table.items() if any(row)}


def _agreements(items: list[_Item]) -> list[Agreement]:
    said: dict[str, dict[int, bool]] = defaultdict(dict)
    for at, item in enumerate(items):
        for vote in item.votes:
            said[vote.reviewer][at] = vote.is_yes
    busiest = sorted(said, key=lambda name: -len(said[name]))[:MAX_COMPARED_REVIEWERS]
    found = []
    for first, second in combinations(sorted(busiest), 2):
        one, other = said[first], said[second]
        if both := _grouped((items[at], (one[at], other[at])) for at in one if at in other):
            agreed = grouped_rate({name: [a == b for a, b in own] for name, own in both.items()})
            tables = [
                [[own.count((a, b)) for b in (False, True)] for a in (False, True)]
                for own in both.values()
            ]
            found.append(Agreement(first, second, agreed, statistics.kappa(tables)))
    return found


def _alpha(items: list[_Item]) -> Coefficient | None:
    if len({vote.reviewer for item in items for vote in item.votes}) < 3:
        return None
    tallies = ((item, sum(vote.is_yes for vote in item.votes)) for item in items)
    groups = _grouped((item, (yes, len(item.votes) - yes)) for item, yes in tallies)
    return statistics.alpha(list(groups.values()))


def _described(item: _Item, labels: list[str], tests: Callable[[int], Test]) -> ItemResult:
    def changed_to(vote: _Vote) -> str:
        if not vote.edited or vote.test is None or vote.position is None:
            return ""
        test = tests(vote.test)
        left = test.items[vote.position]
        offered = " / ".join(left.options or test.bank)
        return f"{left.before}[{left.answer}]{left.after}" + (offered and f" ({offered})")

    opinions = [Opinion(v.reviewer, _in_words(v), v.comment, changed_to(v)) for v in item.remarks]
    approved = item.approved if item.votes else None
    return ItemResult(item.word, item.sentence, labels[item.arm], item.score, approved, opinions)


def _in_words(vote: _Vote) -> str:
    words = _VERDICTS[vote.verdict] + " after an edit" * vote.edited
    return f"{words} ({REASONS[vote.reason].lower()})" if vote.reason else words
