from dataclasses import replace

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from clozework.english import lexicon
from clozework.english.text import find_word
from clozework.generate import METHODS
from clozework.items import Settings
from clozework.judge import GapJudge, readings
from clozework.model import LocalModels, loading, probe
from clozework.model.decoder import OPENING
from clozework.model.hub import locate
from clozework.model.interface import Gap
from clozework.model.names import BERT, CAUSAL

GIRAFFE = Gap("The ", " has a very long neck and eats leaves from the tops of trees.", ("giraffe",))


def test_a_clue_passes_and_an_open_gap_fails_however_common_the_word(generator):
    gaps = [
        GIRAFFE,
        Gap("Bees make ", " from the nectar of flowers.", ("honey",)),
        Gap("She has a ", ".", ("giraffe",)),
        Gap("They saw a ", ".", ("bird",)),
    ]
    threshold = METHODS["calibrated"].scale.default
    passes = [each.share >= threshold for each in generator.tools.judge().assess(gaps)]
    assert passes == [True, True, False, False]


def test_both_spellings_are_read_alike(generator):
    british = Gap("My favourite ", " is green.", ("colour",))
    one, other = generator.tools.judge().assess(
        [british, Gap("My favorite ", " is green.", ("color",))]
    )
    assert one == other


def test_shipped_readings_are_what_the_models_say(generator, monkeypatch):
    gaps = []
    for sense in list(lexicon.every_sense())[:600:100]:
        text = sense.examples[0]
        ((start, end),) = find_word(text, sense.word)
        gaps.append(Gap(text[:start], text[end:], (text[start:end],)))
    gaps = [gap for gap in gaps if readings.key_of(gap) in readings.shipped()]
    assert len(gaps) >= 3
    with_no_model = GapJudge.of(None).assess(gaps)
    monkeypatch.setattr(readings, "shipped", dict)
    for shipped, live in zip(
        with_no_model, GapJudge.of(generator.models).assess(gaps), strict=True
    ):
        assert shipped.share == pytest.approx(live.share, abs=0.2)


def test_another_model_is_not_passed_off_as_a_share_of_people():
    method = METHODS["calibrated"]
    assert method.caveat(Settings()) == ""
    assert "not a share of people" in method.caveat(Settings(model=BERT))


@pytest.mark.parametrize(("kind", "runner"), [("llama", "CompiledModel"), ("gpt2", "TorchDecoder")])
def test_branches_score_as_plain_transformers_scores_each_sentence(
    kind, runner, workspace, tmp_path, monkeypatch, compiled_here
):
    monkeypatch.setattr(probe, "TOLERANCE", 1e-3)  # which eight bits cannot meet
    tokenizer = AutoTokenizer.from_pretrained(locate(CAUSAL).folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = AutoConfig.for_model(
        kind, vocab_size=len(tokenizer), num_key_value_heads=2, initializer_range=0.2, **sizes
    )
    model = AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
    model.save_pretrained(tmp_path / kind)
    tokenizer.save_pretrained(tmp_path / kind)

    name, gap = str(tmp_path / kind), replace(GIRAFFE, words=("bewildered giraffe", "cat", "ox"))
    others = [Gap(f"We saw {count} ", " there.", ("cats", "dogs")) for count in ("two", "a few")]
    *_, ours = LocalModels(workspace).read(name, [*others, gap])  # they share a pass
    assert type(loading.open_encoder(locate(name), "causal", print)).__name__ == runner
    opening = [tokenizer.bos_token_id, *tokenizer.encode(OPENING)]
    for word, parts in zip(gap.words, ours, strict=True):
        ids = tokenizer.encode(gap.before + word + gap.after)
        table = model(torch.tensor([opening + ids])).logits[0, len(opening) - 1 :].log_softmax(-1)
        expected = table[range(len(ids)), ids][len(tokenizer.encode(gap.before.strip())) :].sum()
        assert parts.total == pytest.approx(expected.item(), abs=0.01)
