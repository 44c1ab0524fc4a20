"""CMA-ES, plain and with uncertainty handling, as in "Automatic Adaptation to Generated Content Via Car Setup
Optimization in TORCS"."""

from collections.abc import Sequence

import numpy as np
from deap import cma

from ga.points import Candidate, Point

SIGMA, POPULATION = 0.11, 19

# The paper's last set-up of uncertainty handling, in three stages.
REPEATS, TOLERANCE = 2, 0.2
SIGMA_FACTOR, EFFORT_FACTOR = 1.07, 1.6
EFFORT_ADAPTS_FROM, SIGMA_ADAPTS_UNTIL = 0.3, 0.6  # Shares of the budget.


class EvolutionStrategy:
    """DEAP's CMA-ES. A sample outside the unit cube is evaluated at the nearest point inside."""

    def __init__(self, start: Point, effort: int, seed: int) -> None:
        self.effort = effort
        self.strategy = cma.Strategy(start, SIGMA, lambda_=POPULATION)
        self._stream = np.random.default_rng(seed)
        self._samples = np.empty((0, len(start)))

    @property
    def mean(self) -> Point | None:
        return np.array(self.strategy.centroid).clip(0, 1)

    def ask(self) -> list[Point]:
        # Strategy.generate draws from the same distribution, but through eigenvectors, which differ between
        # processors. The covariance has only one symmetric root.
        root = self.strategy.BD @ self.strategy.B.T
        steps = self._stream.standard_normal((POPULATION, self.strategy.dim)) @ root
        self._samples = self.strategy.centroid + self.strategy.sigma * steps
        return list(self._samples.clip(0, 1))

    def tell(self, fitnesses: Sequence[float], share_spent: float) -> None:
        # Outside the cube all is flat, and a mean would get lost there. So straying costs a sample some ranks.
        spread = self.strategy.sigma * np.sqrt(np.diag(self.strategy.C))
        strayed = (self._samples - self._samples.clip(0, 1)) / spread
        scores = _ranks(np.array(fitnesses)) - (strayed**2).sum(axis=1)
        self.strategy.update([Candidate(*scored) for scored in zip(self._samples, scores, strict=True)])


class UncertaintyHandling(EvolutionStrategy):
    """UH-CMA-ES: a few samples are evaluated twice. If their ranks move far, steps widen or evaluations lengthen."""

    def __init__(self, start: Point, effort: int, seed: int) -> None:
        super().__init__(start, max(effort // 2, 1), seed)
        self._least_effort = self.effort

    def ask(self) -> list[Point]:
        points = super().ask()
        return points + points[:REPEATS]  # Samples are independent, so the first are as good as any.

    def tell(self, fitnesses: Sequence[float], share_spent: float) -> None:
        first = fitnesses[:POPULATION]
        second = [*fitnesses[POPULATION:], *first[REPEATS:]]
        before, after = joint_ranks(first, second)
        super().tell((before + after).tolist(), share_spent)
        noisy = uncertainty(before, after) > 0
        if noisy and share_spent < SIGMA_ADAPTS_UNTIL:
            self.strategy.sigma *= SIGMA_FACTOR
        if share_spent >= EFFORT_ADAPTS_FROM:
            self.effort = max(round(self.effort * EFFORT_FACTOR ** (1 if noisy else -1)), self._least_effort)


def _ranks(values: Point) -> Point:
    return values.argsort(kind="stable").argsort().astype(np.float64) + 1


def joint_ranks(first: Sequence[float], second: Sequence[float]) -> tuple[Point, Point]:
    """The ranks, from 1, of both evaluations in one list. A sample's equal values get neighbouring ranks."""
    ranks = _ranks(np.column_stack([first, second]).ravel())
    return ranks[::2], ranks[1::2]


def uncertainty(before: Point, after: Point) -> float:
    """Positive if the repeated samples changed rank by more than is tolerated of a change by pure chance."""
    other_ranks = np.arange(1, 2 * len(before))

    def tolerated(rank: float) -> float:
        return float(np.quantile(np.abs(other_ranks - rank), TOLERANCE / 2))

    excess = [
        2 * (abs(new - old) - 1) - tolerated(new - (new > old)) - tolerated(old - (old > new))
        for old, new in zip(before[:REPEATS], after[:REPEATS], strict=True)
    ]
    return float(np.mean(excess))
