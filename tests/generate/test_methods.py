from dataclasses import replace

import pytest

from clozework.errors import Cancelled
from clozework.generate import METHODS
from clozework.generate.gapped import gapped_item
from clozework.items import Settings
from clozework.review.judgments import Judgments

VAGUE, CLEAR = "We have new teeth now.", "Always brush your teeth before you go to bed."


def only_item(batch):
    (test,) = batch.tests
    (item,) = test.items
    return item


def test_the_old_method_takes_common_words_and_the_new_ones_take_clues(library_of):
    generator = library_of(VAGUE, CLEAR)
    levels = {sentence.level for sentence in generator.library.find("teeth", limit=2)}
    chosen = {
        method: only_item(generator.generate(["teeth"], Settings(method=method, level=level)))
        for method in METHODS
        for level in [min(levels)]
    }
    assert {method: item.sentence for method, item in chosen.items()} == {
        "frequency": VAGUE,
        "bert": CLEAR,
        "calibrated": CLEAR,
    }
    assert chosen["bert"].rank == 1
    assert chosen["bert"].model.startswith("google-bert/bert-base-uncased@")
    assert chosen["calibrated"].guesses[0].word == "teeth"


def test_the_threshold_falls_only_as_far_as_it_must(generator):
    for word in ("water", "friend", "window"):
        strict = generator.generate([word], Settings(method="bert", threshold=15, seed=1))
        falling = only_item(generator.generate([word], Settings(method="bert", seed=1)))
        assert falling.score > 10
        assert falling.rank <= 3
        assert (falling.score > 15) == bool(strict.tests)


def test_a_seed_repeats_and_another_seed_varies(generator):
    def sentence(seed):
        return only_item(
            generator.generate(["the"], Settings(method="bert", seed=seed, threshold=0))
        )

    assert sentence(1) == sentence(1)
    assert len({sentence(seed).sentence for seed in range(4)}) > 1


@pytest.mark.parametrize(
    ("word", "method", "reason"),
    [
        ("xylophonic", "calibrated", "No sentence in the library"),
        ("xylophonic", "bert", "No sentence in the library"),
        ("xylophonic", "frequency", "No sentence in the library"),
        ("?!", "calibrated", "not a word"),
        ("bewilderment", "bert", "splits it into pieces"),
        ("curtains", "bert", "not confident"),
        ("curtains", "calibrated", "enough clues"),
    ],
)
def test_a_word_without_a_test_is_reported_with_the_reason(library_of, word, method, reason):
    generator = library_of("She stared at the map in bewilderment.", "We have new curtains now.")
    (sentence,) = generator.library.find("curtains", limit=1)
    batch = generator.generate([word], Settings(method=method, level=sentence.level))
    assert not batch.tests
    assert [(m.word, reason in m.reason) for m in batch.missing] == [(word, True)]


def test_the_share_ranks_the_thesiss_examples(generator):
    good = gapped_item("The company has annual ___ of over $5.84 billion.", "revenues")
    bad = [
        gapped_item("That is the best ___ we have.", "system"),
        gapped_item("If they were, they were ___.", "included"),
    ]
    sure = gapped_item("Always brush your ___ before bed.", "teeth")
    scores = [item.score for item in generator.score([sure, good, *bad], Settings())]
    assert 1 > scores[0] > 0.7 > scores[1] > max(scores[2:]) > 0
    assert max(scores[2:]) < METHODS["calibrated"].scale.default


def test_split_words_phrases_and_grammar_targets_get_items(library_of):
    generator = library_of(
        "The sink is leaking, so we must call a plumber today.",
        "She stared at the strange map in utter bewilderment.",
        "When I was little, I used to believe in ghosts.",
        "The race was hard, but she refused to give up.",
    )
    words = ["plumber", "bewilderment", "believe [in]", "give up"]
    items = [i for t in generator.generate(words, Settings(type="finish")).tests for i in t.items]
    assert {item.word: item.answer for item in items} == dict(
        zip(words, ["plumber", "bewilderment", "in", "give up"], strict=True)
    )
    assert not {"bew", "ilder", "un"} & {guess.word for item in items for guess in item.guesses}


def test_other_forms_are_used_only_on_request(library_of):
    generator = library_of(CLEAR)
    assert not generator.generate(["tooth"], Settings()).tests
    item = only_item(generator.generate(["tooth"], Settings(inflect=True)))
    assert (item.word, item.answer) == ("tooth", "teeth")


def test_meaning_wins_over_trivia_and_frozen_phrases(library_of):
    routes = "The bus driver took a different route because the road was closed."
    capitals = "The government usually meets in the capital, the main city of a country."
    generator = library_of(
        "They are already en route to us.",
        routes,
        "Addis Ababa is the capital of Ethiopia.",
        capitals,
    )
    batch = generator.generate(["route", "capital"], Settings(type="finish"))
    assert {item.sentence for test in batch.tests for item in test.items} == {routes, capitals}


def test_a_rejected_sentence_is_not_offered_again(library_of):
    generator = library_of(CLEAR, "The dentist cleaned my teeth and checked my gums.")
    first = generator.generate(["teeth"], Settings())
    judgments = Judgments(generator.library.workspace)
    judgments.record(first.tests[0], only_item(first), "reject", reviewer="Ann")
    assert (
        only_item(generator.generate(["teeth"], Settings())).sentence != only_item(first).sentence
    )


def test_a_block_list_overrules_the_bank(library_of):
    generator = library_of(CLEAR)
    assert generator.generate(["teeth"], Settings()).tests
    generator.library.block_lists.save("ours", ["bed"])
    assert not generator.generate(["teeth"], Settings()).tests


@pytest.fixture
def model_calls(generator, monkeypatch):
    """Each gap that a model is asked about from here on."""
    asked = []
    for name in ("score", "read"):
        call = getattr(generator.models, name)
        spy = lambda model, gaps, call=call, **rest: asked.extend(gaps) or call(model, gaps, **rest)  # noqa: E731
        monkeypatch.setattr(generator.models, name, spy)
    return asked


@pytest.mark.parametrize(("method", "high", "low"), [("bert", 12, 5), ("calibrated", 0.6, 0.05)])
def test_lowering_the_threshold_reads_no_new_sentence(generator, model_calls, method, high, low):
    settings = Settings(method=method, type="finish", threshold=high)
    assert generator.generate(["morning"], settings).tests
    read = {(gap.before, gap.after) for gap in model_calls}
    assert generator.generate(["morning"], replace(settings, threshold=low)).tests
    assert {(gap.before, gap.after) for gap in model_calls} == read


def test_preparing_resumes_after_a_cancel(library_of):
    generator = library_of(CLEAR, "Take an umbrella with you because it is going to rain.")

    def stop_after_one(label, done, total):
        if done == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        generator.prepare(["teeth", "umbrella"], Settings(), progress=stop_after_one)
    ready, missing = generator.prepare(["teeth", "umbrella", "xylophonic"], Settings())
    assert (ready, [each.word for each in missing]) == (("teeth", "umbrella"), ["xylophonic"])
