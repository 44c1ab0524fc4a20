"""The experiments of "Automatic Adaptation to Generated Content Via Car Setup Optimization in TORCS".

As in the paper, a run counts with what it found, even where `tetris tune` would have kept the original.
"""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy import stats

from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.experiments.tuning_figure import draw_progress
from analysis.experiments.tuning_runs import FULL_DESIGN, Case, Design, Run, Runs, search_without_limits, tune_all
from ga.budgeted import OPTIMISERS

RUNS, RESAMPLES, SIGNIFICANCE = 11, 20_000, 0.05
UNTUNED, CMA, GA, UH = "untuned", "cma-es", "ga", "uh-cma-es"
PAIRS = ((CMA, UNTUNED), (CMA, GA), (UH, CMA))
FINALISTS = ("best ever", "last best", "last mean")

Lines = dict[tuple[Case, str], list[float]]  # Each run's mean lines on fresh seeds, by case and method.


class Comparison(NamedTuple):
    ratio: float  # Of the medians.
    p: float
    outcome: str  # "better", "worse", or "" where the difference is not significant.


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


def run(plan: Plan, design: Design = FULL_DESIGN) -> Findings:
    runs = tune_all(design, plan.runs or RUNS, plan.seed, plan.jobs)
    lines = {cell: [run.verdict.after.mean_lines for run in cell_runs] for cell, cell_runs in runs.items()}
    lines |= {(case, UNTUNED): [run.verdict.before.mean_lines for run in runs[case, CMA]] for case in design.cases}
    tests = {
        (one, other): {case: compare(lines[case, one], lines[case, other], plan.seed) for case in design.cases}
        for one, other in PAIRS
    }
    untuned = {case: median(lines[case, UNTUNED]) for case in design.cases}
    if plan.figure:
        draw_progress(plan.figure, design, runs, untuned)

    claims = _counts(*(tests[pair].values() for pair in PAIRS))
    for case in design.cases:
        if (left := untuned[case] / untuned[design.plain(case)]) <= 0.5:
            claims += _recovery(design, case, left, tests[CMA, UNTUNED][case].ratio, plan)
    return Findings(claims, [_lines_table(design, runs, lines), _tests_table(design, tests), _finalists_table(runs)])


def _counts(*comparisons: Iterable[Comparison]) -> list[Claim]:
    outcomes = [[comparison.outcome for comparison in pair] for pair in comparisons]
    (gains, losses), (wins, defeats), (helped, harmed) = ((o.count("better"), o.count("worse")) for o in outcomes)
    cases = len(outcomes[0])
    of = f"cases of {cases} where"
    return [
        Claim(f"{of} the tuned bot is better than the untuned", gains, None, 2, gains >= 2, "≥ 6", gains >= 6),
        Claim(f"{of} the tuned bot is worse than the untuned", losses, None, 2, losses > 0, 0, not losses),
        Claim(f"{of} CMA-ES is better than the GA (holds if in most)", wins, None, 6, 2 * wins > cases),
        Claim(f"{of} CMA-ES is worse than the GA", defeats, None, 1, defeats <= 1),
        Claim(f"{of} uncertainty handling helps (paper: no clear gain)", helped, None, None, helped - harmed <= 1),
        Claim(f"{of} uncertainty handling harms", harmed),
    ]


def _recovery(design: Design, case: Case, left: float, gain: float, plan: Plan) -> list[Claim]:
    """Whether tuning doubles a broken bot's lines, and if not, whether any weights could be found that do."""
    claims = [Claim(f"{case} ({left:.0%} of its lines left): tuned over untuned", gain, goal="≥ 2", goal_met=gain >= 2)]
    if gain < 2:
        best = max(search_without_limits(design, case, plan.seed, plan.jobs), key=lambda found: found.after.mean_lines)
        before, after = best.before, best.after
        interval = (after.low / before.high, after.high / before.low)
        claims.append(Claim(f"{case}: the most found with any weights", after.mean_lines / before.mean_lines, interval))
    return claims


def _lines_table(design: Design, runs: Runs, lines: Lines) -> Table:
    def proven(cell: list[Run]) -> str:
        return f"{sum(run.verdict.improved for run in cell)} of {len(cell)}"

    return Table(
        "Mean lines on fresh seeds, in the median run",
        ["case", "budget", UNTUNED, *OPTIMISERS, f"{CMA} runs that prove a gain"],
        [
            [
                str(case),
                design.budgets[case.bot],
                *(median(lines[case, method]) for method in (UNTUNED, *OPTIMISERS)),
                proven(runs[case, CMA]),
            ]
            for case in design.cases
        ],
    )


def _tests_table(design: Design, tests: dict[tuple[str, str], dict[Case, Comparison]]) -> Table:
    def spelled(test: Comparison) -> str:
        return f"{test.outcome} ×{test.ratio:.2f}, p = {test.p:.4f}".strip()

    return Table(
        f"Permutation tests, {RESAMPLES:,} resamples",
        ["case", *(f"{one} against {other}" for one, other in PAIRS)],
        [[str(case), *(spelled(tests[pair][case]) for pair in PAIRS)] for case in design.cases],
    )


def _finalists_table(runs: Runs) -> Table:
    return Table(
        f"The finalists of {CMA}: mean lines in the median run",
        ["case", *FINALISTS],
        [
            [str(case), *(median(run.verdict.trials[name].mean_lines for run in cell) for name in FINALISTS)]
            for (case, method), cell in runs.items()
            if method == CMA
        ],
    )
