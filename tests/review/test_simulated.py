"""A short run of benchmarks/figures.py."""

import runpy
from pathlib import Path

import pytest

FIGURES = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "figures.py"))


@pytest.mark.parametrize("together", [0, 0.7])
def test_intervals_hold_the_truth_even_if_whole_banks_fail(together):
    rate, ignoring_banks, difference = FIGURES["study_coverage"](400, 25, (0.45, 0.9), together)
    assert 0.93 <= rate <= 0.99 and 0.93 <= difference <= 0.99
    assert (ignoring_banks < 0.88) == bool(together)


@pytest.mark.parametrize(("reviewer", "together"), [("steep", 0), ("gradual", 0.5)])
def test_a_recommended_threshold_delivers_its_share_on_new_items(reviewer, together):
    recommended, short, delivered, _ = FIGURES["tuning"](200, 120, reviewer, 0.8, together)
    assert recommended > 0.8 and short < 0.08 and delivered > 0.8


def test_a_share_that_no_threshold_gives_is_seldom_promised():
    assert FIGURES["tuning"](200, 120, "never over 85%", 0.9, 0)[0] < 0.05
