"""New tests from a set's: its sentences regrouped, or its words in other sentences."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from clozework.errors import ClozeworkError
from clozework.items import Batch, Entry, Item, Missing, Settings, Test
from clozework.progress import Progress
from clozework.review.storage import fold
from clozework.sets.contents import Contents, Member, Part

if TYPE_CHECKING:
    from clozework.generate import Generator


@dataclass(frozen=True)
class Used:
    """The sentences and words of earlier sets."""

    sentences: Collection[str] = ()
    words: Collection[str] = ()

    def explain(self, missing: Missing) -> Missing:
        if fold(missing.word) not in self.words:
            return missing
        return replace(missing, reason=f"{missing.reason} Sentences in your sets were passed over.")


def regrouped(generator: "Generator", contents: Contents, settings: Settings) -> Contents:
    """Tests that offer no new word are used at once, and the others are proposed."""
    members: dict[str, Member] = {}
    for member in contents.members:
        if not member.test.passage:
            members.setdefault(member.item.id, member)
    items = [_ready_for(settings.type, member) for member in members.values()]
    contents, proposals = replace(contents, proposals=()), []
    for test in generator.assemble(items, settings):
        before = [members[item.id] for item in test.items]
        test = replace(test, items=tuple(map(_matching_its_letters, test.items)))
        part = Part(test, tuple(member.key for member in before))
        if any(
            _offered(new) - _offered(old) for new, old in zip(part.members, before, strict=True)
        ):
            proposals.append(part)
        else:
            contents = contents.regrouped(part)
    return replace(contents, proposals=tuple(proposals))


def _ready_for(test_type: str, member: Member) -> Item:
    """A learner who hears "begin" may not write "start". Posing adds the other spellings."""
    from clozework.generate.test_types import type_named

    item = replace(member.item, settings=replace(member.item.settings, type=member.test.type))
    if type_named(test_type).spoken and member.test.type != test_type:
        return replace(item, accepted=())
    return item


def _matching_its_letters(item: Item) -> Item:
    return replace(
        item, accepted=tuple(w for w in item.accepted if fold(w).startswith(fold(item.hint)))
    )


def _offered(member: Member) -> set[str]:
    return {fold(word) for word in (*member.test.bank, *member.item.options)}


def parallel(
    generator: "Generator", tests: Sequence[Test], used: Used, seed: int | None, progress: Progress
) -> Batch:
    """Each word in another sentence, made with the settings that its own was."""
    from clozework.generate.tools import with_a_model_here

    requests: dict[tuple[Settings, int], list[Entry]] = defaultdict(list)
    repeats: Counter[tuple[Settings, str]] = Counter()
    for test in tests:
        for item in () if test.passage else test.items:
            settings = replace(with_a_model_here(item).settings, type=test.type, seed=seed)
            if settings.grammar:  # its items can share a test
                requests[settings, 0].append(Entry(settings.grammar))
                continue
            requests[settings, repeats[settings, fold(item.word)]].append(
                item.entry or Entry(item.word)
            )
            repeats[settings, fold(item.word)] += 1
    avoid = {*used.sentences, *(item.sentence for test in tests for item in test.items)}
    made: list[Test] = []
    missing = list(_passages(tests))
    for (settings, _), entries in requests.items():
        batch = generator.generate(entries, settings, avoid=avoid, progress=progress)
        avoid = avoid | {item.sentence for test in batch.tests for item in test.items}
        made += batch.tests
        missing += map(used.explain, batch.missing)
    if not made:
        why = f' ("{missing[0].word}": {missing[0].reason})' if missing else ""
        raise ClozeworkError(
            f"No word of this set has another sentence. Add some to the library.{why}"
        )
    return Batch(tuple(made), tuple(missing))


def _passages(tests: Sequence[Test]) -> Iterator[Missing]:
    for test in tests:
        if test.passage:
            yield from (Missing(item.word, "It is a gap in a passage.") for item in test.items)
