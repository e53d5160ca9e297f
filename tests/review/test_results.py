import json
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from review.making import ARMS, add_study, judge, offer
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from clozework.items import Settings
from clozework.review import statistics
from clozework.review.design import Arm, Design, Offer
from clozework.review.report import report
from clozework.review.results import analyse
from clozework.review.studies import Studies

WORDS = [f"word{number}" for number in range(75)]


def in_study_order(*arms):
    """Verdicts given arm by arm, in the order in which `add_study` shows the items."""
    return "".join(arm[at : at + 3] for at in range(0, len(arms[0]), 3) for arm in arms)


def test_the_thesis_totals_differ_by_fishers_test():
    old, new = statistics.rate(34, 75), statistics.rate(67, 75)
    assert (old.share, old.low, old.high) == pytest.approx((0.453, 0.346, 0.566), abs=1e-3)
    assert (new.share, new.low, new.high) == pytest.approx((0.893, 0.803, 0.945), abs=1e-3)
    found = statistics.unpaired_difference(old, new)
    assert (found.estimate, found.low, found.high) == pytest.approx((0.44, 0.296, 0.559), abs=1e-3)
    assert 1e-9 < found.p < 1e-7


@given(st.lists(st.integers(0, 200), min_size=4, max_size=4), st.lists(st.floats(0, 1), min_size=1))
def test_the_formulas_agree_with_statsmodels_and_scipy(cells, ps):
    a, b, c, d = cells[0] + 1, cells[1], cells[2], cells[3] + 1
    first, second = statistics.rate(a, a + b), statistics.rate(c, c + d)
    apart, kappa = statistics.unpaired_difference(first, second), statistics.kappa([[a, b], [c, d]])
    assert (second.low, second.high) == pytest.approx(proportion_confint(c, c + d, method="wilson"))
    assert (apart.low, apart.high) == pytest.approx(
        confint_proportions_2indep(c, c + d, a, a + b, method="newcomb")
    )
    assert statistics.even_split([a, b]) == pytest.approx(stats.binomtest(a, a + b).pvalue)
    assert statistics.even_split([a, b, c]) == pytest.approx(stats.chisquare([a, b, c]).pvalue)
    assert statistics.holm(ps) == pytest.approx(list(multipletests(ps, method="holm")[1]))
    expected = (1, 1, 1)  # for perfect agreement, where statsmodels' variance can round below zero
    if b or c:
        found = cohens_kappa(np.array([[a, b], [c, d]]))
        expected = np.clip([found.kappa, found.kappa_low, found.kappa_upp], -1, 1)
    assert (kappa.estimate, kappa.low, kappa.high) == pytest.approx(tuple(expected), abs=1e-6)


def test_results_and_tuning_need_no_library_that_is_slow_to_import(workspace):
    judge(workspace, add_study(workspace), "Ann", "aararr")
    script = """if True:
        import sys
        from clozework.review import results, studies, tuning
        from clozework.workspace import Workspace
        assert results.analyse(Workspace(), *studies.Studies(Workspace()).all()).comparisons
        tuning.Tuner(Workspace(), "bert", "Ann").recommend(0.9)
        assert not {"pandas", "scipy.stats", "statsmodels", "torch"} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_table_6_1_as_a_study_is_paired_by_word(workspace):
    study = add_study(workspace, WORDS)
    judge(workspace, study, "Ann", in_study_order("a" * 34 + "r" * 41, "rr" + "a" * 67 + "r" * 6))
    results = analyse(workspace, study)
    assert [(arm.approved.count, arm.approved.total) for arm in results.arms] == [
        (34, 75),
        (67, 75),
    ]
    (comparison,) = results.comparisons
    assert comparison.difference.p == pytest.approx(mcnemar([[32, 2], [35, 6]]).pvalue)
    assert comparison.summary.startswith("New way was approved more often than Old way, by 44")
    assert results.reasons == {"Too little context": [41, 8]}
    assert results.breakdowns[0].groups == {"A2": [arm.approved for arm in results.arms]}
    assert results.breakdowns[2].groups.keys() == {"noun"}


def test_a_review_that_saw_different_words_for_each_arm_is_not_paired(workspace):
    study = add_study(workspace, WORDS[:6])
    judge(workspace, study, "Ann", in_study_order("aarsss", "sssarr"))
    results = analyse(workspace, study)
    assert results.comparisons[0].difference.test == "Fisher's exact test"
    assert results.comparisons[0].summary.startswith("No clear difference")
    assert [arm.unjudged for arm in results.arms] == [3, 3]


def test_the_paired_interval_covers_the_truth_about_95_times_in_100():
    draws = np.random.default_rng(0).multinomial(30, [0.05, 0.25, 0.7], size=400)
    found = [statistics.paired_difference(int(lost), int(won), 30) for lost, won, _ in draws]
    assert 0.93 <= np.mean([each.low <= 0.2 <= each.high for each in found]) <= 0.99


def test_three_arms_are_corrected_for_three_comparisons(workspace):
    design = Design(arms=(*ARMS, Arm("Third", Settings())), seed=1)
    groups = [WORDS[:3], WORDS[3:6]]
    steps = [[Offer(arm, offer(min(arm, 1), words).test)] for words in groups for arm in range(3)]
    study = Studies(workspace).add("Three", design, steps)
    judge(workspace, study, "Ann", in_study_order("r" * 6, "a" * 6, "a" * 6))
    found = [each.difference.p for each in analyse(workspace, study).comparisons]
    assert found == pytest.approx([3 / 32, 3 / 32, 1])


def test_agreement_disputes_and_reviewers_who_have_not_finished(workspace):
    study = add_study(workspace)
    judge(workspace, study, "Ann", "aaarrr")
    judge(workspace, study, "Ben", "aarrrr")
    judge(workspace, study, "Cy", "aaaaaa", finish=False)
    results = analyse(workspace, study)
    (pair,) = results.agreements
    assert (pair.agreed.count, pair.kappa.estimate) == (5, pytest.approx(2 / 3))
    (disputed,) = results.disputed.items
    assert (disputed.word, disputed.approved) == ("hen", False)
    assert [each.verdict for each in disputed.opinions] == [
        "Approved",
        "Rejected (too little context)",
    ]
    Studies(workspace).close(study)
    assert [arm.approved.count for arm in analyse(workspace, study).arms] == [3, 0]


def test_a_steps_preference_counts_once_however_many_reviewers_share_it(workspace):
    study = add_study(workspace, WORDS[:9], mode="side")
    for reviewer, sides in {"Ann": [1, 1, None], "Ben": [1, 0, None]}.items():
        sitting = judge(workspace, study, reviewer, "", finish=False)
        for step, side in enumerate(sides):
            sitting.prefer(str(step), side)
    Studies(workspace).close(study)
    results = analyse(workspace, study)
    assert [(arm.preferred.count, arm.preferred.total) for arm in results.arms] == [(0, 1), (1, 1)]
    assert "no clear preference" in results.preference


@pytest.mark.parametrize("verdicts", ["", "s", "a", "aaaaaa", "rrrrrr"])
def test_thin_or_one_sided_data_gives_no_nonsense(workspace, verdicts):
    study = add_study(workspace)
    for reviewer in ("Ann", "Ben"):
        judge(workspace, study, reviewer, verdicts)
    results = analyse(workspace, study)
    assert json.loads(json.dumps(asdict(results), allow_nan=False))["disputed"]["total"] == 0
    assert all(each.difference.p == 1 for each in results.comparisons)
    assert b"nan" not in report(workspace, study)


def test_the_report_keeps_text_as_text(workspace):
    study = add_study(workspace)
    judge(workspace, study, "<i>=1+1", "aaarrr", finish=False).comment(
        "0.0.0", "<b>bold</b> & </script>"
    )
    Studies(workspace).close(study)
    page = report(workspace, study).decode()
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; &lt;/script&gt;" in page
    assert "<i>" not in page
    assert "3/3 = 100%" in page
