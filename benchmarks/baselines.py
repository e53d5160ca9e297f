"""The peers: the thesis's loop, the fill-mask pipeline, batched torch and OpenVINO."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, pipeline

from clozework.generate import Generator
from clozework.generate.methods.base import corpus_order
from clozework.generate.methods.bert import CANDIDATES, SAMPLE, THRESHOLDS, TOP_K
from clozework.generate.search import Search
from clozework.items import Entry, Item, Settings
from clozework.model.hub import locate
from clozework.model.names import BERT


class Thesis:
    """Section 5.1, one sentence at a time, over the same sentences in the same order as ours."""

    def __init__(self) -> None:
        folder = locate(BERT).folder
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForMaskedLM.from_pretrained(folder).eval()
        self.fill_mask = pipeline("fill-mask", model=self.model, tokenizer=self.tokenizer)

    def masked(self, item: Item) -> str:
        return f"{item.before}{self.tokenizer.mask_token}{item.after}"

    @torch.inference_mode()
    def logit(self, item: Item) -> float | None:
        """The answer's logit if it is in the top three."""
        inputs = self.tokenizer(self.masked(item), return_tensors="pt")
        logits = self.model(**inputs).logits[inputs.input_ids == self.tokenizer.mask_token_id][0]
        top = logits.topk(TOP_K)
        words = self.tokenizer.convert_ids_to_tokens(top.indices.tolist())
        return dict(zip(words, top.values.tolist(), strict=True)).get(item.answer.lower())

    @torch.inference_mode()
    def loss(self, item: Item) -> float:
        inputs = self.tokenizer(item.sentence, return_tensors="pt")
        logits = self.model(**inputs).logits[0, 1:-1]
        return torch.nn.functional.cross_entropy(logits, inputs.input_ids[0, 1:-1]).item()

    def sentence_for(self, generator: Generator, word: str, seed: int) -> str | None:
        search = Search(generator.tools, Entry(word), Settings(method="bert"), seed)
        for threshold in THRESHOLDS:
            for level in corpus_order(search.level):
                candidates = []
                for item in search.sample(SAMPLE, level):
                    if (self.logit(item) or 0) > threshold:
                        candidates.append(item)
                        if len(candidates) == CANDIDATES:
                            break
                if candidates:
                    return min(candidates, key=self.loss).sentence
        return None


class AtTheGap(torch.nn.Module):
    """BERT with its vocabulary layer run at the gap alone, as anyone tuning it would."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, gaps: torch.Tensor) -> torch.Tensor:
        hidden = (1.0 - mask[:, None, None, :].to(self.model.dtype)) * -1e4
        states = self.model.bert.encoder(self.model.bert.embeddings(ids), attention_mask=hidden)
        return self.model.cls(states[0].flatten(0, 1)[gaps])


def batched_peers(thesis: Thesis) -> dict[str, Callable[[Sequence[Item]], None]]:
    """Each scores gaps in batches of 32 of like length. OpenVINO runs if it is installed."""

    def scorer(run: Callable[..., torch.Tensor]) -> Callable[[Sequence[Item]], None]:
        @torch.inference_mode()
        def score(items: Sequence[Item]) -> None:
            texts = sorted(map(thesis.masked, items), key=lambda t: len(thesis.tokenizer.encode(t)))
            for start in range(0, len(texts), 32):
                run(*inputs(texts[start : start + 32])).topk(TOP_K)

        return score

    def inputs(texts: list[str]) -> tuple[torch.Tensor, ...]:
        batch = thesis.tokenizer(texts, padding=True, return_tensors="pt")
        gaps = (batch.input_ids.flatten() == thesis.tokenizer.mask_token_id).nonzero()[:, 0]
        return batch.input_ids, batch.attention_mask, gaps

    peers = {"batched torch": scorer(AtTheGap(thesis.model))}
    if torch.cpu._is_avx512_bf16_supported():
        halved = AutoModelForMaskedLM.from_pretrained(locate(BERT).folder, dtype=torch.bfloat16)
        peers["torch, bf16"] = scorer(AtTheGap(halved.eval()))
    if find_spec("openvino"):
        import openvino

        example = inputs(
            [f"We {thesis.tokenizer.mask_token} it.", f"A {thesis.tokenizer.mask_token}"]
        )
        compiled = openvino.compile_model(
            openvino.convert_model(AtTheGap(thesis.model), example_input=example), "CPU"
        )
        peers["OpenVINO"] = scorer(lambda *given: torch.from_numpy(compiled(given)[0]))
    return peers
