"""95 % intervals for means and shares."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

Z_95 = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high


def mean_estimate(values: Sequence[float] | NDArray[np.float64]) -> Estimate:
    """Student's interval. One value alone bounds nothing."""
    count, mean = len(values), float(np.mean(values))
    if count < 2:
        return Estimate(mean, -np.inf, np.inf)
    margin = float(special.stdtrit(count - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(count))
    return Estimate(mean, mean - margin, mean + margin)


def share_estimate(successes: int, trials: int) -> Estimate:
    """Wilson's interval, for independent trials."""
    share, spread = successes / trials, Z_95**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    margin = (spread * share * (1 - share) + spread**2 / 4) ** 0.5 / (1 + spread)
    return Estimate(share, max(middle - margin, 0.0), min(middle + margin, 1.0))
