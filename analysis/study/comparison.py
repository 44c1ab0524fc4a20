"""Rank tests for a study. Only the order of outcomes counts, and a participant counts once for all their games.

Every game gets a rank score, and Student's test runs on each participant's mean score. For censored times these are
the Peto-Peto and the paired Prentice-Wilcoxon tests; otherwise the scores are plain ranks.
"""

from math import comb, inf
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from analysis.estimates import TAIL, Estimate, Values
from tetris.modes.protocol import Design

LEVEL = 2 * TAIL
FEWEST_PAIRS, FEWEST_IN_A_GROUP = 6, 4  # With fewer, no ranking of the participants is rare enough to reach LEVEL.
_TINY = 1e-9


class Observations(NamedTuple):
    """One outcome, with an item for each game that has it."""

    participant: Values  # From 0.
    condition: Values  # From 0.
    order: Values  # From 1.
    value: Values
    censored: Values  # Whether all that is known is that the value would have been greater.

    def where(self, wanted: Values) -> "Observations":
        return Observations(*(column[wanted] for column in self))

    def by_participant(self, values: Values, wanted: Values) -> Values:
        """Each participant's mean of `values` over the wanted games, or NaN if they have none."""
        sums, counts = (np.bincount(self.participant, weights) for weights in (values * wanted, wanted))
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)


class Comparison(NamedTuple):
    """How far one set of games outranks another."""

    lead: float  # Cliff's delta: the chance of being higher, less that of being lower.
    error: float  # 0 if all participants gave the same.
    freedom: float
    participants: int
    least_p: float  # The chance of the most extreme ranking.

    @property
    def t(self) -> float:
        return self.lead / self.error if self.error else 0.0 if abs(self.lead) < _TINY else self.lead * inf

    @property
    def p(self) -> float:
        return max(2 * float(special.stdtr(self.freedom, -abs(self.t))), self.least_p)

    @property
    def superiority(self) -> Estimate:
        """The chance that a game of the first set is higher than one of the second. A tie counts half."""
        reach = self.error * float(special.stdtrit(self.freedom, 1 - TAIL)) or inf
        leads = Estimate(self.lead, self.lead - reach, self.lead + reach)
        return leads.mapped(lambda lead: min(max((1 + lead) / 2, 0), 1))


def survival(games: Observations) -> tuple[Values, Values]:
    """Kaplan and Meier's estimate: each value that occurred, and the share of games above it."""
    curve = stats.ecdf(stats.CensoredData.right_censored(games.value, games.censored)).sf
    return curve.quantiles, curve.probabilities


def rank_scores(games: Observations) -> Values:
    """From -1 to 1: the share of games below each one, less the share above it."""
    values, above = survival(games)
    place = np.searchsorted(values, games.value)
    at_or_above = np.append(1, above)[place]
    return np.where(games.censored, 1 - above[place], 1 - above[place] - at_or_above)


def compare(games: Observations, design: Design, condition: int, against: int) -> Comparison | None:
    """None if too few took part, or if they all played in one order."""
    games = _of_two_conditions(games, design, condition, against)
    if not len(games.value):
        return None
    scores, sides = rank_scores(games), (games.condition == condition, games.condition == against)
    if design == "between":
        return _unpaired(*(_known(games.by_participant(scores, side)) for side in sides))
    # People improve most in their first games. With two orders, any measure of place gives Hills and Armitage's test.
    return _paired(_differences(games, scores, *sides), _differences(games, np.log(games.order), *sides))


def order_effect(games: Observations, last_order: int) -> Comparison | None:
    """Each participant's later half of the games against their earlier half, allowing for their conditions."""
    if not len(games.value):
        return None
    scores, middle = rank_scores(games), (last_order + 1) / 2
    usual = np.bincount(games.condition, scores)[games.condition] / np.bincount(games.condition)[games.condition]
    sides = games.order > middle, games.order < middle
    return _paired(_differences(games, scores, *sides), _differences(games, usual, *sides))


def textbook_test(games: Observations, design: Design, condition: int, against: int) -> tuple[str, float]:
    """The name and p-value of the best-known test for this design, which makes no allowance for order."""
    games = _of_two_conditions(games, design, condition, against)
    sides = games.condition == condition, games.condition == against
    if design == "within":
        differences = _differences(games, games.value, *sides).round(9)
        p = stats.wilcoxon(differences, method="asymptotic").pvalue if differences.any() else 1
        return "Wilcoxon's signed-rank test", float(p)
    if 0 < games.censored.mean() < 1 and np.bincount(games.participant).max() == 1:
        samples = (stats.CensoredData.right_censored(games.value[side], games.censored[side]) for side in sides)
        return "the log-rank test", float(stats.logrank(*samples).pvalue)
    means = [_known(games.by_participant(games.value, side)) for side in sides]
    return "the Mann-Whitney test", float(stats.mannwhitneyu(*means).pvalue) if np.ptp(games.value) else 1.0


def _of_two_conditions(games: Observations, design: Design, condition: int, against: int) -> Observations:
    """Within subjects, only the games of those who played both."""
    sides = games.condition == condition, games.condition == against
    wanted = sides[0] | sides[1]
    if design == "within":
        wanted &= np.isin(games.participant, np.intersect1d(*(games.participant[side] for side in sides)))
    return games.where(wanted)


def _known(values: Values) -> Values:
    return values[~np.isnan(values)]


def _differences(games: Observations, values: Values, one: Values, other: Values) -> Values:
    return _known(games.by_participant(values, one) - games.by_participant(values, other))


def _paired(differences: Values, nuisance: Values) -> Comparison | None:
    """The mean difference where the nuisance is 0."""
    if (count := len(differences)) < FEWEST_PAIRS:
        return None
    if np.ptp(nuisance) > _TINY:
        line = stats.linregress(nuisance, differences)
        lead, freedom = line.intercept, count - 2
        error = line.intercept_stderr if np.ptp(differences - line.slope * nuisance) > _TINY else 0
    elif abs(nuisance[0]) < _TINY:
        lead, freedom = differences.mean(), count - 1
        error = stats.sem(differences) if np.ptp(differences) > _TINY else 0
    else:
        return None
    return Comparison(float(lead), float(error), freedom, count, 2.0 ** (1 - count))


def _unpaired(one: Values, other: Values) -> Comparison | None:
    """Welch's test, since the conditions may differ in spread."""
    if min(len(one), len(other)) < FEWEST_IN_A_GROUP:
        return None
    count = len(one) + len(other)
    error, freedom = 0.0, count - 2.0
    if max(np.ptp(one), np.ptp(other)) > _TINY:
        variances = [(float(group.var(ddof=1)) / len(group), len(group) - 1) for group in (one, other)]
        error = sum(variance for variance, _ in variances) ** 0.5
        freedom = error**4 / sum(variance**2 / degrees for variance, degrees in variances)
    return Comparison(float(one.mean() - other.mean()), error, freedom, count, 2 / comb(count, len(one)))
