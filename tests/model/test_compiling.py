"""Small untrained models of each kind, against plain transformers."""

import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoConfig, AutoModelForMaskedLM, AutoTokenizer

from clozework.errors import ClozeworkError
from clozework.model import LocalModels, compiler, loading, masked, probe
from clozework.model.compiled import CompiledModel
from clozework.model.hub import locate
from clozework.model.interface import Gap
from clozework.model.names import BERT
from clozework.model.tokens import Row, batches

# One is longer than ModernBERT's local attention.
ROWS = [Row((2023, 103, 2003), (1,)), Row(tuple(range(2000, 2150)), (0, 70, 149))]

pytestmark = pytest.mark.usefixtures("compiled_here")


def untrained(kind, folder):
    tokenizer = AutoTokenizer.from_pretrained(locate(BERT).folder)
    tokenizer.save_pretrained(folder / kind)
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=3,
        num_attention_heads=2,
        pad_token_id=0,
        initializer_range=0.2,
    )
    model = AutoModelForMaskedLM.from_config(config).eval().requires_grad_(False)
    model.save_pretrained(folder / kind)
    return str(folder / kind), model


@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert", "electra"])
def test_every_kind_gives_the_logits_and_senses_of_plain_transformers(kind, tmp_path):
    name, model = untrained(kind, tmp_path)
    encoder = loading.open_encoder(locate(name), "exact", print)
    assert isinstance(encoder, CompiledModel) == (kind != "electra")
    logits, senses = [], []
    for row in ROWS:
        output = model(torch.tensor([[101, *row.ids, 102]]), output_hidden_states=True)
        logits += output.logits[0, 1:][list(row.positions)].tolist()
        senses.append(output.hidden_states[2][0, 1:][list(row.positions)].mean(0).tolist())
    ours = encoder.read(ROWS) @ encoder.word_matrix.T + encoder.word_bias
    np.testing.assert_allclose(ours, logits, atol=1e-3)
    np.testing.assert_allclose(encoder.senses(ROWS), senses, atol=1e-3)


def test_scores_are_cached_until_the_model_changes(workspace, tmp_path, monkeypatch):
    (name, model), gaps = untrained("bert", tmp_path), [Gap("We saw a ", ".", ("cat",))]
    first = LocalModels(workspace).score(name, gaps)
    with monkeypatch.context() as patch:
        patch.setattr(CompiledModel, "read", None)
        assert LocalModels(workspace).score(name, gaps) == first

    cat = AutoTokenizer.from_pretrained(name).vocab["cat"]
    model.get_output_embeddings().bias[cat] += 20
    model.save_pretrained(name)
    assert LocalModels(workspace).score(name, gaps)[0].fills[0].rank == 1 != first[0].fills[0].rank
    assert len(list(tmp_path.glob("cache/models/*/*/facts.json"))) == 1


@pytest.mark.parametrize(("tolerance", "precision"), [(probe.TOLERANCE, "int8"), (1e-3, "float32")])
def test_eight_bits_are_used_only_if_they_keep_the_answers(
    tolerance, precision, tmp_path, monkeypatch
):
    monkeypatch.setattr(probe, "TOLERANCE", tolerance)
    encoder = loading.open_encoder(locate(untrained("bert", tmp_path)[0]), "fast", print)
    assert (type(encoder), encoder.precision) == (CompiledModel, precision)


def test_sixteen_bits_are_used_only_if_they_keep_the_answers(tmp_path, monkeypatch):
    files = locate(untrained("bert", tmp_path)[0])
    monkeypatch.setattr(masked, "fastest_precision", lambda device: "float16")
    assert masked.MaskedModel(files).precision == "float16"
    monkeypatch.setattr(probe, "TOLERANCE", 0)
    fallen_back = masked.MaskedModel(files)
    assert (fallen_back.precision, fallen_back.model.dtype) == ("float32", torch.float32)


def test_a_compilation_that_was_cut_short_is_not_used(tmp_path, monkeypatch):
    files = locate(untrained("bert", tmp_path)[0])
    with monkeypatch.context() as patch:
        patch.setattr(compiler, "_describe", lambda *parts: (tmp_path / "no" / "room").touch())
        with pytest.raises(FileNotFoundError):
            loading.open_encoder(files, "fast", print)
    assert loading.open_encoder(files, "fast", print).precision == "int8"


@pytest.mark.parametrize("name", ["upper.onnx", "lower.weights", "words.npy", "facts.json"])
def test_a_damaged_compilation_is_made_again(name, tmp_path):
    files = locate(untrained("bert", tmp_path)[0])
    expected = loading.open_encoder(files, "fast", print).read(ROWS)
    (file,) = tmp_path.glob(f"cache/models/*/*/{name}")
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(ClozeworkError, match="Try again"):
        loading.open_encoder(files, "fast", print)
    np.testing.assert_equal(loading.open_encoder(files, "fast", print).read(ROWS), expected)


def test_the_compilation_of_a_deleted_model_is_cleared_away(tmp_path):
    for kind in ("bert", "roberta"):
        name, _ = untrained(kind, tmp_path)
        loading.open_encoder(locate(name), "fast", print)
        shutil.rmtree(name)
    assert len(list(tmp_path.glob("cache/models/*/*/facts.json"))) == 1


@given(st.lists(st.integers(1, 510), max_size=300), st.integers(512, 4096), st.integers(1, 8))
def test_batches_hold_each_row_once_with_little_padding(lengths, most, workers):
    found = batches([Row((0,) * length, ()) for length in lengths], most, workers)
    assert sorted(index for batch in found for index in batch) == list(range(len(lengths)))
    assert all(len(batch) * max(lengths[i] + 2 for i in batch) <= 2 * most for batch in found)
