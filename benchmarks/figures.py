"""Do the 95% intervals hold the truth, and does a recommended threshold deliver its share?

Usage: python benchmarks/figures.py [RUNS]. Verdicts are simulated from a fixed seed; no model runs.
"""

import sys
from itertools import product

import numpy as np

from clozework.review import curve, statistics

BANK = 3  # items
THRESHOLDS = np.linspace(0, 1, 21)
REVIEWERS = {  # the chance of approval, by score
    "steep": lambda score: 0.995 / (1 + np.exp(-14 * (score - 0.35))),
    "gradual": lambda score: 0.45 + 0.54 * score**0.5,
    "never over 85%": lambda score: 0.85 / (1 + np.exp(-14 * (score - 0.35))),
}


def luck(chance, banks, together):
    """Uniform draws. In a share `together` of the banks, all items have the same one."""
    own, shared = chance.random((banks, BANK)), chance.random((banks, 1))
    return np.where(chance.random((banks, 1)) < together, shared, own)


def study_coverage(runs, banks, shares, together, seed=0):
    """How often the intervals hold the second rate (with and without allowing for banks) and the
    difference. A third of the banks have the same luck in both arms, and a tenth are skipped."""
    chance, held = np.random.default_rng(seed), []
    for _ in range(runs):
        first = luck(chance, banks, together)
        second = np.where(chance.random((banks, 1)) < 1 / 3, first, luck(chance, banks, together))
        arms = [
            {
                at: row
                for at, row in enumerate((drawn < share).tolist())
                if not at or chance.random() > 0.1
            }
            for drawn, share in zip((first, second), shares, strict=True)
        ]
        rate, found = statistics.grouped_rate(arms[1]), statistics.difference(*arms)
        assert (found.p < statistics.SIGNIFICANT) == (not found.low <= 0 <= found.high)
        naive = statistics.rate(rate.count, rate.total)
        truths = (shares[1], shares[1], shares[1] - shares[0])
        held.append(
            [e.low <= t <= e.high for e, t in zip((rate, naive, found), truths, strict=True)]
        )
    return np.mean(held, 0)


def agreement_coverage(runs, banks, slips, together, seed=0):
    """For kappa and alpha. Three reviewers each misjudge a share `slips` of the items, 70% of which
    are good, and the third skips half."""
    chance, held = np.random.default_rng(seed), []
    yes = 0.7 * (1 - slips) + 0.3 * slips
    truth = 1 - slips * (1 - slips) / (yes * (1 - yes))
    for _ in range(runs):
        good = luck(chance, banks, together) < 0.7
        votes = np.array([good ^ (luck(chance, banks, together) < slips) for _ in range(3)])
        given = np.ones_like(votes)
        given[2] = chance.random((banks, BANK)) < 0.5
        cells = 2 * votes[0] + votes[1]
        tables = [np.bincount(row, minlength=4).reshape(2, 2) for row in cells]
        counts = np.stack([(votes & given).sum(0), (~votes & given).sum(0)], -1).tolist()
        found = statistics.kappa(tables), statistics.alpha(counts)
        if all(found):
            held.append([each.low <= truth <= each.high for each in found])
    return np.mean(held, 0)


def tuning(runs, judged, reviewer, target, together, seed=0):
    """Rounds as the product samples them: half from each side of 0.6, out of six times as many.

    Gives the share of rounds that get a recommendation; of all rounds, the share whose threshold
    falls short on new items; the mean approval on new items; and the interval's coverage at 0.5.
    """
    chance, approves = np.random.default_rng(seed), REVIEWERS[reviewer]
    new = chance.beta(1.2, 1.5, 200_000)
    truth = [approves(new[new >= min(at, 0.99)]).mean() for at in THRESHOLDS]
    delivered, held = [], []
    for _ in range(runs):
        scores = chance.beta(1.2, 1.5, 6 * judged)
        sides = (np.flatnonzero(side)[: judged // 2] for side in (scores >= 0.6, scores < 0.6))
        sample = chance.permutation(np.concatenate(list(sides)))
        approved, groups = np.full(len(scores), np.nan), np.arange(len(scores))
        drawn = luck(chance, judged // BANK, together).ravel()[: len(sample)]
        approved[sample] = drawn < approves(scores[sample])
        if together:
            groups[sample] = np.arange(len(sample)) // BANK
        estimates = curve.approval(scores, approved, groups, THRESHOLDS)
        held.append(estimates[10].low <= truth[10] <= estimates[10].high)
        if (place := curve.lowest_reaching(estimates, target)) is not None:
            delivered.append(truth[place])
    short = sum(share < target for share in delivered)
    return len(delivered) / runs, short / runs, np.mean(delivered or np.nan), np.mean(held)


def show(title, heads, rows):
    print(f"\n{title}\n" + " | ".join(heads))
    for case, figures in rows:
        print(" | ".join([*map(str, case), *(f"{100 * each:.1f}" for each in figures)]))


def main(runs: str = "2000") -> None:
    count = int(runs)
    cases = product((10, 25, 100), ((0.45, 0.9), (0.6, 0.6), (0.8, 0.95)), (0, 0.3, 0.7))
    show(
        "Intervals that hold the truth, %",
        ("banks", "true rates", "together", "rate", "rate, ignoring banks", "difference"),
        ((case, study_coverage(count, *case)) for case in cases),
    )
    show(
        "The same, for agreement",
        ("banks", "slips", "together", "kappa", "alpha"),
        (
            (case, agreement_coverage(count // 2, *case))
            for case in product((25, 100), (0.05, 0.2), (0, 0.5))
        ),
    )
    show(
        "Recommended thresholds, %",
        (
            "judged",
            "reviewer",
            "target",
            "together",
            "recommended",
            "short",
            "delivered",
            "covered",
        ),
        (
            (case, tuning(count // 2, *case))
            for case in product((60, 240), REVIEWERS, (0.8, 0.9, 0.95), (0, 0.5))
        ),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
