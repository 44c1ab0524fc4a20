"""Retuning bots for new content.

The experiments of "Automatic Adaptation to Generated RulesAndDealer Via Car Setup Optimization in TORCS".
As in the paper, a run counts with what it found, even where `tetris tune` would have kept the original.
"""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy import stats

from analysis.estimates import Estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.tuning_figure import draw_progress
from analysis.experiments.support.tuning_runs import (
    FULL_GRID,
    TuningCase,
    TuningGrid,
    TuningRuns,
    search_without_limits,
    tune_all,
)
from ga.budgeted import OPTIMISERS
from tetris.cli.tables import TextTable, Value

HAS_FIGURE = True
RUNS, RESAMPLES, SIGNIFICANCE = 11, 20_000, 0.05
UNTUNED, CMA, GA, UH = "untuned", "cma-es", "ga", "uh-cma-es"
PAIRS = ((CMA, UNTUNED), (CMA, GA), (UH, CMA))
FINALISTS = ("best ever", "last best", "last mean")

Lines = dict[tuple[TuningCase, str], list[float]]  # Each run's mean lines on fresh seeds, by case and method.


class Comparison(NamedTuple):
    ratio: float  # Of the medians.
    p: float
    outcome: str  # "better", "worse", or "" where the difference is not significant.

    def __str__(self) -> str:
        return f"{self.outcome} ×{self.ratio:.2f}, p = {self.p:.4f}".strip()


def compare(first: Sequence[float], second: Sequence[float], seed: int) -> Comparison:
    """A two-sided permutation test. It takes logarithms, since one lucky run can have many times the usual lines."""
    test = stats.permutation_test(
        (np.log1p(first), np.log1p(second)),
        lambda one, other, axis: one.mean(axis) - other.mean(axis),
        n_resamples=RESAMPLES,
        rng=np.random.default_rng(seed),
    )
    outcome = "" if test.pvalue >= SIGNIFICANCE else "better" if test.statistic > 0 else "worse"
    return Comparison(median(first) / median(second), float(test.pvalue), outcome)


def run(options: ExperimentOptions, grid: TuningGrid = FULL_GRID) -> Findings:
    runs = tune_all(grid, options.runs or RUNS, options.seed, options.jobs)
    lines = {cell: [run.validation.after.mean_lines for run in cell_runs] for cell, cell_runs in runs.items()}
    lines |= {(case, UNTUNED): [run.validation.before.mean_lines for run in runs[case, CMA]] for case in grid.cases}
    tests = {
        (one, other): {case: compare(lines[case, one], lines[case, other], options.seed) for case in grid.cases}
        for one, other in PAIRS
    }
    untuned = {case: median(lines[case, UNTUNED]) for case in grid.cases}
    if options.figure:
        draw_progress(options.figure, grid, runs, untuned)

    claims = _counts(*(tests[pair].values() for pair in PAIRS))
    for case in grid.cases:
        if (left := untuned[case] / untuned[grid.plain(case)]) <= 0.5:
            claims += _recovery(grid, case, left, tests[CMA, UNTUNED][case].ratio, options)
    return Findings(claims, [_lines_table(grid, runs, lines), _tests_table(grid, tests), _finalists_table(runs)])


def _counts(*comparisons: Iterable[Comparison]) -> list[Claim]:
    outcomes = [[comparison.outcome for comparison in pair] for pair in comparisons]
    (gains, losses), (wins, defeats), (helped, harmed) = ((o.count("better"), o.count("worse")) for o in outcomes)
    cases = len(outcomes[0])
    of = f"cases of {cases} where"
    return [
        Claim(f"{of} the tuned bot is better than the untuned", gains, at_least(6), 2, gains >= 2),
        Claim(f"{of} the tuned bot is worse than the untuned", losses, at_most(0), 2, losses > 0),
        Claim(f"{of} CMA-ES is better than the GA (holds if in most)", wins, None, 6, 2 * wins > cases),
        Claim(f"{of} CMA-ES is worse than the GA", defeats, None, 1, defeats <= 1),
        Claim(f"{of} uncertainty handling helps (paper: no clear gain)", helped, None, None, helped - harmed <= 1),
        Claim(f"{of} uncertainty handling harms", harmed),
    ]


def _recovery(grid: TuningGrid, case: TuningCase, left: float, gain: float, options: ExperimentOptions) -> list[Claim]:
    """Whether tuning doubles a broken bot's lines, and if not, whether any weights could be found that do."""
    claims = [Claim(f"{case} ({left:.0%} of its lines left): tuned over untuned", gain, at_least(2))]
    if gain < 2:
        best = max(
            search_without_limits(grid, case, options.seed, options.jobs), key=lambda found: found.after.mean_lines
        )
        before, after = best.before.lines, best.after.lines
        most = Estimate(after.value / before.value, after.low / before.high, after.high / before.low)
        claims.append(Claim(f"{case}: the most found with any weights", most))
    return claims


def _lines_table(grid: TuningGrid, runs: TuningRuns, lines: Lines) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "case": str(case),
            "budget": grid.budgets[case.bot],
            **{method: median(lines[case, method]) for method in (UNTUNED, *OPTIMISERS)},
            f"{CMA} runs that prove a gain": f"{sum(r.validation.improved for r in cell)} of {len(cell)}",
        }
        for (case, method), cell in runs.items()
        if method == CMA
    ]
    return TextTable("Mean lines on fresh seeds, in the median run", rows)


def _tests_table(grid: TuningGrid, tests: dict[tuple[str, str], dict[TuningCase, Comparison]]) -> TextTable:
    rows = [
        {"case": str(case), **{" against ".join(pair): str(tests[pair][case]) for pair in PAIRS}} for case in grid.cases
    ]
    return TextTable(f"Permutation tests, {RESAMPLES:,} resamples", rows)


def _finalists_table(runs: TuningRuns) -> TextTable:
    rows: list[dict[str, Value]] = [
        {"case": str(case), **{name: median(r.validation.trials[name].mean_lines for r in cell) for name in FINALISTS}}
        for (case, method), cell in runs.items()
        if method == CMA
    ]
    return TextTable(f"The finalists of {CMA}: mean lines in the median run", rows)
