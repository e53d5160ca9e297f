"""The two ways in which Zhou, Xu and Yang fine-tune a masked model."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor, nn

from clozework.errors import ClozeworkError
from clozework.lab.masked_solver import first_piece_scores, masked_rows, prior, row_with_word
from clozework.lab.passages import ChoicePassage, blanks_of, sample
from clozework.lab.sizes import Size
from clozework.lab.training import Learner, Schedule, Trainer, option_rows
from clozework.model.hub import locate
from clozework.model.masked import MaskedModel

_LAYER = re.compile(r"\.layers?\.(\d+)\.")


def tuning_schedule(size: Size) -> Schedule:
    # A few top layers can take larger steps than a whole model.
    return Schedule(size.tuning_epochs, 4, 1e-4 if size.tuned_layers else 3e-5)


class _Tunable(Learner):
    """A masked model in which the top `layers` can change, or with None, everything."""

    def __init__(self, name: str, layers: int | None) -> None:
        super().__init__()
        self.masked = MaskedModel(locate(name), exact=True)
        self.network = self.masked.model
        lowest = self.network.config.num_hidden_layers - (layers or 0)
        for weight_name, weight in self.network.named_parameters():
            layer = _LAYER.search(weight_name)
            weight.requires_grad = layers is None or bool(layer and int(layer[1]) >= lowest)
        if not any(weight.requires_grad for weight in self.network.parameters()):
            raise ClozeworkError(f"{name} has no separate top layers to tune. Use --size paper.")


class ClozeTuning(_Tunable):
    """Section 3.2: the whole passage, with every blank masked."""

    batch = 1

    def _read(self, passages: Sequence[ChoicePassage]) -> tuple[Tensor, Tensor]:
        rows = [
            row for passage in passages for row in masked_rows(self.masked.tokens, passage.parts)
        ]
        states = torch.cat(self.masked.states(rows))
        scores = first_piece_scores(self.masked.tokens, passages, self.masked.logits(states))
        priors = option_rows([prior(blank) for blank in blanks_of(passages)])
        return option_rows(scores), priors.to(self.device)

    def forward(self, passages: Sequence[ChoicePassage]) -> Tensor:
        scores, priors = self._read(passages)
        return scores + priors

    def loss(self, passages: Sequence[ChoicePassage]) -> Tensor:
        scores, priors = self._read(passages)
        answers = torch.tensor([blank.answer for blank in blanks_of(passages)]).to(self.device)
        choice = nn.functional.cross_entropy(scores + priors, answers)
        # The workbench needs probabilities over all words, which choosing among four would ruin.
        return choice + 0.2 * nn.functional.nll_loss(scores, answers)


def fine_tune(
    model: str, passages: Sequence[ChoicePassage], output: Path, trainer: Trainer, size: Size
) -> None:
    """Saves a folder that can be named wherever clozework takes a model."""
    if output.exists():
        raise ClozeworkError(f"{output} already exists. Name a new folder for the model.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent):  # find out now, not in an hour, if it is writable
        learner = ClozeTuning(model, size.tuned_layers)
    chosen = sample(passages, size.tuning, trainer.seed)
    checkpoint = trainer.train(learner, chosen, tuning_schedule(size), f"Fine-tuning {model}")
    with TemporaryDirectory(dir=output.parent) as scratch:
        for part in (learner.network, learner.masked.tokenizer):
            part.save_pretrained(Path(scratch, "model"))
        Path(scratch, "model").rename(output)
    checkpoint.unlink()


class SentenceClassifier(_Tunable):
    """Section 3.5: fills a blank with each option and judges the sentences that result.

    Other blanks in the sentence stay masked, so the work grows as 4n and not as 4 to the n.
    """

    def __init__(self, name: str, layers: int | None) -> None:
        super().__init__(name, layers)
        width = self.masked.decoder.weight.shape[1]
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))

    def forward(self, passages: Sequence[ChoicePassage]) -> Tensor:
        rows = [
            row_with_word(self.masked.tokens, passage, number, option)
            for passage in passages
            for number, blank in enumerate(passage.blanks)
            for option in blank.options
        ]
        scores = self.head(torch.cat(self.masked.states(rows)))[:, 0]
        return option_rows(scores.split([len(blank.options) for blank in blanks_of(passages)]))
