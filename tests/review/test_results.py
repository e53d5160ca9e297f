import json
import subprocess
import sys
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from review.making import ARMS, add_study, item, judge, offer
from scipy import stats
from statsmodels.stats.inter_rater import cohens_kappa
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


@given(st.lists(st.integers(0, 200), min_size=4, max_size=4))
def test_the_formulas_agree_with_statsmodels_and_scipy(cells):
    a, b, c, d = cells[0] + 1, cells[1], cells[2], cells[3] + 1
    first, second = statistics.rate(a, a + b), statistics.rate(c, c + d)
    apart, kappa = (
        statistics.unpaired_difference(first, second),
        statistics.kappa([[[a, b], [c, d]]]),
    )
    assert (second.low, second.high) == pytest.approx(proportion_confint(c, c + d, method="wilson"))
    assert (apart.low, apart.high) == pytest.approx(
        confint_proportions_2indep(c, c + d, a, a + b, method="newcomb")
    )
    assert apart.p == pytest.approx(stats.fisher_exact([[a, b], [c, d]]).pvalue)
    assert statistics.even_split([a, b]) == pytest.approx(stats.binomtest(a, a + b).pvalue)
    assert statistics.even_split([a, b, c]) == pytest.approx(stats.chisquare([a, b, c]).pvalue)
    assert kappa.estimate == pytest.approx(cohens_kappa(np.array([[a, b], [c, d]])).kappa, abs=1e-6)


def test_without_banks_the_difference_is_newcombes_for_pairs():
    pairs = [(True, True)] * 36 + [(False, True)] * 12 + [(True, False)] * 2
    first, second = ({at: [pair[arm]] for at, pair in enumerate(pairs)} for arm in (0, 1))
    assert statistics.grouped_rate(first) == statistics.rate(38, 50)
    found = statistics.difference(first, second)
    assert (found.estimate, found.low, found.high) == pytest.approx((0.2, 0.0569, 0.3404), abs=1e-4)


groups = st.dictionaries(
    st.integers(0, 30), st.lists(st.booleans(), min_size=1, max_size=3), min_size=1
)


@given(groups, groups, st.sampled_from([1, 3]))
def test_the_headline_its_interval_and_the_bars_agree(first, second, comparisons):
    found = statistics.difference(first, second, comparisons)
    bars = [statistics.grouped_rate(each).share for each in (first, second)]
    assert found.estimate == pytest.approx(bars[1] - bars[0])
    assert (found.p < statistics.SIGNIFICANT) == (not found.low <= 0 <= found.high)


def test_alpha_is_nltks_for_three_reviewers_with_gaps_in_their_work(workspace):
    study = add_study(workspace, WORDS[:6])
    work = {"Ann": "aarrasaarrra", "Ben": "arrsasaaraas", "Cy": "asrraaa"}
    for reviewer, verdicts in work.items():
        assert analyse(workspace, study).alpha is None
        judge(workspace, study, reviewer, verdicts)
    said = [(who, at, v) for who, own in work.items() for at, v in enumerate(own) if v != "s"]
    alpha = analyse(workspace, study).alpha
    assert alpha.low < alpha.estimate == pytest.approx(AnnotationTask(said).alpha())
    assert f"alpha {alpha.estimate:.2f}" in report(workspace, study).decode()


def test_a_swap_counts_though_skipped_and_the_report_has_all_that_was_said(workspace):
    study = add_study(workspace)
    desk = judge(workspace, study, "Ann", "", finish=False)
    test = offer(0, ("cat", "dog", "hen")).test
    desk.revise("0.0.0", replace(test, items=(item("My [cat] purrs."), *test.items[1:])))
    desk.comment("0.0.1", "Not sure about this one")
    for slot in ("0.0.0", "0.0.1"):
        desk.judge(slot, "skip")
    Studies(workspace).close(study)
    old = analyse(workspace, study).arms[0]
    assert (old.approved.count, old.approved.total, old.edited, old.unjudged) == (0, 1, 1, 2)
    page = report(workspace, study).decode()
    assert "Changed to: My [cat] purrs." in page and "Not sure about this one" in page


def test_results_and_tuning_need_no_library_that_is_slow_to_import(workspace):
    judge(workspace, add_study(workspace), "Ann", "aararr")
    script = """if True:
        import sys
        from clozework.review import results, studies, tuning
        from clozework.workspace import Workspace
        assert results.analyse(Workspace(), *studies.Studies(Workspace()).all()).comparisons
        tuning.Tuner(Workspace(), "bert", "Ben").recommend(0.9)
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
    assert (comparison.pairs, comparison.difference.p < 0.001) == (75, True)
    assert comparison.summary.startswith("New way was approved more often than Old way, by 44")
    assert results.reasons == {"Too little context": [41, 8]}
    assert results.breakdowns[0].groups == {"A2": [arm.approved for arm in results.arms]}
    assert results.breakdowns[2].groups.keys() == {"noun"}


def test_a_review_that_saw_different_words_for_each_arm_is_not_paired(workspace):
    study = add_study(workspace, WORDS[:6])
    judge(workspace, study, "Ann", in_study_order("aarsss", "sssarr"))
    results = analyse(workspace, study)
    assert results.comparisons[0].pairs == 0
    assert results.comparisons[0].summary.startswith("No clear difference")
    assert [arm.unjudged for arm in results.arms] == [3, 3]


def test_three_arms_are_corrected_for_three_comparisons(workspace):
    design = Design(arms=(*ARMS, Arm("Third", Settings())), seed=1)
    groups = [WORDS[:3], WORDS[3:6]]
    steps = [[Offer(arm, offer(min(arm, 1), words).test)] for words in groups for arm in range(3)]
    study = Studies(workspace).add("Three", design, steps)
    judge(workspace, study, "Ann", in_study_order("r" * 6, "a" * 6, "a" * 6))
    alone = statistics.difference(*({0: [yes] * 3, 1: [yes] * 3} for yes in (False, True)))
    found = [each.difference for each in analyse(workspace, study).comparisons]
    assert [each.p for each in found] == pytest.approx([3 * alone.p, 3 * alone.p, 1])
    assert found[0].low < alone.low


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
        desk = judge(workspace, study, reviewer, "", finish=False)
        for step, side in enumerate(sides):
            desk.prefer(str(step), side)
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
    compared = [1] if "a" in verdicts[1:] or "r" in verdicts else []
    assert [each.difference.p for each in results.comparisons] == pytest.approx(compared)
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
