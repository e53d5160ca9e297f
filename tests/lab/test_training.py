from dataclasses import replace

import pytest
import torch

from clozework.errors import Cancelled, ClozeworkError
from clozework.lab.elmo import Elmo, Pretraining
from clozework.lab.masked_solver import MaskedSolver
from clozework.lab.networks import BiLstm, BiTcn, Vocabulary
from clozework.lab.passages import ChoicePassage, sample, sentences_of
from clozework.lab.solvers import mark
from clozework.lab.synthetic import joined
from clozework.lab.training import Schedule, Trainer
from clozework.lab.tuning import ClozeTuning, SentenceClassifier, fine_tune
from clozework.model import LocalModels
from clozework.model.interface import Gap

SCHEDULE = Schedule(3, 16, 0.01)


def accuracy(solver, passages):
    marks = mark(solver, passages)
    return sum(marks) / len(marks)


def fresh(passages, kind=BiLstm):
    torch.manual_seed(0)
    return kind(Vocabulary(passages, 100), 32)


def test_a_stopped_run_carries_on_to_the_same_weights(toy_train, toy_test, tmp_path):
    whole, resumed, steps = fresh(toy_train), fresh(toy_train), []
    Trainer(tmp_path / "whole").train(whole, toy_train, SCHEDULE, "", toy_test)

    def stop(label, done, total):
        if done == 8:
            raise Cancelled

    with pytest.raises(Cancelled):
        Trainer(tmp_path, 0, stop).train(fresh(toy_train), toy_train, SCHEDULE, "", toy_test)
    trainer = Trainer(tmp_path, 0, lambda label, done, total: steps.append(done))
    trainer.train(resumed, toy_train, SCHEDULE, "", toy_test)
    assert steps == list(range(8, 18))
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())

    finished = fresh(toy_train)
    trainer.train(finished, toy_train, SCHEDULE, "", toy_test)
    assert len(steps) == 10
    torch.testing.assert_close(finished.state_dict(), whole.state_dict())


def test_other_data_starts_afresh(toy_train, trainer):
    files = {trainer.train(fresh(toy_train), toy_train[n : n + 4], SCHEDULE, "") for n in (0, 4)}
    assert len(files) == 2


@pytest.mark.parametrize("kind", [BiLstm, BiTcn, Elmo])
def test_padding_changes_nothing(toy_train, kind):
    learner, short = fresh(toy_train, kind).eval(), toy_train[0].sentences()[0]
    torch.testing.assert_close(learner([short]), learner([short, toy_train[1]])[:1])


def test_elmo_answers_from_pretraining_alone(toy_train, toy_test, toy_sentences, trainer):
    texts = joined(sample(toy_sentences * 2, None, 0), 40, 16)
    elmo, plain = fresh(toy_train, Elmo), [ChoicePassage((text,), ()) for text in texts]
    assert accuracy(elmo, toy_test) < 0.5
    trainer.train(Pretraining(elmo), plain, Schedule(10, 4, 0.01), "")
    assert accuracy(elmo, toy_test) > 0.8


@pytest.mark.parametrize("kind", [ClozeTuning, SentenceClassifier])
def test_masked_models_learn(toy_model, toy_train, toy_test, trainer, kind):
    torch.manual_seed(0)
    learner, test = kind(toy_model, None), sentences_of(toy_test)
    assert accuracy(learner, test) < 0.5
    trainer.train(learner, sentences_of(toy_train), Schedule(4, 8, 0.003), "")
    assert accuracy(learner, test) > 0.8


def test_the_workbench_loads_a_fine_tuned_model(
    toy_model, toy_train, toy_test, trainer, tiny, workspace, tmp_path, compiled_here
):
    output, size = tmp_path / "tuned", replace(tiny, tuned_layers=1, tuning_epochs=2)
    fine_tune(toy_model, toy_train, output, trainer, size)
    gap = Gap("We drink ", " now.", ("tea",))
    before, after = (
        LocalModels(workspace).score(name, [gap], exact=True)[0].fills[0].log_probability
        for name in (toy_model, str(output))
    )
    assert after > before
    assert len(mark(MaskedSolver(str(output), workspace), toy_test)) == 48
    with pytest.raises(ClozeworkError, match="already exists"):
        fine_tune(toy_model, toy_train, output, trainer, size)
