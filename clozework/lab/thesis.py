"""Chapter 4 of the thesis: a GRU against BERT and McBERT on five tasks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch

from clozework.english.text import words
from clozework.errors import unknown
from clozework.lab.documents import Document, split
from clozework.lab.networks import Vocabulary, WindowGru
from clozework.lab.passages import ChoicePassage
from clozework.lab.sizes import Size
from clozework.lab.solvers import Result, mark
from clozework.lab.tasks import TASKS, build_task
from clozework.lab.training import Schedule, Trainer
from clozework.model import names
from clozework.model.interface import Gap, Models

# Tables 4.1 and 4.2: GRU, BERT, McBERT.
_PUBLISHED = {
    "5P": (0.825, 0.898, 0.942),
    "12P": (0.738, 0.846, 0.898),
    "54P": (0.647, 0.795, 0.830),
    "25V": (0.604, 0.695, 0.796),
    "50N": (0.539, 0.559, 0.757),
}
# The thesis gives "between 5 and 10", and the figures for 5P, 25V and 50N.
_EPOCHS = {"5P": 5, "12P": 6, "54P": 8, "25V": 10, "50N": 10}


@dataclass
class BestGuess:
    """A masked model's best token for a one-blank sentence. With `among_options`, as in McBERT,
    its best among the options."""

    models: Models
    model: str
    among_options: bool
    batch: int = 64

    def choose(self, passages: Sequence[ChoicePassage]) -> list[int | None]:
        gaps = []
        for passage in passages:
            before, after = passage.parts
            spell = str.lower if words(before) else str.capitalize
            gaps.append(Gap(before, after, tuple(map(spell, passage.blanks[0].options))))
        chosen: list[int | None] = []
        for score in self.models.score(self.model, gaps, quick=True):
            best = max(score.fills, key=lambda fill: (fill.pieces == 1, fill.logit))
            chosen.append(score.fills.index(best) if self.among_options or best.rank == 1 else None)
        return chosen


def compare_on_tasks(
    documents: Sequence[Document],
    models: Models,
    trainer: Trainer,
    size: Size,
    *,
    tasks: Sequence[str] = tuple(TASKS),
    masked: Sequence[str] = (names.BERT,),
) -> Iterator[Result]:
    for name in tasks:
        if name not in TASKS:  # before any long work
            raise unknown("task", name, TASKS)
    parts = split(documents, trainer.seed)
    for name in tasks:
        task = build_task(name, parts, size.task_train, size.task_test)
        gru_paper, *bert_paper = _PUBLISHED[name]
        torch.manual_seed(trainer.seed)
        gru = WindowGru(Vocabulary(task.train, size.vocabulary), len(task.labels), size.width)
        schedule = Schedule(_EPOCHS[name], 256, 0.005, "RMSprop")
        trainer.train(gru, task.train, schedule, f"{name}: training the GRU", task.validation)
        marks = mark(gru, task.test)
        yield Result(name, "GRU", sum(marks), len(marks), len(task.train), gru_paper)

        for model in masked:
            for among_options, published in zip((False, True), bert_paper, strict=True):
                solver = BestGuess(models, model, among_options)
                label = _label(model, among_options)
                marks = mark(
                    solver, task.test[: size.task_masked], f"{name}: {label}", trainer.progress
                )
                paper = published if model == names.BERT else None
                yield Result(name, label, sum(marks), len(marks), paper=paper)


def _label(model: str, among_options: bool) -> str:
    if model == names.BERT:
        return "McBERT" if among_options else "BERT"
    return f"{model}, multiple choice" if among_options else model
