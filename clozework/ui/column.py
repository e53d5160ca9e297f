"""One column of a board: a request for tests, and what has come of it so far."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from clozework.errors import ClozeworkError
from clozework.items import Item, Missing, Settings, Test

if TYPE_CHECKING:
    from clozework.generate import Generator


@dataclass
class Column:
    label: str
    settings: Settings
    words: list[str]
    article: str | None = None
    note: str = ""
    tests: list[Test] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)
    retyped: dict[str, str] = field(default_factory=dict)  # words tried again as another test type

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        parsed: dict[str, Any] = {
            "settings": Settings(**stored["settings"]),
            "tests": [Test.from_dict(test) for test in stored["tests"]],
            "missing": [Missing(**missing) for missing in stored["missing"]],
        }
        return cls(**stored | parsed)

    @property
    def items(self) -> list[Item]:
        return [item for test in self.tests for item in test.items]

    @property
    def unreached(self) -> list[str]:
        reached = {item.word for item in self.items} | {each.word for each in self.missing}
        return [word for word in self.words if word not in reached]

    def stream(self, generator: "Generator", **options: Any) -> Iterator[Test | Missing]:
        """Results for the words that have none yet. `options` are those of `Generator.stream`."""
        by_type = defaultdict(list)
        for word in self.unreached:
            by_type[self.retyped.get(word, self.settings.type)].append(word)
        for test_type, words in by_type.items():
            settings = replace(self.settings, type=test_type)
            used = {item.sentence for item in self.items}
            yield from generator.stream(
                words, settings, article=self.article, avoid=used, **options
            )

    def add(self, result: Test | Missing) -> None:
        if isinstance(result, Test):
            self.tests.append(result)
        else:
            self.missing.append(result)

    def retrying(self, words: list[str], test_type: str) -> Self:
        """With `words` in place of those that got no test."""
        dropped = {each.word for each in self.missing}
        kept = [word for word in self.words if word not in dropped]
        folded = {word.casefold() for word in kept}
        new = [word for word in words if word.casefold() not in folded]
        retyped = self.retyped | dict.fromkeys(new, test_type)
        return replace(self, words=kept + new, missing=[], retyped=retyped)

    def find(self, item_id: str) -> tuple[int, Item]:
        """The item, and the number of its test."""
        for number, test in enumerate(self.tests):
            for item in test.items:
                if item.id == item_id:
                    return number, item
        raise ClozeworkError("That item is no longer shown. Choose one that is.")
