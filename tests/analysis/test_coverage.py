"""The intervals, against truths that are known."""

from collections import defaultdict
from itertools import product
from math import inf

import numpy as np
import pytest
from scipy import stats

from analysis.bench import bench, summarise
from analysis.bench import grid as grid_module
from analysis.bench.grid import RowGrid
from analysis.bench.summary import summarise_grid
from analysis.estimates import Estimate, GameLengths, RunningMean, difference, quantile_estimate, skill_gap

DEALERS, BOTS = ["bag", "nes"], ["beginner", "expert"]


def figures(summary):
    records = [*summary.cells.values(), *summary.dealers.values(), *summary.differences]
    return {
        (type(record).__name__, name, number): figure
        for number, record in enumerate(records)
        for name, figure in record._asdict().items()
        if isinstance(figure, Estimate)
    }


def lengths(pieces, cap=inf):
    return GameLengths(np.minimum(pieces, cap), np.asarray(pieces) < cap)


def test_every_interval_covers_the_truth_about_95_percent_of_the_time():
    """Thousands of real games stand as the population, and runs of 30 seeds are drawn from them."""
    rows = bench(DEALERS, BOTS, games=2000, max_pieces=400, height=10)
    assert 0.1 < 1 - rows.filter(bot="expert")["topped_out"].mean() < 0.5  # The cap bites.
    truth = figures(summarise(rows))
    population = rows.drop("level", "won", "next_level").to_numpy(structured=True).reshape(4, -1)
    random, covered = np.random.default_rng(0), defaultdict(list)
    for _ in range(200):
        run = population[:, random.integers(2000, size=30)]
        for key, figure in figures(
            summarise_grid(RowGrid(DEALERS, BOTS, 30, False, lambda cell, _, r=run: r[cell]))
        ).items():
            if truth[key].bound == "exact" and truth[key].value not in (0, 1):
                covered[key[:2]].append(figure.low <= truth[key].value <= figure.high)
    shares = {key: np.mean(hits) for key, hits in covered.items()}
    assert len(shares) == 15
    assert min(shares.values()) > 0.915, shares
    assert 0.94 < np.median(list(shares.values())) < 0.98, shares


@pytest.mark.parametrize("medians", [(350,) * 5, (300, 330, 345, 353, 362), (100, 180, 300, 1500)])
def test_the_skill_gap_is_covered_whether_bots_tie_or_not(medians):
    random, truth = np.random.default_rng(1), max(medians) / min(medians)
    runs = [[lengths(m * random.lognormal(0, 0.4, 40), 5000) for m in medians] for _ in range(300)]
    gaps = [skill_gap(bots, np.zeros((5, 5))) for bots in runs]
    assert np.mean([gap.low <= truth <= gap.high for gap in gaps]) > 0.925
    assert np.median([gap.high / gap.low for gap in gaps]) < 1.7  # It is cautious among ties, but not empty talk.


def test_a_median_near_or_beyond_the_cap_is_still_covered():
    random = np.random.default_rng(2)
    for truth, most in ((900, 0.985), (1200, 1)):
        medians = [lengths(random.exponential(truth / np.log(2), 20), 1000).median() for _ in range(400)]
        assert 0.93 < np.mean([median.low <= truth <= median.high for median in medians]) <= most


def test_a_stopped_game_is_not_a_death():
    assert lengths([1e9] * 9, cap=100).median() == (100, 100, inf, "at_least")
    assert lengths([10, 20, 30, 1e9, 1e9], cap=100).median() == (30, 1, inf, "exact")
    hidden, seen = lengths([1e9] * 9, 100).median(), lengths(np.arange(40, 49)).median()
    bounds = [difference(*pair).bound for pair in ((hidden, seen), (seen, hidden), (hidden, hidden))]
    assert bounds == ["at_least", "at_most", "unknown"]


def test_any_quantile_of_a_handful_lies_among_its_values():
    for size, share in product(range(1, 9), (0.01, 0.5, 0.99)):
        value, low, high, _ = quantile_estimate(np.arange(size), np.ones(size), share)
        assert value == pytest.approx(share * (size - 1)) and low <= high


def test_without_skew_a_mean_has_students_interval():
    values, mean = 1e9 + np.arange(12.0), RunningMean()
    mean.add(values[:5])
    mean.add(values[5:])
    assert mean.estimate().interval == pytest.approx(
        stats.t.interval(0.95, 11, values.mean(), stats.sem(values)), abs=1e-5
    )


@pytest.mark.parametrize(("truth", "averaged"), [(0.97, 1), (0.97, 6), (0.5, 1), (0.2, 6)])
def test_a_sweeps_shares_are_covered_even_where_nearly_all_games_agree(truth, averaged):
    random, covered = np.random.default_rng(2), []
    for _ in range(500):
        games = random.random((2, 20, averaged)) < np.reshape((truth, truth - 0.03), (2, 1, 1))
        share, change = RunningMean(), RunningMean()
        share.add(games[0].mean(axis=1))
        change.add(games[1].mean(axis=1) - games[0].mean(axis=1))
        found = (share.share(), truth), (change.change_in_share(), -0.03)
        covered.append([estimate.low <= value <= estimate.high for estimate, value in found])
    assert np.mean(covered, axis=0).min() > 0.92


def test_pairing_narrows_a_difference():
    rows = bench({"one": "bag", "same": "bag"}, "beginner", games=200)
    summary = summarise(rows)
    paired, median = summary.differences[0], summary.cells["one", "beginner"].median_pieces
    assert paired.mean_lines[:3] == (0, 0, 0)
    assert np.ptp(paired.median_pieces.interval) < 0.6 * np.ptp(difference(median, median).interval)


def test_reading_rows_in_chunks_changes_nothing(monkeypatch):
    rows = bench(["bag", "nes"], ["beginner", "0.2"], games=250, height=8)
    whole = figures(summarise(rows))
    monkeypatch.setattr(grid_module, "ROWS_AT_ONCE", 1)
    for key, figure in figures(summarise(rows)).items():
        assert figure[:3] == pytest.approx(whole[key][:3])
