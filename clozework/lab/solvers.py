"""What every solver can do, and how it is marked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from clozework.lab.passages import ChoicePassage, blanks_of
from clozework.progress import Progress, silent
from clozework.review.statistics import wilson


class Solver(Protocol):
    batch: int  # how many passages it should be given at once

    def choose(self, passages: Sequence[ChoicePassage]) -> list[int | None]:
        """For each blank, the number of an option; None if its answer is not among them."""


def mark(
    solver: Solver,
    passages: Sequence[ChoicePassage],
    label: str = "Solving",
    progress: Progress = silent,
) -> list[bool]:
    """Whether the solver gets each blank right."""
    marks: list[bool] = []
    for start in range(0, len(passages), solver.batch):
        progress(label, start, len(passages))
        batch = passages[start : start + solver.batch]
        marks += [
            # Some tests print an option twice, so words are compared and not their numbers.
            chosen is not None and blank.options[chosen] == blank.key
            for blank, chosen in zip(blanks_of(batch), solver.choose(batch), strict=True)
        ]
    return marks


@dataclass(frozen=True)
class Result:
    """One line of a table: how a solver did on a task, beside the paper's figure."""

    task: str
    solver: str
    correct: int
    blanks: int
    trained_on: int = 0  # blanks
    paper: float | None = None

    @property
    def accuracy(self) -> float:
        return self.correct / self.blanks

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which takes the blanks to be independent."""
        return wilson(self.accuracy, self.blanks)

    def to_dict(self) -> dict[str, Any]:
        return {"accuracy": self.accuracy, "interval": self.interval, **asdict(self)}
