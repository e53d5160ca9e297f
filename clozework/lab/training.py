"""The one training loop. A run that is stopped carries on to the very same result."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from clozework.database import replacing
from clozework.errors import Cancelled
from clozework.lab.passages import ChoicePassage, blanks_of, sample
from clozework.lab.solvers import mark
from clozework.model.network import best_device
from clozework.progress import Progress, silent

_SECONDS_BETWEEN_SAVES = 60
_LARGEST_GRADIENT = 5.0


class Learner(nn.Module):
    """A solver that can be trained. `forward` gives a row of option scores for each blank."""

    batch = 16

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def loss(self, passages: Sequence[ChoicePassage]) -> Tensor:
        answers = [blank.answer for blank in blanks_of(passages)]
        return nn.functional.cross_entropy(self(passages), torch.tensor(answers).to(self.device))

    @torch.no_grad()
    def choose(self, passages: Sequence[ChoicePassage]) -> list[int | None]:
        return self.eval()(passages).argmax(1).tolist()


def option_rows(scores: Sequence[Tensor]) -> Tensor:
    """One table of scores, though blanks may differ in their number of options."""
    return nn.utils.rnn.pad_sequence(list(scores), batch_first=True, padding_value=-torch.inf)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    rate: float  # falls evenly to a fifth of this, as in Zhou, Xu and Yang
    optimiser: str = "Adam"  # a class in torch.optim


@dataclass(frozen=True)
class Trainer:
    folder: Path  # for checkpoints
    seed: int = 0
    progress: Progress = silent

    def train(
        self,
        learner: Learner,
        passages: Sequence[ChoicePassage],
        schedule: Schedule,
        label: str,
        validation: Sequence[ChoicePassage] = (),
    ) -> Path:
        """With `validation`, the best epoch is kept and not the last. Returns the checkpoint."""
        weights = {name: p for name, p in learner.named_parameters() if p.requires_grad}
        file = self._checkpoint(weights, (label, schedule, self.seed, *passages, *validation))
        learner.to(best_device())
        optimiser = getattr(torch.optim, schedule.optimiser)(weights.values(), schedule.rate)
        run: dict[str, Any] = {"step": 0, "best": -1}
        if file.exists():
            run = torch.load(file, learner.device, weights_only=True)
            learner.load_state_dict(run.pop("weights"), strict=False)
            if "optimiser" in run:
                optimiser.load_state_dict(run.pop("optimiser"))

        def save(**more: Any) -> None:
            with replacing(file) as draft, draft.open("wb") as stream:
                torch.save(run | {"weights": weights} | more, stream)

        per_epoch = ceil(len(passages) / schedule.batch)
        steps, saved = schedule.epochs * per_epoch, time.monotonic()
        order: list[ChoicePassage] = []
        for step in range(run["step"], steps):
            try:
                self.progress(label, step, steps)
            except Cancelled:
                save(optimiser=optimiser.state_dict())
                raise
            epoch, place = divmod(step, per_epoch)
            if not (order and place):
                order = sample(passages, None, self.seed + epoch)
            torch.manual_seed(self.seed * steps + step)
            optimiser.param_groups[0]["lr"] = schedule.rate * (1 - 0.8 * step / steps)
            optimiser.zero_grad()
            batch = order[place * schedule.batch : (place + 1) * schedule.batch]
            learner.train().loss(batch).backward()
            nn.utils.clip_grad_norm_(weights.values(), _LARGEST_GRADIENT)
            optimiser.step()
            run["step"] = step + 1
            ends_epoch = validation and place + 1 == per_epoch
            if ends_epoch and (right := sum(mark(learner, validation))) > run["best"]:
                run |= {"best": right, "kept": {n: w.detach().clone() for n, w in weights.items()}}
            if step + 1 == steps:
                learner.load_state_dict(run.pop("kept", {}), strict=False)
                save()
            elif time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                save(optimiser=optimiser.state_dict())
                saved = time.monotonic()
        learner.eval()
        return file

    def _checkpoint(self, weights: dict[str, nn.Parameter], inputs: Sequence[object]) -> Path:
        """Named after all that the result depends on, so that no other run can pick it up."""
        digest = hashlib.blake2b(digest_size=12)
        for weight in weights.values():
            digest.update(weight.detach().cpu().numpy().tobytes())
        for value in inputs:
            digest.update(repr(value).encode(errors="replace"))
        return self.folder / f"{digest.hexdigest()}.pt"
