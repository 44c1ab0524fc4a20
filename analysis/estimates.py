"""Estimates with 95 % intervals, from samples that may arrive in pieces, and that the cap may have censored."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from math import exp, inf, log, nan, nextafter, sqrt
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

TAIL = 0.025
_MOST_LEAN, _FEWEST_FOR_SKEW = 0.15, 8

Bound = Literal["exact", "at_least", "at_most", "unknown"]
Values = NDArray[Any]


class Estimate(NamedTuple):
    """An estimate and its interval, whose ends may be infinite. `bound` says what the cap has left of `value`."""

    value: float
    low: float
    high: float
    bound: Bound = "exact"

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high

    def mapped(self, rising: Callable[[float], float]) -> "Estimate":
        return Estimate(rising(self.value), rising(self.low), rising(self.high), self.bound)

    def within(self, lowest: float, highest: float = inf) -> "Estimate":
        return self._replace(low=max(self.low, lowest), high=min(self.high, highest))


class RunningMean:
    def __init__(self) -> None:
        self._origin = 0.0  # Powers are taken about the first value, which keeps their sums small.
        self._sums = np.zeros(4)

    def add(self, values: Values, weights: Values | float = 1.0) -> None:
        if len(values) and not self._sums[0]:
            self._origin = float(values[0])
        term, offsets = np.broadcast_to(weights, len(values)), values - self._origin
        for power in range(4):
            self._sums[power] += term.sum()
            term = term * offsets

    def estimate(self, tail: float = TAIL) -> Estimate:
        """Student's interval, leaning with the sample's skew as in Willink's "A Confidence Interval and Test for the
        Mean of an Asymmetric Distribution". Game lengths are too lopsided for the plain one.
        """
        count = float(self._sums[0])
        _, first, second, third = (self._sums / count).tolist()
        mean, variance = self._origin + first, second - first**2
        if count < 2:
            return Estimate(mean, -inf, inf)
        if variance <= 1e-12 * second:
            return Estimate(mean, mean, mean)
        error, t = sqrt(variance / (count - 1)), float(special.stdtrit(count - 1, 1 - tail))
        lean = (third - 3 * first * second + 2 * first**3) / variance**1.5 / (6 * sqrt(count))
        # A handful of values says nothing of skew, and near the cube root's kink one end would fly off.
        lean = float(np.clip(lean, -_MOST_LEAN / t, _MOST_LEAN / t)) if count >= _FEWEST_FOR_SKEW else 0.0

        def reach(t: float) -> float:
            return float(np.cbrt(1 + 6 * lean * (t - lean)) - 1) / (2 * lean) if abs(lean) > 1e-6 else t

        return Estimate(mean, mean - reach(t) * error, mean - reach(-t) * error)

    def share(self) -> Estimate:
        """For values that are yes or no, or means of such. Student's interval would vanish where all agree, so this is
        Wilson's, for the number of independent trials that would vary as much.
        """
        count, mean = float(self._sums[0]), self.estimate().value
        _, first, second, _ = (self._sums / count).tolist()
        trials = count
        if (variance := second - first**2) > 1e-12:
            caution = float(special.ndtri(TAIL) / special.stdtrit(count - 1, TAIL)) ** 2
            trials = caution * (count - 1) * mean * (1 - mean) / variance
        return share_estimate(min(max(mean, 0), 1) * trials, trials)._replace(value=mean)

    def change_in_share(self) -> Estimate:
        """For differences between two of those. If all agree, it allows for exceptions too rare to have been seen."""
        found = self.estimate()
        if found.low == found.high:
            unseen = share_estimate(0, float(self._sums[0])).high
            found = Estimate(found.value, found.value - unseen, found.value + unseen)
        return found.within(-1, 1)


def mean_estimate(values: ArrayLike) -> Estimate:
    mean = RunningMean()
    mean.add(np.asarray(values, float))
    return mean.estimate()


def share_estimate(successes: float, trials: float) -> Estimate:
    """Wilson's interval, for independent trials."""
    share, spread = successes / trials, float(special.ndtri(TAIL)) ** 2 / trials
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, middle - margin, middle + margin).within(0, 1)


def ratio_estimate(above: Sequence[float], below: Sequence[float]) -> Estimate:
    """The ratio of two totals, from one pair of terms a match, with its interval by the delta method.

    Rounds and segments of one match depend on each other, so their shares need this and not a binomial interval.
    """
    if not (scale := float(np.mean(below))):
        return Estimate(nan, nan, nan, "unknown")
    ratio = float(np.mean(above)) / scale
    error = mean_estimate((np.array(above) - ratio * np.array(below)) / scale)
    return Estimate(ratio, ratio + error.low, ratio + error.high).within(0)


def rate_estimate(events: float, pieces: float, games: int, residuals: RunningMean, tail: float = TAIL) -> Estimate:
    """Events a piece, where games are independent and pieces are not. A game's residual is its events less its due."""
    if not events:
        return Estimate(0.0, 0.0, min(-log(tail) / pieces, 1.0))
    rate, (_, low, high, _) = events / pieces, residuals.estimate(tail)
    return Estimate(rate, rate + low * games / pieces, rate + high * games / pieces).within(0, 1)


def quantile_estimate(values: Values, counts: Values, share: float, tail: float = TAIL) -> Estimate:
    """From sorted values and how often each came. The ends are order statistics, interpolated as in Hutson's
    "Calculating nonparametric confidence intervals for quantiles using fractional order statistics".
    """
    ends = np.cumsum(counts)
    size = int(ends[-1])

    def at(rank: float) -> float:
        rank = min(max(rank, 1), size)  # With a handful of values, the interpolation can reach past them.
        below, above = (float(values[np.searchsorted(ends, whole)]) for whole in (np.floor(rank), np.ceil(rank)))
        return above if above in (below, inf) else below + float(rank) % 1 * (above - below)

    low = at(1 + special.bdtrik(tail, size, share)) if (1 - share) ** size < tail else -inf
    high = at(size - special.bdtrik(tail, size, 1 - share)) if share**size < tail else inf
    return Estimate(at(1 + share * (size - 1)), low, high)


class GameLengths:
    """Games' lengths in pieces. Of one that was stopped, all that is known is that it would have been longer."""

    def __init__(self, pieces: ArrayLike = (), topped_out: ArrayLike = ()) -> None:
        self._least: Counter[float] = Counter()
        self._most: Counter[float] = Counter()
        self.add(pieces, topped_out)

    def add(self, pieces: ArrayLike, topped_out: ArrayLike) -> None:
        self._least.update(np.asarray(pieces).tolist())
        self._most.update(np.where(topped_out, pieces, inf).tolist())

    def median(self, tail: float = TAIL) -> Estimate:
        return self.quantile(0.5, tail)

    def quantile(self, share: float, tail: float = TAIL) -> Estimate:
        least, most = (
            quantile_estimate(*np.array(sorted(counts.items())).T, share=share, tail=tail)  # type: ignore[misc]
            for counts in (self._least, self._most)
        )
        return Estimate(least.value, max(least.low, 1), most.high, "exact" if most.value == least.value else "at_least")

    def share_within(self, shortest: float, longest: float) -> Estimate:
        """A game that was stopped before `longest` may or may not belong, which only the interval's top allows for."""
        games = self._least.total()

        def up_to(counts: Counter[float], length: float) -> int:
            return sum(count for pieces, count in counts.items() if pieces <= length)

        too_short = up_to(self._most, nextafter(shortest, 0))
        surely, perhaps = (up_to(counts, longest) - too_short for counts in (self._most, self._least))
        share = share_estimate(surely, games)._replace(high=share_estimate(perhaps, games).high)
        return share._replace(bound="exact" if surely == perhaps else "at_least")


def difference(a: Estimate, b: Estimate, correlation: float = 0.0) -> Estimate:
    """`a - b`, with its interval recovered from theirs (Zou and Donner, "Construction of confidence limits about
    effect measures: a general approach"). Unlike a bootstrap, it keeps an end open where the cap has opened it.
    """

    def reach(one: float, other: float) -> float:
        return inf if inf in (one, other) else sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    bounds: dict[tuple[Bound, Bound], Bound] = {
        ("exact", "exact"): "exact",
        ("at_least", "exact"): "at_least",
        ("exact", "at_least"): "at_most",
    }
    value, bound = a.value - b.value, bounds.get((a.bound, b.bound), "unknown")
    return Estimate(
        value, value - reach(a.value - a.low, b.high - b.value), value + reach(a.high - a.value, b.value - b.low), bound
    )


def skill_gap(bots: Sequence[GameLengths], correlations: Values) -> Estimate:
    """The longest median over the shortest, given how the bots' medians are correlated.

    The gap is the greatest of all ratios between bots, so chance alone lifts it above 1. The low end allows for
    having picked among the pairs that could be the greatest. The high end needs no allowance: it holds whenever it
    does for the truly extreme pair.
    """
    if len(bots) == 1:
        return Estimate(1.0, 1.0, 1.0)
    pairs = list(permutations(range(len(bots)), 2))

    def log_ratios(tail: float) -> list[Estimate]:
        medians = [bot.median(tail).mapped(log) for bot in bots]
        return [difference(medians[i], medians[j], float(correlations[i, j])) for i, j in pairs]

    ratios = log_ratios(TAIL)
    surely = max(ratio.low for ratio in log_ratios(2 * TAIL / len(pairs)))
    contenders = sum(ratio.high >= surely for ratio in ratios)
    low = max(ratio.low for ratio in log_ratios(2 * TAIL / max(contenders, 2)))
    high = max(ratio.high for ratio in ratios)
    medians = [bot.median() for bot in bots]
    gap = max(median.value for median in medians) / min(median.value for median in medians)
    censored = any(median.bound != "exact" for median in medians)
    return Estimate(gap, min(exp(max(low, 0)), gap), exp(high), "at_least" if censored else "exact")
