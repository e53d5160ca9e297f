import math
import random
import subprocess
import sys

import pytest
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from clozework.english.text import word_spans
from clozework.errors import ClozeworkError
from clozework.generate import METHODS
from clozework.generate.methods.bert import THRESHOLDS
from clozework.items import Item, Settings
from clozework.model import LocalModels
from clozework.model.hub import locate
from clozework.model.interface import Gap
from clozework.model.names import BERT, MASKED, MEANING
from clozework.resources import DATA
from clozework.workspace import Workspace


def plain(name):
    folder = locate(name).folder
    return AutoTokenizer.from_pretrained(folder), AutoModelForMaskedLM.from_pretrained(
        folder
    ).eval()


@torch.inference_mode()
def plain_logits(tokenizer, model, gaps):
    """A row for each gap."""
    texts = [gap.before + tokenizer.mask_token + gap.after for gap in gaps]
    inputs = tokenizer(texts, padding=True, return_tensors="pt")
    states = model.base_model(**inputs).last_hidden_state
    head = getattr(model, "cls", None) or model.lm_head
    return head(states[inputs.input_ids == tokenizer.mask_token_id])


def test_the_tuned_path_makes_the_same_decisions_as_plain_fp32(generator):
    tokenizer, model = plain(BERT)
    chance, items = random.Random(0), []
    sentences = (DATA / "starter" / "b1-1.txt").read_text(encoding="utf-8").splitlines()
    for sentence in chance.sample(sentences, 300):
        start, end = chance.choice([s for s in word_spans(sentence) if s[1] - s[0] > 3])
        items.append(Item(word=sentence[start:end], sentence=sentence, start=start, end=end))

    scored = sorted(generator.score(items, Settings(method="bert")), key=lambda i: len(i.sentence))
    batches = (plain_logits(tokenizer, model, scored[at : at + 20]) for at in range(0, 300, 20))
    same = approved = 0
    for item, logits in zip(scored, torch.cat(list(batches)), strict=True):
        top = logits.topk(3)
        words = tokenizer.convert_ids_to_tokens(top.indices.tolist())
        logit = dict(zip(words, top.values.tolist(), strict=True)).get(item.answer.lower(), 0)
        for threshold in THRESHOLDS:
            approved += logit > threshold
            passes = METHODS["bert"].passes(item, Settings(threshold=threshold))
            same += passes == (logit > threshold)
    assert 100 < approved < 800
    assert same / (len(items) * len(THRESHOLDS)) >= 0.99


def test_a_byte_pair_model_sees_what_plain_transformers_shows_it(generator):
    tokenizer, model = plain(MASKED)
    gaps = [Gap("She drank a cup of ", ".", ("tea",)), Gap("", " are you going, Ann?", ("Where",))]
    for gap, score in zip(gaps, generator.models.score(MASKED, gaps), strict=True):
        token = tokenizer.encode(gap.before[-1:] + gap.words[0], add_special_tokens=False)[0]
        expected = plain_logits(tokenizer, model, [gap])[0].log_softmax(0)[token]
        assert score.fills[0].log_probability == pytest.approx(expected.item(), abs=0.4)


def test_all_of_a_split_words_pieces_are_scored(generator):
    words = ("bewilderment", "bewitchment")
    (score,) = generator.models.score(MASKED, [Gap("She stared in ", ".", words)])
    right, wrong = score.fills
    assert right.pieces > 1
    assert right.log_probability > wrong.log_probability + math.log(20)


@pytest.mark.parametrize(("model", "marker"), [(BERT, "[MASK]"), (MASKED, "<mask>")])
def test_a_literal_mask_is_plain_text(generator, model, marker):
    assert generator.models.pieces(model, [marker])[0] > 1
    gap = Gap(f"Type {marker} and then drink a cup of ", ".", ("coffee",))
    assert generator.models.score(model, [gap])[0].fills[0].rank <= 3


def test_text_longer_than_the_window_keeps_the_part_around_the_gap(generator):
    filler = "It rained all day and nobody went out. " * 200
    gap = Gap(filler + "She drank a cup of ", ". " + filler, ("tea",))
    assert generator.models.score(BERT, [gap])[0].fills[0].rank <= 3


def test_a_folder_without_a_model_is_refused_plainly(workspace, tmp_path):
    with pytest.raises(ClozeworkError, match="Choose a masked language model"):
        LocalModels(workspace).load(str(tmp_path))


def test_a_gap_scores_the_same_whatever_it_is_batched_with(tmp_path):
    gaps = [Gap("We waited " + "and waited " * n + "for the ", ".", ("bus",)) for n in range(12)]
    together = LocalModels(Workspace(tmp_path / "one")).score(BERT, gaps)
    models = LocalModels(Workspace(tmp_path / "two"))
    for gap, score in zip(gaps, together, strict=True):
        alone = models.score(BERT, [gap])[0]
        assert alone.fills[0].logit == pytest.approx(score.fills[0].logit, abs=0.01)


def test_sentence_vectors_are_those_of_plain_transformers(generator):
    folder, texts = locate(MEANING).folder, ["Cats purr.", "The train to London was late again."]
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    for text, vector in zip(texts, generator.models.sentence_vectors(MEANING, texts), strict=True):
        mean = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        assert vector == pytest.approx((mean / mean.norm()).tolist(), abs=1e-4)


def test_a_model_that_is_ready_scores_without_torch(generator, workspace):
    generator.models.load(BERT)
    program = (
        "import sys; from clozework.model import LocalModels, loading;"
        "from clozework.workspace import Workspace; loading._has_cuda = bool;"
        f"LocalModels(Workspace()).load({BERT!r}); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
