"""What a study found. Only the judgments of reviewers who have finished it count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from clozework.cefr import LEVELS
from clozework.database import reading
from clozework.items import Missing
from clozework.review import statistics
from clozework.review.approvals import RULES
from clozework.review.design import Study
from clozework.review.log import PREFER, REASONS
from clozework.review.statistics import Difference, Kappa, Rate, rate
from clozework.review.studies import Reviewer, reviewers
from clozework.workspace import Workspace

SIGNIFICANT = 0.05
MAX_COMPARED_REVIEWERS = 20
_GROUPINGS = {
    "word_level": ("Level of the word", LEVELS),
    "level": ("Level of the sentence", LEVELS),
    "word_class": ("Word class", ("noun", "verb", "adjective", "adverb", "other")),
}


@dataclass(frozen=True)
class ArmResult:
    label: str
    approved: Rate  # of the items that anyone approved or rejected
    edited: int  # of those, how many a reviewer changed
    unjudged: int
    solved: Rate  # of the attempts
    preferred: Rate  # of the steps where one side had the most votes


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    pairs: int  # words judged under both
    difference: Difference  # with three arms, its p is corrected by Holm's method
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
    kappa: Kappa | None


@dataclass(frozen=True)
class Opinion:
    reviewer: str
    verdict: str  # in words
    comment: str


@dataclass(frozen=True)
class ItemResult:
    word: str
    sentence: str
    arm: str
    score: float | None
    approved: bool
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
    votes: list[_Vote]  # for and against
    approved: bool

    @property
    def is_disputed(self) -> bool:
        return len({vote.is_yes for vote in self.votes}) > 1


def analyse(workspace: Workspace, study: Study, *, listed: int | None = 200) -> Results:
    """`listed` caps each list of items."""
    with reading(workspace.work) as db:
        db.execute("BEGIN")  # one snapshot, though others go on judging
        people = reviewers(db, study.id)
        offered, judged, attempts = (
            db.execute(query, {"study": study.id}).fetchall() for query in (_ITEMS, _VOTES, _SOLVED)
        )
    labels, rule = [arm.label for arm in study.design.arms], RULES[study.design.rule]
    ballots: dict[str, list[_Vote]] = defaultdict(list)
    for vote in map(_Vote._make, judged):
        ballots[vote.slot].append(vote)
    items = []
    for row in offered:
        votes = ballots.pop(row[0], [])
        yes = sum(vote.is_yes for vote in votes)
        items.append(_Item._make((*row, votes, rule.holds(yes, len(votes) - yes))))
    wins = _wins(ballots.values(), len(labels))  # those left are of whole steps
    decided = [item for item in items if item.votes]
    by_arm = [[item for item in decided if item.arm == arm] for arm in range(len(labels))]
    arm_of = {item.slot: item.arm for item in items}
    results = [
        ArmResult(
            labels[arm],
            approved=_approval(own),
            edited=sum(any(vote.edited for vote in item.votes) for item in own),
            unjudged=sum(item.arm == arm for item in items) - len(own),
            solved=_rate([solved for slot, solved in attempts if arm_of[slot] == arm]),
            preferred=rate(wins[arm], sum(wins)),
        )
        for arm, own in enumerate(by_arm)
    ]
    undisputed = sorted(
        (item for item in decided if not item.is_disputed),
        key=lambda item: (not any(vote.comment for vote in item.votes), item.approved),
    )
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
        disputed=_listing([item for item in decided if item.is_disputed], labels, listed),
        undisputed=_listing(undisputed, labels, listed),
        left_out=study.design.missing,
    )


def _format_p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


_ITEMS = """SELECT step || '.' || side || '.' || position AS slot,
    arm, word, sentence, score, level, word_level, word_class
    FROM offers JOIN items USING (test) WHERE study = :study ORDER BY step, side, position"""
_FINISHED = "study = :study AND reviewer IN (SELECT reviewer FROM finishes WHERE study = :study)"
_VOTES = f"""SELECT slot, reviewer, verdict, reason, comment, arm, edited
    FROM standing WHERE verdict IN ('approve', 'reject', '{PREFER}') AND {_FINISHED}"""
_SOLVED = f"SELECT slot, solved FROM attempts WHERE solved IS NOT NULL AND {_FINISHED}"


def _rate(outcomes: list[bool]) -> Rate:
    return rate(sum(outcomes), len(outcomes))


def _approval(items: Iterable[_Item]) -> Rate:
    return _rate([item.approved for item in items])


def _comparisons(by_arm: list[list[_Item]], labels: list[str]) -> list[Comparison]:
    by_word = [{item.word: item.approved for item in items} for items in by_arm]
    found = []
    for a, b in combinations([arm for arm, items in enumerate(by_arm) if items], 2):
        both = Counter((yes, by_word[b][w]) for w, yes in by_word[a].items() if w in by_word[b])
        pairs = both.total()
        # A review that stopped early has few words under both arms: its samples are independent.
        if 2 * pairs >= min(len(by_arm[a]), len(by_arm[b])):
            difference = statistics.paired_difference(both[True, False], both[False, True], pairs)
        else:
            difference = statistics.unpaired_difference(_approval(by_arm[a]), _approval(by_arm[b]))
        found.append((labels[a], labels[b], pairs, difference))
    corrected = statistics.holm([difference.p for *_, difference in found])
    return [
        _comparison(first, second, pairs, replace(difference, p=p))
        for (first, second, pairs, difference), p in zip(found, corrected, strict=True)
    ]


def _comparison(first: str, second: str, pairs: int, difference: Difference) -> Comparison:
    better, worse, sign = (
        (second, first, 100) if difference.estimate >= 0 else (first, second, -100)
    )
    low, high = sorted(round(sign * end) for end in (difference.low, difference.high))
    lead = f"{sign * difference.estimate:.0f} points (95% interval {low} to {high})"
    evidence = f"{difference.test}, {_format_p(difference.p)}"
    if difference.p < SIGNIFICANT:
        summary = f"{better} was approved more often than {worse}, by {lead}. {evidence}."
    else:
        summary = f"No clear difference between {better} and {worse}: {lead}. {evidence}."
    return Comparison(first, second, pairs, difference, summary)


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
    said: dict[str, dict[str, bool]] = defaultdict(dict)
    for item in items:
        for vote in item.votes:
            said[vote.reviewer][item.slot] = vote.is_yes
    busiest = sorted(said, key=lambda name: -len(said[name]))[:MAX_COMPARED_REVIEWERS]
    found = []
    for first, second in combinations(sorted(busiest), 2):
        cells = Counter(zip(said[first].values(), map(said[second].get, said[first]), strict=True))
        table = [[cells[a, b] for b in (False, True)] for a in (False, True)]
        if total := sum(map(sum, table)):
            agreed = rate(table[0][0] + table[1][1], total)
            found.append(Agreement(first, second, agreed, statistics.kappa(table)))
    return found


def _listing(items: list[_Item], labels: list[str], limit: int | None) -> Listing:
    listed = [
        ItemResult(
            item.word,
            item.sentence,
            labels[item.arm],
            item.score,
            item.approved,
            [Opinion(vote.reviewer, _in_words(vote), vote.comment) for vote in item.votes],
        )
        for item in items[:limit]
    ]
    return Listing(len(items), listed)


def _in_words(vote: _Vote) -> str:
    if vote.verdict == "approve":
        return "Approved after an edit" if vote.edited else "Approved"
    return f"Rejected ({REASONS[vote.reason].lower()})" if vote.reason else "Rejected"
