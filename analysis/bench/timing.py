"""How long deals take, counted in bins so that a run's length costs no memory."""

from collections.abc import Sequence

import numpy as np

_BINS_A_DECADE, _FIRST_DECADE, _DECADES = 100, -5, 10
HALF_A_BIN = 10 ** (0.5 / _BINS_A_DECADE)  # A ratio.
BIN_MILLISECONDS = 10 ** (_FIRST_DECADE + (np.arange(_BINS_A_DECADE * _DECADES) + 0.5) / _BINS_A_DECADE)


class DealTimes:
    """A deal's time includes the dealer's look at the lock before it."""

    def __init__(self) -> None:
        self.counts = np.zeros(len(BIN_MILLISECONDS), np.int64)
        self.milliseconds = 0.0

    def __len__(self) -> int:
        return int(self.counts.sum())

    def add(self, seconds: Sequence[float]) -> None:
        times = 1000 * np.array(seconds)
        bins = (np.log10(np.maximum(times, BIN_MILLISECONDS[0])) - _FIRST_DECADE) * _BINS_A_DECADE
        self.counts += np.bincount(bins.astype(int).clip(max=len(self.counts) - 1), minlength=len(self.counts))
        self.milliseconds += float(times.sum())

    def merge(self, other: "DealTimes") -> None:
        self.counts += other.counts
        self.milliseconds += other.milliseconds

    @property
    def mean(self) -> float:
        return self.milliseconds / len(self)

    @property
    def p99(self) -> float:
        return float(BIN_MILLISECONDS[np.searchsorted(self.counts.cumsum(), 0.99 * len(self))])
