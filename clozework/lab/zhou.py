"""Zhou, Xu and Yang's solvers and analyses, on CLOTH."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch

from clozework.errors import unknown
from clozework.generate.check import check_test
from clozework.generate.tools import Tools
from clozework.lab import analyses
from clozework.lab.documents import Document
from clozework.lab.elmo import Elmo, Pretraining
from clozework.lab.masked_solver import MaskedSolver
from clozework.lab.neighbours import Neighbours
from clozework.lab.networks import BiLstm, BiTcn, Reader, Vocabulary
from clozework.lab.passages import ChoicePassage, blanks_of, sample, sentences_of
from clozework.lab.sizes import Size
from clozework.lab.solvers import Result, Solver, mark
from clozework.lab.synthetic import joined, synthetic_passages
from clozework.lab.training import Schedule, Trainer
from clozework.lab.tuning import SentenceClassifier, tuning_schedule
from clozework.model import names

_TEXT_WORDS = 100  # in a text made of the corpus's sentences
_ELMO = "ELMo's architecture, pretrained small"


@dataclass
class ClothStudy:
    """Each of `PARTS` is a method that yields results. `corpus` is read only if a part needs it."""

    train: Sequence[ChoicePassage]
    test: Sequence[ChoicePassage]
    corpus: Callable[[], Sequence[Document]]
    tools: Tools
    trainer: Trainer
    size: Size
    model: str = names.BERT
    glove: Path | None = None

    PARTS = (
        "masked", "lstm", "attention", "tcn", "elmo", "classifier", "synthetic",
        "classes", "context", "distractors", "checker",
    )  # fmt: skip

    def run(self, parts: Sequence[str] = PARTS) -> Iterator[Result]:
        for part in parts:
            if part not in self.PARTS:
                raise unknown("part", part, self.PARTS)
        for part in parts:
            yield from getattr(self, part)()

    def masked(self) -> Iterator[Result]:
        yield self._result("CLOTH", self.model, self._masked, self._few, 0, self._of_bert(0.80))

    def lstm(self) -> Iterator[Result]:
        yield self._from_scratch("biLSTM", BiLstm, 0.48)

    def attention(self) -> Iterator[Result]:
        yield self._from_scratch("biLSTM with attention", BiLstm, 0.53, attention=True)

    def tcn(self) -> Iterator[Result]:
        yield self._from_scratch("bidirectional TCN", BiTcn, 0.39)

    def elmo(self) -> Iterator[Result]:
        yield self._result("CLOTH", _ELMO, self._elmo, self.test, len(blanks_of(self.train)), 0.53)

    def classifier(self) -> Iterator[Result]:
        torch.manual_seed(self.trainer.seed)
        learner = SentenceClassifier(self.model, self.size.tuned_layers)
        train = sentences_of(sample(self.train, self.size.classifier_train, self.trainer.seed))
        name = f"sentence classifier on {self.model}"
        self.trainer.train(learner, train, tuning_schedule(self.size), name)
        test = sentences_of(self._few[: self.size.classifier_test])
        yield self._result(
            "CLOTH", name, learner, test, len(blanks_of(train)), self._of_bert(0.581)
        )

    def synthetic(self) -> Iterator[Result]:
        shuffled = sample(self._sentences, None, self.trainer.seed)
        texts = joined(shuffled, self.size.synthetic, _TEXT_WORDS)
        extra = synthetic_passages(texts, self._neighbours, self.trainer.seed)
        yield self._from_scratch("biLSTM, with synthetic passages", BiLstm, None, extra)

    def classes(self) -> Iterator[Result]:
        for name, solver, passages in self._analysed:
            groups = defaultdict(list)
            marks = mark(solver, passages, name, self.trainer.progress)
            for blank, right in zip(blanks_of(passages), marks, strict=True):
                for group in analyses.groups_of(blank):
                    groups[group].append(right)
            for group, found in sorted(groups.items()):
                yield self._of_group(group, name, found)

    def context(self) -> Iterator[Result]:
        yield self._result("whole passage", self.model, self._masked, self._few)
        yield self._result("sentence alone", self.model, self._masked, sentences_of(self._few))

    def distractors(self) -> Iterator[Result]:
        passages = self._few[: self.size.distractors]
        makers: dict[str, analyses.OptionMaker] = {
            "teachers' distractors": analyses.teachers,
            "nearest neighbours": lambda item, blank: self._neighbours.nearest(
                item.answer, len(blank.options) - 1
            ),
            "our distractors": analyses.ours(self.tools),
        }
        versions, usable = analyses.swap_distractors(passages, makers, self.trainer.progress)
        for name, solver, _ in self._analysed:
            for group, version in versions.items():
                marks = mark(solver, version, name, self.trainer.progress)
                if found := [right for right, used in zip(marks, usable, strict=True) if used]:
                    yield self._of_group(group, name, found)

    def checker(self) -> Iterator[Result]:
        """How often "Check my test" flags the teachers' keys, and keys made wrong on purpose."""
        for keys, shift in (("right keys", 0), ("wrong keys", 1)):
            gaps = analyses.as_written(self._few[: self.size.checker], shift)
            verdicts = [f.verdict for f in check_test(self.tools, gaps, self.trainer.progress)]
            for verdict in ("sound", "ambiguous", "doubtful"):
                yield Result(f"{keys}: {verdict}", "checker", verdicts.count(verdict), len(gaps))

    def _result(
        self,
        task: str,
        name: str,
        solver: Solver,
        passages: Sequence[ChoicePassage],
        trained_on: int = 0,
        paper: float | None = None,
    ) -> Result:
        marks = mark(solver, passages, f"Testing {name}", self.trainer.progress)
        return Result(task, name, sum(marks), len(marks), trained_on, paper)

    def _of_bert(self, figure: float | None) -> float | None:
        return figure if self.model == names.BERT else None

    def _from_scratch(
        self,
        name: str,
        kind: type[Reader],
        paper: float | None,
        extra: Sequence[ChoicePassage] = (),
        **options: bool,
    ) -> Result:
        torch.manual_seed(self.trainer.seed)
        learner, train = kind(self._vocabulary, self.size.width, **options), [*self.train, *extra]
        self.trainer.train(learner, train, Schedule(self.size.epochs, 16, 0.005), name)
        return self._result("CLOTH", name, learner, self.test, len(blanks_of(train)), paper)

    def _of_group(self, group: str, name: str, marks: Sequence[bool]) -> Result:
        bert, elmo = analyses.published(group)
        if name == _ELMO:
            return Result(group, name, sum(marks), len(marks), len(blanks_of(self.train)), elmo)
        return Result(group, name, sum(marks), len(marks), paper=self._of_bert(bert))

    @property
    def _analysed(self) -> list[tuple[str, Solver, Sequence[ChoicePassage]]]:
        return [(self.model, self._masked, self._few), (_ELMO, self._elmo, self.test)]

    @cached_property
    def _few(self) -> list[ChoicePassage]:
        return sample(self.test, self.size.masked_test, self.trainer.seed)

    @cached_property
    def _masked(self) -> MaskedSolver:
        return MaskedSolver(self.model, self.tools.library.workspace)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.train, self.size.vocabulary)

    @cached_property
    def _sentences(self) -> list[str]:
        documents = sample(self.corpus(), None, self.trainer.seed)
        return [sentence for document in documents for sentence in document]

    @cached_property
    def _neighbours(self) -> Neighbours:
        if self.glove:
            return Neighbours.from_glove(self.glove)
        return Neighbours.from_model(self._masked.model)

    @cached_property
    def _elmo(self) -> Elmo:
        texts = joined(self._sentences, self.size.pretraining, _TEXT_WORDS)
        torch.manual_seed(self.trainer.seed)
        elmo, plain = (
            Elmo(self._vocabulary, self.size.width),
            [ChoicePassage((t,), ()) for t in texts],
        )
        self.trainer.train(Pretraining(elmo), plain, Schedule(1, 4, 0.005), "Pretraining ELMo")
        self.trainer.train(elmo, self.train, Schedule(self.size.elmo_epochs, 10, 0.003), _ELMO)
        return elmo
