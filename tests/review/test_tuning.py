import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from review.making import item, judge

from clozework.errors import ClozeworkError
from clozework.generate import METHODS
from clozework.items import Settings, Test
from clozework.review.design import TUNING, Arm, Design, Offer
from clozework.review.judgments import Judgments
from clozework.review.studies import Studies
from clozework.review.tuning import Tuner

BERT = Settings(method="bert", type="dictation")


def scored(score, *, word="cat", rank=1, model="m@1"):
    return item(f"The [{word}] scored {score}.", score=score, rank=rank, model=model, settings=BERT)


def rescore(test):
    """Stands for the current model, which gives an old item 5 more than the old model did."""
    items = (
        each if each.model == "m@1" else replace(each, model="m@1", score=each.score + 5)
        for each in test.items
    )
    return replace(test, items=tuple(items))


def open_tuner(workspace, reviewer="Ann", **options):
    generator = SimpleNamespace(rescore=rescore)
    return Tuner(workspace, "bert", reviewer, generator=lambda: generator, **options)


def record(workspace, each, verdict, reviewer="Ann", type="dictation"):
    Judgments(workspace).record(Test(type, (each,)), each, verdict, reviewer=reviewer)


def spread(low, high, count):
    return [scored(low + (high - low) * (n + 0.5) / count) for n in range(count)]


def tuner_after(workspace, judged, approves, pool=(), finish=True):
    design = Design(arms=(Arm("BERT", BERT),), seed=0, mode=TUNING)
    steps = [[Offer(0, Test("dictation", (each,)))] for each in judged]
    study = Studies(workspace).add("Round", design, steps, [Test("dictation", (*judged, *pool))])
    judge(workspace, study, "Ann", ["ra"[approves(each)] for each in judged], finish=finish)
    return open_tuner(workspace)


def at(threshold, top_k=None):
    return Settings(method="bert", threshold=threshold, top_k=top_k)


def test_a_slider_shows_approval_coverage_and_the_very_items_that_flip(workspace):
    judged = [scored(9.2), scored(13.2, word="dog"), scored(16.2), scored(17.2, word="hen", rank=5)]
    pool = [scored(11.2, word="owl"), scored(None, word="bewilderment", rank=None)]
    tuner = tuner_after(workspace, judged, lambda each: each.score > 14, pool)
    loose = tuner.outlook(at(10), at(15))
    assert (loose.point.approval.share, loose.point.approval.judged) == (0.5, 2)
    assert loose.point.coverage == 3 / 5
    assert [(f.item.word, f.passes, f.approved) for f in loose.flips] == [
        ("owl", True, None),
        ("dog", True, False),
    ]
    assert tuner.outlook(at(15)).point.approval.share == 1
    assert [f.item for f in tuner.outlook(at(15, top_k=5), at(15)).flips] == [judged[3]]


def test_what_passes_is_what_the_method_passes(workspace):
    chance = random.Random(0)
    pool = [scored(chance.uniform(5, 20), rank=chance.choice([1, 3, 4, None])) for _ in range(25)]
    tuner = tuner_after(workspace, pool[:1], lambda _: True, pool)
    for settings in (at(None), at(12, 1), at(8, 4)):
        flipped = {flip.item for flip in tuner.outlook(settings, at(22)).flips}
        assert flipped == {each for each in pool if METHODS["bert"].passes(each, settings)} != set()


def test_the_lowest_threshold_that_reaches_the_target_is_recommended(workspace):
    tuner = tuner_after(workspace, spread(8, 18, 60), lambda each: each.score > 12)
    advice = tuner.recommend(0.9)
    assert (advice.point.threshold, advice.point.approval.judged) == (12, 36)
    assert tuner.recommend(0.7).point.threshold < 12
    unsure = tuner.recommend(0.95)
    assert unsure.point is None and "Too few judgments to be sure" in unsure.message


def test_judgments_of_items_that_passed_say_nothing_about_lower_thresholds(workspace):
    tuner = tuner_after(workspace, spread(15, 20, 25), lambda _: True, spread(5, 15, 50))
    assert tuner.outlook(at(12)).point.approval is None
    advice = tuner.recommend(0.8)
    assert advice.point.threshold == 15
    assert "judged nothing lower" in advice.message


def test_a_sample_rich_in_high_scores_does_not_flatter_a_low_threshold(workspace):
    judged = spread(5, 15, 12) + spread(15, 20, 12)
    tuner = tuner_after(workspace, judged, lambda each: each.score > 15, spread(5.5, 15, 96))
    assert tuner.outlook(at(5)).point.approval.share == pytest.approx(12 / 120, abs=0.03)


@pytest.mark.parametrize(("count", "message"), [(10, "Too few"), (24, "No threshold reaches")])
def test_no_threshold_is_made_up(workspace, count, message):
    verdicts = iter([True, False] * count)
    advice = tuner_after(workspace, spread(10, 20, count), lambda _: next(verdicts)).recommend(0.95)
    assert advice.point is None
    assert message in advice.message


def test_only_the_reviewers_own_finished_work_is_used(workspace):
    assert tuner_after(workspace, spread(10, 20, 3), lambda _: True, finish=False).words == 0
    record(workspace, scored(12), "approve")
    record(workspace, scored(13), "approve", "Ben")
    assert open_tuner(workspace).judged == 1
    assert "Too few" in Tuner(workspace, "calibrated", "Ann").recommend(0.9).message


def test_items_of_another_model_are_scored_again_and_still_count(workspace):
    record(workspace, scored(11, model="old@1"), "approve")
    record(workspace, scored(12), "reject")
    other = replace(BERT, model="other")
    record(workspace, replace(scored(5, model="other@1"), settings=other), "reject")
    tuner = open_tuner(workspace)
    assert (tuner.judged, tuner.base.model) == (3, None)
    outlook = tuner.outlook(at(15), at(20))
    assert (outlook.point.approval.share, [f.item.score for f in outlook.flips]) == (1, [16])


def test_each_test_type_is_tuned_apart(workspace):
    for type, verdict in (("drag", "reject"), ("finish", "approve")):
        for each in spread(15, 20, 5):
            record(workspace, each, verdict, type=type)
    latest, drag = open_tuner(workspace), open_tuner(workspace, type="drag")
    assert (latest.base.type, latest.types) == ("finish", {"drag": 5, "finish": 5})
    assert [each.outlook(at(16)).point.approval.share for each in (latest, drag)] == [1, 0]


def test_what_cannot_be_tuned_is_refused(workspace):
    with pytest.raises(ClozeworkError, match="no threshold"):
        Tuner(workspace, "frequency", "Ann")
    with pytest.raises(ClozeworkError, match="100%"):
        Tuner(workspace, "bert", "Ann").recommend(1)
